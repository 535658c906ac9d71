import { effect } from "@preact/signals-core";
import { setLabel } from "../../shell/widgets";
import { arrowDirections, type Gesture, getKeySteps, type KeySteps } from "../input/gestures";
import type { StrokeEditor } from "../stroke-editor";
import { getDistance, subtractPoints, type Vec2 } from "../vec";

interface SliderOptions {
  label: string;
  range: [min: number, max: number];
  /** Tracked. `text` is the value for screen readers, and `variables` are the CSS custom properties that draw it. */
  getState(): { value: number; text: string; variables?: Record<`--${string}`, number | string> };
  /** Points are in viewport pixels. */
  onPress(position: Vec2, bounds: DOMRect): Gesture;
  /** `x` is positive to the right and `y` is positive up. */
  onArrowKey(x: number, y: number, steps: KeySteps): void;
}

/** Creates a custom control with the ARIA slider role, and pointer and keyboard handling. It is enabled when `editor` is. */
export function createSlider(editor: StrokeEditor, element: HTMLElement, options: SliderOptions): HTMLElement {
  element.classList.add("slider");
  element.role = "slider";
  element.ariaValueMin = String(options.range[0]);
  element.ariaValueMax = String(options.range[1]);
  effect(() => {
    const { value, text, variables = {} } = options.getState();
    element.ariaValueNow = value.toFixed(2);
    element.ariaValueText = text;
    element.ariaDisabled = String(!editor.isEnabled);
    element.tabIndex = editor.isEnabled ? 0 : -1;
    for (const [name, variable] of Object.entries(variables)) element.style.setProperty(name, String(variable));
  });
  let press: { pointerId: number; gesture: Gesture; start: Vec2; last: Vec2; hasMoved: boolean } | null = null;
  const endPress = (handler: "onDragEnd" | "onClick" | "onCancel") => {
    const gesture = press?.gesture;
    press = null;
    gesture?.[handler]?.();
  };
  element.addEventListener("pointerdown", ({ button, pointerId, clientX: x, clientY: y }) => {
    if (press || button !== 0) return;
    element.setPointerCapture(pointerId);
    const gesture = options.onPress({ x, y }, element.getBoundingClientRect());
    press = { pointerId, gesture, start: { x, y }, last: { x, y }, hasMoved: false };
  });
  // A click must not focus the slider, so that the arrow keys still control the table.
  element.addEventListener("mousedown", (event) => event.preventDefault());
  element.addEventListener("pointermove", ({ pointerId, clientX: x, clientY: y }) => {
    if (press?.pointerId !== pointerId) return;
    press.hasMoved ||= getDistance(press.start, { x, y }) > 3;
    if (press.hasMoved) press.gesture.onMove?.({ x, y }, subtractPoints({ x, y }, press.last));
    press.last = { x, y };
  });
  element.addEventListener("pointerup", ({ pointerId }) => {
    if (press?.pointerId === pointerId) endPress(press.hasMoved ? "onDragEnd" : "onClick");
  });
  element.addEventListener("pointercancel", () => endPress("onCancel"));
  document.addEventListener("keydown", ({ key }) => key === "Escape" && endPress("onCancel"));
  element.addEventListener("keydown", (event) => {
    const direction = arrowDirections[event.key];
    if (!direction) return;
    event.preventDefault();
    options.onArrowKey(...direction, getKeySteps(event.shiftKey));
  });
  return setLabel(element, options.label);
}
