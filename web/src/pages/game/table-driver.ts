import { batch, effect } from "@preact/signals-core";
import type { PlayedMove } from "../../api-types";
import { watchChanges, watchValue } from "../../shell/reactive";
import { buildClothMarks, buildRegionMarks } from "../../table/cloth-marks";
import { getGeometryKey, type Prediction, type ShotInput, type TableDelegate } from "../../table/delegate";
import { convertPreviewToPrediction } from "../../table/prediction";
import { TableController } from "../../table/table-controller";
import type { Vec2 } from "../../table/vec";
import { listBallPositions } from "./displayed-game";
import { findTappedPocket } from "./pocket-tap";
import type { GameStore } from "./store/game-store";
import { isRackOver } from "./store/timeline";

const breakPower = 0.95;

/** If more moves than this are queued, their animations are skipped. */
const maxQueueLength = 2;

/** Synchronizes a TableController with the store, and converts its input into previews and moves. */
export class GameTableDriver implements TableDelegate {
  readonly controller: TableController;
  /** The turn for which the stroke was last reset. Offering that turn again, as after a rejected move, keeps the stroke. */
  private offeredTurnKey = "";
  /** The position of the ball in hand when that turn's shot was sent. */
  private shotPlacement: Vec2 | undefined;

  constructor(private readonly store: GameStore) {
    const controller = new TableController(store.game.table, this);
    this.controller = controller;
    let shownGameId = "";
    // A single watcher enforces the update order: the table, then the balls, then the cue.
    watchValue(
      () => `${store.turnKey} ${store.animatingMove?.state.seq} ${store.canShoot} ${store.pendingMove !== undefined}`,
      () => {
        if (shownGameId !== store.game.id) this.showTable();
        shownGameId = store.game.id;
        controller.setBalls(listBallPositions(store.state));
        return store.animatingMove ? this.animateShot(store.animatingMove) : this.showTurn();
      },
    );
    watchChanges(
      () => store.turnKey,
      () => controller.playback.isPaused && controller.playback.skipToEnd(),
    );
    watchChanges(
      () => store.opponentAim,
      () => this.showOpponentAim(),
    );
    watchChanges(
      () => store.declarations.chosen,
      () => controller.strokeEditor.invalidatePrediction(),
    );
    // Going offline clears the prediction, whose warning would otherwise hide the connection error.
    watchChanges(
      () => store.isOnline,
      () => controller.strokeEditor.invalidatePrediction(),
    );
    effect(() => {
      const region = controller.scene.phase === "place" && store.state.prompt.region;
      controller.setLayer("region", region ? buildRegionMarks(region, store.game.table) : []);
    });
    // While playback is idle, loads the displayed state's last shot for the Replay button.
    effect(() => {
      const { playback } = controller;
      const track = store.timeline.lastShot?.shot?.track ?? null;
      if (!playback.isShowing && !store.animatingMove && playback.track !== track) playback.loadTrack(track);
    });
    document.addEventListener("visibilitychange", () => document.hidden && this.skipShot());
  }

  async predictShot(input: ShotInput): Promise<Prediction> {
    const { session, declarations, state } = this.store;
    const { place, isPlacing: placing, stroke, lift } = input;
    if (placing) return convertPreviewToPrediction(await session.requestPreview({ seq: state.seq, place }), true);
    const [geometryKey, { chosen }] = [getGeometryKey(input), declarations];
    const aim = { seq: state.seq, place, shot: { ...stroke, lift }, ...declarations.getForPreview(geometryKey) };
    const preview = await session.requestPreview(aim).catch(() => undefined);
    declarations.applyPreview(geometryKey, chosen, preview);
    return preview ? convertPreviewToPrediction(preview, false) : {};
  }

  playShot({ place, stroke, lift }: ShotInput): void {
    this.shotPlacement = place;
    this.store.submitMove({ place, shot: { ...stroke, lift }, ...this.store.declarations.effective, auto_call: true });
  }

  describeLayout(): void {
    this.store.session.sendMessage({ describe: true });
  }

  handleTap(point: Vec2, tolerance: number): boolean {
    const { playback, strokeEditor, scene } = this.controller;
    const { declarations } = this.store;
    if (playback.isPaused) {
      playback.skipToEnd();
      return true;
    }
    if (!strokeEditor.acceptsInput || !declarations.isCalling) return false;
    const objectBalls = scene.balls.flatMap(({ id, position }) => (id === strokeEditor.turn?.striker ? [] : position));
    const pocket = findTappedPocket(scene.table, objectBalls, point, tolerance);
    if (pocket) declarations.setChoice("pocket", pocket);
    return pocket !== undefined;
  }

  /** Displays the result of the shot that is being animated, or ends a replay. */
  skipShot(): void {
    const { animatingMove, session } = this.store;
    batch(() => {
      this.controller.playback.skipToEnd();
      if (animatingMove) session.finishMove(animatingMove.state.seq);
    });
  }

  private showTable(): void {
    const { table, markings } = this.store.game;
    this.controller.setTable(table);
    this.controller.setLayer("cloth", buildClothMarks(markings, table));
  }

  /** Returns the function that cancels the animation. */
  private animateShot({ shot, move, state: stateAfter }: PlayedMove): () => void {
    const { controller, store } = this;
    const { session, timeline } = store;
    const abortController = new AbortController();
    if (controller.strokeEditor.turn) controller.setTurn(null);
    controller.playback.skipToEnd();
    let animation = Promise.resolve();
    if (shot && !document.hidden && timeline.queue.length <= maxQueueLength) {
      controller.showStrike({ striker: store.state.prompt.striker, place: move.place, stroke: shot.stroke });
      animation = controller.playTrack(shot.track, listBallPositions(stateAfter), abortController.signal);
    }
    void animation.then(() => abortController.signal.aborted || session.finishMove(stateAfter.seq));
    return () => {
      abortController.abort();
      controller.playback.skipToEnd();
      controller.showCuePose(null);
    };
  }

  private showTurn(): void {
    const { controller, store } = this;
    const { state, game, pendingMove, turnKey } = store;
    const { striker, on, place } = state.prompt;
    if (store.canShoot) {
      const isRepeat = this.offeredTurnKey === turnKey;
      if (!isRepeat) this.shotPlacement = undefined;
      this.offeredTurnKey = turnKey;
      controller.setTurn({
        striker,
        ballsOn: on,
        place: place && (this.shotPlacement ?? place),
        hasAimingAids: game.settings.aids !== "none",
      });
      const isPowerBreak = state.opening && game.traits.opening === "power-break";
      if (!isRepeat) controller.strokeEditor.resetStroke(isPowerBreak ? breakPower : undefined);
    } else if (!(pendingMove && controller.cueAnimator.isLocalStrike)) {
      controller.setTurn(null);
      if (place && !isRackOver(state)) controller.showCuePose({ striker, place: pendingMove?.place ?? place });
      this.showOpponentAim();
    }
  }

  private showOpponentAim(): void {
    const { opponentAim: aim, state, animatingMove, canShoot, pendingMove } = this.store;
    if (!aim || animatingMove || canShoot || pendingMove) return;
    const isBot = Boolean(state.players[aim.seat ?? 0]?.bot);
    const { striker, place } = state.prompt;
    this.controller.showCuePose({ striker, place: aim.place ?? place, stroke: aim.shot }, isBot ? 0.6 : undefined);
  }
}
