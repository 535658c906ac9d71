import { effect } from "@preact/signals-core";

export type Child = Node | string | null | undefined | false;

type Attributes = Record<string, string | number | boolean | undefined>;

/** Drops falsy children, which conditional expressions produce. Strings become text nodes and are never parsed as HTML. */
export function filterChildren(children: readonly Child[]): (Node | string)[] {
  return children.filter((child): child is Node | string => Boolean(child));
}

function populateElement<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...filterChildren(children));
  return element;
}

/** Creates an HTML element. An attribute whose value is false or undefined is omitted. */
export function createElement<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
  ...children: Child[]
) {
  return populateElement(document.createElement(tag), attributes, children);
}

export const createDiv = (className: string, ...children: Child[]) =>
  createElement("div", { class: className }, ...children);

export const createSpan = (className: string, ...children: Child[]) =>
  createElement("span", { class: className }, ...children);

export const createParagraph = (text: Child, className?: string) => createElement("p", { class: className }, text);

/** The SVG equivalent of createElement. */
export function createSVGElement<K extends keyof SVGElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
  ...children: Child[]
) {
  return populateElement(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Throws if the document has no element with `id`. */
export function getElementById(id: string): HTMLElement {
  const element = document.getElementById(id);
  if (!element) throw new Error(`element #${id} not found`);
  return element;
}

/** Writes `text` only if it differs, which avoids a reflow and a repeated screen reader announcement. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Keeps the text of `element` equal to the tracked value of `getText`. */
export function renderText<E extends Element>(element: E, getText: () => string): E {
  effect(() => setText(element, getText()));
  return element;
}

/** Hides `element` while the tracked value of `isHidden` is true. */
export function setHiddenWhen<E extends HTMLElement>(element: E, isHidden: () => boolean): E {
  effect(() => void element.toggleAttribute("hidden", isHidden()));
  return element;
}

export function prefersReducedMotion(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * Sets the children of `element` to the result of `buildChildren`, in an effect. If the new nodes equal the old ones, the old ones are
 * kept, so that a button is not replaced under the pointer. Listeners must therefore read the store when they run.
 */
export function renderChildren<E extends HTMLElement>(element: E, buildChildren: () => Child[]): E {
  effect(() => {
    const content = document.createDocumentFragment();
    content.append(...filterChildren(buildChildren()));
    const [oldNodes, newNodes] = [[...element.childNodes], [...content.childNodes]];
    if (oldNodes.length === newNodes.length && newNodes.every((node, i) => node.isEqualNode(oldNodes[i] ?? null)))
      return;
    replaceChildrenKeepingFocus(element, newNodes);
  });
  return element;
}

/** If the focused element is removed, focus moves to the table surface, which handles the game's keys. */
export function replaceChildrenKeepingFocus(element: HTMLElement, children: readonly Child[]): void {
  const hadFocus = element.contains(document.activeElement);
  element.replaceChildren(...filterChildren(children));
  if (hadFocus && !element.contains(document.activeElement)) document.querySelector<HTMLElement>(".surface")?.focus();
}
