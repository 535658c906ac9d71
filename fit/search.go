package fit

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/baize-billiards/baize/geom"
)

// A small change of stroke changes the late part of a shot completely, so the cost of the whole shot has many local minima. The search is
// therefore multi-start: it fits the start of the shot from several spins, and extends the horizon in stages, dropping the worst third of
// the candidates each time. Basin hopping around the best candidate then uses the remaining budget.

// searchStroke returns the best stroke found in at most budget simulations, within the solver's horizon.
func (lm *lmSolver) searchStroke(budget int) candidate {
	limit, maxHorizon := lm.simulationCount+budget, lm.horizon
	random := rand.New(rand.NewPCG(1, 2))
	candidates := lm.generateInitialCandidates(min(max(budget/100, 2), 40), random)
	for _, stage := range []struct{ horizon, budgetFraction float64 }{{0.3, 0.22}, {0.9, 0.35}, {2, 0.3}, {5, 0.3}, {unlimitedHorizon, 0.5}} {
		lm.horizon = min(stage.horizon, maxHorizon)
		budgetPerCandidate := int(stage.budgetFraction * float64(limit-lm.simulationCount) / float64(len(candidates)))
		for i := range candidates {
			candidates[i] = lm.refineStroke(candidates[i].stroke, min(budgetPerCandidate, 80))
		}
		candidates = deduplicateCandidates(candidates)
		candidates = candidates[:(2*len(candidates)+2)/3]
	}
	best := candidates[0]
	for lm.simulationCount+3*unknownCount < limit {
		initial := best
		if random.IntN(4) == 0 {
			initial = candidates[random.IntN(len(candidates))]
		}
		if result := lm.runBasinHop(initial.stroke, random, limit-lm.simulationCount); result.cost < best.cost {
			best = result
		}
	}
	return best
}

// generateInitialCandidates spreads count candidates evenly over the tip offsets. A collision before the ball's next sample biases the
// estimated speed and direction, so candidates after the first spinOnlyCount also vary those.
func (lm *lmSolver) generateInitialCandidates(count int, random *rand.Rand) []candidate {
	const goldenAngle, spinOnlyCount = 137.508, 8
	candidates := make([]candidate, count)
	for i := range candidates {
		s := lm.problem.initialGuess
		spin := geom.NewDirection(20 + goldenAngle*float64(i)).Scale(0.5 * math.Sqrt((float64(i%spinOnlyCount)+0.5)/float64(min(count, spinOnlyCount))))
		s[sideIndex], s[topIndex] = spin.X, spin.Y+0.1
		s[directionIndex] = lm.problem.initialHeadings[i%len(lm.problem.initialHeadings)]
		if i >= spinOnlyCount {
			s[speedIndex] *= geom.SampleUniform(random, 0.9, 1.8)
			s[directionIndex] += geom.SampleNormal(random) * 40 * geom.Square(random.Float64())
			s[startTimeIndex] *= lm.problem.initialGuess[speedIndex] / s[speedIndex]
		}
		candidates[i].stroke = lm.problem.clampStroke(s)
	}
	return candidates
}

// deduplicateCandidates sorts candidates by cost, and drops each that has converged to the same stroke as a better one.
func deduplicateCandidates(candidates []candidate) (unique []candidate) {
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.cost, b.cost) })
	for _, c := range candidates {
		isDuplicate := func(k candidate) bool {
			a, b := c.stroke, k.stroke
			return math.Abs(a[directionIndex]-b[directionIndex]) < 0.1 && math.Hypot(a[sideIndex]-b[sideIndex], a[topIndex]-b[topIndex]) < 0.03
		}
		if !slices.ContainsFunc(unique, isDuplicate) {
			unique = append(unique, c)
		}
	}
	return unique
}

// runBasinHop refines the best of perturbationCount random perturbations of initial.
func (lm *lmSolver) runBasinHop(initial strokeVector, random *rand.Rand, maxSimulations int) candidate {
	const perturbationCount = 8
	stdDev := strokeVector{0.06 * initial[speedIndex], 0.6, 0.15, 0.15, 0}
	scale := math.Exp(geom.SampleUniform(random, -2, 0.8))
	best := candidate{cost: math.Inf(1)}
	for range perturbationCount {
		s := initial
		for i := range s {
			s[i] += scale * stdDev[i] * geom.SampleNormal(random)
		}
		if c := lm.evaluateStroke(lm.problem.clampStroke(s)); c.cost < best.cost {
			best = c
		}
	}
	return lm.refineStroke(best.stroke, min(maxSimulations-perturbationCount, 60))
}
