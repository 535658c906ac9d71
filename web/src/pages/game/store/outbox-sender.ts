import { effect, signal, untracked } from "@preact/signals-core";
import type { APIError, ClientMessage } from "../../../api-types";
import { addToOutbox, listOutbox, type OutboxEntry, removeFromOutbox } from "../../../live/outbox";
import { describeRejectedEntries, type ErrorCause, isTransient } from "./api-errors";
import { getLatestState, isRackOver, type Timeline } from "./timeline";

/** The delay before an entry is resent after a transient error. */
const retryDelayMs = 2000;

interface OutboxConnection {
  /** Undefined unless the session is online and holds a seat. */
  getTimeline(): Timeline | undefined;
  sendRequest(message: ClientMessage): Promise<APIError | undefined>;
  /** Receives the transient error that blocks the outbox, and undefined once it has cleared. */
  setTransientError(apiError: APIError | undefined): void;
  showNotice(text: string): void;
}

/**
 * Sends a game's outbox one entry at a time, and removes each once the server has accepted or rejected it. Other tabs may send the same
 * entry, which the server deduplicates. Returns the disposer.
 */
export function startOutboxSender(connection: OutboxConnection): () => void {
  const isBusy = signal(false);
  return effect(() => {
    const timeline = connection.getTimeline();
    const [entry] = timeline ? listOutbox(timeline.game.id) : [];
    if (!timeline || !entry || isBusy.value) return;
    isBusy.value = true;
    untracked(() => sendEntry(connection, timeline, entry))
      .catch(() => {}) // The connection dropped. The entry stays queued for the next one.
      .finally(() => {
        isBusy.value = false;
      });
  });
}

async function sendEntry(connection: OutboxConnection, timeline: Timeline, entry: OutboxEntry): Promise<void> {
  const latestState = getLatestState(timeline);
  const finishEntry = (apiError?: ErrorCause) => {
    removeFromOutbox(latestState.id, entry);
    if (apiError) connection.showNotice(describeRejectedEntries([entry], apiError));
  };
  const rackOverError = { code: "move.rack_over", error: "" } as const;
  const hasRackEnded = entry.kind === "concede" && (entry.rack !== latestState.rack || isRackOver(latestState));
  if (entry.kind === "concede") {
    // After its rack has ended, a concession that was already sent is resent unchanged, to find out whether it was accepted.
    if (hasRackEnded && entry.seq === undefined) return finishEntry(rackOverError);
    if (!hasRackEnded && entry.seq !== latestState.seq)
      return addToOutbox(latestState.id, { ...entry, seq: latestState.seq });
  }
  const apiError = await connection.sendRequest(buildClientMessage(entry));
  connection.setTransientError(apiError && isTransient(apiError) ? apiError : undefined);
  if (apiError && isTransient(apiError)) return new Promise((resolve) => setTimeout(resolve, retryDelayMs));
  if (apiError && hasRackEnded) return finishEntry(rackOverError);
  const isSeqStale = getLatestState(connection.getTimeline() ?? timeline).seq !== latestState.seq;
  if (!(apiError && entry.kind === "concede" && isSeqStale)) finishEntry(apiError);
}

function buildClientMessage(entry: OutboxEntry): ClientMessage {
  switch (entry.kind) {
    case "move":
      return { move: entry.move };
    case "concede":
      return { move: { seq: entry.seq ?? null, seat: entry.seat, concede: true } };
    case "rename":
      return { rename: { seat: entry.seat, name: entry.name } };
    case "rematch":
      return { rematch: true };
  }
}
