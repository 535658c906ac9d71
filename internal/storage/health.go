package storage

import (
	"context"
	"crypto/rand"
	"sync"
	"sync/atomic"
	"time"

	"github.com/baize-billiards/baize/internal/service"
)

const (
	// probeInterval is how long the result of a probe is reused, which bounds the load that health checks can cause.
	probeInterval = 250 * time.Millisecond
	// probeBytes is about the size of one move. After a failed write the probe uses recoveryProbeBytes, which exceeds any one move.
	probeBytes         = 5 << 10
	recoveryProbeBytes = 128 << 10
)

// healthState caches the result of the last write probe.
type healthState struct {
	// hasWriteFailed is set by a failed write, and cleared by a successful probe.
	hasWriteFailed atomic.Bool

	mutex    sync.Mutex // held during a probe, so that concurrent callers share it
	probedAt time.Time
	err      error
}

// CheckWritable returns an error if a move could not be stored now. It commits a transaction that inserts and deletes a game.
func (s *Store) CheckWritable() error {
	h := &s.health
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if time.Since(h.probedAt) < probeInterval && (h.err != nil || !h.hasWriteFailed.Load()) {
		return h.err
	}
	body := make([]byte, probeBytes)
	if h.hasWriteFailed.Swap(false) {
		body = make([]byte, recoveryProbeBytes)
	}
	_, _ = rand.Read(body) // PostgreSQL would compress zeros.
	if h.err = s.probeWrite(body); h.err != nil {
		h.hasWriteFailed.Store(true)
	}
	h.probedAt = time.Now()
	return h.err
}

func (s *Store) probeWrite(body []byte) error {
	if s.sqlite != nil {
		ctx, cancel := context.WithTimeout(context.Background(), queryTimeout)
		defer cancel()
		if err := s.sqlite.checkFreeSpace(ctx, 2*recoveryProbeBytes); err != nil { // more than the probes leave on the freelist
			return err
		}
	}
	gameID := "health-" + rand.Text()
	statements := []statement{
		makeGameInsert(service.EncodedGame{ID: gameID, Setup: []byte("{}")}),
		s.makeEntryInsert(gameID, service.EncodedEntry{Log: service.MoveLog, Body: body}),
	}
	return s.submitWrite(&writeRequest{gameID: gameID, statements: append(statements, makeDeleteStatements(gameID)...)})
}
