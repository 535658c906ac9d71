import { expect, test } from "vitest";
import { copyTokensToRematch, deleteTokens, getTokens, listSeatedGames, markOpened, saveTokens } from "./seats";

test("saveTokens merges with the stored tokens and skips null tokens", () => {
  saveTokens("g", ["a", null]);
  saveTokens("g", ["a", "b"]);
  saveTokens("bots", [null, null]);
  expect([getTokens("g"), listSeatedGames()]).toEqual([["a", "b"], ["g"]]);
});

test("markOpened does not restore a deleted game", () => {
  saveTokens("g", ["a"]);
  deleteTokens("g");
  markOpened("g");
  expect(listSeatedGames()).toEqual([]);
});

test("copyTokensToRematch does not restore a rematch's deleted tokens", () => {
  saveTokens("g", ["a"]);
  copyTokensToRematch({ id: "g", rematch: "r" });
  expect(getTokens("r")).toEqual(["a"]);
  deleteTokens("r");
  copyTokensToRematch({ id: "g", rematch: "r" });
  expect(getTokens("r")).toEqual([]);
});
