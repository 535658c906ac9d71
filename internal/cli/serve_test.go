//go:build unix

package cli

import (
	"bufio"
	"bytes"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestServePrintsURLAllowsBackupAndStopsOnSignal(t *testing.T) {
	directory := t.TempDir()
	db, backupPath := filepath.Join(directory, "games.db"), filepath.Join(directory, "copy.db")
	stdoutReader, out := io.Pipe()
	var logOutput bytes.Buffer
	status := make(chan int)
	go func() {
		defer out.Close()
		status <- Main([]string{"--listen", "127.0.0.1:0", "--db", db, "--table", "pool-8ft", "--link", "Club=https://club.example/?a=1,2",
			"--url", "https://pool.example.com/", "--log-format", "json"}, nil, out, &logOutput)
	}()
	lines := bufio.NewScanner(stdoutReader)
	lines.Scan()
	address := strings.TrimPrefix(lines.Text(), "Baize is ready at ")
	if lines.Scan(); lines.Text() != "Friends can use https://pool.example.com" {
		t.Errorf("got second line %q, expected the public URL", lines.Text())
	}
	for _, c := range []struct{ method, path, expected string }{
		{http.MethodGet, "/", `href="https://club.example/?a=1,2"`},
		{http.MethodGet, "/api/catalog", `"table":"pool-8ft"`},
		{http.MethodPost, "/api/games", `"tokens"`},
	} {
		request, _ := http.NewRequestWithContext(t.Context(), c.method, address+c.path, nil)
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		body, _ := io.ReadAll(response.Body)
		if response.Body.Close(); !strings.Contains(string(body), c.expected) {
			t.Errorf("%s lacks %s: %.300s", c.path, c.expected, body)
		}
	}

	var output bytes.Buffer
	if Main([]string{"backup", "--db", db, backupPath}, nil, &output, &output) != 0 || output.String() != "Games copied: 1\n" {
		t.Errorf("backup printed %q, expected 1 game copied", &output)
	}
	if err := syscall.Kill(os.Getpid(), syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	if actual := <-status; actual != 0 || !strings.Contains(logOutput.String(), `"msg":"stopping"`) {
		t.Errorf("got status %d and log %q, expected 0 and a stopping entry", actual, &logOutput)
	}
}

func TestServeReportsCauseOfStartupFailure(t *testing.T) {
	textFile := filepath.Join(t.TempDir(), "notes.txt")
	if err := os.WriteFile(textFile, bytes.Repeat([]byte("text "), 100), 0o600); err != nil {
		t.Fatal(err)
	}
	for flag, cause := range map[string]string{
		"--link=Club":              "NAME=URL",
		"--url=pool.example.com":   "https://",
		"--table=pool-10ft":        "pool-10ft",
		"--listen=127.0.0.1:99999": "--listen",
		"--db=mysql://127.0.0.1/x": "postgres://",
		"--db=" + textFile:         "not a database",
	} {
		var output bytes.Buffer
		if Main([]string{"serve", "--listen=127.0.0.1:0", "--db=" + textFile, flag}, nil, &output, &output) != 1 || !strings.Contains(output.String(), cause) {
			t.Errorf("%s: got %q, expected status 1 and %q", flag, &output, cause)
		}
	}
}
