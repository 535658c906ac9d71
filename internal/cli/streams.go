package cli

import (
	"io"
	"os"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/baize-billiards/baize/internal/jsoncodec"
	"github.com/baize-billiards/baize/locale"
)

// streams holds the standard input, output and error passed to each command's Run method.
type streams struct {
	in               io.Reader
	out, err         io.Writer
	hasRejectedInput *atomic.Bool // makes the exit status 1; the command has already printed the cause
}

// readInput calls read with the file name, or with standard input if name is "-".
func (s streams) readInput(name string, read func(io.Reader) error) error {
	if name == "-" {
		return read(s.in)
	}
	f, err := os.Open(name)
	if err != nil {
		return err
	}
	defer f.Close()
	return read(f)
}

// rejectInput prints err to w in place of an input's result, and sets hasRejectedInput.
func (s streams) rejectInput(w io.Writer, err error) error {
	s.hasRejectedInput.Store(true)
	return jsoncodec.WriteJSONLine(w, map[string]string{"error": err.Error()}, locale.English)
}

func isTerminal(w io.Writer) bool {
	file, isFile := w.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd()))
}

// newProgressBar returns a bar on standard error, visible only on a terminal. It is safe for concurrent use.
func (s streams) newProgressBar(title string, total int) *progressbar.ProgressBar {
	return progressbar.NewOptions(total,
		progressbar.OptionSetVisibility(isTerminal(s.err)),
		progressbar.OptionSetWriter(s.err),
		progressbar.OptionSetDescription(title),
		progressbar.OptionShowCount(),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish(),
	)
}
