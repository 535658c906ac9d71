package live

import (
	"context"
	"log/slog"
	"net/netip"
	"testing"
	"time"

	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/ratelimit"
	"github.com/baize-billiards/baize/internal/service"
	"github.com/baize-billiards/baize/internal/storage"
	"github.com/baize-billiards/baize/internal/testing/storagetest"
	"github.com/baize-billiards/baize/locale"
)

// Package httpserver tests rooms through the API. These tests need access to their internals.

func requireValue[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

type discardMetrics struct{}

func (discardMetrics) SetRoomCount(int)                  {}
func (discardMetrics) RecordBotSearchTime(time.Duration) {}

func playBreak(t *testing.T, h *Hub, client *ratelimit.Client, game api.CreateGameResponse) api.GameState {
	t.Helper()
	return requireValue(h.RunInRoom(t.Context(), client, game.ID, func(g *service.Game) (api.GameState, error) { return g.PlayMove(*game.Tokens[0], breakMove) }))(t)
}

func newTestHub(t *testing.T) (*Hub, *ratelimit.Client) {
	store := requireValue(storage.OpenStore(t.Context(), storagetest.MakeSQLitePath(t)))(t)
	h := NewHub(Config{
		Service: &service.Service{Store: store}, SearchPool: ratelimit.NewScheduler(1), MaxRooms: 10, IdleTimeout: time.Hour,
		Logger: slog.New(slog.DiscardHandler), Metrics: discardMetrics{},
	})
	t.Cleanup(func() {
		h.Close()
		requireValue(0, store.Close())(t)
	})
	return h, ratelimit.NewClientRegistry(ratelimit.Quota{Games: ratelimit.Rate{Burst: 10}}).GetClient(netip.Addr{})
}

var breakMove = api.MoveRequest{Seq: new(0), Place: &geom.Point{X: 0.5, Y: 0.6}, Shot: &api.StrokeRequest{Speed: 6}}

func TestPlayMoveSucceedsWhileEverySearchWorkerIsBusy(t *testing.T) {
	h, client := newTestHub(t)
	ctx := t.Context()
	requireValue(0, h.SearchPool.RunJob(ctx, ratelimit.Job{Client: client}, func(context.Context) error {
		botGame := requireValue(h.CreateGame(ctx, client, api.CreateGameRequest{Players: []api.PlayerRequest{{Bot: "direct"}, {Bot: "direct"}}}))(t)
		humanGame := requireValue(h.CreateGame(ctx, client, api.CreateGameRequest{}))(t)
		if seq := playBreak(t, h, client, humanGame).Seq; seq != 1 {
			t.Errorf("the people's game is at seq %d, expected 1", seq)
		}
		if seq := requireValue(h.RunInRoom(ctx, client, botGame.ID, (*service.Game).GetState))(t).Seq; seq != 0 {
			t.Errorf("the bots made %d moves without a worker, expected 0", seq)
		}
		return nil
	}))(t)
}

// disconnectRecorder is a MessageSink that forwards the cause of each DisconnectClient.
type disconnectRecorder chan error

func (disconnectRecorder) SendMessage([]byte)                    {}
func (disconnectRecorder) OfferMessage([]byte)                   {}
func (recorder disconnectRecorder) DisconnectClient(cause error) { recorder <- cause }
func (disconnectRecorder) SendError(string, error)               {}

func TestRecoverPanicEvictsTheRoomAndTheGameReloads(t *testing.T) {
	h, client := newTestHub(t)
	ctx, disconnected := t.Context(), make(disconnectRecorder, 1)
	game := requireValue(h.CreateGame(ctx, client, api.CreateGameRequest{}))(t)
	playBreak(t, h, client, game)
	subscription := requireValue(h.SubscribeToGame(ctx, client, api.HelloMessage{GameID: game.ID}, disconnected, locale.English))(t)
	if _, err := h.RunInRoom(ctx, client, game.ID, func(*service.Game) (any, error) { panic("a bug") }); err == nil {
		t.Error("got nil after a panic, expected an error")
	}
	if <-disconnected == nil {
		t.Error("the subscriber was disconnected without a cause")
	}
	subscription.CancelSubscription()
	if seq := requireValue(h.RunInRoom(ctx, client, game.ID, (*service.Game).GetState))(t).Seq; seq != 1 {
		t.Errorf("the game is at seq %d, expected 1", seq)
	}
}
