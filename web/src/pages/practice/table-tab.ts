import { effect } from "@preact/signals-core";
import type { TableSetting } from "../../api-types";
import { downloadFile } from "../../share/dialog";
import { createBoundSelect, createFileInput } from "../../shell/components";
import { confirmAction } from "../../shell/dialog";
import { createDiv, createElement, setHiddenWhen } from "../../shell/dom";
import { showErrorToast, showToast } from "../../shell/shell";
import { formatNumber, formatText } from "../../shell/text";
import { createButton, createField } from "../../shell/widgets";
import { formatTableTitle } from "../../table/names";
import { openCalibrationDialog } from "./calibration";
import type { PracticePage } from "./page";
import type { PracticeStore } from "./store";
import {
  createColumns,
  createNote,
  createNumberField,
  createSection,
  editLayout,
  rebuildOnChange,
  type ScopedEffect,
} from "./widgets";

/** A table's JSON takes a few hundred bytes. */
const maxFileKilobytes = 16;

/** Creates the Table tab, which selects the table and edits its cloth, cushion and ball parameters. */
export function createTableTab(page: PracticePage): HTMLElement {
  const { store, catalog } = page;
  const isCustomTable = () => typeof store.layout.sheet.table === "object";
  const selectTable = (table: string) => {
    const notice = isCustomTable() && formatText("page.practice.table.undo_notice");
    store.requestEdit({ table }).then((layout) => layout && notice && showToast(notice), showErrorToast);
  };
  const options = catalog.tables.map((name) => [name, formatTableTitle(name)] as const);
  const getTableName = () => (store.isBusy ? undefined : store.layout.table.name);
  const select = createBoundSelect("table", options, getTableName, selectTable);
  const resetButton = createButton(formatText("page.practice.table.reset"), () => selectTable(store.layout.table.name));
  effect(() => {
    if (!store.isBusy) resetButton.disabled = !isCustomTable();
  });

  const loadFirstFile = ([file]: File[]) => file && loadTableFile(store, file).catch(showErrorToast);
  const fileInput = createFileInput(".json,.jsonl,.txt", loadFirstFile);
  const calibrateTable = () => void openCalibrationDialog(store).catch(showErrorToast);
  return createDiv(
    "stack",
    createAdoptSection(page),
    createDiv("table-choice", createField(formatText("page.practice.table.select"), select), resetButton),
    createSection(
      formatText("page.practice.table.own"),
      createButton(formatText("page.practice.calibration.title"), calibrateTable, "primary"),
      createColumns(
        createButton(formatText("page.practice.table.load"), () => fileInput.click()),
        createButton(formatText("page.practice.table.save"), () => saveTableFile(store)),
        fileInput,
      ),
      createNote(formatText("page.practice.table.note")),
    ),
    createSettingSections(store),
  );
}

/** Creates the section that saves a scratch table as the player's own. */
function createAdoptSection({ store, router }: PracticePage): HTMLElement {
  const [title, question] = [formatText("page.practice.table.adopt"), formatText("page.practice.table.adopt_question")];
  const adoptButton = createButton(title, async () => {
    if (!router.hasSavedTable || (await confirmAction(title, question, () => store.mode))) router.adoptScratchTable();
  });
  const element = createDiv("stack", createNote(formatText("page.practice.table.scratch_note")), adoptButton);
  return setHiddenWhen(element, () => store.mode.kind !== "scratch");
}

async function loadTableFile(store: PracticeStore, file: File): Promise<void> {
  if (file.size > 1000 * maxFileKilobytes)
    throw new Error(formatText("page.practice.table.file_too_large", { limit: maxFileKilobytes }));
  const fields = file.arrayBuffer().then((bytes) => ({ file: btoa(String.fromCharCode(...new Uint8Array(bytes))) }));
  if (await store.requestEdit(fields)) showToast(formatText("page.practice.table.loaded", { file: file.name }));
}

function saveTableFile({ layout }: PracticeStore): void {
  const { table } = layout.sheet;
  const json = JSON.stringify(typeof table === "string" ? { base: table } : table);
  const url = `data:application/json,${encodeURIComponent(`${json}\n`)}`;
  downloadFile(url, `${formatText("page.practice.table.file_name")}.json`);
}

function createSettingSections(store: PracticeStore): HTMLElement {
  const listNames = () => store.layout.dials.map(({ name }) => name);
  return rebuildOnChange(createDiv("stack"), listNames, (addEffect) =>
    [...Map.groupBy(store.layout.dials, (setting) => setting.group_id).values()].map((group) =>
      createSection(group[0]?.group ?? "", ...group.map((setting) => createSettingControl(store, setting, addEffect))),
    ),
  );
}

function createSettingControl(store: PracticeStore, setting: TableSetting, addEffect: ScopedEffect): HTMLElement {
  const { name, unit, low: min, high: max, step } = setting;
  const onChange = (value: number) => editLayout(store, { dial: { name, value } });
  const label = unit
    ? formatText("page.practice.table.setting_with_unit", { label: setting.label, unit })
    : setting.label;
  const field = createNumberField({ name, label, step, getRange: () => [min, max], onChange });
  const slider = createElement("input", { type: "range", min, max, step, "aria-label": setting.label });
  slider.addEventListener("input", () => field.showValue(slider.valueAsNumber));
  slider.addEventListener("change", () => onChange(slider.valueAsNumber));
  const row = createDiv("dial", field.element, slider);
  addEffect(() => {
    // A control keeps its value while the server validates it, and is reverted if the server rejects it.
    const current = !store.isBusy && store.layout.dials.find((other) => other.name === name);
    if (!current) return;
    slider.valueAsNumber = current.value;
    field.showValue(current.value);
    row.classList.toggle("changed", current.value !== current.standard);
    row.title = formatText("page.practice.table.standard_value", {
      value: formatNumber(current.standard, { maximumFractionDigits: 6 }),
    });
  });
  return row;
}
