// Element builders and signal bindings for the practice, replay, review, list, Data Block and stepper pages.
import { effect } from "@preact/signals-core";
import { describeError } from "./api";
import { createDiv, createElement, createParagraph, getElementById } from "./dom";
import { createSelect, type SelectOption } from "./widgets";

/** Creates a select element that shows the tracked result of `getValue`, or keeps its value while that is undefined. */
export function createBoundSelect(
  name: string,
  options: readonly SelectOption[],
  getValue: () => string | undefined,
  onChange: (value: string) => void,
): HTMLSelectElement {
  const element = createSelect(name, options, "", onChange);
  effect(() => {
    element.value = getValue() ?? element.value;
  });
  return element;
}

/** Creates a hidden file input. Its `click` method opens the file picker. */
export function createFileInput(accept: string, onFiles: (files: File[]) => void, multiple = false): HTMLInputElement {
  const input = createElement("input", { type: "file", accept, multiple, hidden: true });
  input.addEventListener("change", () => {
    onFiles([...(input.files ?? [])]);
    input.value = ""; // so that the same file can be chosen again
  });
  return input;
}

/** Accepts files dropped anywhere on the page. The body has the class `dropping` while files are dragged over it. */
export function listenForFileDrop(onFiles: (files: File[]) => void): void {
  const setHighlight = (isHighlighted: boolean) => document.body.classList.toggle("dropping", isHighlighted);
  addEventListener("dragover", (event) => {
    if (setHighlight(event.dataTransfer?.types.includes("Files") ?? false)) event.preventDefault();
  });
  addEventListener("dragleave", () => setHighlight(false));
  addEventListener("drop", (event) => {
    event.preventDefault();
    setHighlight(false);
    onFiles([...(event.dataTransfer?.files ?? [])]);
  });
}

/** Replaces the page's content with the reason that it failed to load. */
export function showLoadError(heading: string, error: unknown, action: HTMLElement): void {
  const message = createParagraph(describeError(error));
  getElementById("main").replaceChildren(createDiv("column card", createElement("h2", {}, heading), message, action));
}
