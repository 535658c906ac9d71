package rules

import (
	"strings"
	"testing"

	"github.com/baize-billiards/baize/physics"
)

func TestRackIsDeterministicLegalAndTight(t *testing.T) {
	for _, game := range []Game{Casual, Bar, EightBall, NineBall, Snooker} {
		fixture, seenLayouts := newRackedFixture(t, game, Options{}), map[BallLayout]bool{}
		for seed := range uint64(200) {
			fixture.State = fixture.Rack(seed, Player(seed%2))
			if err := fixture.CheckState(fixture.State); err != nil || fixture.State != fixture.Rack(seed, Player(seed%2)) || seenLayouts[fixture.Balls] {
				t.Fatalf("%s rack %d is invalid, nondeterministic or a duplicate: %v", game, seed, err)
			}
			seenLayouts[fixture.Balls] = true
			pack, frozenContactCount := fixture.GetObjectBalls()&^Colours, 0
			for ball := range pack.All() {
				if fixture.Balls.findBallsWithin(fixture.getPosition(ball), fixture.ballDiameter+0.0005, pack).Len() < 3 {
					t.Fatalf("%s rack %d: ball %s has fewer than two neighbours within 0.5 mm", game, seed, ball)
				}
				frozenContactCount += fixture.Balls.findBallsWithin(fixture.getPosition(ball), fixture.ballDiameter+1e-9, pack).Len() - 1
			}
			expectEqual(t, "the frozen pairs, all in the first three rows", frozenContactCount/2, 9)
		}
	}
}

func TestRackPutsFixedPoolBallsInPosition(t *testing.T) {
	fixture, nineBallFixture := newRackedFixture(t, EightBall, Options{}), newRackedFixture(t, NineBall, Options{})
	for seed := range uint64(100) {
		fixture.State, nineBallFixture.State = fixture.Rack(seed, 0), nineBallFixture.Rack(seed, 0)
		backRowX := footSpotX + 4*rowPitch*poolBallDiameter
		corners := fixture.Balls.findBallsWithin(Point{X: backRowX, Y: longStringY + 2*poolBallDiameter}, 0.002, fixture.GetObjectBalls()) |
			fixture.Balls.findBallsWithin(Point{X: backRowX, Y: longStringY - 2*poolBallDiameter}, 0.002, fixture.GetObjectBalls())
		expectEqual(t, "the corners' solids and stripes", [2]int{(corners & SolidBalls).Len(), (corners & StripeBalls).Len()}, [2]int{1, 1})
		fixture.expectBallAt(eight, Point{X: footSpotX + 2*rowPitch*poolBallDiameter, Y: longStringY})
		nineBallFixture.expectBallAt(nine, Point{X: footSpotX, Y: longStringY})
		nineBallFixture.expectBallAt(1, Point{X: footSpotX - 2*rowPitch*poolBallDiameter, Y: longStringY})
	}
}

func newResizedTable(tb testing.TB, name string, length, width float64) *physics.Table {
	tb.Helper()
	spec, err := physics.Standard(name)
	if err != nil {
		tb.Fatal(err)
	}
	spec.Length, spec.Width = length, width
	table, err := physics.NewTable(spec)
	if err != nil {
		tb.Fatal(err)
	}
	return table
}

func TestNewRejectsUnsuitableTable(t *testing.T) {
	for expectedText, table := range map[string]*physics.Table{
		"needs a table with pockets": newResizedTable(t, "carom", 3, 1.5),
		"no room":                    newResizedTable(t, "pool-7ft", 0.8, 0.5),
	} {
		for _, game := range []Game{Casual, Snooker} {
			if _, err := New(game, table, Options{}); err == nil || !strings.Contains(err.Error(), expectedText) {
				t.Errorf("%s: got error %v, expected one containing %q", game, err, expectedText)
			}
		}
	}
}
