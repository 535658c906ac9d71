import type { TableGeometry } from "../api-types";
import {
  addColourStops,
  type CanvasContext,
  createCanvasContext,
  fillCircle,
  fillPath,
  strokePath,
  tau,
  traceCushions,
  tracePolyline,
} from "../table/canvas";
import { getClothColour, ivoryColour, woodColour } from "../table/palette";
import { offsetPoint, toVec3 } from "../table/vec";

/** Paints the static table. `context` must be in table coordinates, and `pixelSize` is one device pixel in metres. */
export function paintTable(context: CanvasContext, table: TableGeometry, pixelSize: number): void {
  paintRails(context, table, pixelSize);
  paintCloth(context, table, pixelSize);
  paintPockets(context, table, pixelSize);
  paintCushions(context, table, pixelSize);
  paintLight(context, table, pixelSize);
}

/** Starts a rounded rectangular path `margin` metres outside the cushion noses. */
function traceOutline(context: CanvasContext, table: TableGeometry, margin: number, cornerRadius = 0): void {
  context.beginPath();
  context.roundRect(-margin, -margin, table.length + 2 * margin, table.width + 2 * margin, cornerRadius);
}

const getOuterCornerRadius = (table: TableGeometry) => 0.62 * table.rail_width;

function paintRails(context: CanvasContext, table: TableGeometry, pixelSize: number): void {
  const { length, width, rail_width: railWidth, cushion_width: cushionWidth } = table;
  context.save();
  traceOutline(context, table, railWidth, getOuterCornerRadius(table));
  fillPath(context, woodColour);
  context.clip();
  const random = createSeededRandom();
  // Each rail is painted along x with y pointing outwards, and is mitred at both ends.
  for (const [side, span] of [length, width, length, width].entries()) {
    context.save();
    context.translate(length / 2, width / 2);
    context.rotate((side * tau) / 4);
    context.translate(0, (length + width - span) / 2);
    const halfSpan = span / 2;
    const outer = halfSpan + railWidth;
    tracePolyline(
      context,
      [-halfSpan, halfSpan, outer, -outer].map((x, i) => ({ x, y: i < 2 ? 0 : railWidth })),
    );
    context.clip();
    for (let i = 0; i < 70; i++) {
      const y = cushionWidth + random() * (railWidth - cushionWidth);
      const x = (random() - 0.75) * (span + 2 * railWidth);
      const [dx, dy] = [0.4 + random() * 1.2, (random() - 0.5) * 0.016];
      context.beginPath();
      context.moveTo(x, y);
      context.bezierCurveTo(x + dx / 3, y + dy, x + dx / 1.5, y - dy, x + dx, y + dy / 2);
      strokePath(context, i % 2 ? "#1c0a0230" : "#c9803f1c", 0.0006 + random() ** 3 * 0.005);
    }
    const gradient = context.createLinearGradient(0, cushionWidth, 0, railWidth);
    addColourStops(gradient, [0, "#0005"], [0.1, "#ffb87010"], [0.45, "#ffc48a26"], [0.85, "#0001"], [1, "#0004"]);
    context.fillStyle = gradient;
    context.fillRect(-halfSpan - railWidth, cushionWidth, span + 2 * railWidth, railWidth);
    context.restore();
  }
  traceOutline(context, table, railWidth, getOuterCornerRadius(table));
  strokePath(context, "#0007", 0.014);
  traceOutline(context, table, railWidth - 0.009, getOuterCornerRadius(table) - 0.009);
  strokePath(context, "#ffd9a830", Math.max(0.0016, pixelSize));
  context.restore();
  for (const sight of table.sights.map(toVec3)) {
    const diamond = [0, 90, 180, 270].map((angle) => offsetPoint(sight, angle, Math.max(0.009, 2.2 * pixelSize)));
    tracePolyline(context, diamond);
    fillPath(context, `${ivoryColour}d8`);
  }
}

function paintCloth(context: CanvasContext, table: TableGeometry, pixelSize: number): void {
  context.save();
  traceOutline(context, table, table.cushion_width);
  fillPath(context, getClothColour(table.kind));
  context.clip();
  context.scale(pixelSize, pixelSize);
  fillPath(context, context.createPattern(createNoiseTile(), "repeat") ?? "transparent");
  context.restore();
}

function paintPockets(context: CanvasContext, table: TableGeometry, pixelSize: number): void {
  for (const pocket of table.pockets) {
    const [hole, axis, r] = [toVec3(pocket.hole), toVec3(pocket.axis), pocket.radius];
    context.save();
    // The rim is inset in the wood, so clip out the cloth.
    traceOutline(context, table, table.cushion_width);
    context.rect(-1, -1, table.length + 2, table.width + 2);
    context.clip("evenodd");
    fillCircle(context, hole.x, hole.y, r + 0.0175, "#0006");
    fillCircle(context, hole.x, hole.y, r + 0.016, "#a98549");
    const leather = context.createRadialGradient(hole.x, hole.y, r, hole.x, hole.y, r + 0.012);
    addColourStops(leather, [0, "#0d0c0c"], [0.5, "#302b28"], [1, "#171413"]);
    fillCircle(context, hole.x, hole.y, r + 0.012, leather);
    context.restore();

    fillCircle(context, hole.x, hole.y, r + Math.max(0.002, pixelSize), "#0005");
    const [x, y] = [hole.x - 0.3 * r * axis.x, hole.y - 0.3 * r * axis.y];
    const depth = context.createRadialGradient(x, y, 0.6 * r, x, y, 1.3 * r);
    fillCircle(context, hole.x, hole.y, r, addColourStops(depth, [0, "#020303"], [1, "#191a1b"]));
  }
}

function paintCushions(context: CanvasContext, table: TableGeometry, pixelSize: number): void {
  context.save();
  traceOutline(context, table, table.cushion_width);
  context.clip();
  context.shadowColor = "#000d";
  context.shadowBlur = 0.026 / pixelSize;
  traceCushions(context, table);
  fillPath(context, getClothColour(table.kind));
  context.shadowColor = "transparent";
  fillPath(context, "#0000001c");
  context.clip();
  // Highlight the cushion noses, then darken the edge along the wood.
  for (const outline of table.cushions) {
    tracePolyline(context, outline.map(toVec3));
    strokePath(context, "#ffffff0a", 0.03);
    strokePath(context, "#ffffff0c", 0.014);
    strokePath(context, "#ffffff16", 0.004);
  }
  traceOutline(context, table, table.cushion_width);
  strokePath(context, "#0004", 0.005);
  context.restore();
}

/** Paints the highlight and vignette of one lamp above the table's centre. */
function paintLight(context: CanvasContext, table: TableGeometry, pixelSize: number): void {
  context.save();
  traceOutline(context, table, table.rail_width - pixelSize / 2, getOuterCornerRadius(table));
  context.translate(table.length / 2, table.width / 2);
  context.scale(0.72 * table.length, 0.95 * table.width);
  const createGradient = () => context.createRadialGradient(0, 0, 0, 0, 0, 1);
  fillPath(context, addColourStops(createGradient(), [0, "#8cffd81e"], [0.25, "#8cffd816"], [0.7, "#8cffd800"]));
  fillPath(context, addColourStops(createGradient(), [0.3, "#00060a00"], [0.6, "#00060a1c"], [1, "#00060a64"]));
  context.restore();
}

/** A Lehmer generator of values from 0 to 1. The seed is fixed so that the grain does not flicker on repaints during a zoom. */
function createSeededRandom(): () => number {
  let state = 7;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

function createNoiseTile(): HTMLCanvasElement {
  const size = 128;
  const context = createCanvasContext(size, size);
  const image = context.createImageData(size, size);
  const random = createSeededRandom();
  for (let i = 0; i < image.data.length; i += 4) {
    const shade = random() - 0.5;
    image.data.fill(shade > 0 ? 255 : 0, i, i + 3);
    image.data[i + 3] = Math.abs(shade) * (shade > 0 ? 14 : 30);
  }
  context.putImageData(image, 0, 0);
  return context.canvas;
}
