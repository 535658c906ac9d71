import { expect, test } from "vitest";
import { buildPracticeResponse, buildStore, getBallIds, potDrill } from "../../testing/practice";
import { flushTasks, interceptRequests } from "../../testing/requests";
import { addBall, createWorkspace, moveBall, replaceBalls, type Scenario } from "./scenario";

const clearTable = (scenario: Scenario) => replaceBalls(scenario, scenario.layout.sheet.balls.slice(0, 1));

test("applyChange waits for an earlier edit and applies to its result", async () => {
  const requests = interceptRequests();
  const { store } = buildStore();
  void store.requestEdit({ rack: "9ball" });
  store.applyChange((scenario) => addBall(scenario, "7"));
  await flushTasks();
  await requests[0].sendResponse(buildPracticeResponse(["cue", "1", "2"]));
  expect(getBallIds(store)).toEqual(["cue", "1", "2", "7"]);
  store.undoChange();
  expect(getBallIds(store)).toEqual(["cue", "1", "2"]);
});

test("undo cancels an edit in flight and does not change the history", async () => {
  const requests = interceptRequests();
  const { store } = buildStore();
  store.applyChange(clearTable);
  const editing = store.requestEdit({ rack: "9ball" });
  await flushTasks();
  store.undoChange();
  await requests[0].sendResponse(buildPracticeResponse(["cue", "1", "2"]));
  expect(await editing).toBeUndefined();
  expect(getBallIds(store)).toEqual(["cue"]);
  expect(store.workspace.undoStack).toHaveLength(1);
});

test("requestEdit is not applied to another mode's table, even if it began with reading a file", async () => {
  const requests = interceptRequests();
  const { store } = buildStore();
  const file = Promise.withResolvers<{ file: string }>();
  const editing = store.requestEdit(file.promise);
  await flushTasks();
  store.enterMode({ kind: "scratch" }, createWorkspace({ layout: buildPracticeResponse(["cue", "9"]) }));
  file.resolve({ file: "e30=" });
  await flushTasks();
  await requests[0].sendResponse(buildPracticeResponse(["cue", "9"], { table: "pool-7ft" }));
  expect(await editing).toBeUndefined();
  expect(store.layout.sheet.table).toBe("pool-9ft");
});

test("requestEdit keeps the drill, and a title typed while it was in flight", async () => {
  const requests = interceptRequests();
  const { store } = buildStore(potDrill);
  void store.requestEdit({ rack: "9ball" });
  await flushTasks();
  store.setCaption({ title: "Typed" });
  await requests[0].sendResponse(buildPracticeResponse(["cue", "1", "2"]));
  expect(store.drill).toEqual(potDrill);
  expect(store.layout.sheet.title).toBe("Typed");
  store.undoChange();
  expect(store.layout.sheet.title).toBe("Typed");
});

test("setPreview does not modify the scenario, and a rejected drop reverts it", async () => {
  const requests = interceptRequests();
  const { store } = buildStore();
  const [previewId, transform] = [Symbol(), (scenario: Scenario) => moveBall(scenario, "cue", { x: 2 })];
  store.setPreview(previewId, transform);
  const editing = store.requestEdit({ settle: "cue" }, transform, previewId).catch(String);
  await flushTasks();
  expect([store.balls[0].x, store.scenario.layout.sheet.balls[0].x]).toEqual([2, 0.5]);
  await requests[0].sendResponse({ error: "no room" }, 422);
  expect(await editing).toContain("no room");
  expect([store.balls[0].x, store.changeCount, store.isBusy]).toEqual([0.5, 0, false]);
});

test("commitScenario removes an absent ball from the goal, and undo restores it", () => {
  const { store } = buildStore(potDrill);
  store.applyChange(clearTable);
  expect(store.drill?.goal.pots).toEqual([]);
  store.undoChange();
  expect(store.drill).toEqual(potDrill);
});

test("captureStroke counts as a change only if the stroke has changed", () => {
  const { store, stroke } = buildStore();
  store.captureStroke();
  expect(store.changeCount).toBe(0);
  stroke.value = { ...stroke.value, aim: 30 };
  store.captureStroke();
  expect([store.changeCount, store.scenario.layout.sheet.shot?.aim]).toEqual([1, 30]);
});
