package service

import (
	"cmp"

	"github.com/baize-billiards/baize/arena"
	"github.com/baize-billiards/baize/bot"
	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/match"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

// PrepareArena validates request, and returns its series of games on table, ready to be played.
func PrepareArena(request api.ArenaRequest, table *physics.Table) (*arena.Series, error) {
	game, err := rules.ParseGame(request.Game)
	if err := cmp.Or(err, checkOptionRange("games", request.GameCount, 1, 1_000_000)); err != nil {
		return nil, err
	}
	series := &arena.Series{Settings: match.Settings{Game: game, Points: request.Points}.WithDefaults(), GameCount: request.GameCount, Seed: request.Seed}
	for seat, name := range request.Bots {
		level, err := bot.ParseLevel(name)
		if series.Bots[seat] = bot.New(level); err == nil && request.Noise != nil {
			series.Bots[seat].Noise, err = scaleTournamentNoise(*request.Noise)
		}
		if err != nil {
			return nil, err
		}
	}
	series.GameContext, err = match.NewGameContext(series.Settings, table.Spec)
	return series, err
}
