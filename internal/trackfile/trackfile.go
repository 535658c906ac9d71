// Package trackfile reads users' files of tracked shots.
package trackfile

import (
	"bytes"
	"cmp"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/baize-billiards/baize/fit"
	"github.com/baize-billiards/baize/internal/tabular"
	"github.com/baize-billiards/baize/physics"
)

// Input size limits.
const (
	MaxBytes = 100 << 20
	MaxRows  = 2_000_000
)

// TrackedShot is one shot of a file. Err is set if this shot is invalid, which does not affect the others.
type TrackedShot struct {
	ID jsontext.Value // a number or a string
	fit.Recording
	Err error
}

// File is the parsed content of a file of tracked shots.
type File struct {
	Shots []TrackedShot
	Notes []string // warnings for the user about skipped input
	// The table's dimensions in metres, or 0 if the file omits them.
	Length, Width, BallRadius float64
}

// ReadShots reads JSON shots, or any format that the tabular package supports with the columns shot, ball, t, x and y.
func ReadShots(r io.Reader, options tabular.Options) (*File, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
	if err != nil {
		return nil, err
	}
	if len(data) > MaxBytes {
		return nil, fmt.Errorf("the file is too large; the limit is %d MB", MaxBytes>>20)
	}
	file, err := readJSONShots(data)
	if errors.Is(err, errNotJSONShots) {
		file, err = readTabularShots(bytes.NewReader(data), options)
	}
	if err != nil {
		return nil, err
	}
	if len(file.Shots) == 0 {
		return nil, errors.New(strings.Join(append([]string{"the file holds no shots"}, file.Notes[:min(len(file.Notes), 2)]...), "; "))
	}
	// Sort the tracks, so that the fit does not depend on the order of the balls in the file.
	for i, shot := range file.Shots {
		slices.SortFunc(shot.Tracks, func(a, b fit.Track) int {
			return cmp.Or(cmp.Compare(normalizeBallName(a.Ball), normalizeBallName(b.Ball)), cmp.Compare(a.Ball, b.Ball))
		})
		isStruck := func(track fit.Track) bool { return normalizeBallName(track.Ball) == normalizeBallName(shot.Struck) }
		if struckIndex := slices.IndexFunc(shot.Tracks, isStruck); struckIndex >= 0 {
			file.Shots[i].Struck = shot.Tracks[struckIndex].Ball
		}
	}
	return file, nil
}

// CheckTable returns an error if the file declares a length, width or ball radius more than 1% from table's. It sets Err on every shot if
// the file's units are not seconds and metres.
func (f *File) CheckTable(table *physics.Table) error {
	isMismatch := func(declared, actual float64) bool { return declared != 0 && math.Abs(declared/actual-1) > 0.01 }
	if isMismatch(f.Length, table.Length) || isMismatch(f.Width, table.Width) || isMismatch(f.BallRadius, table.BallRadius) {
		return fmt.Errorf("it was recorded on a %v × %v m table with balls of radius %v, but the %s table is %v × %v with %v; choose another with --table",
			f.Length, f.Width, f.BallRadius, table.Name, table.Length, table.Width, table.BallRadius)
	}
	recordings := make([]fit.Recording, len(f.Shots))
	for i, shot := range f.Shots {
		recordings[i] = shot.Recording
	}
	err := fit.CheckUnits(table, recordings)
	for i := range f.Shots {
		f.Shots[i].Err = cmp.Or(f.Shots[i].Err, err)
	}
	return nil
}

var unsafeFileNameCharacters = regexp.MustCompile(`[^\pL\pN_-]+`)

// FormatFileName returns the shot's id, with unsafe characters replaced by "_" and truncated to 40 characters.
func (s TrackedShot) FormatFileName() string {
	return fmt.Sprintf("%.40s", strings.Trim(unsafeFileNameCharacters.ReplaceAllString(string(s.ID), "_"), "_"))
}
