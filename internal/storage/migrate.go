package storage

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"
)

//go:embed migrations
var migrationFiles embed.FS

// Schema versions.
const (
	storedAtSchemaVersion = 2 // the first with games.stored_at
	latestSchemaVersion   = 3
)

var errForeignDatabase = errors.New("it is another program's database, not a Baize database")

type dialect struct {
	goose              goose.Dialect
	migrationDirectory string
	listTablesQuery    string
}

var (
	sqliteDialect   = dialect{goose.DialectSQLite3, "migrations/sqlite", `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*'`}
	postgresDialect = dialect{goose.DialectPostgres, "migrations/postgres", `SELECT tablename FROM pg_tables WHERE schemaname = current_schema()`}
)

// readSchemaVersion returns 0 for a database that Baize has not used yet, and an error for a foreign or newer one. It only reads.
func readSchemaVersion(ctx context.Context, db *sql.DB, sqlDialect dialect) (version int64, err error) {
	// Use one snapshot, because another node may be migrating.
	tx, err := beginSnapshot(ctx, db)
	if err != nil {
		return 0, err
	}
	defer func() { _ = tx.Rollback() }()
	tables, err := queryAll(ctx, tx, scanValue[string], sqlDialect.listTablesQuery)
	if err != nil {
		return 0, err
	}
	if index := slices.Index(tables, goose.DefaultTablename); index >= 0 {
		tables = slices.Delete(tables, index, index+1)
		if err := tx.QueryRowContext(ctx, `SELECT coalesce(max(version_id), 0) FROM `+goose.DefaultTablename).Scan(&version); err != nil {
			return 0, err
		}
	}
	hasGames, hasEntries := slices.Contains(tables, "games"), slices.Contains(tables, "entries")
	switch {
	case version == 0 && !hasGames && !hasEntries && (len(tables) == 0 || sqlDialect == postgresDialect): // A PostgreSQL schema may be shared.
		return 0, nil
	case version == 0 || !hasGames || !hasEntries:
		return 0, errForeignDatabase
	case version > latestSchemaVersion:
		return 0, fmt.Errorf("its schema is version %d and this baize supports up to version %d: use the baize that wrote it", version, latestSchemaVersion)
	}
	if _, err := tx.ExecContext(ctx, `SELECT id, setup, listed_until, game, log, seq, body FROM games, entries LIMIT 0`); err != nil {
		return 0, fmt.Errorf("cannot read its tables as Baize's: %w", err)
	}
	return version, nil
}

func beginSnapshot(ctx context.Context, db *sql.DB) (*sql.Tx, error) {
	return db.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
}

// migrateSchema upgrades the schema to targetVersion. It writes nothing if the schema is at that version or a later one.
func migrateSchema(ctx context.Context, db *sql.DB, sqlDialect dialect, targetVersion int64) error {
	version, err := readSchemaVersion(ctx, db, sqlDialect)
	if err != nil || version >= targetVersion {
		return err
	}
	files, err := fs.Sub(migrationFiles, sqlDialect.migrationDirectory)
	if err != nil {
		return err
	}
	options := []goose.ProviderOption{goose.WithDisableGlobalRegistry(true)}
	if sqlDialect == postgresDialect {
		// The lock serializes nodes that start concurrently. Each retries every second, for five minutes.
		locker, err := lock.NewPostgresSessionLocker(lock.WithLockTimeout(1, 300))
		if err != nil {
			return err
		}
		options = append(options, goose.WithSessionLocker(locker))
	}
	provider, err := goose.NewProvider(sqlDialect.goose, db, files, options...)
	if err == nil {
		_, err = provider.UpTo(ctx, targetVersion)
	}
	if err != nil {
		return fmt.Errorf("cannot migrate the schema from version %d to %d: %w", version, targetVersion, err)
	}
	return nil
}
