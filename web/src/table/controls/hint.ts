import { signal } from "@preact/signals-core";
import { createParagraph, renderText } from "../../shell/dom";
import type { MessageCode } from "../../shell/message-code";
import { watchValue } from "../../shell/reactive";
import { settings } from "../../shell/settings";
import { formatText } from "../../shell/text";
import type { TableContext } from "../context";

const coarsePointerQuery = matchMedia("(pointer: coarse)");
const isPointerCoarse = signal(coarsePointerQuery.matches);
coarsePointerQuery.addEventListener("change", ({ matches }) => {
  isPointerCoarse.value = matches;
});

/** Returns why the placement or stroke is illegal or a foul, or "". */
function getWarningText({ strokeEditor: editor }: TableContext): string {
  const { placementError, isBlocked, warning } = editor.prediction;
  if (!editor.isEnabled) return "";
  if (editor.isPlacing) return placementError ?? "";
  return isBlocked ? formatText("page.stroke.blocked_advice") : (warning ?? "");
}

function getHintCode({ strokeEditor: editor, view }: TableContext): MessageCode {
  const isTouch = isPointerCoarse.value;
  if (editor.isPlacing) return isTouch ? "page.gesture.place_touch" : "page.gesture.place";
  if (editor.isDrawnBack) return isTouch ? "page.gesture.release_touch" : "page.gesture.release";
  if (isTouch) return "page.gesture.aim_touch";
  if (view.kind === "3d") return "page.gesture.aim_3d";
  if (settings.value.quickShot) return editor.isAimLocked ? "page.gesture.quick_locked" : "page.gesture.quick";
  return editor.isAimLocked ? "page.gesture.aim_locked" : "page.gesture.aim";
}

/** Milliseconds of waiting for the server before the hint line reports it. It exceeds a slow connection's round trip. */
const stallThreshold = 700;

export function createHintLine(context: TableContext): HTMLElement {
  const isStalled = signal(false);
  watchValue(
    () => context.strokeEditor.isWaiting,
    (isWaiting) => {
      isStalled.value = false;
      const timer = setTimeout(() => {
        isStalled.value = isWaiting;
      }, stallThreshold);
      return () => clearTimeout(timer);
    },
  );
  return renderText(createParagraph("", "hint"), () => {
    if (isStalled.value) return formatText("page.gesture.waiting");
    return context.strokeEditor.isEnabled ? formatText(getHintCode(context)) : "";
  });
}

export function createWarningLine(context: TableContext): HTMLElement {
  return renderText(createParagraph("", "warning"), () => getWarningText(context));
}
