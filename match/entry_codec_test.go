package match

import (
	"encoding/json/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/rules"
)

const foulReason = "Foul: the cue ball hit no ball. Your opponent has ball in hand."

// newFoulRecord returns a record of one foul by a bot that commented on it.
func newFoulRecord(t *testing.T) *GameRecord {
	t.Helper()
	m := newTestMatch(t, Settings{Game: rules.NineBall})
	_, entry := playAndApply(t, m, 0, Move{Place: breakShot.Place, Shot: &StrokeRequest{Speed: 0.1}})
	entry.BotIntent = NewBotIntent(locale.NewText("prompt.break"), nil)
	return NewRecord(m.MatchSetup, [2]Player{}, []LogEntry{*entry})
}

// importAsJSON exports record in language, applies edit to the JSON, and imports the result.
func importAsJSON(t *testing.T, record *GameRecord, language *locale.Language, edit func(string) string) (imported GameRecord, err error) {
	t.Helper()
	exported, err := json.Marshal(record, language.JSONOptions())
	if err == nil {
		err = json.Unmarshal([]byte(edit(string(exported))), &imported, json.RejectUnknownMembers(true))
	}
	if err != nil {
		t.Fatal(err)
	}
	return imported, imported.UpgradeAndCheck()
}

func expectText(t *testing.T, entry *LogEntry, reason, cause, commentary string) {
	t.Helper()
	actual := [...]string{entry.Ruling.Reason.String(), entry.Ruling.Cause.String(), entry.Commentary.String()}
	if expected := [...]string{reason, cause, commentary}; actual != expected {
		t.Errorf("reason, cause and commentary: got %q, expected %q", actual, expected)
	}
}

func TestEncodeEntryStoresCodesWithoutText(t *testing.T) {
	stored, err := EncodeEntry(&newFoulRecord(t).Moves[0])
	if err != nil || regexp.MustCompile(`"(reason|cause|says)"|cue ball|break\.`).Match(stored) || !strings.Contains(string(stored), `"messages":[{"code":"foul.no_hit"`) {
		t.Errorf("got %s and error %v, expected codes alone", stored, err)
	}
	var loaded LogEntry
	if err := json.Unmarshal(stored, &loaded); err != nil {
		t.Fatal(err)
	}
	expectText(t, &loaded, foulReason, "the cue ball hit no ball.", "Your break.")
}

func TestImportPrefersCodesToStrings(t *testing.T) {
	imported, err := importAsJSON(t, newFoulRecord(t), locale.Pseudo, func(exported string) string {
		if !strings.Contains(exported, `"reason":"Ƒóúĺ`) || !strings.Contains(exported, `"says":"Ýóúŕ`) {
			t.Errorf("got %s, expected reason and says in the pseudo-locale", exported)
		}
		return exported
	})
	if err != nil {
		t.Fatal(err)
	}
	expectText(t, &imported.Moves[0], foulReason, "the cue ball hit no ball.", "Your break.")
}

func TestImportKeepsVersion1TextVerbatim(t *testing.T) {
	version2Fields := regexp.MustCompile(`,"(says_)?messages":\[.*?\]|,"cause":".*?"`)
	imported, err := importAsJSON(t, newFoulRecord(t), locale.English, func(exported string) string {
		return strings.Replace(version2Fields.ReplaceAllString(exported, ""), `"version":2`, `"version":1`, 1)
	})
	if err == nil {
		imported, err = importAsJSON(t, &imported, locale.Pseudo, strings.Clone)
	}
	if err != nil || imported.Version != FormatVersion || imported.Moves[0].Ruling.Messages[0].Code != "text.verbatim" {
		t.Fatalf("got %+v and error %v, expected a current record with a verbatim ruling", imported, err)
	}
	expectText(t, &imported.Moves[0], foulReason, "", "Your break.")
}

func TestImportRejectsInvalidAndOversizedMessages(t *testing.T) {
	for expectedCode, cases := range map[string][]locale.Text{
		"record_check.invalid_message": {
			{{Code: "no.such_code"}}, {{Code: "foul.wrong_ball_first"}}, {{Code: "ruling.penalty", Params: locale.Params{"count": "many"}}},
			{{Code: "prompt.targets", Params: locale.Params{"targets": locale.Message{Code: "no.such_code"}}}},
		},
		"record_check.messages_too_large": {
			slices.Repeat(locale.NewText("ruling.won"), 40), {{Code: "ruling.won", Params: locale.Params{"unused": strings.Repeat("x", 9000)}}},
		},
		"record_check.text_too_long": {{locale.NewVerbatim(strings.Repeat("x", 1000))}, slices.Repeat(locale.NewText("variant.snooker.fouls"), 3)},
	} {
		for index, text := range cases {
			inRuling, inCommentary := newFoulRecord(t), newFoulRecord(t)
			inRuling.Moves[0].Ruling.Messages, inCommentary.Moves[0].CommentaryMessages = text, text
			for _, record := range []*GameRecord{inRuling, inCommentary} {
				_, err := importAsJSON(t, record, locale.English, strings.Clone)
				if err == nil || locale.DescribeError(err).Params["cause"].(locale.Message).Code != expectedCode {
					t.Errorf("%s, case %d: got error %v", expectedCode, index, err)
				}
			}
		}
	}
}
