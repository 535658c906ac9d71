import "./ball-chip.css";
import type { GameInfo } from "../api-types";
import { createElement } from "../shell/dom";
import { formatBallName } from "./names";
import { getBallStyle, getContrastColour } from "./palette";

/** Creates a ball icon for lists and buttons, sized by the inherited font size. */
export function createBallChip(id: string, tableKind: string): HTMLElement {
  const { colour, pattern, text } = getBallStyle(id, tableKind);
  const chip = createElement("span", {
    class: `chip ${pattern}`,
    role: "img",
    "aria-label": formatBallName(id),
    "data-text": text,
  });
  chip.style.setProperty("--ball", colour);
  chip.style.color = getContrastColour(colour);
  return chip;
}

/** Creates a decorative icon of three balls for a game. */
export function createGameEmblem({ emblem, table_kinds: [tableKind = "pool"] }: GameInfo["traits"]): HTMLElement {
  const balls = emblem.map((id) => id && createBallChip(id, tableKind));
  return createElement("span", { class: "emblem", "aria-hidden": "true" }, ...balls);
}
