// Handlers for the menu and the top bar. Dialog modules are imported on first use.

import type { CreateGameRequest } from "../../api-types";
import { getErrorMessage } from "../../shell/api";
import { confirmAction } from "../../shell/dialog";
import { showToast } from "../../shell/shell";
import { formatText } from "../../shell/text";
import type { GameStore } from "./store/game-store";
import { hasOpenSeat } from "./store/timeline";

/** A failed dynamic import rejects with a TypeError. */
const showImportError = (error: unknown) =>
  showToast(error instanceof TypeError ? formatText("page.shell.unreachable") : getErrorMessage(error));

/** The fields of `preset` override those of the last saved setup. */
export function openNewGame(store: GameStore, preset: CreateGameRequest = {}): void {
  import("./new-game").then(({ showNewGame }) => showNewGame(store, preset)).catch(showImportError);
}

export function openHelp(store: GameStore): void {
  import("./help").then(({ showHelp }) => showHelp(store.game)).catch(showImportError);
}

/** Starts a new game with the same players and settings. */
export async function restartGame(store: GameStore): Promise<void> {
  const { latestState: state, game } = store;
  const isInProgress = state.seq > 0 && state.match_winner === null;
  const question = formatText("page.game.restart_question");
  if (isInProgress && !(await confirmAction(formatText("page.game.restart"), question, () => store.game.id))) return;
  const players = state.players.map(({ name, bot, default_name }) => (default_name || bot ? { bot } : { name }));
  store.openGame({ setup: { ...game.settings, table: state.table, players } });
}

/** If this client controls both seats, the seat whose turn is displayed concedes. During an animation that is the shooter. */
export async function concedeRack(store: GameStore): Promise<void> {
  const { state, seats, session } = store;
  const seat = seats.length > 1 ? state.turn : seats[0];
  if (seat === undefined || seat === null || !store.rackKey) return;
  const names = { loser: store.getPlayerName(seat), winner: store.getPlayerName(1 - seat) };
  const code = hasOpenSeat(store.latestState) ? "page.game.close_question" : "page.game.concede_question";
  const getSubject = () => `${store.rackKey} ${store.seats} ${hasOpenSeat(store.latestState)}`;
  if (await confirmAction(formatText("page.game.concede"), formatText(code, names), getSubject))
    session.enqueueEntry({ kind: "concede", rack: state.rack, seat });
}
