package bot_test

import (
	"testing"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/bot"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

func mustSucceed[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func createReferee(game rules.Game) *rules.Referee {
	return mustSucceed(rules.New(game, mustSucceed(physics.StandardTable(game.Table())), rules.Options{}))
}

type ballPositions map[rules.Ball][2]float64

// createState returns a game in progress with only balls on the table. Player 0 is to shoot and, in eight-ball, has the solids.
func createState(t testing.TB, ref *rules.Referee, balls ballPositions) rules.State {
	t.Helper()
	s := ref.Rack(1, 0)
	s.IsOpeningShot, s.InHand = false, rules.NotInHand
	if s.Game == rules.EightBall {
		s.Groups = [2]rules.Group{rules.Solids, rules.Stripes}
	}
	for _, b := range s.Game.ListBalls() {
		*s.Balls.GetBall(b) = rules.BallState{ID: b, Status: rules.OffTable}
		if point, ok := balls[b]; ok {
			s.Balls.PutBall(b, rules.Point{X: point[0], Y: point[1]})
		}
	}
	if err := ref.CheckState(s); err != nil {
		t.Fatal(err)
	}
	return s
}

func giveBallInHand(s rules.State, region rules.PlacementZone) rules.State {
	s.InHand, s.Balls.GetBall(rules.Cue).Status = region, rules.HeldInHand
	return s
}

// createLayoutPosition returns a bare layout on the default table. The first of positions is the cue ball's.
func createLayoutPosition(targetIndices []int, positions ...[2]float64) *bot.Position {
	table := mustSucceed(physics.StandardTable(physics.DefaultTable))
	var balls []physics.Ball
	for _, p := range positions {
		balls = append(balls, table.Rest(p[0], p[1]))
	}
	return mustSucceed(bot.InLayout(table, balls, 0, targetIndices))
}

// createExpertBot returns a Pro bot with TournamentNoise.
func createExpertBot() bot.Bot { return bot.Bot{Level: bot.Pro, Noise: analysis.TournamentNoise()} }

// playAndAssess returns b's turn, and the odds of its plan on noise samples that the search did not use.
func playAndAssess(t testing.TB, b bot.Bot, ref *rules.Referee, s rules.State) (bot.Turn, bot.Odds) {
	t.Helper()
	turn := mustSucceed(b.Play(t.Context(), ref, s, 1))
	if _, err := ref.Play(physics.NewSimulator(ref.Table()), s, s.Turn, turn.Move); err != nil {
		t.Fatalf("%q was rejected by the referee: %v", turn.Says, err)
	}
	if turn.Move.Shot == nil {
		return turn, bot.Odds{}
	}
	return turn, bot.InGame(ref, s).Assess(turn.Plan.Stroke, b.Noise, 300, 2)
}
