package match

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/baize-billiards/baize/aim"
	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/rules"
)

func TestPreviewWarnsOfAFoulAtTheFirstOfSeveralCushions(t *testing.T) {
	for _, aids := range []aim.AidLevel{aim.NoAids, aim.GhostBall, aim.ShortLines} {
		m := newTestMatch(t, Settings{Game: rules.ThreeCushion, Aids: aids})
		m.State.IsOpeningShot = false
		m.State.Balls.PutBall(rules.White, rules.Point{X: 1, Y: m.Referee.Table().BallRadius})
		if warning := m.PreviewMove(Move{Shot: &StrokeRequest{Speed: 3, Aim: -80}}).Warning; strings.Contains(warning.String(), "cushion") != (aids != aim.NoAids) {
			t.Errorf("aids %s: warning %q", aids, warning)
		}
	}
}

func TestPreviewAgreesWithTheRulingOnAnAutoCalledMove(t *testing.T) {
	// The rulings on fouls that a preview can predict contain one of these.
	phrases := []string{"first", "same instant", "so close", "you played into", "jumped", "opening stroke"}
	for _, game := range []rules.Game{rules.Casual, rules.EightBall, rules.NineBall, rules.Snooker, rules.ThreeCushion} {
		random, warningCount := rand.New(rand.NewPCG(uint64(game), 5)), 0
		for range 300 {
			m := newTestMatch(t, Settings{Game: game, Aids: aim.WholePaths})
			state, table := &m.State, m.Referee.Table()
			objects := slices.Collect(state.GetObjectBalls().All())
			neighbour := state.Balls.GetBall(objects[random.IntN(len(objects))]).ToVec()
			gap := [...]float64{0, 0.002, 0.1}[random.IntN(3)]
			position := neighbour.AddScaled(geom.NewDirection(360*random.Float64()), 2*table.BallRadius+gap)
			state.Balls.PutBall(state.GetStrikerBall(), rules.Point{X: position.X, Y: position.Y})
			state.InHand, state.IsOpeningShot = rules.NotInHand, game == rules.ThreeCushion && random.IntN(4) == 0
			state.IsOnColour = game == rules.Snooker && random.IntN(2) == 0
			move := Move{AutoCall: true, Shot: &StrokeRequest{Speed: geom.SampleUniform(random, 0.2, 2), Aim: 360 * random.Float64()}}
			if m.Referee.CheckState(*state) != nil {
				continue // position overlaps a third ball.
			}
			preview := m.PreviewMove(move)
			entry, err := m.PlayMove(0, move, time.Time{})
			if (err == nil) != preview.HasClearance {
				t.Fatalf("%s: preview %+v, but Play returned %v", game, preview, err)
			}
			if err != nil {
				continue
			}
			ruling := entry.Ruling
			isPredictable := ruling.IsFoul && slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(ruling.Reason.String(), phrase) })
			if preview.Warning.String() != "" && !ruling.IsFoul || preview.Warning.String() == "" && isPredictable || preview.Nominate != entry.Shot.Nominate {
				t.Fatalf("%s: warning %q with nominee %q, but ruling %q with nominee %q", game, preview.Warning, preview.Nominate, ruling.Reason, entry.Shot.Nominate)
			}
			if preview.Warning.String() != "" {
				warningCount++
			}
		}
		if warningCount < 10 {
			t.Errorf("%s: %d warnings, expected at least 10", game, warningCount)
		}
	}
}
