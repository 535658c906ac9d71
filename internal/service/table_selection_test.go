package service

import (
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/baize-billiards/baize/locale"
)

func TestParseTableFileReturnsTranslatableErrors(t *testing.T) {
	identifier := regexp.MustCompile(`"[^"]*"|\w*_\w+|physics|length|knee|slow|base|pool-\dft|snooker|carom`)
	for file, expected := range map[string]string{
		``:                                    "the file is empty",
		`{} {}`:                               "the file has more than one JSON value",
		`{"length":1`:                         "invalid JSON: it ends before the value is complete",
		`7`:                                   "it must be a table's name or an object",
		`"round"`:                             `unknown table "round"; the tables are`,
		`{"size":1}`:                          `unknown field "size"`,
		`{"length":"1"}`:                      "length must be a number",
		`{"base":1}`:                          "base must be a string",
		`{"physics":[]}`:                      "physics must be an object",
		`{"length":1e999}`:                    "length is too large a number",
		`hello`:                               "invalid JSON: invalid character 'h' (byte 1)",
		`{"length":1 "width":1}`:              `invalid JSON: invalid character '"' (byte 13)`,
		`{"length":1,5}`:                      "invalid JSON: invalid character '5' (byte 13)",
		`{"physics":{"cue_mass":.5}}`:         "invalid JSON at physics.cue_mass: invalid character '.' (byte 24)",
		"{\"base\":\"\xe9a\"}":                "invalid JSON at base: the text is not valid UTF-8 (byte 10)",
		`{"length":-1}`:                       "table length is -1; it must be from 0.1143 to 1000",
		`{"length":0.2}`:                      "a table of 0.2 × 1.27 m has no room for its pockets",
		`{"corner_mouth":0.5}`:                "the head-right pocket's",
		`{"base":"carom","side_mouth":1}`:     "the carom table has no pockets",
		`{"physics":{"slide_friction":0}}`:    "slide_friction is 0; it must be above zero",
		`{"physics":{"slide_friction":null}}`: "physics.slide_friction: it must be a number, or a curve",
		`{"physics":{"ball_friction":{"slow":1,"fast":0,"decay":-1}}}`: "ball_friction decay is -1; it must be from 0 to 1000",
		`{"physics":{"cue_mass":{"slow":1,"fast":2,"decay":1}}}`:       "cue_mass does not depend on speed",
	} {
		_, err := ParseTableFile(strings.NewReader(file))
		if err == nil {
			t.Fatalf("%s: got no error", file)
		}
		message := locale.DescribeError(err)
		if !strings.HasPrefix(err.Error(), expected) || message.String() != err.Error() {
			t.Errorf("%s: got the error %q and the message %q, expected %q", file, err, message, expected)
		}
		if pseudo := locale.Pseudo.Format(message); englishWord.MatchString(identifier.ReplaceAllString(pseudo, "")) {
			t.Errorf("%s: got %q, expected only pseudo-locale text and identifiers", file, pseudo)
		}
	}
}

func TestParseTableFileReadsNullAsOmittedAsVersion1Does(t *testing.T) {
	withNull, err := ParseTableFile(strings.NewReader(`{"base":"snooker","corner_mouth":null}`))
	if expected, _ := ParseTableFile(strings.NewReader(`{"base":"snooker"}`)); err != nil || !reflect.DeepEqual(withNull, expected) {
		t.Errorf("got %v and error %v, expected the standard snooker table", withNull, err)
	}
}
