// Command baize-load measures a server under many live games. It starts that server itself, on loopback, and exits when the test ends.
package main

import (
	"context"
	"os"
	"os/signal"
	"runtime/debug"

	"github.com/alecthomas/kong"

	"github.com/baize-billiards/baize/internal/jsoncodec"
	"github.com/baize-billiards/baize/internal/testing/load"
	"github.com/baize-billiards/baize/locale"
)

func main() {
	load.ServeIfChild()
	debug.SetGCPercent(400) // This process's GC pauses would add to the measured latency.
	var config load.Config
	command := kong.Parse(&config, kong.Description("Play many live games on a server of its own, and print the delays and the server's memory."))
	ctx, restoreSignals := signal.NotifyContext(context.Background(), os.Interrupt)
	report, err := load.RunLoadTest(ctx, config)
	restoreSignals()
	command.FatalIfErrorf(err)
	command.FatalIfErrorf(jsoncodec.WriteJSONLine(os.Stdout, report, locale.English))
}
