package rules

import (
	"math"
	"testing"

	"github.com/baize-billiards/baize/physics"
)

const caromBallDiameter = 0.0615

var caromHeadSpot, caromCentreSpot, caromFootSpot = Point{X: 0.71, Y: 0.71}, Point{X: 1.42, Y: 0.71}, Point{X: 2.13, Y: 0.71}

func TestRackThreeCushionPutsOpenerBesideOtherCueBall(t *testing.T) {
	fixture := newRackedFixture(t, ThreeCushion, Options{})
	for breaker, balls := range [][2]Ball{{White, Yellow}, {White, Yellow}} {
		fixture.State = fixture.Rack(3, Player(breaker))
		expectEqual(t, "the striker", fixture.GetStrikerBall(), balls[0])
		fixture.expectBallAt(Red, caromFootSpot)
		fixture.expectBallAt(balls[1], caromHeadSpot)
		fixture.expectBallAt(balls[0], Point{X: 0.71, Y: 0.71 + math.Copysign(0.1825, fixture.getPosition(balls[0]).Y-0.71)})
	}
}

func TestBuildReportListsEachCushionOfPoint(t *testing.T) {
	pointCount := 0
	for aim := range 720 {
		fixture := newMidgameFixture(t, ThreeCushion, ballPositions{White: {X: 0.7, Y: 0.5}, Red: {X: 0.9, Y: 0.6}, Yellow: {X: 0.2, Y: 0.2}}).playMove(newShotMove(3, 10+float64(aim)/20))
		if fixture.Score[0] == 0 {
			continue
		}
		pointCount++
		if report := fixture.lastRuling.BuildReport(); report.CushionCount < 3 || len(report.CushionTimes) != report.CushionCount || fixture.Turn != 0 {
			t.Fatalf("after a point: got turn %d and report %+v, expected turn 0 and at least 3 cushions, each with a time", fixture.Turn, report)
		}
	}
	if pointCount == 0 {
		t.Error("got no scoring aim, expected at least one")
	}
}

func TestThreeCushionFoulOnStrokeIntoTouchingBallOrCushion(t *testing.T) {
	touchingRed := ballPositions{White: {X: 1, Y: 0.4}, Red: {X: 1 + caromBallDiameter, Y: 0.4}, Yellow: {X: 2, Y: 1}}
	newMidgameFixture(t, ThreeCushion, touchingRed).playMove(newShotMove(1, 30)).expectFoul(PushStroke)
	newMidgameFixture(t, ThreeCushion, touchingRed).playMove(newShotMove(1, 100)).expectFoul(NoFoul)

	inCorner := ballPositions{White: {X: caromBallDiameter / 2, Y: caromBallDiameter / 2}, Red: {X: 1, Y: 1}, Yellow: {X: 2, Y: 1}}
	for aim, foul := range map[float64]Foul{-20: IntoCushion, 110: IntoCushion, 30: NoFoul} {
		newMidgameFixture(t, ThreeCushion, inCorner).playMove(newShotMove(1, aim)).expectFoul(foul)
	}
}

func TestSpotRequestSpotsTouchingCaromBalls(t *testing.T) {
	fixture := newMidgameFixture(t, ThreeCushion, ballPositions{White: {X: 1, Y: 0.4}, Yellow: {X: 1, Y: 0.4 + caromBallDiameter}, Red: {X: 2.5, Y: 1}})
	expectEqual(t, "the offer", fixture.Prompt(fixture.State).SpotLabel.String(), "Spot the yellow and the white")
	fixture.playMove(Move{Spot: true})
	fixture.expectBallAt(White, caromHeadSpot)
	fixture.expectBallAt(Yellow, caromCentreSpot)
	fixture.expectBallAt(Red, Point{X: 2.5, Y: 1})
	fixture.expectMoveError(Move{Spot: true}, "no ball may be spotted")
}

func TestSpotCaromBallsUsesSpotOfBlockingBall(t *testing.T) {
	driveOffTable := func(ballName string, balls ballPositions) *gameFixture {
		return newMidgameFixture(t, ThreeCushion, balls).describeTurn("off " + ballName)
	}
	clearOfSpots := ballPositions{White: {X: 0.3, Y: 0.3}, Yellow: {X: 0.5, Y: 0.3}, Red: {X: 0.7, Y: 0.3}}
	driveOffTable("white", clearOfSpots).expectBallAt(White, caromCentreSpot)
	driveOffTable("yellow", clearOfSpots).expectBallAt(Yellow, caromHeadSpot)
	driveOffTable("red", ballPositions{White: {X: 2.15, Y: 0.72}, Yellow: {X: 0.5, Y: 0.3}, Red: {X: 0.7, Y: 0.3}}).expectBallAt(Red, caromCentreSpot)
	driveOffTable("red", ballPositions{White: {X: 2.15, Y: 0.72}, Yellow: caromCentreSpot, Red: {X: 0.7, Y: 0.3}}).expectBallAt(Red, caromHeadSpot)
}

func TestThreeCushionTreatsPottedBallAsOffTable(t *testing.T) {
	fixture := newMidgameFixture(t, ThreeCushion, ballPositions{White: {X: 0.3, Y: 0.3}, Yellow: {X: 1, Y: 1}, Red: {X: 2, Y: 1}})
	fixture.Referee = newTestReferee(t, ThreeCushion, physics.DefaultTable, Options{})
	fixture.playMove(newShotMove(1, -135)).expectFoul(BallOff).expectBallAt(White, Point{X: 1.27, Y: 0.635})
}

func TestOpeningStrokeIsAFoulUnlessItHitsTheRedDirectly(t *testing.T) {
	rack := newRackedFixture(t, ThreeCushion, Options{})
	white := rack.getPosition(White)
	for aim, expectedFoul := range map[float64]bool{computeAim(white, caromFootSpot): false, computeAim(white, caromHeadSpot): true, 180: true} {
		fixture := newRackedFixture(t, ThreeCushion, Options{})
		warning := fixture.previewMove(newShotMove(2, aim)).Warning
		if fixture.playMove(newShotMove(2, aim)); fixture.WasFoul != expectedFoul || (warning.String() != "") != expectedFoul || expectedFoul && fixture.lastRuling.Rule() != "UMB Article 23" {
			t.Errorf("aim %v: warning %q and ruling %q (%s), expected foul=%t", aim, warning, fixture.lastRuling.Reason(), fixture.lastRuling.Rule(), expectedFoul)
		}
	}
}

func TestOpeningSideCanBeChangedOnce(t *testing.T) {
	for seed := range uint64(4) {
		fixture := newRackedFixture(t, ThreeCushion, Options{})
		fixture.State = fixture.Rack(seed, Player(seed%2))
		expected, expectedLabel := Point{X: 0.71, Y: 1.42 - fixture.getPosition(White).Y}, "Open from the left"
		if expected.Y < 0.71 {
			expectedLabel = "Open from the right"
		}
		if label := fixture.Prompt(fixture.State).SpotLabel; label.String() != expectedLabel {
			t.Fatalf("seed %d: label %q, expected %q", seed, label, expectedLabel)
		}
		if fixture.playMove(Move{Spot: true}); !isWithin(fixture.getPosition(White), expected, 1e-9) || !fixture.IsOpeningShot || fixture.Turn != Player(seed%2) || fixture.Prompt(fixture.State).SpotLabel.String() != "" {
			t.Errorf("seed %d: white at %v with %+v, expected %v and no further request", seed, fixture.getPosition(White), fixture.GameStatus, expected)
		}
	}
}
