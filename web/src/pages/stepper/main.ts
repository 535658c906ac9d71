import "../../shell/shell";
import "./style.css";
import { effect } from "@preact/signals-core";
import type { StepRequest } from "../../api-types";
import { createElement, getElementById, setText } from "../../shell/dom";
import { icons } from "../../shell/icons";
import { watchChanges } from "../../shell/reactive";
import { capitalizeText, formatNumber, formatSentence, formatText } from "../../shell/text";
import { createIconButton } from "../../shell/widgets";
import { TableDrawing } from "./drawing";
import { type StepperFrame, StepperStore } from "./store";

const form = getElementById("form") as HTMLFormElement;
const coordinateStyle = { maximumFractionDigits: 5, useGrouping: false, signDisplay: "negative" } as const;

const store = new StepperStore();
let drawing: TableDrawing | undefined;

const stepBy = (advanceCount: number) => store.goToAdvance(store.targetAdvance + advanceCount);
const stepButtons = {
  Home: createIconButton(icons.back, formatText("page.stepper.first"), () => store.goToAdvance(0)),
  ArrowLeft: createIconButton("M15 5l-7 7 7 7", formatText("page.stepper.previous"), () => stepBy(-1)),
  ArrowRight: createIconButton("M9 5l7 7-7 7", formatText("page.stepper.next"), () => stepBy(1)),
  End: createIconButton(icons.skip, formatText("page.stepper.last"), () => store.goToAdvance(Infinity)),
};
const slider = createElement("input", { type: "range", max: 0, value: 0 });
slider.ariaLabel = formatText("page.stepper.advance");
slider.addEventListener("input", () => store.goToAdvance(slider.valueAsNumber));
const { Home: startButton, ArrowLeft: backButton, ArrowRight: forwardButton, End: endButton } = stepButtons;
forwardButton.classList.add("primary");
getElementById("transport").append(startButton, backButton, slider, forwardButton, endButton);

const buttonsByKey = new Map(Object.entries(stepButtons));
addEventListener("keydown", (event) => {
  const stepButton = buttonsByKey.get(event.key);
  const isTyping = event.target instanceof Element && event.target.matches("input, select");
  if (!stepButton || isTyping || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  stepButton.click();
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  // Moves the focus out of the form, so that the arrow keys step.
  if (await store.startRun(readRequest())) getElementById("stage").focus();
});
effect(() => {
  slider.max = String(store.frame?.run.advanceCount ?? 0);
  slider.value = String(store.targetAdvance);
  setText(getElementById("error"), store.errorMessage && formatSentence(store.errorMessage));
});
watchChanges(
  () => store.frame,
  (frame, previous) => frame && showFrame(frame, previous),
);
await store.startRun(readRequest());

function readRequest(): StepRequest {
  const data = new FormData(form);
  const readNumber = (name: keyof StepRequest) => Number(data.get(name));
  const table = { width: readNumber("width"), height: readNumber("height"), model: String(data.get("model")) };
  const ball = { x: readNumber("x"), y: readNumber("y"), radius: readNumber("radius"), speed: readNumber("speed") };
  return { ...table, ...ball, dx: readNumber("dx"), dy: readNumber("dy") };
}

function showFrame({ run, advance, states }: StepperFrame, previous: StepperFrame | undefined): void {
  const isSameRun = run === previous?.run;
  if (!drawing || !isSameRun) {
    drawing = new TableDrawing(run.request);
    getElementById("stage").replaceChildren(drawing.element);
  }
  drawing.drawStates(states, isSameRun && Math.abs(advance - previous.advance) === 1);
  const state = states.at(-1);
  if (!state) return;
  const formatPair = (x: number, y: number) =>
    formatText("page.stepper.vector", { x: formatNumber(x, coordinateStyle), y: formatNumber(y, coordinateStyle) });
  const counts = { number: formatNumber(advance), total: formatNumber(run.advanceCount) };
  setText(getElementById("status"), state.status);
  setText(getElementById("advance"), formatText("page.stepper.advance_count", counts));
  setText(getElementById("position"), formatPair(state.x, state.y));
  setText(getElementById("velocity"), formatPair(state.vx, state.vy));
  setText(getElementById("limit"), capitalizeText(run.endMessage));
  // aria-disabled is used because a disabled button loses the focus.
  startButton.ariaDisabled = backButton.ariaDisabled = String(advance === 0);
  endButton.ariaDisabled = forwardButton.ariaDisabled = String(advance === run.advanceCount);
}
