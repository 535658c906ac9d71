// Package charset decodes users' bytes to UTF-8 for every reader, with golang.org/x/text.
// A byte order mark selects UTF-8 or UTF-16 whatever else is specified, and is removed.
package charset

import (
	"bytes"
	"cmp"
	"io"
	"strconv"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/baize-billiards/baize/locale"
)

// NewJSONReader decodes a JSON stream. JSON is Unicode, so invalid UTF-8 is passed through for the parser to reject.
func NewJSONReader(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// DecodeJSON is NewJSONReader for input in memory.
func DecodeJSON(data []byte) []byte {
	text, _ := io.ReadAll(NewJSONReader(bytes.NewReader(data))) // Neither the source nor the decoders can fail.
	return text
}

// DecodeText decodes a data file in the WHATWG encoding encodingName.
// If encodingName is empty, a file that is not valid UTF-8 is Windows-1252. The libraries that make this choice
// (x/net/html/charset, mimetype) read only the first 1,024 bytes, and so misread a file whose first accent comes later.
func DecodeText(data []byte, encodingName string) (string, error) {
	if encodingName == "" && !utf8.Valid(data) {
		encodingName = "windows-1252"
	}
	encoding, err := htmlindex.Get(cmp.Or(encodingName, "utf-8"))
	if err != nil {
		return "", locale.NewError("data.unknown_encoding", "name", strconv.Quote(encodingName))
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(encoding.NewDecoder()), data)
	return string(text), err
}
