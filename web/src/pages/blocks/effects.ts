import type { BlocksConfigResponse, BlocksEvent, BlocksFrameMessage } from "../../api-types";
import { createSVGElement, prefersReducedMotion } from "../../shell/dom";
import { announceMessage } from "../../shell/shell";
import { formatText } from "../../shell/text";
import { type Impact, playImpact } from "../../sound";
import { clamp } from "../../table/vec";
import type { FieldView } from "./field-view";

/** Converts a speed in field units/s to the speed, in m/s, of an equally loud billiard impact. */
const metresPerUnit = 1 / 220;

/** Plays the animations and sounds of game events. */
export class EventEffects {
  constructor(
    private readonly field: FieldView,
    private readonly config: BlocksConfigResponse,
  ) {}

  playEvent(event: BlocksEvent, frame: BlocksFrameMessage): void {
    const { width, height } = this.config;
    const { x, y, size, speed = 0, points = 0 } = event;
    const pan = (2 * x) / width - 1;
    const playCollision = (impact: Impact) => playImpact(impact, speed * metresPerUnit * (0.6 + size), pan);
    switch (event.kind) {
      case "block":
        playCollision("ball");
        break;
      case "wall":
        playCollision("cushion");
        break;
      case "shield":
        playCollision("cue");
        this.showRipple(...frame.shield, Math.min(speed / 900, 1));
        break;
      case "saved":
        this.showFloatingText(`+${points}`, x, Math.min(y + 40, height - 60), "points");
        break;
      case "launch":
        this.showFloatingText(`+${points}`, x, height - 70, "points tripled");
        for (const i of [0, 1, 2]) playImpact("ball", 0.4 * (i + 1), pan, 0.06 * i);
        break;
      case "hurt":
        playImpact("pocket", 9, pan);
        this.showShards(x, y);
        this.shakeField();
        announceMessage(formatText("page.blocks.runner_hit", { lives: frame.lives }));
        break;
      case "burst":
        playImpact("slate", 2, pan);
        this.showShards(x, y);
        break;
      case "level":
        this.showBanner(formatText("page.blocks.level_banner", { level: frame.level }), 0.7 * height);
        break;
      case "life":
        this.showBanner(formatText("page.blocks.life_banner"), 0.6 * height);
        break;
    }
  }

  private animateElement(element: SVGElement, endFrame: Keyframe, duration: number, easing = "ease-out"): void {
    this.field.effectLayer.append(element);
    const frames = [prefersReducedMotion() ? { opacity: 0 } : { opacity: 0, ...endFrame }];
    element.animate(frames, { duration, easing }).onfinish = () => element.remove();
  }

  private showFloatingText(text: string, x: number, y: number, className: string, duration = 900): void {
    const margin = 40;
    const attributes = { class: className, x: clamp(x, margin, this.config.width - margin), y: -y };
    this.animateElement(createSVGElement("text", attributes, text), { translate: "0 -36px" }, duration, "ease-in");
  }

  private showBanner(text: string, y: number): void {
    this.showFloatingText(text, this.config.width / 2, y, "banner", 1600);
    announceMessage(text);
  }

  private showRipple(x: number, y: number, intensity: number): void {
    const r = this.config.shield_radius;
    const ring = createSVGElement("circle", { class: "ripple", cx: x, cy: -y, r, opacity: intensity });
    this.animateElement(ring, { scale: 1 + 0.6 * intensity }, 280);
  }

  private showShards(x: number, y: number): void {
    const shardCount = 14;
    for (let i = 0; i < shardCount; i++) {
      const [angle, distance] = [(2 * Math.PI * i) / shardCount, 50 + 70 * Math.random()];
      const translate = `${distance * Math.cos(angle)}px ${distance * Math.sin(angle)}px`;
      const shard = createSVGElement("rect", { class: "shard", x: x - 6, y: -y - 6, width: 12, height: 12 });
      this.animateElement(shard, { translate, rotate: "200deg" }, 550);
    }
  }

  private shakeField(): void {
    if (!prefersReducedMotion())
      this.field.element.animate({ translate: ["0 6px", "-4px -3px", "3px 2px", "0 0"] }, 220);
  }
}
