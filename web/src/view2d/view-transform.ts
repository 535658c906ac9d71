import { clamp, subtractPoints, type Vec2 } from "../table/vec";

const maxZoom = 4;
/** In a portrait window the table stays rotated down to this height/width ratio, so a panel or a long ruling cannot flip it. */
const minPortraitRatio = 0.8;

/** Maps table coordinates to screen pixels. On a portrait screen the table is rotated 90°, with the head at the bottom. */
export class ViewTransform {
  /** CSS pixels per metre. */
  scale = 1;
  isRotated = false;
  private zoomFactor = 1;
  /** The offset of the table's centre from the screen's centre, in pixels. */
  private panOffset: Vec2 = { x: 0, y: 0 };
  private screenSize: Vec2 = { x: 1, y: 1 };
  private tableCentre: Vec2 = { x: 0, y: 0 };
  private outerSize: Vec2 = { x: 1, y: 1 };

  /** Fits `playingArea` plus `border` on each side, in metres, into `screenSize`, in CSS pixels. */
  fitTable(screenSize: Vec2, playingArea: Vec2, border: number, isWindowPortrait: boolean): void {
    const [long, short] = [playingArea.x + 2 * border, playingArea.y + 2 * border];
    this.screenSize = screenSize;
    this.tableCentre = { x: playingArea.x / 2, y: playingArea.y / 2 };
    this.isRotated = screenSize.y > screenSize.x * (isWindowPortrait ? minPortraitRatio : 1);
    this.outerSize = this.isRotated ? { x: short, y: long } : { x: long, y: short };
    this.panBy({ x: 0, y: 0 });
  }

  get isZoomedIn(): boolean {
    return this.zoomFactor > 1;
  }

  panBy(delta: Vec2): void {
    this.scale = this.zoomFactor * Math.min(this.screenSize.x / this.outerSize.x, this.screenSize.y / this.outerSize.y);
    for (const axis of ["x", "y"] as const) {
      const maxOffset = Math.max(0, this.outerSize[axis] * this.scale - this.screenSize[axis]) / 2;
      this.panOffset[axis] = clamp(this.panOffset[axis] + delta[axis], -maxOffset, maxOffset);
    }
  }

  zoomAbout(factor: number, anchor: Vec2): void {
    const previousZoom = this.zoomFactor;
    this.zoomFactor = clamp(previousZoom * factor, 1, maxZoom);
    const growth = this.zoomFactor / previousZoom - 1;
    const screenCentre = this.toScreen(this.tableCentre);
    this.panBy({ x: (screenCentre.x - anchor.x) * growth, y: (screenCentre.y - anchor.y) * growth });
  }

  /** Maps a table direction to a screen direction (y down), without scaling. */
  mapDirection({ x, y }: Vec2): Vec2 {
    return this.isRotated ? { x: -y, y: -x } : { x, y: -y };
  }

  toScreen(p: Vec2): Vec2 {
    const d = this.mapDirection(subtractPoints(p, this.tableCentre));
    return {
      x: this.screenSize.x / 2 + this.panOffset.x + d.x * this.scale,
      y: this.screenSize.y / 2 + this.panOffset.y + d.y * this.scale,
    };
  }

  toTable(p: Vec2): Vec2 {
    const origin = this.toScreen({ x: 0, y: 0 });
    // mapDirection is a reflection, so it is its own inverse.
    return this.mapDirection({ x: (p.x - origin.x) / this.scale, y: (p.y - origin.y) / this.scale });
  }

  /** Sets the transform of `context` so that it draws in table coordinates, in metres. */
  applyToContext(context: CanvasRenderingContext2D, pixelRatio: number): void {
    const deviceScale = this.scale * pixelRatio;
    const x = this.mapDirection({ x: deviceScale, y: 0 });
    const y = this.mapDirection({ x: 0, y: deviceScale });
    const origin = this.toScreen({ x: 0, y: 0 });
    context.setTransform(x.x, x.y, y.x, y.y, origin.x * pixelRatio, origin.y * pixelRatio);
  }
}
