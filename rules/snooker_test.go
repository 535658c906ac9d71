package rules

import (
	"maps"
	"math"
	"testing"

	"github.com/baize-billiards/baize/physics"
)

const snookerBallDiameter, centreLineY = 0.0525, 0.889

// newSnookerFixture returns a snooker fixture with balls at their positions, and the other colours on their spots.
func newSnookerFixture(t *testing.T, balls ballPositions) *gameFixture {
	t.Helper()
	positions := ballPositions{
		Yellow: {X: 0.737, Y: centreLineY - 0.292}, Green: {X: 0.737, Y: centreLineY + 0.292}, Brown: {X: 0.737, Y: centreLineY},
		Blue: {X: 1.7845, Y: centreLineY}, Pink: {X: 2.67675, Y: centreLineY}, Black: {X: 3.245, Y: centreLineY},
	}
	maps.Copy(positions, balls)
	return newMidgameFixture(t, Snooker, positions)
}

// newMinimalShot returns a shot that moves the cue ball about 1 mm toward baulk and hits nothing.
func newMinimalShot() Move { return newShotMove(0.012, 180) }

// getCornerDiagonalPoint returns the point offset metres from both cushions of the foot-right pocket. An aim of -45° from it enters the
// pocket.
func getCornerDiagonalPoint(offset float64) Point { return Point{X: 3.569 - offset, Y: offset} }

func TestRackSnookerPutsColoursOnSpots(t *testing.T) {
	fixture, spots := newRackedFixture(t, Snooker, Options{}), newSnookerFixture(t, nil)
	for colour := range Colours.All() {
		fixture.expectBallAt(colour, spots.getPosition(colour))
	}
	if gap := computeDistance(fixture.getPosition(Pink), fixture.getPosition(fixture.Balls.findBallsWithin(fixture.getPosition(Pink), 0.06, Reds).FindLowest())) - snookerBallDiameter; gap < maxTouchingGap || gap > 0.001 {
		t.Errorf("got %v m between the apex red and the pink, expected 0.1 to 1 mm", gap)
	}
	expectEqual(t, "the points remaining", fixture.ComputeRemainingPoints(), 147)
	fixture.describeTurn("hit red1", "pot red1")
	expectEqual(t, "the points remaining after a red", fixture.ComputeRemainingPoints(), 146)
	fixture.describeTurn("nominate blue", "hit blue", "pot blue")
	expectEqual(t, "the break, lead and points remaining", [3]int{fixture.VisitPoints, fixture.ComputeLead(), fixture.ComputeRemainingPoints()}, [3]int{6, 6, 139})
	fixture.describeTurn("hit red2")
	expectEqual(t, "the break and lead of the next player", [2]int{fixture.VisitPoints, fixture.ComputeLead()}, [2]int{0, -6})
}

func TestSpotColoursFallsBackToHighestFreeSpot(t *testing.T) {
	spots := newSnookerFixture(t, nil)
	fixture := newSnookerFixture(t, ballPositions{Cue: {X: 1, Y: 0.3}, Red1: spots.getPosition(Blue), Blue: {X: 2, Y: 0.3}, Pink: {X: 2.2, Y: 0.3}, Green: {X: 2.4, Y: 0.3}})
	fixture.describeTurn("hit red1", "pot blue").expectBallAt(Blue, spots.getPosition(Pink))

	// The green takes its own spot. The black, as the highest value, then takes the highest free spot.
	fixture = newSnookerFixture(t, ballPositions{
		Cue: {X: 1, Y: 0.3}, Red1: spots.getPosition(Black), Red1 + 1: spots.getPosition(Pink),
		Black: {X: 2, Y: 0.3}, Pink: {X: 2.2, Y: 0.3}, Green: {X: 2.4, Y: 0.3}, Yellow: {X: 2.6, Y: 0.3}, Brown: {X: 2.8, Y: 0.3},
	}).describeTurn("hit red1", "pot green", "pot pink", "pot black")
	fixture.expectBallAt(Green, spots.getPosition(Green))
	fixture.expectBallAt(Black, spots.getPosition(Brown))
	fixture.expectBallAt(Pink, spots.getPosition(Yellow))
}

func TestSpotColoursUsesNearestFreePointWhenAllSpotsAreOccupied(t *testing.T) {
	fixture := newSnookerFixture(t, ballPositions{Cue: {X: 1, Y: 0.3}, Red1: {X: 1.7845, Y: centreLineY}, Blue: {X: 2, Y: 0.3}})
	fixture.describeTurn("hit red1", "pot blue").expectBallAt(Blue, Point{X: 1.7845 + snookerBallDiameter + clearanceGap, Y: centreLineY})

	balls := ballPositions{Cue: {X: 1, Y: 0.3}, Black: {X: 2, Y: 0.3}}
	for i := range Ball(4) {
		balls[Red1+i] = Point{X: 3.245 + 0.09*float64(i), Y: centreLineY}
	}
	newSnookerFixture(t, balls).describeTurn("hit red1", "pot black").expectBallAt(Black, Point{X: 3.245 - snookerBallDiameter - clearanceGap, Y: centreLineY})
}

func TestSnookerTouchingBallRequiresPlayingAway(t *testing.T) {
	newTouchingFixture := func(ball Ball) *gameFixture {
		return newSnookerFixture(t, ballPositions{Cue: {X: 2, Y: 0.4}, Red1 + 1: {X: 2, Y: 1.4}, ball: {X: 2 + snookerBallDiameter, Y: 0.4}})
	}
	fixture := newTouchingFixture(Red1)
	expectEqual(t, "the prompt", fixture.Prompt(fixture.State).Text, "You are on a red. Touching ball: play away from a red.")
	fixture.playMove(newMinimalShot()).expectFoul(NoFoul)
	newTouchingFixture(Red1).playMove(newShotMove(1, computeAim(Point{X: 2, Y: 0.4}, Point{X: 1.7845, Y: centreLineY}))).expectFoul(NoFoul) // It may then hit the blue.
	expectEqual(t, "the penalty for a red", newTouchingFixture(Red1).playMove(newShotMove(0.5, 20)).expectFoul(PushStroke).Score, [2]int{0, 4})
	expectEqual(t, "the penalty for the pink", newTouchingFixture(Pink).playMove(newShotMove(0.5, 20)).expectFoul(PushStroke).Score, [2]int{0, 6})
	newTouchingFixture(Pink).playMove(newMinimalShot()).expectFoul(NoHit)
	newTouchingFixture(Pink).playMove(newShotMove(0.8, 90.5)).expectFoul(NoFoul)

	for colour, foul := range map[Ball]Foul{Pink: NoFoul, Blue: NoHit} {
		fixture = newTouchingFixture(Pink)
		fixture.IsOnColour = true
		fixture.playMove(newMinimalShot().withNominee(colour)).expectFoul(foul)
	}
}

func TestSimultaneousHitIsFoulUnlessBothBallsAreOn(t *testing.T) {
	newSplitHitFixture := func(ball Ball) *gameFixture {
		return newSnookerFixture(t, ballPositions{Cue: {X: 2, Y: 0.4}, Red1: {X: 2.3, Y: 0.36}, ball: {X: 2.3, Y: 0.44}})
	}
	newSplitHitFixture(Red1 + 1).playMove(newShotMove(0.4, 0)).expectFoul(NoFoul)
	fixture := newSplitHitFixture(Pink).playMove(newShotMove(0.4, 0)).expectFoul(SimultaneousHit)
	expectEqual(t, "the score", fixture.Score, [2]int{0, 6})
	expectEqual(t, "the choices", fixture.Choices, newChoiceSet(ChoosePlay, ChoosePass))
	fixture = newSplitHitFixture(Pink)
	fixture.HasFreeBall = true
	fixture.playMove(newShotMove(0.4, 0).withNominee(Pink)).expectFoul(NoFoul)
}

func TestJumpIsFoulInSnookerButNotInPool(t *testing.T) {
	jump := Move{Shot: &physics.Shot{Speed: 3, Elevation: 45}}
	fixture := newSnookerFixture(t, ballPositions{Cue: {X: 1.5, Y: 0.4}, Black: {X: 1.7, Y: 0.4}, Red1: {X: 2.9, Y: 0.4}}).playMove(jump).expectFoul(Jump)
	expectEqual(t, "the ball jumped", fixture.lastRuling.Contact.Other, Black)
	expectEqual(t, "the penalty", fixture.Score[1], 4)
	newSnookerFixture(t, ballPositions{Cue: {X: 1.5, Y: 0.4}, Red1: {X: 2.9, Y: 0.4}}).playMove(jump).expectFoul(NoFoul)
	newMidgameFixture(t, NineBall, ballPositions{Cue: {X: 0.5, Y: 0.4}, nine: {X: 0.7, Y: 0.4}, 1: {X: 1.9, Y: 0.4}}).playMove(jump).expectFoul(NoFoul)
}

func TestFreeBallIsAwardedWhenEveryTargetHasObstructedEdge(t *testing.T) {
	hasFreeBall := func(balls ballPositions) bool {
		balls[Cue] = Point{X: 1.5, Y: 0.4}
		return newSnookerFixture(t, balls).playMove(newMinimalShot()).HasFreeBall
	}
	red := Point{X: 2.5, Y: 0.4}
	expectEqual(t, "in full view", hasFreeBall(ballPositions{Red1: red}), false)
	expectEqual(t, "hidden", hasFreeBall(ballPositions{Red1: red, Pink: {X: 2, Y: 0.4}}), true)
	// At half the distance the path to an edge is 0.5 diameters off the centre line, so the blocking threshold is 1.5 diameters.
	expectEqual(t, "one edge hidden", hasFreeBall(ballPositions{Red1: red, Pink: {X: 2, Y: 0.4 + 1.48*snookerBallDiameter}}), true)
	expectEqual(t, "both edges just visible", hasFreeBall(ballPositions{Red1: red, Pink: {X: 2, Y: 0.4 + 1.52*snookerBallDiameter}}), false)
	expectEqual(t, "a colour behind the red", hasFreeBall(ballPositions{Red1: red, Pink: {X: 2.6, Y: 0.4}}), false)
	expectEqual(t, "another red in view", hasFreeBall(ballPositions{Red1: red, Pink: {X: 2, Y: 0.4}, Red1 + 1: {X: 1.5, Y: 1.5}}), false)
	expectEqual(t, "behind another red", hasFreeBall(ballPositions{Red1: red, Red1 + 1: {X: 2, Y: 0.4}}), false)
	expectEqual(t, "a red on the cushion", hasFreeBall(ballPositions{Red1: {X: 2.5, Y: snookerBallDiameter / 2}}), false)
}

func TestFreeBallInHandRequiresWholeDSnookered(t *testing.T) {
	hasFreeBall := func(pinkX float64) bool {
		fixture := newSnookerFixture(t, ballPositions{Cue: getCornerDiagonalPoint(0.2), Red1: {X: 2.9, Y: centreLineY}, Pink: {X: pinkX, Y: centreLineY}})
		return fixture.playMove(newShotMove(1, -45)).expectFoul(NoHit).HasFreeBall
	}
	expectEqual(t, "with the pink just before the red", hasFreeBall(2.84), true)
	expectEqual(t, "with the pink far before it", hasFreeBall(2), false)
}

func TestFreeBallTakesValueOfBallOn(t *testing.T) {
	newSnookeredFixture := func(target Ball) *gameFixture {
		fixture := newSnookerFixture(t, ballPositions{Cue: getCornerDiagonalPoint(0.5), Black: getCornerDiagonalPoint(0.3), target: getCornerDiagonalPoint(0.1)})
		fixture.playMove(newMinimalShot())
		fixture.Balls.PutBall(Cue, getCornerDiagonalPoint(0.5))
		return fixture
	}
	fixture := newSnookeredFixture(Red1).playMove(Move{Choose: ChoosePlay})
	fixture.Balls.PutBall(Red1, Point{X: 1, Y: 0.3})
	fixture.playMove(newShotMove(1.2, -45).withBackspin().withNominee(Black)).expectFoul(NoFoul).expectBallAt(Black, Point{X: 3.245, Y: centreLineY})
	expectEqual(t, "the score and what is on", [2]any{fixture.Score, fixture.IsOnColour}, [2]any{[2]int{0, 5}, true})

	acceptFreeBall := func(target Ball) *gameFixture { return newSnookeredFixture(target).playMove(Move{Choose: ChoosePlay}) }
	expectEqual(t, "both, on reds", acceptFreeBall(Red1).describeTurn("nominate black", "hit black", "pot red1", "pot black").lastRuling.Points, 2)
	fixture = acceptFreeBall(Yellow).describeTurn("nominate black", "hit black", "pot yellow", "pot black")
	expectEqual(t, "both, on yellow", [3]any{fixture.lastRuling.Points, fixture.lastRuling.Spotted, fixture.GetTargets()}, [3]any{2, Black.ToSet(), Green.ToSet()})
	expectEqual(t, "what is on after the free ball alone", acceptFreeBall(Yellow).describeTurn("nominate black", "hit black", "pot black").GetTargets(), Yellow.ToSet())
	expectEqual(t, "an in-off", acceptFreeBall(Red1).describeTurn("nominate black", "hit black", "pot black", "pot cue").lastRuling.Points, 4)
	acceptFreeBall(Red1).describeTurn("nominate black", "hit red1").expectFoul(WrongBall)
	acceptFreeBall(Red1).describeTurn("hit red1").expectFoul(NoFoul)
	newSnookeredFixture(Red1).playMove(Move{Choose: ChoosePass}).expectMoveError(newShotMove(1, 0).withNominee(Black), "cannot be nominated")
}

func TestFreeBallSnookerIsFoulUnlessTwoBallsRemain(t *testing.T) {
	rollUpToBlack := func(fixture *gameFixture) *gameFixture {
		fixture.HasFreeBall = true
		return fixture.playMove(newShotMove(0.2, 0).withNominee(Black))
	}
	balls := ballPositions{Cue: {X: 1.5, Y: 0.4}, Black: {X: 1.6, Y: 0.4}, Pink: {X: 2.8, Y: 0.4}}
	rollUpToBlack(newMidgameFixture(t, Snooker, balls)).expectFoul(NoFoul)

	fixture := rollUpToBlack(newSnookerFixture(t, ballPositions{Cue: {X: 1.5, Y: 0.4}, Black: {X: 1.6, Y: 0.4}, Red1: {X: 2.8, Y: 0.4}})).expectFoul(FreeBallSnooker)
	expectEqual(t, "the score, the free ball and the choices", [3]any{fixture.Score, fixture.HasFreeBall, fixture.Choices}, [3]any{[2]int{0, 4}, true, newChoiceSet(ChoosePlay, ChoosePass)})
	rollUpToBlack(newSnookerFixture(t, ballPositions{Cue: {X: 1.5, Y: 0.4}, Black: {X: 1.6, Y: 0.4}, Red1: {X: 1.5, Y: 1.4}})).expectFoul(NoFoul)
}

func TestReplaceBallsRestoresLayoutAndTargets(t *testing.T) {
	fixture := newSnookerFixture(t, ballPositions{Cue: {X: 2, Y: 0.4}, Red1: {X: 2.3, Y: 0.4}, Red1 + 1: {X: 1, Y: 1.5}})
	fixture.IsOnColour = true
	before := fixture.Balls
	fixture.playMove(newShotMove(1, 0).withNominee(Blue)).expectFoul(WrongBall)
	expectEqual(t, "the choices", fixture.Choices, newChoiceSet(ChoosePlay, ChoosePass, ReplaceBalls))
	fixture.playMove(Move{Choose: ReplaceBalls})
	expectEqual(t, "the balls", fixture.Balls, before)
	expectEqual(t, "the turn, the score and what is on", [3]any{fixture.Turn, fixture.Score, fixture.GetTargets()}, [3]any{Player(0), [2]int{0, 5}, Colours})

	fixture = newRackedFixture(t, Snooker, Options{})
	fixture.playMove(newMinimalShot().withPlacement(0.7, 0.8)).playMove(Move{Choose: ReplaceBalls})
	expectEqual(t, "the ball in hand after a missed break", fixture.InHand, InD)
}

func TestMissIsNotCalledWhenSnookersAreNeeded(t *testing.T) {
	isMissCalled := func(score [2]int) bool {
		fixture := newSnookerFixture(t, ballPositions{Cue: {X: 2, Y: 0.4}, Red1: {X: 2.3, Y: 0.4}}) // 35 points remain.
		fixture.Score = score
		return fixture.playMove(newMinimalShot()).Choices.HasChoice(ReplaceBalls)
	}
	expectEqual(t, "35 behind afterwards", isMissCalled([2]int{0, 31}), true)
	expectEqual(t, "36 behind afterwards", isMissCalled([2]int{0, 32}), false)
	expectEqual(t, "35 ahead before", isMissCalled([2]int{35, 0}), true)
	expectEqual(t, "36 ahead before", isMissCalled([2]int{36, 0}), false)
}

func TestMissIsNotCalledWhenNoTargetIsReachable(t *testing.T) {
	arrangeColoursInRing := func(centre Point, radius float64, balls ballPositions) ballPositions {
		for colour := range Colours.All() {
			sin, cos := math.Sincos(float64(colour) * math.Pi / 3)
			balls[colour] = Point{X: centre.X + radius*cos, Y: centre.Y + radius*sin}
		}
		return balls
	}
	isMissCalled := func(balls ballPositions) bool {
		balls[Cue], balls[Red1] = Point{X: 2, Y: 0.5}, Point{X: 1, Y: 0.06}
		return newSnookerFixture(t, balls).playMove(newShotMove(1, computeAim(balls[Cue], balls[Red1]))).Choices.HasChoice(ReplaceBalls)
	}
	expectEqual(t, "the cue ball enclosed by a ring", isMissCalled(arrangeColoursInRing(Point{X: 2, Y: 0.5}, 1.9*snookerBallDiameter, ballPositions{})), false)
	expectEqual(t, "a ring with gaps wider than a ball", isMissCalled(arrangeColoursInRing(Point{X: 2, Y: 0.5}, 2.1*snookerBallDiameter, ballPositions{})), true)
	enclosure := ballPositions{Yellow: {X: 0.92, Y: 0.05}, Green: {X: 0.955, Y: 0.12}, Brown: {X: 1.045, Y: 0.12}, Blue: {X: 1.08, Y: 0.05}}
	expectEqual(t, "the red enclosed against a cushion", isMissCalled(enclosure), false)
	delete(enclosure, Yellow)
	expectEqual(t, "the enclosure open at the back", isMissCalled(enclosure), true)
}

func TestMissLimitLosesFrameAfterWarning(t *testing.T) {
	fixture := newSnookerFixture(t, ballPositions{Cue: {X: 2, Y: 0.4}, Red1: {X: 2.3, Y: 0.4}})
	fixture.Score = [2]int{0, 31} // The second miss is called although snookers are then needed.
	fixture.playMove(newMinimalShot()).playMove(Move{Choose: ReplaceBalls})
	expectEqual(t, "the first warning", fixture.Prompt(fixture.State).Warning.String(), "")
	fixture.playMove(newMinimalShot()).playMove(Move{Choose: ReplaceBalls})
	expectEqual(t, "the second warning", fixture.Prompt(fixture.State).Warning.String(), "You have missed twice. A third miss loses the frame.")
	expectEqual(t, "the winner", fixture.playMove(newMinimalShot()).Winner, 1)

	fixture = newSnookerFixture(t, ballPositions{Cue: {X: 2, Y: 0.4}, Pink: {X: 2.15, Y: 0.44}, Red1: {X: 2.3, Y: 0.4}})
	for range 4 {
		fixture.playMove(newMinimalShot()).playMove(Move{Choose: ReplaceBalls})
	}
	expectEqual(t, "the winner when only an edge showed", fixture.Winner, Nobody)

	fixture = newSnookerFixture(t, ballPositions{Cue: {X: 2, Y: 0.4}, Red1: {X: 2.3, Y: 0.4}})
	fixture.playMove(newMinimalShot()).playMove(Move{Choose: ReplaceBalls}).playMove(newMinimalShot()).playMove(Move{Choose: ChoosePass}).playMove(newMinimalShot())
	expectEqual(t, "the misses from a new position", fixture.MissCount, 1)
}

func TestDrawLotsPicksFirstPlayerAtRespottedBlack(t *testing.T) {
	var startCounts [2]int
	for seed := range uint64(40) {
		fixture := newMidgameFixture(t, Snooker, ballPositions{Cue: {X: 1, Y: 1}, Black: {X: 2, Y: 1}})
		fixture.options.DrawLots, fixture.Seed, fixture.Score = true, seed, [2]int{0, 7}
		fixture.describeTurn("hit black", "pot black").expectBallAt(Black, Point{X: 3.245, Y: centreLineY})
		startCounts[fixture.Turn]++
	}
	if min(startCounts[0], startCounts[1]) < 10 {
		t.Errorf("got start counts %v, expected at least 10 for each player", startCounts)
	}
}

func TestMissOnAnEnclosedBallDependsOnDirectionAndSpeed(t *testing.T) {
	cue, red := Point{X: 2, Y: 0.5}, Point{X: 1, Y: 0.06}
	for _, testCase := range []struct {
		name         string
		move         Move
		expectedMiss bool
	}{
		{"direct", newShotMove(1, computeAim(cue, red)), false},
		{"too slow", newShotMove(0.2, computeAim(cue, red)), true},
		{"away", newShotMove(0.6, 60), true},
		{"off a cushion", newShotMove(1.5, computeAim(cue, Point{X: red.X, Y: snookerBallDiameter - red.Y})), false},
	} {
		fixture := newSnookerFixture(t, ballPositions{Cue: cue, Red1: red, Yellow: {X: 0.92, Y: 0.05}, Green: {X: 0.955, Y: 0.12}, Brown: {X: 1.045, Y: 0.12}, Blue: {X: 1.08, Y: 0.05}})
		if fixture.playMove(testCase.move); !fixture.WasFoul || fixture.Choices.HasChoice(ReplaceBalls) != testCase.expectedMiss {
			t.Errorf("%s: ruling %q, expected a foul with miss=%t", testCase.name, fixture.lastRuling.Reason(), testCase.expectedMiss)
		}
	}
}

func TestMissIsCalledWhenTheCueBallWasPlacedInsideAnEnclosure(t *testing.T) {
	centre := Point{X: 0.6, Y: centreLineY}
	balls := ballPositions{Red1: {X: 2, Y: centreLineY}}
	for colour := range Colours.All() {
		balls[colour] = offsetPoint(centre, 1.9*snookerBallDiameter, 60*float64(colour))
	}
	if fixture := newSnookerFixture(t, balls).setBallInHand(InD).playMove(newShotMove(1, 0).withPlacement(centre.X, centre.Y)); !fixture.Choices.HasChoice(ReplaceBalls) {
		t.Errorf("ruling %q, expected a miss", fixture.lastRuling.Reason())
	}
}

func TestComputeRemainingPointsCountsFreeBall(t *testing.T) {
	for expected, balls := range map[int]ballPositions{43: {Cue: {X: 1, Y: 1}, Red1: {X: 2, Y: 1}}, 29: {Cue: {X: 1, Y: 1}}} {
		fixture := newSnookerFixture(t, balls)
		if fixture.HasFreeBall = true; fixture.ComputeRemainingPoints() != expected {
			t.Errorf("got %d remaining points, expected %d", fixture.ComputeRemainingPoints(), expected)
		}
	}
}

func TestFrameEndsWhenThePlayerToShootTrailsByMoreThanTheLastBlack(t *testing.T) {
	for _, testCase := range []struct {
		score          [2]int
		turns          [][]string
		expectedWinner Player
	}{
		{[2]int{0, 14}, [][]string{{"hit pink", "pot pink"}}, 1},
		{[2]int{0, 13}, [][]string{{"hit pink", "pot pink"}}, Nobody},
		{[2]int{2, 0}, [][]string{{"hit pink", "pot pink"}}, Nobody},
		{[2]int{2, 0}, [][]string{{"hit pink", "pot pink"}, {"hit black"}}, 0},
		{[2]int{1, 0}, [][]string{{"hit pink", "pot pink"}, {"hit black"}}, Nobody},
		{[2]int{50, 0}, [][]string{{"hit pink"}}, Nobody},
	} {
		fixture := newMidgameFixture(t, Snooker, ballPositions{Cue: {X: 1, Y: 1}, Pink: {X: 2, Y: 1}, Black: {X: 3, Y: 1}})
		fixture.Score = testCase.score
		for _, turn := range testCase.turns {
			fixture.describeTurn(turn...)
		}
		if fixture.Winner != testCase.expectedWinner {
			t.Errorf("%+v: winner %d: %s", testCase, fixture.Winner, fixture.lastRuling.Reason())
		}
	}
}
