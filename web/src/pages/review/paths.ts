import { computed } from "@preact/signals-core";
import type { TableGeometry } from "../../api-types";
import { buildStrokeMarks } from "../../coach/marks";
import { watchValue } from "../../shell/reactive";
import { formatText } from "../../shell/text";
import type { Mark } from "../../table/scene";
import { clamp, getDistance, interpolatePoint, offsetPoint, toVec3, type Vec2 } from "../../table/vec";
import { listBallPositions } from "../game/displayed-game";
import { type ReviewController, roleColours } from "./review-controller";

/** Draws the paths of the played and the compared stroke, and marks the intended ball and pocket. */
export function drawPaths(replay: ReviewController): void {
  const { tableController } = replay;
  // Label placement is expensive, so the computed values keep other shots' reviews from triggering it.
  const [review, intent] = [computed(() => replay.review), computed(() => replay.intent)];
  watchValue(
    () => [replay.moveIndex, review.value, intent.value, replay.role, replay.phase, tableController.aspectRatio],
    () => tableController.setLayer("review", buildReviewMarks(replay)),
  );
}

function buildReviewMarks(replay: ReviewController): Mark[] {
  const { review, comparedRole, stateBefore, game, phase, intent } = replay;
  const { table } = game;
  const strokes = [
    { role: comparedRole, track: review?.[comparedRole]?.track },
    { role: "played" as const, track: replay.moves[replay.moveIndex]?.shot?.track, intendedId: intent?.ball },
  ].flatMap(({ role, track, intendedId }) =>
    // During playback the replay draws the animated stroke's trails, so only the other stroke is drawn here.
    track && (phase === "before" || role !== replay.role)
      ? [{ role, ...buildStrokeMarks(track, stateBefore, table, roleColours[role], intendedId) }]
      : [],
  );
  const marks = strokes.flatMap((stroke) => stroke.marks);

  const balls = listBallPositions(stateBefore);
  const pathPoints = marks.flatMap((mark) => (mark.kind === "path" ? samplePolyline(mark.points) : []));
  const occupied: Vec2[] = [...balls, ...pathPoints];
  for (const { role, end } of strokes) {
    if (!end || !review?.[comparedRole]) continue;
    const position = placeLabel(end, table, occupied, replay.tableController.surface);
    marks.push({ kind: "label", position, text: formatText(`page.review.role.${role}`), colour: roleColours[role] });
  }

  const pocket = table.pockets.find(({ id }) => id === intent?.pocket);
  const ball = balls.find(({ id }) => id === intent?.ball);
  if (pocket && ball && phase === "before") {
    const radius = 1.7 * table.ball_radius;
    marks.push({ kind: "ring", position: ball, radius, colour: roleColours.played });
    marks.push({ kind: "dots", points: [toVec3(pocket.mouth)], radius, colour: `${roleColours.played}40` });
  }
  return marks;
}

/** Samples the polyline `points` at intervals of at most 4 cm. */
function samplePolyline(points: readonly Vec2[]): Vec2[] {
  return points.slice(1).flatMap((to, i) => {
    const from = points[i] ?? to;
    const count = Math.ceil(getDistance(from, to) / 0.04);
    return Array.from({ length: count }, (_, k) => interpolatePoint(from, to, k / count));
  });
}

/** Returns the label position near `point`, on the table, that covers the fewest `occupied` points, and adds the label to them. */
function placeLabel(point: Vec2, table: TableGeometry, occupied: Vec2[], surface: HTMLElement): Vec2 {
  const { length, width, ball_radius: radius } = table;
  const metresPerPixel = (1.1 * length) / Math.max(surface.clientWidth, 200);
  const halfSize = { x: 34 * metresPerPixel + radius, y: 8 * metresPerPixel + radius };
  const computeOverlapCost = (candidate: Vec2) =>
    occupied.filter(({ x, y }) => Math.abs(x - candidate.x) < halfSize.x && Math.abs(y - candidate.y) < halfSize.y)
      .length +
    (3 * getDistance(candidate, point)) / halfSize.y;
  const candidates = [1.1, 2.2].flatMap((scale) =>
    [90, 270, 0, 180, 45, 135, 225, 315].map((angle) => {
      const direction = offsetPoint({ x: 0, y: 0 }, angle, scale);
      return {
        x: clamp(point.x + direction.x * halfSize.x, halfSize.x, length - halfSize.x),
        y: clamp(point.y + Math.sign(Math.round(direction.y)) * scale * halfSize.y, halfSize.y, width - halfSize.y),
      };
    }),
  );
  const [best = point] = candidates.sort((a, b) => computeOverlapCost(a) - computeOverlapCost(b));
  // A label counts three times, because covering one is worse than covering a path.
  const labelPoints = samplePolyline([-1, 1].map((side) => ({ x: best.x + side * halfSize.x, y: best.y })));
  occupied.push(...labelPoints, ...labelPoints, ...labelPoints);
  return best;
}
