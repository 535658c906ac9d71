import { effect, signal } from "@preact/signals-core";
import type { ChatMessage } from "../../../api-types";
import { createElement, createParagraph, createSpan, setText } from "../../../shell/dom";
import { createIcon, icons } from "../../../shell/icons";
import { watchChanges, watchValue } from "../../../shell/reactive";
import { announceMessage, mainElement, showToast, toolbarElement } from "../../../shell/shell";
import { formatDate, formatText, joinSentences } from "../../../shell/text";
import { createButton, createIconButton } from "../../../shell/widgets";
import type { GamePage } from "../page";
import { describeFailure } from "../store/api-errors";
import type { GameStore } from "../store/game-store";
import { notifyInTabTitle } from "./notifications";

/** The server's limit, in characters. */
const maxMessageLength = 500;

/** Mounts the chat panel, which shrinks the table instead of overlapping it. */
export function mountChat({ store, controller }: GamePage): void {
  const title = formatText("page.chat.title");
  const log = createElement("div", { class: "lines", role: "log", tabindex: 0 });
  log.ariaLabel = formatText("page.chat.messages");
  log.dataset.empty = formatText("page.chat.empty");
  const form = createMessageForm(store);
  const note = createParagraph("", "muted");
  const closeButton = createIconButton(icons.close, formatText("page.chat.close"), () => setOpen(false));
  const panel = createElement("aside", { id: "chat", class: "chat", "aria-label": title, hidden: true });
  panel.append(createElement("header", {}, createElement("h2", {}, title), closeButton), log, form, note);
  const toggleButton = createIconButton(icons.chat, title, () => setOpen(Boolean(panel.hidden)), "chat-toggle");
  const badge = toggleButton.appendChild(createSpan("badge"));
  const popup = createMessagePopup(() => setOpen(true));

  toggleButton.setAttribute("aria-controls", "chat");
  mainElement.after(panel);
  toolbarElement.prepend(toggleButton);

  const isOpen = signal(false);
  /** The timestamp, in ms, of the newest line that counts as read. */
  const lastReadTime = signal(0);
  const listUnread = () =>
    store.session.chat.filter((line) => getTimestamp(line) > lastReadTime.value && !store.controlsSeat(line.seat));

  function setOpen(shouldOpen: boolean): void {
    isOpen.value = shouldOpen;
    popup.hidePopup();
    log.scrollTop = log.scrollHeight;
    // On a touch device, focusing the input would open the on-screen keyboard over the messages.
    const shouldFocusInput = !form.hidden && matchMedia("(hover: hover)").matches;
    (shouldOpen ? (shouldFocusInput ? form.querySelector("input") : log) : controller.surface)?.focus();
  }

  let shownLines: readonly ChatMessage[] = [];
  function showLines(lines: readonly ChatMessage[]): void {
    const wasAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
    const isContinued = lines[0] === shownLines[0];
    if (!isContinued) log.replaceChildren();
    const newLines = lines.slice(isContinued ? shownLines.length : 0);
    log.append(...newLines.map((line) => createLineElement(line, store.controlsSeat(line.seat))));
    shownLines = lines;
    if (wasAtEnd || store.controlsSeat(lines.at(-1)?.seat ?? null)) log.scrollTop = log.scrollHeight;
  }

  // Lines that already exist when the game is opened count as read.
  watchValue(
    () => store.session,
    ({ chat }) => {
      lastReadTime.value = getTimestamp(chat.at(-1));
    },
  );
  watchValue(() => store.session.chat, showLines);
  effect(() => {
    const { chat } = store.session;
    const { chat_private: isPrivate } = store.latestState;
    const isSeated = store.seats.length > 0;
    toggleButton.hidden = isPrivate && !isSeated ? true : !store.hasRemoteClients && chat.length === 0;
    panel.hidden = !isOpen.value || toggleButton.hidden;
    if (!panel.hidden) lastReadTime.value = getTimestamp(chat.at(-1));
    form.hidden = !isSeated;
    const visibilityCode = isPrivate ? "page.chat.private" : "page.chat.public";
    setText(note, formatText(isSeated ? visibilityCode : "page.chat.read_only"));
    const unreadCount = listUnread().length;
    toggleButton.ariaExpanded = String(!panel.hidden);
    toggleButton.ariaLabel = unreadCount > 0 ? formatText("page.chat.unread", { count: unreadCount }) : title;
    setText(badge, unreadCount > 0 ? String(unreadCount) : "");
  });
  watchChanges(
    () => getTimestamp(store.session.chat.at(-1)),
    () => {
      const line = store.session.chat.at(-1);
      if (!line || store.controlsSeat(line.seat)) return;
      notifyInTabTitle(formatText("page.chat.notification", { name: line.name }));
      if (listUnread().includes(line)) popup.showLine(line);
    },
  );
  panel.addEventListener("keydown", (event) => {
    // The table's key handler is on the document, where Enter would shoot.
    if (event.key !== "Tab") event.stopPropagation();
    if (event.key === "Escape") setOpen(false);
  });
}

const getTimestamp = (line?: ChatMessage) => (line ? Date.parse(line.at) : 0);

/** Creates a popup in the status area, clear of the table and the clock. It shows a line for a time that grows with its length. */
function createMessagePopup(onOpen: () => void) {
  const element = createButton("", onOpen, "bubble");
  let timer = 0;
  const hidePopup = () => element.toggleAttribute("hidden", true);
  const showLine = (line: ChatMessage) => {
    element.replaceChildren(createElement("span", {}, ...renderLineContent(line)));
    element.hidden = false;
    announceMessage(element.textContent);
    clearTimeout(timer);
    timer = setTimeout(hidePopup, 3500 + 40 * Math.min(line.text.length, 100));
  };
  hidePopup();
  mainElement.append(element);
  return { showLine, hidePopup };
}

const renderLineContent = ({ name, text }: ChatMessage) => [
  createElement("bdi", { class: "speaker" }, name),
  " ",
  createElement("bdi", {}, text),
];

function createLineElement(line: ChatMessage, isOwn: boolean): HTMLElement {
  const title = formatDate(line.at, { timeStyle: "short" });
  return createElement("p", { class: isOwn ? "own" : undefined, title }, ...renderLineContent(line));
}

function createMessageForm(store: GameStore): HTMLFormElement {
  const input = createElement("input", {
    name: "message",
    maxlength: maxMessageLength,
    placeholder: formatText("page.chat.message"),
    "aria-label": formatText("page.chat.message"),
    autocomplete: "off",
    enterkeyhint: "send",
  });
  const sendButton = createElement("button", { class: "icon-button" }, createIcon(icons.send));
  sendButton.ariaLabel = formatText("page.chat.send");
  const form = createElement("form", {}, input, sendButton);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    input.focus();
    const chat = input.value.trim();
    if (!chat) return;
    input.value = "";
    const failure = await describeFailure(store.session.sendRequest({ chat }));
    if (!failure) return;
    input.value = `${chat} ${input.value}`.trim();
    showToast(joinSentences(formatText("page.chat.not_sent"), failure));
  });
  return form;
}
