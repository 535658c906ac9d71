import { type CanvasContext, getBoldFont, tau, tracePolyline } from "../table/canvas";
import { dangerColour } from "../table/palette";
import type { Ghost, Mark } from "../table/scene";
import { toVec3 } from "../table/vec";
import type { ViewTransform } from "./view-transform";

/** `context` must be in table coordinates. Line widths and font sizes are in screen pixels. */
export function drawMark(context: CanvasContext, transform: ViewTransform, mark: Mark): void {
  const pixelSize = 1 / transform.scale;
  context.fillStyle = context.strokeStyle = mark.colour;
  context.lineWidth = (transform.scale > 300 ? 1.7 : 1.3) * pixelSize;
  context.lineCap = context.lineJoin = "round";
  context.setLineDash("dashed" in mark && mark.dashed ? [4 * pixelSize, 5 * pixelSize] : []);
  context.beginPath();
  switch (mark.kind) {
    case "path":
      tracePolyline(context, mark.points);
      context.stroke();
      break;
    case "ring":
      context.arc(mark.position.x, mark.position.y, mark.radius, 0, tau);
      context.stroke();
      break;
    case "dots":
      for (const { x, y } of mark.points) {
        context.moveTo(x + mark.radius, y);
        context.arc(x, y, mark.radius, 0, tau);
      }
      context.fill();
      break;
    case "area":
      tracePolyline(context, mark.outline);
      context.fill();
      break;
    case "label": {
      const right = transform.mapDirection({ x: pixelSize, y: 0 });
      const down = transform.mapDirection({ x: 0, y: pixelSize });
      context.save();
      context.transform(right.x, right.y, down.x, down.y, mark.position.x, mark.position.y);
      context.font = getBoldFont(transform.scale > 300 ? 14 : 11);
      context.textAlign = "center";
      context.textBaseline = "middle";
      context.fillText(mark.text, 0, 0);
      context.restore();
    }
  }
}

/** A foul adds a cross, so that it is not indicated by colour alone. */
export function drawGhost(context: CanvasContext, transform: ViewTransform, ghost: Ghost, radius: number): void {
  const { position, isFoul } = ghost;
  const colour = isFoul ? dangerColour : "#ffffff";
  drawMark(context, transform, { kind: "dots", points: [position], radius, colour: `${colour}30` });
  const ringRadius = Math.max(radius - 0.8 / transform.scale, 0);
  drawMark(context, transform, { kind: "ring", position, radius: ringRadius, colour });
  if (!isFoul) return;
  for (const slope of [1, -1]) {
    const points = [-0.4 * radius, 0.4 * radius].map((d) => toVec3([position.x + d, position.y + slope * d]));
    drawMark(context, transform, { kind: "path", points, colour });
  }
}
