// Player actions that the server has not acknowledged. They are persisted, so they survive a reload while offline.

import type { MoveRequest } from "../api-types";
import { StoredRecord } from "../shell/storage";
import { formatList, formatText } from "../shell/text";

export type OutboxEntry =
  | { kind: "move"; move: MoveRequest }
  /** A concession is valid for the whole of `rack`, even after later moves. `seq` is the value it was last sent with. */
  | { kind: "concede"; rack: number; seat: 0 | 1; seq?: number }
  | { kind: "rename"; seat: 0 | 1; name: string }
  | { kind: "rematch" };

/** A game has at most one entry of each kind, and they are sent in this order. */
const entryKinds = ["move", "concede", "rename", "rematch"] as const;

const outbox = new StoredRecord<Record<string, OutboxEntry | undefined>>("outbox", {});

export function listOutbox(gameId: string): OutboxEntry[] {
  return entryKinds.flatMap((kind) => outbox.value[`${gameId}/${kind}`] ?? []);
}

export function addToOutbox(gameId: string, entry: OutboxEntry): void {
  outbox.updateFields({ [`${gameId}/${entry.kind}`]: entry });
}

/** Removes `entry`, unless a different entry of the same kind has replaced it. */
export function removeFromOutbox(gameId: string, entry: OutboxEntry): void {
  const isSameEntry = (stored?: OutboxEntry) => JSON.stringify(stored) === JSON.stringify(entry);
  outbox.modifyField(`${gameId}/${entry.kind}`, (stored) => (isSameEntry(stored) ? undefined : stored));
}

/** Removes and returns all of the game's entries. */
export function clearOutbox(gameId: string): OutboxEntry[] {
  const entries = listOutbox(gameId);
  for (const entry of entries) removeFromOutbox(gameId, entry);
  return entries;
}

/** Formats `entries` as a list, such as "shot and concession". */
export function formatEntries(entries: readonly OutboxEntry[]): string {
  const kinds = entries.map((entry) => (entry.kind === "move" && entry.move.shot ? "shot" : entry.kind));
  return formatList(kinds.map((kind) => formatText(`page.outbox.entry.${kind}`)));
}

/** Returns a sentence that lists the game's unsent entries, or "" if there are none. */
export function describeOutbox(gameId: string): string {
  const entries = listOutbox(gameId);
  if (entries.length === 0) return "";
  return formatText("page.outbox.waiting", { entries: formatEntries(entries), count: entries.length });
}
