package rules

import (
	"math"
	"strings"
	"testing"

	"github.com/baize-billiards/baize/geom"
)

// computeAimForCut returns the aim that cuts a ball at +x, gap metres from the cue ball, by cutDegrees.
func computeAimForCut(diameter, gap, cutDegrees float64) float64 {
	return geom.ToDegrees(math.Asin(diameter / (diameter + gap) * math.Sin(geom.ToRadians(cutDegrees))))
}

func offsetPoint(origin Point, distance, degrees float64) Point {
	return origin.ToVec().AddScaled(geom.NewDirection(degrees), distance).ToPoint()
}

func TestDoubleHitIsExcusedOnlyFrom70Degrees(t *testing.T) {
	const gap = 0.001
	for game, balls := range map[Game][3]Ball{
		Casual: {Cue, 1, eight}, EightBall: {Cue, 1, eight}, NineBall: {Cue, 1, nine}, Snooker: {Cue, Red1, Black}, ThreeCushion: {White, Red, Yellow},
	} {
		for _, testCase := range []struct {
			cut, elevation float64
			expectedFoul   bool
		}{{0, 0, true}, {47, 0, true}, {68, 0, true}, {72, 0, false}, {0, 50, true}, {0, 75, false}} {
			fixture := newMidgameFixture(t, game, ballPositions{balls[0]: {X: 1, Y: 0.5}, balls[2]: {X: 2.2, Y: 1.1}})
			fixture.Balls.PutBall(balls[1], Point{X: 1 + fixture.ballDiameter + gap, Y: 0.5})
			move := newShotMove(1, computeAimForCut(fixture.ballDiameter, gap, testCase.cut))
			move.Shot.Elevation, move.Safety = testCase.elevation, game == EightBall
			warning := fixture.previewMove(move).Warning
			if fixture.playMove(move); (fixture.lastRuling.Foul == DoubleHit) != testCase.expectedFoul || strings.Contains(warning.String(), "so close") != testCase.expectedFoul {
				t.Errorf("%s, %+v: foul %s with warning %q", game, testCase, fixture.lastRuling.Foul, warning)
			}
		}
	}
}

func TestDoubleHitOnASecondBallIsNotExcusedByGrazingTheFirst(t *testing.T) {
	cue := Point{X: 1, Y: 0.5}
	fixture := newMidgameFixture(t, Casual, ballPositions{Cue: cue, 1: offsetPoint(cue, poolBallDiameter+0.0002, 78), 2: offsetPoint(cue, poolBallDiameter+0.004, 0), eight: distantEightPosition})
	if fixture.playMove(newShotMove(2, 0)); fixture.lastRuling.Foul != DoubleHit || fixture.lastRuling.Contact.Other != 2 {
		t.Errorf("ruling %q, expected a double hit on the 2", fixture.lastRuling.Reason())
	}
}

func TestPushStrokePenaltyIsTheHighestBallPushed(t *testing.T) {
	cue := Point{X: 2, Y: 0.4}
	for _, gap := range []float64{0, 0.002} {
		for _, aim := range []float64{-15, 0, 15} {
			fixture := newSnookerFixture(t, ballPositions{Cue: cue, Red1: offsetPoint(cue, snookerBallDiameter+gap, -35), Black: offsetPoint(cue, snookerBallDiameter+gap, 35)})
			warning := fixture.previewMove(newShotMove(0.5, aim)).Warning
			if fixture.playMove(newShotMove(0.5, aim)); fixture.Score != [2]int{0, 7} || !strings.Contains(warning.String(), "the black") || !strings.Contains(fixture.lastRuling.Reason(), "the black") {
				t.Errorf("gap %v, aim %v: warning %q and ruling %q, expected 7 points for the black", gap, aim, warning, fixture.lastRuling.Reason())
			}
		}
	}
}

func TestPushStrokeExcludesATouchingBallHitAfterARebound(t *testing.T) {
	fixture := newSnookerFixture(t, ballPositions{Cue: {X: 2, Y: 0.3}, Red1: {X: 2, Y: 0.3 + snookerBallDiameter}})
	move := newShotMove(0.8, -90)
	if fixture.playMove(move); fixture.lastRuling.Foul != NoFoul || fixture.getPosition(Red1).Y < 0.36 {
		t.Errorf("ruling %q with the red at %v, expected a legal hit", fixture.lastRuling.Reason(), fixture.getPosition(Red1))
	}
}

func TestCushionPushIsAFoulInThreeCushion(t *testing.T) {
	for _, testCase := range []struct {
		gap, aim     float64
		expectedFoul bool
	}{{0.0005, -90, true}, {0.004, -25, true}, {0.004, -15, false}, {0.0005, 30, false}, {0.008, -90, false}} {
		fixture := newMidgameFixture(t, ThreeCushion, ballPositions{White: {X: 1, Y: caromBallDiameter/2 + testCase.gap}, Red: {X: 2, Y: 1}, Yellow: {X: 2.5, Y: 1}})
		warning := fixture.previewMove(newShotMove(1.5, testCase.aim)).Warning
		if fixture.playMove(newShotMove(1.5, testCase.aim)); fixture.WasFoul != testCase.expectedFoul || (warning.String() != "") != testCase.expectedFoul {
			t.Errorf("%+v: warning %q and ruling %q", testCase, warning, fixture.lastRuling.Reason())
		}
	}
}
