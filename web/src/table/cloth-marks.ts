import type { RulesMarkings, RulesRegion, TableGeometry } from "../api-types";
import type { Mark } from "./scene";
import { offsetPoint, type Vec3, withHeight } from "./vec";

/** Returns the D: the semicircle on the head side of `centre`. */
function buildDOutline({ centre, radius }: NonNullable<RulesMarkings["d"]>): Vec3[] {
  return Array.from({ length: 37 }, (_, i) => withHeight(offsetPoint(centre, 90 + 5 * i, radius)));
}

/** Builds the marks for a game's lines and spots. */
export function buildClothMarks({ lines, spots, d }: RulesMarkings, table: TableGeometry): Mark[] {
  const colour = table.kind === "snooker" ? "#ffffff50" : "#ffffff24";
  const paths = [...lines.map((line) => line.map((point) => withHeight(point))), ...(d ? [buildDOutline(d)] : [])];
  return [
    ...paths.map((points): Mark => ({ kind: "path", points, colour })),
    { kind: "dots", points: spots, radius: 0.005, colour: "#ffffff58" },
  ];
}

/** Highlights the region where the ball in hand may be placed. Returns no marks if that is the whole table. */
export function buildRegionMarks({ max, d }: RulesRegion, { length, width }: TableGeometry): Mark[] {
  if (max.x > length / 2) return [];
  const corners = [
    { x: 0, y: 0 },
    { x: max.x, y: 0 },
    { x: max.x, y: width },
    { x: 0, y: width },
  ];
  return [{ kind: "area", outline: d ? buildDOutline(d) : corners, colour: "#ffffff14" }];
}
