package storage

import (
	"fmt"
	"testing"
	"time"

	"github.com/baize-billiards/baize/internal/service"
	"github.com/baize-billiards/baize/internal/testing/storagetest"
)

func TestComputeLastActive(t *testing.T) {
	const created, imported = `{"created":"2020-01-01T00:00:00Z"}`, `{"created":"2020-01-01T00:00:00Z","imported":true}`
	makeMove := func(year int) []byte { return fmt.Appendf(nil, `{"at":"%d-01-01T00:00:00Z"}`, year) }
	for name, testCase := range map[string]struct {
		setup        string
		lastMove     []byte
		expectedYear int
	}{
		"never played":                {created, nil, 2020},
		"played":                      {created, makeMove(2021), 2021},
		"imported":                    {imported, makeMove(2021), 2023},
		"imported, then played":       {imported, makeMove(2024), 2024},
		"imported with a future time": {imported, makeMove(9000), 2023},
		"unreadable":                  {created, []byte("{"), 1},
	} {
		if actual := computeLastActive([]byte(testCase.setup), testCase.lastMove, time.Date(2023, 1, 1, 0, 0, 0, 0, time.UTC)); actual.Year() != testCase.expectedYear {
			t.Errorf("%s: last active %v, expected the year %d", name, actual, testCase.expectedYear)
		}
	}
}

func TestPruneGamesKeepsAGameThatMovesAfterTheScan(t *testing.T) {
	storagetest.RunOnEachBackend(t, func(t *testing.T, database string) {
		server, lastGameID := openTestStore(t, database), fmt.Sprintf("%03d", maxPruneBatchGames)
		var games []service.EncodedGame
		for i := range maxPruneBatchGames + 1 {
			games = append(games, service.EncodedGame{ID: fmt.Sprintf("%03d", i), Setup: []byte(`{"created":"2020-01-01T00:00:00Z"}`), Entries: makeEntries(service.SeatLog, 0, 1)})
		}
		requireNoError(t, server.CreateGames(t.Context(), games...))
		deletedCount := 0
		requireNoError(t, PruneGames(t.Context(), database, time.Now(), false, func(InactiveGame) {
			if deletedCount++; deletedCount == 1 { // The server writes between two delete transactions.
				requireNoError(t, server.AppendEntry(lastGameID, service.EncodedEntry{Log: service.MoveLog, Seq: 0, Body: []byte("{}")}))
			}
		}))
		if deletedCount != maxPruneBatchGames {
			t.Errorf("reported %d games, expected %d", deletedCount, maxPruneBatchGames)
		}
		expectRowCounts(t, server, 1, 2)
	})
}

func TestBackUpDatabaseKeepsTheImportTime(t *testing.T) {
	storagetest.RunOnEachBackend(t, func(t *testing.T, to string) {
		from := storagetest.MakeSQLitePath(t)
		s := openTestStore(t, from)
		requireNoError(t, s.CreateGame("g", []byte(`{"imported":true}`)))
		_, err := s.reader.ExecContext(t.Context(), `UPDATE games SET stored_at = 1234`)
		requireNoError(t, err)
		_, err = BackUpDatabase(t.Context(), from, to)
		requireNoError(t, err)
		var lastActive time.Time
		requireNoError(t, PruneGames(t.Context(), to, time.Now(), true, func(game InactiveGame) { lastActive = game.LastActive }))
		if lastActive.UnixMilli() != 1234 {
			t.Errorf("last active %v, expected 1234 ms after the epoch", lastActive)
		}
	})
}
