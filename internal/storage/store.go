// Package storage stores games as append-only logs, on SQLite or PostgreSQL.
//
// Only PruneGames and RestoreDatabase parse the stored values. The primary key (game, log, seq) makes an append a
// compare-and-set: of two writers that insert the same seq, exactly one succeeds, even on different nodes.
package storage

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"
)

// queryTimeout bounds one database round trip, so that callers detect an outage quickly.
const queryTimeout = 5 * time.Second

// backend holds the operations that differ between SQLite and PostgreSQL.
type backend interface {
	// commitBatch runs batch in one transaction, which is durable on return, and sets each write's hasConflict.
	commitBatch(ctx context.Context, batch []*writeRequest) error
	// runWriteTransaction runs body in its own transaction, which is durable on return and is rolled back on any error.
	// It calls body a second time if the first attempt found the connection read-only.
	runWriteTransaction(ctx context.Context, body func(*sql.Tx) error) error
	migrateToLatest(ctx context.Context) error
	close() error
}

// Store is the service.Store of a database. It is safe for concurrent use.
type Store struct {
	backend    backend
	sqlite     *sqliteBackend // the backend, or nil on PostgreSQL
	reader     *sql.DB
	bus        *Bus
	writeQueue chan *writeRequest
	closing    chan struct{} // closed when Close is called
	closed     chan struct{} // closed when the group commit loop has ended
	health     healthState
	// importLock admits one large CreateGames at a time, so that imports cannot take every connection of a PostgreSQL pool.
	importLock chan struct{}
}

type openMode int

const (
	modeUnlocked    openMode = iota // creates and migrates the database
	modeServer                      // also takes the server lock
	modeMaintenance                 // uses an existing database at its own schema version
)

// OpenForServer is OpenStore that also holds the server lock until Close, which excludes a restore, and a second server on a SQLite file.
func OpenForServer(ctx context.Context, database string) (*Store, error) {
	return parseAndOpen(ctx, database, modeServer)
}

// OpenStore opens a SQLite file or a PostgreSQL database, creating and migrating it as needed.
// It rejects a foreign, newer or malformed database, and leaves it unchanged.
func OpenStore(ctx context.Context, database string) (*Store, error) {
	return parseAndOpen(ctx, database, modeUnlocked)
}

func parseAndOpen(ctx context.Context, database string, mode openMode) (*Store, error) {
	location, err := parseLocation(database)
	if err != nil {
		return nil, fmt.Errorf("cannot open the database: %w", err)
	}
	return openLocation(ctx, location, mode)
}

func openLocation(ctx context.Context, location databaseLocation, mode openMode) (s *Store, err error) {
	s = &Store{
		writeQueue: make(chan *writeRequest, maxQueueLength), closing: make(chan struct{}), closed: make(chan struct{}), importLock: make(chan struct{}, 1),
	}
	if location.postgres != nil {
		err = s.connectPostgres(ctx, location.postgres, mode)
	} else {
		err = s.connectSQLite(ctx, location.path, mode)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot open the database: %w", err)
	}
	go s.runGroupCommitLoop()
	if mode != modeMaintenance {
		if err := s.backend.migrateToLatest(ctx); err != nil {
			return nil, errors.Join(fmt.Errorf("cannot open the database: %w", err), s.Close())
		}
	}
	if mode == modeServer && s.sqlite != nil {
		_ = s.deleteStagedGames() // On a full or read-only disk, the next import retries.
	}
	return s, nil
}

// Close waits for the commit in progress, rolls back an unfinished import, and closes the database.
func (s *Store) Close() error {
	close(s.closing)
	<-s.closed
	s.importLock <- struct{}{}
	return s.backend.close()
}

// Bus returns the message bus to the other nodes on this database. It is nil for SQLite, which serves one node.
func (s *Store) Bus() *Bus { return s.bus }

// IsShared reports whether other nodes may use the database.
func (s *Store) IsShared() bool { return s.bus != nil }
