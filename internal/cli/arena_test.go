package cli

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/baize-billiards/baize/arena"
	"github.com/baize-billiards/baize/internal/service"
)

func runArena(t *testing.T, args ...string) (report arena.Report, records []byte) {
	t.Helper()
	recordPath := filepath.Join(t.TempDir(), "games.jsonl")
	lines, stderr, status := runCommand(t, "", append([]string{"arena", "--record", recordPath}, args...)...)
	records, err := os.ReadFile(recordPath)
	if status != 0 || stderr != "" || err != nil {
		t.Fatalf("got status %d, stderr %q, error %v; expected success", status, stderr, err)
	}
	return parseJSON[arena.Report](t, lines[0]), records
}

func TestArenaRecordsAreIndependentOfWorkerCount(t *testing.T) {
	args := []string{"--game=9ball", "--games=5", "--noise=0.5", "--seed=7", "beginner", "direct"}
	report, serialRecords := runArena(t, append(args, "--jobs=1")...)
	if _, parallelRecords := runArena(t, append(args, "--jobs=4")...); !bytes.Equal(serialRecords, parallelRecords) {
		t.Error("the records of --jobs=1 and --jobs=4 differ")
	}
	var wins [2]int
	for line := range bytes.Lines(serialRecords) {
		records, err := service.DecodeRecords(line)
		if err == nil {
			err = records[0].UpgradeAndCheck()
		}
		if err != nil {
			t.Fatal(err)
		}
		for seq, entry := range records[0].Moves {
			if isBreak := records[0].GetStateBefore(seq).State.IsOpeningShot; entry.Shot != nil && !isBreak && entry.IntendedDeclarations == nil {
				t.Errorf("move %d does not record what the bot intended", seq)
			}
		}
		wins[records[0].GetStateBefore(len(records[0].Moves)).Winner]++
	}
	if report.Wins != wins || report.Breaks != [2]int{3, 2} || report.SimulationsPerShot[0] == 0 || report.SimulationsPerShot[1] != 0 {
		t.Errorf("got report %+v, expected wins %v, breaks [3 2] and simulations by the first bot only", report, wins)
	}
}

func TestArenaRejectsInvalidArgumentsWithCause(t *testing.T) {
	for args, expected := range map[string]string{
		"max wizard":                              "the bots are beginner, club, pro, max, direct",
		"max max --game=darts":                    "darts",
		"max max --games=0":                       "--games is 0",
		"max max --noise=-1":                      "--noise is -1",
		"max max --table=carom":                   "needs a table with pockets",
		"max max --record=no/such/directory/file": "--record",
	} {
		if _, stderr, status := runCommand(t, "", append([]string{"arena"}, strings.Fields(args)...)...); status == 0 || !strings.Contains(stderr, expected) {
			t.Errorf("%s: got %q and status %d, expected an error with %q", args, stderr, status, expected)
		}
	}
}
