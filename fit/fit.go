package fit

import (
	"fmt"
	"math"

	"github.com/baize-billiards/baize/physics"
)

// Limits on the number of simulations per shot.
const (
	DefaultSimulations = 10_000
	MinSimulations     = 100
	MaxSimulations     = 1_000_000
)

// CheckSimulationCount returns an error if simulationCount is outside [MinSimulations, MaxSimulations].
func CheckSimulationCount(simulationCount int) error {
	if simulationCount < MinSimulations || simulationCount > MaxSimulations {
		return fmt.Errorf("the number of simulations is %d; it must be from %d to %d", simulationCount, MinSimulations, MaxSimulations)
	}
	return nil
}

// Result is a fitted stroke. The launch is horizontal and without squirt.
type Result struct {
	Speed     float64 // of the ball, in m/s
	Direction float64 // degrees counter-clockwise from +x
	Side, Top float64 // spin, as the tip's offset in radii
	StartTime float64 // the recording's time at the strike

	Balls  []physics.Ball // at the strike, in the order of the tracks; run them to see the fitted shot
	Struck int

	RMSE            float64 // m between recorded and simulated position, over every sample
	InlierRMSE      float64 // RMSE without the outliers, which the fit ignores
	Outliers, Gaps  []TrackInterval
	SimulationCount int
}

// EstimateStroke finds the stroke that best fits recording, in at most maxSimulations simulations. It is deterministic.
func EstimateStroke(table *physics.Table, recording Recording, maxSimulations int) (Result, error) {
	if err := CheckSimulationCount(maxSimulations); err != nil {
		return Result{}, err
	}
	shot, err := prepareShot(table, recording)
	if err != nil {
		return Result{}, err
	}
	solver := &lmSolver{table: table, horizon: unlimitedHorizon}
	best := solver.searchStruckBalls(shot, maxSimulations-1)
	p, stroke := solver.problem, best.stroke

	result := Result{
		Speed: stroke[speedIndex], Direction: math.Mod(stroke[directionIndex]+360, 360), Side: stroke[sideIndex], Top: stroke[topIndex],
		StartTime: p.timeOrigin + stroke[startTimeIndex], Balls: shot.balls, Struck: p.struck,
		RMSE:       math.Sqrt(computeMeanSquare(solver.computeResiduals(nil, table, shot.allTracks, stroke))),
		InlierRMSE: math.Sqrt(best.cost), Outliers: shot.outliers, Gaps: shot.gaps, SimulationCount: solver.simulationCount,
	}
	result.Balls[p.struck] = stroke.launchBall(shot.balls[p.struck], table.BallRadius)
	return result, nil
}

// searchStruckBalls searches for a stroke on each ball that may have been struck. It returns the best, and sets the solver's problem to
// that stroke's.
func (lm *lmSolver) searchStruckBalls(shot *preparedShot, budget int) candidate {
	const maxStruckCandidates = 3
	struckCandidates := shot.struckCandidates[:min(len(shot.struckCandidates), maxStruckCandidates)]
	best, bestProblem := candidate{cost: math.Inf(1)}, lm.problem
	for _, struck := range struckCandidates {
		lm.problem = newStrokeProblem(lm.table, shot, struck)
		if result := lm.searchStroke(budget / len(struckCandidates)); result.cost < best.cost {
			best, bestProblem = result, lm.problem
		}
	}
	lm.problem = bestProblem
	return best
}
