//go:build linux || darwin

package storage

import (
	"os"
	"syscall"
)

// getAvailableDiskBytes returns the size by which this process may grow the file at path, if that is known.
func getAvailableDiskBytes(path string) (byteCount int64, ok bool) {
	var stat syscall.Statfs_t
	if err := syscall.Statfs(path, &stat); err != nil || stat.Blocks == 0 {
		return 0, false
	}
	blockCount := stat.Bavail
	if os.Geteuid() == 0 {
		blockCount = stat.Bfree // including the blocks reserved for root
	}
	byteCount = int64(min(blockCount, 1<<32)) * int64(stat.Bsize) //nolint:unconvert // The type of Bsize differs between systems.
	var fileSizeLimit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_FSIZE, &fileSizeLimit) == nil {
		byteCount = min(byteCount, max(0, int64(min(fileSizeLimit.Cur, 1<<62))-statFile(path).size))
	}
	return byteCount, true
}

// findLockingProcess returns the id of another process that has the SQLite file at path open, if there is one.
func findLockingProcess(path string) (processID int, found bool) {
	file, err := os.Open(path)
	if err != nil {
		return 0, false
	}
	defer func() { _ = file.Close() }()
	lock := syscall.Flock_t{Type: syscall.F_WRLCK}
	err = syscall.FcntlFlock(file.Fd(), syscall.F_GETLK, &lock)
	return int(lock.Pid), err == nil && lock.Type != syscall.F_UNLCK
}

// copyOwner gives file the owner in info if this process may, so that a restore by root leaves the server able to write.
func copyOwner(file *os.File, info os.FileInfo) {
	if stat, ok := info.Sys().(*syscall.Stat_t); ok {
		_ = file.Chown(int(stat.Uid), int(stat.Gid))
	}
}
