import type { DataSet } from "../../api-types";
import { hasWriteFailed, StoredRecord } from "../../shell/storage";

const maxScoreCount = 3;

/** The best scores for each data set, highest first. */
const bestScores = new StoredRecord<Record<string, number[] | undefined>>("blocks.bests", {});

/** An uploaded data set has no id, so it is keyed by its content's digest. */
const getKey = ({ id, digest }: DataSet) => id || `data:${digest}`;

export function getBestScores(dataSet: DataSet): number[] {
  return bestScores.value[getKey(dataSet)] ?? [];
}

export function recordScores(dataSet: DataSet, scores: readonly number[]): void {
  const positiveScores = scores.filter((score) => score > 0);
  if (positiveScores.length === 0) return;
  bestScores.modifyField(getKey(dataSet), (stored = []) =>
    [...stored, ...positiveScores].sort((a, b) => b - a).slice(0, maxScoreCount),
  );
}

/** Version 1 keys a file's scores by its name and value column. They migrate to the first matching file that is opened. */
export function migrateVersion1Scores(dataSet: DataSet): void {
  const key = `file:${dataSet.source}:${dataSet.name}`;
  if (dataSet.id || !bestScores.value[key]) return;
  bestScores.modifyField(key, (scores = []) => {
    recordScores(dataSet, scores);
    return hasWriteFailed.peek() ? scores : undefined;
  });
}
