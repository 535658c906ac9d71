import type { DataSet } from "../../api-types";
import { intlLocale } from "../../shell/text";

const exactFormat = new Intl.NumberFormat(intlLocale, { maximumSignificantDigits: 21 });
const compactFormat = new Intl.NumberFormat(intlLocale, { notation: "compact", maximumSignificantDigits: 3 });

const createScientificFormat = (maximumSignificantDigits: number) =>
  new Intl.NumberFormat(intlLocale, { notation: "scientific", maximumSignificantDigits });
const [exactScientificFormat, roundedScientificFormat] = [createScientificFormat(21), createScientificFormat(3)];

const replaceMinusSigns = (text: string) => text.replaceAll("-", "−");
const isExtreme = (value: number) => value !== 0 && (Math.abs(value) >= 1e15 || Math.abs(value) < 1e-6);

/** Formats `value` with all its digits. */
export function formatExact(value: number): string {
  return replaceMinusSigns((isExtreme(value) ? exactScientificFormat : exactFormat).format(value));
}

/** Formats `value` to three significant digits, prefixed with ≈ if it was rounded. */
export function formatCompact(value: number): string {
  const rounded = Number(value.toPrecision(3));
  const isScientific = isExtreme(value) || (value !== 0 && Math.abs(value) < 0.001);
  const digits = (isScientific ? roundedScientificFormat : compactFormat).format(rounded);
  return (rounded === value ? "" : "≈") + replaceMinusSigns(digits);
}

/** Maps `rank` in [0, 1] to green–yellow–red for positive values and blue–violet for negative. All suit dark text. */
export function getRankColour(rank: number, sign: number): string {
  if (sign === 0) return "#c9ced1";
  if (sign < 0) return `oklch(${0.86 - 0.14 * rank} ${0.08 + 0.08 * rank} ${235 + 70 * rank})`;
  return `oklch(${0.89 - 0.19 * rank ** 2} ${0.11 + 0.07 * rank} ${165 - 137 * rank})`;
}

export function getRowColour(dataSet: DataSet, row: number): string {
  return getRankColour(dataSet.ranks[row] ?? 0, Math.sign(dataSet.values[row] ?? 0));
}
