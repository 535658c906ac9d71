import "./plan-list.css";
import type { PracticePlan } from "../api-types";
import { createElement, createSpan } from "../shell/dom";
import { capitalizeText, formatPercent, formatTerm, formatText } from "../shell/text";
import { createButton, setPressed } from "../shell/widgets";
import { createBallChip } from "../table/ball-chip";
import { formatPocketLabel } from "../table/names";
import { formatStroke } from "./format";

function formatPlanTitle({ kind, pocket: pocketId }: PracticePlan): string {
  const [name, pocket] = [formatTerm("page.coach.shot_kind.", kind), pocketId && formatPocketLabel(pocketId)];
  if (!pocket) return name;
  return kind === "direct" ? capitalizeText(pocket) : formatText("page.coach.shot_into_pocket", { name, pocket });
}

/** Lists the solver's `plans` with their success probabilities, one button each. */
export function createPlanList<T extends PracticePlan>(
  plans: readonly T[],
  tableKind: string,
  onSelect: (plan: T) => void,
) {
  const buttons = plans.map((plan, index) => {
    const isScoringShot = plan.ball !== undefined || plan.kind === "three-cushion";
    const notes = [formatStroke(plan.shot, plan.ball_speed)];
    if (plan.scratch >= 0.015) notes.push(formatText("page.coach.scratch_odds", { odds: formatPercent(plan.scratch) }));
    const label = [
      plan.ball && createBallChip(plan.ball, tableKind),
      createSpan("description", formatPlanTitle(plan), createElement("small", {}, notes.join(" · "))),
      isScoringShot && createElement("b", {}, formatPercent(plan.pot)),
    ];
    return createButton(label, () => {
      for (const [i, other] of buttons.entries()) setPressed(other, i === index);
      onSelect(plan);
    });
  });
  return createElement("ol", { class: "found" }, ...buttons.map((element) => createElement("li", {}, element)));
}
