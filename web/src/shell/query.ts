import { batch, signal, untracked } from "@preact/signals-core";
import { getErrorMessage } from "./api";

export type QueryState<T> =
  { status: "idle" | "pending" } | { status: "done"; value: T } | { status: "failed"; message: string };

/** The state of the latest request. It reads as idle whenever `getKey` differs from the key at the time of the request. */
export class Query<T> {
  private readonly latestRequest = signal<{ key: unknown; state: QueryState<T> } | undefined>(undefined);

  /** `getKey` is tracked, and its values are compared with `===`. */
  constructor(private readonly getKey: () => unknown) {}

  get state(): QueryState<T> {
    const latest = this.latestRequest.value;
    return latest && latest.key === this.getKey() ? latest.state : { status: "idle" };
  }

  /** Supersedes any earlier request. `onResult` is called only if the key is unchanged and no later request has started. */
  async runRequest(sendRequest: () => Promise<T>, onResult?: (value: T) => void): Promise<void> {
    const pending = { key: untracked(this.getKey), state: { status: "pending" } as const };
    this.latestRequest.value = pending;
    const state = await untracked(sendRequest).then(
      (value): QueryState<T> => ({ status: "done", value }),
      (error): QueryState<T> => ({ status: "failed", message: getErrorMessage(error) }),
    );
    if (this.latestRequest.peek() !== pending) return;
    batch(() => {
      const isCurrent = pending.key === this.getKey();
      this.latestRequest.value = isCurrent ? { key: pending.key, state } : undefined;
      if (isCurrent && state.status === "done") onResult?.(state.value);
    });
  }
}
