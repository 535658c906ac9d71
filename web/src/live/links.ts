import type { GameSummary } from "../api-types";
import { createElement } from "../shell/dom";
import { createIcon, icons } from "../shell/icons";
import { formatText } from "../shell/text";
import { setLabel } from "../shell/widgets";

export const getGamePath = (id: string) => `/g/${id}`;

export const getReplayPath = (id: string) => `/g/${id}/replay`;

/** Creates an icon-only link, styled like createIconButton's button. */
export function createIconLink(iconPath: string, label: string, href: string): HTMLAnchorElement {
  return setLabel(createElement("a", { class: "button icon-button", href }, createIcon(iconPath)), label);
}

export function createExportLink(id: string): HTMLAnchorElement {
  const link = createIconLink(icons.save, formatText("page.list.export"), `/api/games/${id}/record`);
  link.download = "";
  return link;
}

type ReviewableGame = Pick<GameSummary, "id" | "seq" | "players" | "match_winner">;

/** Returns undefined if the game cannot be reviewed: it has no moves, or it is between people and unfinished. */
export function getReviewPath({ id, seq, players, match_winner: winner }: ReviewableGame): string | undefined {
  return seq > 0 && (winner !== null || players.some(({ bot }) => bot)) ? `/g/${id}/review` : undefined;
}

export function createReviewLink(game?: ReviewableGame): HTMLElement | null {
  const path = game && getReviewPath(game);
  return path ? createIconLink(icons.coach, formatText("page.list.review"), path) : null;
}
