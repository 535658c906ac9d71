//go:build amd64 && !amd64.v3

package golden

import (
	"bytes"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"net/http"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/baize-billiards/baize/internal/testing/servertest"
	"github.com/baize-billiards/baize/rules"
)

func TestCommandOutput(t *testing.T) {
	for _, test := range []struct {
		name, inputPath string
		lineCount       int
		arguments       string
	}{
		{"simulate-midgame", "physics/testdata/midgame.jsonl", 300, "simulate"},
		{"simulate-break", "physics/testdata/break.jsonl", 20, "simulate --events"},
		{"simulate-edge-cases", "physics/testdata/edge-cases.jsonl", 100, "simulate"},
		{"referee", "internal/cli/testdata/referee.jsonl", 1000, "referee"},
		{"referee-edges", "internal/cli/testdata/referee-edges.jsonl", 1000, "referee"},
		{"solve", "physics/testdata/endgame.jsonl", 8, "solve --budget 1500 --draws 200"},
		{"diagram", "physics/testdata/midgame.jsonl", 4, "diagram --title Title"},
		{"fit", "internal/cli/testdata/fit-seconds.csv", 1000, "fit --table carom --simulations 400"},
		{"dataset", "internal/tabular/testdata/title-above.csv", 1000, "dataset"},
		{"step", "go.mod", 0, "step --width 400 --height 400 --model friction --x 100 --y 100 --radius 20 --speed 60 --dx 1.1 --dy=-2"},
	} {
		t.Run(test.name, func(t *testing.T) {
			lines := slices.Collect(bytes.Lines(readFile(t, filepath.Join("../../..", test.inputPath))))
			input := slices.Concat(lines[:min(test.lineCount, len(lines))]...)
			expectHash(t, test.name, runCommand(t, input, strings.Fields(test.arguments)...))
		})
	}
}

// Each game is played by two bots and imported. Its replay holds every bot turn, ruling and prompt.
func TestGameReplayAndReview(t *testing.T) {
	const maxReviewedShots = 10
	for _, game := range rules.ListGames() {
		t.Run(game.String(), func(t *testing.T) {
			t.Parallel()
			server, recordPath := servertest.StartServer(t), filepath.Join(t.TempDir(), "record.json")
			runCommand(t, nil, "arena", "club", "beginner", "--game", game.String(), "--games", "1", "--seed", "3", "--points", "5", "--record", recordPath)
			var created struct {
				ID string `json:"id"`
			}
			server.Post("/api/records", readFile(t, recordPath)).ExpectStatus(http.StatusCreated).DecodeJSON(&created)
			replay := server.Get("/api/games/" + created.ID + "/replay").ExpectStatus(http.StatusOK)
			expectHash(t, "replay-"+game.String(), bytes.ReplaceAll(replay.Body, []byte(created.ID), nil))

			var log struct {
				Moves []struct {
					Shot *struct{} `json:"shot"`
				} `json:"moves"`
			}
			replay.DecodeJSON(&log)
			var shots []map[string]int
			for seq, move := range log.Moves {
				if move.Shot != nil && len(shots) < maxReviewedShots {
					shots = append(shots, map[string]int{"seq": seq})
				}
			}
			review := server.Post("/api/games/"+created.ID+"/review", map[string]any{"shots": shots}).ExpectStatus(http.StatusOK)
			expectHash(t, "review-"+game.String(), review.Body)
		})
	}
}

func TestPracticeResponses(t *testing.T) {
	server := servertest.StartServer(t)
	catalog := server.Get("/api/practice").ExpectStatus(http.StatusOK)
	expectHash(t, "catalogs", slices.Concat(catalog.Body, server.Get("/api/catalog").ExpectStatus(http.StatusOK).Body))

	var listing struct {
		Lessons []struct {
			ID string `json:"id"`
		} `json:"lessons"`
	}
	catalog.DecodeJSON(&listing)
	var drills, studies []byte
	for index, lesson := range listing.Lessons {
		var opened struct {
			Sheet map[string]jsontext.Value `json:"sheet"`
		}
		response := server.Get("/api/practice/lessons/" + lesson.ID).ExpectStatus(http.StatusOK)
		if err := json.Unmarshal(response.Body, &opened); err != nil {
			t.Fatal(err)
		}
		drills = append(drills, response.Body...)
		for aim := 0; aim < 360; aim += 45 {
			opened.Sheet["shot"] = fmt.Appendf(nil, `{"speed":2.5,"aim":%d,"top":0.2}`, aim+index)
			request := map[string]any{"sheet": opened.Sheet, "lift": true}
			drills = slices.Concat(drills, server.Post("/api/practice/preview", request).Body, server.Post("/api/practice/shot", request).ExpectStatus(http.StatusOK).Body)
		}
		if index%8 == 0 {
			solved := server.Post("/api/practice/solve", map[string]any{"sheet": opened.Sheet}).ExpectStatus(http.StatusOK).Body
			if shot := regexp.MustCompile(`"shot":(\{.*?\})`).FindSubmatch(solved); shot != nil {
				opened.Sheet["shot"] = shot[1]
			}
			request := map[string]any{"sheet": opened.Sheet, "cloud": true, "window": true, "map": true}
			studies = slices.Concat(studies, solved, server.Post("/api/practice/study", request).ExpectStatus(http.StatusOK).Body)
		}
	}
	expectHash(t, "drills", drills)
	expectHash(t, "studies", studies)
}
