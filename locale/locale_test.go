package locale

import (
	"encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/nicksnyder/go-i18n/v2/i18n"
)

var testLanguage = newLanguage("es", func() []*i18n.Message {
	return append(readEnglishEntries(),
		&i18n.Message{ID: "potted", Other: `{{term "ball" .balls | capitalize}} dropped.`},
		&i18n.Message{ID: "speed", Other: `{{decimal 1 .speed}} m/s`})
})

func TestFormatResolvesTermsListsPluralsAndNumbers(t *testing.T) {
	for expected, message := range map[string]Message{
		"The 11 dropped.":                      NewMessage("potted", "balls", "11"),
		"Ball <b>{{.x}} dropped.":              NewMessage("potted", "balls", "<b>{{.x}}"),
		"The 3 and the cue ball dropped.":      NewMessage("potted", "balls", []string{"3", "cue"}),
		"2 reds, the 5 and the pink dropped.":  NewMessage("potted", "balls", []any{NewMessage("ball_count.reds", "count", 2), "5", "pink"}),
		"Ball unlisted dropped.":               NewMessage("potted", "balls", "unlisted"),
		"2,3 m/s":                              NewMessage("speed", "speed", 2.25),
		"-1,2 m/s":                             NewMessage("speed", "speed", -1.15),
		"8,0 m/s":                              NewMessage("speed", "speed", 7.95),
		"1 red":                                NewMessage("ball_count.reds", "count", 1),
		"1234,0 m/s":                           NewMessage("speed", "speed", 1233.96),
		"The 1 dropped. The 2 dropped. 1 red.": NewMessage("text.verbatim", "text", Text{NewMessage("potted", "balls", "1"), NewMessage("potted", "balls", "2"), NewVerbatim("1 red.")}),
		"no.such_code":                         NewMessage("no.such_code"),
	} {
		data, err := json.Marshal(message)
		var decoded Message
		if err := errors.Join(err, json.Unmarshal(data, &decoded)); err != nil {
			t.Fatal(err)
		}
		for _, m := range []Message{message, decoded} {
			if actual := testLanguage.Format(m); actual != expected {
				t.Errorf("%s: got %q, expected %q", data, actual, expected)
			}
		}
	}
}

func TestMessageJSONHasCodeAndSortedParams(t *testing.T) {
	actual, _ := json.Marshal([]Message{NewMessage("a"), NewMessage("b", "z", 1, "ball", "11", "m", 2.5)})
	if expected := `[{"code":"a","params":{}},{"code":"b","params":{"ball":"11","m":2.5,"z":1}}]`; string(actual) != expected {
		t.Errorf("got %s, expected %s", actual, expected)
	}
}

func TestTextJSONIsInTheEncodersLanguage(t *testing.T) {
	for language, expected := range map[*Language]string{English: `["the cue ball",""]`, Pseudo: `["ţĥé çúé ƀáĺĺ",""]`} {
		if actual, _ := json.Marshal([]Text{NewText("ball.cue"), nil}, language.JSONOptions()); string(actual) != expected {
			t.Errorf("%s: got %s, expected %s", language, actual, expected)
		}
	}
}

func TestMatchLanguageChoosesPseudoOnlyByName(t *testing.T) {
	for header, expected := range map[string]*Language{
		"": English, "*": English, "fr, en-GB;q=0.8": English, "en-US,en-XA;q=0.5": English, "de": English, ";;;": English,
		"en-xa": Pseudo, "fr, en;q=0.1, en-XA;q=0.5": Pseudo,
	} {
		if actual := MatchLanguage(header); actual != expected {
			t.Errorf("%q: got %s, expected %s", header, actual, expected)
		}
	}
	if _, err := ParseLanguage("fr"); err == nil || !strings.Contains(err.Error(), `"fr"`) {
		t.Errorf("got %v, expected an error that names fr", err)
	}
}

func TestDescribeErrorKeepsAllOfTheText(t *testing.T) {
	coded := NewError("text.list_end", "first", NewMessage("ball.cue"), "second", io.EOF)
	if !errors.Is(coded, io.EOF) {
		t.Error("the error does not wrap its cause")
	}
	for err, expected := range map[error]string{
		fmt.Errorf("%w", coded):         "ţĥé çúé ƀáĺĺ áñď EOF",
		fmt.Errorf("line 3: %w", coded): "line 3: the cue ball and EOF",
	} {
		if actual := Pseudo.Format(DescribeError(err)); actual != expected {
			t.Errorf("got %q, expected %q", actual, expected)
		}
	}
}

func TestCheckRejectsUnknownIncompleteAndDeepMessages(t *testing.T) {
	deep := NewMessage("ball.cue")
	if err := NewMessage("text.verbatim", "text", deep).CheckCodes(); err != nil {
		t.Error(err)
	}
	for range 50 {
		deep = NewMessage("text.verbatim", "text", deep)
	}
	unknown := NewMessage("no.such_code")
	for _, message := range []Message{unknown, NewMessage("text.verbatim", "text", []Message{unknown}), NewMessage("text.list_end", "first", "a"), deep,
		NewMessage("text.verbatim", "text", nil), NewMessage("text.verbatim", "text", true)} {
		if message.CheckCodes() == nil {
			t.Errorf("%s passed", message.Code)
		}
	}
}

func TestCatalogHasUniqueCodesAndOnlyTheDocumentedPlaceholders(t *testing.T) {
	placeholder := regexp.MustCompile(`\{\{(term "[a-z_.]+" |decimal \d |capitalize )?\.[a-z_]+( \| capitalize)?\}\}`)
	seen := map[string]bool{}
	for _, entry := range readEnglishEntries() {
		if seen[entry.ID] || !regexp.MustCompile(`^[a-z_]+(\.[a-z0-9_]+)+$`).MatchString(entry.ID) || entry.Other == "" {
			t.Errorf("%s is duplicated, misspelled or empty", entry.ID)
		}
		seen[entry.ID] = true
		for _, template := range getPluralForms(entry) {
			if strings.Contains(placeholder.ReplaceAllString(*template, ""), "{{") {
				t.Errorf("%s has an unsupported placeholder: %s", entry.ID, *template)
			}
		}
	}
}

func BenchmarkFormat(b *testing.B) {
	text := Text{NewMessage("potted", "balls", []string{"3", "cue"}), NewMessage("ball.cue")}
	for b.Loop() {
		testLanguage.Format(text...)
	}
}
