import { batch } from "@preact/signals-core";
import type { TableGeometry, Track } from "../api-types";
import { makeReactive } from "../shell/reactive";
import { type Impact, playImpact, stopAllSounds } from "../sound";
import type { FrameScheduler } from "./frame-scheduler";
import type { Mark, SceneBall } from "./scene";
import { computePlaybackDuration, sampleBallMotion, sampleTrail } from "./track";
import { clamp, identityQuat, integrateSpin, type Quat, type Vec3 } from "./vec";

const slowMotionRate = 0.25;

/** Sounds are scheduled this many seconds ahead, so that their timing does not depend on frame boundaries. */
const soundLookahead = 0.05;

const impactByEventKind: Partial<Record<string, Impact>> = {
  strike: "cue",
  ball: "ball",
  cushion: "cushion",
  slate: "slate",
  pocket: "pocket",
};

interface PlaybackHost {
  getTable(): TableGeometry;
  /** Returns the horizontal screen position of `point`, from -1 (left) to 1 (right). */
  getPan(point: Vec3): number;
}

/** Plays a shot's track at full speed or in slow motion, or pauses it at a given time. */
export class Playback {
  /** The last shot, kept for replay. */
  track: Track | null = null;
  /** The scene shows the track, playing or paused, instead of the resting balls. */
  isShowing = false;
  isSlowMotion = false;
  /** Seconds into the track. */
  time = 0;
  /** The balls at `time`. Valid while `isShowing`. */
  balls: readonly SceneBall[] = [];
  /** Each ball's orientation by id. It persists after the shot. */
  orientations: ReadonlyMap<string, Quat> = new Map();

  private stopAnimation: (() => void) | null = null;
  private endCallbacks: (() => void)[] = [];
  /** The track time, in seconds, up to which event sounds have been scheduled. */
  private soundScheduledUntil = 0;

  constructor(
    private readonly scheduler: FrameScheduler,
    private readonly host: PlaybackHost,
  ) {
    makeReactive(this, "endCallbacks", "soundScheduledUntil", "scheduler", "host");
  }

  get isPlaying(): boolean {
    return this.stopAnimation !== null;
  }

  get isPaused(): boolean {
    return this.isShowing && !this.isPlaying;
  }

  get duration(): number {
    return this.track ? computePlaybackDuration(this.track) : 0;
  }

  /** Replaces the last shot without showing it. */
  loadTrack(track: Track | null): void {
    batch(() => {
      this.skipToEnd();
      this.track = track;
      this.time = 0;
    });
  }

  /** Plays from `startTime` seconds. Resolves when the track ends or is skipped. */
  playFrom(startTime = 0): Promise<void> {
    if (!this.track) return Promise.resolve();
    const completion = new Promise<void>((resolve) => this.endCallbacks.push(resolve));
    const endTime = this.duration;
    batch(() => {
      this.seekTo(startTime);
      this.stopAnimation = this.scheduler.startAnimation((dt) => {
        this.setTime(Math.min(this.time + dt * this.rate, endTime));
        // After a stall, as in a hidden tab, sounds more than 0.25 s late are dropped.
        const firstSoundTime = Math.max(this.soundScheduledUntil, this.time - 0.25);
        this.scheduleSounds(firstSoundTime, this.time + soundLookahead * this.rate);
        if (this.time >= endTime) this.finishPlayback();
        return this.time < endTime;
      });
    });
    return completion;
  }

  /** Pauses at `time` seconds. */
  seekTo(time: number): void {
    if (!this.track) return;
    batch(() => {
      this.cancelAnimation();
      this.isShowing = true;
      this.setTime(clamp(time, 0, this.duration));
      this.soundScheduledUntil = this.time;
    });
  }

  skipToEnd(): void {
    if (!this.isShowing) return;
    stopAllSounds();
    this.finishPlayback();
  }

  toggleSlowMotion(): void {
    this.isSlowMotion = !this.isSlowMotion;
  }

  /** Returns the paths of `ballIds` from the start of the track to the current time. */
  buildTrailMarks(ballIds: readonly string[]): Mark[] {
    const { track, time } = this;
    if (!track) return [];
    const paths = track.paths.filter(({ ball }) => ballIds.includes(ball));
    const trails = paths.map((path) => sampleTrail(path, time, track, this.host.getTable()));
    return trails.map((points) => ({ kind: "path", points, colour: "#ffffffa0", dashed: true }));
  }

  private get rate(): number {
    return this.isSlowMotion ? slowMotionRate : 1;
  }

  private cancelAnimation(): void {
    this.stopAnimation?.();
    this.stopAnimation = null;
  }

  private finishPlayback(): void {
    for (const resolve of this.endCallbacks.splice(0)) resolve();
    batch(() => {
      this.cancelAnimation();
      this.isShowing = false;
    });
  }

  private setTime(time: number): void {
    const { track } = this;
    if (!track) return;
    const table = this.host.getTable();
    const orientations = new Map(this.orientations);
    this.balls = track.paths.flatMap((path): SceneBall[] => {
      const ball = sampleBallMotion(path, time, track.duration, table);
      if (!ball) return [];
      const orientation = integrateSpin(orientations.get(path.ball) ?? identityQuat, ball.spin, time - this.time);
      orientations.set(path.ball, orientation);
      return [{ id: path.ball, position: ball.position, orientation, isMisplaced: false }];
    });
    this.time = time;
    this.orientations = orientations;
  }

  private scheduleSounds(startTime: number, endTime: number): void {
    this.soundScheduledUntil = Math.max(this.soundScheduledUntil, endTime);
    for (const { t, kind, balls, speed } of this.track?.events ?? []) {
      const impact = impactByEventKind[kind];
      if (t < startTime || t >= endTime || !impact) continue;
      const position = this.balls.find((ball) => ball.id === balls[0])?.position;
      const delay = Math.max(t - this.time, 0) / this.rate;
      playImpact(impact, speed, position ? this.host.getPan(position) : 0, delay);
    }
  }
}
