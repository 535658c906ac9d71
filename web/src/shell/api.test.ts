import { expect, test, vi } from "vitest";
import { sendRequest } from "./api";
import { transport } from "./transport";

test("sendRequest times out on a stalled connection, with a longer timeout for a search", async () => {
  vi.useFakeTimers();
  vi.spyOn(transport, "fetch").mockImplementation(
    (_, { signal }) => new Promise((_, reject) => signal?.addEventListener("abort", reject)),
  );
  const failures: string[] = [];
  sendRequest("/shot").catch(({ message }) => failures.push(`shot: ${message}`));
  sendRequest("/solve", { isSearch: true }).catch(() => failures.push("solve"));
  await vi.advanceTimersByTimeAsync(15_000);
  expect(failures).toEqual(["shot: The server did not answer."]);
});
