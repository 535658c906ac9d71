package bot

import (
	"slices"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/bot/eval"
	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

// objective completes the odds of the latest trial, which have Pot and Scratch set. A search maximises their mean Value.
type objective func(t *trialRunner, odds Odds) Odds

// trialRunner simulates strokes from one Position and scores the results. A trial is one simulation with one noise sample. It calls
// the engine directly, because an [analysis.LayoutSimulator] would repeat the cue clearance test of [analysis.Noise.ApplySample] in every trial.
type trialRunner struct {
	*Position
	objective    objective
	noise        analysis.Noise
	model        eval.PotModel
	evaluator    *eval.Evaluator // nil in a bare layout
	declarations rules.DeclarationRules
	sim          *physics.Simulator
	startBalls   []physics.Ball

	simulationCount int
	perturbedStroke Stroke          // of the latest trial
	result          *physics.Result // of the latest trial
	nextState       rules.State     // of the latest trial, in a game
}

func newTrialRunner(p *Position, noise analysis.Noise, positionWeight float64) *trialRunner {
	t := &trialRunner{Position: p, objective: scoreLayoutTrial, noise: noise, sim: physics.NewSimulator(p.table), startBalls: slices.Clone(p.balls)}
	t.model = eval.NewPotModel(p.table, p.pocketEntries, noise)
	if p.ref != nil {
		t.objective, t.declarations = scoreGameTrial, p.state.GetDeclarationRules()
		t.evaluator = eval.NewEvaluator(p.ref, &p.state, &t.model, positionWeight)
	}
	return t
}

func (t *trialRunner) estimateOdds(stroke *Stroke, sampleCount int, seed uint64) (sum Odds) {
	random := createRandomStream(seed, oddsStream)
	sampleCount = max(sampleCount, 1)
	for range sampleCount {
		sum.addWeighted(t.runTrial(stroke, analysis.DrawNoiseSample(random)), 1)
	}
	return sum.divideBy(float64(sampleCount))
}

// getStartBalls returns the balls before stroke, with a cue ball in hand at stroke.Place.
func (t *trialRunner) getStartBalls(stroke *Stroke) []physics.Ball {
	if t.isBallInHand() {
		t.startBalls[t.struckIndex] = t.table.Rest(stroke.Place.X, stroke.Place.Y)
	}
	return t.startBalls
}

// runTrial simulates stroke once, perturbed by sample. A stroke that the engine rejects counts as a foul with Value 0.
func (t *trialRunner) runTrial(stroke *Stroke, sample analysis.NoiseSample) Odds {
	balls := t.getStartBalls(stroke)
	t.perturbedStroke = *stroke
	t.perturbedStroke.Shot = t.noise.ApplySample(t.table, balls, t.struckIndex, stroke.Shot, sample)
	t.simulationCount++
	result, err := t.sim.Strike(balls, t.struckIndex, t.perturbedStroke.Shot, physics.Events)
	if t.result = result; err != nil {
		return Odds{Foul: 1}
	}
	return t.objective(t, Odds{
		Pot:     convertBoolToFloat(stroke.Ball != NoBall && analysis.IsPottedIn(result, stroke.Ball, stroke.Pocket)),
		Scratch: convertBoolToFloat(result.Balls[t.struckIndex].State != physics.OnTable),
	})
}

// scoreGameTrial is the objective in a game: the win probability after the referee's ruling.
func scoreGameTrial(t *trialRunner, o Odds) Odds {
	player, next := t.state.Turn, &t.nextState
	var ruling rules.Ruling
	*next, ruling = t.ref.Judge(t.state, t.buildMove(&t.perturbedStroke, t.declarations), t.result)
	evaluation := t.evaluator.EvaluateState(next, player)
	o.Foul, o.Value = convertBoolToFloat(ruling.Foul != rules.NoFoul), evaluation.WinProbability
	if next.Winner == player || !next.IsOver() && next.Turn == player {
		o.Keep, o.Next = 1, evaluation.PotProbability
	} else if !next.IsOver() {
		o.Reply = evaluation.PotProbability
	}
	if t.isCaromGame() {
		o.Pot = o.Keep
	}
	return o
}

// scoreLayoutTrial is the objective in a bare layout: a pot without one of pool's standard fouls, preferably with position.
func scoreLayoutTrial(t *trialRunner, o Odds) Odds {
	const positionPenalty, foulPenalty = 0.04, 0.04
	summary := analysis.SummarizeShot(t.result, t.struckIndex)
	if o.Scratch > 0 || summary.HasBallOffTable || !summary.HasRailAfterHit || !slices.Contains(t.targetIndices, summary.FirstHit.BallIndex) {
		o.Foul = 1
		return o
	}
	nextPotProbability := t.estimateEasiestPot(t.result.Balls, t.perturbedStroke.Ball)
	o.Keep, o.Next = o.Pot, o.Pot*nextPotProbability
	o.Value = geom.InterpolateLinearly(foulPenalty, geom.InterpolateLinearly(1-positionPenalty, 1, nextPotProbability), o.Pot)
	return o
}

// estimateEasiestPot returns the highest probability of a direct pot on a ball on other than excludedIndex, or 1 if there is no such ball.
func (t *trialRunner) estimateEasiestPot(balls []physics.Ball, excludedIndex int) float64 {
	t.model.LoadBalls(balls, t.struckIndex)
	best, hasTarget := 0.0, false
	for i := range t.model.Objects {
		if o := &t.model.Objects[i]; o.Index != excludedIndex && slices.Contains(t.targetIndices, o.Index) {
			best, hasTarget = max(best, t.model.EstimateBestDirectPot(balls[t.struckIndex].Pos.ToPoint(), o)), true
		}
	}
	return max(best, convertBoolToFloat(!hasTarget))
}
