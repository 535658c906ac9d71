import { effect } from "@preact/signals-core";
import { createElement, createSpan, getElementById, renderChildren, setText } from "../../shell/dom";
import { createIcon } from "../../shell/icons";
import { formatText } from "../../shell/text";
import { getBestScores } from "./best-scores";
import { formatExact } from "./format";
import type { BlocksStore, GameStats } from "./store";

const heartIconPath = "M12 20C5 15 3 11.7 3 8.8A4.7 4.7 0 0112 7a4.7 4.7 0 019 1.8c0 2.9-2 6.2-9 11.2z";

export function mountScoreboard(store: BlocksStore): void {
  effect(() => showStats(store.stats, store.character.lives));
  renderChildren(getElementById("bests"), () => {
    const scores = getBestScores(store.dataSet).map(formatExact);
    return (scores.length > 0 ? scores : [formatText("page.blocks.no_best_scores")]).map((text) =>
      createElement("li", {}, text),
    );
  });
}

function showStats({ score, multiplier, level, lives }: GameStats, maxLives: number): void {
  setText(getElementById("score"), formatExact(score));
  setText(getElementById("multiplier"), `×${multiplier}`);
  setText(getElementById("level"), String(level));
  const element = getElementById("lives");
  const accessibleText = formatText("page.blocks.life_count", { lives, total: maxLives });
  if (element.textContent === accessibleText) return;
  const hearts = Array.from({ length: maxLives }, () => createIcon(heartIconPath));
  for (const lostHeart of hearts.slice(lives)) lostHeart.classList.add("lost");
  element.replaceChildren(createSpan("visually-hidden", accessibleText), ...hearts);
}
