import type { TableGeometry } from "../api-types";
import { createDiv, createElement } from "../shell/dom";
import { addColourStops, createCanvasContext } from "../table/canvas";
import type { Cue } from "../table/scene";
import { offsetPoint, radiansPerDegree } from "../table/vec";
import type { ViewTransform } from "./view-transform";

/** The tip's width divided by the butt's. */
const tipWidthRatio = 0.42;

/** From tip to butt: the start of each section as a fraction of the cue's length, and its colour. */
const cueSections = [
  [0, "#4d8fd1"],
  [0.006, "#f7f2e4"],
  [0.024, "#e7c88f"],
  [0.5, "#d9dcdf"],
  [0.512, "#4a1f14"],
  [0.68, "#f2bd5b"],
  [0.685, "#1d1f22"],
  [0.89, "#f2bd5b"],
  [0.895, "#4a1f14"],
  [0.988, "#0c0c0d"],
] as const;

/** The cue is a separate element, so that it can extend beyond the table's canvas and move without a repaint. */
export class CueSprite {
  private readonly stick = paintCue();
  private readonly shadow = createDiv("cue-shadow");
  readonly element = createElement("div", { class: "cue", hidden: true }, this.shadow, this.stick);

  updatePose(cue: Cue | null, transform: ViewTransform, table: TableGeometry): void {
    const { ball_radius: ballRadius, cue: dimensions } = table;
    this.element.hidden = !cue;
    if (!cue) return;
    const foreshortening = Math.max(Math.cos(cue.elevation * radiansPerDegree), 0.12);
    const tipDistance = ballRadius * Math.sqrt(1 - cue.side ** 2 - cue.top ** 2) + cue.tipGap;
    const projectedTipDistance =
      tipDistance * foreshortening - cue.top * ballRadius * Math.sin(cue.elevation * radiansPerDegree);
    const axisPoint = offsetPoint(cue.ballPosition, cue.aim - 90, cue.side * dimensions.axis_offset);
    const tip = transform.toScreen(offsetPoint(axisPoint, cue.aim, -projectedTipDistance));
    const heading = transform.mapDirection(offsetPoint({ x: 0, y: 0 }, cue.aim, -1));
    const length = dimensions.length * foreshortening * transform.scale;
    const width = Math.max(2 * dimensions.butt_radius * transform.scale, 7);
    // The shadow's offset grows with the elevation.
    const shadowOffset = (0.012 + 0.03 * Math.sin(cue.elevation * radiansPerDegree)) * transform.scale;
    const positionElement = (element: HTMLElement, offset: number) => {
      element.style.width = `${length}px`;
      element.style.height = `${width}px`;
      element.style.translate = `${tip.x + 0.7 * offset}px ${tip.y + offset - width / 2}px`;
      element.style.rotate = `${Math.atan2(heading.y, heading.x)}rad`;
    };
    positionElement(this.stick, 0);
    positionElement(this.shadow, shadowOffset);
    this.element.classList.toggle("blocked", cue.isBlocked);
  }
}

function paintCue(): HTMLCanvasElement {
  const [length, width] = [1400, 40];
  const context = createCanvasContext(length, width);
  const inset = (width * (1 - tipWidthRatio)) / 2;
  context.moveTo(4, inset);
  context.lineTo(length - 8, 0);
  context.quadraticCurveTo(length + 6, width / 2, length - 8, width);
  context.lineTo(4, width - inset);
  context.quadraticCurveTo(-4, width / 2, 4, inset);
  context.clip();
  for (const [start, colour] of cueSections) {
    context.fillStyle = colour;
    context.fillRect(start * length, 0, length, width);
  }
  // One gradient per 50-pixel slice approximates the taper.
  for (let x = 0; x < length; x += 50) {
    const edge = inset * (1 - x / length);
    const gradient = context.createLinearGradient(0, edge, 0, width - edge);
    addColourStops(gradient, [0, "#0008"], [0.3, "#0000"], [0.45, "#fff5"], [0.62, "#0000"], [1, "#0009"]);
    context.fillStyle = gradient;
    context.fillRect(x, 0, 50, width);
  }
  return context.canvas;
}
