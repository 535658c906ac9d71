package cli

import (
	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/jsoncodec"
)

type simulateCmd struct {
	tableFlags
	Files  []string `arg:"" optional:"" help:"Files of shots. The default is standard input."`
	Events bool     `help:"List every event, with the state just after it."`
	Jobs   int      `placeholder:"N" help:"Workers. The default is all cores; the output does not depend on it."`
}

func (c *simulateCmd) Run(s streams) error {
	newRunner, err := c.newRunnerFactory()
	if err != nil {
		return err
	}
	return s.processLines(lineJob{files: c.Files, workerCount: c.Jobs, shouldBatch: true, newHandler: func() lineHandler {
		runner := newRunner()
		var line api.SimulateRequest
		return func(input []byte) (any, error) {
			line = api.SimulateRequest{Balls: line.Balls[:0]}
			if err := jsoncodec.DecodeJSON(input, &line); err != nil {
				return nil, err
			}
			return runner.BuildSimulateResponse(&line, c.Events)
		}
	}})
}
