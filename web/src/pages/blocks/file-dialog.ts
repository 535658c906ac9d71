import type { DataFileResponse, DataSet } from "../../api-types";
import { fetchJSON, getErrorMessage } from "../../shell/api";
import { openDialog } from "../../shell/dialog";
import { type Child, createElement, createParagraph, filterChildren } from "../../shell/dom";
import { capitalizeText, formatNumber, formatSentence, formatTerm, formatText, joinSentences } from "../../shell/text";
import { createButton, createField, createSelect, type SelectOption } from "../../shell/widgets";
import { formatExact } from "./format";

const windowsEncodings = [1250, 1251, 1253, 1254, 1255, 1256, 1257].map((codePage) => `windows-${codePage}`);
/** With the empty value, the server detects the format. */
const formatOptions = {
  decimal: ["", "point", "comma"],
  encoding: ["", "macintosh", ...windowsEncodings, "shift_jis", "gbk", "big5", "euc-kr"],
};

type FieldName = "label" | "value" | keyof typeof formatOptions;

const previewRowCount = 5;
const columnFields = ["label", "value"];

/** Opens a dialog that previews the server's parse of `file` and selects its columns. `onAccept` receives the data set. */
export function openFileDialog(file: File, maxBytes: number, onAccept: (dataSet: DataSet) => void): void {
  const form = createElement("form", { class: "file-choices" });
  const result = createElement("div", { class: "stack file-result", "aria-live": "polite" });
  let dataSet: DataSet | undefined;
  let abortController: AbortController | undefined;
  const acceptButton = createButton(formatText("page.blocks.file.accept"), () => dialog.close("use"), "primary");
  const dialog = openDialog(file.name, [form, result], [acceptButton]);
  dialog.addEventListener("close", () => {
    abortController?.abort();
    if (dataSet && dialog.returnValue === "use") onAccept({ ...dataSet, source: file.name });
  });
  // Until the player chooses columns the server infers them, since they depend on the decimal mark and the encoding.
  let hasChosenColumns = false;
  form.addEventListener("change", ({ target }) => {
    hasChosenColumns ||= target instanceof HTMLSelectElement && columnFields.includes(target.name);
    void parseFile();
  });
  void parseFile();

  function showResult(...children: Child[]): void {
    acceptButton.disabled = !dataSet;
    result.replaceChildren(...filterChildren(children));
  }

  async function parseFile(): Promise<void> {
    abortController?.abort();
    abortController = new AbortController();
    const { signal } = abortController;
    dataSet = undefined;
    if (file.size > maxBytes)
      return showResult(
        createErrorMessage(formatText("page.blocks.file.too_large", { limit: formatNumber(maxBytes / 1e6) })),
      );
    showResult(createParagraph(formatText("page.blocks.file.reading"), "muted"));
    const query = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
    if (!hasChosenColumns) for (const name of columnFields) query.delete(name);
    try {
      const parsed = await fetchJSON<DataFileResponse>(`/api/blocks/file?${query}`, { body: file, signal });
      if (signal.aborted) return;
      dataSet = parsed.set;
      const focusedName = document.activeElement?.getAttribute("name");
      form.replaceChildren(...filterChildren(createParseOptions(parsed, query)));
      showResult(...renderParseResult(parsed));
      (form.querySelector<HTMLElement>(`[name="${focusedName}"]`) ?? acceptButton).focus();
    } catch (error) {
      if (!signal.aborted) showResult(createErrorMessage(getErrorMessage(error)));
    }
  }
}

const createErrorMessage = (reason: string, advice?: string | false) =>
  createParagraph(joinSentences(formatSentence(reason), advice), "error");

function createParseOptions(parsed: DataFileResponse, query: URLSearchParams): Child[] {
  const createSelectField = (name: FieldName, options: SelectOption[], value: string) =>
    createField(formatText(`page.blocks.file.field.${name}`), createSelect(name, options, value));
  const createFormatField = (name: keyof typeof formatOptions) => {
    const options = formatOptions[name].map(
      (id): SelectOption => [id, formatTerm(`page.blocks.file.${name}.`, id || "detected")],
    );
    return createSelectField(name, options, query.get(name) ?? "");
  };
  const columns = parsed.columns.map((name, i): SelectOption => [String(i), name]);
  return [
    createSelectField("label", [...columns, ["-1", formatText("page.blocks.file.row_numbers")]], String(parsed.label)),
    createSelectField("value", columns, String(parsed.value)),
    createFormatField("decimal"),
    parsed.legacy && createFormatField("encoding"),
  ];
}

function renderParseResult({ set: dataSet, problem = "", ambiguous, notes, skipped }: DataFileResponse): Child[] {
  if (!dataSet) return [createErrorMessage(problem, ambiguous && formatText("page.blocks.file.choose_decimal"))];
  const { values, labels } = dataSet;
  const rows = values
    .slice(0, previewRowCount)
    .map((value, i) => [labels[i], formatExact(value)].map((text) => createElement("td", {}, text)));
  const usedLabel = formatText("page.blocks.file.used_rows", { number: formatExact(values.length) });
  const caption = createElement("caption", {}, usedLabel);
  const skippedLabel = formatText("page.blocks.file.skipped_rows", { number: formatExact(skipped.length) });
  return [
    createElement("table", { class: "preview" }, caption, ...rows.map((cells) => createElement("tr", {}, ...cells))),
    ...notes.map((note) => createParagraph(capitalizeText(note), "muted")),
    skipped.length > 0 &&
      createField(skippedLabel, createElement("textarea", { readonly: true, rows: 4 }, skipped.join("\n"))),
  ];
}
