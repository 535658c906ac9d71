package storage

import (
	"context"
	"errors"
	"time"

	"github.com/baize-billiards/baize/internal/service"
)

const (
	maxBatchWrites = 512   // writes in one transaction
	maxQueueLength = 16384 // writes waiting for a transaction
)

var (
	errOverloaded = errors.New("the database's write queue is full or timed out")
	errClosed     = errors.New("the database is closed")
)

type statement struct {
	query string
	args  []any
}

// writeRequest is one caller's statements in a group commit. It conflicts if its first statement changes no row.
type writeRequest struct {
	gameID            string
	statements        []statement
	needsNotification bool // whether to send the other nodes a change notification
	hasConflict       bool
	queuedAt          time.Time
	done              chan error
}

// submitWrite blocks until w is durable or has failed. It takes no context, because a cancelled caller would not know the outcome.
func (s *Store) submitWrite(w *writeRequest) error {
	w.queuedAt, w.done = time.Now(), make(chan error, 1)
	select {
	case s.writeQueue <- w:
	default:
		return errOverloaded
	}
	select {
	case err := <-w.done:
		return err
	case <-s.closed:
		if len(w.done) > 0 { // w was in the last batch.
			return <-w.done
		}
		return errClosed
	}
}

// runGroupCommitLoop implements group commit: the writes that arrive during one transaction's fsync share the next transaction. It never
// waits to fill a batch, so a single write has no added latency.
func (s *Store) runGroupCommitLoop() {
	defer close(s.closed)
	for {
		select {
		case <-s.closing:
			return
		case first := <-s.writeQueue:
			if batch := s.collectBatch(first); len(batch) > 0 {
				s.commitAndReply(batch)
			}
		}
	}
}

// collectBatch returns w and the queued writes, up to maxBatchWrites. It fails those that were queued for queryTimeout or longer.
func (s *Store) collectBatch(w *writeRequest) (batch []*writeRequest) {
	for {
		if time.Since(w.queuedAt) < queryTimeout {
			batch = append(batch, w)
		} else {
			w.done <- errOverloaded
		}
		if len(batch) == maxBatchWrites || len(s.writeQueue) == 0 {
			return batch
		}
		w = <-s.writeQueue
	}
}

func (s *Store) commitAndReply(batch []*writeRequest) {
	ctx, cancel := context.WithTimeout(context.Background(), queryTimeout)
	defer cancel()
	err := s.backend.commitBatch(ctx, batch)
	if err != nil {
		s.health.hasWriteFailed.Store(true)
	}
	for _, w := range batch {
		if err == nil && w.hasConflict {
			w.done <- service.ErrConflict
		} else {
			w.done <- err
		}
	}
}
