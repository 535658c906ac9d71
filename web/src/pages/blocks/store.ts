import type { BlocksCharacter, BlocksConfigResponse, BlocksFrameMessage, DataSet } from "../../api-types";
import { makeReactive, runAction } from "../../shell/reactive";
import { StoredRecord } from "../../shell/storage";
import { formatText } from "../../shell/text";
import { getBestScores, migrateVersion1Scores, recordScores } from "./best-scores";

type GamePhase = "ready" | "playing" | "paused" | "over";

export type GameStats = Pick<BlocksFrameMessage, "score" | "multiplier" | "level" | "lives">;

interface GameResult {
  readonly score: number;
  readonly isBest: boolean;
  /** The cause, if the game ended with lives remaining. */
  readonly reason?: string;
}

const storedChoices = new StoredRecord("blocks.choices", { set: "", character: "" });

function findOrFirst<T extends { id: string }>(items: T[], id: string): T {
  const item = items.find((candidate) => candidate.id === id) ?? items[0];
  if (!item) throw new Error(formatText("page.blocks.empty_config"));
  return item;
}

/** The state of the Data Block page. Its fields are signals. */
export class BlocksStore {
  phase: GamePhase = "ready";
  dataSet: DataSet;
  /** The last file that the player opened, which stays in the menu. */
  uploadedDataSet: DataSet | undefined = undefined;
  character: BlocksCharacter;
  /** The statistics of the displayed frame, from a game's first frame until the field is cleared. */
  frameStats: GameStats | undefined = undefined;
  result: GameResult | undefined = undefined;
  /** Incremented by each startGame call. */
  gameCount = 0;

  constructor(readonly config: BlocksConfigResponse) {
    this.character = findOrFirst(config.characters, storedChoices.value.character);
    this.dataSet = findOrFirst(config.sets, storedChoices.value.set);
    makeReactive(this, "config");
  }

  get dataSets(): readonly DataSet[] {
    return this.uploadedDataSet ? [...this.config.sets, this.uploadedDataSet] : this.config.sets;
  }

  get stats(): GameStats {
    return this.frameStats ?? { score: 0, multiplier: 1, level: 1, lives: this.character.lives };
  }

  get isInProgress(): boolean {
    return this.phase === "playing" || this.phase === "paused";
  }

  selectDataSet(dataSet: DataSet): void {
    runAction(() => {
      this.resetGame("ready");
      this.dataSet = dataSet;
      if (dataSet.id) storedChoices.updateFields({ set: dataSet.id });
      else this.uploadedDataSet = dataSet;
      migrateVersion1Scores(dataSet);
    });
  }

  selectCharacter(character: BlocksCharacter): void {
    runAction(() => {
      this.character = character;
      this.frameStats = undefined;
      storedChoices.updateFields({ character: character.id });
    });
  }

  startGame(): void {
    runAction(() => {
      this.resetGame("playing");
      this.gameCount++;
    });
  }

  pauseGame(): void {
    if (this.phase === "playing") this.phase = "paused";
  }

  resumeGame(): void {
    if (this.phase === "paused") this.phase = "playing";
  }

  /** Ends the game in progress, if there is one, and records its score. */
  endGame(reason?: string): void {
    if (!this.isInProgress) return;
    const { score } = this.stats;
    runAction(() => {
      this.result = { score, isBest: score > (getBestScores(this.dataSet)[0] ?? 0), reason };
      this.phase = "over";
      recordScores(this.dataSet, [score]);
    });
  }

  /** Records the score of an abandoned game before clearing it. */
  private resetGame(phase: GamePhase): void {
    this.endGame();
    this.phase = phase;
    this.frameStats = this.result = undefined;
  }
}
