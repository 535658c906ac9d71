import { setHiddenWhen } from "../../../shell/dom";
import type { MessageCode } from "../../../shell/message-code";
import { watchChanges } from "../../../shell/reactive";
import { setTitle, showToast } from "../../../shell/shell";
import { formatText } from "../../../shell/text";
import { createButton } from "../../../shell/widgets";
import { playImpact } from "../../../sound";
import type { GamePage } from "../page";

/** Shows `message` in the document's title if the tab is hidden. */
export function notifyInTabTitle(message: string): void {
  if (document.hidden) document.title = `● ${message}`;
}

function notifyPlayer(code: MessageCode, name: string): void {
  const message = formatText(code, { name });
  showToast(message);
  notifyInTabTitle(message);
  playImpact("ball", 1.5);
}

/** Notifies the player when the opponent joins, leaves or offers a rematch, and adds the spectators' rematch button. */
export function mountNotifications({ store, slots }: GamePage): void {
  const label = formatText("page.game.rematch_watch");
  const watchRematchButton = createButton(label, () => store.requestRematch(), "primary");
  slots.rackOver.prepend(watchRematchButton);
  setHiddenWhen(watchRematchButton, () => store.seats.length > 0 || !store.state.rematch?.game);
  document.addEventListener("visibilitychange", () => document.hidden || setTitle(store.game.title));

  watchChanges(
    () => store.state,
    (state, previous) => {
      if (previous.id !== state.id || store.seats.length !== 1 || !store.hasRemoteClients) return;
      const opponentSeat = store.controlsSeat(0) ? 1 : 0;
      const [previousOpponent, opponent] = [previous.players[opponentSeat], state.players[opponentSeat]];
      const name = store.getPlayerName(opponentSeat);
      if (previousOpponent.open && !opponent.open) {
        notifyPlayer(opponent.default_name ? "page.notice.friend_joined" : "page.notice.joined", name);
      } else if (opponent.open && !previousOpponent.open) notifyPlayer("page.notice.seat_reopened", name);
      else if (opponent.left && !previousOpponent.left) notifyPlayer("page.notice.left", name);
      else if (state.rematch?.offers[opponentSeat] && !previous.rematch?.offers[opponentSeat] && !state.rematch.game) {
        notifyPlayer("page.notice.rematch", name);
      } else if (store.isMyTurn && previous.turn !== state.turn) notifyInTabTitle(formatText("page.notice.your_turn"));
    },
  );
}
