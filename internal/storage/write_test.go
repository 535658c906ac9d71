package storage

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/baize-billiards/baize/internal/service"
	"github.com/baize-billiards/baize/internal/testing/storagetest"
)

func expectRowCounts(t *testing.T, s *Store, expectedGames, expectedEntries int) {
	t.Helper()
	gameCount, entryCount := countRows(t, s, "games"), countRows(t, s, "entries")
	if gameCount != expectedGames || entryCount != expectedEntries {
		t.Errorf("found %d games and %d entries, expected %d and %d", gameCount, entryCount, expectedGames, expectedEntries)
	}
}

// makeLargeMoves returns count moves of 5 kB each.
func makeLargeMoves(count int) []service.EncodedEntry {
	entries := makeEntries(service.MoveLog, 0, count)
	for i := range entries {
		entries[i].Body = append(entries[i].Body, make([]byte, 5000)...)
	}
	return entries
}

func TestDeleteGameRemovesOneGameAndAppendEntryThenReturnsErrNotFound(t *testing.T) {
	storagetest.RunOnEachBackend(t, func(t *testing.T, database string) {
		s := openTestStore(t, database)
		requireNoError(t, s.CreateGame("deleted", []byte("setup"), append(makeEntries(service.MoveLog, 0, 3), makeEntries(service.ChatLog, 0, 2)...)...))
		requireNoError(t, s.CreateGame("kept", []byte("setup"), makeEntries(service.MoveLog, 0, 2)...))
		requireNoError(t, s.DeleteGame("deleted"))
		requireNoError(t, s.DeleteGame("deleted"))
		if err := s.AppendEntry("deleted", service.EncodedEntry{Log: service.MoveLog, Seq: 3, Body: []byte("x")}); !errors.Is(err, service.ErrNotFound) {
			t.Errorf("AppendEntry returned %v, expected service.ErrNotFound", err)
		}
		expectRowCounts(t, s, 1, 2)
	})
}

func TestDeleteGameConcurrentWithAppendEntryLeavesNoOrphanRows(t *testing.T) {
	storagetest.RunOnEachBackend(t, func(t *testing.T, database string) {
		appender, deleter := openTestStore(t, database), openTestStore(t, database)
		var group sync.WaitGroup
		for i := range 30 {
			gameID, started := fmt.Sprint(i), make(chan struct{})
			requireNoError(t, appender.CreateGame(gameID, []byte("setup")))
			group.Go(func() {
				err := appender.AppendEntry(gameID, service.EncodedEntry{Log: service.MoveLog, Seq: 0, Body: []byte("x")})
				close(started)
				for seq := 1; err == nil && seq < 20; seq++ {
					err = appender.AppendEntry(gameID, service.EncodedEntry{Log: service.MoveLog, Seq: seq, Body: []byte("x")})
				}
				if err != nil && !errors.Is(err, service.ErrNotFound) {
					t.Errorf("AppendEntry returned %v, expected service.ErrNotFound", err)
				}
			})
			<-started
			requireNoError(t, deleter.DeleteGame(gameID))
		}
		group.Wait()
		expectRowCounts(t, deleter, 0, 0)
	})
}

func TestCreateGamesIsAtomic(t *testing.T) {
	storagetest.RunOnEachBackend(t, func(t *testing.T, database string) {
		s, setup, moves := openTestStore(t, database), []byte("setup"), makeLargeMoves(130)
		requireNoError(t, s.CreateGames(t.Context(), service.EncodedGame{ID: "a", Setup: setup, Entries: moves}, service.EncodedGame{ID: "b", Setup: setup, Entries: nil}))
		expectEntries(t, moves)(s.ReadEntriesSince(t.Context(), "a", service.LogLengths{}))
		if err := s.CreateGames(t.Context(), service.EncodedGame{ID: "c", Setup: setup, Entries: moves}, service.EncodedGame{ID: "b", Setup: setup, Entries: moves}); !errors.Is(err, service.ErrConflict) {
			t.Errorf("CreateGames returned %v, expected service.ErrConflict", err)
		}
		expectRowCounts(t, s, 2, len(moves))
	})
}

func TestCreateGamesLeavesNoOrphanRowsWhenTheDiskIsFull(t *testing.T) {
	s := openTestStore(t, storagetest.MakeSQLitePath(t))
	_, err := s.sqlite.writer.ExecContext(t.Context(), "PRAGMA max_page_count = 300")
	requireNoError(t, err)
	if err := s.CreateGames(t.Context(), service.EncodedGame{ID: "g", Setup: []byte("setup"), Entries: makeLargeMoves(1000)}); err == nil || !strings.Contains(err.Error(), "full") {
		t.Fatalf("CreateGames returned %v, expected a disk-full error", err)
	}
	expectRowCounts(t, s, 0, 0)
}
