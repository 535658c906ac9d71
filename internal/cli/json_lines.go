package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"runtime"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/jsoncodec"
	"github.com/baize-billiards/baize/internal/jsonstream"
	"github.com/baize-billiards/baize/locale"
)

// lineHandler converts one JSON input to the value to print. The value need only stay valid until the handler's next call.
type lineHandler func(input []byte) (any, error)

// lineJob configures a command that prints one output line for each JSON input.
type lineJob struct {
	files       []string // standard input if there are none
	workerCount int      // 0 means GOMAXPROCS
	shouldBatch bool     // batch the inputs that are already buffered; for handlers that take microseconds
	newHandler  func() lineHandler
}

// processLines prints one line for each input, in input order: the handler's result, or an error with the input's line number.
func (s streams) processLines(job lineJob) error {
	const maxWorkers, maxBatchSize = 1024, 64
	if job.workerCount < 0 || job.workerCount > maxWorkers {
		return fmt.Errorf("--jobs is %d; it must be from 1 to %d, or 0 for all cores", job.workerCount, maxWorkers)
	}
	workers := make([]jsonstream.Handler[jsonstream.Value], cmp.Or(job.workerCount, runtime.GOMAXPROCS(0)))
	for i := range workers {
		workers[i] = s.newLineWorker(job.newHandler())
	}
	pipeline := jsonstream.NewPipeline(s.out, workers)

	var batch []jsonstream.Value
	err := s.forEachValue(job.files, func(v jsonstream.Value, hasBufferedValue bool) error {
		if batch = append(batch, v); job.shouldBatch && hasBufferedValue && len(batch) < maxBatchSize {
			return nil
		}
		defer func() { batch = nil }()
		if len(workers) == 1 || job.shouldBatch && len(batch) == 1 {
			return pipeline.SubmitBatchInline(batch)
		}
		return pipeline.SubmitBatch(batch)
	})
	return cmp.Or(err, pipeline.WaitForOutput())
}

func (s streams) newLineWorker(handleLine lineHandler) jsonstream.Handler[jsonstream.Value] {
	return func(w io.Writer, v jsonstream.Value) error {
		var response any
		err := v.Err
		if err == nil {
			response, err = handleLine(v.Text)
		}
		if err != nil {
			return s.rejectInput(w, v.WrapWithLocation(err))
		}
		return jsoncodec.WriteJSONLine(w, response, locale.English)
	}
}

// forEachValue calls visit for each JSON value in files, or in standard input if files is empty. hasBufferedValue is true if the next
// value can be read without blocking.
func (s streams) forEachValue(files []string, visit func(v jsonstream.Value, hasBufferedValue bool) error) error {
	if len(files) == 0 {
		files = []string{"-"}
	}
	for _, name := range files {
		err := s.readInput(name, func(r io.Reader) error {
			splitter := jsonstream.NewSplitter(r, api.MaxLineBytes)
			for {
				v, err := splitter.ReadValue()
				if len(files) > 1 {
					v.File = name
				}
				if err == nil {
					err = visit(v, splitter.HasBufferedValue())
				}
				if err != nil {
					return err
				}
			}
		})
		if !errors.Is(err, io.EOF) {
			return err
		}
	}
	return nil
}
