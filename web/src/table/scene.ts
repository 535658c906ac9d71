import type { TableGeometry } from "../api-types";
import type { Quat, Vec2, Vec3 } from "./vec";

/** Everything that a view draws. Every field is derived from the TableController's signals. */
export interface Scene {
  /** Immutable, so a view may cache derived data by identity. */
  readonly table: TableGeometry;
  readonly phase: Phase;
  /** The visible balls. A ball is omitted once its pocketing animation has ended. */
  readonly balls: readonly SceneBall[];
  readonly cue: Cue | null;
  /** The cue ball's predicted position at its first contact. */
  readonly ghost: Ghost | null;
  /** Overlays by name. Each array is immutable, so a view may cache by identity. */
  readonly layers: ReadonlyMap<string, readonly Mark[]>;
}

/** Respectively: waiting for another player, placing the ball in hand, aiming, and playing back a shot. */
export type Phase = "watch" | "place" | "aim" | "play";

export interface SceneBall {
  id: string;
  /** The centre. z is one radius at rest, more in a jump, and falls below zero in a pocket. */
  position: Vec3;
  /** With the identity quaternion, the number faces +z and reads along +x, and a stripe circles the y axis. */
  orientation: Quat;
  /** The ball is in hand at an illegal position, and is drawn grey. */
  isMisplaced: boolean;
}

/** Angles are in degrees and the tip's offsets in ball radii, as in a shot. */
export interface Cue {
  /** The centre of the addressed ball. */
  ballPosition: Vec2;
  aim: number;
  elevation: number;
  side: number;
  top: number;
  /** From the tip to the ball, in metres. */
  tipGap: number;
  /** The cue overlaps a ball or the table. It is drawn grey and cannot shoot. */
  isBlocked: boolean;
}

export interface Ghost {
  position: Vec2;
  /** The predicted first contact would be a foul. */
  isFoul: boolean;
}

/** A drawing on the cloth, under the balls. Sizes are in metres, and colours are "#rrggbb" or "#rrggbbaa". */
export type Mark =
  | { kind: "path"; points: readonly Vec3[]; colour: string; dashed?: boolean }
  | { kind: "ring"; position: Vec2; radius: number; colour: string; dashed?: boolean }
  | { kind: "dots"; points: readonly Vec2[]; radius: number; colour: string }
  | { kind: "area"; outline: readonly Vec2[]; colour: string }
  | { kind: "label"; position: Vec2; text: string; colour: string };
