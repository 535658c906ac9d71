package service

import (
	"slices"
	"time"

	"github.com/baize-billiards/baize/match"
)

// clockGracePeriod is the minimum time left on the clock after a game is reloaded or a database outage ends.
const clockGracePeriod = 10 * time.Second

// buildMatchSeating returns the input of the match's clock and next action. It depends only on the logs, so it is the same on every node.
func (g *Game) buildMatchSeating() match.Seating {
	return match.Seating{
		Players: g.GetPlayers(), IsStarted: g.isSaved, IsMoverAbsent: g.seats.Seats[g.match.State.Turn].IsAbsent || g.seats.IsClockSuspended,
		ClockStart: slices.MaxFunc([]time.Time{g.seats.FilledAt, g.seats.ClockStart}, time.Time.Compare),
	}
}

// getDeadline returns when the current player's shot clock expires, or the zero time if it is not running.
func (g *Game) getDeadline() time.Time {
	stored := g.match.ComputeDeadline(g.buildMatchSeating())
	if graceEnd := g.availableSince.Add(min(g.match.GetClockDuration(), clockGracePeriod)); !stored.IsZero() && graceEnd.After(stored) {
		return graceEnd
	}
	return stored
}

// restoreClock adjusts the clock of a game that was just loaded. It stores the result, so that other nodes use the same deadline.
func (g *Game) restoreClock() {
	const tolerance = time.Second // a smaller extension is not stored, to save a write
	if stored := g.match.ComputeDeadline(g.buildMatchSeating()); !stored.IsZero() {
		switch extended := g.getDeadline(); {
		case g.availableSince.Sub(stored) > tolerance: // No node was running the clock, or it would have stored a timeout.
			g.seats.IsClockSuspended = true
		case extended.Sub(stored) > tolerance:
			seats := g.seats
			seats.ClockStart = extended.Add(-g.match.GetClockDuration()).UTC()
			_ = g.updateSeating(seats) // After an error the extension still applies on this node.
		}
	}
	g.resumeClock()
}

// SuspendClock stops a running clock, for a game that is about to be unloaded and that nobody is connected to.
func (g *Game) SuspendClock() {
	if !g.getDeadline().IsZero() {
		seats := g.seats
		seats.IsClockSuspended = true
		_ = g.updateSeating(seats) // After an error, restoreClock still handles a deadline that has passed.
	}
}

// resumeClock restarts a suspended clock with its full duration. After an error UpdateClock calls it again.
func (g *Game) resumeClock() {
	_ = g.retryOnConflict(func() error {
		if !g.seats.IsClockSuspended {
			return nil
		}
		seats := g.seats
		seats.IsClockSuspended, seats.ClockStart = false, g.service.getTime().UTC()
		return g.updateSeating(seats)
	})
}

// markPresent clears seat.IsAbsent for heldSeats, and starts the clock if it was waiting for one of them.
// After an error the clock stays paused, and UpdateClock retries for seats that have a socket.
func (g *Game) markPresent(heldSeats SeatSet) {
	_ = g.retryOnConflict(func() error {
		seats, hasChanged := g.seats, false
		for index := range seats.Seats {
			if !heldSeats[index] || !seats.Seats[index].IsAbsent {
				continue
			}
			seats.Seats[index].IsAbsent, hasChanged = false, true
			if index == int(g.match.State.Turn) {
				seats.ClockStart = g.service.getTime().UTC()
			}
		}
		if !hasChanged {
			return nil
		}
		return g.updateSeating(seats)
	})
}

// UpdateClock resumes a suspended clock, and stores what the clock needs to know of online, the seats connected to this node: it sets
// UsesSocket for a host who waits for a join, and clears IsAbsent. Another node can mark a host absent before it receives this node's
// presence signal. Call it before GetNextAction.
func (g *Game) UpdateClock(online SeatSet) {
	if !g.retryAt.IsZero() {
		return
	}
	g.resumeClock()
	isWaiting := g.seats.findOpenSeat() >= 0
	if g.match.ClockSeconds == 0 || g.match.IsOver() || !isWaiting && !g.seats.Seats[0].IsAbsent && !g.seats.Seats[1].IsAbsent {
		return
	}
	g.markPresent(online)
	for index, isOnline := range online {
		if seats := g.seats; isWaiting && isOnline && !seats.Seats[index].UsesSocket {
			seats.Seats[index].UsesSocket = true
			_ = g.updateSeatingSilently(seats) // After an error the next call retries.
		}
	}
}

// markImporterPresent starts an imported game's clock for an HTTP client, which has no socket to show its presence.
func (g *Game) markImporterPresent() {
	if g.match.IsImported {
		g.markPresent(SeatSet{true, true})
	}
}
