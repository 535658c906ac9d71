package rules

import "github.com/baize-billiards/baize/locale"

var casualVariant = Variant{
	ID: "8ball-casual", Title: locale.NewMessage("variant.casual.title"),
	HowToPlay: listMessages("variant.casual.", "goal", "break", "turn", "fouls", "loss"),
	Traits:    newEightBallTraits("pool-9ft", NoCalls, [3]Ball{3, eight, 10}, nil),
	spotting:  kitchenSpotting, citations: &wpaCitations, requiredBalls: 1 << eight,
	rackBalls: rackEightBall, getMarkings: getPoolMarkings, getTargets: getGroupTargets, judgeShot: judgeCasual,
}

func judgeCasual(rc *rulingContext) {
	if rc.forfeitBreakOnTimeout() {
		return
	}
	if rc.isBreak && rc.pottedBalls == 0 && !rc.isScratch && rc.railContactBalls.Len() < 4 {
		rc.rerackBalls(rc.shooter.GetOpponent())
		rc.addSentence("ruling.weak_break_reracked")
		return
	}
	rc.recordStandardFouls()
	isSolidPotted, isStripePotted := rc.pottedBalls&SolidBalls != 0, rc.pottedBalls&StripeBalls != 0
	if rc.isTableOpen() && isSolidPotted != isStripePotted && !rc.isScratch {
		rc.assignGroups(rc.firstPottedBall)
	}
	switch {
	case rc.pottedBalls.HasBall(eight) && !rc.isOnEight():
		rc.recordLoss()
		rc.addSentence("ruling.potted_eight_early")
	case rc.pottedBalls.HasBall(eight) && rc.hasFoul():
		rc.recordLoss()
		rc.addSentence("ruling.potted_eight_with_foul")
	case rc.pottedBalls.HasBall(eight):
		rc.recordWin()
		rc.addSentence("ruling.potted_eight")
	case rc.offTableBalls.HasBall(eight) && rc.isBreak:
		rc.passTurn()
		rc.giveBallInHand(Kitchen)
		rc.spotOnLongString(eight.ToSet())
		rc.addSentence("ruling.eight_spotted_ball_in_hand")
	case rc.offTableBalls.HasBall(eight):
		rc.recordLoss()
		rc.addSentence("ruling.eight_off_table")
	case rc.hasFoul():
		rc.applyBallInHandPenalty()
	case rc.isTableOpen():
		if rc.endLegalShot(); rc.pottedBalls != 0 {
			rc.addSentence("ruling.both_groups_potted")
		}
	case rc.pottedBalls != 0 && rc.pottedBalls&rc.Groups[rc.shooter].GetBalls() == 0:
		rc.passTurn()
		rc.addSentence("ruling.potted_none_of_own", pottedParam)
	default:
		rc.endLegalShot()
	}
}
