package tabular

import (
	"encoding/csv"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/baize-billiards/baize/locale"
)

const (
	sampleRowCount = 200       // rows sampled to detect the separator and the header
	maxRowBytes    = 1_000_000 // a row of only separators takes 50 times its size in memory
)

var (
	separatorLinePattern = regexp.MustCompile(`^(?i)"?sep=([,;|:\t ^~])"?[,;\t]*\n`) // Excel's separator declaration
	quotedTextPattern    = regexp.MustCompile(`^\s*(?:"((?:[^"]|"")*)")?\s*$`)
	commentLinePattern   = regexp.MustCompile(`(?m)^#+( .*)?$`)
	indentPattern        = regexp.MustCompile(`(?m)^(# )? *`)
	spaceRunPattern      = regexp.MustCompile(` {2,}`)
)

func (t *Table) readDelimited(text string) error {
	if match := separatorLinePattern.FindStringSubmatch(text); match != nil {
		text, t.separator = text[len(match[0])-1:], rune(match[1][0])
	} else {
		text = t.detectSeparator(unquoteLines(text))
	}
	rows, err := splitIntoRows(text, t.separator, t.options.MaxRows+sampleRowCount+1) // enough for ReadTable to detect that MaxRows is exceeded
	if err != nil {
		return err
	}
	return t.loadGrid(rows)
}

// unquoteLines removes the quotes around each line, which a spreadsheet adds when it saves a file that it opened as one column.
func unquoteLines(text string) string {
	var lines []string
	for line := range strings.SplitSeq(text, "\n") {
		if !quotedTextPattern.MatchString(line) {
			return text
		}
		lines = append(lines, unquoteField(line))
	}
	return strings.Join(lines, "\n")
}

func unquoteField(text string) string {
	return strings.ReplaceAll(quotedTextPattern.ReplaceAllString(text, "$1"), `""`, `"`)
}

// detectSeparator sets t.separator to the candidate that yields a numeric cell in most rows. The comma ranks below tab, semicolon and bar,
// because it also splits decimal numbers. It returns text, with space-aligned columns converted to tabs.
func (t *Table) detectSeparator(text string) string {
	t.separator = '\x1f' // ASCII unit separator: each line becomes one cell
	sample := commentLinePattern.ReplaceAllString(text[:min(len(text), 1<<18)], "")
	lines, _ := splitIntoRows(sample, t.separator, sampleRowCount)
	if t.isOneColumn(lines) {
		return text
	}
	t.ambiguityErr = nil
	separators := []rune{'\t', ';', '|', ',', '，', ':', ' '}
	const commaIndex = 3 // The separators after it are chosen only if none up to it fits.
	splitCounts, numericCounts := make([]int, len(separators)), make([]int, len(separators))
	for i, separator := range separators {
		splitCounts[i], numericCounts[i] = countSplitRows(sample, separator)
	}
	convertSpacesToTabs := func(text string) string {
		return spaceRunPattern.ReplaceAllString(indentPattern.ReplaceAllString(text, "$1"), "\t")
	}
	_, alignedCount := countSplitRows(convertSpacesToTabs(sample), '\t')
	index := slices.IndexFunc(numericCounts, func(rowCount int) bool { return 2*rowCount >= len(lines) })
	switch maxNumericCount, maxSplitCount := slices.Max(numericCounts[:commaIndex+1]), slices.Max(splitCounts[:commaIndex+1]); {
	case alignedCount > maxNumericCount && !strings.ContainsAny(sample, "\t;|") && splitCounts[commaIndex] < alignedCount:
		t.separator, t.isSpaceSeparated = '\t', true
		return convertSpacesToTabs(text)
	case maxNumericCount > 0:
		index = slices.IndexFunc(numericCounts, func(rowCount int) bool { return 2*rowCount > maxNumericCount })
	case 2*maxSplitCount >= len(lines):
		index = slices.Index(splitCounts, maxSplitCount)
	case index < 0:
		index = commaIndex
	}
	t.separator, t.isSpaceSeparated = separators[index], separators[index] == ' '
	return text
}

// isOneColumn reports whether most lines are a single number and no other line contains a separator. Without a header, 1,5 may also be two
// columns: t.decimalMark decides, or t.ambiguityErr is set.
func (t *Table) isOneColumn(lines []Row) bool {
	firstNumericLine, numberCount := slices.IndexFunc(lines, Row.hasNumber), 0
	for i := max(firstNumericLine-1, 0); i < len(lines); i++ {
		text, n := lines[i].GetText(0), lines[i].getCell(0).parseNumber()
		if i < firstNumericLine && t.decimalMark == decimalComma {
			text = strings.ReplaceAll(text, ", ", " ") // as in "Height, m"
		}
		integerPart, _, hasComma := strings.Cut(text, ",")
		isTwoColumns := n.validMarks == decimalComma && (t.decimalMark == decimalPoint || t.decimalMark == 0 && i == 0 && isYear(integerPart))
		if !n.isUnitless() && strings.ContainsAny(text, ",;\t|") || firstNumericLine == 0 && isTwoColumns {
			return false
		}
		if firstNumericLine == 0 && t.decimalMark == 0 && t.ambiguityErr == nil && hasComma && n.validMarks&decimalComma != 0 {
			t.ambiguityErr = newAmbiguousNumberError(lines[i], 0, "no_header")
		}
		numberCount += convertBoolToInt(n.isUnitless() || isPlaceholder(text))
	}
	return firstNumericLine >= 0 && 2*numberCount > len(lines)-firstNumericLine
}

// countSplitRows counts the rows that separator splits into several cells, and those of them that contain a number.
func countSplitRows(sample string, separator rune) (splitCount, numericCount int) {
	rows, _ := splitIntoRows(sample, separator, sampleRowCount)
	for _, row := range rows {
		// In "a,⇥b" the tab is padding after the real separator.
		if row.countFilledCellsFrom(1) > 0 && (separator != '\t' || strings.TrimRight(row.GetText(0), ",;") == row.GetText(0)) {
			splitCount, numericCount = splitCount+1, numericCount+convertBoolToInt(row.hasNumber())
		}
	}
	return splitCount, numericCount
}

// splitIntoRows returns the first maxRows non-empty rows. On error it also returns the rows read so far.
func splitIntoRows(text string, separator rune, maxRows int) (rows []Row, _ error) {
	rows = make([]Row, 0, min(maxRows, strings.Count(text, "\n")))
	input := &io.LimitedReader{R: strings.NewReader(text)}
	reader, lastLine := csv.NewReader(input), 0
	reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = separator, -1, true
	reader.TrimLeadingSpace = separator != '\t' // trimming tabs would drop empty cells
	for linesRead := 0; len(rows) < maxRows; {
		start := reader.InputOffset()
		input.N = maxRowBytes
		fields, err := reader.Read()
		source := strings.TrimLeft(text[start:reader.InputOffset()], "\n")
		linesRead += strings.Count(text[start:reader.InputOffset()], "\n")
		line := linesRead + 1 - strings.Count(source, "\n")
		switch source = strings.TrimRight(source, "\n"); {
		case input.N == 0:
			return rows, locale.NewError("data.row_too_long", "cause", ErrTooLarge, "limit", humanize.Comma(maxRowBytes), "line", line)
		case source == "":
			return rows, nil
		case err != nil && strings.Contains(source, "\n"):
			return rows, locale.NewError("data.unclosed_quote", "line", line)
		case err != nil:
			fields = splitLineLeniently(source, separator)
		}
		if separator == ' ' && len(fields) > 1 && fields[0] == "#" {
			fields = append([]string{"# " + fields[1]}, fields[2:]...)
		}
		row := Row{Line: line, cells: make([]cell, len(fields)), followsEmptyRow: line > lastLine+1}
		for i, field := range fields {
			row.cells[i].text = normalizeText(field)
		}
		if row.countFilledCells() > 0 && !isHorizontalRule(source) {
			rows, lastLine = append(rows, row), linesRead
		}
	}
	return rows, nil
}

// splitLineLeniently splits one line with invalid quoting, such as `5" disk,3` or `"a" ,3`. csv.Reader's LazyQuotes would read the rest of
// the file as one quoted field.
func splitLineLeniently(line string, separator rune) (fields []string) {
	start, quoteCount := 0, 0
	for i, r := range line {
		quoteCount += convertBoolToInt(r == '"' && (quoteCount > 0 || strings.TrimSpace(line[start:i]) == ""))
		if r == separator && quoteCount%2 == 0 {
			fields, start, quoteCount = append(fields, unquoteField(line[start:i])), i+len(string(r)), 0
		}
	}
	return append(fields, unquoteField(line[start:]))
}

// isHorizontalRule recognises a divider line, such as the one under a Markdown table's header.
func isHorizontalRule(line string) bool {
	return strings.Trim(line, "-=+|:,; \t") == "" && (strings.Contains(line, "---") || strings.Contains(line, "==="))
}
