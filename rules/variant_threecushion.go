package rules

import (
	"cmp"

	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/physics"
)

const caromBalls BallSet = 1<<White | 1<<Yellow | 1<<Red

var threeCushionVariant = Variant{
	ID: "3cushion", Title: locale.NewMessage("variant.three_cushion.title"),
	HowToPlay: listMessages("variant.three_cushion.", "goal", "turn", "opening", "fouls", "end"),
	Traits: Traits{
		Family: CaromFamily, Balls: caromBalls, StrikerBalls: [2]Ball{White, Yellow},
		TableKinds: []physics.TableKind{physics.CaromTable}, DefaultTable: "carom",
		TargetOrder: AnyOrder, Scoring: CaromScoring, MinCushions: 3, Calls: NoCalls,
		Opening: ScoringOpening, MustPlayAway: true, DefaultPoints: 15,
		RackTerm: TermGame, SpinTerms: AmericanSpinTerms, EmblemBalls: [3]Ball{White, Yellow, Red}, PracticeBalls: []Ball{White, Yellow, Red},
	},
	spotting: spottingRule{findCaromSpotting, grantCaromSpotting}, citations: &umbCitations, requiredBalls: caromBalls,
	rackBalls: rackThreeCushion, judgeShot: judgeThreeCushion,
	getMarkings: func(lm *tableLandmarks) Markings {
		return Markings{Lines: [][2]Point{}, Spots: []Point{lm.headSpot, lm.centreSpot, lm.footSpot, lm.computeStartingSpot(1), lm.computeStartingSpot(-1)}}
	},
	getTargets: func(objects BallSet, status GameStatus) BallSet {
		if status.IsOpeningShot {
			return Red.ToSet()
		}
		return objects
	},
}

// computeStartingSpot returns the starting spot left (side = 1) or right (side = -1) of the head spot.
func (lm *tableLandmarks) computeStartingSpot(side float64) Point {
	const offset, matchWidth = 0.1825, 1.42
	return Point{X: lm.headSpot.X, Y: lm.headSpot.Y + geom.Mul(side*offset, lm.table.Width/matchWidth)}
}

func rackThreeCushion(builder *rackBuilder) {
	builder.Balls.PutBall(Red, builder.footSpot)
	builder.Balls.PutBall(Yellow, builder.headSpot)
	builder.Balls.PutBall(White, builder.computeStartingSpot(float64(2*builder.random.IntN(2)-1)))
	builder.WhitePlayer = builder.Turn
}

// findOtherStartingSpot returns the starting spot across the table from the striker's ball, and the id of its side.
func (lm *tableLandmarks) findOtherStartingSpot(state *State) (spot Point, side string) {
	if state.Balls.GetBall(state.GetStrikerBall()).Y > lm.headSpot.Y {
		return lm.computeStartingSpot(-1), "right"
	}
	return lm.computeStartingSpot(1), "left"
}

// findCaromSpotting offers the opener the other starting spot, and later offers to spot the striker's ball with the balls that touch it.
func findCaromSpotting(r *Referee, state *State) (BallSet, locale.Text) {
	striker := state.GetStrikerBall()
	switch touching := r.findTouchingBalls(&state.Balls, striker); {
	case state.IsOpeningShot && !state.HasChangedSide:
		_, side := r.findOtherStartingSpot(state)
		return striker.ToSet(), locale.NewText("prompt.opening_side." + side)
	case !state.IsOpeningShot && touching != 0:
		return touching | striker.ToSet(), describeSpotting(touching | striker.ToSet())
	}
	return 0, nil
}

func grantCaromSpotting(rc *rulingContext, balls BallSet) {
	if !rc.IsOpeningShot {
		rc.spotCaromBalls(balls)
		rc.addCitedSentence(citation{code: "citation.umb_spotting"}, "ruling.touching_balls_spotted")
		return
	}
	spot, side := rc.findOtherStartingSpot(&rc.State)
	rc.spotBallNear(rc.strikerBall, spot, 0)
	rc.HasChangedSide = true
	rc.addCitedSentence(umbOpeningRule, "ruling.opening_side."+side)
}

func judgeThreeCushion(rc *rulingContext) {
	if rc.pushStroke.balls != 0 {
		rc.recordFoul(PushStroke, rc.pushStroke.firstContact)
	}
	if rc.frozenCushionHit.Ball != NoBall {
		rc.recordFoul(IntoCushion, rc.frozenCushionHit)
	}
	if rc.doubleHit.balls != 0 {
		rc.recordFoul(DoubleHit, rc.doubleHit.firstContact)
	}
	if rc.cushionPush.Ball != NoBall {
		rc.recordFoul(CushionPush, rc.cushionPush)
	}
	if rc.isBreak && (rc.hasRailFirst() || !rc.firstHitBalls.HasBall(Red)) {
		rc.recordFoul(IllegalOpening, cmp.Or(rc.firstRail, rc.firstHit))
	}
	rc.HasChangedSide = false
	// On a table with pockets, a potted ball counts as off the table.
	removedBalls := caromBalls &^ rc.Balls.GetBallsOnTable()
	if removedBalls != 0 {
		rc.recordFoul(BallOff, rc.findExitContact(removedBalls.FindLowest()))
	}
	pointRule := citeUMB("83")
	switch {
	case rc.hasFoul():
		rc.addSentence("ruling.no_point")
	case rc.hitBalls != rc.objectBalls:
		rc.addCitedSentence(pointRule, "ruling.carom_missed")
	case rc.ruling.CushionCount < 3:
		rc.addCitedSentence(pointRule, "ruling.too_few_cushions", cushionsParam)
	default:
		rc.addPoints(1)
		rc.addCitedSentence(pointRule, "ruling.point", cushionsParam)
		if rc.Score[rc.shooter] >= cmp.Or(rc.options.Points, rc.variant.Traits.DefaultPoints) {
			rc.recordWin()
			rc.addSentence("ruling.won")
		}
		return
	}
	rc.passTurn()
	rc.spotCaromBalls(removedBalls)
}

// spotCaromBalls puts each of balls on its own spot or, if another ball occupies that, on the spot of that ball.
func (rc *rulingContext) spotCaromBalls(balls BallSet) {
	getSpot := func(ball Ball) Point {
		switch ball {
		case Red:
			return rc.footSpot
		case rc.GetStrikerBall():
			return rc.headSpot
		default:
			return rc.centreSpot
		}
	}
	for ball := range balls.All() {
		rc.Balls.GetBall(ball).Status = HeldInHand
	}
	for ball := range balls.All() {
		spot := getSpot(ball)
		for range 2 { // The blocker's spot may be blocked by the third ball.
			if blocker := rc.findSpotOccupant(spot); blocker != NoBall {
				spot = getSpot(blocker)
			}
		}
		rc.spotBallNear(ball, spot, 0)
	}
}
