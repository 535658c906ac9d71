import { expect, test } from "vitest";
import type { TableGeometry } from "../../api-types";
import { findTappedPocket } from "./pocket-tap";

const table = {
  ball_radius: 0.03,
  pockets: [{ id: "side-left", hole: [1.27, 1.33], radius: 0.06 }],
} as unknown as TableGeometry;
const hangingBall = { x: 1.27, y: 1.26 };

test("findTappedPocket leaves a tap on or near a hanging ball to the aim", () => {
  expect(findTappedPocket(table, [hangingBall], hangingBall, 0.07)).toBeUndefined();
  expect(findTappedPocket(table, [hangingBall], { x: 1.31, y: 1.27 }, 0.07)).toBeUndefined();
});

test("findTappedPocket calls the pocket behind a hanging ball, and an empty one", () => {
  expect(findTappedPocket(table, [hangingBall], { x: 1.27, y: 1.33 }, 0.07)).toBe("side-left");
  expect(findTappedPocket(table, [], hangingBall, 0.07)).toBe("side-left");
});
