package service

import (
	"context"
	"encoding/json/v2"
	"errors"
	"fmt"
	"time"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/ratelimit"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/match"
)

const (
	storeRetryDelay = time.Second // after an error of the Store
	// MaxUnchargedEntryBytes is twice the largest move on a real table. On an imported table, a stroke can store a megabyte.
	MaxUnchargedEntryBytes = 64 << 10
)

// ErrGameNotFound is the error of every use case for a game that does not exist, or was deleted.
var ErrGameNotFound = api.NewErrorWithCode(api.CodeNotFound, api.CodeGameNotFound, locale.NewError("error.game_not_found"))

var errStoreUnavailable = api.NewError(api.CodeUnavailable, locale.NewError("error.store_unavailable"))

// Game is the state that results from a game's logs, with the use cases that append to them. It is not safe for concurrent use.
//
// The Store is authoritative and a Game caches it, with optimistic concurrency control: it appends on condition that the log has the
// cached length, and on a conflict it reads the new entries and retries. So any number of nodes can serve one game.
// A Game starts no timer and no goroutine. Its owner calls AttachListener, and then performs GetNextAction after every change.
type Game struct {
	// QuotaOwner is charged for rematches, oversized moves and expensive work. It may be nil.
	QuotaOwner *ratelimit.Client

	service  *Service
	ctx      context.Context // for reads of the Store
	listener GameListener

	id            string
	match         *match.Match
	seats         seating
	chatHistory   []chatEntry // the last chatHistoryLength lines
	logLengths    LogLengths
	legacyClosure *legacyClosure
	isSaved       bool
	isDeleted     bool

	hasMoved       SeatSet   // true if this Game has seen a move by that seat other than a timeout
	availableSince time.Time // when AttachListener was called or an outage of the Store ended; the start of clockGracePeriod
	retryAt        time.Time // nonzero while the cached state may be stale after an error of the Store
}

// GameListener is told of each change that a Game applies, whichever node stored it. Its methods may call the Game's queries.
type GameListener interface {
	HandleMove(played *api.PlayedMove)
	// HandleSeating follows any other change of the state. The seats that a token holds may have changed too.
	HandleSeating()
	// HandleChat gets a new line, which only the holders of seats that satisfy canRead may receive.
	HandleChat(line *api.ChatMessage, canRead func(SeatSet) bool)
	HandleDeletion()
	// GetPresence returns who is connected, on all nodes.
	GetPresence() api.PresenceMessage
}

// AttachListener must precede g's use cases. ctx bounds their reads of the Store.
func (g *Game) AttachListener(ctx context.Context, listener GameListener) {
	g.ctx, g.listener, g.availableSince = ctx, listener, g.service.getTime()
	g.restoreClock()
}

// Match returns the current match, which is immutable.
func (g *Game) Match() *match.Match { return g.match }

// IsSaved reports whether the game is in the Store.
func (g *Game) IsSaved() bool { return g.isSaved }

// HasImportedTable reports whether the table came from a record, so that a shot's simulation time is unbounded.
func (g *Game) HasImportedTable() bool { return g.match.IsImported || g.seats.HasImportedTable }

// RefreshState applies the entries that other nodes have appended. Its only error is ErrGameNotFound: during an outage of the Store the
// cached state stays readable, and GetNextAction returns ActionRefresh.
func (g *Game) RefreshState() error {
	if g.syncFromStore(); g.isDeleted {
		return ErrGameNotFound
	}
	return nil
}

// GetState returns the current state, including moves that other nodes stored.
func (g *Game) GetState() (api.GameState, error) {
	g.syncFromStore()
	if g.markImporterPresent(); g.isDeleted {
		return api.GameState{}, ErrGameNotFound
	}
	return g.BuildState(), nil
}

// BuildState returns the cached state.
func (g *Game) BuildState() api.GameState {
	state := g.buildStateAt(g.match)
	state.ReopenableSeat = g.getReopenableSeat()
	if deadline := g.getDeadline(); !deadline.IsZero() {
		state.ClockMS = new(max(0, deadline.Sub(g.service.getTime()).Milliseconds()))
	} else if g.match.ClockSeconds > 0 && !g.match.IsOver() {
		state.ClockPaused = string(g.match.GetPauseReason(g.buildMatchSeating()))
	}
	return state
}

// buildStateAt returns the state at m, which may be earlier than g.match, without the fields that hold only for the latest.
func (g *Game) buildStateAt(m *match.Match) api.GameState {
	state := g.buildMatchState(m)
	state.Saved, state.ChatPrivate = g.isSaved, g.seats.isChatPrivate()
	if g.seats.RematchOffers != [2]bool{} {
		state.Rematch = &api.RematchState{Offers: g.seats.RematchOffers, GameID: g.seats.RematchID}
	}
	return state
}

// retryOnConflict calls attempt on the cached state. On error it loads new log entries, and retries if there were any.
func (g *Game) retryOnConflict(attempt func() error) error {
	for !g.isDeleted {
		err := attempt()
		switch {
		case err == nil || errors.Is(err, errStoreUnavailable):
			return err
		case g.syncFromStore() || g.isDeleted:
		case errors.Is(err, ErrConflict) || !g.retryAt.IsZero():
			return errStoreUnavailable
		default:
			return err
		}
	}
	return ErrGameNotFound
}

// syncIfShared calls syncFromStore if other nodes share the Store. An append detects only changes to its own log,
// so an action that depends on another log calls this first.
func (g *Game) syncIfShared() {
	if g.service.Store.IsShared() {
		g.syncFromStore()
	}
}

// readNewEntries returns the entries that g has not applied, or ErrNotFound if the game was deleted.
// Seatings come first, since they determine who receives the other entries and the resulting states.
func (g *Game) readNewEntries() ([]EncodedEntry, error) {
	// Every stored game has a seating, so reading the last known one again detects a deletion in the same query.
	startSeqs := g.logLengths
	startSeqs[SeatLog]--
	entries, err := g.service.Store.ReadEntriesSince(g.ctx, g.id, startSeqs)
	if err != nil {
		return nil, err
	}
	var seatings, others []EncodedEntry
	for _, entry := range entries {
		if entry.Log == SeatLog {
			seatings = append(seatings, entry)
		} else {
			others = append(others, entry)
		}
	}
	if len(seatings) == 0 {
		_, err := g.service.Store.ReadSetup(g.ctx, g.id)
		return others, err
	}
	return append(seatings[1:], others...), nil
}

// syncFromStore applies the log entries that other nodes have appended. It reports whether there were any.
func (g *Game) syncFromStore() bool {
	if g.isDeleted {
		return false
	}
	if !g.retryAt.IsZero() {
		g.availableSince = g.service.getTime() // The clock does not count an outage against the player.
	}
	if g.retryAt = (time.Time{}); !g.isSaved {
		return false
	}
	newEntries, err := g.readNewEntries()
	if err != nil {
		_ = g.handleStoreError(err)
		return false
	}
	for _, entry := range newEntries {
		if err := g.applyEntry(entry); err != nil {
			panic(fmt.Errorf("entry %d of log %d: %w", entry.Seq, entry.Log, err))
		}
	}
	return len(newEntries) > 0
}

func (g *Game) applyEntry(encoded EncodedEntry) (err error) {
	g.logLengths[encoded.Log] = encoded.Seq + 1
	switch encoded.Log {
	case MoveLog:
		var entry match.LogEntry
		if err = json.Unmarshal(encoded.Body, &entry); err == nil {
			g.applyMove(encoded.Seq, &entry)
		}
	case SeatLog:
		var seats seating
		if err = json.Unmarshal(encoded.Body, &seats); err == nil {
			g.applySeating(seats)
		}
	case ChatLog:
		var line chatEntry
		if err = json.Unmarshal(encoded.Body, &line); err == nil {
			g.applyChatEntry(line)
		}
	}
	return err
}

// appendEntry stores value as the next entry of log. If the game is not saved yet, it saves the game with that entry.
func (g *Game) appendEntry(log LogKind, value any) (err error) {
	var body []byte
	if move, isMove := value.(*match.LogEntry); isMove {
		body, err = match.EncodeEntry(move)
	} else {
		body, err = json.Marshal(value)
	}
	if err == nil && len(body) > MaxUnchargedEntryBytes && g.getBotToMove() == "" { // A bot's move is charged where its search is scheduled.
		err = g.QuotaOwner.ChargeWrite(len(body))
	}
	if err != nil {
		return err
	}
	entry := EncodedEntry{Log: log, Seq: g.logLengths[log], Body: body}
	if g.isSaved {
		err = g.service.Store.AppendEntry(g.id, entry)
	} else {
		err = g.saveGame(entry)
	}
	if err == nil {
		g.logLengths[log]++
	} else if !errors.Is(err, ErrConflict) {
		return g.handleStoreError(err)
	}
	return err
}

// handleStoreError schedules a RefreshState, because a failed write may have been committed, and returns the client's error.
// For ErrNotFound it marks the game as deleted instead.
func (g *Game) handleStoreError(err error) error {
	if errors.Is(err, ErrNotFound) {
		g.markDeleted()
		return ErrGameNotFound
	}
	g.retryAt = g.service.getTime().Add(storeRetryDelay)
	return g.service.reportStoreError(g.ctx, err)
}

func (g *Game) markDeleted() {
	if !g.isDeleted {
		g.isDeleted = true
		g.listener.HandleDeletion()
	}
}

// reportStoreError passes err to the Monitor, unless ctx caused it, and returns errStoreUnavailable for the client.
func (s *Service) reportStoreError(ctx context.Context, err error) error {
	if ctx.Err() == nil {
		s.getMonitor().RecordStoreError(err)
	}
	return errStoreUnavailable
}
