import type { BlocksConfigResponse, BlocksFrameMessage, DataSet } from "../../api-types";
import { createSVGElement } from "../../shell/dom";
import { formatText } from "../../shell/text";
import { lerp, type Vec2, wrapDegrees } from "../../table/vec";
import { BlockView } from "./block-view";
import { drawCharacter } from "./characters";

const groundDepth = 36;

/** Draws the playing field. SVG's y axis points down, so the ground is at y = 0 and heights are negated. */
export class FieldView {
  readonly element: SVGSVGElement;
  /** The layer for short-lived animations. */
  readonly effectLayer = createSVGElement("g", { class: "effects" });
  private readonly blocks = new Map<number, BlockView>();
  private readonly blockLayer = createSVGElement("g");
  private readonly runner = createSVGElement("g", { class: "runner" });
  private readonly shield: SVGGElement;
  private readonly crosshair = createSVGElement("path", { class: "mark", d: "M-9 0h5M4 0h5M0-9v5M0 4v5" });
  private facingSign = 1;

  constructor(private readonly config: BlocksConfigResponse) {
    const { width, height, shield_radius: radius } = config;
    this.shield = createSVGElement(
      "g",
      { class: "shield" },
      createSVGElement("circle", { class: "rim", r: radius - 2 }),
      createSVGElement("circle", { class: "inner-ring", r: radius * 0.62 }),
    );
    const sights = [1, 2, 3, 4, 5, 6, 7].map((i) =>
      createSVGElement("circle", { class: "sight", cx: (i * width) / 8, cy: 25, r: 2.5 }),
    );
    this.element = createSVGElement(
      "svg",
      {
        class: "playing-field",
        viewBox: `0 ${-height} ${width} ${height + groundDepth}`,
        tabindex: 0,
        role: "application",
        "aria-label": formatText("page.blocks.field_help"),
      },
      createSVGElement("rect", { class: "rail", width, height: groundDepth }),
      createSVGElement("rect", { class: "cloth", width, height: 14 }),
      ...sights,
      createSVGElement("path", { class: "baulk", d: `M0 ${-config.baulk}h${width}` }),
      this.blockLayer,
      this.shield,
      this.runner,
      this.effectLayer,
      this.crosshair,
    );
  }

  /** Removes all blocks and draws `character` at the centre. */
  resetField(character: string): void {
    this.blocks.clear();
    this.blockLayer.replaceChildren();
    this.runner.replaceChildren(drawCharacter(character));
    this.runner.setAttribute("class", "runner");
    this.runner.setAttribute("transform", `translate(${this.config.width / 2} 0)`);
    this.shield.setAttribute("visibility", "hidden");
  }

  /** Converts client coordinates to field coordinates. */
  toFieldCoordinates(clientX: number, clientY: number): Vec2 {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.element.getScreenCTM()?.inverse());
    return { x, y: -y };
  }

  showPointer({ x, y }: Vec2): void {
    this.crosshair.setAttribute("transform", `translate(${x} ${-y})`);
  }

  /** Draws the state interpolated between frames `from` and `to`, at `fraction` in [0, 1]. */
  drawFrame(from: BlocksFrameMessage, to: BlocksFrameMessage, fraction: number, dataSet: DataSet): void {
    for (const [id, view] of this.blocks) {
      if (from.blocks.some((block) => block.id === id)) continue;
      view.element.remove();
      this.blocks.delete(id);
    }
    for (const block of from.blocks) {
      let view = this.blocks.get(block.id);
      if (!view) {
        view = new BlockView(block, dataSet);
        this.blocks.set(block.id, view);
        this.blockLayer.append(view.element);
      }
      const next = to.blocks.find(({ id }) => id === block.id) ?? block;
      const angle = (block.a ?? 0) + fraction * wrapDegrees((next.a ?? 0) - (block.a ?? 0));
      view.setPose(lerp(block.x, next.x, fraction), lerp(block.y, next.y, fraction), angle, block.landed ?? false);
    }
    const [x, y] = [lerp(from.shield[0], to.shield[0], fraction), lerp(from.shield[1], to.shield[1], fraction)];
    this.shield.setAttribute("transform", `translate(${x} ${-y})`);
    this.shield.removeAttribute("visibility");
    this.drawRunner(from, lerp(from.runner.x, to.runner.x, fraction));
  }

  private drawRunner({ runner, blocks }: BlocksFrameMessage, x: number): void {
    const isRunning = Math.abs(runner.vx) > 12;
    const targetBlock = blocks.find(({ id }) => id === runner.chasing);
    // The runner faces its target, even while its velocity points the other way.
    if (targetBlock && Math.abs(targetBlock.x - x) > 8) this.facingSign = Math.sign(targetBlock.x - x);
    this.runner.setAttribute("transform", `translate(${x} 0) scale(${this.facingSign} 1)`);
    this.runner.classList.toggle("running", isRunning);
    this.runner.classList.toggle("dazed", runner.dazed ?? false);
    const gazeAngle = targetBlock ? Math.atan2(targetBlock.y, this.facingSign * (targetBlock.x - x)) : 0;
    for (const pupil of this.runner.querySelectorAll(".pupil")) {
      pupil.setAttribute("transform", `translate(${1.7 * Math.cos(gazeAngle)} ${-1.7 * Math.sin(gazeAngle)})`);
    }
  }
}
