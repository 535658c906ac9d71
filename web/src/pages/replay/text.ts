import type { GameState } from "../../api-types";
import { formatSentence, formatText, joinSentences } from "../../shell/text";
import type { DisplayedGame } from "../game/displayed-game";
import { describeResult, describeRuling } from "../game/text";

/** Returns the ruling and any result of the move that led to `state`, or "". */
export function describeOutcome(view: DisplayedGame, state: GameState): string {
  if (state.closed) return formatText("page.replay.closed");
  const gameAfterMove: DisplayedGame = { game: view.game, state, getPlayerName: (seat) => view.getPlayerName(seat) };
  const result = describeResult(gameAfterMove);
  return joinSentences(describeRuling(gameAfterMove), result && formatSentence(result));
}
