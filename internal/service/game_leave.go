package service

import (
	"slices"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/match"
	"github.com/baize-billiards/baize/rules"
)

// ReopenSeat opens the reopenable seat for the holder of token, and returns the new state.
func (g *Game) ReopenSeat(token string) (api.GameState, error) {
	g.syncIfShared()
	err := g.retryOnConflict(func() error {
		heldSeats, err := g.authorizeToken(token)
		if err != nil {
			return err
		}
		return g.reopenSeat(heldSeats)
	})
	return g.BuildState(), err
}

// LeaveSeat gives up token's seat permanently, and deletes the game if no person holds a seat after that.
// token may also be the game's owner token.
func (g *Game) LeaveSeat(token string) error {
	g.syncIfShared()
	return g.retryOnConflict(func() error { return g.leaveSeat(token) })
}

// getReopenableSeat returns the seat that its opponent may reopen, or nil.
func (g *Game) getReopenableSeat() *api.Seat {
	index := slices.IndexFunc(g.seats.Seats[:], func(s seat) bool { return s.IsReopenable })
	if index < 0 || g.match.IsOver() {
		return nil
	}
	return new(api.Seat(index))
}

func (g *Game) reopenSeat(heldSeats SeatSet) error {
	switch guest := g.getReopenableSeat(); {
	case g.match.IsClosed:
		return errTableClosed
	case guest == nil || !heldSeats[1-*guest]:
		return api.NewErrorWithCode(api.CodeConflict, api.CodeSeatNotReopenable, locale.NewError("error.seat_not_reopenable"))
	case g.seats.JoinCount >= maxJoins:
		return errTooManyJoins
	default:
		return g.vacateSeat(rules.Player(*guest))
	}
}

// vacateSeat revokes the token of player's seat and makes the seat open.
func (g *Game) vacateSeat(player rules.Player) error {
	seats := g.seats
	seats.Seats[player] = seat{IsOpen: true, IsVacated: true}
	seats.Seats[player.GetOpponent()].IsReopenable = false // The remaining player is the host.
	if err := g.updateSeating(seats); err != nil {
		return err
	}
	g.RenewListing()
	return nil
}

func (g *Game) leaveSeat(token string) error {
	if matchesTokenHash(g.seats.OwnerTokenHash, token) {
		if g.seats.Seats[0].isHeld() || g.seats.Seats[1].isHeld() {
			return api.NewError(api.CodeConflict, locale.NewError("error.owner_cannot_delete"))
		}
		return g.deleteGame()
	}
	heldSeats, err := g.authorizeToken(token)
	if err != nil {
		return err
	}
	player := heldSeats.getActingSeat(0)
	if !g.seats.Seats[player.GetOpponent()].isHeld() {
		return g.deleteGame()
	}
	if !g.match.IsOver() {
		if hasMoved, err := g.readHasMoved(player); err != nil {
			return err
		} else if !hasMoved {
			return g.vacateSeat(player)
		}
		// Store the forfeit first: if the second write fails, token is still valid for a retry.
		if _, err := g.commitMove(player, match.Move{Forfeit: true}, match.BotIntent{}); err != nil {
			return err
		}
	}
	seats := g.seats
	seats.Seats[player] = seat{Name: seats.Seats[player].Name, HasLeft: true}
	seats.RematchOffers[player] = seats.RematchID != ""
	return g.updateSeating(seats)
}

// readHasMoved reports whether the log has a move by player other than a timeout.
func (g *Game) readHasMoved(player rules.Player) (bool, error) {
	const pageSize = 20 // moves
	err := g.QuotaOwner.RunWithCPUQuota(func() error {
		for startSeq := 0; startSeq < g.match.Seq && !g.hasMoved[player]; startSeq += pageSize {
			page, err := g.readMoves(startSeq, pageSize)
			if err != nil {
				return err
			}
			g.hasMoved[player] = slices.ContainsFunc(page, func(entry match.LogEntry) bool { return entry.Seat == player && !entry.Move.Timeout })
		}
		return nil
	})
	return g.hasMoved[player], err
}

func (g *Game) deleteGame() error {
	if g.seats.findOpenSeat() >= 0 && g.service.Store.IsShared() && !g.seats.IsDeleting {
		// This entry conflicts with a concurrent join on another node, so that no acknowledged join is deleted.
		seats := g.seats
		seats.IsDeleting = true
		if err := g.updateSeatingSilently(seats); err != nil {
			return err
		}
	}
	if g.isSaved {
		if err := g.service.Store.DeleteGame(g.id); err != nil {
			return g.handleStoreError(err)
		}
	}
	g.markDeleted()
	return nil
}
