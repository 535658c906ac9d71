package rules

import (
	"math"
	"testing"

	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/physics"
)

// Dimensions of the 9 ft table, in metres.
const (
	poolBallDiameter, poolBallRadius = 0.05715, 0.028575
	headStringX, footSpotX           = 0.635, 1.905
	longStringY                      = 0.635
)

var distantEightPosition = Point{X: 2.2, Y: 1.1}

func TestKitchenBallFoulUnlessCueBallCrossesHeadStringFirst(t *testing.T) {
	newKitchenFixture := func(ballOnePosition Point) *gameFixture {
		return newMidgameFixture(t, Casual, ballPositions{1: ballOnePosition, eight: distantEightPosition}).setBallInHand(Kitchen)
	}

	fixture := newKitchenFixture(Point{X: 0.3, Y: 0.4}).playMove(newShotMove(1.5, -90).withPlacement(0.3, 0.7).withBackspin()).expectFoul(KitchenBall)
	expectEqual(t, "the rule", fixture.lastRuling.Rule(), "WPA 3.11")
	expectEqual(t, "the penalty", fixture.InHand, Anywhere)

	newKitchenFixture(Point{X: 0.15, Y: 0.4}).playMove(newShotMove(3, 0).withPlacement(0.5, 0.4)).expectFoul(NoFoul)                       // off the foot rail and back
	newKitchenFixture(Point{X: headStringX, Y: 0.4}).playMove(newShotMove(3, 0).withPlacement(0.4, 0.4).withBackspin()).expectFoul(NoFoul) // a ball on the string is outside
	newKitchenFixture(Point{X: headStringX - 0.001, Y: 0.4}).playMove(newShotMove(3, 0).withPlacement(0.4, 0.4)).expectFoul(KitchenBall)
	newKitchenFixture(Point{X: 1.5, Y: 0.4}).playMove(newShotMove(0.3, 90).withPlacement(0.3, 0.7)).expectFoul(NoHit)
}

func TestJudgeDetectsMasseCrossingHeadStringBetweenEvents(t *testing.T) {
	fixture := newMidgameFixture(t, Casual, ballPositions{1: {X: 0.3, Y: 0.6}, eight: distantEightPosition}).setBallInHand(Kitchen)
	events := []physics.Event{
		{Kind: physics.Strike, Pos: fixture.table.Rest(0.55, 0.6).Pos},
		{Kind: physics.BallHit, T: 1.4, Other: 1, Pos: fixture.table.Rest(0.3+poolBallDiameter, 0.6).Pos, OtherPos: fixture.table.Rest(0.3, 0.6).Pos},
		{Kind: physics.CushionHit, T: 2, Ball: 1, Cushion: 5, Pos: fixture.table.Rest(poolBallRadius, 0.6).Pos, Speed: 1},
	}
	// At a deceleration of 2 m/s² the ball reverses after speed²/4 metres, and the head string is 85 mm away.
	for speed, foul := range map[float64]Foul{0.57: KitchenBall, 0.59: NoFoul} {
		slide := physics.Segment{End: 1, Pos: events[0].Pos, Vel: geom.Vec{X: speed}, Acc: geom.Vec{X: -2}}
		_, fixture.lastRuling = fixture.Judge(fixture.State, newShotMove(3, 0).withPlacement(0.55, 0.6), &physics.Result{Events: events, Segments: []physics.Segment{slide}})
		fixture.expectFoul(foul)
	}
}

func TestBallInHandOutsideKitchenAllowsBackwardShot(t *testing.T) {
	balls := ballPositions{1: {X: 0.3, Y: 0.4}, eight: {X: 1.7, Y: 0.8}}
	newMidgameFixture(t, Bar, balls).setBallInHand(HeadThird).playMove(newShotMove(1.5, 180).withPlacement(0.6, 0.4).withBackspin()).expectFoul(NoFoul)
	newMidgameFixture(t, Casual, balls).setBallInHand(Anywhere).playMove(newShotMove(1.5, 180).withPlacement(0.6, 0.4).withBackspin()).expectFoul(NoFoul)
}

func TestSpotRequestSpotsKitchenTargetNearestHeadString(t *testing.T) {
	fixture := newMidgameFixture(t, EightBall, ballPositions{1: {X: 0.2, Y: 0.3}, 2: {X: 0.5, Y: 0.9}, 9: {X: 0.6, Y: 0.2}, 10: {X: 1.5, Y: 0.3}, eight: distantEightPosition}).setBallInHand(Kitchen)
	fixture.expectMoveError(Move{Spot: true}, "no ball may be spotted")
	fixture.Groups = [2]Group{Solids, Stripes}
	expectEqual(t, "the offer", fixture.Prompt(fixture.State).SpotLabel.String(), "Spot the 2")
	fixture.playMove(Move{Spot: true}).expectBallAt(2, Point{X: footSpotX, Y: longStringY})
	expectEqual(t, "the turn", fixture.Turn, 0)
	expectEqual(t, "the ball in hand", fixture.InHand, Kitchen)
	fixture.expectMoveError(Move{Spot: true}, "no ball may be spotted")
}

func TestRailContactOfFrozenBallRequiresLeavingAndReturning(t *testing.T) {
	playSoftShot := func(gap float64) *gameFixture {
		return newMidgameFixture(t, Casual, ballPositions{Cue: {X: 0.9, Y: 0.25}, 1: {X: 0.9, Y: poolBallRadius + gap}, eight: distantEightPosition}).playMove(newShotMove(0.2, -90))
	}
	playSoftShot(0).expectFoul(NoRail)
	playSoftShot(0.003).expectFoul(NoFoul)

	// Synthetic events: first only the immediate cushion contact, then a second hit that returns the 1 to the cushion.
	fixture := newMidgameFixture(t, Casual, ballPositions{Cue: {X: 0.9, Y: 0.25}, 1: {X: 0.9, Y: poolBallRadius}, eight: distantEightPosition})
	rc := fixture.acquireContext(&fixture.State, &Move{})
	cue, ballOnePosition := fixture.table.Rest(0.9, poolBallRadius+poolBallDiameter).Pos, fixture.table.Rest(0.9, poolBallRadius).Pos
	events := []physics.Event{
		{Kind: physics.Strike, Pos: fixture.table.Rest(0.9, 0.25).Pos},
		{Kind: physics.BallHit, T: 0.1, Other: 1, Pos: cue, OtherPos: ballOnePosition},
		{Kind: physics.CushionHit, T: 0.1, Ball: 1, Pos: ballOnePosition, Speed: 1},
	}
	rc.analyzeEvents(physics.Shot{}, &physics.Result{Events: events})
	expectEqual(t, "a rail at once", rc.hasRailAfterHit, false)
	rc = fixture.acquireContext(&fixture.State, &Move{})
	rc.analyzeEvents(physics.Shot{}, &physics.Result{Events: append(events,
		physics.Event{Kind: physics.BallHit, T: 0.12, Other: 1, Pos: fixture.table.Rest(0.9, 0.01+poolBallRadius+poolBallDiameter).Pos, OtherPos: fixture.table.Rest(0.9, 0.01+poolBallRadius).Pos},
		physics.Event{Kind: physics.CushionHit, T: 0.15, Ball: 1, Pos: ballOnePosition, Speed: 0.3},
	)})
	expectEqual(t, "a rail on returning", rc.hasRailAfterHit, true)
}

func TestRailContactOfFrozenBallCountsOnAnotherRail(t *testing.T) {
	fixture := newMidgameFixture(t, Casual, ballPositions{Cue: {X: 0.5, Y: 0.1}, 1: {X: 0.9, Y: poolBallRadius}, eight: distantEightPosition})
	fixture.playMove(newShotMove(3, computeAim(fixture.getPosition(Cue), fixture.getPosition(1)))).expectFoul(NoFoul)
}

func TestTouchingBallCountsAsHitOnlyWhenShotInto(t *testing.T) {
	newTouchingFixture := func() *gameFixture {
		return newMidgameFixture(t, Casual, ballPositions{Cue: {X: 1, Y: 0.5}, 1: {X: 1 + poolBallDiameter, Y: 0.5}, eight: distantEightPosition})
	}
	newTouchingFixture().playMove(newShotMove(2, 0)).expectFoul(NoFoul)
	newTouchingFixture().playMove(newShotMove(0.6, 100)).expectFoul(NoHit)
}

func TestDoubleHitIsCalledOnFullHitAtCloseRange(t *testing.T) {
	newCloseFixture := func(gap float64) *gameFixture {
		return newMidgameFixture(t, Casual, ballPositions{Cue: {X: 1, Y: 0.5}, 1: {X: 1 + poolBallDiameter + gap, Y: 0.5}, eight: distantEightPosition})
	}
	newCloseFixture(0.002).playMove(newShotMove(2, 0)).expectFoul(DoubleHit)
	newCloseFixture(0.002).playMove(newShotMove(1, 66)).expectFoul(NoFoul)
	newCloseFixture(0.02).playMove(newShotMove(2, 0)).expectFoul(NoFoul)
}

func TestSplitHitFavoursShooter(t *testing.T) {
	playSplitHit := func(ownBallOffset float64) *gameFixture {
		fixture := newMidgameFixture(t, Casual, ballPositions{Cue: {X: 1, Y: 0.5}, 1: {X: 1.3 + ownBallOffset, Y: 0.46}, 9: {X: 1.3, Y: 0.54}, eight: distantEightPosition})
		fixture.Groups = [2]Group{Solids, Stripes}
		return fixture.playMove(newShotMove(2, 0))
	}
	playSplitHit(0.00002).expectFoul(NoFoul)
	report := playSplitHit(0.002).expectFoul(WrongBall).lastRuling.BuildReport()
	expectEqual(t, "the balls in contact", report.Contact.Balls, Cue.ToSet()|Ball(9).ToSet())
	if contact := report.Contact; contact.Time < 0.05 || contact.Time > 0.2 || math.Abs(computeDistance(Point{X: contact.X, Y: contact.Y}, Point{X: 1.3, Y: 0.54})-poolBallRadius) > 1e-4 {
		t.Errorf("got contact %+v, expected one on the surface of the 9 at about 0.1 s", contact)
	}
}

func TestSpotOnLongStringUsesFreePointNearestFootSpot(t *testing.T) {
	spotNine := func(balls ballPositions) *gameFixture {
		balls[nine] = Point{X: 1, Y: 1}
		fixture := newMidgameFixture(t, NineBall, balls)
		fixture.CanPushOut = true
		return fixture.describeTurn("push", "pot 9")
	}
	cue := Point{X: 0.3, Y: 0.3}
	spotNine(ballPositions{Cue: cue}).expectBallAt(nine, Point{X: footSpotX, Y: longStringY})
	spotNine(ballPositions{Cue: cue, 1: {X: footSpotX - 0.01, Y: longStringY}}).expectBallAt(nine, Point{X: footSpotX - 0.01 + poolBallDiameter, Y: longStringY})
	spotNine(ballPositions{Cue: cue, 1: {X: footSpotX, Y: longStringY + 0.01}}).expectBallAt(nine, Point{X: footSpotX + math.Sqrt(poolBallDiameter*poolBallDiameter-0.0001), Y: longStringY})
	spotNine(ballPositions{Cue: {X: footSpotX, Y: longStringY}}).expectBallAt(nine, Point{X: footSpotX + poolBallDiameter + clearanceGap, Y: longStringY})

	lineWithGaps := ballPositions{Cue: cue, 1: {X: footSpotX, Y: longStringY}, 2: {X: footSpotX + 0.1, Y: longStringY}, 3: {X: footSpotX + 0.25, Y: longStringY}}
	spotNine(lineWithGaps).expectBallAt(nine, Point{X: footSpotX + 0.1 + poolBallDiameter, Y: longStringY})

	fullLine := ballPositions{Cue: cue}
	for ball := range Ball(7) {
		fullLine[1+ball] = Point{X: footSpotX + 0.1*float64(ball), Y: longStringY}
	}
	spotNine(fullLine).expectBallAt(nine, Point{X: footSpotX - poolBallDiameter, Y: longStringY})
}

func TestBarSpotsOffTableBallsLowestFirst(t *testing.T) {
	fixture := newMidgameFixture(t, Bar, ballPositions{Cue: {X: 0.3, Y: 0.3}, 12: {X: 0.5, Y: 0.5}, 3: {X: 0.7, Y: 0.5}, eight: {X: 1, Y: 0.8}}).describeTurn("hit 12", "off 12", "off 3")
	fixture.expectBallAt(3, fixture.footSpot)
	fixture.expectBallAt(12, Point{X: fixture.footSpot.X + poolBallDiameter, Y: fixture.footSpot.Y})
}

func TestThreeBallBreakCountsBallsPastHeadString(t *testing.T) {
	legalBreakCount := 0
	for seed := range uint64(60) {
		fixture := newRackedFixture(t, NineBall, Options{ThreeBallBreak: true})
		fixture.State = fixture.Rack(seed, 0)
		result, err := fixture.Play(fixture.sim, fixture.State, 0, newShotMove(3+float64(seed%6), 0).withPlacement(0.6, longStringY))
		if err != nil {
			t.Fatal(err)
		}
		if result.State.WasFoul {
			continue
		}
		qualifyingBalls := result.Ruling.Potted
		for _, segment := range result.Result.Segments {
			if segment.Pos.X < headStringX {
				qualifyingBalls |= fixture.Balls[segment.Ball].ID.ToSet() & ballsOneToNine
			}
		}
		expectEqual(t, "a pending choice", result.State.Choices != 0, qualifyingBalls.Len() < 3)
		if qualifyingBalls.Len() >= 3 {
			legalBreakCount++
		}
	}
	if legalBreakCount < 5 || legalBreakCount > 50 {
		t.Errorf("got %d legal breaks of 60, expected 5 to 50 to cover both outcomes", legalBreakCount)
	}
}

func TestPromptWarnsNineBallPlayerOnTwoFouls(t *testing.T) {
	fixture := newRackedFixture(t, NineBall, Options{}).describeTurn().describeTurn("hit 1", "rail 1").describeTurn()
	expectEqual(t, "the opponent's warning", fixture.Prompt(fixture.State).Warning.String(), "")
	fixture.describeTurn("hit 1", "rail 1")
	expectEqual(t, "the warning", fixture.Prompt(fixture.State).Warning.String(), "You are on two fouls. A third in a row loses.")
	expectEqual(t, "the winner after time runs out", fixture.playMove(Move{Timeout: true}).Winner, 1)
}

func TestRuleCitesSlowPlayForATimeout(t *testing.T) {
	for game, expected := range map[Game]string{Casual: "WPA 3.14", EightBall: "WPA 3.14", NineBall: "WPA 3.14", Snooker: "WPBSA Section 3, Rule 11", Bar: ""} {
		for _, opening := range []bool{true, false} {
			fixture := newRackedFixture(t, game, Options{})
			if fixture.IsOpeningShot = opening; fixture.playMove(Move{Timeout: true}).lastRuling.Rule() != expected {
				t.Errorf("%s, opening=%t: rule %q, expected %q", game, opening, fixture.lastRuling.Rule(), expected)
			}
		}
	}
}
