import { createSVGElement } from "../../shell/dom";
import { inkColour, ivoryColour } from "../../table/palette";

// Each character faces right with its feet at the origin. CSS animates the legs.

const createPath = (d: string, fill: string) => createSVGElement("path", { d, fill });
const createEllipse = (cx: number, cy: number, rx: number, ry: number, fill: string) =>
  createSVGElement("ellipse", { cx, cy, rx, ry, fill });
const createSmile = (d: string) =>
  createSVGElement("path", { d, fill: "none", stroke: inkColour, "stroke-width": 1.4, "stroke-linecap": "round" });

function createLegs(offsetX: number, length: number, stroke: string, width: number): SVGElement[] {
  const style = { class: "leg", fill: "none", stroke, "stroke-width": width, "stroke-linecap": "round" };
  return [-offsetX, offsetX].map((x) => createSVGElement("path", { ...style, d: `M${x} ${-length}V${-width / 2}h3` }));
}

function createEye(x: number, y: number, radius: number): SVGElement {
  const pupil = createSVGElement("circle", { class: "pupil", cx: x, cy: y, r: radius * 0.52, fill: inkColour });
  return createSVGElement("g", {}, createEllipse(x, y, radius, radius, "#fff"), pupil);
}

const shapeFactories: Record<string, () => SVGElement[]> = {
  chalky: () => [
    ...createLegs(7, 11, ivoryColour, 3.5),
    createSVGElement("rect", { x: -17, y: -41, width: 34, height: 32, rx: 5, fill: "#5cb3f0" }),
    createPath("M-17-20h34v6a5 5 0 01-5 5h-24a5 5 0 01-5-5z", "#2a6cb4"),
    createPath("M-9-41a9 4 0 0018 0z", "#3c8fd0"),
    createEye(-4, -30, 4.6),
    createEye(8, -30, 4.6),
    createSmile("M-1-23.5q3 2.5 6 0"),
  ],
  tortoise: () => [
    ...createLegs(14, 12, "#b5d17c", 7),
    createEllipse(27, -25, 10, 9, "#b5d17c"),
    createPath("M-27-10c0-50 52-50 52 0z", "#3f9a5d"),
    createPath("M-9-37h16l5 11-5 11h-16l-5-11z", "#6cc17f"),
    createSVGElement("rect", { x: -29, y: -13, width: 56, height: 6, rx: 3, fill: "#d9c887" }),
    createEye(29, -28, 4),
    createSmile("M29-20.5q4 1 6-2"),
  ],
  penguin: () => [
    ...createLegs(6, 8, "#f59a3b", 4),
    createEllipse(0, -24, 16, 20, "#566a86"),
    createEllipse(4, -18, 10.5, 13, ivoryColour),
    createPath("M-8-27q-15 9-12 17q10-3 14-13z", "#3c4c64"),
    createPath("M12-32l11 3.5-11 3.5z", "#f59a3b"),
    createEye(7, -34, 4.2),
  ],
  hare: () => [
    ...createLegs(5, 9, "#c99b69", 3.5),
    createPath("M4-27q-16-10-14-21q11 3 18 19zM8-28q-7-13-2-22q8 7 6 22z", "#c99b69"),
    createEllipse(-13, -14, 4.5, 4.5, ivoryColour),
    createEllipse(-1, -14, 12, 9, "#e0b684"),
    createEllipse(8, -23, 9, 8, "#e0b684"),
    createEllipse(16.5, -22, 1.8, 1.5, "#f07f8f"),
    createEye(9, -25, 3.5),
  ],
};

export function drawCharacter(id: string): SVGGElement {
  return createSVGElement("g", { class: "character" }, ...(shapeFactories[id]?.() ?? []));
}
