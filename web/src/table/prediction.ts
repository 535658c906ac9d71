import type { PreviewMessage } from "../api-types";
import type { Prediction } from "./delegate";
import { toVec3 } from "./vec";

/** Converts the server's preview of a placement (`isPlacing`) or of a stroke. */
export function convertPreviewToPrediction(preview: Omit<PreviewMessage, "id">, isPlacing: boolean): Prediction {
  const { problem, ghost, bank, lines } = preview;
  if (isPlacing) return { placementError: problem };
  if (problem) return { warning: problem };
  return {
    isBlocked: !preview.clears,
    elevation: preview.elevation,
    ballSpeed: preview.ball_speed,
    ghost,
    cushionContact: bank && toVec3(bank),
    firstBall: ghost?.ball,
    warning: preview.warning,
    paths: lines.map(({ ball, points }) => ({ ball, points: points.map(toVec3) })),
    description: preview.text,
  };
}
