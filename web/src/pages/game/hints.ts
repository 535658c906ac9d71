import { batch } from "@preact/signals-core";
import type { Hint, HintsResponse } from "../../api-types";
import { buildStrokeMarks } from "../../coach/marks";
import { createPlanList } from "../../coach/plan-list";
import { describeError, fetchJSON } from "../../shell/api";
import { closeOnChange, openDialog } from "../../shell/dialog";
import { createElement, setHiddenWhen } from "../../shell/dom";
import { watchChanges } from "../../shell/reactive";
import { showToast } from "../../shell/shell";
import { formatText } from "../../shell/text";
import { createLabelledButton } from "../../shell/widgets";
import { accentColour } from "../../table/palette";
import type { GamePage } from "./page";

const bulbIconPath = "M9.5 18h5M10.5 21h3M9.5 15.5c0-2.3-3-3-3-6.7a5.5 5.5 0 0111 0c0 3.7-3 4.4-3 6.7z";

/** Adds the Hint button, which is visible in games against a bot. */
export function mountFeature(page: GamePage): void {
  const { store, controller } = page;
  const label = formatText("page.hint.title");
  const hintButton = createLabelledButton(bulbIconPath, label, () => void showHints(page), "aside");
  setHiddenWhen(hintButton, () => !store.canShoot || !store.state.players.some(({ bot }) => bot));
  page.slots.actions.append(hintButton);
  watchChanges(
    () => store.canShoot && store.turnKey,
    () => controller.setLayer("hint", []),
  );
}

async function showHints(page: GamePage): Promise<void> {
  const { store } = page;
  const { game } = store;
  const status = createElement("p", { class: "muted", role: "status" }, formatText("page.hint.searching"));
  const dialog = openDialog(formatText("page.hint.title"), [status]);
  closeOnChange(dialog, () => store.canShoot && store.turnKey);
  const abortController = new AbortController();
  dialog.addEventListener("close", () => abortController.abort());
  try {
    const { seq, shots } = await fetchJSON<HintsResponse>(`/api/games/${game.id}/hints`, {
      signal: abortController.signal,
      isSearch: true,
    });
    const selectHint = (hint: Hint) => {
      dialog.close();
      if (store.state.seq === seq) batch(() => applyHint(page, hint));
    };
    status.textContent = formatText(shots.length > 0 ? "page.hint.found" : "page.hint.none");
    status.after(createPlanList(shots, game.table.kind, selectHint));
  } catch (error) {
    status.className = "error";
    status.textContent = describeError(error);
  }
}

function applyHint({ controller, store }: GamePage, hint: Hint): void {
  const { declarations, state, game } = store;
  const { strokeEditor } = controller;
  controller.playback.skipToEnd();
  declarations.replaceChoices(hint);
  strokeEditor.place = hint.place;
  strokeEditor.isPlacing = false;
  // Locking the aim keeps it fixed while the pointer moves to the Shoot button.
  strokeEditor.isAimLocked = true;
  strokeEditor.stroke = hint.shot;
  controller.setLayer("hint", buildStrokeMarks(hint.track, state, game.table, accentColour, hint.ball).marks);
  controller.surface.focus();
  showToast(formatText("page.hint.applied"));
}
