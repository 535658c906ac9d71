import { effect } from "@preact/signals-core";
import type { PracticeLayoutResponse } from "../../api-types";
import { type Child, createDiv, createElement, createParagraph, filterChildren } from "../../shell/dom";
import { watchValue } from "../../shell/reactive";
import { showErrorToast } from "../../shell/shell";
import { formatNumber, formatText } from "../../shell/text";
import { createButton, createField, setLabel, setPressed } from "../../shell/widgets";
import { createBallChip } from "../../table/ball-chip";
import { clamp } from "../../table/vec";
import { listObjectIds } from "./scenario";
import type { PracticeStore } from "./store";
import { formatNumberedBallName } from "./text";

/** Calls `store.requestEdit`, and shows its error in a toast. */
export function editLayout(store: PracticeStore, ...request: Parameters<PracticeStore["requestEdit"]>): void {
  store.requestEdit(...request).catch(showErrorToast);
}

export const createSection = (title: string, ...children: Child[]) =>
  createElement("section", { class: "stack" }, createElement("h2", {}, title), ...children);

export const createColumns = (...children: Child[]) => createDiv("columns", ...children);

export const createNote = (text: string) => createParagraph(text, "muted note");

interface NumberFieldOptions {
  name: string;
  label: string;
  /** The change that an arrow key makes. It also sets the displayed precision. */
  step: number;
  /** A value outside this range shows an inline error. */
  getRange(): readonly [min: number, max: number];
  onChange(value: number): void;
}

/** Parses a number with a decimal point or comma. Returns NaN for any other text. */
export const parseNumber = (text: string) =>
  text.trim() ? Number(text.replace(",", ".").replace("−", "-")) : Number.NaN;

/** Creates a numeric field. The returned `showValue` displays a value, unless the player is editing the field. */
export function createNumberField({ name, label, step, getRange, onChange }: NumberFieldOptions) {
  // Mobile numeric keyboards have no minus sign.
  const inputmode = getRange()[0] < 0 ? "text" : "decimal";
  const input = createElement("input", { name, inputmode, autocomplete: "off" });
  const errorElement = createElement("small", { class: "error", role: "alert" });
  const maximumFractionDigits = Math.max(0, Math.ceil(-Math.log10(step))) + 1;
  // Latin digits without grouping, which parseNumber can read back.
  const style = {
    maximumFractionDigits,
    useGrouping: false,
    signDisplay: "negative",
    numberingSystem: "latn",
  } as const;
  const formatValue = (value: number) => formatNumber(value, style);
  let isEditing = false;
  const commitValue = () => {
    const [value, [min, max]] = [parseNumber(input.value), getRange()];
    const isInRange = value >= min && value <= max;
    const range = { min: formatValue(min), max: formatValue(max) };
    errorElement.textContent = isInRange ? "" : formatText("page.practice.number_range", range);
    isEditing = false;
    if (isInRange) onChange(value);
  };
  input.addEventListener("input", () => {
    isEditing = true;
  });
  input.addEventListener("change", commitValue);
  input.addEventListener("keydown", (event) => {
    const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    const [min, max] = getRange();
    input.value = formatValue(clamp((parseNumber(input.value) || 0) + direction * step, min, max));
    commitValue();
  });
  const element = createField(label, input);
  element.append(errorElement);
  let shownValue = Number.NaN;
  const showValue = (value: number) => {
    if (isEditing || (value === shownValue && errorElement.textContent)) return;
    shownValue = value;
    input.value = formatValue(value);
    errorElement.textContent = "";
  };
  return { element, showValue };
}

export function createBallButton(id: string, kind: string, isPressed: boolean, action: () => void): HTMLButtonElement {
  const element = createButton(createBallChip(id, kind), action, "ball-button");
  element.name = id;
  setPressed(element, isPressed);
  return setLabel(element, formatNumberedBallName(id));
}

/** Creates a multiple selection of the object balls of `layout`, as a row of toggle buttons. `name` prefixes the buttons' names. */
export function createBallToggles(
  name: string,
  label: string,
  layout: PracticeLayoutResponse,
  selectedIds: readonly string[],
  onChange: (selectedIds: string[]) => void,
): HTMLElement {
  const ids = listObjectIds(layout);
  const buttons = ids.map((id) => {
    const toggleBall = () => onChange(ids.filter((other) => selectedIds.includes(other) !== (other === id)));
    const button = createBallButton(id, layout.table.kind, selectedIds.includes(id), toggleBall);
    return Object.assign(button, { name: `${name}-${id}` });
  });
  const attributes = { class: "field", role: "group", "aria-label": label, hidden: ids.length === 0 };
  return createElement("div", attributes, createElement("span", {}, label), createDiv("balls toggles", ...buttons));
}

/** Creates an effect that is disposed at the next rebuild. */
export type ScopedEffect = (callback: () => void) => void;

/** Rebuilds the children of `element` when the JSON of the tracked `getDependencies` changes, and restores the focus by name. */
export function rebuildOnChange(
  element: HTMLElement,
  getDependencies: () => unknown,
  buildChildren: (addEffect: ScopedEffect) => Child[],
): HTMLElement {
  const getKey = () => JSON.stringify(getDependencies());
  watchValue(getKey, () => {
    const disposers: (() => void)[] = [];
    const name = element.contains(document.activeElement) && document.activeElement?.getAttribute("name");
    element.replaceChildren(...filterChildren(buildChildren((callback) => disposers.push(effect(callback)))));
    if (name) element.querySelector<HTMLElement>(`[name="${CSS.escape(name)}"]`)?.focus();
    return () => {
      for (const dispose of disposers) dispose();
    };
  });
  return element;
}
