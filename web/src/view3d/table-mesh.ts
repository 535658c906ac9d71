// Builds the table's surfaces from the engine's geometry. Lengths are in metres, and z is up from the cloth.

import type { TableGeometry } from "../api-types";
import { clamp, interpolatePoint, offsetPoint, toVec3, type Vec2, type Vec3, withHeight } from "../table/vec";
import { buildBorder, listPocketOpenings, type PocketOpening, sampleArc } from "./outlines";
import { SurfaceBuilder } from "./surface-builder";

export const floorZ = -0.76;
/** The height at which the frame ends and the legs start. */
export const frameBottomZ = -0.25;
export const pocketDepth = 0.15;
/** The distance from the cushions to the walls. */
export const wallDistance = 2.4;

/** A cross-section: each point is an outward offset and a height. */
type Profile = readonly (readonly [offset: number, z: number])[];

/** Returns a circular arc of a profile. `from` and `to` are in degrees: 0 is outwards and 90 is up. */
const buildProfileArc = (offset: number, z: number, radius: number, from: number, to: number): Profile =>
  sampleArc({ x: offset, y: z }, radius, from, to, 6).map(({ x, y }) => [x, y]);

const buildCrease = (offset: number, z: number): Profile => [
  [offset, z],
  [offset, z],
];

/** Returns a cross-section for each point of the outline. `buildOutline` returns that outline at one of the profile's offsets. */
function sweepProfile(profile: Profile, buildOutline: (offset: number) => Vec2[]): Vec3[][] {
  const outlines = profile.map(([offset, z]) => buildOutline(offset).map((p) => withHeight(p, z)));
  return (outlines[0] ?? []).map((_, i) => outlines.flatMap((outline) => outline[i] ?? []));
}

export class TableMesh {
  readonly cloth = new SurfaceBuilder();
  readonly wood = new SurfaceBuilder();
  readonly leather = new SurfaceBuilder();
  readonly metal = new SurfaceBuilder();
  readonly pearl = new SurfaceBuilder();
  readonly floor = new SurfaceBuilder();
  readonly wall = new SurfaceBuilder();

  constructor(private readonly table: TableGeometry) {
    const openings = listPocketOpenings(table);
    const buildInnerEdge = (getPocketArc: (opening: PocketOpening) => Vec2[]) =>
      openings.length > 0 ? openings.flatMap(getPocketArc) : buildBorder(table, table.cushion_width);
    const bedOutline = buildInnerEdge((opening) => opening.sampleBedArc(opening.radius));
    this.cloth.addPolygon(0, bedOutline);
    for (const outline of table.cushions) this.addCushion(outline.map(toVec3));
    this.addFrame(buildInnerEdge((opening) => opening.sampleRailArc(opening.linerRadius + 0.003)));
    for (const opening of openings) this.addPocket(opening);
    for (const sight of table.sights) this.addSight(toVec3(sight));
    this.addLegs();
    const roomOutline = buildBorder(table, wallDistance);
    this.floor.addPolygon(floorZ, roomOutline);
    // The walls face inwards, so back-face culling hides them from a camera outside the room.
    const wallSections = roomOutline
      .flatMap((p) => [p, p])
      .map((p) => [withHeight(p, floorZ + 2.2), withHeight(p, floorZ)]);
    this.wall.addLoft(wallSections.reverse(), true);
  }

  /** Adds a cushion with a rounded nose and an undercut below it. */
  private addCushion(outline: readonly Vec2[]): void {
    const { length, width, cushion_width: depth, nose_height: height } = this.table;
    const middle = outline[outline.length >> 1] ?? toVec3([]);
    const isOnLongRail =
      Math.abs(interpolatePoint(outline[0] ?? middle, outline.at(-1) ?? middle, 0.5).y - width / 2) > width / 2;
    const projectToRail = (p: Vec2): Vec2 =>
      isOnLongRail
        ? { x: p.x, y: middle.y < width / 2 ? -depth : width + depth }
        : { x: middle.x < length / 2 ? -depth : length + depth, y: p.y };
    const noseRadius = 0.0035;
    const profile: Profile = [
      [-0.42 * depth, 0],
      ...buildCrease(-0.4 * depth, 0.3 * height),
      ...buildProfileArc(-noseRadius, height - noseRadius - 0.001, noseRadius, -50, 85),
      [-0.5 * depth, height + 0.0006],
      [-depth + 0.004, height + 0.0006],
      [-depth, height],
    ];
    this.cloth.addLoft(
      outline.map((p) =>
        profile.map(([offset, z]) => withHeight(interpolatePoint(p, projectToRail(p), -offset / depth), z)),
      ),
    );
  }

  /** Adds the rails' top, their rounded edge, and the moulded apron below it. */
  private addFrame(innerEdge: readonly Vec2[]): void {
    const { table } = this;
    const [top, bevel, cornerRadius] = [table.nose_height, 0.014, 0.55 * table.rail_width];
    const buildOutline = (offset: number) =>
      buildBorder(table, table.rail_width + offset, Math.max(cornerRadius + offset, 0.001));
    this.wood.addPolygon(top, buildOutline(-bevel), innerEdge);
    const apronProfile: Profile = [
      ...buildProfileArc(-bevel, top - bevel, bevel, 90, 0),
      ...buildProfileArc(-0.006, -0.012, 0.006, 0, -90),
      ...buildCrease(-0.012, -0.018),
      ...buildCrease(-0.012, -0.17),
      ...buildProfileArc(-0.012, -0.182, 0.01, 90, -90),
      ...buildCrease(-0.018, -0.192),
      ...buildProfileArc(-0.018, frameBottomZ, 0.05, 90, 170),
    ];
    this.wood.addLoft(sweepProfile(apronProfile, buildOutline), true);
    this.metal.addLoft(sweepProfile(buildProfileArc(-0.012, -0.04, 0.003, 90, -90), buildOutline), true);
  }

  private addPocket(opening: PocketOpening): void {
    const { centre, radius, linerRadius } = opening;
    const top = this.table.nose_height;
    const sweepAroundPocket = (surface: SurfaceBuilder, profile: Profile) =>
      surface.addLoft(sweepProfile(profile, (offset) => opening.sampleRailArc(linerRadius + offset)));

    // The leather liner overlaps the wood, inside a metal rim.
    const linerWidth = clamp(0.2 * linerRadius, 0.004, 0.011);
    sweepAroundPocket(this.leather, [
      [0, -0.02],
      ...buildProfileArc(0.004, top - 0.0015, 0.004, 180, 90),
      ...buildProfileArc(linerWidth - 0.002, top, 0.0025, 90, 0),
    ]);
    sweepAroundPocket(this.metal, buildProfileArc(linerWidth + 0.0022, top - 0.0004, 0.0024, 170, 10));

    // The cloth wraps over the slate's edge, with a leather cup below it.
    const lip: Profile = [[-0.004, -0.022], ...buildProfileArc(0, -0.004, 0.004, 180, 90)];
    const buildSlateEdge = (offset: number) =>
      opening.sampleBedArc(radius).map((p) => interpolatePoint(centre, p, 1 + offset / radius));
    this.cloth.addLoft(sweepProfile(lip, buildSlateEdge).reverse());
    this.revolveProfile(this.leather, centre, [
      [0, -pocketDepth],
      [0.75 * radius, 0.01 - pocketDepth],
      [radius, 0.05 - pocketDepth],
      [radius, -0.001],
    ]);
  }

  /** Adds a diamond that points across its rail, or a dot on a carom table. */
  private addSight(position: Vec2): void {
    const { table } = this;
    const angle = position.y < 0 || position.y > table.width ? 90 : 0;
    const diamond = [0, 1, 2, 3].map((i) => offsetPoint(position, angle + 90 * i, i % 2 ? 0.0062 : 0.0115));
    const outline = table.kind === "carom" ? sampleArc(position, 0.0058, 0, 340, 17) : diamond;
    this.pearl.addPolygon(table.nose_height + 0.0003, outline);
  }

  private addLegs(): void {
    const { length, width } = this.table;
    const pairCount = length > 3 ? 4 : 2;
    const inset = Math.min(0.08, width / 4);
    const profile: Profile = [
      ...buildCrease(0.1, frameBottomZ + 0.05),
      ...buildProfileArc(0.085, frameBottomZ - 0.03, 0.018, 90, -90),
      ...buildProfileArc(0.04, frameBottomZ - 0.14, 0.075, 55, -20),
      [0.085, frameBottomZ - 0.26],
      ...buildCrease(0.055, floorZ + 0.11),
      ...buildProfileArc(0.055, floorZ + 0.095, 0.015, 90, -90),
      ...buildProfileArc(0.035, floorZ + 0.038, 0.046, 65, -55),
    ];
    for (let i = 0; i < pairCount; i++) {
      const x = 2 * inset + (i * (length - 4 * inset)) / (pairCount - 1);
      for (const y of [inset, width - inset]) this.revolveProfile(this.wood, { x, y }, profile);
    }
  }

  /** Adds the surface of revolution of `profile` about the vertical axis through `centre`. */
  private revolveProfile(surface: SurfaceBuilder, centre: Vec2, profile: Profile): void {
    const sections = sweepProfile(profile, (offset) => sampleArc(centre, offset, 0, 348, 29));
    surface.addLoft(sections, true);
  }
}
