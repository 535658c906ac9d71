// Package storagetest creates empty SQLite and PostgreSQL databases for tests.
package storagetest

import (
	"context"
	"crypto/rand"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
)

// MakeSQLitePath returns the path of a new database file in a temporary directory of t.
func MakeSQLitePath(t testing.TB) string {
	return filepath.Join(t.TempDir(), "games.db")
}

// CreatePostgresSchema returns the URL of a new schema on the server at BAIZE_TEST_POSTGRES, and drops it in t's cleanup.
// Without that variable the test is skipped, or fails if CI is true.
func CreatePostgresSchema(t testing.TB) string {
	t.Helper()
	serverURL := os.Getenv("BAIZE_TEST_POSTGRES")
	if serverURL == "" {
		if os.Getenv("CI") == "true" {
			t.Fatal("BAIZE_TEST_POSTGRES is not set")
		}
		t.Skip("needs PostgreSQL: set BAIZE_TEST_POSTGRES to its URL")
	}
	schemaURL, err := url.Parse(serverURL)
	if err != nil {
		t.Fatal(err)
	}
	schema := "test_" + strings.ToLower(rand.Text())
	ExecuteSQL(t, serverURL, "CREATE SCHEMA "+schema)
	t.Cleanup(func() { ExecuteSQL(t, serverURL, "DROP SCHEMA "+schema+" CASCADE") })
	query := schemaURL.Query()
	query.Set("search_path", schema)
	query.Set("application_name", schema)
	schemaURL.RawQuery = query.Encode()
	return schemaURL.String()
}

// ExecuteSQL runs statement on the PostgreSQL database at databaseURL.
func ExecuteSQL(t testing.TB, databaseURL, statement string) {
	t.Helper()
	ctx := context.Background() // t.Context is cancelled before cleanup functions run.
	conn, err := pgx.Connect(ctx, databaseURL)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = conn.Close(ctx) }()
	if _, err := conn.Exec(ctx, statement); err != nil {
		t.Fatal(err)
	}
}

// TerminateConnections closes every connection that was opened with databaseURL, a result of CreatePostgresSchema.
func TerminateConnections(t testing.TB, databaseURL string) {
	t.Helper()
	ExecuteSQL(t, databaseURL, `SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
		WHERE application_name = current_setting('application_name') AND pid <> pg_backend_pid()`)
}

// RunOnEachBackend runs test as one subtest on SQLite and one on PostgreSQL.
func RunOnEachBackend(t *testing.T, test func(t *testing.T, database string)) {
	t.Run("on SQLite", func(t *testing.T) { test(t, MakeSQLitePath(t)) })
	t.Run("on PostgreSQL", func(t *testing.T) { test(t, CreatePostgresSchema(t)) })
}
