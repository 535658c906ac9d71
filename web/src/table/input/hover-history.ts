import { getDistance, type Vec2 } from "../vec";

/** The mouse dwells when it stays within `radius` pixels for `overTable` or `outsideTable` milliseconds. */
const dwellThresholds = { radius: 6, overTable: 200, outsideTable: 700 };

/** Pixels by which the mouse may move away from the exit point while its path still counts as direct. */
const pathTolerance = 3;

const maxSampleCount = 2000;

interface HoverSample<T> {
  /** In pixels. */
  position: Vec2;
  /** In milliseconds. */
  time: number;
  isOverTable: boolean;
  /** The mouse-controlled value before and after this movement. */
  valueBefore: T;
  valueAfter: T;
}

/** Recent hover samples, used to restore a mouse-controlled value after the mouse leaves the table for a control. */
export class HoverHistory<T> {
  private samples: HoverSample<T>[] = [];

  clearSamples(): void {
    this.samples = [];
  }

  addSample(sample: HoverSample<T>): void {
    if (this.samples.push(sample) > maxSampleCount) this.samples.splice(0, maxSampleCount / 2);
  }

  /** Returns the value at the last dwell or change of direction before the mouse moved directly to `exitPoint`. */
  findValueBeforeExit(exitPoint: Vec2, exitTime: number): T | undefined {
    let maxExitDistance = 0;
    let dwellAnchor: HoverSample<T> | undefined;
    let dwellEndTime = exitTime;
    let nextSample: HoverSample<T> | undefined;
    for (const sample of this.samples.toReversed()) {
      const exitDistance = getDistance(sample.position, exitPoint);
      if (nextSample?.isOverTable && exitDistance < maxExitDistance - pathTolerance) return nextSample.valueAfter;
      maxExitDistance = Math.max(maxExitDistance, exitDistance);
      // The mouse is at a sample's position until the next sample's time.
      if (!dwellAnchor || getDistance(sample.position, dwellAnchor.position) > dwellThresholds.radius) {
        dwellAnchor = sample;
        dwellEndTime = nextSample?.time ?? exitTime;
      }
      if (dwellEndTime - sample.time >= (sample.isOverTable ? dwellThresholds.overTable : dwellThresholds.outsideTable))
        return dwellAnchor.valueAfter;
      nextSample = sample;
    }
    // If the first sample is outside the table, the mouse only crossed it: return the value from before it entered.
    return nextSample?.isOverTable ? nextSample.valueAfter : nextSample?.valueBefore;
  }
}
