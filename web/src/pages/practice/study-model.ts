import { effect, untracked } from "@preact/signals-core";
import type { AimWindow, PositionMap, PracticeStudyResponse } from "../../api-types";
import { getErrorMessage } from "../../shell/api";
import { makeReactive, runAction } from "../../shell/reactive";
import { settings } from "../../shell/settings";
import { type PracticeStore, preferences } from "./store";

interface StudyResult {
  readonly layoutKey: string;
  readonly strokeKey: string;
  readonly study: PracticeStudyResponse;
  /** The position map of one pot. It is kept until the aim selects another pot. */
  readonly map?: { pot: AimWindow; positionMap: PositionMap };
  readonly errorMessage?: string;
}

/** Refetches the enabled studies when the stroke changes, one request at a time. Its fields are signals. */
export class StudyModel {
  isMapEnabled = false;
  isRequestInFlight = false;
  private latestResult: StudyResult | undefined = undefined;

  /** Effects track `isVisible`. No request is sent while it returns false. */
  constructor(
    private readonly store: PracticeStore,
    isVisible: () => boolean,
  ) {
    makeReactive(this, "store");
    effect(() => {
      const { cloud, window } = preferences.value;
      const isEnabled = isVisible() && (cloud || window || this.isMapEnabled);
      if (isEnabled && !this.isRequestInFlight && this.result?.strokeKey !== this.strokeKey)
        void untracked(() => this.requestStudy());
    });
  }

  /** The latest result for the displayed layout. It can lag the stroke by one request. */
  get result(): StudyResult | undefined {
    return this.latestResult?.layoutKey === this.layoutKey ? this.latestResult : undefined;
  }

  get map(): StudyResult["map"] {
    return this.isMapEnabled ? this.result?.map : undefined;
  }

  private get layoutKey(): string {
    return this.store.layoutKey + preferences.value.skill;
  }

  private get strokeKey(): string {
    const { cloud, window } = preferences.value;
    return JSON.stringify([this.store.stroke, settings.value.autoLift, cloud, window, this.isMapEnabled]);
  }

  private async requestStudy(): Promise<void> {
    const { store, layoutKey, strokeKey, isMapEnabled } = this;
    const { sheet } = store;
    const { cloud, window } = preferences.value;
    let { map } = this;
    let result: StudyResult;
    this.isRequestInFlight = true;
    try {
      const study = await store.sendQuery<PracticeStudyResponse>("study", {
        sheet,
        cloud,
        window: window || isMapEnabled,
      });
      const pot = isMapEnabled && layoutKey === this.layoutKey && study.window;
      if (pot && (pot.ball !== map?.pot.ball || pot.pocket !== map.pot.pocket)) {
        this.latestResult = { layoutKey, strokeKey, study };
        const { map: positionMap } = await store.sendQuery<PracticeStudyResponse>("study", { sheet, map: true });
        map = positionMap && { pot, positionMap };
      }
      result = { layoutKey, strokeKey, study, map };
    } catch (error) {
      result = { layoutKey, strokeKey, study: {}, map, errorMessage: getErrorMessage(error) };
    }
    runAction(() => {
      this.latestResult = result;
      this.isRequestInFlight = false;
    });
  }
}
