package rules

import "cmp"

const minPenalty = 4

// getRequiredBalls returns the balls of which one must be hit first.
func (s *snookerContext) getRequiredBalls() BallSet {
	if s.freeBall != 0 {
		return s.freeBall
	}
	return s.ballsOn
}

// recordWorstFoul records the stroke's foul with the highest penalty, if there is a foul, and returns that penalty in points.
func (s *snookerContext) recordWorstFoul() int {
	points := max(minPenalty, s.ballOnValue)
	allowed := s.ballsOn | s.freeBall
	// A later foul replaces an earlier one only if its ball has a higher value. The free ball has the value of the ball on.
	considerFoul := func(kind Foul, contact Contact, involvedBall Ball) {
		if value := involvedBall.GetPointValue(); value > points && !allowed.HasBall(involvedBall) {
			points, s.ruling.Foul = value, NoFoul
		}
		s.recordFoul(kind, contact)
	}
	s.ruling.targets = s.getRequiredBalls()
	considerCloseContact := func(kind Foul, contact closeContact) {
		if contact.balls == 0 {
			return
		}
		contact.firstContact.Other = cmp.Or(findHighestValueBall(contact.balls&^allowed), contact.firstContact.Other)
		considerFoul(kind, contact.firstContact, contact.firstContact.Other)
	}
	considerCloseContact(PushStroke, s.pushStroke)
	considerCloseContact(DoubleHit, s.doubleHit)
	if s.jump.Ball != NoBall {
		considerFoul(Jump, s.jump, NoBall)
	}
	wrongContact := s.firstHit
	if others := s.firstHitBalls &^ allowed; others != 0 {
		wrongContact.Other = findHighestValueBall(others)
	}
	switch {
	case s.touchingBalls&s.getRequiredBalls() != 0: // A touching ball that is on counts as hit.
	case s.hitBalls == 0:
		considerFoul(NoHit, Contact{}, NoBall)
	case s.firstHitBalls&s.getRequiredBalls() == 0:
		considerFoul(WrongBall, wrongContact, wrongContact.Other)
	case s.firstHitBalls&^allowed != 0:
		considerFoul(SimultaneousHit, wrongContact, wrongContact.Other)
	}
	s.recordScratchFoul()
	if ball := findHighestValueBall(s.pottedBalls &^ allowed); ball != NoBall {
		considerFoul(WrongPot, s.findExitContact(ball), ball)
	}
	for ball := range s.offTableBalls.All() {
		considerFoul(BallOff, s.findExitContact(ball), ball)
	}
	if !s.hasFoul() && s.isSnookeredBehindFreeBall() {
		endTime := s.events[len(s.events)-1].T
		s.recordFoul(FreeBallSnooker, Contact{Time: endTime, Position: s.Balls.GetBall(s.nominee).Point, Ball: Cue, Other: s.nominee})
	}
	return points
}

// findHighestValueBall returns NoBall if balls is empty.
func findHighestValueBall(balls BallSet) Ball {
	if balls&Colours != 0 {
		balls &= Colours
	}
	return balls.findHighest()
}

func (s *snookerContext) isSnookeredBehindFreeBall() bool {
	return s.freeBall != 0 && s.pottedBalls == 0 && s.objectBalls.Len() > 2 && s.events != nil &&
		s.isSnookeredBy(&s.Balls, s.nominee, s.ballsOn, s.objectBalls&^s.ballsOn)
}

// isSnookered reports whether the incoming player is snookered.
func (s *snookerContext) isSnookered() bool {
	objects := s.GetObjectBalls()
	targets := getSnookerTargets(objects, s.GameStatus)
	if s.InHand == InD {
		return s.isSnookeredInD(&s.Balls, targets, objects&^targets)
	}
	return s.isSnookeredAt(&s.Balls, s.Balls.GetBall(Cue).Point, targets, objects&^targets)
}
