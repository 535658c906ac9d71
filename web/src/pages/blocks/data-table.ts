import type { DataSet } from "../../api-types";
import { type Child, createDiv, createElement, createParagraph, filterChildren, getElementById } from "../../shell/dom";
import { formatText, joinSentences } from "../../shell/text";
import { formatCompact, formatExact, getRankColour, getRowColour } from "./format";

/** In CSS pixels, as in the style sheet. */
const rowHeight = 26;
/** The table is virtualized: only three chunks of this many rows are in the DOM, so that 100,000 rows scroll smoothly. */
const chunkRowCount = 60;

/** Shows the data set as a table, and highlights the rows whose blocks are falling. */
export class DataTableView {
  private readonly scroller = getElementById("rows");
  private readonly body = createElement("tbody");
  private readonly table = createElement("table");
  private dataSet: DataSet | undefined;
  private firstRowIndex = -1;
  private activeRows: number[] = [];

  constructor() {
    this.scroller.append(this.table);
    this.scroller.addEventListener("scroll", () => this.renderVisibleRows());
  }

  showDataSet(dataSet: DataSet): void {
    this.dataSet = dataSet;
    this.firstRowIndex = -1;
    this.activeRows = [];
    const { length } = dataSet.values;
    const rowCount = formatText("page.blocks.row_count", { count: length, number: formatExact(length) });
    const headings = [rowCount, dataSet.unit || dataSet.name].map((text) =>
      createElement("th", { scope: "col" }, text),
    );
    const head = createElement("thead", {}, createElement("tr", { "aria-rowindex": 1 }, ...headings));
    this.table.replaceChildren(head, this.body);
    this.table.setAttribute("aria-rowcount", String(length + 1));
    this.scroller.scrollTop = 0;
    this.renderVisibleRows();
    showLegend(dataSet);
  }

  /** Highlights `rows`, given oldest first, and scrolls a new one into view unless the table is hovered or focused. */
  highlightRows(rows: number[]): void {
    if (rows.join() === this.activeRows.join()) return;
    const newestRow = rows.findLast((row) => !this.activeRows.includes(row));
    this.activeRows = rows;
    if (newestRow !== undefined && !this.scroller.matches(":hover, :focus")) {
      const { scrollTop, clientHeight } = this.scroller;
      const minScrollTop = (newestRow + 2) * rowHeight - clientHeight;
      this.scroller.scrollTop = Math.max(Math.min(scrollTop, newestRow * rowHeight), minScrollTop);
      this.renderVisibleRows();
    }
    this.applyHighlights();
  }

  private renderVisibleRows(): void {
    const { dataSet } = this;
    const firstRowIndex =
      chunkRowCount * Math.max(Math.floor(this.scroller.scrollTop / rowHeight / chunkRowCount) - 1, 0);
    if (!dataSet || firstRowIndex === this.firstRowIndex) return;
    this.firstRowIndex = firstRowIndex;
    const rows = dataSet.values.slice(firstRowIndex, firstRowIndex + 3 * chunkRowCount).map((value, i) => {
      const [row, swatch] = [firstRowIndex + i, createElement("i", { class: "swatch" })];
      swatch.style.background = getRowColour(dataSet, row);
      const label = createElement("td", { title: dataSet.labels[row] }, swatch, dataSet.labels[row]);
      const number = createElement("td", { title: formatExact(value) }, formatExact(value));
      return createElement("tr", { "aria-rowindex": row + 2 }, label, number);
    });
    this.body.replaceChildren(...rows);
    this.body.style.setProperty("--above", `${firstRowIndex * rowHeight}px`);
    this.body.style.setProperty("--below", `${(dataSet.values.length - firstRowIndex - rows.length) * rowHeight}px`);
    this.applyHighlights();
  }

  private applyHighlights(): void {
    for (const [i, row] of [...this.body.rows].entries()) {
      row.ariaCurrent = this.activeRows.includes(this.firstRowIndex + i) ? "true" : null;
    }
  }
}

/** Creates the legend's gradient for the values of `sign`, from the smallest magnitude to the largest. */
function createColourScale({ values, ranks }: DataSet, sign: number): Child {
  const sorted = values.filter((value) => Math.sign(value) === sign).sort((a, b) => sign * (a - b));
  const [smallest, largest] = [sorted[0], sorted.at(-1)];
  if (smallest === undefined || largest === undefined) return false;
  const [from = 0, to = 1] = [smallest, largest].map((value) => ranks[values.indexOf(value)]);
  const bar = createElement("i");
  const stops = [0, 0.25, 0.5, 0.75, 1].map((fraction) => getRankColour(from + (to - from) * fraction, sign));
  bar.style.background = `linear-gradient(to right, ${stops})`;
  const formatValue = (value: number) => (formatExact(value).length > 10 ? formatCompact(value) : formatExact(value));
  return createDiv("ramp", formatValue(smallest), bar, formatValue(largest));
}

function showLegend(dataSet: DataSet): void {
  const explanation = joinSentences(
    formatText(`page.blocks.legend.${dataSet.logarithmic ? "logarithmic" : "linear"}`),
    dataSet.values.some((value) => value < 0) && formatText("page.blocks.legend.negative"),
    dataSet.values.includes(0) && formatText("page.blocks.legend.zero"),
  );
  const scales = filterChildren([createColourScale(dataSet, 1), createColourScale(dataSet, -1)]);
  const source = createParagraph(formatText("page.blocks.legend.source", { source: dataSet.source }));
  getElementById("legend").replaceChildren(...scales, createParagraph(explanation), source);
}
