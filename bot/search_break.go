package bot

import (
	"cmp"
	"slices"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

// Indices into a break's parameter vector.
const (
	breakPlacement = iota // cue ball position, from the table's centre line (0) to the rail (1)
	breakAimOffset        // aim, in ball diameters outside the centre of the target ball
	breakLogSpeed         // natural logarithm of the stick speed in m/s
	breakTopSpin          // top spin, as a fraction of maxTipOffset
	breakSideSpin         // side spin, as a fraction of maxTipOffset
	breakParameterCount
)

// breakStrategy is a target ball in the rack and a side of the table, with the break parameters being optimised for them.
type breakStrategy struct {
	ballIndex int
	side      float64 // 1 from the left, -1 from the right
	mean      [breakParameterCount]float64
	value     float64 // moving average of the value of strokes sampled around mean
	stepCount int
	maxSpeed  float64 // m/s of the stick
}

// rankBreaks returns the best breaks for this exact rack, whose small gaps decide which ball drops easily, best first. One simulated break
// is too noisy to rank two strokes, so each breakStrategy is optimised by stochastic gradient ascent, and the worse half of the strategies
// is dropped after each round. No power break is faster than maxSpeed, in m/s of the stick.
func (s *strokeSearch) rankBreaks(maxSpeed float64) []*candidate {
	budget := s.budget / 3 // A break's simulations take ten times as long as others.
	if s.traits.Opening == rules.SafetyBreak {
		return s.searchRandomStrokes(Break, 1, budget*2)
	}
	strategies := s.listBreakStrategies(maxSpeed)
	const roundCount, batchSize = 3, 40
	for round := range roundCount {
		for _, strategy := range strategies {
			for range max(budget*7/8/roundCount/len(strategies)/batchSize, 1) {
				strategy.stepCount++
				meanValue := s.takeGradientStep(strategy, batchSize, 1-geom.Mul(0.2, float64(round)))
				strategy.value = geom.InterpolateLinearly(strategy.value, meanValue, max(1/float64(strategy.stepCount), 0.12))
			}
		}
		slices.SortStableFunc(strategies, func(a, b *breakStrategy) int { return cmp.Compare(b.value, a.value) })
		strategies = strategies[:max(len(strategies)/2, 2)]
	}
	var candidates []*candidate
	for _, strategy := range strategies {
		if c := s.createBreakCandidate(strategy, strategy.mean); c != nil {
			s.runNoisyTrials(c, max(budget/16, 2))
			candidates = append(candidates, c)
		}
	}
	sortByValueDescending(candidates)
	return candidates
}

// listBreakStrategies returns strategies for the head ball and, where the rules allow, the second row, at two speeds and from both sides.
func (s *strokeSearch) listBreakStrategies(maxSpeed float64) (strategies []*breakStrategy) {
	frontToBack := slices.SortedStableFunc(slices.Values(s.targetIndices), func(a, b int) int { return cmp.Compare(s.balls[a].Pos.X, s.balls[b].Pos.X) })
	for row, ball := range frontToBack[:min(len(frontToBack), 3)] {
		for _, side := range [...]float64{1, -1} {
			if row > 0 && (s.balls[ball].Pos.Y > s.table.Width/2) != (side > 0) {
				continue
			}
			for _, speed := range [...]float64{7.5, 11.5} {
				strategies = append(strategies, &breakStrategy{ballIndex: ball, side: side, maxSpeed: maxSpeed, mean: [...]float64{breakPlacement: 0.62, breakAimOffset: 0.3, breakLogSpeed: geom.Log(min(speed, maxSpeed)), breakTopSpin: 0.1, breakSideSpin: 0}})
			}
		}
	}
	return strategies
}

// takeGradientStep samples sampleCount strokes around strategy.mean, moves the mean along the estimated gradient of their value, and
// returns their mean value. stepScale multiplies the sampling deviations.
func (s *strokeSearch) takeGradientStep(strategy *breakStrategy, sampleCount int, stepScale float64) (meanValue float64) {
	const learningRate = 3
	stdDevs := [...]float64{breakPlacement: 0.13, breakAimOffset: 0.08, breakLogSpeed: 0.14, breakTopSpin: 0.3, breakSideSpin: 0.3}
	var offsetSums, weightedOffsetSums [breakParameterCount]float64
	for range sampleCount {
		parameters := strategy.mean
		for d := range parameters {
			parameters[d] += s.sampleNormal(stdDevs[d] * stepScale)
		}
		value := 0.0
		if c := s.createBreakCandidate(strategy, parameters); c != nil && s.ctx.Err() == nil {
			value = s.runTrial(&c.Stroke, analysis.DrawNoiseSample(s.random)).Value
		}
		meanValue += value / float64(sampleCount)
		for d := range parameters {
			offsetSums[d] += parameters[d] - strategy.mean[d]
			weightedOffsetSums[d] += geom.Mul(value, parameters[d]-strategy.mean[d])
		}
	}
	for d := range strategy.mean {
		strategy.mean[d] += learningRate * (weightedOffsetSums[d] - geom.Mul(meanValue, offsetSums[d])) / float64(sampleCount)
	}
	return meanValue
}

func (s *strokeSearch) createBreakCandidate(strategy *breakStrategy, parameters [breakParameterCount]float64) *candidate {
	shot := physics.Shot{Speed: min(geom.Exp(parameters[breakLogSpeed]), strategy.maxSpeed), Top: parameters[breakTopSpin] * s.maxTipOffset, Side: parameters[breakSideSpin] * s.maxTipOffset * strategy.side}
	c := &candidate{Shot: analysis.ClampTipOffset(shot, s.maxTipOffset), Ball: NoBall, kind: Break}
	if s.isBallInHand() && !s.placeCueBall(&c.Stroke, geom.Point{X: s.table.Length, Y: geom.Mul(0.5*s.table.Width, 1+geom.Mul(strategy.side, parameters[breakPlacement]))}) {
		return nil
	}
	s.aimOffCentre(&c.Stroke, strategy.ballIndex, strategy.side*parameters[breakAimOffset]*s.model.Diameter)
	if !s.elevateCue(&c.Stroke) {
		return nil
	}
	return c
}
