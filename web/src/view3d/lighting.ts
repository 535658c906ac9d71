// The lighting model shared by all materials: three rectangular lamps above the table. Shadows and reflections are computed in closed
// form, so a frame needs no shadow map, environment map or second pass.

import {
  Color,
  DataTexture,
  type IUniform,
  LinearFilter,
  LinearMipmapLinearFilter,
  MathUtils,
  RepeatWrapping,
  ShaderMaterial,
  type ShaderMaterialParameters,
  Vector2,
  Vector3,
} from "three";
import type { TableGeometry } from "../api-types";
import { getClothColour, woodColour } from "../table/palette";

/** The clear colour, also used for unlit parts of the room. */
export const backgroundColour = "#0e1113";

/** Formats a number as a GLSL float literal, or a CSS colour as a vec3. */
export function formatGLSL(value: number | string): string {
  return typeof value === "number" ? value.toFixed(5) : `vec3(${new Color(value).toArray().map(formatGLSL)})`;
}

const commonDeclarations = `
uniform vec2 tableSize;
uniform float ballRadius, noseHeight, cushionWidth, railWidth, pixelAngle;
uniform vec3 clothColour, cueTip, cueButt;
uniform sampler2D noiseTexture;
const vec3 woodColour = ${formatGLSL(woodColour)};
const vec3 lampColour = vec3(1., .965, .9);
#define lampHeight (.46 * tableSize.x)
#define lampSpacing (.34 * tableSize.x)
`;

const fragmentLibrary = `
// A smoothstep that also accepts from > to.
float smoothRamp(float from, float to, float value) { return smoothstep(0., 1., (value - from) / (to - from)); }

// A step function antialiased over about one pixel.
float antialiasStep(float edge, float value) {
  float pixelSize = .6 * fwidth(value) + 1e-6;
  return smoothstep(-pixelSize, pixelSize, value - edge);
}

// Interleaved gradient noise: a value from 0 to 1 for each integer point.
float hashPoint(vec2 p) { return fract(52.9829 * fract(dot(p, vec2(.06711, .00584)))); }

// Bilinear value noise on the unit grid. Mipmapping fades it to 0.5 where the grid is finer than a pixel.
vec4 sampleNoise(vec2 p) { return texture2D(noiseTexture, p / 256.); }

// Value noise with smoothstep interpolation, for low frequencies.
vec4 sampleSmoothNoise(vec2 p) {
  return textureLod(noiseTexture, (floor(p) + smoothstep(0., 1., fract(p)) + .5) / 256., 0.);
}

// The signed distance from p to a rectangle centred on the origin.
float computeBoxDistance(vec2 p, vec2 halfSize) {
  vec2 d = abs(p) - halfSize;
  return length(max(d, 0.)) + min(max(d.x, d.y), 0.);
}

// Returns the direction (xyz) and intensity (w) of lamp -1, 0 or 1 at p. The three sum to about 1 at the table's centre.
vec4 sampleLamp(vec3 p, float lampIndex) {
  vec3 toLamp = vec3(.5 * tableSize + vec2(lampIndex * lampSpacing, 0.), lampHeight) - p;
  float inverseDistance = inversesqrt(dot(toLamp, toLamp)), falloff = lampHeight * inverseDistance;
  return vec4(toLamp * inverseDistance, .5 * falloff * falloff * toLamp.z * inverseDistance * (1. + .25 * abs(lampIndex)));
}

// Wrapped Lambertian lighting. A positive wrap extends the light past the terminator, which approximates a wide lamp.
vec3 computeDiffuse(vec3 p, vec3 n, float wrap) {
  float sum = 0.;
  for (float i = -1.; i < 2.; i++) {
    vec4 l = sampleLamp(p, i);
    sum += l.w * max(dot(n, l.xyz) + wrap, 0.) / (1. + wrap);
  }
  return sum * lampColour;
}

// Returns the lamps' radiance along a ray from p. blur is in radians.
vec3 reflectLamps(vec3 p, vec3 ray, float blur) {
  float rayDistance = (lampHeight - p.z) / max(ray.z, .02);
  vec2 q = (p.xy + rayDistance * ray.xy - .5 * tableSize) / tableSize.x;
  q.x -= .34 * clamp(floor(q.x / .34 + .5), -1., 1.);
  float edge = computeBoxDistance(q, vec2(.085, .075)) - .015, softness = blur * rayDistance / tableSize.x;
  float panel = smoothRamp(softness, -softness, edge) * min(1., .16 / softness) + .035 * exp(-9. * max(edge, 0.));
  return 26. * panel * step(0., ray.z) * lampColour;
}

// Returns the walls' radiance along a reflected ray. It is brighter than the walls are drawn.
vec3 reflectWalls(vec3 ray) {
  return vec3(1., .86, .72) * smoothstep(-.02, .06, ray.z) * smoothRamp(.7, .1, ray.z) * (.3 + .4 * ray.x * ray.y) + .02;
}

// The reflectance of varnish, by Schlick's approximation.
float computeFresnel(vec3 n, vec3 toCamera) { return .04 + .96 * pow(1. - clamp(dot(n, toCamera), 0., 1.), 5.); }

// Returns the fraction of light at p that the cue does not block. The shadow widens and fades with the cue's height.
float computeCueShadow(vec3 p) {
  vec3 cue = cueButt - cueTip;
  float t = clamp(dot(p.xy - cueTip.xy, cue.xy) / (dot(cue.xy, cue.xy) + 1e-6), 0., 1.);
  vec3 toCue = cueTip + t * cue - p;
  float radius = mix(.006, .0145, t), shadowRadius = radius + .3 * abs(toCue.z);
  return 1. - step(0., toCue.z) * radius / shadowRadius * smoothRamp(1.5 * shadowRadius, 0., length(toCue.xy));
}

// Compresses highlights, encodes to the output colour space, and dithers to prevent banding in dark gradients.
vec4 toneMap(vec3 c) {
  c = max(c, 0.);
  vec4 encoded = linearToOutputTexel(vec4(c * inversesqrt(sqrt(1. + c * c * c * c)), 1.));
  encoded.rgb += (hashPoint(gl_FragCoord.xy) - .5) / 255.;
  return encoded;
}

// Returns a colour multiplier of about 1 for wood grain. p is in metres, along and across the grain.
vec3 sampleWoodGrain(vec2 p) {
  float drift = sampleSmoothNoise(p * vec2(2.6, 17.)).r + .3 * sampleSmoothNoise(p * vec2(9., 40.)).g;
  float rings = sampleNoise(vec2(p.x * 1.5, p.y * 190. + drift * 9.)).b;
  float fibres = sampleNoise(vec2(p.x * 14., p.y * 800. + drift * 30.)).r;
  float pores = sampleNoise(p * vec2(170., 2400.)).g;
  float light = .3 + .6 * rings + .4 * fibres + .2 * pores + .3 * drift;
  return light * light * vec3(1.2 - .2 * light, 1., light);
}
`;

const defaultVertexShader = `
varying vec3 worldPosition, worldNormal;
void main() {
  worldPosition = (modelMatrix * vec4(position, 1.)).xyz;
  worldNormal = mat3(modelMatrix) * normal;
  gl_Position = projectionMatrix * viewMatrix * vec4(worldPosition, 1.);
}`;

/** The lighting uniforms for one table, and the factory for the materials that use them. */
export class Lighting {
  readonly cueTip = new Vector3();
  readonly cueButt = new Vector3();
  /** The viewport's size in device pixels. */
  readonly screenSize = new Vector2();
  /** The angle that one CSS pixel spans, in radians. */
  readonly pixelAngle = { value: 0 };
  private readonly noise = createNoiseTexture();
  private readonly uniforms: Record<string, IUniform>;

  constructor(table: TableGeometry) {
    const values = {
      tableSize: new Vector2(table.length, table.width),
      ballRadius: table.ball_radius,
      noseHeight: table.nose_height,
      cushionWidth: table.cushion_width,
      railWidth: table.rail_width,
      clothColour: new Color(getClothColour(table.kind)),
      cueTip: this.cueTip,
      cueButt: this.cueButt,
      screenSize: this.screenSize,
      noiseTexture: this.noise,
    };
    this.uniforms = { ...toUniforms(values), pixelAngle: this.pixelAngle };
  }

  /** Creates a material whose shaders can use commonDeclarations, and whose fragment shader can call fragmentLibrary. */
  createMaterial(fragmentShader: string, options: ShaderMaterialParameters = {}): ShaderMaterial {
    return new ShaderMaterial({
      ...options,
      vertexShader: commonDeclarations + (options.vertexShader ?? defaultVertexShader),
      fragmentShader: `${commonDeclarations}${fragmentLibrary}varying vec3 worldPosition, worldNormal;${fragmentShader}`,
      uniforms: { ...this.uniforms, ...options.uniforms },
    });
  }

  /** Creates a translucent material that does not write depth, so that it hides nothing drawn after it. */
  createOverlayMaterial(fragmentShader: string, options: ShaderMaterialParameters): ShaderMaterial {
    return this.createMaterial(fragmentShader, { ...options, transparent: true, depthWrite: false });
  }
}

export function toUniforms(values: Record<string, unknown>): Record<string, IUniform> {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { value }]));
}

function createNoiseTexture(): DataTexture {
  const size = 256;
  MathUtils.seededRandom(1);
  const bytes = Uint8Array.from({ length: 4 * size * size }, () => 256 * MathUtils.seededRandom());
  const texture = new DataTexture(bytes, size, size);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = true;
  texture.anisotropy = 4;
  texture.needsUpdate = true;
  return texture;
}
