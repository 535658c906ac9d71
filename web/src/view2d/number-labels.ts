import { getBallStyle, isNumbered, ivoryColour } from "../table/palette";
import type { Mark, Scene, SceneBall } from "../table/scene";
import { getDistance, offsetPoint, type Vec2 } from "../table/vec";
import type { ViewTransform } from "./view-transform";

/** Below this radius in CSS pixels, the number on a ball is hard to read. */
const minLegibleRadius = 7;

/** Half the width of a label, in CSS pixels. */
const labelRadius = 7;

/** Directions from a ball to its label, in order of preference, in degrees clockwise from screen right. */
const candidateAngles = [0, 180, 270, 90, 315, 225, 45, 135];

/** Labels numbered balls that are too small to read with their numbers. Skips a ball in a cluster or without free space nearby. */
export function buildNumberLabels({ table, balls, ghost, phase }: Scene, transform: ViewTransform): Mark[] {
  if (phase === "play" || table.ball_radius * transform.scale >= minLegibleRadius) return [];
  const labelRadiusMetres = labelRadius / transform.scale;
  const labelDistance = table.ball_radius + 1.15 * labelRadiusMetres;
  const labels: (Mark & { position: Vec2 })[] = [];
  for (const ball of balls) {
    const style = getBallStyle(ball.id, table.kind);
    const isTouching = ({ position }: SceneBall) => getDistance(position, ball.position) < 2.1 * table.ball_radius;
    if (!isNumbered(style) || balls.filter(isTouching).length > 2) continue;
    const centre = transform.toScreen(ball.position);
    const position = candidateAngles
      .map((angle) => transform.toTable(offsetPoint(centre, angle, labelDistance * transform.scale)))
      .find(
        (candidate) =>
          // A label must be clearly nearer to its own ball than to any other.
          balls.every((other) => other === ball || getDistance(candidate, other.position) > 1.35 * labelDistance) &&
          (!ghost || getDistance(candidate, ghost.position) > labelDistance) &&
          labels.every((label) => getDistance(candidate, label.position) > 2.4 * labelRadiusMetres),
      );
    if (position) labels.push({ kind: "label", position, text: style.text, colour: ivoryColour });
  }
  return labels;
}
