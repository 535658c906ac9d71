package jsonstream

import (
	"encoding/json/jsontext"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

// splitValues formats each value as its line number and its text without whitespace, or "?" for the text if it is invalid.
func splitValues(r io.Reader) (values []string) {
	s := NewSplitter(r, 64)
	for v, err := s.ReadValue(); err == nil; v, err = s.ReadValue() {
		text := strings.Join(strings.Fields(string(v.Text)), "")
		if v.Err != nil || !jsontext.Value(v.Text).IsValid() {
			text = "?"
		}
		values = append(values, fmt.Sprint(v.Line, text))
	}
	return values
}

func TestSplitterFindsValuesInEveryLayout(t *testing.T) {
	oversizedValue := `{"a":"` + strings.Repeat("x", 100) + `"}`
	for input, expected := range map[string]string{
		"{\"a\":1}\r\n\r\n{\"a\":\"}\\\"\"}":               `1{"a":1} 3{"a":"}\""}`,
		"\ufeff{}{} {},\n{}":                               `1{} 1{} 1{} 2{}`,
		"\xff\xfe{\x00}\x00\n\x00":                         `1{}`,
		"{\n \"a\": [\n{},\n{}\n]\n}\n{\"b\":1,\n\"c\":2}": `1{"a":[{},{}]} 7{"b":1,"c":2}`,
		"{\"a\":1\n,\"b\":2\n}":                            `1{"a":1,"b":2}`,
		" [\n {\"a\":1},\n {\"a\":[2]}\n]\n":               `2{"a":1} 3{"a":[2]}`,
		"[" + strings.Repeat(`{"a":1},`, 9) + "{}]":        strings.Repeat(`1{"a":1} `, 9) + "1{}",
		"[]":                              ``,
		"[{},\n{}":                        `1{} 2{} 2?`,
		"[{},7,{}]":                       `1{} 17 1{}`,
		"{\"a\":[\n{}\n{}\n":              `1? 2{} 3{}`,
		"{\"a\":[\n{}\n":                  `1? 2{}`,
		"{\"a\":\"b\n{}\nwords\nmore\n{}": `1? 2{} 3? 4? 5{}`,
		"{\n \"a\": {\n \"b\": 1\n}\n{\n \"c\": 1\n}":                    `1? 5{"c":1}`,
		"{}\n{\"a\":1}}\n{}":                                             `1{} 2? 3{}`,
		"words\n  {}\n":                                                  `1? 2{}`,
		oversizedValue + "\n{}\n" + oversizedValue:                       `1? 2{} 3?`,
		"{\"a\":[\n" + strings.Repeat("{\"b\":1}\n", 2) + oversizedValue: `1? 2{"b":1} 3{"b":1} 4?`,
	} {
		for _, r := range []io.Reader{strings.NewReader(input), iotest.OneByteReader(strings.NewReader(input))} {
			if actual := strings.Join(splitValues(r), " "); actual != expected {
				t.Errorf("%q: got %s, expected %s", input, actual, expected)
			}
		}
	}
}

func FuzzSplitterRecoversAfterMalformedLine(f *testing.F) {
	f.Add(`{"a":[1,`)
	f.Fuzz(func(t *testing.T, line string) {
		if strings.Contains(line, "\n") {
			return
		}
		values := splitValues(strings.NewReader("{}\n" + line + "\n{\"a\":1}\n{\"b\":2}\n"))
		if !slices.Equal(values[max(len(values)-2, 0):], []string{`3{"a":1}`, `4{"b":2}`}) {
			t.Fatalf("got %q, expected the values of lines 3 and 4 at the end", values)
		}
	})
}
