package httpserver_test

import (
	"bytes"
	"net/http"
	"regexp"
	"testing"
	"time"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/httpserver"
	"github.com/baize-billiards/baize/internal/testing/servertest"
	"github.com/baize-billiards/baize/internal/testing/storagetest"
	"github.com/baize-billiards/baize/match"
)

// expectFullClock checks that clock_ms is clock minus at most the time elapsed since start.
func expectFullClock(t *testing.T, state api.GameState, clock time.Duration, start time.Time) {
	t.Helper()
	if state.ClockMS == nil || state.ClockPaused != "" {
		t.Fatalf("the clock is not running: clock_paused is %q", state.ClockPaused)
	}
	if remaining := time.Duration(*state.ClockMS) * time.Millisecond; remaining > clock || remaining < clock-time.Since(start)-2*time.Millisecond {
		t.Errorf("got %v remaining, expected %v minus at most %v", remaining, clock, time.Since(start))
	}
}

func expectPaused(t *testing.T, state api.GameState, reason match.PauseReason) {
	t.Helper()
	if state.ClockMS != nil || state.ClockPaused != string(reason) {
		t.Errorf("clock_paused is %q and clock_ms is set: %t; expected %q", state.ClockPaused, state.ClockMS != nil, reason)
	}
}

func TestClockOfAnImportedGameStartsFullWhenAPlayerOpensIt(t *testing.T) {
	past := readFile(t, "testdata/record-with-clock.json")
	future := regexp.MustCompile(`"20\d\d-`).ReplaceAll(past, []byte(`"2999-`))
	forEachTopology(t, func(t *testing.T, a, b *servertest.Server) {
		for _, record := range [][]byte{past, future} {
			bySocket, byRequest := importRecord(t, a, record), importRecord(t, a, record)
			expectPaused(t, bySocket.switchNode(b).openSocket().State, match.PausedPlayerAbsent)
			start := time.Now()
			expectFullClock(t, bySocket.openSocket(0, 1).State, 120*time.Second, start)
			expectFullClock(t, bySocket.switchNode(b).getState(), 120*time.Second, start)
			expectFullClock(t, byRequest.getState(), 120*time.Second, start)
			if summary := byRequest.getSummary(); summary.UpdatedAt.After(time.Now()) || summary.CreatedAt.After(time.Now()) {
				t.Errorf("created %v and updated %v are in the future", summary.CreatedAt, summary.UpdatedAt)
			}
		}
	})
}

func TestClockOfARematchWaitsForAPlayerWhoHasNotOpenedIt(t *testing.T) {
	forEachTopology(t, func(t *testing.T, a, b *servertest.Server) {
		g := createGame(t, a, `{"game":"9ball","clock":300}`)
		g.postMove(0, `{"seq":0,"concede":true}`).ExpectStatus(http.StatusOK)
		g = g.agreeRematch()
		opponent := g.openSocket(0) // Seat 1 breaks.
		expectPaused(t, opponent.State, match.PausedPlayerAbsent)
		expectPaused(t, g.getState(), match.PausedPlayerAbsent)
		start := time.Now()
		expectFullClock(t, g.switchNode(b).openSocket(1).State, 300*time.Second, start)
		expectFullClock(t, *readNext(opponent, selectState), 300*time.Second, start)
	})
}

func TestClockResetsAfterRoomEviction(t *testing.T) {
	t.Parallel()
	srv := servertest.StartServer(t, func(c *httpserver.Config) { c.Limits.RoomIdleTimeout = 50 * time.Millisecond })
	g := createGame(t, srv, `{"game":"9ball","clock":300}`)
	servertest.WaitUntil(t, "the room is evicted", func() bool { return bytes.Contains(srv.Get("/metrics").Body, []byte("\nbaize_rooms 0\n")) })
	start := time.Now()
	expectFullClock(t, g.getState(), 300*time.Second, start)
}

func TestClockOfTheNextRackIncludesRemainingPlaybackTime(t *testing.T) {
	g := createGame(t, servertest.StartServer(t), `{"game":"9ball","race":2,"clock":300,"seed":1}`)
	start := time.Now()
	var afterShot, betweenRacks, nextRack api.GameState
	g.postMove(0, `{"seq":0,"place":{"x":0.5,"y":0.6},"shot":{"speed":7,"aim":1.5}}`).ExpectStatus(http.StatusOK).DecodeJSON(&afterShot)
	g.postMove(1, `{"seq":1,"concede":true}`).ExpectStatus(http.StatusOK).DecodeJSON(&betweenRacks)
	expectPaused(t, betweenRacks, match.PausedRackOver)
	g.postMove(0, `{"seq":2,"next":true}`).ExpectStatus(http.StatusOK).DecodeJSON(&nextRack)
	if minimum := *afterShot.ClockMS - time.Since(start).Milliseconds() - 2; *nextRack.ClockMS < minimum {
		t.Errorf("clock_ms is %d, expected at least %d", *nextRack.ClockMS, minimum)
	}
}

func TestClockResetsWhenAReopenedSeatIsTaken(t *testing.T) {
	g := createGame(t, servertest.StartServer(t), `{"game":"9ball","players":[{"open":true},{}],"clock":300}`)
	expectPaused(t, g.getState(), match.PausedOpenSeat)
	g.joinSeat("B")
	g.reopenSeat(1).ExpectStatus(http.StatusOK)
	expectPaused(t, g.getState(), match.PausedOpenSeat)
	start := time.Now()
	g.joinSeat("C")
	expectFullClock(t, g.getState(), 300*time.Second, start)
}

func TestClockPausedAfterFourTimeouts(t *testing.T) {
	t.Parallel()
	g := createGame(t, servertest.StartServer(t), `{"game":"3cushion","clock":1}`)
	expectPaused(t, *g.openSocket().waitForState(func(s *api.GameState) bool { return s.Seq == 4 }), match.PausedTimeouts)
}

func TestClockPausedBeforeAGameIsStoredAndOmittedWithoutAClock(t *testing.T) {
	srv := servertest.StartServer(t)
	expectPaused(t, dialWithHello(t, srv, api.HelloMessage{New: &api.CreateGameRequest{ClockSeconds: 30}}).State, match.PausedNotStarted)
	expectPaused(t, createGame(t, srv, openSeatRequest).getState(), "")
}

func TestClockWaitsForAHostWhoClosedThePageBeforeTheJoin(t *testing.T) {
	const request = `{"game":"9ball","players":[{},{"open":true}],"clock":300}`
	forEachTopology(t, func(t *testing.T, a, b *servertest.Server) {
		g := createGame(t, a, request)
		host := g.openSocket(0)
		spectator := g.openSocket()
		_ = host.Conn.CloseNow()
		spectator.waitForPresence(api.PresenceMessage{SpectatorCount: 1})
		g.joinSeat("B")
		expectPaused(t, g.switchNode(b).openSocket(1).State, match.PausedPlayerAbsent)
		start := time.Now()
		expectFullClock(t, g.openSocket(0).State, 300*time.Second, start)

		// Node b handles this join before it has received the host's presence.
		g = createGame(t, a, request)
		host = g.openSocket(0)
		b.Post(g.getPath()+"/join", "").ExpectStatus(http.StatusOK)
		host.waitForState(func(s *api.GameState) bool { return s.ClockMS != nil })
	})
}

func TestClockAfterARestartIsTheSameOnEveryNode(t *testing.T) {
	t.Parallel()
	for name, testCase := range map[string]struct{ elapsed, expected time.Duration }{
		"expired":        {time.Hour, 300 * time.Second},
		"nearly expired": {298 * time.Second, 10 * time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			database := storagetest.CreatePostgresSchema(t)
			id := storeVersion1Game(t, database, 300, time.Now().Add(-testCase.elapsed))
			nodes := startNodes(t, database)
			start := time.Now()
			first := gameClient{api.CreateGameResponse{ID: id}, t, nodes[0]}.getState()
			if first.ClockMS == nil || *first.ClockMS < (testCase.expected-time.Since(start)).Milliseconds()-2 {
				t.Fatalf("clock_ms is %v, expected at least %v", first.ClockMS, testCase.expected)
			}
			// A second node may extend the clock again, and then the first must use that deadline.
			time.Sleep(1500 * time.Millisecond)
			start = time.Now()
			second := gameClient{api.CreateGameResponse{ID: id}, t, nodes[1]}.getState()
			first = gameClient{api.CreateGameResponse{ID: id}, t, nodes[0]}.getState()
			if difference := *second.ClockMS - *first.ClockMS; difference > time.Since(start).Milliseconds()+1000 {
				t.Errorf("the nodes have clock_ms %d and %d", *first.ClockMS, *second.ClockMS)
			}
		})
	}
}
