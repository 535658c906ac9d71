import type { PracticeAttempt, PracticeLayoutResponse, Track } from "../../api-types";
import { getRedNumber } from "../../coach/format";
import { capitalizeText, formatTerm, formatText, joinSentences } from "../../shell/text";
import { formatBallName } from "../../table/names";
import { getBearing, getDistance } from "../../table/vec";

/** Returns a ball's name for use in a sentence. Identical reds include their number. */
export function formatNumberedBallName(id: string): string {
  const number = getRedNumber(id);
  return number ? formatText("page.practice.numbered_red", { number }) : formatBallName(id);
}

export const formatBallLabel = (id: string) => capitalizeText(formatNumberedBallName(id));

/** Describes the balls' positions for a screen reader. */
export function describeLayout({ sheet }: PracticeLayoutResponse): string {
  const [cue] = sheet.balls;
  const positions = sheet.balls.map((ball) => {
    const [x, y] = [Math.round(100 * ball.x), Math.round(100 * ball.y)];
    const position = { ball: formatBallLabel(ball.id), x, y };
    if (!cue || ball === cue) return formatText("page.practice.layout.cue_ball", position);
    const distance = Math.round(100 * getDistance(cue, ball));
    const degrees = Math.round(getBearing(cue, ball) + 360) % 360;
    return formatText("page.practice.layout.object_ball", { ...position, distance, degrees });
  });
  return joinSentences(formatText("page.practice.layout.introduction"), ...positions);
}

/** Describes the balls that a shot potted or drove off the table. */
export function describeRemovedBalls({ paths }: Track): string {
  const removed = paths.filter(({ end }) => end);
  if (removed.length > 3) return formatText("page.practice.result.removed", { count: removed.length });
  const sentences = removed.map(({ ball: id, pocket }) => {
    const ball = capitalizeText(formatBallName(id));
    if (!pocket) return formatText("page.practice.result.off_table", { ball });
    return formatText("page.practice.result.potted", { ball, pocket: formatTerm("pocket.", pocket) });
  });
  return joinSentences(...sentences);
}

export function describeAttempt({ points, faults, advice }: PracticeAttempt, hasRings: boolean): string {
  if (points === 0) return joinSentences(...faults.slice(0, advice ? 1 : 2), advice);
  const ring = points === 1 ? "outer" : points === 2 ? "middle" : "inner";
  return hasRings ? formatText(`page.practice.result.ring.${ring}`) : formatText("page.practice.result.made");
}

/** Describes the round's status after an attempt, or returns "". `wasPassing` is whether it had already reached the pass mark. */
export function describeRound({ score, top, over, passed }: PracticeAttempt["standing"], wasPassing: boolean): string {
  if (passed && !wasPassing) return formatText("page.practice.round.passed");
  if (!over) return "";
  return passed ? formatText("page.practice.round.ended", { score, top }) : formatText("page.practice.round.restarted");
}

/** Returns the sentences of a drill's task, except the last, which describes the scoring. */
export const listGoalLines = ({ task = [] }: PracticeLayoutResponse) => task.slice(0, -1);

export const formatDrillTitle = (title: string | undefined) => title ?? formatText("page.practice.drills.untitled");
