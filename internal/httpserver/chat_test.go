package httpserver_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/testing/servertest"
	"github.com/baize-billiards/baize/internal/testing/storagetest"
)

// sendChat sends text and waits for its echo, which follows its storage.
func (c socketClient) sendChat(t *testing.T, text string) {
	t.Helper()
	c.SendJSON(api.ClientMessage{Chat: text})
	for line := readNext(c, selectChat); line.Text != text; {
		line = readNext(c, selectChat)
	}
}

// expectNoChatUntilMove fails on any chat message that precedes the first move.
func (c socketClient) expectNoChatUntilMove(t *testing.T) {
	t.Helper()
	readNext(c, func(m *api.ServerMessage) *api.PlayedMove {
		if m.Chat != nil || m.Welcome != nil && len(m.Welcome.Chat) > 0 {
			t.Errorf("a socket without a seat received chat: %+v", m)
		}
		return m.Played
	})
}

func TestChatAtAListedTableAndItsRematchesIsPrivate(t *testing.T) {
	forEachTopology(t, func(t *testing.T, a, b *servertest.Server) {
		g := createGame(t, a, listedOpenSeatRequest)
		g.joinSeat("B")
		for matchIndex := range 3 {
			host, guest, spectator := g.openSocket(0), g.switchNode(b).openSocket(1), g.switchNode(b).openSocket()
			host.sendChat(t, "secret")
			readNext(guest, selectChat)
			g.postMove(0, `{"seq":0,"concede":true}`).ExpectStatus(http.StatusOK)
			spectator.expectNoChatUntilMove(t)
			if lateSpectator := g.switchNode(b).openSocket(); len(lateSpectator.Chat) != 0 || !lateSpectator.State.ChatPrivate || len(g.switchNode(b).openSocket(1).Chat) != 1 {
				t.Fatalf("match %d: got spectator chat %v and chat_private %t, expected none and true", matchIndex, lateSpectator.Chat, lateSpectator.State.ChatPrivate)
			}
			g = g.agreeRematch()
		}
	})
}

func TestChatBeforeASeatReopenedIsHiddenFromItsNextPlayer(t *testing.T) {
	forEachTopology(t, func(t *testing.T, a, b *servertest.Server) {
		g := createGame(t, a, listedOpenSeatRequest)
		host := g.openSocket(0)
		host.sendChat(t, "for the first guest")
		g.joinSeat("B")
		firstGuest := g.switchNode(b).openSocket(1)
		if len(firstGuest.Chat) != 1 {
			t.Errorf("got chat %v for the first guest, expected 1 message", firstGuest.Chat)
		}
		g.reopenSeat(0).ExpectStatus(http.StatusOK)
		host.sendChat(t, "while the seat is open")
		g.joinSeat("C")
		host.sendChat(t, "for the second guest")
		g.postMove(0, foulMove).ExpectStatus(http.StatusOK)
		firstGuest.expectNoChatUntilMove(t)
		b.RestartServer()
		if lines := g.switchNode(b).openSocket(1).Chat; len(lines) != 1 || lines[0].Text != "for the second guest" || len(g.openSocket(0).Chat) != 3 {
			t.Errorf("got chat %v for the second guest, expected only the message after the join", lines)
		}
	})
}

func TestChatAtAnUnlistedTableReachesSpectators(t *testing.T) {
	g := createGame(t, servertest.StartServer(t), openSeatRequest)
	spectator := g.openSocket()
	g.openSocket(0).sendChat(t, "public")
	if readNext(spectator, selectChat).Text != "public" || len(g.openSocket().Chat) != 1 || spectator.State.ChatPrivate {
		t.Error("the chat is not public")
	}
}

// A version 1 rematch does not record whether its first table was listed.
func TestChatOfAVersion1RematchIsPrivate(t *testing.T) {
	database := storagetest.MakeSQLitePath(t)
	id := storeVersion1Game(t, database, 0, time.Now())
	g := gameClient{api.CreateGameResponse{ID: id, Tokens: [2]*string{new("token0"), new("token1")}}, t, servertest.StartServer(t, useDatabase(database))}
	if spectator := g.openSocket(); len(spectator.Chat) != 0 || len(g.openSocket(0).Chat) != 1 {
		t.Errorf("got spectator chat %v, expected none", spectator.Chat)
	}
	g.leaveSeat(1).ExpectStatus(http.StatusNoContent)
	if g.joinSeat("C"); len(g.openSocket().Chat) != 0 || len(g.openSocket(1).Chat) != 0 {
		t.Error("the chat became readable after a join")
	}
}
