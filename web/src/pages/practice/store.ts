import { computed } from "@preact/signals-core";
import type {
  DrillSpec,
  PracticeEditRequest,
  PracticeLayoutResponse,
  PracticeRequest,
  PracticeSheet,
  PracticeShotResponse,
  StudyBall,
} from "../../api-types";
import { makeReactive, runAction } from "../../shell/reactive";
import { settings } from "../../shell/settings";
import { StoredRecord } from "../../shell/storage";
import type { Stroke } from "../../table/delegate";
import type { DrillProgress } from "./progress";
import { postPractice } from "./requests";
import { constrainDrill, createWorkspace, isSameStroke, type Scenario, updateSheet, type Workspace } from "./scenario";

export const tabIds = ["balls", "shot", "drills", "table"] as const;

export type TabId = (typeof tabIds)[number];

/** `key` is a built-in drill's id or a shared drill's link. `layout` is the drill as the server returned it. */
export interface LessonMode {
  readonly kind: "lesson";
  readonly key: string;
  readonly layout: PracticeLayoutResponse;
  readonly drill: DrillSpec;
}

/** The source of the displayed scenario. Only changes in the mode `own` are written to the saved table. */
export type PracticeMode =
  | { readonly kind: "own" }
  /** A link's layout or a copy of a drill; with `loadError`, a fallback for a saved table that did not load. */
  | { readonly kind: "scratch"; readonly loadError?: string }
  | LessonMode;

export interface StatusMessage {
  readonly text: string;
  readonly tone?: "good" | "bad";
  /** The round that this attempt completed. */
  readonly endedRound?: Pick<DrillProgress, "round" | "score">;
}

export type ScenarioTransform = (scenario: Scenario) => Scenario;

export const preferences = new StoredRecord("practice", {
  skill: "club",
  paths: true,
  cloud: false,
  window: false,
  /** Restores the balls after each shot. */
  repeat: false,
});

const maxUndoCount = 200;

/**
 * The state of the practice page. Its fields are signals. Changes run in submission order, each on the result of the previous one.
 * Undo, redo and a mode change cancel those that are still waiting for the server.
 */
export class PracticeStore {
  mode: PracticeMode = { kind: "scratch" };
  workspace: Workspace;
  activeTab: TabId | null = null;
  selectedBallId: string | undefined = undefined;
  message: StatusMessage | undefined = undefined;
  /** The sheet from which the latest shot was played. */
  lastShotSheet: PracticeSheet | undefined = undefined;
  /** The shot whose paths stay visible after the balls have been restored. */
  tracedShot: PracticeShotResponse | undefined = undefined;
  isShooting = false;
  /** A lesson's progress before the attempt that is being animated, whose result is already stored. */
  progressBeforeShot: DrillProgress | undefined = undefined;
  /** Uncommitted changes that are displayed on top of `scenario`: drags, and drops that the server has yet to validate. */
  previews: ReadonlyMap<symbol, ScenarioTransform> = new Map();
  /** Incremented by each table reset, which cancels a shot in progress. */
  revision = 0;
  /** Replacing this object sets the cue to `shot` or, without one, to the default stroke at the nearest ball. */
  strokeRequest: { readonly shot?: Stroke } = {};
  /** Incremented by each change that the player makes, and by nothing else. */
  changeCount = 0;

  private pendingTasks: readonly symbol[] = [];
  private queueTail: Promise<unknown> = Promise.resolve();
  private savedStroke: Stroke | undefined = undefined;
  private readonly derived = {
    shownScenario: computed(() =>
      [...this.previews.values()].reduce((scenario, transform) => transform(scenario), this.scenario),
    ),
    layoutKey: computed(() => {
      const { table, balls, on } = this.layout.sheet;
      return JSON.stringify([this.mode.kind, table, balls, on]);
    }),
  };

  /** `getStroke` returns the current stroke, which pointer input changes outside the store. Effects track it. */
  constructor(
    scenario: Scenario,
    private readonly getStroke: () => Stroke,
  ) {
    this.workspace = createWorkspace(scenario);
    makeReactive(this, "derived", "getStroke", "queueTail", "savedStroke");
  }

  get scenario(): Scenario {
    return this.workspace.scenario;
  }

  get layout(): PracticeLayoutResponse {
    return this.derived.shownScenario.value.layout;
  }

  get drill(): DrillSpec | undefined {
    return this.derived.shownScenario.value.drill;
  }

  get balls(): StudyBall[] {
    return this.layout.sheet.balls;
  }

  /** Identifies the displayed table and balls. */
  get layoutKey(): string {
    return this.derived.layoutKey.value;
  }

  get lesson(): LessonMode | undefined {
    return this.mode.kind === "lesson" ? this.mode : undefined;
  }

  get stroke(): Stroke {
    const stroke = this.getStroke();
    // The power bar stores power, not speed, and the round trip adds floating-point error.
    return { ...stroke, speed: Number(stroke.speed.toPrecision(14)) };
  }

  /** The displayed sheet, with the current stroke. */
  get sheet(): PracticeSheet {
    return { ...this.layout.sheet, shot: this.stroke };
  }

  get isBusy(): boolean {
    return this.isShooting || this.pendingTasks.length > 0;
  }

  get canUndo(): boolean {
    return !this.lesson && (this.isBusy || this.workspace.undoStack.length > 0);
  }

  get canRedo(): boolean {
    return !this.lesson && this.workspace.redoStack.length > 0;
  }

  /** Posts the displayed sheet and `fields` to /api/practice/`route`. */
  sendQuery<T>(route: string, fields: Partial<PracticeRequest> = {}): Promise<T> {
    const { skill } = preferences.value;
    return postPractice<T>(route, { sheet: this.sheet, lift: settings.value.autoLift, skill, ...fields });
  }

  enterMode(mode: PracticeMode, workspace: Workspace): void {
    runAction(() => {
      this.mode = mode;
      this.message = this.lastShotSheet = this.selectedBallId = undefined;
      this.cancelPending();
      this.workspace = workspace;
      this.setStroke(workspace.scenario.layout.sheet.shot);
      this.savedStroke = workspace.scenario.layout.sheet.shot;
    });
  }

  /** Sets the stroke without adding an undo step. */
  setStroke(shot?: Stroke): void {
    this.strokeRequest = { shot };
  }

  /** Restores the balls to their positions in `scenario`, and cancels any shot. */
  resetTable(): void {
    runAction(() => {
      this.revision++;
      this.isShooting = false;
      this.tracedShot = this.progressBeforeShot = undefined;
    });
  }

  /** If the scenario has no stroke, records the default that `strokeRequest` produced, so that it counts as unchanged. */
  markStrokeUnchanged(): void {
    if (!this.scenario.layout.sheet.shot) this.savedStroke = this.stroke;
  }

  /** Copies the current stroke into `scenario`, if the player has changed it. */
  captureStroke(): void {
    if (!this.lesson && !isSameStroke(this.stroke, this.savedStroke))
      this.replaceWorkspace({ ...this.workspace, scenario: this.getSnapshot() });
  }

  /** Sets the title or notes without adding an undo step or resetting the table. */
  setCaption(caption: Pick<PracticeSheet, "title" | "notes">): void {
    const scenario = { ...updateSheet(this.getSnapshot(), caption), captionSource: undefined };
    this.replaceWorkspace({ ...this.workspace, scenario });
  }

  /** Makes an undoable change that needs no request. If `setsStroke` is true, the cue is set to the resulting shot. */
  applyChange(transform: ScenarioTransform, setsStroke = false): void {
    const applyResult = () => this.commitScenario(transform(this.getSnapshot()), setsStroke);
    if (this.pendingTasks.length === 0) runAction(applyResult);
    else void this.enqueueTask(async () => applyResult);
  }

  changeStroke(change: Partial<Stroke>): void {
    this.applyChange((scenario) => updateSheet(scenario, { shot: { ...this.stroke, ...change } }), true);
  }

  /**
   * Applies `transform`, then sends the result and `fields` to the edit route. Resolves to the server's layout, or to undefined if the
   * change was cancelled.
   */
  async requestEdit(
    fields: Omit<PracticeEditRequest, "sheet"> | Promise<Omit<PracticeEditRequest, "sheet">>,
    transform: ScenarioTransform = (scenario) => scenario,
    previewId?: symbol,
  ): Promise<PracticeLayoutResponse | undefined> {
    try {
      return await this.enqueueTask(async () => {
        const change = await fields;
        const { sheet } = transform(this.getSnapshot()).layout;
        const layout = await postPractice<PracticeLayoutResponse>("edit", { ...change, sheet });
        return () => {
          const isNewLayout = change.rack !== undefined || layout.table.kind !== this.layout.table.kind;
          if (previewId) this.setPreview(previewId);
          const setsStroke = isNewLayout || change.ball_speed !== undefined || !sheet.shot;
          this.commitScenario({ layout, drill: this.scenario.drill }, setsStroke);
          return layout;
        };
      });
    } finally {
      if (previewId) this.setPreview(previewId);
    }
  }

  /**
   * Runs `request` after all earlier tasks, then runs the function that it resolves to as one action. A cancelled task resolves to
   * undefined, even if its request fails.
   */
  enqueueTask<T>(request: () => Promise<() => T>): Promise<T | undefined> {
    const task = Symbol();
    const isPending = () => this.pendingTasks.includes(task);
    const finishTask = (applyResult: () => T) =>
      runAction(() => {
        if (!isPending()) return undefined;
        this.pendingTasks = this.pendingTasks.filter((other) => other !== task);
        return applyResult();
      });
    const failTask = (error: unknown) =>
      finishTask(() => {
        throw error;
      });
    this.pendingTasks = [...this.pendingTasks, task];
    const result = this.queueTail.then(() => (isPending() ? request().then(finishTask, failTask) : undefined));
    this.queueTail = result.catch(() => {});
    return result;
  }

  /** Adds, replaces or, without `transform`, removes a preview. */
  setPreview(id: symbol, transform?: ScenarioTransform): void {
    const previews = new Map(this.previews);
    if (transform) this.previews = previews.set(id, transform);
    else if (previews.delete(id)) this.previews = previews;
  }

  /** Pushes an undo step. Call it only from a task of `enqueueTask`, or when none is pending. */
  commitScenario(scenario: Scenario, setsStroke = false): void {
    const undoStack = [...this.workspace.undoStack, this.getSnapshot()].slice(-maxUndoCount);
    this.showChange({ scenario: constrainDrill(scenario), undoStack, redoStack: [] }, setsStroke);
  }

  /** Cancels a shot or change in progress, or else reverts the last one. */
  undoChange(): void {
    if (!this.canUndo) return;
    const { undoStack, redoStack } = this.workspace;
    const scenario = this.isBusy ? undefined : undoStack.at(-1);
    runAction(() => {
      this.cancelPending();
      if (scenario)
        this.showChange({ scenario, undoStack: undoStack.slice(0, -1), redoStack: [...redoStack, this.getSnapshot()] });
    });
  }

  redoChange(): void {
    const { undoStack, redoStack } = this.workspace;
    const scenario = redoStack.at(-1);
    if (!scenario) return;
    runAction(() => {
      this.cancelPending();
      this.showChange({ scenario, undoStack: [...undoStack, this.getSnapshot()], redoStack: redoStack.slice(0, -1) });
    });
  }

  private getSnapshot(): Scenario {
    return updateSheet(this.scenario, { shot: this.stroke });
  }

  private cancelPending(): void {
    this.pendingTasks = [];
    this.queueTail = Promise.resolve();
    this.previews = new Map();
    this.resetTable();
  }

  /** The title and notes are outside the undo history, so they keep their current values. */
  private showChange(workspace: Workspace, setsStroke = true): void {
    const { captionSource, layout } = this.scenario;
    const { title, notes } = layout.sheet;
    const shot = setsStroke ? workspace.scenario.layout.sheet.shot : this.stroke;
    const scenario = { ...updateSheet(workspace.scenario, { title, notes, shot }), captionSource };
    runAction(() => {
      this.replaceWorkspace({ ...workspace, scenario });
      this.message = undefined;
      this.resetTable();
      if (setsStroke) this.setStroke(shot);
    });
  }

  private replaceWorkspace(workspace: Workspace): void {
    runAction(() => {
      this.workspace = workspace;
      this.savedStroke = workspace.scenario.layout.sheet.shot;
      this.changeCount++;
    });
  }
}
