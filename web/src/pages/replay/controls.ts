import { effect } from "@preact/signals-core";
import { createDiv, createElement, createSpan, renderText } from "../../shell/dom";
import { createIcon, icons } from "../../shell/icons";
import { formatNumber, formatText } from "../../shell/text";
import { createButton, createIconButton, setLabel, setPressed } from "../../shell/widgets";
import type { ReplayController } from "./replay-controller";

/** How far Shift with an arrow key seeks within a shot. */
const seekStepSeconds = 0.05;

/** Creates the step and play buttons, and the slider that seeks within the displayed shot. */
export function createReplayControls(replay: ReplayController): HTMLElement {
  const { playback } = replay.tableController;
  const previousButton = createIconButton(icons.back, formatText("page.replay.previous_move"), () => stepBack(replay));
  const nextButton = createIconButton(icons.skip, formatText("page.replay.next_move"), () => stepForward(replay));
  const playButton = createButton("", () => replay.toggleAutoplay(), "primary run");
  const slowButton = createButton("¼×", () => playback.toggleSlowMotion(), "icon-button");
  setLabel(slowButton, formatText("page.replay.slow_motion"));
  const slider = createElement("input", { type: "range", min: 0, step: 0.01 });
  slider.ariaLabel = formatText("page.replay.time_slider");
  const readout = renderText(createSpan("readout"), () => {
    const [total, seconds] = [replay.moves.length, formatNumber(replay.time, 1)];
    return formatText("page.replay.readout", { number: Math.min(replay.moveIndex + 1, total), total, seconds });
  });
  slider.addEventListener("input", () => replay.seekToTime(slider.valueAsNumber));

  effect(() => {
    slider.disabled = !playback.track;
    slider.max = String(Math.ceil(playback.duration * 100) / 100);
    slider.valueAsNumber = replay.phase === "after" ? Number(slider.max) : replay.time;
    slider.ariaValueText = formatText("page.replay.seconds", { seconds: formatNumber(replay.time, 2) });
  });
  effect(() => {
    const label = replay.isAutoplaying ? formatText("page.replay.pause") : formatText("page.replay.play");
    if (playButton.ariaLabel !== label)
      playButton.replaceChildren(createIcon(replay.isAutoplaying ? icons.pause : icons.play));
    setLabel(playButton, label);
    playButton.disabled = previousButton.disabled = nextButton.disabled = replay.moves.length === 0;
    setPressed(slowButton, playback.isSlowMotion);
  });
  return createDiv("controls", previousButton, playButton, nextButton, slider, readout, slowButton);
}

/** Restarts the displayed shot if it has begun, and otherwise goes to the previous move. */
function stepBack(replay: ReplayController): void {
  replay.goToMove(replay.time > 0 ? replay.moveIndex : replay.moveIndex - 1);
}

function stepForward(replay: ReplayController): void {
  if (replay.moveIndex < replay.moves.length - 1) replay.goToMove(replay.moveIndex + 1);
  else replay.seekToTime(Number.POSITIVE_INFINITY);
}

/** Listens in the capture phase, because the table has its own handler for Space. */
export function listenForKeys(replay: ReplayController): void {
  const handleKey = (event: KeyboardEvent) => {
    const { target, shiftKey } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open], :popover-open")) return;
    const keyHandlingControl =
      target instanceof Element && target.closest(event.key === " " ? "button, a, select" : "input, select");
    const actions: Record<string, () => void> = {
      " ": () => replay.toggleAutoplay(),
      ArrowLeft: () => (shiftKey ? replay.seekToTime(replay.time - seekStepSeconds) : stepBack(replay)),
      ArrowRight: () => (shiftKey ? replay.seekToTime(replay.time + seekStepSeconds) : stepForward(replay)),
      Home: () => replay.goToMove(0),
      End: () => {
        replay.goToMove(replay.moves.length);
        stepForward(replay);
      },
    };
    const action = actions[event.key];
    if (!action || keyHandlingControl) return;
    event.preventDefault();
    action();
  };
  addEventListener("keydown", handleKey, { capture: true });
}
