import { effect, untracked } from "@preact/signals-core";
import type { CreateGameResponse, GameSummary } from "../../api-types";
import { clearOutbox } from "../../live/outbox";
import { ApiError, describeError, fetchJSON, getErrorMessage, sendRequest } from "../../shell/api";
import { makeReactive } from "../../shell/reactive";
import { copyTokensToRematch, deleteTokens, getTokens, listSeatedGames, saveTokens } from "../../shell/seats";
import { formatText } from "../../shell/text";

/** The number of games loaded at a time. /api/summaries accepts at most 100 ids. */
const pageSize = 50;

/** The state of the My games page. The list derives from the saved seats, so it reflects other tabs' changes. */
export class GameListStore {
  errorMessage = "";
  isLoading = false;
  /** Keyed by game id. Null for a game that the server does not have. */
  private summaries: ReadonlyMap<string, GameSummary | null> = new Map();
  private maxGameCount = pageSize;
  private hasLoadFailed = false;

  constructor() {
    makeReactive(this);
    effect(() => {
      const ids = listSeatedGames()
        .slice(0, this.maxGameCount)
        .filter((id) => !this.summaries.has(id));
      if (ids.length > 0 && !this.isLoading && !this.hasLoadFailed)
        void untracked(() => this.loadSummaries(ids.slice(0, pageSize)));
    });
  }

  get games(): GameSummary[] {
    return listSeatedGames().flatMap((id) => this.summaries.get(id) ?? []);
  }

  get hasOlder(): boolean {
    return listSeatedGames().some((id) => !this.summaries.has(id));
  }

  /** Loads the next page, or retries the one that failed. */
  loadOlder(): void {
    if (this.hasLoadFailed) this.errorMessage = "";
    else this.maxGameCount += pageSize;
    this.hasLoadFailed = false;
  }

  /** Releases the game's seats on the server, and deletes the tokens only after that has succeeded. */
  async forgetGame(id: string): Promise<void> {
    try {
      for (const token of getTokens(id))
        await sendRequest(`/api/games/${id}`, { method: "DELETE", token }).catch(ignoreIfGone);
      clearOutbox(id);
      deleteTokens(id);
      this.errorMessage = "";
    } catch (error) {
      this.errorMessage = formatText("page.games.forget_failed", { reason: getErrorMessage(error) });
    }
  }

  /** Resolves, once the imported games are listed, to their ids and to the names of the files that were imported. */
  async importRecords(files: readonly File[]): Promise<{ ids: string[]; fileNames: string[] }> {
    const [ids, fileNames, errorMessages]: [string[], string[], string[]] = [[], [], []];
    for (const file of files) {
      try {
        const created = await fetchJSON<CreateGameResponse>("/api/records", { body: file });
        for (const { id, tokens, owner_token: ownerToken } of created.games ?? [created]) {
          saveTokens(id, [...tokens, ownerToken]);
          ids.push(id);
        }
        fileNames.push(file.name);
      } catch (error) {
        errorMessages.push(formatText("page.games.import_failed", { file: file.name, reason: getErrorMessage(error) }));
      }
    }
    this.errorMessage = errorMessages.join("\n");
    if (ids.length > 0) await this.loadSummaries(ids.slice(0, pageSize));
    return { ids, fileNames };
  }

  private async loadSummaries(ids: readonly string[]): Promise<void> {
    this.isLoading = true;
    try {
      const found = await fetchJSON<GameSummary[]>("/api/summaries", { body: { ids } });
      const entries = ids.map((id) => [id, found.find((summary) => summary.id === id) ?? null] as const);
      this.summaries = new Map([...this.summaries, ...entries]);
      for (const summary of found) copyTokensToRematch(summary);
    } catch (error) {
      this.hasLoadFailed = true;
      this.errorMessage = formatText("page.games.load_failed", { reason: describeError(error) });
    }
    this.isLoading = false;
  }
}

/** Rethrows `error` unless the token has no seat or the game does not exist, in which case there is no seat to release. */
function ignoreIfGone(error: unknown): void {
  if (!(error instanceof ApiError && (error.status === 401 || error.code === "game.not_found"))) throw error;
}
