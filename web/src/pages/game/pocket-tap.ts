import type { TableGeometry } from "../../api-types";
import { getDistance, toVec3, type Vec2 } from "../../table/vec";

/**
 * Returns the id of the pocket that a tap at `point` calls. `tolerance` is the touch tolerance, in metres. A tap on one of `balls`, or
 * nearer to one than to the hole, aims at that ball and calls nothing.
 */
export function findTappedPocket(
  table: TableGeometry,
  balls: readonly Vec2[],
  point: Vec2,
  tolerance: number,
): string | undefined {
  const ballDistance = Math.min(...balls.map((ball) => getDistance(ball, point)));
  if (ballDistance <= table.ball_radius) return undefined;
  return table.pockets.find(
    ({ hole, radius }) => getDistance(toVec3(hole), point) < Math.min(radius + tolerance / 2, ballDistance),
  )?.id;
}
