import { effect, untracked } from "@preact/signals-core";
import type { PracticeMenuItem, ReviewedShot, ReviewedStroke } from "../../api-types";
import { createBoundSelect } from "../../shell/components";
import { type Child, createDiv, createElement, createParagraph, createSpan, renderChildren } from "../../shell/dom";
import { createIcon, icons } from "../../shell/icons";
import { formatNodes, formatNumber, formatPercent, formatSentence, formatText } from "../../shell/text";
import { createButton, setPressed } from "../../shell/widgets";
import { describeOutcome } from "../replay/text";
import { createContactDiagram } from "./contact-diagram";
import { createIntentPicker } from "./intent-picker";
import { setReviewSkill } from "./review-cache";
import { type ReviewController, roleColours, type StrokeRole } from "./review-controller";

/** Each grade has a symbol, so that it does not depend on colour alone. */
const gradeSymbols = { best: "★", good: "✓", lucky: "!?", try: "=", slip: "?!", mistake: "?", blunder: "??" };

export function createGradeBadge(grade: ReviewedShot["grade"]): HTMLElement {
  const symbol = createElement("b", { "aria-hidden": "true" }, grade === "ungraded" ? "–" : gradeSymbols[grade]);
  return createSpan(`grade ${grade}`, symbol, formatText(`page.review.grade.${grade}`));
}

/** Creates the card that shows the review of the displayed move. */
export function createReviewCard(replay: ReviewController, skills: readonly PracticeMenuItem[]): HTMLElement {
  const retryLink = createElement(
    "a",
    { class: "button primary retry-link" },
    createIcon(icons.restart),
    formatText("page.review.practise_shot"),
  );
  const strokes = renderChildren(createDiv("strokes"), () => renderStrokeRows(replay));
  effect(() => {
    const { role } = replay;
    const link = replay.review?.[role]?.link;
    retryLink.hidden = !link;
    if (link && retryLink.getAttribute("href") !== link) retryLink.href = link;
    for (const row of strokes.querySelectorAll("button")) setPressed(row, row.value === role);
  });
  return createElement(
    "section",
    { class: "verdict", "aria-label": formatText("page.review.card") },
    renderChildren(createElement("div", { class: "review-text", "aria-live": "polite" }), () =>
      renderReviewText(replay),
    ),
    createIntentPicker(replay),
    createSkillPicker(replay, skills),
    strokes,
    retryLink,
  );
}

function createSkillPicker({ reviewCache }: ReviewController, skills: readonly PracticeMenuItem[]): HTMLElement {
  const options = skills.map(({ id, title }) => [id, title] as const);
  const picker = createBoundSelect("skill", options, () => reviewCache.skill, setReviewSkill);
  return createElement("label", { class: "skill" }, createSpan("muted", formatText("page.review.skill")), picker);
}

function renderReviewText(replay: ReviewController): Child[] {
  const { reviewCache, moveIndex, review } = replay;
  const move = replay.moves[moveIndex];
  if (!move) return [createParagraph(formatText("page.review.no_shots"))];
  const number = createSpan("muted", formatText("page.review.move_number", { number: moveIndex + 1 }));
  const player = createElement("bdi", {}, replay.getPlayerName(move.seat ?? 0));
  const heading = createElement("h2", {}, number, player, review && createGradeBadge(review.grade));
  const newRackText = formatText(`page.review.new_rack.${replay.game.traits.rack_term}`);
  if (!move.shot) return [heading, createParagraph(describeOutcome(replay, move.state) || newRackText)];
  if (review) return [heading, ...renderFindings(review, replay.game.table.kind)];
  const result = reviewCache.getResult(moveIndex);
  const errorMessage = result && "error" in result ? result.error : reviewCache.errorMessage;
  if (!errorMessage) return [heading, createParagraph(formatText("page.review.pending"), "muted")];
  const retryButton = createButton(formatText("page.review.retry"), () => reviewCache.retryFailed());
  return [heading, createParagraph(formatSentence(errorMessage), "error"), retryButton];
}

function renderFindings({ summary, faults, advice, best, after, cost }: ReviewedShot, kind: string): Child[] {
  const items = faults.map((finding) => {
    const headline = createElement("strong", {}, finding.headline);
    const text = formatNodes("text.sentences", { first: headline, second: finding.detail });
    return createElement("li", {}, createElement("span", {}, ...text), createContactDiagram(finding, kind));
  });
  const odds = { best: formatPercent(best), after: formatPercent(after) };
  return [
    createParagraph(summary),
    items.length > 0 && createElement("ul", {}, ...items),
    advice && createParagraph(advice),
    cost >= 0.01 && best > after && createParagraph(formatText("page.review.win_odds", odds), "muted"),
  ];
}

function renderStrokeRows(replay: ReviewController): Child[] {
  return (Object.keys(roleColours) as StrokeRole[]).map((role) => {
    const stroke = replay.review?.[role];
    if (!stroke) return undefined;
    const { title, tip, shot } = stroke;
    const params = { speed: formatNumber(stroke.ball_speed, 1), tip, degrees: Math.round(shot.elevation) };
    const roleName = createElement("b", {}, formatText(`page.review.role.${role}`));
    const label = [
      createSpan("title", ...formatNodes("page.review.stroke_title", { role: roleName, title })),
      createSpan("muted", formatText(shot.elevation >= 10 ? "page.review.raised_stroke" : "page.coach.stroke", params)),
      createSpan("odds", ...renderOdds(stroke, replay.game.traits.scoring === "caroms")),
    ];
    const row = createButton(label, () => replay.demonstrateStroke(role));
    row.value = role;
    row.title = formatText("page.review.watch_stroke");
    row.style.setProperty("--line-colour", roleColours[role]);
    // Untracked, so that a role change does not re-render the row that has the focus.
    setPressed(row, role === untracked(() => replay.role));
    return row;
  });
}

function renderOdds(stroke: ReviewedStroke, scoresCaroms: boolean): Child[] {
  const names = scoresCaroms ? (["point"] as const) : (["pot", "scratch"] as const);
  return ([...names, "next", "reply", "win"] as const).map((name) => {
    const probability = stroke[name === "point" ? "pot" : name];
    const label = createElement("small", {}, formatText(`page.review.odds.${name}`));
    return createElement("span", {}, label, " ", probability === undefined ? "–" : formatPercent(probability), " ");
  });
}
