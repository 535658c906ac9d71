import { BufferGeometry, DoubleSide, Float32BufferAttribute, PlaneGeometry } from "three";
import type { TableGeometry } from "../api-types";
import type { Mark } from "../table/scene";
import { getDistance, type Vec2, type Vec3 } from "../table/vec";
import { InstanceBatch } from "./instance-batch";
import type { Lighting } from "./lighting";
import { sampleArc } from "./outlines";
import { renderOrder } from "./render-order";
import { triangulatePolygon } from "./surface-builder";

/** The height of marks above the cloth in metres, as a GLSL literal. It prevents z-fighting. */
const depthOffset = "0.0004";

// Each instance is a line segment or a dot, parallel to the cloth and at least one pixel wide. start.w is the path length before the
// segment, or -1 if it is not dashed. end.w is a dot's radius, or 0 for a segment.
const lineVertexShader = `
attribute vec4 start, end, colour;
varying vec3 worldPosition, offsetAndRadius;
flat varying vec4 baseColour;
flat varying float dashed;
varying float pathLength;
void main() {
  vec3 segment = end.xyz - start.xyz;
  vec2 tangent = dot(segment.xy, segment.xy) > 1e-14 ? normalize(segment.xy) : vec2(1., 0.), left = vec2(-tangent.y, tangent.x);
  float t = .5 + .5 * position.x;
  worldPosition = start.xyz + t * segment + vec3(0., 0., ${depthOffset});
  vec3 toCamera = cameraPosition - worldPosition;
  float pixelSize = pixelAngle * length(toCamera) / max(length(cross(normalize(toCamera), vec3(left, 0.))), .1);
  float radius = end.w > 0. ? max(end.w, .6 * pixelSize) : clamp(.0014, .75 * pixelSize, 1.2 * pixelSize);
  float quadRadius = radius + pixelSize;
  vec2 corner = vec2(end.w > 0. ? position.x : 0., position.y) * quadRadius;
  worldPosition.xy += corner.x * tangent + corner.y * left;
  offsetAndRadius = vec3(corner, radius);
  pathLength = start.w + t * length(segment);
  baseColour = colour;
  dashed = step(0., start.w);
  gl_Position = projectionMatrix * viewMatrix * vec4(worldPosition, 1.);
}`;

const lineFragmentShader = `
varying vec3 offsetAndRadius;
flat varying vec4 baseColour;
flat varying float dashed;
varying float pathLength;
void main() {
  float centreDistance = length(offsetAndRadius.xy), pixelSize = length(vec2(dFdx(offsetAndRadius.y), dFdy(offsetAndRadius.y))) + 1e-6;
  float coverage = clamp((offsetAndRadius.z - centreDistance) / pixelSize + .5, 0., 1.);
  float phase = pathLength / (.9 * ballRadius), softness = fwidth(phase) + 1e-4;
  float dash = smoothstep(-softness, softness, abs(fract(phase) - .5) - .23);
  gl_FragColor = vec4(baseColour.rgb, baseColour.a * coverage * mix(1., dash, dashed));
}`;

// Each instance is a triangle. The three base vertices are unit vectors that select its corners.
const areaVertexShader = `
attribute vec4 cornersAB, cornerC, colour;
flat varying vec4 baseColour;
void main() {
  baseColour = colour;
  gl_Position = projectionMatrix * viewMatrix * vec4(mat3x2(cornersAB, cornerC.xy) * position, ${depthOffset}, 1.);
}`;

const areaFragmentShader = `
flat varying vec4 baseColour;
void main() { gl_FragColor = baseColour; }`;

/** Draws all line, dot and area marks in two draw calls. */
export class MarkRenderer {
  readonly lines: InstanceBatch;
  readonly areas: InstanceBatch;

  constructor(
    private readonly table: TableGeometry,
    lighting: Lighting,
  ) {
    const createMaterial = (vertexShader: string, fragmentShader: string) =>
      lighting.createOverlayMaterial(fragmentShader, { vertexShader, side: DoubleSide, forceSinglePass: true });
    const lineMaterial = createMaterial(lineVertexShader, lineFragmentShader);
    this.lines = new InstanceBatch(new PlaneGeometry(2, 2), lineMaterial, ["start", "end", "colour"]);
    this.lines.renderOrder = renderOrder.lines;
    const triangle = new BufferGeometry();
    triangle.setAttribute("position", new Float32BufferAttribute([1, 0, 0, 0, 1, 0, 0, 0, 1], 3));
    const areaMaterial = createMaterial(areaVertexShader, areaFragmentShader);
    this.areas = new InstanceBatch(triangle, areaMaterial, ["cornersAB", "cornerC", "colour"]);
    this.areas.renderOrder = renderOrder.areas;
  }

  setMarks(marks: readonly Mark[]): void {
    this.lines.setInstances(marks.flatMap((mark) => this.buildLineInstances(mark)));
    const areas = marks.filter((mark) => mark.kind === "area");
    this.areas.setInstances(areas.flatMap(({ outline, colour }) => buildTriangleInstances(outline, parseRGBA(colour))));
  }

  private buildLineInstances(mark: Mark): number[] {
    const colour = parseRGBA(mark.colour);
    switch (mark.kind) {
      case "path": {
        // Path points are ball centres. Subtracting the radius puts the line on the cloth, except during a jump.
        const groundPoints = mark.points.map(({ x, y, z }) => ({ x, y, z: Math.max(z - this.table.ball_radius, 0) }));
        return buildSegmentInstances(groundPoints, colour, mark.dashed);
      }
      case "ring": {
        const points = sampleArc(mark.position, mark.radius, 0, 360, 64).map((p) => ({ ...p, z: 0 }));
        return buildSegmentInstances(points, colour, mark.dashed);
      }
      case "dots":
        return mark.points.flatMap(({ x, y }) => [x, y, 0, -1, x, y, 0, mark.radius, ...colour]);
      default:
        return [];
    }
  }
}

function buildSegmentInstances(points: readonly Vec3[], colour: number[], dashed = false): number[] {
  let length = 0;
  return points.flatMap((to, i) => {
    const from = points[i - 1];
    if (!from) return [];
    const segment = [from.x, from.y, from.z, dashed ? length : -1, to.x, to.y, to.z, 0, ...colour];
    length += Math.hypot(getDistance(from, to), to.z - from.z);
    return segment;
  });
}

function buildTriangleInstances(outline: readonly Vec2[], colour: number[]): number[] {
  return triangulatePolygon(outline).flatMap(({ x, y }, i) => (i % 3 < 2 ? [x, y] : [x, y, 0, 0, ...colour]));
}

/** Parses "#rrggbb" or "#rrggbbaa". Marks are unlit, so the values stay in sRGB. */
function parseRGBA(colour: string): number[] {
  return [1, 3, 5, 7].map((offset) => Number.parseInt(colour.slice(offset, offset + 2) || "ff", 16) / 255);
}
