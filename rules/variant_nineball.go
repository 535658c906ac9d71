package rules

import (
	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/physics"
)

const ballsOneToNine BallSet = (1<<9 - 1) << 1

var nineBallVariant = Variant{
	ID: "9ball", Title: locale.NewMessage("variant.nine_ball.title"),
	HowToPlay: listMessages("variant.nine_ball.", "goal", "break", "push_out", "fouls", "foul_limit"),
	Traits: Traits{
		Family: RotationFamily, Balls: ballsOneToNine | 1<<Cue, StrikerBalls: [2]Ball{Cue, Cue},
		TableKinds: []physics.TableKind{physics.PoolTable}, DefaultTable: "pool-9ft",
		TargetOrder: RotationOrder, Scoring: WinningBallScoring, WinningBall: nine, CountsAnyPot: true, Calls: NoCalls,
		Opening: PowerBreak, FoulLimit: 3, TakesThreeBallBreak: true,
		RackTerm: TermRack, SpinTerms: AmericanSpinTerms, EmblemBalls: [3]Ball{1, 2, nine}, PracticeBalls: poolPracticeBalls,
	},
	spotting: kitchenSpotting, citations: &wpaCitations, requiredBalls: 1 << nine,
	choices:   newChoiceSet(ChoosePlay, ChoosePass),
	rackBalls: rackNineBall, getMarkings: getPoolMarkings, judgeShot: judgeNineBall,
	getTargets: func(objects BallSet, _ GameStatus) BallSet { return objects.FindLowest().ToSet() },
	getDeclarationRules: func(_ BallSet, status GameStatus) DeclarationRules {
		return DeclarationRules{CanPushOut: status.CanPushOut}
	},
}

// rackNineBall puts the 1 at the front of the diamond, and the 9 in its middle, on the foot spot.
func rackNineBall(builder *rackBuilder) {
	order := []Ball{0: 1, 4: nine, 8: NoBall}
	apex := Point{X: builder.footSpot.X - geom.Mul(2*rowPitch, builder.ballDiameter), Y: builder.footSpot.Y}
	builder.packRows(apex, builder.fillEmptySlots(order, ballsOneToNine), 1, 2, 3, 2, 1)
	builder.InHand = Kitchen
}

func judgeNineBall(rc *rulingContext) {
	if rc.forfeitBreakOnTimeout() {
		return
	}
	rc.recordStandardFouls()
	if rc.isBreak && rc.isWeakBreak() {
		rc.recordFoul(WeakBreak, Contact{})
	}
	rc.CanPushOut = rc.isBreak && !rc.hasFoul()
	if rc.hasFoul() {
		rc.ConsecutiveFouls[rc.shooter]++
	} else {
		rc.ConsecutiveFouls[rc.shooter] = 0
	}
	switch foulsLeft := rc.variant.Traits.FoulLimit - int(rc.ConsecutiveFouls[rc.shooter]); {
	case foulsLeft <= 0 && rc.variant.Traits.FoulLimit > 0:
		rc.recordLoss()
		rc.addCitedSentence(citeWPA("5.8"), "ruling.third_foul")
	case rc.hasFoul():
		rc.applyBallInHandPenalty()
		if foulsLeft == 1 {
			rc.addSentence("ruling.second_foul")
		}
	case rc.isPushOut:
		rc.offerOpponentChoices(ChoosePlay, ChoosePass)
		rc.addCitedSentence(citeWPA("5.4"), "ruling.push_out")
	case rc.isBreak && rc.options.ThreeBallBreak && (rc.pottedBalls|rc.kitchenEntrants).Len() < 3:
		rc.offerOpponentChoices(ChoosePlay, ChoosePass)
		rc.addCitedSentence(citeWPA("5.3c"), "ruling.three_ball_break_failed")
	case rc.pottedBalls.HasBall(nine):
		rc.recordWin()
		rc.addCitedSentence(citeWPA("5.5"), "ruling.potted_nine")
		return
	default:
		rc.ruling.citation = citeWPA("5.5")
		rc.endLegalShot()
	}
	if (rc.pottedBalls | rc.offTableBalls).HasBall(nine) {
		rc.spotOnLongString(nine.ToSet())
		rc.addSentence("ruling.nine_spotted")
	}
}
