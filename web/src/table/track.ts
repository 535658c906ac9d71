// Evaluates ball positions from the piecewise quadratic paths that the server sends. Nothing is simulated here.

import type { TableGeometry, Track } from "../api-types";
import { clamp, getDistance, interpolatePoint, lerp, toVec3, type Vec3, withHeight } from "./vec";

type BallPath = Track["paths"][number];

/** The duration of the animation of a ball that is pocketed or leaves the table. */
const exitAnimationSeconds = 0.45;

interface Motion {
  position: Vec3;
  velocity: Vec3;
  spin: Vec3;
}

function evaluateSegment(segment: readonly number[], t: number, radius: number): Motion {
  const [t0 = 0, x = 0, y = 0, vx = 0, vy = 0, ax = 0, ay = 0, wx = 0, wy = 0, wz = 0] = segment;
  const [dwx = 0, dwy = 0, dwz = 0, z = 0, vz = 0, az = 0] = segment.slice(10);
  const dt = t - t0;
  const computeCoordinate = (p: number, v: number, a: number) => p + v * dt + (a * dt * dt) / 2;
  const verticalSpin = wz + dwz * dt;
  return {
    position: {
      x: computeCoordinate(x, vx, ax),
      y: computeCoordinate(y, vy, ay),
      z: radius + computeCoordinate(z, vz, az),
    },
    velocity: { x: vx + ax * dt, y: vy + ay * dt, z: vz + az * dt },
    spin: { x: wx + dwx * dt, y: wy + dwy * dt, z: verticalSpin * wz > 0 ? verticalSpin : 0 },
  };
}

/** Returns the ball's centre and spin at `t` seconds into a shot of `duration`, or null after its exit animation. */
export function sampleBallMotion(
  path: BallPath,
  t: number,
  duration: number,
  table: TableGeometry,
): Omit<Motion, "velocity"> | null {
  const segment = path.segments.findLast(([t0 = 0]) => t0 <= t) ?? path.segments[0] ?? [];
  const startTime = segment[0] ?? 0;
  if (path.end && segment === path.segments.at(-1)) {
    const exitMotion = evaluateSegment(segment, startTime, table.ball_radius);
    return t - startTime < exitAnimationSeconds
      ? { position: computeExitPosition(exitMotion, t - startTime, path, table), spin: exitMotion.spin }
      : null;
  }
  const { position, spin } = evaluateSegment(segment, Math.min(t, duration), table.ball_radius);
  return { position, spin: t < duration ? spin : { x: 0, y: 0, z: 0 } };
}

/** Cosmetic motion `dt` seconds after the ball left play: it sinks towards its pocket's centre, or falls off the table. */
function computeExitPosition({ position, velocity }: Motion, dt: number, path: BallPath, table: TableGeometry): Vec3 {
  const z = position.z - 5 * table.ball_radius * (dt / exitAnimationSeconds) ** 2;
  const pocket = table.pockets.find(({ id }) => id === path.pocket);
  if (path.end !== "pocketed" || !pocket)
    return { x: position.x + velocity.x * dt, y: position.y + velocity.y * dt, z };
  const hole = toVec3(pocket.hole);
  const rate = clamp(Math.hypot(velocity.x, velocity.y) / getDistance(position, hole), 5, 40);
  const progress = 1 - Math.exp(-rate * dt);
  return withHeight(interpolatePoint(position, hole, progress), lerp(z, Math.min(z, table.ball_radius), progress));
}

/** Returns the track's duration in seconds, including exit animations. */
export function computePlaybackDuration(track: Track): number {
  const exitEndTimes = track.paths.map((path) =>
    path.end ? (path.segments.at(-1)?.[0] ?? 0) + exitAnimationSeconds : 0,
  );
  return Math.max(track.duration, ...exitEndTimes);
}

/** Samples `path` up to `endTime`, with a point at every segment boundary. */
export function sampleTrail(path: BallPath, endTime: number, { duration }: Track, table: TableGeometry): Vec3[] {
  const samplesPerSegment = 6;
  const breakTimes = [...path.segments.map(([t0 = 0]) => t0).filter((t) => t < endTime), endTime];
  const times = breakTimes.flatMap((t, i) => {
    const next = breakTimes[i + 1];
    return next === undefined
      ? [t]
      : Array.from({ length: samplesPerSegment }, (_, k) => lerp(t, next, k / samplesPerSegment));
  });
  return times.flatMap((t) => sampleBallMotion(path, t, duration, table)?.position ?? []);
}
