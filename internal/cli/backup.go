package cli

import (
	"context"
	"fmt"

	"github.com/baize-billiards/baize/internal/storage"
)

type backupCmd struct {
	databaseFlag
	To string `arg:"" name:"file" help:"The new SQLite file, or the URL of an empty PostgreSQL database."`
}

func (c *backupCmd) Run(s streams) error {
	ctx, restoreSignals := newSignalContext()
	defer restoreSignals()
	gameCount, err := storage.BackUpDatabase(ctx, c.resolveLocation(), c.To)
	if err != nil && ctx.Err() != nil {
		return fmt.Errorf("backup canceled: %w", context.Cause(ctx))
	} else if err != nil {
		return err
	}
	_, err = fmt.Fprintf(s.out, "Games copied: %d\n", gameCount)
	return err
}
