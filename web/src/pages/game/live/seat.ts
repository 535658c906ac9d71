import { batch, effect } from "@preact/signals-core";
import type { GameSummary, JoinResponse } from "../../../api-types";
import { ApiError, fetchJSON, getErrorMessage } from "../../../shell/api";
import { closeOnChange, confirmAction, openFormDialog } from "../../../shell/dialog";
import { createElement, setText } from "../../../shell/dom";
import { icons } from "../../../shell/icons";
import { watchValue } from "../../../shell/reactive";
import { copyTokensToRematch, getTokens, listSeatedGames, markSeated, saveTokens } from "../../../shell/seats";
import { addMenuAction, showToast } from "../../../shell/shell";
import { formatNodes, formatText, joinSentences } from "../../../shell/text";
import { createButton, createField } from "../../../shell/widgets";
import type { GamePage } from "../page";
import { profile } from "../preferences";
import { describeAPIError, describeFailure } from "../store/api-errors";
import type { GameStore } from "../store/game-store";
import { hasOpenSeat } from "../store/timeline";
import { createNameInput, openRenameDialog } from "./player-name";

/** The maximum number of ids in one request to /api/summaries. */
const maxSummaryCount = 100;

/** Adds the controls to join an open seat, rename it and reopen the opponent's. Only pressing Join ever takes a seat. */
export function mountSeat({ store, slots }: GamePage): void {
  const canJoin = () => store.seats.length === 0 && hasOpenSeat(store.latestState);
  const joinButton = createButton(formatText("page.seat.join"), () => openJoinDialog(store, canJoin), "primary");
  const renameItem = addMenuAction(icons.pen, formatText("page.seat.rename"), () => openRenameDialog(store));
  const reopenItem = addMenuAction(icons.friend, formatText("page.seat.reopen"), () => void reopenSeat(store));
  slots.actions.append(joinButton);
  effect(() => {
    joinButton.hidden = !canJoin();
    renameItem.hidden = store.seats.length !== 1;
    reopenItem.hidden = getReopenableSeat(store) === undefined;
  });

  watchValue(
    () => store.session,
    (session) => {
      const { id } = store.game;
      if (canJoin() && !session.isCreator) openJoinDialog(store, canJoin);
      else if (store.seats.length === 0 && store.state.players.every(({ bot }) => !bot)) void findRematchSeat(id);
    },
  );
}

function getReopenableSeat(store: GameStore): number | undefined {
  const seat = store.latestState.reopenable_seat ?? undefined;
  return seat !== undefined && store.controlsSeat(1 - seat) && !store.controlsSeat(seat) ? seat : undefined;
}

async function reopenSeat(store: GameStore): Promise<void> {
  const seat = getReopenableSeat(store);
  if (seat === undefined) return;
  const question = formatText("page.seat.reopen_question", { name: store.getPlayerName(seat) });
  const getSubject = () => `${store.game.id} ${getReopenableSeat(store)}`;
  if (!(await confirmAction(formatText("page.seat.reopen"), question, getSubject))) return;
  const failure = await describeFailure(store.session.sendRequest({ reopen: true }));
  if (failure) showToast(joinSentences(formatText("page.seat.not_reopened"), failure));
}

/** Asks for the name before joining, so that the shot clock does not run while the dialog is open. */
function openJoinDialog(store: GameStore, canJoin: () => boolean): void {
  const { title, settings, id } = store.game;
  const { players } = store.latestState;
  const seat = players[0].open ? 0 : 1;
  const opponent = createElement("bdi", {}, store.getPlayerName(1 - seat));
  const code = players[1 - seat]?.open ? "page.seat.play" : "page.seat.play_against";
  const clockText = settings.clock > 0 && formatText("page.seat.clock", { count: settings.clock });
  const nameInput = createNameInput(profile.value.name, seat);
  const errorElement = createElement("p", { class: "error", role: "alert" });
  const form = createElement("form", { id: "joining", class: "stack" });
  const invitation = createElement("p", {}, ...formatNodes(code, { title, opponent }), " ", clockText);
  form.append(invitation, createField(formatText("page.seat.your_name"), nameInput), errorElement);
  const [submitLabel, cancelLabel] = [formatText("page.seat.join"), formatText("page.seat.watch")];
  const { dialog, submitButton } = openFormDialog(formatText("page.seat.join_title"), form, submitLabel, cancelLabel);
  dialog.classList.add("narrow");
  closeOnChange(dialog, () => canJoin() && store.game.id);

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    submitButton.disabled = true;
    profile.updateFields({ name: nameInput.value.trim() });
    try {
      await joinGame(id, profile.value.name);
      dialog.close();
      if (store.seats.length === 0) store.session.reopenConnection();
    } catch (error) {
      const errorCode = error instanceof ApiError ? error.code : undefined;
      const text = describeAPIError({ code: errorCode, error: getErrorMessage(error) });
      if (dialog.open) setText(errorElement, text);
      else showToast(text);
    }
    submitButton.disabled = false;
  });
}

/** Saves the token before sending it, so that a lost response or a reload cannot lose the seat. */
async function joinGame(id: string, name: string): Promise<void> {
  const token = getTokens(id)[0] ?? btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(24))));
  batch(() => {
    saveTokens(id, [token]);
    markSeated(id, false);
  });
  await fetchJSON<JoinResponse>(`/api/games/${id}/join`, { body: { name, token } });
}

/** Saves the tokens of game `id` if it is a rematch of one of this browser's games, agreed while no tab had that game open. */
async function findRematchSeat(id: string): Promise<void> {
  const ids = listSeatedGames().slice(0, maxSummaryCount);
  if (ids.length === 0) return;
  const summaries = await fetchJSON<GameSummary[]>("/api/summaries", { body: { ids } }).catch(() => []);
  const originalGame = summaries.find(({ rematch }) => rematch === id);
  if (originalGame) copyTokensToRematch(originalGame);
}
