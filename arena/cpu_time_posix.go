//go:build linux || darwin || freebsd

package arena

import (
	"time"

	"golang.org/x/sys/unix"
)

// getThreadCPUTime returns the CPU time that the calling thread has used.
func getThreadCPUTime() time.Duration {
	var t unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &t) // It fails only for an unknown clock.
	return time.Duration(t.Nano())
}
