package cli

import (
	"bytes"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/baize-billiards/baize/internal/testing/storagetest"
)

func TestServeRejectsDatabaseWithStaleWAL(t *testing.T) {
	t.Parallel()
	database, directory := storagetest.MakeSQLitePath(t), t.TempDir()
	server := startServer(t, newServeProcess(t, database))
	server.createGame()
	backup := filepath.Join(directory, "backup.db")
	expectExit(t, newProcess(t, "backup", "--db", database, backup), 0, "Games copied: 1")
	server.stopWithSignal(syscall.SIGTERM)
	stoppedCopy := copyFile(t, database, filepath.Join(directory, "stopped.db"))
	crashServer(t, database, 5)
	original := copyFile(t, database, filepath.Join(directory, "original.db"))

	for _, replacement := range []string{backup, version1Backup, stoppedCopy} {
		copyFile(t, replacement, database)
		expectUnchanged := snapshotDirectory(t, filepath.Dir(database))
		expectExit(t, newServeProcess(t, database), 1, "games.db-wal was written for another database file")
		expectExit(t, newProcess(t, "backup", "--db", database, filepath.Join(directory, "new.db")), 1, "stale")
		expectUnchanged()
	}
	copyFile(t, original, database)
	startServer(t, newServeProcess(t, database)).stopWithSignal(syscall.SIGTERM)
	expectRowCount(t, database, "games", 6)
}

// createInvalidDatabases returns the paths of corrupt or foreign databases, each in its own directory, keyed by the expected error text.
func createInvalidDatabases(t *testing.T) map[string]string {
	intact := readBytes(t, version1Backup)
	overwritten := bytes.Clone(intact)
	clear(overwritten[7*4096 : 8*4096]) // the index of entries
	paths := map[string]string{}
	for expectedText, content := range map[string][]byte{
		"not a database": bytes.Repeat([]byte("text "), 100), "image is malformed": intact[:len(intact)/2],
		"is malformed": intact[:len(intact)-100], "malformed": overwritten,
	} {
		paths[expectedText] = storagetest.MakeSQLitePath(t)
		requireNoError(t, os.WriteFile(paths[expectedText], content, 0o600))
	}
	for expectedText, statements := range map[string]string{
		"another program's": `CREATE TABLE notes (body TEXT)`,
		"not a Baize":       `PRAGMA journal_mode = WAL; CREATE TABLE goose_db_version (version_id); INSERT INTO goose_db_version VALUES (1); CREATE TABLE games (title)`,
	} {
		paths[expectedText] = storagetest.MakeSQLitePath(t)
		executeSQL(t, paths[expectedText], statements)
	}
	return paths
}

func TestDatabaseCommandsRejectInvalidDatabaseAndLeaveItUnchanged(t *testing.T) {
	t.Parallel()
	for expectedText, path := range createInvalidDatabases(t) {
		t.Run(expectedText, func(t *testing.T) {
			target := copyFile(t, version1Backup, filepath.Join(filepath.Dir(path), "target.db"))
			defer snapshotDirectory(t, filepath.Dir(path))()
			expectExit(t, newProcess(t, "backup", "--db", path, path+".copy"), 1, expectedText)
			expectExit(t, newServeProcess(t, path), 1, expectedText)
			expectExit(t, newProcess(t, "restore", path, "--db", target), 1, expectedText)
			expectExit(t, newProcess(t, "prune", "--older-than=1ms", "--db", path), 1, expectedText)
		})
	}
}

func TestServeRejectsSecondServerOnOneSQLiteFile(t *testing.T) {
	t.Parallel()
	database, link := storagetest.MakeSQLitePath(t), filepath.Join(t.TempDir(), "link.db")
	requireNoError(t, os.Symlink(database, link))
	first := startServer(t, newServeProcess(t, link)) // The link's target does not exist yet.
	for _, path := range []string{link, "games.db"} {
		second := newServeProcess(t, path)
		second.Dir = filepath.Dir(database)
		expectExit(t, second, 1, "in use by another running baize server")
	}
	game := first.createGame()
	first.stopWithSignal(syscall.SIGKILL)
	startServer(t, newServeProcess(t, database)).expectStatus(http.StatusOK, http.MethodGet, "/api/games/"+game.ID, "")
}

func TestServeMigratesVersion1AndDeletesItsOrphanRows(t *testing.T) {
	t.Parallel()
	storagetest.RunOnEachBackend(t, func(t *testing.T, database string) {
		expectExit(t, newProcess(t, "backup", "--db", version1Backup, database), 0, "Games copied: 1")
		expectRowCount(t, database, "goose_db_version WHERE version_id > 1", 0)
		executeSQL(t, database, `INSERT INTO entries SELECT 'orphan', log, seq, body FROM entries`)
		startServer(t, newServeProcess(t, database)).expectStatus(http.StatusOK, http.MethodGet, "/api/games/"+version1Game+"/replay", "")
		expectRowCount(t, database, "entries", 11)
	})
}

func TestHealthIs503WhileTheDiskIsFull(t *testing.T) {
	t.Parallel()
	database := storagetest.MakeSQLitePath(t)
	server := startServer(t, newServeProcess(t, database))
	limitFileSize := func(byteCount uint64) {
		requireNoError(t, unix.Prlimit(server.process.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: byteCount, Max: unix.RLIM_INFINITY}, nil))
	}
	server.waitForHealth(http.StatusOK)
	limitFileSize(1)
	server.waitForHealth(http.StatusServiceUnavailable)
	server.expectStatus(http.StatusServiceUnavailable, http.MethodPost, "/api/games", newGameBody)
	limitFileSize(unix.RLIM_INFINITY)
	server.waitForHealth(http.StatusOK)
	server.createGame()
	expectRowCount(t, database, "games", 1)
	expectRowCount(t, database, "entries", 1)
}

// startServerOnTmpfs runs a server on a 2 MB tmpfs in a mount namespace, and returns the mount's path through /proc.
func startServerOnTmpfs(t *testing.T) (server *serverProcess, directory string) {
	const mountScript = `mount -t tmpfs -o size=2m none "$0" && exec "$@"`
	directory = t.TempDir()
	if output, err := exec.CommandContext(t.Context(), "unshare", "-rm", "sh", "-c", mountScript, directory, "true").CombinedOutput(); err != nil {
		t.Skipf("needs a user namespace in which to mount a tmpfs: %v %s", err, output)
	}
	executable, err := os.Executable()
	requireNoError(t, err)
	process := exec.CommandContext(t.Context(), "unshare", "-rm", "sh", "-c", mountScript, directory,
		executable, "serve", "--listen=127.0.0.1:0", "--db="+directory+"/games.db")
	process.Env = append(os.Environ(), childEnvVariable+"=1")
	server = startServer(t, process)
	return server, fmt.Sprintf("/proc/%d/root%s", process.Process.Pid, directory)
}

func TestImportThatFillsTheDiskReleasesItsSpace(t *testing.T) {
	t.Parallel()
	server, directory := startServerOnTmpfs(t)
	for range 5 {
		server.createGame()
	}
	record := strings.TrimSpace(string(readBytes(t, filepath.Dir(version1Backup)+"/record.json"))) + "\n"
	server.expectStatus(http.StatusServiceUnavailable, http.MethodPost, "/api/records", strings.Repeat(record, 45))
	server.expectStatus(http.StatusOK, http.MethodGet, "/healthz", "")
	server.createGame()

	if os.WriteFile(directory+"/filler", make([]byte, 2<<20), 0o600) == nil {
		t.Fatal("the file system is not full")
	}
	server.waitForHealth(http.StatusServiceUnavailable)
	requireNoError(t, os.Remove(directory+"/filler"))
	server.waitForHealth(http.StatusOK)
}

func TestHealthIs503WhileTheFileIsReadOnly(t *testing.T) {
	t.Parallel()
	database := storagetest.MakeSQLitePath(t)
	server := startServer(t, newServeProcess(t, database))
	game := server.createGame()
	server.stopWithSignal(syscall.SIGTERM)
	requireNoError(t, os.Chmod(database, 0o444))
	server = startServer(t, dropPrivileges(t, newServeProcess(t, database), filepath.Dir(database)))
	server.expectStatus(http.StatusServiceUnavailable, http.MethodGet, "/healthz", "")
	server.expectStatus(http.StatusOK, http.MethodGet, "/api/games/"+game.ID, "")
	requireNoError(t, os.Chmod(database, 0o644))
	server.waitForHealth(http.StatusOK)
	server.createGame()
}

func TestHealthIs503WhileTheFileIsMoved(t *testing.T) {
	t.Parallel()
	database := storagetest.MakeSQLitePath(t)
	server := startServer(t, newServeProcess(t, database))
	requireNoError(t, os.Rename(database, database+".moved"))
	server.expectStatus(http.StatusServiceUnavailable, http.MethodGet, "/healthz", "")
	server.expectStatus(http.StatusServiceUnavailable, http.MethodPost, "/api/games", newGameBody)
	requireNoError(t, os.Rename(database+".moved", database))
	server.waitForHealth(http.StatusOK)
}

func TestHealthIs503WhilePostgreSQLIsReadOnly(t *testing.T) {
	t.Parallel()
	administratorURL := storagetest.CreatePostgresSchema(t)
	database, err := url.Parse(administratorURL)
	requireNoError(t, err)
	role := database.Query().Get("search_path")
	database.User = url.UserPassword(role, role)
	storagetest.ExecuteSQL(t, administratorURL, fmt.Sprintf(`CREATE ROLE %[1]s LOGIN PASSWORD '%[1]s'; GRANT ALL ON SCHEMA %[1]s TO %[1]s`, role))
	t.Cleanup(func() {
		storagetest.ExecuteSQL(t, administratorURL, fmt.Sprintf(`DROP OWNED BY %[1]s; DROP ROLE %[1]s`, role))
	})

	server := startServer(t, newServeProcess(t, database.String()))
	server.waitForHealth(http.StatusOK)
	storagetest.ExecuteSQL(t, administratorURL, "ALTER ROLE "+role+" SET default_transaction_read_only = on")
	storagetest.TerminateConnections(t, administratorURL)
	server.waitForHealth(http.StatusServiceUnavailable)
	server.stopWithSignal(syscall.SIGTERM)

	server = startServer(t, newServeProcess(t, database.String()))
	server.expectStatus(http.StatusServiceUnavailable, http.MethodPost, "/api/games", newGameBody)
	server.expectStatus(http.StatusServiceUnavailable, http.MethodGet, "/healthz", "")
	storagetest.ExecuteSQL(t, administratorURL, "ALTER ROLE "+role+" RESET default_transaction_read_only")
	server.createGame()
	server.waitForHealth(http.StatusOK)
}

func TestDatabaseArgumentIsRejectedWithoutPrintingItsPassword(t *testing.T) {
	t.Chdir(t.TempDir())
	source := filepath.Join(t.TempDir(), "games.db")
	startServer(t, newServeProcess(t, source)).stopWithSignal(syscall.SIGTERM)
	defer snapshotDirectory(t, ".")()
	// A PostgreSQL connection goes to a socket in an empty directory.
	socketDirectory := t.TempDir()
	host := url.QueryEscape(socketDirectory)
	for _, argument := range []string{
		"host=" + socketDirectory + " password=hunter2", "POSTGRES://u:hunter2@" + host + "/db", "postgres://u:a@hunter2@" + host + "/db",
		"postgres://u:hunter2", "host=" + socketDirectory + " user= password=hunter2", "u:hunter2@localhost/db", ":memory:", "sqlite:x",
	} {
		for _, args := range [][]string{
			{"serve", "--listen=127.0.0.1:0", "--db", argument}, {"backup", "--db", source, argument}, {"backup", "--db", argument, "copy.db"},
			{"restore", source, "--db", argument}, {"prune", "--older-than=1d", "--db", argument},
		} {
			if output := expectExit(t, newProcess(t, args...), 1, "baize: "); strings.Contains(output, "hunter2") {
				t.Errorf("%q printed %q, expected no password", args, output)
			}
		}
		if _, output, status := runCommand(t, "", "serve", argument); status != 2 || strings.Contains(output, "hunter2") {
			t.Errorf("%q without --db exited with status %d and printed %q, expected 2 and no password", argument, status, output)
		}
	}
}

func TestServeAcceptsAKeywordConnectionStringAndDoesNotLogIt(t *testing.T) {
	database := storagetest.CreatePostgresSchema(t)
	parsedURL, err := url.Parse(database)
	requireNoError(t, err)
	password, hasPassword := parsedURL.User.Password()
	if !hasPassword {
		password = "hunter2"
	}
	t.Chdir(t.TempDir())
	server := startServer(t, newServeProcess(t, fmt.Sprintf("host=%s port='%s' user=%s password='%s' dbname=%s search_path=%s", parsedURL.Hostname(),
		parsedURL.Port(), parsedURL.User.Username(), password, strings.TrimPrefix(parsedURL.Path, "/"), parsedURL.Query().Get("search_path"))))
	server.createGame()
	if server.stopWithSignal(syscall.SIGTERM); strings.Contains(server.log.String(), "password") {
		t.Errorf("got log %q, expected no password", &server.log)
	}
	expectRowCount(t, database, "games", 1)
}

func TestServeDoesNotMigrateAFileThatAnotherProcessHasOpen(t *testing.T) {
	t.Parallel()
	database := copyFile(t, version1Backup, storagetest.MakeSQLitePath(t))
	version1Server := openSQL(t, database) // Like a version 1 server, it holds SQLite's own lock and no server lock.
	_, err := version1Server.ExecContext(t.Context(), `PRAGMA journal_mode = WAL; SELECT count(*) FROM games`)
	requireNoError(t, err)
	expectExit(t, newServeProcess(t, database), 1, fmt.Sprintf("in use by process %d", os.Getpid()))
	requireNoError(t, version1Server.Close())
	expectRowCount(t, database, "goose_db_version WHERE version_id > 1", 0)
}
