package storage

import (
	"context"
	"database/sql"
	"fmt"
	"strings"
)

// The limits of one multi-row INSERT.
const (
	maxBatchBytes = 256 << 10
	maxBatchRows  = 100
)

// runTransaction commits if body returns nil, and otherwise rolls back.
func runTransaction(ctx context.Context, db *sql.DB, body func(*sql.Tx) error) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	if err := body(tx); err != nil {
		return err
	}
	return tx.Commit()
}

func countAffectedRows(result sql.Result, err error) (int64, error) {
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

const entriesTable = `entries (game, log, seq, body)`

// batchInserter inserts rows in one transaction with multi-row statements, which saves round trips.
type batchInserter struct {
	tx        *sql.Tx
	table     string // its name and column list, such as entriesTable
	tuples    []string
	args      []any
	byteCount int
}

// addRow queues a row with one value for each of the table's columns, and flushes a full batch.
func (b *batchInserter) addRow(ctx context.Context, values ...any) error {
	placeholders := make([]string, len(values))
	for i, value := range values {
		b.args = append(b.args, value)
		placeholders[i] = fmt.Sprintf("$%d", len(b.args))
		if blob, ok := value.([]byte); ok {
			b.byteCount += len(blob)
		}
	}
	b.tuples = append(b.tuples, "("+strings.Join(placeholders, ", ")+")")
	if b.byteCount < maxBatchBytes && len(b.tuples) < maxBatchRows {
		return nil
	}
	return b.flushRows(ctx)
}

func (b *batchInserter) flushRows(ctx context.Context) error {
	if len(b.tuples) == 0 {
		return nil
	}
	_, err := b.tx.ExecContext(ctx, `INSERT INTO `+b.table+` VALUES `+strings.Join(b.tuples, ", "), b.args...)
	b.tuples, b.args, b.byteCount = nil, nil, 0
	return err
}
