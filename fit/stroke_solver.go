package fit

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/baize-billiards/baize/physics"
)

// finiteDifferenceStep is small enough that it rarely changes the order of events.
const finiteDifferenceStep = 1e-6

// candidate is a stroke with its cost: the mean squared distance from the samples, in m².
type candidate struct {
	stroke strokeVector
	cost   float64
}

// lmSolver fits one stroke by Levenberg-Marquardt. It is not safe for concurrent use.
type lmSolver struct {
	table   *physics.Table
	problem *strokeProblem
	horizon float64 // s after the problem's time origin; later samples are ignored

	residuals, trialResiduals []float64
	jacobian                  [][]float64 // one column of residual derivatives per unknown

	sim             physics.Simulator
	simulationCount int
	balls           []physics.Ball // reused by computeResiduals, as is cursors
	cursors         []sampleCursor
}

func (lm *lmSolver) evaluateStroke(s strokeVector) candidate {
	lm.trialResiduals = lm.computeResiduals(lm.trialResiduals, lm.table, lm.problem.inlierTracks, s)
	return candidate{s, computeMeanSquare(lm.trialResiduals)}
}

// acceptTrial makes the last evaluated stroke the point at which the Jacobian is computed.
func (lm *lmSolver) acceptTrial() {
	lm.residuals, lm.trialResiduals = lm.trialResiduals, lm.residuals
}

// computeJacobianColumn sets one column by forward difference. Either table or s must differ from the accepted value by
// finiteDifferenceStep in one parameter.
func (lm *lmSolver) computeJacobianColumn(column int, table *physics.Table, s strokeVector) {
	for len(lm.jacobian) <= column {
		lm.jacobian = append(lm.jacobian, nil)
	}
	derivative := lm.computeResiduals(lm.jacobian[column], table, lm.problem.inlierTracks, s)
	floats.Sub(derivative, lm.residuals)
	floats.Scale(1/finiteDifferenceStep, derivative)
	lm.jacobian[column] = derivative
}

// computeStrokeJacobian sets the first unknownCount columns. The column of an unknown with an active bound is zeroed, which keeps that
// unknown fixed.
func (lm *lmSolver) computeStrokeJacobian(s strokeVector) {
	for i := range s {
		perturbed := s
		perturbed[i] += finiteDifferenceStep
		lm.computeJacobianColumn(i, lm.table, perturbed)
		negativeGradient := -floats.Dot(lm.jacobian[i], lm.residuals)
		if s[i] <= lm.problem.lowerBounds[i] && negativeGradient < 0 || s[i] >= lm.problem.upperBounds[i] && negativeGradient > 0 {
			clear(lm.jacobian[i])
		}
	}
}

func (p *strokeProblem) applyStep(s strokeVector, step []float64) strokeVector {
	if !floats.HasNaN(step) {
		floats.Add(s[:], step)
	}
	return p.clampStroke(s)
}

// refineStroke runs Levenberg-Marquardt from initial until the relative improvement is below minImprovement, or about maxSimulations
// simulations are used.
func (lm *lmSolver) refineStroke(initial strokeVector, maxSimulations int) candidate {
	const minImprovement = 0.003
	limit := lm.simulationCount + maxSimulations
	best := lm.evaluateStroke(initial)
	lm.acceptTrial()
	schedule := dampingSchedule{initial: 1e-4, increase: 12, decrease: 8, minRetry: 1e-4, max: 1200, maxIterations: math.MaxInt}
	runLevenbergMarquardt(schedule, func() *normalEquations {
		if lm.simulationCount+unknownCount >= limit {
			return nil
		}
		lm.computeStrokeJacobian(best.stroke)
		return buildNormalEquations(lm.jacobian[:unknownCount], lm.residuals)
	}, func(step []float64) (isAccepted, isFinished bool) {
		previous, next := best, lm.evaluateStroke(lm.problem.applyStep(best.stroke, step))
		if !(next.cost < previous.cost) {
			return false, lm.simulationCount >= limit
		}
		best = next
		lm.acceptTrial()
		return true, next.cost > previous.cost*(1-minImprovement)
	})
	return best
}
