// The table's 2D outlines in plan view. All are counter-clockwise.

import type { TableGeometry } from "../api-types";
import { getBearing, getDistance, lerp, offsetPoint, toVec3, type Vec2 } from "../table/vec";

/** Samples a circular arc between the angles `from` and `to`, in degrees. */
export function sampleArc(centre: Vec2, radius: number, from: number, to: number, segmentCount = 32): Vec2[] {
  return Array.from({ length: segmentCount + 1 }, (_, i) =>
    offsetPoint(centre, lerp(from, to, i / segmentCount), radius),
  );
}

/** Returns the rectangle of the cushion noses, expanded by `margin`, with corners rounded to `cornerRadius`. */
export function buildBorder({ length, width }: TableGeometry, margin: number, cornerRadius = 0): Vec2[] {
  const inset = cornerRadius - margin;
  const [left, right, near, far] = [inset, length - inset, inset, width - inset];
  const corners = [toVec3([left, near]), toVec3([right, near]), toVec3([right, far]), toVec3([left, far])];
  return cornerRadius > 0
    ? corners.flatMap((c, i) => sampleArc(c, cornerRadius, 180 + 90 * i, 270 + 90 * i, 10))
    : corners;
}

/** The intersection of a pocket's hole with the inner edge of the wooden rails. */
export class PocketOpening {
  readonly centre: Vec2;
  /** The radius of the hole in the slate. */
  readonly radius: number;
  /** The radius of the circle through the ends of the facings, which the liner follows. */
  readonly linerRadius: number;
  private readonly facingEnds: Vec2[];

  constructor(
    pocket: TableGeometry["pockets"][number],
    private readonly table: TableGeometry,
  ) {
    this.centre = toVec3(pocket.hole);
    this.radius = pocket.radius;
    this.facingEnds = pocket.backs.map(toVec3);
    this.linerRadius = getDistance(this.centre, toVec3(pocket.backs[0]));
  }

  /** Samples the part of the circle of `radius` around the hole that lies within the rails. */
  sampleRailArc(radius: number): Vec2[] {
    const [from, to] = this.computeCrossingAngles(radius);
    return sampleArc(this.centre, radius, from, to < from ? to + 360 : to);
  }

  /** Samples the remainder of that circle, which lies within the bed. */
  sampleBedArc(radius: number): Vec2[] {
    const [from, to] = this.computeCrossingAngles(radius);
    return sampleArc(this.centre, radius, from, to > from ? to - 360 : to);
  }

  /** Returns the two angles, in degrees, at which the circle of `radius` crosses the rails' inner edge, in outline order. */
  private computeCrossingAngles(radius: number): [number, number] {
    const { centre, table } = this;
    const [from = 0, to = 0] = this.facingEnds.map((facingEnd, i) => {
      const isOnLongRail = Math.abs(facingEnd.y - table.width / 2) > table.width / 2 + 0.999 * table.cushion_width;
      const inwardAngle = isOnLongRail ? (facingEnd.y < 0 ? 90 : 270) : facingEnd.x < 0 ? 0 : 180;
      const normal = offsetPoint({ x: 0, y: 0 }, inwardAngle, 1);
      const edgeDistance = (facingEnd.x - centre.x) * normal.x + (facingEnd.y - centre.y) * normal.y;
      return inwardAngle + ((i === 0 ? 180 : -180) * Math.acos(edgeDistance / radius)) / Math.PI;
    });
    return [(from + 360) % 360, (to + 360) % 360];
  }
}

/** Returns the pocket openings in counter-clockwise order. */
export function listPocketOpenings(table: TableGeometry): PocketOpening[] {
  const tableCentre = { x: table.length / 2, y: table.width / 2 };
  const openings = table.pockets.map((pocket) => new PocketOpening(pocket, table));
  return openings.sort((a, b) => getBearing(tableCentre, a.centre) - getBearing(tableCentre, b.centre));
}
