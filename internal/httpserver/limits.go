package httpserver

import (
	"sync"
	"time"

	"github.com/baize-billiards/baize/internal/ratelimit"
)

// Limits bound the resources that clients can use. docs/hosts/hosting.md lists the defaults.
type Limits struct {
	PerAddress               ratelimit.Quota
	MaxConnections           int // across all addresses
	MaxConnectionsPerAddress int
	MessageRate              ratelimit.Rate // per socket
	ComputeTimeout           time.Duration  // run time of one request, or of one shot of a review
	ImportedSearchTimeout    time.Duration  // run time of a bot's search on a table from an imported record
	SocketTimeout            time.Duration  // bounds the pong wait and each write
	MaxRooms                 int            // games in memory
	RoomIdleTimeout          time.Duration  // how long an unused game stays in memory
}

// GetDefaultLimits returns limits far above the usage of a club whose members share one address.
func GetDefaultLimits() Limits {
	return Limits{
		PerAddress: ratelimit.Quota{
			Requests:         ratelimit.Rate{PerSecond: 2000, Burst: 20_000},
			Messages:         ratelimit.Rate{PerSecond: 10_000, Burst: 20_000},
			Games:            ratelimit.Rate{PerSecond: 20, Burst: 2000},
			CPU:              ratelimit.Rate{PerSecond: 500_000, Burst: 20_000_000},
			WriteBytes:       ratelimit.Rate{PerSecond: 100_000, Burst: 5_000_000},
			ImportBytes:      ratelimit.Rate{PerSecond: 50_000, Burst: 200_000_000},
			MaxSockets:       2000,
			MaxLargeRequests: 2,
		},
		MaxConnections:           50_000,
		MaxConnectionsPerAddress: 4000,
		MessageRate:              ratelimit.Rate{PerSecond: 500, Burst: 2000},
		ComputeTimeout:           5 * time.Second,
		ImportedSearchTimeout:    30 * time.Second,
		SocketTimeout:            20 * time.Second,
		MaxRooms:                 50_000,
		RoomIdleTimeout:          2 * time.Minute,
	}
}

const (
	maxBodyBytes    = 64 << 10 // default limit on a request body
	maxRecordBytes  = 64 << 20 // the longest match is about half this size
	maxHeaderBytes  = 64 << 10
	maxMessageBytes = 16 << 10
	// maxBacklogBytes limits a socket's unsent data. A slower client is disconnected, and gets the current state on reconnecting.
	maxBacklogBytes = 512 << 10
)

// slotLimiter limits the number of slots in use, in total and for each owner. It is safe for concurrent use.
type slotLimiter[Owner comparable] struct {
	maxTotal, maxPerOwner int

	mu           sync.Mutex
	totalCount   int
	countByOwner map[Owner]int
}

func newSlotLimiter[Owner comparable](maxTotal, maxPerOwner int) *slotLimiter[Owner] {
	return &slotLimiter[Owner]{maxTotal: maxTotal, maxPerOwner: maxPerOwner, countByOwner: map[Owner]int{}}
}

// tryAcquireSlot reports false, without waiting, if either limit is reached.
func (l *slotLimiter[Owner]) tryAcquireSlot(owner Owner) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.totalCount >= l.maxTotal || l.countByOwner[owner] >= l.maxPerOwner {
		return false
	}
	l.totalCount++
	l.countByOwner[owner]++
	return true
}

func (l *slotLimiter[Owner]) releaseSlot(owner Owner) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.totalCount--
	if l.countByOwner[owner]--; l.countByOwner[owner] == 0 {
		delete(l.countByOwner, owner)
	}
}
