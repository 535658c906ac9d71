import "../../shell/shell";
import "./style.css";
import type { GameSummary } from "../../api-types";
import { createFileInput, listenForFileDrop } from "../../shell/components";
import { confirmAction } from "../../shell/dialog";
import { createElement, getElementById, renderChildren, renderText, setHiddenWhen } from "../../shell/dom";
import { showToast } from "../../shell/shell";
import { formatList, formatText } from "../../shell/text";
import { createMyGameRow, isGameOver } from "./row";
import { GameListStore } from "./store";

const store = new GameListStore();

for (const state of ["running", "finished"]) {
  const listGames = () => store.games.filter((game) => isGameOver(game) === (state === "finished"));
  const createRows = () => listGames().map((game) => createMyGameRow(game, () => confirmForget(game)));
  const section = setHiddenWhen(getElementById(state), () => listGames().length === 0);
  section.append(renderChildren(createElement("ul", { class: "game-list" }), createRows));
}
setHiddenWhen(getElementById("nothing"), () => store.games.length > 0 || store.hasOlder || store.isLoading);
setHiddenWhen(getElementById("older"), () => !store.hasOlder || store.isLoading);
renderText(getElementById("list-error"), () => store.errorMessage);

async function confirmForget(game: GameSummary): Promise<void> {
  const question = formatText(`page.games.forget.${isGameOver(game) ? "finished" : "running"}`);
  if (await confirmAction(formatText("page.games.forget"), question)) await store.forgetGame(game.id);
}

async function importRecords(files: readonly File[]): Promise<void> {
  const { ids, fileNames } = await store.importRecords(files);
  if (ids.length === 0) return;
  document.querySelector<HTMLElement>(`[data-game="${ids[0]}"] .row > :last-child`)?.focus();
  const params = { files: formatList(fileNames, { type: "unit" }), count: ids.length };
  showToast(
    formatText(ids.length > fileNames.length ? "page.games.imported_games" : "page.games.imported_files", params),
  );
}

const fileInput = createFileInput(".json,application/json", importRecords, true);
getElementById("import").after(fileInput);
getElementById("import").addEventListener("click", () => fileInput.click());
getElementById("older").addEventListener("click", () => store.loadOlder());
listenForFileDrop(importRecords);
// A page restored from the back/forward cache may list stale games.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
