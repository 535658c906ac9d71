import { effect } from "@preact/signals-core";
import { createDiv, createElement, filterChildren, setText } from "../../shell/dom";
import { preventHeightShrink } from "../../shell/min-height";
import { watchValue } from "../../shell/reactive";
import { formatSentence, formatText, joinSentences } from "../../shell/text";
import { createButton } from "../../shell/widgets";
import { createAttemptIndicators, findNextLessonAction, getShownProgress } from "./lesson";
import type { PracticePage } from "./page";
import type { PracticeStore } from "./store";
import { listGoalLines } from "./text";

/** Creates the line above the table, which shows the current instruction or the last result. */
export function createStatusLine(page: PracticePage): HTMLElement {
  const { store } = page;
  // The live region stays in the document, so that screen readers announce its changes.
  const text = createElement("p", { role: "status" });
  const element = createDiv("status", text);
  effect(() => {
    setText(text, store.message?.text || getDefaultText(store));
    text.className = store.message?.tone ?? "";
  });
  const bindSibling = (side: "before" | "after", createSibling: () => HTMLElement | undefined) =>
    watchValue(createSibling, (sibling) => {
      text[side](...filterChildren([sibling]));
      return () => sibling?.remove();
    });
  bindSibling("before", () => store.lesson && createAttemptIndicators(store, store.lesson));
  bindSibling("after", () => createActionButton(page));
  return preventHeightShrink(element, () => store.lesson ?? store.mode.kind);
}

function getDefaultText({ mode, workspace }: PracticeStore): string {
  if (mode.kind === "own") return "";
  if (mode.kind === "lesson") return joinSentences(...listGoalLines(mode.layout));
  if (mode.loadError) return formatText("page.practice.status.load_failed", { reason: formatSentence(mode.loadError) });
  // The caption describes the original layout, so it is hidden after an edit.
  const { title, notes } = workspace.scenario.layout.sheet;
  const caption = workspace.undoStack.length === 0 && [title, notes].filter(Boolean).join(" — ");
  return caption || formatText("page.practice.status.copy");
}

function createActionButton(page: PracticePage): HTMLElement | undefined {
  const { store, router } = page;
  const { mode } = store;
  if (mode.kind === "own") return undefined;
  if (mode.kind === "scratch") {
    const label = formatText(mode.loadError ? "page.shell.try_again" : "page.practice.status.own_table");
    return createButton(label, () => void router.openOwnTable());
  }
  const openNext = findNextLessonAction(page, mode);
  const hasJustPassed = store.message?.tone === "good" && getShownProgress(store, mode).passed;
  return openNext && hasJustPassed
    ? createButton(formatText("page.practice.lesson.next"), openNext, "primary")
    : undefined;
}
