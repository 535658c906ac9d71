import { computed, effect } from "@preact/signals-core";
import type { PracticePlan } from "../../api-types";
import { createPlanList } from "../../coach/plan-list";
import { createDiv, createElement, filterChildren, setHiddenWhen } from "../../shell/dom";
import { Query, type QueryState } from "../../shell/query";
import { watchChanges } from "../../shell/reactive";
import { formatSentence, formatText } from "../../shell/text";
import { createButton } from "../../shell/widgets";
import type { Stroke } from "../../table/delegate";
import { maxElevation } from "../../table/stroke-editor";
import { wrapDegrees } from "../../table/vec";
import type { PracticePage } from "./page";
import { listObjectIds, updateSheet } from "./scenario";
import { type PracticeStore, preferences } from "./store";
import {
  createBallToggles,
  createNote,
  createNumberField,
  createSection,
  editLayout,
  rebuildOnChange,
} from "./widgets";

/** The change that an arrow key makes in each field, in display order. */
const steps = { speed: 0.05, aim: 0.05, elevation: 1, side: 0.02, top: 0.02 };

/** Creates the numeric fields for the stroke's parameters. */
export function createStrokeFields({ store, driver }: PracticePage): HTMLElement {
  const { strokeEditor } = driver.controller;
  const getCue = () => store.layout.table.cue;
  // The two tip offsets must satisfy side² + top² ≤ miscue_limit².
  const getTipRange = (otherOffset: number) => {
    const max = Math.floor(1000 * Math.sqrt(Math.max(getCue().miscue_limit ** 2 - otherOffset ** 2, 0))) / 1000;
    return [-max, max] as const;
  };
  const ranges: Record<keyof Stroke, () => readonly [number, number]> = {
    speed: () => [0.15, getCue().max_speed],
    aim: () => [-360, 360],
    elevation: () => [0, maxElevation],
    side: () => getTipRange(strokeEditor.top),
    top: () => getTipRange(strokeEditor.side),
  };
  const values = computed(() => ({
    ...strokeEditor.stroke,
    // The field holds the cue ball's speed, which the server converts from and to cue speed.
    speed: strokeEditor.isPredicted && !store.isBusy ? strokeEditor.prediction.ballSpeed : undefined,
    aim: ((strokeEditor.aim % 360) + 360) % 360,
    elevation: strokeEditor.effectiveElevation,
  }));
  const fields = (Object.keys(steps) as (keyof Stroke)[]).map((name) => {
    const onChange = (value: number) => {
      if (name === "speed") editLayout(store, { ball_speed: value });
      else store.changeStroke({ [name]: name === "aim" ? wrapDegrees(value) : value });
    };
    const label = formatText(`page.practice.stroke.${name}`);
    const field = createNumberField({ name, label, step: steps[name], getRange: ranges[name], onChange });
    effect(() => {
      const value = values.value[name];
      if (value !== undefined) field.showValue(value);
    });
    return field.element;
  });
  return createSection(formatText("page.practice.stroke.title"), createDiv("columns three", ...fields));
}

/** Creates the "Find a shot" section, which lists the solver's best strokes. Pressing one sets the cue to it. */
export function createShotFinder(store: PracticeStore): HTMLElement {
  const results = createElement("div", { "aria-live": "polite" });
  const query = new Query<PracticePlan[]>(() => store.layoutKey + preferences.value.skill);
  const title = formatText("page.practice.finder.title");
  const findButton = createButton(title, () => void query.runRequest(() => store.sendQuery("solve")), "primary");

  const createResults = (state: QueryState<PracticePlan[]>) => {
    if (state.status === "failed") return createNote(formatSentence(state.message));
    if (state.status !== "done")
      return state.status === "pending" && createNote(formatText("page.practice.finder.searching"));
    const { kind, pockets } = store.layout.table;
    if (state.value.length > 0) return createPlanList(state.value, kind, ({ shot }) => store.changeStroke(shot));
    return createNote(formatText(`page.practice.finder.${pockets.length > 0 ? "no_pot" : "no_carom"}`));
  };
  watchChanges(
    () => query.state,
    (state, previous) => {
      findButton.disabled = state.status === "pending";
      results.replaceChildren(...filterChildren([createResults(state)]));
      if (previous.status !== "pending" || state.status !== "done") return;
      // Setting a stroke would cancel a shot in progress.
      if (!store.isBusy) results.querySelector("button")?.click();
      results.scrollIntoView({ block: "nearest" });
    },
  );

  const setBallsOn = (on: string[]) =>
    store.applyChange((scenario) => updateSheet(scenario, { on: on.length > 0 ? on : undefined }));
  const label = formatText("page.practice.finder.balls_on");
  const ballsOn = rebuildOnChange(
    createElement("div"),
    () => [listObjectIds(store.layout), store.layout.sheet.on],
    () => [createBallToggles("on", label, store.layout, store.layout.sheet.on ?? [], setBallsOn)],
  );
  setHiddenWhen(ballsOn, () => store.balls.length < 3 || store.layout.table.pockets.length === 0);
  return createElement("section", { class: "stack", "aria-label": title }, findButton, results, ballsOn);
}
