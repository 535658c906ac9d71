package locale

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"fmt"

	"github.com/baize-billiards/baize/errcode"
)

// Message is a catalog entry's code with the values for its placeholders.
type Message struct {
	Code   string `json:"code"`
	Params Params `json:"params"`
}

// Params maps a placeholder's name to a string, a number, a Message or a list of those.
type Params map[string]any

// MarshalJSONTo sorts the names, so that equal messages have equal JSON.
func (p Params) MarshalJSONTo(encoder *jsontext.Encoder) error {
	if len(p) == 0 { // This is the common case, and needs no reflection.
		return encoder.WriteValue(jsontext.Value("{}"))
	}
	return json.MarshalEncode(encoder, map[string]any(p), json.Deterministic(true))
}

// NewMessage returns a message whose parameters are given as alternating names and values.
// An error or a Text becomes a nested message, and any other fmt.Stringer, such as a ball, becomes its id.
func NewMessage(code string, namesAndValues ...any) Message {
	message := Message{Code: code}
	if len(namesAndValues) > 0 {
		message.Params = make(Params, len(namesAndValues)/2)
	}
	for i := 0; i < len(namesAndValues); i += 2 {
		name, _ := namesAndValues[i].(string)
		message.Params[name] = convertParam(namesAndValues[i+1])
	}
	return message
}

func convertParam(value any) any {
	switch value := value.(type) {
	case Message:
		return value
	case Text:
		return joinSentences(value)
	case []Message:
		return convertList(value)
	case []string:
		return convertList(value)
	case []any:
		return convertList(value)
	case error:
		return DescribeError(value)
	case fmt.Stringer:
		return value.String()
	}
	return value
}

func convertList[T any](items []T) []any {
	converted := make([]any, len(items))
	for i, item := range items {
		converted[i] = convertParam(item)
	}
	return converted
}

// joinSentences nests messages in one, whose template has the language's separator.
func joinSentences(messages []Message) Message {
	if len(messages) == 0 {
		return NewVerbatim("")
	}
	joined := messages[0]
	for _, message := range messages[1:] {
		joined = NewMessage("text.sentences", "first", joined, "second", message)
	}
	return joined
}

// NewVerbatim returns a message that reads as text in every language. It is for text that users wrote or stored.
func NewVerbatim(text string) Message { return NewMessage("text.verbatim", "text", text) }

// String formats the message in English.
func (m Message) String() string { return English.Format(m) }

// Text is consecutive sentences. In JSON it is one string: in English, unless [Language.JSONOptions] are given.
type Text []Message

// NewText returns a Text of one message, as [NewMessage] builds it.
func NewText(code string, namesAndValues ...any) Text {
	return Text{NewMessage(code, namesAndValues...)}
}

// String formats the text in English.
func (t Text) String() string { return English.Format(t...) }

// MarshalText formats the text in English.
func (t Text) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText keeps text verbatim.
func (t *Text) UnmarshalText(text []byte) error {
	if *t = nil; len(text) > 0 {
		*t = Text{NewVerbatim(string(text))}
	}
	return nil
}

// Error is an error that players may see. Its Error method formats it in English.
type Error struct {
	Message Message
	cause   error
}

// NewError returns an *Error, as [NewMessage] builds it. It wraps a parameter that is an error.
func NewError(code string, namesAndValues ...any) error {
	err := &Error{Message: NewMessage(code, namesAndValues...)}
	for _, value := range namesAndValues {
		if cause, ok := value.(error); ok {
			err.cause = cause
		}
	}
	return err
}

func (e *Error) Error() string { return e.Message.String() }

func (e *Error) Unwrap() error { return e.cause }

// DescribeError returns the message of the *Error or *errcode.Error in err's chain. If there is none, or a wrapper has added text to it,
// the result is err's text verbatim, so no detail is lost.
func DescribeError(err error) Message {
	if coded, ok := errors.AsType[*Error](err); ok && (error(coded) == err || coded.Error() == err.Error()) { //nolint:errorlint // Identity skips formatting.
		return coded.Message
	}
	if coded, ok := errors.AsType[*errcode.Error](err); ok && coded.Error() == err.Error() {
		return NewMessage(coded.Code, coded.NamesAndValues...)
	}
	return NewVerbatim(err.Error())
}
