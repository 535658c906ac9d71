package service

import (
	"errors"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/match"
	"github.com/baize-billiards/baize/rules"
)

// PlayMove plays request for the holder of token. It returns the state after that move, once the move is durable.
func (g *Game) PlayMove(token string, request api.MoveRequest) (after api.GameState, err error) {
	g.syncBeforeMove(&request)
	err = g.retryOnConflict(func() error {
		heldSeats, err := g.authorizeToken(token)
		if err == nil {
			g.markImporterPresent()
			after, _, err = g.handleMove(heldSeats, request)
		}
		return err
	})
	return after, err
}

// handleMove plays request for the holder of heldSeats. isRepeat is true if request.Seq is not the next seq, so nothing was played.
func (g *Game) handleMove(heldSeats SeatSet, request api.MoveRequest) (after api.GameState, isRepeat bool, err error) {
	move, err := parseMove(request.Move)
	switch {
	case err != nil:
		return after, false, err
	case request.Seq == nil:
		return after, false, api.NewError(api.CodeBadRequest, errors.New(`a move needs "seq", the number of moves so far`))
	case request.Timeout:
		return after, false, api.NewError(api.CodeInvalid, errors.New("a move cannot set timeout: only the shot clock does"))
	case request.Seat != nil && (*request.Seat == api.NoSeat || !heldSeats[*request.Seat]):
		return after, false, errSeatNotHeld
	case request.Seat != nil:
		heldSeats[1-*request.Seat] = false
	}
	if *request.Seq != g.match.Seq {
		after, err = g.handleRepeatedMove(heldSeats, *request.Seq, move)
		return after, true, err
	}
	commit := func() (err error) {
		after, err = g.commitMove(heldSeats.getActingSeat(g.match.State.Turn), move, match.BotIntent{})
		return err
	}
	// A move is cheap on the host's tables, but on an imported table a shot can last days of simulated time.
	if g.HasImportedTable() {
		err = g.QuotaOwner.RunWithCPUQuota(commit)
	} else {
		err = commit()
	}
	return after, false, err
}

// handleRepeatedMove handles a move whose seq is not the next. If the log has the same move at seq, the client is retrying after a lost
// response, and gets the state after that move.
func (g *Game) handleRepeatedMove(heldSeats SeatSet, seq int, move match.Move) (api.GameState, error) {
	if seq >= 0 && seq < g.match.Seq {
		entry, err := g.readMove(seq)
		if err != nil {
			return api.GameState{}, err
		}
		// Both players may request the next rack concurrently, and both requests succeed.
		if entry.Move.IsEqual(move) && (heldSeats[entry.Seat] || move.Next) {
			if seq == g.match.Seq-1 {
				return g.BuildState(), nil
			}
			return g.buildStateAt(g.match.ApplyEntry(seq, entry)), nil
		}
		if entry.Move.Timeout && !g.match.IsClosed {
			return api.GameState{}, api.NewErrorWithCode(api.CodeConflict, api.CodeMoveTooLate,
				locale.NewError("error.move_too_late", "seq", seq, "current", g.match.Seq))
		}
	}
	if g.match.IsClosed {
		return api.GameState{}, errTableClosedConflict
	}
	return api.GameState{}, api.NewErrorWithCode(api.CodeConflict, api.CodeMoveStaleSeq, locale.NewError("error.move_stale_seq", "seq", seq, "current", g.match.Seq))
}

// syncBeforeMove calls syncIfShared if a seating from another node could change move's authorization or result.
// The seat of a player who has moved is revoked only after a forfeit, with which a later move conflicts.
func (g *Game) syncBeforeMove(move *api.MoveRequest) {
	if move.Concede || move.Forfeit || move.Next || g.seats.findOpenSeat() >= 0 || !g.hasMoved[g.match.State.Turn] {
		g.syncIfShared()
	}
}

// convertPlayError converts an error of Match.PlayMove to an API error.
func (g *Game) convertPlayError(err error) error {
	switch {
	case g.match.IsClosed:
		return errTableClosed
	case g.match.IsOver():
		return api.NewErrorWithCode(api.CodeInvalid, api.CodeMoveMatchOver, err)
	case errors.Is(err, match.ErrRackOver):
		return api.NewErrorWithCode(api.CodeInvalid, api.CodeMoveRackOver, err)
	case errors.Is(err, rules.ErrNotYourTurn):
		return api.NewErrorWithCode(api.CodeForbidden, api.CodeMoveNotYourTurn, err)
	}
	return WrapInvalidInput(err)
}

// updateSeatsBeforeMove stores the changes that entry makes to the seating, if any.
// That write conflicts with a concurrent reopening on another node, so a first move and a reopening never both succeed.
func (g *Game) updateSeatsBeforeMove(entry *match.LogEntry) error {
	seats, hasChanged := g.seats, false
	if mover := &seats.Seats[entry.Seat]; !entry.Move.Timeout && (mover.IsReopenable || mover.IsAbsent) {
		mover.IsReopenable, mover.IsAbsent, hasChanged = false, false, true
	}
	// A move such as "next" can arrive while the other player's client still animates the last shot.
	if m := g.match; m.ClockSeconds > 0 && entry.Shot == nil && !entry.StateAfter.IsOver() && m.SettledAt.After(entry.Timestamp) {
		seats.ClockStart, hasChanged = m.SettledAt, true
	}
	if !hasChanged {
		return nil
	}
	return g.updateSeatingSilently(seats)
}

// commitMove judges, stores and applies a move. It is the only writer of a live game's move log, for people, bots and the clock.
func (g *Game) commitMove(player rules.Player, move match.Move, intent match.BotIntent) (api.GameState, error) {
	start := g.service.getTime()
	entry, err := g.match.PlayMove(player, move, start)
	if err != nil {
		return api.GameState{}, g.convertPlayError(err)
	}
	entry.BotIntent = intent
	g.seats.closeIfUnopposed(&g.match.MatchState, entry)
	if err := g.updateSeatsBeforeMove(entry); err != nil {
		return api.GameState{}, err
	}
	if err := g.appendEntry(MoveLog, entry); err != nil {
		return api.GameState{}, err
	}
	after := g.applyMove(g.match.Seq, entry)
	g.service.getMonitor().RecordMove(g.id, g.match, g.service.getTime().Sub(start))
	if g.match.IsOver() && g.seats.findOpenSeat() >= 0 {
		g.removeListing()
	}
	return after, nil
}

// applyMove applies a stored move to the cached match, notifies the listener, and returns the new state.
func (g *Game) applyMove(seq int, entry *match.LogEntry) api.GameState {
	g.match = g.match.ApplyEntry(seq, entry)
	g.hasMoved[entry.Seat] = g.hasMoved[entry.Seat] || !entry.Move.Timeout
	played := g.buildPlayedMove(entry, g.BuildState())
	g.listener.HandleMove(played)
	return played.State
}
