import type { PhysicsPocketID } from "../../api-types";
import { getRedNumber } from "../../coach/format";
import { createDiv, createSpan } from "../../shell/dom";
import { watchValue } from "../../shell/reactive";
import { formatText } from "../../shell/text";
import { createButton, createSelect, type SelectOption, setOptions } from "../../shell/widgets";
import { formatBallName, formatPocketLabel } from "../../table/names";
import { findNearest, getDistance, toVec3 } from "../../table/vec";
import { listBallPositions } from "../game/displayed-game";
import type { ReviewController } from "./review-controller";

/** Creates the controls that show the displayed shot's intent, and let the player override it. */
export function createIntentPicker(replay: ReviewController): HTMLElement {
  const { reviewCache, game } = replay;
  const sourceLabel = createSpan("muted");
  const applySelection = () => {
    const [ball, pocket] = [ballSelect.value, pocketSelect.value as PhysicsPocketID];
    reviewCache.overrideIntent(replay.moveIndex, ball ? { purpose: "pot", ball, pocket } : { purpose: "safety" });
  };
  const pocketSelect = createSelect("pocket", [], "", applySelection);
  const ballSelect = createSelect("ball", [], "", (ball) => {
    if (pocketSelect.hidden) pocketSelect.value = findNearestPocket(replay, ball);
    applySelection();
  });
  ballSelect.ariaLabel = formatText("page.review.intent.ball");
  pocketSelect.ariaLabel = formatText("page.review.intent.pocket");
  const undoButton = createButton(formatText("page.review.intent.undo"), () =>
    reviewCache.overrideIntent(replay.moveIndex),
  );
  const element = createDiv("intent", sourceLabel, ballSelect, pocketSelect, undoButton);

  // Replacing the options closes an open menu, so it is done only when they change.
  const getKey = () =>
    JSON.stringify([replay.moveIndex, replay.intent, reviewCache.getIntentOverride(replay.moveIndex)]);
  watchValue(getKey, () => {
    const { moveIndex, review, intent } = replay;
    const intentOverride = reviewCache.getIntentOverride(moveIndex);
    element.hidden = intent?.purpose !== "pot" && intent?.purpose !== "safety";
    const source = !intentOverride && review?.guessed ? "guessed" : "declared";
    sourceLabel.textContent = formatText(`page.review.intent.${source}`);
    undoButton.hidden = !intentOverride;
    pocketSelect.hidden = intent?.purpose !== "pot";
    const safetyOption: SelectOption = ["", formatText("page.review.intent.safety")];
    setOptions(ballSelect, [safetyOption, ...listBallOptions(replay)], intent?.ball ?? "");
    const pockets = game.table.pockets.map(({ id }): SelectOption => [id, formatPocketLabel(id)]);
    setOptions(pocketSelect, pockets, intent?.pocket ?? "");
  });
  return element;
}

/** Lists the balls that are on first. Reds are labelled with their distance from the cue ball. */
function listBallOptions({ stateBefore, moves, moveIndex, intent }: ReviewController): SelectOption[] {
  const { striker, on } = stateBefore.prompt;
  const balls = listBallPositions(stateBefore);
  const cue = moves[moveIndex]?.move.place ?? balls.find(({ id }) => id === striker) ?? { x: 0, y: 0 };
  const isRed = (id: string) => getRedNumber(id) !== undefined;
  const candidates = balls.filter(({ id }) => id !== striker && (!isRed(id) || on.includes(id) || id === intent?.ball));
  const getSortKey = (ball: (typeof balls)[number]) =>
    (on.includes(ball.id) ? 0 : 100) + (isRed(ball.id) ? getDistance(cue, ball) : 10);
  return candidates
    .sort((a, b) => getSortKey(a) - getSortKey(b))
    .map(({ id, ...position }) => {
      const distance = Math.round(100 * getDistance(cue, position));
      return [id, isRed(id) ? formatText("page.review.intent.red", { distance }) : formatBallName(id)];
    });
}

function findNearestPocket({ stateBefore, game }: ReviewController, ball: string): string {
  const { x = 0, y = 0 } = stateBefore.balls.find(({ id }) => id === ball) ?? {};
  const holes = game.table.pockets.map(({ id, hole }) => ({ id, ...toVec3(hole) }));
  return findNearest(holes, { x, y })?.id ?? "";
}
