package service

import (
	"slices"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/match"
	"github.com/baize-billiards/baize/rules"
)

var (
	errTableClosedConflict = api.NewErrorWithCode(api.CodeConflict, api.CodeGameClosed, locale.NewError("error.table_closed"))
	errTableClosed         = api.NewErrorWithCode(api.CodeInvalid, api.CodeGameClosed, locale.NewError("error.game_closed"))
)

// closeIfUnopposed rewrites entry to close the table if it concedes, forfeits or loses the match to an open seat.
// It reports whether it did.
func (s *seating) closeIfUnopposed(before *match.MatchState, entry *match.LogEntry) bool {
	openSeat := rules.Player(s.findOpenSeat())
	if openSeat < 0 || entry.StateAfter.IsClosed || !entry.Move.Concede && !entry.Move.Forfeit && entry.StateAfter.Winner != openSeat {
		return false
	}
	entry.CloseMatch(before, openSeat)
	return true
}

// legacyClosure replaces the last move of a log in which an open seat is stored as the winner. Version 1 logs have such moves.
type legacyClosure struct {
	seq   int
	entry match.LogEntry
}

// readLegacyClosure sets g.legacyClosure if the log needs one. g.match must be at seq 0.
func (g *Game) readLegacyClosure() error {
	// A vacated seat had a player, who may have won a rack by concession.
	if !slices.ContainsFunc(g.seats.Seats[:], func(s seat) bool { return s.IsOpen && !s.IsVacated }) {
		return nil
	}
	latest := g.match.MatchState
	return decodeLastEntries(g, MoveLog, 2, func(seq int, entry *match.LogEntry) {
		before := latest
		latest, g.legacyClosure = entry.StateAfter, nil
		if g.seats.closeIfUnopposed(&before, entry) {
			g.legacyClosure = &legacyClosure{seq, *entry}
		}
	})
}

// applyLegacyClosure replaces entry, the move numbered seq, if g.legacyClosure is for that move.
func (g *Game) applyLegacyClosure(seq int, entry *match.LogEntry) {
	if g.legacyClosure != nil && g.legacyClosure.seq == seq {
		*entry = g.legacyClosure.entry
	}
}
