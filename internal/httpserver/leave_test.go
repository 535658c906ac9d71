package httpserver_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/httpserver"
	"github.com/baize-billiards/baize/internal/storage"
	"github.com/baize-billiards/baize/internal/testing/servertest"
	"github.com/baize-billiards/baize/internal/testing/storagetest"
)

func (c socketClient) expectDeletion(t *testing.T) {
	t.Helper()
	if apiErr := readNext(c, selectError); apiErr.Code != api.CodeGameNotFound || apiErr.Request != "hello" {
		t.Errorf("got %+v, expected game.not_found for hello", *apiErr)
	}
	if err := c.TryReadJSON(new(any)); websocket.CloseStatus(err) < 0 {
		t.Errorf("got %v, expected a close frame", err)
	}
}

func TestLeaveBeforeMovingOpensTheSeat(t *testing.T) {
	forEachTopology(t, func(t *testing.T, a, b *servertest.Server) {
		g := createGame(t, a, listedOpenSeatRequest)
		g.joinSeat("B")
		guest := g.switchNode(b).openSocket(1)
		g.postMove(0, foulMove).ExpectStatus(http.StatusOK)
		g.leaveSeat(1).ExpectStatus(http.StatusNoContent)
		g.switchNode(b).postMove(1, `{"seq":1,"concede":true}`).ExpectStatus(http.StatusUnauthorized)
		g.switchNode(b).leaveSeat(1).ExpectStatus(http.StatusUnauthorized)
		if welcome := readNext(guest, selectWelcome); len(welcome.Seats) != 0 || !welcome.State.Players[1].IsOpen || countLobbyTables(b) != 1 {
			t.Errorf("got welcome %+v and %d lobby tables, expected no seats and 1 table", welcome, countLobbyTables(b))
		}
		g.joinSeat("C")
		g.playUntil(newSeqCondition(3))
	})
}

func TestLeaveAfterMovingForfeitsAndTheLastLeaveDeletes(t *testing.T) {
	forEachTopology(t, func(t *testing.T, a, b *servertest.Server) {
		g := createGame(t, a, `{"game":"9ball","race":3}`)
		g.postMove(0, foulMove).ExpectStatus(http.StatusOK)
		a.RestartServer()
		opponent, spectator := g.switchNode(b).openSocket(1), g.openSocket()
		g.leaveSeat(0).ExpectStatus(http.StatusNoContent)
		state := opponent.waitForState(func(s *api.GameState) bool { return s.Players[0].HasLeft && s.Seq == 2 })
		if state.MatchWinner != 1 || state.Closed || state.Players[0].Name.String() != "Player 1" {
			t.Errorf("got state %+v, expected seat 1 to win by forfeit", state)
		}
		opponent.expectError(t, `{"rematch":true}`, api.CodeRematchPlayerLeft, "rematch")
		g.srv.Post(g.getPath()+"/join", "").ExpectStatus(http.StatusConflict)
		importRecord(t, a, g.getRecord())

		g.leaveSeat(1).ExpectStatus(http.StatusNoContent)
		for _, node := range []*servertest.Server{b, a} {
			for _, suffix := range []string{"", "/record", "/replay", "/invite", "/hints"} {
				node.Get(g.getPath()+suffix).ExpectStatus(http.StatusNotFound, formatErrorCodeJSON(api.CodeGameNotFound))
			}
		}
		opponent.expectDeletion(t)
		spectator.expectDeletion(t)
	})
}

func TestLeaveAfterTheMatchKeepsTheResultAndWithdrawsTheOffer(t *testing.T) {
	g := createGame(t, servertest.StartServer(t), twoPlayerRequest)
	g.postMove(0, `{"seq":0,"concede":true}`).ExpectStatus(http.StatusOK)
	winner := g.openSocket(1)
	winner.sendText(t, `{"rematch":true}`)
	readNext(winner, selectState)
	g.leaveSeat(1).ExpectStatus(http.StatusNoContent)
	if state := g.getState(); state.Rematch != nil || !state.Players[1].HasLeft || state.MatchWinner != 1 || state.Seq != 1 {
		t.Errorf("got state %+v, expected the same result and no rematch offer", state)
	}
}

func TestLeaveByTheOnlyPersonDeletesTheGame(t *testing.T) {
	srv := servertest.StartServer(t)
	unsaved := dialWithHello(t, srv, api.HelloMessage{New: &api.CreateGameRequest{Players: []api.PlayerRequest{{}, {Bot: "direct"}}}})
	for _, g := range []gameClient{
		createGame(t, srv, listedOpenSeatRequest), createGame(t, srv, `{"players":[{},{"bot":"direct"}]}`),
		{api.CreateGameResponse{ID: unsaved.Game.ID, Tokens: *unsaved.Tokens}, t, srv},
	} {
		g.leaveSeat(0).ExpectStatus(http.StatusNoContent)
		srv.Get(g.getPath()).ExpectStatus(http.StatusNotFound)
		g.leaveSeat(0).ExpectStatus(http.StatusNotFound)
	}
	unsaved.expectDeletion(t)
}

func TestLeaveFromBothSeatsAtOnceDeletesTheGame(t *testing.T) {
	nodes := startNodes(t, storagetest.CreatePostgresSchema(t))
	for range 10 {
		g := createGame(t, nodes[0], twoPlayerRequest)
		g.playUntil(newSeqCondition(2))
		if statuses := runConcurrently(2, func(seat int) servertest.Response { return g.switchNode(nodes[seat]).leaveSeat(seat) }); statuses[1] != http.StatusNoContent {
			t.Fatalf("got statuses %v", statuses)
		}
		g.srv.Get(g.getPath()).ExpectStatus(http.StatusNotFound)
	}
}

func TestDeleteWithTheOwnerToken(t *testing.T) {
	created := createGame(t, servertest.StartServer(t), `{"players":[{"bot":"direct"},{"bot":"direct"}],"race":25}`)
	srv, imported := created.srv, importRecord(t, created.srv, created.getRecord())
	srv.Delete(created.getPath(), "Authorization", "Bearer "+imported.OwnerToken).ExpectStatus(http.StatusUnauthorized)
	for _, g := range []gameClient{created, imported} {
		srv.Delete(g.getPath()).ExpectStatus(http.StatusUnauthorized)
		srv.Delete(g.getPath(), "Authorization", "Bearer "+g.OwnerToken).ExpectStatus(http.StatusNoContent)
		srv.Get(g.getPath()).ExpectStatus(http.StatusNotFound)
	}
	if token := createGame(t, srv, twoPlayerRequest).OwnerToken; token != "" {
		t.Error("a game of two people has an owner_token")
	}
	joined := createGame(t, srv, `{"players":[{"open":true},{"open":true}]}`)
	joined.joinSeat("A")
	srv.Delete(joined.getPath(), "Authorization", "Bearer "+joined.OwnerToken).ExpectStatus(http.StatusConflict)
}

func TestDeleteIsGuardedAgainstOtherOrigins(t *testing.T) {
	g := createGame(t, servertest.StartServer(t), openSeatRequest)
	g.srv.Delete(g.getPath(), "Authorization", "Bearer "+*g.Tokens[0], "Origin", "https://other.example").ExpectStatus(http.StatusForbidden)
	if allowed := g.srv.Post(g.getPath(), "").ExpectStatus(http.StatusMethodNotAllowed).Header.Get("Allow"); allowed != "GET, DELETE" {
		t.Errorf("got Allow %q, expected GET, DELETE", allowed)
	}
	g.getState()
}

func TestDeleteByAnotherProcessClosesTheRoom(t *testing.T) {
	database := storagetest.CreatePostgresSchema(t)
	srv := servertest.StartServer(t, useDatabase(database))
	other, err := storage.OpenStore(t.Context(), database)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = other.Close() })
	notified := createGame(t, srv, twoPlayerRequest)
	socket := notified.openSocket(0)
	if err := other.DeleteGame(notified.ID); err != nil {
		t.Fatal(err)
	}
	socket.expectDeletion(t)

	// Plain SQL sends no notification, so the room detects the deletion at its next request or heartbeat.
	deleteRows := func() { storagetest.ExecuteSQL(t, database, "DELETE FROM entries; DELETE FROM games") }
	read, written := createGame(t, srv, twoPlayerRequest), createGame(t, srv, twoPlayerRequest)
	read.getState()
	written.postMove(0, foulMove).ExpectStatus(http.StatusOK)
	deleteRows()
	srv.Get(read.getPath()).ExpectStatus(http.StatusNotFound)
	written.postMove(0, `{"seq":1,"concede":true}`).ExpectStatus(http.StatusNotFound)
	fastHeartbeat := servertest.StartServer(t, useDatabase(database), func(c *httpserver.Config) { c.Limits.RoomIdleTimeout = 50 * time.Millisecond })
	socket = createGame(t, fastHeartbeat, twoPlayerRequest).openSocket(0)
	deleteRows()
	socket.expectDeletion(t)
}

func TestSummaryNamesTheAgreedRematch(t *testing.T) {
	g := createGame(t, servertest.StartServer(t), twoPlayerRequest)
	g.postMove(0, `{"seq":0,"concede":true}`).ExpectStatus(http.StatusOK)
	if rematch := g.agreeRematch(); g.getSummary().RematchID != rematch.ID {
		t.Errorf("the summary's rematch is %q, expected %q", g.getSummary().RematchID, rematch.ID)
	}
}

func TestRematchCanBeAgreedAgainAfterItsDeletion(t *testing.T) {
	forEachTopology(t, func(t *testing.T, a, b *servertest.Server) {
		g := createGame(t, a, botGameRequest)
		g.postMove(0, `{"seq":0,"forfeit":true}`).ExpectStatus(http.StatusOK)
		g.startRematchAgainstBot().leaveSeat(0).ExpectStatus(http.StatusNoContent)
		if rematch := g.switchNode(b).openSocket(0).State.Rematch; rematch != nil {
			t.Fatalf("the welcome has %+v, expected no rematch", *rematch)
		}
		b.Get(g.startRematchAgainstBot().getPath()).ExpectStatus(http.StatusOK)
	})
}
