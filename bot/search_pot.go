package bot

import (
	"slices"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/bot/eval"
	"github.com/baize-billiards/baize/geom"
)

// searchPots samples and refines strokes along routes, and returns the best of those and of best. Routes are sampled in proportion to the
// cube of their probability if best is empty, and otherwise to the probability, which explores more.
func (s *strokeSearch) searchPots(routes []*potRoute, best []*candidate, winnerCount, budget int) []*candidate {
	if len(routes) == 0 {
		return best
	}
	cumulativeWeights := make([]float64, len(routes)+1)
	exponent := 3.0
	if len(best) > 0 {
		exponent = 1
	}
	for i, r := range routes {
		cumulativeWeights[i+1] = cumulativeWeights[i] + geom.Pow(r.probability, exponent)
	}
	var candidates []*candidate
	for hasBudget := s.createBudgetCheck(budget * 3 / 10); hasBudget(); {
		i, _ := slices.BinarySearch(cumulativeWeights[1:len(routes)], geom.SampleUniform(s.random, 0, cumulativeWeights[len(routes)]))
		if c := s.samplePotCandidate(routes[i]); c != nil {
			candidates = append(candidates, c)
		}
	}
	best = s.mergeCandidates(best, s.runSuccessiveHalving(candidates, winnerCount, budget*3/10))
	best = s.refineCandidates(best, budget/5, 1, s.mutatePot)
	return s.refineCandidates(best, budget/5, 0.5, s.mutatePot)
}

// samplePotCandidate returns a candidate with random speed and spin that pots along r, or nil if the sample fails.
func (s *strokeSearch) samplePotCandidate(r *potRoute) *candidate {
	const minSpeed, maxSpeed = 0.45, 5.5 // m/s
	c := &candidate{Ball: r.ballIndex, Pocket: r.pocket, Nominate: s.selectNominee(r.firstHitIndex), route: r}
	if s.isBallInHand() {
		const maxCutAngle, minDistance, maxDistance = 45, 0.06, 0.5 // angle in degrees, distances in m
		sin, cos := geom.SinCosDegrees(geom.SampleUniform(s.random, -maxCutAngle, maxCutAngle))
		placement := r.ghost.AddScaled(r.direction.RotateBy(cos, sin), -sampleLogUniform(s.random, minDistance, maxDistance))
		if clamped := eval.ClampToRegion(s.getPlacementRegion(), placement); clamped != placement && s.random.IntN(2) == 0 {
			placement = s.samplePlacement()
		}
		if !s.placeCueBall(&c.Stroke, placement) {
			return nil
		}
	}
	c.Shot.Speed = sampleLogUniform(s.random, minSpeed, maxSpeed)
	s.sampleSpin(&c.Shot)
	s.aimAtPoint(&c.Stroke, r.ghost)
	if !s.correctAim(c) || !s.evaluatePotWithoutNoise(c) {
		return nil
	}
	return c
}

// evaluatePotWithoutNoise sets priorValue, pot and kind from one noise-free trial, and reports whether c pots and keeps the table. The
// kind can differ from the route's, as when the ball glances off another on its way.
func (s *strokeSearch) evaluatePotWithoutNoise(c *candidate) bool {
	const missValueFraction = 0.4 // value of a miss, as a fraction of a pot's
	o := s.runTrial(&c.Stroke, analysis.NoiseSample{})
	c.priorValue = o.Value * geom.InterpolateLinearly(missValueFraction, 1, c.route.probability)
	if o.Pot == 0 || o.Keep == 0 {
		return false
	}
	summary := analysis.SummarizeShot(s.result, s.struckIndex)
	c.pot, _ = summary.FindPot(s.table, c.Ball)
	c.kind = Kind(c.pot.ClassifyRoute())
	return true
}

func (s *strokeSearch) mutatePot(c *candidate, stepScale float64) bool {
	const targetOffsetStdDev = 0.004 // m
	s.mutateSpeedAndSpin(&c.Shot, stepScale)
	c.targetOffset += s.sampleNormal(targetOffsetStdDev * stepScale)
	return s.mutatePlacement(c, c.route.ghost, stepScale) && s.correctAim(c) && s.evaluatePotWithoutNoise(c)
}

// mutatePlacement randomly displaces a cue ball in hand, and keeps it aimed at target. It reports whether the placement is legal.
func (s *strokeSearch) mutatePlacement(c *candidate, target geom.Point, stepScale float64) bool {
	const placementStdDev = 0.03 // m
	if !s.isBallInHand() {
		return true
	}
	from := s.getCuePosition(&c.Stroke)
	if !s.placeCueBall(&c.Stroke, geom.Point{X: from.X + s.sampleNormal(placementStdDev*stepScale), Y: from.Y + s.sampleNormal(placementStdDev*stepScale)}) {
		return false
	}
	c.Shot.Aim += target.Sub(s.getCuePosition(&c.Stroke)).Heading() - target.Sub(from).Heading()
	return true
}

// samplePlacement returns a uniform random point in the bounding box of the ball-in-hand region.
func (s *strokeSearch) samplePlacement() geom.Point {
	area := s.getPlacementRegion()
	return geom.Point{X: geom.SampleUniform(s.random, area.Min.X, area.Max.X), Y: geom.SampleUniform(s.random, area.Min.Y, area.Max.Y)}
}
