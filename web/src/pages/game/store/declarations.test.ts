import { expect, test } from "vitest";
import type { PreviewMessage } from "../../../api-types";
import { buildState } from "../../../testing/game";
import { Declarations } from "./declarations";

const buildPreview = (pocket: string) => ({ call: { ball: "8", pocket } }) as PreviewMessage;

function createAimedDeclarations() {
  const declarations = new Declarations(buildState(1).prompt);
  declarations.applyPreview("aim 1", declarations.chosen, buildPreview("side-left"));
  return declarations;
}

test("applyPreview keeps the call for one aim across speeds and failed previews", () => {
  const declarations = createAimedDeclarations();
  declarations.applyPreview("aim 1", declarations.chosen, buildPreview("foot-left"));
  declarations.applyPreview("aim 1", declarations.chosen, undefined);
  expect(declarations.effective.call).toEqual({ ball: "8", pocket: "side-left" });
  expect(declarations.getForPreview("aim 1").call).toEqual(declarations.effective.call);
});

test("applyPreview replaces the call for a new aim, or clears it if the preview fails", () => {
  const declarations = createAimedDeclarations();
  expect(declarations.getForPreview("aim 2").call).toBeUndefined();
  declarations.applyPreview("aim 2", declarations.chosen, buildPreview("foot-left"));
  expect(declarations.pocket).toBe("foot-left");
  declarations.applyPreview("aim 3", declarations.chosen, undefined);
  expect(declarations.effective.call).toBeUndefined();
});

test("setChoice overrides the inferred call, and discards a preview requested earlier", () => {
  const declarations = createAimedDeclarations();
  const { chosen } = declarations;
  declarations.setChoice("ball", "3");
  declarations.applyPreview("aim 2", chosen, buildPreview("foot-left"));
  expect(declarations.effective.call).toEqual({ ball: "3", pocket: "side-left" });
});
