import type { InviteResponse } from "../../../api-types";
import { fetchJSON } from "../../../shell/api";
import { openDialog } from "../../../shell/dialog";
import { createDiv, createElement, createParagraph, setHiddenWhen, setText } from "../../../shell/dom";
import { createIcon, icons } from "../../../shell/icons";
import { watchChanges, watchValue } from "../../../shell/reactive";
import { addMenuAction, announceMessage, showErrorToast } from "../../../shell/shell";
import { formatNodes, formatText } from "../../../shell/text";
import { createButton } from "../../../shell/widgets";
import type { GamePage } from "../page";
import type { GameStore } from "../store/game-store";
import { hasOpenSeat } from "../store/timeline";
import { createRenameField } from "./player-name";

/** Adds the Invite button, shown while a seat is open. Its dialog opens automatically for the creator of a new game. */
export function mountInvitation({ store, slots }: GamePage): void {
  const isSeatOpen = () => hasOpenSeat(store.latestState);
  const getInviteKey = () => `${store.game.id} ${isSeatOpen()}`;
  let dialog: HTMLDialogElement | undefined;

  async function showInvitation(): Promise<void> {
    const inviteKey = getInviteKey();
    try {
      const invite = await fetchJSON<InviteResponse>(`/api/games/${store.game.id}/invite`);
      if (inviteKey !== getInviteKey()) return;
      dialog?.close();
      dialog = openInviteDialog(store, invite);
    } catch (error) {
      showErrorToast(error);
    }
  }

  const inviteButton = createButton([createIcon(icons.link), formatText("page.invite.button")], showInvitation);
  const menuItem = addMenuAction(icons.link, formatText("page.invite.share_link"), showInvitation);
  slots.actions.append(inviteButton);
  setHiddenWhen(inviteButton, () => !isSeatOpen() || (store.seats.length === 0 && !store.session.isCreator));
  setHiddenWhen(menuItem, () => !store.latestState.saved);
  watchChanges(getInviteKey, () => dialog && closeAfterEditing(dialog));
  watchValue(
    () => store.session,
    ({ isCreator }) => isCreator && isSeatOpen() && showInvitation(),
  );
}

/** Defers closing until an edited name is committed. Further keystrokes would reach the table, where Enter shoots. */
function closeAfterEditing(dialog: HTMLDialogElement): void {
  const isEditing = [...dialog.querySelectorAll("input")].some(({ value, defaultValue }) => value !== defaultValue);
  if (isEditing) dialog.addEventListener("change", () => dialog.close());
  else dialog.close();
}

function openInviteDialog(store: GameStore, { url, local, listed }: InviteResponse): HTMLDialogElement {
  const { game } = store;
  const title = formatText("page.invite.share_title", { game: game.title, brand: "Baize" });
  const isSeatOpen = hasOpenSeat(store.latestState);
  const link = createElement("input", { class: "link", readonly: true, value: url });
  link.ariaLabel = formatText("page.invite.link");
  link.addEventListener("focus", () => link.select());
  const copyButton = createButton(formatText("page.invite.copy"), copyLink, "primary");
  function copyLink(): void {
    link.select();
    // navigator.clipboard is undefined on plain HTTP, which LAN games use.
    if (!document.execCommand("copy")) return;
    copyButton.focus();
    setText(copyButton, formatText("page.invite.copied"));
    announceMessage(formatText("page.invite.copied_spoken"));
  }
  // navigator.share rejects when the user cancels the share sheet, which is not an error.
  const shareLink = () => navigator.share({ title, url }).catch(() => {});
  const shareButton = "share" in navigator && !local && createButton(formatText("page.invite.share"), shareLink);

  const text = createDiv(
    "stack",
    createParagraph(formatText(isSeatOpen ? "page.invite.seat_open" : "page.invite.watch_only")),
    link,
    createDiv("row", copyButton, shareButton),
    isSeatOpen && store.seats.length === 1 && createRenameField(store),
  );
  const qrCode = createElement("img", { src: `/api/games/${game.id}/qr.png`, width: 224, height: 224 });
  qrCode.alt = formatText("page.invite.qr_code");
  const waitingText = formatText(listed ? "page.invite.waiting_listed" : "page.invite.waiting");
  const dialog = openDialog(formatText(isSeatOpen ? "page.invite.title" : "page.invite.share_link"), [
    createDiv("invitation", text, !local && qrCode),
    local && createLoopbackNote(),
    isSeatOpen && createParagraph(waitingText, "muted"),
  ]);
  copyButton.focus();
  return dialog;
}

function createLoopbackNote(): HTMLElement {
  const warning = createElement("b", {}, formatText("page.invite.loopback_warning"));
  const command = createElement("code", { translate: "no" }, `baize --listen :${location.port}`);
  const content = formatNodes("page.invite.loopback", { warning, command, brand: "Baize" });
  return createElement("p", { class: "local" }, ...content);
}
