// The types exchanged between a page and its TableController.
import type { Vec2, Vec3 } from "./vec";

/** Angles are in degrees, `speed` is the cue's in m/s, and the tip offsets `side` and `top` are in ball radii. */
export interface Stroke {
  speed: number;
  aim: number;
  elevation: number;
  side: number;
  top: number;
}

/** The parameters of the local player's turn. */
export interface TurnOptions {
  striker: string;
  /** The ids of the legal target balls, which the N key cycles through. */
  ballsOn: readonly string[];
  /** The initial position of the ball in hand. Undefined without ball in hand. */
  place?: Vec2;
  /** The game shows a ghost ball, so the pointer may snap to balls and cushions. */
  hasAimingAids: boolean;
}

/** The placement and stroke that the player has entered. */
export interface ShotInput {
  place?: Vec2;
  /** The ball in hand is still being moved, so only `place` is meaningful. */
  isPlacing: boolean;
  stroke: Stroke;
  /** The server may increase the stroke's elevation so that the cue clears obstacles. */
  lift: boolean;
}

/** Returns a key that identifies a ShotInput, ignoring the stroke's speed. */
export function getGeometryKey({ place, isPlacing, stroke, lift }: ShotInput): string {
  return JSON.stringify([place?.x, place?.y, isPlacing, stroke.aim, stroke.elevation, stroke.side, stroke.top, lift]);
}

/** The server's prediction for a ShotInput. */
export interface Prediction {
  /** Why the position of the ball in hand is illegal. */
  placementError?: string;
  /** The cue overlaps a ball or the table. */
  isBlocked?: boolean;
  /** In degrees, including any automatic lift. */
  elevation?: number;
  /** The cue ball's initial speed, in m/s. */
  ballSpeed?: number;
  ghost?: Vec2;
  /** The cue ball's centre at its first cushion contact, if that precedes any ball contact. */
  cushionContact?: Vec2;
  /** The id of the first ball hit. */
  firstBall?: string;
  /** Why that contact would be a foul. */
  warning?: string;
  paths?: readonly { ball: string; points: readonly Vec3[] }[];
  /** The aim and its outcome as text, for a screen reader. */
  description?: string;
}

/** Receives a drag on the table that the page handles itself. */
export interface DragHandler {
  onMove(point: Vec2): void;
  /** `isDropped` is false after a click, and after Escape or a second touch has cancelled the drag. */
  onEnd(isDropped: boolean): void;
}

/** The callbacks that StrokeEditor needs. */
export interface ShotDelegate {
  /** At most one call is in flight, always for the latest input. */
  predictShot(input: ShotInput): Promise<Prediction>;
  /** Called after the turn has ended. The page must then play a track or set a new turn. */
  playShot(input: ShotInput, striker: string): void;
}

/** The callbacks through which a page controls its TableController. */
export interface TableDelegate extends ShotDelegate {
  /** Called when the player requests a spoken description of the ball positions. */
  describeLayout?(): void;
  /** Returns a handler to capture a press at table position `point`, or null. `hitTolerance` is in metres. */
  handlePress?(point: Vec2, hitTolerance: number): DragHandler | null;
  /** Called for a click or tap. Returning true suppresses the default aiming or placement. */
  handleTap?(point: Vec2, hitTolerance: number): boolean;
}
