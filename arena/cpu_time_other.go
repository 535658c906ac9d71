//go:build !(linux || darwin || freebsd)

package arena

import "time"

// getThreadCPUTime falls back to wall-clock time, which approximates a busy thread's CPU time on an idle machine.
func getThreadCPUTime() time.Duration { return time.Duration(time.Now().UnixNano()) }
