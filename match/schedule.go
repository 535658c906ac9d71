package match

import (
	"slices"
	"time"
)

// MaxConsecutiveTimeouts is the number of timeouts after which both players are presumed absent. The clock then stops until one moves.
const MaxConsecutiveTimeouts = 4

// Seating is the input, besides the moves, that determines the shot clock and the next action.
type Seating struct {
	Players       [2]Player
	IsStarted     bool      // false while a game exists only in memory: its clock waits for the first move
	IsMoverAbsent bool      // the player to move has not opened the game since it became playable
	ClockStart    time.Time // lower bound on the start of the shot clock
}

func (s *Seating) hasOpenSeat() bool { return s.Players[0].IsOpen || s.Players[1].IsOpen }

// PauseReason identifies why a shot clock is not running. docs/programmers/api.md defines each value.
type PauseReason string

// The values of PauseReason.
const (
	PausedOpenSeat     PauseReason = "open_seat"
	PausedRackOver     PauseReason = "rack_over"
	PausedNotStarted   PauseReason = "not_started"
	PausedMoveLimit    PauseReason = "move_limit"
	PausedBotTurn      PauseReason = "bot_turn"
	PausedTimeouts     PauseReason = "timeouts"
	PausedPlayerAbsent PauseReason = "player_absent"
)

// GetPauseReason returns why the clock is not running, or "" if nothing pauses it.
func (m *Match) GetPauseReason(seating Seating) PauseReason {
	switch {
	case seating.hasOpenSeat():
		return PausedOpenSeat
	case m.State.IsOver():
		return PausedRackOver
	case !seating.IsStarted:
		return PausedNotStarted
	case m.isAtMoveLimit():
		return PausedMoveLimit
	case seating.Players[m.State.Turn].Bot != "":
		return PausedBotTurn
	case m.ConsecutiveTimeouts >= MaxConsecutiveTimeouts:
		return PausedTimeouts
	case seating.IsMoverAbsent:
		return PausedPlayerAbsent
	}
	return ""
}

// isAtMoveLimit reports whether the log has room only for a forfeit.
func (m *Match) isAtMoveLimit() bool { return m.Seq >= MaxMoves-1 }

// GetClockDuration returns the time allowed for each move, or 0 if there is no limit.
func (s Settings) GetClockDuration() time.Duration {
	return time.Duration(s.ClockSeconds) * time.Second
}

// ComputeDeadline returns when the shot clock expires, or the zero time if it is not running.
func (m *Match) ComputeDeadline(seating Seating) time.Time {
	if m.ClockSeconds == 0 || m.IsClosed || m.GetPauseReason(seating) != "" {
		return time.Time{}
	}
	return slices.MaxFunc([]time.Time{m.SettledAt, seating.ClockStart}, time.Time.Compare).Add(m.GetClockDuration())
}

// Action is a step that the host of a match must take, because no person will.
type Action string

// The actions.
const (
	ActionNone     Action = ""
	ActionTimeout  Action = "timeout"   // play a timeout at the deadline
	ActionNextRack Action = "next_rack" // only between two bots, since a person starts the next rack
	ActionBotMove  Action = "bot_move"
)

// GetNextAction returns the host's next step. It follows from the logs, so a clock or a bot resumes after a restart, on any node.
func (m *Match) GetNextAction(seating Seating) Action {
	switch {
	case !m.ComputeDeadline(seating).IsZero():
		return ActionTimeout
	case m.IsOver() || m.isAtMoveLimit() || seating.hasOpenSeat() || seating.Players[m.State.Turn].Bot == "":
	case !m.State.IsOver():
		return ActionBotMove
	case seating.Players[m.State.Turn.GetOpponent()].Bot != "":
		return ActionNextRack
	}
	return ActionNone
}
