package httpserver_test

import (
	"net/http"
	"slices"
	"testing"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/testing/servertest"
	"github.com/baize-billiards/baize/internal/testing/storagetest"
)

func TestReopenRevokesTheTokenAndRelistsTheTable(t *testing.T) {
	forEachTopology(t, func(t *testing.T, a, b *servertest.Server) {
		g := createGame(t, a, listedOpenSeatRequest)
		g.reopenSeat(0).ExpectStatus(http.StatusConflict, formatErrorCodeJSON(api.CodeSeatNotReopenable))
		g.joinSeat("B")
		host, guest := g.openSocket(0), g.switchNode(b).openSocket(1)
		if seat := host.State.ReopenableSeat; seat == nil || *seat != 1 || countLobbyTables(b) != 0 {
			t.Fatalf("reopenable_seat is %v with %d tables listed, expected 1 and 0", seat, countLobbyTables(b))
		}
		g.reopenSeat(1).ExpectStatus(http.StatusConflict, formatErrorCodeJSON(api.CodeSeatNotReopenable))
		g.srv.Post(g.getPath()+"/reopen", "").ExpectStatus(http.StatusUnauthorized)

		host.sendText(t, `{"reopen":true}`)
		if state := readNext(host, selectState); !state.Players[1].IsOpen || state.ReopenableSeat != nil {
			t.Errorf("got state %+v, expected seat 1 open and not reopenable", state)
		}
		g.switchNode(b).postMove(1, `{"seq":0,"concede":true}`).ExpectStatus(http.StatusUnauthorized)
		if welcome := readNext(guest, selectWelcome); len(welcome.Seats) != 0 || !welcome.State.Players[1].IsOpen || welcome.Presence.Online[1] {
			t.Errorf("got second welcome %+v, expected no seats and seat 1 open and offline", welcome)
		}
		guest.expectError(t, `{"chat":"hi"}`, api.CodeSeatNotHeld, "chat")
		servertest.WaitUntil(t, "the table is listed", func() bool { return countLobbyTables(b) == 1 })

		g.srv.Post(g.getPath()+"/join", api.JoinRequest{Token: *g.Tokens[1]}).ExpectStatus(http.StatusOK)
		if welcome := readNext(guest, selectWelcome); len(welcome.Seats) != 1 {
			t.Errorf("got seats %v after rejoining, expected one", welcome.Seats)
		}
	})
}

func TestReopenIsRejectedAfterTheGuestsFirstMove(t *testing.T) {
	g := createGame(t, servertest.StartServer(t), openSeatRequest)
	g.joinSeat("B")
	g.postMove(1, foulMove).ExpectStatus(http.StatusForbidden)
	g.postMove(0, foulMove).ExpectStatus(http.StatusOK, `"reopenable_seat":1`)
	if state := g.playUntil(newSeqCondition(2)); state.ReopenableSeat != nil {
		t.Errorf("reopenable_seat is %d after the guest's move", *state.ReopenableSeat)
	}
	g.srv.RestartServer()
	g.reopenSeat(0).ExpectStatus(http.StatusConflict, formatErrorCodeJSON(api.CodeSeatNotReopenable))
}

func TestReopenIsAllowedAfterTheGuestsTimeout(t *testing.T) {
	t.Parallel()
	g := createGame(t, servertest.StartServer(t), `{"game":"3cushion","players":[{"open":true},{}],"clock":1}`)
	spectator := g.openSocket()
	g.joinSeat("B")
	spectator.waitForState(func(s *api.GameState) bool { return s.Seq > 0 })
	g.reopenSeat(1).ExpectStatus(http.StatusOK, `"clock_paused":"open_seat"`)
}

func TestReopenAndTheGuestsFirstMoveAreMutuallyExclusive(t *testing.T) {
	nodes := startNodes(t, storagetest.CreatePostgresSchema(t))
	for range 20 {
		g := createGame(t, nodes[0], `{"game":"9ball","players":[{"open":true},{}]}`)
		g.joinSeat("B")
		g.switchNode(nodes[1]).getState()
		statuses := runConcurrently(2, func(index int) servertest.Response {
			if index == 0 {
				return g.reopenSeat(1)
			}
			return g.switchNode(nodes[1]).postMove(0, foulMove)
		})
		if !slices.Contains([]int{http.StatusUnauthorized, http.StatusConflict}, statuses[1]) || statuses[0] != http.StatusOK {
			t.Fatalf("got statuses %v, expected exactly one success", statuses)
		}
	}
}
