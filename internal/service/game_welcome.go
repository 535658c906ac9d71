package service

import (
	"slices"

	"github.com/baize-billiards/baize/internal/api"
)

const (
	// maxLookbackMoves bounds the moves that a welcome reads to find the rack's last foul. A whole snooker clearance has 36 shots.
	maxLookbackMoves = 64
	lookbackPageSize = 8
)

// ConnectClient records that the holder of tokens has opened the game, which may start their shot clock, and returns their seats.
func (g *Game) ConnectClient(tokens []string) (SeatSet, error) {
	g.syncFromStore()
	_ = g.retryOnConflict(g.clearDeletedRematch) // After an error, the next rematch offer clears it.
	if g.markPresent(g.FindHeldSeats(tokens...)); g.isDeleted {
		return SeatSet{}, ErrGameNotFound
	}
	return g.FindHeldSeats(tokens...), nil // markPresent may have read a new seating.
}

// BuildWelcome returns everything that the holder of heldSeats needs to show the game.
func (g *Game) BuildWelcome(heldSeats SeatSet) *api.WelcomeMessage {
	welcome := &api.WelcomeMessage{Game: g.buildGameInfo(), State: g.BuildState(), Presence: g.listener.GetPresence()}
	for _, entry := range g.chatHistory[max(0, len(g.chatHistory)-g.countReadableLines(heldSeats)):] {
		welcome.Chat = append(welcome.Chat, entry.convertToMessage())
	}
	for seat := range api.Seat(len(heldSeats)) {
		if heldSeats[seat] {
			welcome.Seats = append(welcome.Seats, seat)
		}
	}
	if g.retryAt.IsZero() {
		g.addRecentMoves(welcome)
	}
	return welcome
}

// addRecentMoves sets welcome's LastMove, LastShot and LastFoul. They are read from the store, because keeping them would
// multiply the memory of every game. If a read fails, those not yet found are omitted.
func (g *Game) addRecentMoves(welcome *api.WelcomeMessage) {
	hasShot, hasFoul := false, false
	for end := g.match.Seq; end > max(0, g.match.Seq-maxLookbackMoves); end -= lookbackPageSize {
		start := max(0, end-lookbackPageSize)
		entries, err := g.readMoves(start, end-start)
		if err != nil {
			return
		}
		for i := range slices.Backward(entries) {
			entry, seq := &entries[i], start+i
			if entry.StateAfter.RackNumber != g.match.RackNumber {
				return
			}
			isShot, isFoul := !hasShot && entry.Shot != nil, !hasFoul && entry.Ruling.IsFoul
			hasShot, hasFoul = hasShot || isShot, hasFoul || isFoul
			if seq == g.match.Seq-1 {
				welcome.LastMove = g.buildPlayedMove(entry, welcome.State)
			} else if isShot || isFoul {
				played := g.buildPlayedMove(entry, g.buildStateAt(g.match.ApplyEntry(seq, entry)))
				if isShot {
					welcome.LastShot = played
				}
				if isFoul {
					welcome.LastFoul = played
				}
			}
			if hasShot && hasFoul {
				return
			}
		}
	}
}
