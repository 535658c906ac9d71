import { effect } from "@preact/signals-core";
import type { PracticeLink } from "../api-types";
import { openDialog } from "../shell/dialog";
import { type Child, createDiv, createElement } from "../shell/dom";
import type { Query } from "../shell/query";
import { addLanguage, formatSentence, formatText } from "../shell/text";
import { createButton } from "../shell/widgets";
import "./share.css";

/** PNG pixels per SVG unit. 1.5 keeps the image sharp on a phone. */
const pngScale = 1.5;

/** Returns the URL of the SVG diagram for a practice `link`. */
export const getDiagramURL = (link: string) =>
  addLanguage(`/api/diagram.svg?link=${link.slice(link.indexOf("#") + 1)}`);

/**
 * Opens a dialog with the practice link that `query` returns and its diagram, downloadable as SVG or PNG. `getTitle` returns the base name
 * of the downloaded files. `controls` are inserted above the link.
 */
export function openDiagramDialog(query: Query<PracticeLink>, getTitle: () => string | undefined, controls: Child[]) {
  const linkInput = createElement("input", { readonly: true, name: "link" });
  linkInput.ariaLabel = formatText("page.practice.share.link");
  const image = createElement("img", { class: "diagram", hidden: true });
  image.alt = formatText("page.practice.share.diagram");
  const errorElement = createElement("p", { class: "error", role: "alert", hidden: true });
  const saveFile = (url: string, extension: string) =>
    downloadFile(url, (getTitle()?.trim() || formatText("page.practice.share.file_name")) + extension);
  const copyButton = createButton("", () => copyToClipboard(linkInput, copyButton), "primary");
  const saveButtons = [
    createButton(formatText("page.practice.share.save_svg"), () => saveFile(image.src, ".svg")),
    createButton(formatText("page.practice.share.save_png"), async () => saveFile(await convertToPNG(image), ".png")),
  ];
  const isLocalhost = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const note =
    isLocalhost && createElement("small", { class: "muted" }, formatText("page.practice.share.localhost_note"));
  const body = [...controls, errorElement, createDiv("row link-row", linkInput, copyButton), note, image];
  const dialog = openDialog(formatText("page.practice.share.title"), body, saveButtons);
  dialog.classList.add("share");

  const showStatus = (errorMessage: string) => {
    errorElement.textContent = errorMessage;
    errorElement.hidden = !errorMessage;
    // The diagram stays visible while a request is pending, so that the dialog keeps its size while the title is typed.
    if (errorMessage || linkInput.value) image.hidden = Boolean(errorMessage);
    for (const button of [copyButton, ...saveButtons]) button.disabled = Boolean(errorMessage) || !linkInput.value;
  };
  linkInput.addEventListener("focus", () => linkInput.select());
  image.addEventListener("error", () => showStatus(formatText("page.practice.share.diagram_failed")));
  const dispose = effect(() => {
    const { state } = query;
    linkInput.value = state.status === "done" ? location.origin + state.value.link : "";
    if (state.status === "done") image.src = getDiagramURL(state.value.link);
    copyButton.textContent = formatText("page.practice.share.copy");
    showStatus(state.status === "failed" ? formatSentence(state.message) : "");
  });
  dialog.addEventListener("close", () => dispose());
  return dialog;
}

function copyToClipboard(input: HTMLInputElement, copyButton: HTMLElement): void {
  input.select();
  // navigator.clipboard is unavailable over plain HTTP, which is typical on a club's local network.
  if (document.execCommand("copy")) copyButton.textContent = formatText("page.practice.share.copied");
}

/** Returns a PNG data URL. Rasterising happens here because the server lacks fonts for the scripts that a title may use. */
async function convertToPNG(image: HTMLImageElement): Promise<string> {
  await image.decode();
  const [width, height] = [pngScale * image.naturalWidth, pngScale * image.naturalHeight];
  const canvas = createElement("canvas", { width, height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, width, height);
  return canvas.toDataURL();
}

export function downloadFile(url: string, fileName: string): void {
  createElement("a", { href: url, download: fileName }).click();
}
