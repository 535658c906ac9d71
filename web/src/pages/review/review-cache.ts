import { effect, untracked } from "@preact/signals-core";
import type { ReviewedShot, ReviewFailure, ReviewIntent, ReviewRequest } from "../../api-types";
import { getErrorMessage, sendRequest } from "../../shell/api";
import { makeReactive, runAction } from "../../shell/reactive";
import { StoredRecord } from "../../shell/storage";
import { formatText } from "../../shell/text";

const maxStoredGameCount = 50;
const maxShotsPerRequest = 200;

type IntentsBySeq = Record<number, ReviewIntent | undefined>;

/** `games` holds the player's intent overrides, by game id and then by seq, with the most recently changed game last. */
const storedSettings = new StoredRecord<{ skill: string; games: [string, IntentsBySeq][] }>("review", {
  skill: "club",
  games: [],
});

export const setReviewSkill = (skill: string) => storedSettings.updateFields({ skill });

/** `key` identifies the move, the skill and the intent that a review is for. */
interface ReviewRequestItem {
  readonly seq: number;
  readonly key: string;
}

/** Fetches a game's reviews and caches them by move, skill and intent. Its fields are signals. */
export class ReviewCache {
  private resultsByKey: ReadonlyMap<string, ReviewedShot | ReviewFailure> = new Map();
  /** The items of the request in flight that have no result yet, in order. */
  private pending: readonly ReviewRequestItem[] = [];
  /** Stops further requests until a retry, or until the skill or an intent changes. */
  private failure: { settingsKey: string; message: string } | undefined = undefined;
  private abortController = new AbortController();

  /** `getSeqs` returns the seqs of the shots to review, highest priority first. Effects track it. */
  constructor(
    private readonly gameId: string,
    getSeqs: () => readonly number[],
  ) {
    makeReactive(this, "gameId", "abortController");
    effect(() => {
      const items = getSeqs().map((seq) => ({ seq, key: this.getKey(seq) }));
      const missing = items.filter(({ key }) => !this.resultsByKey.has(key));
      const [first] = missing;
      if (!first || this.errorMessage) return;
      const { pending } = this;
      const isObsolete = pending.some(({ seq, key }) => key !== this.getKey(seq));
      // A new request aborts the review in progress, so it is sent only if the top-priority shot is not among the next two.
      const isDelayed = first === items[0] && !pending.slice(0, 2).some(({ key }) => key === first.key);
      if (pending.length === 0 || isObsolete || isDelayed)
        void untracked(() => this.requestReviews(missing.slice(0, maxShotsPerRequest)));
    });
  }

  get skill(): string {
    return storedSettings.value.skill;
  }

  /** The error that stopped the last request, or "". */
  get errorMessage(): string {
    return this.failure?.settingsKey === this.settingsKey ? this.failure.message : "";
  }

  getResult(seq: number): ReviewedShot | ReviewFailure | undefined {
    return this.resultsByKey.get(this.getKey(seq));
  }

  getReview(seq: number): ReviewedShot | undefined {
    const result = this.getResult(seq);
    return result && "grade" in result ? result : undefined;
  }

  getIntentOverride(seq: number): ReviewIntent | undefined {
    return this.intents[seq];
  }

  /** Overrides the intent of shot `seq`. Without `intent`, reverts to the called or inferred one. */
  overrideIntent(seq: number, intent?: ReviewIntent): void {
    storedSettings.modifyField("games", (games) => {
      const others = games.filter(([id]) => id !== this.gameId).slice(1 - maxStoredGameCount);
      return [...others, [this.gameId, { ...new Map(games).get(this.gameId), [seq]: intent }]];
    });
  }

  retryFailed(): void {
    runAction(() => {
      this.resultsByKey = new Map([...this.resultsByKey].filter(([, result]) => !("error" in result)));
      this.failure = undefined;
    });
  }

  private get intents(): IntentsBySeq {
    return storedSettings.value.games.find(([id]) => id === this.gameId)?.[1] ?? {};
  }

  private get settingsKey(): string {
    return JSON.stringify([this.skill, this.intents]);
  }

  private getKey(seq: number): string {
    return JSON.stringify([seq, this.skill, this.getIntentOverride(seq)]);
  }

  private async requestReviews(items: readonly ReviewRequestItem[]): Promise<void> {
    this.abortController.abort();
    this.abortController = new AbortController();
    const { signal } = this.abortController;
    const { skill, settingsKey } = this;
    const shots = items.map(({ seq }) => ({ seq, intent: this.getIntentOverride(seq) }));
    const body: ReviewRequest = { skill, shots };
    this.pending = items;
    try {
      const response = await sendRequest(`/api/games/${this.gameId}/review`, { body, signal, isSearch: true });
      for await (const line of readLines(response)) {
        if (signal.aborted) return;
        this.storeResult(JSON.parse(line));
      }
      if (this.pending.length > 0) throw new Error(formatText("page.review.truncated"));
    } catch (error) {
      if (signal.aborted) return;
      runAction(() => {
        this.failure = { settingsKey, message: getErrorMessage(error) };
        this.pending = [];
      });
    }
  }

  private storeResult(result: ReviewedShot | ReviewFailure): void {
    const item = this.pending.find(({ seq }) => seq === result.seq);
    if (!item) return;
    runAction(() => {
      this.resultsByKey = new Map(this.resultsByKey).set(item.key, result);
      this.pending = this.pending.filter((other) => other !== item);
    });
  }
}

async function* readLines({ body }: Response): AsyncGenerator<string> {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let partialLine = "";
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const lines = (partialLine + chunk.value).split("\n");
    partialLine = lines.pop() ?? "";
    yield* lines;
  }
}
