package cli

import (
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/baize-billiards/baize/coach"
	"github.com/baize-billiards/baize/drill"
	"github.com/baize-billiards/baize/locale"
)

const layoutLine = `{"balls":[{"id":"cue","x":0.6,"y":0.6},{"id":"<b>","x":1.9,"y":0.635}]}`

func TestDiagramPrintsSVGOrErrorForEachInput(t *testing.T) {
	movingBallLine := `{"table":"carom","title":"Fish & chips","balls":[{"id":"white","x":1,"y":1,"v":[1,0,0]},{"id":"red","state":"off"}]}`
	lines, _, status := runCommand(t, strings.Join([]string{validShotLine, `{"balls":[],"colour":1}`, layoutLine, movingBallLine}, "\n"), "diagram", "--title", "Lesson")
	if status != 1 || len(lines) != 4 || !strings.Contains(lines[1], `"error":"line 2: unknown field \"colour\""`) {
		t.Fatalf("got status %d and %.200q, expected 1 and four lines, the second an error", status, lines)
	}
	for i, expected := range map[int]string{0: "Speed of the ball", 2: "&lt;b", 3: "<title>Fish &amp; chips</title>"} {
		if !strings.HasPrefix(lines[i], "<svg ") || !strings.Contains(lines[i], expected) {
			t.Errorf("line %d lacks %q", i+1, expected)
		}
	}
	if strings.Contains(lines[2], "Speed") || !strings.Contains(lines[2], "<title>Lesson</title>") {
		t.Error("a layout without a shot has a stroke, or lacks the title")
	}
}

func TestDiagramWritesPNGForEachInput(t *testing.T) {
	directory := t.TempDir()
	_, stderr, status := runCommand(t, validShotLine+"\n"+layoutLine, "diagram", "--png", filepath.Join(directory, "shot.png"), "--width", "300", "--title", "台")
	if status != 0 || !strings.Contains(stderr, `"台" as boxes`) {
		t.Fatalf("got status %d and %q, expected 0 and a missing-glyph warning", status, stderr)
	}
	for _, name := range []string{"shot.png", "shot-2.png"} {
		f, err := os.Open(filepath.Join(directory, name))
		if err != nil {
			t.Fatal(err)
		}
		if decoded, err := png.Decode(f); err != nil || decoded.Bounds().Dx() != 300 {
			t.Errorf("%s is not a PNG of width 300: %v", name, err)
		}
		_ = f.Close()
	}
}

func TestDiagramDrawsLinkOrReportsCause(t *testing.T) {
	link, _ := coach.CreateLessonSheet(drill.ListLessons()[0], locale.English).EncodeLink()
	if lines, _, status := runCommand(t, "", "diagram", "--link", "http://localhost:8088"+link); status != 0 || !strings.Contains(lines[0], "Leave the cue ball in the zone.") {
		t.Errorf("got status %d and %.200q, expected the drill's diagram", status, lines)
	}
	for expected, args := range map[string][]string{"cut short": {"--link", link[:50]}, "the input is empty": nil, "--width is 5": {"--width", "5"}} {
		if _, stderr, status := runCommand(t, "", append([]string{"diagram"}, args...)...); status != 1 || !strings.Contains(stderr, expected) {
			t.Errorf("got status %d and %q, expected 1 and %q", status, stderr, expected)
		}
	}
}
