import type { GameInfo } from "../../api-types";
import { openDialog } from "../../shell/dialog";
import { createElement, createParagraph } from "../../shell/dom";
import { formatText } from "../../shell/text";
import { createControlsHelp } from "../../table/help";

export function showHelp({ title, how_to_play: rules }: GameInfo): void {
  openDialog(formatText("page.game.help"), [
    createElement("h3", {}, title),
    ...rules.map((rule) => createParagraph(rule)),
    createParagraph(formatText("page.game.call_help"), "muted"),
    ...createControlsHelp(),
  ]);
}
