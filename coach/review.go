package coach

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/bot"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

// Played is one recorded shot of a game, the input of ReviewShot.
type Played struct {
	Before       rules.State
	Move         rules.Move   // as the referee accepted it: with the cue lifted and any call filled in
	After        *rules.State // the recorded state after the shot, if any
	StatedIntent *Intent      // by default the call or, without one, inferred from the stroke
}

// Review is the analysis of one shot. Win probabilities are those of the player who shot.
type Review struct {
	Intent           Intent
	IsIntentInferred bool // Intent was inferred from the stroke
	Grade            Grade
	Summary          locale.Text // describes the shot's outcome
	Faults           []Finding   // primary cause first; empty if the shot worked, or no stroke had better odds
	Advice           locale.Text // describes Better, or states that nothing was better

	Best  float64 // win probability with the best stroke found
	After float64 // win probability from where the balls stopped
	Cost  float64 // max(Best - After, 0), whatever the grade

	Played    TitledPlan
	Corrected *TitledPlan // the same shot without its fault
	Better    *TitledPlan // a stronger stroke than either
}

// TitledPlan is a stroke with its odds and a title for display.
type TitledPlan struct {
	bot.Plan
	Title locale.Message // a noun phrase
}

// Grade is the overall rating of a shot.
type Grade string

// GradeSlip, GradeMistake and GradeBlunder attribute a fault to the player, in increasing severity.
const (
	GradeBest    Grade = "best"  // the shot succeeded, and nothing better was found
	GradeGood    Grade = "good"  // the shot succeeded
	GradeLucky   Grade = "lucky" // the shot failed, and the player shoots again
	GradeFairTry Grade = "try"   // the shot failed, but was the best available, or too hard to expect
	GradeSlip    Grade = "slip"
	GradeMistake Grade = "mistake"
	GradeBlunder Grade = "blunder"

	GradeUngraded Grade = "ungraded" // the shot failed and the search found nothing to compare it with, or it does not play as recorded
)

// The simulation budgets for reviewing one shot.
const (
	reviewBudget      = 7000 // simulations in the search for a better shot
	reviewSampleCount = 300  // noise samples for each stroke's odds
	nextPotBudget     = 1000 // simulations in the search for the next shot, from where the balls stopped
)

// Thresholds on differences in win probability.
const (
	tieMargin    = 0.02 // about the sampling error between two strokes
	choiceMargin = 0.05 // lead in Value that another shot needs before WrongChoice is reported
	mistakeCost  = 0.08
	blunderCost  = 0.25
)

// ReviewShot analyses shot for a player with the execution noise given. The same arguments always give the same review. It fails if the
// move is not a valid shot, if shot.StatedIntent does not fit the position, if the game has no evaluator, or if ctx is done.
func ReviewShot(ctx context.Context, ref *rules.Referee, shot Played, noise analysis.Noise, seed uint64) (*Review, error) {
	if shot.Move.Shot == nil {
		return nil, errors.New("shot.Move.Shot is nil: only a shot can be reviewed")
	}
	sr := &shotReviewer{strokeSimulator: newStrokeSimulator(ref, shot.Before, noise, seed)}
	outcome, err := ref.Play(physics.NewSimulator(sr.table), sr.state, sr.state.Turn, shot.Move)
	if err := cmp.Or(sr.position.Err(), err); err != nil {
		return nil, err
	}
	shot.Move.Shot = &outcome.Shot
	if sr.Intent, sr.IsIntentInferred, err = sr.resolveIntent(shot); err != nil {
		return nil, err
	}
	sr.actual = sr.playStroke(applyIntent(bot.StrokeOf(shot.Move), sr.Intent))
	// Keep the referee's outcome for the original call, even if StatedIntent names another ball.
	sr.actual.nextState, sr.actual.ruling = outcome.State, outcome.Ruling
	sr.Played = sr.createTitledPlan(sr.actual)

	stateAfter := cmp.Or(shot.After, &outcome.State)
	sr.After = sr.estimateWinProbability(stateAfter)
	if err := sr.searchAlternatives(ctx); err != nil {
		return nil, err
	}
	if isSameOutcome(stateAfter, &outcome.State) {
		sr.diagnoseShot()
	} else {
		sr.Grade, sr.Summary = GradeUngraded, locale.NewText("coach.summary.not_reproducible")
	}
	sr.finalizeReview()
	return new(sr.Review), nil // A copy, so that a cached review does not retain the simulator.
}

// shotReviewer builds the Review of one shot.
type shotReviewer struct {
	Review
	*strokeSimulator
	actual             *strokeResult
	plans              []bot.Plan // the solver's plans, best first
	nextPot            *bot.Plan  // the most probable pot for whoever shoots next, if a search found one
	hasSearchedNextPot bool       // the search for nextPot ran

	isSearchEmpty bool // the solver found nothing, so plans holds at most a legal stroke and proves no stroke best
}

// estimateWinProbability returns the win probability, in the later state s, of the player who shoots in ss.state.
func (ss *strokeSimulator) estimateWinProbability(s *rules.State) float64 {
	switch {
	case s.Winner == ss.state.Turn:
		return 1
	case s.IsOver():
		return 0
	case s.Turn == ss.state.Turn:
		return ss.position.CloneWithState(*s).EstimateWinProbability(ss.noise)
	}
	return 1 - ss.position.CloneWithState(*s).EstimateWinProbability(ss.noise)
}

func isSameOutcome(a, b *rules.State) bool {
	const positionTolerance = 0.01 // m
	return a.Turn == b.Turn && a.Winner == b.Winner && slices.EqualFunc(a.Balls.GetUsedEntries(), b.Balls.GetUsedEntries(), func(first, second rules.BallState) bool {
		return first.Status == second.Status && first.ToVec().Sub(second.ToVec()).Len() < positionTolerance
	})
}

func (sr *shotReviewer) createTitledPlan(trial *strokeResult) TitledPlan {
	plan := bot.Plan{Stroke: trial.stroke, Kind: sr.classifyStroke(trial), Odds: sr.assessStroke(trial.stroke, sr.getSampleCount(), sr.seed)}
	return TitledPlan{plan, sr.describePlan(plan)}
}

// searchAlternatives sets sr.plans to the best shots before the stroke, and sr.nextPot to the most probable pot after it.
func (sr *shotReviewer) searchAlternatives(ctx context.Context) (err error) {
	const maxPots = 3
	if sr.plans, err = sr.findVerifiedPlans(ctx, reviewBudget, maxPots); err != nil {
		return err
	}
	if sr.isSearchEmpty = len(sr.plans) == 0; sr.isSearchEmpty {
		sr.plans = sr.findLegalStroke()
	}
	next := &sr.actual.nextState
	if next.IsOver() || next.Choices != 0 || next.IsOpeningShot || sr.isCaromGame() || sr.actual.isFoul() {
		return nil
	}
	budget := max(sr.scaleSearchBudget(nextPotBudget), nextPotBudget/2)
	nextPlans, err := sr.position.CloneWithState(*next).Solve(ctx, bot.Query{Noise: sr.noise, Seed: sr.seed, Budget: budget, MaxPots: 2, SampleCount: 100})
	sr.hasSearchedNextPot = true
	for i := range nextPlans {
		if nextPlans[i].Ball != bot.NoBall && (sr.nextPot == nil || nextPlans[i].Keep > sr.nextPot.Keep) {
			sr.nextPot = &nextPlans[i]
		}
	}
	return err
}

// getNextPotProbability returns sr.nextPot's probability of keeping the table, or 0 if there is no such pot.
func (sr *shotReviewer) getNextPotProbability() float64 {
	if sr.nextPot == nil {
		return 0
	}
	return sr.nextPot.Keep
}

// selectPlayedOrCorrected returns whichever of Played and Corrected has the higher Value.
func (sr *shotReviewer) selectPlayedOrCorrected() *TitledPlan {
	if sr.Corrected != nil && sr.Corrected.Value > sr.Played.Value {
		return sr.Corrected
	}
	return &sr.Played
}

// isBetterByMargin reports whether a is better than b by margin. In a nearly decided or very long game, win probabilities hardly differ,
// so a much higher Keep also counts, and so does a much lower Foul.
func isBetterByMargin(a, b bot.Odds, margin float64) bool {
	const foulMargin = 0.5
	return a.Value > b.Value+margin || a.Value > b.Value && a.Keep > b.Keep+5*margin || a.Value > b.Value-tieMargin && a.Foul < b.Foul-foulMargin
}

// computeTieMargin returns the difference in Value below which two strokes are equal. It grows as the sample count falls.
func (sr *shotReviewer) computeTieMargin() float64 {
	return tieMargin * math.Sqrt(reviewSampleCount/float64(sr.getSampleCount()))
}

// finalizeReview sets Better, Best, Cost, Advice and the final Grade.
func (sr *shotReviewer) finalizeReview() {
	playerPlan := sr.selectPlayedOrCorrected()
	sr.Best = playerPlan.Value
	if len(sr.plans) > 0 {
		// A fault that has no corrected stroke, and any fault of a break, is shown beside the solver's stroke.
		needsExample := len(sr.Faults) > 0 && (sr.isBreak() || sr.Corrected == nil && !sr.actual.hasKeptTurn())
		if plan := sr.plans[0]; needsExample || isBetterByMargin(plan.Odds, playerPlan.Odds, sr.computeTieMargin()) || sr.isSaferBreak() {
			sr.Better, sr.Best = &TitledPlan{plan, sr.describePlan(plan)}, max(plan.Value, playerPlan.Value)
		}
	}
	sr.Cost, sr.Advice = max(sr.Best-sr.After, 0), sr.composeAdvice()
	switch {
	case len(sr.Faults) == 0 && sr.Grade == GradeGood && sr.Better == nil && !sr.isSearchEmpty:
		sr.Grade = GradeBest
	case len(sr.Faults) == 0, sr.Grade == GradeLucky, sr.Grade == GradeFairTry: // The provisional grade is final.
	case sr.actual.hasKeptTurn():
		sr.Grade = GradeSlip
	// Missing a pot that is not easy is no blunder, whatever it costs.
	case sr.Cost >= blunderCost && (!sr.actual.isClean() || playerPlan.Ball == bot.NoBall || playerPlan.Pot > easyPotProbability || sr.hasFault(WrongChoice)):
		sr.Grade = GradeBlunder
	case sr.Cost >= mistakeCost:
		sr.Grade = GradeMistake
	default:
		sr.Grade = GradeSlip
	}
}

func (sr *shotReviewer) hasFault(fault Fault) bool {
	return slices.ContainsFunc(sr.Faults, func(f Finding) bool { return f.Fault == fault })
}
