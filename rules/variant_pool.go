package rules

import (
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/physics"
)

// This file holds the rules that the pool games share.

var poolPracticeBalls = []Ball{Cue, 1, 2, nine}

func newEightBallTraits(defaultTable string, calls CallRule, emblemBalls [3]Ball, practiceBalls []Ball) Traits {
	return Traits{
		Family: GroupFamily, Balls: SolidBalls | 1<<eight | StripeBalls | 1<<Cue, StrikerBalls: [2]Ball{Cue, Cue},
		TableKinds: []physics.TableKind{physics.PoolTable}, DefaultTable: defaultTable,
		TargetOrder: GroupOrder, Scoring: WinningBallScoring, WinningBall: eight, LosesOnEarlyPot: true, Calls: calls, Opening: PowerBreak,
		RackTerm: TermRack, SpinTerms: AmericanSpinTerms, EmblemBalls: emblemBalls, PracticeBalls: practiceBalls,
	}
}

func getPoolMarkings(lm *tableLandmarks) Markings {
	return Markings{Lines: [][2]Point{lm.getCrossLine(lm.headSpot.X)}, Spots: []Point{lm.headSpot, lm.footSpot}}
}

// rackEightBall puts the 8 in the middle of the triangle, and a ball of each group in its back corners.
func rackEightBall(builder *rackBuilder) {
	const middleIndex, backLeftIndex, backRightIndex = 4, 14, 10
	order := make([]Ball, 15)
	order[middleIndex], order[backLeftIndex], order[backRightIndex] = eight, builder.drawBall(SolidBalls), builder.drawBall(StripeBalls)
	if builder.random.IntN(2) == 0 {
		order[backLeftIndex], order[backRightIndex] = order[backRightIndex], order[backLeftIndex]
	}
	builder.packRows(builder.footSpot, builder.fillEmptySlots(order, SolidBalls|StripeBalls), 1, 2, 3, 4, 5)
	builder.InHand = Kitchen
}

// getGroupTargets returns every ball but the 8 on an open table, otherwise the player's group, or the 8 once those are gone.
func getGroupTargets(objects BallSet, status GameStatus) BallSet {
	targets := objects &^ eight.ToSet()
	if group := status.Groups[status.Turn]; group != OpenTable {
		targets &= group.GetBalls()
	}
	if targets == 0 {
		return objects & eight.ToSet()
	}
	return targets
}

func (rc *rulingContext) isOnEight() bool { return rc.targets == eight.ToSet() }

func (rc *rulingContext) isTableOpen() bool { return rc.Groups[rc.shooter] == OpenTable }

// assignGroups assigns ball's group to the shooter and the other group to the opponent.
func (rc *rulingContext) assignGroups(ball Ball) {
	shooterGroup, opponentGroup, code := Solids, Stripes, "ruling.group_solids"
	if StripeBalls.HasBall(ball) {
		shooterGroup, opponentGroup, code = Stripes, Solids, "ruling.group_stripes"
	}
	rc.Groups[rc.shooter], rc.Groups[rc.shooter.GetOpponent()] = shooterGroup, opponentGroup
	rc.addSentence(code)
}

// recordStandardFouls records, in chronological order, the fouls of every pool game except bar eight-ball. A push out is exempt from
// WrongBall, NoHit and NoRail.
func (rc *rulingContext) recordStandardFouls() {
	// A cue ball that stays in the kitchen and hits no ball is recorded as NoHit below.
	if rc.startZone == Kitchen && rc.events != nil && rc.hitBalls != 0 && !rc.hasLeftKitchen && rc.isFirstHitInKitchen() {
		rc.recordFoul(KitchenBall, rc.firstHit)
	}
	if rc.hitBalls != 0 && rc.firstHitBalls&rc.targets == 0 && !rc.isPushOut {
		rc.recordFoul(WrongBall, rc.firstHit)
	}
	if rc.doubleHit.balls != 0 {
		rc.recordFoul(DoubleHit, rc.doubleHit.firstContact)
	}
	rc.recordScratchFoul()
	if rc.offTableBalls != 0 {
		rc.recordFoul(BallOff, rc.findExitContact(rc.offTableBalls.FindLowest()))
	}
	switch {
	case rc.isPushOut:
	case rc.hitBalls == 0:
		rc.recordFoul(NoHit, Contact{})
	case rc.pottedBalls == 0 && !rc.hasRailAfterHit:
		rc.recordFoul(NoRail, rc.firstHit)
	}
}

func (rc *rulingContext) isFirstHitInKitchen() bool {
	for ball := range rc.firstHitBalls.All() {
		if !rc.isInKitchen(rc.startLayout.GetBall(ball).X) {
			return false
		}
	}
	return true
}

// isWeakBreak reports whether no ball was potted and fewer than four reached a rail or left the table.
func (rc *rulingContext) isWeakBreak() bool {
	return rc.pottedBalls == 0 && (rc.railContactBalls|rc.offTableBalls).Len() < 4
}

// forfeitBreakOnTimeout passes the break to the opponent if the breaker's shot clock expired, and reports whether it did.
func (rc *rulingContext) forfeitBreakOnTimeout() bool {
	if !rc.isBreak || rc.ruling.Foul != SlowPlay {
		return false
	}
	rc.IsOpeningShot = true
	rc.passTurn()
	rc.addSentence("ruling.break_forfeited")
	return true
}

// applyBallInHandPenalty passes the turn with ball in hand anywhere.
func (rc *rulingContext) applyBallInHandPenalty() {
	rc.passTurn()
	rc.giveBallInHand(Anywhere)
	rc.addSentence("ruling.ball_in_hand")
}

// spotOnLongString spots balls, lowest first. A spotted ball may touch an obstructing object ball, but not the cue ball.
func (rc *rulingContext) spotOnLongString(balls BallSet) {
	for ball := range balls.All() {
		rc.spotBallNear(ball, rc.footSpot, ^Cue.ToSet())
	}
}

// kitchenSpotting spots the target nearest the head string if the cue ball is in hand in the kitchen and every target is there too.
var kitchenSpotting = spottingRule{
	findBalls: func(r *Referee, state *State) (BallSet, locale.Text) {
		if state.IsOpeningShot || state.InHand != Kitchen {
			return 0, nil
		}
		nearest := NoBall
		for ball := range state.GetTargets().All() {
			x := state.Balls.GetBall(ball).X
			if !r.isInKitchen(x) {
				return 0, nil
			}
			if nearest == NoBall || x > state.Balls.GetBall(nearest).X {
				nearest = ball
			}
		}
		return nearest.ToSet(), describeSpotting(nearest.ToSet())
	},
	grantRequest: func(rc *rulingContext, balls BallSet) {
		rc.spotOnLongString(balls)
		rc.addCitedSentence(citeWPA("1.6"), "ruling.kitchen_ball_spotted")
	},
}

// endLegalShot ends a shot without a foul, on which any pot keeps the turn.
func (rc *rulingContext) endLegalShot() {
	if rc.pottedBalls != 0 {
		rc.addSentence("ruling.potted", pottedParam)
		return
	}
	rc.passTurn()
	rc.addSentence("ruling.nothing_dropped")
}
