package tabular

import (
	"regexp"
	"slices"
	"strings"

	"github.com/baize-billiards/baize/locale"
)

var (
	labelHeading = regexp.MustCompile(`(?i)^(name|label|key|index|item|category|entity|country|state|region|` +
		`city|town|place|area|location|group|team|player|product)s?$`)
	// metadataLabel matches the first cell of export metadata that resembles a data row, such as "Rows,3".
	metadataLabel = regexp.MustCompile(`(?i)^((total )?rows|records|count|year|version|page|report)$`)
)

// gridSample holds a file's first rows, and statistics of the data rows among them.
type gridSample struct {
	rows                         []Row
	modalWidth, modalFilledCount int // the most common counts of cells and of non-empty cells
	columns                      []columnStats
}

// loadGrid splits rows into an optional header and the data, and adds a note for each uncertain decision.
func (t *Table) loadGrid(rows []Row) error {
	if len(rows) == 0 {
		return nil
	}
	sampleRows := rows[:min(len(rows), sampleRowCount)]
	dataRows := slices.DeleteFunc(slices.Clone(sampleRows), func(row Row) bool { return !row.hasNumber() || row.isComment() })
	if len(dataRows) == 0 {
		dataRows = sampleRows
	}
	maxWidth := slices.MaxFunc(rows, func(a, b Row) int { return a.countCells() - b.countCells() }).countCells()
	if maxWidth > maxColumns {
		return newLimitError(maxColumns, "columns")
	}
	sample := gridSample{sampleRows, computeMode(dataRows, Row.countCells), computeMode(dataRows, Row.countFilledCells),
		computeColumnStats(dataRows, make([]string, maxWidth))}
	firstDataRow := sample.findHeaderRow(t.options.HeaderNames) + 1
	if firstDataRow > 0 {
		t.setHeader(sample, rows[:firstDataRow-1], rows[firstDataRow-1])
	} else {
		// Skip titles, which are single cells. A note is added because one may be a data row whose number is missing.
		for firstDataRow < len(sampleRows)-1 && (sample.modalWidth > 1 && rows[firstDataRow].countCells() < 2 || rows[firstDataRow].isComment()) {
			firstDataRow++
		}
		if t.Columns = make([]string, sample.modalWidth); firstDataRow > 0 {
			t.addNote(rows[0], locale.NewMessage("data.title_row", "text", quoteText(rows[0].GetText(0))))
		}
		row := rows[firstDataRow]
		if lastCell := row.GetText(sample.modalWidth - 1); lastCell == "0" || isYear(lastCell) || row.GetText(1) == "1" && row.GetText(2) == "2" {
			t.addNote(row, locale.NewMessage("data.doubtful_data_row", "text", quoteText(lastCell)))
		}
	}
	t.Rows = rows[firstDataRow:]
	return t.checkRowWidths()
}

func (t *Table) setHeader(sample gridSample, precedingRows []Row, header Row) {
	// R's write.table and pandas' to_string write no heading over the row names.
	if header.countCells() == sample.modalFilledCount-1 && sample.modalWidth == sample.modalFilledCount &&
		t.separator != ',' && (t.isSpaceSeparated || sample.columns[0].incrementCount > 0) {
		t.Columns = []string{""}
		t.addNote(header, locale.NewMessage("data.short_header"))
	}
	for _, c := range header.cells {
		t.Columns = append(t.Columns, c.text)
	}
	if header.hasNumber() {
		t.addNote(header, locale.NewMessage("data.numeric_header"))
	}
	for _, row := range precedingRows {
		if row.countFilledCells() >= max(2, sample.modalFilledCount) && !row.isComment() {
			t.addNote(row, locale.NewMessage("data.row_above_header", "text", quoteText(row.GetText(0)), "line", header.Line))
		}
	}
}

// computeMode returns the most common result of getSize among rows.
func computeMode(rows []Row, getSize func(Row) int) (mode int) {
	frequencies := map[int]int{}
	for _, row := range rows {
		size := getSize(row)
		if frequencies[size]++; frequencies[size] >= frequencies[mode] {
			mode = size
		}
	}
	return mode
}

// findHeaderRow returns the index of the first row that contains all names, else of a text row above the data, or -1. Of two text rows it
// prefers the first, because the second is then reported as skipped. The second is chosen only if it has more non-empty cells, follows an
// empty row, or follows metadata.
func (sample gridSample) findHeaderRow(names []string) int {
	names = slices.DeleteFunc(slices.Clone(names), isAllDigits) // column numbers do not occur in the header
	for i, row := range sample.rows {
		isMissing := func(name string) bool {
			return !slices.ContainsFunc(row.cells, func(c cell) bool { return matchesHeading(c.text, normalizeText(name)) })
		}
		if len(names) > 0 && row.countFilledCells() >= min(2, sample.modalFilledCount) && !slices.ContainsFunc(names, isMissing) {
			return i
		}
	}
	headerIndex, followsMetadata := -1, false
	for i, row := range sample.rows {
		next, previous := sample.rows[min(i+1, len(sample.rows)-1)], sample.rows[max(headerIndex, 0)]
		extraCellCount := row.countFilledCells() - previous.countFilledCells()
		switch {
		case !row.hasNumber():
			isBetterHeader := previous.isMetadata() || extraCellCount > 0 || extraCellCount == 0 && row.followsEmptyRow && !next.followsEmptyRow
			if sample.isTextHeader(row) && (headerIndex < 0 || followsMetadata || isBetterHeader && slices.ContainsFunc(sample.rows[i:], Row.hasNumber)) {
				headerIndex, followsMetadata = i, false
			}
		case !row.isComment() && (headerIndex < 0 && sample.isNumericHeader(row, next) ||
			sample.isYearHeader(i) && (headerIndex < 0 || extraCellCount+2*convertBoolToInt(row.GetText(0) == "") > 0)):
			headerIndex, followsMetadata = i, row.countFilledCells() == 2 // two cells may be a title, such as "Visitors, 2024"
		case row.isMetadata() || row.countFilledCells() == 2 && metadataLabel.MatchString(row.GetText(0)):
			followsMetadata = true
		case headerIndex < 0 && next.followsEmptyRow && sample.isTextHeader(next): // the last line of a preamble
		case headerIndex >= 0 || 2*row.countFilledCells() > sample.modalFilledCount:
			return headerIndex
		}
	}
	return headerIndex
}

// isTextHeader reports whether row has no numbers and has text above a numeric column.
func (sample gridSample) isTextHeader(row Row) bool {
	if row.countFilledCells() < min(2, sample.modalFilledCount) && row.GetText(0) != "" || row.hasNumber() {
		return false
	}
	for i, c := range row.cells {
		if sample.columns[i].isNumeric() && !isPlaceholder(c.text) {
			return true
		}
	}
	return !slices.ContainsFunc(sample.columns, columnStats.isNumeric)
}

// isYearHeader reports whether the row at index has years above columns of other numbers, as in "country,2019,2020".
func (sample gridSample) isYearHeader(index int) bool {
	row, yearCount, lastYearColumn := sample.rows[index], 0, 0
	for i, c := range row.cells {
		if c.isNumber() {
			if !isYear(c.text) || c.text == row.GetText(i-1) || 2*(sample.columns[i].dateCount-1) >= max(1, sample.columns[i].numberCount-1) {
				return false
			}
			yearCount, lastYearColumn = yearCount+1, i
		}
	}
	// A single year is treated as a value if it is a multiple of 100, or if one of the next two rows also has four digits there.
	hasFourDigits := func(rowBelow Row) bool {
		return len(rowBelow.GetText(lastYearColumn)) == 4 && isAllDigits(rowBelow.GetText(lastYearColumn))
	}
	return yearCount > 1 || yearCount == 1 && row.GetText(lastYearColumn) > "1900" && row.GetText(lastYearColumn)[2:] != "00" &&
		!slices.ContainsFunc(sample.rows[index+1:min(index+3, len(sample.rows))], hasFourDigits)
}

// isNumericHeader recognises "name,5", "species,0" above "Lion,87", and pandas' ",0" and "0,1".
func (sample gridSample) isNumericHeader(row, next Row) bool {
	first, second, rowBelow := row.GetText(0), row.GetText(1), next.GetText(0)
	return labelHeading.MatchString(first) ||
		second == "0" && (first == "" || first == strings.ToLower(first) && !isAllDigits(first) && rowBelow != strings.ToLower(rowBelow)) ||
		first == "0" && second == "1" && slices.ContainsFunc(sample.columns, func(c columnStats) bool { return c.wordCount > 0 && c.numberCount == 1 })
}

func isYear(text string) bool {
	return len(text) == 4 && isAllDigits(text) && text >= "1700" && text <= "2100"
}

func (r Row) isComment() bool {
	return strings.HasPrefix(r.GetText(0), "# ") || strings.HasPrefix(r.GetText(0), "//")
}

// isMetadata recognises rows such as "# exported today" and "Source:,the census".
func (r Row) isMetadata() bool { return r.isComment() || strings.HasSuffix(r.GetText(0), ":") }
