package bot_test

import (
	"context"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/bot"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

func TestPlayReturnsValidMovesInEveryGameOnEveryTable(t *testing.T) {
	// High noise reaches the fouls, choices and awkward positions that good play avoids.
	bots := [...]bot.Bot{{Level: bot.Club, Noise: analysis.TournamentNoise().ScaleBy(20)}, bot.New(bot.Direct), bot.New(bot.Beginner)}
	for _, game := range rules.ListGames() {
		for seed, name := range physics.TableNames() {
			table := mustSucceed(physics.StandardTable(name))
			ref, err := rules.New(game, table, rules.Options{ThreeBallBreak: game == rules.NineBall})
			expectedError := game != rules.ThreeCushion && !table.HasPockets()
			if (err != nil) != expectedError {
				t.Fatalf("rules.New(%s, %s) returned %v, expected an error: %t", game, name, err, expectedError)
			}
			if expectedError {
				continue
			}
			moveCount := 3
			if name == game.Table() {
				moveCount = 24
			}
			sim, s := physics.NewSimulator(ref.Table()), ref.Rack(uint64(seed), 0)
			for move := 0; move < moveCount && !s.IsOver(); move++ {
				turn := mustSucceed(bots[(move+seed)%len(bots)].Play(t.Context(), ref, s, uint64(move)))
				outcome, err := ref.Play(sim, s, s.Turn, turn.Move)
				if err != nil || !strings.HasSuffix(turn.Says, ".") {
					t.Fatalf("%s on %s, move %d, %q: %v", game, name, move, turn.Says, err)
				}
				s = outcome.State
				if winProbability := bot.InGame(ref, s).EstimateWinProbability(bot.Club.Noise()); !(winProbability >= 0 && winProbability <= 1) {
					t.Fatalf("%s on %s, move %d: got win probability %v, expected 0 to 1", game, name, move, winProbability)
				}
			}
		}
	}
}

func createOpenLayout() ballPositions {
	return ballPositions{rules.Cue: {0.9, 0.5}, 1: {0.5, 0.3}, 2: {2.2, 0.95}, 8: {2.0, 0.3}, 9: {1.5, 1.1}}
}

func TestPlayIsDeterministicForASeed(t *testing.T) {
	ref := createReferee(rules.EightBall)
	s := createState(t, ref, createOpenLayout())
	playTurn := func(seed uint64) bot.Turn { return mustSucceed(bot.New(bot.Club).Play(t.Context(), ref, s, seed)) }
	first := playTurn(1)
	if second := playTurn(1); !reflect.DeepEqual(first, second) {
		t.Errorf("same seed: got %+v, expected %+v", second, first)
	}
	if *first.Move.Shot == *playTurn(2).Move.Shot {
		t.Error("two seeds gave the same stroke")
	}
	if *first.Move.Shot == first.Plan.Shot {
		t.Error("the move's shot equals the planned shot, expected execution noise")
	}
}

func TestPlayGainsPositionOnADistantBall(t *testing.T) {
	ref := createReferee(rules.NineBall)
	s := createState(t, ref, ballPositions{rules.Cue: {0.6, 0.55}, 1: {0.3, 0.22}, 9: {2.3, 0.8}})
	turn, odds := playAndAssess(t, createExpertBot(), ref, s)
	_, baseline := playAndAssess(t, bot.Bot{Level: bot.Direct, Noise: analysis.TournamentNoise()}, ref, s)
	if odds.Next < 0.9 || odds.Next < baseline.Next+0.15 || !strings.HasSuffix(turn.Says, "to get on the 9.") {
		t.Errorf("%q makes both balls %.2f of the time, and the baseline %.2f", turn.Says, odds.Next, baseline.Next)
	}
}

func TestPlayOpensAClusterEarly(t *testing.T) {
	ref := createReferee(rules.EightBall)
	s := giveBallInHand(createState(t, ref, ballPositions{
		rules.Cue: {1, 1}, 1: {2.3, 0.2}, 8: {1.3, 1.0},
		2: {2.15, 0.6}, 9: {2.208, 0.6}, 10: {2.15, 0.658}, 11: {2.15, 0.542}, 12: {2.092, 0.6},
	}), rules.Anywhere)
	if turn, odds := playAndAssess(t, createExpertBot(), ref, s); !strings.HasSuffix(turn.Says, "to open a cluster.") || odds.Keep < 0.85 {
		t.Errorf("%q keeps the table %.2f of the time", turn.Says, odds.Keep)
	}
}

func TestPlayChoosesASafetyOverARiskyPot(t *testing.T) {
	ref := createReferee(rules.NineBall)
	s := createState(t, ref, ballPositions{rules.Cue: {1.6, 0.635}, 1: {2.5, 0.635}, 5: {1.9, 0.3}, 6: {1.9, 0.36}, 7: {1.9, 0.95}, 9: {0.5, 0.635}})
	turn, odds := playAndAssess(t, bot.Bot{Level: bot.Pro, Noise: analysis.TournamentNoise().ScaleBy(2)}, ref, s)
	if turn.Plan.Kind != bot.Safety || odds.Reply > 0.25 || odds.Foul > 0.1 {
		t.Errorf("%q has the odds %+v", turn.Says, odds)
	}
}

func TestPlayEscapesFromASnooker(t *testing.T) {
	ref := createReferee(rules.NineBall)
	s := createState(t, ref, ballPositions{rules.Cue: {0.6, 0.635}, 1: {1.9, 0.635}, 5: {0.7, 0.635}, 6: {0.7, 0.695}, 9: {0.7, 0.575}})
	if turn, odds := playAndAssess(t, createExpertBot(), ref, s); odds.Foul > 0.1 {
		t.Errorf("%q fouls %.2f of the time", turn.Says, odds.Foul)
	}
}

func TestPlayCallsThePlannedBallAndPocket(t *testing.T) {
	ref := createReferee(rules.EightBall)
	turn, odds := playAndAssess(t, createExpertBot(), ref, createState(t, ref, createOpenLayout()))
	if call := turn.Move.Call; call.Ball.GetIndex() != turn.Plan.Ball || call.Pocket != turn.Plan.Pocket || odds.Keep < 0.95 {
		t.Errorf("%q calls %v and keeps the table %.2f of the time", turn.Says, call, odds.Keep)
	}
}

func TestPlayFromTheKitchenTargetsABallOutsideOrRequestsASpot(t *testing.T) {
	ref := createReferee(rules.EightBall)
	for _, b := range []bot.Bot{createExpertBot(), bot.New(bot.Direct)} {
		s := giveBallInHand(createState(t, ref, ballPositions{rules.Cue: {1, 1}, 1: {0.2, 0.2}, 2: {1.3, 0.2}, 8: {2, 1}}), rules.Kitchen)
		if turn, _ := playAndAssess(t, b, ref, s); turn.Move.Call.Ball != 2 {
			t.Errorf("%s: %q, with only the 2 outside the kitchen", b.Level, turn.Says)
		}
		s.Balls.PutBall(2, rules.Point{X: 0.4, Y: 0.9})
		if turn, _ := playAndAssess(t, b, ref, s); !turn.Move.Spot {
			t.Errorf("%s: %q, with every ball in the kitchen", b.Level, turn.Says)
		}
	}
}

func TestPlayAfterAPushOutAcceptsAnEasyShotAndPassesASnooker(t *testing.T) {
	ref := createReferee(rules.NineBall)
	for blocker, expected := range map[[2]float64]rules.Choice{{1, 1}: rules.ChoosePlay, {1.87, 0.47}: rules.ChoosePass} {
		s := createState(t, ref, ballPositions{rules.Cue: {1.82, 0.51}, 1: {2.2, 0.25}, 9: blocker})
		s.Choices = 1<<rules.ChoosePlay | 1<<rules.ChoosePass
		if turn, _ := playAndAssess(t, createExpertBot(), ref, s); turn.Move.Choose != expected {
			t.Errorf("with the 9 at %v got choice %s, expected %s", blocker, turn.Move.Choose, expected)
		}
	}
}

func TestPlayBreakKeepsTheTableMoreOftenThanTheBaseline(t *testing.T) {
	ref := createReferee(rules.EightBall)
	var searchedKeep, baselineKeep float64
	const rackCount = 3
	for seed := range uint64(rackCount) {
		_, odds := playAndAssess(t, createExpertBot(), ref, ref.Rack(seed, 0))
		_, baseline := playAndAssess(t, bot.Bot{Level: bot.Direct, Noise: analysis.TournamentNoise()}, ref, ref.Rack(seed, 0))
		searchedKeep, baselineKeep = searchedKeep+odds.Keep/rackCount, baselineKeep+baseline.Keep/rackCount
	}
	if searchedKeep < 0.6 || searchedKeep < baselineKeep+0.15 {
		t.Errorf("got Keep %.2f for the searched break and %.2f for the baseline, expected at least 0.6 and 0.15 more", searchedKeep, baselineKeep)
	}
}

func TestPlayBreaksOffInSnookerWithoutAFoul(t *testing.T) {
	ref := createReferee(rules.Snooker)
	if turn, odds := playAndAssess(t, bot.Bot{Level: bot.Pro, Noise: bot.Max.Noise()}, ref, ref.Rack(1, 0)); odds.Foul > 0.1 || odds.Reply > 0.4 {
		t.Errorf("%q has the odds %+v", turn.Says, odds)
	}
}

func TestPlayScoresTheThreeCushionOpening(t *testing.T) {
	ref := createReferee(rules.ThreeCushion)
	if turn, odds := playAndAssess(t, createExpertBot(), ref, ref.Rack(1, 0)); odds.Pot < 0.6 {
		t.Errorf("%q scores %.2f of the time", turn.Says, odds.Pot)
	}
}

func TestPlayAndSolveReturnTheContextErrorWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, game := range rules.ListGames() {
		ref := createReferee(game)
		turn, err := bot.New(bot.Max).Play(ctx, ref, ref.Rack(1, 0), 1)
		if !errors.Is(err, context.Canceled) || turn.SimulationCount > 10 {
			t.Errorf("%s: %v after %d simulations", game, err, turn.SimulationCount)
		}
	}
	if plans, err := createLayoutPosition([]int{1}, [2]float64{1, 1}, [2]float64{2, 1}).Solve(ctx, bot.Query{}); len(plans) > 0 || err == nil {
		t.Errorf("Solve returned %v, %v, expected no plans and an error", plans, err)
	}
}

func TestEstimateWinProbabilityIsHighWithAShotAndLowWhenSnookered(t *testing.T) {
	ref := createReferee(rules.NineBall)
	estimateWithBlocker := func(blocker [2]float64) float64 {
		s := createState(t, ref, ballPositions{rules.Cue: {1.82, 0.51}, 1: {2.2, 0.25}, 9: blocker})
		return bot.InGame(ref, s).EstimateWinProbability(analysis.TournamentNoise())
	}
	if open, snookered := estimateWithBlocker([2]float64{2, 1}), estimateWithBlocker([2]float64{1.87, 0.47}); open < 0.9 || snookered > 0.5 {
		t.Errorf("got %.2f with an open shot and %.2f snookered, expected at least 0.9 and at most 0.5", open, snookered)
	}
}

func BenchmarkTurn(b *testing.B) {
	ref := createReferee(rules.EightBall)
	s := createState(b, ref, createOpenLayout())
	for b.Loop() {
		mustSucceed(bot.New(bot.Max).Play(b.Context(), ref, s, 1))
	}
}
