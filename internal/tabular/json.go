package tabular

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/baize-billiards/baize/locale"
)

// readJSON loads a table from a list of records, a list of rows, an object of columns, or an object of named values.
func (t *Table) readJSON(text string) error {
	values, err := t.parseJSON(text)
	if err != nil && !errors.Is(err, ErrTooLarge) {
		values, err = t.parseJSON(nonstandardJSONPattern.ReplaceAllStringFunc(text, repairJSONToken))
	}
	if err != nil {
		return err
	}
	if len(values) == 1 {
		return t.loadJSONValue(values[0])
	}
	return t.loadList(values)
}

func (t *Table) loadJSONValue(v jsonValue) error {
	var rowLists, scalarLists, objects []jsonValue
	isWord := func(v jsonValue) bool { return v.parseNumber().validMarks == 0 && !isPlaceholder(v.text) }
	for _, member := range v.items {
		switch {
		case member.containerKind == '{':
			objects = append(objects, member)
		case slices.ContainsFunc(member.items, func(item jsonValue) bool { return item.containerKind != 0 }):
			rowLists = append(rowLists, member)
		case member.items != nil:
			scalarLists = append(scalarLists, member)
		}
	}
	switch {
	case v.containerKind == '[' && len(v.items) == 2 && v.items[0].containerKind == '{' && rowLists != nil: // the World Bank's [paging, records]
		return t.loadJSONValue(rowLists[0])
	case v.containerKind == '[' || v.items == nil:
		return t.loadList(v.items)
	case isIndexedColumns(v.items):
		return t.loadColumns(v.items)
	case scalarLists != nil && findKey(objects, "dimension") >= 0:
		return locale.NewError("data.json_stat")
	case rowLists != nil:
		return t.loadWrappedRows(rowLists, scalarLists)
	case scalarLists != nil:
		return t.loadColumns(scalarLists)
	case objects != nil && !haveSharedKey(objects):
		// In an envelope, such as {"title": "…", "data": {…}}, the largest member is the table.
		return t.loadJSONValue(slices.MaxFunc(objects, func(a, b jsonValue) int { return a.descendantCount - b.descendantCount }))
	case objects == nil && len(v.items) == 2 && slices.ContainsFunc(v.items, isWord):
		return t.loadRecords([]jsonValue{v}) // {"town": "Oslo", "visitors": 87}, unlike {"Oslo": 87, "Bern": 12}
	}
	// Convert each member to a record whose first field is the member's key.
	for i, member := range v.items {
		fields := []jsonValue{{key: "name", text: member.key}, {key: "value", cell: member.cell}}
		if member.containerKind == '{' {
			fields = append([]jsonValue{{key: "key", text: member.key}}, member.items...)
		}
		v.items[i].containerKind, v.items[i].items = '{', fields
	}
	return t.loadRecords(v.items)
}

// findKey returns the index of the first member whose lower-case key is one of keys, or -1.
func findKey(members []jsonValue, keys ...string) int {
	return slices.IndexFunc(members, func(v jsonValue) bool { return slices.Contains(keys, strings.ToLower(v.key)) })
}

func containsNumber(v jsonValue) bool {
	return v.isNumber() || slices.ContainsFunc(v.items, containsNumber)
}

// haveSharedKey reports whether there are at least two objects and the first two share a key.
func haveSharedKey(objects []jsonValue) bool {
	isShared := func(v jsonValue) bool { return findKey(objects[1].items, strings.ToLower(v.key)) >= 0 }
	return len(objects) > 1 && slices.ContainsFunc(objects[0].items[:min(len(objects[0].items), sampleRowCount)], isShared)
}

// isIndexedColumns recognises pandas' column format: {"town": {"0": "Oslo"}, "visitors": {"0": 87}}.
func isIndexedColumns(members []jsonValue) bool {
	return findKey(members[0].items, "0") == 0 && !slices.ContainsFunc(members, func(column jsonValue) bool {
		return !slices.EqualFunc(column.items, members[0].items, func(a, b jsonValue) bool { return a.key == b.key })
	})
}

// loadWrappedRows loads the one member of lists that contains numbers. A member of scalarLists with a key such as "columns" is its header.
func (t *Table) loadWrappedRows(lists, scalarLists []jsonValue) error {
	numericLists := slices.DeleteFunc(slices.Clone(lists), func(list jsonValue) bool { return !containsNumber(list) })
	if len(numericLists) > 1 {
		return locale.NewError("data.two_row_lists", "first", quoteText(numericLists[0].key), "second", quoteText(numericLists[1].key))
	}
	rows := append(numericLists, lists...)[0].items
	if i := findKey(scalarLists, "columns", "fields", "header", "headers"); i >= 0 && rows[0].containerKind == '[' {
		rows = slices.Insert(rows, 0, scalarLists[i])
	}
	return t.loadList(rows)
}

func (t *Table) loadList(items []jsonValue) error {
	var rows []Row
	for _, item := range items {
		if item.containerKind == '{' {
			return t.loadRecords(items)
		}
		cells := slices.Repeat([]cell{item.cell}, max(1, len(item.items)))
		for i, field := range item.items {
			cells[i] = field.cell
		}
		if row := (Row{Line: item.line, cells: cells}); row.countFilledCells() > 0 || item.containerKind == 0 {
			rows = append(rows, row)
		}
	}
	return t.loadGrid(rows)
}

func (t *Table) loadColumns(columns []jsonValue) error {
	records := make([]jsonValue, len(columns[0].items))
	for _, column := range columns {
		if len(column.items) != len(records) {
			return locale.NewError("data.unequal_columns", "first", quoteText(columns[0].key), "second", quoteText(column.key),
				"first_count", len(records), "second_count", len(column.items))
		}
		for i, field := range column.items {
			field.key = column.key
			records[i] = jsonValue{containerKind: '{', line: field.line, items: append(records[i].items, field)}
		}
	}
	return t.loadRecords(records)
}

// loadRecords creates a column for each key, ignoring letter case. Nested objects give columns such as "size.height".
func (t *Table) loadRecords(records []jsonValue) error {
	columnIndexes, cellCount := map[string]int{}, 0
	var cells []cell
	var addField func(name string, v jsonValue)
	addField = func(name string, v jsonValue) {
		if v.containerKind == '{' {
			for _, member := range v.items {
				addField(strings.TrimPrefix(fmt.Sprintf("%.100s.%s", name, member.key), "."), member) // bounds the repeated prefix
			}
		}
		if v.containerKind != 0 || len(t.Columns) > maxColumns {
			return
		}
		i, isKnown := columnIndexes[strings.ToLower(name)]
		if !isKnown {
			i, t.Columns = len(t.Columns), append(t.Columns, name)
			columnIndexes[strings.ToLower(name)] = i
		}
		cells = append(cells, make([]cell, max(0, i+1-len(cells)))...)
		if cells[i].text != "" && t.Notes == nil {
			t.addNote(Row{Line: v.line}, locale.NewMessage("data.repeated_key", "key", quoteText(name)))
		}
		cells[i] = v.cell
	}
	for _, record := range records {
		cells = nil
		if addField("", record); len(t.Columns) > maxColumns {
			return newLimitError(maxColumns, "columns")
		}
		if cellCount += len(cells); cellCount > t.computeMaxCells() {
			return newLimitError(t.computeMaxCells(), "cells")
		}
		row := Row{Line: record.line, cells: cells}
		if record.containerKind == '[' {
			row.defect = listAmongRecords
		}
		if record.items != nil || record.text != "" {
			t.Rows = append(t.Rows, row)
		}
	}
	return nil
}
