package rules

import (
	"encoding/json/v2"
	"strings"
	"testing"

	"github.com/baize-billiards/baize/physics"
)

func newRefereesForAllGames(f *testing.F) (referees []*Referee) {
	f.Helper()
	for _, game := range ListGames() {
		referees = append(referees, newTestReferee(f, game, game.Table(), Options{ThreeBallBreak: true}))
	}
	return referees
}

// FuzzDescribe splits script into turns at semicolons, and into phrases at commas.
func FuzzDescribe(f *testing.F) {
	referees := newRefereesForAllGames(f)
	f.Add(uint8(Bar), "hit 1,pot 3,off 9,off cue;pot 8")
	f.Add(uint8(EightBall), "hit 1,pot 8;choose spot-8;call 3 foot-left,hit 3,pot 3 foot-left;safety,rail cue")
	f.Add(uint8(NineBall), "hit 1,pot 9,cross 2;choose pass;push;choose play")
	f.Add(uint8(Snooker), "hit red1,pot red1;nominate pink,hit pink,off pink;choose pass")
	f.Add(uint8(ThreeCushion), "hit red,rail white,off yellow;HIT  white")
	f.Fuzz(func(t *testing.T, game uint8, script string) {
		referee := referees[int(game)%len(referees)]
		state := referee.Rack(0, 0)
		for turn := range strings.SplitSeq(script, ";") {
			next, ruling, err := referee.Describe(state, strings.FieldsFunc(turn, func(c rune) bool { return c == ',' }))
			if err != nil && next != state {
				t.Fatalf("turn %q returned an error but changed the state", turn)
			}
			if err == nil && (referee.CheckState(next) != nil || ruling.Reason() == "") {
				t.Fatalf("turn %q: got state error %v and reason %q, expected a valid state and a reason", turn, referee.CheckState(next), ruling.Reason())
			}
			state = next
		}
	})
}

// FuzzStoredState checks that a move from any stored state that passes CheckState leads to a valid state.
func FuzzStoredState(f *testing.F) {
	referees := newRefereesForAllGames(f)
	for _, referee := range referees {
		playRandomMoves(f, referee, 6, func(_ State, _ Move, result MoveResult) {
			stored, _ := json.Marshal(result.State)
			f.Add(stored)
		})
	}
	f.Fuzz(func(t *testing.T, stored []byte) {
		var state State
		if json.Unmarshal(stored, &state) != nil || referees[state.Game].CheckState(state) != nil || state.IsOver() {
			return
		}
		referee := referees[state.Game]
		prompt := referee.Prompt(state)
		move := Move{Shot: &physics.Shot{Speed: 3}, Lift: true, Place: prompt.DefaultPlacement, Safety: prompt.CanPlaySafety, Nominate: prompt.Nominees.FindLowest()}
		if len(prompt.Choices) > 0 {
			move = Move{Choose: prompt.Choices[len(prompt.Choices)-1].ID}
		}
		if result, err := referee.Play(physics.NewSimulator(referee.table), state, state.Turn, move); err == nil && referee.CheckState(result.State) != nil {
			t.Fatalf("a move from %s produced an invalid state: %v", stored, referee.CheckState(result.State))
		}
	})
}
