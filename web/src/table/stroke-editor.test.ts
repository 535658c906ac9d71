import { expect, test } from "vitest";
import type { Prediction, ShotInput, TurnOptions } from "./delegate";
import { Backswing } from "./input/gestures";
import type { Scene } from "./scene";
import { StrokeEditor } from "./stroke-editor";

const turn: TurnOptions = { striker: "cue", ballsOn: [], hasAimingAids: true };

function createEditor() {
  const table = { length: 2.54, width: 1.27, ball_radius: 0.03 };
  const requests: { input: ShotInput; resolve(prediction: Prediction): void }[] = [];
  const shots: ShotInput[] = [];
  const editor = new StrokeEditor({ table, phase: "aim", balls: [] } as unknown as Scene, {
    predictShot: (input) => new Promise((resolve) => requests.push({ input, resolve })),
    playShot: (input) => shots.push(input),
  });
  const resolvePrediction = async (prediction: Prediction = {}) => {
    const request = requests.shift();
    request?.resolve(prediction);
    await new Promise((resolve) => setTimeout(resolve));
    return request?.input;
  };
  return { turn: editor, shots, answer: resolvePrediction };
}

test("StrokeEditor first predicts a new aim at the stored power, even during a backswing", async () => {
  const { turn: editor, shots, answer: resolvePrediction } = createEditor();
  editor.setTurn(turn);
  const storedSpeed = editor.stroke.speed;
  editor.setAim(30);
  editor.setBackswing(0.01);
  await resolvePrediction();
  editor.setBackswing(0.9);
  editor.submitShot();
  expect(shots).toEqual([]);
  expect((await resolvePrediction())?.stroke).toMatchObject({ aim: 30, speed: storedSpeed });
  expect(shots[0]?.stroke.speed).toBeGreaterThan(6);
});

test("submitShot keeps the stored power when the cue is blocked", async () => {
  const { turn: editor, shots, answer: resolvePrediction } = createEditor();
  editor.setTurn(turn);
  await resolvePrediction({ isBlocked: true });
  editor.setBackswing(0.9);
  editor.submitShot();
  expect([shots, editor.isDrawnBack, editor.power]).toEqual([[], false, 0.45]);
});

test("setBackswing is ignored while the ball in hand is being placed", async () => {
  const { turn: editor, answer: resolvePrediction } = createEditor();
  editor.setTurn({ ...turn, place: { x: 1, y: 1 } });
  await resolvePrediction({ placementError: "outside the kitchen" });
  editor.confirmPlacement();
  editor.setBackswing(0.5);
  expect([editor.isPlacing, editor.isDrawnBack]).toEqual([true, false]);
});

test("Backswing does not shoot if it began in an earlier turn", async () => {
  const { turn: editor, shots, answer: resolvePrediction } = createEditor();
  editor.setTurn(turn);
  const backswing = new Backswing(editor);
  editor.setTurn({ ...turn });
  await resolvePrediction();
  await resolvePrediction();
  backswing.setDragDistance(80, 100);
  backswing.releaseShot();
  expect([shots, editor.isDrawnBack]).toEqual([[], false]);
});

test("invalidatePrediction discards the prediction in flight", async () => {
  const { turn: editor, answer: resolvePrediction } = createEditor();
  editor.setTurn(turn);
  editor.invalidatePrediction();
  await resolvePrediction({ warning: "stale" });
  expect([editor.prediction, editor.isPredicted]).toEqual([{}, false]);
});
