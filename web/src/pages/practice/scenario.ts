// The editable contents of the practice table, as an immutable value. Every function is pure.

import type { DrillGoal, DrillSpec, PracticeLayoutResponse, PracticeSheet, StudyBall } from "../../api-types";
import type { Stroke } from "../../table/delegate";
import { getDistance } from "../../table/vec";

export interface Scenario {
  readonly layout: PracticeLayoutResponse;
  /** The drill being built or played. It is kept out of `layout.sheet`, because the server rejects an incomplete drill. */
  readonly drill?: DrillSpec;
  /** The id of the built-in drill whose title and notes the sheet has, until the player edits them. */
  readonly captionSource?: string;
}

/** A scenario with its undo history. */
export interface Workspace {
  readonly scenario: Scenario;
  readonly undoStack: readonly Scenario[];
  readonly redoStack: readonly Scenario[];
}

export const createWorkspace = (scenario: Scenario): Workspace => ({ scenario, undoStack: [], redoStack: [] });

/** Rounds to 0.1 mm, which is finer than any pointer and keeps links short. */
export const roundLength = (metres: number) => Math.round(metres * 1e4) / 1e4;

/** Returns the ids of all balls except the cue ball, which is at index 0. */
export const listObjectIds = ({ sheet }: PracticeLayoutResponse) => sheet.balls.slice(1).map(({ id }) => id);

/** Builds a scenario from a server response, moving the drill out of its sheet. */
export function createScenario(layout: PracticeLayoutResponse): Scenario {
  return { layout: { ...layout, sheet: { ...layout.sheet, drill: undefined } }, drill: layout.sheet.drill };
}

export function updateSheet(scenario: Scenario, change: Partial<PracticeSheet>): Scenario {
  return { ...scenario, layout: { ...scenario.layout, sheet: { ...scenario.layout.sheet, ...change } } };
}

/** Also removes from `sheet.on` every id that is not an object ball in `balls`. */
export function replaceBalls(scenario: Scenario, balls: StudyBall[]): Scenario {
  const on = scenario.layout.sheet.on?.filter((id) => balls.findIndex((ball) => ball.id === id) > 0);
  return updateSheet(scenario, { balls, on: on?.length ? on : undefined });
}

export function moveBall(scenario: Scenario, id: string, to: Partial<StudyBall>): Scenario {
  return updateSheet(scenario, {
    balls: scenario.layout.sheet.balls.map((ball) => (ball.id === id ? { ...ball, ...to } : ball)),
  });
}

/** Adds ball `id` at the first free point of a grid, searched from the centre outwards, unless it is already on the table. */
export function addBall(scenario: Scenario, id: string): Scenario {
  const { balls } = scenario.layout.sheet;
  if (balls.some((ball) => ball.id === id)) return scenario;
  const { length, width, ball_radius: ballRadius } = scenario.layout.table;
  const spots = [4, 6, 2, 5, 3, 7, 1].flatMap((i) =>
    [2, 3, 1].map((j) => ({ x: roundLength((i * length) / 8), y: roundLength((j * width) / 4) })),
  );
  const spot = spots.find((point) => balls.every((ball) => getDistance(ball, point) > 3 * ballRadius));
  return updateSheet(scenario, { balls: [...balls, { id, ...(spot ?? { x: length / 2, y: width / 2 }) }] });
}

/** Compares with a tolerance, for the rounding error of converting a speed to power and back. */
export function isSameStroke(a: Stroke | undefined, b: Stroke | undefined): boolean {
  if (!a || !b) return a === b;
  return (["speed", "aim", "elevation", "side", "top"] as const).every((part) => Math.abs(a[part] - b[part]) < 1e-9);
}

/** Removes the goal's references to absent balls or pockets, and clamps its zone to the table. */
export function constrainDrill(scenario: Scenario): Scenario {
  const { drill, layout } = scenario;
  return drill ? { layout, drill: { ...drill, goal: constrainGoal(drill.goal, layout) } } : scenario;
}

function constrainGoal(goal: DrillGoal, layout: PracticeLayoutResponse): DrillGoal {
  const isPresent = (id: string | undefined) => id === undefined || listObjectIds(layout).includes(id);
  const [{ zone }, { table }] = [goal, layout];
  return {
    flight: goal.flight,
    hit: isPresent(goal.hit) ? goal.hit : undefined,
    touch: goal.touch?.filter(isPresent),
    avoid: goal.avoid?.filter(isPresent),
    safety: goal.safety?.filter(isPresent),
    pots: goal.pots?.filter(({ ball }) => isPresent(ball) && table.pockets.length > 0),
    cushions: goal.cushions?.filter(({ ball }) => isPresent(ball)),
    zone: zone && {
      ...zone,
      ball: isPresent(zone.ball) ? zone.ball : undefined,
      x: Math.min(zone.x, table.length),
      y: Math.min(zone.y, table.width),
    },
  };
}
