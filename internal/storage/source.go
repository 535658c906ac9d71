package storage

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"runtime"
	"strings"

	"github.com/jackc/pgx/v5/stdlib"
)

// maxAlwaysCheckedBytes is the size up to which a SQLite file gets an integrity check at every start. The check reads every page.
const maxAlwaysCheckedBytes = 256 << 20

// sourceDatabase is a database that is open read-only. Opening it creates, changes and migrates nothing.
type sourceDatabase struct {
	databaseLocation
	db            *sql.DB
	schemaVersion int64

	needsIntegrityCheck bool      // see checkWAL
	unlockedState       fileState // the SQLite file's state when opened, if it is read without locks
}

// openSource opens a database read-only, and returns an error unless it has Baize's schema.
func openSource(ctx context.Context, location databaseLocation) (*sourceDatabase, error) {
	s, err := openReadOnly(ctx, location)
	if err == nil && s.schemaVersion == 0 {
		return nil, errors.Join(fmt.Errorf("%s has no Baize tables, so it is not a Baize database", location), s.db.Close())
	}
	return s, err
}

// openReadOnly is openSource that also accepts an empty database.
func openReadOnly(ctx context.Context, location databaseLocation) (s *sourceDatabase, err error) {
	s = &sourceDatabase{databaseLocation: location}
	sqlDialect := sqliteDialect
	if location.postgres != nil {
		s.db, sqlDialect = openPostgresPool(location), postgresDialect
	} else if err := s.connectSQLite(); err != nil {
		return nil, err
	}
	if s.schemaVersion, err = readSchemaVersion(ctx, s.db, sqlDialect); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", location, err), s.db.Close())
	}
	return s, nil
}

func openPostgresPool(location databaseLocation) *sql.DB {
	return stdlib.OpenDB(*applyPostgresDefaults(location.postgres).ConnConfig)
}

// connectSQLite opens the file with parameters under which SQLite creates and changes no file, so the directory may be read-only.
func (s *sourceDatabase) connectSQLite() (err error) {
	if _, err := os.Stat(s.path); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("no database: %w", err)
	}
	state := statFile(s.path)
	if s.needsIntegrityCheck, err = checkWAL(s.path); err != nil {
		return err
	}
	parameters := url.Values{"mode": {"ro"}}
	switch wal := statFile(s.path + walSuffix); {
	case wal != fileState{} && statFile(s.path+shmSuffix) != fileState{}: // A server is running, or crashed.
		parameters.Set("readonly_shm", "1")
	case wal.size > 0: // In exclusive locking mode the WAL's index is in memory, and not in a new -shm file.
		vfs := "unix-none"
		if runtime.GOOS == "windows" {
			vfs = "win32-none"
		}
		parameters.Set("vfs", vfs)
		parameters.Set("_pragma", "locking_mode(EXCLUSIVE)")
		s.unlockedState = state
	default:
		parameters.Set("immutable", "1")
		s.unlockedState = state
	}
	s.db, err = openSQLitePool(s.path, 1, parameters)
	return err
}

// checkUnchanged returns an error if the reads so far may have been inconsistent, because a server started and wrote the file.
func (s *sourceDatabase) checkUnchanged() error {
	if s.unlockedState != (fileState{}) && s.unlockedState != statFile(s.path) {
		return fmt.Errorf("%s changed while it was being read: run the command again", s.path)
	}
	return nil
}

// checkIntegrity verifies the structure of every page and index of a SQLite file.
func (s *sourceDatabase) checkIntegrity(ctx context.Context) error {
	if s.postgres != nil {
		return nil
	}
	var problem string
	var pageSize int64
	err := s.db.QueryRowContext(ctx, `PRAGMA integrity_check(1)`).Scan(&problem)
	if err == nil {
		err = s.db.QueryRowContext(ctx, `PRAGMA page_size`).Scan(&pageSize)
	}
	if err != nil {
		return errors.Join(s.checkUnchanged(), fmt.Errorf("%s: %w", s.path, err))
	}
	// SQLite reads the missing end of a page as zeros. A WAL may hold the page, after a checkpoint on a full disk.
	if problem == "ok" && s.unlockedState.size%pageSize != 0 && statFile(s.path+walSuffix).size == 0 {
		problem = "its last page is truncated"
	}
	if problem != "ok" {
		return errors.Join(s.checkUnchanged(), fmt.Errorf("%s is malformed (%s): replace it with a backup, using baize restore",
			s.path, strings.ReplaceAll(problem, "\n", " ")))
	}
	return nil
}

// checkSQLiteFile rejects a foreign, newer or malformed file, or a stale WAL, before anything opens it for writing.
func checkSQLiteFile(ctx context.Context, path string) error {
	size := statFile(path).size
	if size == 0 {
		_, err := checkWAL(path)
		return err
	}
	s, err := openReadOnly(ctx, databaseLocation{path: path})
	if err != nil {
		return err
	}
	if s.needsIntegrityCheck || size <= maxAlwaysCheckedBytes {
		err = s.checkIntegrity(ctx)
	}
	return errors.Join(err, s.db.Close())
}
