package rules

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/baize-billiards/baize/physics"
)

func TestPlayRejectsInvalidMoveWithCause(t *testing.T) {
	fixture := newRackedFixture(t, Casual, Options{})
	fixture.expectMoveError(Move{}, "exactly one")
	fixture.expectMoveError(newShotMove(5, 0), "in hand")
	fixture.expectMoveError(newShotMove(5, 0).withPlacement(headStringX, 0.6), "behind the head string")
	fixture.expectMoveError(newShotMove(5, 0).withPlacement(0.01, 0.6), "cushion")
	fixture.expectMoveError(newShotMove(5, 0).withPlacement(math.NaN(), 0.6), "outside")
	fixture.expectMoveError(newShotMove(16, 0).withPlacement(0.5, 0.6), "speed")
	fixture.expectMoveError(Move{Shot: &physics.Shot{Speed: 5}}.withPlacement(0.05, 0.6), "raise it to")
	fixture.expectMoveError(Move{Choose: ChoosePlay}, "nothing to choose")
	fixture.expectMoveError(Move{Concede: true, Safety: true}, "require a shot")
	if _, err := fixture.Play(fixture.sim, fixture.State, 1, newShotMove(5, 0).withPlacement(0.5, 0.6)); !errors.Is(err, ErrNotYourTurn) {
		t.Errorf("shot out of turn: got error %v, expected ErrNotYourTurn", err)
	}
	fixture.InHand = Anywhere
	fixture.expectMoveError(newShotMove(5, 0).withPlacement(footSpotX-0.05, longStringY), "overlap")
	newMidgameFixture(t, Casual, ballPositions{Cue: {X: 1, Y: 1}, eight: distantEightPosition}).expectMoveError(newShotMove(5, 0).withPlacement(0.5, 0.6), "not in hand")
	newRackedFixture(t, Snooker, Options{}).expectMoveError(newShotMove(5, 0).withPlacement(0.5, 0.6), "in the D")
	newRackedFixture(t, Snooker, Options{}).playMove(newShotMove(2, 0).withPlacement(0.737, 0.8))
}

func TestLiftUsesMinimumClearingElevation(t *testing.T) {
	fixture := newRackedFixture(t, Casual, Options{})
	result, err := fixture.Play(fixture.sim, fixture.State, 0, newShotMove(5, 0).withPlacement(0.05, 0.6))
	if err != nil {
		t.Fatal(err)
	}
	result.Shot.Elevation -= 0.01
	fixture.expectMoveError(Move{Shot: &result.Shot}.withPlacement(0.05, 0.6), "raise it to")
}

func TestConcedeIsAllowedForEitherPlayer(t *testing.T) {
	fixture := newRackedFixture(t, EightBall, Options{}).describeTurn("hit 1")
	for player := range Player(2) {
		result, err := fixture.Play(nil, fixture.State, player, Move{Concede: true})
		if err != nil || result.State.Winner != player.GetOpponent() || result.State.Choices != 0 || result.Ruling.Player != player {
			t.Errorf("concession by player %d: got %+v and error %v, expected the opponent to win", player, result.State.GameStatus, err)
		}
		if _, err := fixture.Play(nil, result.State, player, Move{Concede: true}); !errors.Is(err, ErrGameOver) {
			t.Errorf("second concession: got error %v, expected ErrGameOver", err)
		}
	}
}

func TestTimeoutIsFoul(t *testing.T) {
	timeoutMove := Move{Timeout: true}
	fixture := newRackedFixture(t, EightBall, Options{}).playMove(timeoutMove).expectFoul(SlowPlay)
	expectEqual(t, "the opponent breaks", fixture.IsOpeningShot && fixture.Turn == 1, true)
	fixture.describeTurn("hit 1").playMove(timeoutMove)
	expectEqual(t, "the first option is taken", fixture.Choices == 0 && fixture.Turn == 0, true)
	expectEqual(t, "the penalty", fixture.playMove(timeoutMove).InHand, Anywhere)

	fixture = newRackedFixture(t, Snooker, Options{}).describeTurn("hit red1", "pot red1").playMove(timeoutMove)
	expectEqual(t, "the score with no colour nominated", fixture.Score, [2]int{1, 7})
	expectEqual(t, "the choices", fixture.Choices, newChoiceSet(ChoosePlay, ChoosePass))
}

func TestListPocketedBallsIsOrderedPerPlayer(t *testing.T) {
	fixture := newRackedFixture(t, NineBall, Options{}).describeTurn("hit 1", "pot 7", "pot 9", "pot 3", "pot cue").describeTurn("hit 1", "pot 5")
	if first, second := fixture.ListPocketedBalls(0), fixture.ListPocketedBalls(1); !slices.Equal(first, []Ball{7, 3}) || !slices.Equal(second, []Ball{5}) {
		t.Errorf("got pocketed balls %v and %v, expected [7 3] and [5]", first, second)
	}
}

func TestFindNearestPlacementIsLegalAndNearOptimal(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, fixture := range []*gameFixture{newRackedFixture(t, Casual, Options{}), newRackedFixture(t, Casual, Options{}).setBallInHand(Anywhere), newRackedFixture(t, Snooker, Options{})} {
		for i := range 150 {
			requested := Point{X: 4*random.Float64() - 0.3, Y: 2*random.Float64() - 0.3}
			if i%2 == 0 {
				ball := fixture.Balls[1+random.IntN(15)]
				requested = Point{X: ball.X + 0.03*random.NormFloat64(), Y: ball.Y + 0.03*random.NormFloat64()}
			}
			nearest := fixture.FindNearestPlacement(fixture.State, requested)
			if err := fixture.CheckPlacement(fixture.State, nearest); err != nil {
				t.Fatalf("FindNearestPlacement(%v) = %v, which is illegal: %v", requested, nearest, err)
			}
			for range 100 {
				other := Point{X: nearest.X + 0.05*random.NormFloat64(), Y: nearest.Y + 0.05*random.NormFloat64()}
				isInRegion := fixture.GetPlacementRegion(Anywhere).clampPoint(other) == other
				if isInRegion && fixture.CheckPlacement(fixture.State, other) == nil && computeDistance(other, requested) < computeDistance(nearest, requested)-0.002 {
					t.Fatalf("%v is nearer to %v than %v is", other, requested, nearest)
				}
			}
		}
	}
}

func (f *gameFixture) previewMove(move Move) ShotPreview {
	f.t.Helper()
	preview, err := f.PreviewShot(f.sim, f.State, move)
	if err != nil {
		f.t.Fatal(err)
	}
	return preview
}

func TestPreviewShotInfersCall(t *testing.T) {
	fixture := newMidgameFixture(t, EightBall, ballPositions{3: {X: 0.3, Y: 0.3}, 4: {X: 1.27, Y: 1}, 5: {X: 1.27, Y: 1.15}, 11: {X: 2, Y: 0.5}, eight: distantEightPosition}).setBallInHand(Anywhere)
	fixture.Groups = [2]Group{Solids, Stripes}
	expectEqual(t, "a pot", fixture.previewMove(newShotMove(2, -135).withPlacement(0.5, 0.5)).Call, Call{3, physics.HeadRight})
	expectEqual(t, "a pot that falls short", fixture.previewMove(newShotMove(0.2, -135).withPlacement(0.5, 0.5)).Call, Call{3, physics.HeadRight})
	expectEqual(t, "a combination", fixture.previewMove(newShotMove(1.5, 90).withPlacement(1.27, 0.8).withBackspin()).Call, Call{5, physics.SideLeft})
	expectEqual(t, "a safety", fixture.previewMove(Move{Shot: &physics.Shot{Speed: 1}, Safety: true}.withPlacement(1, 0.5)).Call, Call{})

	preview := fixture.previewMove(newShotMove(1, 0).withPlacement(1.5, 0.5))
	expectEqual(t, "the warning", preview.Warning.String(), "Foul: the cue ball would hit the 11 first, and you are on solids.")
	expectEqual(t, "the call is allowed", fixture.GetTargets().HasBall(preview.Call.Ball), true)
}

func TestPreviewShotInfersNomination(t *testing.T) {
	fixture := newSnookerFixture(t, ballPositions{Cue: {X: 2, Y: centreLineY}, Red1: {X: 2, Y: 0.3}})
	preview := fixture.previewMove(newShotMove(1, 0))
	expectEqual(t, "on reds", [2]any{preview.Nominate, preview.Warning.String()}, [2]any{NoBall, "Foul: the cue ball would hit the pink first, and you are on a red."})
	fixture.HasFreeBall = true
	expectEqual(t, "a free ball", fixture.previewMove(newShotMove(1, 0)).Nominate, Pink)
	expectEqual(t, "a free ball not taken", fixture.previewMove(newShotMove(1, -90)).Nominate, NoBall)
	fixture.HasFreeBall, fixture.IsOnColour = false, true
	expectEqual(t, "a colour", fixture.previewMove(newShotMove(1, 180)).Nominate, Blue)
	expectEqual(t, "a colour not reached", fixture.previewMove(newShotMove(0.05, 160)).Nominate, Green)
	fixture.Balls.PutBall(Black, Point{X: 2, Y: centreLineY + snookerBallDiameter})
	expectEqual(t, "a touching colour", fixture.previewMove(newShotMove(0.05, -10)).Nominate, Black)
}
