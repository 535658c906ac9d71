import type { GameInfo, GameState } from "../../api-types";
import { formatText } from "../../shell/text";

/** The view of a live or replayed game that the scoreboard and the ruling text read. Effects track reads of its members. */
export interface DisplayedGame {
  readonly game: GameInfo;
  readonly state: GameState;
  /** Reports whether this client controls `seat`. */
  controlsSeat?(seat: number): boolean;
  getPlayerName(seat: number): string;
}

/** The name of a player who has chosen none. */
export const formatSeatName = (seat: number) => formatText("page.game.seat_name", { number: seat + 1 });

/** Returns the id and position of each ball that is at rest on the table. */
export function listBallPositions({ balls }: GameState) {
  return balls.flatMap(({ id, state, x = 0, y = 0 }) => (state === "rest" ? [{ id, x, y }] : []));
}
