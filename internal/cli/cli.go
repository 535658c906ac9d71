// Package cli holds the flags, files and wiring of the baize command, one file for each subcommand.
package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"sync/atomic"
	"syscall"

	"github.com/alecthomas/kong"
)

type rootCmd struct {
	Serve    serveCmd    `cmd:"" default:"withargs" help:"Serve the game to browsers. This is the default."`
	Simulate simulateCmd `cmd:"" help:"Simulate shots given as JSON."`
	Bench    benchCmd    `cmd:"" help:"Time the engine on files of shots."`
	Referee  refereeCmd  `cmd:"" help:"Judge games from described events."`
	Solve    solveCmd    `cmd:"" help:"Find the best shots in a layout, with their odds."`
	Arena    arenaCmd    `cmd:"" help:"Play two bots against each other."`
	Diagram  diagramCmd  `cmd:"" help:"Draw a layout and its shot as SVG or PNG."`
	Fit      fitCmd      `cmd:"" help:"Recover strokes, or a table's constants, from tracked shots."`
	Step     stepCmd     `cmd:"" help:"Advance one ball a bounce at a time."`
	Dataset  datasetCmd  `cmd:"" help:"Print a data file as Data Block reads it."`
	Backup   backupCmd   `cmd:"" help:"Copy the games database to a file."`
	Restore  restoreCmd  `cmd:"" help:"Replace a stopped server's database with a backup."`
	Prune    pruneCmd    `cmd:"" help:"Delete games that have had no move for some time."`

	Version kong.VersionFlag `help:"Print the version."`
}

// Main runs the subcommand that args select and returns its exit status.
func Main(args []string, in io.Reader, out, errOut io.Writer) int {
	exitStatus := -1
	parser := kong.Must(&rootCmd{},
		kong.Name("baize"),
		kong.Description("Cue sports: play, simulate, referee and study."),
		kong.Vars{"version": "baize " + getVersion()},
		listGameVars(),
		kong.Writers(out, errOut),
		kong.WithHyphenPrefixedParameters(true),
		kong.Exit(func(status int) { exitStatus = status }),
	)
	command, err := parser.Parse(args)
	if exitStatus >= 0 {
		return exitStatus
	}
	if err != nil {
		_, _ = fmt.Fprintf(errOut, "baize: %s (see baize --help)\n", redactArguments(err.Error(), args))
		return 2
	}
	s := streams{in, out, errOut, new(atomic.Bool)}
	if err = command.Run(s); err != nil {
		_, _ = fmt.Fprintln(errOut, "baize:", err)
	}
	if err != nil || s.hasRejectedInput.Load() {
		return 1
	}
	return 0
}

// newSignalContext returns a context that is canceled on SIGINT or SIGTERM. A second signal terminates the process immediately.
func newSignalContext() (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

// releaseVersion is set by the linker in scripts/release.
var releaseVersion string

// getVersion returns releaseVersion if it is set, or else the module version from the build information.
func getVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && releaseVersion == "" {
		return info.Main.Version
	}
	return releaseVersion
}
