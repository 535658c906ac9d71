package httpserver_test

import (
	"math/rand/v2"
	"net/http"
	"testing"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/httpserver"
	"github.com/baize-billiards/baize/internal/service"
	"github.com/baize-billiards/baize/internal/testing/load"
	"github.com/baize-billiards/baize/internal/testing/servertest"
	"github.com/baize-billiards/baize/rules"
	"github.com/coder/websocket"
)

const (
	twoPlayerRequest = `{"game":"9ball","players":[{"name":"A"},{"name":"B"}],"seed":1}`
	openSeatRequest  = `{"game":"9ball","players":[{"name":"A"},{"open":true}],"seed":1}`
	// foulMove misses the rack, so it always gives the other player ball in hand.
	foulMove = `{"seq":0,"place":{"x":0.5,"y":0.6},"shot":{"speed":0.2,"aim":0}}`
)

func useDatabase(database string) func(*httpserver.Config) {
	return func(c *httpserver.Config) { c.DB = database }
}

// gameClient sends the HTTP requests of one game.
type gameClient struct {
	api.CreateGameResponse
	t   *testing.T
	srv *servertest.Server
}

func createGame(t *testing.T, srv *servertest.Server, request any) gameClient {
	t.Helper()
	g := gameClient{t: t, srv: srv}
	srv.Post("/api/games", request).ExpectStatus(http.StatusCreated).DecodeJSON(&g.CreateGameResponse)
	return g
}

// switchNode returns a client for the same game that connects to srv.
func (g gameClient) switchNode(srv *servertest.Server) gameClient {
	g.srv = srv
	return g
}

func (g gameClient) getPath() string { return "/api/games/" + g.ID }

func (g gameClient) getState() (state api.GameState) {
	g.t.Helper()
	g.srv.Get(g.getPath()).ExpectStatus(http.StatusOK).DecodeJSON(&state)
	return state
}

func (g gameClient) postMove(seat rules.Player, move any) servertest.Response {
	g.t.Helper()
	return g.srv.Post(g.getPath()+"/moves", move, "Authorization", "Bearer "+*g.Tokens[seat])
}

func (g *gameClient) joinSeat(name string) {
	g.t.Helper()
	var joined api.JoinResponse
	g.srv.Post(g.getPath()+"/join", api.JoinRequest{Name: name}).ExpectStatus(http.StatusOK).DecodeJSON(&joined)
	g.Tokens[joined.Seat] = &joined.Token
}

// playUntil plays random moves for both players until isDone returns true.
func (g gameClient) playUntil(isDone func(*api.GameState) bool) api.GameState {
	g.t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	for state := g.getState(); ; state = g.getState() {
		if isDone(&state) {
			return state
		}
		if response := g.postMove(rules.Player(state.Turn), load.GenerateRandomMove(&state, random)); response.Status != http.StatusOK {
			response.ExpectStatus(http.StatusUnprocessableEntity, "no room")
		}
	}
}

func newSeqCondition(seq int) func(*api.GameState) bool {
	return func(s *api.GameState) bool { return s.Seq >= seq || s.MatchWinner != api.NoSeat }
}

// socketClient is a game socket with its welcome message.
type socketClient struct {
	*servertest.Socket
	*api.WelcomeMessage
}

func dialWithHello(t *testing.T, srv *servertest.Server, hello api.HelloMessage) socketClient {
	t.Helper()
	c := socketClient{Socket: srv.DialSocket("/api/socket")}
	c.SendJSON(api.ClientMessage{Hello: &hello})
	var first api.ServerMessage
	if c.ReadJSON(&first); first.Welcome == nil {
		t.Fatalf("got %+v (%v), expected a welcome", first, first.Error)
	}
	c.WelcomeMessage = first.Welcome
	return c
}

// openSocket connects with the tokens of seats, or as a spectator if there are none.
func (g gameClient) openSocket(seats ...int) socketClient {
	g.t.Helper()
	hello := api.HelloMessage{GameID: g.ID}
	for _, seat := range seats {
		hello.Tokens = append(hello.Tokens, *g.Tokens[seat])
	}
	return dialWithHello(g.t, g.srv, hello)
}

func (c socketClient) sendText(t *testing.T, message string) {
	t.Helper()
	if err := c.Conn.Write(t.Context(), websocket.MessageText, []byte(message)); err != nil {
		t.Fatal(err)
	}
}

// readNext discards messages until selectField returns non-nil for one, and returns that value.
func readNext[T any](c socketClient, selectField func(*api.ServerMessage) *T) *T {
	for {
		var message api.ServerMessage
		if c.ReadJSON(&message); selectField(&message) != nil {
			return selectField(&message)
		}
	}
}

func selectPlayed(m *api.ServerMessage) *api.PlayedMove        { return m.Played }
func selectState(m *api.ServerMessage) *api.GameState          { return m.State }
func selectError(m *api.ServerMessage) *api.APIError           { return m.Error }
func selectAim(m *api.ServerMessage) *api.AimRelayMessage      { return m.Aim }
func selectChat(m *api.ServerMessage) *api.ChatMessage         { return m.Chat }
func selectPresence(m *api.ServerMessage) *api.PresenceMessage { return m.Presence }

func selectPreview(m *api.ServerMessage) *service.AimPreview {
	return load.ConvertJSON[*service.AimPreview](m.Preview)
}

func getMove(played *api.PlayedMove) api.Move { return load.ConvertJSON[api.Move](played.Move) }

func getPrompt(state api.GameState) rules.Prompt { return load.ConvertJSON[rules.Prompt](state.Prompt) }

func (c socketClient) waitForPresence(expected api.PresenceMessage) {
	for actual := c.Presence; actual != expected; {
		actual = *readNext(c, selectPresence)
	}
}
