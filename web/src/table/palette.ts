// The colours and ball styles shared by both views and the scoreboard. The balls' and cloths' colours are the diagrams' too.

import palette from "../../../diagram/palette.json";
import { formatText } from "../shell/text";

export const ivoryColour = "#f7f2e4";
export const inkColour = "#15161a";
export const accentColour = "#f2bd5b";
export const dangerColour = "#ff6f5e";
/** The colour of a misplaced ball or a blocked cue. */
export const invalidColour = "#7d8387";

const clothColours = new Map(Object.entries(palette.cloth));
export const getClothColour = (tableKind: string) => clothColours.get(tableKind) ?? palette.cloth.pool;
export const woodColour = "#4d2a18";

export interface BallStyle {
  colour: string;
  /** Numbered balls have a white spot on two opposite sides. Dotted ones have six dots, which show their spin. */
  pattern: "solid" | "stripe" | "dotted" | "plain";
  /** A pool ball's number, or the character that identifies another ball without its colour. */
  text: string;
}

const namedBallColours = new Map(Object.entries(palette.named_balls));

const ballValues = new Map(Object.entries({ yellow: "2", green: "3", brown: "4", blue: "5", pink: "6", black: "7" }));

/** An unknown `id` gets a plain ball labelled with its first two characters. */
export function getBallStyle(id: string, tableKind: string): BallStyle {
  const numberedColour = /^[1-9]\d?$/.test(id) && palette.numbered_balls[(Number(id) - 1) % 8];
  if (numberedColour) return { colour: numberedColour, pattern: Number(id) > 8 ? "stripe" : "solid", text: id };

  const colour = namedBallColours.get(id.replace(/^red\d+$/, "red"));
  if (!colour) return { colour: palette.unknown_ball, pattern: "plain", text: id.slice(0, 2) };
  if (tableKind === "carom" && id === "yellow")
    return { colour, pattern: "dotted", text: formatText("page.table.mark.yellow") };
  if (id === "red") return { colour, pattern: "plain", text: formatText("page.table.mark.red") };
  return { colour, pattern: id === "cue" || id === "white" ? "dotted" : "plain", text: ballValues.get(id) ?? "" };
}

export const isNumbered = ({ pattern }: BallStyle) => pattern === "solid" || pattern === "stripe";

/** Returns inkColour or ivoryColour, whichever contrasts more with the luma of `colour`. */
export function getContrastColour(colour: string): string {
  const parseChannel = (offset: number) => Number.parseInt(colour.slice(offset, offset + 2), 16);
  return 0.3 * parseChannel(1) + 0.59 * parseChannel(3) + 0.11 * parseChannel(5) > 135 ? inkColour : ivoryColour;
}
