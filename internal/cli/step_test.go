package cli

import (
	"bytes"
	"strings"
	"testing"
)

// lineCounter is a writer that counts lines without storing them.
type lineCounter struct {
	lineCount int
}

func (w *lineCounter) Write(p []byte) (int, error) {
	w.lineCount += bytes.Count(p, []byte("\n"))
	return len(p), nil
}

const stepExample = "step --width 400 --height 400 --model friction --x 100 --y 100 --radius 20 --speed 60 --dx 1.1 --dy=-2"

func TestStepPrintsTheStartAndEachAdvance(t *testing.T) {
	for flags, expected := range map[string]string{
		"":       "  1  position (144.00000,  20.00000)  velocity ( 28.18655,  51.24827)  Status: Ball hit bottom edge",
		"--json": `{"x":144,"y":20,"vx":28.18`,
	} {
		var out, errOut strings.Builder
		status := Main(strings.Fields(stepExample+" "+flags), nil, &out, &errOut)
		if lines := strings.Split(strings.TrimSpace(out.String()), "\n"); status != 0 || len(lines) != 9 || !strings.HasPrefix(lines[1], expected) {
			t.Errorf("got status %d and\n%s%s\nexpected 9 lines, the second starting %q", status, &out, &errOut, expected)
		}
	}
}

func TestStepReportsInvalidFlagsAndAdvanceLimit(t *testing.T) {
	for flags, expected := range map[string]struct {
		lines   int
		message string
	}{
		"--x 5":                    {0, "not wholly on the table"},
		"--model Friction":         {0, `"simple" or "friction"`},
		"--dx NaN":                 {0, "finite"},
		"--speed 100000000 --json": {1_000_001, "a million advances"},
	} {
		var out lineCounter
		var errOut strings.Builder
		status := Main(strings.Fields(stepExample+" "+flags), nil, &out, &errOut)
		if status != 1 || out.lineCount != expected.lines || !strings.Contains(errOut.String(), expected.message) {
			t.Errorf("%s: got status %d, %d lines and %q, expected 1 and %+v", flags, status, out.lineCount, &errOut, expected)
		}
	}
}
