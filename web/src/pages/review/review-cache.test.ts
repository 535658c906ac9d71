import { signal } from "@preact/signals-core";
import { expect, onTestFinished, test } from "vitest";
import { dispatchStorageEvent } from "../../testing/browser";
import { interceptRequests } from "../../testing/requests";
import { ReviewCache } from "./review-cache";

const seqs = signal<number[]>([]);
const buildStream = (...results: object[]) =>
  new Response(results.map((result) => `${JSON.stringify(result)}\n`).join(""));

/** The returned cache stops sending requests when the test ends. */
function buildCache(initialSeqs: number[]): ReviewCache {
  let isActive = true;
  onTestFinished(() => {
    isActive = false;
  });
  seqs.value = initialSeqs;
  return new ReviewCache("g", () => (isActive ? seqs.value : []));
}

test("ReviewCache drops a review that was requested before an intent override", async () => {
  const requests = interceptRequests();
  const cache = buildCache([0]);
  cache.overrideIntent(0, { purpose: "safety" });
  await requests[0].sendResponse(buildStream({ seq: 0, grade: "blunder" }));
  expect(cache.getReview(0)).toBeUndefined();
  expect(requests[1].body.shots).toEqual([{ seq: 0, intent: { purpose: "safety" } }]);
  await requests[1].sendResponse(buildStream({ seq: 0, grade: "good" }));
  expect([cache.getReview(0)?.grade, requests.length]).toEqual(["good", 2]);
});

test("ReviewCache hides its reviews when another tab changes the skill", async () => {
  const requests = interceptRequests();
  const cache = buildCache([0]);
  await requests[0].sendResponse(buildStream({ seq: 0, grade: "good" }));
  localStorage.setItem("baize.v2.review/skill", '"pro"');
  dispatchStorageEvent();
  expect([cache.getReview(0), requests[1].body.skill]).toEqual([undefined, "pro"]);
});

test("ReviewCache keeps another tab's intent overrides, in this game and others", () => {
  const cache = buildCache([]);
  const safety = { purpose: "safety" } as const;
  localStorage.setItem(
    "baize.v2.review/games",
    JSON.stringify([
      ["g", { 3: safety }],
      ["other", { 1: safety }],
    ]),
  );
  cache.overrideIntent(0, safety);
  const expected = [
    ["other", { 1: safety }],
    ["g", { 0: safety, 3: safety }],
  ];
  expect(JSON.parse(localStorage.getItem("baize.v2.review/games") ?? "")).toEqual(expected);
});

test("ReviewCache restarts its request only if the displayed shot is not among the next two", () => {
  const requests = interceptRequests();
  buildCache([0, 1, 2, 3]);
  seqs.value = [1, 2, 3, 0];
  expect(requests).toHaveLength(1);
  seqs.value = [3, 0, 1, 2];
  expect([requests.length, requests[0].signal?.aborted]).toEqual([2, true]);
});

test("ReviewCache reports a truncated stream, and retryFailed requests the rest", async () => {
  const requests = interceptRequests();
  const cache = buildCache([0, 1]);
  await requests[0].sendResponse(buildStream({ seq: 0, grade: "good" }));
  expect([cache.errorMessage, requests.length]).toEqual(["The review was cut short.", 1]);
  cache.retryFailed();
  expect([cache.errorMessage, requests[1].body.shots]).toEqual(["", [{ seq: 1 }]]);
});
