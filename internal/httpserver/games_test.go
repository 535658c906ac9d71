package httpserver_test

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"image/png"
	"net/http"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/httpserver"
	"github.com/baize-billiards/baize/internal/storage"
	"github.com/baize-billiards/baize/internal/testing/servertest"
	"github.com/baize-billiards/baize/internal/testing/storagetest"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

func TestCreateGameRacksWithCueBallInHand(t *testing.T) {
	g := createGame(t, servertest.StartServer(t), twoPlayerRequest)
	g.srv.Get(g.getPath()).ExpectStatus(http.StatusOK, `"seq":0`, `{"id":"cue","state":"hand"}`, `"turn":0`, `"in_hand":"kitchen"`,
		`"choices":[]`, `"winner":null`, `"groups":null`, `"fouls":[0,0]`)
	if len(g.ID) < 26 || len(*g.Tokens[0]) < 26 || *g.Tokens[0] == *g.Tokens[1] {
		t.Errorf("got %+v, expected an id and distinct tokens of at least 26 characters", g.CreateGameResponse)
	}
	if state := createGame(t, g.srv, "").getState(); state.Game != "8ball-casual" || len(state.Balls) != 16 || state.Players[1].Name.String() != "Player 2" {
		t.Errorf("got default game %+v, expected casual with 16 balls", state)
	}
}

func TestCreateGameRejectsInvalidSettings(t *testing.T) {
	srv := servertest.StartServer(t)
	for request, cause := range map[string]string{
		`{"game":"darts"}`:                            "darts",
		`{"table":"pool-10ft"}`:                       "pool-10ft",
		`{"table":"carom"}`:                           "pockets",
		`{"players":[{"name":"A"}]}`:                  "two players",
		`{"players":[{},{"bot":"wizard"}]}`:           "wizard",
		`{"players":[{},{"open":true,"bot":"club"}]}`: "open",
		`{"race":-1}`:                                 "race",
		`{"clock":601}`:                               "clock",
		`{"aids":"all"}`:                              "aids",
		`{"break":"loser"}`:                           "loser",
		`{"players":[{},{"name":"` + strings.Repeat("é", 65) + `"}]}`: "64 characters",
	} {
		srv.Post("/api/games", request).ExpectStatus(http.StatusUnprocessableEntity, cause)
	}
	srv.Post("/api/games", `{"gaem":"9ball"}`).ExpectStatus(http.StatusBadRequest, "gaem")
	srv.Post("/api/games", `{"game":`).ExpectStatus(http.StatusBadRequest, "JSON")
}

func TestMoveRequiresTokenOfPlayerToMove(t *testing.T) {
	g := createGame(t, servertest.StartServer(t), twoPlayerRequest)
	other := createGame(t, g.srv, twoPlayerRequest)
	g.srv.Post(g.getPath()+"/moves", foulMove).ExpectStatus(http.StatusUnauthorized)
	g.srv.Post(g.getPath()+"/moves", foulMove, "Authorization", "Bearer "+*other.Tokens[0]).ExpectStatus(http.StatusUnauthorized)
	g.postMove(1, foulMove).ExpectStatus(http.StatusForbidden)
	g.postMove(0, foulMove).ExpectStatus(http.StatusOK, `"seq":1`, `"turn":1`, `"foul":true`, `"in_hand":"anywhere"`)
}

func TestMoveRejectsInvalidInputWithoutChangingState(t *testing.T) {
	g := createGame(t, servertest.StartServer(t), twoPlayerRequest)
	before := g.getState()
	const placement = `"place":{"x":0.5,"y":0.6}`
	for move, cause := range map[string]string{
		`"shot":{"speed":3,"aim":0}`:                                          "in hand",
		`"place":{"x":1.5,"y":0.6},"shot":{"speed":3,"aim":0}`:                "kitchen",
		placement + `,"shot":{"speed":16,"aim":0}`:                            "speed",
		placement + `,"shot":{"speed":3,"aim":0,"side":0.9}`:                  "miscue",
		placement + `,"shot":{"speed":3,"aim":0,"ball":"1"}`:                  "the cue ball",
		`"place":{"x":0.04,"y":0.6},"shot":{"speed":3,"aim":0,"elevation":0}`: "raise it",
		placement + `,"shot":{"speed":3,"aim":0},"push":true`:                 "push out",
		placement + `,"shot":{"speed":3,"aim":0,"push":true}`:                 "push out",
		placement + `,"shot":{"speed":3,"aim":0},"call":{"ball":"1"}`:         "pocket",
		placement + `,"shot":{"speed":3,"aim":0},"nominate":"purple"`:         "purple",
		placement + `,"shot":{"speed":3,"aim":0},"concede":true`:              "exactly one",
		`"choose":"play"`: "nothing to choose",
		`"next":true`:     "not over",
		`"timeout":true`:  "clock",
	} {
		g.postMove(0, `{"seq":0,`+move+`}`).ExpectStatus(http.StatusUnprocessableEntity, cause)
	}
	g.postMove(0, `{"concede":true}`).ExpectStatus(http.StatusBadRequest, "seq")
	g.postMove(0, `{"seq":0,"winner":0}`).ExpectStatus(http.StatusBadRequest, "winner")
	if after := g.getState(); !reflect.DeepEqual(after, before) {
		t.Errorf("got state %+v, expected no change", after)
	}
	g.postMove(0, `{"seq":0,"place":{"x":0.04,"y":0.6},"shot":{"speed":3,"aim":0}}`).ExpectStatus(http.StatusOK) // Without an explicit elevation, the server raises the cue.
}

func TestMoveIsIdempotent(t *testing.T) {
	g := createGame(t, servertest.StartServer(t), twoPlayerRequest)
	first := g.postMove(0, foulMove).ExpectStatus(http.StatusOK)
	g.postMove(1, `{"seq":1,"concede":true}`).ExpectStatus(http.StatusOK, `"winner":0`)
	g.srv.RestartServer()
	if retry := g.postMove(0, foulMove).ExpectStatus(http.StatusOK); !bytes.Equal(retry.Body, first.Body) {
		t.Errorf("retry: got %s, expected %s", retry.Body, first.Body)
	}
	g.postMove(1, foulMove).ExpectStatus(http.StatusConflict)
	g.postMove(0, strings.Replace(foulMove, "0.2", "0.3", 1)).ExpectStatus(http.StatusConflict)
	g.postMove(0, `{"seq":7,"concede":true}`).ExpectStatus(http.StatusConflict)
	g.postMove(0, `{"seq":-1,"concede":true}`).ExpectStatus(http.StatusConflict)
	g.postMove(0, `{"seq":2,"concede":true}`).ExpectStatus(http.StatusUnprocessableEntity, "over")
}

// startNodes starts two servers on a PostgreSQL database. A SQLite file allows only one server, which it returns twice.
func startNodes(t *testing.T, database string) [2]*servertest.Server {
	first := servertest.StartServer(t, useDatabase(database))
	if !storage.IsPostgres(database) {
		return [2]*servertest.Server{first, first}
	}
	return [2]*servertest.Server{first, servertest.StartServer(t, useDatabase(database))}
}

func runConcurrently(count int, sendRequest func(i int) servertest.Response) []int {
	statuses := make([]int, count)
	var group sync.WaitGroup
	for i := range count {
		group.Go(func() { statuses[i] = sendRequest(i).Status })
	}
	group.Wait()
	slices.Sort(statuses)
	return statuses
}

func TestConcurrentMovesAndJoinsHaveExactlyOneSuccess(t *testing.T) {
	storagetest.RunOnEachBackend(t, func(t *testing.T, database string) {
		const requestCount = 16
		nodes := startNodes(t, database)
		expected := append([]int{http.StatusOK}, slices.Repeat([]int{http.StatusConflict}, requestCount-1)...)
		for range 5 {
			g := createGame(t, nodes[0], openSeatRequest)
			joins := runConcurrently(requestCount, func(i int) servertest.Response { return nodes[i%2].Post(g.getPath()+"/join", `{"name":"B"}`) })
			moves := runConcurrently(requestCount, func(i int) servertest.Response {
				return g.switchNode(nodes[i%2]).postMove(0, fmt.Sprintf(`{"seq":0,"place":{"x":0.5,"y":0.6},"shot":{"speed":5,"aim":%d}}`, i))
			})
			if !slices.Equal(joins, expected) || !slices.Equal(moves, expected) {
				t.Fatalf("got join statuses %v and move statuses %v, expected one success each", joins, moves)
			}
			if a, b := g.getState(), g.switchNode(nodes[1]).getState(); a.Seq != 1 || !reflect.DeepEqual(a, b) {
				t.Fatalf("got states %+v and %+v, expected equal states at seq 1", a, b)
			}
		}
	})
}

func TestJoinAssignsOpenSeatToFirstRequest(t *testing.T) {
	g := createGame(t, servertest.StartServer(t), openSeatRequest)
	if g.Tokens[1] != nil {
		t.Error("the open seat has a token")
	}
	g.joinSeat(" <b>B</b>\n\u202e ")
	g.srv.Post(g.getPath()+"/join", `{"name":"C"}`).ExpectStatus(http.StatusConflict)
	g.postMove(1, `{"seq":0,"concede":true}`).ExpectStatus(http.StatusOK, `{"name":"<b>B</b>"}`, `"winner":0`)
}

func TestJoinWithClientTokenIsIdempotent(t *testing.T) {
	g := createGame(t, servertest.StartServer(t), openSeatRequest)
	g.srv.Post(g.getPath()+"/join", `{"token":"1234"}`).ExpectStatus(http.StatusUnprocessableEntity, "at least 26")
	g.Tokens[1] = new(rand.Text())
	for range 2 {
		g.srv.Post(g.getPath()+"/join", api.JoinRequest{Token: *g.Tokens[1]}).ExpectStatus(http.StatusOK, `"seat":1`, *g.Tokens[1])
	}
	g.srv.Post(g.getPath()+"/join", api.JoinRequest{Token: rand.Text()}).ExpectStatus(http.StatusConflict)
	g.postMove(1, `{"seq":0,"concede":true}`).ExpectStatus(http.StatusOK)
}

func TestRestartDoesNotChangeLaterPlayInAnyVariant(t *testing.T) {
	uninterrupted, restarted := servertest.StartServer(t), servertest.StartServer(t)
	var pairs [][2]gameClient
	for _, variant := range rules.ListGames() {
		request := api.CreateGameRequest{Game: new(variant.String()), Seed: new(uint64(5)), Race: 2}
		pairs = append(pairs, [2]gameClient{createGame(t, uninterrupted, request), createGame(t, restarted, request)})
	}
	for moves := 4; moves <= 16; moves += 4 {
		restarted.RestartServer()
		for _, pair := range pairs {
			expected, actual := pair[0].playUntil(newSeqCondition(moves)), pair[1].playUntil(newSeqCondition(moves))
			if actual.ID = expected.ID; !reflect.DeepEqual(actual, expected) {
				t.Fatalf("after %d moves:\n%+v\nexpected\n%+v", moves, actual, expected)
			}
		}
	}
}

func TestSimulateAcceptsBallsFromGameState(t *testing.T) {
	g := createGame(t, servertest.StartServer(t), twoPlayerRequest)
	state := g.playUntil(func(s *api.GameState) bool { return s.Seq > 0 && s.InHand == "none" })
	var response api.SimulateResponse
	g.srv.Post("/api/simulate", api.SimulateRequest{Balls: state.Balls}).ExpectStatus(http.StatusOK).DecodeJSON(&response)
	if !reflect.DeepEqual(response.Balls, state.Balls) {
		t.Errorf("got %+v, expected %+v", response.Balls, state.Balls)
	}
}

func TestSimulateAcceptsValidAndRejectsInvalidRequests(t *testing.T) {
	srv := servertest.StartServer(t)
	const shot = `{"balls":[{"id":"cue","x":0.6,"y":0.6}],"shot":{"speed":1,"aim":0},"at":[0.1]}`
	srv.Post("/api/simulate?events", "\uFEFF"+shot+"\r\n").ExpectStatus(http.StatusOK, `"event_count"`, `"samples"`, `"type":"strike"`)
	srv.Post("/api/simulate", `{"balls":[{"id":"a","x":1,"y":1},{"id":"b","x":1,"y":1}]}`).ExpectStatus(http.StatusUnprocessableEntity, "overlap")
	srv.Post("/api/simulate", `{"bals":[]}`).ExpectStatus(http.StatusBadRequest, "bals")
	srv.Post("/api/simulate", api.SimulateRequest{Balls: make([]api.BallSnapshot, 200), SampleTimes: make([]float64, 5000)}).ExpectStatus(http.StatusUnprocessableEntity, "samples")
}

func TestConfigTableAppliesToCompatibleGames(t *testing.T) {
	spec, _ := physics.Standard("pool-8ft")
	spec.Length = 2.3
	table, err := physics.NewTable(spec)
	if err != nil {
		t.Fatal(err)
	}
	srv := servertest.StartServer(t, func(c *httpserver.Config) { c.Table = table })
	srv.Get("/api/catalog").ExpectStatus(http.StatusOK, `"table":"pool-8ft","tables":["pool-7ft","pool-8ft","pool-9ft"]`, `"table":"snooker"`)
	srv.Get("/api/tables/pool-8ft").ExpectStatus(http.StatusOK, `"length":2.3,`)
	schedule, snooker := createGame(t, srv, twoPlayerRequest), createGame(t, srv, `{"game":"snooker"}`)
	srv.Config.Table = nil
	srv.RestartServer() // A game keeps the table that it was created with.
	if a, b := schedule.openSocket().Game.Table, snooker.openSocket().Game.Table; a.Length != 2.3 || b.Name != "snooker" {
		t.Errorf("got tables %s (%v m) and %s, expected 2.3 m and snooker", a.Name, a.Length, b.Name)
	}
}

func TestInviteUsesPublicURL(t *testing.T) {
	g := createGame(t, servertest.StartServer(t), openSeatRequest)
	g.srv.Get(g.getPath()+"/invite").ExpectStatus(http.StatusOK, `"url":"`+g.srv.URL+"/g/"+g.ID+`"`, `"local":true`)
	g.srv.Config.PublicURLs = []*url.URL{{Scheme: "https", Host: "pool.example.com"}}
	g.srv.RestartServer()
	g.srv.Get(g.getPath()+"/invite").ExpectStatus(http.StatusOK, `"url":"https://pool.example.com/g/`+g.ID+`"`, `"local":false`)
	if _, err := png.Decode(bytes.NewReader(g.srv.Get(g.getPath() + "/qr.png").ExpectStatus(http.StatusOK).Body)); err != nil {
		t.Error(err)
	}
}

func TestLobbyListsGamesUntilTheSeatIsTaken(t *testing.T) {
	storagetest.RunOnEachBackend(t, func(t *testing.T, database string) {
		nodes := startNodes(t, database)
		createGame(t, nodes[0], openSeatRequest)
		listed := createGame(t, nodes[0], `{"game":"snooker","players":[{"name":"A"},{"open":true}],"listed":true}`)
		var lobby []api.GameSummary
		if nodes[1].Get("/api/lobby").ExpectStatus(http.StatusOK).DecodeJSON(&lobby); len(lobby) != 1 || lobby[0].ID != listed.ID {
			t.Fatalf("got lobby %+v, expected only the listed game", lobby)
		}
		nodes[1].Get(listed.getPath()+"/invite").ExpectStatus(http.StatusOK, `"listed":true`)
		listed.joinSeat("B")
		nodes[1].Get("/api/lobby").ExpectStatus(http.StatusOK, "[]\n")
	})
}

func TestSummariesDistinguishRunningAndFinishedGames(t *testing.T) {
	running := createGame(t, servertest.StartServer(t), twoPlayerRequest)
	finished := createGame(t, running.srv, twoPlayerRequest)
	finished.postMove(0, `{"seq":0,"concede":true}`).ExpectStatus(http.StatusOK)
	var actual []api.GameSummary
	running.srv.Post("/api/summaries", api.SummariesRequest{IDs: []string{finished.ID, "gone", "\x00", running.ID}}).ExpectStatus(http.StatusOK).DecodeJSON(&actual)
	if len(actual) != 2 || actual[0].MatchWinner != 1 || actual[0].Seq != 1 || actual[1].MatchWinner != api.NoSeat || actual[1].Players[0].Name.String() != "A" {
		t.Errorf("got %+v, expected the finished game and then the running one", actual)
	}
}

func TestRouterReturnsJSONErrorsForUnknownGamesPathsAndMethods(t *testing.T) {
	srv := servertest.StartServer(t)
	for _, path := range []string{"/api/games/nothing", "/api/games/a%00b/record", "/api/games/x/replay", "/api/games/x/qr.png", "/api/x"} {
		srv.Get(path).ExpectStatus(http.StatusNotFound, `"error"`)
	}
	srv.Post("/api/games/nothing/moves", foulMove).ExpectStatus(http.StatusNotFound)
	srv.Get("/api/games").ExpectStatus(http.StatusMethodNotAllowed, "POST")
}
