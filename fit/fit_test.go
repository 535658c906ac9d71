package fit

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/physics"
)

func newModifiedTable(t testing.TB, name string, modify func(*physics.Params)) *physics.Table {
	t.Helper()
	spec, _ := physics.Standard(name)
	modify(&spec.Params)
	table, err := physics.NewTable(spec)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func expectNear(t *testing.T, label string, actual, expected, tolerance float64) {
	t.Helper()
	if !(math.Abs(actual-expected) <= tolerance) {
		t.Errorf("%s: got %.5g, expected %.5g ± %g", label, actual, expected, tolerance)
	}
}

// simulateRecording plays a seeded stroke on the second of three balls, and samples it at 50 Hz with Gaussian noise of 0.5 mm.
func simulateRecording(t testing.TB, table *physics.Table, seed uint64, start float64) (Recording, strokeVector) {
	t.Helper()
	random := rand.New(rand.NewPCG(seed, 9))
	var balls []physics.Ball
	for i := range 3 {
		balls = append(balls, table.Rest(table.Length*(float64(i)+geom.SampleUniform(random, 0.2, 0.8))/3, geom.SampleUniform(random, 0.2, table.Width-0.2)))
	}
	aim := balls[0].Pos.Sub(balls[1].Pos).Heading() + geom.SampleUniform(random, -2, 2)
	trueStroke := strokeVector{geom.SampleUniform(random, 1.5, 3.5), math.Mod(aim+360, 360), geom.SampleUniform(random, -0.4, 0.4), geom.SampleUniform(random, -0.3, 0.4), start}
	balls[1] = trueStroke.launchBall(balls[1], table.BallRadius)
	result, err := physics.NewSimulator(table).Run(balls, physics.Paths)
	if err != nil {
		t.Fatal(err)
	}
	var recording Recording
	for i, name := range []string{"red", "white", "yellow"} {
		track, path := Track{Ball: name}, result.Track(nil, i)
		track.Samples = append(track.Samples, Sample{start - 0.53, balls[i].Pos.X, balls[i].Pos.Y})
		for time := -0.51; time < min(result.Duration, 8); time += 0.02 {
			if b, onTable := path.At(time); onTable {
				track.Samples = append(track.Samples, Sample{start + time, b.Pos.X + 0.0005*geom.SampleNormal(random), b.Pos.Y + 0.0005*geom.SampleNormal(random)})
			}
		}
		recording.Tracks = append(recording.Tracks, track)
	}
	return recording, trueStroke
}

func TestEstimateStrokeRecoversSimulatedStroke(t *testing.T) {
	for seed := range uint64(12) {
		table := newModifiedTable(t, []string{"carom", "pool-9ft"}[seed%2], func(*physics.Params) {})
		recording, trueStroke := simulateRecording(t, table, seed, 1e3*float64(seed))
		actual, err := EstimateStroke(table, recording, 1500)
		if err != nil || actual.Struck != 1 || actual.SimulationCount > 1500 || len(actual.Outliers)+len(actual.Gaps) > 0 {
			t.Fatalf("seed %d: %+v, %v", seed, actual, err)
		}
		expectNear(t, "RMSE", actual.RMSE, 0.0007, 0.0003)
		expectNear(t, "speed", actual.Speed, trueStroke[speedIndex], 0.02)
		expectNear(t, "direction", actual.Direction, trueStroke[directionIndex], 0.05)
		expectNear(t, "side", actual.Side, trueStroke[sideIndex], 0.05) // slight side spin decays before the first contact
		expectNear(t, "top", actual.Top, trueStroke[topIndex], 0.03)
		expectNear(t, "start", actual.StartTime, trueStroke[startTimeIndex], 0.003)
	}
}

func TestEstimateStrokeReportsGapsAndOutliers(t *testing.T) {
	table := newModifiedTable(t, "carom", func(*physics.Params) {})
	recording, trueStroke := simulateRecording(t, table, 2, 0)
	white := &recording.Tracks[1].Samples
	(*white)[10].X += 0.3 // before the strike
	(*white)[90].Y += 0.25
	(*white)[120].X, (*white)[121].X = 0, 0
	(*white)[200].X = -999
	*white = slices.Delete(*white, 55, 75)
	slices.Reverse(recording.Tracks[0].Samples)

	actual, err := EstimateStroke(table, recording, 1500)
	if err != nil || len(actual.Outliers) != 4 || len(actual.Gaps) != 1 || actual.RMSE < actual.InlierRMSE {
		t.Fatalf("%+v, %v", actual, err)
	}
	expectNear(t, "RMSE without outliers", actual.InlierRMSE, 0.0007, 0.0003)
	expectNear(t, "speed", actual.Speed, trueStroke[speedIndex], 0.02)
}

func TestEstimateStrokeRejectsInvalidRecordings(t *testing.T) {
	table := newModifiedTable(t, "carom", func(*physics.Params) {})
	stationary, moving := []Sample{{0, 1, 1}, {1, 1, 1}}, []Sample{{0, 1, 1}, {1, 1.2, 1}}
	for expected, recording := range map[string]Recording{
		"0 balls":       {},
		"no samples":    {Tracks: []Track{{Ball: "white"}}},
		"no ball moves": {Tracks: []Track{{"white", stationary}}},
		"not tracked":   {Tracks: []Track{{"white", moving}}, Struck: "cue"},
		"in metres":     {Tracks: []Track{{"white", []Sample{{0, 1000, 700}, {1, 1200, 700}}}}},
		"overlaps":      {Tracks: []Track{{"white", moving}, {"red", stationary}}},
		"milliseconds":  {Tracks: []Track{{"white", []Sample{{0, 1, 1}, {40, 1.1, 1}, {900, 1.8, 1}, {2000, 2, 1}}}}},
		"mistyped":      {Tracks: []Track{{"white", moving}, {"whit", []Sample{{2, 1.3, 1}}}}},
		"NaN":           {Tracks: []Track{{"white", []Sample{{math.NaN(), 1, 1}}}}},
	} {
		if _, err := EstimateStroke(table, recording, 400); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("got %v, expected %q", err, expected)
		}
	}
}

func TestCalibrateTableRecoversParameters(t *testing.T) {
	trueTable := newModifiedTable(t, "carom", func(p *physics.Params) {
		p.SlideFriction, p.RollFriction, p.CushionRestitution.Slow, p.CushionFriction = 0.21, physics.Constant(0.007), 0.88, 0.19
	})
	recordings := []Recording{{}}
	for seed := range uint64(12) {
		recording, _ := simulateRecording(t, trueTable, seed, 0)
		recordings = append(recordings, recording)
	}
	actual, err := CalibrateTable(newModifiedTable(t, "carom", func(*physics.Params) {}), recordings, nil)
	if err != nil || actual.ShotCount != 12 || actual.Rejected[0] == nil || actual.ErrorAfter > 0.002 || actual.ErrorBefore < 0.02 {
		t.Fatalf("%+v, %v", actual, err)
	}
	p := actual.Spec.Params
	expectNear(t, "sliding friction", p.SlideFriction, 0.21, 0.005)
	expectNear(t, "rolling resistance", p.RollFriction.At(0.5), 0.007, 0.0002)
	expectNear(t, "cushion restitution", p.CushionRestitution.Slow, 0.88, 0.005)
	expectNear(t, "cushion friction", p.CushionFriction, 0.19, 0.005)
}
