// The lists of games in the lobby and in My games.
import "./game-list.css";
import type { GameSummary } from "../api-types";
import { type Child, createDiv, createElement } from "../shell/dom";
import { formatText } from "../shell/text";
import { createGameEmblem } from "../table/ball-chip";
import { formatTableName } from "../table/names";

/** Wraps the player's name in <bdi>, so that a right-to-left name does not reorder the surrounding text. */
export function createPlayerName({ players }: GameSummary, seat: 0 | 1): HTMLElement {
  return createElement("bdi", {}, players[seat].open ? formatText("page.list.open_seat") : players[seat].name);
}

/** Returns the game's title, followed by a label for each notable setting. */
export function listGameTerms({ title, table, settings }: GameSummary): string[] {
  return [
    title,
    table.startsWith("pool") && formatTableName(table),
    settings.points && formatText("page.list.points", { points: settings.points }),
    settings.race > 1 && formatText("page.list.race", { count: settings.race }),
    settings.clock > 0 && formatText("page.list.clock", { seconds: settings.clock }),
    settings.aids !== "short" && formatText(`page.list.aids.${settings.aids}`),
  ].filter((term) => typeof term === "string");
}

export function createGameRow(game: GameSummary, headline: Child[], details: Child[], actions: Child[]): HTMLElement {
  return createElement(
    "li",
    { class: "card", "data-game": game.id },
    createGameEmblem(game.traits),
    createDiv("about", createElement("h3", {}, ...headline), ...details),
    createDiv("row", ...actions),
  );
}
