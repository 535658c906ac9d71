// Baize plays, simulates and referees cue sports. Run it without arguments to play in a browser.
package main

import (
	"os"

	"github.com/baize-billiards/baize/internal/cli"
)

func main() {
	os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
