package analysis

import (
	"iter"
	"math/bits"

	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/physics"
)

// NoBall is the ball index that stands for no ball.
const NoBall = -1

// minDisplacement is the shortest distance, in m, between two positions that define a direction.
const minDisplacement = 0.002

// BallSet is a set of ball indices.
type BallSet [physics.MaxBalls / 64]uint64

func (s *BallSet) addBall(ballIndex int) { s[ballIndex/64] |= 1 << (ballIndex % 64) }

// HasBall reports whether ballIndex is in the set.
func (s BallSet) HasBall(ballIndex int) bool {
	return ballIndex >= 0 && s[ballIndex/64]&(1<<(ballIndex%64)) != 0
}

// Len returns the number of balls in the set.
func (s BallSet) Len() (count int) {
	for _, word := range s {
		count += bits.OnesCount64(word)
	}
	return count
}

// Hit is the struck ball's first collision with one object ball.
type Hit struct {
	BallIndex    int      // the object ball, or NoBall if there was no such collision
	EventIndex   int      // index in Summary.Events; their length if BallIndex is NoBall
	Time         float64  // s since the stroke
	CuePosition  geom.Vec // the struck ball's centre (the ghost ball)
	BallPosition geom.Vec // the object ball's centre
}

// Summary describes one simulated stroke. It refers to the result's events, so its methods are valid only until the simulator's next run.
type Summary struct {
	Events      []physics.Event
	StruckIndex int

	FirstHit, SecondHit Hit // with the first and the second distinct object ball
	KickCount           int // all of the struck ball's cushion contacts before FirstHit; a Pot counts only distinct rebounds

	HitBalls        BallSet // object balls that the struck ball hit
	CollidedBalls   BallSet // balls that collided with any other ball
	RailedBalls     BallSet // object balls that met a cushion or left the table
	HasRailAfterHit bool    // a ball met a cushion or dropped after FirstHit
	HasBallOffTable bool
}

// SummarizeShot returns the summary of result, which must come from striking the ball at struckIndex with at least [physics.Events] recorded.
func SummarizeShot(result *physics.Result, struckIndex int) Summary {
	noHit := Hit{BallIndex: NoBall, EventIndex: len(result.Events)}
	s := Summary{Events: result.Events, StruckIndex: struckIndex, FirstHit: noHit, SecondHit: noHit}
	for i := range s.Events {
		e := &s.Events[i]
		isStruckBall, isAfterHit := int(e.Ball) == struckIndex, s.FirstHit.BallIndex != NoBall
		if e.Kind == physics.BallHit {
			s.recordBallHit(i)
		}
		if e.Kind == physics.CushionHit && isStruckBall && !isAfterHit {
			s.KickCount++
		}
		if (e.Kind == physics.CushionHit || e.Kind == physics.Leave) && !isStruckBall {
			s.RailedBalls.addBall(int(e.Ball))
		}
		s.HasRailAfterHit = s.HasRailAfterHit || isAfterHit && (e.Kind == physics.CushionHit || e.Kind == physics.Drop)
		s.HasBallOffTable = s.HasBallOffTable || e.Kind == physics.Leave
	}
	return s
}

func (s *Summary) recordBallHit(eventIndex int) {
	e := &s.Events[eventIndex]
	s.CollidedBalls.addBall(int(e.Ball))
	s.CollidedBalls.addBall(int(e.Other))
	cuePosition, otherIndex, ok := FindBallInEvent(e, s.StruckIndex)
	if !ok || s.HitBalls.HasBall(otherIndex) {
		return
	}
	s.HitBalls.addBall(otherIndex)
	ballPosition, _, _ := FindBallInEvent(e, otherIndex)
	if hit := (Hit{otherIndex, eventIndex, e.T, cuePosition, ballPosition}); s.FirstHit.BallIndex == NoBall {
		s.FirstHit = hit
	} else if s.SecondHit.BallIndex == NoBall {
		s.SecondHit = hit
	}
}

// FindBallInEvent returns the centre of the ball at ballIndex during e, and the ball that it collides with, or NoBall. ok is false if e
// does not involve it.
func FindBallInEvent(e *physics.Event, ballIndex int) (position geom.Vec, otherIndex int, ok bool) {
	switch {
	case e.Kind != physics.BallHit:
		return e.Pos, NoBall, int(e.Ball) == ballIndex
	case int(e.Ball) == ballIndex:
		return e.Pos, int(e.Other), true
	}
	return e.OtherPos, int(e.Ball), int(e.Other) == ballIndex
}

// BallEvent is an event as one of its balls experiences it.
type BallEvent struct {
	*physics.Event
	Position   geom.Vec // the ball's centre, projected onto the cloth
	OtherIndex int      // the ball that it collides with, or NoBall
}

// IterateBallEvents yields the events that involve the ball at ballIndex.
func IterateBallEvents(events []physics.Event, ballIndex int) iter.Seq[BallEvent] {
	return func(yield func(BallEvent) bool) {
		for i := range events {
			if position, otherIndex, ok := FindBallInEvent(&events[i], ballIndex); ok && !yield(BallEvent{&events[i], position.Flat(), otherIndex}) {
				return
			}
		}
	}
}

// FindCushionHit returns cushion contact number contactIndex, from 0, of the ball at ballIndex, or nil if it had fewer.
func FindCushionHit(events []physics.Event, ballIndex, contactIndex int) *physics.Event {
	for i := range events {
		if e := &events[i]; e.Kind == physics.CushionHit && int(e.Ball) == ballIndex {
			if contactIndex--; contactIndex < 0 {
				return e
			}
		}
	}
	return nil
}

// MeasureApproach returns the distance that the struck ball travelled up to FirstHit, or in all if it hit nothing, and the offset by which
// its line passed to the left of that ball's centre. Both are in m. aim, in degrees, is the line if the balls were almost touching.
func (s *Summary) MeasureApproach(aim float64) (distance, offset float64) {
	from, direction := s.Events[0].Pos.Flat(), geom.NewDirection(aim)
	for e := range IterateBallEvents(s.Events[:min(s.FirstHit.EventIndex+1, len(s.Events))], s.StruckIndex) {
		if step := e.Position.Sub(from); step.Len() > minDisplacement {
			from, direction, distance = e.Position, step.Unit(), distance+step.Len()
		}
	}
	return distance, s.FirstHit.CuePosition.Sub(s.FirstHit.BallPosition).Dot(direction.Left())
}

// MeasureDeparture returns the horizontal unit vector along which the ball of FirstHit left, including throw. It is zero if no ball was
// hit, or if that ball hardly moved.
func (s *Summary) MeasureDeparture() geom.Vec {
	for e := range IterateBallEvents(s.Events[s.FirstHit.EventIndex:], s.FirstHit.BallIndex) {
		if step := e.Position.Sub(s.FirstHit.BallPosition.Flat()); step.Len() > minDisplacement {
			return step.Unit()
		}
	}
	return geom.Vec{}
}

// IsPottedIn reports whether the ball at ballIndex dropped in pocket. It is false for a nil result, and needs no recorded events.
func IsPottedIn(result *physics.Result, ballIndex int, pocket physics.PocketID) bool {
	return result != nil && result.Balls[ballIndex].State == physics.Pocketed && result.Balls[ballIndex].Pocket == pocket
}
