import { effect, signal } from "@preact/signals-core";
import { createDiv, createElement, renderText, setText } from "../../shell/dom";
import { createIcon, icons } from "../../shell/icons";
import { formatNodes, formatNumber, formatPercent, formatText } from "../../shell/text";
import { createButton } from "../../shell/widgets";
import { Backswing, doubleClickInterval } from "../input/gestures";
import type { StrokeEditor } from "../stroke-editor";
import { clamp } from "../vec";
import { createSlider } from "./slider";

/** Creates the power bar (drag down and release to shoot), the ball speed readout and the Shoot button. */
export function createPowerControl(editor: StrokeEditor): HTMLElement {
  const formatSpeed = () => {
    const { ballSpeed } = editor.prediction;
    return editor.turn && ballSpeed ? formatNumber(ballSpeed, 1) : "–";
  };
  const bar = createSlider(editor, createDiv("power", createDiv("fill"), createDiv("stick")), {
    label: formatText("page.control.power_label"),
    range: [0, 100],
    getState() {
      const [percent, power] = [formatPercent(editor.power), Math.min(editor.power, 1)];
      const text = editor.prediction.ballSpeed
        ? formatText("page.control.power_value", { percent, speed: formatSpeed() })
        : percent;
      return { value: Math.round(100 * power), text, variables: { "--power": power } };
    },
    onPress(from, bounds) {
      editor.confirmPlacement();
      const backswing = new Backswing(editor);
      // Limit the drag length so that full power is reached inside the window from any starting point.
      const fullPowerPixels = clamp(innerHeight - from.y - 10, 40, 0.85 * bounds.height);
      return {
        onMove: (to) => backswing.setDragDistance(to.y - from.y, fullPowerPixels),
        onDragEnd: () => backswing.releaseShot(),
        onClick: () => editor.setPower((from.y - bounds.top) / bounds.height),
        onCancel: () => backswing.cancelShot(),
      };
    },
    onArrowKey: (x, y, steps) => editor.setPower(editor.power + (x + y) * steps.power),
  });
  const speed = renderText(createElement("b"), formatSpeed);
  const shootButton = createButton(
    [createIcon(icons.play), createElement("span")],
    () => (editor.isPlacing ? editor.confirmPlacement() : editor.submitShot()),
    "shoot",
  );
  // The Place button becomes Shoot under the pointer, so it is disabled for the second click of a double click.
  const wasJustPlaced = signal(false);
  const setJustPlaced = (value: boolean) => {
    wasJustPlaced.value = value;
  };
  const suppressSecondClick = ({ detail }: MouseEvent) => {
    if (!editor.isPlacing || detail === 0) return;
    // Deferred so that the click first bubbles to the TableController, which refocuses the surface only from an enabled button.
    setTimeout(() => setJustPlaced(true));
    setTimeout(() => setJustPlaced(false), doubleClickInterval);
  };
  shootButton.addEventListener("click", suppressSecondClick, { capture: true });
  effect(() => {
    const { isBlocked, placementError } = editor.prediction;
    bar.classList.toggle("drawn", editor.isDrawnBack);
    shootButton.ariaLabel = formatText(editor.isPlacing ? "page.control.place" : "page.control.shoot");
    setText(shootButton.lastElementChild ?? shootButton, shootButton.ariaLabel);
    shootButton.disabled =
      !editor.isEnabled || wasJustPlaced.value || Boolean(editor.isPlacing ? placementError : isBlocked);
  });
  const readout = createDiv("readout", ...formatNodes("page.control.speed", { speed }));
  return createDiv("power-controls", readout, bar, shootButton);
}
