import { CanvasTexture } from "three";
import { createCanvasContext } from "../table/canvas";

const cellSize = 128; // pixels

/** A square texture atlas of the balls' numbers and marks, white on black. */
export class GlyphAtlas {
  readonly uniforms = { glyphs: { value: null as CanvasTexture | null }, glyphColumns: { value: 1 } };
  private texts: readonly string[] = [];

  /** Repaints the atlas if it lacks any of `texts`. */
  ensureGlyphs(texts: readonly string[]): void {
    if (texts.every((text) => this.texts.includes(text))) return;
    this.texts = [...new Set(texts)];
    const columnCount = Math.ceil(Math.sqrt(this.texts.length));
    const context = createCanvasContext(columnCount * cellSize, columnCount * cellSize);
    context.fillRect(0, 0, context.canvas.width, context.canvas.height);
    for (const [i, text] of this.texts.entries()) {
      const [column, row] = [i % columnCount, Math.floor(i / columnCount)];
      context.setTransform(1, 0, 0, 1, (column + 0.5) * cellSize, (columnCount - row - 0.5) * cellSize);
      paintGlyph(context, text);
    }
    this.uniforms.glyphs.value?.dispose();
    this.uniforms.glyphs.value = Object.assign(new CanvasTexture(context.canvas), { anisotropy: 4 });
    this.uniforms.glyphColumns.value = columnCount;
  }

  /** Cells are indexed in row-major order from the bottom left. */
  getCellIndex(text: string): number {
    return this.texts.indexOf(text);
  }
}

function paintGlyph(context: CanvasRenderingContext2D, text: string): void {
  context.font = `700 ${cellSize * (text.length > 1 ? 0.62 : 0.74)}px system-ui, sans-serif`;
  context.textAlign = "center";
  context.fillStyle = "#fff";
  const baseline = context.measureText(text).actualBoundingBoxAscent / 2;
  context.fillText(text, 0, baseline, 0.68 * cellSize);
  if (text === "6" || text === "9") context.fillRect(-0.15 * cellSize, baseline + 0.05 * cellSize, 0.3 * cellSize, 6);
}
