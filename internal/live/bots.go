package live

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/ratelimit"
	"github.com/baize-billiards/baize/internal/service"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/match"
)

// These delays apply only while the game has subscribers, so that a person can follow the bot's play.
const (
	botAimDuration = 1200 * time.Millisecond
	nextRackDelay  = 3 * time.Second
)

// pendingBotTurn is a bot's move that is being searched for, or is waiting to be played.
type pendingBotTurn struct {
	seq          int
	job          ratelimit.Job // of the search
	cancelSearch context.CancelFunc
	move         *service.ServerMove // nil until the search has ended
	aimShownAt   time.Time           // when its aim was broadcast
}

// advanceBot performs the next step of action, if it is a bot's. It returns when the following step is due, or the zero time if no timer
// is needed.
func (r *room) advanceBot(action match.Action, now time.Time) time.Time {
	m := r.game.Match()
	client, priority := r.selectBotClientAndPriority(now)
	// A search restarts when its priority rises, since it may be queued behind its client's other bot games.
	if r.botTurn != nil && (r.botTurn.seq != m.Seq || client == nil || r.botTurn.move == nil && priority < r.botTurn.job.Priority) {
		r.botTurn.cancelSearch()
		r.botTurn = nil
	}
	isWatched := r.presence != api.PresenceMessage{}
	switch {
	case client == nil || action != match.ActionNextRack && action != match.ActionBotMove:
	case action == match.ActionNextRack:
		if dueTime := m.SettledAt.Add(nextRackDelay); isWatched && now.Before(dueTime) {
			return dueTime
		}
		r.playServerMove(service.NextRackMove)
		return now
	case r.botTurn == nil:
		job := ratelimit.Job{Client: client, Priority: priority, ObserveRunTime: r.hub.Metrics.RecordBotSearchTime}
		if r.game.HasImportedTable() {
			job.Timeout, job.Detachable = r.hub.ImportedSearchTimeout, true
		}
		ctx, cancelSearch := context.WithCancel(r.ctx)
		pending, players := &pendingBotTurn{seq: m.Seq, job: job, cancelSearch: cancelSearch}, r.game.GetPlayers()
		r.botTurn = pending
		r.hub.goroutines.Go(func() { r.runBotSearch(ctx, pending, m, players) })
	case r.botTurn.move != nil:
		if isWatched && r.botTurn.move.Aim != nil {
			if dueTime := r.showBotAim(now); now.Before(dueTime) {
				return dueTime
			}
		}
		r.playServerMove(r.botTurn.move)
		return now
	}
	if r.botTurn != nil && now.Before(r.lease.expiry) {
		return r.lease.expiry // The search may have to be cancelled then.
	}
	return time.Time{}
}

// showBotAim broadcasts the bot's aim once the subscribers have displayed the last shot. It returns when to call it again; if that time is
// not after now, the bot may shoot.
func (r *room) showBotAim(now time.Time) time.Time {
	m := r.game.Match()
	if r.botTurn.aimShownAt.IsZero() {
		isAnimating := r.hasRemoteSubscribers.Load() || slices.ContainsFunc(r.getSubscribers(), func(sub *Subscription) bool { return sub.displayedSeq != m.Seq })
		if isAnimating && now.Before(m.SettledAt) {
			return m.SettledAt
		}
		r.broadcastAim(r.botTurn.move.Aim, nil)
		r.botTurn.aimShownAt = now
	}
	return r.botTurn.aimShownAt.Add(botAimDuration)
}

// runBotSearch runs on its own goroutine, so the room can still process chat, subscriptions and a concession.
func (r *room) runBotSearch(ctx context.Context, pending *pendingBotTurn, m *match.Match, players [2]match.Player) {
	var move *service.ServerMove
	err := r.hub.SearchPool.RunJob(ctx, pending.job, func(ctx context.Context) (err error) {
		defer func() {
			if panicValue := recover(); panicValue != nil {
				err = fmt.Errorf("panic: %v\n%s", panicValue, debug.Stack())
			}
		}()
		move, err = service.SearchBotMove(ctx, m, players)
		return err
	})
	if ctx.Err() != nil {
		return
	}
	if err != nil {
		r.hub.Logger.Error("bot search failed; playing a timeout", "game", r.id, "seq", m.Seq, "error", err)
		move = new(*service.TimeoutMove)
		move.EntryBytes = len(mustEncodeJSON(m.MatchState, locale.English))
	}
	isCharged := pending.job.Priority != ratelimit.PriorityInteractive || move.EntryBytes > service.MaxUnchargedEntryBytes
	if isCharged && pending.job.Client.WaitForWrite(ctx, move.EntryBytes) != nil {
		return
	}
	select {
	case r.inbox <- func() { pending.move = move }:
	case <-ctx.Done():
	}
}
