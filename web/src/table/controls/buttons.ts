import { effect } from "@preact/signals-core";
import { createDiv, setText } from "../../shell/dom";
import { icons } from "../../shell/icons";
import { addMenuAction, createMuteButton } from "../../shell/shell";
import { formatText } from "../../shell/text";
import { createButton, createIconButton, setLabel, setPressed } from "../../shell/widgets";
import type { TableContext } from "../context";
import { openSettings } from "./settings";

/** Creates the view, mute and settings buttons for the top bar, and adds Settings to the menu. */
export function createToolButtons(context: TableContext): HTMLElement[] {
  const viewButton = createButton("", () => context.toggleView(), "icon-button view-switch");
  effect(() => {
    const view = formatText(context.view.kind === "2d" ? "page.view.3d" : "page.view.2d");
    setText(setLabel(viewButton, formatText("page.view.switch", { view })), view);
  });
  const settingsAction = [icons.settings, formatText("page.settings.title"), openSettings] as const;
  addMenuAction(...settingsAction);
  return [viewButton, createMuteButton(), createIconButton(...settingsAction, "large-screen-only")];
}

/** Creates the replay, skip and slow motion buttons. Skip replaces replay while a shot is showing. */
export function createPlaybackControls(context: TableContext): HTMLElement {
  const { playback } = context;
  const replayButton = createIconButton(icons.replay, formatText("page.table.replay_shot"), () => context.replayShot());
  const skipButton = createIconButton(icons.skip, formatText("page.table.skip"), () => playback.skipToEnd());
  const slowMotionButton = createButton("¼×", () => playback.toggleSlowMotion(), "icon-button");
  setLabel(slowMotionButton, formatText("page.table.slow_motion"));
  effect(() => {
    replayButton.hidden = playback.isShowing;
    replayButton.disabled = !playback.track;
    skipButton.hidden = !playback.isShowing;
    setPressed(slowMotionButton, playback.isSlowMotion);
  });
  return createDiv("transport", replayButton, skipButton, slowMotionButton);
}
