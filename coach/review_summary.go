package coach

import (
	"slices"

	"github.com/baize-billiards/baize/bot"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/rules"
)

// describeShot returns the review's Summary: what the shot did, and the position that it left.
func (sr *shotReviewer) describeShot() (result locale.Text) {
	trial, purpose := sr.actual, string(sr.Intent.Purpose)
	_, isPotted := trial.findIntendedPot()
	switch {
	case !trial.isFirstHitLegal():
	case sr.Intent.Purpose == PurposePot && isPotted:
		result = locale.NewText("coach.summary.pot", "ball", sr.getDefiniteTerm(trial.stroke.Ball), "pocket", trial.stroke.Pocket)
	case sr.Intent.Purpose == PurposePot && !trial.hasKeptTurn():
		result = sr.describeMiss()
	case sr.Intent.Purpose == PurposePot && trial.ruling.Potted == sr.Intent.Ball.ToSet():
		result = append(sr.describeMiss(), locale.NewMessage("coach.summary.fluke_counts"))
	case sr.Intent.Purpose == PurposePot:
		result = append(sr.describeMiss(), locale.NewMessage("coach.summary.fluke", "balls", trial.ruling.Potted.ListTerms()))
	case trial.isFoul():
	case trial.isFailedBreak():
		result = sr.describeFailedBreak()
	case sr.Intent.Purpose == PurposePoint:
		result = sr.describeCaromResult()
	case sr.Intent.Purpose == PurposePushOut:
		result = locale.NewText("coach.summary.push_out")
	case trial.ruling.Potted != 0:
		result = locale.NewText("coach.summary.potted", "purpose", purpose, "balls", trial.ruling.Potted.ListTerms())
	case sr.isSafetyIntended() && sr.hasSearchedNextPot && sr.getNextPotProbability() <= hardPotProbability:
		return locale.NewText("coach.summary.safety_worked", "purpose", purpose, "shot", sr.describeNextPot())
	case sr.isSafetyIntended() && sr.hasSearchedNextPot:
		return locale.NewText("coach.summary.safety_failed", "purpose", purpose, "shot", sr.describeNextPot())
	case sr.Intent.Purpose == PurposeBreak:
		result = locale.NewText("coach.break.dry")
	}
	return slices.Concat(result, sr.describeFoul(), sr.describeOutcome())
}

// describeFoul returns a sentence on the foul, if there was one. It replaces each of the referee's sentences that addresses the player.
func (sr *shotReviewer) describeFoul() locale.Text {
	switch sr.actual.ruling.Foul {
	case rules.NoFoul:
		return nil
	case rules.WrongPot:
		return locale.NewText("coach.foul.wrong_pot")
	case rules.PushStroke, rules.IntoCushion:
		return locale.NewText("coach.foul.touching")
	case rules.FreeBallSnooker:
		return locale.NewText("coach.foul.free_ball_snooker")
	default:
		return locale.Text{sr.actual.ruling.SummarizeFoul()}
	}
}

// describeFailedBreak returns a sentence on why a break failed without a foul.
func (sr *shotReviewer) describeFailedBreak() locale.Text {
	switch trial := sr.actual; {
	case trial.firstHitIndex == bot.NoBall:
		return locale.NewText("coach.break.no_hit")
	case trial.isWeakBreak():
		return locale.NewText("coach.break.weak")
	case trial.isIllegalBreak():
		return locale.NewText("coach.break.illegal")
	case trial.ruling.Potted != 0:
		return locale.NewText("coach.break.off_cushion_potted", "balls", trial.ruling.Potted.ListTerms())
	}
	return locale.NewText("coach.break.off_cushion")
}

func (sr *shotReviewer) describeMiss() locale.Text {
	ball, pocket := sr.getDefiniteTerm(sr.actual.stroke.Ball), sr.actual.stroke.Pocket
	switch outcome := sr.analyzeMissOutcome(); {
	case outcome.isUntouched:
		return locale.NewText("coach.miss.untouched", "ball", ball)
	case outcome.otherPocket != nil:
		return locale.NewText("coach.miss.other_pocket", "ball", ball, "pocket", pocket, "other_pocket", *outcome.otherPocket)
	case outcome.hasRattled:
		return locale.NewText("coach.miss.rattled", "ball", ball, "pocket", pocket)
	case outcome.blockerIndex != bot.NoBall && sr.getDefiniteTerm(outcome.blockerIndex) == ball:
		return locale.NewText("coach.miss.blocked", "ball", ball, "pocket", pocket, "blocker", locale.NewMessage("coach.another_red"))
	case outcome.blockerIndex != bot.NoBall:
		return locale.NewText("coach.miss.blocked", "ball", ball, "pocket", pocket, "blocker", sr.getBallID(outcome.blockerIndex))
	case outcome.isShort && outcome.distanceToPocket < 2*sr.table.BallRadius:
		return locale.NewText("coach.miss.in_mouth", "ball", ball, "pocket", pocket)
	case outcome.isShort:
		return locale.NewText("coach.miss.short", "ball", ball, "pocket", pocket, "distance", describeLength(outcome.distanceToPocket))
	}
	return locale.NewText("coach.miss.wide", "ball", ball, "pocket", pocket)
}

func (sr *shotReviewer) describeCaromResult() locale.Text {
	const maxReportedGap = 0.3 // m
	trial, cushions := sr.actual, describeCushionCount(sr.actual.ruling.CushionCount)
	switch {
	case trial.hasKeptTurn():
		return locale.NewText("coach.point.scored", "cushions", cushions)
	case trial.firstHitIndex == bot.NoBall:
		return locale.NewText("coach.point.no_hit")
	case trial.hasSecondHit && trial.ruling.CushionCount > 0:
		return locale.NewText("coach.point.too_few_cushions", "cushions", cushions)
	case trial.hasSecondHit:
		return locale.NewText("coach.point.no_cushion")
	}
	if gap := sr.measureSecondBallGap(); gap < maxReportedGap {
		return locale.NewText("coach.point.near_miss", "distance", describeLength(gap))
	}
	return locale.NewText("coach.point.no_second_ball", "cushions", cushions)
}

// describeOutcome returns a sentence on the shot's consequence for the game, if it had one.
func (sr *shotReviewer) describeOutcome() locale.Text {
	trial, isFrame := sr.actual, sr.traits.RackTerm == rules.TermFrame
	_, isPotted := trial.findIntendedPot()
	switch {
	case trial.nextState.Winner == trial.player && isFrame:
		return locale.NewText("coach.outcome.won_frame")
	case trial.nextState.Winner == trial.player:
		return locale.NewText("coach.outcome.won_game")
	case trial.hasLostGame() && sr.traits.LosesOnEarlyPot && trial.ruling.Potted.HasBall(sr.traits.WinningBall):
		return locale.NewText("coach.outcome.lost_by_pot", "ball", sr.traits.WinningBall)
	case trial.hasLostGame() && isFrame:
		return locale.NewText("coach.outcome.lost_frame")
	case trial.hasLostGame():
		return locale.NewText("coach.outcome.lost_game")
	case trial.ruling.WasReracked && trial.nextState.Turn != trial.player:
		return locale.NewText("coach.outcome.opponent_breaks")
	case trial.isIllegalBreak():
		return locale.NewText("coach.outcome.opponent_chooses")
	case trial.isFoul() && trial.ruling.Points > 0:
		return locale.NewText("coach.outcome.penalty", "count", trial.ruling.Points)
	case trial.isFoul() && trial.nextState.InHand != rules.NotInHand && trial.nextState.Choices == 0 && !trial.nextState.IsOpeningShot:
		return locale.NewText("coach.outcome.ball_in_hand")
	case !sr.hasSearchedNextPot:
		return nil
	case trial.hasKeptTurn():
		return locale.NewText("coach.outcome.left_player", "shot", sr.describeNextPot())
	case isPotted:
		return locale.NewText("coach.outcome.turn_passed", "shot", sr.describeNextPot())
	}
	return locale.NewText("coach.outcome.left_opponent", "shot", sr.describeNextPot())
}

// describeNextPot returns a noun phrase for the most probable pot of whoever shoots next.
func (sr *shotReviewer) describeNextPot() locale.Message {
	code, probability := "coach.next.hard", sr.getNextPotProbability()
	switch {
	case probability < 0.1:
		return locale.NewMessage("coach.next.none")
	case probability > easyPotProbability:
		code = "coach.next.easy"
	case probability > hardPotProbability:
		code = "coach.next.fair"
	}
	return locale.NewMessage(code, "ball", sr.getBallID(sr.nextPot.Ball), "probability", describeProbability(probability))
}
