import { clamp } from "../table/vec";

/** Frame times in milliseconds above which the resolution falls, and below which it rises. Power-saving phones take 33. */
const slowFrameTime = 55;
const fastFrameTime = 22;
const minResolutionScale = 0.3;
/** Milliseconds without a frame after which the scene is redrawn at full resolution. */
const idleDelay = 250;

/**
 * Dynamic resolution scaling, which keeps animation smooth without a GPU. Slow frames reduce the resolution, and the last frame of an
 * animation is redrawn at full resolution.
 */
export class FrameBudget {
  private resolutionScale = 1;
  private frameTimes: number[] = [];
  private frameRequestId = 0;
  private idleTimer = 0;

  /** `resolutionScale` is the fraction of the device resolution along each axis. */
  constructor(private readonly renderFrame: (resolutionScale: number) => void) {}

  drawFrame(): void {
    const { resolutionScale } = this;
    cancelAnimationFrame(this.frameRequestId);
    clearTimeout(this.idleTimer);
    this.renderFrame(resolutionScale);
    const startTime = performance.now();
    // The browser delays the next animation frame until rendering completes, which is the only measure of GPU load available.
    this.frameRequestId = requestAnimationFrame(() => {
      this.recordFrameTime(performance.now() - startTime);
      if (resolutionScale < 1) this.idleTimer = setTimeout(() => this.renderFrame(1), idleDelay);
    });
  }

  /** Adjusts the resolution from the median of three frame times, so that one slow frame has no effect. */
  private recordFrameTime(frameTime: number): void {
    if (this.frameTimes.push(frameTime) < 3) return;
    const [, median = 0] = this.frameTimes.sort((a, b) => a - b);
    this.frameTimes = [];
    const scale = this.resolutionScale;
    const reducedScale = clamp(scale * Math.sqrt(slowFrameTime / median) * 0.85, minResolutionScale, 1);
    if (median > slowFrameTime) this.resolutionScale = reducedScale;
    else if (median < fastFrameTime) this.resolutionScale = scale > 0.85 ? 1 : 1.1 * scale;
  }
}
