package eval

import (
	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/rules"
)

// runOutEstimate describes the chances of the player at the table to clear a set of balls.
type runOutEstimate struct {
	probability float64 // in this visit
	clearance   float64 // probability from good position
	options     shotOptions
}

// estimateRunOut rates the visit of a player who must clear balls. lines must be the latest result of getPotLines.
func (e *Evaluator) estimateRunOut(s *rules.State, lines *potLineCache, balls rules.BallSet) runOutEstimate {
	const (
		secondOptionWeight     = 0.2 // A second option partly compensates for errors in the estimate of the first.
		hiddenIndirectFactor   = 0.9 // multiplies indirectPotProbability at visibility 0
		visibleIndirectFactor  = 1.6 // the same at visibility 1
		singleTargetFactor     = 0.88
		maxIndirectProbability = 0.8
		inHandIndirectFactor   = 0.5 // With ball in hand, an obstructed ball is easily reached or freed.
	)
	clearance, values := e.estimateClearance(lines, balls)
	maxValue := 0.0
	for b := range balls.All() {
		values[b.GetIndex()] = clearance / values[b.GetIndex()] // the probability of clearing the other balls
		maxValue = max(maxValue, values[b.GetIndex()])
	}
	firstTargets := e.selectFirstTargets(balls)
	options := e.findShotOptions(s, lines, firstTargets, &values)

	runOut, secondRunOut := e.estimateRunOutFrom(s, lines, &options.best[0], balls), e.estimateRunOutFrom(s, lines, &options.best[1], balls)
	runOut, secondRunOut = max(runOut, secondRunOut), min(runOut, secondRunOut)
	runOut += geom.Mul(secondOptionWeight*secondRunOut, max(1-runOut/maxValue, 0))
	// Without an easy pot there may still be a bank, a kick or a combination.
	indirectProbability := geom.Mul(e.indirectPotProbability, geom.InterpolateLinearly(hiddenIndirectFactor, visibleIndirectFactor, options.visibility)) *
		geom.InterpolateLinearly(1, singleTargetFactor, 1/float64(firstTargets.Len()))
	runOut += geom.Mul(clearance*min(indirectProbability, maxIndirectProbability), geom.Square(max(1-runOut/clearance, 0)))
	if s.InHand == rules.Anywhere {
		runOut = computeUnionProbability(runOut, inHandIndirectFactor*e.indirectPotProbability)
	}
	return runOutEstimate{min(geom.InterpolateLinearly(clearance, runOut, e.positionWeight), 1), clearance, options}
}

// evaluateAgainst returns the probability of running out in this visit or, failing that, before the opponent. Later visits favour the
// player with the higher clearance probability, and the opponent has the first of them.
func (r *runOutEstimate) evaluateAgainst(opponentClearance float64) Evaluation {
	const snookeredFactor, opponentWeight, firstVisitAdvantage = 0.5, 0.9, 0.7
	laterWinProbability := geom.Mul(r.clearance, geom.InterpolateLinearly(snookeredFactor, 1, r.options.visibility))
	laterWinProbability /= laterWinProbability + opponentWeight*opponentClearance/(1-geom.Mul(firstVisitAdvantage, opponentClearance))
	return Evaluation{computeUnionProbability(r.probability, laterWinProbability), r.options.maxPotProbability, r.options.best[0].getTargetBall()}
}

// estimateRunOutFrom returns the probability of clearing balls, starting with option.
func (e *Evaluator) estimateRunOutFrom(s *rules.State, lines *potLineCache, option *potOption, balls rules.BallSet) float64 {
	const (
		noNextPotFactor = 0.87
		replacedRisk    = 0.84 // the part of the next ball's risk in estimateBallClearance that nextPotProbability replaces
	)
	remainingBalls := balls &^ option.getTargetBall().ToSet()
	if option.potLine == nil || remainingBalls == 0 {
		return option.computeExpectedValue()
	}
	nextPotProbability := 1.0
	if s.InHand != rules.Anywhere && e.positionWeight == 1 {
		nextPotProbability = e.estimateNextPot(lines, option, e.selectFirstTargets(remainingBalls))
	}
	return geom.Mul(option.computeExpectedValue()*geom.InterpolateLinearly(noNextPotFactor, 1, nextPotProbability), 1+geom.Mul(replacedRisk, 1-e.estimateBallClearance(1, 2)))
}

// selectFirstTargets returns the subset of balls that may be potted first.
func (e *Evaluator) selectFirstTargets(balls rules.BallSet) rules.BallSet {
	if e.traits.TargetOrder == rules.RotationOrder || balls == e.traits.WinningBall.ToSet() {
		return balls.FindLowest().ToSet()
	}
	return balls &^ e.traits.WinningBall.ToSet()
}

// estimateBallClearance returns the probability of gaining position on a ball and potting it. The penalty for low accessibility grows as
// remainingCount falls, because fewer shots are left to move the ball. This makes a bot open clusters early.
func (e *Evaluator) estimateBallClearance(accessibility float64, remainingCount int) float64 {
	const minPenalty, lastBallPenalty, penaltyDecay = 0.03, 0.875, 0.77
	const blockedScale, awkwardScale, awkwardWeight = 0.064, 0.72, 0.41 // two decays with accessibility, and the second's weight
	penalty := geom.InterpolateLinearly(minPenalty, lastBallPenalty, 1/(1+geom.Mul(penaltyDecay, float64(remainingCount-1))))
	obstruction := geom.InterpolateLinearly(1/geom.Square(1+accessibility/blockedScale), 1/(1+accessibility/awkwardScale), awkwardWeight)
	return geom.Mul(e.routinePotProbability, 1-geom.Mul(penalty, obstruction))
}

// estimateClearance returns the probability of clearing all of balls from good position, and each ball's factor in it.
func (e *Evaluator) estimateClearance(lines *potLineCache, balls rules.BallSet) (clearance float64, factors [rules.MaxBalls]float64) {
	clearance, isRotation := 1, e.traits.TargetOrder == rules.RotationOrder
	for b := range balls.All() {
		remainingCount := balls.Len()
		if isRotation {
			remainingCount = (balls & (b.ToSet() - 1)).Len() + 2 // Only lower balls, or a combination, can free it.
		}
		factors[b.GetIndex()] = e.estimateBallClearance(lines.accessibility[b.GetIndex()], remainingCount)
		clearance = geom.Mul(clearance, factors[b.GetIndex()])
	}
	return clearance, factors
}
