import type { ReviewedShot } from "../../api-types";
import { createElement, createSVGElement, renderChildren } from "../../shell/dom";
import { formatPercent, formatText } from "../../shell/text";
import type { ReviewController } from "./review-controller";

/** Converts `probability`, the shooter's win probability, to that of seat 0. */
const toSeat0Probability = ({ seat }: ReviewedShot, probability: number) =>
  seat === 0 ? probability : 1 - probability;

/** Creates the graph of win probability after each shot of the displayed rack. A press or a drag selects a shot. */
export function createWinGraph(replay: ReviewController): HTMLElement {
  const element = createElement("div", { class: "graph", role: "slider", tabindex: 0 });
  element.ariaLabel = formatText("page.review.graph.label");
  const selectShotAtPointer = ({ clientX, buttons }: PointerEvent) => {
    const { left, width } = element.getBoundingClientRect();
    const { shotSeqs } = replay;
    const seq = shotSeqs[Math.floor(((clientX - left) / width) * shotSeqs.length)];
    if (buttons === 1 && seq !== undefined && seq !== replay.moveIndex) replay.goToMove(seq);
  };
  element.addEventListener("pointerdown", selectShotAtPointer);
  element.addEventListener("pointermove", selectShotAtPointer);

  return renderChildren(element, () => {
    const { shotSeqs, review, moveIndex } = replay;
    const [number, player] = [moveIndex + 1, replay.getPlayerName(0)];
    const odds = review ? formatPercent(toSeat0Probability(review, review.after)) : "";
    const code = review ? "page.review.graph.move_with_odds" : "page.review.graph.move";
    element.ariaValueText = formatText(code, { number, player, odds });
    Object.assign(element, { ariaValueMin: 1, ariaValueMax: replay.moves.length, ariaValueNow: number });
    const reviews = shotSeqs.map((seq) => replay.reviewCache.getReview(seq));
    const [shotIndex, span] = [shotSeqs.indexOf(moveIndex), 1 / shotSeqs.length];
    const cursor = createElement("i", { class: "cursor" });
    setPercentProperties(cursor, { at: (shotIndex + 0.5) * span, span });
    return [
      createCurve(reviews),
      shotIndex >= 0 && cursor,
      ...[0, 1].map((seat) => createElement("bdi", { class: `side seat${seat}` }, replay.getPlayerName(seat))),
      ...reviews.map((shot, i) => shot && createShotMarker(shot, (i + 0.5) * span, shotSeqs.length)),
    ];
  });
}

/** Draws a filled area for each run of consecutive reviewed shots. A shot's point is at the centre of its column. */
function createCurve(reviews: (ReviewedShot | undefined)[]): SVGElement {
  let area = "";
  let line = "";
  for (const [i, review] of reviews.entries()) {
    if (!review) continue;
    const y = 1 - toSeat0Probability(review, review.after);
    if (!reviews[i - 1]) {
      const start = `${i} ${1 - toSeat0Probability(review, review.best)}`;
      area += `M${i} .5L${start}`;
      line += `M${start}`;
    }
    const segment = `L${i + 0.5} ${y}${reviews[i + 1] ? "" : `H${i + 1}`}`;
    area += segment + (reviews[i + 1] ? "" : "V.5z");
    line += segment;
  }
  // Each half of the graph clips the same area and fills it with its player's colour.
  const createHalf = (seat: number) =>
    createSVGElement(
      "svg",
      { y: `${50 * seat}%`, height: "50%", viewBox: `0 ${seat / 2} ${reviews.length} .5`, preserveAspectRatio: "none" },
      createSVGElement("path", { class: `area seat${seat}`, d: area }),
      createSVGElement("path", { class: "line", d: line }),
    );
  return createSVGElement("svg", { "aria-hidden": "true" }, createHalf(0), createHalf(1));
}

function createShotMarker(review: ReviewedShot, xFraction: number, shotCount: number): HTMLElement | undefined {
  const { grade, seq, after } = review;
  const isSevere = grade === "mistake" || grade === "blunder";
  if (!isSevere && shotCount > 60) return undefined;
  const title = formatText("page.review.graph.marker", {
    number: seq + 1,
    grade: formatText(`page.review.grade.${grade}`),
  });
  const element = createElement("i", { class: `dot ${grade}`, title });
  return setPercentProperties(element, { at: xFraction, chance: toSeat0Probability(review, after) });
}

function setPercentProperties(element: HTMLElement, fractions: Record<string, number>): HTMLElement {
  for (const [name, fraction] of Object.entries(fractions))
    element.style.setProperty(`--${name}`, `${100 * fraction}%`);
  return element;
}
