package analysis

import (
	"iter"
	"math"

	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/physics"
)

// PotKind classifies the route of a pot.
type PotKind string

// The kinds of pot. A pot that fits several has the last of them.
const (
	Direct      PotKind = "direct"
	Kick        PotKind = "kick"        // the cue ball goes off a cushion first
	Bank        PotKind = "bank"        // the object ball goes off a cushion
	Carom       PotKind = "carom"       // the object ball, or the cue ball on its way to it, glances off another ball
	Combination PotKind = "combination" // another object ball sets the potted ball moving
)

// Pot describes how an object ball reached a pocket. Two pots by the same route are equal.
type Pot struct {
	BallIndex     int
	Pocket        physics.PocketID
	FirstHitIndex int  // the ball that the cue ball hit first
	IsCombination bool // another object ball set the ball moving
	KickCount     int  // the cue ball's rebounds before its first hit
	BankCount     int  // the potted ball's rebounds
	KissCount     int  // other object balls involved, plus the cue ball's repeated hits on the ball

	kickRails, bankRails uint8 // bit masks of the rails of those rebounds
}

// ClassifyRoute returns the pot's kind.
func (p Pot) ClassifyRoute() PotKind {
	switch {
	case p.IsCombination:
		return Combination
	case p.KissCount > 0:
		return Carom
	case p.BankCount > 0:
		return Bank
	case p.KickCount > 0:
		return Kick
	}
	return Direct
}

// IteratePots yields the pot of each object ball that dropped, in order of time.
func (s *Summary) IteratePots(table *physics.Table) iter.Seq[Pot] {
	return func(yield func(Pot) bool) {
		for i := range s.Events {
			if e := &s.Events[i]; e.Kind == physics.Drop && int(e.Ball) != s.StruckIndex && !yield(s.tracePot(table, i)) {
				return
			}
		}
	}
}

// FindPot returns the pot of the object ball at ballIndex. ok is false if it did not drop.
func (s *Summary) FindPot(table *physics.Table, ballIndex int) (pot Pot, ok bool) {
	for pot := range s.IteratePots(table) {
		if pot.BallIndex == ballIndex {
			return pot, true
		}
	}
	return Pot{}, false
}

func (s *Summary) tracePot(table *physics.Table, dropIndex int) Pot {
	drop := &s.Events[dropIndex]
	pot := Pot{BallIndex: int(drop.Ball), Pocket: drop.Pocket, FirstHitIndex: s.FirstHit.BallIndex}
	pot.KickCount, pot.kickRails = s.countKicks(table)
	pot.BankCount, pot.bankRails = countBanks(table, s.Events[:dropIndex], pot.BallIndex, &table.Pockets[pot.Pocket])

	var otherBalls BallSet
	if pot.FirstHitIndex != pot.BallIndex && pot.FirstHitIndex != NoBall {
		otherBalls.addBall(pot.FirstHitIndex)
	}
	var start geom.Vec
	hasMoved := false
	for e := range IterateBallEvents(s.Events[:dropIndex], pot.BallIndex) {
		if e.Kind != physics.BallHit {
			continue
		}
		if !hasMoved {
			hasMoved, start, pot.IsCombination = true, e.Position, e.OtherIndex != s.StruckIndex
		}
		// A second hit within a radius of the start belongs to the first, as when the ball is pinched against a cushion.
		if e.OtherIndex != s.StruckIndex {
			otherBalls.addBall(e.OtherIndex)
		} else if e.Position.Sub(start).Len() > table.BallRadius {
			pot.KissCount++
		}
	}
	pot.KissCount += otherBalls.Len()
	return pot
}

// reboundCounter counts a ball's cushion contacts as a player does: a rattle in one pocket's jaws is one rebound, and so are consecutive
// contacts with one rail, to which spin curves the ball back.
type reboundCounter struct {
	count    int
	rails    uint8 // a bit for each GetRailIndex
	previous *physics.Event
}

// GetRailIndex returns the side of the table that the cushion of e is on: 0 for the head, 1 for the right, 2 for the foot, 3 for the left.
func GetRailIndex(table *physics.Table, e *physics.Event) int {
	return int(math.Round(table.Cushions[e.Cushion].Normal.Heading()/90)) & 3
}

func (c *reboundCounter) addContact(table *physics.Table, e *physics.Event) {
	railIndex, previous := GetRailIndex(table, e), c.previous
	isRattle := previous != nil && e.Jaw && previous.Jaw && e.Pos.Sub(previous.Pos).Len() < mouthRadii*table.BallRadius
	if previous == nil || railIndex != GetRailIndex(table, previous) && !isRattle {
		c.count, c.rails = c.count+1, c.rails|1<<railIndex
	}
	c.previous = e
}

// countKicks counts the struck ball's rebounds before FirstHit. A contact within a ball's diameter of that hit is not one: it occurs in
// most cuts of a ball that lies on a cushion.
func (s *Summary) countKicks(table *physics.Table) (count int, rails uint8) {
	var kicks reboundCounter
	for e := range IterateBallEvents(s.Events[:s.FirstHit.EventIndex], s.StruckIndex) {
		if e.Kind == physics.CushionHit && e.Pos.Sub(s.FirstHit.CuePosition).Len() > 2*table.BallRadius {
			kicks.addContact(table, e.Event)
		}
	}
	return kicks.count, kicks.rails
}

// mouthRadii is the distance from a pocket's mouth, in ball radii, within which a ball is in its jaws.
const mouthRadii = 4

// IsInJaws reports whether a ball centred at position is between, or just in front of, the jaws of pocket.
func IsInJaws(table *physics.Table, pocket *physics.Pocket, position geom.Vec) bool {
	return position.Sub(pocket.Mouth).Flat().Len() < mouthRadii*table.BallRadius
}

// countBanks counts the rebounds of the ball at ballIndex, which drops in pocket after events. Its last contacts are not rebounds if they
// are in that pocket's jaws, or graze a rail that leads to the pocket while the ball is already heading there.
func countBanks(table *physics.Table, events []physics.Event, ballIndex int, pocket *physics.Pocket) (count int, rails uint8) {
	const minBrushCosine = math.Sqrt2 / 2 // between the ball's direction and the line to the pocket
	var contacts, banks reboundCounter
	var from, direction geom.Vec
	for e := range IterateBallEvents(events, ballIndex) {
		if step := e.Position.Sub(from); from == (geom.Vec{}) {
			from = e.Position
		} else if step.Len() > table.BallRadius {
			from, direction = e.Position, step.Unit()
		}
		if e.Kind != physics.CushionHit {
			continue
		}
		contacts.addContact(table, e.Event)
		toPocket := pocket.Mouth.Flat().Sub(e.Position)
		leadsToPocket := math.Abs(toPocket.Dot(table.Cushions[e.Cushion].Normal)) < mouthRadii*table.BallRadius
		// direction is zero for a ball that started on the rail.
		isBrush := leadsToPocket && (direction == geom.Vec{} || direction.Dot(toPocket.Unit()) > minBrushCosine)
		if !isBrush && !IsInJaws(table, pocket, e.Position) {
			banks = contacts
		}
	}
	return banks.count, banks.rails
}
