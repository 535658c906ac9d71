package storage

import (
	"context"
	"database/sql"
	"encoding/json/v2"
	"errors"
	"time"

	"github.com/baize-billiards/baize/internal/service"
)

// The size limits of one scan query and of one delete transaction, which holds SQLite's write lock for milliseconds.
const (
	maxPruneScanGames  = 200
	maxPruneBatchGames = 50
	maxPruneBatchMoves = 500
)

// InactiveGame is a game that PruneGames deletes.
type InactiveGame struct {
	ID        string
	MoveCount int
	// LastActive is the time of its last move, or of its creation or import if that is later.
	LastActive time.Time
}

// PruneGames deletes the games that were last active before cutoff, and calls report for each once its deletion is durable.
// With dryRun it only reads, and reports the same games. Servers may continue to use the database, which is not migrated.
// A game with an unreadable timestamp is kept.
func PruneGames(ctx context.Context, database string, cutoff time.Time, dryRun bool, report func(InactiveGame)) (err error) {
	location, err := parseLocation(database)
	if err != nil {
		return err
	}
	s, err := openSource(ctx, location)
	if err != nil {
		return err
	}
	// The scan ends before the first write, because the source may be reading without locks.
	games, err := s.findInactiveGames(ctx, cutoff)
	if err := errors.Join(err, s.checkUnchanged(), s.db.Close()); err != nil || len(games) == 0 {
		return err
	}
	if dryRun {
		for _, game := range games {
			report(game)
		}
		return nil
	}
	target, err := openLocation(ctx, location, modeMaintenance)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, target.Close()) }()
	return target.deleteInactiveGames(ctx, games, report)
}

// findInactiveGames reads in pages, because one long snapshot would prevent a server from checkpointing.
func (s *sourceDatabase) findInactiveGames(ctx context.Context, cutoff time.Time) (inactive []InactiveGame, err error) {
	query := `SELECT id, setup, ` + s.getStoredAtExpression() + `, coalesce(seq + 1, 0), body FROM games
		LEFT JOIN entries ON game = id AND log = $1 AND seq = (SELECT max(seq) FROM entries WHERE game = id AND log = $1)
		WHERE id > $2 ORDER BY id LIMIT $3`
	for lastID, rowCount := "", maxPruneScanGames; err == nil && rowCount == maxPruneScanGames; {
		rowCount = 0
		err = forEachRow(ctx, s.db, func(rows *sql.Rows) error {
			var game InactiveGame
			var setup, lastMove []byte
			var storedAt int64
			if err := rows.Scan(&game.ID, &setup, &storedAt, &game.MoveCount, &lastMove); err != nil {
				return err
			}
			lastID, rowCount = game.ID, rowCount+1
			if game.LastActive = computeLastActive(setup, lastMove, time.UnixMilli(storedAt)); !game.LastActive.IsZero() && game.LastActive.Before(cutoff) {
				inactive = append(inactive, game)
			}
			return nil
		}, query, int(service.MoveLog), lastID, maxPruneScanGames)
	}
	return inactive, err
}

// computeLastActive parses the timestamps of a game's setup and of its last move, which is nil before the first move.
// It returns the zero time if either is unreadable.
func computeLastActive(setupJSON, lastMoveJSON []byte, storedAt time.Time) time.Time {
	var setup struct {
		Created  time.Time `json:"created"`
		Imported bool      `json:"imported"`
	}
	var lastMove struct {
		At time.Time `json:"at"`
	}
	if json.Unmarshal(setupJSON, &setup) != nil || lastMoveJSON != nil && json.Unmarshal(lastMoveJSON, &lastMove) != nil {
		return time.Time{}
	}
	createdAt := setup.Created
	if setup.Imported {
		createdAt = storedAt
	}
	// An imported timestamp is untrusted. One in the future must not exempt the game from pruning.
	isUntrusted := setup.Imported && lastMove.At.After(time.Now().Add(time.Hour))
	if isUntrusted || !lastMove.At.After(createdAt) {
		return createdAt
	}
	return lastMove.At
}

func (s *Store) deleteInactiveGames(ctx context.Context, games []InactiveGame, report func(InactiveGame)) error {
	for maxBatchSize, hasRetried := maxPruneBatchGames, false; len(games) > 0; {
		if err := ctx.Err(); err != nil {
			return err
		}
		batchSize := 1
		for moveCount := games[0].MoveCount; batchSize < min(len(games), maxBatchSize) && moveCount < maxPruneBatchMoves; batchSize++ {
			moveCount += games[batchSize].MoveCount
		}
		start := time.Now()
		deleted, err := s.deleteUnlessMoved(games[:batchSize])
		if isDiskError(err) && !hasRetried { // The failure truncated the WAL, so one game's deletion may fit on the disk.
			maxBatchSize, hasRetried = 1, true
			continue
		} else if err != nil {
			return err
		}
		hasRetried = false
		for _, game := range deleted {
			report(game)
		}
		// A server polls for SQLite's write lock with increasing back-off, so leave the lock free for as long as it was held.
		if games = games[batchSize:]; len(games) > 0 {
			time.Sleep(min(time.Since(start), 100*time.Millisecond) + 5*time.Millisecond)
		}
	}
	return nil
}

// deleteUnlessMoved deletes, in one transaction, those of games that have had no move since they were read.
func (s *Store) deleteUnlessMoved(games []InactiveGame) (deleted []InactiveGame, err error) {
	err = s.runStandaloneTransaction(func(ctx context.Context, tx *sql.Tx) error {
		deleted = nil
		for _, game := range games {
			// The lock waits for appends in progress, so that the next query sees their moves.
			exists, err := hasRows(ctx, tx, `SELECT id FROM games WHERE id = $1`+s.getRowLockClause("UPDATE"), game.ID)
			if err != nil {
				return err
			}
			hasMoved, err := hasRows(ctx, tx, `SELECT seq FROM entries WHERE game = $1 AND log = $2 AND seq = $3`, game.ID, int(service.MoveLog), game.MoveCount)
			if err != nil {
				return err
			}
			if !exists || hasMoved {
				continue
			}
			if err := s.deleteGameRows(ctx, tx, game.ID); err != nil {
				return err
			}
			deleted = append(deleted, game)
		}
		return nil
	})
	return deleted, err
}
