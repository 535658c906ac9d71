import type { TableGeometry } from "../api-types";
import { createElement } from "../shell/dom";
import { formatText } from "../shell/text";
import { toVec3 } from "./vec";

export type CanvasContext = CanvasRenderingContext2D;

const fontFamily = getComputedStyle(document.documentElement).fontFamily;

export const tau = 2 * Math.PI;

export function createCanvasContext(width = 0, height = 0): CanvasContext {
  const context = createElement("canvas", { width: Math.ceil(width), height: Math.ceil(height) }).getContext("2d");
  if (!context) throw new Error(formatText("page.table.no_canvas"));
  return context;
}

type ColourStop = readonly [offset: number, colour: string];

type Paint = CanvasContext["fillStyle"];

export function addColourStops(gradient: CanvasGradient, ...stops: ColourStop[]): CanvasGradient {
  for (const [offset, colour] of stops) gradient.addColorStop(offset, colour);
  return gradient;
}

export function fillPath(context: CanvasContext, paint: Paint): void {
  context.fillStyle = paint;
  context.fill();
}

export function strokePath(context: CanvasContext, colour: string, lineWidth: number): void {
  context.strokeStyle = colour;
  context.lineWidth = lineWidth;
  context.stroke();
}

export function fillCircle(context: CanvasContext, x: number, y: number, radius: number, paint: Paint): void {
  context.beginPath();
  context.arc(x, y, radius, 0, tau);
  fillPath(context, paint);
}

/** Starts a new path with a closed subpath for each cushion. */
export function traceCushions(context: CanvasContext, { cushions }: TableGeometry): void {
  context.beginPath();
  for (const outline of cushions) {
    for (const [i, { x, y }] of outline.map(toVec3).entries()) context[i ? "lineTo" : "moveTo"](x, y);
    context.closePath();
  }
}

/** Starts a new path through the points. */
export function tracePolyline(context: CanvasContext, points: readonly { x: number; y: number }[]): void {
  context.beginPath();
  for (const p of points) context.lineTo(p.x, p.y);
}

export const getBoldFont = (pixels: number) => `700 ${pixels}px ${fontFamily}`;
