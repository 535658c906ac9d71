import { createMuteButton, mainElement, toolbarElement } from "../../shell/shell";
import "./style.css";
import { effect } from "@preact/signals-core";
import type { BlocksConfigResponse } from "../../api-types";
import { describeError, fetchJSON } from "../../shell/api";
import { createElement, getElementById } from "../../shell/dom";
import { createIcon, icons } from "../../shell/icons";
import { formatText } from "../../shell/text";
import { createIconButton, setLabel } from "../../shell/widgets";
import { mountDataSetPicker } from "./data-set-picker";
import { GameLoop } from "./game-loop";
import { mountOverlay } from "./overlay";
import { mountScoreboard } from "./scoreboard";
import { isGameKeyEvent } from "./shield-input";
import { BlocksStore } from "./store";

function mountPage(config: BlocksConfigResponse): void {
  const store = new BlocksStore(config);
  const pauseButton = createIconButton(icons.pause, formatText("page.blocks.pause"), () =>
    store.phase === "playing" ? store.pauseGame() : store.resumeGame(),
  );
  const restartButton = createIconButton(icons.restart, formatText("page.blocks.restart"), () => store.startGame());
  const soundButton = createMuteButton();
  toolbarElement.append(pauseButton, restartButton, soundButton);

  effect(() => {
    const { phase } = store;
    pauseButton.disabled = !store.isInProgress;
    setLabel(pauseButton, formatText(`page.blocks.${phase === "paused" ? "resume" : "pause"}`));
    pauseButton.replaceChildren(createIcon(phase === "paused" ? icons.play : icons.pause));
  });
  new GameLoop(store);
  mountScoreboard(store);
  mountOverlay(store);
  mountDataSetPicker(store);

  const shortcuts = { " ": pauseButton, p: pauseButton, escape: pauseButton, r: restartButton, m: soundButton };
  addEventListener("keydown", (event) => {
    const shortcut = new Map(Object.entries(shortcuts)).get(event.key.toLowerCase());
    const pressesButton = event.key === " " && event.target instanceof HTMLButtonElement;
    const closesMenu = event.key === "Escape" && getElementById("menu").matches(":popover-open");
    if (!shortcut || shortcut.disabled || pressesButton || closesMenu || !isGameKeyEvent(event)) return;
    event.preventDefault();
    if (!event.repeat) shortcut.click();
  });

  document.addEventListener("visibilitychange", () => document.hidden && store.pauseGame());
  addEventListener("blur", () => store.pauseGame());
  getElementById("menu-button").addEventListener("click", () => store.pauseGame());
  addEventListener("pagehide", () => store.endGame(formatText("page.blocks.left_page")));
}

try {
  mountPage(await fetchJSON<BlocksConfigResponse>("/api/blocks"));
} catch (error) {
  mainElement.replaceChildren(createElement("p", { class: "error", role: "alert" }, describeError(error)));
}
