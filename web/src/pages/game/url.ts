// Keeps the URL and history.state sufficient for a reload to reopen the same game.

import type { CreateGameRequest } from "../../api-types";
import { addLanguage } from "../../shell/text";
import { lastSetup } from "./preferences";
import type { GameTarget } from "./store/session";

/** Returns the game that the URL or history.state identifies, or else the setup of a new local two-player game. */
export function readTarget(): GameTarget {
  const id = /^\/g\/([^/]+)$/.exec(location.pathname)?.[1];
  if (id) return { id };
  const draft: GameTarget | null = history.state;
  if (draft?.setup) return draft;
  // The server validates the game name.
  const game = (new URLSearchParams(location.search).get("game")?.toLowerCase() ||
    undefined) as CreateGameRequest["game"];
  return { setup: { game, aids: lastSetup.value.aids } };
}

/** Pushes a history entry after a stored game. A draft's entry is replaced, because a draft cannot be reopened. */
export function writeTarget(target: GameTarget): void {
  const { id, setup } = target;
  const { pathname, search } = location;
  if (!setup && pathname === `/g/${id}`) return;
  const draftURL = setup?.game ? `/?game=${encodeURIComponent(setup.game)}` : `/${search}`;
  const url = addLanguage(setup ? draftURL : `/g/${id}`);
  history[pathname === "/" ? "replaceState" : "pushState"](setup ? target : null, "", url);
}
