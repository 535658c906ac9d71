import "../../shell/shell";
import { effect } from "@preact/signals-core";
import type { GameSummary } from "../../api-types";
import { createGameRow, createPlayerName, listGameTerms } from "../../live/game-list";
import { getGamePath } from "../../live/links";
import { createParagraph, getElementById, renderText, setHiddenWhen } from "../../shell/dom";
import { watchChanges } from "../../shell/reactive";
import { isSeated } from "../../shell/seats";
import { announceMessage } from "../../shell/shell";
import { formatSentence, formatText } from "../../shell/text";
import { createLinkButton } from "../../shell/widgets";
import { LobbyStore } from "./store";

const pollIntervalMs = 3000;

const store = new LobbyStore();
const rowsById = new Map<string, HTMLElement>();

function createTableRow(table: GameSummary): HTMLElement {
  const isOwnTable = isSeated(table.id);
  const host = createPlayerName(table, table.players[0].open ? 1 : 0);
  const action = isOwnTable ? formatText("page.lobby.return") : formatText("page.lobby.join");
  const link = createLinkButton(action, getGamePath(table.id), !isOwnTable);
  link.ariaLabel = formatText("page.lobby.link_label", { action, host: host.textContent, game: table.title });
  return createGameRow(table, [host], [createParagraph(listGameTerms(table).join(" · "), "muted")], [link]);
}

/** Unchanged rows stay in the document, so that none loses the focus. */
function renderRows(tables: readonly GameSummary[]): void {
  for (const [id, row] of rowsById) {
    if (tables.some((table) => table.id === id)) continue;
    row.remove();
    rowsById.delete(id);
  }
  for (const table of tables) {
    const [oldRow, row] = [rowsById.get(table.id), createTableRow(table)];
    if (oldRow?.isEqualNode(row)) continue;
    rowsById.set(table.id, row);
    if (oldRow) oldRow.replaceWith(row);
    else getElementById("tables").append(row);
  }
}

async function pollLobby(): Promise<void> {
  if (!document.hidden || !store.tables) await store.refreshTables();
  setTimeout(pollLobby, pollIntervalMs);
}

effect(() => renderRows(store.tables ?? []));
setHiddenWhen(getElementById("nothing"), () => store.tables?.length !== 0);
renderText(
  getElementById("list-error"),
  () => store.errorMessage && formatText("page.lobby.retrying", { reason: formatSentence(store.errorMessage) }),
);
watchChanges(
  () => store.tables,
  (tables = [], previous) => {
    for (const { id, title } of tables)
      if (previous?.every((table) => table.id !== id)) announceMessage(formatText("page.lobby.new_table", { title }));
  },
);
// A hidden page does not poll, so its list is stale when it becomes visible.
document.addEventListener("visibilitychange", () => document.hidden || void store.refreshTables());
void pollLobby();
