import type { CoachFinding } from "../../api-types";
import { createSVGElement } from "../../shell/dom";
import { formatText } from "../../shell/text";
import { getBallStyle } from "../../table/palette";
import { roleColours } from "./review-controller";

/** Draws the first object ball as seen along the cue, with the cue ball at the actual and the corrected contact. */
export function createContactDiagram({ hit, ball }: CoachFinding, kind: string): SVGElement | undefined {
  if (!hit || !ball) return undefined;
  // `hit` is positive to the left, and SVG's x to the right.
  const [playedX, correctedX] = [-hit[0], -hit[1]];
  const [minX, maxX] = [Math.min(playedX, correctedX, 0) - 1.1, Math.max(playedX, correctedX, 0) + 1.1];
  return createSVGElement(
    "svg",
    { viewBox: `${minX} -1.1 ${maxX - minX} 2.2`, role: "img", "aria-label": formatText("page.review.contact.label") },
    createSVGElement("title", {}, formatText("page.review.contact.title")),
    createSVGElement("circle", { r: 1, fill: getBallStyle(ball, kind).colour, stroke: "#ffffff30" }),
    createSVGElement("circle", { r: 1, cx: playedX, fill: "#ffffff50", stroke: roleColours.played }),
    createSVGElement("circle", {
      r: 1,
      cx: correctedX,
      stroke: roleColours.corrected,
      "stroke-dasharray": "0.2 0.114",
    }),
  );
}
