import { batch, effect, untracked } from "@preact/signals-core";
import { makeReactive } from "../shell/reactive";
import { settings } from "../shell/settings";
import {
  getGeometryKey,
  type Prediction,
  type ShotDelegate,
  type ShotInput,
  type Stroke,
  type TurnOptions,
} from "./delegate";
import type { Scene } from "./scene";
import { clamp, findNearest, getBearing, getDistance, type Vec2, wrapDegrees } from "./vec";

/** Maps power (0 to 1) to cue speed in m/s, up to a full break. The exponent gives most of the bar to low speeds. */
const speedCurve = { min: 0.1, max: 8.5, exponent: 2.2 };

const defaultPower = 0.45;

export const maxElevation = 85;

const convertPowerToSpeed = (power: number) =>
  speedCurve.min + (speedCurve.max - speedCurve.min) * power ** speedCurve.exponent;

/**
 * The stroke that the player is editing, and the server's latest prediction for it. All input devices modify it through these methods. Its
 * fields are signals.
 */
export class StrokeEditor {
  /** Null outside the local player's turn, and from the moment that they shoot. */
  turn: TurnOptions | null = null;
  /** The position of the ball in hand is not confirmed. */
  isPlacing = false;
  place: Vec2 | undefined = undefined;
  aim = 0;
  /** The aim does not follow the mouse. */
  isAimLocked = false;
  elevation = 0;
  side = 0;
  top = 0;
  prediction: Prediction = {};

  /** From 0 to 1. It takes the value of `backswingPower` only when a shot is submitted. */
  private storedPower = defaultPower;
  /** Non-null while the cue is drawn back, when a release submits the shot. */
  private backswingPower: number | null = null;
  /** The input for which `prediction` was computed. */
  private predictedInput: ShotInput | null = null;
  /** The last prediction's elevation in degrees if it exceeded the requested one, otherwise 0. */
  private autoLiftElevation = 0;
  /** The player has aimed since the last resetStroke. */
  private hasAimed = true;
  private lastLegalPosition: Vec2 | undefined = undefined;
  private isRequestInFlight = false;
  /** Incremented by each change of turn or layout, to detect a stale response. */
  private epoch = 0;
  /** Runs once the current geometry has a prediction. Input is ignored until then. */
  private deferredAction: (() => void) | null = null;

  constructor(
    private readonly scene: Scene,
    private readonly delegate: ShotDelegate,
  ) {
    makeReactive(this, "scene", "delegate", "epoch");
    effect(() => {
      if (this.turn && !this.isRequestInFlight && !this.isPredicted) void untracked(() => this.requestPrediction());
    });
  }

  get isEnabled(): boolean {
    return this.turn !== null && this.scene.phase !== "play";
  }

  get acceptsInput(): boolean {
    return this.isEnabled && this.deferredAction === null;
  }

  /** A stroke or a placement has been confirmed, and awaits its prediction. */
  get isWaiting(): boolean {
    return this.deferredAction !== null;
  }

  get power(): number {
    return this.backswingPower ?? this.storedPower;
  }

  get isDrawnBack(): boolean {
    return this.backswingPower !== null;
  }

  /** The elevation in degrees, including any automatic lift from the server. */
  get effectiveElevation(): number {
    return Math.max(this.elevation, settings.value.autoLift ? this.autoLiftElevation : 0);
  }

  get cueBall(): Vec2 {
    return this.place ?? this.scene.balls.find((ball) => ball.id === this.turn?.striker)?.position ?? { x: 0, y: 0 };
  }

  get stroke(): Stroke {
    const { aim, elevation, side, top } = this;
    return { speed: convertPowerToSpeed(this.power), aim, elevation, side, top };
  }

  /** Sets exact values without clamping, so `speed` may exceed the power bar's maximum. */
  set stroke({ speed, aim, elevation, side, top }: Stroke) {
    batch(() => {
      this.storedPower =
        (Math.max(speed - speedCurve.min, 0) / (speedCurve.max - speedCurve.min)) ** (1 / speedCurve.exponent);
      this.backswingPower = null;
      Object.assign(this, { aim, elevation, side, top });
    });
  }

  get shotInput(): ShotInput {
    return { place: this.place, isPlacing: this.isPlacing, stroke: this.stroke, lift: settings.value.autoLift };
  }

  /** `prediction` matches the current input, including its speed. */
  get isPredicted(): boolean {
    return this.isGeometryPredicted && this.predictedInput?.stroke.speed === this.stroke.speed;
  }

  private get isGeometryPredicted(): boolean {
    return this.predictedInput !== null && getGeometryKey(this.predictedInput) === getGeometryKey(this.shotInput);
  }

  /** Starts a turn, or ends it if `turn` is null. The stroke is unchanged. */
  setTurn(turn: TurnOptions | null): void {
    batch(() => {
      this.turn = turn;
      this.place = this.lastLegalPosition = turn?.place;
      this.isPlacing = turn?.place !== undefined;
      this.isAimLocked = false;
      this.backswingPower = this.deferredAction = null;
      this.prediction = {};
      this.autoLiftElevation = 0;
      this.invalidatePrediction();
    });
  }

  /** Requests a new prediction, because the layout or a declaration has changed. */
  invalidatePrediction(): void {
    this.epoch++;
    this.predictedInput = null;
  }

  /** Resets to a level, centre-ball stroke aimed at the nearest ball on. */
  resetStroke(power = defaultPower): void {
    batch(() => {
      this.storedPower = power;
      this.elevation = this.side = this.top = 0;
      this.hasAimed = false;
      this.aimAtNearestBall();
    });
  }

  setAim(aim: number, isAimLocked = this.isAimLocked): void {
    this.applyEdit(() => {
      this.aim = wrapDegrees(aim);
      this.isAimLocked = isAimLocked;
      this.hasAimed = true;
    });
  }

  aimAtPoint(point: Vec2): void {
    if (getDistance(this.cueBall, point) > this.scene.table.ball_radius / 4)
      this.setAim(getBearing(this.cueBall, point));
  }

  setPower(power: number): void {
    this.applyEdit(() => {
      this.storedPower = clamp(power, 0, 1);
    });
  }

  /** Draws the cue back to `power`. Ignored while the ball in hand is being placed. */
  setBackswing(power: number): void {
    this.applyEdit(() => {
      if (!this.isPlacing) this.backswingPower = clamp(power, 0, 1);
    });
  }

  /** Returns to the stored power, unless the stroke has been released and only awaits its prediction. */
  cancelBackswing(): void {
    if (this.deferredAction === null) this.backswingPower = null;
  }

  setElevation(elevation: number): void {
    this.applyEdit(() => {
      this.elevation = clamp(elevation, 0, maxElevation);
    });
  }

  /** Scales the offset, in ball radii, to stay inside the miscue limit. */
  setTip(side: number, top: number): void {
    const scale = Math.min(1, (0.999 * this.scene.table.cue.miscue_limit) / Math.hypot(side, top));
    this.applyEdit(() => {
      this.side = side * scale;
      this.top = top * scale;
    });
  }

  /** Enters placement mode and moves the ball in hand to `position`, clamped to the playing area. */
  moveBallInHand(position: Vec2 = this.cueBall): void {
    if (!this.turn?.place) return;
    const { length, width, ball_radius: r } = this.scene.table;
    this.applyEdit(() => {
      this.place = { x: clamp(position.x, r, length - r), y: clamp(position.y, r, width - r) };
      this.isPlacing = true;
      this.backswingPower = null;
      if (!this.hasAimed) this.aimAtNearestBall();
    });
  }

  /** Leaves placement mode if the server accepts the position. */
  confirmPlacement(): void {
    if (!this.isPlacing) return;
    this.runWhenPredicted(() => {
      if (this.prediction.placementError) return;
      this.isPlacing = this.isAimLocked = false;
      this.lastLegalPosition = this.place;
    });
  }

  /** Moves the ball in hand back to its last confirmed position. */
  restorePlacement(): void {
    if (this.isPlacing) this.moveBallInHand(this.lastLegalPosition);
  }

  submitShot(): void {
    if (this.isPlacing) return;
    this.runWhenPredicted(() => {
      if (!this.turn || this.prediction.isBlocked) return;
      const { striker } = this.turn;
      this.storedPower = this.power;
      this.turn = null;
      this.delegate.playShot(this.shotInput, striker);
    });
    this.cancelBackswing();
  }

  private aimAtNearestBall(): void {
    const targets = this.scene.balls.flatMap(({ id, position }) => (this.turn?.ballsOn.includes(id) ? position : []));
    const nearest = findNearest(targets, this.cueBall);
    if (nearest) this.aim = getBearing(this.cueBall, nearest);
  }

  private applyEdit(edit: () => void): void {
    if (this.acceptsInput) batch(edit);
  }

  /** Accepts a prediction for a different speed, which saves a round trip at the end of every backswing. */
  private runWhenPredicted(action: () => void): void {
    this.applyEdit(() => {
      if (this.isGeometryPredicted) action();
      else this.deferredAction = action;
    });
  }

  private async requestPrediction(): Promise<void> {
    const { epoch, shotInput } = this;
    // The first prediction for an aim determines the inferred call, so it uses the stored power, not a transient backswing.
    if (!this.isGeometryPredicted) shotInput.stroke.speed = convertPowerToSpeed(this.storedPower);
    this.isRequestInFlight = true;
    // If the request fails the player can still shoot, because the server validates every move.
    const prediction = await this.delegate.predictShot(shotInput).catch((): Prediction => ({}));
    batch(() => {
      this.isRequestInFlight = false;
      if (epoch !== this.epoch) return;
      const { elevation = 0 } = prediction;
      this.prediction = prediction;
      this.predictedInput = shotInput;
      this.autoLiftElevation = elevation > shotInput.stroke.elevation ? elevation : 0;
      this.runDeferredAction();
    });
  }

  private runDeferredAction(): void {
    const action = this.deferredAction;
    if (!action || !this.isGeometryPredicted) return;
    this.deferredAction = null;
    this.applyEdit(action);
    this.cancelBackswing();
  }
}
