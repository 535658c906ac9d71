// Builders for the practice page's tests, with only the fields that its store reads.
import { signal } from "@preact/signals-core";
import type { DrillSpec, PracticeLayoutResponse, PracticeSheet } from "../api-types";
import { createWorkspace } from "../pages/practice/scenario";
import { PracticeStore } from "../pages/practice/store";
import { watchChanges } from "../shell/reactive";

export const centreBallStroke = { speed: 1, aim: 0, elevation: 0, side: 0, top: 0 };

export const potDrill: DrillSpec = {
  goal: { pots: [{ ball: "1" }] },
  scoring: { rule: "count", attempts: 2, pass: 1 },
  aids: "short",
};

export function buildPracticeResponse(
  ballIds = ["cue", "1"],
  fields: Partial<PracticeSheet> = {},
): PracticeLayoutResponse {
  const balls = ballIds.map((id, index) => ({ id, x: 0.5 + 0.1 * index, y: 0.5 }));
  const table = { kind: "pool", length: 2.54, width: 1.27, ball_radius: 0.03, pockets: [{ id: "foot-left" }] };
  return { sheet: { table: "pool-9ft", balls, shot: centreBallStroke, ...fields }, table } as PracticeLayoutResponse;
}

/** Builds a store in the "own" mode. The `stroke` signal substitutes for the StrokeEditor. */
export function buildStore(drill?: DrillSpec) {
  const stroke = signal(centreBallStroke);
  const work = { layout: buildPracticeResponse(), drill };
  const store = new PracticeStore(work, () => stroke.value);
  watchChanges(
    () => store.strokeRequest,
    ({ shot = centreBallStroke }) => {
      stroke.value = shot;
    },
  );
  store.enterMode({ kind: "own" }, createWorkspace(work));
  return { store, stroke };
}

export const getBallIds = (store: PracticeStore) => store.balls.map(({ id }) => id);
