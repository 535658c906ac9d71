import { createElement } from "../shell/dom";
import type { Mark } from "../table/scene";
import type { Vec2 } from "../table/vec";
import type { OrbitCamera } from "./camera";

/** Displays label marks as DOM elements above the canvas, so that the text stays sharp and upright. */
export class LabelOverlay {
  readonly element = createElement("div", { class: "view3d-labels", "aria-hidden": "true" });
  private labels: { position: Vec2; element: HTMLElement }[] = [];

  setMarks(marks: readonly Mark[]): void {
    this.labels = marks.flatMap((mark) => {
      if (mark.kind !== "label") return [];
      const element = createElement("span", {}, mark.text);
      element.style.color = mark.colour;
      return { position: mark.position, element };
    });
    this.element.replaceChildren(...this.labels.map((label) => label.element));
  }

  updatePositions(camera: OrbitCamera): void {
    for (const { position, element } of this.labels) {
      const { x, y, isClipped } = camera.projectPoint({ ...position, z: 0 });
      element.hidden = isClipped;
      element.style.translate = `calc(${x}px - 50%) calc(${y}px - 50%)`;
    }
  }
}
