import { effect } from "@preact/signals-core";
import { announceMessage } from "../shell/shell";
import { joinSentences } from "../shell/text";
import type { Scene } from "./scene";
import { describeStroke } from "./stroke-description";
import type { StrokeEditor } from "./stroke-editor";

/** Milliseconds for which the stroke must be unchanged before it is announced. */
const debounceDelay = 500;

/** Announces the changed parts of the stroke to a screen reader, debounced by `debounceDelay`. */
export function announceStrokeChanges(editor: StrokeEditor, scene: Scene): void {
  let lastSentences: Record<string, string> = {};
  let timer = 0;
  const announceChanges = () => {
    const sentences = describeStroke(editor, scene);
    const changedTopics = Object.keys(sentences).filter((topic) => sentences[topic] !== lastSentences[topic]);
    const message = joinSentences(...changedTopics.map((topic) => sentences[topic]));
    lastSentences = sentences;
    if (message) announceMessage(message);
  };
  effect(() => {
    clearTimeout(timer);
    if (!editor.turn) lastSentences = {};
    else if (editor.isPredicted && !editor.isDrawnBack) timer = setTimeout(announceChanges, debounceDelay);
  });
}
