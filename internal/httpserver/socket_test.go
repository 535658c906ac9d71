package httpserver_test

import (
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/testing/load"
	"github.com/baize-billiards/baize/internal/testing/servertest"
	"github.com/baize-billiards/baize/internal/testing/storagetest"
	"github.com/baize-billiards/baize/match"
)

const (
	aimMessage   = `{"aim":{"id":7,"seq":0,"place":{"x":0.5,"y":0.6},"shot":{"speed":6,"aim":1.5}}}`
	breakMessage = `{"move":{"seq":0,"place":{"x":0.5,"y":0.6},"shot":{"speed":6,"aim":1.5}}}`
)

// forEachTopology runs test on one node with SQLite (a and b are the same), and then on two nodes with PostgreSQL.
func forEachTopology(t *testing.T, test func(t *testing.T, a, b *servertest.Server)) {
	t.Run("on one node", func(t *testing.T) {
		srv := servertest.StartServer(t)
		test(t, srv, srv)
	})
	t.Run("on two nodes", func(t *testing.T) {
		nodes := startNodes(t, storagetest.CreatePostgresSchema(t))
		test(t, nodes[0], nodes[1])
	})
}

func TestSocketBroadcastsAimAndShotToOpponentAndSpectator(t *testing.T) {
	forEachTopology(t, func(t *testing.T, a, b *servertest.Server) {
		g := createGame(t, a, twoPlayerRequest)
		shooter, opponent, spectator := g.openSocket(0), g.switchNode(b).openSocket(1), g.switchNode(b).openSocket()
		// Aims are not stored, so both nodes must be subscribed before the aim is sent.
		fullPresence := api.PresenceMessage{Online: [2]bool{true, true}, SpectatorCount: 1}
		shooter.waitForPresence(fullPresence)
		opponent.waitForPresence(fullPresence)

		shooter.sendText(t, aimMessage)
		preview := readNext(shooter, selectPreview)
		if preview.ID != 7 || preview.Ghost.Ball != "1" || !preview.HasClearance {
			t.Errorf("got preview %+v, expected id 7, first contact with the 1, and cue clearance", preview)
		}
		for _, other := range []socketClient{opponent, spectator} {
			if relay := readNext(other, selectAim); relay.Shot.Aim != 1.5 || relay.Shot.Elevation != preview.Elevation || relay.Placement.X != 0.5 {
				t.Errorf("got relayed aim %+v, expected the shooter's", relay)
			}
		}

		shooter.sendText(t, breakMessage)
		shot := readNext(shooter, selectPlayed)
		if len(load.ConvertJSON[match.PlayedShot](shot.Shot).Track.Paths) != 10 || shot.State.Seq != 1 {
			t.Errorf("got move %+v, expected 10 paths at seq 1", shot)
		}
		for _, actual := range []*api.PlayedMove{readNext(opponent, selectPlayed), readNext(spectator, selectPlayed), g.openSocket().LastMove} {
			if !reflect.DeepEqual(actual, shot) {
				t.Errorf("got %+v, expected %+v", actual, shot)
			}
		}
		_ = opponent.Conn.CloseNow()
		for readNext(shooter, selectPresence).Online[1] {
		}
	})
}

func TestAimRelayDeliversLastAimOfBurstInOrder(t *testing.T) {
	g := createGame(t, servertest.StartServer(t), twoPlayerRequest)
	shooter, opponent := g.openSocket(0), g.openSocket(1)
	for degrees := range 100 {
		shooter.SendJSON(api.ClientMessage{Aim: &api.AimMessage{Placement: &geom.Point{X: 0.5, Y: 0.6}, Shot: &api.StrokeRequest{Speed: 1, Aim: float64(degrees)}}})
	}
	for last := -1.0; last != 99; {
		aim := readNext(opponent, selectAim).Shot.Aim
		if aim <= last {
			t.Fatalf("got aim %v after %v, expected increasing order", aim, last)
		}
		last = aim
	}
}

func TestSocketRejectsOutOfTurnAndSpectatorActions(t *testing.T) {
	g := createGame(t, servertest.StartServer(t), twoPlayerRequest)
	opponent, spectator := g.openSocket(1), dialWithHello(t, g.srv, api.HelloMessage{GameID: g.ID, Tokens: []string{"guess", ""}})
	for _, client := range []socketClient{opponent, spectator} {
		if client.sendText(t, aimMessage); readNext(client, selectPreview).Ghost != nil {
			t.Error("got a preview out of turn, expected none")
		}
		if client.sendText(t, breakMessage); readNext(client, selectError).Status != http.StatusForbidden {
			t.Error("expected status 403 for a move out of turn")
		}
	}
	for _, message := range []string{`{"chat":"hi"}`, `{"rematch":true}`, `{"rename":{"seat":0,"name":"X"}}`} {
		if spectator.sendText(t, message); readNext(spectator, selectError).Status != http.StatusForbidden {
			t.Errorf("expected status 403 for a spectator's %s", message)
		}
	}
	if opponent.sendText(t, `{"rename":{"seat":0,"name":"X"}}`); readNext(opponent, selectError).Status != http.StatusForbidden {
		t.Error("expected status 403 for renaming the other player")
	}
}

func TestSocketCreatedGameIsStoredAtFirstMove(t *testing.T) {
	srv := servertest.StartServer(t)
	unplayed, client := dialWithHello(t, srv, api.HelloMessage{New: &api.CreateGameRequest{}}), dialWithHello(t, srv, api.HelloMessage{New: &api.CreateGameRequest{}})
	if client.State.Saved || !slices.Equal(client.Seats, []api.Seat{0, 1}) {
		t.Fatalf("got welcome %+v, expected an unsaved game with both seats", client.WelcomeMessage)
	}
	if client.sendText(t, breakMessage); !readNext(client, selectPlayed).State.Saved {
		t.Error("the game is not saved")
	}
	srv.Get("/metrics").ExpectStatus(http.StatusOK, "baize_games_total 1\n")

	srv.RestartServer()
	if err := client.TryReadJSON(new(any)); websocket.CloseStatus(err) != websocket.StatusServiceRestart {
		t.Errorf("got %v, expected close status 1012", err)
	}
	srv.Get("/api/games/" + unplayed.Game.ID).ExpectStatus(http.StatusNotFound)
	reconnected := gameClient{api.CreateGameResponse{ID: client.Game.ID, Tokens: *client.Tokens}, t, srv}.openSocket(0, 1)
	if reconnected.sendText(t, breakMessage); readNext(reconnected, selectState).Seq != 1 {
		t.Error("a duplicate move was applied twice")
	}
}

func TestChatAndRenameAreBroadcastAndPersisted(t *testing.T) {
	forEachTopology(t, func(t *testing.T, a, b *servertest.Server) {
		g := createGame(t, a, openSeatRequest)
		host, guestGame := g.openSocket(0), g.switchNode(b)
		guestGame.joinSeat("B")
		if name := readNext(host, selectState).Players[1].Name; name.String() != "B" {
			t.Errorf("got name %q, expected B", name)
		}
		guest := guestGame.openSocket(1)
		guest.sendText(t, `{"rename":{"seat":1,"name":"Bea"}}`)
		guest.sendText(t, `{"chat":"<img src=x> good luck"}`)
		line := readNext(host, selectChat)
		if line.Name.String() != "Bea" || line.Text != "<img src=x> good luck" || line.Seat != 1 {
			t.Errorf("got chat message %+v, expected Bea's from seat 1", line)
		}
		if guest.SendJSON(api.ClientMessage{Chat: strings.Repeat("x", 501)}); !strings.Contains(readNext(guest, selectError).Error(), "500") {
			t.Error("the error message does not state the limit")
		}
		a.RestartServer()
		if restored := g.openSocket().Chat; !reflect.DeepEqual(restored, []api.ChatMessage{*line}) {
			t.Errorf("got chat %+v after a restart, expected the one message", restored)
		}
	})
}

func TestRematchRequiresBothOffersAndAlternatesBreak(t *testing.T) {
	forEachTopology(t, func(t *testing.T, a, b *servertest.Server) {
		g := createGame(t, a, twoPlayerRequest)
		first, second := g.openSocket(0), g.switchNode(b).openSocket(1)
		if first.sendText(t, `{"rematch":true}`); !strings.Contains(readNext(first, selectError).Error(), "not over") {
			t.Error("a rematch was offered in mid-game")
		}
		g.postMove(1, `{"seq":0,"concede":true}`).ExpectStatus(http.StatusOK)
		first.sendText(t, `{"rematch":true}`)
		if offer := readNext(second, selectState).Rematch; *offer != (api.RematchState{Offers: [2]bool{true, false}}) {
			t.Errorf("got rematch %+v, expected only seat 0's offer", offer)
		}
		second.sendText(t, `{"rematch":true}`)
		for g.ID = ""; g.ID == ""; {
			g.ID = readNext(first, selectState).Rematch.GameID
		}
		g.postMove(1, foulMove).ExpectStatus(http.StatusOK, `"game":"9ball"`, `"seq":1`)
	})
}

func TestClockTimeoutIsAFoulOnceBothSeatsAreTaken(t *testing.T) {
	t.Parallel()
	forEachTopology(t, func(t *testing.T, a, b *servertest.Server) {
		t.Parallel()
		g := createGame(t, a, `{"game":"9ball","players":[{},{"open":true}],"clock":1}`)
		host, spectator := g.openSocket(0), g.switchNode(b).openSocket()
		if host.State.ClockMS != nil {
			t.Error("the clock runs while a seat is open")
		}
		g.joinSeat("B")
		for _, subscriber := range []socketClient{host, spectator} {
			timeoutMove := readNext(subscriber, selectPlayed)
			if !getMove(timeoutMove).Timeout || !timeoutMove.State.Foul || timeoutMove.State.Seq != 1 || timeoutMove.State.Turn != 1 {
				t.Errorf("got %+v, expected a timeout foul by seat 0", timeoutMove)
			}
			// A node that lags by a second reads the timeout before the join, and so sends it without clock_ms.
			if clock := timeoutMove.State.ClockMS; clock == nil && subscriber == host || clock != nil && *clock > 1000 {
				t.Errorf("got %+v, expected clock_ms of at most 1000", timeoutMove)
			}
		}
	})
}

func TestSocketStaysOpenAfterMalformedMessage(t *testing.T) {
	client := createGame(t, servertest.StartServer(t), twoPlayerRequest).openSocket(0)
	for _, malformed := range []string{`{"mvoe":{}}`, `[`, `{}`} {
		if client.sendText(t, malformed); readNext(client, selectError).Status != http.StatusBadRequest {
			t.Errorf("%s: expected status 400", malformed)
		}
	}
	var layout, pong api.ServerMessage
	client.sendText(t, `{"describe":true}`)
	client.sendText(t, `{"ping":true}`)
	client.ReadJSON(&layout)
	if client.ReadJSON(&pong); !pong.Pong || !strings.Contains(layout.LayoutText.String(), "Balls on: The 1 at") {
		t.Errorf("got %q and %+v, expected a layout description and a pong", layout.LayoutText, pong)
	}
}

func TestSocketForUnknownGameGetsErrorAndCloses(t *testing.T) {
	client := socketClient{Socket: servertest.StartServer(t).DialSocket("/api/socket")}
	if client.sendText(t, `{"hello":{"game":"nothing"}}`); readNext(client, selectError).Status != http.StatusNotFound {
		t.Error("expected status 404")
	}
	if err := client.TryReadJSON(new(any)); websocket.CloseStatus(err) != websocket.StatusPolicyViolation {
		t.Errorf("got %v, expected close status 1008", err)
	}
}
