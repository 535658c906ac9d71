package tabular

import (
	"slices"
	"strings"

	"github.com/baize-billiards/baize/locale"
)

// checkRowWidths marks rows with more cells than columns as invalid. It returns an error if an unquoted comma may have split a number.
func (t *Table) checkRowWidths() error {
	width := len(t.Columns)
	for i, row := range t.Rows {
		// Text without digits after a numeric last column is an annotation, and is ignored.
		if row.countFilledCellsFrom(width) == 0 || !row.hasNumber() ||
			row.getCell(width-1).isNumber() && !strings.ContainsFunc(row.GetText(width), isDigit) {
			continue
		}
		for column := range row.cells {
			if t.mayBeSplitNumber(row, column) {
				return newSplitNumberError(row, column, locale.NewMessage("data.more_cells_than_columns", "cells", row.countCells(), "columns", width))
			}
		}
		t.Rows[i].defect = tooManyCells
	}
	return nil
}

// checkSplitNumbers detects unquoted numbers, such as 1250,5, that were split between column and the next column. It returns an error if
// the next column has no other numbers and few rows fill it; otherwise it adds a note.
func (t *Table) checkSplitNumbers(column int) error {
	var splitRows, intactRows []Row
	var reason locale.Message
	nextColumn := column + 1
	for _, row := range t.Rows {
		switch {
		case t.separator != ',' || row.defect != noDefect || !row.getCell(column).isNumber():
		case t.mayBeSplitNumber(row, column):
			splitRows = append(splitRows, row)
		case row.getCell(nextColumn).isNumber():
			return nil
		default:
			intactRows = append(intactRows, row)
		}
	}
	if splitRows == nil || intactRows == nil {
		return nil
	}
	switch modalWidth := computeMode(intactRows, Row.countCells); {
	case splitRows[0].countCells() > modalWidth:
		reason = locale.NewMessage("data.more_cells_than_other_rows", "cells", splitRows[0].countCells(), "usual", modalWidth)
	case t.isUnnamed(nextColumn) && !t.isUnnamed(column):
		reason = locale.NewMessage("data.unnamed_column", "number", nextColumn+1)
	case !slices.ContainsFunc(intactRows, func(row Row) bool { return !isPlaceholder(row.GetText(nextColumn)) }):
		return nil // the next column is numeric, with missing values
	}
	isThousandsGroup := func(row Row) bool { return len(row.GetText(nextColumn)) == 3 && row.GetText(nextColumn)[0] == '0' }
	if reason.Code != "" && (len(splitRows) <= len(intactRows) || slices.ContainsFunc(splitRows, isThousandsGroup)) {
		return newSplitNumberError(splitRows[0], column, reason)
	}
	t.addNote(splitRows[0], locale.NewMessage("data.read_as_two_cells", "text", quoteText(splitRows[0].joinWithNextCell(column))))
	return nil
}

// mayBeSplitNumber reports whether the cell in column, a comma and the next cell together form a valid number.
func (t *Table) mayBeSplitNumber(row Row, column int) bool {
	return t.separator == ',' && row.getCell(column+1).isNumber() && parseNumber(row.joinWithNextCell(column)).isUnitless()
}

func (r Row) joinWithNextCell(column int) string {
	return r.GetText(column) + "," + r.GetText(column+1)
}

func newSplitNumberError(row Row, column int, reason locale.Message) error {
	return locale.NewError("data.split_number", "line", row.Line, "reason", reason, "text", quoteText(row.joinWithNextCell(column)))
}
