import { effect } from "@preact/signals-core";
import { createDiv, createElement, createSVGElement, setText } from "../../shell/dom";
import { formatText } from "../../shell/text";
import { getKeySteps } from "../input/gestures";
import type { Scene } from "../scene";
import { describeAim, describeTip, formatDegrees } from "../stroke-description";
import { maxElevation, type StrokeEditor } from "../stroke-editor";
import type { Vec2 } from "../vec";
import { createSlider } from "./slider";

/** Creates the controls for the tip offset, the cue's elevation and fine aim. */
export function createStrokeControls(editor: StrokeEditor, scene: Scene): HTMLElement {
  const addCaption = (control: HTMLElement, caption: string) =>
    createDiv("control", control, createElement("span", { "aria-hidden": "true" }, caption));
  return createDiv(
    "stroke-controls",
    addCaption(createTipControl(editor, scene), formatText("page.control.tip")),
    addCaption(createElevationControl(editor), formatText("page.control.elevation")),
    addCaption(createFineAimControl(editor), formatText("page.control.fine_aim")),
  );
}

function createTipControl(editor: StrokeEditor, scene: Scene): HTMLElement {
  const element = createDiv("tip", createDiv("limit"), createDiv("dot"));
  element.addEventListener("dblclick", () => editor.setTip(0, 0));
  return createSlider(editor, element, {
    label: formatText("page.control.tip_label"),
    range: [0, 100],
    getState() {
      const [{ side, top }, limit] = [editor, scene.table.cue.miscue_limit];
      const variables = { "--side": side, "--top": top, "--limit": limit };
      return { value: (100 * Math.hypot(side, top)) / limit, text: describeTip(editor, limit), variables };
    },
    onPress(position, bounds) {
      const moveTip = ({ x, y }: Vec2) => {
        // The minimum radius of 36 pixels limits a small control's sensitivity, so that touch input stays precise.
        const radius = Math.max(bounds.width / 2, 36);
        editor.setTip((x - bounds.left - bounds.width / 2) / radius, (bounds.top + bounds.height / 2 - y) / radius);
      };
      moveTip(position);
      return { onMove: moveTip };
    },
    onArrowKey: (x, y, { tip }) => editor.setTip(editor.side + x * tip, editor.top + y * tip),
  });
}

function createElevationControl(editor: StrokeEditor): HTMLElement {
  const stick = createSVGElement("path", { class: "stick", d: "M21 46.8L59 45.5v5L21 49.2z" });
  const angleLabel = createElement("b");
  const drawing = createSVGElement("svg", { viewBox: "0 0 64 64", "aria-hidden": "true" });
  drawing.append(
    createSVGElement("path", { class: "guide", d: "M5 55.5h54" }),
    createSVGElement("circle", { cx: 12, cy: 48, r: 7 }),
    stick,
  );
  effect(() => {
    stick.setAttribute("transform", `rotate(${-editor.effectiveElevation} 12 48)`);
    setText(angleLabel, formatDegrees(editor.effectiveElevation));
    angleLabel.classList.toggle("below", editor.effectiveElevation > 27);
  });
  return createSlider(editor, createDiv("elevation", drawing, angleLabel), {
    label: formatText("page.control.elevation_label"),
    range: [0, maxElevation],
    getState: () => ({ value: editor.effectiveElevation, text: formatDegrees(editor.effectiveElevation) }),
    onPress() {
      let elevation = editor.effectiveElevation;
      return {
        onMove(_, delta) {
          elevation -= 0.6 * delta.y;
          editor.setElevation(Math.round(elevation));
        },
      };
    },
    onArrowKey: (x, y, steps) => editor.setElevation(editor.elevation + (x + y) * steps.elevation),
  });
}

function createFineAimControl(editor: StrokeEditor): HTMLElement {
  const degreesPerPixel = 0.015;
  return createSlider(editor, createDiv("fine-aim"), {
    label: formatText("page.control.fine_aim_label"),
    range: [-180, 180],
    getState: () => ({
      value: editor.aim,
      text: describeAim(editor.aim),
      variables: { "--roll": `${-editor.aim / degreesPerPixel}px` },
    }),
    onPress: (_, bounds) => ({
      onMove: (_, delta) =>
        editor.setAim(editor.aim - degreesPerPixel * (bounds.width > bounds.height ? delta.x : delta.y), true),
    }),
    onArrowKey: (x, y) => editor.setAim(editor.aim + (y - x) * getKeySteps(true).aim, true),
  });
}
