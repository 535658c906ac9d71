package live

import (
	"context"
	"errors"
	"net/netip"
	"testing"
	"testing/synctest"
	"time"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/ratelimit"
	"github.com/baize-billiards/baize/internal/service"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/match"
)

// These tests run on a fake clock, which advances only while every goroutine is blocked. So a search takes no time, and only the write
// budget limits the bots' move rate.

// slowWriteRate admits about one move a second.
var slowWriteRate = ratelimit.Rate{PerSecond: 4000, Burst: 30_000}

func newClientWithWriteRate(writeRate ratelimit.Rate) *ratelimit.Client {
	return ratelimit.NewClientRegistry(ratelimit.Quota{Games: ratelimit.Rate{Burst: 100}, CPU: ratelimit.Rate{PerSecond: 1e9, Burst: 1e9}, WriteBytes: writeRate}).GetClient(netip.Addr{})
}

func createBotGame(t *testing.T, h *Hub, client *ratelimit.Client, race int) string {
	t.Helper()
	players := []api.PlayerRequest{{Bot: "direct"}, {Bot: "direct"}}
	return requireValue(h.CreateGame(t.Context(), client, api.CreateGameRequest{Game: new("9ball"), Race: race, Players: players, Seed: new(uint64(4))}))(t).ID
}

// measureMoveLog reads the store directly, since a request would resume the game.
func measureMoveLog(t *testing.T, h *Hub, id string) (moveCount, byteCount int) {
	t.Helper()
	synctest.Wait()
	entries := requireValue(h.Service.Store.ReadEntries(t.Context(), id, service.MoveLog, 0, match.MaxMoves))(t)
	for _, entry := range entries {
		byteCount += len(entry.Body)
	}
	return len(entries), byteCount
}

func TestBotGamePausesUnlessItIsWatched(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h, _ := newTestHub(t)
		client := newClientWithWriteRate(slowWriteRate)
		id := createBotGame(t, h, client, match.MaxRace)
		expectPause := func() int {
			t.Helper()
			before, _ := measureMoveLog(t, h, id)
			time.Sleep(time.Minute)
			if after, _ := measureMoveLog(t, h, id); after != before || h.SearchPool.CountJobs() != 0 {
				t.Fatalf("the game went from move %d to %d with %d searches pending, expected a pause", before, after, h.SearchPool.CountJobs())
			}
			return before
		}
		time.Sleep(2 * minLeaseDuration)
		pausedAt := expectPause()

		// Exhaust the creator's budget, so that further moves can be charged only to the spectator.
		requireValue(0, client.WaitForWrite(t.Context(), slowWriteRate.Burst))(t)
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		for range 100 {
			go func() { _ = client.WaitForWrite(ctx, slowWriteRate.Burst) }()
		}
		spectator := requireValue(h.SubscribeToGame(t.Context(), newClientWithWriteRate(slowWriteRate), api.HelloMessage{GameID: id}, &hookSink{}, locale.English))(t)
		time.Sleep(time.Minute)
		spectator.CancelSubscription()
		if moveCount := expectPause(); moveCount < pausedAt+3 {
			t.Errorf("a watched game went from move %d to %d in a minute, expected at least 3 moves", pausedAt, moveCount)
		}
	})
}

func TestBotGameFinishesWhenPolledAtAnyInterval(t *testing.T) {
	for _, interval := range []time.Duration{200 * time.Millisecond, 5 * time.Second, time.Minute, 10 * time.Minute} {
		t.Run(interval.String(), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				h, _ := newTestHub(t)
				h.IdleTimeout = 2 * time.Minute
				client, start := newClientWithWriteRate(ratelimit.Rate{PerSecond: 2, Burst: 1}), time.Now() // Each shot costs the whole burst.
				id := createBotGame(t, h, client, 1)
				for pollCount := 0; requireValue(h.RunInRoom(t.Context(), client, id, (*service.Game).GetState))(t).MatchWinner == api.NoSeat; pollCount++ {
					if pollCount == 1000 {
						t.Fatal("the game did not finish in 1000 polls")
					}
					time.Sleep(interval)
				}
				// The game may pause until the first poll, and its end is seen at the next poll. In between it must not pause.
				moveCount, _ := measureMoveLog(t, h, id)
				writeTime := time.Duration(moveCount) * time.Second / 2
				if elapsed := time.Since(start); writeTime < 5*minLeaseDuration || elapsed > writeTime+2*interval+time.Second {
					t.Errorf("the game took %v, of which the write budget explains %v", elapsed, writeTime)
				}
			})
		})
	}
}

func TestBotGamesOfOneClientShareItsWriteBudget(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const seconds = 30
		h, _ := newTestHub(t)
		client, otherClient := newClientWithWriteRate(slowWriteRate), newClientWithWriteRate(slowWriteRate)
		clients := map[string]*ratelimit.Client{}
		for _, owner := range []*ratelimit.Client{client, client, client, otherClient} {
			clients[createBotGame(t, h, owner, match.MaxRace)] = owner
		}
		for range seconds * 2 {
			time.Sleep(time.Second / 2)
			for id, owner := range clients {
				requireValue(h.RunInRoom(t.Context(), owner, id, (*service.Game).GetState))(t)
			}
		}
		bytesByClient := map[*ratelimit.Client]int{}
		for id, owner := range clients {
			_, byteCount := measureMoveLog(t, h, id)
			bytesByClient[owner] += byteCount
		}
		budget := slowWriteRate.Burst + seconds*int(slowWriteRate.PerSecond)
		for _, byteCount := range bytesByClient {
			if byteCount < budget*8/10 || byteCount > budget*21/20 {
				t.Errorf("a client's games wrote %d bytes, expected about %d", byteCount, budget)
			}
		}
	})
}

func TestBotReplyToAPersonWaitsForNeitherLongSearchesNorTheWriteBudget(t *testing.T) {
	for name, priority := range map[string]ratelimit.Priority{"a bot game": ratelimit.PriorityBackground, "a review": ratelimit.PriorityNormal} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				h, _ := newTestHub(t)
				client := newClientWithWriteRate(ratelimit.Rate{PerSecond: 1, Burst: 1000})
				requireValue(0, client.WaitForWrite(t.Context(), 1000))(t)
				ctx, cancel := context.WithCancel(t.Context())
				endlessSearch := make(chan error)
				go func() {
					endlessSearch <- h.SearchPool.RunJob(ctx, ratelimit.Job{Client: client, Priority: priority}, func(ctx context.Context) error {
						for ctx.Err() == nil {
							time.Sleep(time.Millisecond)
						}
						return ctx.Err()
					})
				}()
				synctest.Wait()
				game := requireValue(h.CreateGame(ctx, client, api.CreateGameRequest{Players: []api.PlayerRequest{{Bot: "direct"}, {Name: "A"}}}))(t)
				time.Sleep(20 * time.Millisecond)
				if moveCount, _ := measureMoveLog(t, h, game.ID); moveCount == 0 {
					t.Error("the bot has not moved")
				}
				if cancel(); !errors.Is(<-endlessSearch, context.Canceled) {
					t.Error("the preempted search did not return context.Canceled")
				}
			})
		})
	}
}

func TestBotMovesAreChargedWhileTheHumanOpponentIsAbsent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h, _ := newTestHub(t)
		client := newClientWithWriteRate(ratelimit.Rate{PerSecond: 1, Burst: 1000})
		requireValue(0, client.WaitForWrite(t.Context(), 1000))(t)
		players := []api.PlayerRequest{{Name: "A"}, {Bot: "direct"}}
		game := requireValue(h.CreateGame(t.Context(), client, api.CreateGameRequest{Game: new("3cushion"), ClockSeconds: 1, Players: players, Seed: new(uint64(1))}))(t)
		time.Sleep(personWaitTimeout + 30*time.Second)
		before, _ := measureMoveLog(t, h, game.ID)
		time.Sleep(time.Minute)
		if after, _ := measureMoveLog(t, h, game.ID); after != before {
			t.Errorf("with no budget and no person, the game went from move %d to %d", before, after)
		}
		requireValue(h.RunInRoom(t.Context(), client, game.ID, (*service.Game).GetState))(t)
		if after, _ := measureMoveLog(t, h, game.ID); after == before {
			t.Error("the bot did not move after the person's request")
		}
	})
}
