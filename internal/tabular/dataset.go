package tabular

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/baize-billiards/baize/locale"
)

// Dataset holds the labelled values extracted from two columns of a table.
type Dataset struct {
	Unit    string // the suffix shared by all numbers, or ""
	Entries []Entry
	// RowNumbers holds, for each entry without a label in the file, the N of its default label "Row N"; otherwise 0.
	RowNumbers []int
	Skipped    []string // a message for each skipped row, with its line number and the reason
}

// Entry is one row of a data set.
type Entry struct {
	Label string
	Value float64
}

var aggregateWords = strings.Fields(`total totals totale totaal subtotal sum summa summe zwischensumme razem
	итого всего 合计 合計 总计 總計 小计 小計 average mean mittelwert moyenne`)

// isAggregateLabel reports whether label may name a total or a mean.
func isAggregateLabel(label string) bool {
	for i, word := range strings.FieldsFunc(strings.ToLower(label), func(r rune) bool { return !unicode.IsLetter(r) }) {
		if slices.Contains(aggregateWords, word) || strings.Contains(word, "gesamt") || i == 0 && (word == "world" || word == "all") {
			return true
		}
	}
	return false
}

// ExtractDataset pairs labelColumn with valueColumn. Each row becomes an entry or is reported in Skipped.
func (t *Table) ExtractDataset(labelColumn, valueColumn int) (Dataset, error) {
	values, err := t.ParseNumbers(valueColumn)
	if err != nil {
		return Dataset{}, err
	}
	dataset, mayBeAggregate, hasNote := Dataset{Unit: t.GetColumnUnit(valueColumn)}, make([]bool, len(values)), false
	dataset.Entries = make([]Entry, 0, len(values))
	var sum, count, subtotal float64
	for i, row := range t.Rows {
		becomesEmpty := func(column int) bool { return row.GetText(column) == "" && t.Rows[i-1].GetText(column) != "" }
		mayBeAggregate[i] = len(values) > 2 &&
			(isAggregateLabel(cmp.Or(row.GetText(labelColumn), row.GetText(0))) || i == len(values)-1 && (becomesEmpty(labelColumn) || becomesEmpty(0)))
		if !math.IsNaN(values[i]) && !mayBeAggregate[i] {
			sum, count = sum+values[i], count+1
		}
	}
	for i, row := range t.Rows {
		label, rowNumber := row.GetText(labelColumn), 0
		var reason locale.Message
		matchesAggregate := func(x float64) bool { return mayBeAggregate[i] && math.Abs(values[i]-x) <= 0.005*math.Abs(x) } // 0.5% tolerance for rounding
		switch {
		case math.IsNaN(values[i]):
			reason = t.ExplainInvalidNumber(row, valueColumn)
		case matchesAggregate(sum) || matchesAggregate(subtotal):
			reason, subtotal = locale.NewMessage("data.row_is_total"), 0
		case matchesAggregate(sum/count) && label != "" && !strings.EqualFold(label, "total"):
			reason = locale.NewMessage("data.row_is_mean")
		case mayBeAggregate[i] && label != "" && !hasNote:
			t.addNote(row, locale.NewMessage("data.row_is_not_total", "label", quoteText(label)))
			hasNote = true
		}
		if label == "" {
			label, rowNumber = fmt.Sprint("Row ", i+1), i+1
		}
		if reason.Code == "" {
			dataset.Entries, dataset.RowNumbers = append(dataset.Entries, Entry{label, values[i]}), append(dataset.RowNumbers, rowNumber)
			subtotal += values[i]
			continue
		}
		skipped := locale.NewMessage("data.skipped_row", "line", row.Line, "label", quoteText(label), "reason", reason)
		if rowNumber > 0 {
			skipped = locale.NewMessage("data.skipped_unlabelled_row", "line", row.Line, "number", rowNumber, "reason", reason)
		}
		dataset.Skipped = append(dataset.Skipped, t.options.Language.Format(skipped))
	}
	if len(dataset.Entries) == 0 {
		err = locale.NewError("data.no_numeric_row", "column", quoteText(t.Columns[valueColumn]), "example", dataset.Skipped[0])
	}
	return dataset, err
}
