// Every page imports this module first. It loads the shared styles and exposes the elements of layout.html.
import "./shell.css";
import { effect } from "@preact/signals-core";
import { describeError } from "./api";
import { createParagraph, getElementById } from "./dom";
import { createIcon, icons } from "./icons";
import { settings } from "./settings";
import { hasWriteFailed, preserveHistoryState } from "./storage";
import { addLanguage, formatText } from "./text";
import { createButton, createIconButton, setPressed } from "./widgets";

preserveHistoryState();

export const mainElement = getElementById("main");

/** The right end of the top bar, for page-specific buttons. */
export const toolbarElement = getElementById("tools");

for (const link of getElementById("menu").querySelectorAll("a")) {
  if (link.getAttribute("href") === location.pathname) link.setAttribute("aria-current", "page");
}

// Each link to this site gets the page's language just before it is followed, opened in a new tab or copied.
for (const type of ["click", "auxclick", "contextmenu"]) {
  const localizeLink = ({ target }: Event) => {
    const link = target instanceof Element ? target.closest<HTMLAnchorElement>('a[href^="/"]:not([href^="//"])') : null;
    link?.setAttribute("href", addLanguage(link.pathname + link.search + link.hash));
  };
  addEventListener(type, localizeLink, true);
}

export function setTitle(title: string): void {
  getElementById("title").textContent = title;
  document.title = formatText("page.shell.document_title", { title, brand: "Baize" });
}

/** Adds a page-specific item to the top section of the menu. */
export function addMenuAction(iconPath: string, label: string, action: () => void): HTMLButtonElement {
  const item = createButton([createIcon(iconPath), label], () => {
    getElementById("menu").hidePopover();
    action();
  });
  getElementById("menu-actions").append(item);
  return item;
}

const toastElement = getElementById("toast");
let toastTimer = 0;

/** Shows `message` for 3 s plus 50 ms per character: over the hint line if there is one, otherwise at the page's bottom. */
export function showToast(message: string): void {
  const parent = document.querySelector(".advice") ?? document.body;
  if (toastElement.parentElement !== parent) parent.append(toastElement);
  toastElement.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toastElement.replaceChildren(), 3000 + 50 * message.length);
}

export const showErrorToast = (error: unknown) => showToast(describeError(error));

/** Appends `message` to the ARIA live region, so that a screen reader queues it. */
export function announceMessage(message: string): void {
  const log = getElementById("announcer");
  log.append(createParagraph(message));
  if (log.childElementCount > 4) log.firstElementChild?.remove();
}

export function createMuteButton(): HTMLButtonElement {
  const element = createIconButton(icons.sound, formatText("page.shell.mute"), () =>
    settings.updateFields({ muted: !settings.value.muted }),
  );
  effect(() => {
    const { muted } = settings.value;
    setPressed(element, muted);
    element.replaceChildren(createIcon(muted ? icons.muted : icons.sound));
  });
  return element;
}

effect(() => {
  if (hasWriteFailed.value) showToast(formatText("page.shell.storage_failed"));
});
