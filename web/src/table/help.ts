import "./help.css";
import { createElement } from "../shell/dom";
import type { MessageCode } from "../shell/message-code";
import { formatText } from "../shell/text";

const pointerTopics = ["mouse_2d", "mouse_3d", "touch", "ghost", "spin"] as const;

const keyboardHelp: [keys: string[], meaning: MessageCode][] = [
  [[..."←→"], "page.key_help.aim"],
  [[..."↑↓"], "page.key_help.power"],
  [["N"], "page.key_help.next_ball"],
  [[formatText("page.key.enter")], "page.key_help.shoot"],
  [[formatText("page.key.space")], "page.key_help.charge"],
  [[..."WASD"], "page.key_help.tip"],
  [[..."QE"], "page.key_help.elevation"],
  [["M"], "page.key_help.move_ball"],
  [["V"], "page.key_help.view"],
  [[..."IJKL"], "page.key_help.camera"],
  [["R"], "page.key_help.replay"],
  [["T"], "page.key_help.slow_motion"],
  [[formatText("page.key.escape")], "page.key_help.cancel"],
  [["B"], "page.key_help.layout"],
];

/** Creates the lists of gestures and keys for a page's help dialog. */
export function createControlsHelp(): HTMLElement[] {
  const pointerEntries = pointerTopics.flatMap((topic) => [
    createElement("dt", {}, formatText(`page.pointer_help.${topic}.term`)),
    createElement("dd", {}, formatText(`page.pointer_help.${topic}.text`)),
  ]);
  const keyboardEntries = keyboardHelp.flatMap(([keys, meaning]) => [
    createElement("dt", {}, ...keys.map((key) => createElement("kbd", {}, key))),
    createElement("dd", {}, formatText(meaning)),
  ]);
  return [
    createElement("h3", {}, formatText("page.table.controls")),
    createElement("dl", { class: "legend" }, ...pointerEntries),
    createElement("h3", {}, formatText("page.table.keyboard")),
    createElement("dl", { class: "legend" }, ...keyboardEntries),
  ];
}
