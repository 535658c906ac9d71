import { effect, untracked } from "@preact/signals-core";
import type { StepRequest, StepState } from "../../api-types";
import { getErrorMessage } from "../../shell/api";
import { makeReactive, runAction } from "../../shell/reactive";
import { clamp } from "../../table/vec";
import { SimulationRun } from "./simulation-run";

/** One advance of a run, with the states that lead up to it. */
export interface StepperFrame {
  readonly run: SimulationRun;
  readonly advance: number;
  readonly states: StepState[];
}

/** The state of the stepper page. Its fields are signals. */
export class StepperStore {
  /** The displayed frame. */
  frame: StepperFrame | undefined = undefined;
  /** The requested advance. It differs from `frame.advance` while a page of states is loading. */
  targetAdvance = 0;
  errorMessage = "";
  private isRequestInFlight = false;
  private startCount = 0;

  constructor() {
    makeReactive(this, "startCount");
    effect(() => {
      const { frame, targetAdvance } = this;
      if (frame && frame.advance !== targetAdvance && !this.isRequestInFlight)
        void untracked(() => this.loadFrame(frame.run, targetAdvance));
    });
  }

  /** Returns false if the request fails, which keeps the previous run displayed, or is superseded by a later one. */
  async startRun(request: StepRequest): Promise<boolean> {
    const startCount = ++this.startCount;
    try {
      const run = await SimulationRun.fetchRun(request);
      const states = await run.fetchTrail(0);
      if (startCount !== this.startCount) return false;
      runAction(() => {
        this.frame = { run, advance: 0, states };
        this.goToAdvance(0);
      });
      return true;
    } catch (error) {
      if (startCount === this.startCount) this.errorMessage = getErrorMessage(error);
      return false;
    }
  }

  goToAdvance(advance: number): void {
    if (!this.frame) return;
    const { advanceCount } = this.frame.run;
    runAction(() => {
      this.targetAdvance = clamp(advance, 0, advanceCount);
      this.errorMessage = "";
    });
  }

  private async loadFrame(run: SimulationRun, advance: number): Promise<void> {
    this.isRequestInFlight = true;
    const result = await run.fetchTrail(advance).catch(getErrorMessage);
    runAction(() => {
      this.isRequestInFlight = false;
      if (run !== this.frame?.run) return;
      if (typeof result !== "string") this.frame = { run, advance, states: result };
      else Object.assign(this, { errorMessage: result, targetAdvance: this.frame.advance });
    });
  }
}
