package storage

import (
	"math"
	"runtime"
	"testing"
	"time"

	"github.com/baize-billiards/baize/internal/testing/storagetest"
)

func TestCheckWritableProbesAtMostOncePerInterval(t *testing.T) {
	s := openTestStore(t, storagetest.MakeSQLitePath(t))
	readCommitCounter := func() (counter int32) {
		requireNoError(t, s.reader.QueryRowContext(t.Context(), `PRAGMA user_version`).Scan(&counter))
		return counter
	}
	start, initialCounter := time.Now(), readCommitCounter()
	for range 1000 {
		requireNoError(t, s.CheckWritable())
	}
	if probeCount, maxCount := readCommitCounter()-initialCounter, int32(time.Since(start)/probeInterval)+1; probeCount < 1 || probeCount > maxCount {
		t.Errorf("committed %d probes, expected 1 to %d", probeCount, maxCount)
	}
	expectRowCounts(t, s, 0, 0)
}

func TestCheckWritableFailsWhileOnlySmallWritesFit(t *testing.T) {
	s := openTestStore(t, storagetest.MakeSQLitePath(t))
	requireNoError(t, s.CheckWritable())
	_, err := s.sqlite.writer.ExecContext(t.Context(), "PRAGMA max_page_count = 1")
	requireNoError(t, err)
	if s.CreateGame("g", make([]byte, 20_000)) == nil || s.CheckWritable() == nil {
		t.Error("expected both the write and the health check to fail")
	}
}

func TestCheckFreeSpaceComparesWithTheFileSystem(t *testing.T) {
	if runtime.GOOS != "linux" && runtime.GOOS != "darwin" {
		t.Skip("needs statfs")
	}
	b := openTestStore(t, storagetest.MakeSQLitePath(t)).backend.(*sqliteBackend)
	requireNoError(t, b.checkFreeSpace(t.Context(), 1))
	if b.checkFreeSpace(t.Context(), math.MaxInt64) == nil {
		t.Error("expected an error for more space than the disk has")
	}
}
