package httpserver_test

import (
	"bytes"
	"encoding/json/jsontext"
	"net/http"
	"reflect"
	"strings"
	"testing"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/testing/servertest"
	"github.com/baize-billiards/baize/rules"
	"golang.org/x/text/encoding/unicode"
)

func (g gameClient) getRecord() []byte {
	g.t.Helper()
	return g.srv.Get(g.getPath() + "/record").ExpectStatus(http.StatusOK).Body
}

func importRecord(t *testing.T, srv *servertest.Server, record []byte) gameClient {
	t.Helper()
	g := gameClient{t: t, srv: srv}
	srv.Post("/api/records", record).ExpectStatus(http.StatusCreated).DecodeJSON(&g.CreateGameResponse)
	return g
}

func TestReplayMatchesBroadcastMoves(t *testing.T) {
	g := createGame(t, servertest.StartServer(t), twoPlayerRequest)
	spectator := g.openSocket()
	finalState := g.playUntil(newSeqCondition(8))
	var replay api.ReplayResponse
	g.srv.Get(g.getPath() + "/replay").ExpectStatus(http.StatusOK).DecodeJSON(&replay)
	if len(replay.Moves) != finalState.Seq || !reflect.DeepEqual(replay.InitialState, spectator.State) {
		t.Fatalf("got %d moves from %+v, expected every move from the initial state", len(replay.Moves), replay.InitialState)
	}
	for seq, move := range replay.Moves {
		if broadcast := readNext(spectator, selectPlayed); !reflect.DeepEqual(&move, broadcast) {
			t.Errorf("move %d: got %+v, expected %+v", seq, move, broadcast)
		}
	}
}

func TestReplayIsPaginatedAndRecordIsComplete(t *testing.T) {
	g := createGame(t, servertest.StartServer(t), `{"game":"3cushion","points":1000}`)
	g.playUntil(newSeqCondition(205))
	var first, second api.ReplayResponse
	g.srv.Get(g.getPath() + "/replay").ExpectStatus(http.StatusOK).DecodeJSON(&first)
	g.srv.Get(g.getPath() + "/replay?from=200").ExpectStatus(http.StatusOK).DecodeJSON(&second)
	if first.NextFrom != 200 || second.NextFrom != 0 || len(second.Moves) != 5 || second.Moves[0].State.Seq != 201 {
		t.Errorf("got next %d and %d with %d moves on page 2, expected 200, 0 and 5", first.NextFrom, second.NextFrom, len(second.Moves))
	}
	if seq := importRecord(t, g.srv, g.getRecord()).getState().Seq; seq != 205 {
		t.Errorf("got %d moves, expected 205", seq)
	}
}

func TestImportContinuesTheRackAsTheOriginalDoes(t *testing.T) {
	source, destination := servertest.StartServer(t), servertest.StartServer(t)
	for _, variant := range rules.ListGames() {
		g := createGame(t, source, api.CreateGameRequest{Game: new(variant.String()), Race: 3, Seed: new(uint64(3))})
		g.playUntil(newSeqCondition(6))
		saved := jsontext.Value(g.getRecord()) // as PowerShell would save it
		if err := saved.Indent(); err != nil {
			t.Fatal(err)
		}
		utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(saved.String(), "\n", "\r\n"))
		copied := importRecord(t, destination, []byte(utf16))
		if exported := bytes.Replace(copied.getRecord(), []byte(`"imported":true,`), nil, 1); !bytes.Equal(exported, g.getRecord()) {
			t.Errorf("%s: the re-exported record differs from the original", variant)
		}
		// The copy has its own seed, so its next rack differs.
		isDone := func(s *api.GameState) bool { return s.Seq >= 12 || s.Winner != api.NoSeat }
		expected, actual := g.playUntil(isDone), copied.playUntil(isDone)
		if actual.ID = expected.ID; !reflect.DeepEqual(actual, expected) {
			t.Errorf("%s: got %+v, expected %+v", variant, actual, expected)
		}
	}
}

func TestImportRejectsInvalidRecords(t *testing.T) {
	g := createGame(t, servertest.StartServer(t), twoPlayerRequest)
	g.postMove(0, foulMove).ExpectStatus(http.StatusOK)
	record := string(g.getRecord())
	replaceOnce := func(from, to string) string { return strings.Replace(record, from, to, 1) }
	for invalidRecord, cause := range map[string]string{
		replaceOnce(`"version":2`, `"version":3,"novelty":1`):            "version 3",
		replaceOnce(`"version":2,`, ""):                                  "version",
		`{"version":1,"moves":[` + strings.Repeat("null,", 1e6) + `{}]}`: "moves is longer than the limit",
		replaceOnce(`"name":"pool-9ft"`, `"name":"bagatelle"`):           "bagatelle",
		`{"balls":[]}`:         "not a game's record",
		record[:len(record)/2]: "ends before",
		replaceOnce(`"length":2.54`, `"length":-1`):        "length",
		replaceOnce(`"turn":0`, `"turn":null`):             "nobody's turn",
		replaceOnce(`"seat":0`, `"seat":null`):             "moves[0]",
		replaceOnce(`"id":"9"`, `"id":"10"`):               "balls",
		replaceOnce(`"ball":"cue"`, `"ball":"<svg>"`):      "malformed",
		replaceOnce(`"place":{"x":0.5`, `"place":{"x":50`): "moves[0]",
	} {
		g.srv.Post("/api/records", invalidRecord).ExpectStatus(http.StatusUnprocessableEntity, cause)
	}
}
