package storage

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"

	"github.com/baize-billiards/baize/internal/service"
)

// importReserveBytes is the disk space that an import must leave free, for the WAL and for other games' moves.
const importReserveBytes = 2 << 20

// CreateGame stores a game with its first few entries in the group commit, or returns ErrConflict if it exists.
func (s *Store) CreateGame(gameID string, setup []byte, entries ...service.EncodedEntry) error {
	statements := []statement{makeGameInsert(service.EncodedGame{ID: gameID, Setup: setup})}
	for _, entry := range entries {
		statements = append(statements, s.makeEntryInsert(gameID, entry))
	}
	return s.submitWrite(&writeRequest{gameID: gameID, statements: statements})
}

// CreateGames stores all of games or none, whatever their size. It returns ErrConflict if any of them exists.
// It bypasses the group commit, where it would delay other games' moves, and its failure would also fail them.
func (s *Store) CreateGames(ctx context.Context, games ...service.EncodedGame) error {
	byteCount := service.CountBytes(games...)
	if byteCount > maxBatchBytes {
		select {
		case s.importLock <- struct{}{}:
			defer func() { <-s.importLock }()
		case <-s.closing:
			return errClosed
		case <-ctx.Done():
			return ctx.Err()
		}
		if s.sqlite != nil {
			return s.createInStages(ctx, games, byteCount)
		}
	}
	return s.runStandaloneTransaction(func(txContext context.Context, tx *sql.Tx) error {
		if err := insertGames(txContext, tx, games, makeGameInsert); err != nil {
			return err
		}
		if err := insertEntries(txContext, tx, games); err != nil {
			return err
		}
		return ctx.Err()
	})
}

// createInStages holds SQLite's one write lock for a batch at a time. The entries are invisible until the last transaction
// inserts their games rows. Until then staged_games lists the ids, so that a failure or a crash can be rolled back.
// The caller holds importLock.
func (s *Store) createInStages(ctx context.Context, games []service.EncodedGame, byteCount int) (err error) {
	if err := s.deleteStagedGames(); err != nil {
		return err
	}
	// A rollback also needs space, so the disk must not fill. Rows leave up to half of a page unused.
	if err := s.sqlite.checkFreeSpace(ctx, 2*int64(byteCount)+importReserveBytes); err != nil {
		return err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, s.deleteStagedGames())
		}
	}()
	stageGames := func(ctx context.Context, tx *sql.Tx) error { return insertGames(ctx, tx, games, makeStagedGameInsert) }
	if err := s.runStandaloneTransaction(stageGames); err != nil {
		return err
	}
	for _, batch := range splitIntoBatches(games) {
		if err := s.runStandaloneTransaction(func(ctx context.Context, tx *sql.Tx) error { return insertEntries(ctx, tx, batch) }); err != nil {
			return err
		}
		select {
		case <-s.closing:
			return errClosed
		case <-ctx.Done():
			return ctx.Err()
		default:
		}
	}
	return s.runStandaloneTransaction(func(ctx context.Context, tx *sql.Tx) error {
		if rowCount, err := countAffectedRows(tx.ExecContext(ctx, `DELETE FROM staged_games`)); err != nil {
			return err
		} else if rowCount != int64(len(games)) {
			return fmt.Errorf("another process changed staged_games: it has %d rows, expected %d", rowCount, len(games))
		}
		return insertGames(ctx, tx, games, makeGameInsert)
	})
}

// splitIntoBatches divides the entries of games into batches of about maxBatchBytes. A batch's games have no Setup.
func splitIntoBatches(games []service.EncodedGame) (batches [][]service.EncodedGame) {
	byteCount := maxBatchBytes
	for _, game := range games {
		for entries := range slices.Chunk(game.Entries, 1) {
			if byteCount >= maxBatchBytes {
				batches, byteCount = append(batches, nil), 0
			}
			lastBatch := &batches[len(batches)-1]
			*lastBatch, byteCount = append(*lastBatch, service.EncodedGame{ID: game.ID, Entries: entries}), byteCount+len(entries[0].Body)
		}
	}
	return batches
}

func makeStagedGameInsert(game service.EncodedGame) statement {
	return statement{`INSERT INTO staged_games SELECT $1 WHERE NOT EXISTS (SELECT 1 FROM games WHERE id = $1)`, []any{game.ID}}
}

// deleteStagedGames rolls back an unfinished createInStages, a batch at a time. It writes nothing if there is none.
func (s *Store) deleteStagedGames() error {
	for {
		if found, err := hasRows(context.Background(), s.reader, `SELECT id FROM staged_games LIMIT 1`); err != nil || !found {
			return err
		}
		if err := s.runStandaloneTransaction(func(ctx context.Context, tx *sql.Tx) error {
			rowCount, err := countAffectedRows(tx.ExecContext(ctx,
				`DELETE FROM entries WHERE rowid IN (SELECT rowid FROM entries WHERE game IN staged_games LIMIT $1)`, maxBatchRows))
			if err == nil && rowCount < maxBatchRows {
				_, err = tx.ExecContext(ctx, `DELETE FROM staged_games`)
			}
			return err
		}); err != nil {
			return err
		}
	}
}

// insertGames runs makeInsert's statement for each of games. It returns ErrConflict if one changes no row.
func insertGames(ctx context.Context, tx *sql.Tx, games []service.EncodedGame, makeInsert func(service.EncodedGame) statement) error {
	for _, game := range games {
		insert := makeInsert(game)
		if rowCount, err := countAffectedRows(tx.ExecContext(ctx, insert.query, insert.args...)); err != nil {
			return err
		} else if rowCount == 0 {
			return service.ErrConflict
		}
	}
	return nil
}

func insertEntries(ctx context.Context, tx *sql.Tx, games []service.EncodedGame) error {
	inserter := batchInserter{tx: tx, table: entriesTable}
	for _, game := range games {
		for _, entry := range game.Entries {
			if err := inserter.addRow(ctx, game.ID, int(entry.Log), entry.Seq, entry.Body); err != nil {
				return err
			}
		}
	}
	return inserter.flushRows(ctx)
}
