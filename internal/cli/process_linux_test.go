package cli

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"database/sql"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/storage"
	"github.com/baize-billiards/baize/web"
)

const (
	childEnvVariable = "BAIZE_TEST_CHILD"
	// version1Backup was written by version 1 of baize backup. It holds version1Game, with 8 moves.
	version1Backup = "../httpserver/testdata/stored/v1/games.db"
	version1Game   = "55oelewvgezvc5kndro6senbgq"
	nobodyID       = 65534
	newGameBody    = `{"game":"9ball","players":[{"name":"A"},{"name":"B"}],"seed":1}`
)

func TestMain(m *testing.M) {
	if os.Getenv(childEnvVariable) != "" {
		newSiteHandler = func([]web.Link) (http.Handler, error) { return http.NotFoundHandler(), nil }
		os.Exit(Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
	}
	os.Exit(m.Run())
}

func requireNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newProcess returns a command that runs baize as a child process. The process is killed when the test ends.
func newProcess(t *testing.T, args ...string) *exec.Cmd {
	process := exec.CommandContext(t.Context(), "/proc/self/exe", args...)
	process.Env = append(os.Environ(), childEnvVariable+"=1")
	return process
}

// dropPrivileges makes file permissions apply to process: under root it runs as nobody, who then owns directory.
func dropPrivileges(t *testing.T, process *exec.Cmd, directory string) *exec.Cmd {
	if os.Geteuid() != 0 {
		return process
	}
	process.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobodyID, Gid: nobodyID}}
	requireNoError(t, os.Chmod(filepath.Dir(directory), 0o755))
	requireNoError(t, filepath.Walk(directory, func(path string, _ os.FileInfo, _ error) error { return os.Chown(path, nobodyID, nobodyID) }))
	return process
}

// expectExit runs process, and fails unless it exits with expectedStatus and prints expectedText.
func expectExit(t *testing.T, process *exec.Cmd, expectedStatus int, expectedText string) string {
	t.Helper()
	var output bytes.Buffer
	process.Stdout, process.Stderr = &output, &output
	requireNoError(t, process.Start())
	timer := time.AfterFunc(30*time.Second, func() { _ = process.Process.Kill() })
	defer timer.Stop()
	_ = process.Wait()
	if status := process.ProcessState.ExitCode(); status != expectedStatus || !strings.Contains(output.String(), expectedText) {
		t.Fatalf("%q exited with status %d and printed %q, expected %d and %q", process.Args[1:], status, &output, expectedStatus, expectedText)
	}
	return output.String()
}

func newServeProcess(t *testing.T, database string) *exec.Cmd {
	return newProcess(t, "serve", "--listen=127.0.0.1:0", "--db="+database)
}

type serverProcess struct {
	t       *testing.T
	process *exec.Cmd
	url     string
	log     bytes.Buffer // readable after stop
}

func startServer(t *testing.T, process *exec.Cmd) *serverProcess {
	t.Helper()
	s := &serverProcess{t: t, process: process}
	process.Stderr = &s.log
	output, err := process.StdoutPipe()
	requireNoError(t, err)
	requireNoError(t, process.Start())
	t.Cleanup(func() { s.stopWithSignal(syscall.SIGKILL) })
	line, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		s.stopWithSignal(syscall.SIGKILL)
		t.Fatalf("the server did not start: %s", &s.log)
	}
	s.url = strings.TrimSpace(strings.TrimPrefix(line, "Baize is ready at "))
	return s
}

func (s *serverProcess) stopWithSignal(signal syscall.Signal) {
	_ = s.process.Process.Signal(signal)
	_ = s.process.Wait()
}

func (s *serverProcess) sendRequest(method, path, body string) (status int, responseBody []byte) {
	s.t.Helper()
	request, err := http.NewRequestWithContext(s.t.Context(), method, s.url+path, strings.NewReader(body))
	requireNoError(s.t, err)
	response, err := http.DefaultClient.Do(request)
	requireNoError(s.t, err)
	defer response.Body.Close()
	responseBody, err = io.ReadAll(response.Body)
	requireNoError(s.t, err)
	return response.StatusCode, responseBody
}

func (s *serverProcess) expectStatus(expected int, method, path, body string) []byte {
	s.t.Helper()
	status, responseBody := s.sendRequest(method, path, body)
	if status != expected {
		s.t.Fatalf("%s %s returned %d %.200s, expected %d", method, path, status, responseBody, expected)
	}
	return responseBody
}

func (s *serverProcess) createGame() api.CreateGameResponse {
	s.t.Helper()
	return parseJSON[api.CreateGameResponse](s.t, string(s.expectStatus(http.StatusCreated, http.MethodPost, "/api/games", newGameBody)))
}

func (s *serverProcess) waitForHealth(expected int) {
	s.t.Helper()
	waitUntil(s.t, fmt.Sprint("/healthz returns ", expected), func() bool {
		status, _ := s.sendRequest(http.MethodGet, "/healthz", "")
		return status == expected
	})
}

func waitUntil(t *testing.T, description string, condition func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !condition(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("timeout waiting until ", description)
		}
	}
}

func waitForOpenFile(t *testing.T, process *exec.Cmd, matches func(path string, info os.FileInfo) bool) {
	t.Helper()
	waitUntil(t, "the process opens the file", func() bool {
		descriptors, _ := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", process.Process.Pid))
		return slices.ContainsFunc(descriptors, func(descriptor string) bool {
			path, _ := os.Readlink(descriptor)
			info, err := os.Stat(descriptor)
			return err == nil && matches(path, info)
		})
	})
}

func interruptProcess(t *testing.T, process *exec.Cmd, signal syscall.Signal) {
	t.Helper()
	requireNoError(t, process.Process.Signal(signal))
	if process.Wait() == nil {
		t.Fatalf("%q succeeded despite %v", process.Args[1:], signal)
	}
}

func readBytes(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	requireNoError(t, err)
	return data
}

// copyFile overwrites destination in place, as cp does, and returns destination.
func copyFile(t *testing.T, source, destination string) string {
	t.Helper()
	requireNoError(t, os.WriteFile(destination, readBytes(t, source), 0o644))
	return destination
}

// snapshotDirectory returns a function that fails if a file in directory was created, changed or deleted since.
func snapshotDirectory(t *testing.T, directory string) (expectUnchanged func()) {
	hashFiles := func() map[string]string {
		entries, err := os.ReadDir(directory)
		requireNoError(t, err)
		hashes := map[string]string{}
		for _, entry := range entries {
			data, _ := os.ReadFile(filepath.Join(directory, entry.Name()))
			hashes[entry.Name()] = fmt.Sprintf("%.4x", sha256.Sum256(data))
		}
		return hashes
	}
	expected := hashFiles()
	return func() {
		t.Helper()
		if actual := hashFiles(); !maps.Equal(actual, expected) {
			t.Errorf("the directory holds %v, expected %v", actual, expected)
		}
	}
}

func openSQL(t *testing.T, database string) *sql.DB {
	driver := "pgx"
	if !storage.IsPostgres(database) {
		driver, database = "sqlite", database+"?_pragma=busy_timeout(30000)"
	}
	db, err := sql.Open(driver, database)
	requireNoError(t, err)
	return db
}

func executeSQL(t *testing.T, database, statements string) {
	t.Helper()
	db := openSQL(t, database)
	defer db.Close()
	_, err := db.ExecContext(t.Context(), statements)
	requireNoError(t, err)
}

func queryInteger(t *testing.T, database, query string) (value int) {
	t.Helper()
	db := openSQL(t, database)
	defer db.Close()
	requireNoError(t, db.QueryRowContext(t.Context(), query).Scan(&value))
	return value
}

func expectRowCount(t *testing.T, database, table string, expected int) {
	t.Helper()
	if actual := queryInteger(t, database, "SELECT count(*) FROM "+table); actual != expected {
		t.Errorf("%s has %d rows, expected %d", table, actual, expected)
	}
}

// createVersion1Database returns a version 1 file with gameCount copies of version1Game, of 11 entries and 65 kB each.
func createVersion1Database(t *testing.T, gameCount int) string {
	path := copyFile(t, version1Backup, filepath.Join(t.TempDir(), "games.db"))
	copiesCTE := fmt.Sprintf(`WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < %d)`, gameCount)
	executeSQL(t, path, copiesCTE+` INSERT INTO games (id, setup) SELECT 'copy' || n, setup FROM copies, games WHERE n > 1;`+
		copiesCTE+` INSERT INTO entries SELECT 'copy' || n, log, seq, body FROM copies, entries WHERE n > 1`)
	return path
}

// crashServer adds gameCount games to database, and kills the server.
func crashServer(t *testing.T, database string, gameCount int) {
	server := startServer(t, newServeProcess(t, database))
	for range gameCount {
		server.createGame()
	}
	server.stopWithSignal(syscall.SIGKILL)
}
