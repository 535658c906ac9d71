package cli

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/baize-billiards/baize/internal/testing/storagetest"
)

var stopSignals = []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGKILL}

func TestBackupOnlyReadsItsSource(t *testing.T) {
	t.Parallel()
	for name, prepare := range map[string]func(t *testing.T, database string){
		"stopped": func(t *testing.T, database string) {
			crashServer(t, database, 3)
			startServer(t, newServeProcess(t, database)).stopWithSignal(syscall.SIGTERM)
		},
		"crashed": func(t *testing.T, database string) { crashServer(t, database, 3) },
		"crashed, without -shm": func(t *testing.T, database string) {
			crashServer(t, database, 3)
			requireNoError(t, os.Remove(database+"-shm"))
		},
	} {
		t.Run(name, func(t *testing.T) {
			database, outputDirectory := storagetest.MakeSQLitePath(t), t.TempDir()
			prepare(t, database)
			sourceDirectory := filepath.Dir(database)
			defer snapshotDirectory(t, sourceDirectory)()
			expectExit(t, newProcess(t, "backup", "--db", database, outputDirectory+"/first.db"), 0, "Games copied: 3")

			requireNoError(t, os.Chmod(sourceDirectory, 0o555))
			defer func() { requireNoError(t, os.Chmod(sourceDirectory, 0o755)) }()
			unprivileged := dropPrivileges(t, newProcess(t, "backup", "--db", database, outputDirectory+"/second.db"), outputDirectory)
			expectExit(t, unprivileged, 0, "Games copied: 3")
		})
	}
}

func TestBackupRejectsDestinationWithExistingWAL(t *testing.T) {
	t.Parallel()
	destination := storagetest.MakeSQLitePath(t)
	crashServer(t, destination, 1)
	requireNoError(t, os.Remove(destination))
	expectExit(t, newProcess(t, "backup", "--db", createVersion1Database(t, 1), destination), 1, "games.db-wal exists already")
}

// interruptCopyToFile sends signal once the process has opened its temporary file, which is long before a large copy completes.
func interruptCopyToFile(t *testing.T, signal syscall.Signal, args ...string) {
	process := newProcess(t, args...)
	requireNoError(t, process.Start())
	waitForOpenFile(t, process, func(path string, _ os.FileInfo) bool { return strings.HasSuffix(path, ".partial (deleted)") })
	interruptProcess(t, process, signal)
}

func TestBackupAndRestoreToAFileChangeNothingWhenInterrupted(t *testing.T) {
	t.Parallel()
	source, database := createVersion1Database(t, 500), storagetest.MakeSQLitePath(t)
	crashServer(t, database, 2)
	destination := filepath.Join(filepath.Dir(database), "copy.db")
	expectUnchanged := snapshotDirectory(t, filepath.Dir(database))
	for _, signal := range stopSignals {
		interruptCopyToFile(t, signal, "backup", "--db", source, destination)
		interruptCopyToFile(t, signal, "restore", "--db", database, source)
		expectUnchanged()
	}
	expectExit(t, newProcess(t, "backup", "--db", source, destination), 0, "Games copied: 500")
	expectRowCount(t, destination, "entries", 5500)
}

// interruptCopyToPostgres sends signal while a trigger blocks the insertion of the entries of the game copy60.
func interruptCopyToPostgres(t *testing.T, database string, signal syscall.Signal, args ...string) {
	executeSQL(t, database, `CREATE OR REPLACE FUNCTION block_insert() RETURNS trigger LANGUAGE plpgsql AS
			'BEGIN PERFORM pg_advisory_xact_lock(hashtext(current_schema())); RETURN NEW; END';
		CREATE OR REPLACE TRIGGER block_insert BEFORE INSERT ON entries FOR EACH ROW WHEN (NEW.game = 'copy60') EXECUTE FUNCTION block_insert()`)
	blocker := openSQL(t, database)
	defer blocker.Close()
	_, err := blocker.ExecContext(t.Context(), `SELECT pg_advisory_lock(hashtext(current_schema()))`)
	requireNoError(t, err)
	process := newProcess(t, args...)
	requireNoError(t, process.Start())
	waitUntil(t, "the copy blocks", func() bool {
		return queryInteger(t, database, `SELECT count(*) FROM pg_stat_activity WHERE application_name = current_schema() AND wait_event = 'advisory'`) > 0
	})
	interruptProcess(t, process, signal)
	_, err = blocker.ExecContext(t.Context(), `SELECT pg_advisory_unlock_all()`)
	requireNoError(t, err)
	waitUntil(t, "the copy's transaction ends", func() bool {
		return queryInteger(t, database, `SELECT count(*) FROM pg_locks WHERE relation = 'entries'::regclass`) == 0
	})
}

func TestBackupAndRestoreToPostgreSQLChangeNothingWhenInterrupted(t *testing.T) {
	t.Parallel()
	source, database := createVersion1Database(t, 60), storagetest.CreatePostgresSchema(t)
	crashServer(t, database, 0)
	for _, signal := range stopSignals {
		interruptCopyToPostgres(t, database, signal, "backup", "--db", source, database)
		expectRowCount(t, database, "games", 0)
		expectRowCount(t, database, "entries", 0)
	}
	expectExit(t, newProcess(t, "backup", "--db", source, database), 0, "Games copied: 60")
	crashServer(t, database, 1)
	interruptCopyToPostgres(t, database, syscall.SIGKILL, "restore", "--db", database, source)
	expectRowCount(t, database, "games", 61)
	expectRowCount(t, database, "entries", 661)
}
