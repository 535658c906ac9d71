import type { ReplayResponse } from "../../api-types";
import { getGamePath } from "../../live/links";
import { fetchJSON } from "../../shell/api";
import { showLoadError } from "../../shell/components";
import { type Child, filterChildren } from "../../shell/dom";
import { watchChanges } from "../../shell/reactive";
import { mainElement, setTitle, toolbarElement } from "../../shell/shell";
import { formatText } from "../../shell/text";
import { createLinkButton } from "../../shell/widgets";
import { createScoreboard } from "../game/hud/scoreboard";
import { listenForKeys } from "./controls";
import type { ReplayController } from "./replay-controller";

/** Fetches all pages of moves of the game whose id is in the URL. */
export async function fetchReplay(): Promise<ReplayResponse> {
  const fetchPage = (from: number) => fetchJSON<ReplayResponse>(`/api/games/${getGameId()}/replay?from=${from}`);
  let { game, start, moves, next } = await fetchPage(0);
  while (next) {
    const page = await fetchPage(next);
    moves.push(...page.moves);
    next = page.next;
  }
  return { game, start, moves };
}

export const getGameId = () => location.pathname.split("/")[2];

/** Converts the URL's 1-based fragment to a move index. */
export const readMoveIndexFromURL = () => (Number.parseInt(location.hash.slice(1), 10) || 1) - 1;

/** Mounts the replay or review page: `content` in the main area, and the scoreboard and `links` in the top bar. */
export function mountReplay(replay: ReplayController, page: "replay" | "review", content: Node[], links: Child[] = []) {
  const { tableController, game } = replay;
  setTitle(formatText(`page.replay.title.${page}`, { game: game.title }));
  tableController.element.classList.add("passive");
  tableController.surface.ariaLabel = formatText(`page.replay.table_help.${page}`);
  mainElement.replaceChildren(...content);
  toolbarElement.before(createScoreboard(replay));
  const tableLink = createLinkButton(formatText("page.replay.open_table"), getGamePath(game.id));
  toolbarElement.append(...tableController.toolButtons, ...filterChildren(links), tableLink);
  listenForKeys(replay);
  syncMoveWithURL(replay);
  tableController.surface.focus();
}

export function showReplayError(heading: string, error: unknown): void {
  showLoadError(heading, error, createLinkButton(formatText("page.title.games"), "/games", true));
}

/** Keeps the URL's fragment and the displayed move in sync, so that a link or a reload opens the same shot. */
function syncMoveWithURL(replay: ReplayController): void {
  const goToURLMove = () => replay.goToMove(readMoveIndexFromURL());
  addEventListener("hashchange", goToURLMove);
  goToURLMove();

  let timer = 0;
  watchChanges(
    () => replay.moveIndex,
    (index) => {
      // Debounced, because Safari throws when key repeat calls replaceState too often.
      clearTimeout(timer);
      timer = setTimeout(() => history.replaceState(null, "", `#${index + 1}`), 300);
    },
  );
}
