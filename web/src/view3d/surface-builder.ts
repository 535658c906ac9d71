import { BufferGeometry, Float32BufferAttribute, ShapeUtils, Vector2 } from "three";
import type { Vec2, Vec3 } from "../table/vec";

/** Accumulates all the triangles of one material, so that they are drawn in one call. */
export class SurfaceBuilder {
  private readonly positions: number[] = [];
  private readonly indices: number[] = [];

  /**
   * Adds a smooth surface through `sections`, which must have equal lengths. Seen from the front face, the sections advance to the right
   * and each section's points run downwards. A repeated point makes a crease.
   */
  addLoft(sections: readonly (readonly Vec3[])[], isClosed = false): void {
    const sectionSize = sections[0]?.length ?? 0;
    const firstIndex = this.addVertices(sections.flat());
    for (let sectionIndex = 0; sectionIndex < sections.length - (isClosed ? 0 : 1); sectionIndex++) {
      for (let i = 0; i < sectionSize - 1; i++) {
        const left = firstIndex + sectionIndex * sectionSize + i;
        const right = firstIndex + ((sectionIndex + 1) % sections.length) * sectionSize + i;
        this.indices.push(left, left + 1, right + 1, left, right + 1, right);
      }
    }
  }

  /** Adds a horizontal, upward-facing polygon at height `z`. */
  addPolygon(z: number, outline: readonly Vec2[], hole?: readonly Vec2[]): void {
    const corners = triangulatePolygon(outline, hole);
    const firstIndex = this.addVertices(corners.map(({ x, y }) => ({ x, y, z })));
    this.indices.push(...corners.map((_, i) => firstIndex + i));
  }

  buildGeometry(): BufferGeometry {
    const geometry = new BufferGeometry();
    geometry.setAttribute("position", new Float32BufferAttribute(this.positions, 3));
    geometry.setIndex(this.indices);
    geometry.computeVertexNormals();
    return geometry;
  }

  /** Returns the index of the first vertex added. */
  private addVertices(points: readonly Vec3[]): number {
    const firstIndex = this.positions.length / 3;
    for (const { x, y, z } of points) this.positions.push(x, y, z);
    return firstIndex;
  }
}

/** Returns three vertices for each counter-clockwise triangle. */
export function triangulatePolygon(outline: readonly Vec2[], hole?: readonly Vec2[]): Vec2[] {
  const toVectors = (points: readonly Vec2[]) => points.map(({ x, y }) => new Vector2(x, y));
  const [outer, holes] = [toVectors(outline), hole ? [toVectors(hole)] : []];
  const faces = ShapeUtils.triangulateShape(outer, holes); // drops a last point that repeats the first
  const points = [outer, ...holes].flat();
  return faces.flat().flatMap((index) => points[index] ?? []);
}
