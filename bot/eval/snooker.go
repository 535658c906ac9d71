package eval

import (
	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/rules"
)

// evaluateSnooker adds the player's expected break to their lead, and scales the sum by the points remaining.
func (e *Evaluator) evaluateSnooker(s *rules.State) Evaluation {
	const (
		typicalPotProbability   = 0.5       // assumed where position is ignored
		typicalContinuation     = 0.5       // likewise: the fraction of continuationPoints that a visit yields
		replyContinuation       = 0.5       // the fraction of continuationPoints that the opponent gains from a miss
		minPointsFraction       = 0.25      // of the expected break, which a player keeps by choosing a safety
		snookerPoints           = 3         // conceded when snookered
		snookerContinuation     = 0.15      // the fraction of continuationPoints conceded as well
		baseSpread, pointSpread = 2.5, 0.17 // the logistic scale of the lead: fixed, and per point remaining
		leadWeight, maxLead     = 0.04, 200 // A linear term keeps points valuable once the win probability saturates.
	)
	var order potOrders
	objects := s.GetObjectBalls()
	reds := objects & rules.Reds
	if reds == 0 && !s.IsOnColour {
		for b := range objects.All() {
			order[b.GetIndex()] = b.GetPointValue()
		}
	}
	lines := e.getPotLines(s, &order)
	continuationPoints := e.estimateContinuationPoints(lines, objects)

	// A pot's value is its points plus the expected rest of the break.
	var values [rules.MaxBalls]float64
	for b := range objects.All() {
		values[b.GetIndex()] = float64(b.GetPointValue()) + continuationPoints
	}
	targets := GetPlayableBalls(s)
	options := e.findShotOptions(s, lines, targets, &values)
	indirectProbability := e.estimateIndirectPot(s, targets, options.visibility)
	points := max(e.estimateBreakPoints(s, lines, &options.best[0], continuationPoints), e.estimateBreakPoints(s, lines, &options.best[1], continuationPoints), geom.Mul(indirectProbability, 1+continuationPoints))

	// A player without a pot either plays safe, which is about neutral, or is snookered and may concede points.
	potProbability := geom.InterpolateLinearly(typicalPotProbability, max(options.maxPotProbability, min(indirectProbability, 1)), e.positionWeight)
	points = geom.InterpolateLinearly(geom.Mul(typicalContinuation, continuationPoints), points, e.positionWeight)
	points = max(points-geom.Mul(1-potProbability, replyContinuation*continuationPoints), geom.Mul(minPointsFraction*potProbability, points))
	points -= geom.Mul(1-options.visibility, snookerPoints+geom.Mul(snookerContinuation, continuationPoints))

	lead := float64(s.ComputeLead()) + points
	winProbability := computeLogistic(lead / (baseSpread + geom.Mul(pointSpread, float64(s.ComputeRemainingPoints()))))
	return Evaluation{geom.InterpolateLinearly(winProbability, computeRamp(lead, -maxLead, maxLead), leadWeight), options.maxPotProbability, options.best[0].getTargetBall()}
}

// estimateBreakPoints returns the expected break that starts with option. continuationPoints is the expected rest from good position.
func (e *Evaluator) estimateBreakPoints(s *rules.State, lines *potLineCache, option *potOption, continuationPoints float64) float64 {
	const minPositionFactor, maxPositionFactor = 0.45, 1.05
	if option.potLine == nil {
		return 0
	}
	positionFactor := 1.0
	if next := getTargetsAfterPot(s, option.ball); next != 0 && e.positionWeight == 1 {
		positionFactor = geom.InterpolateLinearly(minPositionFactor, maxPositionFactor, e.estimateNextPot(lines, option, next))
	}
	return geom.Mul(option.probability, float64(option.ball.GetPointValue())+geom.Mul(positionFactor, continuationPoints))
}

// estimateIndirectPot returns the probability of a pot that the pot lines omit. It falls with the cue ball's distance from the nearest of
// targets, which makes a safety return to baulk.
func (e *Evaluator) estimateIndirectPot(s *rules.State, targets rules.BallSet, visibility float64) float64 {
	const singleTargetFactor, manyTargetsFactor, manyTargetsCount = 0.6, 1.3, 8
	const distancePenalty = 0.5 // per m²
	minDistanceSquared, cue := geom.Never, s.Balls.GetBall(rules.Cue).Point
	for b := range targets.All() {
		minDistanceSquared = min(minDistanceSquared, s.Balls.GetBall(b).Sub(cue).Len2())
	}
	targetFactor := geom.InterpolateLinearly(singleTargetFactor, manyTargetsFactor, computeRamp(float64(targets.Len()), 1, manyTargetsCount))
	return geom.Mul(e.indirectPotProbability*visibility, targetFactor/(1+geom.Mul(distancePenalty, minDistanceSquared)))
}

// getTargetsAfterPot returns the balls that are on after the ball potted drops.
func getTargetsAfterPot(s *rules.State, potted rules.Ball) rules.BallSet {
	objects := s.GetObjectBalls()
	switch {
	case rules.Reds.HasBall(potted):
		return objects & rules.Colours
	case objects&rules.Reds != 0:
		return objects & rules.Reds
	case s.IsOnColour:
		return objects.FindLowest().ToSet()
	}
	return (objects &^ potted.ToSet()).FindLowest().ToSet()
}

// estimateContinuationPoints returns the points that a player in good position can expect after the next pot.
func (e *Evaluator) estimateContinuationPoints(lines *potLineCache, objects rules.BallSet) (points float64) {
	const (
		accessibilityScale  = 0.04
		missReduction       = 0.3 // the fraction by which pots within a break are missed less often than routine ones
		colourChoiceRate    = 0.6 // how often an available higher colour is taken
		blockedRedFactor    = 0.7 // An obstructed red may still be freed during the break.
		redSurplus          = 1.5 // available reds per red potted, above which there is no penalty
		blockedColourFactor = 0.5
	)
	estimateAvailability := func(b rules.Ball) float64 {
		return 1 - 1/geom.Square(1+lines.accessibility[b.GetIndex()]/accessibilityScale)
	}
	potProbability := computeUnionProbability(e.routinePotProbability, missReduction)
	reds := objects & rules.Reds
	colourValue, availableReds := 0.0, 0.0
	for b := range (objects & rules.Colours).All() {
		colourValue = geom.InterpolateLinearly(colourValue, float64(b.GetPointValue()), geom.Mul(colourChoiceRate, estimateAvailability(b)))
	}
	for b := range reds.All() {
		availableReds += estimateAvailability(b)
	}
	survivalProbability := 1.0
	for i := range reds.Len() {
		survivalProbability *= geom.Square(potProbability) * geom.InterpolateLinearly(blockedRedFactor, 1, geom.Clamp(availableReds/float64(i+1)/redSurplus, 0, 1))
		points += geom.Mul(survivalProbability, 1+colourValue)
	}
	for b := range (objects & rules.Colours).All() {
		if reds == 0 && b == objects.FindLowest() {
			continue
		}
		survivalProbability *= potProbability * geom.InterpolateLinearly(blockedColourFactor, 1, estimateAvailability(b))
		points += geom.Mul(survivalProbability, float64(b.GetPointValue()))
	}
	return points
}
