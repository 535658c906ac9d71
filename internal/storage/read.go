package storage

import (
	"context"
	"database/sql"
	"time"

	"github.com/baize-billiards/baize/internal/service"
)

// ReadSetup returns the setup with which the game was created, or ErrNotFound.
func (s *Store) ReadSetup(ctx context.Context, gameID string) ([]byte, error) {
	setups, err := queryAll(ctx, s.reader, scanValue[[]byte], `SELECT setup FROM games WHERE id = $1`, gameID)
	if err != nil {
		return nil, err
	}
	if len(setups) == 0 {
		return nil, service.ErrNotFound
	}
	return setups[0], nil
}

// ReadEntries returns up to limit entries of log, starting at startSeq.
func (s *Store) ReadEntries(ctx context.Context, gameID string, log service.LogKind, startSeq, limit int) ([]service.EncodedEntry, error) {
	return queryAll(ctx, s.reader, scanEntry,
		`SELECT log, seq, body FROM entries WHERE game = $1 AND log = $2 AND seq >= $3 ORDER BY seq LIMIT $4`,
		gameID, int(log), startSeq, limit)
}

// ReadLastEntries returns the last count entries of log, oldest first.
func (s *Store) ReadLastEntries(ctx context.Context, gameID string, log service.LogKind, count int) ([]service.EncodedEntry, error) {
	return queryAll(ctx, s.reader, scanEntry,
		`SELECT * FROM (SELECT log, seq, body FROM entries WHERE game = $1 AND log = $2 ORDER BY seq DESC LIMIT $3) AS last
		 ORDER BY seq`, gameID, int(log), count)
}

// ReadEntriesSince returns the entries of each log from seq knownLengths[log] onward, ordered by log and seq.
func (s *Store) ReadEntriesSince(ctx context.Context, gameID string, knownLengths service.LogLengths) ([]service.EncodedEntry, error) {
	return queryAll(ctx, s.reader, scanEntry,
		`SELECT log, seq, body FROM entries WHERE game = $1 AND log = 0 AND seq >= $2 UNION ALL
		 SELECT log, seq, body FROM entries WHERE game = $1 AND log = 1 AND seq >= $3 UNION ALL
		 SELECT log, seq, body FROM entries WHERE game = $1 AND log = 2 AND seq >= $4 ORDER BY log, seq`,
		gameID, knownLengths[service.MoveLog], knownLengths[service.SeatLog], knownLengths[service.ChatLog])
}

// ReadListedGameIDs returns up to limit games whose lobby listing expires after now, the latest expiry first.
func (s *Store) ReadListedGameIDs(ctx context.Context, now time.Time, limit int) ([]string, error) {
	// SQLite uses a partial index only when the query repeats the index's own condition.
	return queryAll(ctx, s.reader, scanValue[string],
		`SELECT id FROM games WHERE listed_until > 0 AND listed_until > $1 ORDER BY listed_until DESC LIMIT $2`,
		now.Unix(), limit)
}

func scanValue[T any](rows *sql.Rows) (value T, err error) {
	err = rows.Scan(&value)
	return value, err
}

func scanEntry(rows *sql.Rows) (entry service.EncodedEntry, err error) {
	err = rows.Scan(&entry.Log, &entry.Seq, &entry.Body)
	return entry, err
}

// querier is a database or a transaction.
type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

func queryAll[T any](ctx context.Context, db querier, scanRow func(*sql.Rows) (T, error), query string, args ...any) ([]T, error) {
	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	var items []T
	err := forEachRow(ctx, db, func(rows *sql.Rows) error {
		item, err := scanRow(rows)
		items = append(items, item)
		return err
	}, query, args...)
	return items, err
}

// hasRows reports whether query, which selects one column, returns any row.
func hasRows(ctx context.Context, db querier, query string, args ...any) (bool, error) {
	values, err := queryAll(ctx, db, scanValue[any], query, args...)
	return len(values) > 0, err
}

func forEachRow(ctx context.Context, db querier, handleRow func(*sql.Rows) error, query string, args ...any) error {
	rows, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }()
	for rows.Next() {
		if err := handleRow(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}
