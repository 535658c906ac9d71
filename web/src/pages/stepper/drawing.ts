import type { StepRequest, StepState } from "../../api-types";
import { createSVGElement, prefersReducedMotion } from "../../shell/dom";
import { formatNumber, formatText } from "../../shell/text";
import { getClothColour, woodColour } from "../../table/palette";

/** The table's longer side is scaled to this many SVG units, so that line widths and font sizes are independent of its size. */
const longSideLength = 600;
const railWidth = 30;

/** Draws the table, the ball and its path. */
export class TableDrawing {
  readonly element: SVGSVGElement;
  private readonly scale: number;
  private readonly path = createSVGElement("polyline", { class: "path" });
  private readonly bounces = createSVGElement("g", { class: "bounces" });
  private readonly velocityArrow = createSVGElement("path", { class: "heading" });
  private readonly ball: SVGGElement;
  private readonly radius: number;

  constructor(private readonly request: StepRequest) {
    this.scale = longSideLength / Math.max(request.width, request.height);
    this.radius = Math.max(request.radius * this.scale, 2);
    const [width, height, r] = [request.width * this.scale, request.height * this.scale, this.radius];
    const outerBounds = { x: -railWidth, y: -railWidth, width: width + 2 * railWidth, height: height + 2 * railWidth };
    const createTickLabel = (value: number, attributes: Record<string, string | number>) =>
      createSVGElement("text", attributes, formatNumber(value, { useGrouping: false }));
    const labelOffset = railWidth / 2 + 2;
    this.ball = createSVGElement(
      "g",
      { class: "ball" },
      this.velocityArrow,
      createSVGElement("circle", { class: "shade", r }),
      createSVGElement("circle", { class: "highlight", r: 0.86 * r, cx: -0.08 * r, cy: -0.09 * r }),
      createSVGElement("circle", { fill: "#fff", r: 0.2 * r, cx: -0.35 * r, cy: -0.4 * r }),
    );
    this.element = createSVGElement(
      "svg",
      { viewBox: Object.values(outerBounds).join(" "), role: "img", "aria-label": formatText("page.stepper.drawing") },
      createSVGElement("rect", { ...outerBounds, rx: 14, fill: woodColour }),
      createSVGElement("rect", { class: "cushion", width, height }),
      createSVGElement("rect", { width, height, fill: getClothColour("pool") }),
      createTickLabel(0, { x: -railWidth / 2, y: height + labelOffset }),
      createTickLabel(request.width, { x: width, y: height + labelOffset, "text-anchor": "end" }),
      createTickLabel(request.height, { y: -labelOffset, "text-anchor": "end", transform: "rotate(-90)" }),
      this.path,
      this.bounces,
      this.ball,
    );
  }

  /** Draws the path through `states`, with the ball at the last. The ball is animated if `isSingleStep` is true. */
  drawStates(states: StepState[], isSingleStep: boolean): void {
    const points = states.map(({ x, y }) => [x * this.scale, (this.request.height - y) * this.scale] as const);
    const [state, point] = [states.at(-1), points.at(-1)];
    if (!state || !point) return;
    this.path.setAttribute("points", points.join(" "));
    this.path.classList.toggle("dense", points.length > 60);
    this.bounces.replaceChildren(
      ...points.slice(-60, -1).map(([cx, cy]) => createSVGElement("circle", { cx, cy, r: 4 })),
    );

    const arrowLength = this.radius + 14 + (60 * Math.hypot(state.vx, state.vy)) / this.request.speed;
    this.velocityArrow.setAttribute("d", state.vx || state.vy ? `M0 0H${arrowLength}m-9-6l9 6-9 6` : "");
    this.velocityArrow.setAttribute("transform", `rotate(${(Math.atan2(-state.vy, state.vx) * 180) / Math.PI})`);

    const [previousTranslate, nextTranslate] = [this.ball.style.translate, `${point[0]}px ${point[1]}px`];
    this.ball.style.translate = nextTranslate;
    if (isSingleStep && !prefersReducedMotion())
      this.ball.animate({ translate: [previousTranslate, nextTranslate] }, { duration: 220, easing: "ease-out" });
  }
}
