// Package live serves games to connected clients. Each game has a room: one goroutine that owns its service.Game, and runs its
// subscribers, presence, timers and bot searches.
package live

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/ratelimit"
	"github.com/baize-billiards/baize/internal/service"
	"github.com/baize-billiards/baize/internal/storage"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/match"
)

// Config holds a Hub's dependencies and limits.
type Config struct {
	Service     *service.Service
	Bus         *storage.Bus         // to the other nodes, or nil
	SearchPool  *ratelimit.Scheduler // runs bot searches
	MaxRooms    int
	IdleTimeout time.Duration // how long an unused room stays in memory
	Logger      *slog.Logger
	Metrics     Metrics

	// ImportedSearchTimeout bounds a bot search on an imported table, where one simulation can take as long as a normal search.
	ImportedSearchTimeout time.Duration
}

// Metrics receives a Hub's measurements. Its methods may be called concurrently.
type Metrics interface {
	SetRoomCount(roomCount int)
	RecordBotSearchTime(runTime time.Duration)
}

// Hub routes requests to each game's room, which it opens on demand.
type Hub struct {
	Config
	ctx        context.Context // cancelled by Close
	cancel     context.CancelCauseFunc
	goroutines sync.WaitGroup

	mu    sync.Mutex
	rooms map[string]*room
}

// NewHub returns a hub with no game in memory.
func NewHub(config Config) *Hub {
	h := &Hub{Config: config, rooms: map[string]*room{}}
	h.ctx, h.cancel = context.WithCancelCause(context.Background())
	if h.Bus != nil {
		h.goroutines.Go(func() { h.Bus.Run(h.ctx, busListener{h}, h.Logger) })
	}
	return h
}

// Close stops every room, and waits for any write in progress.
func (h *Hub) Close() {
	h.mu.Lock()
	h.cancel(ErrShuttingDown)
	h.mu.Unlock()
	h.goroutines.Wait()
}

var (
	// ErrShuttingDown is the error of every request after Close.
	ErrShuttingDown = api.NewError(api.CodeUnavailable, locale.NewError("error.shutting_down"))
	errTooManyRooms = api.NewError(api.CodeUnavailable, locale.NewError("error.too_many_rooms"))
	errRoomBusy     = api.NewError(api.CodeUnavailable, locale.NewError("error.room_busy"))
	errRoomFailed   = api.NewError(api.CodeInternal, locale.NewError("error.room_failed"))
)

// acquireRoom returns the game's room, which stays open until releaseRoom. A new room loads from the store if initialGame is nil.
func (h *Hub) acquireRoom(id string, initialGame *service.Game) (*room, error) {
	if !service.IsValidGameID(id) {
		return nil, service.ErrGameNotFound
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.ctx.Err() != nil {
		return nil, ErrShuttingDown
	}
	r := h.rooms[id]
	if r == nil {
		if len(h.rooms) >= h.MaxRooms && !h.evictUnusedRoom() {
			return nil, errTooManyRooms
		}
		r = newRoom(h, id, initialGame)
		h.rooms[id] = r
		h.Metrics.SetRoomCount(len(h.rooms))
		h.goroutines.Go(r.runEventLoop)
	}
	r.referenceCount++
	return r, nil
}

func (h *Hub) releaseRoom(r *room) {
	h.mu.Lock()
	defer h.mu.Unlock()
	r.referenceCount--
	r.releasedAt = time.Now()
	if r.referenceCount == 0 && !r.isStored.Load() {
		h.evictRoom(r)
	}
}

// evictUnusedRoom evicts one room that has no references, and reports whether it found one. The caller holds h.mu.
func (h *Hub) evictUnusedRoom() bool {
	for _, r := range h.rooms {
		if r.referenceCount == 0 {
			h.evictRoom(r)
			return true
		}
	}
	return false
}

// isIdle reports whether r has had no references for h.IdleTimeout. The caller holds h.mu.
func (h *Hub) isIdle(r *room) bool {
	return r.referenceCount == 0 && time.Since(r.releasedAt) >= h.IdleTimeout
}

// evictIfIdle evicts an idle room, and suspends its clock unless another node has sockets in the game. It runs on the room's goroutine.
func (h *Hub) evictIfIdle(r *room) {
	h.mu.Lock()
	isIdle := h.isIdle(r)
	h.mu.Unlock()
	if !isIdle {
		return
	}
	if len(r.peers) == 0 {
		r.game.SuspendClock() // It writes to the store, so it runs without the lock.
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.isIdle(r) {
		h.evictRoom(r)
	}
}

// evictRoom removes r from the hub and stops its goroutine. The caller holds h.mu.
func (h *Hub) evictRoom(r *room) {
	if h.rooms[r.id] == r {
		delete(h.rooms, r.id)
		h.Metrics.SetRoomCount(len(h.rooms))
		r.cancel(ErrShuttingDown)
	}
}

func (h *Hub) findRoom(id string) *room {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.rooms[id]
}

// RunInRoom runs a use case of the game with the given id on its room's goroutine, with client as the quota owner and lease holder.
func (h *Hub) RunInRoom[Response any](
	ctx context.Context, client *ratelimit.Client, id string, useCase func(*service.Game) (Response, error),
) (response Response, err error) {
	r, err := h.acquireRoom(id, nil)
	if err != nil {
		return response, err
	}
	defer h.releaseRoom(r)
	err = r.executeAndWait(ctx, func() (err error) {
		r.game.QuotaOwner = client
		r.renewLease(client, time.Now())
		response, err = useCase(r.game)
		return err
	})
	return response, err
}

// CreateGame stores a new game, and starts its clock or its first bot.
func (h *Hub) CreateGame(ctx context.Context, client *ratelimit.Client, request api.CreateGameRequest) (api.CreateGameResponse, error) {
	created, err := h.Service.CreateGame(ctx, client, request)
	if err == nil && (request.ClockSeconds > 0 || len(request.Players) > 0 && request.Players[0].Bot != "") {
		// After an error, the next request opens the room.
		_, _ = h.RunInRoom(ctx, client, created.ID, func(*service.Game) (any, error) { return nil, nil })
	}
	return created, err
}

// GetMatch returns the current match and its players, even if the game is not saved yet.
func (h *Hub) GetMatch(ctx context.Context, client *ratelimit.Client, id string) (m *match.Match, players [2]match.Player, err error) {
	m, err = h.RunInRoom(ctx, client, id, func(g *service.Game) (*match.Match, error) {
		err := g.RefreshState()
		players = g.GetPlayers()
		return g.Match(), err
	})
	return m, players, err
}
