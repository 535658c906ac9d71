package live

import (
	"bytes"
	"sync/atomic"
	"testing"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/ratelimit"
	"github.com/baize-billiards/baize/locale"
)

func TestHandleAimRelaysToASpectatorAsSoonAsItsWelcomeIsSent(t *testing.T) {
	h, _ := newTestHub(t)
	client := newClientWithWriteRate(ratelimit.Rate{})
	game := requireValue(h.CreateGame(t.Context(), client, api.CreateGameRequest{}))(t)
	shooter := requireValue(h.SubscribeToGame(t.Context(), client, api.HelloMessage{GameID: game.ID, Tokens: []string{*game.Tokens[0]}}, &hookSink{}, locale.English))(t)
	defer shooter.CancelSubscription()
	spectator := &hookSink{onWelcome: func() { _ = shooter.handleAim(&api.AimMessage{Placement: breakMove.Place, Shot: breakMove.Shot}) }}
	defer requireValue(h.SubscribeToGame(t.Context(), client, api.HelloMessage{GameID: game.ID}, spectator, locale.English))(t).CancelSubscription()
	if count := spectator.offerCount.Load(); count != 1 {
		t.Errorf("the spectator was offered %d aims, expected 1", count)
	}
}

// hookSink calls onWelcome from SendMessage, to simulate a client that acts before the room's goroutine runs again.
type hookSink struct {
	onWelcome  func()
	offerCount atomic.Int64
}

func (s *hookSink) SendMessage(message []byte) {
	if s.onWelcome != nil && bytes.HasPrefix(message, []byte(`{"welcome"`)) {
		s.onWelcome()
	}
}

func (s *hookSink) OfferMessage([]byte)     { s.offerCount.Add(1) }
func (s *hookSink) DisconnectClient(error)  {}
func (s *hookSink) SendError(string, error) {}
