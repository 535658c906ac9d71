package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/jsoncodec"
	"github.com/baize-billiards/baize/internal/service"
	"github.com/baize-billiards/baize/internal/tabular"
	"github.com/baize-billiards/baize/locale"
)

type datasetCmd struct {
	File  string `arg:"" optional:"" default:"-" help:"A CSV, TSV or JSON file. Without one, or with -, standard input."`
	Label string `placeholder:"COLUMN" help:"The column of labels, by name or by number from 1. By default a column of text that varies."`
	Value string `placeholder:"COLUMN" help:"The column of values. By default the first column of measurements, not of years or identifiers."`
	csvFormatFlags
}

// csvFormatFlags override the detection of a CSV file's format.
type csvFormatFlags struct {
	Decimal  string `placeholder:"point|comma" help:"The file's decimal mark, where its numbers do not show it."`
	Encoding string `placeholder:"NAME" help:"The file's encoding, such as windows-1251, if it has no byte order mark and is not UTF-8 or Windows-1252."`
}

// addDecimalHint appends advice to use --decimal if err is a tabular.AmbiguousNumberError.
func addDecimalHint(err error) error {
	if _, isAmbiguous := errors.AsType[*tabular.AmbiguousNumberError](err); isAmbiguous {
		return fmt.Errorf("%w: give --decimal point or --decimal comma", err)
	}
	return err
}

func (c *datasetCmd) Run(s streams) error {
	return s.readInput(c.File, func(in io.Reader) error { return c.printDataset(in, s) })
}

func (c *datasetCmd) printDataset(in io.Reader, s streams) error {
	entries, notes, err := service.ReadDataSetEntries(in, api.DataFileRequest{Label: c.Label, Value: c.Value, Decimal: c.Decimal, Encoding: c.Encoding})
	if err != nil {
		return addDecimalHint(err)
	}

	// bufio.Writer retains its first error, and Flush returns it.
	out, stderr := bufio.NewWriter(s.out), bufio.NewWriter(s.err)
	for _, entry := range entries {
		_ = jsoncodec.WriteJSONLine(out, api.DataSetEntry(entry), locale.English)
	}
	for _, note := range notes {
		_, _ = fmt.Fprintln(stderr, note)
	}
	return errors.Join(out.Flush(), stderr.Flush())
}
