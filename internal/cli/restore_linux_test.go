package cli

import (
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/baize-billiards/baize/internal/storage"
	"github.com/baize-billiards/baize/internal/testing/storagetest"
)

// restoreVersion1 restores version1Backup over database, and returns the location of the previous database.
func restoreVersion1(t *testing.T, database string) string {
	t.Helper()
	words := strings.Fields(expectExit(t, newProcess(t, "restore", version1Backup, "--db", database), 0, "Games restored: 1\nThe previous database is kept"))
	previous := words[len(words)-1]
	if !storage.IsPostgres(database) {
		return previous
	}
	t.Cleanup(func() { storagetest.ExecuteSQL(t, database, "DROP SCHEMA "+previous+" CASCADE") })
	previousURL, err := url.Parse(database)
	requireNoError(t, err)
	query := previousURL.Query()
	query.Set("search_path", previous)
	previousURL.RawQuery = query.Encode()
	return previousURL.String()
}

func TestRestoreReplacesAStoppedDatabaseAndKeepsThePreviousOne(t *testing.T) {
	t.Parallel()
	storagetest.RunOnEachBackend(t, func(t *testing.T, database string) {
		server := startServer(t, newServeProcess(t, database))
		game := server.createGame()
		expectExit(t, newProcess(t, "restore", version1Backup, "--db", database), 1, "in use")
		server.expectStatus(http.StatusNotFound, http.MethodGet, "/api/games/"+version1Game, "")
		server.stopWithSignal(syscall.SIGKILL)

		previous := restoreVersion1(t, database)
		server = startServer(t, newServeProcess(t, database))
		server.expectStatus(http.StatusOK, http.MethodGet, "/api/games/"+version1Game, "")
		server.expectStatus(http.StatusNotFound, http.MethodGet, "/api/games/"+game.ID, "")
		expectRowCount(t, database, "entries", 11)
		if !storage.IsPostgres(previous) {
			previous = copyFile(t, previous, storagetest.MakeSQLitePath(t)) // The WAL was checkpointed, so the main file is complete.
		}
		startServer(t, newServeProcess(t, previous)).expectStatus(http.StatusOK, http.MethodGet, "/api/games/"+game.ID, "")
	})
}

func TestRestoreCreatesAMissingDatabase(t *testing.T) {
	t.Parallel()
	storagetest.RunOnEachBackend(t, func(t *testing.T, database string) {
		if output := expectExit(t, newProcess(t, "restore", version1Backup, "--db", database), 0, "Games restored: 1"); strings.Contains(output, "previous") {
			t.Errorf("got %q, expected no previous database", output)
		}
		expectRowCount(t, database, "entries", 11)
	})
}

func TestRestoreKeepsADamagedDatabaseAndItsWALUnchanged(t *testing.T) {
	t.Parallel()
	database := storagetest.MakeSQLitePath(t)
	crashServer(t, database, 2)
	requireNoError(t, os.WriteFile(database, []byte("damaged"), 0o600))
	expectedWAL := string(readBytes(t, database+"-wal"))
	previous := restoreVersion1(t, database)
	if string(readBytes(t, previous)) != "damaged" || string(readBytes(t, previous+"-wal")) != expectedWAL {
		t.Error("the previous files changed")
	}
	startServer(t, newServeProcess(t, database)).expectStatus(http.StatusOK, http.MethodGet, "/api/games/"+version1Game, "")
}

func TestRestoreKeepsTheSymbolicLinkOwnerAndPermissions(t *testing.T) {
	t.Parallel()
	database, link := createVersion1Database(t, 2), storagetest.MakeSQLitePath(t)
	requireNoError(t, os.Symlink(database, link))
	requireNoError(t, os.Chmod(database, 0o640))
	serve := dropPrivileges(t, newServeProcess(t, database), filepath.Dir(database))
	restoreVersion1(t, link)
	if info, err := os.Stat(database); err != nil || info.Mode().Perm() != 0o640 {
		t.Errorf("the file is %v, %v; expected mode 0640", info, err)
	}
	startServer(t, serve).createGame()
	expectRowCount(t, link, "games", 2)
}

func TestRestoreRejectsIncompleteBackup(t *testing.T) {
	t.Parallel()
	storagetest.RunOnEachBackend(t, func(t *testing.T, database string) {
		crashServer(t, database, 2)
		for statement, expectedText := range map[string]string{
			`DELETE FROM entries`:                                      "no seats",
			`DELETE FROM entries WHERE log = 0 AND seq = 3`:            "a gap in a log",
			`UPDATE entries SET body = zeroblob(100) WHERE seq = 7`:    "an invalid entry",
			`UPDATE goose_db_version SET version_id = 99 WHERE id = 2`: "version 99",
		} {
			backup := createVersion1Database(t, 1)
			executeSQL(t, backup, statement)
			expectExit(t, newProcess(t, "restore", backup, "--db", database), 1, expectedText)
		}
		expectExit(t, newProcess(t, "restore", writeTempFile(t, "empty.db", ""), "--db", database), 1, "no Baize tables")
		expectExit(t, newProcess(t, "restore", storagetest.MakeSQLitePath(t), "--db", database), 1, "no such file")
		expectRowCount(t, database, "games", 2)
	})
}

func TestRestoreRejectsUnsuitableTarget(t *testing.T) {
	t.Parallel()
	foreignDatabase, database := storagetest.MakeSQLitePath(t), createVersion1Database(t, 2)
	executeSQL(t, foreignDatabase, `CREATE TABLE notes (body TEXT)`)
	expectExit(t, newProcess(t, "restore", version1Backup, "--db", foreignDatabase), 1, "another program's")
	expectExit(t, newProcess(t, "restore", database, "--db", database), 1, "both the backup and the database")

	// A version 1 server has the file open, but no server lock.
	db := openSQL(t, database)
	defer db.Close()
	_, err := db.ExecContext(t.Context(), `SELECT count(*) FROM games`)
	requireNoError(t, err)
	expectExit(t, newProcess(t, "restore", version1Backup, "--db", database), 1, "in use by process")
}
