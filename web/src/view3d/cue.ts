import { LatheGeometry, Mesh, Vector2, Vector3 } from "three";
import type { TableGeometry } from "../api-types";
import { invalidColour, ivoryColour } from "../table/palette";
import type { Scene } from "../table/scene";
import { clamp, lerp } from "../table/vec";
import { computeAxes, computeTipContact } from "./axes";
import { formatGLSL, type Lighting } from "./lighting";
import { renderOrder } from "./render-order";

const vertexShader = `
varying vec3 worldPosition, worldNormal, localPosition;
void main() {
  localPosition = position;
  worldPosition = (modelMatrix * vec4(position, 1.)).xyz;
  worldNormal = mat3(modelMatrix) * normal;
  gl_Position = projectionMatrix * viewMatrix * vec4(worldPosition, 1.);
}`;

// The sections from tip to butt: chalked leather, a ferrule, a maple shaft, a joint, ebony points with veneers, a linen wrap, a sleeve.
const fragmentShader = `
varying vec3 localPosition;
uniform float blocked, opacity, cueLength;
const vec3 ivory = ${formatGLSL(ivoryColour)}, ebony = vec3(.014, .01, .009), brass = vec3(.8, .55, .2);

float computeBand(float from, float to, float value) { return antialiasStep(from, value) - antialiasStep(to, value); }

void main() {
  vec3 n = normalize(worldNormal), toCamera = normalize(cameraPosition - worldPosition);
  float s = localPosition.y, t = s / cueLength, azimuth = abs(atan(localPosition.x, localPosition.z)) / 3.14159;
  vec3 woodGrain = sampleWoodGrain(vec2(s, localPosition.x + 5.));
  vec3 c = mix(${formatGLSL("#2f6fb5")}, ${formatGLSL("#3a2a20")}, antialiasStep(.0028, s));
  c = mix(c, ivory, antialiasStep(.0055, s));
  c = mix(c, ${formatGLSL("#dcbb8c")} * mix(vec3(1.), woodGrain, .28), antialiasStep(.021, s));
  c = mix(c, ${formatGLSL("#a4561f")} * mix(vec3(1.), woodGrain, .7), antialiasStep(.5, t));
  float inlayEdge = (t - .545) / .17 - 2. * abs(fract(2. * azimuth + .5) - .5);
  c = mix(c, ivory, antialiasStep(0., inlayEdge));
  c = mix(c, ${formatGLSL("#17665a")}, antialiasStep(.06, inlayEdge));
  c = mix(c, ebony * woodGrain, antialiasStep(.13, inlayEdge));
  float wrap = computeBand(.745, .915, t);
  c = mix(c, vec3(.012) + .16 * pow(sampleNoise(vec2(s * 1400., azimuth * 30.)).r, 4.), wrap);
  c = mix(c, ${formatGLSL("#8a4318")} * woodGrain, computeBand(.93, .97, t));
  c = mix(c, ebony, computeBand(.488, .516, t));
  c = mix(c, ivory, computeBand(.495, .509, t) + computeBand(.978, .993, t));
  c = mix(c, brass, computeBand(.739, .743, t) + computeBand(.917, .921, t) + computeBand(.5015, .5025, t));
  c = mix(c, ${formatGLSL(invalidColour)} * (.55 + .45 * c.g), blocked);

  vec3 light = .85 * computeDiffuse(worldPosition, n, .2) + .13 + .1 * n.z + (.5 + .3 * clothColour) * max(-n.z, 0.);
  float gloss = min(computeFresnel(n, toCamera), .16) * (1. - .85 * wrap) * (1. - blocked) * antialiasStep(.0055, s);
  gl_FragColor = toneMap(c * light + .6 * gloss * reflectLamps(worldPosition, reflect(-toCamera, n), .14));
  // Fade the cue where it would fill the viewport or hide the ball.
  float proximityFade = smoothstep(.1, .24, opacity * distance(cameraPosition, worldPosition));
  gl_FragColor.a = proximityFade * mix(1., opacity, smoothstep(.02, .2, s));
}`;

export class CueRenderer {
  readonly mesh: Mesh;
  private readonly blockedUniform = { value: 0 };
  private readonly opacityUniform = { value: 1 };

  constructor(
    private readonly table: TableGeometry,
    private readonly lighting: Lighting,
  ) {
    const { length, tip_radius: tipRadius, butt_radius: buttRadius } = table.cue;
    const getProfilePoint = (s: number) => [lerp(tipRadius, buttRadius, s / length), s] as const;
    const profile = [
      [0, 0],
      [0.5 * tipRadius, 0.0005],
      [0.85 * tipRadius, 0.0016],
      ...[0.0028, 0.0055, 0.021, length / 2, length - 0.012, length - 0.006].map(getProfilePoint),
      [0.75 * buttRadius, length],
      [0, length],
    ];
    const outline = profile.map(([radius, s]) => new Vector2(radius, s));
    const uniforms = { blocked: this.blockedUniform, opacity: this.opacityUniform, cueLength: { value: length } };
    const material = lighting.createMaterial(fragmentShader, { vertexShader, uniforms, transparent: true });
    this.mesh = new Mesh(new LatheGeometry(outline, 24), material);
    this.mesh.renderOrder = renderOrder.cue;
  }

  updateFromScene({ cue }: Scene, eye: Vector3): void {
    const { mesh, lighting, table } = this;
    mesh.visible = cue !== null;
    if (!cue) {
      lighting.cueTip.copy(lighting.cueButt.set(0, 0, -1)); // below the cloth, it casts no shadow
      return;
    }
    const { forward, right, up } = computeAxes(cue.aim, cue.elevation);
    const back = forward.negate();
    const tipDomeRadius = table.cue.axis_offset - table.ball_radius;
    mesh.position
      .set(cue.ballPosition.x, cue.ballPosition.y, table.ball_radius)
      .addScaledVector(computeTipContact(cue), table.cue.axis_offset)
      .addScaledVector(back, cue.tipGap - tipDomeRadius);
    mesh.quaternion.setFromUnitVectors(new Vector3(0, 1, 0), back);
    lighting.cueTip.copy(mesh.position);
    lighting.cueButt.copy(mesh.position).addScaledVector(back, table.cue.length);
    this.blockedUniform.value = cue.isBlocked ? 1 : 0;
    // A cue that points at or above the camera would hide the line of aim, so reduce its opacity.
    const toEye = eye.clone().sub(mesh.position).normalize();
    const clearance = Math.hypot(toEye.dot(right), Math.max(toEye.dot(up), 0), Math.min(toEye.dot(back), 0));
    this.opacityUniform.value = clamp(9 * clearance - 0.3, 0.65, 1);
  }
}
