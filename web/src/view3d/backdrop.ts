// Fragment shaders for the floor and walls, with a vignette at the edges of the viewport.

import { backgroundColour, formatGLSL } from "./lighting";
import { floorZ, wallDistance } from "./table-mesh";

const vignetteLibrary = `
uniform vec2 screenSize;
const vec3 backgroundColour = ${formatGLSL(backgroundColour)};

vec4 applyVignette(vec3 colour) {
  vec2 margin = smoothstep(-.07, .2, .5 - abs(gl_FragCoord.xy / screenSize - .5));
  return toneMap(mix(backgroundColour, colour, margin.x * margin.y));
}
`;

// Herringbone parquet, lit by the lamp light that falls outside the table.
export const floorShader = `${vignetteLibrary}
void main() {
  vec2 fromCentre = worldPosition.xy - .5 * tableSize, p = mat2(1., 1., -1., 1.) * fromCentre * 8.;
  vec2 cell = floor(p), cellOffset = fract(p);
  float diagonal = mod(cell.x - cell.y, 10.);
  bool isHorizontal = diagonal < 5.;
  vec2 board = isHorizontal ? vec2(diagonal + cellOffset.x, cellOffset.y) : vec2(9. - diagonal + cellOffset.y, cellOffset.x);
  float boardShade = hashPoint(7. * (isHorizontal ? cell - vec2(diagonal, 0.) : cell.yx - vec2(9. - diagonal, 31.)));
  float pixelSize = length(fwidth(p)), jointDistance = -computeBoxDistance(board - vec2(2.5, .5), vec2(2.5, .5));
  float joint = smoothRamp(.03 + pixelSize, 0., jointDistance) * min(1., .06 / pixelSize);
  vec3 oak = vec3(1., .58, .3) * (.62 + .4 * boardShade + (isHorizontal ? .2 : 0.)) * (1. - .7 * joint);

  float tableDistance = computeBoxDistance(fromCentre, .5 * tableSize + railWidth);
  float spill = smoothstep(-.35, .75, tableDistance) * smoothRamp(${formatGLSL(1.25 * wallDistance)}, 0., tableDistance);
  gl_FragColor = applyVignette(backgroundColour * mix(.2, .8, smoothstep(-.3, 1.5, tableDistance)) + .03 * spill * spill * oak);
}`;

// Panelling under dim wall lights, with soft edges to imitate depth of field.
export const wallShader = `${vignetteLibrary}
void main() {
  vec2 fromCentre = worldPosition.xy - .5 * tableSize;
  float wallCoordinate = abs(worldNormal.x) > .5 ? fromCentre.y : fromCentre.x, height = worldPosition.z - ${formatGLSL(floorZ)};
  float panelDistance = computeBoxDistance(vec2((fract(wallCoordinate / .6) - .5) * .6, height - .47), vec2(.22, .25));
  float moulding = smoothRamp(.035, 0., abs(panelDistance + .01)) * (.2 - .5 * smoothRamp(.5, .75, height)) - .28 * smoothRamp(.015, -.015, panelDistance);
  float dado = .9 * smoothRamp(.035, 0., abs(height - .86)) - .5 * smoothRamp(.04, 0., abs(height - .8));
  float skirting = .5 * smoothRamp(.03, 0., abs(height - .11));
  vec3 colour = mix(vec3(1., .5, .24) * (1. + moulding + dado + skirting), vec3(.45, .62, .46), smoothstep(.87, .9, height));
  vec2 fromLight = vec2((fract(wallCoordinate / 1.8) - .5) * 1.8, .62 * (height - 1.15));
  float glow = exp(-3.6 * dot(fromLight, fromLight));
  gl_FragColor = applyVignette(backgroundColour * .8 + colour * (.004 + .034 * glow) * smoothRamp(2.2, 1.2, height));
}`;
