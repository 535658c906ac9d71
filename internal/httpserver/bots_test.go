package httpserver_test

import (
	"context"
	"fmt"
	"net/http"
	"reflect"
	"testing"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/ratelimit"
	"github.com/baize-billiards/baize/internal/testing/servertest"
	"github.com/baize-billiards/baize/internal/testing/storagetest"
)

const botGameRequest = `{"game":"9ball","players":[{"name":"A"},{"bot":"direct"}],"seed":1}`

func (g gameClient) waitForState(description string, isDone func(*api.GameState) bool) (state api.GameState) {
	g.t.Helper()
	servertest.WaitUntil(g.t, description, func() bool {
		state = g.getState()
		return isDone(&state)
	})
	return state
}

func TestBotMovesAfterTheMoveResponse(t *testing.T) {
	g := createGame(t, servertest.StartServer(t), botGameRequest)
	if g.Tokens[1] != nil {
		t.Error("the bot's seat has a token")
	}
	g.srv.Get("/api/catalog").ExpectStatus(http.StatusOK, `"id":"club"`)
	g.srv.Post(g.getPath()+"/join", "").ExpectStatus(http.StatusConflict)
	g.postMove(0, foulMove).ExpectStatus(http.StatusOK, `"seq":1`, `"turn":1`)
	g.waitForState("the bot has played", newSeqCondition(2))
	g.srv.Get(g.getPath()+"/record").ExpectStatus(http.StatusOK, `"says":"`, `"meant":{`)
}

func TestBotRelaysAimAndCommentaryBeforeShooting(t *testing.T) {
	t.Parallel()
	g := createGame(t, servertest.StartServer(t), botGameRequest)
	player := g.openSocket(0)
	g.postMove(0, foulMove).ExpectStatus(http.StatusOK)
	player.SendJSON(api.ClientMessage{ReadySeq: new(readNext(player, selectPlayed).State.Seq)})
	aim := readNext(player, selectAim)
	shot := readNext(player, selectPlayed)
	if aim.Seat != 1 || aim.Seq != 1 || aim.Shot == nil || aim.Commentary == nil || shot.Commentary.String() != aim.Commentary.String() || *getMove(shot).Place != *aim.Placement {
		t.Errorf("got aim %+v and move %+v, expected the same seat, placement and commentary", aim, shot)
	}
}

// blockSearches occupies the only search worker of a server with useOneWorker, until unblock is called or the test ends.
func blockSearches(t *testing.T, srv *servertest.Server) (unblock func()) {
	ctx, unblock := context.WithCancel(t.Context())
	scheduler, started := srv.Instance.GetSearchScheduler(), make(chan struct{})
	go func() {
		_ = scheduler.RunJob(ctx, ratelimit.Job{Client: &ratelimit.Client{}}, func(context.Context) error {
			close(started)
			<-ctx.Done()
			return nil
		})
	}()
	<-started
	return unblock
}

// waitForBlockedSearches waits until exactly count searches are queued behind blockSearches.
func waitForBlockedSearches(t *testing.T, srv *servertest.Server, count int) {
	t.Helper()
	servertest.WaitUntil(t, fmt.Sprintf("%d searches are queued", count), func() bool {
		return srv.Instance.GetSearchScheduler().CountJobs() == 1+count
	})
}

func TestBotResumesAfterARestart(t *testing.T) {
	for name, resume := range map[string]func(gameClient){
		"on a request": func(g gameClient) { g.waitForState("the bot has played", newSeqCondition(2)) },
		"on a socket":  func(g gameClient) { readNext(g.openSocket(0), selectPlayed) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			g := createGame(t, servertest.StartServer(t, useOneWorker), botGameRequest)
			blockSearches(t, g.srv)
			g.postMove(0, foulMove).ExpectStatus(http.StatusOK)
			waitForBlockedSearches(t, g.srv, 1)
			g.srv.RestartServer()
			if moves := g.getMoves(); len(moves) != 1 { // Reading the record does not open the room.
				t.Fatalf("the log has %d moves at the restart, expected 1", len(moves))
			}
			resume(g)
			if reply := g.getMoves()[1]; reply.Seat != 1 || reply.Shot == nil {
				t.Errorf("the second move is %+v, expected the bot's shot", reply.Move)
			}
		})
	}
}

func TestConcessionCancelsBotSearch(t *testing.T) {
	srv := servertest.StartServer(t, useOneWorker)
	blockSearches(t, srv)
	g := createGame(t, srv, `{"players":[{"bot":"max"},{"name":"B"}]}`)
	waitForBlockedSearches(t, srv, 1)
	g.postMove(1, `{"seq":0,"concede":true}`).ExpectStatus(http.StatusOK, `"seq":1`, `"match_winner":0`)
	waitForBlockedSearches(t, srv, 0)
}

func TestBotMatchIsIdenticalOnOneOrTwoNodes(t *testing.T) {
	const request = `{"game":"9ball","race":2,"players":[{"bot":"direct"},{"bot":"direct"}],"seed":4}`
	isOver := func(s *api.GameState) bool { return s.MatchWinner != api.NoSeat }
	expected := createGame(t, servertest.StartServer(t), request).waitForState("the match is over", isOver)
	if expected.RacksWon[expected.MatchWinner] != 2 {
		t.Fatalf("got racks %v, expected 2 for the winner", expected.RacksWon)
	}
	nodes := startNodes(t, storagetest.CreatePostgresSchema(t))
	g := createGame(t, nodes[0], request)
	actual := g.switchNode(nodes[1]).waitForState("the match is over", isOver)
	if actual.ID = expected.ID; !reflect.DeepEqual(actual, expected) {
		t.Errorf("got %+v, expected %+v", actual, expected)
	}
}
