package fit

import (
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// normalEquations are the Gauss-Newton Hessian JᵀJ and the negative gradient -Jᵀr of a least-squares problem.
type normalEquations struct {
	hessian          *mat.SymDense
	negativeGradient *mat.VecDense
}

// buildNormalEquations takes one column of the Jacobian for each unknown.
func buildNormalEquations(jacobian [][]float64, residuals []float64) *normalEquations {
	n := len(jacobian)
	equations := &normalEquations{mat.NewSymDense(n, nil), mat.NewVecDense(n, nil)}
	for i, column := range jacobian {
		equations.negativeGradient.SetVec(i, -floats.Dot(column, residuals))
		for j := i; j < n; j++ {
			equations.hessian.SetSym(i, j, floats.Dot(column, jacobian[j]))
		}
	}
	return equations
}

// dampingSchedule tunes runLevenbergMarquardt.
type dampingSchedule struct {
	initial            float64
	increase, decrease float64 // the factor after a rejected step, and the divisor after an accepted one
	minRetry           float64 // the minimum damping after a rejected step
	max                float64 // a higher damping ends the search
	maxIterations      int     // the maximum number of accepted steps
}

// runLevenbergMarquardt minimises a problem whose state its callbacks hold. linearise returns the normal equations at the current point,
// or nil to stop. tryStep evaluates a step from that point, and moves there if it accepts it.
//
// gonum's optimisers take only a scalar cost, not the residuals, and would need many times as many simulations.
func runLevenbergMarquardt(schedule dampingSchedule, linearise func() *normalEquations, tryStep func(step []float64) (isAccepted, isFinished bool)) {
	damping := schedule.initial
	for range schedule.maxIterations {
		equations := linearise()
		for ; ; damping = max(damping*schedule.increase, schedule.minRetry) {
			if equations == nil || damping > schedule.max {
				return
			}
			factors, ok := factoriseDamped(equations.hessian, damping)
			if !ok {
				continue
			}
			var step mat.VecDense
			_ = factors.SolveVecTo(&step, equations.negativeGradient) // Ill-conditioning is harmless, because tryStep evaluates the step.
			if isAccepted, isFinished := tryStep(step.RawVector().Data); isFinished {
				return
			} else if isAccepted {
				break
			}
		}
		damping /= schedule.decrease
	}
}

// factoriseDamped returns the Cholesky factorisation of hessian with its diagonal scaled by 1+damping.
func factoriseDamped(hessian mat.Symmetric, damping float64) (*mat.Cholesky, bool) {
	const epsilon = 1e-9 // keeps the system nonsingular if an unknown has no effect
	damped := mat.NewSymDense(hessian.SymmetricDim(), nil)
	damped.CopySym(hessian)
	for i := range hessian.SymmetricDim() {
		damped.SetSym(i, i, hessian.At(i, i)*(1+damping)+epsilon)
	}
	var factors mat.Cholesky
	return &factors, factors.Factorize(damped)
}

// computeMeanSquare returns the mean squared distance, for residuals that are pairs of x and y.
func computeMeanSquare(residuals []float64) float64 {
	return 2 * floats.Dot(residuals, residuals) / float64(max(len(residuals), 1))
}

// minimiseResiduals returns the least-squares minimum near start, for unknowns whose scale is about 1.
func minimiseResiduals(start []float64, computeResiduals func([]float64) []float64) []float64 {
	const differenceStep, minImprovement = 0.01, 1e-4
	best, bestResiduals := start, computeResiduals(start)
	runLevenbergMarquardt(dampingSchedule{initial: 1e-3, increase: 10, decrease: 10, max: 1e4, maxIterations: 25}, func() *normalEquations {
		jacobian := make([][]float64, len(best))
		for i := range best {
			perturbed := slices.Clone(best)
			perturbed[i] += differenceStep
			jacobian[i] = computeResiduals(perturbed)
			floats.Sub(jacobian[i], bestResiduals)
			floats.Scale(1/differenceStep, jacobian[i])
		}
		return buildNormalEquations(jacobian, bestResiduals)
	}, func(step []float64) (isAccepted, isFinished bool) {
		next := floats.AddTo(step, step, best)
		residuals := computeResiduals(next)
		if isAccepted = computeMeanSquare(residuals) < (1-minImprovement)*computeMeanSquare(bestResiduals); isAccepted {
			best, bestResiduals = next, residuals
		}
		return isAccepted, false
	})
	return best
}
