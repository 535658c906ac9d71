package cli

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/physics"
)

const validShotLine = `{"balls":[{"id":"cue","x":1.27,"y":0.7},{"id":"1","x":1.27,"y":1}],"shot":{"speed":2.5,"aim":90,"top":-0.3}}`

// runCommand calls Main with input as standard input, and returns the lines of standard output, standard error and the exit status.
func runCommand(t testing.TB, input string, args ...string) (lines []string, stderr string, status int) {
	t.Helper()
	var out, errOut bytes.Buffer
	status = Main(args, strings.NewReader(input), &out, &errOut)
	for line := range strings.Lines(out.String()) {
		lines = append(lines, strings.TrimSuffix(line, "\n"))
	}
	return lines, errOut.String(), status
}

func parseJSON[T any](t testing.TB, line string) (v T) {
	t.Helper()
	if err := json.Unmarshal([]byte(line), &v); err != nil {
		t.Fatalf("%v in %.200s", err, line)
	}
	return v
}

func writeTempFile(t testing.TB, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func buildLineWithField(field string) string {
	return strings.Replace(validShotLine, "{", "{"+field+",", 1)
}

func TestSimulateOutputIsValidInputForNextShot(t *testing.T) {
	lines, _, status := runCommand(t, validShotLine, "simulate")
	if status != 0 || !strings.Contains(lines[0], `{"id":"1","state":"pocketed","pocket":"side-left"}`) {
		t.Fatalf("got status %d and %v, expected ball 1 in side-left", status, lines)
	}
	balls := parseJSON[struct{ Balls json.RawMessage }](t, lines[0]).Balls
	secondOutput, _, status := runCommand(t, fmt.Sprintf(`{"balls":%s}`, balls), "simulate")
	if expected := fmt.Sprintf(`{"balls":%s,"duration":0,"event_count":0}`, balls); status != 0 || secondOutput[0] != expected {
		t.Errorf("got %v, expected %s", secondOutput, expected)
	}
}

func TestSimulateReportsSamplesAndEvents(t *testing.T) {
	lines, _, _ := runCommand(t, buildLineWithField(`"at":[99,0]`), "simulate", "--events")
	actual := parseJSON[struct {
		EventCount int `json:"event_count"`
		Samples    []api.SimulationSample
		Events     []api.SimulationEvent
	}](t, lines[0])
	end, start := actual.Samples[0].Balls, actual.Samples[1].Balls
	if len(end) != 1 || end[0].Velocity != [3]float64{} || end[0].Position[2] != 0.028575 || len(start) != 2 || start[0].Velocity[1] < 2 {
		t.Errorf("got samples %+v, expected one ball at rest, then two with the cue ball moving", actual.Samples)
	}
	var eventSummaries []string
	for _, e := range actual.Events {
		eventSummaries = append(eventSummaries, fmt.Sprint(e.Type, len(e.Balls)))
	}
	if expected := "strike1 ball2 pocket1 roll1 stop1"; strings.Join(eventSummaries, " ") != expected || actual.EventCount != len(eventSummaries) {
		t.Errorf("got events %v and event_count %d, expected %s", eventSummaries, actual.EventCount, expected)
	}
}

func TestSimulateReportsInvalidLineAndContinues(t *testing.T) {
	buildLineReplacing := func(original, replacement string) string {
		return strings.Replace(validShotLine, original, replacement, 1)
	}
	excessBalls := strings.Repeat(`{"id":"a","x":1,"y":1},`, physics.MaxBalls)
	for expected, invalidLine := range map[string]string{
		`ball \"1\" overlaps ball \"cue\"`:   buildLineReplacing(`"y":1}`, `"y":0.74}`),
		`\"cue\" is repeated`:                buildLineReplacing(`"1"`, `"cue"`),
		`\"cue\" is outside the table`:       buildLineReplacing(`0.7`, `7`),
		`miscue`:                             buildLineReplacing(`-0.3`, `-0.52`),
		`speed is 16`:                        buildLineReplacing(`2.5`, `16`),
		`slide_friction is 0`:                buildLineWithField(`"physics":{"slide_friction":0}`),
		`physics.roll_friction: it must be`:  buildLineWithField(`"physics":{"roll_friction":"NaN"}`),
		`unknown physics setting \"grip\"`:   buildLineWithField(`"physics":{"grip":1}`),
		`unknown field \"spin\" in shot`:     buildLineReplacing(`"top"`, `"spin"`),
		`unknown field \"height\"`:           buildLineWithField(`"table":{"base":"carom","height":1}`),
		`unknown table \"pool-6ft\"`:         buildLineWithField(`"table":"pool-6ft"`),
		`no room for its pockets`:            buildLineWithField(`"table":{"length":0.2}`),
		`258 balls`:                          buildLineReplacing(`[`, `[`+excessBalls),
		`0 balls`:                            `{}`,
		`needs both x and y`:                 buildLineReplacing(`"x":1.27,`, ``),
		`balls[0].x must be a number`:        buildLineReplacing(`1.27`, `"1.27"`),
		`shot.aim is given twice`:            buildLineReplacing(`"aim"`, `"aim":1,"aim"`),
		`no ball has the id \"cue\"`:         buildLineReplacing(`"cue"`, `"white"`),
		`shot.aim: it must be a number`:      buildLineReplacing(`90`, `null`),
		`cannot be negative`:                 buildLineWithField(`"at":[-1]`),
		`100001 sample times`:                buildLineWithField(`"at":[` + strings.Repeat("1,", api.MaxSamples) + `1]`),
		`size limit is 4 MB`:                 buildLineWithField(`"at":[` + strings.Repeat("1,", 3<<20) + `1]`),
		`ends before the value is complete`:  validShotLine[:10],
		`invalid JSON: invalid character 'h`: `hello`,
		`the input must be an object`:        `[1,2]`,
	} {
		lines, _, status := runCommand(t, validShotLine+"\n"+invalidLine+"\n"+validShotLine+"\n"+validShotLine+"\n", "simulate")
		if status != 1 || len(lines) != 4 || lines[0] != lines[2] || lines[0] != lines[3] ||
			!strings.HasPrefix(lines[1], `{"error":"line 2: `) || !strings.Contains(lines[1], expected) {
			t.Errorf("expected %s; got status %d and %.300q", expected, status, lines)
		}
	}
}

func TestSimulateTakesTableAndPhysicsFromFlagsAndInput(t *testing.T) {
	simulateLine := func(line string, args ...string) string {
		lines, stderr, status := runCommand(t, line, append([]string{"simulate"}, args...)...)
		if status != 0 {
			t.Fatal(lines, stderr)
		}
		return lines[0]
	}
	expected := simulateLine(buildLineWithField(`"table":"carom","physics":{"roll_friction":0.02}`))
	file := writeTempFile(t, "slow.json", "\ufeff{\n \"base\": \"carom\",\n \"physics\": {\"roll_friction\": 0.02}\n}\n")
	for _, actual := range []string{
		simulateLine(validShotLine, "--table", "carom", "--set", "roll_friction=.02"),
		simulateLine(validShotLine, "--table", file),
		simulateLine(buildLineWithField(`"physics":{"roll_friction":{"slow":0.02,"fast":0.02,"decay":1}}`), "--table", "carom", "--set", "roll_friction=0.5"),
	} {
		if actual != expected || actual == simulateLine(validShotLine, "--table", "carom") {
			t.Errorf("got %s, expected %s", actual, expected)
		}
	}
	for _, args := range [][]string{{"--set", "slide_friction=0"}, {"--set", "slide_friction=NaN"}, {"--table", "slide_friction"}} {
		if lines, stderr, status := runCommand(t, validShotLine, append([]string{"simulate"}, args...)...); status != 1 || lines != nil || !strings.Contains(stderr, "slide_friction") {
			t.Errorf("%v: got status %d, %v, %q; expected an error that names slide_friction", args, status, lines, stderr)
		}
	}
}

const midgamePath = "../../physics/testdata/midgame.jsonl"

func TestSimulateOutputIsIndependentOfWorkerCount(t *testing.T) {
	serialOutput, _, _ := runCommand(t, "", "simulate", "--jobs", "1", midgamePath)
	parallelOutput, _, _ := runCommand(t, "", "simulate", "--jobs", "5", midgamePath)
	if len(serialOutput) != 500 || strings.Join(serialOutput, "") != strings.Join(parallelOutput, "") {
		t.Errorf("got %d lines with one worker and %d with five, expected 500 identical lines", len(serialOutput), len(parallelOutput))
	}
}

func TestSimulateFlushesEachResponseBeforeNextInput(t *testing.T) {
	in, stdinWriter := io.Pipe()
	stdoutReader, out := io.Pipe()
	done := make(chan int)
	go func() { done <- Main([]string{"simulate"}, in, out, io.Discard) }()
	responses := bufio.NewReader(stdoutReader)
	for i, line := range []string{validShotLine, "nonsense", validShotLine[:len(validShotLine)-1], validShotLine} {
		_, _ = fmt.Fprintln(stdinWriter, line)
		if response, err := responses.ReadString('\n'); err != nil || strings.Contains(response, "error") != (line != validShotLine) {
			t.Fatalf("line %d: got %s, %v; expected an error only for invalid input", i+1, response, err)
		}
	}
	_ = stdinWriter.Close()
	if status := <-done; status != 1 {
		t.Errorf("got status %d, expected 1", status)
	}
}

func TestBenchHashesTheFinalPositions(t *testing.T) {
	runBench := func(args ...string) api.BenchReport {
		lines, _, _ := runCommand(t, "", append([]string{"bench", "--time", "1ms", midgamePath}, args...)...)
		return parseJSON[api.BenchReport](t, lines[0])
	}
	first, repeated, overridden := runBench(), runBench(), runBench("--set", "tip_restitution=1")
	if first.ShotCount != 500 || first.EventsPerShot < 10 || first.MicrosecondsPerShot <= 0 || first.Hash != repeated.Hash || first.Hash == overridden.Hash {
		t.Errorf("got %+v, %+v, %+v; expected 500 shots, and equal hashes for the first two only", first, repeated, overridden)
	}
}

func FuzzSimulatePrintsValidJSON(f *testing.F) {
	f.Add(validShotLine + "\n" + buildLineWithField(`"at":[0.1],"physics":{"ball_friction":{"slow":0.1,"fast":0,"decay":1}}`))
	f.Add(`[{"table":{"base":"snooker","width":1,"ball_diameter":0.05},"balls":[{"id":"a","x":0.5,"y":0.5,"v":[1,2,3],"w":[9,0,0]}]}]`)
	f.Fuzz(func(t *testing.T, input string) {
		lines, stderr, _ := runCommand(t, input, "simulate", "--jobs", "1")
		if stderr != "" {
			t.Fatal(stderr)
		}
		for _, line := range lines {
			if response := parseJSON[map[string]any](t, line); response["error"] == nil && response["balls"] == nil {
				t.Fatal(line)
			}
		}
	})
}

// BenchmarkSimulate times the whole command on one worker, parsing and printing included.
func BenchmarkSimulate(b *testing.B) {
	text, err := os.ReadFile(midgamePath)
	if err != nil {
		b.Fatal(err)
	}
	const repeatCount = 20
	input := bytes.Repeat(text, repeatCount)
	for b.Loop() {
		Main([]string{"simulate", "--jobs", "1"}, bytes.NewReader(input), io.Discard, io.Discard)
	}
	b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*repeatCount*bytes.Count(text, []byte("\n"))), "µs/line")
}
