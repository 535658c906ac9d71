package rules

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestCheckPlacementRejectsTouchingPosition(t *testing.T) {
	for game, zone := range map[Game]PlacementZone{Casual: Anywhere, Bar: HeadThird, EightBall: Kitchen, NineBall: Anywhere, Snooker: InD} {
		fixture := newRackedFixture(t, game, Options{}).setBallInHand(zone)
		ball := Point{X: 0.6, Y: fixture.table.Width/2 + 0.1}
		fixture.Balls.PutBall(fixture.GetTargets().FindLowest(), ball)
		for gap, expectedLegal := range map[float64]bool{0: false, 0.00009: false, 0.00011: true} {
			if err := fixture.CheckPlacement(fixture.State, Point{X: ball.X - fixture.ballDiameter - gap, Y: ball.Y}); (err == nil) != expectedLegal {
				t.Errorf("%s, gap %v: error %v, expected legal=%t", game, gap, err, expectedLegal)
			}
		}
	}
}

func TestSuggestedPlacementsTouchNoBallAfterRounding(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for game, zone := range map[Game]PlacementZone{Casual: Anywhere, Bar: HeadThird, EightBall: Kitchen, NineBall: Anywhere, Snooker: InD} {
		fixture := newRackedFixture(t, game, Options{}).setBallInHand(zone)
		centre := *fixture.Prompt(fixture.State).DefaultPlacement
		for range 40 {
			for objectBall := range fixture.GetObjectBalls().All() {
				target := Point{X: centre.X + 0.06*random.NormFloat64(), Y: centre.Y + 0.06*random.NormFloat64()}
				fixture.Balls.PutBall(objectBall, fixture.findNearestFreePoint(&fixture.Balls, fixture.GetObjectBalls()&^objectBall.ToSet(), fixture.GetPlacementRegion(Anywhere), target))
			}
			ball := fixture.getPosition(fixture.GetObjectBalls().FindLowest())
			fixture.Balls.GetBall(Cue).Point = offsetPoint(ball, fixture.ballDiameter+0.00011*random.Float64(), 360*random.Float64())
			for _, position := range []Point{*fixture.Prompt(fixture.State).DefaultPlacement, fixture.FindNearestPlacement(fixture.State, offsetPoint(ball, fixture.ballDiameter, 360*random.Float64()))} {
				rounded := Point{X: math.Round(position.X*1e4) / 1e4, Y: math.Round(position.Y*1e4) / 1e4}
				if err := fixture.CheckPlacement(fixture.State, rounded); err != nil || fixture.Balls.findBallsWithin(rounded, fixture.ballDiameter+maxTouchingGap, fixture.GetObjectBalls()) != 0 {
					t.Fatalf("%s: %v touches a ball or is rejected: %v", game, rounded, err)
				}
			}
		}
	}
}
