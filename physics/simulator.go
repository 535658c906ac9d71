package physics

import (
	"fmt"

	"github.com/baize-billiards/baize/errcode"
	"github.com/baize-billiards/baize/geom"
)

// ErrEndless reports a run that was aborted at the event limit. It occurs only with unrealistic parameters, such as almost no friction
// with perfectly elastic cushions.
var ErrEndless = errcode.NewError("physics.event_limit", "event limit reached with balls still moving; raise the friction or lower the restitution")

func computeMaxEventCount(ballCount int) int { return 100_000 + 2_000*ballCount }

// Simulator runs shots on one table. It reuses its buffers, so once they have grown, a run does not allocate. It is not safe for
// concurrent use.
type Simulator struct {
	table       *Table
	monitor     func(*Result) error
	recordLevel Record
	now         float64
	result      Result

	bodies        []body
	boxes         []packedAABB // each ball's sweptBox
	eventKeys     []eventKey
	overlapBuffer [MaxBalls]uint8
	island        contactIsland

	scratchEvent Event // returned by recordEvent when events are not recorded
}

// NewSimulator returns a simulator for a table.
func NewSimulator(t *Table) *Simulator { return &Simulator{table: t} }

// Table returns the table that s runs shots on.
func (s *Simulator) Table() *Table { return s.table }

// SetTable changes the table, and keeps the allocated buffers.
func (s *Simulator) SetTable(t *Table) { s.table = t }

// SetMonitor makes every run call monitor before each event, with the result so far. An error from it ends the run, which returns
// that error. Use it to cancel a run or to bound its memory. nil removes it.
func (s *Simulator) SetMonitor(monitor func(*Result) error) { s.monitor = monitor }

// Strike plays shot on balls[struck] and runs until every ball is at rest. It does not modify balls, which may be the previous Result's.
// It does not check cue clearance: see [Table.Clears].
func (s *Simulator) Strike(balls []Ball, struck int, shot Shot, record Record) (*Result, error) {
	if struck < 0 || struck >= len(balls) || balls[struck].State != OnTable {
		return nil, fmt.Errorf("struck ball %d is not on the table", struck)
	}
	if err := s.table.CheckShot(shot); err != nil {
		return nil, err
	}
	if err := s.loadBalls(balls, record); err != nil {
		return nil, err
	}
	s.resolveStrike(uint8(struck), shot)
	return s.runEventLoop()
}

// Run simulates balls from their given velocities and spins until all are at rest.
func (s *Simulator) Run(balls []Ball, record Record) (*Result, error) {
	if err := s.loadBalls(balls, record); err != nil {
		return nil, err
	}
	return s.runEventLoop()
}

func (s *Simulator) loadBalls(balls []Ball, record Record) error {
	if err := s.table.Check(balls); err != nil {
		return err
	}
	ballCount, r := len(balls), &s.result
	if cap(s.bodies) < ballCount {
		s.bodies, s.boxes, s.eventKeys = make([]body, ballCount), make([]packedAABB, ballCount), make([]eventKey, ballCount)
	}
	s.bodies, s.boxes, s.eventKeys = s.bodies[:ballCount], s.boxes[:ballCount], s.eventKeys[:ballCount]
	s.recordLevel, s.now = record, 0
	*r = Result{Balls: append(r.Balls[:0], balls...), Events: r.Events[:0], Segments: r.Segments[:0]}

	clear(s.bodies)
	for i := range s.bodies {
		b, initial := &s.bodies[i], &r.Balls[i]
		b.position, b.velocity, b.spin, b.segmentIndex = initial.Pos, initial.Vel, initial.Spin, -1
		switch {
		case initial.State != OnTable:
			b.motion, b.soloEvent.time = Gone, geom.Never
		case *initial == s.table.Rest(b.position.X, b.position.Y):
			b.soloEvent.time = geom.Never
		default:
			s.table.startMotion(b)
		}
		s.scheduleSoloEvent(uint8(i))
		if s.eventKeys[i] = noEventKey; b.soloEvent.time == geom.Never {
			s.boxes[i] = b.sweptBox // a resting ball's collisions are scheduled by the moving balls
		}
	}
	for i := range s.bodies {
		if s.bodies[i].soloEvent.time < geom.Never {
			s.scheduleBallCollision(uint8(i))
		}
	}
	return nil
}

// runEventLoop repeatedly finds the earliest event, advances its balls to its time and resolves it.
func (s *Simulator) runEventLoop() (*Result, error) {
	r, maxEventCount := &s.result, computeMaxEventCount(len(s.bodies))
	for {
		i, hasEvent := s.findEarliestBall()
		if !hasEvent {
			break
		}
		b := &s.bodies[i]
		s.now = max(s.now, b.nextEvent.time)
		if b.nextEvent.kind == BallHit && s.bodies[b.nextEvent.targetIndex].version != b.targetVersion {
			s.scheduleBallCollision(i)
			continue
		}
		if r.EventCount >= maxEventCount {
			return nil, ErrEndless
		}
		if s.monitor != nil {
			if err := s.monitor(r); err != nil {
				return nil, err
			}
		}
		b.advanceTo(s.now)
		s.resolveEvent(i, b.nextEvent.kind, b.nextEvent.targetIndex)
		r.Duration = s.now
	}
	for i := range s.bodies {
		b, final := &s.bodies[i], &r.Balls[i]
		if final.State == OnTable {
			*final = Ball{Pos: b.position}
		}
		if s.recordLevel == Paths {
			r.Segments[b.segmentIndex].End = r.Duration
		}
	}
	return r, nil
}

// recordEvent counts and records an event of ball, and returns it for the caller to set the remaining fields.
func (s *Simulator) recordEvent(kind EventKind, ball uint8, speed float64) *Event {
	r := &s.result
	r.EventCount++
	if s.recordLevel < Events {
		return &s.scratchEvent
	}
	r.Events = append(r.Events, Event{})
	e := &r.Events[len(r.Events)-1]
	e.T, e.Pos, e.Speed, e.Kind, e.Ball = s.now, s.bodies[ball].position, speed, kind, ball
	return e
}

func (s *Simulator) recordBallHit(ball, other uint8, speed float64) *Event {
	e := s.recordEvent(BallHit, ball, speed)
	e.Other, e.OtherPos = other, s.bodies[other].position
	return e
}

func (s *Simulator) recordSegment(i uint8) {
	b, r := &s.bodies[i], &s.result
	if b.segmentIndex >= 0 {
		r.Segments[b.segmentIndex].End = s.now
	}
	eventIndex := len(r.Events) - 1
	for eventIndex > 0 && r.Events[eventIndex].Joint {
		eventIndex--
	}
	b.segmentIndex = int32(len(r.Segments))
	r.Segments = append(r.Segments, Segment{
		Ball: int(i), Event: eventIndex, Start: s.now, Motion: b.motion,
		Pos: b.position, Vel: b.velocity, Acc: b.acceleration, Spin: b.spin, SpinAcc: b.spinAcceleration,
	})
}
