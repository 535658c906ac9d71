package rules

import (
	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/physics"
)

// A contact within maxDoubleHitGap of the start is not a double hit if its cut angle, or the cue's elevation, is at least minGrazeAngle
// degrees.
const (
	minGrazeAngle    = 70
	minGrazeAngleCos = 0.3420201433256687
)

// closeContact is a foul on one or more balls that were next to the striker's ball at the start.
type closeContact struct {
	firstContact Contact
	balls        BallSet
}

func (c *closeContact) addContact(contact Contact) {
	if c.balls == 0 {
		c.firstContact = contact
	}
	c.balls |= contact.Other.ToSet()
}

// trackDisplacement updates maxSquaredDisplacement from the position of the striker's ball at an event.
func (a *eventAnalyzer) trackDisplacement(position geom.Vec) {
	a.maxSquaredDisplacement = max(a.maxSquaredDisplacement, a.startLayout[a.cueIndex].Sub(position.ToPoint()).Len2())
}

// hasStayedWithin reports whether every event of the striker's ball so far was within distance of its start.
func (a *eventAnalyzer) hasStayedWithin(distance float64) bool {
	return a.maxSquaredDisplacement <= distance*distance
}

// isFollowedByCue reports whether the tip follows the striker's ball into a close obstacle. normal is the
// unit contact normal, pointing from the ball to the obstacle.
func (a *eventAnalyzer) isFollowedByCue(normal geom.Vec) bool {
	return a.shot.Elevation < minGrazeAngle && normal.Dot(geom.NewDirection(a.shot.Aim)) > minGrazeAngleCos
}

// detectCloseBallHit records a push stroke or a double hit. position is the centre of the striker's ball at contact, which must not have
// been passed to recordHit yet.
func (a *eventAnalyzer) detectCloseBallHit(contact Contact, position geom.Vec) {
	if a.hitBalls.HasBall(contact.Other) || !a.hasStayedWithin(a.ballRadius) {
		return
	}
	target := a.startLayout.GetBall(contact.Other)
	switch {
	case a.touchingBalls.HasBall(contact.Other):
		if a.isBeforeFirstContact() || a.hasStayedWithin(maxDoubleHitGap) {
			a.pushStroke.addContact(contact)
		}
	case isWithin(target.Point, a.startLayout[a.cueIndex].Point, a.ballDiameter+maxDoubleHitGap) && a.isFollowedByCue(target.ToVec().Sub(position.Flat()).Unit()):
		a.doubleHit.addContact(contact)
	}
}

// detectCushionPush records a stroke into a cushion that was within maxDoubleHitGap of the striker's ball.
func (a *eventAnalyzer) detectCushionPush(event *physics.Event) {
	if a.cushionPush.Ball != NoBall || !a.hasStayedWithin(a.ballRadius) {
		return
	}
	normal := a.table.Cushions[event.Cushion].Normal.Scale(-1)
	if gap := event.Pos.Sub(a.startLayout[a.cueIndex].ToVec()).Dot(normal); gap <= maxDoubleHitGap && a.isFollowedByCue(normal) {
		a.cushionPush = Contact{Time: event.T, Position: event.Pos.ToPoint(), Ball: a.strikerBall}
	}
}
