import { Vector3 } from "three";
import { describe, expect, test } from "vitest";
import type { TableGeometry } from "../api-types";
import type { Cue, Phase, Scene } from "../table/scene";
import { getBearing, radiansPerDegree, type Vec2 } from "../table/vec";
import { computeAxes } from "./axes";
import { OrbitCamera } from "./camera";

const tables = [
  { name: "pool", length: 2.54, width: 1.27, ball_radius: 0.0286, nose_height: 0.036, rail_width: 0.145 },
  { name: "snooker", length: 3.569, width: 1.778, ball_radius: 0.0263, nose_height: 0.036, rail_width: 0.145 },
] as TableGeometry[];
const viewports = [
  { width: 1226, height: 700 },
  { width: 632, height: 303 },
  { width: 280, height: 110 },
  { width: 334, height: 550 },
  { width: 264, height: 280 },
];
const elevations = Array.from({ length: 86 }, (_, elevation) => elevation);

/** Moves `camera` to its final pose for a cue, and returns the angle in degrees between the cue's axis and the eye. */
function followCue(
  camera: OrbitCamera,
  table: TableGeometry,
  phase: Phase,
  shot: { ballPosition: Vec2; aim: number; elevation: number },
): number {
  const { aim, elevation } = shot;
  const cue: Cue = { ballPosition: shot.ballPosition, aim, elevation, side: 0, top: 0, tipGap: 0, isBlocked: false };
  const scene: Scene = { table, phase, cue, balls: [], ghost: null, layers: new Map() };
  camera.followScene(scene, Number.POSITIVE_INFINITY);
  const eyeToBall = new Vector3(cue.ballPosition.x, cue.ballPosition.y, table.ball_radius).sub(
    camera.perspectiveCamera.position,
  );
  return eyeToBall.angleTo(computeAxes(cue.aim, cue.elevation).forward) / radiansPerDegree;
}

describe.for(tables)("OrbitCamera.followScene on a $name table", (table) => {
  const { length, width } = table;
  const aimLines: [ballPosition: Vec2, target: Vec2][] = [
    [
      { x: length / 4, y: width / 2 },
      { x: length, y: width / 2 },
    ],
    [
      { x: length - 0.05, y: width - 0.05 },
      { x: 0, y: 0 },
    ],
    [
      { x: length / 2, y: 0.1 },
      { x: length / 2, y: width },
    ],
  ];

  describe.for(viewports)("at $width × $height", (viewport) => {
    function createCamera(): OrbitCamera {
      const camera = new OrbitCamera();
      camera.setViewportSize(viewport.width, viewport.height);
      return camera;
    }

    function isInViewport(camera: OrbitCamera, point: Vec2): boolean {
      const { x, y, isClipped } = camera.projectPoint({ ...point, z: table.nose_height });
      return !isClipped && x > 0 && x < viewport.width && y > 0 && y < viewport.height;
    }

    test("keeps the line of aim in the viewport and the eye off the cue's axis", () => {
      for (const [ballPosition, target] of aimLines) {
        const camera = createCamera();
        const failedElevations = elevations.filter((elevation) => {
          const separation = followCue(camera, table, "aim", {
            ballPosition,
            aim: getBearing(ballPosition, target),
            elevation,
          });
          return separation < 14.9 || !isInViewport(camera, ballPosition) || !isInViewport(camera, target);
        });
        expect(failedElevations).toEqual([]);
      }
    });

    test("keeps the line of aim in the viewport after a drag with a raised cue", () => {
      for (const [ballPosition, target] of aimLines) {
        const camera = createCamera();
        const cue = { ballPosition, aim: getBearing(ballPosition, target), elevation: 28 };
        followCue(camera, table, "aim", cue);
        camera.orbitBy({ x: 0, y: 1 });
        followCue(camera, table, "aim", cue);
        expect(isInViewport(camera, target)).toBe(true);
      }
    });

    test("keeps the eye off the axis of an opponent's cue, and the whole table in the viewport", () => {
      const corners = [0, length].flatMap((x) => [0, width].map((y) => ({ x, y })));
      for (const [ballPosition] of aimLines) {
        const camera = createCamera();
        followCue(camera, table, "watch", { ballPosition, aim: 0, elevation: 0 });
        const aim = getBearing(camera.perspectiveCamera.position, ballPosition);
        const failedElevations = elevations.filter((elevation) => {
          const separation = followCue(camera, table, "watch", { ballPosition, aim, elevation });
          return separation < 14.9 || !corners.every((corner) => isInViewport(camera, corner));
        });
        expect(failedElevations).toEqual([]);
      }
    });
  });
});
