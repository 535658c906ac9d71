package rules

import (
	"encoding/json/v2"
	"iter"
	"math/bits"
	"strconv"
)

// Ball identifies a ball of any game. A numbered pool ball is its number: Ball(8) is the 8.
type Ball uint8

// The named balls. Snooker's reds are Red1 to Red1+14, and Red is the three-cushion red.
const (
	NoBall Ball = 0
	Cue    Ball = iota + 15
	Yellow
	Green
	Brown
	Blue
	Pink
	Black
	Red1
	White = Red1 + 15
	Red   = White + 1

	eight Ball = 8
	nine  Ball = 9
)

// MaxBalls is the maximum number of balls in a game.
const MaxBalls = 22

var ballNames = func() enumNames[Ball] {
	names := make([]string, Red+1)
	copy(names[Cue:], []string{"cue", "yellow", "green", "brown", "blue", "pink", "black"})
	for n := range Ball(15) {
		names[1+n] = strconv.Itoa(int(n) + 1)
		names[Red1+n] = "red" + names[1+n]
	}
	names[White], names[Red] = "white", "red"
	return enumNames[Ball]{"ball", names}
}()

// ParseBall parses a name such as "cue", "11", "red3" or "pink".
func ParseBall(name string) (Ball, error) { return ballNames.parseName(name) }

func (b Ball) String() string { return ballNames.formatValue(b) }

// MarshalText writes the ball's name.
func (b Ball) MarshalText() ([]byte, error) { return []byte(b.String()), nil }

// UnmarshalText reads the ball's name.
func (b *Ball) UnmarshalText(text []byte) error { return ballNames.unmarshalText(b, text) }

// GetIndex returns the ball's index in a [BallLayout], and in the slices that the engine takes and returns.
func (b Ball) GetIndex() int {
	switch {
	case b < Cue:
		return int(b)
	case b == White:
		return 0
	case b == Red:
		return 2
	}
	return int(b - Cue)
}

// GetPointValue returns the ball's snooker value: 1 for a red, 2 to 7 for the colours, otherwise 0.
func (b Ball) GetPointValue() int {
	switch {
	case Reds.HasBall(b):
		return 1
	case Colours.HasBall(b):
		return int(b-Yellow) + 2
	}
	return 0
}

// BallSet is a bit set of balls. In JSON it is a list of their names.
type BallSet uint64

// Predefined sets of balls.
const (
	SolidBalls  BallSet = (1<<7 - 1) << 1
	StripeBalls BallSet = (1<<7 - 1) << 9
	Colours     BallSet = (1<<6 - 1) << Yellow
	Reds        BallSet = (1<<15 - 1) << Red1
)

// ToSet returns the set that contains only b, or the empty set for NoBall.
func (b Ball) ToSet() BallSet { return 1 << b &^ 1 }

// HasBall reports whether b is in the set.
func (s BallSet) HasBall(ball Ball) bool { return s&ball.ToSet() != 0 }

// Len returns the number of balls in the set.
func (s BallSet) Len() int { return bits.OnesCount64(uint64(s)) }

// FindLowest returns the lowest-numbered ball or the lowest-valued colour, or NoBall if the set is empty.
func (s BallSet) FindLowest() Ball { return Ball(bits.TrailingZeros64(uint64(s)) % 64) }

func (s BallSet) findHighest() Ball { return Ball(max(bits.Len64(uint64(s)), 1) - 1) }

// All yields the balls, lowest first.
func (s BallSet) All() iter.Seq[Ball] {
	return func(yield func(Ball) bool) {
		for remaining := s; remaining != 0 && yield(remaining.FindLowest()); {
			remaining &= remaining - 1
		}
	}
}

// MarshalJSON writes a list of names.
func (s BallSet) MarshalJSON() ([]byte, error) { return json.Marshal(ListNames(s.All())) }

// UnmarshalJSON reads a list of names.
func (s *BallSet) UnmarshalJSON(data []byte) error {
	var balls []Ball
	err := json.Unmarshal(data, &balls)
	*s = 0
	for _, ball := range balls {
		*s |= ball.ToSet()
	}
	return err
}
