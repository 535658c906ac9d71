package rules_test

import (
	"fmt"
	"log"

	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

func newReferee(game rules.Game) *rules.Referee {
	table, err := physics.StandardTable(game.Table())
	if err != nil {
		log.Fatal(err)
	}
	referee, err := rules.New(game, table, rules.Options{})
	if err != nil {
		log.Fatal(err)
	}
	return referee
}

func Example() {
	referee := newReferee(rules.Snooker)
	state := referee.Rack(1, 0)
	fmt.Println(referee.Prompt(state).Text)

	// Aim up the middle of the table, where the blue blocks the reds.
	move := rules.Move{Place: &rules.Point{X: 0.73, Y: 0.83}, Shot: &physics.Shot{Speed: 0.7, Aim: 3}, Lift: true}
	result, err := referee.Play(physics.NewSimulator(referee.Table()), state, 0, move)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Ruling.Reason())
	for _, choice := range referee.Prompt(result.State).Choices {
		fmt.Println("-", choice.Label)
	}
	// Output:
	// Ball in hand, in the D. Your break.
	// Foul: the cue ball hit the blue first, and you are on a red. Your opponent gets 5 points. It is also a miss, so the balls may be put back. The cue ball is snookered, so there is a free ball.
	// - Play from here
	// - Make my opponent play
	// - Replace the balls and make my opponent replay
}

func ExampleReferee_Describe() {
	referee := newReferee(rules.NineBall)
	state, ruling, err := referee.Describe(referee.Rack(1, 0), []string{"hit 1", "pot 9", "pot cue"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(ruling.Reason())
	fmt.Println(ruling.Rule(), state.Turn, state.InHand)
	// Output:
	// Foul: the cue ball went into a pocket. Your opponent has ball in hand. The 9 is spotted.
	// WPA 3.1 1 anywhere
}
