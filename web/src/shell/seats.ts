import type { GameSummary } from "../api-types";
import { StoredRecord } from "./storage";

/** This browser's seat tokens for one game. The field names are part of the storage format. */
interface StoredSeats {
  tokens: string[];
  /** When this browser last opened the game, in Unix milliseconds. */
  opened: number;
  /** The id of the rematch to which the tokens have been copied. */
  rematch?: string;
  /** The tokens are not known to grant a seat: a join is unconfirmed, or the seat was revoked. */
  isUnseated?: boolean;
}

const seatsByGame = new StoredRecord<Record<string, StoredSeats | undefined>>("seats", {});

/** The ids of the games in which this browser has a seat, the most recently opened first. */
export function listSeatedGames(): string[] {
  const games = Object.entries(seatsByGame.value).filter(([, seats]) => !seats?.isUnseated);
  return games.sort(([, a], [, b]) => (b?.opened ?? 0) - (a?.opened ?? 0)).map(([id]) => id);
}

export function isSeated(gameId: string): boolean {
  const seats = seatsByGame.value[gameId];
  return seats !== undefined && !seats.isUnseated;
}

export function getTokens(gameId: string): readonly string[] {
  return seatsByGame.value[gameId]?.tokens ?? [];
}

/** Merges `tokens` into those stored for the game. Null and undefined entries, as for a bot's seat, are skipped. */
export function saveTokens(gameId: string, tokens: readonly (string | null | undefined)[]): void {
  seatsByGame.modifyField(gameId, (seats) => {
    const mergedTokens = new Set([...(seats?.tokens ?? []), ...tokens.filter((token) => typeof token === "string")]);
    return mergedTokens.size > 0 ? { ...seats, tokens: [...mergedTokens], opened: Date.now() } : seats;
  });
}

/** Updates the game's `opened` time, which moves it to the top of My games. Does nothing if it has no stored tokens. */
export function markOpened(gameId: string): void {
  saveTokens(gameId, []);
}

/** Records whether the game's tokens grant a seat, and returns true if that changed. The tokens are kept either way. */
export function markSeated(gameId: string, hasSeat: boolean): boolean {
  if (!seatsByGame.value[gameId] || isSeated(gameId) === hasSeat) return false;
  seatsByGame.modifyField(gameId, (current) => current && { ...current, isUnseated: hasSeat ? undefined : true });
  return true;
}

export function deleteTokens(gameId: string): void {
  seatsByGame.updateFields({ [gameId]: undefined });
}

/**
 * Copies a game's tokens to its rematch, where they are also valid, and returns true if it did. It copies only once, so that tokens that
 * the player has deleted from the rematch are not restored.
 */
export function copyTokensToRematch({ id, rematch }: Pick<GameSummary, "id" | "rematch">): boolean {
  const seats = seatsByGame.value[id];
  if (!rematch || !seats || seats.isUnseated || seats.rematch === rematch) return false;
  saveTokens(rematch, seats.tokens);
  seatsByGame.modifyField(id, (current) => current && { ...current, rematch });
  return true;
}
