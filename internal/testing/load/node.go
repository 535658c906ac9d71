// Package load runs real server processes on loopback and plays many games on them, for latency measurements and crash tests.
package load

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strconv"
	"strings"

	"github.com/baize-billiards/baize/internal/cli"
)

const childEnvironmentVariable = "BAIZE_LOAD_NODE"

// ServeIfChild runs the baize command and exits if StartNode started this process. Call it first in main.
func ServeIfChild() {
	if os.Getenv(childEnvironmentVariable) == "" {
		return
	}
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin) // The pipe closes when the parent exits, so no server is orphaned.
		os.Exit(1)
	}()
	os.Exit(cli.Main(os.Args[1:], strings.NewReader(""), os.Stdout, os.Stderr))
}

// Node is a child process that runs `baize serve`.
type Node struct {
	URL     string
	process *exec.Cmd
}

// StartNode starts a server on a free loopback port. It trusts X-Forwarded-For, so that one caller can simulate many clients.
func StartNode(ctx context.Context, database string) (*Node, error) {
	executable, err := os.Executable()
	if err != nil {
		return nil, err
	}
	n := &Node{process: exec.CommandContext(ctx, executable, "serve", "--listen=127.0.0.1:0", "--proxy", "--log-level=warn")}
	n.process.Env, n.process.Stderr = append(os.Environ(), childEnvironmentVariable+"=1", "BAIZE_DB="+database), os.Stderr
	_, stdinErr := n.process.StdinPipe()
	stdout, stdoutErr := n.process.StdoutPipe()
	if err := errors.Join(stdinErr, stdoutErr, n.process.Start()); err != nil {
		return nil, err
	}
	line, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		return nil, fmt.Errorf("the server did not start: %w", n.process.Wait())
	}
	n.URL = strings.TrimSpace(line[strings.LastIndex(line, " "):])
	return n, nil
}

// KillProcess sends SIGKILL to the process and waits for it to exit.
func (n *Node) KillProcess() {
	_ = n.process.Process.Kill()
	_ = n.process.Wait()
}

// fetchResourceUsage returns the process's resident memory and total CPU time, from its /metrics route.
func (n *Node) fetchResourceUsage(ctx context.Context) (memoryBytes, cpuSeconds float64, err error) {
	_, text, err := sendRequest(ctx, http.MethodGet, n.URL+"/metrics", nil, nil)
	for line := range strings.Lines(string(text)) {
		switch name, value, _ := strings.Cut(strings.TrimSpace(line), " "); name {
		case "process_resident_memory_bytes":
			memoryBytes, err = strconv.ParseFloat(value, 64)
		case "process_cpu_seconds_total":
			cpuSeconds, err = strconv.ParseFloat(value, 64)
		}
	}
	return memoryBytes, cpuSeconds, err
}
