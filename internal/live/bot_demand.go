package live

import (
	"time"

	"github.com/baize-billiards/baize/internal/ratelimit"
)

const (
	// minLeaseDuration is the lease of a game that has just been created, or that is polled often.
	minLeaseDuration = time.Second
	// personWaitTimeout is how long after a request a person without a socket still counts as waiting for the bot's reply.
	personWaitTimeout = 10 * time.Second
)

// pollingLease is the period after an HTTP request in which its client is assumed to be waiting for the game.
// It lasts twice the interval since the previous request, so a program that polls at any steady interval holds it continuously.
type pollingLease struct {
	holder    *ratelimit.Client
	renewedAt time.Time
	expiry    time.Time
}

// renewLease records a request from client. A room that has seen no request measures the interval from the last move.
func (r *room) renewLease(client *ratelimit.Client, now time.Time) {
	previous := r.lease.renewedAt
	if previous.IsZero() {
		previous = r.game.Match().SettledAt
	}
	r.lease.holder, r.lease.renewedAt = client, now
	interval := min(max(now.Sub(previous), 0), r.hub.IdleTimeout/2)
	if expiry := now.Add(max(2*interval, minLeaseDuration)); expiry.After(r.lease.expiry) {
		r.lease.expiry = expiry
	}
}

// selectBotClientAndPriority returns the client that is charged for the bots' next move, and the priority of its search.
// The client is nil while the bots are paused. Sockets on other nodes do not count, since those nodes run the bots too.
func (r *room) selectBotClientAndPriority(now time.Time) (*ratelimit.Client, ratelimit.Priority) {
	subscribers, isLeased := r.getSubscribers(), now.Before(r.lease.expiry)
	players := r.game.GetPlayers()
	hasPerson := players[0].Bot == "" || players[1].Bot == ""
	switch {
	case hasPerson && (len(subscribers) > 0 || isLeased || now.Sub(r.lease.renewedAt) < personWaitTimeout):
		return r.game.QuotaOwner, ratelimit.PriorityInteractive
	case hasPerson:
		return r.game.QuotaOwner, ratelimit.PriorityBackground // The bot plays until its turn ends, which the rack length bounds.
	case len(subscribers) > 0:
		return subscribers[0].client, ratelimit.PriorityNormal
	case isLeased:
		return r.lease.holder, ratelimit.PriorityBackground
	}
	return nil, ratelimit.PriorityBackground
}
