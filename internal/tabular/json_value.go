package tabular

import (
	"encoding/json/jsontext"
	"errors"
	"io"
	"regexp"
	"strings"

	"github.com/baize-billiards/baize/internal/jsoncodec"
	"github.com/baize-billiards/baize/locale"
)

const maxNestingDepth = 32

var (
	jsonStartPattern = regexp.MustCompile(`^\s*(//.*\n\s*)*(\{|\[\s*([\[{"\]/]|null|-?[\d.]+\s*[,\]]\s*(\d|-|null|$)))`)
	// Matches strings, to skip them, and non-standard syntax: comments, trailing commas, and Python's NaN and Infinity.
	nonstandardJSONPattern = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|//.*|,\s*[\]}]|NaN|-?Infinity`)
)

// jsonValue is a JSON value that keeps its line number and the order of its keys.
type jsonValue struct {
	cell
	key             string        // its key in the parent object
	containerKind   jsontext.Kind // '[' or '{', or 0 for a scalar
	line            int
	descendantCount int
	items           []jsonValue
}

func repairJSONToken(token string) string {
	switch token[0] {
	case '"', ',':
		return strings.TrimPrefix(token, ",")
	case '/':
		return ""
	}
	return `"` + token + `"`
}

// parseJSON parses one value, or a sequence of values as in JSON Lines.
func (t *Table) parseJSON(text string) ([]jsonValue, error) {
	decoder := jsontext.NewDecoder(strings.NewReader(text), jsontext.AllowDuplicateNames(true))
	stack := []jsonValue{{}} // the open containers; stack[0] collects the top-level values
	for key, line, offset, valueCount := "", 1, 0, 0; ; {
		container, length := decoder.StackIndex(decoder.StackDepth())
		token, err := decoder.ReadToken()
		end := int(decoder.InputOffset())
		if syntaxErr, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
			end = max(end, int(syntaxErr.ByteOffset))
		}
		line, offset = line+strings.Count(text[offset:end], "\n"), end
		item := jsonValue{key: key, line: line}
		key = ""
		switch kind := token.Kind(); {
		case errors.Is(err, io.ErrUnexpectedEOF):
			return nil, locale.NewError("data.json_truncated", "line", line)
		case errors.Is(err, io.EOF):
			return stack[0].items, nil
		case err != nil:
			return nil, locale.NewError("data.json_invalid", "line", line, "cause", jsoncodec.NewSyntaxError([]byte(text), int64(end)))
		case decoder.StackDepth() > maxNestingDepth:
			return nil, newLimitError(maxNestingDepth, "levels")
		case kind == '[' || kind == '{':
			item.containerKind = kind
			stack = append(stack, item)
			continue
		case kind == ']' || kind == '}':
			item, stack = stack[len(stack)-1], stack[:len(stack)-1]
		case container == '{' && length%2 == 0:
			key = normalizeText(token.String())
			continue
		case kind != 'n':
			item.cell = cell{normalizeText(token.String()), kind == '0'}
		}
		parent := &stack[len(stack)-1]
		if len(parent.items) > t.options.MaxRows { // allows one extra item, for a header
			return nil, newLimitError(t.options.MaxRows, "rows")
		}
		if valueCount++; valueCount > t.computeMaxCells() {
			return nil, newLimitError(t.computeMaxCells(), "values")
		}
		parent.items, parent.descendantCount = append(parent.items, item), parent.descendantCount+item.descendantCount+1
	}
}

// computeMaxCells returns the limit on the number of JSON values or cells, which bounds memory use.
func (t *Table) computeMaxCells() int { return t.options.MaxBytes / 4 }
