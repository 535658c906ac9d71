package service

import (
	"context"
	"time"

	"github.com/baize-billiards/baize/bot"
	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/match"
)

// rejectedMoveDelay is the pause after the referee rejects a ServerMove, which indicates a bug.
const rejectedMoveDelay = 30 * time.Second

// ActionRefresh requires a call of RefreshState after an error of the Store: neither the clock nor a bot may act on a state that may be stale.
const ActionRefresh match.Action = "refresh"

// GetNextAction returns the next step for the owner of g, and the earliest time for it, which is zero if it may be taken at once.
// The moves for match's actions are TimeoutMove, NextRackMove and the result of SearchBotMove.
func (g *Game) GetNextAction() (action match.Action, dueAt time.Time) {
	switch {
	case g.isDeleted:
		return match.ActionNone, time.Time{}
	case !g.retryAt.IsZero():
		return ActionRefresh, g.retryAt
	}
	return g.match.GetNextAction(g.buildMatchSeating()), g.getDeadline()
}

// getBotToMove returns the level of the bot whose turn it is, or "".
func (g *Game) getBotToMove() string { return g.seats.Seats[g.match.State.Turn].Bot }

// ServerMove is a move that the clock or a bot makes for the player whose turn it is.
type ServerMove struct {
	move   match.Move
	intent match.BotIntent

	Aim        *api.AimRelayMessage // to show before a bot's move is played
	EntryBytes int                  // approximate size of a bot's log entry
}

// The server's moves that need no search.
var (
	TimeoutMove  = &ServerMove{move: match.Move{Timeout: true}}
	NextRackMove = &ServerMove{move: match.Move{Next: true}}
)

// PlayServerMove commits move. If another node or a player moved first, it applies that move instead.
// It returns an error only if the referee rejects move.
func (g *Game) PlayServerMove(move *ServerMove) error {
	_, err := g.commitMove(g.match.State.Turn, move.move, move.intent)
	if err == nil || !g.retryAt.IsZero() || g.syncFromStore() || g.isDeleted {
		return nil
	}
	g.retryAt = g.service.getTime().Add(rejectedMoveDelay)
	return err
}

// SearchBotMove returns a move that the referee accepts, for the bot whose turn it is in m. It needs no Game, so it can run on another
// goroutine. It depends only on the game's seed and log, so nodes that search concurrently get the same move.
func SearchBotMove(ctx context.Context, m *match.Match, players [2]match.Player) (*ServerMove, error) {
	level, err := bot.ParseLevel(players[m.State.Turn].Bot)
	if err != nil {
		return nil, err
	}
	turn, err := bot.New(level).Play(ctx, m.Referee, m.State, m.ComputeMoveSeed(m.Seq))
	if err != nil {
		return nil, err
	}
	found := &ServerMove{move: match.ConvertMove(turn.Move), intent: match.ConvertBotTurn(&turn, &m.State)}
	found.Aim = buildAimRelay(m, turn.Move.Place, found.move.Declarations)
	found.Aim.Commentary = found.intent.Commentary
	if turn.Move.Shot != nil {
		found.Aim.Shot = new(api.PlayedStroke(turn.Plan.Shot))
	}
	entry, err := m.PlayMove(m.State.Turn, found.move, m.SettledAt)
	if err != nil {
		return nil, err
	}
	entry.BotIntent = found.intent
	body, err := match.EncodeEntry(entry)
	found.EntryBytes = len(body)
	return found, err
}
