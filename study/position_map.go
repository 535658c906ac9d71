package study

import (
	"cmp"
	"context"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/physics"
)

// PositionMap is a grid of the positions in which the cue ball can stop after one particular pot.
type PositionMap struct {
	CellSize float64 // the side of a square cell, in metres
	Cells    []PositionCell
}

// PositionCell is a cell in which the cue ball can stop, with the simplest stroke found that stops it there.
type PositionCell struct {
	geom.Point // the cell's centre, in metres
	Shot       physics.Shot
	// Odds is the probability, with noise, of making the pot and stopping within two cell sizes of the centre.
	Odds float64
}

// The sampling grid of a PositionMap.
const (
	mapCellsAcross = 16 // cells across the table's width
	mapSpeedCount  = 56
	mapMinSpeed    = 0.4 // m/s
	mapMaxSpeed    = 5.5
	mapTipStep     = 0.22 // fraction of the miscue limit
	mapSampleCount = 32
)

// ComputePositionMap simulates the pot of window over a grid of speeds and spins, correcting the aim for each.
func (l *Layout) ComputePositionMap(ctx context.Context, shot physics.Shot, window *AimWindow, noise analysis.Noise, seed uint64) (PositionMap, error) {
	sim, cellSize := l.NewSimulator(ctx), l.computeCellSize()
	shot.Aim = window.ComputeCentre()
	ballIndex := l.FindBallIndex(window.Ball)
	isSuccessfulPot := func(result *physics.Result) bool {
		return analysis.IsPottedIn(result, ballIndex, window.Pocket) && result.Balls[0].State == physics.OnTable
	}
	simplestShots := l.findPottingShots(sim, shot, isSuccessfulPot)
	positionMap := PositionMap{CellSize: cellSize}
	for _, cell := range slices.SortedFunc(maps.Keys(simplestShots), func(a, b [2]int) int { return cmp.Or(a[0]-b[0], a[1]-b[1]) }) {
		centre := geom.Vec{X: float64(cell[0]) + 0.5, Y: float64(cell[1]) + 0.5}.Scale(cellSize)
		shot, successCount, random := simplestShots[cell], 0, rand.New(rand.NewPCG(seed, 0))
		for result := range sim.PlayNoisyShots(shot, noise, mapSampleCount, random, physics.Positions) {
			if isSuccessfulPot(result) && result.Balls[0].Pos.Sub(centre).Flat().Len() < 2*cellSize {
				successCount++
			}
		}
		positionMap.Cells = append(positionMap.Cells, PositionCell{centre.ToPoint(), shot, float64(successCount) / mapSampleCount})
	}
	return positionMap, sim.Err()
}

// computeStrokeDifficulty scores shot for comparison. Side spin has the highest weight, then speed, then the distance from slight follow.
func computeStrokeDifficulty(shot physics.Shot) float64 {
	return shot.Speed + 4*math.Abs(shot.Side) + math.Abs(shot.Top-0.1)
}

// findPottingShots returns, by the cell in which the cue ball stops, the simplest stroke of the sampling grid that satisfies isSuccessful.
// Each stroke is aimed so that the first ball hit leaves as it does with reference. For each tip offset it goes from fast to slow, where
// swerve is largest, and starts each aim correction from the previous result.
func (l *Layout) findPottingShots(sim *analysis.LayoutSimulator, reference physics.Shot, isSuccessful func(*physics.Result) bool) map[[2]int]physics.Shot {
	const gridRadius = 4          // in steps of the tip from the centre
	const headingTolerance = 0.15 // degrees of the ball's direction
	departure, ok := sim.MeasureDeparture(reference)
	if !ok {
		return nil
	}
	simplestShots, step, cellSize := map[[2]int]physics.Shot{}, mapTipStep*l.Table.Params.MiscueLimit(), l.computeCellSize()
	for side := -gridRadius; side <= gridRadius; side++ {
		for top := -gridRadius; top <= gridRadius; top++ {
			if side*side+top*top > gridRadius*gridRadius+2 {
				continue
			}
			shot := reference
			shot.Side, shot.Top = math.Round(100*step*float64(side))/100, math.Round(100*step*float64(top))/100
			shot = analysis.CompensateSquirt(l.Table, shot, reference)
			for i := range mapSpeedCount {
				shot.Speed = math.Round(100*mapMaxSpeed*geom.Pow(mapMinSpeed/mapMaxSpeed, float64(i)/(mapSpeedCount-1))) / 100
				corrected, result := sim.MatchDeparture(shot, departure, headingTolerance)
				if !isSuccessful(result) {
					continue
				}
				shot = corrected
				cell := [2]int{int(result.Balls[0].Pos.X / cellSize), int(result.Balls[0].Pos.Y / cellSize)}
				if old, ok := simplestShots[cell]; !ok || computeStrokeDifficulty(shot) < computeStrokeDifficulty(old) {
					simplestShots[cell] = shot
				}
			}
		}
	}
	return simplestShots
}

func (l *Layout) computeCellSize() float64 {
	return max(l.Table.Width, l.Table.Length/2) / mapCellsAcross
}
