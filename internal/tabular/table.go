// Package tabular parses a user's CSV, TSV or JSON file into a table, and extracts Data Block's labelled values from it.
package tabular

import (
	"cmp"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
	"golang.org/x/text/unicode/norm"

	"github.com/baize-billiards/baize/internal/charset"
	"github.com/baize-billiards/baize/locale"
)

// The default limits, which Options can raise.
const (
	MaxBytes = 10_000_000
	MaxRows  = 100_000
)

const maxColumns = 16_384 // Excel's limit

// Options override format detection and the default limits. Every field is optional.
type Options struct {
	Encoding    string   // of a file without a byte order mark, such as "windows-1251"
	Decimal     string   // "point" or "comma"
	HeaderNames []string // a row that contains all these names is the header
	// Language is that of the notes, the skipped rows' messages and the default headings. By default it is English.
	Language *locale.Language

	MaxBytes, MaxRows int
}

// Table holds the non-empty rows below a file's header.
type Table struct {
	Columns          []string // an empty heading becomes "Column 3"
	Rows             []Row
	Notes            []string // messages for the user about each guess
	IsLegacyEncoding bool     // the file is not Unicode, so non-ASCII text depends on Options.Encoding

	options          Options
	stats            []columnStats // one for each column
	separator        rune          // 0 for JSON
	isSpaceSeparated bool
	decimalMark      decimalMarks // from Options.Decimal; 0 if unset
	ambiguityErr     error        // set if the column count depends on the decimal mark
}

// Row is one record of a table.
type Row struct {
	Line int // 1-based line number in the file

	cells           []cell
	followsEmptyRow bool
	defect          rowDefect
}

// rowDefect is the reason why a row's cells do not match the columns.
type rowDefect uint8

const (
	noDefect rowDefect = iota
	tooManyCells
	listAmongRecords
)

type cell struct {
	text         string
	isJSONNumber bool // a JSON number, whose point is always a decimal point
}

// GetText returns the trimmed text of the cell in column, or "" if there is none.
func (r Row) GetText(column int) string { return r.getCell(column).text }

func (r Row) getCell(column int) cell {
	if column < 0 || column >= len(r.cells) {
		return cell{}
	}
	return r.cells[column]
}

func (r Row) countCells() int       { return len(r.cells) }
func (r Row) countFilledCells() int { return r.countFilledCellsFrom(0) }
func (r Row) hasNumber() bool       { return slices.ContainsFunc(r.cells, cell.isNumber) }

func (r Row) countFilledCellsFrom(column int) (count int) {
	for ; column < r.countCells(); column++ {
		count += convertBoolToInt(r.GetText(column) != "")
	}
	return count
}

// ErrTooLarge is wrapped by every error for a file that exceeds a limit.
var ErrTooLarge = locale.NewError("data.too_large")

// newLimitError reports a file with more than limit items of a kind: rows, columns, cells, values or levels.
func newLimitError(limit int, kind string) error {
	return locale.NewError("data.too_many."+kind, "cause", ErrTooLarge, "limit", humanize.Comma(int64(limit)))
}

// newlineNormalizer converts all line endings to \n. Python's csv module ends lines with \r\r\n on Windows.
var newlineNormalizer = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

// codeFencePattern matches a Markdown code fence around the whole text. Replacing it with its groups preserves line numbers.
var codeFencePattern = regexp.MustCompile("^(\\s*)```.*((?s).*?)(```\\s*)?$")

// ReadTable parses all of r as JSON or delimiter-separated text.
func ReadTable(r io.Reader, options Options) (*Table, error) {
	options.MaxBytes, options.MaxRows = cmp.Or(options.MaxBytes, MaxBytes), cmp.Or(options.MaxRows, MaxRows)
	options.Language = cmp.Or(options.Language, locale.English)
	marks := map[string]decimalMarks{"": 0, "point": decimalPoint, ".": decimalPoint, "comma": decimalComma, ",": decimalComma}
	decimal, isKnown := marks[strings.ToLower(options.Decimal)]
	if !isKnown {
		return nil, fmt.Errorf(`the decimal mark must be "point" or "comma", not %q`, options.Decimal)
	}
	data, err := io.ReadAll(io.LimitReader(r, int64(options.MaxBytes)+1))
	if err != nil {
		return nil, err
	}
	if len(data) > options.MaxBytes {
		return nil, locale.NewError("data.too_many_bytes", "cause", ErrTooLarge, "size", humanize.Bytes(uint64(len(data))))
	}
	text, err := charset.DecodeText(data, options.Encoding)
	if err != nil {
		return nil, err
	}
	if strings.Count(text[:min(len(text), 16)], "\x00") > 2 { // a workbook, an image, or UTF-16 without a byte order mark
		return nil, locale.NewError("data.not_text")
	}
	// Data with a zero byte is UTF-16, which has one in every ASCII character, and so is not a legacy encoding.
	t := &Table{options: options, decimalMark: decimal, IsLegacyEncoding: !utf8.Valid(data) && !slices.Contains(data, 0)}
	if text = codeFencePattern.ReplaceAllString(newlineNormalizer.Replace(text), "$1$2"); jsonStartPattern.MatchString(text) {
		err = t.readJSON(text)
	} else {
		err = t.readDelimited(text)
	}
	switch {
	case err != nil:
		return nil, err
	case len(t.Rows) > options.MaxRows:
		return nil, newLimitError(options.MaxRows, "rows")
	case len(t.Rows) == 0 || len(t.Columns) == 0:
		return nil, locale.NewError("data.empty")
	}
	t.stats = computeColumnStats(t.Rows, t.Columns)
	for i, name := range t.Columns {
		if name == "" {
			t.Columns[i] = options.Language.Format(locale.NewMessage("data.default_heading", "number", i+1))
		}
	}
	return t, nil
}

// FindColumn returns the index of the column that name selects: a heading in any letter case, with or without its unit, or a 1-based
// column number.
func (t *Table) FindColumn(name string) (int, error) {
	name = normalizeText(name)
	for _, matches := range []func(a, b string) bool{func(a, b string) bool { return a == b }, strings.EqualFold, matchesHeading} {
		isMatch := func(heading string) bool { return matches(heading, name) }
		if i := slices.IndexFunc(t.Columns, isMatch); i >= 0 {
			if duplicateOffset := slices.IndexFunc(t.Columns[i+1:], isMatch); duplicateOffset >= 0 {
				return 0, fmt.Errorf("columns %d and %d are both named %q: choose one by its number", i+1, i+duplicateOffset+2, name)
			}
			return i, nil
		}
	}
	if columnNumber, _ := strconv.Atoi(name); columnNumber >= 1 && columnNumber <= len(t.Columns) {
		return columnNumber - 1, nil
	}
	return 0, fmt.Errorf("there is no column %q: the columns are %s", name, formatQuotedList(t.Columns))
}

// matchesHeading reports whether heading is name, ignoring case, a unit and a comment marker: "Mass (kg)" and "# mass" match "mass".
func matchesHeading(heading, name string) bool {
	bareHeading := strings.Trim(heading[:strings.IndexAny(heading+"(", "([")], "# ")
	return strings.EqualFold(heading, name) || name != "" && strings.EqualFold(bareHeading, name)
}

// normalizeText trims whitespace and invisible characters, and converts to NFC, because macOS stores accents decomposed.
func normalizeText(text string) string {
	return norm.NFC.String(strings.TrimFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || r == 0 || r == 0x1a || r == 0x200b || r == 0xfeff // DOS's EOF; zero-width spaces
	}))
}

// formatQuotedList joins the first 20 texts with commas, each quoted by quoteText.
func formatQuotedList(texts []string) string {
	const maxItems = 20
	var items []string
	for i, text := range texts {
		if i == maxItems {
			return strings.Join(items, ", ") + ", …"
		}
		items = append(items, quoteText(text))
	}
	return strings.Join(items, ", ")
}

// quoteText quotes text from the file for a message, truncating it and escaping control characters.
func quoteText(text string) string { return fmt.Sprintf("%.60q", text) }

// addNote appends a message about row to t.Notes.
func (t *Table) addNote(row Row, note locale.Message) {
	t.Notes = append(t.Notes, t.options.Language.Format(locale.NewMessage("data.line_note", "line", row.Line, "note", note)))
}
