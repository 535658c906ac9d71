import { type Child, createDiv, createElement, createParagraph } from "./dom";
import { icons } from "./icons";
import { watchChanges } from "./reactive";
import { formatText } from "./text";
import { createButton, createIconButton } from "./widgets";

/**
 * Opens a modal dialog. An open dialog with the same `title` (from a double click on a slow connection) is closed first. The element is
 * removed when it is closed by its button, by Escape or by a click outside it.
 */
export function openDialog(title: string, body: Child[], actions: Child[] = []): HTMLDialogElement {
  for (const other of document.querySelectorAll("dialog")) if (other.ariaLabel === title) other.close();
  const closeButton = createIconButton(icons.close, formatText("page.shell.close"), () => dialog.close());
  const dialog = createElement(
    "dialog",
    { "aria-label": title, closedby: "any" },
    createDiv("dialog-head", createElement("h2", {}, title), closeButton),
    // The body is focusable so that the keyboard can scroll it.
    createElement("div", { class: "dialog-body stack", tabindex: 0 }, ...body),
    actions.length > 0 && createDiv("dialog-actions", ...actions),
  );
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Opens a dialog whose body is `form`. Without `cancelLabel` there is no cancel button. */
export function openFormDialog(title: string, form: HTMLFormElement, submitLabel: string, cancelLabel?: string) {
  const submitButton = createElement("button", { class: "primary", form: form.id }, submitLabel);
  const cancelButton = cancelLabel && createButton(cancelLabel, () => dialog.close());
  const dialog: HTMLDialogElement = openDialog(title, [form], [cancelButton, submitButton]);
  form.querySelector<HTMLElement>("input:checked, input:not([type])")?.focus();
  return { dialog, submitButton };
}

/** Closes `dialog` when the tracked value of `getSubject`, such as a game id, changes. */
export function closeOnChange(dialog: HTMLDialogElement, getSubject: () => unknown): void {
  const stopWatching = watchChanges(getSubject, () => dialog.close());
  dialog.addEventListener("close", stopWatching);
}

/**
 * Asks the user to confirm an irreversible action. `title` also labels the confirm button. Resolves to false if the user cancels, or if
 * the value of `getSubject` changes first.
 */
export function confirmAction(
  title: string,
  question: string,
  getSubject: () => unknown = () => null,
): Promise<boolean> {
  const cancelButton = createButton(formatText("page.shell.cancel"), () => dialog.close());
  const confirmButton = createButton(title, () => dialog.close("yes"), "primary");
  const dialog = openDialog(title, [createParagraph(question)], [cancelButton, confirmButton]);
  closeOnChange(dialog, getSubject);
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")));
}
