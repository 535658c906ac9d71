import type { GameState, TableGeometry, Track } from "../api-types";
import type { Mark } from "../table/scene";
import { sampleTrail } from "../table/track";
import type { Vec2 } from "../table/vec";

/**
 * Builds the overlay for one shot in `colour`. The cue ball's path is solid; the paths of the first ball hit, of balls that leave play and
 * of `intendedBall` are dashed. The returned `end` is the last point of the cue ball's path.
 */
export function buildStrokeMarks(
  track: Track,
  { prompt, opening }: GameState,
  table: TableGeometry,
  colour: string,
  intendedBall?: string,
) {
  const marks: Mark[] = [];
  const radius = table.ball_radius;
  const firstContactBalls = track.events.find(({ kind }) => kind === "ball")?.balls ?? [];
  // In a break, and on a table without pockets, the other balls' paths would obscure the cue ball's.
  const isCueBallOnly = opening || table.pockets.length === 0;
  let end: Vec2 | undefined;
  for (const path of track.paths) {
    const isCueBall = path.ball === prompt.striker;
    const isRelevant =
      !isCueBallOnly && (path.end || path.ball === intendedBall || firstContactBalls.includes(path.ball));
    if (path.segments.length < 2 || !(isCueBall || isRelevant)) continue;
    const points = sampleTrail(path, path.end ? (path.segments.at(-1)?.[0] ?? 0) : track.duration, track, table);
    const lastPoint = points.at(-1);
    marks.push({ kind: "path", points, colour: colour + (isCueBall ? "e6" : "b0"), dashed: !isCueBall });
    if (lastPoint && !path.end) marks.push({ kind: "ring", position: lastPoint, radius, colour, dashed: !isCueBall });
    if (isCueBall && prompt.place)
      marks.push({ kind: "dots", points: points.slice(0, 1), radius, colour: `${colour}70` });
    if (isCueBall) end = lastPoint;
  }
  return { marks, end };
}
