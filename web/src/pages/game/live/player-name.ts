import { closeOnChange, openFormDialog } from "../../../shell/dialog";
import { createElement } from "../../../shell/dom";
import { formatText } from "../../../shell/text";
import { createField } from "../../../shell/widgets";
import { formatSeatName } from "../displayed-game";
import { profile } from "../preferences";
import type { GameStore } from "../store/game-store";

export function createNameInput(name: string | undefined, seat: number): HTMLInputElement {
  const attributes = { maxlength: 24, autocomplete: "nickname", enterkeyhint: "done" };
  return createElement("input", { name: "name", value: name, placeholder: formatSeatName(seat), ...attributes });
}

/** Creates a field that renames this client's seat on its change event. */
export function createRenameField(store: GameStore): HTMLLabelElement {
  const { session } = store;
  const seat = store.controlsSeat(0) ? 0 : 1;
  const player = store.latestState.players[seat];
  const input = createNameInput(player.default_name ? "" : player.name, seat);
  input.addEventListener("change", () => {
    const name = input.value.trim();
    input.defaultValue = input.value;
    profile.updateFields({ name });
    session.enqueueEntry({ kind: "rename", seat, name });
  });
  return createField(formatText("page.seat.your_name"), input);
}

export function openRenameDialog(store: GameStore): void {
  const form = createElement("form", { id: "naming", method: "dialog" }, createRenameField(store));
  const { dialog } = openFormDialog(formatText("page.seat.rename"), form, formatText("page.seat.save"));
  dialog.classList.add("narrow");
  closeOnChange(dialog, () => `${store.game.id} ${store.seats}`);
}
