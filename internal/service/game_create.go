package service

import (
	"cmp"
	"context"
	"encoding/json/v2"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/baize-billiards/baize/aim"
	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/ratelimit"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/match"
	"github.com/baize-billiards/baize/rules"
)

// CreateGame validates request, charges client, and stores a new game.
func (s *Service) CreateGame(ctx context.Context, client *ratelimit.Client, request api.CreateGameRequest) (api.CreateGameResponse, error) {
	g, created, err := s.buildGame(ctx, client, request)
	if err == nil {
		err = g.saveNewGame()
	}
	return created, err
}

// CreateUnsavedGame is CreateGame that defers storing the game until its first log entry. A game with an open seat is stored immediately,
// because the opponent may join on another node, or after a restart.
func (s *Service) CreateUnsavedGame(ctx context.Context, client *ratelimit.Client, request api.CreateGameRequest) (*Game, api.CreateGameResponse, error) {
	g, created, err := s.buildGame(ctx, client, request)
	if err == nil && g.seats.findOpenSeat() >= 0 {
		err = g.saveNewGame()
	}
	return g, created, err
}

// buildGame validates request, charges client, and returns an unsaved game.
func (s *Service) buildGame(ctx context.Context, client *ratelimit.Client, request api.CreateGameRequest) (g *Game, created api.CreateGameResponse, err error) {
	settings := match.Settings{
		Race: request.Race, Break: match.BreakOrder(request.Break), Aids: aim.AidLevel(request.Aids), ClockSeconds: request.ClockSeconds,
		Options: rules.Options(request.GameOptions),
	}
	if request.Game != nil {
		if settings.Game, err = rules.ParseGame(*request.Game); err != nil {
			return nil, created, WrapInvalidInput(locale.NewError("json.invalid_value", "field", "game", "cause", err))
		}
	}
	if err := client.ChargeGames(1); err != nil {
		return nil, created, err
	}
	settings = settings.WithDefaults()
	spec, err := s.getTableSpec(cmp.Or(request.Table, s.getDefaultTableName(settings.Game)))
	if err := cmp.Or(err, settings.CheckSettings()); err != nil {
		return nil, created, WrapInvalidInput(err)
	}
	gameContext, err := match.GetSharedGameContext(settings, spec)
	if err != nil {
		return nil, created, WrapInvalidInput(err)
	}
	var players [2]match.Player
	if request.Players != nil && len(request.Players) != len(players) {
		return nil, created, WrapInvalidInput(fmt.Errorf("players has %d entries, but a game has two players", len(request.Players)))
	}
	for index, player := range request.Players {
		if players[index] = match.Player(player); player.HasLeft {
			return nil, created, WrapInvalidInput(fmt.Errorf(`players[%d] has "left", which only the server sets`, index))
		}
	}
	seats, created, err := buildSeating(players)
	if err := cmp.Or(err, seats.checkBots(settings.Game)); err != nil {
		return nil, created, err
	}
	seats.IsListed = request.Listed && seats.findOpenSeat() >= 0
	seats.HasPrivateChat = new(seats.IsListed)
	g = s.newGame(ctx, settings, gameContext, seats, request.Seed, 0)
	created.ID = g.id
	return g, created, nil
}

// newGame returns an unsaved game with a new id. If seed is nil it draws one and, unless a bot plays, a salt that hides later racks.
func (s *Service) newGame(ctx context.Context, settings match.Settings, gameContext *match.GameContext, seats seating, seed *uint64, breaker rules.Player) *Game {
	setup := match.NewMatchSetup(settings, gameContext, *cmp.Or(seed, new(rand.Uint64())), breaker, s.getTime())
	if seed == nil && !seats.hasBot() {
		setup.SetSalt(rand.Uint64())
	}
	return &Game{service: s, ctx: ctx, id: generateGameID(), match: match.NewMatch(setup, gameContext), seats: seats, logLengths: LogLengths{SeatLog: 1}}
}

// encodeGame returns the stored form of a game whose logs hold entries and, as the first seating, seats.
func encodeGame(id string, setup *match.MatchSetup, seats seating, entries []EncodedEntry) (EncodedGame, error) {
	setupJSON, setupErr := json.Marshal(setup)
	seatsJSON, seatsErr := json.Marshal(seats)
	return EncodedGame{ID: id, Setup: setupJSON, Entries: append(entries, EncodedEntry{Log: SeatLog, Body: seatsJSON})}, cmp.Or(setupErr, seatsErr)
}

// saveGame stores g with its first seating and extraEntries.
// ErrConflict means that an earlier attempt was committed although it returned an error.
func (g *Game) saveGame(extraEntries ...EncodedEntry) error {
	encoded, err := encodeGame(g.id, g.match.MatchSetup, g.seats, extraEntries)
	if err != nil {
		return err
	}
	err = g.service.Store.CreateGame(g.id, encoded.Setup, encoded.Entries...)
	if g.isSaved = err == nil || errors.Is(err, ErrConflict); err == nil {
		g.service.getMonitor().RecordStoredGames(1)
		g.RenewListing()
	}
	return err
}

// saveNewGame calls saveGame, and converts its error for the client.
func (g *Game) saveNewGame() error {
	if err := g.saveGame(); err != nil {
		return g.service.reportStoreError(g.ctx, err)
	}
	return nil
}
