package fit

import (
	"fmt"
	"strings"
	"testing"

	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/physics"
)

func TestCheckUnitsDistinguishesMetresFromFractions(t *testing.T) {
	for seed := range uint64(6) {
		table := newModifiedTable(t, []string{"carom", "pool-9ft", "snooker"}[seed%3], func(*physics.Params) {})
		recording, _ := simulateRecording(t, table, seed, 0)
		if err := CheckUnits(table, []Recording{recording}); err != nil {
			t.Errorf("seed %d in metres: %v", seed, err)
		}
		fractions := recording.scalePositions(geom.Vec{X: 1 / table.Length, Y: 1 / table.Width})
		if err := CheckUnits(table, []Recording{fractions}); !strings.Contains(fmt.Sprint(err), "from 0 to 1") {
			t.Errorf("seed %d in fractions: %v", seed, err)
		}
	}
}

func TestCheckUnitsAcceptsSlowShotsInOneCorner(t *testing.T) {
	for _, name := range []string{"carom", "pool-7ft", "snooker"} {
		table := newModifiedTable(t, name, func(*physics.Params) {})
		var recordings []Recording
		for _, ballSpeed := range []float64{0.1, 0.2, 0.3, 0.4} {
			ball := strokeVector{ballSpeed, 215, 0, 0, 0}.launchBall(table.Rest(0.9, 0.5), table.BallRadius)
			result, err := physics.NewSimulator(table).Run([]physics.Ball{ball}, physics.Paths)
			if err != nil {
				t.Fatal(err)
			}
			track, path := Track{Ball: "white"}, result.Track(nil, 0)
			for frame := range 300 {
				if b, onTable := path.At(float64(frame) / 30); onTable {
					track.Samples = append(track.Samples, Sample{float64(frame) / 30, b.Pos.X, b.Pos.Y})
				}
			}
			recordings = append(recordings, Recording{Tracks: []Track{track}})
			if err := CheckUnits(table, recordings[len(recordings)-1:]); err != nil {
				t.Errorf("%s at %v m/s: %v", name, ballSpeed, err)
			}
		}
		if err := CheckUnits(table, recordings); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestEstimateStrokeRejectsMistypedNameInFirstSample(t *testing.T) {
	table := newModifiedTable(t, "carom", func(*physics.Params) {})
	moving := []Sample{{0.1, 0.87, 0.6}, {0.2, 1.03, 0.6}, {0.3, 1.17, 0.6}, {0.4, 1.3, 0.6}}
	for name, c := range map[string]struct {
		singleSample Sample
		isRejected   bool
	}{
		"on the ball's path":    {Sample{0, 0.7, 0.6}, true},
		"slightly overlapping":  {Sample{0, 0.87, 0.65}, true},
		"beside the path":       {Sample{0, 0.87, 0.8}, false},
		"far behind":            {Sample{0, 0.2, 0.6}, false},
		"seen at the same time": {Sample{0.1, 0.7, 0.6}, false},
	} {
		_, err := EstimateStroke(table, Recording{Tracks: []Track{{"white", moving}, {"whtie", []Sample{c.singleSample}}}}, 400)
		if (err != nil) != c.isRejected || c.isRejected && !strings.Contains(err.Error(), "mistyped") {
			t.Errorf("%s: got %v, expected rejection = %v", name, err, c.isRejected)
		}
	}
}

func TestCheckUnitsRejectsFractionsThatEndInPocket(t *testing.T) {
	table := newModifiedTable(t, "pool-9ft", func(*physics.Params) {})
	// A straight roll fits equally well at any scale, so only its end shows the units.
	for end, isRejected := range map[geom.Vec]bool{{X: 0.98, Y: 0.97}: true, {X: 0.5, Y: 0.01}: true, {X: 0.8, Y: 0.7}: false} {
		start, track := geom.Vec{X: 0.4, Y: 0.4}, Track{Ball: "cue"}
		for frame := range 20 {
			position := start.Add(end.Sub(start).Scale(float64(frame) / 19))
			jitter := 0.01 * float64(frame%2)
			track.Samples = append(track.Samples, Sample{float64(frame) / 30, position.X - jitter, position.Y + jitter})
		}
		if err := CheckUnits(table, []Recording{{Tracks: []Track{track}}}); (err != nil) != isRejected {
			t.Errorf("ending at %v: got %v, expected rejection = %v", end, err, isRejected)
		}
	}
}
