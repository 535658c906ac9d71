package service

import (
	"errors"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/locale"
)

// offerRematch records an offer from heldSeats. A bot always accepts. When both seats have offered, it creates the new game.
func (g *Game) offerRematch(heldSeats SeatSet) error {
	if err := g.clearDeletedRematch(); err != nil {
		return err
	}
	seats := g.seats
	switch {
	case g.match.IsClosed:
		return errTableClosed
	case !g.match.IsOver():
		return api.NewError(api.CodeInvalid, locale.NewError("error.match_not_over"))
	case seats.RematchID == "" && (seats.Seats[0].HasLeft || seats.Seats[1].HasLeft):
		return api.NewErrorWithCode(api.CodeConflict, api.CodeRematchPlayerLeft, locale.NewError("error.rematch_player_left"))
	}
	for index := range seats.Seats {
		seats.RematchOffers[index] = seats.RematchOffers[index] || heldSeats[index] || seats.Seats[index].Bot != ""
	}
	if seats.RematchOffers == g.seats.RematchOffers {
		return nil
	}
	if seats.RematchOffers != [2]bool{true, true} {
		return g.updateSeating(seats)
	}
	if err := g.QuotaOwner.ChargeGames(1); err != nil {
		return err
	}
	rematch := g.buildRematch()
	if err := rematch.saveNewGame(); err != nil {
		return err
	}
	seats.RematchID = rematch.id
	err := g.updateSeating(seats)
	if errors.Is(err, ErrConflict) || errors.Is(err, ErrGameNotFound) {
		_ = g.service.Store.DeleteGame(rematch.id) // No entry refers to it. After an error it remains until it is pruned.
	}
	return err
}

// clearDeletedRematch withdraws both offers if the agreed rematch has been deleted or pruned, so that another can be agreed.
func (g *Game) clearDeletedRematch() error {
	if g.seats.RematchID == "" {
		return nil
	}
	if _, err := g.service.Store.ReadSetup(g.ctx, g.seats.RematchID); !errors.Is(err, ErrNotFound) {
		return nil
	}
	seats := g.seats
	seats.RematchID, seats.RematchOffers = "", [2]bool{}
	return g.updateSeating(seats)
}

// buildRematch returns an unsaved game with the same settings and tokens, a random seed, and the other player to break.
func (g *Game) buildRematch() *Game {
	m := g.match
	seats := seating{HasPrivateChat: new(g.seats.isChatPrivate()), HasImportedTable: g.HasImportedTable()}
	for index, previous := range g.seats.Seats {
		seats.Seats[index] = seat{Player: previous.Player, TokenHash: previous.TokenHash}
	}
	if m.ClockSeconds > 0 {
		seats.markAbsent()
	}
	return g.service.newGame(g.ctx, m.Settings, m.GameContext, seats, nil, m.InitialState.Breaker.GetOpponent())
}
