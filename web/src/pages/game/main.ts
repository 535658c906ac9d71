import "../../shell/shell";
import "./page.css";
import { effect, signal, untracked } from "@preact/signals-core";
import type { APIError } from "../../api-types";
import { createDiv, createElement, createParagraph } from "../../shell/dom";
import { watchChanges, watchValue } from "../../shell/reactive";
import { applyViewParameter } from "../../shell/settings";
import { announceMessage, mainElement, showToast } from "../../shell/shell";
import { formatText } from "../../shell/text";
import { transport } from "../../shell/transport";
import { createLinkButton } from "../../shell/widgets";
import { mountHud } from "./hud";
import { attachFeatures } from "./optional-features";
import type { GamePage } from "./page";
import { describeAPIError } from "./store/api-errors";
import { GameStore } from "./store/game-store";
import { GameSession, type SessionEnvironment } from "./store/session";
import { GameTableDriver } from "./table-driver";
import { describeConnection } from "./text";
import { readTarget, writeTarget } from "./url";

const query = new URLSearchParams(location.search);
applyViewParameter();

const environment: SessionEnvironment = { transport, showNotice: showToast, announceMessage };
const firstSession = new GameSession(readTarget(), environment);
const currentStore = signal<GameStore>();

const getSession = () => currentStore.value?.session ?? firstSession;
const listSessions = () => [getSession(), currentStore.value?.nextSession].filter((session) => session !== undefined);

function mountPage(): void {
  const store = new GameStore(firstSession, environment);
  const { controller } = new GameTableDriver(store);
  const slots = {
    actions: createElement("div"),
    rackOver: createElement("div"),
    middle: createElement("div"),
    seats: [createElement("span"), createElement("span")] as const,
  };
  const page: GamePage = { store, controller, slots };
  currentStore.value = store;
  mountHud(page);
  controller.surface.focus();
  attachFeatures(page, query.get("host"));
  effect(() => mainElement.setAttribute("data-game-id", store.game.id));
  watchChanges(
    () => store.session,
    () => showToast(""),
  );
  watchValue(() => (store.nextSession ?? store.session).target, writeTarget);
}

function showOpenError(apiError: APIError): void {
  const params = { brand: "Baize", name: getSession().target.setup?.game ?? "" };
  const reason =
    apiError.code === "game.unknown_variant"
      ? formatText("page.game.unknown_variant", params)
      : describeAPIError(apiError);
  const heading = createElement("h2", {}, formatText("page.game.cannot_open"));
  const newGameLink = createLinkButton(formatText("page.game.rack_new"), "/", true);
  mainElement.replaceChildren(createDiv("column card", heading, createParagraph(reason, "game-error"), newGameLink));
}

effect(() => {
  if (currentStore.value) return;
  if (firstSession.timeline) untracked(mountPage);
  else if (firstSession.status === "offline")
    mainElement.replaceChildren(createParagraph(describeConnection(firstSession), "column card"));
});
watchChanges(
  () => getSession().fatalError,
  // A reload removes the controls of a game that was deleted while it was open.
  (apiError) => apiError && (currentStore.value ? location.reload() : showOpenError(apiError)),
);

function checkConnections(): void {
  if (!document.hidden) for (const session of listSessions()) session.checkConnection();
}

addEventListener("online", checkConnections);
addEventListener("offline", checkConnections);
document.addEventListener("visibilitychange", checkConnections);
// A page in the back/forward cache would keep its socket open, and the player would still appear online.
addEventListener("pagehide", () => {
  for (const session of listSessions()) session.suspendConnection();
});
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) for (const session of listSessions()) session.reopenConnection();
});
addEventListener("popstate", () => location.reload());
