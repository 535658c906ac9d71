import type { CalibrationQuestion, CalibrationShot } from "../../api-types";
import { getDiagramURL } from "../../share/dialog";
import { describeError } from "../../shell/api";
import { closeOnChange, openDialog } from "../../shell/dialog";
import { createDiv, createElement, createParagraph, createSpan } from "../../shell/dom";
import { showToast } from "../../shell/shell";
import { StoredRecord } from "../../shell/storage";
import { formatNumber, formatText } from "../../shell/text";
import { createButton, createField } from "../../shell/widgets";
import { formatTableTitle } from "../../table/names";
import type { PracticeStore } from "./store";
import { createNote, parseNumber } from "./widgets";

/** Saved on every keystroke, because the player leaves the screen to play each shot. */
const storedAnswers = new StoredRecord<Record<string, string>>("home-shots", {});

/** Opens the dialog that asks for the outcomes of a few shots on a real table, and calibrates the practice table to them. */
export async function openCalibrationDialog(store: PracticeStore): Promise<void> {
  const getTableKey = () => store.mode.kind + store.layout.table.name;
  const tableKey = getTableKey();
  const shots = await store.sendQuery<CalibrationShot[]>("home");
  if (tableKey !== getTableKey() || document.querySelector("dialog.match")) return;
  const questions = shots.flatMap((shot) => shot.questions);
  const errorElement = createElement("p", { class: "error", role: "alert" });
  const applyButton = createButton(formatText("page.practice.calibration.apply"), applyCalibration, "primary");
  async function applyCalibration(): Promise<void> {
    applyButton.disabled = true;
    try {
      const layout = await store.requestEdit({ match: readAnswers(dialog, questions) });
      dialog.close();
      if (layout?.notice) showToast(layout.notice);
    } catch (error) {
      errorElement.textContent = describeError(error);
    }
    applyButton.disabled = false;
  }
  const table = formatTableTitle(store.layout.table.name);
  const introduction = createNote(formatText("page.practice.calibration.introduction", { table }));
  const body = [introduction, ...shots.map(createShotSection)];
  const dialog = openDialog(formatText("page.practice.calibration.title"), body, [errorElement, applyButton]);
  dialog.classList.add("match");
  closeOnChange(dialog, getTableKey);
}

function createShotSection({ title, instructions, link, questions }: CalibrationShot, index: number): HTMLElement {
  const fields = questions.map(({ id: name, text, unit, typical }) => {
    const input = createElement("input", { name, inputmode: "decimal", autocomplete: "off" });
    input.value = storedAnswers.value[name] ?? "";
    input.placeholder = formatText("page.practice.calibration.typical", { value: formatNumber(typical, 1) });
    input.addEventListener("input", () => storedAnswers.updateFields({ [name]: input.value }));
    return createField(formatText("page.practice.calibration.question", { text, unit }), input);
  });
  const heading = formatText("page.practice.calibration.shot", { number: index + 1, title });
  const optionalNote = index > 0 && createSpan("muted", formatText("page.practice.calibration.optional"));
  const alt = formatText("page.practice.calibration.diagram", { title });
  return createElement(
    "section",
    { class: "calibration-shot" },
    createElement("h3", {}, heading, " ", optionalNote),
    createParagraph(instructions),
    createElement("img", { class: "diagram", src: getDiagramURL(link), alt }),
    createDiv("stack", ...fields),
  );
}

/** Reads the dialog's inputs rather than `storedAnswers`, which another tab may have changed. */
function readAnswers(dialog: HTMLElement, questions: readonly CalibrationQuestion[]): Record<string, number> {
  const numbers: Record<string, number> = {};
  for (const { id, text } of questions) {
    const answer = dialog.querySelector<HTMLInputElement>(`[name="${id}"]`)?.value.trim();
    if (!answer) continue;
    numbers[id] = parseNumber(answer);
    if (!Number.isFinite(numbers[id]))
      throw new Error(formatText("page.practice.calibration.not_a_number", { text, answer }));
  }
  return numbers;
}
