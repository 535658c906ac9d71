import { effect } from "@preact/signals-core";
import type { PlayedMove } from "../../api-types";
import { createElement, createParagraph, renderText } from "../../shell/dom";
import { preventHeightShrink } from "../../shell/min-height";
import { formatList, formatNumber, formatText } from "../../shell/text";
import { createGroup } from "../../shell/widgets";
import { formatBallName, formatPocketLabel } from "../../table/names";
import type { ReplayController } from "./replay-controller";
import { describeOutcome } from "./text";

/** Creates the caption: the stroke's parameters and, once the balls have stopped, the ruling. */
export function createCaption(replay: ReplayController): HTMLElement {
  const ruling = renderText(createElement("p", { "aria-live": "polite" }), () => describeMove(replay));
  effect(() => {
    ruling.classList.toggle("error", replay.phase === "after" && Boolean(replay.currentMove?.state.ruling?.foul));
  });
  const stroke = renderText(createParagraph("", "muted"), () => describeShot(replay.currentMove));
  return preventHeightShrink(
    createGroup("caption", formatText("page.replay.caption"), ruling, stroke),
    () => undefined,
  );
}

function describeMove(replay: ReplayController): string {
  const { currentMove, state } = replay;
  if (!currentMove) return formatText("page.replay.no_moves");
  if (replay.phase === "after")
    return (
      describeOutcome(replay, state) ||
      formatText(`page.replay.new_rack.${replay.game.traits.rack_term}`, { number: state.rack })
    );
  const name = replay.getPlayerName(currentMove.seat ?? 0);
  if (state.opening) return formatText("page.game.opponent_breaks", { name });
  return formatText("page.game.opponent_on", { name, targets: state.prompt.on_text });
}

function describeShot(move: PlayedMove | undefined): string {
  if (!move?.shot) return "";
  const { stroke, call, safety, push, nominate } = move.shot;
  const formatOffset = (offset: number, direction: "top" | "bottom" | "left" | "right") =>
    offset >= 0.005 ? [formatText(`page.replay.shot.offset.${direction}`, { radii: formatNumber(offset, 2) })] : [];
  const offsets = [
    ...formatOffset(Math.abs(stroke.top), stroke.top > 0 ? "top" : "bottom"),
    ...formatOffset(Math.abs(stroke.side), stroke.side > 0 ? "right" : "left"),
  ];
  const parts = [
    move.ball_speed !== undefined && formatText("page.replay.shot.speed", { speed: formatNumber(move.ball_speed, 1) }),
    formatList(offsets, { type: "unit" }) || formatText("page.coach.tip.centre_centre"),
    stroke.elevation >= 0.5 && formatText("page.replay.shot.elevation", { degrees: Math.round(stroke.elevation) }),
    call &&
      formatText("page.replay.shot.call", { ball: formatBallName(call.ball), pocket: formatPocketLabel(call.pocket) }),
    nominate && formatText("page.replay.shot.nomination", { ball: formatBallName(nominate) }),
    safety && formatText("page.replay.shot.safety"),
    push && formatText("page.replay.shot.push_out"),
  ];
  return parts.filter(Boolean).join(" · ");
}
