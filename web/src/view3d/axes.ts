import { Vector3 } from "three";
import type { Cue } from "../table/scene";
import { radiansPerDegree } from "../table/vec";

/** Returns the orthonormal axes of a cue or camera. `heading` and `pitch` (positive downwards) are in degrees. */
export function computeAxes(heading: number, pitch: number) {
  const [headingRadians, pitchRadians] = [heading * radiansPerDegree, pitch * radiansPerDegree];
  const forward = new Vector3(
    Math.cos(headingRadians) * Math.cos(pitchRadians),
    Math.sin(headingRadians) * Math.cos(pitchRadians),
    -Math.sin(pitchRadians),
  );
  const right = new Vector3(Math.sin(headingRadians), -Math.cos(headingRadians), 0);
  return { forward, right, up: right.clone().cross(forward) };
}

/** Returns the unit vector from the ball's centre to the tip's contact point. */
export function computeTipContact(cue: Cue): Vector3 {
  const { forward, right, up } = computeAxes(cue.aim, cue.elevation);
  const depth = Math.sqrt(Math.max(1 - cue.side ** 2 - cue.top ** 2, 0));
  return right.multiplyScalar(cue.side).addScaledVector(up, cue.top).addScaledVector(forward, -depth);
}
