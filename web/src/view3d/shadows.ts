import { PlaneGeometry } from "three";
import type { TableGeometry } from "../api-types";
import type { Scene } from "../table/scene";
import { InstanceBatch } from "./instance-batch";
import { type Lighting, toUniforms } from "./lighting";
import { renderOrder } from "./render-order";

// Each instance is a quad on the cloth below a ball. Its size grows with the ball's height.
const vertexShader = `
attribute vec4 centre;
varying vec3 worldPosition, quadPosition;
flat varying vec3 ball;
void main() {
  ball = centre.xyz;
  quadPosition = position;
  worldPosition = vec3(centre.xy + position.xy * (2.6 * ballRadius + 1.6 * max(centre.z, 0.)), .0002);
  gl_Position = projectionMatrix * viewMatrix * vec4(worldPosition, 1.);
}`;

const fragmentShader = `
varying vec3 quadPosition;
flat varying vec3 ball;
uniform vec3 holes[6];
void main() {
  if (computeBoxDistance(worldPosition.xy - .5 * tableSize, .5 * tableSize) > cushionWidth) discard;
  vec3 toBall = ball - worldPosition;
  float ballDistance = length(toBall), sine = min(ballRadius / ballDistance, 1.), ballAngle = asin(sine);
  // A lamp's angular radius in radians. It shrinks for an airborne ball, whose shadow must stay distinct to show its height.
  float lampAngle = min(.2, .7 * ballAngle);
  float totalLight = 0., blockedLight = 0.;
  for (float i = -1.; i < 2.; i++) {
    vec4 l = sampleLamp(worldPosition, i);
    float separationAngle = acos(min(dot(l.xyz, toBall) / ballDistance, 1.));
    totalLight += l.w * l.z;
    blockedLight += l.w * l.z * smoothRamp(ballAngle + lampAngle, ballAngle - lampAngle, separationAngle);
  }
  // The ambient occlusion of a horizontal surface by a sphere.
  float ambientOcclusion = sine * sine * max(toBall.z, 0.) / ballDistance;
  float transmittance = (1. - .8 * blockedLight / totalLight) * (1. - .88 * ambientOcclusion);
  float opacity = (1. - pow(transmittance, .4545)) * smoothRamp(1., .7, length(quadPosition.xy)) * smoothstep(-ballRadius, ballRadius, ball.z);
  for (int i = 0; i < 6; i++) opacity *= step(holes[i].z, distance(worldPosition.xy, holes[i].xy));
  gl_FragColor = vec4(0., 0., 0., opacity);
}`;

/** Draws the balls' soft shadows on the bed. */
export class ShadowRenderer {
  readonly mesh: InstanceBatch;

  constructor(table: TableGeometry, lighting: Lighting) {
    const holes = new Float32Array(3 * 6);
    holes.set(table.pockets.flatMap(({ hole, radius }) => [...hole, radius]));
    const material = lighting.createOverlayMaterial(fragmentShader, { vertexShader, uniforms: toUniforms({ holes }) });
    this.mesh = new InstanceBatch(new PlaneGeometry(2, 2), material, ["centre"]);
    this.mesh.renderOrder = renderOrder.shadows;
  }

  updateFromScene({ balls }: Scene): void {
    this.mesh.setInstances(balls.flatMap(({ position }) => [position.x, position.y, position.z, 0]));
  }
}
