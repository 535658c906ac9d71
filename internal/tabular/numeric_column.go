package tabular

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/baize-billiards/baize/locale"
)

// AmbiguousNumberError reports a number, such as 1,234, whose value depends on Options.Decimal.
type AmbiguousNumberError struct{ error }

func (e *AmbiguousNumberError) Unwrap() error { return e.error }

// newAmbiguousNumberError reports the number in column. cause is no_header, no_evidence or mixed_marks.
func newAmbiguousNumberError(row Row, column int, cause string) error {
	n := row.getCell(column).parseNumber()
	return &AmbiguousNumberError{locale.NewError("data.ambiguous_number."+cause,
		"line", row.Line, "text", quoteText(row.GetText(column)), "with_point", formatNumber(n.pointValue), "with_comma", formatNumber(n.commaValue))}
}

func formatNumber(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

// ParseNumbers returns the value of column in each row, or NaN for a row without a finite number.
func (t *Table) ParseNumbers(column int) ([]float64, error) {
	err := cmp.Or(t.ambiguityErr, t.checkSplitNumbers(column))
	values, stats, decimal, hasFlagNote := make([]float64, len(t.Rows)), t.stats[column], t.decimalMark, false
	for i := 0; i < len(t.Rows) && err == nil; i++ {
		row := t.Rows[i]
		n := row.getCell(column).parseNumber()
		switch hasSuffix := n.unit != stats.unit && n.unit != ""; {
		case row.defect != noDefect || hasSuffix && (!n.hasStatusFlag || stats.quantityCount > 0):
			n = parsedNumber{} // In a column with "900 m", the b of "2 b" is a magnitude, not a status flag.
		case hasSuffix && !hasFlagNote:
			t.addNote(row, locale.NewMessage("data.status_flag", "text", quoteText(row.GetText(column))))
			hasFlagNote = true
		}
		if decimal == 0 && n.isAmbiguous() {
			decimal, err = t.inferDecimalMark(row, column)
		}
		values[i] = cmp.Or(n.selectValue(cmp.Or(decimal, bothMarks)), 0) // normalises -0 to 0
	}
	return values, err
}

// ExplainInvalidNumber returns the reason why ParseNumbers returned NaN for row.
func (t *Table) ExplainInvalidNumber(row Row, column int) locale.Message {
	switch c := row.getCell(column); {
	case row.defect == tooManyCells:
		return locale.NewMessage("data.too_many_cells", "cells", row.countCells(), "columns", len(t.Columns))
	case row.defect == listAmongRecords:
		return locale.NewMessage("data.list_among_records")
	case c.text == "":
		return locale.NewMessage("data.empty_cell", "column", quoteText(t.Columns[column]))
	case c.parseNumber().unit != "":
		return locale.NewMessage("data.mixed_units", "text", quoteText(c.text))
	case c.isNumber():
		return locale.NewMessage("data.other_decimal_mark", "text", quoteText(c.text))
	default:
		return locale.NewMessage("data.not_number", "text", quoteText(c.text))
	}
}

// inferDecimalMark resolves an ambiguous number from its column, then from the file's other numeric columns, then from the separator.
func (t *Table) inferDecimalMark(row Row, column int) (decimalMarks, error) {
	observedMarks := t.stats[column].requiredMarks
	for _, c := range t.stats {
		if t.stats[column].requiredMarks == 0 && c.isNumeric() { // Text such as "2.5 Turbo" is not evidence.
			observedMarks |= c.requiredMarks
		}
	}
	switch text := row.GetText(column); {
	case observedMarks == bothMarks:
		return 0, newAmbiguousNumberError(row, column, "mixed_marks")
	case observedMarks != 0:
		return observedMarks, nil
	case t.separator != ',' && t.separator != 0:
		return 0, newAmbiguousNumberError(row, column, "no_evidence")
	case strings.Contains(text, ","):
		t.addNote(row, locale.NewMessage("data.thousands_comma", "text", quoteText(text), "number", formatNumber(row.getCell(column).parseNumber().pointValue)))
	}
	return decimalPoint, nil
}

// GetColumnUnit returns the suffix, such as "kg", shared by all numbers of column, or "".
func (t *Table) GetColumnUnit(column int) string { return t.stats[column].unit }
