import { Quaternion, Vector3 } from "three";
import type { SceneBall } from "../table/scene";
import { radiansPerDegree } from "../table/vec";

/** A number is legible within this angle, in radians, of its target direction. */
const maxLegibleAngle = 24 * radiansPerDegree;
const angleTolerance = 1 * radiansPerDegree;

/**
 * Rotates resting balls by the minimum angle that makes their numbers legible; from behind the cue most would be hidden. The correction is
 * stored in the ball's local frame, so the orientation is continuous when the next shot starts.
 */
export class NumberRotator {
  private readonly corrections = new Map<string, Quaternion>();

  getOrientation({ id, orientation }: SceneBall): Quaternion {
    return new Quaternion(...orientation).multiply(this.corrections.get(id) ?? new Quaternion());
  }

  /** Rotates `ball` by `fraction` of the remaining angle. Returns true if it needs further rotation. */
  rotateTowardsCamera(ball: SceneBall, eye: Vector3, fraction: number): boolean {
    const orientation = this.getOrientation(ball);
    // The lamps' highlights are above the ball's centre, so the target direction is slightly below it.
    const targetDirection = eye.clone().sub(ball.position).normalize().add({ x: 0, y: 0, z: -0.22 }).normalize();
    const numberDirection = new Vector3(0, 0, 1).applyQuaternion(orientation);
    if (numberDirection.dot(targetDirection) < 0) numberDirection.negate();
    const excessAngle = numberDirection.angleTo(targetDirection) - maxLegibleAngle;
    if (excessAngle < angleTolerance) return false;
    orientation.premultiply(
      new Quaternion().setFromAxisAngle(numberDirection.cross(targetDirection).normalize(), fraction * excessAngle),
    );
    this.corrections.set(ball.id, new Quaternion(...ball.orientation).invert().multiply(orientation).normalize());
    return (1 - fraction) * excessAngle >= angleTolerance;
  }
}
