import type { BlocksCharacter } from "../../api-types";
import {
  type Child,
  createDiv,
  createElement,
  createParagraph,
  createSVGElement,
  getElementById,
} from "../../shell/dom";
import { watchValue } from "../../shell/reactive";
import { announceMessage } from "../../shell/shell";
import { formatSentence, formatText, joinSentences } from "../../shell/text";
import { createButton } from "../../shell/widgets";
import { drawCharacter } from "./characters";
import { formatExact } from "./format";
import type { BlocksStore } from "./store";

/** Shows the start, pause or game-over panel over the field whenever no game is running. */
export function mountOverlay(store: BlocksStore): void {
  const createStartButton = (label: "play" | "play_again" | "restart", className?: string) =>
    createButton(formatText(`page.blocks.${label}`), () => store.startGame(), className);
  watchValue(
    () => [store.phase, store.result, store.dataSet] as const,
    ([phase, result]) => {
      getElementById("overlay").hidden = phase === "playing";
      if (phase === "ready")
        showOverlay(
          formatText("page.blocks.ready"),
          [createCharacterPicker(store)],
          createStartButton("play", "primary"),
        );
      if (phase === "paused") {
        const resumeButton = createButton(formatText("page.blocks.resume"), () => store.resumeGame(), "primary");
        showOverlay(formatText("page.blocks.paused"), [], resumeButton, createStartButton("restart"));
      }
      if (!result) return;
      const { score, isBest, reason } = result;
      const title = formatText("page.blocks.game_over");
      const text = formatText(`page.blocks.${isBest ? "best_result" : "result"}`, {
        count: score,
        points: formatExact(score),
      });
      const body = [
        reason && createParagraph(reason, "error"),
        createParagraph(text, "result"),
        createCharacterPicker(store),
      ];
      showOverlay(title, body, createStartButton("play_again", "primary"));
      announceMessage(joinSentences(formatSentence(title), reason, formatSentence(text)));
    },
  );
}

/** Fills the overlay and focuses `primaryButton`, so that Enter or Space presses it. */
function showOverlay(title: string, body: Child[], primaryButton: HTMLElement, secondaryButton?: HTMLElement): void {
  const buttons = createDiv("row", primaryButton, secondaryButton);
  getElementById("overlay").replaceChildren(createDiv("panel stack", createElement("h2", {}, title), ...body, buttons));
  if (!document.activeElement?.matches("select")) primaryButton.focus({ preventScroll: true });
}

function createCharacterPicker(store: BlocksStore): HTMLElement {
  const describeCharacter = ({ about, lives }: BlocksCharacter) =>
    formatText("page.blocks.character_description", { about, count: lives });
  const description = createParagraph(describeCharacter(store.character), "muted");
  const options = store.config.characters.map((character) => {
    const { id, name } = character;
    const radio = createElement("input", {
      type: "radio",
      name: "character",
      value: id,
      checked: character === store.character,
    });
    radio.addEventListener("change", () => {
      description.textContent = describeCharacter(character);
      store.selectCharacter(character);
    });
    const portrait = createSVGElement("svg", { viewBox: "-36 -54 76 58", "aria-hidden": "true" }, drawCharacter(id));
    return createElement("label", {}, radio, portrait, name);
  });
  const attributes = { class: "characters", role: "radiogroup", "aria-label": formatText("page.blocks.character") };
  return createDiv("stack", createElement("div", attributes, ...options), description);
}
