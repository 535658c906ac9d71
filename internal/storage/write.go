package storage

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/baize-billiards/baize/internal/service"
)

// transactionTimeout bounds a transaction that stores or deletes whole games, which may be tens of megabytes.
const transactionTimeout = 2 * time.Minute

// AppendEntry adds an entry, whose Seq must be its log's length, and returns once it is durable.
// It returns ErrConflict if the log already has that entry, and ErrNotFound if the game does not exist.
func (s *Store) AppendEntry(gameID string, entry service.EncodedEntry) error {
	err := s.submitWrite(&writeRequest{gameID: gameID, needsNotification: true, statements: []statement{s.makeEntryInsert(gameID, entry)}})
	if errors.Is(err, service.ErrConflict) {
		if _, err := s.ReadSetup(context.Background(), gameID); errors.Is(err, service.ErrNotFound) {
			return err
		}
	}
	return err
}

// DeleteGame removes a game and all its entries in one transaction, and notifies the other nodes.
// It returns nil if the game does not exist.
func (s *Store) DeleteGame(gameID string) error {
	return s.runStandaloneTransaction(func(ctx context.Context, tx *sql.Tx) error { return s.deleteGameRows(ctx, tx, gameID) })
}

func (s *Store) deleteGameRows(ctx context.Context, tx *sql.Tx, gameID string) error {
	for _, stmt := range makeDeleteStatements(gameID) {
		if _, err := tx.ExecContext(ctx, stmt.query, stmt.args...); err != nil {
			return err
		}
	}
	if !s.IsShared() {
		return nil
	}
	_, err := tx.ExecContext(ctx, notifyQuery, []string{s.bus.formatPayload(gameID, nil)}) // It is sent when tx commits.
	return err
}

// makeDeleteStatements deletes the games row first: that waits for appends in progress, whose entries the second statement then sees.
func makeDeleteStatements(gameID string) []statement {
	return []statement{{`DELETE FROM games WHERE id = $1`, []any{gameID}}, {`DELETE FROM entries WHERE game = $1`, []any{gameID}}}
}

// runStandaloneTransaction runs body outside the group commit. It takes no context, for the same reason as submitWrite.
func (s *Store) runStandaloneTransaction(body func(context.Context, *sql.Tx) error) error {
	ctx, cancel := context.WithTimeout(context.Background(), transactionTimeout)
	defer cancel()
	err := s.backend.runWriteTransaction(ctx, func(tx *sql.Tx) error { return body(ctx, tx) })
	if err != nil && !errors.Is(err, service.ErrConflict) && !errors.Is(err, context.Canceled) {
		s.health.hasWriteFailed.Store(true)
	}
	return err
}

// SetListingExpiry lists a game in the lobby until expiry. The zero time removes the listing.
func (s *Store) SetListingExpiry(gameID string, expiry time.Time) error {
	update := statement{`UPDATE games SET listed_until = $1 WHERE id = $2`, []any{max(expiry.Unix(), 0), gameID}}
	return s.submitWrite(&writeRequest{gameID: gameID, statements: []statement{update}})
}

func makeGameInsert(game service.EncodedGame) statement {
	return statement{
		`INSERT INTO games (id, setup, stored_at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`,
		[]any{game.ID, game.Setup, time.Now().UnixMilli()},
	}
}

// makeEntryInsert inserts no row if the game does not exist. Its row lock prevents the game's deletion before the commit.
func (s *Store) makeEntryInsert(gameID string, entry service.EncodedEntry) statement {
	return statement{
		`INSERT INTO entries (game, log, seq, body) SELECT id, $2, $3, $4 FROM games WHERE id = $1` +
			s.getRowLockClause("KEY SHARE") + ` ON CONFLICT DO NOTHING`,
		[]any{gameID, int(entry.Log), entry.Seq, entry.Body},
	}
}

// getRowLockClause returns the SELECT clause that locks the selected rows in the given mode until the transaction ends.
func (s *Store) getRowLockClause(mode string) string {
	if s.sqlite != nil {
		return "" // A write transaction locks the whole database.
	}
	return " FOR " + mode
}
