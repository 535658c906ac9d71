package live

import (
	"sync"
	"time"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/service"
)

// aimRelayInterval is the minimum interval between two relays of one subscriber's aim.
const aimRelayInterval = 40 * time.Millisecond

// handleAim replies to request with a preview, and relays the aim to the other subscribers. It runs on the socket's goroutine, so it never
// waits for a commit.
func (sub *Subscription) handleAim(request *api.AimMessage) error {
	r := sub.room
	preview, relay, err := service.PreviewAim(sub.client, r.publishedMatch.Load(), sub.getHeldSeats(), request)
	if err != nil {
		return err
	}
	sub.sendMessage(api.ServerMessage{Preview: &preview})
	if relay == nil || len(r.getSubscribers()) < 2 && !r.hasRemoteSubscribers.Load() {
		return nil
	}
	sub.aimThrottle.submitJob(func() {
		r.broadcastAim(relay, sub)
		if r.hasRemoteSubscribers.Load() {
			r.publishSignal(peerSignal{Aim: relay})
		}
	})
	return nil
}

// broadcastAim offers relay to every subscriber but excluded. It may be called from any goroutine.
func (r *room) broadcastAim(relay *api.AimRelayMessage, excluded *Subscription) {
	encode := newBroadcastEncoder(api.ServerMessage{Aim: relay})
	for _, sub := range r.getSubscribers() {
		if sub != excluded {
			sub.sink.OfferMessage(encode(sub.language))
		}
	}
}

// throttle runs the first job immediately, and then at most one per aimRelayInterval: the latest, so that the final aim is relayed.
type throttle struct {
	mu            sync.Mutex
	isCoolingDown bool
	pendingJob    func()
}

func (t *throttle) submitJob(job func()) {
	t.mu.Lock()
	t.pendingJob = job
	isCoolingDown := t.isCoolingDown
	t.mu.Unlock()
	if !isCoolingDown {
		t.runPendingJob()
	}
}

func (t *throttle) runPendingJob() {
	t.mu.Lock()
	job := t.pendingJob
	t.pendingJob, t.isCoolingDown = nil, job != nil
	t.mu.Unlock()
	if job != nil {
		job()
		time.AfterFunc(aimRelayInterval, t.runPendingJob)
	}
}
