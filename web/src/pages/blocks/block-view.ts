import type { BlocksBlock, DataSet } from "../../api-types";
import { createSVGElement } from "../../shell/dom";
import { formatCompact, formatExact, getRowColour } from "./format";

const measuringContext = new OffscreenCanvas(1, 1).getContext("2d");
const minFontSize = 12;
const maxLabelLength = 24;

/** Returns the font size at which bold `text` is `maxWidth` wide. */
function computeFittingFontSize(text: string, maxWidth: number): number {
  if (!measuringContext) return minFontSize;
  measuringContext.font = `700 100px ${getComputedStyle(document.body).fontFamily}`;
  return (100 * maxWidth) / measuringContext.measureText(text).width;
}

function truncateLabel(label: string): string {
  const characters = [...label.slice(0, 4 * maxLabelLength)];
  return characters.length > maxLabelLength ? `${characters.slice(0, maxLabelLength - 1).join("")}…` : label;
}

/** Draws a block with its value. The label is inside the block, or below it if it would be smaller than minFontSize. */
export class BlockView {
  readonly element = createSVGElement("g", { class: "block" });
  private readonly rotatingGroup = createSVGElement("g");

  constructor({ row, w, h }: BlocksBlock, dataSet: DataSet) {
    const value = dataSet.values[row] ?? 0;
    const label = truncateLabel(dataSet.labels[row] ?? "");
    const faceAttributes = { class: value < 0 ? "face negative" : "face", fill: getRowColour(dataSet, row) };
    const outline = h
      ? createSVGElement("rect", { ...faceAttributes, x: -w / 2, y: -h / 2, width: w, height: h, rx: 4 })
      : createSVGElement("circle", { ...faceAttributes, r: w / 2 });

    const maxWidth = h ? w - 8 : 0.86 * w;
    const valueText =
      computeFittingFontSize(formatExact(value), maxWidth) >= minFontSize ? formatExact(value) : formatCompact(value);
    const valueSize = Math.min(computeFittingFontSize(valueText, maxWidth), 26, 0.42 * (h ?? w));
    const labelSize = Math.min(computeFittingFontSize(label, h ? maxWidth : 0.76 * w), 17, 0.3 * (h ?? w));
    const isLabelInside = labelSize >= minFontSize;
    const labelElement = isLabelInside
      ? createSVGElement("text", { class: "label", y: valueSize * 0.55, "font-size": labelSize }, label)
      : createSVGElement("text", { class: "label caption", y: Math.hypot(w, h ?? 0) / 2 + 9 }, label);

    const valueAttributes = { class: "number", y: isLabelInside ? -labelSize * 0.55 : 0, "font-size": valueSize };
    this.rotatingGroup.append(outline, createSVGElement("text", valueAttributes, valueText));
    this.element.append(this.rotatingGroup);
    (isLabelInside ? this.rotatingGroup : this.element).append(labelElement);
  }

  /** `angle` is in degrees counter-clockwise. It is reduced modulo 180°, a rectangle's symmetry, to keep the text upright. */
  setPose(x: number, y: number, angle: number, hasLanded: boolean): void {
    this.element.setAttribute("transform", `translate(${x} ${-y})`);
    this.rotatingGroup.setAttribute("transform", `rotate(${180 * Math.round(angle / 180) - angle})`);
    this.element.classList.toggle("landed", hasLanded);
  }
}
