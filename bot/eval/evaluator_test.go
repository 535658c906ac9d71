package eval_test

import (
	"math"
	"testing"

	"github.com/baize-billiards/baize/bot"
	"github.com/baize-billiards/baize/bot/eval"
	"github.com/baize-billiards/baize/coach"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

func mustSucceed[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func registerCopy(game rules.Game, id string, family rules.Family) rules.Game {
	variant := game.Variant()
	variant.ID, variant.Traits.Family = id, family
	return mustSucceed(rules.RegisterVariant(variant))
}

var (
	builtInGames    = rules.ListGames()
	nineBallCopy    = registerCopy(rules.NineBall, "9ball-copy", rules.RotationFamily)
	unsupportedGame = registerCopy(rules.NineBall, "9ball-no-family", rules.NoFamily)
)

// playOpening returns a referee of game, and the state after a hard opening shot.
func playOpening(game rules.Game) (*rules.Referee, rules.State) {
	ref := mustSucceed(rules.New(game, mustSucceed(physics.StandardTable(game.Table())), rules.Options{}))
	rack := ref.Rack(1, 0)
	return ref, mustSucceed(ref.Play(physics.NewSimulator(ref.Table()), rack, 0, createMove(ref, rack))).State
}

func createMove(ref *rules.Referee, state rules.State) rules.Move {
	return rules.Move{Place: ref.Prompt(state).DefaultPlacement, Shot: &physics.Shot{Speed: 7}, Lift: true}
}

func TestGameWithoutEvaluatorIsAnError(t *testing.T) {
	ref, state := playOpening(unsupportedGame)
	noise := bot.Club.Noise()
	_, playErr := bot.New(bot.Direct).Play(t.Context(), ref, state, 1)
	_, solveErr := bot.InGame(ref, state).Solve(t.Context(), bot.Query{Noise: noise})
	_, hintsErr := coach.Hints(t.Context(), ref, state, noise, 1)
	_, reviewErr := coach.ReviewShot(t.Context(), ref, coach.Played{Before: state, Move: createMove(ref, state)}, noise, 1)
	for name, err := range map[string]error{"Play": playErr, "Solve": solveErr, "Hints": hintsErr, "ReviewShot": reviewErr} {
		if err == nil || locale.DescribeError(err).Code != "bot.no_evaluator" {
			t.Errorf("%s: got %v, expected bot.no_evaluator", name, err)
		}
	}
}

func TestCopyOfAGameIsEvaluatedAsTheOriginal(t *testing.T) {
	expected := bot.InGame(playOpening(rules.NineBall)).EstimateWinProbability(bot.Pro.Noise())
	if actual := bot.InGame(playOpening(nineBallCopy)).EstimateWinProbability(bot.Pro.Noise()); actual != expected {
		t.Errorf("got %v, expected %v", actual, expected)
	}
}

func TestEvaluateStateIsZeroSumAndDoesNotAllocate(t *testing.T) {
	for _, game := range builtInGames {
		if err := eval.CheckGame(game); err != nil {
			t.Fatal(err)
		}
		ref, state := playOpening(game)
		state.Choices = 0
		model := eval.NewPotModel(ref.Table(), eval.MeasurePocketEntries(ref.Table()), bot.Pro.Noise())
		evaluator := eval.NewEvaluator(ref, &state, &model, 1)
		first, second := evaluator.EvaluateState(&state, 0).WinProbability, evaluator.EvaluateState(&state, 1).WinProbability
		if first <= 0 || second <= 0 || math.Abs(first+second-1) > 1e-12 {
			t.Errorf("%s: got %v and %v, expected two positive probabilities that sum to 1", game, first, second)
		}
		if count := testing.AllocsPerRun(10, func() { evaluator.EvaluateState(&state, 0) }); count != 0 {
			t.Errorf("%s: got %v allocations, expected 0", game, count)
		}
	}
}
