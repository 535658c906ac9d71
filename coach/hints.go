package coach

import (
	"cmp"
	"context"
	"slices"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/bot"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

// maxPlayerSpeed is the stick speed at the end of the power bar, in m/s.
const maxPlayerSpeed = 8.5

// Hints lists the best strokes for the player state.Turn, best first, including the best safety. Each succeeds when played without noise.
// It fails if the game has no evaluator, or if ctx is done.
func Hints(ctx context.Context, ref *rules.Referee, state rules.State, noise analysis.Noise, seed uint64) ([]bot.Plan, error) {
	const budget, maxPots = 20_000, 4
	ss := newStrokeSimulator(ref, state, noise, seed)
	plans, err := ss.findVerifiedPlans(ctx, budget, maxPots)
	if len(plans) == 0 && err == nil && !state.IsOver() && state.Choices == 0 {
		plans = ss.findLegalStroke()
	}
	return plans, err
}

// scaleForBreak reduces simulationCount for a break, whose simulations take ten times as long.
func (ss *strokeSimulator) scaleForBreak(simulationCount int) int {
	if ss.isBreak() {
		return simulationCount / 4
	}
	return simulationCount
}

// getSampleCount returns the number of noise samples for the odds that a review or a hint reports.
func (ss *strokeSimulator) getSampleCount() int { return ss.scaleForBreak(reviewSampleCount) }

// scaleSearchBudget is scaleForBreak, also halved with many reds on the table, where each evaluation takes twice as long.
func (ss *strokeSimulator) scaleSearchBudget(simulationCount int) int {
	if (ss.state.GetObjectBalls() & rules.Reds).Len() > 5 {
		simulationCount /= 2
	}
	return ss.scaleForBreak(simulationCount)
}

// findVerifiedPlans returns the solver's distinct plans that succeed without noise, which is how they are shown to the player.
func (ss *strokeSimulator) findVerifiedPlans(ctx context.Context, budget, maxPots int) (verified []bot.Plan, err error) {
	plans, err := ss.position.Solve(ctx, bot.Query{
		Noise: ss.noise, Seed: ss.seed, Budget: ss.scaleSearchBudget(budget), MaxPots: maxPots, SampleCount: ss.getSampleCount(), MaxBreakSpeed: maxPlayerSpeed,
	})
	for _, plan := range plans {
		trial := ss.playStroke(plan.Stroke)
		if ss.isBreak() {
			if trial = ss.findCleanNeighbour(plan.Stroke); trial == nil {
				continue
			}
			plan.Stroke, plan.Odds = trial.stroke, ss.assessStroke(trial.stroke, ss.getSampleCount(), ss.seed)
		}
		if !trial.isClean() || plan.Ball != bot.NoBall && !trial.hasKeptTurn() || plan.Shot.Speed > maxPlayerSpeed {
			continue
		}
		if pot, ok := trial.findIntendedPot(); ok {
			plan.Kind = bot.Kind(pot.ClassifyRoute()) // The route of the noise-free stroke, which is the one shown.
		}
		isDuplicate := func(other bot.Plan) bool {
			return plan.Ball != bot.NoBall && other.Ball == plan.Ball && other.Pocket == plan.Pocket && other.Kind == plan.Kind
		}
		if !slices.ContainsFunc(verified, isDuplicate) {
			verified = append(verified, plan)
		}
	}
	if ss.isBreak() && len(verified) > 1 {
		verified = []bot.Plan{slices.MaxFunc(verified, compareValues)}
	}
	return verified, err
}

func compareValues(a, b bot.Plan) int { return cmp.Compare(a.Value, b.Value) }

// findLegalStroke scans every direction with a centre-ball stroke, for a position in which the solver finds nothing. It returns the best
// clean stroke that it finds, or none.
func (ss *strokeSimulator) findLegalStroke() []bot.Plan {
	const aimStep, sampleCount, maxCandidates = 0.5, 24, 40 // aimStep in degrees
	plan := bot.Plan{Stroke: bot.Stroke{Ball: bot.NoBall}, Kind: bot.Safety}
	if ss.isCaromGame() {
		plan.Kind = bot.CaromPoint
	} else if ss.isBreak() {
		plan.Kind = bot.Break
	}
	if ss.state.InHand != rules.NotInHand {
		plan.Place = ss.ref.FindDefaultPlacement(ss.state)
	}
	var candidates []bot.Plan
	for _, speed := range []float64{1.5, 2.5, 4, 6.5} {
		for aim := -180.0; aim < 180 && len(candidates) < maxCandidates; aim += aimStep {
			stroke := plan.Stroke
			stroke.Shot = physics.Shot{Speed: speed, Aim: aim}
			trial := ss.playStroke(stroke)
			if ss.state.IsOnColour && trial.firstHitIndex != bot.NoBall && rules.Colours.HasBall(ss.getBallID(trial.firstHitIndex)) {
				stroke.Nominate = ss.getBallID(trial.firstHitIndex)
				trial = ss.playStroke(stroke)
			}
			if trial.isClean() && trial.firstHitIndex != bot.NoBall {
				candidates = append(candidates, bot.Plan{Stroke: trial.stroke, Kind: plan.Kind, Odds: ss.assessStroke(trial.stroke, sampleCount, ss.seed+1)})
			}
		}
	}
	if len(candidates) == 0 {
		return nil
	}
	plan = slices.MaxFunc(candidates, compareValues)
	plan.Odds = ss.assessStroke(plan.Stroke, ss.getSampleCount(), ss.seed)
	return []bot.Plan{plan}
}
