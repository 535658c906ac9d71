package rules

import (
	"math"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/physics"
)

// cos45 is the threshold on the contact normal's downward component above which landing on a ball counts as a jump over it.
const cos45 = math.Sqrt2 / 2

// eventAnalyzer reduces the engine's events to a shotSummary. It cannot start from an [analysis.Summary], because the rules do not count
// every contact: a frozen ball has not reached a rail, and hits at the same instant are all first.
type eventAnalyzer struct {
	*rulingContext
	cueIndex         uint8    // index of the striker's ball
	cuePosition      geom.Vec // at its latest event before the first hit
	lastRailPosition Point    // of the striker's ball

	maxSquaredDisplacement float64 // m²: the largest squared distance of the striker's ball from its start, at any event

	movedMask          uint32            // bit i is set if ball i has had an event
	frozenCushionMasks [MaxBalls]uint8   // per ball: bit j is set if it touched cushion j and has not left it
	lastEventTimes     [MaxBalls]float64 // per ball, in s
}

func (rc *rulingContext) analyzeEvents(shot physics.Shot, result *physics.Result) {
	analyzer := eventAnalyzer{rulingContext: rc, cueIndex: uint8(rc.strikerBall.GetIndex())}
	rc.shot, rc.events = shot, result.Events
	rc.touchingBalls = rc.startLayout.findBallsWithin(rc.startLayout[analyzer.cueIndex].Point, rc.ballDiameter+maxTouchingGap, rc.objectBalls)
	for i := range rc.events {
		analyzer.processEvent(&rc.events[i])
	}
	if rc.startZone == Kitchen && !rc.hasLeftKitchen {
		rc.hasLeftKitchen = analyzer.hasCurvedOutOfKitchen(result.Segments)
	}
	for i := range result.Balls {
		if ball := &result.Balls[i]; ball.State == physics.OnTable {
			rc.Balls[i].Point = ball.Pos.ToPoint()
		}
	}
}

func (a *eventAnalyzer) processEvent(event *physics.Event) {
	ball := a.startLayout[event.Ball].ID
	cuePosition, otherIndex, involvesCueBall := analysis.FindBallInEvent(event, int(a.cueIndex))
	if involvesCueBall {
		a.trackDisplacement(cuePosition)
	}
	if a.hitBalls == 0 {
		a.processApproachEvent(event, cuePosition, otherIndex)
	}
	if event.Kind == physics.CushionHit {
		a.processCushionHit(event, ball)
	} else {
		a.updateFrozenCushions(event.Ball, event.Pos, event.T)
	}
	switch event.Kind {
	case physics.BallHit:
		a.updateFrozenCushions(event.Other, event.OtherPos, event.T)
		if involvesCueBall {
			a.processBallHit(event.T, cuePosition, otherIndex)
		}
	case physics.Drop:
		a.recordPot(ball, event.Pocket)
	case physics.Leave:
		a.recordOffTable(ball)
	default:
	}
	if event.Ball != a.cueIndex && a.isInKitchen(event.Pos.X) {
		a.kitchenEntrants |= ball.ToSet()
	}
}

// updateFrozenCushions initializes the ball's frozenCushionMasks entry at its first event, and later clears the cushions that it has left.
func (a *eventAnalyzer) updateFrozenCushions(ballIndex uint8, position geom.Vec, eventTime float64) {
	if a.movedMask&(1<<ballIndex) == 0 {
		a.movedMask |= 1 << ballIndex
		a.frozenCushionMasks[ballIndex] = a.findCushionsWithin(position, maxTouchingGap)
	} else if a.frozenCushionMasks[ballIndex] != 0 {
		a.frozenCushionMasks[ballIndex] &= a.findCushionsWithin(position, clearanceGap)
	}
	a.lastEventTimes[ballIndex] = eventTime
}

// findCushionsWithin returns a bit mask of the cushions within gap metres of a ball at position. Two bits can be set only on a pocketless
// table.
func (lm *tableLandmarks) findCushionsWithin(position geom.Vec, gap float64) (mask uint8) {
	nearest, ok := lm.table.Touching(position, gap)
	if !ok {
		return 0
	}
	if lm.table.HasPockets() {
		return 1 << nearest
	}
	for i := range lm.table.Cushions {
		if cushion := &lm.table.Cushions[i]; position.Sub(cushion.From).Dot(cushion.Normal) <= lm.ballRadius+gap {
			mask |= 1 << i
		}
	}
	return mask
}

// processCushionHit records a rail contact unless the ball is frozen to that cushion. Spin can curve a ball away and back between two
// events; the apex of that arc is speed × time / 4 from the cushion.
func (a *eventAnalyzer) processCushionHit(event *physics.Event, ball Ball) {
	cushionMask := uint8(1) << event.Cushion
	isFrozen := a.frozenCushionMasks[event.Ball]&cushionMask != 0 && event.Speed*(event.T-a.lastEventTimes[event.Ball]) <= 4*clearanceGap
	a.frozenCushionMasks[event.Ball], a.lastEventTimes[event.Ball] = cushionMask, event.T
	switch {
	case !isFrozen:
		a.recordRailContact(Contact{Time: event.T, Position: event.Pos.ToPoint(), Ball: ball})
		if event.Ball == a.cueIndex {
			a.lastRailPosition = event.Pos.ToPoint()
			a.detectCushionPush(event)
		}
	case a.isBeforeFirstContact() && event.Ball == a.cueIndex && isWithin(a.startLayout[a.cueIndex].Point, event.Pos.ToPoint(), a.ballRadius):
		a.frozenCushionHit = Contact{Time: event.T, Position: event.Pos.ToPoint(), Ball: ball}
	}
}

// isBeforeFirstContact reports whether the striker's ball has not yet hit a ball or a cushion.
func (a *eventAnalyzer) isBeforeFirstContact() bool { return a.hitBalls == 0 && !a.hasRailFirst() }

// processApproachEvent updates hasLeftKitchen and jump from an event up to the first hit, while only the cue ball moves.
// The cue ball is at position, and collides with the ball at otherIndex unless that is analysis.NoBall.
func (a *eventAnalyzer) processApproachEvent(event *physics.Event, position geom.Vec, otherIndex int) {
	others := a.objectBalls
	if otherIndex != analysis.NoBall {
		others &^= a.startLayout[otherIndex].ID.ToSet()
	}
	a.hasLeftKitchen = a.hasLeftKitchen || !a.isInKitchen(position.X)
	if isAirborne := event.Kind == physics.SlateHit || position.Z > a.ballRadius+maxTouchingGap; isAirborne && a.jump.Ball == NoBall {
		// The horizontal projection of a flight is a straight line.
		ballsUnderPath := a.startLayout.findBallsNearSegment(a.cuePosition.Flat(), position.Flat(), a.ballDiameter-clearanceGap, others)
		if jumpedBall := ballsUnderPath.FindLowest(); jumpedBall != NoBall {
			a.jump = Contact{Time: event.T, Position: a.startLayout.GetBall(jumpedBall).Point, Ball: a.strikerBall, Other: jumpedBall}
		}
	}
	a.cuePosition = position
}

// hasCurvedOutOfKitchen detects a massé that crosses the head string and returns between two events. segments is empty unless the
// simulation recorded paths.
func (a *eventAnalyzer) hasCurvedOutOfKitchen(segments []physics.Segment) bool {
	for i := range segments {
		segment := &segments[i]
		if segment.Ball != int(a.cueIndex) || segment.Start >= a.firstHit.Time || segment.Vel.X <= 0 || segment.Acc.X >= 0 {
			continue
		}
		if apexTime := -segment.Vel.X / segment.Acc.X; apexTime < segment.End-segment.Start && !a.isInKitchen(segment.Pos.X+geom.Mul(0.5*segment.Vel.X, apexTime)) {
			return true
		}
	}
	return false
}

func (a *eventAnalyzer) processBallHit(eventTime float64, position geom.Vec, otherIndex int) {
	const simultaneityWindow = 0.001 // s: a few times the duration of an impact
	target := &a.startLayout[otherIndex]
	contact := Contact{Time: eventTime, Position: position.Add(target.ToVec()).Scale(0.5).ToPoint(), Ball: a.strikerBall, Other: target.ID}
	a.detectCloseBallHit(contact, position)
	if a.hitBalls != 0 {
		a.recordHit(contact, eventTime-a.firstHit.Time < simultaneityWindow && isWithin(target.Point, a.cuePosition.ToPoint(), a.ballDiameter+maxTouchingGap))
		return
	}
	normal := a.table.Rest(target.X, target.Y).Pos.Sub(position).Unit()
	if normal.Z < -cos45 && a.jump.Ball == NoBall {
		a.jump = contact // A hit within 45° of the target's top counts as a jump over it.
	}
	// A rail contact at the same instant as the hit counts as after it, in the shooter's favour.
	a.hasRailAfterHit = a.hasRailFirst() && isWithin(a.lastRailPosition, position.ToPoint(), maxTouchingGap)
	a.recordHit(contact, true)
}
