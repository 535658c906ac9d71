import { expect, it } from "vitest";
import {
  formatList,
  formatNodes,
  formatNumber,
  formatRelativeTime,
  formatTerm,
  formatText,
  joinSentences,
} from "./text";

it("formatText selects the plural form by count", () => {
  expect([1, 2].map((count) => formatText("ball_count.reds", { count }))).toEqual(["1 red", "2 reds"]);
});

it.each(["{{.brand}}", "{brand}", "\\u0041", "#", "%__lingui_octothorpe__%", "\0brand\0", "$&"])(
  "formatText inserts the parameter %j unchanged",
  (title) => expect(formatText("page.shell.document_title", { title, brand: "B" })).toBe(`${title} · B`),
);

it("formatNodes returns a parameter that is an element in its position", () => {
  const title = {} as Node;
  expect(formatNodes("page.shell.document_title", { title, brand: "B" }).filter(Boolean)).toEqual([title, " · ", "B"]);
});

it("formatTerm falls back to the id", () => {
  expect(["head-left", "other"].map((id) => formatTerm("pocket.", id))).toEqual(["the head left pocket", "other"]);
});

it("formats sentences, lists, numbers and times in English", () => {
  expect(joinSentences("A.", false, "", "B.")).toBe("A. B.");
  expect(formatList(["a", "b", "c"])).toBe("a, b and c");
  expect([formatNumber(1234.56, 1), formatNumber(1234)]).toEqual(["1234.6", "1,234"]);
  expect(formatRelativeTime(new Date(Date.now() - 7_300_000).toISOString())).toBe("2 hours ago");
});

it("every use of a literal code passes its entry's parameters", () => {
  const sources = import.meta.glob(["../**/*.ts", "!**/*.test.ts"], { eager: true, query: "?raw", import: "default" });
  const missing = Object.entries(sources).flatMap(([path, source]) =>
    [...source.matchAll(/"(page\.[\w.]+)"(\)|, \{(?:(?!\.\.\.)[^{}])*\})?/g)].flatMap(([, code, inlineParams]) => {
      const names = [
        ...JSON.stringify(pageCatalog.messages[code] ?? "").matchAll(/\[\["(\w+)"\]|,\["(\w+)"\]|"(count)","plural"/g),
      ];
      // Parameters that are spread, nested or built elsewhere must at least be named in the same file.
      const isPassed = (name: string) => new RegExp(`\\b${name}\\b`).test(inlineParams ?? source);
      return names
        .map((match) => match.slice(1).join(""))
        .filter((name) => !isPassed(name))
        .map((name) => `${path}: ${code} needs ${name}`);
    }),
  );
  expect(missing).toEqual([]);
});
