import type { DrillSpec, DrillZone, StudyBall, TableGeometry } from "../../api-types";
import { accentColour, dangerColour } from "../../table/palette";
import type { Mark } from "../../table/scene";
import { clamp, offsetPoint, toVec3 } from "../../table/vec";

/** Returns the zone's circle, with its radius multiplied by `scale`, clamped to the playing surface. */
function buildZoneOutline(zone: DrillZone, scale: number, { length, width }: TableGeometry) {
  return Array.from({ length: 73 }, (_, i) => {
    const { x, y } = offsetPoint(zone, 5 * i, scale * zone.radius);
    return { x: clamp(x, 0, length), y: clamp(y, 0, width), z: 0 };
  });
}

/** Returns the marks for a drill's zone, its target pockets, and the balls to hit and to avoid. */
export function buildGoalMarks(
  { goal, scoring }: DrillSpec,
  balls: readonly StudyBall[],
  table: TableGeometry,
): Mark[] {
  const { zone, pots = [], avoid = [], touch = [], hit } = goal;
  const marks: Mark[] = [];
  for (const scale of scoring.rule === "rings" ? [1, 2 / 3, 1 / 3] : [1]) {
    if (!zone) break;
    const outline = buildZoneOutline(zone, scale, table);
    marks.push({ kind: "area", outline, colour: `${accentColour}24` });
    const dashed = scale === 1;
    marks.push({ kind: "path", points: outline, colour: dashed ? accentColour : `${accentColour}60`, dashed });
  }
  for (const { hole, radius } of table.pockets.filter(({ id }) => pots.some(({ pocket }) => pocket === id))) {
    for (const scale of [1, 0.93])
      marks.push({ kind: "ring", position: toVec3(hole), radius: scale * radius, colour: accentColour });
  }
  const targetIds = [hit, ...touch, ...pots.map(({ ball }) => ball)];
  const radius = 1.45 * table.ball_radius;
  for (const ball of balls) {
    if (targetIds.includes(ball.id)) marks.push({ kind: "ring", position: ball, radius, colour: accentColour });
    if (avoid.includes(ball.id))
      marks.push({ kind: "ring", position: ball, radius, colour: dangerColour, dashed: true });
  }
  return marks;
}
