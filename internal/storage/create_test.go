package storage

import (
	"context"
	"database/sql"
	"errors"
	"testing"

	"github.com/baize-billiards/baize/internal/service"
	"github.com/baize-billiards/baize/internal/testing/storagetest"
)

// hookedBackend calls afterTransaction after each transaction outside the group commit.
type hookedBackend struct {
	backend
	afterTransaction func()
}

func (b hookedBackend) runWriteTransaction(ctx context.Context, body func(*sql.Tx) error) error {
	defer b.afterTransaction()
	return b.backend.runWriteTransaction(ctx, body)
}

func countRows(t *testing.T, s *Store, table string) (rowCount int) {
	t.Helper()
	requireNoError(t, s.reader.QueryRowContext(t.Context(), `SELECT count(*) FROM `+table).Scan(&rowCount))
	return rowCount
}

func makeLargeGames() []service.EncodedGame {
	return []service.EncodedGame{{ID: "a", Setup: []byte("setup"), Entries: makeLargeMoves(150)}, {ID: "b", Setup: []byte("setup"), Entries: makeLargeMoves(150)}}
}

func TestCreateGamesLetsMovesCommitBetweenItsBatchesOnSQLite(t *testing.T) {
	s, games := openTestStore(t, storagetest.MakeSQLitePath(t)), makeLargeGames()
	requireNoError(t, s.CreateGame("live", []byte("setup")))
	moveCount, previousRowCount := 0, 0
	s.backend = hookedBackend{s.backend, func() {
		rowCount := countRows(t, s, `entries WHERE game <> 'live'`)
		if batchBytes := (rowCount - previousRowCount) * 5000; batchBytes > 2*maxBatchBytes {
			t.Errorf("one transaction wrote %d bytes, expected about %d", batchBytes, maxBatchBytes)
		}
		if gameCount := countRows(t, s, `games WHERE id <> 'live'`); gameCount != 0 && (gameCount != 2 || rowCount != 300) {
			t.Errorf("%d games are visible with %d of 300 entries", gameCount, rowCount)
		}
		requireNoError(t, s.AppendEntry("live", service.EncodedEntry{Log: service.MoveLog, Seq: moveCount, Body: []byte("x")}))
		moveCount, previousRowCount = moveCount+1, rowCount
	}}
	requireNoError(t, s.CreateGames(t.Context(), games...))
	expectEntries(t, games[1].Entries)(s.ReadEntriesSince(t.Context(), "b", service.LogLengths{}))
	expectRowCounts(t, s, 3, 300+moveCount)
}

func TestCreateGamesLeavesNoRowsWhenCancelled(t *testing.T) {
	s := openTestStore(t, storagetest.MakeSQLitePath(t))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	s.backend = hookedBackend{s.backend, func() {
		if countRows(t, s, "entries") > 150 {
			cancel()
		}
	}}
	if err := s.CreateGames(ctx, makeLargeGames()...); !errors.Is(err, context.Canceled) {
		t.Errorf("CreateGames returned %v, expected context.Canceled", err)
	}
	expectRowCounts(t, s, 0, 0)
}

func TestOpenForServerDeletesTheEntriesOfACrashedImport(t *testing.T) {
	path, crashedPath := storagetest.MakeSQLitePath(t), storagetest.MakeSQLitePath(t)
	s := openTestStore(t, path)
	requireNoError(t, s.CreateGames(t.Context(), service.EncodedGame{ID: "kept", Setup: []byte("setup"), Entries: makeLargeMoves(100)}))
	hasCrashed := false
	s.backend = hookedBackend{s.backend, func() {
		if !hasCrashed && countRows(t, s, "entries") > 250 {
			_, err := s.reader.ExecContext(t.Context(), `VACUUM INTO $1`, crashedPath)
			requireNoError(t, err)
			hasCrashed = true
		}
	}}
	requireNoError(t, s.CreateGames(t.Context(), makeLargeGames()...))

	restarted, err := OpenForServer(t.Context(), crashedPath)
	requireNoError(t, err)
	defer func() { requireNoError(t, restarted.Close()) }()
	expectRowCounts(t, restarted, 1, 100)
}
