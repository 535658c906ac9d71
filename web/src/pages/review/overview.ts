import { effect, signal } from "@preact/signals-core";
import type { ReviewedShot } from "../../api-types";
import { createBoundSelect } from "../../shell/components";
import {
  type Child,
  createDiv,
  createElement,
  createParagraph,
  createSpan,
  renderChildren,
  setText,
} from "../../shell/dom";
import { formatList, formatNodes, formatPercent, formatTerm, formatText, joinSentences } from "../../shell/text";
import { createButton, createField, createSelect, type SelectOption } from "../../shell/widgets";
import { createGradeBadge } from "./card";
import type { ReviewController } from "./review-controller";

const formatFault = (fault: string) => formatTerm("page.review.fault.", fault);

/** Creates the rack's overview: the review's progress and the costliest shots. */
export function createOverview(replay: ReviewController): HTMLElement {
  const { reviewCache } = replay;
  const isBotBySeat = replay.stateBefore.players.map(({ bot }) => Boolean(bot));
  const seatFilter = signal(isBotBySeat[0] === isBotBySeat[1] ? "" : String(isBotBySeat.indexOf(false)));
  const seats = [0, 1].map((seat): SelectOption => [String(seat), replay.getPlayerName(seat)]);
  const options: SelectOption[] = [["", formatText("page.review.both_players")], ...seats];
  const seatSelect = createSelect("whose", options, seatFilter.value, (seat) => {
    seatFilter.value = seat;
  });
  seatSelect.ariaLabel = formatText("page.review.seat_filter");
  const listReviews = () =>
    replay.shotSeqs
      .flatMap((seq) => reviewCache.getReview(seq) ?? [])
      .filter(({ seat }) => !seatFilter.value || String(seat) === seatFilter.value);
  const countReviewed = () => replay.shotSeqs.filter((seq) => reviewCache.getResult(seq)).length;

  const list = renderChildren(createDiv("costliest"), () => {
    const { length } = replay.shotSeqs;
    const costly = listReviews().filter(({ cost }) => cost >= 0.005);
    const emptyText = formatText(length > 0 ? "page.review.no_costly_shots" : "page.review.rack_without_shots");
    if (costly.length === 0 && countReviewed() === length) return [createParagraph(emptyText, "muted")];
    costly.sort((a, b) => b.cost - a.cost);
    return costly.slice(0, 3).map((review) => createCostlyShotRow(replay, review));
  });
  const summary = createParagraph("", "muted");
  const progress = createElement("progress", { "aria-label": formatText("page.review.progress") });
  effect(() => {
    const { length } = replay.shotSeqs;
    Object.assign(progress, { max: length || 1, value: countReviewed(), hidden: countReviewed() === length });
    setText(summary, length > 0 && countReviewed() === length ? summarizeReviews(listReviews()) : "");
  });
  const heading = createDiv("heading", createElement("h2", {}, formatText("page.review.costliest")), seatSelect);
  const children = [heading, progress, list, summary, createRackPicker(replay), createOddsLegend()];
  return createElement("section", { class: "overview", "aria-label": formatText("page.review.overview") }, ...children);
}

function createCostlyShotRow(replay: ReviewController, { seq, seat, grade, cost, faults }: ReviewedShot): HTMLElement {
  const title = formatNodes(faults[0] ? "page.review.costly_shot_with_fault" : "page.review.costly_shot", {
    number: createElement("b", {}, formatText("page.review.move_number", { number: seq + 1 })),
    player: createElement("bdi", {}, replay.getPlayerName(seat ?? 0)),
    fault: formatFault(faults[0]?.fault ?? ""),
  });
  const loss = createSpan("cost", `−${formatPercent(Math.max(cost, 0.01))}`);
  loss.title = formatText("page.review.cost");
  return createButton([createSpan("title", ...title), createGradeBadge(grade), loss], () => {
    replay.goToMove(seq);
    document.querySelector(".verdict")?.scrollIntoView({ block: "start" });
  });
}

/** Returns the count of successful shots, and the counts of primary faults in descending order. */
function summarizeReviews(reviews: readonly ReviewedShot[]): string {
  const successes = reviews.filter(({ grade }) => grade === "best" || grade === "good").length;
  const primaryFaults = reviews.flatMap(({ faults }) => faults.slice(0, 1));
  const counts = [...Map.groupBy(primaryFaults, ({ fault }) => fault)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([id, { length }]) => formatText("page.review.fault_count", { fault: formatFault(id), count: length }));
  return joinSentences(
    formatText("page.review.success_count", { successes, count: reviews.length }),
    counts.length > 0 && formatText("page.review.faults", { faults: formatList(counts, { type: "unit" }) }),
  );
}

function createRackPicker(replay: ReviewController): Child {
  const findFirstShot = (rack: string) =>
    replay.moves.findIndex(({ shot, state }) => shot && String(state.rack) === rack);
  const racks = [...new Set(replay.moves.flatMap(({ shot, state }) => (shot ? String(state.rack) : [])))];
  if (racks.length < 2) return undefined;
  const options = racks.map(
    (rack): SelectOption => [rack, formatText("page.review.rack_number", { rack, total: racks.length })],
  );
  const goToRack = (rack: string) => replay.goToMove(findFirstShot(rack));
  const picker = createBoundSelect("rack", options, () => String(replay.stateBefore.rack), goToRack);
  return createField(formatText(`page.review.rack_picker.${replay.game.traits.rack_term}`), picker);
}

function createOddsLegend(): HTMLElement {
  const terms = (["pot", "scratch", "next", "reply", "win"] as const).flatMap((name) => [
    createElement("dt", {}, formatText(`page.review.odds.${name}`)),
    createElement("dd", {}, formatText(`page.review.legend.${name}`)),
  ]);
  return createElement(
    "details",
    {},
    createElement("summary", {}, formatText("page.review.legend.title")),
    createParagraph(formatText("page.review.legend.introduction")),
    createElement("dl", {}, ...terms),
    createParagraph(formatText("page.review.legend.paths")),
  );
}
