package rules

import "github.com/baize-billiards/baize/locale"

var barVariant = Variant{
	ID: "8ball-bar", Title: locale.NewMessage("variant.bar.title"),
	HowToPlay:     listMessages("variant.bar.", "goal", "break", "turn", "fouls", "loss"),
	Traits:        newEightBallTraits("pool-7ft", NoCalls, [3]Ball{5, eight, 14}, nil),
	requiredBalls: 1 << eight,
	getTargets:    getGroupTargets, judgeShot: judgeBar,
	rackBalls: func(builder *rackBuilder) {
		rackEightBall(builder)
		builder.InHand = HeadThird
	},
	getMarkings: func(lm *tableLandmarks) Markings {
		return Markings{Lines: [][2]Point{lm.getCrossLine(lm.table.Length / 3)}, Spots: []Point{lm.footSpot}}
	},
}

func judgeBar(rc *rulingContext) {
	if rc.forfeitBreakOnTimeout() {
		return
	}
	rc.recordScratchFoul()
	if rc.isTableOpen() && rc.firstPottedBall != NoBall && !rc.isScratch {
		rc.assignGroups(rc.firstPottedBall)
	}
	isOpponentBallPotted := rc.pottedBalls&rc.Groups[rc.shooter.GetOpponent()].GetBalls() != 0
	switch isEightPotted := rc.pottedBalls.HasBall(eight); {
	case rc.offTableBalls.HasBall(eight):
		rc.recordLoss()
		rc.addSentence("ruling.drove_eight_off")
	case rc.isScratch && (rc.isOnEight() || isEightPotted):
		rc.recordLoss()
		rc.addSentence("ruling.scratch_on_eight")
	case isEightPotted && rc.isBreak:
		rc.recordWin()
		rc.addSentence("ruling.sank_eight_on_break")
	case isEightPotted && !rc.isOnEight():
		rc.recordLoss()
		rc.addSentence("ruling.sank_eight_early")
	case isOpponentBallPotted && rc.isOnEight():
		rc.recordLoss()
		rc.addSentence("ruling.sank_opponent_ball_on_eight")
	case isEightPotted:
		rc.recordWin()
		rc.addSentence("ruling.sank_eight")
	case rc.hasFoul() || rc.offTableBalls != 0:
		endBarTurn(rc)
	case isOpponentBallPotted:
		rc.passTurn()
		rc.addSentence("ruling.sank_opponent_ball")
	default:
		rc.endLegalShot()
	}
}

func endBarTurn(rc *rulingContext) {
	rc.passTurn()
	rc.spotOnLongString(rc.offTableBalls)
	if rc.offTableBalls != 0 {
		rc.addSentence("ruling.off_table_spotted", spottedParam)
	}
	if rc.isScratch {
		rc.giveBallInHand(HeadThird)
		rc.addSentence("ruling.ball_in_hand_head_third")
	} else {
		rc.addSentence("ruling.turn_passes")
	}
}
