package rules

import "github.com/baize-billiards/baize/locale"

var eightBallVariant = Variant{
	ID: "8ball", Title: locale.NewMessage("variant.eight_ball.title"),
	HowToPlay: listMessages("variant.eight_ball.", "goal", "break", "turn", "fouls", "end"),
	Traits:    newEightBallTraits("pool-9ft", BallAndPocket, [3]Ball{1, eight, 11}, poolPracticeBalls),
	spotting:  kitchenSpotting, citations: &wpaCitations, requiredBalls: 1 << eight,
	choices:   newChoiceSet(ChoosePlay, SpotEight, Rebreak, OpponentRebreak, TakeInHand),
	rackBalls: rackEightBall, getMarkings: getPoolMarkings, getTargets: getEightBallTargets, judgeShot: judgeEightBall,
	getDeclarationRules: func(_ BallSet, status GameStatus) DeclarationRules {
		if status.IsOpeningShot {
			return DeclarationRules{}
		}
		return DeclarationRules{Call: Required, CanPlaySafety: true}
	},
}

func getEightBallTargets(objects BallSet, status GameStatus) BallSet {
	isGroupCleared := objects&SolidBalls == 0 || objects&StripeBalls == 0
	if status.IsOpeningShot || status.Groups[status.Turn] == OpenTable && isGroupCleared {
		return objects
	}
	return getGroupTargets(objects, status)
}

// narrowTargetsToCall handles an open table with one group cleared. Calling the 8 claims that group, so the 8 must be hit first. After any
// other call the 8 is not a target.
func narrowTargetsToCall(rc *rulingContext) {
	switch rc.call.Ball {
	case NoBall:
		return
	case eight:
		rc.targets = eight.ToSet()
	default:
		rc.targets &^= eight.ToSet()
	}
	rc.ruling.targets = rc.targets
}

func judgeEightBall(rc *rulingContext) {
	if rc.forfeitBreakOnTimeout() {
		return
	}
	narrowTargetsToCall(rc)
	rc.recordStandardFouls()
	if rc.isBreak {
		judgeEightBallBreak(rc)
		return
	}
	playRule, lossRule := citeWPA("4.5"), citeWPA("4.8")
	rc.ruling.call = rc.call
	switch isEightPotted := rc.pottedBalls.HasBall(eight); {
	case rc.offTableBalls.HasBall(eight):
		rc.recordLoss()
		rc.addCitedSentence(lossRule, "ruling.eight_off_table")
	case isEightPotted && !rc.targets.HasBall(eight):
		rc.recordLoss()
		rc.addCitedSentence(lossRule, "ruling.potted_eight_early")
	case isEightPotted && rc.hasFoul():
		rc.recordLoss()
		rc.addCitedSentence(lossRule, "ruling.potted_eight_with_foul")
	case isEightPotted && (rc.call.Ball != eight || !rc.isCallMade):
		rc.recordLoss()
		rc.addCitedSentence(lossRule, "ruling.potted_eight_uncalled")
	case isEightPotted:
		rc.recordWin()
		rc.addCitedSentence(playRule, "ruling.call_made_win", callParams)
	case rc.hasFoul():
		rc.applyBallInHandPenalty()
	case rc.isSafety:
		rc.passTurn()
		rc.addCitedSentence(citeWPA("4.6"), "ruling.safety")
	case rc.isCallMade:
		if rc.isTableOpen() {
			rc.assignGroups(rc.call.Ball)
		}
		rc.addCitedSentence(playRule, "ruling.call_made", callParams)
	default:
		rc.passTurn()
		rc.addCitedSentence(playRule, "ruling.call_missed", callParams)
	}
}

func judgeEightBallBreak(rc *rulingContext) {
	rc.ruling.citation = citeWPA("4.3")
	if rc.isScratch {
		rc.giveBallInHand(Kitchen)
	}
	rc.spotOnLongString(rc.offTableBalls & eight.ToSet())
	if rc.offTableBalls.HasBall(eight) {
		rc.addSentence("ruling.eight_spotted")
	}
	switch {
	case rc.pottedBalls.HasBall(eight) && !rc.hasFoul():
		rc.Choices = newChoiceSet(SpotEight, Rebreak)
		rc.addSentence("ruling.eight_on_break")
	case rc.pottedBalls.HasBall(eight):
		rc.offerOpponentChoices(SpotEight, Rebreak)
		rc.addSentence("ruling.eight_on_foul_break")
	case rc.isWeakBreak():
		rc.offerOpponentChoices(ChoosePlay, Rebreak, OpponentRebreak)
		rc.addSentence("ruling.illegal_break")
	case rc.isScratch:
		rc.passTurn()
		rc.addSentence("ruling.ball_in_hand_kitchen")
	case rc.hasFoul():
		rc.offerOpponentChoices(ChoosePlay, TakeInHand)
		rc.addSentence("ruling.play_or_kitchen")
	default:
		rc.endLegalShot()
		rc.addSentence("ruling.table_open")
	}
}
