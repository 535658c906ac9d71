package service_test

import (
	"context"
	"time"

	"github.com/baize-billiards/baize/internal/service"
)

// memoryStore is a service.Store in memory, by game id. It is not safe for concurrent use.
type memoryStore map[string]*storedGame

type storedGame struct {
	setup       []byte
	logs        [len(service.LogLengths{})][]service.EncodedEntry
	listedUntil time.Time
}

func (s memoryStore) IsShared() bool { return false }

func (s memoryStore) CreateGame(gameID string, setup []byte, entries ...service.EncodedEntry) error {
	if s[gameID] != nil {
		return service.ErrConflict
	}
	s[gameID] = &storedGame{setup: setup}
	for _, entry := range entries {
		s[gameID].logs[entry.Log] = append(s[gameID].logs[entry.Log], entry)
	}
	return nil
}

func (s memoryStore) CreateGames(_ context.Context, games ...service.EncodedGame) error {
	for _, game := range games {
		if err := s.CreateGame(game.ID, game.Setup, game.Entries...); err != nil {
			return err
		}
	}
	return nil
}

func (s memoryStore) AppendEntry(gameID string, entry service.EncodedEntry) error {
	if s[gameID] == nil {
		return service.ErrNotFound
	} else if entry.Seq != len(s[gameID].logs[entry.Log]) {
		return service.ErrConflict
	}
	s[gameID].logs[entry.Log] = append(s[gameID].logs[entry.Log], entry)
	return nil
}

func (s memoryStore) DeleteGame(gameID string) error {
	delete(s, gameID)
	return nil
}

func (s memoryStore) SetListingExpiry(gameID string, expiry time.Time) error {
	s[gameID].listedUntil = expiry
	return nil
}

func (s memoryStore) ReadSetup(_ context.Context, gameID string) ([]byte, error) {
	if s[gameID] == nil {
		return nil, service.ErrNotFound
	}
	return s[gameID].setup, nil
}

func (s memoryStore) getLog(gameID string, log service.LogKind, startSeq int) []service.EncodedEntry {
	if s[gameID] == nil {
		return nil
	}
	return s[gameID].logs[log][min(startSeq, len(s[gameID].logs[log])):]
}

func (s memoryStore) ReadEntries(_ context.Context, gameID string, log service.LogKind, startSeq, limit int) ([]service.EncodedEntry, error) {
	entries := s.getLog(gameID, log, startSeq)
	return entries[:min(limit, len(entries))], nil
}

func (s memoryStore) ReadLastEntries(_ context.Context, gameID string, log service.LogKind, count int) ([]service.EncodedEntry, error) {
	entries := s.getLog(gameID, log, 0)
	return entries[max(0, len(entries)-count):], nil
}

func (s memoryStore) ReadEntriesSince(_ context.Context, gameID string, knownLengths service.LogLengths) (entries []service.EncodedEntry, _ error) {
	for log, length := range knownLengths {
		entries = append(entries, s.getLog(gameID, service.LogKind(log), length)...)
	}
	return entries, nil
}

func (s memoryStore) ReadListedGameIDs(_ context.Context, now time.Time, _ int) (ids []string, _ error) {
	for id, game := range s {
		if game.listedUntil.After(now) {
			ids = append(ids, id)
		}
	}
	return ids, nil
}
