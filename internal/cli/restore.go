package cli

import (
	"context"
	"fmt"

	"github.com/baize-billiards/baize/internal/storage"
)

type restoreCmd struct {
	databaseFlag
	From string `arg:"" name:"file" help:"The backup, which is only read."`
}

func (c *restoreCmd) Run(s streams) error {
	ctx, restoreSignals := newSignalContext()
	defer restoreSignals()
	result, err := storage.RestoreDatabase(ctx, c.From, c.resolveLocation())
	if err != nil && ctx.Err() != nil {
		return fmt.Errorf("restore canceled: %w", context.Cause(ctx))
	} else if err != nil {
		return fmt.Errorf("cannot restore: %w", err)
	}
	_, err = fmt.Fprintf(s.out, "Games restored: %d\n", result.GameCount)
	if result.PreviousPath != "" {
		_, err = fmt.Fprintln(s.out, "The previous database is kept as", result.PreviousPath)
	} else if result.PreviousSchema != "" {
		_, err = fmt.Fprintln(s.out, "The previous database is kept in the schema", result.PreviousSchema)
	}
	return err
}
