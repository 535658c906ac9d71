package physics

import "github.com/baize-billiards/baize/geom"

func (s *Simulator) resolveStrike(i uint8, shot Shot) {
	b := &s.bodies[i]
	hit := s.table.Hit(Ball{Vel: b.velocity, Spin: b.spin}, shot)
	b.velocity, b.spin = hit.Vel, hit.Spin
	s.recordEvent(Strike, i, shot.Speed)
	s.restartBalls(i)
}

// resolveEvent applies an event to ball i, which must have been advanced to the event's time.
func (s *Simulator) resolveEvent(i uint8, kind EventKind, targetIndex uint8) {
	t, b := s.table, &s.bodies[i]
	switch kind {
	case BallHit:
		s.resolveBallHit(i, targetIndex)
	case CushionHit:
		s.resolveWallHit(i, &t.walls[targetIndex])
	case SlateHit:
		s.recordEvent(SlateHit, i, -b.velocity.Z)
		b.position.Z, b.history.airborneJamCount = t.BallRadius, 0
		t.resolveSlateContact(b)
		s.restartBalls(i)
	case Drop:
		s.removeBall(i, Drop, Ball{Pos: b.position, State: Pocketed, Pocket: PocketID(targetIndex)})
	case Leave:
		s.removeBall(i, Leave, Ball{Pos: b.position, State: Off})
	case Roll:
		t.startRolling(b, len(t.rollBands.minSpeed)-1)
		s.finishMotionChange(i, Roll)
	case Slow:
		t.startRolling(b, int(b.rollBand)-1)
		s.finishMotionChange(i, Slow)
	default:
		t.startResting(b)
		s.finishMotionChange(i, Stop)
	}
}

func (s *Simulator) finishMotionChange(i uint8, kind EventKind) {
	s.recordEvent(kind, i, 0)
	if kind != Stop && s.bodies[i].motion == Resting {
		// The slide ended at zero speed, as in a stop shot, so schedule the Stop event immediately.
		s.bodies[i].soloEvent.time = s.now
	}
	s.rescheduleBall(i)
}

func (s *Simulator) removeBall(i uint8, kind EventKind, finalState Ball) {
	b := &s.bodies[i]
	s.recordEvent(kind, i, b.velocity.Len()).Pocket = finalState.Pocket
	s.result.Balls[i] = finalState
	b.motion, b.soloEvent.time = Gone, geom.Never
	s.rescheduleBall(i)
}

func (s *Simulator) resolveWallHit(i uint8, w *wall) {
	t, b := s.table, &s.bodies[i]
	normal := t.Cushions[w.cushionIndex].Normal
	if w.isJaw || b.position.Z > t.NoseHeight || !t.isInInterior(b.position, contactTolerance) {
		normal, _ = t.computeWallSeparation(w, b.position)
	}
	closingSpeed := max(-b.velocity.Dot(normal), 0)
	e := s.recordEvent(CushionHit, i, closingSpeed)
	e.Cushion, e.Jaw = w.cushionIndex, w.isJaw
	t.resolveCushionImpact(b, normal, closingSpeed)
	t.resolveSlateContact(b)
	s.enforceSeparationSpeed(b, nil, normal, i)
	s.restartBalls(i)
}

func (s *Simulator) resolveBallHit(i, j uint8) {
	t, a, b := s.table, &s.bodies[i], &s.bodies[j]
	b.advanceTo(s.now)
	normal := b.position.Sub(a.position).Unit()
	closingSpeed := max(a.velocity.Sub(b.velocity).Dot(normal), 0)
	s.recordBallHit(i, j, closingSpeed)

	affected := []uint8{i, j}
	if s.buildContactIsland(i, j, closingSpeed) {
		s.solveContactIsland(i, j)
		s.recordJointContacts(i, j)
		affected = s.island.members
	} else {
		t.resolvePairImpact(a, b, normal, closingSpeed)
	}
	for _, k := range affected {
		t.resolveSlateContact(&s.bodies[k])
	}
	s.enforceSeparationSpeed(b, a, normal, affected...)
	s.restartBalls(affected...)
}

// recordJointContacts records the island's active contacts other than the initial one, between i and j.
func (s *Simulator) recordJointContacts(i, j uint8) {
	for _, activation := range s.island.activations {
		if indices := s.island.contacts[activation.contactIndex].ballIndices; indices != [2]uint8{i, j} {
			s.recordBallHit(indices[0], indices[1], activation.closingSpeed).Joint = true
			s.result.EventCount--
		}
	}
}
