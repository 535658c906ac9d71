import { expect, test } from "vitest";
import { buildStore } from "../../testing/practice";
import { interceptRequests } from "../../testing/requests";
import { addBall } from "./scenario";
import { StudyModel } from "./study-model";

const aimWindow = { ball: "1", pocket: "foot-left", from: 0, to: 1 };
const map = { cell: 0.1, cells: [] };

test("StudyModel hides a map that arrives after the layout has changed, and requests another", async () => {
  const requests = interceptRequests();
  const { store } = buildStore();
  const model = new StudyModel(store, () => true);
  model.isMapEnabled = true;
  await requests[0].sendResponse({ window: aimWindow });
  store.applyChange((scenario) => addBall(scenario, "7"));
  expect(model.result).toBeUndefined();
  await requests[1].sendResponse({ map });
  expect(model.map).toBeUndefined();
  expect(requests[2].body.sheet).toMatchObject({ balls: store.balls });
});

test("StudyModel keeps the map for another stroke at the same pot", async () => {
  const requests = interceptRequests();
  const { store, stroke } = buildStore();
  const model = new StudyModel(store, () => true);
  model.isMapEnabled = true;
  await requests[0].sendResponse({ window: aimWindow });
  await requests[1].sendResponse({ map });
  stroke.value = { ...stroke.value, speed: 2 };
  await requests[2].sendResponse({ window: aimWindow });
  expect([requests.length, model.map?.positionMap]).toEqual([3, map]);
});
