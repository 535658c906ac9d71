import type { TableGeometry } from "../api-types";
import type { Prediction } from "./delegate";
import { dangerColour, getBallStyle, inkColour } from "./palette";
import type { Mark } from "./scene";

/** Builds the predicted paths: white for the striker, and a lightened ball colour for each other ball. */
export function buildAidMarks(
  { paths = [], cushionContact, warning, firstBall }: Prediction,
  striker: string,
  table: TableGeometry,
): Mark[] {
  const marks = paths.map(({ ball, points }): Mark => {
    const { colour } = getBallStyle(ball, table.kind);
    if (ball === striker) return { kind: "path", points, colour: "#ffffffb8" };
    if (ball === firstBall && warning) return { kind: "path", points, colour: dangerColour, dashed: true };
    const pathColour = colour === inkColour ? inkColour : lightenColour(colour);
    return { kind: "path", points, colour: pathColour + (ball === firstBall ? "f0" : "80") };
  });
  if (cushionContact && firstBall)
    marks.push({ kind: "ring", position: cushionContact, radius: table.ball_radius, colour: "#ffffff70" });
  return marks;
}

export function lightenColour(colour: string): string {
  const lightenChannel = (hex: string) => Math.round(0.55 * Number.parseInt(hex, 16) + 0.45 * 255).toString(16);
  return colour.replace(/\w\w/g, lightenChannel);
}
