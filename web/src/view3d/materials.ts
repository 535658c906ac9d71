// The fragment shaders of the table's materials, and the static meshes that use them.

import { CanvasTexture, Mesh } from "three";
import type { TableGeometry } from "../api-types";
import { createCanvasContext, traceCushions } from "../table/canvas";
import { floorShader, wallShader } from "./backdrop";
import { formatGLSL, type Lighting, toUniforms } from "./lighting";
import { listPocketOpenings } from "./outlines";
import { floorZ, frameBottomZ, pocketDepth, TableMesh } from "./table-mesh";

const clothShader = `
uniform sampler2D occlusionMap;
void main() {
  vec3 n = normalize(worldNormal), toCamera = normalize(cameraPosition - worldPosition);
  vec2 p = n.z > .7 ? worldPosition.xy : vec2(worldPosition.x + worldPosition.y, worldPosition.z);
  float weave = sampleNoise(p * vec2(900., 1200.)).r + .42 * sampleNoise(p.yx * 290.).g;
  float nap = .95 + .32 * (weave - .71);
  float ambientVisibility = texture2D(occlusionMap, (worldPosition.xy + railWidth) / (tableSize + 2. * railWidth)).r;
  ambientVisibility = mix(ambientVisibility, 1., smoothstep(.45 * noseHeight, .95 * noseHeight, worldPosition.z)) * smoothstep(-.035, 0., worldPosition.z);
  // Cloth fibres scatter more light at grazing angles.
  float sheen = pow(1. - clamp(dot(n, toCamera), 0., 1.), 3.);
  float cushion = step(.002, worldPosition.z), cushionFraction = computeBoxDistance(worldPosition.xy - .5 * tableSize, .5 * tableSize) / cushionWidth;
  vec3 baseColour = clothColour * mix(1., .66 - .14 * smoothstep(0., 1., cushionFraction), cushion);
  vec3 colour = (baseColour * (1. + .35 * sheen) + .012 * sheen) * nap;
  float noseHighlight = cushion * (.12 + 2. * max(n.z, 0.)) * (1. - n.z); // a highlight that marks the cushion's nose
  vec3 light = .92 * computeDiffuse(worldPosition, n, .1) * computeCueShadow(worldPosition) + .04 + noseHighlight;
  gl_FragColor = toneMap(colour * light * ambientVisibility);
}`;

const woodShader = `
void main() {
  vec3 n = normalize(worldNormal), toCamera = normalize(cameraPosition - worldPosition), ray = reflect(-toCamera, n);
  // Four mitred boards, each with its own offset into the grain pattern.
  vec2 fromCentre = worldPosition.xy - .5 * tableSize, outside = abs(fromCentre) - .5 * tableSize;
  bool isEndRail = outside.x > outside.y;
  float railDistance = max(outside.x, outside.y);
  vec2 p = isEndRail ? vec2(worldPosition.y + 3., railDistance + .7 * sign(fromCentre.x)) : vec2(worldPosition.x, railDistance + 2. * sign(fromCentre.y));
  p.y -= worldPosition.z;
  if (worldPosition.z < ${formatGLSL(frameBottomZ)}) p = vec2(worldPosition.z, worldPosition.x + worldPosition.y);
  vec3 colour = .85 * woodColour * sampleWoodGrain(p);

  float pixelSize = fwidth(railDistance) + 1e-5, mitre = outside.x - outside.y, isTop = step(noseHeight - 1e-4, worldPosition.z);
  colour *= 1. - .6 * isTop * smoothRamp(.0006 + fwidth(mitre), 0., abs(mitre)) * min(1., .001 / pixelSize);
  colour *= mix(.35, 1., smoothstep(0., .003 + pixelSize, railDistance - cushionWidth + 1. - isTop));

  float heightFactor = smoothstep(${formatGLSL(floorZ)}, noseHeight, worldPosition.z);
  float underRail = mix(1., .35, smoothstep(-.06, -.018, worldPosition.z) * step(worldPosition.z, -.016));
  vec3 light = computeDiffuse(worldPosition, n, .35) * smoothstep(-.1, .02, worldPosition.z) * computeCueShadow(worldPosition) * 1.25;
  light += (.06 + .3 * heightFactor * heightFactor) * (.75 + .25 * n.x - .2 * n.y + .5 * n.z) * underRail;
  vec3 gloss = (reflectLamps(worldPosition, ray, .12) + .5 * reflectWalls(ray)) * heightFactor * heightFactor * underRail;
  gl_FragColor = toneMap(colour * light + .2 * min(computeFresnel(n, toCamera), .11) * gloss * vec3(1., .88, .74));
}`;

const leatherShader = `
uniform vec3 leatherColour;
uniform float hasNet;
void main() {
  vec3 toCamera = normalize(cameraPosition - worldPosition);
  vec3 n = normalize(normalize(worldNormal) + .22 * (sampleNoise((worldPosition.xy + worldPosition.z * vec2(1., -.7)) * 900.).rgb - .5));
  float ambientVisibility = smoothstep(${formatGLSL(-pocketDepth)}, noseHeight, worldPosition.z);
  vec3 litColour = leatherColour * (computeDiffuse(worldPosition, n, .5) + .2) + .2 * computeFresnel(n, toCamera) * reflectLamps(worldPosition, reflect(-toCamera, n), .4);
  // The pocket net, below the liner.
  vec2 netCell = abs(fract(vec2(atan(worldNormal.y, worldNormal.x) * 2.865) + vec2(42., -42.) * worldPosition.z) - .5);
  float cord = smoothRamp(.11, .04, min(netCell.x, netCell.y)) * step(worldPosition.z, .006) * hasNet;
  litColour *= mix(.07, 1., smoothstep(.15 * noseHeight, .9 * noseHeight, worldPosition.z));
  gl_FragColor = toneMap((litColour + .16 * cord * vec3(1., .9, .7)) * ambientVisibility * ambientVisibility);
}`;

const metalShader = `
uniform vec3 metalColour;
void main() {
  vec3 n = normalize(worldNormal), toCamera = normalize(cameraPosition - worldPosition);
  vec3 litColour = .7 * computeDiffuse(worldPosition, n, .3) + .16 + .16 * reflectLamps(worldPosition, reflect(-toCamera, n), .3);
  gl_FragColor = toneMap(metalColour * litColour * mix(.45, 1., step(0., worldPosition.z)));
}`;

const pearlShader = `
void main() {
  vec3 shimmer = .8 + .2 * sampleSmoothNoise(worldPosition.xy * 260.).r + .07 * sampleSmoothNoise(worldPosition.xy * 170.).gba;
  gl_FragColor = toneMap(vec3(.86, .82, .72) * shimmer * (computeDiffuse(worldPosition, worldNormal, 0.) * computeCueShadow(worldPosition) + .25));
}`;

export function buildStaticMeshes(table: TableGeometry, lighting: Lighting): Mesh[] {
  const surfaces = new TableMesh(table);
  const isSnooker = table.kind === "snooker";
  const uniforms = toUniforms({
    occlusionMap: paintOcclusionMap(table),
    leatherColour: isSnooker ? [0.26, 0.125, 0.045] : [0.03, 0.024, 0.02],
    hasNet: Number(isSnooker),
    metalColour: table.kind === "carom" ? [0.75, 0.76, 0.78] : [0.9, 0.62, 0.24],
  });
  // Roughly front to back, so that the depth test skips the shading of hidden fragments.
  return Object.entries({
    pearl: pearlShader,
    metal: metalShader,
    cloth: clothShader,
    wood: woodShader,
    leather: leatherShader,
    floor: floorShader,
    wall: wallShader,
  }).map(([name, shader], i) => {
    const geometry = surfaces[name as keyof TableMesh].buildGeometry();
    return Object.assign(new Mesh(geometry, lighting.createMaterial(shader, { uniforms })), { renderOrder: 1 + i });
  });
}

/** Paints the bed's ambient occlusion map, which is darker under the cushions and in the pocket throats. */
function paintOcclusionMap(table: TableGeometry): CanvasTexture {
  const [length, width] = [table.length + 2 * table.rail_width, table.width + 2 * table.rail_width];
  const scale = 1024 / Math.max(length, width);
  const context = createCanvasContext(Math.round(scale * length), Math.round(scale * width));
  const { canvas } = context;
  context.fillStyle = "#fff";
  context.fillRect(0, 0, canvas.width, canvas.height);
  // The shapes are drawn outside the canvas, so that only their blurred shadows appear on it.
  context.shadowOffsetX = canvas.width;
  context.setTransform(canvas.width / length, 0, 0, -canvas.height / width, -canvas.width, canvas.height);
  context.translate(table.rail_width, table.rail_width);
  traceCushions(context, table);
  for (const { centre, radius } of listPocketOpenings(table)) {
    context.moveTo(centre.x + 0.85 * radius, centre.y);
    context.arc(centre.x, centre.y, 0.85 * radius, 0, 2 * Math.PI);
  }
  for (const [blur, colour] of [
    [0.05, "#00000070"],
    [0.012, "#00000090"],
  ] as const) {
    context.shadowBlur = blur * scale;
    context.shadowColor = colour;
    context.fill();
  }
  return new CanvasTexture(canvas);
}
