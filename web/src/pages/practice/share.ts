import { effect, signal } from "@preact/signals-core";
import type { PracticeLink, PracticeSheet } from "../../api-types";
import { openDiagramDialog } from "../../share/dialog";
import { closeOnChange } from "../../shell/dialog";
import { createElement } from "../../shell/dom";
import { Query } from "../../shell/query";
import { watchValue } from "../../shell/reactive";
import { formatText } from "../../shell/text";
import { createField, createSelect } from "../../shell/widgets";
import { postPractice } from "./requests";
import type { PracticeStore } from "./store";
import { createColumns } from "./widgets";

/** Creates the title and notes fields, which stay bound to the store until `dispose` is called. */
export function createCaptionFields(store: PracticeStore) {
  const inputs = {
    title: createElement("input", { name: "title", maxlength: 120, autocomplete: "off" }),
    notes: createElement("textarea", { name: "notes", maxlength: 1000, rows: 2 }),
  };
  const names = ["title", "notes"] as const;
  for (const name of names)
    inputs[name].addEventListener("input", () => store.setCaption({ [name]: inputs[name].value || undefined }));
  const dispose = effect(() => {
    for (const name of names) {
      const text = store.scenario.layout.sheet[name] ?? "";
      if (inputs[name].value !== text) inputs[name].value = text;
    }
  });
  return {
    fields: names.map((name) => createField(formatText(`page.practice.caption.${name}`), inputs[name])),
    dispose,
  };
}

/** Shares the active lesson unmodified, or else the current layout. The dialog closes when the store sets another stroke. */
export function openPracticeShareDialog(store: PracticeStore): void {
  const { lesson, drill, lastShotSheet, sheet } = store;
  const sheets = {
    drill: drill && { ...sheet, drill },
    shot: sheet,
    last_shot: lastShotSheet,
    balls: { ...sheet, shot: undefined },
  };
  const subjects = (["drill", "shot", "last_shot", "balls"] as const).filter((subject) => sheets[subject]);
  const options = subjects.map((id) => [id, formatText(`page.practice.share.subject.${id}`)] as const);
  const subject = signal<string>(subjects[0] ?? "");
  const select = createSelect("what", options, "", (value) => {
    subject.value = value;
  });
  const getSheet = (): PracticeSheet => {
    const { title, notes } = store.scenario.layout.sheet;
    return lesson?.layout.sheet ?? { ...(sheets[subject.value as keyof typeof sheets] ?? sheet), title, notes };
  };
  const getKey = () => JSON.stringify(getSheet());
  const query = new Query<PracticeLink>(getKey);
  const caption = createCaptionFields(store);
  const [title, notes] = caption.fields;
  const controls = [createColumns(createField(formatText("page.practice.share.subject"), select), title), notes];
  const dialog = openDiagramDialog(query, () => getSheet().title, lesson ? [] : controls);
  const stopRequests = watchValue(
    getKey,
    () => void query.runRequest(() => postPractice("link", { sheet: getSheet() })),
  );
  for (const dispose of [caption.dispose, stopRequests]) dialog.addEventListener("close", () => dispose());
  closeOnChange(dialog, () => store.strokeRequest);
}
