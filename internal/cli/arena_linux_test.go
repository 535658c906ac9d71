package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestArenaRecordReplacesAFileOnlyWithOverwrite(t *testing.T) {
	t.Parallel()
	path := writeTempFile(t, "games.jsonl", "earlier games\n")
	args := []string{"arena", "--game=9ball", "--games=1", "direct", "direct", "--record"}
	expectUnchanged := snapshotDirectory(t, filepath.Dir(path))
	expectExit(t, newProcess(t, append(args, path)...), 1, "exists already")
	expectUnchanged()
	expectExit(t, newProcess(t, append(args, path, "--overwrite")...), 0, `"wins"`)
	if content := string(readBytes(t, path)); !strings.HasPrefix(content, `{"version"`) {
		t.Errorf("the file holds %.50q, expected a record", content)
	}
	expectExit(t, newProcess(t, append(args, writeTempFile(t, "from-mktemp", ""))...), 0, `"wins"`)
	expectExit(t, newProcess(t, append(args, "/dev/stdout")...), 0, `{"version"`)
	expectExit(t, newProcess(t, append(args, os.DevNull)...), 0, `"wins"`)
}

func TestArenaRecordLeavesNoPartialFileWhenInterrupted(t *testing.T) {
	t.Parallel()
	path := writeTempFile(t, "games.jsonl", "earlier games\n")
	expectUnchanged := snapshotDirectory(t, filepath.Dir(path))
	for _, signal := range stopSignals {
		process := newProcess(t, "arena", "--game=9ball", "--games=1000000", "--jobs=1", "direct", "direct", "--record", path, "--overwrite")
		requireNoError(t, process.Start())
		waitForOpenFile(t, process, func(openPath string, info os.FileInfo) bool {
			return filepath.Dir(openPath) == filepath.Dir(path) && info.Size() > 0
		})
		interruptProcess(t, process, signal)
		expectUnchanged()
	}
}
