package coach

import (
	"math"
	"strings"
	"testing"

	"github.com/baize-billiards/baize/bot"
	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

func TestReviewShotReportsTheCostOfASafetyInsteadOfAnEasyPot(t *testing.T) {
	// The 1 and the 8 hang over pockets. The player taps the 1 to the cushion, which leaves the opponent nothing.
	s := createFixture(t, rules.EightBall, ballPositions{rules.Cue: {X: 0.4, Y: 0.3}, 1: {X: 0.2, Y: 0.15}, 8: {X: 0.15, Y: 1.12}, 9: {X: 2.5, Y: 0.635}})
	move := rules.Move{Shot: &physics.Shot{Speed: 0.5, Aim: -135}, Lift: true, Safety: true}
	r, err := ReviewShot(t.Context(), s.ref, Played{Before: s.state, Move: move}, bot.Club.Noise(), 1)
	if err != nil || !strings.HasPrefix(r.Summary.String(), "The safety worked") || r.Best-r.After < 0.15 {
		t.Fatalf("the position does not test the case: %+v, %v", r, err)
	}
	if r.Cost != r.Best-r.After || !hasFaultGrade(r) || r.Faults[0].Fault != WrongChoice {
		t.Errorf("cost %.2f, expected %.2f and the wrong choice: %s", r.Cost, r.Best-r.After, formatReview(r))
	}
}

func TestReviewShotIsUngradedWhenTheSearchFindsNothing(t *testing.T) {
	// Stripes enclose the player's only solid against the foot cushion, so no level stroke hits it first.
	const radius, footX = 0.028575, 2.54 - 0.028575
	balls := ballPositions{rules.Cue: {X: 0.5, Y: 0.6}, 1: {X: footX, Y: 0.635}, 8: {X: 1, Y: 1.1}}
	for i := range 4 {
		position := balls[1].ToVec().AddScaled(geom.NewDirection(90+60*float64(i)), 2.02*radius)
		balls[rules.Ball(9+i)] = rules.Point{X: position.X, Y: position.Y}
	}
	r := createFixture(t, rules.Casual, balls).reviewShot(physics.Shot{Speed: 0.3})
	if r.Grade != GradeUngraded || strings.Contains(r.Advice.String(), "Unlucky") || strings.Contains(r.Advice.String(), "nothing better") {
		t.Errorf("expected no grade, got %s", formatReview(r))
	}
}

func TestReviewShotNamesAimBeforeSpeedWhenTheAimIsFarOff(t *testing.T) {
	for _, game := range []rules.Game{rules.EightBall, rules.NineBall, rules.Snooker} {
		t.Run(game.String(), func(t *testing.T) {
			t.Parallel()
			s, call := createCutShot(t, game, 20)
			onLine := s.aimAtPot(physics.Shot{Speed: 1.8}, call)
			for turn := 25.0; turn < 340; turn += 66 {
				move := rules.Move{Shot: &physics.Shot{Speed: 0.7, Aim: onLine.Aim + turn}, Lift: true}
				if game == rules.EightBall {
					move.Call = call
				}
				r, err := ReviewShot(t.Context(), s.ref, Played{Before: s.state, Move: move}, bot.Club.Noise(), 1)
				if err != nil {
					t.Fatal(err)
				}
				if strings.Contains(r.Summary.String(), "hit no ball") && (!hasFaultGrade(r) || r.Faults[0].Fault != OffLine) {
					t.Errorf("%v° off: %s", math.Remainder(turn, 360), formatReview(r))
				}
			}
		})
	}
}
