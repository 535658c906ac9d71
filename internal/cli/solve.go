package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/jsoncodec"
	"github.com/baize-billiards/baize/internal/service"
)

type solveCmd struct {
	tableFlags
	Files  []string `arg:"" optional:"" help:"Files of layouts. The default is standard input."`
	Noise  float64  `default:"1" placeholder:"K" help:"The stroke's noise, as a multiple of the tournament's."`
	Seed   uint64   `default:"1" help:"Fixes the search and the draws."`
	Count  int      `default:"5" placeholder:"N" help:"The most shots to list for a layout."`
	Budget int      `default:"20000" placeholder:"N" help:"About how many simulations to search with."`
	Draws  int      `default:"2000" placeholder:"N" help:"Noisy trials behind each shot's odds."`
	Jobs   int      `placeholder:"N" help:"Workers. The default is all cores; the output does not depend on it."`
}

func (c *solveCmd) Run(s streams) error {
	query, err := service.BuildSolveQuery(api.SolveOptions{Noise: c.Noise, Seed: c.Seed, Count: c.Count, Budget: c.Budget, Draws: c.Draws})
	if err != nil {
		return nameFlagInError(err)
	}
	newRunner, err := c.newRunnerFactory()
	if err != nil {
		return err
	}
	return s.processLines(lineJob{files: c.Files, workerCount: c.Jobs, newHandler: func() lineHandler {
		runner := newRunner()
		return func(input []byte) (any, error) {
			var request api.SolveRequest
			if err := jsoncodec.DecodeJSON(input, &request); err != nil {
				return nil, err
			}
			return runner.SolveLayout(context.Background(), &request, query)
		}
	}})
}

// nameFlagInError makes a *service.RangeError name its option as a flag. Other errors pass unchanged.
func nameFlagInError(err error) error {
	if _, ok := errors.AsType[*service.RangeError](err); ok {
		return fmt.Errorf("--%w", err)
	}
	return err
}
