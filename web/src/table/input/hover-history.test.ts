import { expect, test } from "vitest";
import { HoverHistory } from "./hover-history";

/** Each step is [x, delay in ms]. The table spans x from 100 to 900, the exit is at 1000, and the recorded value is x. */
function replayHover(steps: [number, number][]): number | undefined {
  const history = new HoverHistory<number>();
  let [time, previousX] = [0, -1];
  for (const [x, delay] of steps) {
    time += delay;
    history.addSample({
      position: { x, y: 0 },
      time,
      isOverTable: x >= 100 && x <= 900,
      valueBefore: previousX,
      valueAfter: x,
    });
    previousX = x;
  }
  return history.findValueBeforeExit({ x: 1000, y: 0 }, time + 16);
}

const buildSweep = (from: number, to: number, step: number) =>
  Array.from({ length: Math.floor((to - from) / step) + 1 }, (_, i): [number, number] => [from + i * step, 16]);

test("findValueBeforeExit returns the value at the last dwell", () => {
  expect(replayHover([...buildSweep(200, 500, 50), [520, 600], ...buildSweep(560, 980, 30)])).toBe(500);
});

test("findValueBeforeExit returns the value where the mouse reversed without a dwell", () => {
  expect(replayHover([...buildSweep(800, 400, -50), ...buildSweep(450, 980, 30)])).toBe(400);
});

test("findValueBeforeExit counts slow fine aiming as a dwell", () => {
  const fineAiming = buildSweep(500, 510, 1).map(([x]): [number, number] => [x, 60]);
  expect(replayHover([...buildSweep(200, 490, 50), ...fineAiming, ...buildSweep(540, 980, 30)])).toBe(510);
});

test("findValueBeforeExit ignores a short dwell outside the table, but not a long one", () => {
  const approach: [number, number][] = [[500, 16], [550, 500], ...buildSweep(600, 950, 50)];
  expect(replayHover([...approach, [990, 300]])).toBe(500);
  expect(replayHover([...approach, [990, 900]])).toBe(950);
});

test("findValueBeforeExit returns the initial value if the mouse only crossed the table", () => {
  expect(replayHover(buildSweep(10, 990, 35))).toBe(-1);
});
