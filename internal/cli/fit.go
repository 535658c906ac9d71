package cli

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/baize-billiards/baize/fit"
	"github.com/baize-billiards/baize/internal/jsoncodec"
	"github.com/baize-billiards/baize/internal/jsonstream"
	"github.com/baize-billiards/baize/internal/service"
	"github.com/baize-billiards/baize/internal/tabular"
	"github.com/baize-billiards/baize/internal/trackfile"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/physics"
)

type fitCmd struct {
	Files       []string `arg:"" optional:"" default:"-" help:"Tracked shots, as JSON or as CSV with the columns shot, ball, t, x, y. The default is standard input."`
	Table       string   `default:"carom" placeholder:"NAME|FILE" help:"The table that the shots were played on: a name, or a file that holds a table object."`
	Calibrate   bool     `xor:"output" help:"Fit the table's constants to all the shots, and print a table object."`
	Simulations int      `default:"10000" help:"The effort for each shot."`
	SVG         string   `xor:"output" placeholder:"DIRECTORY" help:"Also draw each shot's recorded and simulated paths, as NUMBER-ID.svg in this directory."`
	csvFormatFlags
}

func (c *fitCmd) Run(s streams) error {
	table, err := readTable(c.Table)
	if err != nil {
		return err
	}
	if err := fit.CheckSimulationCount(c.Simulations); err != nil {
		return fmt.Errorf("--simulations: %w", err)
	}
	var shots []trackfile.TrackedShot
	for _, name := range c.Files {
		err := s.readInput(name, func(in io.Reader) error {
			file, err := trackfile.ReadShots(in, tabular.Options{Decimal: c.Decimal, Encoding: c.Encoding})
			if err != nil {
				return addDecimalHint(err)
			}
			for _, note := range file.Notes {
				_, _ = fmt.Fprintln(s.err, note)
			}
			err = file.CheckTable(table) // sets the shots' Err, so it must precede the copy
			shots = append(shots, file.Shots...)
			return err
		})
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	if c.Calibrate {
		return calibrateTable(s, table, shots)
	}
	return c.fitAllShots(s, table, shots)
}

func (c *fitCmd) fitAllShots(s streams, table *physics.Table, shots []trackfile.TrackedShot) error {
	if c.SVG != "" {
		if err := os.MkdirAll(c.SVG, 0o755); err != nil {
			return err
		}
	}
	progressBar := s.newProgressBar("Fitting", len(shots))
	defer progressBar.Close()
	writeResult := func(w io.Writer, shotIndex int) error {
		defer func() { _ = progressBar.Add(1) }()
		shot := shots[shotIndex]
		response, svg, err := service.FitShot(table, shot, c.Simulations, c.SVG != "")
		if svg != nil {
			err = os.WriteFile(filepath.Join(c.SVG, fmt.Sprintf("%d-%s.svg", shotIndex+1, shot.FormatFileName())), svg, 0o644)
		}
		if err != nil {
			return s.rejectInput(w, fmt.Errorf("shot %s: %w", shot.ID, err))
		}
		return jsoncodec.WriteJSONLine(w, response, locale.English)
	}
	pipeline := jsonstream.NewPipeline(s.out, slices.Repeat([]jsonstream.Handler[int]{writeResult}, runtime.GOMAXPROCS(0)))
	for i := range shots {
		if pipeline.SubmitBatch([]int{i}) != nil {
			break
		}
	}
	return pipeline.WaitForOutput()
}

func calibrateTable(s streams, table *physics.Table, shots []trackfile.TrackedShot) error {
	const progressSteps = 100
	progressBar := s.newProgressBar("Calibrating", progressSteps)
	selection, result, err := service.FitTableConstants(table, shots, func(fractionDone float64) { _ = progressBar.Set(int(fractionDone * progressSteps)) })
	_ = progressBar.Close()
	for i, shot := range shots {
		if shotErr := result.Rejected[i]; shotErr != nil {
			_, _ = fmt.Fprintf(s.err, "shot %s was left out: %v\n", shot.ID, shotErr)
			s.hasRejectedInput.Store(true)
		}
	}
	if err != nil {
		return err
	}
	_, _ = fmt.Fprintf(s.err, "The median error went from %.1f to %.1f cm. Shots used: %d.\n", 100*result.ErrorBefore, 100*result.ErrorAfter, result.ShotCount)
	return jsoncodec.WriteJSONLine(s.out, selection, locale.English)
}
