import { expect, test, vi } from "vitest";
import { buildPracticeResponse, potDrill } from "../../testing/practice";
import { SavedTable } from "./saved-table";

const plainScenario = { sheet: buildPracticeResponse().sheet };
const drillScenario = { sheet: buildPracticeResponse(["cue", "1", "2"]).sheet, drill: potDrill };

function loadTable(): SavedTable {
  const table = new SavedTable();
  table.markLoaded(table.value);
  return table;
}

test("SavedTable does not overwrite another tab's change that it has not loaded", () => {
  const [first, second] = [loadTable(), loadTable()];
  first.saveScenario(drillScenario);
  second.saveScenario(plainScenario);
  expect(new SavedTable().value).toEqual(drillScenario);
  expect([first.isLoaded, second.isLoaded]).toEqual([true, false]);
  second.markLoaded(second.value);
  second.saveScenario(plainScenario);
  expect(new SavedTable().value).toEqual(plainScenario);
});

test("SavedTable writes nothing before it has loaded", () => {
  localStorage.setItem("baize.practice-table.v1", JSON.stringify(drillScenario));
  new SavedTable().saveScenario(plainScenario);
  expect(new SavedTable().value).toEqual(drillScenario);
});

test("SavedTable does not restore version 1's drill after it is discarded", () => {
  localStorage.setItem("baize.practice-table.v1", JSON.stringify(drillScenario));
  loadTable().saveScenario(plainScenario);
  expect(new SavedTable().value).toEqual(plainScenario);
});

test("SavedTable keeps accepting changes in memory while storage is full", () => {
  const table = loadTable();
  vi.spyOn(Object.getPrototypeOf(localStorage), "setItem").mockImplementation(() => {
    throw new Error("quota exceeded");
  });
  table.saveScenario(plainScenario);
  table.saveScenario(drillScenario);
  expect([table.value, table.isLoaded]).toEqual([drillScenario, true]);
});
