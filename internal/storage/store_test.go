package storage

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/baize-billiards/baize/internal/service"
	"github.com/baize-billiards/baize/internal/testing/storagetest"
)

func openTestStore(t testing.TB, database string) *Store {
	t.Helper()
	s, err := OpenStore(t.Context(), database)
	requireNoError(t, err)
	t.Cleanup(func() { requireNoError(t, s.Close()) })
	return s
}

func requireNoError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func makeEntries(log service.LogKind, from, to int) (entries []service.EncodedEntry) {
	for seq := from; seq < to; seq++ {
		entries = append(entries, service.EncodedEntry{Log: log, Seq: seq, Body: fmt.Appendf(nil, "%d:%d \x00\xff", log, seq)})
	}
	return entries
}

func expectEntries(t *testing.T, expected []service.EncodedEntry) func([]service.EncodedEntry, error) {
	return func(actual []service.EncodedEntry, err error) {
		t.Helper()
		requireNoError(t, err)
		if !reflect.DeepEqual(actual, expected) {
			t.Errorf("got %v, expected %v", actual, expected)
		}
	}
}

func TestReadMethodsReturnEntriesInOrderOnAnotherConnection(t *testing.T) {
	storagetest.RunOnEachBackend(t, func(t *testing.T, database string) {
		ctx, writer := t.Context(), openTestStore(t, database)
		requireNoError(t, writer.CreateGame("g", []byte("setup"), makeEntries(service.MoveLog, 0, 2)...))
		requireNoError(t, writer.CreateGame("other", []byte("x"), makeEntries(service.MoveLog, 0, 20)...))
		for _, e := range slices.Concat(makeEntries(service.ChatLog, 0, 3), makeEntries(service.MoveLog, 2, 12), makeEntries(service.SeatLog, 0, 1)) {
			requireNoError(t, writer.AppendEntry("g", e))
		}

		s := openTestStore(t, database)
		if setup, err := s.ReadSetup(ctx, "g"); err != nil || string(setup) != "setup" {
			t.Errorf("ReadSetup returned %q, %v; expected the stored setup", setup, err)
		}
		if _, err := s.ReadSetup(ctx, "G"); !errors.Is(err, service.ErrNotFound) {
			t.Errorf("ReadSetup of an unknown game returned %v, expected service.ErrNotFound", err)
		}
		expectEntries(t, makeEntries(service.MoveLog, 8, 11))(s.ReadEntries(ctx, "g", service.MoveLog, 8, 3))
		expectEntries(t, makeEntries(service.MoveLog, 9, 12))(s.ReadLastEntries(ctx, "g", service.MoveLog, 3))
		expectEntries(t, makeEntries(service.SeatLog, 0, 1))(s.ReadLastEntries(ctx, "g", service.SeatLog, 3))
		expectEntries(t, slices.Concat(makeEntries(service.MoveLog, 9, 12), makeEntries(service.ChatLog, 2, 3)))(s.ReadEntriesSince(ctx, "g", service.LogLengths{9, 1, 2}))
		expectEntries(t, nil)(s.ReadEntriesSince(ctx, "g", service.LogLengths{12, 1, 3}))
	})
}

func TestAppendEntrySucceedsForExactlyOneConcurrentWriter(t *testing.T) {
	storagetest.RunOnEachBackend(t, func(t *testing.T, database string) {
		const gameCount, writerCount = 40, 6
		nodes := []*Store{openTestStore(t, database), openTestStore(t, database)}
		for game := range gameCount {
			requireNoError(t, nodes[0].CreateGame(fmt.Sprint(game), []byte("setup")))
		}
		var results [gameCount][writerCount]error
		var writers sync.WaitGroup
		for writerIndex := range writerCount {
			for game := range gameCount {
				writers.Go(func() {
					results[game][writerIndex] = nodes[writerIndex%2].AppendEntry(fmt.Sprint(game), service.EncodedEntry{Log: service.MoveLog, Seq: 0, Body: []byte{byte(writerIndex)}})
				})
			}
		}
		writers.Wait()
		for game, errs := range results {
			stored, err := nodes[0].ReadEntries(t.Context(), fmt.Sprint(game), service.MoveLog, 0, 10)
			requireNoError(t, err)
			for writerIndex, err := range errs {
				if isStored := int(stored[0].Body[0]) == writerIndex; isStored && err != nil || !isStored && !errors.Is(err, service.ErrConflict) {
					t.Errorf("game %d stored writer %d's move, but AppendEntry returned to writer %d: %v", game, stored[0].Body[0], writerIndex, err)
				}
			}
		}
	})
}

func TestReadListedGameIDsOmitsExpiredAndRemovedListings(t *testing.T) {
	storagetest.RunOnEachBackend(t, func(t *testing.T, database string) {
		s, now := openTestStore(t, database), time.Unix(1e9, 0)
		for game, minutes := range map[string]time.Duration{"expired": -1, "older": 1, "newer": 2, "removed": 3} {
			requireNoError(t, s.CreateGame(game, []byte("x")))
			requireNoError(t, s.SetListingExpiry(game, now.Add(minutes*time.Minute)))
		}
		requireNoError(t, s.SetListingExpiry("removed", time.Time{}))
		if actual, err := s.ReadListedGameIDs(t.Context(), now, 10); err != nil || !slices.Equal(actual, []string{"newer", "older"}) {
			t.Errorf("got %v, %v; expected [newer older]", actual, err)
		}
	})
}

func TestOpenStoreRejectsANewerSchema(t *testing.T) {
	storagetest.RunOnEachBackend(t, func(t *testing.T, database string) {
		_, err := openTestStore(t, database).reader.ExecContext(t.Context(), `INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, true)`)
		requireNoError(t, err)
		if _, err := OpenStore(t.Context(), database); err == nil || !strings.Contains(err.Error(), "999") {
			t.Errorf("got %v, expected an error that names the version", err)
		}
	})
}

func TestBackUpDatabaseCopiesEveryGameBetweenBackends(t *testing.T) {
	storagetest.RunOnEachBackend(t, func(t *testing.T, from string) {
		source := openTestStore(t, from)
		entries := slices.Concat(makeEntries(service.MoveLog, 0, maxBatchWrites+5), makeEntries(service.ChatLog, 0, 2))
		requireNoError(t, source.CreateGame("g", []byte("setup"), entries...))
		requireNoError(t, source.CreateGame("unplayed", []byte("setup")))
		storagetest.RunOnEachBackend(t, func(t *testing.T, to string) {
			if gameCount, err := BackUpDatabase(t.Context(), from, to); err != nil || gameCount != 2 {
				t.Fatalf("copied %d games, %v; expected 2", gameCount, err)
			}
			expectEntries(t, entries)(openTestStore(t, to).ReadEntriesSince(t.Context(), "g", service.LogLengths{}))
			if _, err := BackUpDatabase(t.Context(), from, to); err == nil || !strings.Contains(err.Error(), "already") {
				t.Errorf("a second backup to the same destination returned %v, expected an error", err)
			}
		})
	})
}

func TestBackUpDatabaseCreatesNoFileForAMissingSource(t *testing.T) {
	directory := t.TempDir()
	if _, err := BackUpDatabase(t.Context(), filepath.Join(directory, "typo.db"), filepath.Join(directory, "copy.db")); err == nil {
		t.Error("got nil, expected an error")
	}
	if files, _ := os.ReadDir(directory); len(files) > 0 {
		t.Errorf("the directory contains %v, expected no files", files)
	}
}

func TestOpenStoreAcceptsSpecialCharactersInThePath(t *testing.T) {
	file := filepath.Join(t.TempDir(), "new directory", "100% pool #1.db")
	requireNoError(t, openTestStore(t, file).CreateGame("g", []byte("x")))
	_, err := os.Stat(file)
	requireNoError(t, err)
}

func TestSQLiteFlushesEveryCommit(t *testing.T) {
	var mode string
	var synchronous, fullfsync int
	writer := openTestStore(t, storagetest.MakeSQLitePath(t)).backend.(*sqliteBackend).writer
	requireNoError(t, writer.QueryRowContext(t.Context(), `SELECT * FROM pragma_journal_mode, pragma_synchronous, pragma_fullfsync`).Scan(&mode, &synchronous, &fullfsync))
	if mode != "wal" || synchronous != 2 || fullfsync != 1 {
		t.Errorf("journal_mode = %s, synchronous = %d and fullfsync = %d; expected wal, 2 (FULL) and 1", mode, synchronous, fullfsync)
	}
}

func TestAppendEntryFailsWithoutDataLossOnAFullDisk(t *testing.T) {
	s := openTestStore(t, storagetest.MakeSQLitePath(t))
	setMaxPageCount := func(pageCount int) {
		_, err := s.sqlite.writer.ExecContext(t.Context(), fmt.Sprintf("PRAGMA max_page_count = %d", pageCount))
		requireNoError(t, err)
	}
	requireNoError(t, s.CreateGame("g", []byte("x"), makeEntries(service.MoveLog, 0, 2)...))
	largeEntry := service.EncodedEntry{Log: service.MoveLog, Seq: 2, Body: make([]byte, 100_000)}
	setMaxPageCount(1)
	if err := s.AppendEntry("g", largeEntry); err == nil || !strings.Contains(err.Error(), "full") {
		t.Fatalf("got %v, expected a disk-full error", err)
	}
	expectEntries(t, makeEntries(service.MoveLog, 0, 2))(s.ReadEntriesSince(t.Context(), "g", service.LogLengths{}))
	setMaxPageCount(1000)
	requireNoError(t, s.AppendEntry("g", largeEntry))
}

// eventRecorder is a Listener that sends a description of each call to the channel.
type eventRecorder chan string

func (recorder eventRecorder) HandleGameChange(game string) { recorder <- "change " + game }
func (recorder eventRecorder) HandleConnect()               { recorder <- "connect" }
func (recorder eventRecorder) HandleSignal(game, _ string, data []byte) {
	recorder <- "signal " + game + " " + string(data)
}

// waitForEvent skips other events, since all tests on one PostgreSQL database share the notification channel.
func (recorder eventRecorder) waitForEvent(t *testing.T, expected string) {
	t.Helper()
	for timeout := time.After(time.Minute); ; {
		select {
		case actual := <-recorder:
			if actual == expected {
				return
			}
		case <-timeout:
			t.Fatalf("timed out waiting for the event %q", expected)
		}
	}
}

func TestBusResumesDeliveryAfterReconnecting(t *testing.T) {
	database := storagetest.CreatePostgresSchema(t)
	a, b := openTestStore(t, database), openTestStore(t, database)
	requireNoError(t, a.CreateGame("g", []byte("setup")))
	events := make(eventRecorder, 1<<20)
	var running sync.WaitGroup
	t.Cleanup(running.Wait)
	running.Go(func() { a.Bus().Run(t.Context(), make(eventRecorder, 1<<20), slog.New(slog.DiscardHandler)) })
	running.Go(func() { b.Bus().Run(t.Context(), events, slog.New(slog.DiscardHandler)) })
	events.waitForEvent(t, "connect")
	a.Bus().PublishSignal("g", []byte("two words"))
	events.waitForEvent(t, "signal g two words")

	storagetest.TerminateConnections(t, database)
	events.waitForEvent(t, "connect")
	if err := a.AppendEntry("g", service.EncodedEntry{Log: service.MoveLog, Seq: 0, Body: []byte("x")}); err != nil { // The first attempt may use the closed connection.
		requireNoError(t, a.AppendEntry("g", service.EncodedEntry{Log: service.MoveLog, Seq: 0, Body: []byte("x")}))
	}
	events.waitForEvent(t, "change g")

	requireNoError(t, a.CreateGame("deleted", []byte("setup")))
	if err := a.DeleteGame("deleted"); err != nil { // The first attempt may use a closed connection.
		requireNoError(t, a.DeleteGame("deleted"))
	}
	events.waitForEvent(t, "change deleted")
}

// BenchmarkAppendEntry measures durable appends of a typical move from many games concurrently.
func BenchmarkAppendEntry(b *testing.B) {
	for name, createDatabase := range map[string]func(testing.TB) string{"SQLite": storagetest.MakeSQLitePath, "PostgreSQL": storagetest.CreatePostgresSchema} {
		b.Run(name, func(b *testing.B) {
			s, body := openTestStore(b, createDatabase(b)), []byte(strings.Repeat("0.123456, ", 400))
			var gameCount atomic.Int64
			b.SetParallelism(64)
			b.ResetTimer()
			b.RunParallel(func(pb *testing.PB) {
				game := fmt.Sprint(gameCount.Add(1))
				if err := s.CreateGame(game, body); err != nil {
					b.Error(err)
				}
				for seq := 0; pb.Next(); seq++ {
					if err := s.AppendEntry(game, service.EncodedEntry{Log: service.MoveLog, Seq: seq, Body: body}); err != nil {
						b.Error(err)
					}
				}
			})
		})
	}
}
