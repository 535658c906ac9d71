// Describes the stroke for a screen reader. The description of its outcome comes from the server.
import { formatNumber, formatPercent, formatText, joinSentences } from "../shell/text";
import type { Scene } from "./scene";
import type { StrokeEditor } from "./stroke-editor";

export const formatDegrees = (degrees: number, places = 0) =>
  formatText("page.stroke.degrees", { degrees: formatNumber(degrees, places) });

export const describeAim = (aim: number) => formatDegrees((aim + 360) % 360, 2);

export function describeTip({ side, top }: StrokeEditor, miscueLimit: number): string {
  const formatOffset = (offset: number, direction: "top" | "bottom" | "right" | "left") => {
    const fraction = Math.abs(offset) / miscueLimit;
    return fraction < 0.005 ? "" : formatText(`page.tip.${direction}`, { percent: formatPercent(fraction) });
  };
  const vertical = formatOffset(top, top > 0 ? "top" : "bottom");
  const horizontal = formatOffset(side, side > 0 ? "right" : "left");
  if (vertical && horizontal) return formatText("page.tip.both", { vertical, horizontal });
  return vertical || horizontal || formatText("page.tip.centre");
}

/** Returns sentences keyed by topic, so that the caller can announce only those that changed. */
export function describeStroke(editor: StrokeEditor, scene: Scene): Record<string, string> {
  const { prediction, cueBall } = editor;
  if (editor.isPlacing) {
    const [x, y] = [Math.round(100 * cueBall.x), Math.round(100 * cueBall.y)];
    return { place: joinSentences(formatText("page.stroke.place", { x, y }), prediction.placementError) };
  }
  return {
    aim: prediction.description ?? formatText("page.stroke.aim", { angle: describeAim(editor.aim) }),
    warning: prediction.isBlocked ? formatText("page.stroke.blocked") : (prediction.warning ?? ""),
    power: formatText("page.stroke.power", { percent: formatPercent(editor.power) }),
    tip: formatText("page.stroke.tip", { offset: describeTip(editor, scene.table.cue.miscue_limit) }),
    elevation: formatText("page.stroke.elevation", { angle: formatDegrees(editor.effectiveElevation) }),
  };
}
