package storage

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/gofrs/flock"
	sqlitedriver "modernc.org/sqlite"
	sqlitelib "modernc.org/sqlite/lib"
)

const (
	sqliteReaderCount = 4
	// checkpointFrameCount is the WAL's length at which SQLite checkpoints it. A checkpoint blocks moves, for tens of milliseconds at the
	// default of 1,000. Version 1 used the same value, which readWAL relies on.
	checkpointFrameCount = 250
)

// sqliteBackend writes through one connection, as SQLite allows one writer at a time. Readers use a separate pool and never wait for it.
type sqliteBackend struct {
	path           string
	fileInfo       os.FileInfo  // identifies the file that was opened
	serverLock     *flock.Flock // nil unless a server opened the file
	writer, reader *sql.DB

	writeMutex         sync.Mutex // guards the fields below
	preparedStatements map[string]*sql.Stmt
	needsWAL           bool // whether enableWAL must succeed before the next write
}

// openSQLitePool returns a pool for the file at the absolute path, with parameters of SQLite's URI and of the driver.
func openSQLitePool(path string, maxConnections int, parameters url.Values) (*sql.DB, error) {
	parameters.Add("_pragma", fmt.Sprintf("busy_timeout(%d)", queryTimeout.Milliseconds()))
	path = "/" + strings.TrimPrefix(filepath.ToSlash(path), "/") // also before a Windows drive letter
	db, err := sql.Open("sqlite", (&url.URL{Scheme: "file", Path: path, RawQuery: parameters.Encode()}).String())
	if err == nil {
		db.SetMaxOpenConns(maxConnections)
		db.SetMaxIdleConns(maxConnections)
	}
	return db, err
}

// openDurableSQLitePool opens an existing file so that each commit and checkpoint survives a power failure.
func openDurableSQLitePool(path string, maxConnections int) (*sql.DB, error) {
	return openSQLitePool(path, maxConnections, url.Values{
		"mode": {"rw"},
		"_pragma": {
			"synchronous(FULL)",
			"fullfsync(ON)", // On macOS, fsync leaves the data in the drive's cache.
			fmt.Sprintf("wal_autocheckpoint(%d)", checkpointFrameCount),
			"journal_size_limit(16777216)", // The WAL shrinks again after a backup has delayed its checkpoints.
		},
		"_txlock": {"immediate"},
	})
}

func (s *Store) connectSQLite(ctx context.Context, path string, mode openMode) (err error) {
	if err := checkSQLiteFile(ctx, path); err != nil {
		return err
	}
	b := &sqliteBackend{path: path, preparedStatements: map[string]*sql.Stmt{}, needsWAL: mode != modeMaintenance}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	if mode == modeServer {
		if b.serverLock, err = acquireServerLock(ctx, path); err != nil {
			return err
		}
		if err := checkMigrationIsSafe(ctx, path); err != nil {
			return errors.Join(err, b.close())
		}
	}
	if err := b.openConnections(ctx); err != nil {
		if byteCount, ok := getAvailableDiskBytes(path); ok && byteCount < recoveryProbeBytes { // SQLite reports only "disk I/O error".
			err = fmt.Errorf("the disk is full: %w", err)
		}
		return errors.Join(err, b.close())
	}
	s.backend, s.sqlite, s.reader = b, b, b.reader
	return nil
}

func (b *sqliteBackend) openConnections(ctx context.Context) (err error) {
	if file, err := os.OpenFile(b.path, os.O_CREATE|os.O_EXCL, 0o644); err == nil {
		_ = file.Close()
	} else if !errors.Is(err, os.ErrExist) {
		return err
	}
	if b.fileInfo, err = os.Stat(b.path); err != nil {
		return err
	}
	if b.writer, err = openDurableSQLitePool(b.path, 1); err != nil {
		return err
	}
	if b.reader, err = openDurableSQLitePool(b.path, sqliteReaderCount); err != nil {
		return err
	}
	if err := b.writer.PingContext(ctx); err != nil {
		return fmt.Errorf("%s: %w", b.path, err)
	}
	// A read-only file or a full disk still serves reads. Each write retries this and reports its error.
	_ = b.prepareForWrite(ctx)
	return nil
}

func (b *sqliteBackend) prepareForWrite(ctx context.Context) error {
	if info, err := os.Stat(b.path); err != nil || !os.SameFile(info, b.fileInfo) {
		return fmt.Errorf("%s was moved, replaced or deleted while open, so a write would be lost", b.path)
	}
	if b.needsWAL {
		if err := b.enableWAL(ctx); err != nil {
			return err
		}
		b.needsWAL = false
	}
	return nil
}

// enableWAL switches to WAL mode, and advances the commit counter in the database file itself, so that no earlier copy of the file matches
// any later WAL. See wal.go.
func (b *sqliteBackend) enableWAL(ctx context.Context) error {
	if _, err := b.writer.ExecContext(ctx, `PRAGMA journal_mode = WAL`); err != nil {
		return err
	}
	// The first transaction records the old counter in the WAL, in case of a crash before the checkpoint.
	for _, shouldSeed := range []bool{false, true} {
		if err := runTransaction(ctx, b.writer, func(tx *sql.Tx) error { return advanceCommitCounter(ctx, tx, shouldSeed) }); err != nil {
			return err
		}
	}
	return b.truncateWAL(ctx)
}

// advanceCommitCounter increments the commit counter. A counter of 0 stays 0, or gets a random value if shouldSeed is set.
func advanceCommitCounter(ctx context.Context, tx *sql.Tx, shouldSeed bool) error {
	var counter int32
	if err := tx.QueryRowContext(ctx, `PRAGMA user_version`).Scan(&counter); err != nil {
		return err
	}
	if counter != 0 {
		counter = int32(incrementCommitCounter(uint32(counter)))
	} else if shouldSeed {
		counter = int32(incrementCommitCounter(rand.Uint32()))
	}
	_, err := tx.ExecContext(ctx, fmt.Sprintf(`PRAGMA user_version = %d`, counter))
	return err
}

// truncateWAL checkpoints the WAL and frees its disk space. It does not wait for a long reader, such as a backup.
func (b *sqliteBackend) truncateWAL(ctx context.Context) error {
	_, err := b.writer.ExecContext(ctx, `PRAGMA busy_timeout = 100; PRAGMA wal_checkpoint(TRUNCATE)`)
	_, resetErr := b.writer.ExecContext(ctx, fmt.Sprintf(`PRAGMA busy_timeout = %d`, queryTimeout.Milliseconds()))
	return errors.Join(err, resetErr)
}

// runWithCommitCounter runs body in a transaction that advances the commit counter, after it has prepared the statements of batch.
func (b *sqliteBackend) runWithCommitCounter(ctx context.Context, batch []*writeRequest, body func(*sql.Tx) error) error {
	b.writeMutex.Lock()
	defer b.writeMutex.Unlock()
	attempt := func() error {
		if err := b.prepareForWrite(ctx); err != nil {
			return err
		}
		if err := b.prepareStatements(ctx, batch); err != nil {
			return err
		}
		return runTransaction(ctx, b.writer, func(tx *sql.Tx) error {
			if err := advanceCommitCounter(ctx, tx, false); err != nil {
				return err
			}
			return body(tx)
		})
	}
	err := attempt()
	if hasSQLiteCode(err, sqlitelib.SQLITE_READONLY) {
		b.closeIdleConnections()
		err = attempt()
	}
	return err
}

// closeIdleConnections forces new connections, because one that opened a read-only file stays read-only.
func (b *sqliteBackend) closeIdleConnections() {
	for _, db := range []*sql.DB{b.reader, b.writer} {
		db.SetMaxIdleConns(0)
		db.SetMaxIdleConns(db.Stats().MaxOpenConnections)
	}
	// SQLite created these files with the database file's permissions at that time.
	if info, err := os.Stat(b.path); err == nil && info.Mode()&0o200 != 0 {
		_ = os.Chmod(b.path+walSuffix, info.Mode())
		_ = os.Chmod(b.path+shmSuffix, info.Mode())
	}
}

// hasSQLiteCode reports whether err has the given primary result code.
func hasSQLiteCode(err error, code int) bool {
	sqliteErr, ok := errors.AsType[*sqlitedriver.Error](err)
	return ok && sqliteErr.Code()&0xff == code
}

// isDiskError reports whether err may mean a full disk. SQLite reports an exceeded quota as an I/O error.
func isDiskError(err error) bool {
	return hasSQLiteCode(err, sqlitelib.SQLITE_FULL) || hasSQLiteCode(err, sqlitelib.SQLITE_IOERR)
}

func (b *sqliteBackend) commitBatch(ctx context.Context, batch []*writeRequest) error {
	// A local write needs no cancellation, and the driver would start a goroutine per statement to watch the context.
	ctx = context.WithoutCancel(ctx)
	return b.runWithCommitCounter(ctx, batch, func(tx *sql.Tx) error {
		for _, w := range batch {
			for i, stmt := range w.statements {
				rowCount, err := countAffectedRows(tx.StmtContext(ctx, b.preparedStatements[stmt.query]).ExecContext(ctx, stmt.args...)) //nolint:sqlclosecheck // tx closes it.
				if err != nil {
					return err
				}
				if i == 0 {
					w.hasConflict = rowCount == 0
				}
			}
		}
		return nil
	})
}

// prepareStatements prepares and caches each query of batch. It needs the writer's only connection, so it must precede the transaction.
func (b *sqliteBackend) prepareStatements(ctx context.Context, batch []*writeRequest) error {
	for _, w := range batch {
		for _, stmt := range w.statements {
			if b.preparedStatements[stmt.query] != nil {
				continue
			}
			prepared, err := b.writer.PrepareContext(ctx, stmt.query) //nolint:sqlclosecheck // Closing the database closes it.
			if err != nil {
				return err
			}
			b.preparedStatements[stmt.query] = prepared
		}
	}
	return nil
}

func (b *sqliteBackend) runWriteTransaction(ctx context.Context, body func(*sql.Tx) error) error {
	err := b.runWithCommitCounter(ctx, nil, body)
	if isDiskError(err) {
		b.writeMutex.Lock()
		defer b.writeMutex.Unlock()
		_ = b.truncateWAL(context.WithoutCancel(ctx)) // The rolled-back pages may be what fills the disk.
	}
	return err
}

// checkFreeSpace detects a full disk sooner than a write would, since writes reuse the WAL's space until a checkpoint fails.
func (b *sqliteBackend) checkFreeSpace(ctx context.Context, minBytes int64) error {
	diskBytes, ok := getAvailableDiskBytes(b.path)
	if !ok || diskBytes >= minBytes {
		return nil
	}
	var freelistBytes int64
	err := b.reader.QueryRowContext(ctx, `SELECT freelist_count * page_size FROM pragma_freelist_count, pragma_page_size`).Scan(&freelistBytes)
	if err == nil && diskBytes+freelistBytes < minBytes {
		return fmt.Errorf("the disk is full: %s has %d bytes available and needs %d", b.path, diskBytes+freelistBytes, minBytes)
	}
	return err
}

func (b *sqliteBackend) migrateToLatest(ctx context.Context) error {
	return migrateSchema(ctx, b.writer, sqliteDialect, latestSchemaVersion)
}

func (b *sqliteBackend) close() (err error) {
	for _, db := range []*sql.DB{b.reader, b.writer} {
		if db != nil {
			err = errors.Join(err, db.Close())
		}
	}
	if b.serverLock != nil {
		err = errors.Join(err, b.serverLock.Unlock())
	}
	return err
}
