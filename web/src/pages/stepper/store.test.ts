import { expect, test } from "vitest";
import type { StepRequest } from "../../api-types";
import { interceptRequests } from "../../testing/requests";
import { StepperStore } from "./store";

const buildRequest = (speed: number) => ({ speed }) as StepRequest;
const buildPage = (advances: number, from = 0) => ({
  advances,
  from,
  states: Array.from({ length: 1000 }, () => ({})),
});

test("startRun shows the later run when the responses arrive out of order", async () => {
  const requests = interceptRequests();
  const store = new StepperStore();
  const results = [store.startRun(buildRequest(1)), store.startRun(buildRequest(2))];
  await requests[1].sendResponse(buildPage(20));
  await requests[0].sendResponse(buildPage(10));
  expect([await Promise.all(results), store.frame?.run.advanceCount]).toEqual([[false, true], 20]);
});

test.each([200, 503])("goToAdvance ignores a response with status %i for an earlier run", async (status) => {
  const requests = interceptRequests();
  const store = new StepperStore();
  void store.startRun(buildRequest(1));
  await requests[0].sendResponse(buildPage(5000));
  store.goToAdvance(3000);
  void store.startRun(buildRequest(2));
  await requests[2].sendResponse(buildPage(20));
  await requests[1].sendResponse(buildPage(5000, 2250), status);
  expect([store.frame?.run.advanceCount, store.frame?.advance, store.errorMessage]).toEqual([20, 0, ""]);
});

test("goToAdvance reverts to the displayed advance when its request fails", async () => {
  const requests = interceptRequests();
  const store = new StepperStore();
  void store.startRun(buildRequest(1));
  await requests[0].sendResponse(buildPage(5000));
  store.goToAdvance(Infinity);
  await requests[1].sendResponse({ error: "busy" }, 503);
  expect([store.targetAdvance, store.errorMessage, requests.length]).toEqual([0, "busy", 2]);
});
