// Package jsoncodec decodes users' JSON strictly, with errors that name the field, and encodes responses in a language.
package jsoncodec

import (
	"bytes"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/baize-billiards/baize/locale"
)

var strictOptions = json.JoinOptions(json.RejectUnknownMembers(true), json.MatchCaseInsensitiveNames(true))

// nullRejectingOptions extends strictOptions to reject null for a float64, because some languages encode NaN as null.
// The check slows every number, so DecodeJSON uses it only for input that contains "null".
var nullRejectingOptions = json.JoinOptions(strictOptions, json.WithUnmarshalers(json.UnmarshalFromFunc(func(dec *jsontext.Decoder, _ *float64) error {
	if dec.PeekKind() == 'n' {
		return locale.NewError("json.null_number")
	}
	return errors.ErrUnsupported
})))

// DecodeJSON decodes one user-supplied JSON value into v. It rejects unknown and duplicate fields, matches field names
// case-insensitively, and returns user-facing errors.
func DecodeJSON(data []byte, v any) error {
	options := strictOptions
	if bytes.Contains(data, []byte("null")) {
		options = nullRejectingOptions
	}
	return convertDecodeError(json.Unmarshal(data, v, options), data)
}

// convertDecodeError rewords an error of the JSON decoder about data, and returns any other unchanged.
func convertDecodeError(err error, data []byte) error {
	if semanticErr, ok := errors.AsType[*json.SemanticError](err); ok {
		return convertSemanticError(semanticErr, data)
	}
	syntaxErr, ok := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case !ok:
		return err
	case errors.Is(err, jsontext.ErrDuplicateName):
		return locale.NewError("json.duplicate_field", "field", FormatFieldPath(syntaxErr.JSONPointer))
	case errors.Is(err, io.ErrUnexpectedEOF):
		return locale.NewError("json.truncated")
	}
	byteNumber, cause := syntaxErr.ByteOffset+1, NewSyntaxError(data, syntaxErr.ByteOffset)
	if syntaxErr.JSONPointer != "" {
		return locale.NewError("json.invalid_at", "field", FormatFieldPath(syntaxErr.JSONPointer), "byte", byteNumber, "cause", cause)
	}
	return locale.NewError("json.invalid", "byte", byteNumber, "cause", cause)
}

// NewSyntaxError names the character of data at offset, where the decoder stopped. The decoder's own error is in English only.
func NewSyntaxError(data []byte, offset int64) error {
	character, size := utf8.DecodeRune(data[min(int(offset), len(data)):])
	if character == utf8.RuneError && size == 1 {
		return locale.NewError("json.invalid_utf8")
	}
	return locale.NewError("json.invalid_character", "character", strconv.QuoteRune(character))
}

// convertSemanticError returns an error that wraps a cause only if a type's own decoder rejected the value. Callers use errors.Unwrap to
// distinguish that from a type mismatch.
func convertSemanticError(e *json.SemanticError, data []byte) error {
	field := FormatFieldPath(e.JSONPointer)
	_, isNested := errors.AsType[*json.SemanticError](e.Err) // from a type that decodes itself with json.Unmarshal
	switch {
	case !isNested && errors.Is(e.Err, json.ErrUnknownName):
		name := fmt.Sprintf("%.40q", e.JSONPointer.LastToken())
		if parent := e.JSONPointer.Parent(); parent != "" {
			return locale.NewError("json.unknown_field_in", "name", name, "field", FormatFieldPath(parent))
		}
		return locale.NewError("json.unknown_field", "name", name)
	case !isNested && errors.Is(e.Err, strconv.ErrRange):
		return locale.NewError("json.number_too_large", "field", field)
	case !isNested && (e.Err == nil || errors.Is(e.Err, strconv.ErrSyntax)):
		return locale.NewError("json.expected."+getJSONTypeID(e.GoType), "field", field)
	case e.JSONPointer == "":
		return fmt.Errorf("%w", convertDecodeError(e.Err, data))
	}
	return locale.NewError("json.invalid_value", "field", field, "cause", convertDecodeError(e.Err, data))
}

// FormatFieldPath converts the JSON pointer /balls/2/x to balls[2].x.
func FormatFieldPath(pointer jsontext.Pointer) locale.Message {
	var path strings.Builder
	for token := range pointer.Tokens() {
		if _, err := strconv.Atoi(token); err == nil {
			path.WriteString("[" + token + "]")
		} else {
			path.WriteString("." + token)
		}
	}
	if path.Len() == 0 {
		return locale.NewMessage("json.root")
	}
	return locale.NewVerbatim(fmt.Sprintf("%.80s", strings.TrimPrefix(path.String(), ".")))
}

func getJSONTypeID(t reflect.Type) string {
	switch t.Kind() {
	case reflect.String:
		return "string"
	case reflect.Bool:
		return "boolean"
	case reflect.Slice, reflect.Array:
		return "list"
	case reflect.Struct, reflect.Map:
		return "object"
	case reflect.Float32, reflect.Float64:
		return "number"
	default:
		return "integer"
	}
}

// lenientOptions skips the duplicate-name check, which the API types cannot fail, and allows invalid UTF-8, which an error may quote.
var lenientOptions = json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))

// EncodeJSON returns v as WriteJSONLine writes it, without the newline.
func EncodeJSON(v any, language *locale.Language) ([]byte, error) {
	return json.Marshal(v, lenientOptions, language.JSONOptions())
}

// WriteJSONLine streams v to w as one line of JSON, with each locale.Text in language.
func WriteJSONLine(w io.Writer, v any, language *locale.Language) error {
	if err := json.MarshalWrite(w, v, lenientOptions, language.JSONOptions()); err != nil {
		return err
	}
	_, err := io.WriteString(w, "\n")
	return err
}
