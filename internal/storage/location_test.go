package storage

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestParseLocationResolvesPaths(t *testing.T) {
	directory, err := filepath.EvalSymlinks(t.TempDir())
	requireNoError(t, err)
	t.Chdir(directory)
	t.Setenv("HOME", filepath.Join(directory, "home"))
	for text, expected := range map[string]string{
		"games.db": "games.db", "~/games.db": "home/games.db", "./:memory:": ":memory:", "./a=b.db": "a=b.db", "data/year=2027/a.db": "data/year=2027/a.db",
		"backup-2027-01-08T10:50:33+00:00.db": "backup-2027-01-08T10:50:33+00:00.db", "me@example.db": "me@example.db",
		"postgres.db": "postgres.db", "100% pool #1?.db": "100% pool #1?.db", "台球.db": "台球.db",
	} {
		if location, err := parseLocation(text); err != nil || location.path != filepath.Join(directory, expected) {
			t.Errorf("%q parsed as %q, %v; expected %q", text, location.path, err, expected)
		}
	}
	requireNoError(t, os.Symlink("loop.db", "loop.db"))
	if _, err := parseLocation("loop.db"); err == nil {
		t.Error("a symbolic link to itself was accepted")
	}
}

func TestParseLocationAcceptsPostgreSQLConnectionStrings(t *testing.T) {
	for text, expectedPassword := range map[string]string{
		"postgres://u:a@localhost/db": "a", "PostgreSQL://u:a%2Fb@localhost:5432/db\n": "a/b", "postgres://u:a@b@localhost/db": "a@b",
		"postgres://localhost/db?user=me@example.com&password=a": "a", "host=localhost dbname=db password='a b'": "a b",
		" dbname = db host = localhost password = a": "a",
	} {
		location, err := parseLocation(text)
		if err != nil || location.postgres == nil {
			t.Errorf("%q parsed as %v, %v", text, location, err)
		} else if c := location.postgres.ConnConfig; c.Host != "localhost" || c.Database != "db" || c.Password != expectedPassword {
			t.Errorf("%q has host %q, database %q and password %q", text, c.Host, c.Database, c.Password)
		}
	}
}

func TestParseLocationRejectsOtherFormsWithoutQuotingThem(t *testing.T) {
	t.Chdir(t.TempDir())
	for expectedText, arguments := range map[string][]string{
		"in-memory":   {":memory:", ":MEMORY:"},
		"prefix":      {"sqlite:x", "sqlite:///x.db", "SQLite3://x", "file:x.db?mode=memory"},
		"URL scheme":  {"mysql://u:hunter2@localhost/db", "jdbc:postgresql://localhost/db?password=hunter2", "postgres:/u:hunter2@localhost", "postgres:db", "postgresql+psycopg://u:hunter2@localhost/db", "localhost:5432"},
		"address":     {"u:hunter2@localhost/db", "postgres//u:hunter2@localhost/db", "//u:hunter2@localhost", "u_1:hunter2/x@localhost", "127.0.0.1:5432/db"},
		"parameters":  {"Host=localhost;Password=hunter2", "User ID=u;Pwd=hunter2", "games.db?_pragma=x", "./x password=hunter2"},
		"quotes":      {`"postgres://u:hunter2@localhost/db"`, "'games.db'", " ", "games.db\r"},
		"not expand":  {"~other/games.db", "$HOME/games.db", "${DATABASE_URL}", "%LOCALAPPDATA%/games.db"},
		"directory":   {".", "data/", "~", os.DevNull},
		"stream":      {"-"},
		"sslmode":     {"postgres://u:hunter2@localhost/db?sslmode=yes"},
		"certificate": {"postgres://u:hunter2@localhost/db?sslmode=verify-full&sslrootcert=absent.pem"},
		"malformed": {
			"postgres://u:hunter2", "postgres://u:12/hunter2@localhost/db", "postgres://u:%zzhunter2@localhost/db", "postgres://localhost/db&password=hunter2",
			"host=localhost password=my hunter2", "host=localhost;password=hunter2", "host=localhost,password=hunter2", "host=localhost user= password=hunter2",
			"host=localhost password='hunter2", "host=localhost dbname=postgres://u:hunter2@localhost/db",
		},
	} {
		for _, text := range arguments {
			if _, err := parseLocation(text); err == nil || !strings.Contains(err.Error(), expectedText) || strings.Contains(err.Error(), "hunter2") {
				t.Errorf("%q returned %v, expected an error with %q and no password", text, err, expectedText)
			}
		}
	}
}
