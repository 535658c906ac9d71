package storage

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/baize-billiards/baize/internal/atomicfile"
)

const anyGameQuery = `SELECT id FROM games LIMIT 1`

// BackUpDatabase atomically copies a snapshot of every game into a new SQLite file or an empty PostgreSQL database.
// It only reads the source, which servers may continue to use. The copy keeps the source's schema version, so that the baize that wrote
// the source can open it.
func BackUpDatabase(ctx context.Context, source, destination string) (gameCount int, err error) {
	s, target, err := openForCopy(ctx, source, destination)
	if err != nil {
		return 0, err
	}
	defer func() { _ = s.db.Close() }()
	if target.postgres != nil {
		return s.backUpToPostgres(ctx, target)
	}
	// SQLite would apply a leftover WAL or journal to the new file.
	for _, suffix := range []string{"", walSuffix, journalSuffix} {
		if _, err := os.Lstat(target.path + suffix); err == nil {
			return 0, fmt.Errorf("%s exists already: choose a new name", target.path+suffix)
		}
	}
	if err := s.checkIntegrity(ctx); err != nil {
		return 0, err
	}
	file, gameCount, err := s.copyToFile(ctx, target.path)
	if err != nil {
		return 0, err
	}
	defer file.DiscardUncommitted()
	return gameCount, file.CommitNew()
}

func openForCopy(ctx context.Context, source, destination string) (s *sourceDatabase, target databaseLocation, err error) {
	sourceLocation, err := parseLocation(source)
	if err != nil {
		return nil, target, fmt.Errorf("source: %w", err)
	}
	if target, err = parseLocation(destination); err != nil {
		return nil, target, fmt.Errorf("destination: %w", err)
	}
	s, err = openSource(ctx, sourceLocation)
	return s, target, err
}

func (s *sourceDatabase) backUpToPostgres(ctx context.Context, target databaseLocation) (gameCount int, err error) {
	db := openPostgresPool(target)
	defer func() { _ = db.Close() }()
	checkHasNoGames := func(db querier) error {
		if found, err := hasRows(ctx, db, anyGameQuery); err != nil || !found {
			return err
		}
		return errors.New("the target database holds games already: copy into an empty one, or replace them with baize restore")
	}
	if version, err := readSchemaVersion(ctx, db, postgresDialect); err != nil {
		return 0, fmt.Errorf("destination: %w", err)
	} else if version > 0 { // A rejected backup must not migrate its target.
		if err := checkHasNoGames(db); err != nil {
			return 0, err
		}
	}
	if err := s.checkIntegrity(ctx); err != nil {
		return 0, err
	}
	return s.copyToPostgres(ctx, db, func(tx *sql.Tx) error { return checkHasNoGames(tx) })
}

// copyToPostgres replaces the rows of db in one transaction, in which it first locks the tables and calls beforeDelete.
func (s *sourceDatabase) copyToPostgres(ctx context.Context, db *sql.DB, beforeDelete func(*sql.Tx) error) (gameCount int, err error) {
	if err := migrateSchema(ctx, db, postgresDialect, s.schemaVersion); err != nil {
		return 0, err
	}
	err = runTransaction(ctx, db, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, `LOCK TABLE games, entries IN EXCLUSIVE MODE`); err != nil {
			return err
		}
		if err := beforeDelete(tx); err != nil {
			return err
		}
		// TRUNCATE would also empty the snapshot of a backup in progress.
		if _, err := tx.ExecContext(ctx, `DELETE FROM games; DELETE FROM entries`); err != nil {
			return err
		}
		gameCount, err = s.copyRows(ctx, tx)
		return err
	})
	return gameCount, err
}

// copyToFile returns an uncommitted file for path that holds the copy. The file is not in WAL mode,
// so it can be read from read-only media and no WAL can be mistaken for its own.
func (s *sourceDatabase) copyToFile(ctx context.Context, path string) (file *atomicfile.File, gameCount int, err error) {
	permissions := fs.FileMode(0o644)
	if info, err := os.Stat(s.path); err == nil {
		permissions = info.Mode().Perm()&permissions | 0o600 // The copy of a private file is private.
	}
	if file, err = atomicfile.CreateFile(path, permissions); err != nil {
		return nil, 0, err
	}
	if gameCount, err = s.writeSQLiteFile(ctx, path, file.File); err != nil {
		file.DiscardUncommitted()
		return nil, 0, fmt.Errorf("cannot copy to %s: %w", path, err)
	}
	return file, gameCount, nil
}

// writeSQLiteFile builds the copy in a scratch file beside path, and moves the bytes to output. SQLite can open only a file
// that has a name, so the scratch file is unlinked once it is open, and a killed process leaves nothing.
func (s *sourceDatabase) writeSQLiteFile(ctx context.Context, path string, output *os.File) (gameCount int, err error) {
	scratch, err := os.OpenFile(atomicfile.MakeTemporaryPath(path), os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return 0, err
	}
	defer func() {
		_ = scratch.Close()
		_ = os.Remove(scratch.Name())
	}()
	db, err := openSQLitePool(scratch.Name(), 1, url.Values{"mode": {"rw"}, "_pragma": {"journal_mode(OFF)", "synchronous(OFF)"}})
	if err != nil {
		return 0, err
	}
	defer func() { _ = db.Close() }()
	if err := db.PingContext(ctx); err != nil {
		return 0, err
	}
	_ = os.Remove(scratch.Name()) // On Windows this fails until the file is closed.
	if err := migrateSchema(ctx, db, sqliteDialect, s.schemaVersion); err != nil {
		return 0, err
	}
	if err := runTransaction(ctx, db, func(tx *sql.Tx) error {
		gameCount, err = s.copyRows(ctx, tx)
		return err
	}); err != nil {
		return 0, err
	}
	if err := db.Close(); err != nil {
		return 0, err
	}
	return gameCount, moveContents(ctx, scratch, output)
}

// moveContents copies source to destination from the end, truncating source per chunk, so that the disk need not hold both files.
func moveContents(ctx context.Context, source, destination *os.File) error {
	const chunkBytes = 1 << 20
	buffer := make([]byte, chunkBytes)
	end, err := source.Seek(0, io.SeekEnd)
	for err == nil && end > 0 {
		start := (end - 1) / chunkBytes * chunkBytes
		chunk := buffer[:end-start]
		if _, err := source.ReadAt(chunk, start); err != nil {
			return err
		}
		if err := source.Truncate(start); err != nil {
			return err
		}
		if _, err := destination.WriteAt(chunk, start); err != nil {
			return err
		}
		end, err = start, ctx.Err()
	}
	return err
}

// copyRows inserts one snapshot of the source in tx, without orphan entries and lobby listings.
func (s *sourceDatabase) copyRows(ctx context.Context, tx *sql.Tx) (gameCount int, err error) {
	var targetVersion int64
	if err := tx.QueryRowContext(ctx, `SELECT max(version_id) FROM goose_db_version`).Scan(&targetVersion); err != nil {
		return 0, err
	}
	snapshot, err := beginSnapshot(ctx, s.db)
	if err != nil {
		return 0, err
	}
	defer func() { _ = snapshot.Rollback() }()

	gamesTable, gamesQuery := `games (id, setup, stored_at)`, `SELECT id, setup, `+s.getStoredAtExpression()+` FROM games`
	if targetVersion < storedAtSchemaVersion {
		gamesTable, gamesQuery = `games (id, setup)`, `SELECT id, setup FROM games`
	}
	if gameCount, err = copyTable(ctx, snapshot, gamesQuery, tx, gamesTable); err != nil {
		return 0, err
	}
	if _, err := copyTable(ctx, snapshot, `SELECT game, log, seq, body FROM entries JOIN games ON id = game`, tx, entriesTable); err != nil {
		return 0, err
	}
	return gameCount, s.checkUnchanged()
}

// copyTable runs query on source, and inserts its rows into table in destination.
func copyTable(ctx context.Context, source querier, query string, destination *sql.Tx, table string) (rowCount int, err error) {
	inserter := batchInserter{tx: destination, table: table}
	values := make([]any, strings.Count(table, ",")+1) // one for each column
	pointers := make([]any, len(values))
	for i := range values {
		pointers[i] = &values[i]
	}
	if err := forEachRow(ctx, source, func(rows *sql.Rows) error {
		if err := rows.Scan(pointers...); err != nil {
			return err
		}
		rowCount++
		return inserter.addRow(ctx, values...)
	}, query); err != nil {
		return 0, err
	}
	return rowCount, inserter.flushRows(ctx)
}

// getStoredAtExpression returns SQL for games.stored_at. A schema without that column gets the current time, as in its migration.
func (s *sourceDatabase) getStoredAtExpression() string {
	if s.schemaVersion < storedAtSchemaVersion {
		return fmt.Sprint(time.Now().UnixMilli())
	}
	return "stored_at"
}
