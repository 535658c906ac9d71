// Package service holds every use case, free of transport and database. The commands and the server are thin callers of it,
// and it builds for WebAssembly.
package service

import (
	"cmp"
	"time"

	"github.com/baize-billiards/baize/match"
	"github.com/baize-billiards/baize/physics"
)

// Service runs the use cases that depend on the host's configuration. It is safe for concurrent use.
type Service struct {
	// CustomTable replaces the standard table of the same name. It may be nil.
	CustomTable *physics.Table
	// Store is required by the use cases of games only.
	Store   Store
	Monitor Monitor          // may be nil
	Now     func() time.Time // by default time.Now

	reviews reviewCache
}

// Monitor receives the events that a host logs or counts. Its methods may be called concurrently.
type Monitor interface {
	RecordStoredGames(gameCount int)
	RecordStoreError(err error)
	// RecordMove gets the match after a move, and the time that it took to simulate, judge, store and send.
	RecordMove(gameID string, after *match.Match, elapsed time.Duration)
}

type discardMonitor struct{}

func (discardMonitor) RecordStoredGames(int)                          {}
func (discardMonitor) RecordStoreError(error)                         {}
func (discardMonitor) RecordMove(string, *match.Match, time.Duration) {}

func (s *Service) getMonitor() Monitor { return cmp.Or[Monitor](s.Monitor, discardMonitor{}) }

func (s *Service) getTime() time.Time {
	if s.Now != nil {
		return s.Now()
	}
	return time.Now()
}
