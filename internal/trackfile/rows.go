package trackfile

import (
	"encoding/json/jsontext"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"golang.org/x/text/width"

	"github.com/baize-billiards/baize/fit"
	"github.com/baize-billiards/baize/internal/tabular"
)

// readTabularShots reads a table with one sample per row, in any order. An optional column, cue, names the struck ball.
func readTabularShots(r io.Reader, options tabular.Options) (*File, error) {
	options.HeaderNames, options.MaxBytes, options.MaxRows = []string{"shot", "ball", "x", "y"}, MaxBytes, MaxRows
	table, err := tabular.ReadTable(r, options)
	if err != nil {
		return nil, err
	}
	var labelIndexes [2]int
	for i, spec := range []columnSpec{shotColumn, ballColumn} {
		if labelIndexes[i], _, err = spec.findColumn(table); err != nil {
			return nil, err
		}
	}
	var numericColumns [3]numericColumn
	for i, spec := range []columnSpec{timeColumn, xColumn, yColumn} {
		if numericColumns[i], err = spec.readColumn(table); err != nil {
			return nil, err
		}
	}
	cueIndex, cueErr := table.FindColumn("cue")

	const maxNoteCount = 20
	skippedCount := 0
	builder := fileBuilder{Notes: table.Notes, shotIndexes: map[string]int{}, trackIndexes: map[[2]string]int{}}
	for i, row := range table.Rows {
		id, ball := row.GetText(labelIndexes[0]), row.GetText(labelIndexes[1])
		if invalidIndex := slices.IndexFunc(numericColumns[:], func(c numericColumn) bool { return math.IsNaN(c.values[i]) }); invalidIndex >= 0 {
			if skippedCount++; skippedCount <= maxNoteCount {
				reason := table.ExplainInvalidNumber(row, numericColumns[invalidIndex].index)
				builder.Notes = append(builder.Notes, fmt.Sprintf("line %d: skipped: %s", row.Line, reason))
			}
			continue
		}
		if id == "" || ball == "" {
			return nil, fmt.Errorf("line %d: the shot or the ball is empty; give both on every row", row.Line)
		}
		shot := builder.addSample(id, ball, fit.Sample{T: numericColumns[0].values[i], X: numericColumns[1].values[i], Y: numericColumns[2].values[i]})
		if cueErr == nil && shot.Struck == "" {
			shot.Struck = row.GetText(cueIndex)
		}
	}
	if skippedCount > maxNoteCount {
		builder.Notes = append(builder.Notes, fmt.Sprintf("skipped %d rows in total", skippedCount))
	}
	return &builder.File, nil
}

// fileBuilder groups rows into shots and tracks.
type fileBuilder struct {
	File
	shotIndexes  map[string]int    // by shot id
	trackIndexes map[[2]string]int // by shot id and normalized ball name
}

func (b *fileBuilder) addSample(id, ball string, sample fit.Sample) *TrackedShot {
	if _, exists := b.shotIndexes[id]; !exists {
		b.shotIndexes[id] = len(b.Shots)
		b.Shots = append(b.Shots, TrackedShot{ID: encodeShotID(id)})
	}
	shot, key := &b.Shots[b.shotIndexes[id]], [2]string{id, normalizeBallName(ball)}
	if _, exists := b.trackIndexes[key]; !exists {
		b.trackIndexes[key] = len(shot.Tracks)
		shot.Tracks = append(shot.Tracks, fit.Track{Ball: ball})
	}
	track := &shot.Tracks[b.trackIndexes[key]]
	track.Samples = append(track.Samples, sample)
	return shot
}

// normalizeBallName maps "white", "White" and "white." to one key, so that a typo in one row does not add a ball.
func normalizeBallName(name string) string {
	return strings.ToLower(strings.TrimSpace(strings.TrimRight(width.Fold.String(name), ".,;: ")))
}

// encodeShotID encodes text as a JSON number if it is one, otherwise as a string, so that tabular and JSON input give the same output.
func encodeShotID(text string) jsontext.Value {
	if id := jsontext.Value(text); id.Kind() == '0' && id.IsValid() {
		return id
	}
	quoted, _ := jsontext.AppendQuote(nil, text) // invalid UTF-8 becomes U+FFFD
	return quoted
}
