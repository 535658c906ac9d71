package analysis_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/physics"
)

func TestPerturbShotMatchesTheDeviationsAndStaysPlayable(t *testing.T) {
	const sampleCount = 5000
	table := createTable(t)
	balls := []physics.Ball{table.Rest(1, 0.6), table.Rest(0.93, 0.63)}
	random, intended := rand.New(rand.NewPCG(1, 1)), physics.Shot{Speed: 3, Aim: 90, Elevation: 10}
	var variance [5]float64
	for range sampleCount {
		s := analysis.TournamentNoise().PerturbShot(table, balls, 0, intended, random)
		for i, zScore := range [...]float64{(s.Aim - 90) / 0.125, (s.Elevation - 10) / 0.1, (s.Speed - 3) / 0.075, s.Side * table.BallRadius / 0.0005, s.Top * table.BallRadius / 0.0005} {
			variance[i] += zScore * zScore / sampleCount
		}
		extreme, _ := table.Lift(balls, 0, physics.Shot{Speed: 14.9, Top: -0.5})
		perturbed := analysis.TournamentNoise().ScaleBy(30).PerturbShot(table, balls, 0, extreme, random)
		if err := table.CheckShot(perturbed); err != nil || !table.Clears(balls, 0, perturbed) {
			t.Fatalf("%+v cannot be played: %v", perturbed, err)
		}
	}
	if slices.Min(variance[:]) < 0.93 || slices.Max(variance[:]) > 1.07 {
		t.Errorf("got normalised variances %.2f, expected 0.93 to 1.07", variance)
	}
}
