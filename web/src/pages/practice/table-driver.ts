import type { PracticeShotResponse, PreviewMessage, TableGeometry } from "../../api-types";
import { describeError } from "../../shell/api";
import { watchChanges, watchValue } from "../../shell/reactive";
import { settings } from "../../shell/settings";
import { announceMessage, showErrorToast } from "../../shell/shell";
import { buildClothMarks } from "../../table/cloth-marks";
import type { DragHandler, Prediction, ShotInput, Stroke, TableDelegate } from "../../table/delegate";
import { getBallStyle } from "../../table/palette";
import { convertPreviewToPrediction } from "../../table/prediction";
import type { Mark } from "../../table/scene";
import { TableController } from "../../table/table-controller";
import { sampleTrail } from "../../table/track";
import type { Vec2 } from "../../table/vec";
import { buildGoalMarks } from "./goal-marks";
import { playShot, restoreBalls } from "./shots";
import { type PracticeStore, preferences, type ScenarioTransform } from "./store";
import { describeLayout } from "./text";

/** A component's handlers for drags and taps on the table. `tolerance` is the hit tolerance, in metres. */
export interface TableTool {
  startDrag?(point: Vec2, tolerance: number): DragHandler | null;
  handleTap?(point: Vec2, tolerance: number): boolean;
}

/** Synchronizes a TableController with the store, and passes its input to the store and the tools. */
export class PracticeTableDriver implements TableDelegate {
  readonly controller: TableController;
  /** In priority order: the first tool that accepts a press handles it. */
  readonly tools: TableTool[] = [];
  /** Aborted when the table is reset, so that a shot is not animated if the reset comes during its cue swing. */
  private animationAbort = new AbortController();

  constructor(private readonly store: PracticeStore) {
    this.controller = new TableController(store.layout.table, this);
  }

  /** True unless a lesson is active or a shot is in progress. */
  get isEditable(): boolean {
    return !this.store.lesson && !this.store.isShooting && !this.controller.playback.isShowing;
  }

  /** Without the cue, the 3D camera shows the whole table and does not follow a dragged ball. */
  private get isCueHidden(): boolean {
    return this.store.activeTab === "balls" && settings.value.view === "3d" && !this.store.lesson;
  }

  private get aids(): string {
    return this.store.lesson?.drill.aids ?? (preferences.value.paths ? "full" : "short");
  }

  startEffects(): void {
    const { store, controller } = this;
    let appliedRequest: unknown;
    watchValue(
      () => [store.revision, store.previews, store.strokeRequest],
      () => {
        this.showLayout();
        if (appliedRequest !== store.strokeRequest) this.showStroke(store.strokeRequest.shot);
        appliedRequest = store.strokeRequest;
      },
    );
    watchChanges(
      () => this.isCueHidden,
      () => store.isShooting || this.showLayout(),
    );
    // A shot queued behind a change starts after that change has re-enabled input, so input is disabled again.
    watchChanges(
      () => store.isShooting,
      (isShooting) => isShooting && controller.strokeEditor.turn && controller.setTurn(null),
    );
    watchChanges(
      () => store.mode,
      () => controller.playback.loadTrack(null),
    );
    watchChanges(
      () => this.aids,
      () => controller.strokeEditor.invalidatePrediction(),
    );
    this.bindLayer("trail", () => (store.tracedShot ? buildTraceMarks(store.tracedShot, store.layout.table) : []));
    // The rings mark the balls' rest positions, so they are hidden during playback.
    const listRestingBalls = () => (controller.playback.isShowing ? [] : store.balls);
    this.bindLayer("goal", () =>
      store.drill ? buildGoalMarks(store.drill, listRestingBalls(), store.layout.table) : [],
    );
  }

  /** Keeps layer `name` equal to the result of `getMarks`, whose signal reads are tracked. */
  bindLayer(name: string, getMarks: () => Mark[]): void {
    watchValue(getMarks, (marks) => this.controller.setLayer(name, marks));
  }

  /** Stops the aim from following the pointer. */
  lockAim(): void {
    this.controller.strokeEditor.isAimLocked = true;
  }

  /** Previews `getTransform` of each point of a drag. `onDrop` receives the last transform, and must remove the preview. */
  createDragHandler(
    getTransform: (point: Vec2) => ScenarioTransform,
    onDrop: (transform: ScenarioTransform, preview: symbol) => void,
  ): DragHandler {
    const { store } = this;
    const previewId = Symbol();
    let hasMoved = false;
    return {
      onMove: (point) => {
        // An undo or a change of mode has cancelled the drag.
        if (hasMoved && !store.previews.has(previewId)) return;
        hasMoved = true;
        store.setPreview(previewId, getTransform(point));
      },
      onEnd: (isDropped) => {
        const transform = store.previews.get(previewId);
        if (isDropped && transform) onDrop(transform, previewId);
        else store.setPreview(previewId);
      },
    };
  }

  /** Animates `stroke` without scoring it or changing the player's own stroke. */
  async demonstrateStroke(stroke: Stroke, played: PracticeShotResponse): Promise<void> {
    const { controller, store } = this;
    const { signal } = this.animationAbort;
    store.tracedShot = undefined;
    controller.setTurn(null);
    controller.showStrike({ striker: store.balls[0]?.id ?? "", stroke });
    await controller.playTrack(played.track, store.balls, signal);
    if (!signal.aborted) restoreBalls(store, played);
  }

  async predictShot({ lift, stroke }: ShotInput): Promise<Prediction> {
    const { store, aids } = this;
    const sheet = { ...store.layout.sheet, shot: stroke };
    try {
      return convertPreviewToPrediction(await store.sendQuery<PreviewMessage>("preview", { sheet, lift, aids }), false);
    } catch (error) {
      // Errors are hidden during a drag, because an overlap between balls is resolved on drop.
      return store.previews.size > 0 ? {} : { warning: describeError(error) };
    }
  }

  playShot(): void {
    playShot(this.store, ({ track }, finalBalls) =>
      this.controller.playTrack(track, finalBalls, this.animationAbort.signal),
    ).catch(showErrorToast);
  }

  describeLayout(): void {
    announceMessage(describeLayout(this.store.layout));
  }

  handlePress(point: Vec2, tolerance: number): DragHandler | null {
    if (!this.isEditable) return null;
    for (const tool of this.tools) {
      const dragHandler = tool.startDrag?.(point, tolerance);
      if (dragHandler) return dragHandler;
    }
    return null;
  }

  handleTap(point: Vec2, tolerance: number): boolean {
    return this.isEditable && this.tools.some((tool) => tool.handleTap?.(point, tolerance));
  }

  private showLayout(): void {
    const { controller } = this;
    const { table, markings, sheet } = this.store.layout;
    const [striker = "", ...objectIds] = sheet.balls.map(({ id }) => id);
    const { isAimLocked } = controller.strokeEditor;
    this.animationAbort.abort();
    this.animationAbort = new AbortController();
    controller.playback.skipToEnd();
    if (JSON.stringify(table) !== JSON.stringify(controller.scene.table)) controller.setTable(table);
    controller.setLayer("cloth", buildClothMarks(markings, table));
    controller.setBalls(sheet.balls);
    const turn = { striker, ballsOn: sheet.on ?? objectIds, hasAimingAids: this.aids !== "none" };
    controller.setTurn(this.isCueHidden ? null : turn);
    controller.strokeEditor.isAimLocked = isAimLocked;
  }

  private showStroke(stroke: Stroke | undefined): void {
    const { strokeEditor } = this.controller;
    strokeEditor.isAimLocked = stroke !== undefined;
    if (stroke) strokeEditor.stroke = stroke;
    else {
      strokeEditor.resetStroke();
      this.store.markStrokeUnchanged();
    }
  }
}

/** Returns the path and the final position of each ball that moved. The paths come first, so that they are drawn below. */
function buildTraceMarks({ track, balls }: PracticeShotResponse, table: TableGeometry): Mark[] {
  const marks: Mark[] = [];
  for (const path of track.paths.filter(({ segments }) => segments.length > 1)) {
    const points = sampleTrail(path, track.duration, track, table);
    marks.unshift({ kind: "path", points, colour: "#ffffff70", dashed: true });
    const colour = `${getBallStyle(path.ball, table.kind).colour}70`;
    marks.push({ kind: "dots", points: balls.filter(({ id }) => id === path.ball), radius: table.ball_radius, colour });
  }
  return marks;
}
