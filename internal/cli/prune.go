package cli

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/baize-billiards/baize/internal/storage"
)

type pruneCmd struct {
	databaseFlag
	OlderThan retentionPeriod `required:"" placeholder:"DURATION" help:"Delete games with no move in this time, such as 720h, 30d, 2w, 6mo or 1y. The unit m is minutes."`
	DryRun    bool            `help:"List the games, and delete nothing."`
}

func (c *pruneCmd) Run(s streams) error {
	ctx, restoreSignals := newSignalContext()
	defer restoreSignals()
	cutoff, gameCount := time.Now().Add(-time.Duration(c.OlderThan)), 0
	err := storage.PruneGames(ctx, c.resolveLocation(), cutoff, c.DryRun, func(game storage.InactiveGame) {
		gameCount++
		_, _ = fmt.Fprintf(s.out, "%s\tlast active %s\tmoves: %d\n", game.ID, game.LastActive.UTC().Format(time.RFC3339), game.MoveCount)
	})
	if err != nil {
		return fmt.Errorf("prune stopped after %d games: %w", gameCount, cmp.Or(context.Cause(ctx), err))
	}
	summary := "Games deleted"
	if c.DryRun {
		summary = "Games that would be deleted"
	}
	_, err = fmt.Fprintf(s.out, "%s: %d\n", summary, gameCount)
	return err
}

// retentionPeriod is a positive duration. It extends the syntax of time.ParseDuration with longer units, unit names and spaces.
type retentionPeriod time.Duration

const day = 24 * time.Hour

var (
	durationTermPattern = regexp.MustCompile(`^\s*(\d+(?:\.\d+)?|\.\d+)\s*(\pL+)\s*`)
	durationUnits       = map[string]time.Duration{
		"ns": time.Nanosecond, "us": time.Microsecond, "µs": time.Microsecond, "ms": time.Millisecond,
		"s": time.Second, "sec": time.Second, "second": time.Second,
		"m": time.Minute, "min": time.Minute, "minute": time.Minute,
		"h": time.Hour, "hr": time.Hour, "hour": time.Hour,
		"d": day, "day": day,
		"w": 7 * day, "wk": 7 * day, "week": 7 * day,
		"mo": 30 * day, "month": 30 * day,
		"y": 365 * day, "yr": 365 * day, "year": 365 * day,
	}
)

func (p *retentionPeriod) UnmarshalText(text []byte) error {
	invalidErr := fmt.Errorf("%q must be a positive duration with a unit, such as 720h, 30d, 2w, 6mo or 1y", text)
	var nanoseconds float64
	for rest := string(text); rest != ""; {
		term := durationTermPattern.FindStringSubmatch(rest)
		if term == nil {
			return invalidErr
		}
		if term[2] == "M" {
			return fmt.Errorf("%q is ambiguous: write mo for months, or min for minutes", text)
		}
		name := strings.ToLower(term[2])
		unit := cmp.Or(durationUnits[name], durationUnits[strings.TrimSuffix(name, "s")])
		count, err := strconv.ParseFloat(term[1], 64)
		if unit == 0 || err != nil {
			return invalidErr
		}
		nanoseconds, rest = nanoseconds+count*float64(unit), rest[len(term[0]):]
	}
	if nanoseconds < 1 {
		return invalidErr
	} else if nanoseconds >= math.MaxInt64 {
		return fmt.Errorf("%q exceeds the maximum of 292 years", text)
	}
	*p = retentionPeriod(nanoseconds)
	return nil
}
