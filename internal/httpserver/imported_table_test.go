package httpserver_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/httpserver"
	"github.com/baize-billiards/baize/internal/testing/servertest"
)

// startRematchAgainstBot returns the rematch of g, a finished match in which the person has seat 0.
func (g gameClient) startRematchAgainstBot() gameClient {
	g.t.Helper()
	player := g.openSocket(0)
	player.sendText(g.t, `{"rematch":true}`)
	g.ID = player.waitForState(func(s *api.GameState) bool { return s.Rematch != nil && s.Rematch.GameID != "" }).Rematch.GameID
	_ = player.Conn.CloseNow()
	return g
}

func TestBotSearchTimesOutOnlyOnATableFromARecord(t *testing.T) {
	srv := servertest.StartServer(t, useLimits(func(l *httpserver.Limits) { l.ImportedSearchTimeout = time.Nanosecond }))
	const settings = `{"game":"3cushion","players":[{"name":"A"},{"bot":%q}],"seed":1}`
	original, record := createGame(t, srv, fmt.Sprintf(settings, "club")), createGame(t, srv, fmt.Sprintf(settings, "max")).getRecord()
	imported, finished := importRecord(t, srv, record), importRecord(t, srv, record)
	finished.postMove(0, `{"seq":0,"forfeit":true}`).ExpectStatus(http.StatusOK)
	for _, g := range []gameClient{original, imported} {
		g.postMove(0, `{"seq":0,"shot":{"speed":0.1,"aim":20}}`).ExpectStatus(http.StatusOK)
	}
	for name, c := range map[string]struct {
		game            gameClient
		botSeq          int
		expectedTimeout bool
	}{
		"the host's table":       {original, 1, false},
		"an import":              {imported, 1, true},
		"a rematch of an import": {finished.startRematchAgainstBot(), 0, true},
	} {
		c.game.waitForState("the bot has moved", func(s *api.GameState) bool { return s.Seq > c.botSeq })
		if isTimeout := c.game.getMoves()[c.botSeq].Move.Timeout; isTimeout != c.expectedTimeout {
			t.Errorf("%s: timeout is %v, expected %v", name, isTimeout, c.expectedTimeout)
		}
	}
}
