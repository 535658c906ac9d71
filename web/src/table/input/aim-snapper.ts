import type { Scene } from "../scene";
import { clamp, findNearest, getBearing, getDistance, radiansPerDegree, type Vec2 } from "../vec";

/** The target is released when the pointer is more than this many ball radii from its centre. */
const releaseRadii = 5;

/** Converts the pointer's table position to an aim, snapping to the ball or cushion under it. */
export class AimSnapper {
  private target: Vec2 | null = null;

  constructor(private readonly scene: Scene) {}

  releaseTarget(): void {
    this.target = null;
  }

  /** Returns the aim in degrees from the cue ball at `from`. `hitTolerance`, in metres, increases the release distance. */
  computeAim(striker: string, from: Vec2, pointer: Vec2, hitTolerance: number): number {
    const r = this.scene.table.ball_radius;
    const objectBalls = this.scene.balls.flatMap(({ id, position }) => (id === striker ? [] : position));
    const nearest = findNearest(objectBalls, pointer);
    if (this.target && getDistance(this.target, pointer) > releaseRadii * r + 2 * hitTolerance) this.releaseTarget();
    // Acquire a target within two radii, where a ghost ball would overlap it. Switch targets only within one radius.
    if (nearest && getDistance(nearest, pointer) < (this.target ? r : 2 * r)) this.target = nearest;
    return this.target
      ? computeAimAroundBall(from, this.target, pointer, 2 * r)
      : getBearing(from, this.snapToCushion(pointer));
  }

  /** If `point` is over a cushion, returns the ball's centre in contact there. Near a pocket or beyond the cushion, returns `point`. */
  private snapToCushion(point: Vec2): Vec2 {
    const { length, width, ball_radius: r, cushion_width: cushionWidth, pockets } = this.scene.table;
    const contactPosition = { x: clamp(point.x, r, length - r), y: clamp(point.y, r, width - r) };
    const isNearPocket = pockets.some(({ mouth: [x, y] }) => getDistance(point, { x, y }) < 4 * r);
    return isNearPocket || getDistance(point, contactPosition) > r + cushionWidth ? point : contactPosition;
  }
}

/**
 * Returns the aim at the ghost ball that touches `target` in the direction of `pointer`. Within `contactDistance` (two radii) of `target`,
 * it aims directly at `pointer`. Farther out, the aim changes less per unit of pointer movement.
 */
function computeAimAroundBall(from: Vec2, target: Vec2, pointer: Vec2, contactDistance: number): number {
  if (getDistance(pointer, target) <= contactDistance) return getBearing(from, pointer);
  const fullBallAim = getBearing(from, target);
  const targetDistance = getDistance(from, target);
  const offset = contactDistance * Math.sin((getBearing(target, pointer) - fullBallAim) * radiansPerDegree);
  const depth = Math.sqrt(Math.max(contactDistance ** 2 - offset ** 2, 0));
  // Beyond the target, mirroring the ghost ball keeps the aim continuous at `contactDistance`.
  const isBeyondTarget = Math.cos((getBearing(target, pointer) - fullBallAim) * radiansPerDegree) > 0;
  const aimOffset = Math.atan2(offset, targetDistance + (isBeyondTarget ? depth : -depth));
  const maxAimOffset = Math.asin(Math.min(contactDistance / targetDistance, 1));
  return fullBallAim + clamp(aimOffset, -maxAimOffset, maxAimOffset) / radiansPerDegree;
}
