package analysis_test

import (
	"slices"
	"testing"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/physics"
)

// createTable returns the nine-foot table, 2.54 by 1.27 m.
func createTable(t *testing.T) *physics.Table {
	t.Helper()
	table, err := physics.StandardTable(physics.DefaultTable)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

// createSimulator places balls at the x, y pairs of coordinates, and strikes the first.
func createSimulator(table *physics.Table, coordinates ...float64) *analysis.LayoutSimulator {
	var balls []physics.Ball
	for pair := range slices.Chunk(coordinates, 2) {
		balls = append(balls, table.Rest(pair[0], pair[1]))
	}
	return analysis.NewLayoutSimulator(table, balls, 0)
}

// Each case sweeps a range of aims in which ball 1 can reach the pocket by one route only.
func TestClassifyRouteNamesKnownShots(t *testing.T) {
	table := createTable(t)
	radius := table.BallRadius
	for _, c := range []struct {
		name           string
		coordinates    []float64
		pocket         physics.PocketID
		speed          float64
		minAim, maxAim float64
		expected       analysis.PotKind
		bankCount      int
		needsCushion   bool // some of the pots must touch a cushion
	}{
		{"straight, or off the jaws", []float64{1.94, 0.67, 2.24, 0.97}, physics.FootLeft, 2, 43, 47, analysis.Direct, 0, true},
		{"brushing the rail", []float64{1.3, 1.2, 1.7, 1.21}, physics.FootLeft, 1.5, 0.5, 2.5, analysis.Direct, 0, true},
		{"frozen to the rail", []float64{1.6, 0.87, 2, 1.27 - radius}, physics.FootLeft, 2, 45, 48, analysis.Direct, 0, true},
		{"cross-side bank", []float64{0.87, 0.85, 0.97, 0.55}, physics.SideLeft, 1.6, -74, -66, analysis.Bank, 1, true},
		{"bank off the foot rail", []float64{1.7, 0.3, 2.1, 0.4}, physics.HeadLeft, 3.5, 12, 16, analysis.Bank, 1, true},
		{"kick", []float64{0.6, 0.6, 2.48, 1.21}, physics.FootLeft, 2.5, -50, -35, analysis.Kick, 0, false},
		{"combination", []float64{1.74, 0.47, 2.34, 1.07, 2.04, 0.77}, physics.FootLeft, 2, 44, 46, analysis.Combination, 0, false},
		{"cue ball carom", []float64{1.9, 0.95, 2.48, 1.21, 2.25, 0.92}, physics.FootLeft, 2, -1, 4, analysis.Carom, 0, false},
		{"object ball carom", []float64{1.7, 1.1, 2, 1.1, 2.41, 1.06}, physics.FootLeft, 2.5, -1, 1, analysis.Carom, 0, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			sim, potCount, hasCushion := createSimulator(table, c.coordinates...), 0, false
			for aim := c.minAim; aim < c.maxAim; aim += 0.02 {
				summary := analysis.SummarizeShot(sim.PlayShot(physics.Shot{Speed: c.speed, Aim: aim}, physics.Events), 0)
				if pot, ok := summary.FindPot(table, 1); ok && pot.Pocket == c.pocket {
					potCount, hasCushion = potCount+1, hasCushion || summary.RailedBalls.HasBall(1)
					if pot.ClassifyRoute() != c.expected || pot.BankCount != c.bankCount {
						t.Fatalf("aim %.2f: got %s (%+v), expected %s", aim, pot.ClassifyRoute(), pot, c.expected)
					}
				}
			}
			if potCount < 3 || c.needsCushion && !hasCushion {
				t.Errorf("got %d pots (off a cushion: %t), expected at least 3", potCount, hasCushion)
			}
		})
	}
}
