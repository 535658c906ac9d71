// Formats the page's text. web/messages.go compiles the catalog entries whose codes appear in a page's scripts, so a code must be a
// string literal, or a template literal whose fixed start ends in a dot.
import { type Messages, setupI18n } from "@lingui/core";
import type { MessageCode } from "./message-code";

declare global {
  /** Set by the messages script, which runs before the page's script. */
  var pageCatalog: { language: string; messages: Messages };
}

/** The BCP 47 tag of the page's language. */
export const { language } = pageCatalog;

/** The locale for Intl. Intl has no data for the pseudo-locale, so Greek stands in: it has no ASCII letters, and a decimal comma. */
export const intlLocale = language === "en-XA" ? "el" : language;

const i18n = setupI18n({ locale: language, messages: { [language]: pageCatalog.messages } });

/** Formats an entry whose parameters may be elements, such as a link inside a sentence. `count` selects the plural form. */
export function formatNodes<T extends Node | string>(
  code: MessageCode,
  params: Record<string, T | string | number> = {},
): (T | string)[] {
  // Lingui receives each parameter's name between NUL characters in place of its value, so it never interprets a user's text.
  const markers = Object.entries(params).map(([name, value]) => [
    name,
    typeof value === "number" ? value : `\0${name}\0`,
  ]);
  const parts = i18n._(code, Object.fromEntries(markers)).split("\0");
  return parts.map((part, index) => (index % 2 ? (params[part] as T | string) : part));
}

/** Formats an entry. `count` selects the plural form. Pass a number that can have a fraction through formatNumber. */
export function formatText(code: MessageCode, params?: Record<string, string | number>): string {
  return formatNodes<string>(code, params).join("");
}

/** Formats the entry `kind.id` for an id from the server, with "-" read as "_". Returns `fallback` if there is no such entry. */
export function formatTerm(kind: `page.${string}.` | "ball." | "pocket.", id: string, fallback = id): string {
  const code = kind + id.replaceAll("-", "_");
  return code in pageCatalog.messages ? formatText(code as MessageCode) : fallback;
}

/** Joins the non-empty `sentences` with the language's separator. */
export function joinSentences(...sentences: (string | false | null | undefined)[]): string {
  const [first = "", ...others] = sentences.filter((sentence): sentence is string => Boolean(sentence));
  return others.reduce((first, second) => formatText("text.sentences", { first, second }), first);
}

/** For a name or clause that starts a label or a sentence, as the catalog's `capitalize` does on the server. */
export const capitalizeText = (text: string) => text.replace(/^./u, (letter) => letter.toLocaleUpperCase(language));

/** Presents an error message, which the server words as a clause, as a sentence. */
export function formatSentence(clause: string): string {
  const text = capitalizeText(clause);
  return /\p{Sentence_Terminal}$/u.test(text) ? text : formatText("page.shell.sentence", { text });
}

const numberFormats = new Map<string, Intl.NumberFormat>();

/** `options` is either Intl's options or a fixed number of decimal places, without digit grouping. */
export function formatNumber(value: number, options: number | Intl.NumberFormatOptions = {}): string {
  const intlOptions =
    typeof options === "number"
      ? { minimumFractionDigits: options, maximumFractionDigits: options, useGrouping: false }
      : options;
  const key = JSON.stringify(options);
  const format = numberFormats.get(key) ?? new Intl.NumberFormat(intlLocale, intlOptions);
  numberFormats.set(key, format);
  return format.format(value);
}

export const formatPercent = (fraction: number) => formatNumber(fraction, { style: "percent" });

/** The default reads "a, b and c": the English catalog is British, and has no serial comma. */
export function formatList(items: string[], options?: Intl.ListFormatOptions): string {
  return new Intl.ListFormat(intlLocale === "en" ? "en-GB" : intlLocale, options).format(items);
}

/** Uses the browser's regional variant of the page's language, if it has one. */
export function formatDate(time: string | number, options: Intl.DateTimeFormatOptions): string {
  const locale = navigator.languages.find((tag) => tag.startsWith(`${intlLocale}-`)) ?? intlLocale;
  return new Date(time).toLocaleString(locale, options);
}

const secondsPerUnit = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
] as const;

/** Formats a past `time` relative to the present, or as a date if it is more than a week old. */
export function formatRelativeTime(time: string): string {
  const seconds = (Date.now() - Date.parse(time)) / 1000;
  if (seconds > 7 * 86_400) return formatDate(time, { dateStyle: "medium" });
  const unit = secondsPerUnit.find(([, length]) => seconds >= length);
  if (!unit) return formatText("page.shell.just_now");
  return new Intl.RelativeTimeFormat(intlLocale).format(-Math.floor(seconds / unit[1]), unit[0]);
}

/** Adds the page's language to the query of `path`, unless it is English. Use it with `location` and `history`; shell.ts handles links. */
export function addLanguage(path: string): string {
  if (language === "en") return path;
  const url = new URL(path, location.href);
  url.searchParams.set("lang", language);
  return url.pathname + url.search + url.hash;
}
