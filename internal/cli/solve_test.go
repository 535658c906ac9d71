package cli

import (
	"slices"
	"strings"
	"testing"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/jsoncodec"
	"github.com/baize-billiards/baize/locale"
)

const solveBallsJSON = `"balls":[{"id":"cue","x":1.9,"y":0.7},{"id":"a","x":2.25,"y":0.3},{"id":"b","x":0.4,"y":0.4},{"id":"c","state":"off"}]`

func runSolve(t *testing.T, input string, flags ...string) (lines []string, stderr string, status int) {
	t.Helper()
	return runCommand(t, input, append([]string{"solve", "--budget=1500", "--draws=200"}, flags...)...)
}

func TestSolveReturnsShotThatPotsInSimulate(t *testing.T) {
	lines, _, _ := runSolve(t, `{`+solveBallsJSON+`,"on":["a"]}`)
	shots := parseJSON[api.SolveResponse](t, lines[0]).Shots
	if best := shots[0]; best.Kind != "direct" || best.Pocket != "foot-right" || best.PotProbability < 0.95 || slices.ContainsFunc(shots, func(s api.SolvedShot) bool { return s.Ball != "a" }) {
		t.Fatal(lines[0])
	}
	var shot strings.Builder
	_ = jsoncodec.WriteJSONLine(&shot, shots[0].Shot, locale.English)
	simulated, _, _ := runCommand(t, `{`+solveBallsJSON+`,"shot":`+strings.TrimSpace(shot.String())+`}`, "simulate")
	if !strings.Contains(simulated[0], `{"id":"a","state":"pocketed","pocket":"foot-right"}`) {
		t.Error(simulated[0])
	}
}

func TestSolveDependsOnSeedButNotWorkerCount(t *testing.T) {
	input := strings.Repeat(`{`+solveBallsJSON+"}\n", 3)
	serialOutput, _, _ := runSolve(t, input, "--jobs=1")
	parallelOutput, _, _ := runSolve(t, input, "--jobs=3")
	otherSeedOutput, _, _ := runSolve(t, input, "--seed=2")
	if !slices.Equal(serialOutput, parallelOutput) || serialOutput[0] == otherSeedOutput[0] {
		t.Errorf("expected only the last to differ:\n--jobs=1: %s\n--jobs=3: %s\n--seed=2: %s", serialOutput, parallelOutput, otherSeedOutput)
	}
}

func TestSolvePlaysThreeCushionWithoutPockets(t *testing.T) {
	lines, _, _ := runSolve(t, `{"table":"carom","balls":[{"id":"red","x":2.13,"y":0.71},{"id":"white","x":0.71,"y":0.53},{"id":"yellow","x":0.71,"y":0.71}],"shot":{"ball":"white"}}`)
	if best := parseJSON[api.SolveResponse](t, lines[0]).Shots[0]; best.Kind != "three-cushion" || best.Shot.Ball != "white" || best.PotProbability < 0.3 {
		t.Error(lines[0])
	}
}

func TestSolveRejectsInvalidInputWithCause(t *testing.T) {
	for input, expected := range map[string]string{
		`{` + solveBallsJSON + `,"on":["z"]}`:                                         `no ball has the id \"z\"`,
		`{` + solveBallsJSON + `,"on":["cue"]}`:                                       "the ball that is struck",
		`{` + solveBallsJSON + `,"on":["c"]}`:                                         "not on the table",
		`{` + solveBallsJSON + `,"on":[]}`:                                            "is empty",
		`{` + solveBallsJSON + `,"of":["a"]}`:                                         `unknown field \"of\"`,
		`{"balls":[{"id":"cue","x":1,"y":1}]}`:                                        "no ball to play",
		`{"balls":[{"id":"cue","x":1,"y":1},{"id":"a","x":2,"y":1,"v":[1,0,0]}]}`:     "is moving",
		`{"table":"carom","balls":[{"id":"cue","x":1,"y":1},{"id":"a","x":2,"y":1}]}`: "takes 3 balls",
	} {
		if lines, _, status := runSolve(t, input); status != 1 || !strings.Contains(lines[0], expected) {
			t.Errorf("%s: got %s and status %d, expected %s and 1", input, lines, status, expected)
		}
	}
	for _, flag := range []string{"--noise=-1", "--noise=NaN", "--count=0"} {
		name, _, _ := strings.Cut(flag, "=")
		if _, stderr, status := runSolve(t, "", flag); status != 1 || !strings.Contains(stderr, name) {
			t.Errorf("%s: got %q and status %d, expected %s and 1", flag, stderr, status, name)
		}
	}
}
