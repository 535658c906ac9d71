import { addColourStops, type CanvasContext, createCanvasContext, fillCircle, getBoldFont, tau } from "../table/canvas";
import {
  type BallStyle,
  getBallStyle,
  getContrastColour,
  inkColour,
  invalidColour,
  isNumbered,
  ivoryColour,
} from "../table/palette";
import type { SceneBall } from "../table/scene";
import { clamp, rotateVector, type Vec3 } from "../table/vec";
import type { ViewTransform } from "./view-transform";

/** Below this radius in CSS pixels, the number is drawn without its white spot, so that it can be larger. */
const smallBallRadius = 9.5;

/** Each spherical cap's height is the cosine of its angular radius. */
const capHeights = { spot: 0.84, pole: 0.6, dot: 0.982 };

/**
 * Paints balls as seen from above. Stripes, spots and dots are spherical caps, which project to exact ellipses, so a rotating ball needs a
 * few path fills and no per-pixel computation.
 */
export class BallPainter {
  /** In device pixels. */
  private readonly radiusPixels: number;
  private readonly isSmall: boolean;
  private readonly glossSprite: HTMLCanvasElement;
  private readonly shadowSprite: HTMLCanvasElement;
  private readonly faceCache = new Map<string, { style: BallStyle; glyph: HTMLCanvasElement | null }>();

  constructor(
    private readonly transform: ViewTransform,
    private readonly pixelRatio: number,
    private readonly radiusMetres: number,
    private readonly tableKind: string,
    private readonly showsMarks: boolean,
  ) {
    this.radiusPixels = radiusMetres * transform.scale * pixelRatio;
    this.isSmall = radiusMetres * transform.scale < smallBallRadius;
    this.glossSprite = paintGloss(this.radiusPixels, this.isSmall);
    this.shadowSprite = paintShadow(this.radiusPixels);
  }

  drawShadow(context: CanvasContext, ball: SceneBall): void {
    const height = ball.position.z / this.radiusMetres - 1;
    if (height < -0.3) return;
    const offset = 0.22 + 0.5 * height;
    this.setBallTransform(context, ball, 1);
    context.globalAlpha = 1 / (1 + 0.25 * Math.abs(height));
    context.drawImage(this.shadowSprite, offset * 0.7 - 1.5, offset - 1.5, 3, 3);
    context.globalAlpha = 1;
  }

  drawBall(context: CanvasContext, ball: SceneBall): void {
    const height = ball.position.z / this.radiusMetres - 1;
    const sinkFraction = clamp(-height / 3, 0, 1);
    this.setBallTransform(context, ball, height > 0 ? 1 + Math.min(0.07 * height, 0.8) : 1 - 0.3 * sinkFraction);
    context.globalAlpha = 1 - sinkFraction ** 3;
    if (ball.isMisplaced) fillCircle(context, 0, 0, 1, invalidColour);
    else this.drawPattern(context, ball);
    context.drawImage(this.glossSprite, -1, -1, 2, 2);
    if (sinkFraction > 0) fillCircle(context, 0, 0, 1, `rgb(0 0 0 / ${sinkFraction})`);
    context.globalAlpha = 1;
  }

  /** Sets the canvas transform so that the ball, enlarged by `scale`, is the unit circle. */
  private setBallTransform(context: CanvasContext, ball: SceneBall, scale: number): void {
    const centre = this.transform.toScreen(ball.position);
    const radius = this.radiusPixels * scale;
    context.setTransform(radius, 0, 0, radius, centre.x * this.pixelRatio, centre.y * this.pixelRatio);
  }

  private drawPattern(context: CanvasContext, ball: SceneBall): void {
    const { style, glyph } = this.getFace(ball.id);
    const rotateAxis = (screenAxis: Vec3): Vec3 => {
      // The pattern is defined in screen axes, so that the identity orientation reads upright on a rotated table too.
      const v = rotateVector({ ...this.transform.mapDirection(screenAxis), z: screenAxis.z }, ball.orientation);
      return { ...this.transform.mapDirection(v), z: v.z };
    };
    const right = rotateAxis({ x: 1, y: 0, z: 0 });
    const down = rotateAxis({ x: 0, y: 1, z: 0 });
    const front = rotateAxis({ x: 0, y: 0, z: 1 });
    fillCircle(context, 0, 0, 1, style.colour);
    if (style.pattern === "stripe") fillCaps(context, down, capHeights.pole, ivoryColour);
    if (style.pattern === "dotted") {
      for (const v of glyph ? [right, down] : [right, down, front]) fillCaps(context, v, capHeights.dot, "#c8372d");
    }
    if (this.hasNumberSpot(style)) fillCaps(context, front, capHeights.spot, ivoryColour);
    if (!glyph) return;
    const side = Math.sign(front.z);
    const facing = Math.abs(front.z);
    context.save();
    // The flat glyph would extend past the ball's outline near the edge, so it fades out there.
    context.globalAlpha *= clamp((facing - 0.3) * 4, 0, 1);
    context.transform(side * right.x, side * right.y, down.x, down.y, 0.86 * side * front.x, 0.86 * side * front.y);
    context.drawImage(glyph, -1, -1, 2, 2);
    context.restore();
  }

  private hasNumberSpot(style: BallStyle): boolean {
    return isNumbered(style) && !this.isSmall;
  }

  private getFace(id: string) {
    let face = this.faceCache.get(id);
    if (!face) {
      const style = getBallStyle(id, this.tableKind);
      face = { style, glyph: style.text && (this.showsMarks || isNumbered(style)) ? this.paintGlyph(style) : null };
      this.faceCache.set(id, face);
    }
    return face;
  }

  private paintGlyph(style: BallStyle): HTMLCanvasElement {
    const size = 2 * Math.ceil(1.5 * this.radiusPixels);
    const context = createCanvasContext(size, size);
    const fontScale = style.text.length > 1 ? (this.isSmall ? 0.62 : 0.39) : this.isSmall ? 0.72 : 0.45;
    context.font = getBoldFont(size * fontScale);
    context.textAlign = "center";
    context.fillStyle = this.hasNumberSpot(style) ? inkColour : getContrastColour(style.colour);
    const baseline = (size + context.measureText(style.text).actualBoundingBoxAscent) / 2;
    const maxWidth = size * (this.isSmall ? 0.8 : 0.44);
    if (this.isSmall) {
      // An outline separates an ivory number from a striped ball's ivory poles.
      context.strokeStyle = style.colour;
      context.lineJoin = "round";
      context.lineWidth = 0.15 * size;
      context.strokeText(style.text, size / 2, baseline, maxWidth);
    } else if (this.hasNumberSpot(style) && /^[69]$/.test(style.text)) {
      context.fillRect(0.41 * size, baseline + 0.025 * size, 0.18 * size, 0.035 * size);
    }
    context.fillText(style.text, size / 2, baseline, maxWidth);
    return context.canvas;
  }
}

/** Fills the visible parts of the two opposite spherical caps on `axis` of the unit sphere. */
function fillCaps(context: CanvasContext, axis: Vec3, height: number, colour: string): void {
  const radius = Math.sqrt(1 - height * height);
  const axisTilt = Math.hypot(axis.x, axis.y);
  context.fillStyle = colour;
  for (const side of [1, -1]) {
    const [x, y, z] = [side * axis.x, side * axis.y, side * axis.z];
    // The cap's edge is at depth height·z − radius·axisTilt·cos t, so it is hidden where cos t exceeds `limit`.
    const limit = (height * z) / (radius * axisTilt);
    if (limit <= -1) continue;
    const heading = Math.atan2(y, x);
    const hiddenAngle = Math.acos(Math.min(limit, 1));
    const [from, to] = z >= 0 ? [hiddenAngle, tau - hiddenAngle] : [Math.PI - hiddenAngle, hiddenAngle - Math.PI];
    context.beginPath();
    context.ellipse(height * x, height * y, radius * Math.abs(z), radius, heading, from, to, z < 0);
    if (limit < 1) {
      const rimAngle = Math.acos(Math.min(height / axisTilt, 1));
      context.arc(0, 0, 1, heading - rimAngle, heading + rimAngle);
    }
    context.fill();
  }
}

/** Creates a square canvas, transformed so that the unit circle fills it. */
function createSpriteContext(radius: number): CanvasContext {
  const halfSize = Math.ceil(radius);
  const context = createCanvasContext(2 * halfSize, 2 * halfSize);
  context.setTransform(halfSize, 0, 0, halfSize, halfSize, halfSize);
  return context;
}

/** Paints the shading and highlight sprite, which is independent of the ball's orientation. */
function paintGloss(radius: number, isSmall: boolean): HTMLCanvasElement {
  const context = createSpriteContext(1.5 * radius);
  const shade = context.createRadialGradient(-0.28, -0.34, 0.1, -0.08, -0.1, 1.14);
  const edge = isSmall ? "#00080866" : "#000808a8";
  addColourStops(shade, [0, "#ffffff22"], [0.4, "#00000000"], [0.75, "#00080830"], [1, edge]);
  fillCircle(context, 0, 0, 1, shade);
  const bounce = context.createRadialGradient(-0.14, -0.18, 1, -0.14, -0.18, 1.24);
  fillCircle(context, 0, 0, 1, addColourStops(bounce, [0, "#bfffe800"], [1, "#bfffe838"]));
  // On a small ball the highlight is smaller and farther from the centre, so that it does not cover the number.
  const [x, y, size] = isSmall ? [-0.5, -0.62, 0.2] : [-0.42, -0.52, 0.34];
  const highlight = context.createRadialGradient(x, y, 0, x, y, size);
  addColourStops(highlight, [0, "#ffffffff"], [0.3, "#ffffffc8"], [0.5, "#ffffff38"], [1, "#ffffff00"]);
  fillCircle(context, 0, 0, 1, highlight);
  return context.canvas;
}

function paintShadow(radius: number): HTMLCanvasElement {
  const context = createSpriteContext(1.5 * radius);
  const fade = context.createRadialGradient(0, 0, 0, 0, 0, 1);
  addColourStops(fade, [0.4, "#0000009c"], [0.68, "#00000048"], [0.85, "#00000012"], [1, "#00000000"]);
  fillCircle(context, 0, 0, 1, fade);
  return context.canvas;
}
