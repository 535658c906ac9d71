package live

import (
	"context"
	"errors"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/service"
	"github.com/baize-billiards/baize/match"
)

const (
	heartbeatInterval = 30 * time.Second // a third of the time for which Game.RenewListing lists a game
	inboxTimeout      = 15 * time.Second // maximum wait for a room's goroutine to accept a request
)

// room is the actor that owns one game in memory.
type room struct {
	hub          *Hub
	id           string
	ctx          context.Context // cancelled when the room is evicted; its cause is the error for later requests
	cancel       context.CancelCauseFunc
	inbox        chan func()
	storeChanged chan struct{}
	signals      signalInbox
	// needsPresenceSync is set before storeChanged is signalled if signals from other nodes may have been missed.
	needsPresenceSync atomic.Bool

	// Hub.mu guards these fields.
	referenceCount int
	releasedAt     time.Time

	// These fields are atomic because other goroutines read them, such as a socket's when it previews an aim.
	isStored             atomic.Bool
	publishedMatch       atomic.Pointer[match.Match]
	subscribers          atomic.Pointer[[]*Subscription]
	hasRemoteSubscribers atomic.Bool // another node also has subscribers to this game

	// Only the room's goroutine accesses the remaining fields.
	game          *service.Game   // nil until it is loaded
	localSeats    service.SeatSet // held by this node's subscribers
	lease         pollingLease
	peers         map[string]peerPresence
	presence      api.PresenceMessage
	botTurn       *pendingBotTurn
	nextHeartbeat time.Time
}

func newRoom(h *Hub, id string, initialGame *service.Game) *room {
	r := &room{
		hub: h, id: id, game: initialGame, peers: map[string]peerPresence{},
		inbox: make(chan func()), storeChanged: make(chan struct{}, 1), signals: signalInbox{ready: make(chan struct{}, 1)},
	}
	r.ctx, r.cancel = context.WithCancelCause(h.ctx)
	r.subscribers.Store(new([]*Subscription))
	return r
}

// getSubscribers returns an immutable snapshot. It may be called from any goroutine.
func (r *room) getSubscribers() []*Subscription { return *r.subscribers.Load() }

func (r *room) runEventLoop() {
	defer r.recoverPanic()
	timer := time.NewTimer(r.hub.IdleTimeout)
	defer timer.Stop()
	if r.game != nil {
		r.startGame()
	}
	for {
		select {
		case <-r.ctx.Done():
			return
		case work := <-r.inbox:
			work()
		case <-r.storeChanged:
			if r.game != nil {
				_ = r.game.RefreshState() // HandleDeletion closes the room.
			}
			if r.needsPresenceSync.Swap(false) {
				r.publishPresence(true)
			}
		case <-r.signals.ready:
			r.applySignals()
		case <-timer.C:
		}
		if r.game != nil && r.ctx.Err() == nil {
			timer.Reset(time.Until(r.runDueTimers(time.Now())))
		}
	}
}

// recoverPanic logs a panic in the room goroutine, evicts the room and disconnects its subscribers. They reconnect to a new room, which
// reloads the game from the store.
func (r *room) recoverPanic() {
	if panicValue := recover(); panicValue != nil {
		r.hub.Logger.Error("room goroutine panicked", "game", r.id, "panic", panicValue, "stack", string(debug.Stack()))
		r.evictAndDisconnect(errRoomFailed)
	}
}

func (r *room) evictAndDisconnect(cause error) {
	r.hub.mu.Lock()
	r.hub.evictRoom(r)
	r.hub.mu.Unlock()
	for _, sub := range r.getSubscribers() {
		sub.sink.DisconnectClient(cause)
	}
}

// executeAndWait runs work on the room's goroutine, with the game loaded, and returns its error.
func (r *room) executeAndWait(ctx context.Context, work func() error) error {
	done := make(chan error, 1)
	job := func() {
		err := errors.New("the room goroutine panicked")
		defer func() { done <- err }()
		err = r.runWithGame(work)
	}
	select {
	case r.inbox <- job:
		return <-done
	case <-r.ctx.Done():
		return context.Cause(r.ctx)
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(inboxTimeout):
		return errRoomBusy
	}
}

func (r *room) runWithGame(work func() error) error {
	if r.game == nil {
		game, err := r.hub.Service.LoadGame(r.ctx, r.id)
		if err != nil {
			return err
		}
		r.game = game
		r.startGame()
	}
	defer r.publishGame()
	return work()
}

func (r *room) startGame() {
	r.publishGame()
	r.nextHeartbeat = time.Now().Add(min(heartbeatInterval, r.hub.IdleTimeout))
	r.publishPresence(true)
	r.game.AttachListener(r.ctx, r)
}

// publishGame copies what other goroutines read of r.game.
func (r *room) publishGame() {
	r.publishedMatch.Store(r.game.Match())
	r.isStored.Store(r.game.IsSaved())
}

// runDueTimers runs the heartbeat and the game's action if they are due at now, and returns the next due time.
func (r *room) runDueTimers(now time.Time) time.Time {
	if !now.Before(r.nextHeartbeat) {
		r.nextHeartbeat = now.Add(min(heartbeatInterval, r.hub.IdleTimeout))
		r.hub.evictIfIdle(r)
		if r.localSeats != (service.SeatSet{}) {
			r.game.RenewListing()
		}
		r.renewPresence(now)
		if action, _ := r.game.GetNextAction(); len(r.getSubscribers()) > 0 && action != service.ActionRefresh {
			_ = r.game.RefreshState() // A deletion by another process may send no notification.
		}
	}
	if r.ctx.Err() != nil {
		return r.nextHeartbeat
	}
	if dueTime := r.runNextAction(now); !dueTime.IsZero() && dueTime.Before(r.nextHeartbeat) {
		return dueTime
	}
	return r.nextHeartbeat
}

// runNextAction takes the game's next action if it is due at now. It returns when to call it again, or the zero time if no timer is needed.
func (r *room) runNextAction(now time.Time) time.Time {
	r.game.UpdateClock(r.localSeats)
	action, dueTime := r.game.GetNextAction()
	switch botDueTime := r.advanceBot(action, now); {
	case action != service.ActionRefresh && action != match.ActionTimeout:
		return botDueTime
	case now.Before(dueTime):
		return dueTime
	case action == service.ActionRefresh:
		_ = r.game.RefreshState() // HandleDeletion closes the room.
	default:
		r.playServerMove(service.TimeoutMove)
	}
	return now
}

func (r *room) playServerMove(move *service.ServerMove) {
	if err := r.game.PlayServerMove(move); err != nil {
		r.hub.Logger.Error("a bot's move or a timeout was rejected", "game", r.id, "seq", r.game.Match().Seq, "error", err)
	}
}
