package locale

import (
	"cmp"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/nicksnyder/go-i18n/v2/i18n/template"
	"golang.org/x/text/number"
)

// Format returns messages as consecutive sentences. A message that [Message.CheckCodes] rejects reads as its code.
func (l *Language) Format(messages ...Message) string {
	if len(messages) == 1 {
		if text, err := l.formatMessage(messages[0]); err == nil {
			return text
		}
		return messages[0].Code
	}
	sentences := make([]string, len(messages))
	for i := range messages {
		sentences[i] = l.Format(messages[i : i+1]...)
	}
	return strings.Join(sentences, l.getSentenceSeparator())
}

// JSONOptions make the JSON encoder write each [Text] in l.
func (l *Language) JSONOptions() json.Options {
	if l == English {
		return json.JoinOptions()
	}
	return json.WithMarshalers(json.MarshalToFunc(func(encoder *jsontext.Encoder, text Text) error {
		return encoder.WriteToken(jsontext.String(l.Format(text...)))
	}))
}

// CheckCodes returns an error if m, which may come from a user's file, has an unknown code, lacks a parameter, has a null or boolean one, or is nested too deeply.
func (m Message) CheckCodes() error { return checkParam(m, 0) }

func checkParam(value any, depth int) error {
	const maxDepth = 12 // A template may repeat a placeholder, so the text can grow exponentially with the depth.
	const maxItems = 64
	switch value.(type) {
	case nil, bool:
		return fmt.Errorf("a message has the parameter %v; expected a string, a number, a message or a list", value)
	}
	items, _ := value.([]any)
	if depth > maxDepth || len(items) > maxItems {
		return fmt.Errorf("a message is nested more than %d deep, or has a list of more than %d items", maxDepth, maxItems)
	}
	nested, isMessage := convertToMessage(value)
	for _, param := range nested.Params {
		items = append(items, param)
	}
	for _, item := range items {
		if err := checkParam(item, depth+1); err != nil {
			return err
		}
	}
	if isMessage {
		if _, err := English.formatMessage(nested); err != nil {
			return fmt.Errorf("the message code %.60q is unknown, or its params do not match it", nested.Code)
		}
	}
	return nil
}

// convertToMessage recognizes a nested message, which JSON decoding leaves as a map.
func convertToMessage(value any) (Message, bool) {
	if object, ok := value.(map[string]any); ok {
		code, _ := object["code"].(string)
		params, _ := object["params"].(map[string]any)
		return Message{code, params}, true
	}
	nested, ok := value.(Message)
	return nested, ok
}

func (l *Language) formatMessage(m Message) (string, error) {
	if text, ok := m.Params["text"].(string); ok && m.Code == "text.verbatim" {
		return text, nil
	}
	catalog := l.getCatalog()
	entry := catalog.entries[m.Code]
	if entry != nil && isConstantEntry(entry) {
		return entry.Other, nil
	}
	data := make(map[string]param, len(m.Params))
	for name, value := range m.Params {
		data[name] = param{l, value}
	}
	config := i18n.LocalizeConfig{MessageID: m.Code, TemplateData: data, TemplateParser: templateParser}
	if count, found := m.Params["count"]; found && entry != nil && hasPluralForms(entry) {
		config.PluralCount = fmt.Sprint(count)
	}
	return catalog.localizer.Localize(&config)
}

func hasPluralForms(entry *i18n.Message) bool {
	return cmp.Or(entry.Zero, entry.One, entry.Two, entry.Few, entry.Many) != ""
}

// isConstantEntry reports whether entry has one form without placeholders, so that formatting it needs no localizer.
func isConstantEntry(entry *i18n.Message) bool {
	return !hasPluralForms(entry) && !strings.Contains(entry.Other, "{{")
}

// param is a parameter's value in a template. It carries the language, so the template functions need none.
type param struct {
	language *Language
	value    any
}

func (p param) String() string { return formatTerm("", p) }

// formatTerm formats p. If kind is not empty, each string in p is an id whose entry is "kind.id".
func formatTerm(kind string, p param) string {
	if nested, ok := convertToMessage(p.value); ok {
		return p.language.Format(nested)
	}
	switch value := p.value.(type) {
	case []any:
		var list string
		for i, item := range value {
			switch text := formatTerm(kind, param{p.language, item}); i {
			case 0:
				list = text
			case len(value) - 1:
				list = p.language.Format(NewMessage("text.list_end", "first", list, "second", text))
			default:
				list = p.language.Format(NewMessage("text.list_middle", "first", list, "second", text))
			}
		}
		return list
	case string:
		if kind == "" {
			return value
		} else if code := kind + "." + strings.ReplaceAll(value, "-", "_"); value != "unlisted" && p.language.getCatalog().entries[code] != nil {
			return p.language.Format(Message{Code: code})
		}
		return p.language.Format(NewMessage(kind+".unlisted", "value", value))
	}
	return fmt.Sprint(p.value)
}

// formatDecimal rounds the value's shortest decimal form half away from zero, as the page's Intl.NumberFormat does, so that both show
// the same digits. Package number would round half to even.
func formatDecimal(places int, p param) string {
	value := p.value
	if float, ok := value.(float64); ok {
		scaled, _ := strconv.ParseFloat(fmt.Sprintf("%se%d", strconv.FormatFloat(float, 'f', -1, 64), places), 64)
		value = math.Round(scaled) / math.Pow10(places)
	}
	return p.language.getCatalog().numberPrinter.Sprint(number.Decimal(value, number.Scale(places), number.NoSeparator()))
}

func capitalizeText(value any) string {
	text := fmt.Sprint(value)
	if first, size := utf8.DecodeRuneInString(text); size > 0 {
		return string(unicode.ToUpper(first)) + text[size:]
	}
	return text
}

// cachingParser lets go-i18n keep parsed templates, which it otherwise does only for parsers without functions.
type cachingParser struct{ template.TextParser }

func (*cachingParser) Cacheable() bool { return true }

var templateParser = new(cachingParser)

func init() { // A variable's initializer would refer to itself through formatTerm.
	templateParser.Option = "missingkey=error"
	templateParser.Funcs = map[string]any{"term": formatTerm, "decimal": formatDecimal, "capitalize": capitalizeText}
}
