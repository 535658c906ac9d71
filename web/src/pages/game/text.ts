// Formats the displayed state as text. The referee's sentences address one player, so these functions add that player's name.

import type { RulesRulingReport } from "../../api-types";
import { describeOutbox } from "../../live/outbox";
import { formatText, joinSentences } from "../../shell/text";
import type { DisplayedGame } from "./displayed-game";
import { describeAPIError } from "./store/api-errors";
import type { GameStore } from "./store/game-store";
import type { GameSession } from "./store/session";

export function describeRuling(view: DisplayedGame, ruling = view.state.ruling): string {
  if (!ruling?.reason || view.state.closed) return "";
  const { player, reason, rule } = ruling;
  const name = player === null ? "" : view.getPlayerName(player);
  let text = reason;
  if (player !== null && !view.controlsSeat?.(player)) text = formatText("page.game.ruling_to_other", { name, reason });
  else if (player !== null && view.controlsSeat?.(1 - player))
    text = formatText("page.game.ruling_to_named", { name, reason });
  return rule ? formatText("page.game.ruling_with_rule", { text, rule }) : text;
}

/** Names the fouling player and the cause. It omits the penalty, which is stale once play has continued. */
export function describeLastFoul(view: DisplayedGame, ruling: RulesRulingReport): string {
  const { player, cause = formatText("page.game.foul_cause_not_stored") } = ruling;
  if (player === null) return formatText("page.game.last_foul", { cause });
  return formatText("page.game.last_foul_by", { name: view.getPlayerName(player), cause });
}

/** Returns a headline without a full stop, or "" while the rack is in progress. */
export function describeResult(view: DisplayedGame): string {
  const { winner, match_winner: matchWinner, racks } = view.state;
  if (view.state.closed) return formatText("page.game.closed");
  if (winner === null) return "";
  const name = view.getPlayerName(matchWinner ?? winner);
  if (view.game.settings.race === 1) return formatText("page.game.wins_single", { name });
  if (matchWinner === null) return formatText(`page.game.wins.${view.game.traits.rack_term}`, { name });
  return formatText("page.game.wins_match", { name, won: racks[matchWinner], lost: racks[matchWinner ? 0 : 1] });
}

export function describePrompt(store: GameStore): string {
  const { state, latestState } = store;
  const { prompt, turn } = state;
  if (state.closed) return formatText("page.game.closed_prompt");
  if (state.winner !== null || turn === null) {
    const departedSeat = latestState.players.findIndex(({ left }) => left);
    const departure = departedSeat >= 0 && formatText("page.notice.left", { name: store.getPlayerName(departedSeat) });
    return joinSentences(formatText("page.shell.sentence", { text: describeResult(store) }), departure);
  }
  const name = store.getPlayerName(turn);
  if (store.controlsSeat(turn)) return joinSentences(prompt.text, prompt.warning);
  if (latestState.players[turn]?.open) return formatText("page.game.waiting_for_player");
  if (prompt.choices.length > 0) return formatText("page.game.opponent_choosing", { name });
  const code = state.opening ? "page.game.opponent_breaks" : "page.game.opponent_on";
  return describeCommentary(store, store.opponentAim?.says) || formatText(code, { name, targets: prompt.on_text });
}

/** Returns the reason that the shot clock is paused, or "" if it is not. */
export function describeClockPause(store: GameStore): string {
  const { state } = store;
  if (state.clock_paused === "timeouts") return formatText("page.game.clock_timeouts");
  if (state.clock_paused !== "player_absent") return "";
  return formatText("page.game.clock_absent", { name: store.getPlayerName(state.turn ?? 0) });
}

/** Describes the connection error and the unsent outbox entries, or returns "" if there is no error. */
export function describeConnection({ status, transientError, target }: GameSession): string {
  if (status !== "offline" && !transientError) return "";
  const cause = transientError ? describeAPIError(transientError) : formatText("page.connection.lost");
  return joinSentences(cause, describeOutbox(target.id ?? ""), formatText("page.connection.retrying"));
}

/** Formats a bot's commentary on its shot. */
export function describeCommentary(view: DisplayedGame, commentary = ""): string {
  const name = view.getPlayerName(view.state.turn ?? 0);
  return commentary && formatText("page.game.commentary", { name, commentary });
}

/** Returns the screen reader announcement for the displayed state. */
export function describeStateForScreenReader(store: GameStore): string {
  const { score, turn } = store.state;
  const [first, second] = [store.getPlayerName(0), store.getPlayerName(1)];
  const params = { first, second, first_score: score[0], second_score: score[1] };
  const scores = store.game.traits.scoring !== "winning-ball" && formatText("page.score.spoken", params);
  const player =
    store.isMyTurn && turn !== null && formatText("page.game.to_play", { name: store.getPlayerName(turn) });
  return joinSentences(describeRuling(store), scores, player, describePrompt(store), describeClockPause(store));
}
