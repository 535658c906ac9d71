package bot_test

import (
	"context"
	"fmt"
	"log"

	"github.com/baize-billiards/baize/bot"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

func Example() {
	const seed = 1
	ctx := context.Background()
	table, err := physics.StandardTable(rules.NineBall.Table())
	if err != nil {
		log.Fatal(err)
	}
	referee, err := rules.New(rules.NineBall, table, rules.Options{})
	if err != nil {
		log.Fatal(err)
	}
	state := referee.Rack(seed, 0)
	turn, err := bot.New(bot.Club).Play(ctx, referee, state, seed)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(turn.Says, turn.Plan.Kind)

	position := bot.InGame(referee, state)
	plans, err := position.Solve(ctx, bot.Query{Noise: bot.Club.Noise()})
	if err != nil {
		log.Fatal(err)
	}
	odds := position.Assess(bot.StrokeOf(turn.Move), bot.Club.Noise(), 1000, seed)
	fmt.Println(len(plans) > 0, odds.Foul < 0.5)
	// Output:
	// Breaking. break
	// true true
}
