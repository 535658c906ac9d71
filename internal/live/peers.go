package live

import (
	"encoding/json/v2"
	"maps"
	"sync"
	"time"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/service"
	"github.com/baize-billiards/baize/locale"
)

// peerSignal is a transient message from a room to the same game's rooms on other nodes. It holds no text, so it suits
// readers of any language: each node searches for a bot's aim and commentary itself.
type peerSignal struct {
	Aim              *api.AimRelayMessage `json:"aim,omitzero"`
	Presence         api.PresenceMessage  `json:"presence,omitzero"`
	RequestsPresence bool                 `json:"ask,omitzero"` // the receivers should reply with their presence
}

// signalInbox holds each node's latest signal until the room's goroutine reads it, so a busy room loses no presence.
type signalInbox struct {
	ready chan struct{}

	mutex  sync.Mutex
	byNode map[string]peerSignal
}

func (inbox *signalInbox) putSignal(nodeID string, signal peerSignal) {
	inbox.mutex.Lock()
	defer inbox.mutex.Unlock()
	if inbox.byNode == nil {
		inbox.byNode = map[string]peerSignal{}
	}
	signal.RequestsPresence = signal.RequestsPresence || inbox.byNode[nodeID].RequestsPresence
	inbox.byNode[nodeID] = signal
	notifyChannel(inbox.ready)
}

func (inbox *signalInbox) drainSignals() (byNode map[string]peerSignal) {
	inbox.mutex.Lock()
	defer inbox.mutex.Unlock()
	byNode, inbox.byNode = inbox.byNode, nil
	return byNode
}

// peerPresence is the last presence that another node reported for this game.
type peerPresence struct {
	api.PresenceMessage
	receivedAt time.Time
}

// busListener is the storage.Listener that forwards bus messages to this node's open rooms.
type busListener struct{ hub *Hub }

func (l busListener) HandleGameChange(id string) {
	if r := l.hub.findRoom(id); r != nil {
		notifyChannel(r.storeChanged)
	}
}

func (l busListener) HandleConnect() {
	l.hub.mu.Lock()
	defer l.hub.mu.Unlock()
	for _, r := range l.hub.rooms {
		r.needsPresenceSync.Store(true)
		notifyChannel(r.storeChanged)
	}
}

func (l busListener) HandleSignal(id, nodeID string, data []byte) {
	var signal peerSignal
	switch r := l.hub.findRoom(id); {
	case r == nil || json.Unmarshal(data, &signal) != nil:
	case signal.Aim != nil:
		r.broadcastAim(signal.Aim, nil)
	default:
		r.signals.putSignal(nodeID, signal)
	}
}

// notifyChannel makes a channel of capacity 1 ready, and never blocks.
func notifyChannel(channel chan struct{}) {
	select {
	case channel <- struct{}{}:
	default:
	}
}

func (r *room) publishSignal(signal peerSignal) {
	if bus := r.hub.Bus; bus != nil && r.isStored.Load() {
		bus.PublishSignal(r.id, mustEncodeJSON(signal, locale.English))
	}
}

func (r *room) publishPresence(requestsPresence bool) {
	r.publishSignal(peerSignal{Presence: r.computeLocalPresence(), RequestsPresence: requestsPresence})
}

// applySignals updates the other nodes' presence, and publishes this node's if any of them requested it.
func (r *room) applySignals() {
	isPresenceRequested := false
	for nodeID, signal := range r.signals.drainSignals() {
		r.peers[nodeID] = peerPresence{signal.Presence, time.Now()}
		if signal.Presence == (api.PresenceMessage{}) {
			delete(r.peers, nodeID)
		}
		isPresenceRequested = isPresenceRequested || signal.RequestsPresence
	}
	if isPresenceRequested && len(r.getSubscribers()) > 0 {
		r.publishPresence(false)
	}
	r.broadcastPresence(nil)
}

// renewPresence removes the peers that sent no signal for two heartbeats, and publishes this node's presence.
func (r *room) renewPresence(now time.Time) {
	maps.DeleteFunc(r.peers, func(_ string, presence peerPresence) bool { return now.Sub(presence.receivedAt) > 2*heartbeatInterval })
	r.broadcastPresence(nil)
	if len(r.getSubscribers()) > 0 {
		r.publishPresence(false)
	}
}

func (r *room) computeLocalPresence() (presence api.PresenceMessage) {
	for _, sub := range r.getSubscribers() {
		heldSeats := sub.getHeldSeats()
		presence.Online = mergeSeats(presence.Online, heldSeats)
		if heldSeats == (service.SeatSet{}) {
			presence.SpectatorCount++
		}
	}
	return presence
}

func mergeSeats(a, b [2]bool) [2]bool { return [2]bool{a[0] || b[0], a[1] || b[1]} }

// handlePresenceChange notifies peers and subscribers after a change in who is connected. newSubscriber, if not nil, gets the presence in
// its welcome instead.
func (r *room) handlePresenceChange(newSubscriber *Subscription) {
	r.publishPresence(newSubscriber != nil)
	r.broadcastPresence(newSubscriber)
}

func (r *room) broadcastPresence(excluded *Subscription) {
	total := r.computeLocalPresence()
	r.localSeats = total.Online
	for _, presence := range r.peers {
		total.Online = mergeSeats(total.Online, presence.Online)
		total.SpectatorCount += presence.SpectatorCount
	}
	r.hasRemoteSubscribers.Store(len(r.peers) > 0)
	if total != r.presence {
		r.presence = total
		r.broadcastMessage(api.ServerMessage{Presence: &total}, func(sub *Subscription) bool { return sub != excluded })
	}
}
