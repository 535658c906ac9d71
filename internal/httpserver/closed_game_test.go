package httpserver_test

import (
	"bytes"
	"encoding/json/v2"
	"net/http"
	"testing"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/jsoncodec"
	"github.com/baize-billiards/baize/internal/testing/servertest"
	"github.com/baize-billiards/baize/internal/testing/storagetest"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/match"
)

// expectClosed checks every view of a closed game, and that it rejects joins, moves and a rematch.
func (g gameClient) expectClosed() {
	t := g.t
	t.Helper()
	host := g.openSocket(0)
	var replay api.ReplayResponse
	g.srv.Get(g.getPath() + "/replay").ExpectStatus(http.StatusOK).DecodeJSON(&replay)
	for view, state := range map[string]api.GameState{
		"state": g.getState(), "welcome": host.State, "replay": replay.Moves[len(replay.Moves)-1].State,
		"import": importRecord(t, g.srv, g.getRecord()).getState(),
	} {
		if !state.Closed || state.Winner != api.NoSeat || state.MatchWinner != api.NoSeat || state.RacksWon != [2]int{} || state.ClockPaused != "" {
			t.Errorf("%s: closed %t, winner %d, match_winner %d, racks %v", view, state.Closed, state.Winner, state.MatchWinner, state.RacksWon)
		}
	}
	if summary := g.getSummary(); !summary.Closed || summary.MatchWinner != api.NoSeat || summary.RacksWon != [2]int{} {
		t.Errorf("got summary %+v, expected a closed game without a winner", summary)
	}
	if bytes.Contains(g.getRecord(), []byte(`"winner":1`)) {
		t.Error("the record names the open seat as a winner")
	}
	if count := countLobbyTables(g.srv); count != 0 {
		t.Errorf("got %d lobby tables, expected 0", count)
	}
	g.srv.Post(g.getPath()+"/join", "").ExpectStatus(http.StatusConflict, formatErrorCodeJSON(api.CodeGameClosed))
	g.postMove(0, api.MoveRequest{Seq: &host.State.Seq, Next: true}).ExpectStatus(http.StatusUnprocessableEntity, formatErrorCodeJSON(api.CodeGameClosed))
	host.expectError(t, `{"rematch":true}`, api.CodeGameClosed, "rematch")
}

func TestCloseByConcessionOrForfeitHasNoWinner(t *testing.T) {
	forEachTopology(t, func(t *testing.T, a, b *servertest.Server) {
		for _, move := range []string{`{"seq":0,"concede":true}`, `{"seq":0,"forfeit":true}`} {
			g := createGame(t, a, `{"game":"9ball","players":[{},{"open":true}],"listed":true,"race":3,"clock":30}`)
			g.switchNode(b).getState()
			for range 2 { // The second request is a repeat.
				g.postMove(0, move).ExpectStatus(http.StatusOK, `"closed":true`)
			}
			g.switchNode(b).srv.Post(g.getPath()+"/join", "").ExpectStatus(http.StatusConflict, formatErrorCodeJSON(api.CodeGameClosed))
			g.switchNode(b).expectClosed()
		}
	})
}

// Version 1 wrote testdata/conceded-to-open-seat. In its three games the host conceded a single rack, conceded in a race to 3,
// and forfeited after a shot.
func TestCloseAppliesToVersion1Games(t *testing.T) {
	const directory = "testdata/conceded-to-open-seat"
	database := storagetest.MakeSQLitePath(t)
	writeFile(t, database, readFile(t, directory, "games.db"))
	srv := servertest.StartServer(t, useDatabase(database))
	var games []api.CreateGameResponse
	if err := json.Unmarshal(readFile(t, directory, "created.json"), &games); err != nil || len(games) != 3 {
		t.Fatalf("read %d games: %v", len(games), err)
	}
	for _, created := range games {
		gameClient{created, t, srv}.expectClosed()
	}
	importRecord(t, srv, readFile(t, directory, "record.json")).expectClosed()
}

func TestCloseWhenTheHostLosesToAnOpenSeat(t *testing.T) {
	g := createGame(t, servertest.StartServer(t), openSeatRequest)
	var record match.GameRecord
	if err := json.Unmarshal(g.getRecord(), &record); err != nil {
		t.Fatal(err)
	}
	record.InitialState.State.IsOpeningShot, record.InitialState.State.ConsecutiveFouls[0] = false, 2
	data, err := jsoncodec.EncodeJSON(&record, locale.English)
	if err != nil {
		t.Fatal(err)
	}
	g = importRecord(t, g.srv, data)
	g.postMove(0, foulMove).ExpectStatus(http.StatusOK, `"closed":true`) // The third foul in a row loses the rack.
	g.expectClosed()
}

func TestCloseDoesNotApplyToARackConcededBeforeTheSeatReopened(t *testing.T) {
	g := createGame(t, servertest.StartServer(t), `{"game":"9ball","players":[{},{"open":true}],"race":3}`)
	g.joinSeat("B")
	g.postMove(0, `{"seq":0,"concede":true}`).ExpectStatus(http.StatusOK)
	g.reopenSeat(0).ExpectStatus(http.StatusOK)
	g.srv.RestartServer()
	g.joinSeat("C")
	g.postMove(1, `{"seq":1,"next":true}`).ExpectStatus(http.StatusOK, `"racks":[0,1]`)
}
