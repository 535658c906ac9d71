package cli

import (
	"cmp"
	"fmt"
	"time"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/jsoncodec"
	"github.com/baize-billiards/baize/internal/jsonstream"
	"github.com/baize-billiards/baize/internal/service"
	"github.com/baize-billiards/baize/locale"
)

type benchCmd struct {
	tableFlags
	Files []string      `arg:"" optional:"" default:"-" help:"Files of shots. The default is standard input."`
	Time  time.Duration `default:"1s" help:"How long to keep cycling through each file."`
}

func (c *benchCmd) Run(s streams) error {
	newRunner, err := c.newRunnerFactory()
	if err != nil {
		return err
	}
	for _, file := range c.Files {
		report, err := c.benchmarkFile(s, file, newRunner())
		if err != nil {
			err = s.rejectInput(s.out, fmt.Errorf("%s: %w", file, err))
		} else {
			err = jsoncodec.WriteJSONLine(s.out, report, locale.English)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *benchCmd) benchmarkFile(s streams, file string, runner *service.SimulationRunner) (api.BenchReport, error) {
	benchmark := service.NewBenchmark(runner)
	err := s.forEachValue([]string{file}, func(v jsonstream.Value, _ bool) error {
		var request api.SimulateRequest
		err := cmp.Or(v.Err, jsoncodec.DecodeJSON(v.Text, &request))
		if err == nil {
			err = benchmark.AddShot(&request)
		}
		if err != nil {
			return v.WrapWithLocation(err)
		}
		return nil
	})
	if err != nil {
		return api.BenchReport{}, err
	}
	return benchmark.MeasureShots(file, c.Time)
}
