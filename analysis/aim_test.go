package analysis_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/physics"
)

func TestSolveAimConvergesWithOrWithoutASlope(t *testing.T) {
	for _, slope := range []float64{0, 1, 5} {
		solution, ok := analysis.SolveAim(1.2, slope, 1e-3, func(aim float64) (float64, bool) { return aim*aim - 2, true })
		if !ok || math.Abs(solution.Aim-math.Sqrt2) > 1e-3 {
			t.Errorf("slope %v: got %+v, %t, expected √2", slope, solution, ok)
		}
	}
	for _, isMeasured := range []bool{true, false} {
		if solution, ok := analysis.SolveAim(0, 0, 1e-3, func(float64) (float64, bool) { return 1, isMeasured }); ok {
			t.Errorf("got %+v for a residual without a root, expected a failure", solution)
		}
	}
}

func TestFindAimIntervalAndScanAimIntervalsAgree(t *testing.T) {
	sim := createSimulator(createTable(t), 1.74, 0.67, 2.24, 0.97)
	isPotted := func(result *physics.Result) bool { return analysis.IsPottedIn(result, 1, physics.FootLeft) }
	shot, ok := sim.FindNearestAim(physics.Shot{Speed: 1.5, Aim: 31}, isPotted)
	if !ok {
		t.Fatal("no aim pots the ball")
	}
	expected := analysis.FindAimInterval(shot, func(shot physics.Shot) bool { return isPotted(sim.PlayShot(shot, physics.Positions)) })
	intervals := analysis.ScanAimIntervals(expected.ComputeCentre(), 0.02, 2, func(aim float64) []bool {
		return []bool{isPotted(sim.PlayShot(physics.Shot{Speed: 1.5, Aim: aim}, physics.Positions))}
	})
	if len(intervals) != 3 || !intervals[1].Outcome || math.Abs(intervals[1].From-expected.From) > 0.07 || math.Abs(intervals[1].To-expected.To) > 0.07 {
		t.Errorf("got %+v, expected %+v between two intervals that miss", intervals, expected)
	}
}

func TestMatchDepartureCompensatesForSpin(t *testing.T) {
	table := createTable(t)
	sim, reference := createSimulator(table, 1, 0.6+table.BallRadius, 1.8, 0.6), physics.Shot{Speed: 2}
	expected := analysis.SummarizeShot(sim.PlayShot(reference, physics.Events), 0)
	expectedHeading := expected.MeasureDeparture().Heading()
	departure, _ := sim.MeasureDeparture(reference)
	for _, side := range []float64{-0.4, 0.4} {
		_, result := sim.MatchDeparture(analysis.CompensateSquirt(table, physics.Shot{Speed: 1.2, Side: side}, reference), departure, 0.05)
		if result == nil {
			t.Fatalf("side %v: no aim matches", side)
		}
		if actual := analysis.SummarizeShot(result, 0); math.Abs(actual.MeasureDeparture().Heading()-expectedHeading) > 0.05 {
			t.Errorf("side %v: got heading %v, expected %v", side, actual.MeasureDeparture().Heading(), expectedHeading)
		}
	}
}

func TestSimulatorStopsAtItsBudgetOrWhenCancelled(t *testing.T) {
	errBudget := errors.New("budget exceeded")
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for ctx, expected := range map[context.Context]error{t.Context(): errBudget, cancelled: context.Canceled} {
		sim := createSimulator(createTable(t), 1, 0.6, 1.8, 0.6)
		sim.SetBudget(ctx, 100, errBudget)
		results := slices.Collect(sim.PlayNoisyShots(physics.Shot{Speed: 2}, analysis.TournamentNoise(), 1000, rand.New(rand.NewPCG(1, 1)), physics.Positions))
		if !errors.Is(sim.Err(), expected) || len(results) > 20 {
			t.Errorf("got %v after %d shots, expected %v", sim.Err(), len(results), expected)
		}
	}
}
