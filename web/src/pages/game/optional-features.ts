import { effect } from "@preact/signals-core";
import { getReplayPath, getReviewPath } from "../../live/links";
import { createElement } from "../../shell/dom";
import { icons } from "../../shell/icons";
import { watchValue } from "../../shell/reactive";
import { addMenuAction, showToast } from "../../shell/shell";
import { formatText } from "../../shell/text";
import { openNewGame } from "./commands";
import type { GamePage } from "./page";
import { lastSetup, profile } from "./preferences";

/**
 * Attaches the optional features of the game page. Each is imported when a game first needs it, so that it does not delay the first shot
 * of a local game. `hostMode` is the URL's "host" parameter.
 */
export function attachFeatures(page: GamePage, hostMode: string | null): void {
  const { store } = page;
  const isLive = () => store.isOnline && (store.hasRemoteClients || store.game.settings.clock > 0);
  loadWhenNeeded(page, isLive, () => import("./live"));
  addHostAction(page, hostMode);
  addResultLinks(page);
  const hasBot = () => store.isOnline && store.state.players.some(({ bot }) => bot);
  loadWhenNeeded(page, hasBot, () => import("./hints"));
}

interface FeatureModule {
  mountFeature(page: GamePage): void;
}

/**
 * Browsers may cache a failed import, so after a failure the page reloads when `isNeeded` next becomes true. Only the current aim is lost.
 */
function loadWhenNeeded(page: GamePage, isNeeded: () => boolean, loadModule: () => Promise<FeatureModule>): void {
  let status: "absent" | "requested" | "failed" = "absent";
  watchValue(isNeeded, (needed) => {
    if (needed && status === "failed") location.reload();
    if (!needed || status !== "absent") return;
    status = "requested";
    loadModule().then(
      ({ mountFeature }) => mountFeature(page),
      () => {
        status = "failed";
        showToast(formatText("page.game.load_failed"));
      },
    );
  });
}

/** Adds the menu item that opens New game with the second seat open. "/?host=friend" and "/?host=lobby" open it on load. */
function addHostAction({ store }: GamePage, hostMode: string | null): void {
  const openHostDialog = (listed: boolean) => {
    const name = profile.value.name || lastSetup.value.players?.find((player) => player.name)?.name;
    openNewGame(store, { players: [{ name }, { open: true }], listed });
  };
  const menuItem = addMenuAction(icons.friend, formatText("page.game.play_friend"), () => openHostDialog(false));
  menuItem.parentElement?.firstElementChild?.after(menuItem);
  if (hostMode !== null) openHostDialog(hostMode === "lobby");
}

/** Adds Replay and Review to the menu, and to the buttons of a finished rack. */
function addResultLinks({ store, slots }: GamePage): void {
  const replayLink = createElement("a", { class: "button" }, formatText("page.game.replay"));
  const reviewLink = createElement("a", { class: "button" }, formatText("page.list.review"));
  const replayItem = addMenuAction(icons.video, formatText("page.game.replay_game"), () => replayLink.click());
  const reviewItem = addMenuAction(icons.coach, formatText("page.game.review_game"), () => reviewLink.click());
  slots.rackOver.append(reviewLink, replayLink);
  effect(() => {
    const reviewPath = getReviewPath(store.state);
    replayLink.href = getReplayPath(store.game.id);
    reviewLink.href = reviewPath ?? "";
    replayItem.hidden = store.state.seq === 0;
    replayLink.hidden = store.state.match_winner === null;
    reviewItem.hidden = reviewLink.hidden = !reviewPath;
  });
}
