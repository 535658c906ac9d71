import type { StepRequest, StepResponse, StepState } from "../../api-types";
import { fetchJSON } from "../../shell/api";

/** The number of past advances in the drawn path. A page from the server holds twice as many states. */
const trailLength = 500;

/** A simulation of up to a million advances. The client caches only the page of states around the displayed advance. */
export class SimulationRun {
  private constructor(
    readonly request: StepRequest,
    private page: StepResponse,
  ) {}

  static async fetchRun(request: StepRequest): Promise<SimulationRun> {
    return new SimulationRun(request, await fetchJSON<StepResponse>("/api/stepper", { body: request }));
  }

  get advanceCount(): number {
    return this.page.advances;
  }

  /** The reason that the run ended, if the ball was still moving. */
  get endMessage(): string {
    return this.page.message ?? "";
  }

  /** Returns up to trailLength states before `advance`, followed by the state at `advance`. */
  async fetchTrail(advance: number): Promise<StepState[]> {
    const firstIndex = Math.max(advance - trailLength, 0);
    if (firstIndex < this.page.from || advance >= this.page.from + this.page.states.length) {
      const from = Math.max(firstIndex - trailLength / 2, 0);
      this.page = await fetchJSON<StepResponse>("/api/stepper", { body: { ...this.request, from } });
    }
    return this.page.states.slice(firstIndex - this.page.from, advance - this.page.from + 1);
  }
}
