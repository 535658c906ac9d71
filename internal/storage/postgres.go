package storage

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
)

type postgresBackend struct {
	writerPool *pgxpool.Pool // has one dedicated connection, so that readers cannot delay a move
	sharedPool *pgxpool.Pool
	reader     *sql.DB
	bus        *Bus
}

// readOnlyTransactionCode is the SQLSTATE of a write on a standby or under default_transaction_read_only.
const readOnlyTransactionCode = "25006"

func applyPostgresDefaults(config *pgxpool.Config) *pgxpool.Config {
	config = config.Copy()
	config.ConnConfig.ConnectTimeout = cmp.Or(config.ConnConfig.ConnectTimeout, queryTimeout)
	config.ConnConfig.RuntimeParams["synchronous_commit"] = cmp.Or(config.ConnConfig.RuntimeParams["synchronous_commit"], "on")
	return config
}

func (s *Store) connectPostgres(ctx context.Context, config *pgxpool.Config, mode openMode) (err error) {
	config = applyPostgresDefaults(config)
	if mode == modeServer {
		config.ConnConfig.AfterConnect = acquireSharedServerLock
	}
	b := &postgresBackend{}
	if b.sharedPool, err = pgxpool.NewWithConfig(ctx, config); err != nil {
		return err
	}
	writerConfig := config.Copy()
	writerConfig.MinConns, writerConfig.MaxConns = 0, 1
	if b.writerPool, err = pgxpool.NewWithConfig(ctx, writerConfig); err != nil {
		b.sharedPool.Close()
		return err
	}
	b.reader, b.bus = stdlib.OpenDBFromPool(b.sharedPool), newBus(b.sharedPool)
	s.backend, s.reader, s.bus = b, b.reader, b.bus
	return nil
}

// commitBatch sends the whole batch in one round trip, which PostgreSQL runs as one transaction.
// The notifications are part of it, so a node that crashes cannot store a move without notifying the others.
func (b *postgresBackend) commitBatch(ctx context.Context, batch []*writeRequest) error {
	return b.retryIfReadOnly(func() error { return b.sendBatch(ctx, batch) })
}

// retryIfReadOnly retries attempt on a new connection after a read-only error. A session keeps the read-only default that it began with,
// and after a failover an old connection still points to the standby.
func (b *postgresBackend) retryIfReadOnly(attempt func() error) error {
	err := attempt()
	if pgErr, ok := errors.AsType[*pgconn.PgError](err); ok && pgErr.Code == readOnlyTransactionCode {
		b.writerPool.Reset()
		b.sharedPool.Reset()
		return attempt()
	}
	return err
}

func (b *postgresBackend) sendBatch(ctx context.Context, batch []*writeRequest) error {
	// A consistent lock order prevents deadlocks between nodes.
	slices.SortStableFunc(batch, func(x, y *writeRequest) int { return cmp.Compare(x.gameID, y.gameID) })
	var queries pgx.Batch
	var notifications []string
	for _, w := range batch {
		for i, stmt := range w.statements {
			queries.Queue(stmt.query, stmt.args...).Exec(func(tag pgconn.CommandTag) error {
				if i == 0 {
					w.hasConflict = tag.RowsAffected() == 0
				}
				return nil
			})
		}
		if w.needsNotification {
			notifications = append(notifications, b.bus.formatPayload(w.gameID, nil))
		}
	}
	if len(notifications) > 0 {
		queries.Queue(notifyQuery, notifications)
	}
	return b.writerPool.SendBatch(ctx, &queries).Close()
}

// runWriteTransaction uses the shared pool, so that a long transaction does not delay moves.
func (b *postgresBackend) runWriteTransaction(ctx context.Context, body func(*sql.Tx) error) error {
	return b.retryIfReadOnly(func() error { return runTransaction(ctx, b.reader, body) })
}

func (b *postgresBackend) migrateToLatest(ctx context.Context) error {
	return migrateSchema(ctx, b.reader, postgresDialect, latestSchemaVersion)
}

func (b *postgresBackend) close() error {
	err := b.reader.Close()
	b.writerPool.Close()
	b.sharedPool.Close()
	return err
}
