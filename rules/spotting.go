package rules

import (
	"math"

	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/locale"
)

// spotBallAt returns ball to the table at position, and adds it to the ruling's Spotted unless it is the striker's.
func (rc *rulingContext) spotBallAt(ball Ball, position Point) {
	rc.Balls.PutBall(ball, position)
	rc.ruling.Spotted |= ball.ToSet() &^ rc.strikerBall.ToSet()
}

// spotBallNear spots ball on the line through spot parallel to the x axis: at the nearest free point toward the foot or, if there is none,
// toward the head. It may touch only touchableBalls.
func (rc *rulingContext) spotBallNear(ball Ball, spot Point, touchableBalls BallSet) {
	others := rc.Balls.GetBallsOnTable() &^ ball.ToSet()
	for _, direction := range [...]float64{1, -1} {
		if position := rc.findFreePointAlongX(spot, direction, others, touchableBalls); position.X >= rc.ballRadius && position.X <= rc.table.Length-rc.ballRadius {
			rc.spotBallAt(ball, position)
			return
		}
	}
	// The whole line is occupied, which is possible only on a very short table.
	rc.spotBallAt(ball, rc.findNearestFreePoint(&rc.Balls, others, rc.GetPlacementRegion(Anywhere), spot))
}

// findFreePointAlongX moves position along x, in direction 1 or -1, until a ball there would be clear of others.
func (rc *rulingContext) findFreePointAlongX(position Point, direction float64, others, touchableBalls BallSet) Point {
	for {
		blocker := (rc.Balls.findBallsWithin(position, rc.ballDiameter-roundingTolerance, others&touchableBalls) |
			rc.Balls.findBallsWithin(position, rc.ballDiameter+maxTouchingGap, others&^touchableBalls)).FindLowest()
		if blocker == NoBall {
			return position
		}
		separation, blockerState := rc.ballDiameter+clearanceGap, rc.Balls.GetBall(blocker)
		if touchableBalls.HasBall(blocker) {
			separation = rc.ballDiameter
		}
		position.X = blockerState.X + math.Copysign(math.Sqrt(geom.Square(separation)-geom.Square(position.Y-blockerState.Y)), direction)
		others &^= blocker.ToSet()
	}
}

// findSpotOccupant returns a ball that would touch a ball placed on spot, or NoBall.
func (rc *rulingContext) findSpotOccupant(spot Point) Ball {
	return rc.Balls.findBallsWithin(spot, rc.ballDiameter+maxTouchingGap, rc.Balls.GetBallsOnTable()).FindLowest()
}

// spottingRule is a game's rule for spotting on a player's request. It is zero if the game has none.
type spottingRule struct {
	findBalls    func(*Referee, *State) (balls BallSet, label locale.Text)
	grantRequest func(*rulingContext, BallSet)
}

// findSpottableBalls returns the balls that the player may request to have spotted before the shot, and the request's button text.
func (r *Referee) findSpottableBalls(state *State) (balls BallSet, label locale.Text) {
	if r.variant.spotting.findBalls == nil || state.Choices != 0 || state.IsOver() {
		return 0, nil
	}
	return r.variant.spotting.findBalls(r, state)
}

// CanRequestSpotting reports whether the player to move may play a [Move] with Spot set.
func (r *Referee) CanRequestSpotting(state State) bool {
	balls, _ := r.findSpottableBalls(&state)
	return balls != 0
}

func describeSpotting(balls BallSet) locale.Text {
	return locale.NewText("prompt.spot_balls", "balls", balls.ListTerms())
}

// findTouchingBalls returns the balls that touch ball, or the empty set if ball is not on the table.
func (lm *tableLandmarks) findTouchingBalls(layout *BallLayout, ball Ball) BallSet {
	if layout.GetBall(ball).Status != Resting {
		return 0
	}
	return layout.findBallsWithin(layout.GetBall(ball).Point, lm.ballDiameter+maxTouchingGap, layout.GetBallsOnTable()&^ball.ToSet())
}
