package live

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"golang.org/x/time/rate"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/ratelimit"
	"github.com/baize-billiards/baize/internal/service"
	"github.com/baize-billiards/baize/locale"
)

const (
	maxSpectators    = 1000 // per game and node
	maxPlayerSockets = 32   // additional sockets, reserved for seat holders
	chatBurst        = 20   // token bucket size per socket; it refills at one line per second
)

// MessageSink delivers messages to one client. Its methods must not block.
type MessageSink interface {
	// SendMessage queues message for delivery in order.
	SendMessage(message []byte)
	// OfferMessage queues message, and replaces any earlier offer that is unsent. It never precedes the first SendMessage, which is the welcome.
	OfferMessage(message []byte)
	// SendError queues err as the response to the client message whose field is requestName.
	SendError(requestName string, err error)
	// DisconnectClient disconnects the client, which is expected to reconnect.
	DisconnectClient(cause error)
}

// Subscription is one socket's membership of a room. Call its methods from one goroutine.
type Subscription struct {
	room         *room
	client       *ratelimit.Client
	sink         MessageSink
	language     *locale.Language
	tokens       []string
	heldSeats    atomic.Pointer[service.SeatSet] // written on the room's goroutine whenever the seating changes
	chatLimiter  *rate.Limiter
	aimThrottle  throttle
	displayedSeq int // the seq that the client has finished displaying; only the room's goroutine accesses it
}

func (sub *Subscription) getHeldSeats() service.SeatSet { return *sub.heldSeats.Load() }

// SubscribeToGame opens or creates a game and sends the welcome. Until CancelSubscription, sink receives every update of the game, in language.
func (h *Hub) SubscribeToGame(ctx context.Context, client *ratelimit.Client, hello api.HelloMessage, sink MessageSink, language *locale.Language) (*Subscription, error) {
	if len(hello.Tokens) > len(service.SeatSet{}) {
		return nil, api.NewError(api.CodeBadRequest, fmt.Errorf("tokens has %d entries, but a game has only two", len(hello.Tokens)))
	}
	var newGame *service.Game
	var created api.CreateGameResponse
	if hello.New != nil {
		var err error
		if newGame, created, err = h.Service.CreateUnsavedGame(ctx, client, *hello.New); err != nil {
			return nil, err
		}
		hello = api.HelloMessage{GameID: created.ID}
		for _, token := range created.Tokens {
			if token != nil {
				hello.Tokens = append(hello.Tokens, *token)
			}
		}
	}
	r, err := h.acquireRoom(hello.GameID, newGame)
	if err != nil {
		return nil, err
	}
	sub := &Subscription{room: r, client: client, sink: sink, language: language, tokens: hello.Tokens, chatLimiter: rate.NewLimiter(1, chatBurst)}
	if err := r.executeAndWait(ctx, func() error { return r.addSubscriber(sub, &created) }); err != nil {
		h.releaseRoom(r)
		return nil, err
	}
	return sub, nil
}

// addSubscriber sends sub its welcome. created is zero unless sub created the game.
func (r *room) addSubscriber(sub *Subscription, created *api.CreateGameResponse) error {
	heldSeats, err := r.game.ConnectClient(sub.tokens)
	if err != nil {
		return err
	}
	sub.heldSeats.Store(&heldSeats)
	sub.displayedSeq = r.game.Match().Seq
	subscribers, isPlayer := r.getSubscribers(), heldSeats != service.SeatSet{}
	if r.computeLocalPresence().SpectatorCount >= maxSpectators && !isPlayer || len(subscribers) >= maxSpectators+maxPlayerSockets {
		return api.NewError(api.CodeRateLimited, locale.NewError("error.too_many_spectators"))
	}
	if r.game.QuotaOwner == nil || isPlayer {
		r.game.QuotaOwner = sub.client
	}
	r.subscribers.Store(new(append(slices.Clip(subscribers), sub)))
	r.handlePresenceChange(sub)
	welcome := r.game.BuildWelcome(heldSeats)
	if created.ID != "" {
		welcome.Tokens, welcome.OwnerToken = &created.Tokens, created.OwnerToken
	}
	sub.sendMessage(api.ServerMessage{Welcome: welcome})
	if isPlayer {
		r.game.RenewListing()
	}
	return nil
}

// CancelSubscription removes the subscription from its room, and releases the room.
func (sub *Subscription) CancelSubscription() {
	r := sub.room
	defer r.hub.releaseRoom(r)
	removeSubscriber := func() {
		r.subscribers.Store(new(slices.DeleteFunc(slices.Clone(r.getSubscribers()), func(other *Subscription) bool { return other == sub })))
		r.handlePresenceChange(nil)
	}
	select {
	case r.inbox <- removeSubscriber:
	case <-r.ctx.Done():
	}
}

func (sub *Subscription) sendMessage(message api.ServerMessage) {
	sub.sink.SendMessage(mustEncodeJSON(message, sub.language))
}

// HandleMessage processes one client message. An error rejects only that message, and the subscription stays valid.
func (sub *Subscription) HandleMessage(ctx context.Context, message *api.ClientMessage) error {
	r := sub.room
	switch {
	case message.Aim != nil:
		return sub.handleAim(message.Aim)
	case message.Ping:
		sub.sendMessage(api.ServerMessage{Pong: true})
		return nil
	case message.Describe:
		return sub.client.RunWithCPUQuota(func() error {
			sub.sendMessage(service.DescribeMatchLayout(r.publishedMatch.Load()))
			return nil
		})
	case message.ReadySeq != nil:
		return r.executeAndWait(ctx, func() error {
			sub.displayedSeq = *message.ReadySeq
			return nil
		})
	case sub.getHeldSeats() == (service.SeatSet{}):
		return service.ErrSpectator
	case message.Chat != "" && !sub.chatLimiter.Allow():
		return api.NewError(api.CodeRateLimited, locale.NewError("error.chat_rate"))
	}
	if err := sub.client.ChargeRequest(); err != nil {
		return err
	}
	return r.executeAndWait(ctx, func() error {
		r.game.QuotaOwner = sub.client
		reply, err := r.game.HandlePlayerMessage(sub.tokens, message)
		if reply != nil {
			sub.sendMessage(*reply)
		}
		return err
	})
}
