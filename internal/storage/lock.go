package storage

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/gofrs/flock"
	"github.com/jackc/pgx/v5/pgconn"
)

// The server lock excludes a second server from a SQLite file, and a restore from any database that a server is using.
// The operating system or PostgreSQL releases it when its process exits.
const (
	serverLockSuffix = "-lock"
	// serverLockKey is the key of a PostgreSQL advisory lock. Each schema is a separate Baize database.
	serverLockKey = `hashtext('baize'), hashtext(coalesce(current_schema(), ''))`
	// serverLockTimeout gives a process that was just killed time to release the lock.
	serverLockTimeout    = time.Second
	serverLockRetryDelay = 50 * time.Millisecond
)

// acquireServerLock locks a file beside the SQLite file at path, because a lock on the database itself would collide with SQLite's.
// The lock file is never deleted: two processes could then hold locks on different files of that name.
func acquireServerLock(ctx context.Context, path string) (*flock.Flock, error) {
	ctx, cancel := context.WithTimeout(ctx, serverLockTimeout)
	defer cancel()
	lock := flock.New(path+serverLockSuffix, flock.SetPermissions(0o644))
	if _, err := lock.TryLockContext(ctx, serverLockRetryDelay); errors.Is(err, context.DeadlineExceeded) {
		return nil, fmt.Errorf("%s is in use by another running baize server or restore: stop it first, or choose another --db", path)
	} else if err != nil {
		return nil, err
	}
	return lock, nil
}

// checkMigrationIsSafe rejects an older SQLite file that another process has open, since a version 1 server takes no server lock.
// A current file may be open in a backup or a prune.
func checkMigrationIsSafe(ctx context.Context, path string) error {
	inUseErr := checkNotInUse(path)
	if inUseErr == nil {
		return nil
	}
	s, err := openReadOnly(ctx, databaseLocation{path: path})
	if err != nil {
		return err
	}
	if err := s.db.Close(); err != nil || s.schemaVersion == latestSchemaVersion {
		return err
	}
	return inUseErr
}

func checkNotInUse(path string) error {
	if processID, found := findLockingProcess(path); found {
		return fmt.Errorf("%s is in use by process %d, such as a running server: stop it first", path, processID)
	}
	return nil
}

// acquireSharedServerLock takes the server lock in shared mode. Each of a server's PostgreSQL connections holds it.
func acquireSharedServerLock(ctx context.Context, connection *pgconn.PgConn) error {
	result := connection.ExecParams(ctx, `SELECT pg_try_advisory_lock_shared(`+serverLockKey+`)`, nil, nil, nil, nil).Read()
	if result.Err == nil && string(result.Rows[0][0]) != "t" {
		return errors.New("baize restore is running on this database")
	}
	return result.Err
}

// acquireExclusiveServerLock holds the lock until tx ends.
func acquireExclusiveServerLock(ctx context.Context, tx *sql.Tx) error {
	for deadline := time.Now().Add(serverLockTimeout); time.Now().Before(deadline); time.Sleep(serverLockRetryDelay) {
		var acquired bool
		if err := tx.QueryRowContext(ctx, `SELECT pg_try_advisory_xact_lock(`+serverLockKey+`)`).Scan(&acquired); err != nil || acquired {
			return err
		}
	}
	return errors.New("the PostgreSQL database is in use by a running baize server or restore: stop every node first")
}
