import "./table.css";
import { batch, effect } from "@preact/signals-core";
import type { TableGeometry, Track } from "../api-types";
import { createDiv, createElement } from "../shell/dom";
import { makeReactive, runAction, watchValue } from "../shell/reactive";
import { settings } from "../shell/settings";
import { formatText } from "../shell/text";
import { announceStrokeChanges } from "./announcements";
import type { TableContext } from "./context";
import { createPlaybackControls, createToolButtons } from "./controls/buttons";
import { createHintLine, createWarningLine } from "./controls/hint";
import { createPowerControl } from "./controls/power";
import { createStrokeControls } from "./controls/stroke";
import { CueAnimator, type CuePose } from "./cue-animator";
import type { TableDelegate, TurnOptions } from "./delegate";
import { FrameScheduler } from "./frame-scheduler";
import { KeyboardInput } from "./input/keyboard";
import { PointerInput } from "./input/pointer";
import { Playback } from "./playback";
import type { Mark, Scene } from "./scene";
import { createScene, type RestingBall, type SceneContents, tipGaps } from "./scene-model";
import { StrokeEditor } from "./stroke-editor";
import { clamp, identityQuat, interpolateQuat, smoothstep } from "./vec";
import type { View } from "./view";
import { ViewSwitcher } from "./view-switcher";

/**
 * An interactive table: both views, all input, the stroke controls and playback. It is independent of any game and of the server. A page
 * positions `element`, `toolButtons`, `playbackControls`, `hintElement` and `warningElement`, and calls the methods. Effects track their
 * reads of `scene`, `strokeEditor`, `playback` and `view`; the methods track nothing.
 */
export class TableController implements TableContext {
  readonly scene: Scene;
  readonly strokeEditor: StrokeEditor;
  readonly playback: Playback;
  readonly pointer: PointerInput;
  readonly scheduler = new FrameScheduler((now) => this.view.drawScene(this.scene, now));
  /** The cue that local input does not control. */
  readonly cueAnimator = new CueAnimator(this.scheduler);

  /** Contains the view, and receives pointer events and keyboard focus. */
  readonly surface = createElement("div", {
    class: "surface",
    tabindex: 0,
    role: "application",
    "aria-label": formatText("page.table.surface_label"),
  });
  readonly element: HTMLElement;
  readonly toolButtons: HTMLElement[];
  readonly playbackControls: HTMLElement;
  /** Describes the gestures currently available. */
  readonly hintElement: HTMLElement;
  /** Explains why the placement or stroke is illegal or a foul. Otherwise empty. */
  readonly warningElement: HTMLElement;

  // Resizing clears the canvas, so draw synchronously to avoid a blank frame.
  private readonly viewSwitcher = new ViewSwitcher(this.surface, () => {
    this.view.drawScene(this.scene, performance.now());
    this.requestRedraw();
  });
  private readonly contents: SceneContents;

  constructor(table: TableGeometry, delegate: TableDelegate) {
    this.contents = makeReactive({ table, restingBalls: [], layers: new Map() });
    this.scene = createScene(this.contents, this);
    this.playback = new Playback(this.scheduler, {
      getTable: () => this.contents.table,
      getPan: (point) => clamp((2 * this.view.projectPoint(point).x) / this.viewSwitcher.width - 1, -1, 1),
    });
    this.strokeEditor = new StrokeEditor(this.scene, {
      predictShot: (input) => delegate.predictShot(input),
      playShot: (input, striker) => {
        const { effectiveElevation: elevation, isDrawnBack, power } = this.strokeEditor;
        const tipGap = tipGaps.address + (isDrawnBack ? tipGaps.fullBackswing * power : 0);
        const pose = { striker, place: input.place, stroke: { ...input.stroke, elevation } };
        this.cueAnimator.playLocalStrike(pose, tipGap);
        delegate.playShot(input, striker);
      },
    });
    this.pointer = new PointerInput(this, delegate);
    new KeyboardInput(this, delegate, this.pointer);
    announceStrokeChanges(this.strokeEditor, this.scene);

    const strokeControls = createStrokeControls(this.strokeEditor, this.scene);
    this.element = createDiv("stage", this.surface, strokeControls, createPowerControl(this.strokeEditor));
    this.toolButtons = createToolButtons(this);
    this.playbackControls = createPlaybackControls(this);
    this.hintElement = createHintLine(this);
    this.warningElement = createWarningLine(this);
    document.body.classList.add("has-stage");
    // Browser tests and the developer console access the controller through its element.
    Object.assign(this.surface, { tableController: this });
    this.installFocusHandlers();
    this.startEffects();
  }

  get view(): View {
    return this.viewSwitcher.currentView;
  }

  /** The surface's width divided by its height, on which the 2D view's orientation depends. */
  get aspectRatio(): number {
    return this.viewSwitcher.width / this.viewSwitcher.height;
  }

  setTable(table: TableGeometry): void {
    runAction(() => {
      this.playback.loadTrack(null);
      this.contents.table = table;
      this.strokeEditor.invalidatePrediction();
    });
  }

  /** Sets the resting balls. During playback, they appear when the shot ends. */
  setBalls(restingBalls: readonly RestingBall[]): void {
    runAction(() => {
      this.contents.restingBalls = restingBalls;
      this.pointer.resetHoverState();
      this.strokeEditor.invalidatePrediction();
    });
  }

  /** Sets a named overlay. An empty list clears it. */
  setLayer(name: string, marks: readonly Mark[]): void {
    runAction(() => {
      const { layers } = this.contents;
      if (marks.length > 0 || layers.get(name)?.length) this.contents.layers = new Map(layers).set(name, marks);
    });
  }

  /** Starts the local player's turn, or ends it if `turn` is null. */
  setTurn(turn: TurnOptions | null): void {
    runAction(() => {
      this.cueAnimator.clearPose();
      this.strokeEditor.setTurn(turn);
    });
  }

  /** Animates another player's cue and ball in hand from the previous pose to `pose`. Null hides them. */
  showCuePose(pose: CuePose | null, seconds = 0.12): void {
    runAction(() => (pose ? this.cueAnimator.animateToPose(pose, seconds) : this.cueAnimator.clearPose()));
  }

  /** Animates another player's backswing and strike. `playTrack` waits for the tip's contact. */
  showStrike(pose: CuePose): void {
    runAction(() => this.cueAnimator.isStriking || this.cueAnimator.playRemoteStrike(pose, tipGaps.address));
  }

  /**
   * Plays `track`, after which the balls rest at `finalBalls`. Resolves when playback ends or is skipped. Nothing is played if `signal`
   * aborts or the table is replaced during the strike animation.
   */
  async playTrack(track: Track, finalBalls: readonly RestingBall[], signal: AbortSignal): Promise<void> {
    const { table } = this.contents;
    await this.cueAnimator.waitForContact();
    if (signal.aborted || table !== this.contents.table) return;
    await batch(() => {
      this.playback.loadTrack(track);
      this.cueAnimator.clearPose();
      this.contents.restingBalls = finalBalls;
      this.pointer.resetHoverState();
      return this.playback.playFrom();
    });
  }

  replayShot(): void {
    void this.playback.playFrom();
  }

  toggleView(): void {
    settings.updateFields({ view: settings.value.view === "2d" ? "3d" : "2d" });
  }

  requestRedraw(): void {
    this.scheduler.requestFrame();
  }

  private startEffects(): void {
    const { scene, surface, playback } = this;
    watchValue(
      () => [scene.table, scene.phase, scene.balls, scene.cue, scene.ghost, scene.layers, settings.value],
      () => this.requestRedraw(),
    );
    effect(() => {
      Object.assign(surface.dataset, { phase: scene.phase, view: this.view.kind });
      surface.classList.toggle("quick", settings.value.quickShot);
    });
    watchValue(
      () => settings.value.view,
      (view) => this.viewSwitcher.showView(view),
    );
    watchValue(
      () => !playback.isShowing && settings.value.numbersUp && settings.value.view === "2d",
      (shouldRotate) => shouldRotate && this.rotateNumbersUp(),
    );
  }

  /** Rotates the resting balls so that their numbers face up. Returns a function that cancels the animation. */
  private rotateNumbersUp(): (() => void) | undefined {
    const startOrientations = [...this.playback.orientations];
    if (startOrientations.length === 0) return undefined;
    return this.scheduler.startTween(0.35, (progress) => {
      const blended = startOrientations.map(
        ([id, orientation]) => [id, interpolateQuat(orientation, identityQuat, smoothstep(progress))] as const,
      );
      this.playback.orientations = new Map(progress < 1 ? blended : []);
    });
  }

  /** Refocuses the surface after a click on a button, so Space and Enter still shoot. Its focus ring appears only after Tab. */
  private installFocusHandlers(): void {
    document.addEventListener("click", ({ detail, target }) => {
      const clickedButton = target instanceof Element && target.closest("button:not([popovertarget])");
      if (detail > 0 && clickedButton && clickedButton === document.activeElement) this.surface.focus();
    });
    document.addEventListener("keydown", ({ key }) => key === "Tab" && this.surface.classList.add("keyboard-focus"));
  }
}
