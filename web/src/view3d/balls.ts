import { Color, PlaneGeometry, Vector3 } from "three";
import type { TableGeometry } from "../api-types";
import { settings } from "../shell/settings";
import {
  type BallStyle,
  getBallStyle,
  getContrastColour,
  invalidColour,
  isNumbered,
  ivoryColour,
} from "../table/palette";
import type { Scene, SceneBall } from "../table/scene";
import { getDistance } from "../table/vec";
import { computeTipContact } from "./axes";
import { fragmentShader, instanceAttributes, maxReflectedBalls, patternCodes, vertexShader } from "./ball-shader";
import { GlyphAtlas } from "./glyph-atlas";
import { InstanceBatch } from "./instance-batch";
import { type Lighting, toUniforms } from "./lighting";
import { NumberRotator } from "./number-rotator";
import { renderOrder } from "./render-order";

/** Converts a BallStyle to the values that the shader's attributes need. */
function toShaderStyle(style: BallStyle) {
  const isGlyphLight = !isNumbered(style) && getContrastColour(style.colour) === ivoryColour;
  return { ...style, rgb: new Color(style.colour).toArray(), isGlyphLight };
}

const misplacedStyle = toShaderStyle({ colour: invalidColour, pattern: "plain", text: "" });

export class BallRenderer {
  readonly mesh: InstanceBatch;
  private readonly glyphs = new GlyphAtlas();
  private readonly numberRotator = new NumberRotator();
  private readonly styleCache = new Map<string, typeof misplacedStyle>();
  private readonly centres = new Float32Array(3 * maxReflectedBalls);
  private readonly colours = new Float32Array(3 * maxReflectedBalls);
  private readonly ballCount = { value: 0 };
  private readonly contact = new Vector3();

  constructor(
    private readonly table: TableGeometry,
    lighting: Lighting,
  ) {
    const { centres, colours, contact, ballCount } = this;
    const uniforms = { ...this.glyphs.uniforms, ...toUniforms({ centres, colours, contact }), ballCount };
    const material = lighting.createMaterial(fragmentShader, { vertexShader, uniforms, transparent: true });
    this.mesh = new InstanceBatch(new PlaneGeometry(2, 2), material, instanceAttributes);
    this.mesh.renderOrder = renderOrder.balls;
  }

  /** Rotates each hidden number by `fraction` of its remaining angle. Returns true if any needs further rotation. */
  rotateNumbersToCamera({ balls, phase }: Scene, eye: Vector3, fraction: number): boolean {
    if (phase === "play" || !settings.value.numbersUp) return false;
    const numberedBalls = balls.filter((ball) => isNumbered(this.getShaderStyle(ball)));
    return numberedBalls.map((ball) => this.numberRotator.rotateTowardsCamera(ball, eye, fraction)).includes(true);
  }

  updateFromScene({ balls, cue }: Scene, eye: Vector3): void {
    this.glyphs.ensureGlyphs(balls.map((ball) => this.getShaderStyle(ball).text));
    if (cue) this.contact.copy(computeTipContact(cue));

    const reflectedBalls = balls.slice(0, maxReflectedBalls);
    this.centres.set(reflectedBalls.flatMap(({ position }) => [position.x, position.y, position.z]));
    this.colours.set(reflectedBalls.flatMap((ball) => this.getShaderStyle(ball).rgb));
    this.ballCount.value = reflectedBalls.length;

    // Draw back to front, so that each ball's antialiased edge blends with what is behind it.
    const sorted = balls.toSorted((a, b) => eye.distanceToSquared(b.position) - eye.distanceToSquared(a.position));
    this.mesh.setInstances(
      sorted.flatMap((ball) => {
        const { x, y, z } = ball.position;
        const style = this.getShaderStyle(ball);
        const isAddressed = cue !== null && getDistance(cue.ballPosition, ball.position) < this.table.ball_radius;
        const cellIndex =
          style.text && (isNumbered(style) || settings.value.marked) ? this.glyphs.getCellIndex(style.text) : -1;
        const orientation = this.numberRotator.getOrientation(ball).toArray();
        const face = [patternCodes[style.pattern], cellIndex, Number(style.isGlyphLight), 0];
        return [x, y, z, Number(isAddressed), ...orientation, ...style.rgb, 1, ...face];
      }),
    );
  }

  private getShaderStyle(ball: SceneBall) {
    const style = this.styleCache.get(ball.id) ?? toShaderStyle(getBallStyle(ball.id, this.table.kind));
    this.styleCache.set(ball.id, style);
    return ball.isMisplaced ? misplacedStyle : style;
  }
}
