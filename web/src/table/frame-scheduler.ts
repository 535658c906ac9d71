import { batch } from "@preact/signals-core";
import { prefersReducedMotion } from "../shell/dom";

/** Advances an animation by `dt` seconds. Returns true if it needs another frame. */
type FrameCallback = (dt: number) => boolean;

/** Runs animation callbacks and draws on demand. No frame is requested while nothing changes. */
export class FrameScheduler {
  private readonly lastTimeByCallback = new Map<FrameCallback, number>();
  private isFrameRequested = false;

  /** `drawFrame` returns true if it needs another frame. */
  constructor(private readonly drawFrame: (now: number) => boolean) {}

  get isIdle(): boolean {
    return !this.isFrameRequested;
  }

  requestFrame(): void {
    if (this.isFrameRequested) return;
    this.isFrameRequested = true;
    requestAnimationFrame((now) => this.runFrame(now));
  }

  /** Calls `callback` on every frame until it returns false. Returns a function that cancels it. */
  startAnimation(callback: FrameCallback): () => void {
    this.lastTimeByCallback.set(callback, performance.now());
    this.requestFrame();
    return () => this.lastTimeByCallback.delete(callback);
  }

  /** Calls `onProgress` on every frame with a value that rises linearly to 1 over `seconds`, or at once with reduced motion. */
  startTween(seconds: number, onProgress: (progress: number) => void): () => void {
    let progress = prefersReducedMotion() ? 1 : 0;
    return this.startAnimation((dt) => {
      progress = Math.min(progress + dt / seconds, 1);
      onProgress(progress);
      return progress < 1;
    });
  }

  private runFrame(now: number): void {
    let needsFrame = false;
    try {
      batch(() => {
        for (const [callback, lastTime] of this.lastTimeByCallback) {
          this.lastTimeByCallback.set(callback, Math.max(now, lastTime));
          if (!callback(Math.max(now - lastTime, 0) / 1000)) this.lastTimeByCallback.delete(callback);
        }
      });
      needsFrame = this.drawFrame(now);
    } finally {
      this.isFrameRequested = false;
    }
    if (needsFrame || this.lastTimeByCallback.size > 0) this.requestFrame();
  }
}
