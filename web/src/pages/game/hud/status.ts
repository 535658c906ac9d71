import "./status.css";
import { effect } from "@preact/signals-core";
import { createDiv, createElement, createParagraph, renderChildren, renderText, setText } from "../../../shell/dom";
import { preventHeightShrink } from "../../../shell/min-height";
import { watchValue } from "../../../shell/reactive";
import { formatText, joinSentences } from "../../../shell/text";
import { createGroup } from "../../../shell/widgets";
import type { GamePage } from "../page";
import type { GameStore } from "../store/game-store";
import {
  describeClockPause,
  describeCommentary,
  describeConnection,
  describePrompt,
  describeResult,
  describeRuling,
} from "../text";
import { createFoulButton, markFoulContact } from "./fouls";

/** How long the winner banner stays visible. */
const bannerDurationMs = 3500;

/** Creates the last ruling, the prompt, the winner banner and, after later shots, a summary of the rack's last foul. */
export function createStatusLines(page: GamePage): HTMLElement[] {
  const { store, controller } = page;
  // A ruling stays visible during the opponent's shot, since a bot may shoot before the player has read it.
  const isOwnShotPlaying = () => store.controlsSeat(store.animatingMove?.seat ?? null);
  const isFoulCurrent = () => store.timeline.lastFoul?.state.seq === store.state.seq;
  const ruling = renderChildren(createParagraph("", "ruling"), () => {
    if (isOwnShotPlaying()) return [];
    if (isFoulCurrent()) return [createFoulButton(page, "full")];
    const state = controller.playback.isPaused ? store.timeline.lastFoul?.state : store.state;
    return [describeRuling(store, state?.ruling)];
  });
  const notes = renderChildren(createDiv("notes"), () => [
    store.rackKey !== undefined && (isOwnShotPlaying() || !isFoulCurrent()) && createFoulButton(page, "brief"),
  ]);
  const prompt = createParagraph("", "prompt");
  effect(() => {
    setText(prompt, getPromptLine(page));
    prompt.classList.toggle("offline", describeConnection(store.nextSession ?? store.session) !== "");
  });
  markFoulContact(page);
  const status = createGroup("status", formatText("page.game.referee"), ruling, prompt, controller.warningElement);
  return [preventHeightShrink(createDiv("referee", notes, status), () => store.turnKey), createWinnerBanner(store)];
}

function getPromptLine({ store, controller }: GamePage): string {
  const connectionText = describeConnection(store.nextSession ?? store.session);
  if (connectionText) return connectionText;
  if (controller.playback.isPaused) return formatText("page.game.foul_moment");
  if (store.animatingMove) return describeCommentary(store, store.animatingMove.says);
  return joinSentences(describeClockPause(store), describePrompt(store));
}

function createWinnerBanner(store: GameStore): HTMLElement {
  const element = renderText(createElement("div", { class: "banner", "aria-hidden": "true" }), () =>
    describeResult(store),
  );
  watchValue(
    () => (store.rackKey ? undefined : store.turnKey),
    (finishedTurn) => {
      element.hidden = finishedTurn === undefined;
      const timer = setTimeout(() => element.toggleAttribute("hidden", true), bannerDurationMs);
      return () => clearTimeout(timer);
    },
  );
  return element;
}
