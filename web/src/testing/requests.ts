import { vi } from "vitest";
import { transport } from "../shell/transport";

export interface PendingRequest {
  readonly path: string;
  readonly body: Record<string, unknown>;
  readonly signal?: AbortSignal | null;
  /** Responds with a JSON value or a Response, and resolves when the client has handled it. */
  sendResponse(response: unknown, status?: number): Promise<void>;
}

/** Resolves after pending promise callbacks and stream reads have run. */
export async function flushTasks(): Promise<void> {
  for (let i = 0; i < 3; i++) await new Promise((resolve) => setImmediate(resolve));
}

/** Leaves every request pending until the test calls `respond`. Requests are appended to the returned array. */
export function interceptRequests(): PendingRequest[] {
  const requests: PendingRequest[] = [];
  vi.spyOn(transport, "fetch").mockImplementation((path, { body, signal }) => {
    const { promise, resolve } = Promise.withResolvers<Response>();
    const sendResponse = (response: unknown, status = 200) => {
      resolve(response instanceof Response ? response : Response.json(response, { status }));
      return flushTasks();
    };
    requests.push({ path, body: typeof body === "string" ? JSON.parse(body) : {}, signal, sendResponse });
    return promise;
  });
  return requests;
}
