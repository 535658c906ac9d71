import type { TableContext } from "../context";
import type { TableDelegate } from "../delegate";
import { getBearing, getDistance, interpolatePoint, wrapDegrees } from "../vec";
import { arrowDirections, Backswing, getKeySteps, type KeySteps } from "./gestures";
import type { PointerInput } from "./pointer";

/** Holding Space reaches full power in `full` seconds. A press shorter than `min` is ignored as accidental. */
const chargeSeconds = { full: 2.4, min: 0.15 };

const cameraStepPixels = 24;

/** Handles the game's keys for the whole document, except where the focused element uses the key itself. */
export class KeyboardInput {
  private charge: { backswing: Backswing; stopAnimation: () => void } | null = null;

  constructor(
    private readonly context: TableContext,
    private readonly delegate: TableDelegate,
    private readonly pointer: PointerInput,
  ) {
    document.addEventListener("keydown", (event) => {
      if (this.shouldHandleKey(event) && this.handleKeyDown(event)) event.preventDefault();
    });
    document.addEventListener("keyup", (event) => {
      if (event.key === " ") this.endCharge()?.releaseShot();
    });
    addEventListener("blur", () => this.endCharge()?.cancelShot());
  }

  private shouldHandleKey(event: KeyboardEvent): boolean {
    const { target, key } = event;
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return false;
    if (!(target instanceof Element) || !this.context.surface.isConnected) return false;
    if (target.closest("input, select, textarea") || document.querySelector("dialog[open], :popover-open"))
      return false;
    // Other focusable elements, such as scrollable text, handle the arrow keys themselves.
    if (key in arrowDirections && target.matches("[tabindex]:not(.surface)")) return false;
    return !((key === "Enter" || key === " ") && target.closest("button, a, summary"));
  }

  private handleKeyDown(event: KeyboardEvent): boolean {
    const key = event.key.toLowerCase();
    const step = getKeySteps(event.shiftKey);
    const direction = arrowDirections[event.key];
    if (direction && this.context.strokeEditor.acceptsInput) {
      this.handleArrowKey(direction, step);
      return true;
    }
    const action = this.getCommandKeys(event.shiftKey)[key];
    if (action && !event.repeat) action();
    const adjustment = this.getRepeatingKeys(step)[key];
    adjustment?.();
    this.context.requestRedraw();
    return Boolean(action ?? adjustment);
  }

  /** Returns the actions of the keys that ignore auto-repeat. */
  private getCommandKeys(isShiftPressed: boolean): Record<string, () => void> {
    const { context } = this;
    const { strokeEditor: editor } = context;
    return {
      enter: () => (editor.isPlacing ? editor.confirmPlacement() : editor.submitShot()),
      " ": () => (editor.isPlacing ? editor.confirmPlacement() : this.startCharge()),
      escape: () => this.handleEscape(),
      n: () => this.aimAtNextBall(isShiftPressed ? -1 : 1),
      m: () => editor.moveBallInHand(),
      c: () => editor.setTip(0, 0),
      v: () => context.toggleView(),
      r: () => context.replayShot(),
      t: () => context.playback.toggleSlowMotion(),
      b: () => this.delegate.describeLayout?.(),
    };
  }

  /** Returns the actions of the keys that auto-repeat. */
  private getRepeatingKeys(step: KeySteps): Record<string, () => void> {
    const { strokeEditor: editor, view, surface } = this.context;
    const getSurfaceCentre = () => ({ x: surface.clientWidth / 2, y: surface.clientHeight / 2 });
    const turnCamera = (x: number) => {
      if (view.kind === "3d" && editor.acceptsInput && !editor.isPlacing) editor.setAim(editor.aim - x / 4);
      else view.dragCamera({ x, y: 0 });
    };
    return {
      w: () => editor.setTip(editor.side, editor.top + step.tip),
      s: () => editor.setTip(editor.side, editor.top - step.tip),
      a: () => editor.setTip(editor.side - step.tip, editor.top),
      d: () => editor.setTip(editor.side + step.tip, editor.top),
      e: () => editor.setElevation(editor.elevation + step.elevation),
      q: () => editor.setElevation(editor.elevation - step.elevation),
      i: () => view.dragCamera({ x: 0, y: cameraStepPixels }),
      k: () => view.dragCamera({ x: 0, y: -cameraStepPixels }),
      j: () => turnCamera(cameraStepPixels),
      l: () => turnCamera(-cameraStepPixels),
      "+": () => view.zoomCamera(1.2, getSurfaceCentre()),
      "=": () => view.zoomCamera(1.2, getSurfaceCentre()),
      "-": () => view.zoomCamera(1 / 1.2, getSurfaceCentre()),
    };
  }

  private handleArrowKey([x, y]: readonly [number, number], step: KeySteps): void {
    const { strokeEditor: editor, view, scene } = this.context;
    if (!editor.isPlacing) {
      if (x) editor.setAim(editor.aim - x * step.aim, true);
      else editor.setPower(editor.power + y * step.power);
      return;
    }
    const from = editor.cueBall;
    const onScreen = view.projectPoint({ ...from, z: scene.table.ball_radius });
    const neighbour = view.pickTablePoint({ x: onScreen.x + x, y: onScreen.y - y });
    if (!neighbour) return;
    editor.moveBallInHand(interpolatePoint(from, neighbour, step.place / getDistance(from, neighbour)));
  }

  /** Aims at the next ball on: clockwise if `direction` is 1, counter-clockwise if it is -1. */
  private aimAtNextBall(direction: number): void {
    const { strokeEditor: editor, scene } = this.context;
    const getSweepAngle = (aim: number) => (360 - 1e-6 + wrapDegrees(direction * (editor.aim - aim))) % 360;
    const [nextAim] = scene.balls
      .filter((ball) => editor.turn?.ballsOn.includes(ball.id))
      .map((ball) => getBearing(editor.cueBall, ball.position))
      .sort((a, b) => getSweepAngle(a) - getSweepAngle(b));
    if (nextAim !== undefined && !editor.isPlacing) editor.setAim(nextAim, true);
  }

  private handleEscape(): void {
    const { playback, strokeEditor: editor } = this.context;
    const backswing = this.endCharge();
    if (backswing) backswing.cancelShot();
    else if (playback.isShowing) playback.skipToEnd();
    else if (!this.pointer.cancelGesture()) editor.setAim(editor.aim, false);
  }

  private startCharge(): void {
    const { strokeEditor: editor, scheduler } = this.context;
    if (!editor.acceptsInput || this.charge) return;
    let chargeTime = -chargeSeconds.min;
    const backswing = new Backswing(editor);
    const stopAnimation = scheduler.startAnimation((dt) => {
      chargeTime += dt;
      if (chargeTime > 0) backswing.setPower(chargeTime / chargeSeconds.full);
      return chargeTime < chargeSeconds.full;
    });
    this.charge = { backswing, stopAnimation };
  }

  private endCharge(): Backswing | undefined {
    const { charge } = this;
    this.charge = null;
    charge?.stopAnimation();
    return charge?.backswing;
  }
}
