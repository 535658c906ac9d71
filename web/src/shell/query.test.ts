import { signal } from "@preact/signals-core";
import { expect, test, vi } from "vitest";
import { Query } from "./query";

test("Query discards the result for a stale key", async () => {
  const key = signal("a");
  const query = new Query<number>(() => key.value);
  const onResult = vi.fn();
  const completion = query.runRequest(async () => 1, onResult);
  expect(query.state.status).toBe("pending");
  key.value = "b";
  expect(query.state.status).toBe("idle");
  await completion;
  expect(query.state.status).toBe("idle");
  expect(onResult).not.toHaveBeenCalled();
});

test("Query keeps the latest request's result when responses arrive out of order", async () => {
  const query = new Query<string>(() => "key");
  const earlierResponse = Promise.withResolvers<string>();
  const completion = query.runRequest(() => earlierResponse.promise);
  await query.runRequest(async () => "later");
  earlierResponse.resolve("earlier");
  await completion;
  expect(query.state).toEqual({ status: "done", value: "later" });
});

test("Query reports a failure only while its key is current", async () => {
  const key = signal("a");
  const query = new Query(() => key.value);
  await query.runRequest(() => Promise.reject(new Error("refused")));
  expect(query.state).toEqual({ status: "failed", message: "refused" });
  key.value = "b";
  expect(query.state.status).toBe("idle");
});
