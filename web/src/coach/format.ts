import { formatNumber, formatText } from "../shell/text";
import type { Stroke } from "../table/delegate";

/** Returns the number of a red from a set of identical reds, or undefined for any other ball. */
export const getRedNumber = (id: string) => /^red(\d+)$/.exec(id)?.[1];

/** Returns text such as "2.4 m/s, bottom left, cue at 30°". `ballSpeed` is the cue ball's speed, as on the power bar. */
export function formatStroke(stroke: Stroke, ballSpeed: number): string {
  return formatText("page.coach.stroke", { speed: formatNumber(ballSpeed, 1), tip: formatTipAndElevation(stroke) });
}

export function formatTipAndElevation({ side, top, elevation }: Stroke): string {
  const vertical = top > 0.06 ? "top" : top < -0.06 ? "bottom" : "centre";
  const horizontal = side > 0.06 ? "right" : side < -0.06 ? "left" : "centre";
  const tip = formatText(`page.coach.tip.${vertical}_${horizontal}`);
  return elevation >= 10 ? formatText("page.coach.tip_and_elevation", { tip, degrees: Math.round(elevation) }) : tip;
}
