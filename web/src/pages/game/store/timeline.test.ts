import { expect, test } from "vitest";
import { buildFoul, buildShot, buildState, buildWelcome } from "../../../testing/game";
import { applyMove, applySnapshot, applyState, finishMove, getLatestState } from "./timeline";

const initialTimeline = applySnapshot(undefined, buildWelcome(buildState(0)));
const afterFoul = finishMove(applyMove(initialTimeline, buildFoul(1)), 1);

test("applyMove defers a shot's result until finishMove", () => {
  const animating = applyMove(initialTimeline, buildShot(1));
  expect([animating.state.seq, getLatestState(animating).seq]).toEqual([0, 1]);
  expect(finishMove(animating, 1).state.seq).toBe(1);
});

test("applyMove displays a move without a shot as soon as the shots before it are finished", () => {
  const queued = applyMove(applyMove(initialTimeline, buildShot(1)), { ...buildShot(2), shot: undefined });
  expect(queued.state.seq).toBe(0);
  expect(finishMove(queued, 1)).toMatchObject({ state: { seq: 2 }, lastShot: { state: { seq: 1 } }, queue: [] });
});

test("finishMove ignores a move that is not being animated", () => {
  const animating = applyMove(afterFoul, buildShot(2));
  expect(finishMove(animating, 1)).toBe(animating);
});

test("applySnapshot of another game keeps nothing, even at the same seq", () => {
  const legalBreak = buildShot(1, { id: "other" });
  const timeline = applySnapshot(afterFoul, buildWelcome(legalBreak.state, { last: legalBreak }));
  expect([timeline.lastFoul, timeline.state.ruling]).toEqual([undefined, undefined]);
});

test("applySnapshot animates one missed move, and skips several", () => {
  const [second, third] = [buildShot(2), buildShot(3)];
  expect(applySnapshot(afterFoul, buildWelcome(second.state, { last: second })).queue).toHaveLength(1);
  const skipped = applySnapshot(afterFoul, buildWelcome(third.state, { last: third, last_foul: buildFoul(2) }));
  expect(skipped).toMatchObject({ queue: [], lastShot: { state: { seq: 3 } }, lastFoul: { state: { seq: 2 } } });
});

test("applySnapshot follows a server that was restored to an earlier move", () => {
  expect(applySnapshot(afterFoul, buildWelcome(buildState(0)))).toMatchObject({
    state: { seq: 0 },
    lastFoul: undefined,
  });
});

test("applyMove clears lastFoul and lastShot in a new rack", () => {
  const nextRack = applyMove(afterFoul, { ...buildShot(2, { rack: 2 }), shot: undefined });
  expect([nextRack.lastFoul, nextRack.lastShot]).toEqual([undefined, undefined]);
});

test("applyState does not reveal the result of a shot that is being animated", () => {
  const renamed = applyState(applyMove(initialTimeline, buildShot(1)), buildState(1, { players: [{ name: "C" }, {}] }));
  expect(renamed.state.seq).toBe(0);
  expect(finishMove(renamed, 1).state.players[0].name).toBe("C");
});
