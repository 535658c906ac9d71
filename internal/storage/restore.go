package storage

import (
	"context"
	"database/sql"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/baize-billiards/baize/internal/atomicfile"
	"github.com/baize-billiards/baize/internal/service"
)

// RestoreResult describes a finished restore.
type RestoreResult struct {
	GameCount int
	// PreviousPath or PreviousSchema holds the replaced SQLite or PostgreSQL database. Both are empty if there was none.
	PreviousPath, PreviousSchema string
}

// RestoreDatabase atomically replaces the database at destination with the backup at source, and keeps the replaced database beside it.
// It rejects a database that a server is using, and a backup that is corrupt or incomplete.
func RestoreDatabase(ctx context.Context, source, destination string) (RestoreResult, error) {
	s, target, err := openForCopy(ctx, source, destination)
	if err != nil {
		return RestoreResult{}, err
	}
	defer func() { _ = s.db.Close() }()
	if err := s.checkIntegrity(ctx); err != nil {
		return RestoreResult{}, err
	}
	if err := s.checkGames(ctx); err != nil {
		return RestoreResult{}, fmt.Errorf("%s is an incomplete or corrupt backup: %w", s.databaseLocation, err)
	}
	if target.postgres != nil {
		return s.restoreToPostgres(ctx, target)
	}
	return s.restoreToSQLite(ctx, target.path)
}

// checkGames detects what an integrity check cannot: missing entries, and invalid JSON in a value.
func (s *sourceDatabase) checkGames(ctx context.Context) error {
	return forEachRow(ctx, s.db, func(rows *sql.Rows) error {
		var gameID, problem string
		var value []byte
		if err := rows.Scan(&gameID, &problem, &value); err != nil {
			return err
		}
		if !jsontext.Value(value).IsValid() {
			return fmt.Errorf("game %q has %s", gameID, problem)
		}
		return nil
	}, // The queries that select NULL return only rows that are errors.
		`SELECT id, 'an invalid setup', setup FROM games UNION ALL
		 SELECT id, 'no seats', NULL FROM games WHERE NOT EXISTS (SELECT 1 FROM entries WHERE game = id AND log = $1) UNION ALL
		 SELECT game, 'a gap in a log', NULL FROM entries JOIN games ON id = game GROUP BY game, log HAVING count(*) <> max(seq) + 1 UNION ALL
		 SELECT game, 'an invalid entry', body FROM entries JOIN games ON id = game`, int(service.SeatLog))
}

// makePreviousSuffix returns the name suffix of a replaced database: the current time, in milliseconds so that successive restores differ.
func makePreviousSuffix() string {
	return "before-restore-" + strings.Replace(time.Now().UTC().Format("20060102-150405.000"), ".", "-", 1)
}

func (s *sourceDatabase) restoreToPostgres(ctx context.Context, target databaseLocation) (result RestoreResult, err error) {
	db := openPostgresPool(target)
	defer func() { _ = db.Close() }()
	// The lock has a transaction of its own, so that it also covers the migration.
	lockTransaction, err := db.BeginTx(ctx, nil)
	if err != nil {
		return result, err
	}
	defer func() { _ = lockTransaction.Rollback() }()
	if err := acquireExclusiveServerLock(ctx, lockTransaction); err != nil {
		return result, err
	}
	result.GameCount, err = s.copyToPostgres(ctx, db, func(tx *sql.Tx) error {
		if found, err := hasRows(ctx, tx, anyGameQuery); err != nil || !found {
			return err
		}
		result.PreviousSchema = "baize_" + strings.ReplaceAll(makePreviousSuffix(), "-", "_")
		if _, err := tx.ExecContext(ctx, fmt.Sprintf(`CREATE SCHEMA %[1]s;
			CREATE TABLE %[1]s.games (LIKE games INCLUDING ALL);
			CREATE TABLE %[1]s.entries (LIKE entries INCLUDING ALL);
			CREATE TABLE %[1]s.goose_db_version (LIKE goose_db_version INCLUDING ALL);
			INSERT INTO %[1]s.games SELECT * FROM games;
			INSERT INTO %[1]s.entries SELECT * FROM entries;
			INSERT INTO %[1]s.goose_db_version (version_id, is_applied, tstamp) SELECT version_id, is_applied, tstamp FROM goose_db_version ORDER BY id`,
			pgx.Identifier{result.PreviousSchema}.Sanitize())); err != nil {
			return fmt.Errorf("cannot keep the previous games in a new schema: %w", err)
		}
		return nil
	})
	return result, err
}

func (s *sourceDatabase) restoreToSQLite(ctx context.Context, path string) (result RestoreResult, err error) {
	previousInfo, err := os.Stat(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return result, err
	}
	if sourceInfo, err := os.Stat(s.path); err == nil && os.SameFile(sourceInfo, previousInfo) {
		return result, fmt.Errorf("%s is both the backup and the database to replace: name the database with --db", path)
	}
	// A corrupt database is the usual reason to restore, but another program's database indicates a wrong --db.
	previousErr := checkSQLiteFile(ctx, path)
	if errors.Is(previousErr, errForeignDatabase) {
		return result, previousErr
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return result, err
	}
	lock, err := acquireServerLock(ctx, path)
	if err != nil {
		return result, err
	}
	defer func() { _ = lock.Unlock() }()
	if err := checkNotInUse(path); err != nil {
		return result, err
	}

	file, gameCount, err := s.copyToFile(ctx, path)
	if err != nil {
		return result, err
	}
	defer file.DiscardUncommitted()
	if previousInfo != nil {
		copyOwner(file.File, previousInfo)
		_ = file.Chmod(previousInfo.Mode().Perm() | 0o600) // Some file systems have no permissions.
	}
	if err := errors.Join(file.Sync(), ctx.Err()); err != nil {
		return result, err
	}
	if previousErr == nil && statFile(path+walSuffix).size > 0 {
		checkpointFile(ctx, path)
	}
	result.GameCount = gameCount
	result.PreviousPath, err = replaceDatabaseFiles(path, file)
	return result, err
}

// checkpointFile checkpoints the WAL into the database file, which is then self-contained. If that fails, the WAL remains.
func checkpointFile(ctx context.Context, path string) {
	if db, err := openDurableSQLitePool(path, 1); err == nil {
		_, _ = db.ExecContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`)
		_ = db.Close()
	}
}

// replaceDatabaseFiles links or renames the database at path and its WAL to previousPath, and then commits replacement over it.
// A crash at any point leaves at path the old database, the new one, or the new one with a WAL that checkWAL rejects.
func replaceDatabaseFiles(path string, replacement *atomicfile.File) (previousPath string, err error) {
	previousPath = path + "." + makePreviousSuffix()
	var keptSuffixes []string
	for _, suffix := range []string{"", walSuffix, journalSuffix} {
		if err == nil && statFile(path+suffix).size > 0 {
			if err = atomicfile.LinkOrRename(path+suffix, previousPath+suffix); err == nil {
				keptSuffixes = append(keptSuffixes, suffix)
			}
		}
	}
	if err == nil {
		atomicfile.SyncDirectory(filepath.Dir(path))
		err = replacement.CommitReplacing()
	}
	if err != nil {
		for _, suffix := range keptSuffixes {
			if _, statErr := os.Lstat(path + suffix); statErr == nil {
				err = errors.Join(err, os.Remove(previousPath+suffix))
			} else {
				err = errors.Join(err, os.Rename(previousPath+suffix, path+suffix))
			}
		}
		return "", err
	}
	for _, suffix := range []string{walSuffix, shmSuffix, journalSuffix} {
		if err := os.Remove(path + suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", fmt.Errorf("the backup was restored, but a file of the previous database remains: %w", err)
		}
	}
	atomicfile.SyncDirectory(filepath.Dir(path))
	if len(keptSuffixes) == 0 {
		return "", nil
	}
	return previousPath + keptSuffixes[0], nil
}
