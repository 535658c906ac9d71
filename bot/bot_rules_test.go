package bot_test

import (
	"testing"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/bot"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

// checkPlannedShots has each level plan a shot in state, and fails if isExpected rejects its noise-free outcome.
func checkPlannedShots(t *testing.T, ref *rules.Referee, state rules.State, isExpected func(rules.MoveResult) bool) {
	t.Helper()
	for _, level := range []bot.Level{bot.Direct, bot.Beginner, bot.Club} {
		turn := mustSucceed(bot.New(level).Play(t.Context(), ref, state, 1))
		if turn.Move.Shot == nil {
			t.Fatalf("%v: move %+v, expected a shot", level, turn.Move)
		}
		outcome, err := ref.Play(physics.NewSimulator(ref.Table()), state, state.Turn, bot.InGame(ref, state).CreateMove(turn.Plan.Stroke))
		if err != nil || !isExpected(outcome) {
			t.Errorf("%v: ruling %q, error %v", level, outcome.Ruling.Reason(), err)
		}
	}
}

func isLegalOutcome(outcome rules.MoveResult) bool { return !outcome.State.WasFoul }

func TestPlayOpensThreeCushionLegallyFromEitherSeat(t *testing.T) {
	ref := createReferee(rules.ThreeCushion)
	for opener := range rules.Player(2) {
		checkPlannedShots(t, ref, ref.Rack(uint64(opener), opener), isLegalOutcome)
	}
}

func TestPlayAvoidsAMissOnAnEnclosedRed(t *testing.T) {
	ref := createReferee(rules.Snooker)
	state := createState(t, ref, ballPositions{
		rules.Cue: {2.4, 1.4}, rules.Red1: {1.2, 0.02625}, rules.Pink: {2.67675, 0.889}, rules.Black: {3.245, 0.889},
		rules.Yellow: {1.1465, 0.02625}, rules.Green: {1.2535, 0.02625}, rules.Brown: {1.17325, 0.07325}, rules.Blue: {1.22675, 0.07325},
	})
	checkPlannedShots(t, ref, state, func(outcome rules.MoveResult) bool { return !outcome.State.Choices.HasChoice(rules.ReplaceBalls) })
}

func TestPlayPlacesTheCueBallClearOfABallInTheD(t *testing.T) {
	ref := createReferee(rules.Snooker)
	state := createState(t, ref, ballPositions{rules.Cue: {0.5475, 0.75}, rules.Red1: {0.6, 0.75}, rules.Brown: {0.737, 0.889}, rules.Black: {3.245, 0.889}})
	checkPlannedShots(t, ref, giveBallInHand(state, rules.InD), isLegalOutcome)
}

func TestPlayAvoidsAPushIntoACloseBallOrCushion(t *testing.T) {
	for game, balls := range map[rules.Game]ballPositions{
		rules.ThreeCushion: {rules.White: {1, 0.032}, rules.Red: {1.0635, 0.032}, rules.Yellow: {2, 1}},
		rules.Snooker:      {rules.Cue: {2, 0.4}, rules.Red1: {2.0535, 0.4}, rules.Red1 + 1: {2.5, 1.2}, rules.Black: {3.245, 0.889}},
		rules.NineBall:     {rules.Cue: {1, 0.5}, 1: {1.059, 0.5}, 9: {2, 1}},
	} {
		ref := createReferee(game)
		state := createState(t, ref, balls)
		for seed := range uint64(4) {
			plan := mustSucceed(bot.New(bot.Club).Play(t.Context(), ref, state, seed)).Plan
			if odds := bot.InGame(ref, state).Assess(plan.Stroke, analysis.Noise{}, 1, 0); odds.Foul > 0 {
				t.Errorf("%s, seed %d: plan %+v is a foul without noise", game, seed, plan)
			}
		}
	}
}
