import { makeReactive } from "../shell/reactive";
import type { Stroke } from "./delegate";
import type { FrameScheduler } from "./frame-scheduler";
import { interpolatePoint, lerp, smoothstep, type Vec2, wrapDegrees } from "./vec";

/** A player's placement and stroke. `stroke` is undefined while they move the ball in hand. */
export interface CuePose {
  striker: string;
  place?: Vec2;
  stroke?: Stroke;
}

const backswingSeconds = 0.45;
const forwardStrokeSeconds = 0.08;

/** Animates a cue that local input does not control: an opponent's, a bot's, or the local player's after release. */
export class CueAnimator {
  pose: CuePose | null = null;
  /** The tip-to-ball distance in metres during a strike, otherwise null. */
  tipGap: number | null = null;
  isLocalStrike = false;
  private stopAnimation = () => {};
  private contactPromise = Promise.resolve();

  constructor(private readonly scheduler: FrameScheduler) {
    makeReactive(this, "scheduler", "stopAnimation", "contactPromise");
  }

  get isStriking(): boolean {
    return this.tipGap !== null;
  }

  clearPose(): void {
    this.stopAnimation();
    this.pose = this.tipGap = null;
    this.isLocalStrike = false;
  }

  animateToPose(to: CuePose, seconds: number): void {
    const from = this.pose ?? to;
    this.clearPose();
    this.pose = from;
    this.stopAnimation = this.scheduler.startTween(seconds, (progress) => {
      this.pose = interpolatePose(from, to, smoothstep(progress));
    });
  }

  /** Animates the local player's forward stroke from `tipGap` metres, which masks the server's latency. */
  playLocalStrike(pose: CuePose, tipGap: number): void {
    this.animateStrike(forwardStrokeSeconds, tipGap, (progress) => {
      this.pose = pose;
      this.tipGap = tipGap * (1 - progress ** 2);
    });
    this.pose = pose;
    this.isLocalStrike = true;
  }

  /** Moves another player's cue to pose `to`, then animates a backswing that grows with the speed, and the forward stroke. */
  playRemoteStrike(to: CuePose, tipGap: number): void {
    const from = this.pose ?? to;
    const backswingGap = tipGap + 0.07 * Math.sqrt(to.stroke?.speed ?? 0);
    this.animateStrike(backswingSeconds + forwardStrokeSeconds, tipGap, (progress) => {
      const t = progress * (backswingSeconds + forwardStrokeSeconds);
      this.pose = interpolatePose(from, to, smoothstep(Math.min((2 * t) / backswingSeconds, 1)));
      this.tipGap =
        t < backswingSeconds
          ? lerp(tipGap, backswingGap, smoothstep(t / backswingSeconds))
          : backswingGap * (1 - ((t - backswingSeconds) / forwardStrokeSeconds) ** 2);
    });
    this.pose = from;
  }

  /** Resolves when the current strike, if any, reaches the ball or is cancelled. */
  waitForContact(): Promise<void> {
    return this.contactPromise;
  }

  private animateStrike(seconds: number, tipGap: number, onProgress: (progress: number) => void): void {
    this.clearPose();
    this.tipGap = tipGap;
    this.contactPromise = new Promise((resolve) => {
      const stopTween = this.scheduler.startTween(seconds, (progress) => {
        onProgress(progress);
        if (progress === 1) resolve();
      });
      this.stopAnimation = () => {
        stopTween();
        resolve();
      };
    });
  }
}

function interpolatePose(from: CuePose, to: CuePose, t: number): CuePose {
  const { place: fromPosition = to.place, stroke: fromStroke = to.stroke } = from;
  const { place: toPosition, stroke: toStroke } = to;
  return {
    striker: to.striker,
    place: fromPosition && toPosition && interpolatePoint(fromPosition, toPosition, t),
    stroke: fromStroke &&
      toStroke && {
        ...toStroke,
        aim: fromStroke.aim + wrapDegrees(toStroke.aim - fromStroke.aim) * t,
        elevation: lerp(fromStroke.elevation, toStroke.elevation, t),
        side: lerp(fromStroke.side, toStroke.side, t),
      },
  };
}
