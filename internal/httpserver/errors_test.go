package httpserver_test

import (
	"net/http"
	"testing"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/testing/servertest"
)

func TestErrorCodesOverHTTP(t *testing.T) {
	g := createGame(t, servertest.StartServer(t), `{"game":"9ball","race":2}`)
	g.srv.Get("/api/games/nothing").ExpectStatus(http.StatusNotFound, formatErrorCodeJSON(api.CodeGameNotFound))
	g.srv.Get("/api/nothing").ExpectStatus(http.StatusNotFound, formatErrorCodeJSON(api.CodeNotFound))
	g.srv.Post("/api/games", `{"game":"foo"}`).ExpectStatus(http.StatusUnprocessableEntity, formatErrorCodeJSON(api.CodeGameUnknownVariant))
	g.srv.Post("/api/games", `{"race":99}`).ExpectStatus(http.StatusUnprocessableEntity, formatErrorCodeJSON(api.CodeInvalid))
	g.srv.Post("/api/games", `{"players":[{},{"left":true}]}`).ExpectStatus(http.StatusUnprocessableEntity, "players[1]")
	g.srv.Post("/api/games", `{`).ExpectStatus(http.StatusBadRequest, formatErrorCodeJSON(api.CodeBadRequest))
	g.srv.Post(g.getPath()+"/join", "").ExpectStatus(http.StatusConflict, formatErrorCodeJSON(api.CodeSeatNotOpen))
	g.srv.Post(g.getPath()+"/moves", foulMove).ExpectStatus(http.StatusUnauthorized, formatErrorCodeJSON(api.CodeSeatNotHeld))
	g.postMove(1, foulMove).ExpectStatus(http.StatusForbidden, formatErrorCodeJSON(api.CodeMoveNotYourTurn))
	g.postMove(0, `{"seq":0,"concede":true}`).ExpectStatus(http.StatusOK)
	g.postMove(0, foulMove).ExpectStatus(http.StatusConflict, formatErrorCodeJSON(api.CodeMoveStaleSeq))
	g.postMove(0, `{"seq":1,"concede":true}`).ExpectStatus(http.StatusUnprocessableEntity, formatErrorCodeJSON(api.CodeMoveRackOver))
	g.postMove(0, `{"seq":1,"forfeit":true}`).ExpectStatus(http.StatusOK)
	g.postMove(0, `{"seq":2,"concede":true}`).ExpectStatus(http.StatusUnprocessableEntity, formatErrorCodeJSON(api.CodeMoveMatchOver))
}

func TestSocketErrorNamesTheRequest(t *testing.T) {
	g := createGame(t, servertest.StartServer(t), twoPlayerRequest)
	socketClient{Socket: g.srv.DialSocket("/api/socket")}.expectError(t, `{"hello":{"new":{"game":"foo"}}}`, api.CodeGameUnknownVariant, "hello")
	socketClient{Socket: g.srv.DialSocket("/api/socket")}.expectError(t, `{"hello":{"game":"nothing"}}`, api.CodeGameNotFound, "hello")
	g.openSocket().expectError(t, `{"chat":"hi"}`, api.CodeSeatNotHeld, "chat")
	player := g.openSocket(0)
	player.expectError(t, `{"move":{"seq":4,"concede":true}}`, api.CodeMoveStaleSeq, "move")
	player.expectError(t, `{"rename":{"seat":1,"name":"X"}}`, api.CodeSeatNotHeld, "rename")
	player.expectError(t, `{"rematch":true}`, api.CodeInvalid, "rematch")
	player.expectError(t, `{"reopen":true}`, api.CodeSeatNotReopenable, "reopen")
	player.expectError(t, `{"aim":{"id":"x"}}`, api.CodeBadRequest, "aim")
	player.expectError(t, `{"chat":5}`, api.CodeBadRequest, "chat")
	// A shared sentinel error must not retain the Request field of an earlier response.
	if response := g.srv.Get("/api/games/nothing"); string(response.Body) != `{"error":"there is no such game","status":404,"code":"game.not_found"}`+"\n" {
		t.Errorf("got %s, expected an error without a request field", response.Body)
	}
}

func TestMoveAfterTimeoutReturnsTooLate(t *testing.T) {
	t.Parallel()
	g := createGame(t, servertest.StartServer(t), `{"game":"9ball","clock":1}`)
	g.openSocket().waitForState(func(s *api.GameState) bool { return s.Seq > 0 })
	g.postMove(0, foulMove).ExpectStatus(http.StatusConflict, formatErrorCodeJSON(api.CodeMoveTooLate))
}

func TestMoveSeatSelectsWhoConcedes(t *testing.T) {
	g := createGame(t, servertest.StartServer(t), twoPlayerRequest)
	g.postMove(0, `{"seq":0,"seat":1,"concede":true}`).ExpectStatus(http.StatusForbidden, formatErrorCodeJSON(api.CodeSeatNotHeld))
	bothSeats := g.openSocket(0, 1)
	bothSeats.sendText(t, `{"move":{"seq":0,"seat":1,"concede":true}}`)
	if concession := readNext(bothSeats, selectPlayed); concession.Seat != 1 || concession.State.MatchWinner != 0 {
		t.Fatalf("seat %d conceded and seat %d won, expected 1 and 0", concession.Seat, concession.State.MatchWinner)
	}
	bothSeats.expectError(t, `{"move":{"seq":0,"seat":0,"concede":true}}`, api.CodeMoveStaleSeq, "move")
	if bothSeats.sendText(t, `{"move":{"seq":0,"seat":1,"concede":true}}`); readNext(bothSeats, selectState).Seq != 1 {
		t.Error("expected the state at seq 1 in response to the duplicate move")
	}
}
