// Plays a practice shot: sends the request, scores the result and updates the layout after the animation.

import type { PracticeShotResponse, StudyBall } from "../../api-types";
import { runAction } from "../../shell/reactive";
import { joinSentences } from "../../shell/text";
import { getProgress, recordAttempt } from "./progress";
import { replaceBalls, type Scenario, updateSheet } from "./scenario";
import { type LessonMode, type PracticeStore, preferences, type StatusMessage } from "./store";
import { describeAttempt, describeRemovedBalls, describeRound } from "./text";

/** Animates a shot that ends with `finalBalls` on the table, and resolves when the animation has ended. */
type ShotAnimator = (played: PracticeShotResponse, finalBalls: readonly StudyBall[]) => Promise<void>;

/** Plays the current stroke after any pending change. The result is discarded if `store.revision` changes meanwhile. */
export async function playShot(store: PracticeStore, animateShot: ShotAnimator): Promise<void> {
  const markShooting = () =>
    runAction(() => {
      store.isShooting = true;
      store.tracedShot = undefined;
    });
  markShooting();
  const request = store.enqueueTask(async () => {
    markShooting();
    const { sheet, drill, lesson, revision } = store;
    const round = lesson && getProgress(lesson.key).round;
    const played = await store.sendQuery<PracticeShotResponse>("shot", { sheet: { ...sheet, drill }, round });
    // The attempt is recorded before the animation, so that leaving during the shot does not discard a miss.
    return () => ({ sheet, played, revision, message: scoreShot(store, played, lesson, round) });
  });
  const shot = await resetOnFailure(store, request);
  if (!shot || shot.revision !== store.revision) return;
  const { sheet, played, revision, message } = shot;
  const restoresBalls = store.drill !== undefined || preferences.value.repeat;
  await animateShot(played, restoresBalls ? sheet.balls : played.balls);
  if (revision !== store.revision) return;
  if (restoresBalls) {
    // A miss keeps the stroke for adjustment. A success resets it, or repeating Enter would pass any drill.
    const resetsStroke = store.lesson && played.attempt?.points;
    runAction(() => {
      restoreBalls(store, played);
      store.setStroke(resetsStroke ? undefined : sheet.shot);
    });
  } else if (!(await commitFinalBalls(store, played.balls))) return;
  store.lastShotSheet = sheet;
  store.message = message;
}

function resetOnFailure<T>(store: PracticeStore, request: Promise<T>): Promise<T> {
  return request.catch((error) => {
    store.resetTable();
    throw error;
  });
}

/** Restores the balls to their positions before the shot, and keeps the paths of `played` visible. */
export function restoreBalls(store: PracticeStore, played: PracticeShotResponse): void {
  runAction(() => {
    store.resetTable();
    store.tracedShot = played;
  });
}

function scoreShot(
  store: PracticeStore,
  played: PracticeShotResponse,
  lesson?: LessonMode,
  earlierPoints: number[] = [],
): StatusMessage {
  const { attempt, track } = played;
  if (!attempt) return { text: describeRemovedBalls(track) };
  const text = describeAttempt(attempt, store.drill?.scoring.rule === "rings");
  const tone = attempt.points > 0 ? "good" : "bad";
  if (!lesson) return { text, tone };
  const previousProgress = getProgress(lesson.key);
  const round = [...earlierPoints, attempt.points];
  const { over, score } = attempt.standing;
  store.progressBeforeShot = previousProgress;
  recordAttempt(lesson.key, lesson.layout.sheet.title, round, attempt);
  const roundText = describeRound(attempt.standing, previousProgress.score >= lesson.drill.scoring.pass);
  return { text: joinSentences(text, roundText), tone, endedRound: over ? { round, score } : undefined };
}

/** Commits the balls' final positions, and returns a lost cue ball to its start. Returns false if the edit was cancelled. */
async function commitFinalBalls(store: PracticeStore, remainingBalls: StudyBall[]): Promise<boolean> {
  const [striker] = store.balls;
  const isStrikerLost = striker && remainingBalls[0]?.id !== striker.id;
  const balls = isStrikerLost ? [striker, ...remainingBalls] : remainingBalls;
  const transform = (scenario: Scenario) => updateSheet(replaceBalls(scenario, balls), { shot: undefined });
  if (isStrikerLost) return Boolean(await resetOnFailure(store, store.requestEdit({ settle: striker.id }, transform)));
  store.applyChange(transform, true);
  return true;
}
