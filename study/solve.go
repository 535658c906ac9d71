package study

import (
	"context"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/bot"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

// FindBestShots lists the best pots for a player with noise, best first. On a table without pockets that holds as many balls as
// the default carom game, it lists that game's shots instead.
func (l *Layout) FindBestShots(ctx context.Context, noise analysis.Noise, seed uint64) ([]bot.Plan, error) {
	budget, err := l.EstimateSearchBudget(ctx)
	if err != nil {
		return nil, err
	}
	position, err := l.createBotPosition()
	if err != nil {
		return nil, err
	}
	return position.Solve(ctx, bot.Query{Noise: noise, Seed: seed, Budget: budget, MaxPots: 6, SampleCount: 500})
}

// EstimateSearchBudget returns how many simulations of l fit in an interactive request, or ErrTooLong if that is too few for a search.
func (l *Layout) EstimateSearchBudget(ctx context.Context) (int, error) {
	const maxBudget, minBudget = 24_000, 4_000
	const probeCount, typicalEventCount = 8, 80 // the budget shrinks if a hard shot has more events than this
	sim, eventCount := l.NewSimulator(ctx), 0
	for i := range probeCount {
		if result := sim.PlayShot(physics.Shot{Speed: 4, Aim: 10 + 360*float64(i)/probeCount}, physics.Positions); result != nil {
			eventCount += result.EventCount
		}
	}
	budget := maxBudget * typicalEventCount / max(eventCount/probeCount, typicalEventCount)
	if budget < minBudget {
		return 0, ErrTooLong
	}
	return budget, sim.Err()
}

func (l *Layout) createBotPosition() (*bot.Position, error) {
	if len(l.Balls) == 1 {
		return nil, locale.NewError("study.error.no_target")
	}
	if l.Table.HasPockets() || len(l.Balls) != rules.ListPracticeGames(physics.CaromTable)[0].Traits().Balls.Len() {
		return bot.InLayout(l.Table, l.StartBalls, 0, l.ListTargetIndices())
	}
	return bot.InCaromLayout(l.Table, l.StartBalls)
}
