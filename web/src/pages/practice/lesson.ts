// The UI for playing one drill: its card, the round's attempts and the demonstration.

import type { PracticeCheckResponse, PracticeShotResponse, PreviewMessage } from "../../api-types";
import { formatTipAndElevation } from "../../coach/format";
import { createDiv, createElement, createParagraph, createSpan, renderChildren } from "../../shell/dom";
import { runAction } from "../../shell/reactive";
import { showErrorToast, showToast } from "../../shell/shell";
import { formatList, formatNumber, formatPercent, formatText, joinSentences } from "../../shell/text";
import { createButton } from "../../shell/widgets";
import type { PracticePage } from "./page";
import { type DrillProgress, getProgress, updateProgress } from "./progress";
import type { LessonMode, PracticeStore } from "./store";
import { formatDrillTitle, listGoalLines } from "./text";
import { createColumns, createNote } from "./widgets";

/** Returns the progress to display. It excludes an attempt that is still being animated, and includes a round that has just ended. */
export function getShownProgress(store: PracticeStore, { key }: LessonMode): DrillProgress {
  return { ...(store.progressBeforeShot ?? getProgress(key)), ...store.message?.endedRound };
}

/** Returns the action that opens the next built-in drill, if there is one. */
export function findNextLessonAction({ catalog, router }: PracticePage, { key }: LessonMode) {
  const next = catalog.lessons.find((_, index) => catalog.lessons[index - 1]?.id === key);
  return next && (() => void router.openLesson(next.id).catch(showErrorToast));
}

export function createAttemptIndicators(store: PracticeStore, lesson: LessonMode): HTMLElement {
  const { round } = getShownProgress(store, lesson);
  const { attempts, rule } = lesson.drill.scoring;
  const counts = { number: Math.min(round.length + 1, attempts), attempts };
  const code = round.length > 0 ? "page.practice.lesson.attempt" : "page.practice.lesson.first_attempt";
  const label = formatText(code, { ...counts, points: formatList(round.map(String), { type: "unit" }) });
  const pips = Array.from({ length: attempts }, (_, i) => {
    const points = round[i];
    if (points === undefined) return createElement("i");
    const symbol = !points ? "×" : rule === "rings" ? formatNumber(points) : "✓";
    return createElement("i", { class: points ? "made" : "missed" }, symbol);
  });
  // A long round shows a window of 10 attempts that includes the current one.
  const firstIndex = Math.max(0, Math.min(round.length - 7, attempts - 10));
  const visiblePips = pips.slice(firstIndex, firstIndex + 10);
  return createElement("span", { class: "pips", role: "img", "aria-label": label }, ...visiblePips);
}

export function createLessonCard(page: PracticePage): HTMLElement {
  const { store, router } = page;
  const bindToLesson = (action: (lesson: LessonMode) => unknown) => () => store.lesson && action(store.lesson);
  const showDemonstration = bindToLesson((lesson) => demonstrateLesson(page, lesson).catch(showErrorToast));
  const startRound = bindToLesson((lesson) =>
    runAction(() => {
      updateProgress(lesson.key, () => ({ round: [], score: 0 }));
      store.enterMode(lesson, store.workspace);
    }),
  );
  const openCopy = bindToLesson((lesson) => router.openCopy(lesson));
  const openNext = bindToLesson((lesson) => findNextLessonAction(page, lesson)?.());

  return renderChildren(createDiv("stack lesson"), () => {
    const { lesson } = store;
    if (!lesson) return [];
    const { layout, drill } = lesson;
    const { passed, best, top, attempts, made, score } = getShownProgress(store, lesson);
    const badge = passed && createSpan("badge", formatText("page.practice.drills.passed"));
    return [
      createButton(formatText("page.practice.lesson.leave"), () => router.leaveLesson(), "back"),
      createElement("h2", {}, formatDrillTitle(layout.sheet.title), badge),
      createElement("ul", {}, ...listGoalLines(layout).map((line) => createElement("li", {}, line))),
      createParagraph(layout.sheet.notes, "notes"),
      createDiv(
        "card stack score",
        createElement("b", {}, formatText("page.practice.lesson.score", { score, pass: drill.scoring.pass })),
        createNote(layout.task?.at(-1) ?? ""),
        attempts > 0 && createNote(formatText("page.practice.lesson.record", { best, top, made, attempts })),
      ),
      createColumns(
        createButton(formatText("page.practice.lesson.demonstrate"), showDemonstration),
        createButton(formatText("page.practice.lesson.new_round"), startRound),
      ),
      createColumns(
        createButton(formatText("page.practice.lesson.copy"), openCopy),
        findNextLessonAction(page, lesson) &&
          createButton(formatText("page.practice.lesson.next"), openNext, passed ? "primary" : undefined),
      ),
    ];
  });
}

/** Finds and plays a passing stroke. It is cancelled if the player shoots or navigates during the search. */
async function demonstrateLesson({ store, driver }: PracticePage, { layout }: LessonMode): Promise<void> {
  const { revision } = store;
  const isCurrent = () => store.revision === revision && driver.controller.strokeEditor.acceptsInput;
  if (!isCurrent()) return;
  const { shot } = await store.sendQuery<PracticeCheckResponse>("check", { sheet: layout.sheet });
  if (!isCurrent()) return;
  if (!shot) return showToast(formatText("page.practice.lesson.no_stroke"));
  const requestFields = { sheet: { ...layout.sheet, shot }, lift: true };
  const [played, preview] = await Promise.all([
    store.sendQuery<PracticeShotResponse>("shot", requestFields),
    store.sendQuery<PreviewMessage>("preview", requestFields),
  ]);
  if (!isCurrent()) return;
  const offset = Math.hypot(shot.side, shot.top) / layout.table.cue.miscue_limit;
  const stroke = { speed: formatNumber(preview.ball_speed, 1), tip: formatTipAndElevation(shot) };
  const tipText = offset >= 0.125 && formatText("page.practice.lesson.tip_offset", { offset: formatPercent(offset) });
  store.message = { text: joinSentences(formatText("page.practice.lesson.demonstration", stroke), tipText) };
  await driver.demonstrateStroke(shot, played);
}
