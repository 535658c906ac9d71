import { effect } from "@preact/signals-core";
import type { PlayedMove } from "../../api-types";
import { createElement, createSpan } from "../../shell/dom";
import { formatNumber, formatText } from "../../shell/text";
import { createButton } from "../../shell/widgets";
import { createBallChip } from "../../table/ball-chip";
import type { ReplayController } from "./replay-controller";
import { describeOutcome } from "./text";

/** Creates a row with a button for each move, which shows its player, its potted balls and any foul. */
export function createMoveStrip(replay: ReplayController): HTMLElement {
  const buttons = replay.moves.map((played, index) => createMoveButton(replay, played, index));
  const strip = createElement("nav", { class: "strip", "aria-label": formatText("page.replay.moves") }, ...buttons);
  strip.addEventListener("wheel", ({ deltaY }) => strip.scrollBy(deltaY, 0), { passive: true });
  let current: HTMLElement | undefined;
  effect(() => {
    const selected = buttons[replay.moveIndex];
    if (!selected || selected === current) return;
    // Roving tabindex: the strip is one tab stop, and the arrow keys move within it.
    if (current) Object.assign(current, { ariaCurrent: null, tabIndex: -1 });
    current = Object.assign(selected, { ariaCurrent: "step", tabIndex: 0 });
    if (strip.contains(document.activeElement)) selected.focus();
    selected.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
  return strip;
}

function createMoveButton(replay: ReplayController, { seat, move, state }: PlayedMove, index: number): HTMLElement {
  const { ruling } = state;
  const potted = (ruling?.potted ?? []).map((ball) => createBallChip(ball, replay.game.table.kind));
  const outcome = createSpan(
    "outcome",
    ...potted,
    (move.concede || move.forfeit) &&
      (state.closed ? formatText("page.replay.closed_table") : formatText("page.replay.conceded")),
    ruling?.foul && formatText("page.replay.foul"),
  );
  const player = createElement("bdi", {}, replay.getPlayerName(seat ?? 0));
  const playerLabel = createSpan("mover", createElement("b", {}, formatNumber(index + 1)), " ", player);
  const element = createButton([playerLabel, outcome], () => replay.goToMove(index), seat ? "second" : undefined);
  element.tabIndex = -1;
  element.title = describeOutcome(replay, state);
  return element;
}
