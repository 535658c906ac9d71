import type { GameSummary } from "../../api-types";
import { createGameRow, createPlayerName, listGameTerms } from "../../live/game-list";
import { createExportLink, createIconLink, createReviewLink, getGamePath, getReplayPath } from "../../live/links";
import { describeOutbox } from "../../live/outbox";
import { type Child, createElement, createParagraph, createSpan } from "../../shell/dom";
import { icons } from "../../shell/icons";
import { formatNodes, formatRelativeTime, formatText, joinSentences } from "../../shell/text";
import { createIconButton, createLinkButton } from "../../shell/widgets";

export const isGameOver = (game: GameSummary) => game.match_winner !== null || Boolean(game.closed);

export function createMyGameRow(game: GameSummary, onForget: () => void): HTMLElement {
  const { id, seq } = game;
  const score = createSpan("versus", ` ${formatScore(game)} `);
  const progress = ` · ${formatText("page.games.move_count", { count: seq })} · ${formatRelativeTime(game.updated)}`;
  const terms = [...listGameTerms(game), ...(game.imported ? [formatText("page.games.imported")] : [])];
  const outboxText = describeOutbox(id);
  const details = [
    createElement("p", {}, ...renderGameStatus(game), createSpan("muted", progress)),
    createParagraph(terms.join(" · "), "muted"),
    outboxText && createParagraph(joinSentences(outboxText, formatText("page.games.outbox_note"))),
  ];
  const replayLabel = formatText("page.games.replay");
  return createGameRow(game, [createPlayerName(game, 0), score, createPlayerName(game, 1)], details, [
    isGameOver(game)
      ? createIconLink(icons.eye, formatText("page.games.open_table"), getGamePath(id))
      : seq > 0 && createIconLink(icons.video, replayLabel, getReplayPath(id)),
    createReviewLink(game),
    createExportLink(id),
    createIconButton(icons.trash, formatText("page.games.forget"), onForget),
    isGameOver(game)
      ? createLinkButton(replayLabel, getReplayPath(id))
      : createLinkButton(formatText("page.games.resume"), getGamePath(id), true),
  ]);
}

function formatScore({ settings, racks, score }: GameSummary): string {
  if (settings.race > 1) return racks.join("–");
  return score.some((points) => points !== 0) ? score.join("–") : formatText("page.games.versus");
}

function renderGameStatus(game: GameSummary): Child[] {
  const { match_winner: winner, turn, players } = game;
  if (game.closed) return [formatText("page.games.closed")];
  if (winner !== null) return formatNodes("page.games.winner", { player: createPlayerName(game, winner) });
  if (players.some(({ open }) => open)) return [formatText("page.games.waiting")];
  if (turn === null) return [formatText(`page.games.between.${game.traits.rack_term}`)];
  return formatNodes("page.games.turn", { player: createPlayerName(game, turn) });
}
