package cli

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/baize-billiards/baize/internal/api"
)

// generateTrackedShot samples a simulated carom shot, struck at 0.25 s, at 32 Hz, and returns it as CSV and as JSON.
func generateTrackedShot(t *testing.T) (csv, jsonText string) {
	times := make([]float64, 150)
	for i := range times {
		times[i] = max(float64(i)/32-0.25, 0)
	}
	timesJSON, _ := json.Marshal(times)
	lines, _, _ := runCommand(t, `{"table":"carom","at":`+string(timesJSON)+`,"balls":[{"id":"red","x":2,"y":0.75},{"id":"white","x":0.7,"y":0.7,"v":[2,0.05,0],"w":[-1,40,30]}]}`, "simulate")
	csv = "shot,ball,t,x,y\n"
	balls := map[string]map[string][]float64{"red": {}, "white": {}}
	for i, sample := range parseJSON[struct{ Samples []api.SimulationSample }](t, lines[0]).Samples {
		for _, b := range sample.Balls {
			csv += fmt.Sprintf("7,%s,%v,%v,%v\n", b.ID, float64(i)/32, b.Position[0], b.Position[1])
			track := balls[b.ID]
			track["t"], track["x"], track["y"] = append(track["t"], float64(i)/32), append(track["x"], b.Position[0]), append(track["y"], b.Position[1])
		}
	}
	text, _ := json.Marshal(map[string]any{"table_length_m": 2.84, "shots": []any{map[string]any{"id": 7, "cue": "white", "balls": balls}}}, jsontext.WithIndent(" "))
	return csv, string(text)
}

func TestFitReadsAllFormatsAlikeAndPrintsValidSimulateInput(t *testing.T) {
	csv, jsonText := generateTrackedShot(t)
	directory := t.TempDir()
	expected, stderr, status := runCommand(t, jsonText, "fit", "--simulations", "400", "--svg", directory)
	actual := parseJSON[struct {
		ID, RMSE, Start float64
		Line            jsontext.Value
	}](t, expected[0])
	if status != 0 || actual.ID != 7 || actual.RMSE > 1e-4 || math.Abs(actual.Start-0.25) > 1e-4 {
		t.Fatal(expected, stderr)
	}
	if lines, _, status := runCommand(t, string(actual.Line), "simulate"); status != 0 {
		t.Error(lines)
	}
	if svg, err := os.ReadFile(filepath.Join(directory, "1-7.svg")); err != nil || !strings.Contains(string(svg), "Shot 7") {
		t.Errorf("1-7.svg is missing or has no title: %v", err)
	}
	semicolonCSV := "Club night\r\n\r\n" + strings.NewReplacer(",", ";", ".", ",", "\n", "\r\n", "shot", "Shot").Replace(csv)
	for _, text := range []string{csv, semicolonCSV} {
		if lines, stderr, _ := runCommand(t, text, "fit", "--simulations", "400"); len(lines) != 1 || lines[0] != expected[0] {
			t.Errorf("got %v %s, expected %v", lines, stderr, expected)
		}
	}
}

func TestFitContinuesAfterInvalidShotAndRejectsWrongTable(t *testing.T) {
	csv, jsonText := generateTrackedShot(t)
	lines, _, status := runCommand(t, strings.Replace(csv, "\n", "\nstill,red,0,1,1\n", 1), "fit", "--simulations", "100")
	if status != 1 || len(lines) != 2 || !strings.Contains(lines[0], `shot \"still\": no ball moves`) || !strings.Contains(lines[1], "rmse") {
		t.Errorf("got status %d and %v, expected 1, an error line and a result line", status, lines)
	}
	if _, stderr, status := runCommand(t, jsonText, "fit", "--table", "snooker"); status != 1 || !strings.Contains(stderr, "recorded on a 2.84") {
		t.Errorf("got status %d and %q, expected 1 and a table size error", status, stderr)
	}
}

func TestFitCalibratePrintsValidTableFile(t *testing.T) {
	csv, _ := generateTrackedShot(t)
	table, stderr, status := runCommand(t, csv, "fit", "--calibrate")
	if status != 0 || !strings.Contains(table[0], `"physics":{`) {
		t.Fatal(table, stderr)
	}
	if lines, stderr, status := runCommand(t, validShotLine, "simulate", "--table", writeTempFile(t, "club.json", table[0])); status != 0 {
		t.Error(lines, stderr)
	}
}
