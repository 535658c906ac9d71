package service

import (
	"testing"
	"time"

	"github.com/baize-billiards/baize/match"
	"github.com/baize-billiards/baize/rules"
)

func TestGetDeadlineAccountsForJoinsRestartsAndPauses(t *testing.T) {
	noon := time.Date(2027, 1, 1, 12, 0, 0, 0, time.UTC)
	for name, testCase := range map[string]struct {
		modifyGame func(*Game)
		expected   time.Time
	}{
		"after a shot":               {func(*Game) {}, noon.Add(30 * time.Second)},
		"after the opponent joined":  {func(g *Game) { g.seats.FilledAt = noon.Add(time.Minute) }, noon.Add(90 * time.Second)},
		"after a restart":            {func(g *Game) { g.availableSince = noon.Add(time.Hour) }, noon.Add(time.Hour + clockGracePeriod)},
		"after consecutive timeouts": {func(g *Game) { g.match.ConsecutiveTimeouts = match.MaxConsecutiveTimeouts }, time.Time{}},
		"for a bot":                  {func(g *Game) { g.seats.Seats[0].Bot = "club" }, time.Time{}},
		"between racks":              {func(g *Game) { g.match.State.Winner = 1 }, time.Time{}},
	} {
		m := &match.Match{MatchSetup: &match.MatchSetup{ClockSeconds: 30}, SettledAt: noon}
		m.State.Winner = rules.Nobody
		g := &Game{match: m, isSaved: true}
		if testCase.modifyGame(g); !g.getDeadline().Equal(testCase.expected) {
			t.Errorf("%s: the deadline is %v, expected %v", name, g.getDeadline(), testCase.expected)
		}
	}
}
