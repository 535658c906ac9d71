package study

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/physics"
)

// scatterSampleCount is the number of noisy strokes that SimulateScatter plays.
const scatterSampleCount = 300

// BallScatter is the distribution of one ball's final positions over many noisy strokes.
type BallScatter struct {
	Ball             string
	RestPositions    [][2]float64 // one for each sample in which the ball moved and stayed on the table
	PottedFraction   float64      // fraction of all samples
	OffTableFraction float64      // fraction of all samples
}

// SimulateScatter plays shot with noise, and returns the scatter of each ball that moved in any sample. One seed always gives the same
// noise samples, so the scatter changes smoothly with shot.
func (l *Layout) SimulateScatter(ctx context.Context, shot physics.Shot, noise analysis.Noise, seed uint64) ([]BallScatter, error) {
	sim, random := l.NewSimulator(ctx), rand.New(rand.NewPCG(seed, 0))
	scatters := make([]BallScatter, len(l.StartBalls))
	for result := range sim.PlayNoisyShots(shot, noise, scatterSampleCount, random, physics.Positions) {
		for i, end := range result.Balls {
			switch {
			case end.State == physics.Pocketed:
				scatters[i].PottedFraction++
			case end.State == physics.Off:
				scatters[i].OffTableFraction++
			case end.Pos != l.StartBalls[i].Pos:
				scatters[i].RestPositions = append(scatters[i].RestPositions, [2]float64{roundToMillimetre(end.Pos.X), roundToMillimetre(end.Pos.Y)})
			}
		}
	}
	var moved []BallScatter
	for i, s := range scatters {
		if len(s.RestPositions) > 0 || s.PottedFraction+s.OffTableFraction > 0 {
			moved = append(moved, BallScatter{l.IDs[i], s.RestPositions, s.PottedFraction / scatterSampleCount, s.OffTableFraction / scatterSampleCount})
		}
	}
	return moved, sim.Err()
}

func roundToMillimetre(metres float64) float64 { return math.Round(metres*1000) / 1000 }
