/** A point on the table in metres, or on the screen in CSS pixels. */
export interface Vec2 {
  x: number;
  y: number;
}

/** z is up from the cloth. */
export interface Vec3 extends Vec2 {
  z: number;
}

/** A unit quaternion. */
export type Quat = readonly [x: number, y: number, z: number, w: number];

export const identityQuat: Quat = [0, 0, 0, 1];

export const radiansPerDegree = Math.PI / 180;

export const clamp = (value: number, min: number, max: number) => Math.min(Math.max(value, min), max);

export const lerp = (from: number, to: number, t: number) => from + (to - from) * t;

export const smoothstep = (t: number) => t * t * (3 - 2 * t);

export const getDistance = (a: Vec2, b: Vec2) => Math.hypot(a.x - b.x, a.y - b.y);

/** Returns the item nearest to `point`, unless it is further away than `maxDistance`. */
export function findNearest<T extends Vec2>(items: readonly T[], point: Vec2, maxDistance = Infinity): T | undefined {
  const [nearest] = items.toSorted((a, b) => getDistance(a, point) - getDistance(b, point));
  return nearest && getDistance(nearest, point) <= maxDistance ? nearest : undefined;
}

export const subtractPoints = (a: Vec2, b: Vec2): Vec2 => ({ x: a.x - b.x, y: a.y - b.y });

export const interpolatePoint = (a: Vec2, b: Vec2, t: number): Vec2 => ({ x: lerp(a.x, b.x, t), y: lerp(a.y, b.y, t) });

export const withHeight = ({ x, y }: Vec2, z = 0): Vec3 => ({ x, y, z });

/** Returns the direction from `from` to `to`, in degrees counter-clockwise from +x. */
export const getBearing = (from: Vec2, to: Vec2) => Math.atan2(to.y - from.y, to.x - from.x) / radiansPerDegree;

/** Normalises `angle`, in degrees, to the range -180 to 180. */
export const wrapDegrees = (angle: number) => angle - 360 * Math.round(angle / 360);

/** Returns the point at distance `length` from `from`, in the direction `angle` degrees. */
export function offsetPoint(from: Vec2, angle: number, length: number): Vec2 {
  return {
    x: from.x + length * Math.cos(angle * radiansPerDegree),
    y: from.y + length * Math.sin(angle * radiansPerDegree),
  };
}

function normaliseQuat([x, y, z, w]: Quat): Quat {
  const n = Math.hypot(x, y, z, w);
  return [x / n, y / n, z / n, w / n];
}

/** Rotates orientation `q` by the angular velocity `spin`, in rad/s, for `dt` seconds. */
export function integrateSpin(q: Quat, spin: Vec3, dt: number): Quat {
  const angularSpeed = Math.hypot(spin.x, spin.y, spin.z);
  if (angularSpeed === 0) return q;
  const s = Math.sin((angularSpeed * dt) / 2) / angularSpeed;
  const [a, b, c, d] = [spin.x * s, spin.y * s, spin.z * s, Math.cos((angularSpeed * dt) / 2)];
  const [x, y, z, w] = q;
  return normaliseQuat([
    d * x + a * w + b * z - c * y,
    d * y - a * z + b * w + c * x,
    d * z + a * y - b * x + c * w,
    d * w - a * x - b * y - c * z,
  ]);
}

/** Normalised linear interpolation (nlerp) along the shorter arc, for `t` from 0 to 1. */
export function interpolateQuat(from: Quat, to: Quat, t: number): Quat {
  const sign = from[0] * to[0] + from[1] * to[1] + from[2] * to[2] + from[3] * to[3] < 0 ? -1 : 1;
  const lerpAt = (i: 0 | 1 | 2 | 3) => lerp(from[i], sign * to[i], t);
  return normaliseQuat([lerpAt(0), lerpAt(1), lerpAt(2), lerpAt(3)]);
}

export function rotateVector(v: Vec3, [x, y, z, w]: Quat): Vec3 {
  const tx = 2 * (y * v.z - z * v.y);
  const ty = 2 * (z * v.x - x * v.z);
  const tz = 2 * (x * v.y - y * v.x);
  return { x: v.x + w * tx + y * tz - z * ty, y: v.y + w * ty + z * tx - x * tz, z: v.z + w * tz + x * ty - y * tx };
}

/** Converts a coordinate array from the server. Missing coordinates are 0. */
export function toVec3([x = 0, y = 0, z = 0]: readonly number[]): Vec3 {
  return { x, y, z };
}
