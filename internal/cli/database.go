package cli

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/adrg/xdg"

	"github.com/baize-billiards/baize/internal/storage"
)

type databaseFlag struct {
	DB string `name:"db" env:"BAIZE_DB" placeholder:"FILE|URL" help:"A SQLite file, or a PostgreSQL URL or connection string. By default, baize/games.db in your data directory."`
}

func (f databaseFlag) resolveLocation() string {
	if f.DB != "" {
		return f.DB
	}
	return filepath.Join(xdg.DataHome, "baize", "games.db")
}

// redactArguments removes from the usage error message each of args that may contain a password, such as a URL given without --db.
func redactArguments(message string, args []string) string {
	var secrets []string
	for _, arg := range args {
		if _, value, ok := strings.Cut(arg, "="); ok && strings.HasPrefix(arg, "--") && storage.MayContainPassword(value) {
			arg = value
		}
		if storage.MayContainPassword(arg) {
			secrets = append(secrets, arg, strconv.Quote(arg))
		}
	}
	slices.SortFunc(secrets, func(a, b string) int { return len(b) - len(a) }) // Longest first, because one may contain another.
	for _, secret := range secrets {
		message = strings.ReplaceAll(message, secret, "[connection string]")
	}
	return message
}
