package trackfile

import (
	"bytes"
	"cmp"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"strconv"

	"github.com/baize-billiards/baize/fit"
	"github.com/baize-billiards/baize/internal/jsoncodec"
	"github.com/baize-billiards/baize/internal/jsonstream"
)

// shotSet is the JSON form of the shots from one table. Set, Split and a shot's Flags are accepted and ignored.
type shotSet struct {
	Set    string           `json:"set"`
	Split  string           `json:"split"`
	Length float64          `json:"table_length_m"`
	Width  float64          `json:"table_width_m"`
	Radius float64          `json:"ball_radius_m"`
	Shots  []jsontext.Value `json:"shots"`
}

type jsonShot struct {
	ID    jsontext.Value `json:"id"`
	Cue   string         `json:"cue"`
	Flags []string       `json:"flags"`
	Balls map[string]struct {
		T    []*float64 `json:"t"`
		Time []*float64 `json:"time"`
		X    []*float64 `json:"x"`
		Y    []*float64 `json:"y"`
	} `json:"balls"`
}

var errNotJSONShots = errors.New("input is not a JSON object with shots or balls")

// containsKey reports whether key occurs in quotes anywhere in text, in any letter case.
func containsKey(text []byte, key string) bool {
	return bytes.Contains(bytes.ToLower(text), []byte(strconv.Quote(key)))
}

// readValue returns the next value, skipping // comment lines and Markdown code fences.
func readValue(splitter *jsonstream.Splitter) (jsonstream.Value, error) {
	for {
		value, err := splitter.ReadValue()
		if !bytes.HasPrefix(value.Text, []byte("//")) && !bytes.HasPrefix(value.Text, []byte("```")) {
			return value, err
		}
	}
}

// readJSONShots reads a stream of shot sets or of single shots.
func readJSONShots(data []byte) (*File, error) {
	splitter := jsonstream.NewSplitter(bytes.NewReader(data), MaxBytes)
	first, err := readValue(splitter)
	if err != nil || !bytes.HasPrefix(first.Text, []byte("{")) {
		return nil, errNotJSONShots
	}
	file := &File{}
	isSet := containsKey(first.Text, "shots")
	if !isSet && !containsKey(first.Text, "balls") {
		return nil, errNotJSONShots
	}
	for value := first; err == nil; value, err = readValue(splitter) {
		if !isSet {
			file.addJSONShot(value)
			continue
		}
		var set shotSet
		if err := cmp.Or(value.Err, jsoncodec.DecodeJSON(value.Text, &set)); err != nil {
			return nil, value.WrapWithLocation(err)
		}
		file.Length, file.Width, file.BallRadius = cmp.Or(file.Length, set.Length), cmp.Or(file.Width, set.Width), cmp.Or(file.BallRadius, set.Radius)
		if cmp.Or(set.Length, file.Length) != file.Length || cmp.Or(set.Width, file.Width) != file.Width || cmp.Or(set.Radius, file.BallRadius) != file.BallRadius {
			return nil, value.WrapWithLocation(errors.New("the table's size differs from that of an earlier set; fit each table's shots separately"))
		}
		for _, text := range set.Shots {
			file.addJSONShot(jsonstream.Value{Text: text})
		}
	}
	return file, nil
}

// addJSONShot decodes and appends one shot. A missing id defaults to the shot's 1-based index in the file.
func (f *File) addJSONShot(value jsonstream.Value) {
	var decoded jsonShot
	err := cmp.Or(value.Err, jsoncodec.DecodeJSON(value.Text, &decoded))
	shot := TrackedShot{ID: decoded.ID, Struck: decoded.Cue, Err: err}
	if kind := shot.ID.Kind(); kind != '"' && kind != '0' {
		shot.ID = jsontext.Value(strconv.Itoa(len(f.Shots) + 1))
	}
	nullCount := 0
	for name, ball := range decoded.Balls {
		if ball.T == nil {
			ball.T = ball.Time
		}
		if len(ball.X) != len(ball.T) || len(ball.Y) != len(ball.T) {
			shot.Err = cmp.Or(shot.Err, errors.New("the arrays t, x and y of a ball differ in length"))
			break
		}
		track := fit.Track{Ball: name}
		for i, t := range ball.T {
			if t == nil || ball.X[i] == nil || ball.Y[i] == nil {
				nullCount++
				continue
			}
			track.Samples = append(track.Samples, fit.Sample{T: *t, X: *ball.X[i], Y: *ball.Y[i]})
		}
		shot.Tracks = append(shot.Tracks, track)
	}
	if nullCount > 0 && shot.Err == nil {
		f.Notes = append(f.Notes, fmt.Sprintf("shot %s: skipped %d null samples", shot.ID, nullCount))
	}
	f.Shots = append(f.Shots, shot)
}
