package bot

import (
	"slices"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/physics"
)

// searchRandomStrokes returns the best strokes that have no potRoute: safeties, escapes, push outs and carom points. It samples
// strokes at random, and refines the best of them.
func (s *strokeSearch) searchRandomStrokes(kind Kind, winnerCount, budget int) []*candidate {
	var candidates []*candidate
	for hasBudget := s.createBudgetCheck(budget * 4 / 10); hasBudget(); {
		if c := s.sampleRandomCandidate(kind); c != nil && s.evaluateWithoutNoise(c) {
			candidates = append(candidates, c)
		}
	}
	best := s.runSuccessiveHalving(candidates, winnerCount, budget*3/10)
	best = s.refineCandidates(best, budget*3/20, 1, s.mutateRandomStroke)
	return s.refineCandidates(best, budget*3/20, 0.4, s.mutateRandomStroke)
}

func (s *strokeSearch) sampleRandomCandidate(kind Kind) *candidate {
	firstHitIndex := s.targetIndices[s.random.IntN(len(s.targetIndices))]
	c := &candidate{Ball: NoBall, Nominate: s.selectNominee(firstHitIndex), Push: kind == PushOut, kind: kind}
	if s.isBallInHand() && !s.placeCueBall(&c.Stroke, s.samplePlacement()) {
		return nil
	}
	s.sampleSpin(&c.Shot)
	minSpeed, maxSpeed := 0.3, 4.0 // m/s
	if kind == CaromPoint {
		minSpeed, maxSpeed = 1.4, 5
	}
	c.Shot.Speed = sampleLogUniform(s.random, minSpeed, maxSpeed)

	// Most strokes aim at a random part of a ball on. The rest, and those that are obstructed, get a uniform random aim.
	s.aimOffCentre(&c.Stroke, firstHitIndex, geom.SampleUniform(s.random, -s.model.Diameter, s.model.Diameter))
	obstacle := s.table.Cast(s.startBalls, s.struckIndex, s.startBalls[s.struckIndex].Pos, geom.NewDirection(c.Shot.Aim+analysis.ComputeSquirtAngle(s.table, c.Shot.Side)))
	if kind == PushOut || obstacle.Kind != physics.BallHit || obstacle.Index != firstHitIndex || s.random.IntN(5) == 0 {
		c.Shot.Aim = geom.SampleUniform(s.random, -180, 180)
	}
	if !s.elevateCue(&c.Stroke) {
		return nil
	}
	return c
}

func (s *strokeSearch) mutateRandomStroke(c *candidate, stepScale float64) bool {
	const aimStdDev = 0.6 // degrees
	s.mutateSpeedAndSpin(&c.Shot, stepScale*0.6)
	c.Shot.Aim += s.sampleNormal(aimStdDev * stepScale)
	return s.elevateCue(&c.Stroke) && s.evaluateWithoutNoise(c)
}

// evaluateWithoutNoise sets c.priorValue from one noise-free trial, and reports whether c remains a candidate. A safety that pots a ball
// is reclassified as that pot, which is how multi-cushion pots are found.
func (s *strokeSearch) evaluateWithoutNoise(c *candidate) bool {
	if c.Ball != NoBall {
		c.Ball, c.kind = NoBall, Safety
	}
	o := s.runTrial(&c.Stroke, analysis.NoiseSample{})
	if o.Foul > 0 && s.traits.HasMissRule {
		return false // The rules require an attempt to hit a ball on, whatever a foul might gain.
	}
	if o.Foul > 0 && s.isCaromGame() {
		return false // A foul has the same value as a miss, but unlike a miss it cannot score with noise.
	}
	const maxBreakOffSpeed = 2.5 // m/s
	if c.kind == Break && (o.Keep > 0 || c.Shot.Speed > maxBreakOffSpeed) {
		return false // A hard or potting safety break ranks well only through sampling error.
	}
	if c.priorValue = o.Value; c.kind != Safety || o.Foul > 0 || !s.allowsIndirect {
		return true
	}
	if s.excludesPots {
		return o.Keep == 0
	}
	summary := analysis.SummarizeShot(s.result, s.struckIndex)
	for pot := range summary.IteratePots(s.table) {
		if s.traits.CountsAnyPot || slices.Contains(s.targetIndices, pot.BallIndex) {
			c.Ball, c.Pocket, c.kind = pot.BallIndex, pot.Pocket, Kind(pot.ClassifyRoute())
			c.priorValue = s.runTrial(&c.Stroke, analysis.NoiseSample{}).Value
			break
		}
	}
	return true
}
