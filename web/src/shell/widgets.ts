import { type Child, createElement, createSpan } from "./dom";
import { createIcon } from "./icons";

export function createButton(label: Child | Child[], onClick: () => void, className?: string): HTMLButtonElement {
  const element = createElement("button", { type: "button", class: className }, ...[label].flat());
  element.addEventListener("click", onClick);
  return element;
}

/** Creates an icon-only button. `label` is its tooltip and accessible name. */
export function createIconButton(iconPath: string, label: string, onClick: () => void, className = "") {
  return setLabel(createButton(createIcon(iconPath), onClick, `icon-button ${className}`.trim()), label);
}

/** Creates a button with an icon and a caption. Style sheets may hide the caption, so `label` is also the tooltip and accessible name. */
export function createLabelledButton(iconPath: string, label: string, onClick: () => void, className: string) {
  const caption = createSpan("button-caption", label);
  return setLabel(createButton([createIcon(iconPath), caption], onClick, className), label);
}

export const createLinkButton = (label: string, href: string, isPrimary = false) =>
  createElement("a", { class: isPrimary ? "button primary" : "button", href }, label);

/** Sets the tooltip and the accessible name. */
export function setLabel<E extends HTMLElement>(element: E, label: string): E {
  element.title = element.ariaLabel = label;
  return element;
}

export function setPressed(element: Element, isPressed: boolean): void {
  element.setAttribute("aria-pressed", String(isPressed));
}

/** Creates a div that screen readers announce as a group named `label`. */
export function createGroup(className: string, label: string, ...children: Child[]): HTMLElement {
  return createElement("div", { class: className, role: "group", "aria-label": label }, ...children);
}

/** Wraps `control` in a label element, with the `label` text above it. */
export function createField(label: string, control: HTMLElement): HTMLLabelElement {
  return createElement("label", { class: "field" }, createElement("span", {}, label), control);
}

export type SelectOption = readonly [value: string, label: string];

export function setOptions(element: HTMLSelectElement, options: readonly SelectOption[], selectedValue: string): void {
  element.replaceChildren(
    ...options.map(([value, label]) => createElement("option", { value, selected: value === selectedValue }, label)),
  );
}

export function createSelect(
  name: string,
  options: readonly SelectOption[],
  selectedValue: string,
  onChange?: (value: string) => void,
) {
  const element = createElement("select", { name });
  setOptions(element, options, selectedValue);
  element.addEventListener("change", () => onChange?.(element.value));
  return element;
}

export function createCheckbox(label: string, checked: boolean, onChange: (checked: boolean) => void, note?: string) {
  const input = createElement("input", { type: "checkbox", checked });
  input.addEventListener("change", () => onChange(input.checked));
  const caption = createElement("span", {}, label, note && createElement("small", {}, note));
  return createElement("label", { class: "check" }, input, caption);
}
