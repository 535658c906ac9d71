// The gestures and key steps that edit a stroke. PointerInput selects the gesture for each press.
import type { TurnOptions } from "../delegate";
import type { StrokeEditor } from "../stroke-editor";
import { clamp, getDistance, offsetPoint, type Vec2 } from "../vec";
import type { View } from "../view";

/** The handlers for one press. Points are in screen pixels. */
export interface Gesture {
  onMove?(to: Vec2, delta: Vec2): void;
  /** The pointer was released after moving. */
  onDragEnd?(): void;
  /** The pointer was released where it was pressed. */
  onClick?(): void;
  onCancel?(): void;
}

/** Unit vectors by key name: x is positive to the right and y is positive up. */
export const arrowDirections: Record<string, readonly [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** Increments per key press: `aim` and `elevation` in degrees, `power` as a fraction, `tip` in ball radii, `place` in metres. */
export const getKeySteps = (isFine: boolean) =>
  isFine
    ? { aim: 0.05, power: 0.01, tip: 0.02, elevation: 1, place: 0.003 }
    : { aim: 1, power: 0.05, tip: 0.1, elevation: 5, place: 0.03 };

export type KeySteps = ReturnType<typeof getKeySteps>;

/** Two clicks within this many milliseconds are one double click. */
export const doubleClickInterval = 400;

/** A backswing drag shorter than this does not shoot, so returning to the start cancels it. */
const deadZonePixels = 8;

/** One backswing, from any input device. It has no effect after the turn in which it began. */
export class Backswing {
  private readonly turnAtStart: TurnOptions | null;

  constructor(private readonly editor: StrokeEditor) {
    this.turnAtStart = editor.turn;
  }

  setPower(power: number): void {
    if (this.editor.turn === this.turnAtStart) this.editor.setBackswing(power);
  }

  setDragDistance(dragPixels: number, fullPowerPixels: number): void {
    if (dragPixels < deadZonePixels) this.cancelShot();
    else this.setPower((dragPixels - deadZonePixels) / (fullPowerPixels - deadZonePixels));
  }

  releaseShot(): void {
    if (this.editor.turn === this.turnAtStart && this.editor.isDrawnBack) this.editor.submitShot();
  }

  cancelShot(): void {
    this.editor.cancelBackswing();
  }
}

/** The 2D mouse backswing. Only the component of the drag backwards along the cue sets the power. */
export function createBackswingGesture(editor: StrokeEditor, view: View, from: Vec2): Gesture {
  const backswing = new Backswing(editor);
  const ball = view.projectPoint({ ...editor.cueBall, z: 0 });
  const behindBall = view.projectPoint({ ...offsetPoint(editor.cueBall, editor.aim, -1), z: 0 });
  const pixelsPerMetre = getDistance(ball, behindBall);
  const fullPowerPixels = clamp(0.55 * pixelsPerMetre, 90, 260);
  return {
    onMove: (to) =>
      backswing.setDragDistance(
        ((to.x - from.x) * (behindBall.x - ball.x) + (to.y - from.y) * (behindBall.y - ball.y)) / pixelsPerMetre,
        fullPowerPixels,
      ),
    onDragEnd: () => backswing.releaseShot(),
    onCancel: () => backswing.cancelShot(),
  };
}

/** Drags the ball in hand. `grabOffset` is the screen vector from the pointer to the ball, so a finger need not cover it. */
export function createBallDragGesture(editor: StrokeEditor, view: View, grabOffset: Vec2): Gesture {
  return {
    onMove(to) {
      const point = view.pickTablePoint({ x: to.x + grabOffset.x, y: to.y + grabOffset.y });
      if (point) editor.moveBallInHand(point);
    },
    onDragEnd: () => editor.confirmPlacement(),
  };
}

/** Pointer acceleration: the sensitivity grows with the `pixels` moved in one event, so a slow drag is precise. */
const getDegreesPerPixel = (pixels: number) => clamp(0.02 + 0.012 * Math.abs(pixels), 0.03, 0.3);

/** Orbits the 3D camera. While aiming, horizontal movement changes the aim, which the camera follows. */
export function createOrbitGesture(editor: StrokeEditor, view: View): Gesture {
  return {
    onMove(_, delta) {
      const isAiming = editor.turn !== null && !editor.isPlacing;
      if (isAiming) editor.setAim(editor.aim - delta.x * getDegreesPerPixel(delta.x));
      view.dragCamera({ x: isAiming ? 0 : delta.x, y: delta.y });
    },
  };
}

/** In 3D, after a press on the cue ball has set the tip offset, dragging up increases the elevation. */
export function createElevationGesture(editor: StrokeEditor): Gesture {
  const degreesPerPixel = 0.4;
  return { onMove: (_, delta) => editor.setElevation(editor.elevation - delta.y * degreesPerPixel) };
}
