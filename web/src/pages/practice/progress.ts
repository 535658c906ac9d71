import type { PracticeAttempt } from "../../api-types";
import { StoredRecord } from "../../shell/storage";

/** The player's progress in one drill. The field names are part of the stored format. */
export interface DrillProgress {
  /** The points of each attempt in the current round. */
  round: number[];
  score: number;
  best: number;
  /** The score of a perfect round. */
  top: number;
  passed: boolean;
  attempts: number;
  made: number;
  /** The author's title, for a drill that was opened from a link. A built-in drill's title comes from the server. */
  title?: string;
}

const initialProgress: DrillProgress = { round: [], score: 0, best: 0, top: 0, passed: false, attempts: 0, made: 0 };

/** Keyed by a lesson's id, or by the link of a shared drill. */
export const storedProgress = new StoredRecord<Record<string, DrillProgress | undefined>>("drills", {});

export const getProgress = (key: string): DrillProgress => ({ ...initialProgress, ...storedProgress.value[key] });

/** Returns the author's title of a shared drill. Version 1 stored an English placeholder for a drill without one. */
export function getSharedTitle(key: string): string | undefined {
  const { title } = getProgress(key);
  return title === "A shared drill" ? undefined : title;
}

/** Merges the result of `getChange` into the stored progress, which another tab may have advanced. */
export function updateProgress(key: string, getChange: (stored: DrillProgress) => Partial<DrillProgress>): void {
  storedProgress.modifyField(key, (value) => {
    const stored = { ...initialProgress, ...value };
    return { ...stored, ...getChange(stored) };
  });
}

/** `round` is the round that the server scored, with this attempt's points as its last element. */
export function recordAttempt(key: string, title: string | undefined, round: number[], attempt: PracticeAttempt): void {
  const { score, top, over, passed } = attempt.standing;
  updateProgress(key, (stored) => ({
    title: isLink(key) ? title : undefined,
    round: over ? [] : round,
    score: over ? 0 : score,
    best: Math.max(stored.best, score),
    top,
    passed: stored.passed || passed,
    attempts: stored.attempts + 1,
    made: stored.made + Math.min(attempt.points, 1),
  }));
}

export const isLink = (key: string) => key.startsWith("/");
