package cli

import (
	"bytes"
	"encoding/json/v2"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func runReferee(t *testing.T, input string, files ...string) (responses []map[string]any, status int) {
	t.Helper()
	var out, errOut bytes.Buffer
	status = Main(append([]string{"referee"}, files...), strings.NewReader(input), &out, &errOut)
	for line := range bytes.Lines(out.Bytes()) {
		var response map[string]any
		if err := json.Unmarshal(line, &response); err != nil {
			t.Fatalf("%s: %v; standard error: %s", line, err, &errOut)
		}
		responses = append(responses, response)
	}
	return responses, status
}

func TestRefereeMatchesExpectedRulings(t *testing.T) {
	for _, file := range []string{"testdata/referee.jsonl", "testdata/referee-edges.jsonl"} {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		cases := slices.Collect(bytes.Lines(text))
		responses, _ := runReferee(t, "", file)
		if len(responses) != len(cases) {
			t.Fatalf("%s: got %d responses, expected %d", file, len(responses), len(cases))
		}
		for i, line := range cases {
			checkRefereeCase(t, line, responses[i])
		}
	}
}

func checkRefereeCase(t *testing.T, line []byte, actual map[string]any) {
	t.Helper()
	var c struct {
		Name     string         `json:"name"`
		Turns    []any          `json:"turns"`
		Expected map[string]any `json:"want"`
	}
	if err := json.Unmarshal(line, &c); err != nil {
		t.Fatal(err)
	}
	if c.Expected["error"] == true {
		if errorMessage, _ := actual["error"].(string); !strings.Contains(errorMessage, fmt.Sprintf("turn %d:", len(c.Turns))) {
			t.Errorf("%s: got %v, expected an error for the last turn", c.Name, actual)
		}
		return
	}
	if reason, _ := actual["reason"].(string); !strings.HasSuffix(reason, ".") {
		t.Errorf("%s: no reason in %v", c.Name, actual)
	}
	for field, expected := range c.Expected {
		if field == "choices" || field == "spotted" {
			for _, set := range []any{expected, actual[field]} {
				names, _ := set.([]any)
				slices.SortFunc(names, func(a, b any) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
			}
		}
		if value, ok := actual[field]; !ok || !reflect.DeepEqual(value, expected) {
			t.Errorf("%s: %s is %v, expected %v (%v)", c.Name, field, value, expected, actual["reason"])
		}
	}
}

func TestRefereeReportsInvalidGameAndContinues(t *testing.T) {
	responses, status := runReferee(t, `{"game":"croquet","turns":[]}
{"game":"9ball","turn":[]}
{"game":"8ball-casual","turns":[["hit 1","pot 3"],["hit 11","rail 11"]]}
`)
	if status != 1 || len(responses) != 3 {
		t.Fatalf("got status %d and %v, expected 1 and three responses", status, responses)
	}
	for i, expected := range []string{`unknown game "croquet"`, `unknown field "turn"`} {
		if actual, _ := responses[i]["error"].(string); !strings.Contains(actual, expected) {
			t.Errorf("line %d: got %q, expected it to contain %s", i+1, actual, expected)
		}
	}
	const expected = "Foul: the cue ball hit the 11 first, and you are on solids. Your opponent has ball in hand."
	if actual := responses[2]; actual["reason"] != expected || actual["rule"] != "WPA 3.2" {
		t.Errorf("got %v, expected reason %q and rule WPA 3.2", actual, expected)
	}
}

func TestRefereeFormatsReasonInLanguageAndKeepsCodes(t *testing.T) {
	const input = `{"game":"9ball","turns":[["hit 2"]]}`
	english, _ := runReferee(t, input)
	pseudo, _ := runReferee(t, input, "--language", "en-XA")
	if reason, _ := pseudo[0]["reason"].(string); !strings.HasPrefix(reason, "Ƒóúĺ: ţĥé çúé ƀáĺĺ ĥíţ ţĥé 2") {
		t.Errorf("got reason %q, expected the pseudo-locale", reason)
	}
	if actual := fmt.Sprint(pseudo[0]["messages"]); actual != fmt.Sprint(english[0]["messages"]) || !strings.HasPrefix(actual, "[map[code:foul.wrong_ball_first params:map[ball:2 ") {
		t.Errorf("got messages %s, expected the same wrong-ball foul in both languages", actual)
	}
	if responses, status := runReferee(t, input, "--language", "tlh"); status == 0 || len(responses) > 0 {
		t.Errorf("unknown language: got status %d and %v, expected a failure without output", status, responses)
	}
}
