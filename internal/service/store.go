package service

import (
	"context"
	"errors"
	"time"
)

// Store holds each game as a setup and three append-only logs of opaque values. A write returns once it is durable.
type Store interface {
	// CreateGame stores a game with its first few entries, or returns ErrConflict if it exists.
	CreateGame(gameID string, setup []byte, entries ...EncodedEntry) error
	// CreateGames stores all of games or none, whatever their size.
	CreateGames(ctx context.Context, games ...EncodedGame) error
	// AppendEntry is a compare-and-set on the log's length: it returns ErrConflict if the log has an entry numbered entry.Seq.
	// It returns ErrNotFound if the game does not exist.
	AppendEntry(gameID string, entry EncodedEntry) error
	// DeleteGame removes a game and its entries. It returns nil if the game does not exist.
	DeleteGame(gameID string) error
	// SetListingExpiry lists a game in the lobby until expiry. The zero time removes the listing.
	SetListingExpiry(gameID string, expiry time.Time) error

	// ReadSetup returns the setup with which the game was created, or ErrNotFound.
	ReadSetup(ctx context.Context, gameID string) ([]byte, error)
	// ReadEntries returns up to limit entries of log, starting at startSeq.
	ReadEntries(ctx context.Context, gameID string, log LogKind, startSeq, limit int) ([]EncodedEntry, error)
	// ReadLastEntries returns the last count entries of log, oldest first.
	ReadLastEntries(ctx context.Context, gameID string, log LogKind, count int) ([]EncodedEntry, error)
	// ReadEntriesSince returns the entries of each log from seq knownLengths[log] onward, ordered by log and seq.
	ReadEntriesSince(ctx context.Context, gameID string, knownLengths LogLengths) ([]EncodedEntry, error)
	// ReadListedGameIDs returns up to limit games whose lobby listing expires after now, the latest expiry first.
	ReadListedGameIDs(ctx context.Context, now time.Time, limit int) ([]string, error)

	// IsShared reports whether other processes may append to the same games.
	IsShared() bool
}

// The errors of a Store. After any other error a write may or may not have been committed: read the log to find out.
var (
	ErrNotFound = errors.New("no such game")
	ErrConflict = errors.New("write conflict: the row already exists")
)

// LogKind identifies one of a game's logs. Its values are stored.
type LogKind int

// The entries of each log are numbered from 0, without gaps.
const (
	MoveLog LogKind = 0
	SeatLog LogKind = 1
	ChatLog LogKind = 2
)

// LogLengths holds the entry count of each of a game's logs, indexed by LogKind.
type LogLengths [3]int

// EncodedEntry is one log entry, with an opaque Body.
type EncodedEntry struct {
	Log  LogKind
	Seq  int
	Body []byte
}

// EncodedGame is the argument of CreateGames: a game's id, its setup and its first entries.
type EncodedGame struct {
	ID      string
	Setup   []byte
	Entries []EncodedEntry
}

// CountBytes returns the total size of the setups and entries of games.
func CountBytes(games ...EncodedGame) (byteCount int) {
	for _, game := range games {
		byteCount += len(game.Setup)
		for _, entry := range game.Entries {
			byteCount += len(entry.Body)
		}
	}
	return byteCount
}
