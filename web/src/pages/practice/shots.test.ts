import { expect, test, vi } from "vitest";
import { buildPracticeResponse, buildStore, centreBallStroke, getBallIds, potDrill } from "../../testing/practice";
import { flushTasks, interceptRequests } from "../../testing/requests";
import { getProgress } from "./progress";
import { createWorkspace } from "./scenario";
import { playShot } from "./shots";

const pot = { track: { paths: [] }, balls: [{ id: "cue", x: 1, y: 1 }] };
const scoredPot = {
  ...pot,
  attempt: { points: 1, faults: [], standing: { score: 1, top: 2, over: false, passed: true } },
};

function buildLessonStore() {
  const { store } = buildStore();
  const layout = buildPracticeResponse();
  store.enterMode(
    { kind: "lesson", key: "pot", layout, drill: potDrill },
    createWorkspace({ layout, drill: potDrill }),
  );
  return store;
}

test("playShot uses the speed of an edit that was still in flight", async () => {
  const requests = interceptRequests();
  const { store } = buildStore();
  void store.requestEdit({ ball_speed: 4 });
  void playShot(store, async () => {});
  await flushTasks();
  await requests[0].sendResponse(buildPracticeResponse(["cue", "1"], { shot: { ...centreBallStroke, speed: 3 } }));
  expect(requests[1].body.sheet).toMatchObject({ shot: { speed: 3 } });
  await requests[1].sendResponse(pot);
  expect([getBallIds(store), store.isBusy]).toEqual([["cue"], false]);
});

test("playShot does not overwrite a table that was reset during the animation", async () => {
  const requests = interceptRequests();
  const { store } = buildStore();
  void playShot(store, async () => store.undoChange());
  await flushTasks();
  await requests[0].sendResponse(pot);
  expect([getBallIds(store), store.lastShotSheet]).toEqual([["cue", "1"], undefined]);
});

test("playShot does not score or show a response that arrives after the lesson was left", async () => {
  const requests = interceptRequests();
  const store = buildLessonStore();
  const animateShot = vi.fn();
  void playShot(store, animateShot);
  await flushTasks();
  store.enterMode({ kind: "own" }, createWorkspace({ layout: buildPracticeResponse() }));
  await requests[0].sendResponse(scoredPot);
  expect(animateShot).not.toHaveBeenCalled();
  expect(getProgress("pot").attempts).toBe(0);
});

test("playShot adds to another tab's attempts, and reveals the result only after the animation", async () => {
  const requests = interceptRequests();
  const store = buildLessonStore();
  const animation = Promise.withResolvers<void>();
  const playing = playShot(store, () => animation.promise);
  await flushTasks();
  localStorage.setItem("baize.v2.drills/pot", JSON.stringify({ attempts: 8, made: 3, best: 2 }));
  await requests[0].sendResponse(scoredPot);
  expect(getProgress("pot")).toMatchObject({ attempts: 9, made: 4, best: 2, passed: true });
  expect([store.progressBeforeShot?.passed, store.message]).toEqual([false, undefined]);
  animation.resolve();
  await playing;
  expect([store.progressBeforeShot, store.message?.text]).toEqual([undefined, "Made it. Drill passed!"]);
});

test("playShot clears isBusy when the request fails", async () => {
  const requests = interceptRequests();
  const { store } = buildStore();
  const playing = playShot(store, async () => {}).catch(String);
  await flushTasks();
  await requests[0].sendResponse({ error: "busy" }, 503);
  expect(await playing).toContain("busy");
  expect(store.isBusy).toBe(false);
});
