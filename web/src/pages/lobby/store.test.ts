import { expect, test } from "vitest";
import { interceptRequests } from "../../testing/requests";
import { LobbyStore } from "./store";

const buildTables = (...ids: string[]) => ids.map((id) => ({ id }));

test("refreshTables keeps the order of known tables and appends new ones", async () => {
  const requests = interceptRequests();
  const store = new LobbyStore();
  void store.refreshTables();
  await requests[0].sendResponse(buildTables("c", "b", "a"));
  void store.refreshTables();
  await requests[1].sendResponse(buildTables("d", "c", "a"));
  expect(store.tables).toEqual(buildTables("c", "a", "d"));
});

test("refreshTables drops a response that a later request has superseded", async () => {
  const requests = interceptRequests();
  const store = new LobbyStore();
  void store.refreshTables();
  void store.refreshTables();
  await requests[1].sendResponse([]);
  await requests[0].sendResponse(buildTables("taken"));
  expect(store.tables).toEqual([]);
});
