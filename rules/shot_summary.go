package rules

import "github.com/baize-billiards/baize/physics"

// shotSummary holds the facts of a shot that the rules depend on. Simulated and described shots both fill it through recordHit,
// recordRailContact, recordPot and recordOffTable.
type shotSummary struct {
	firstHit         Contact // the first collision of the striker's ball with another ball
	firstHitBalls    BallSet // the ball of firstHit, and any that was hit simultaneously
	hitBalls         BallSet // every ball that the striker's ball hit
	firstRail        Contact // the striker's first cushion contact, if it preceded firstHit
	hasRailAfterHit  bool    // any ball reached a rail after firstHit
	railContactBalls BallSet // object balls that reached a rail
	pottedBalls      BallSet // object balls
	firstPottedBall  Ball    // the first potted object ball other than the 8
	offTableBalls    BallSet // object balls
	isScratch        bool    // the striker's ball was potted or left the table
	isCallMade       bool    // the called ball dropped in the called pocket
	kitchenEntrants  BallSet // object balls that were in the kitchen at any event

	simulationSummary
}

// simulationSummary holds the facts that depend on positions. It is zero for a described shot.
type simulationSummary struct {
	shot             physics.Shot
	events           []physics.Event // nil for a described shot
	touchingBalls    BallSet         // balls that touched the striker's ball at the start
	pushStroke       closeContact    // the stroke moved some of touchingBalls
	frozenCushionHit Contact         // the stroke went directly into a cushion that the striker's ball touched
	doubleHit        closeContact    // the cue followed the striker's ball into balls within maxDoubleHitGap
	cushionPush      Contact         // the cue followed the striker's ball into a cushion within maxDoubleHitGap
	jump             Contact         // the cue ball passed over a ball before firstHit
	hasLeftKitchen   bool            // the cue ball reached the head string before firstHit
}

func (rc *rulingContext) recordHit(contact Contact, isSimultaneous bool) {
	if rc.hitBalls == 0 {
		rc.firstHit, isSimultaneous = contact, true
	}
	if isSimultaneous {
		rc.firstHitBalls |= contact.Other.ToSet()
	}
	rc.hitBalls |= contact.Other.ToSet()
}

func (s *shotSummary) hasRailFirst() bool { return s.firstRail.Ball != NoBall }

func (rc *rulingContext) recordRailContact(contact Contact) {
	rc.hasRailAfterHit = rc.hasRailAfterHit || rc.hitBalls != 0
	if contact.Ball != rc.strikerBall {
		rc.railContactBalls |= contact.Ball.ToSet()
		return
	}
	if rc.hitBalls == 0 && !rc.hasRailFirst() {
		rc.firstRail = contact
	}
	if rc.variant.Traits.Scoring == CaromScoring && rc.hitBalls != rc.objectBalls {
		rc.ruling.countCushion(contact.Time)
	}
}

func (rc *rulingContext) recordPot(ball Ball, pocket physics.PocketID) {
	rc.Balls.pocketBall(ball, pocket, rc.shooter)
	if ball == rc.strikerBall {
		rc.isScratch = true
		return
	}
	rc.pottedBalls |= ball.ToSet()
	rc.isCallMade = rc.isCallMade || rc.call == Call{ball, pocket}
	if rc.firstPottedBall == NoBall && ball != eight {
		rc.firstPottedBall = ball
	}
}

func (rc *rulingContext) recordOffTable(ball Ball) {
	*rc.Balls.GetBall(ball) = BallState{ID: ball, Status: OffTable}
	if ball == rc.strikerBall {
		rc.isScratch = true
		return
	}
	rc.offTableBalls |= ball.ToSet()
}

// findExitContact returns the time and position at which ball was potted or left the table.
func (rc *rulingContext) findExitContact(ball Ball) Contact {
	for i := range rc.events {
		if event := &rc.events[i]; (event.Kind == physics.Drop || event.Kind == physics.Leave) && int(event.Ball) == ball.GetIndex() {
			return Contact{Time: event.T, Position: event.Pos.ToPoint(), Ball: ball}
		}
	}
	return Contact{Ball: ball}
}

// recordScratchFoul records a foul if the striker's ball was potted or left the table.
func (rc *rulingContext) recordScratchFoul() {
	switch {
	case !rc.isScratch:
	case rc.Balls.GetBall(rc.strikerBall).Status == Pocketed:
		rc.recordFoul(Scratch, rc.findExitContact(rc.strikerBall))
	default:
		rc.recordFoul(CueBallOff, rc.findExitContact(rc.strikerBall))
	}
}
