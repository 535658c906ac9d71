package storage

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

// databaseLocation is a parsed database argument. Exactly one field is set.
// No error in this file quotes the argument, because a malformed one may hold a password at any position.
type databaseLocation struct {
	path     string // of a SQLite file: absolute, with symbolic links resolved
	postgres *pgxpool.Config
}

var (
	postgresURLPattern     = regexp.MustCompile(`(?is)^postgres(?:ql)?://([^/]*)(.*)$`)
	postgresKeywordPattern = regexp.MustCompile(`^(host|port|dbname|user|password|passfile|service|ssl\w+|connect_timeout|application_name|options|search_path)\s*=`)
	passwordKeywordPattern = regexp.MustCompile(`(?i)(password|passwd|pwd)\s*=`)
	credentialsPattern     = regexp.MustCompile(`:.*@`)
	postgresSettingPattern = regexp.MustCompile(`\b(port|ssl(mode|cert|key|rootcert)|connect_timeout|pool_(max|min)_conns|target_session_attrs|service)\b`)
)

// rejectedPaths matches the arguments that are probably not intended as a file path, with the reason for each.
// A pattern that is anchored at the start does not match a path that begins with ./ or /.
var rejectedPaths = []struct {
	pattern *regexp.Regexp
	reason  string
}{
	{regexp.MustCompile(`(?i)^:memory:`), "an in-memory database would lose every game at exit"},
	{regexp.MustCompile(`(?i)^(sqlite3?|file):`), "a path takes no sqlite: or file: prefix"},
	{regexp.MustCompile(`^[\s"']|[\s"']$|\p{Cc}`), "it has quotes or spaces around it, or a control character"},
	{regexp.MustCompile(`://|^[A-Za-z]{2,}\d?(\+\w+)?:`), "it has another URL scheme, or a malformed one"},
	{regexp.MustCompile(`:[^/\\]*@|^[^./\\].*:.*@|^\w[\w.-]*:\d{4,5}(/|$)`), "it looks like a server's address without a scheme"},
	{regexp.MustCompile(`^[\w ]+=|\?\w+=|` + passwordKeywordPattern.String()), "it has connection parameters in an unsupported form"},
	{regexp.MustCompile(`^(~|\$[{\w]|%\w+%)`), "it starts with a variable or ~user that the shell did not expand"},
	{regexp.MustCompile(`^-?$`), "a database cannot be a standard stream"},
	{regexp.MustCompile(`[/\\]$`), "it names a directory"},
}

// IsPostgres reports whether text is a PostgreSQL URL or keyword/value connection string, and not a file's path.
func IsPostgres(text string) bool {
	text = strings.TrimSpace(text)
	return postgresURLPattern.MatchString(text) || postgresKeywordPattern.MatchString(text)
}

// MayContainPassword reports whether text resembles a connection string, and so must not be printed.
func MayContainPassword(text string) bool {
	return IsPostgres(text) || passwordKeywordPattern.MatchString(text) || credentialsPattern.MatchString(text)
}

func parseLocation(text string) (location databaseLocation, err error) {
	if IsPostgres(text) {
		location.postgres, err = parsePostgresConfig(strings.TrimSpace(text))
	} else {
		location.path, err = parsePath(text)
	}
	return location, err
}

// String is safe to print.
func (location databaseLocation) String() string {
	if location.postgres != nil {
		return "the PostgreSQL database"
	}
	return location.path
}

func parsePostgresConfig(text string) (*pgxpool.Config, error) {
	errMalformed := errors.New("the PostgreSQL connection string is malformed: write postgres://USER:PASSWORD@HOST:PORT/DATABASE " +
		"with special characters percent-encoded, or space-separated KEYWORD='VALUE' pairs")
	if parts := postgresURLPattern.FindStringSubmatch(text); parts != nil {
		authority, rest := parts[1], parts[2]
		path, _, _ := strings.Cut(rest, "?")
		if strings.Contains(path, "@") { // A slash in the password would put the rest of it in the database's name.
			return nil, errMalformed
		}
		// The last @ ends the password. The driver would end it at the first, and report the rest as the host.
		text = "postgres://" + strings.Replace(authority, "@", "%40", max(strings.Count(authority, "@")-1, 0)) + rest
	}
	config, err := pgxpool.ParseConfig(text)
	if err != nil {
		if parseErr, ok := errors.AsType[*pgconn.ParseConfigError](err); ok {
			parseErr.ConnString = ""
		}
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			return nil, fmt.Errorf("cannot read a certificate, key or service file of the PostgreSQL connection: %w", pathErr.Err)
		} else if setting := postgresSettingPattern.FindString(err.Error()); setting != "" {
			return nil, fmt.Errorf("invalid %s; %w", setting, errMalformed)
		}
		return nil, errMalformed
	}
	// A wrong separator puts the password in another setting, which connection errors quote.
	connConfig := config.ConnConfig
	settings := slices.AppendSeq([]string{connConfig.Host, connConfig.User, connConfig.Database}, maps.Values(connConfig.RuntimeParams))
	for _, fallback := range connConfig.Fallbacks {
		settings = append(settings, fallback.Host)
	}
	if slices.ContainsFunc(settings, MayContainPassword) {
		return nil, errMalformed
	}
	return config, nil
}

func parsePath(text string) (string, error) {
	if rest, ok := strings.CutPrefix(text, "~"); ok && (rest == "" || os.IsPathSeparator(rest[0])) {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", fmt.Errorf("cannot expand ~: %w", err)
		}
		text = home + rest
	}
	for _, rejected := range rejectedPaths {
		if rejected.pattern.MatchString(text) {
			return "", fmt.Errorf("expected a SQLite file's path, such as ./games.db, or a postgres:// URL, but %s", rejected.reason)
		}
	}
	path, err := resolvePath(text)
	if err != nil {
		return "", err
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return "", fmt.Errorf("%s is a directory or a device; expected a file, such as games.db", path)
	}
	return path, nil
}

// resolvePath returns the absolute path with symbolic links resolved, as SQLite resolves it to name the -wal file.
// The file, its directories and a link's target need not exist.
func resolvePath(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	resolved, err := filepath.EvalSymlinks(path)
	if !errors.Is(err, fs.ErrNotExist) || filepath.Dir(path) == path {
		return resolved, err
	}
	directory, err := resolvePath(filepath.Dir(path))
	if err != nil {
		return "", err
	}
	if target, err := os.Readlink(path); err == nil {
		if !filepath.IsAbs(target) {
			target = filepath.Join(directory, target)
		}
		if target != path {
			return resolvePath(target)
		}
	}
	return filepath.Join(directory, filepath.Base(path)), nil
}
