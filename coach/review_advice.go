package coach

import (
	"cmp"
	"slices"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/bot"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/rules"
)

// describeAdvantage returns a clause that compares better with playerPlan on the probability with the largest weighted gain,
// or on the win probability if no gain is large. If better is a pot and playerPlan is none, the clause says that a pot was available.
func (sr *shotReviewer) describeAdvantage(better *bot.Plan, playerPlan *TitledPlan) locale.Message {
	const minGain = 0.08 // below which the win probabilities are compared
	if better.Ball != bot.NoBall && better.Pot > hardPotProbability && (playerPlan.Ball == bot.NoBall || playerPlan.Foul > 0.9) {
		return locale.NewMessage("coach.advantage.pot_available", "probability", describeProbability(better.Pot))
	}
	potCode, nextCode := "coach.advantage.pot", "coach.advantage.next_pot"
	if sr.Intent.Purpose == PurposePoint {
		potCode, nextCode = "coach.advantage.point", "coach.advantage.next_point"
	}
	type comparison struct {
		code                        string
		gain, probability, baseline float64
	}
	largest := slices.MaxFunc([]comparison{
		{"coach.advantage.win", minGain, better.Value, playerPlan.Value},
		{"coach.advantage.foul", playerPlan.Foul - better.Foul, better.Foul, playerPlan.Foul},
		{potCode, 1.3 * (better.Pot - playerPlan.Pot), better.Pot, playerPlan.Pot},
		{nextCode, better.Next - playerPlan.Next, better.Next, playerPlan.Next},
		{"coach.advantage.reply", playerPlan.Reply - better.Reply, better.Reply, playerPlan.Reply},
	}, func(a, b comparison) int { return cmp.Compare(a.gain, b.gain) })
	baseline := describeProbability(largest.baseline)
	if playerPlan == sr.Corrected {
		baseline = locale.NewMessage("coach.advantage.corrected_baseline", "probability", baseline)
	}
	return locale.NewMessage(largest.code, "probability", describeProbability(largest.probability), "baseline", baseline)
}

// composeAdvice returns the review's Advice: a description of the better shot, or a statement that there was none.
func (sr *shotReviewer) composeAdvice() locale.Text {
	playerPlan := sr.selectPlayedOrCorrected()
	isNearBest := sr.Better == nil || !isBetterByMargin(sr.Better.Odds, playerPlan.Odds, choiceMargin)
	isBreakFault := sr.isBreak() && sr.Better != nil && (len(sr.Faults) > 0 && !sr.actual.isClean() || sr.isSaferBreak())
	describeSuccessRate := func(stroke bot.Stroke) locale.Message { return describeProbability(1 - sr.computeFailureRate(stroke)) }
	switch {
	case isBreakFault:
	case sr.Better == nil && sr.isSearchEmpty:
		return locale.NewText("coach.advice.search_empty")
	case sr.Better == nil && sr.Grade == GradeUngraded:
		return nil
	case sr.Grade == GradeFairTry && sr.isBreak() && !sr.actual.isClean() && isNearBest:
		return locale.NewText("coach.advice.unlucky_break", "probability", describeSuccessRate(sr.actual.stroke))
	case isNearBest && sr.Grade == GradeFairTry && sr.Corrected != nil && len(sr.Faults) > 0:
		return locale.NewText("coach.advice.hard_shot", "probability", describeProbability(sr.Corrected.Pot))
	case isNearBest && sr.Grade == GradeFairTry:
		return locale.NewText("coach.advice.nothing_clearly_better")
	case isNearBest && len(sr.Faults) > 0 && sr.Corrected != nil && !sr.hasFault(WrongChoice) && !sr.isSearchEmpty:
		return locale.NewText("coach.advice.sound_choice")
	case sr.Better == nil && len(sr.Faults) > 0:
		return nil
	case sr.Better == nil:
		return locale.NewText("coach.advice.nothing_better")
	case isNearBest && len(sr.Faults) == 0 && !sr.isSearchEmpty:
		return locale.NewText("coach.advice.near_best")
	}
	better := &sr.Better.Plan
	stroke := locale.NewMessage("coach.stroke", "speed", analysis.ComputeBallSpeed(sr.table, better.Shot), "tip", DescribeTipOffset(sr.state.Game, better.Shot))
	if sr.state.InHand != rules.NotInHand {
		stroke.Code = "coach.stroke_in_hand"
	}
	switch {
	case isBreakFault:
		return locale.NewText("coach.advice.better_break", "hit", sr.describeHit(sr.playStroke(better.Stroke)), "stroke", stroke,
			"probability", describeSuccessRate(better.Stroke), "baseline", describeSuccessRate(sr.actual.stroke))
	case !isBetterByMargin(better.Odds, playerPlan.Odds, sr.computeTieMargin()):
		return locale.NewText("coach.advice.example", "title", sr.Better.Title, "stroke", stroke)
	case sr.hasFault(WrongChoice):
		return locale.NewText("coach.advice.play_better", "stroke", stroke)
	case sr.isSameShot(better):
		return locale.NewText("coach.advice.stronger_stroke", "stroke", stroke, "advantage", sr.describeAdvantage(better, playerPlan))
	}
	return locale.NewText("coach.advice.stronger_choice", "title", sr.Better.Title, "stroke", stroke, "advantage", sr.describeAdvantage(better, playerPlan))
}
