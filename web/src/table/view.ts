import type { Scene } from "./scene";
import type { Vec2, Vec3 } from "./vec";

/**
 * Draws a scene and converts between screen and table. A view has no listeners and no animation loop of its own.
 * Screen points are in CSS pixels from the top left corner of its element.
 */
export interface View {
  readonly kind: "2d" | "3d";
  /** The TableController sizes it to fill the surface. */
  readonly element: HTMLElement;
  setSize(width: number, height: number, pixelRatio: number): void;
  /** Draws one frame at time `now`, in milliseconds. Returns true if it needs another, as while the camera moves. */
  drawScene(scene: Scene, now: number): boolean;
  /** Returns the table position under `screenPoint` at the height of the balls' centres, or null above the horizon. */
  pickTablePoint(screenPoint: Vec2): Vec2 | null;
  /** Returns the tip offset under `screenPoint`, in ball radii as seen along the cue, or null if it misses the cue ball. */
  pickTipOffset(screenPoint: Vec2): { side: number; top: number } | null;
  projectPoint(point: Vec3): Vec2;
  /**
   * Moves the camera by `delta` pixels: 3D orbits and 2D pans. In the "aim" phase a 3D camera takes its heading from the cue, and
   * `delta.x` is 0.
   */
  dragCamera(delta: Vec2): void;
  /** A `factor` above 1 zooms in. `anchor` is a screen point. */
  zoomCamera(factor: number, anchor: Vec2): void;
}
