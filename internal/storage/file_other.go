//go:build !linux && !darwin

package storage

import "os"

func getAvailableDiskBytes(string) (byteCount int64, ok bool) { return 0, false }

// findLockingProcess is a stub. Windows itself prevents the replacement of a file that SQLite has open.
func findLockingProcess(string) (processID int, found bool) { return 0, false }

func copyOwner(*os.File, os.FileInfo) {}
