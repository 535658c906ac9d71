package physics

import (
	"math"

	"github.com/baize-billiards/baize/geom"
)

// Each ball stores only its earliest event, and an event reschedules only the balls involved. A collision scheduled with a ball whose
// trajectory has since changed is invalidated lazily, by its version, when it is due.

// eventKey is the priority of a ball's next event: the bits of the event's time, with the ball's index in the lowest byte. Positive floats
// are ordered as their bits are, so the minimum key identifies the earliest ball.
type eventKey uint64

const noEventKey eventKey = math.MaxUint64

func newEventKey(ball uint8, time float64) eventKey {
	if time >= geom.Never {
		return noEventKey
	}
	return eventKey(math.Float64bits(time))&^(MaxBalls-1) | eventKey(ball)
}

// findEarliestBall returns the index of the ball with the earliest event, or false if no ball has an event.
func (s *Simulator) findEarliestBall() (uint8, bool) {
	minKey := noEventKey
	for _, key := range s.eventKeys {
		minKey = min(minKey, key)
	}
	return uint8(minKey), minKey != noEventKey
}

// scheduleSoloEvent finds the next event of ball i, whose motion has just been set, ignoring other balls. It clears the ball's entry in
// s.boxes until scheduleBallCollision, so that each pair of an event's balls is tested once.
func (s *Simulator) scheduleSoloEvent(i uint8) {
	b := &s.bodies[i]
	b.version++
	switch b.motion {
	case Gone:
		b.sweptBox = emptyAABB
	case Resting:
		b.sweptBox = s.table.computeBallAABB(interval{b.position.X, b.position.X}, interval{b.position.Y, b.position.Y})
	default:
		b.sweptBox = s.table.scheduleTableEvent(b, &s.overlapBuffer)
		if b.history.airborneJamCount > maxAirborneJamCount {
			b.soloEvent = scheduledEvent{time: s.now, kind: Leave}
		}
	}
	s.boxes[i] = emptyAABB
	if s.recordLevel == Paths {
		s.recordSegment(i)
	}
}

// scheduleBallCollision sets ball i's nextEvent to its earliest ball collision before soloEvent, or else to soloEvent.
func (s *Simulator) scheduleBallCollision(i uint8) {
	b := &s.bodies[i]
	next := b.soloEvent
	s.boxes[i] = emptyAABB
	if b.motion != Gone {
		var relative kinematics
		for _, j := range b.sweptBox.findOverlaps(s.boxes, &s.overlapBuffer) {
			other := &s.bodies[j]
			if other.motion == Resting && b.motion == Resting {
				continue
			}
			elapsed, otherElapsed := s.now-b.time, s.now-other.time
			relative.position = b.computePosition(elapsed).Sub(other.computePosition(otherElapsed))
			relative.velocity = b.computeVelocity(elapsed).Sub(other.computeVelocity(otherElapsed))
			relative.acceleration = b.acceleration.Sub(other.acceleration)
			if time := s.now + computeTimeOfImpact(&relative, 2*s.table.BallRadius, min(next.time, other.soloEvent.time)-s.now); time < next.time {
				next, b.targetVersion = scheduledEvent{time, BallHit, j}, other.version
			}
		}
	}
	b.nextEvent, s.boxes[i], s.eventKeys[i] = next, b.sweptBox, newEventKey(i, next.time)
}

func (s *Simulator) rescheduleBall(i uint8) {
	s.scheduleSoloEvent(i)
	s.scheduleBallCollision(i)
}

// restartBalls selects the motion of each ball whose velocity an event has changed, and reschedules it.
func (s *Simulator) restartBalls(balls ...uint8) {
	for _, i := range balls {
		s.table.startMotion(&s.bodies[i])
		s.scheduleSoloEvent(i)
	}
	for _, i := range balls {
		s.scheduleBallCollision(i)
	}
}
