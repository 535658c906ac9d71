import { effect } from "@preact/signals-core";
import type { GameInfo, GameState, PlayedMove, ReplayResponse } from "../../api-types";
import { makeReactive, runAction, watchValue } from "../../shell/reactive";
import { buildClothMarks } from "../../table/cloth-marks";
import { TableController } from "../../table/table-controller";
import { type DisplayedGame, formatSeatName, listBallPositions } from "../game/displayed-game";

/** During autoplay, how long the cue pose is displayed before a shot, and the result after it. */
const pauseDurationsMs = { before: 700, after: 1100 };

/** Displays a recorded game, either paused at one time of one move or autoplaying. Its fields are signals. */
export class ReplayController implements DisplayedGame {
  readonly game: GameInfo;
  readonly moves: readonly PlayedMove[];
  readonly tableController: TableController;
  private readonly initialState: GameState;
  /** The 0-based index of the displayed move. */
  moveIndex = 0;
  isAutoplaying = false;
  /** Displayed instead of the move at `moveIndex`. */
  private substituteMove: PlayedMove | undefined = undefined;
  private hasShotBegun = false;

  constructor({ game, start, moves }: ReplayResponse) {
    [this.game, this.initialState, this.moves] = [game, start, moves];
    // No turn is ever offered, so the delegate's methods are never called.
    this.tableController = new TableController(game.table, { predictShot: async () => ({}), playShot: () => {} });
    this.tableController.setLayer("cloth", buildClothMarks(game.markings, game.table));
    makeReactive(this, "tableController", "game", "initialState", "moves");
    this.startEffects();
  }

  get currentMove(): PlayedMove | undefined {
    return this.substituteMove ?? this.moves[this.moveIndex];
  }

  /** The displayed move's phase: before the strike, during playback, or after the ruling. */
  get phase(): "before" | "during" | "after" {
    if (this.tableController.playback.isShowing) return "during";
    return this.currentMove?.shot && !this.hasShotBegun ? "before" : "after";
  }

  get stateBefore(): GameState {
    return this.moves[this.moveIndex - 1]?.state ?? this.initialState;
  }

  /** The displayed state. */
  get state(): GameState {
    return (this.phase === "after" && this.currentMove?.state) || this.stateBefore;
  }

  /** The playback time within the current shot, in seconds. */
  get time(): number {
    const { playback } = this.tableController;
    return { before: 0, during: playback.time, after: playback.duration }[this.phase];
  }

  get isAtEnd(): boolean {
    return this.moveIndex >= this.moves.length - 1 && this.phase === "after";
  }

  getPlayerName(seat: number): string {
    return this.initialState.players[seat]?.name || formatSeatName(seat);
  }

  /** Goes to the start of move `index`. A move without a shot displays its result. */
  goToMove(index: number): void {
    this.showMove(index);
  }

  /** Pauses the shot at `time` seconds. */
  seekToTime(time: number): void {
    const { playback } = this.tableController;
    runAction(() => {
      this.isAutoplaying = false;
      if (time <= 0) return this.goToMove(this.moveIndex);
      this.hasShotBegun = true;
      playback.seekTo(time);
      if (time >= playback.duration) playback.skipToEnd();
    });
  }

  toggleAutoplay(): void {
    runAction(() => {
      this.isAutoplaying = !this.isAutoplaying;
      if (!this.isAutoplaying && this.phase === "during") this.tableController.playback.seekTo(this.time);
      else if (this.isAutoplaying && this.isAtEnd) this.goToMove(0);
      else if (this.isAutoplaying) this.advanceAutoplay();
    });
  }

  protected showMove(index: number, substituteMove?: PlayedMove): void {
    const { tableController } = this;
    runAction(() => {
      this.moveIndex = Math.max(Math.min(index, this.moves.length - 1), 0);
      this.substituteMove = substituteMove;
      this.hasShotBegun = false;
      const { shot, move } = this.currentMove ?? {};
      tableController.playback.loadTrack(shot?.track ?? null);
      tableController.showCuePose(null);
      const { striker } = this.stateBefore.prompt;
      if (shot) tableController.showCuePose({ striker, place: move?.place, stroke: shot.stroke }, 0.01);
    });
  }

  private advanceAutoplay(): void {
    if (this.phase === "after") this.goToMove(this.moveIndex + 1);
    else void this.tableController.playback.playFrom(this.time);
  }

  private startEffects(): void {
    const { tableController } = this;
    const { playback } = tableController;
    effect(() => {
      // The table's keyboard handler can also start playback.
      if (playback.isShowing && !this.hasShotBegun) this.hasShotBegun = true;
      if (this.isAutoplaying && this.isAtEnd) this.isAutoplaying = false;
      if (this.phase !== "before") tableController.showCuePose(null);
    });
    watchValue(
      () => this.state,
      (state) => tableController.setBalls(listBallPositions(state)),
    );
    // Draws the trails of the cue ball and of any balls that leave play.
    effect(() => {
      const removedIds = playback.track?.paths.filter(({ end }) => end).map(({ ball }) => ball) ?? [];
      const ids = [this.stateBefore.prompt.striker, ...removedIds];
      tableController.setLayer("trails", this.phase === "before" ? [] : playback.buildTrailMarks(ids));
    });
    effect(() => {
      const { isAutoplaying, phase, currentMove } = this;
      if (!isAutoplaying || !currentMove || phase === "during") return undefined;
      const timer = setTimeout(() => this.advanceAutoplay(), pauseDurationsMs[phase]);
      return () => clearTimeout(timer);
    });
  }
}
