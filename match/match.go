// Package match represents a match of one or more racks as an append-only log of moves.
//
// Each log entry contains the complete result of its move. The last entry is therefore enough to continue play, and a stored match replays
// unchanged after changes to the physics or the rules.
//
// The package is pure: the time, random numbers and the [Seating] are arguments.
package match

import (
	"sync"
	"time"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/bot"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

// MaxMoves is the maximum number of entries in a log.
const MaxMoves = 5000

// Limits of a stored shot. Only a table with almost no friction approaches them: a break has a few hundred events.
const (
	maxShotDuration = 3600 // s
	maxEventCount   = 4000
)

// MatchState is the state of a match between two moves.
type MatchState struct {
	RackNumber          int          `json:"rack"`  // counted from 1
	RacksWon            [2]int       `json:"racks"` // won by each player
	Breaker             rules.Player `json:"breaker"`
	Winner              rules.Player `json:"winner"`            // of the match
	ConsecutiveTimeouts int          `json:"timeouts,omitzero"` // consecutive moves that were shot clock timeouts
	IsClosed            bool         `json:"closed,omitzero"`   // the match ended without a winner, because a seat was open
	State               rules.State  `json:"state"`
}

// LogEntry is one move with its ruling and the resulting state.
type LogEntry struct {
	Seat      rules.Player `json:"seat"`
	Timestamp time.Time    `json:"at"`
	Move      Move         `json:"move"` // as submitted
	BotIntent
	Shot       *PlayedShot        `json:"shot,omitzero"`
	Ruling     rules.RulingReport `json:"ruling"`
	StateAfter MatchState         `json:"after"`
}

// BotIntent is a bot's commentary and plan for its move. Create it with NewBotIntent.
type BotIntent struct {
	Commentary           locale.Text      `json:"says,omitzero"` // CommentaryMessages as a string
	CommentaryMessages   []locale.Message `json:"says_messages,omitzero"`
	IntendedDeclarations *Declarations    `json:"meant,omitzero"` // for a shot: the intended ball and pocket or, if no pot was intended, a safety
}

// NewBotIntent returns a bot's intent. Either argument may be nil.
func NewBotIntent(commentary locale.Text, intended *Declarations) BotIntent {
	if len(commentary) == 0 {
		commentary = nil
	}
	return BotIntent{commentary, commentary, intended}
}

// ConvertBotTurn returns the commentary and plan to store with turn, which a bot chose in the state before.
func ConvertBotTurn(turn *bot.Turn, before *rules.State) BotIntent {
	intent := NewBotIntent(locale.Text{turn.Commentary}, nil)
	switch plan := &turn.Plan; {
	case turn.Move.Shot == nil || plan.Kind == bot.Break || plan.Kind == bot.CaromPoint:
	case plan.Ball == bot.NoBall:
		intent.IntendedDeclarations = &Declarations{Safety: true}
	default:
		intent.IntendedDeclarations = &Declarations{Call: convertCall(rules.Call{Ball: before.Balls[plan.Ball].ID, Pocket: plan.Pocket})}
	}
	return intent
}

// PlayedShot is a shot as played, after lifting the cue and inferring declarations.
type PlayedShot struct {
	Stroke analysis.ShotParameters `json:"stroke"`
	Declarations
	Track Track `json:"track"`
}

// Match is an immutable snapshot of a match at one position in its log.
type Match struct {
	*MatchSetup
	*GameContext
	MatchState
	Seq        int // number of moves so far
	LastRuling *rules.RulingReport
	// SettledAt is the last move's timestamp plus the duration of its shot.
	SettledAt time.Time
}

// NewMatch returns a match before its first move.
func NewMatch(setup *MatchSetup, gameContext *GameContext) *Match {
	return &Match{MatchSetup: setup, GameContext: gameContext, MatchState: setup.InitialState, SettledAt: setup.CreatedAt}
}

// ApplyEntry returns the match after entry, whose index in the log is seq. Earlier entries need not have been applied.
func (m *Match) ApplyEntry(seq int, entry *LogEntry) *Match {
	return &Match{MatchSetup: m.MatchSetup, GameContext: m.GameContext, MatchState: entry.StateAfter, Seq: seq + 1, LastRuling: new(entry.Ruling), SettledAt: entry.Timestamp.Add(entry.getDuration())}
}

// getDuration returns the playing time of the entry's shot, or 0 if it has none.
func (e *LogEntry) getDuration() time.Duration {
	if e.Shot == nil {
		return 0
	}
	return time.Duration(e.Shot.Track.Duration * float64(time.Second))
}

// IsOver reports whether the match has a winner or is closed.
func (s *MatchState) IsOver() bool { return s.Winner != rules.Nobody || s.IsClosed }

// CloseMatch replaces the entry's result with a closed match, in which openSeat has won no rack. before is the state before the move.
func (e *LogEntry) CloseMatch(before *MatchState, openSeat rules.Player) {
	e.StateAfter = *before
	e.StateAfter.IsClosed, e.StateAfter.RacksWon[openSeat] = true, 0
	e.Ruling = rules.RulingReport{Player: e.Seat}.WithMessages(locale.NewMessage("ruling.table_closed"))
}

// ErrRackOver is PlayMove's error for a move that requires a rack in progress.
var ErrRackOver = locale.NewError("match.rack_over")

var errShotTooLong = locale.NewError("match.shot_too_long")

// simulatorPool holds simulators that abort a move or a preview as soon as it exceeds maxEventCount.
var simulatorPool = sync.Pool{New: func() any {
	sim := new(physics.Simulator)
	sim.SetMonitor(func(result *physics.Result) error {
		if len(result.Events) > maxEventCount {
			return errShotTooLong
		}
		return nil
	})
	return sim
}}

// PlayMove returns the log entry for player's move, or an error if the move is invalid. rules.ErrNotYourTurn is the only error that
// depends on player.
func (m *Match) PlayMove(player rules.Player, move Move, now time.Time) (*LogEntry, error) {
	entry := &LogEntry{Seat: player, Timestamp: now.UTC().Truncate(time.Millisecond), Move: move, StateAfter: m.MatchState}
	var err error
	switch {
	case m.IsOver():
		return nil, rules.ErrGameOver
	case m.isAtMoveLimit() && !move.Forfeit:
		return nil, locale.NewError("match.move_limit", "max", MaxMoves)
	case move.Next && move != Move{Next: true}, move.Forfeit && move != Move{Forfeit: true}:
		return nil, locale.NewError("match.combined_move")
	case move.Next:
		err = m.startNextRack(entry)
	case move.Forfeit:
		err = m.forfeitMatch(entry)
	case m.State.IsOver():
		return nil, ErrRackOver
	default:
		err = m.judgeMove(entry, move)
	}
	if entry.StateAfter.ConsecutiveTimeouts++; !move.Timeout {
		entry.StateAfter.ConsecutiveTimeouts = 0
	}
	return entry, err
}

// judgeMove fills entry with the referee's result for move, and updates RacksWon and Winner if the rack ends.
func (m *Match) judgeMove(entry *LogEntry, move Move) error {
	rulesMove, err := move.convertToRulesMove(m.State.GetStrikerBall())
	if err != nil {
		return err
	}
	sim := simulatorPool.Get().(*physics.Simulator)
	defer simulatorPool.Put(sim)
	if move.AutoCall && entry.Seat == m.State.Turn {
		if preview, err := m.Referee.PreviewShot(sim, m.State, rulesMove); err == nil { // On error, Play below returns a more specific one.
			rulesMove.Call, rulesMove.Nominate = preview.Call, preview.Nominate
		}
	}
	result, err := m.Referee.Play(sim, m.State, entry.Seat, rulesMove)
	if err != nil {
		return err
	}
	if simulation := result.Result; simulation != nil && (len(simulation.Events) > maxEventCount || simulation.Duration > maxShotDuration) {
		return errShotTooLong
	}
	entry.Ruling, entry.StateAfter.State = result.Ruling.BuildReport(), result.State
	if result.Result != nil {
		entry.Shot = &PlayedShot{analysis.ShotParameters(result.Shot), extractDeclarations(rulesMove), BuildTrack(m.Referee.Table(), m.BallIDs, result.Result)}
	}
	if winner := result.State.Winner; winner != rules.Nobody {
		if entry.StateAfter.RacksWon[winner]++; entry.StateAfter.RacksWon[winner] >= m.Race {
			entry.StateAfter.Winner = winner
		}
	}
	return nil
}

func (m *Match) startNextRack(entry *LogEntry) error {
	if !m.State.IsOver() {
		return locale.NewError("match.rack_not_over")
	}
	breaker := m.Breaker.GetOpponent()
	if m.Break == WinnerBreaks {
		breaker = m.State.Winner
	}
	entry.StateAfter.RackNumber, entry.StateAfter.Breaker = m.RackNumber+1, breaker
	entry.StateAfter.State = m.buildRack(m.Referee, entry.StateAfter.RackNumber, breaker)
	entry.Ruling = rules.RulingReport{Player: entry.Seat, WasReracked: true}.WithMessages(locale.NewMessage("ruling.rack_set_up", "rack", entry.StateAfter.RackNumber))
	return nil
}

func (m *Match) forfeitMatch(entry *LogEntry) error {
	if !m.State.IsOver() {
		if err := m.judgeMove(entry, Move{Concede: true}); err != nil {
			return err
		}
	}
	entry.StateAfter.Winner = entry.Seat.GetOpponent()
	entry.Ruling = rules.RulingReport{Player: entry.Seat}.WithMessages(locale.NewMessage("ruling.match_conceded"))
	return nil
}
