package bot

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/bot/eval"
	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/physics"
)

// candidate is a stroke under evaluation, with its accumulated trials.
type candidate struct {
	Stroke
	kind         Kind
	route        *potRoute    // nil unless the stroke is a pot
	pot          analysis.Pot // what the stroke along route does without noise
	targetOffset float64      // m to the left of route.target

	priorValue  float64 // Odds.Value estimated before any noisy trial
	weightedSum Odds    // sum of the odds over the first sampleCount samples
	totalWeight float64
	sampleCount int
}

func (c *candidate) computeMeanOdds() Odds { return c.weightedSum.divideBy(c.totalWeight) }

func (c *candidate) estimateValue() float64 {
	if c.sampleCount == 0 {
		return c.priorValue
	}
	return c.weightedSum.Value / c.totalWeight
}

// cloneWithoutTrials returns a copy of c with no accumulated results.
func (c *candidate) cloneWithoutTrials() *candidate {
	return &candidate{Stroke: c.Stroke, kind: c.kind, route: c.route, targetOffset: c.targetOffset}
}

func sortByValueDescending(candidates []*candidate) {
	slices.SortStableFunc(candidates, func(a, b *candidate) int { return cmp.Compare(b.estimateValue(), a.estimateValue()) })
}

// strokeSearch holds the state of a stroke search in one position.
type strokeSearch struct {
	*trialRunner
	searchConfig
	ctx             context.Context
	random          *rand.Rand
	samples         []analysis.WeightedSample
	maxTipOffset    float64 // limit on planned tip offsets, in ball radii
	routeBallBuffer [3]physics.Ball

	excludesPots bool // makes searchRandomStrokes discard safeties that pot
}

// maxSampleCount is the maximum number of noisy trials for one candidate.
const maxSampleCount = 512

func newStrokeSearch(ctx context.Context, p *Position, noise analysis.Noise, config searchConfig, seed uint64) *strokeSearch {
	s := &strokeSearch{trialRunner: newTrialRunner(p, noise, config.positionWeight), searchConfig: config, ctx: ctx, random: createRandomStream(seed, searchStream)}
	s.samples = noise.GenerateSamples(p.table, min(maxSampleCount, 8+config.budget/8), s.random)
	// A margin of three standard deviations keeps nearly every noisy stroke within the miscue limit.
	limit := p.table.Params.MiscueLimit()
	s.maxTipOffset = geom.Clamp(limit-3*noise.Tip/p.table.BallRadius, limit/2, limit) * config.maxSpinFraction
	return s
}

// createBudgetCheck returns a function that is true until simulationCount more simulations have run, or s.ctx is done.
func (s *strokeSearch) createBudgetCheck(simulationCount int) func() bool {
	end, callCount := s.simulationCount+simulationCount, 0
	return func() bool {
		callCount++ // Limiting callCount ends a loop whose iterations run no simulation.
		return s.simulationCount < end && callCount <= simulationCount && s.ctx.Err() == nil
	}
}

// runNoisyTrials runs trials until c has sampleCount of them. All candidates use the same samples (common random numbers).
func (s *strokeSearch) runNoisyTrials(c *candidate, sampleCount int) {
	for ; c.sampleCount < min(sampleCount, len(s.samples)) && s.ctx.Err() == nil; c.sampleCount++ {
		sample := &s.samples[c.sampleCount]
		c.weightedSum.addWeighted(s.runTrial(&c.Stroke, sample.NoiseSample), sample.Weight)
		c.totalWeight += sample.Weight
	}
}

// runSuccessiveHalving returns the best winnerCount of candidates. Each round doubles the trials of the better half, so all rounds use
// about the same part of budget.
func (s *strokeSearch) runSuccessiveHalving(candidates []*candidate, winnerCount, budget int) []*candidate {
	const initialSampleCount = 4
	roundCount := 1
	for budget/(roundCount+1) > winnerCount*initialSampleCount<<roundCount/2 && initialSampleCount<<roundCount <= len(s.samples) {
		roundCount++
	}
	sortByValueDescending(candidates)
	for round := range roundCount {
		sampleCount := initialSampleCount << round
		newSampleCount := max(sampleCount/2, initialSampleCount)
		candidates = candidates[:min(len(candidates), max(budget/roundCount/newSampleCount, winnerCount))]
		for _, c := range candidates {
			s.runNoisyTrials(c, sampleCount)
		}
		sortByValueDescending(candidates)
	}
	return candidates[:min(len(candidates), winnerCount)]
}

// refineCandidates mutates members of best, ranks the mutants by successive halving, and merges the winners into best.
func (s *strokeSearch) refineCandidates(best []*candidate, budget int, stepScale float64, mutate func(c *candidate, stepScale float64) bool) []*candidate {
	if len(best) == 0 {
		return nil
	}
	var candidates []*candidate
	for hasBudget := s.createBudgetCheck(budget / 4); hasBudget(); {
		// The minimum of two random indices favours the higher-ranked candidates.
		parent := best[min(s.random.IntN(len(best)), s.random.IntN(len(best)))]
		if c := parent.cloneWithoutTrials(); mutate(c, stepScale) {
			candidates = append(candidates, c)
		}
	}
	return s.mergeCandidates(best, s.runSuccessiveHalving(candidates, len(best), budget*3/4))
}

// mergeCandidates ranks a and b on an equal number of samples, and keeps as many as the longer list has.
func (s *strokeSearch) mergeCandidates(a, b []*candidate) []*candidate {
	all, sampleCount := slices.Concat(a, b), 0
	for _, c := range all {
		sampleCount = max(sampleCount, c.sampleCount)
	}
	for _, c := range all {
		s.runNoisyTrials(c, sampleCount)
	}
	sortByValueDescending(all)
	return all[:max(len(a), len(b))]
}

// sampleSpin sets a random tip offset. Half of the samples have little side spin, because it reduces accuracy.
func (s *strokeSearch) sampleSpin(shot *physics.Shot) {
	shot.Top, shot.Side = geom.SampleUniform(s.random, -s.maxTipOffset, s.maxTipOffset), geom.SampleUniform(s.random, -s.maxTipOffset, s.maxTipOffset)
	if s.random.IntN(2) == 0 {
		shot.Side = geom.Mul(shot.Side, 0.3)
	}
	*shot = analysis.ClampTipOffset(*shot, s.maxTipOffset)
}

func (s *strokeSearch) sampleNormal(stdDev float64) float64 {
	return geom.Mul(stdDev, geom.SampleNormal(s.random))
}

// mutateSpeedAndSpin randomly perturbs shot's speed and spin, and compensates the aim for the change in squirt.
func (s *strokeSearch) mutateSpeedAndSpin(shot *physics.Shot, stepScale float64) {
	shot.Aim += analysis.ComputeSquirtAngle(s.table, shot.Side)
	shot.Speed = min(shot.Speed*geom.Exp(s.sampleNormal(0.15*stepScale)), physics.MaxCueSpeed)
	shot.Side += s.sampleNormal(0.25 * stepScale * s.maxTipOffset)
	shot.Top += s.sampleNormal(0.25 * stepScale * s.maxTipOffset)
	*shot = analysis.ClampTipOffset(*shot, s.maxTipOffset)
	shot.Aim -= analysis.ComputeSquirtAngle(s.table, shot.Side)
}

// placeCueBall sets stroke.Place to position, clamped to the ball-in-hand region, and reports whether that placement is legal.
func (s *strokeSearch) placeCueBall(stroke *Stroke, position geom.Point) bool {
	stroke.Place = eval.ClampToRegion(s.getPlacementRegion(), position)
	return s.ref.CheckPlacement(s.state, stroke.Place) == nil
}

func (s *strokeSearch) getCuePosition(stroke *Stroke) geom.Point {
	return s.getStartBalls(stroke)[s.struckIndex].Pos.ToPoint()
}

// aimAtPoint sets stroke's aim so that the cue ball starts toward target, compensating for squirt.
func (s *strokeSearch) aimAtPoint(stroke *Stroke, target geom.Point) {
	stroke.Shot.Aim = target.Sub(s.getCuePosition(stroke)).Heading() - analysis.ComputeSquirtAngle(s.table, stroke.Shot.Side)
}

// aimOffCentre aims stroke offset metres to the left of the centre of the ball at ballIndex.
func (s *strokeSearch) aimOffCentre(stroke *Stroke, ballIndex int, offset float64) {
	ball := s.balls[ballIndex].Pos.ToPoint()
	direction, _ := s.getCuePosition(stroke).ComputeDirectionTo(ball)
	s.aimAtPoint(stroke, ball.AddScaled(direction.Left(), offset))
}
