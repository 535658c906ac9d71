package live

import (
	"slices"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/jsoncodec"
	"github.com/baize-billiards/baize/internal/service"
	"github.com/baize-billiards/baize/locale"
)

// A room is its game's service.GameListener: it forwards each change to the subscribers.

func (r *room) HandleMove(played *api.PlayedMove) {
	r.publishGame()
	r.broadcastMessage(api.ServerMessage{Played: played}, nil)
}

// HandleSeating sends a welcome to each subscriber whose seats changed, and the state to the others.
func (r *room) HandleSeating() {
	var changed []*Subscription
	for _, sub := range r.getSubscribers() {
		if heldSeats := r.game.FindHeldSeats(sub.tokens...); heldSeats != sub.getHeldSeats() {
			sub.heldSeats.Store(&heldSeats)
			changed = append(changed, sub)
		}
	}
	r.publishGame()
	if len(changed) > 0 {
		r.handlePresenceChange(nil)
	}
	r.broadcastMessage(api.ServerMessage{State: new(r.game.BuildState())}, func(sub *Subscription) bool { return !slices.Contains(changed, sub) })
	for _, sub := range changed {
		sub.sendMessage(api.ServerMessage{Welcome: r.game.BuildWelcome(sub.getHeldSeats())})
	}
}

func (r *room) HandleChat(line *api.ChatMessage, canRead func(service.SeatSet) bool) {
	r.broadcastMessage(api.ServerMessage{Chat: line}, func(sub *Subscription) bool { return canRead(sub.getHeldSeats()) })
}

// HandleDeletion rejects the subscribers' hello, as it would be rejected now, disconnects them and evicts the room.
func (r *room) HandleDeletion() {
	for _, sub := range r.getSubscribers() {
		sub.sink.SendError("hello", service.ErrGameNotFound)
	}
	r.cancel(service.ErrGameNotFound)
	r.evictAndDisconnect(service.ErrGameNotFound)
}

func (r *room) GetPresence() api.PresenceMessage { return r.presence }

// broadcastMessage sends message to the subscribers that satisfy isRecipient, or to all if it is nil.
func (r *room) broadcastMessage(message api.ServerMessage, isRecipient func(*Subscription) bool) {
	encode := newBroadcastEncoder(message)
	for _, sub := range r.getSubscribers() {
		if isRecipient == nil || isRecipient(sub) {
			sub.sink.SendMessage(encode(sub.language))
		}
	}
}

// newBroadcastEncoder returns a function that encodes message at most once for each language.
func newBroadcastEncoder(message api.ServerMessage) func(*locale.Language) []byte {
	encodings := map[*locale.Language][]byte{}
	return func(language *locale.Language) []byte {
		if encodings[language] == nil {
			encodings[language] = mustEncodeJSON(message, language)
		}
		return encodings[language]
	}
}

// mustEncodeJSON panics on error, which indicates a bug: every number in a message is finite.
func mustEncodeJSON(message any, language *locale.Language) []byte {
	data, err := jsoncodec.EncodeJSON(message, language)
	if err != nil {
		panic(err)
	}
	return data
}
