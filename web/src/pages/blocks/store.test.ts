import { expect, test } from "vitest";
import type { BlocksConfigResponse, DataSet } from "../../api-types";
import { dispatchStorageEvent } from "../../testing/browser";
import { getBestScores } from "./best-scores";
import { BlocksStore } from "./store";

const config = { sets: [{ id: "a" }, { id: "b" }], characters: [{ id: "chalky", lives: 3 }] } as BlocksConfigResponse;
const buildFileSet = (digest: string) => ({ id: "", digest, source: "data.csv", name: "value" }) as DataSet;

function startWithScore(store: BlocksStore, score: number): void {
  store.startGame();
  store.frameStats = { score, multiplier: 1, level: 1, lives: 1 };
}

test("BlocksStore writes no choice until the player makes one", () => {
  localStorage.setItem("baize.v2.blocks.choices/set", '"removed"');
  expect(new BlocksStore(config).dataSet.id).toBe("a");
  expect({ ...localStorage }).toEqual({ "baize.v2.blocks.choices/set": '"removed"' });
});

test("chooseSet credits an abandoned game to the set that it was played with", () => {
  const store = new BlocksStore(config);
  store.selectDataSet(buildFileSet("1"));
  startWithScore(store, 50);
  store.selectDataSet(buildFileSet("2"));
  expect([getBestScores(buildFileSet("1")), getBestScores(store.dataSet), store.stats.score]).toEqual([[50], [], 0]);
});

test("endGame merges its score with another tab's, once", () => {
  const store = new BlocksStore(config);
  startWithScore(store, 50);
  localStorage.setItem("baize.v2.blocks.bests/a", "[70,20]");
  store.endGame();
  store.startGame();
  expect(getBestScores(store.dataSet)).toEqual([70, 50, 20]);
});

test("chooseSet migrates version 1's scores to the first file of their name only", () => {
  localStorage.setItem("baize.v2.blocks.bests/file:data.csv:value", "[90]");
  dispatchStorageEvent();
  const store = new BlocksStore(config);
  store.selectDataSet(buildFileSet("1"));
  store.selectDataSet(buildFileSet("2"));
  expect([getBestScores(buildFileSet("1")), getBestScores(buildFileSet("2"))]).toEqual([[90], []]);
});
