package httpserver_test

import (
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/jsoncodec"
	"github.com/baize-billiards/baize/internal/service"
	"github.com/baize-billiards/baize/internal/storage"
	"github.com/baize-billiards/baize/internal/testing/servertest"
	"github.com/baize-billiards/baize/locale"
)

const listedOpenSeatRequest = `{"game":"9ball","players":[{"name":"A"},{"open":true}],"listed":true,"seed":1}`

func (g gameClient) reopenSeat(hostSeat int) servertest.Response {
	g.t.Helper()
	return g.srv.Post(g.getPath()+"/reopen", "", "Authorization", "Bearer "+*g.Tokens[hostSeat])
}

func (g gameClient) leaveSeat(seat int) servertest.Response {
	g.t.Helper()
	return g.srv.Delete(g.getPath(), "Authorization", "Bearer "+*g.Tokens[seat])
}

func (g gameClient) getSummary() api.GameSummary {
	g.t.Helper()
	var summaries []api.GameSummary
	g.srv.Post("/api/summaries", api.SummariesRequest{IDs: []string{g.ID}}).ExpectStatus(http.StatusOK).DecodeJSON(&summaries)
	if len(summaries) != 1 {
		g.t.Fatalf("got %d summaries, expected 1", len(summaries))
	}
	return summaries[0]
}

func countLobbyTables(srv *servertest.Server) int {
	var tables []api.GameSummary
	srv.Get("/api/lobby").ExpectStatus(http.StatusOK).DecodeJSON(&tables)
	return len(tables)
}

func selectWelcome(m *api.ServerMessage) *api.WelcomeMessage { return m.Welcome }

func formatErrorCodeJSON(code api.ErrorCode) string { return `"code":"` + string(code) + `"` }

// expectError sends message and checks the Code and Request of the next error.
func (c socketClient) expectError(t *testing.T, message string, code api.ErrorCode, request string) {
	t.Helper()
	c.sendText(t, message)
	if apiErr := readNext(c, selectError); apiErr.Code != code || apiErr.Request != request {
		t.Errorf("%s: got %+v, expected code %q and request %q", message, *apiErr, code, request)
	}
}

// waitForState reads messages until one carries a state that satisfies predicate.
func (c socketClient) waitForState(predicate func(*api.GameState) bool) *api.GameState {
	return readNext(c, func(m *api.ServerMessage) *api.GameState {
		state := m.State
		if m.Played != nil {
			state = &m.Played.State
		}
		if state != nil && predicate(state) {
			return state
		}
		return nil
	})
}

// agreeRematch offers a rematch from each seat in turn, on a socket that it then closes, and returns the rematch.
func (g gameClient) agreeRematch() gameClient {
	g.t.Helper()
	rematch := g
	for seat := range 2 {
		c := g.openSocket(seat)
		c.sendText(g.t, `{"rematch":true}`)
		rematch.ID = c.waitForState(func(s *api.GameState) bool { return s.Rematch != nil && s.Rematch.Offers[seat] }).Rematch.GameID
		_ = c.Conn.CloseNow()
	}
	return rematch
}

// storeVersion1Game writes a rematch with one chat line as version 1 stored it, and returns its id. Its tokens are token0 and token1.
func storeVersion1Game(t *testing.T, database string, clockSeconds int, created time.Time) string {
	t.Helper()
	const id = "rematch"
	records, err := service.DecodeRecords(readFile(t, "testdata/conceded-to-open-seat/record.json"))
	if err != nil {
		t.Fatal(err)
	}
	record := records[0]
	record.ClockSeconds, record.CreatedAt = clockSeconds, created
	setup, _ := jsoncodec.EncodeJSON(&record.MatchSetup, locale.English)
	encodeHash := func(token string) string {
		return base64.StdEncoding.EncodeToString(new(sha256.Sum256([]byte(token)))[:])
	}
	seats := fmt.Appendf(nil, `{"seats":[{"name":"A","token_hash":%q},{"name":"B","token_hash":%q}]}`, encodeHash("token0"), encodeHash("token1"))
	chat := []byte(`{"seat":0,"name":"A","text":"secret","at":"2027-01-01T12:00:00Z"}`)
	games, err := storage.OpenStore(t.Context(), database)
	if err != nil {
		t.Fatal(err)
	}
	err = games.CreateGame(id, setup, service.EncodedEntry{Log: service.SeatLog, Body: seats}, service.EncodedEntry{Log: service.ChatLog, Body: chat})
	if err := errors.Join(err, games.Close()); err != nil {
		t.Fatal(err)
	}
	return id
}
