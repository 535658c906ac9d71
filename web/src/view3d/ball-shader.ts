// Each ball is a sphere impostor: a camera-facing quad whose fragment shader intersects the view ray with the exact sphere. It is round at
// any size and costs two triangles.

import { inkColour, ivoryColour } from "../table/palette";
import { formatGLSL } from "./lighting";
import { pocketDepth } from "./table-mesh";

/** The maximum number of balls that reflect in one another: a full snooker set. */
export const maxReflectedBalls = 22;

/** The vec4 attributes of each ball instance. */
export const instanceAttributes = [
  "centre", // w is 1 if the cue addresses it
  "orientation", // a quaternion
  "colour",
  "styleCodes", // the pattern code, the glyph's cell index or -1, and 1 if the glyph is light
];

export const patternCodes = { plain: 0, dotted: 1, solid: 2, stripe: 3 };

const varyings = "flat varying vec4 ball, ballOrientation, baseColour, style;";

export const vertexShader = `${varyings}
attribute vec4 ${instanceAttributes};
varying vec3 worldPosition, worldNormal;
void main() {
  ball = centre;
  ballOrientation = orientation;
  baseColour = colour;
  style = styleCodes;
  float cameraDistance = distance(cameraPosition, centre.xyz);
  worldNormal = (cameraPosition - centre.xyz) / cameraDistance;
  vec3 right = normalize(cross(vec3(0., 1e-6, 1.), worldNormal));
  float quadRadius = ballRadius * cameraDistance / sqrt(max(cameraDistance * cameraDistance - ballRadius * ballRadius, 1e-6))
    + pixelAngle * cameraDistance;
  worldPosition = centre.xyz + quadRadius * (position.x * right + position.y * cross(worldNormal, right));
  gl_Position = projectionMatrix * viewMatrix * vec4(worldPosition, 1.);
}`;

export const fragmentShader = `${varyings}
uniform mat4 projectionMatrix;
uniform sampler2D glyphs;
uniform float glyphColumns;
uniform vec3 contact, centres[${maxReflectedBalls}], colours[${maxReflectedBalls}];
uniform int ballCount;
const vec3 ivory = ${formatGLSL(ivoryColour)}, ink = ${formatGLSL(inkColour)};

float sampleGlyph(vec2 p) {
  vec2 cell = vec2(mod(style.y + .5, glyphColumns) - .5, floor((style.y + .5) / glyphColumns));
  float inside = step(0., style.y) * step(max(abs(p.x), abs(p.y)), .46);
  return inside * texture2D(glyphs, (cell + .5 + p) / glyphColumns, -.5).r;
}

vec3 computeAlbedo(vec3 n, out float glyphCoverage) {
  vec3 b = n + 2. * cross(ballOrientation.xyz, cross(ballOrientation.xyz, n) - ballOrientation.w * n), a = abs(b), c = baseColour.rgb;
  float dotted = float(style.x == ${formatGLSL(patternCodes.dotted)});
  float numbered = step(${formatGLSL(patternCodes.solid)}, style.x), striped = step(${formatGLSL(patternCodes.stripe)}, style.x);
  c = mix(c, ${formatGLSL("#c8372d")}, dotted * antialiasStep(.991, max(a.x, max(a.y, a.z))));
  c = mix(c, ivory, max(striped * antialiasStep(.56, a.y), numbered * antialiasStep(.865, a.z)));
  // A number rotates with the ball. An accessibility mark always faces the camera.
  vec2 markUV = (mat3(viewMatrix) * (n - worldNormal * dot(n, worldNormal))).xy * .85 + vec2(0., .08);
  glyphCoverage = sampleGlyph(numbered > 0. ? vec2(b.x * sign(b.z), b.y) * 1.04 : markUV);
  c = mix(c, mix(ink, ivory, style.z), glyphCoverage);
  float fromTip = distance(n, contact);
  return mix(c, mix(${formatGLSL("#1668d8")}, ivory, antialiasStep(.13, fromTip)), ball.w * (1. - antialiasStep(.165, fromTip)));
}

// Returns the table's colour along a reflected ray from p, including the ball's own shadow.
vec3 reflectTable(vec3 p, vec3 ray, float blur) {
  vec2 onCloth = p.xy + ray.xy * max(p.z, 0.) / max(-ray.z, .001);
  vec2 onRail = p.xy + ray.xy * max(p.z - noseHeight, 0.) / max(-ray.z, .001);
  float shadow = smoothstep(.5 * ballRadius, 2.2 * ballRadius, distance(vec3(onCloth, ballRadius), ball.xyz));
  vec3 tableColour = clothColour * mix(.1, 1., shadow) * mix(.35, 1., smoothRamp(.02, -.05, computeBoxDistance(onCloth - .5 * tableSize, .5 * tableSize)));
  float railDistance = computeBoxDistance(onRail - .5 * tableSize, .5 * tableSize);
  return mix(tableColour, woodColour * step(railDistance, railWidth), step(cushionWidth, railDistance)) * smoothRamp(blur, -blur, ray.z);
}

void main() {
  vec3 toCamera = normalize(cameraPosition - worldPosition), radialOffset = (worldPosition - ball.xyz) / ballRadius;
  radialOffset -= toCamera * dot(radialOffset, toCamera);
  float radialDistance = length(radialOffset), coverage = 1. - antialiasStep(1., radialDistance), glyphCoverage;
  vec3 n = normalize(radialOffset + toCamera * sqrt(max(1. - radialDistance * radialDistance, .002)));
  vec3 p = ball.xyz + ballRadius * n, ray = reflect(-toCamera, n), colour = computeAlbedo(n, glyphCoverage);
  float blur = .012 + .4 * length(fwidth(ray));
  if (coverage == 0.) discard;
  vec3 topLight = computeDiffuse(ball.xyz, vec3(0., 0., 1.), 0.) + .001;
  // Suppress the lamps' reflection on the glyph, and on the silhouette, where it would alias.
  float glare = smoothRamp(1., .9, radialDistance) * (1. - .93 * glyphCoverage);
  vec3 reflection = glare * reflectLamps(p, ray, blur) + reflectWalls(ray) + 1.6 * topLight * reflectTable(p, ray, blur);

  // Each neighbouring ball adds ambient occlusion, and may intersect the reflected ray.
  float ambientVisibility = 1., nearestHit = 1e3;
  vec3 colourBleed = vec3(0.);
  for (int i = 0; i < ballCount; i++) {
    vec3 toNeighbour = (centres[i] - p) / ballRadius;
    float distanceSquared = dot(toNeighbour, toNeighbour), rayDistance = dot(toNeighbour, ray);
    float missDistance = sqrt(max(distanceSquared - rayDistance * rayDistance, 0.));
    float occlusion = max(dot(toNeighbour, n) * inversesqrt(distanceSquared), 0.) / max(distanceSquared, 1.);
    ambientVisibility *= 1. - .8 * occlusion;
    colourBleed += occlusion * colours[i];
    if (dot(toNeighbour, n) > -.7 && rayDistance > 0. && missDistance < 1. && rayDistance < nearestHit) {
      nearestHit = rayDistance;
      float hitNormalZ = (ray * (rayDistance - sqrt(1. - missDistance * missDistance)) - toNeighbour).z;
      reflection = mix(reflection, colours[i] * topLight * (.75 + .7 * hitNormalZ), smoothRamp(1., 1. - blur * (rayDistance + .5), missDistance));
    }
  }

  // Diffuse light from the lamps and the cloth, plus a fill light from the camera that keeps the numbers legible.
  vec3 lamps = computeDiffuse(p, n, .4) * inversesqrt(topLight);
  vec3 bounce = mix(clothColour, vec3(dot(clothColour, vec3(.33))), .45) * topLight * (1.1 - 1.1 * n.z);
  float fill = .035 + .24 * pow(max(dot(n, toCamera), 0.), 2.), heightFactor = mix(.25, 1., smoothstep(0., 1.2 * ballRadius, p.z));
  vec3 light = (.98 * lamps + (bounce + fill) * heightFactor) * ambientVisibility + .16 * colourBleed;
  float pocketFade = smoothstep(${formatGLSL(-0.7 * pocketDepth)}, .5 * ballRadius, p.z);
  gl_FragColor = toneMap(mix(colour * light, reflection, min(1.2 * computeFresnel(n, toCamera), .3)) * pocketFade * pocketFade);
  gl_FragColor.a = coverage;
  vec4 clip = projectionMatrix * viewMatrix * vec4(p, 1.);
  gl_FragDepth = .5 + .5 * clip.z / clip.w;
}`;
