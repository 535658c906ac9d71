import { batch } from "@preact/signals-core";
import { watchChanges } from "../../shell/reactive";
import { settings } from "../../shell/settings";
import type { TableContext } from "../context";
import type { TableDelegate } from "../delegate";
import { getBearing, getDistance, interpolatePoint, subtractPoints, type Vec2 } from "../vec";
import { AimSnapper } from "./aim-snapper";
import {
  createBackswingGesture,
  createBallDragGesture,
  createElevationGesture,
  createOrbitGesture,
  doubleClickInterval,
  type Gesture,
} from "./gestures";
import { HoverHistory } from "./hover-history";

/** `click` is the maximum movement of a press that counts as a click; `hit` is the margin for hit-testing a ball. */
const pixelTolerances = { mouse: { click: 4, hit: 2 }, touch: { click: 7, hit: 16 } };

/** In a quick shot, the pointer's distance from the cue ball for full power, in metres. */
const quickShotFullPowerDistance = 0.5;

/** Metres behind a cushion within which the pointer counts as over the table. It includes the pockets and sights. */
const railMargin = 0.08;

/** The pointer's state machine for both views: hovering, one press, or a pinch. */
export class PointerInput {
  private readonly snapper: AimSnapper;
  private readonly hoverHistory = new HoverHistory<{ aim: number; power: number }>();
  private readonly activePointers = new Map<number, Vec2>();
  private press: { gesture: Gesture; start: Vec2; hasMoved: boolean } | null = null;
  private isTouch = false;
  /** The last click that confirmed a placement. */
  private placingClick: { position: Vec2; time: number } | null = null;

  constructor(
    private readonly context: TableContext,
    private readonly delegate: TableDelegate,
  ) {
    this.snapper = new AimSnapper(context.scene);
    const { surface } = context;
    surface.addEventListener("pointerdown", (event) => this.handlePointerDown(event));
    surface.addEventListener("pointermove", (event) => this.handlePointerMove(event));
    surface.addEventListener("pointerup", (event) => this.handlePointerUp(event));
    surface.addEventListener("pointercancel", (event) => this.handlePointerCancel(event));
    surface.addEventListener("pointerleave", (event) => this.handlePointerLeave(event));
    surface.addEventListener("wheel", (event) => this.handleWheel(event), { passive: false });
    surface.addEventListener("contextmenu", (event) => event.preventDefault());
    // The snap target and the hover history are valid for one turn only.
    watchChanges(
      () => context.strokeEditor.turn,
      () => this.resetHoverState(),
    );
  }

  /** Cancels the press in progress. Returns false if there was none. */
  cancelGesture(): boolean {
    const { press } = this;
    this.press = null;
    press?.gesture.onCancel?.();
    return press !== null;
  }

  /** Clears the snap target and the hover history. Call it when the balls move or the turn changes. */
  resetHoverState(): void {
    this.snapper.releaseTarget();
    this.hoverHistory.clearSamples();
  }

  private get tolerance() {
    return pixelTolerances[this.isTouch ? "touch" : "mouse"];
  }

  private get isView2D(): boolean {
    return this.context.view.kind === "2d";
  }

  private getSurfacePoint(event: MouseEvent): Vec2 {
    const bounds = this.context.surface.getBoundingClientRect();
    return { x: event.clientX - bounds.left, y: event.clientY - bounds.top };
  }

  private handlePointerDown(event: PointerEvent): void {
    if (event.button !== 0) return;
    const screenPoint = this.getSurfacePoint(event);
    this.isTouch = event.pointerType !== "mouse";
    this.context.surface.setPointerCapture(event.pointerId);
    this.activePointers.set(event.pointerId, screenPoint);
    this.cancelGesture();
    this.hoverHistory.clearSamples();
    if (this.activePointers.size > 1) return;
    const gesture = this.createDelegateGesture(screenPoint) ?? this.createGesture(screenPoint);
    this.press = { gesture, start: screenPoint, hasMoved: false };
  }

  private handlePointerMove(event: PointerEvent): void {
    const screenPoint = this.getSurfacePoint(event);
    const previousPoint = this.activePointers.get(event.pointerId);
    const { press } = this;
    if (!previousPoint) {
      if (event.pointerType === "mouse" && event.buttons === 0) this.trackHover(screenPoint, event.timeStamp);
      return;
    }
    // Pressing a second mouse button fires pointermove, not pointerdown.
    if (event.buttons & 2) this.cancelGesture();
    else if (this.activePointers.size === 2) this.handlePinch(event.pointerId, previousPoint, screenPoint);
    else if (press) {
      press.hasMoved ||= getDistance(press.start, screenPoint) > this.tolerance.click;
      if (press.hasMoved) press.gesture.onMove?.(screenPoint, subtractPoints(screenPoint, previousPoint));
    }
    this.activePointers.set(event.pointerId, screenPoint);
    this.context.requestRedraw();
  }

  private handlePointerUp(event: PointerEvent): void {
    const { press } = this;
    this.press = null;
    this.activePointers.delete(event.pointerId);
    if (press?.hasMoved) press.gesture.onDragEnd?.();
    else if (press && !this.delegateTap(press.start)) press.gesture.onClick?.();
  }

  private handlePointerCancel(event: PointerEvent): void {
    this.activePointers.delete(event.pointerId);
    this.cancelGesture();
  }

  /** Reverts the placement, aim and power changes caused by moving the mouse off the table towards a control. */
  private handlePointerLeave(event: PointerEvent): void {
    if (event.pointerType !== "mouse") return;
    const { strokeEditor: editor } = this.context;
    const restored = this.hoverHistory.findValueBeforeExit(this.getSurfacePoint(event), event.timeStamp);
    this.resetHoverState();
    editor.restorePlacement();
    if (!restored || editor.isPlacing || editor.isDrawnBack) return;
    batch(() => {
      if (!editor.isAimLocked) editor.setAim(restored.aim);
      if (settings.value.quickShot) editor.setPower(restored.power);
    });
  }

  private trackHover(screenPoint: Vec2, time: number): void {
    const { strokeEditor: editor, view, scene } = this.context;
    const valueBefore = { aim: editor.aim, power: editor.power };
    batch(() => this.applyHover(screenPoint));
    if (!this.isView2D || editor.isPlacing) return;
    const point = view.pickTablePoint(screenPoint);
    const { length, width, cushion_width: margin } = scene.table;
    const isOverTable =
      point !== null && Math.min(point.x, point.y, length - point.x, width - point.y) > -(margin + railMargin);
    const valueAfter = { aim: editor.aim, power: editor.power };
    this.hoverHistory.addSample({ position: screenPoint, time, isOverTable, valueBefore, valueAfter });
  }

  private handleWheel(event: WheelEvent): void {
    event.preventDefault();
    const { strokeEditor: editor, view } = this.context;
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // Browsers report a touchpad pinch as a wheel event with ctrlKey set.
    if (this.isView2D && !event.ctrlKey) {
      if (!editor.isPlacing) editor.setAim(editor.aim - pixels / 2000, true);
      return;
    }
    view.zoomCamera(Math.exp(-pixels / (event.ctrlKey ? 150 : 700)), this.getSurfacePoint(event));
    this.context.requestRedraw();
  }

  private handlePinch(movedPointerId: number, from: Vec2, to: Vec2): void {
    const otherPoint = [...this.activePointers].find(([id]) => id !== movedPointerId)?.[1];
    if (!otherPoint || getDistance(from, otherPoint) < 1) return;
    const { view } = this.context;
    view.zoomCamera(getDistance(to, otherPoint) / getDistance(from, otherPoint), interpolatePoint(to, otherPoint, 0.5));
    if (this.isView2D) view.dragCamera({ x: (to.x - from.x) / 2, y: (to.y - from.y) / 2 });
  }

  private applyHover(screenPoint: Vec2): void {
    const { strokeEditor: editor, view } = this.context;
    const point = editor.acceptsInput && !editor.isDrawnBack && view.pickTablePoint(screenPoint);
    this.isTouch = false;
    if (!point) return;
    if (editor.isPlacing) editor.moveBallInHand(point);
    else if (this.isView2D && settings.value.quickShot) {
      const gap = getDistance(point, editor.cueBall) - this.context.scene.table.ball_radius;
      if (gap > 0 && !editor.isAimLocked) editor.setAim(getBearing(point, editor.cueBall));
      editor.setPower(gap / quickShotFullPowerDistance);
    } else if (this.isView2D && !editor.isAimLocked) this.aimAtScreenPoint(screenPoint);
  }

  private aimAtScreenPoint(screenPoint: Vec2): void {
    const { strokeEditor: editor, view } = this.context;
    const point = view.pickTablePoint(screenPoint);
    if (!point || !editor.turn) return;
    const shouldSnap = editor.turn.hasAimingAids && settings.value.snap;
    const tolerance = this.getHitTolerance(screenPoint);
    if (!shouldSnap || this.isOverCueBall(screenPoint, 0)) editor.aimAtPoint(point);
    else editor.setAim(this.snapper.computeAim(editor.turn.striker, editor.cueBall, point, tolerance));
  }

  /** Converts the hit tolerance from pixels to metres at `screenPoint`. */
  private getHitTolerance(screenPoint: Vec2): number {
    const { view } = this.context;
    const point = view.pickTablePoint(screenPoint);
    const shiftedPoint = view.pickTablePoint({ x: screenPoint.x + this.tolerance.hit, y: screenPoint.y });
    return point && shiftedPoint ? getDistance(point, shiftedPoint) : 0;
  }

  private isOverCueBall(screenPoint: Vec2, hitTolerance: number): boolean {
    const { strokeEditor: editor, view, scene } = this.context;
    const point = view.pickTablePoint(screenPoint);
    return point !== null && getDistance(point, editor.cueBall) < scene.table.ball_radius + hitTolerance;
  }

  private delegateTap(screenPoint: Vec2): boolean {
    const point = this.context.view.pickTablePoint(screenPoint);
    return point !== null && this.delegate.handleTap?.(point, this.getHitTolerance(screenPoint)) === true;
  }

  private createDelegateGesture(screenPoint: Vec2): Gesture | null {
    const { view } = this.context;
    const point = view.pickTablePoint(screenPoint);
    const dragHandler = point && this.delegate.handlePress?.(point, this.getHitTolerance(screenPoint));
    if (!dragHandler) return null;
    return {
      onMove(to) {
        const dragPoint = view.pickTablePoint(to);
        if (dragPoint) dragHandler.onMove(dragPoint);
      },
      onDragEnd: () => dragHandler.onEnd(true),
      onClick: () => dragHandler.onEnd(false),
      onCancel: () => dragHandler.onEnd(false),
    };
  }

  private createGesture(screenPoint: Vec2): Gesture {
    const { strokeEditor: editor, view } = this.context;
    if (!editor.acceptsInput) return createOrbitGesture(editor, view);
    if (editor.isPlacing) return this.createPlacementGesture(screenPoint);
    const gesture = this.isView2D ? this.createAimGesture2D(screenPoint) : this.createAimGesture3D(screenPoint);
    return this.isSecondPlacingClick(screenPoint) ? { ...gesture, onClick: undefined } : gesture;
  }

  /** Detects the second click of a double click, which would otherwise re-enter placement mode. */
  private isSecondPlacingClick(screenPoint: Vec2): boolean {
    const { placingClick: firstClick } = this;
    return (
      firstClick !== null &&
      performance.now() - firstClick.time < doubleClickInterval &&
      getDistance(firstClick.position, screenPoint) <= this.tolerance.click
    );
  }

  private createCueBallDrag(screenPoint: Vec2): Gesture {
    const { strokeEditor: editor, view, scene } = this.context;
    const ball = view.projectPoint({ ...editor.cueBall, z: scene.table.ball_radius });
    return createBallDragGesture(editor, view, subtractPoints(ball, screenPoint));
  }

  private createPlacementGesture(screenPoint: Vec2): Gesture {
    const { strokeEditor: editor, view } = this.context;
    const isOnBall = this.isTouch && this.isOverCueBall(screenPoint, this.getHitTolerance(screenPoint));
    const backgroundGesture = this.isView2D
      ? createBallDragGesture(editor, view, { x: 0, y: 0 })
      : createOrbitGesture(editor, view);
    const onClick = () => {
      const point = view.pickTablePoint(screenPoint);
      this.placingClick = { position: screenPoint, time: performance.now() };
      if (point && !isOnBall) editor.moveBallInHand(point);
      editor.confirmPlacement();
    };
    return { ...(isOnBall ? this.createCueBallDrag(screenPoint) : backgroundGesture), onClick };
  }

  private createAimGesture2D(screenPoint: Vec2): Gesture {
    const { strokeEditor: editor, view } = this.context;
    if (editor.turn?.place && this.isOverCueBall(screenPoint, this.getHitTolerance(screenPoint)))
      return { ...this.createCueBallDrag(screenPoint), onClick: () => editor.moveBallInHand() };
    if (this.isTouch) {
      this.snapper.releaseTarget();
      return { onMove: (to) => this.aimAtScreenPoint(to), onClick: () => this.aimAtScreenPoint(screenPoint) };
    }
    this.applyHover(screenPoint);
    if (settings.value.quickShot) return { onClick: () => editor.submitShot(), onDragEnd: () => editor.submitShot() };
    const toggleAimLock = () => {
      editor.setAim(editor.aim, !editor.isAimLocked);
      this.applyHover(screenPoint);
    };
    return { ...createBackswingGesture(editor, view, screenPoint), onClick: toggleAimLock };
  }

  private createAimGesture3D(screenPoint: Vec2): Gesture {
    const { strokeEditor: editor, view } = this.context;
    const tip = view.pickTipOffset(screenPoint);
    if (tip) {
      editor.setTip(tip.side, tip.top);
      return createElevationGesture(editor);
    }
    this.snapper.releaseTarget();
    return { ...createOrbitGesture(editor, view), onClick: () => this.aimAtScreenPoint(screenPoint) };
  }
}
