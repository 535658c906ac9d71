package httpserver_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json/v2"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/coder/websocket"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/jsoncodec"
	"github.com/baize-billiards/baize/internal/storage"
	"github.com/baize-billiards/baize/internal/testing/load"
	"github.com/baize-billiards/baize/internal/testing/servertest"
	"github.com/baize-billiards/baize/internal/testing/storagetest"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/match"
	"github.com/baize-billiards/baize/rules"
)

// Each directory of testdata/stored was written by one format version. Users have such files, so it must never be regenerated.
// games.db is a database of unfinished games, and served.json.gz has each game's tokens and responses. created.json and record.json are
// the tokens and the whole record of the first game, which is between two people. v1 is the first release's, and v1-schema2 has the
// same format in schema version 2.
var (
	writeFixtures = flag.Bool("keep", false, "add this version's database and record to testdata/stored")
	updateServed  = flag.Bool("update", false, "rewrite the responses in testdata/stored, after an intended change of their wording")
)

// servedGame is a stored game with its responses, by route.
type servedGame struct {
	Created   api.CreateGameResponse
	Responses map[string]any
}

func readFile(t *testing.T, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func writeFile(t *testing.T, name string, data []byte) {
	t.Helper()
	if err := os.WriteFile(name, data, 0o600); err != nil {
		t.Fatal(err)
	}
}

func writeVersionFixtures(t *testing.T, srv *servertest.Server, directory string) {
	if err := os.Mkdir(directory, 0o750); err != nil {
		t.Fatal(err)
	}
	g := createGame(t, srv, `{"game":"8ball","race":2,"players":[{"name":"A"},{"open":true}],"seed":1}`)
	g.joinSeat("B")
	guest := g.openSocket(1)
	guest.sendText(t, `{"chat":"Good luck"}`)
	readNext(guest, selectChat)
	g.playUntil(newSeqCondition(4))
	g.postMove(0, `{"seq":4,"concede":true}`).ExpectStatus(http.StatusOK)
	g.playUntil(newSeqCondition(8))
	games := []servedGame{{Created: g.CreateGameResponse}}
	for _, variant := range []string{"8ball-casual", "9ball", "snooker", "3cushion"} {
		botGame := createGame(t, srv, `{"game":"`+variant+`","race":3,"players":[{},{"bot":"direct"}],"seed":1}`)
		botGame.playMoreMoves(8)
		games = append(games, servedGame{Created: botGame.CreateGameResponse})
	}
	writeServedGames(t, srv, directory, games)
	created, _ := jsoncodec.EncodeJSON(g.CreateGameResponse, locale.English)
	writeFile(t, directory+"/created.json", created)
	if _, err := storage.BackUpDatabase(t.Context(), srv.Config.DB, directory+"/games.db"); err != nil {
		t.Fatal(err)
	}
	// Only a finished record has its seeds, so forfeit and then remove that move.
	g.postMove(0, `{"seq":8,"forfeit":true}`).ExpectStatus(http.StatusOK)
	record := g.getRecord()
	writeFile(t, directory+"/record.json", append(record[:bytes.LastIndex(record, []byte(`,{"seat":`))], "]}\n"...))
}

func writeServedGames(t *testing.T, srv *servertest.Server, directory string, games []servedGame) {
	for i := range games {
		games[i].Responses = gameClient{games[i].Created, t, srv}.getResponses()
	}
	var buffer bytes.Buffer
	writer := gzip.NewWriter(&buffer)
	if err := errors.Join(json.MarshalWrite(writer, games, json.Deterministic(true)), writer.Close()); err != nil {
		t.Fatal(err)
	}
	writeFile(t, directory+"/served.json.gz", buffer.Bytes())
}

func readServedGames(t *testing.T, directory string) (games []servedGame) {
	reader, err := gzip.NewReader(bytes.NewReader(readFile(t, directory, "served.json.gz")))
	if err == nil {
		err = json.UnmarshalRead(reader, &games)
	}
	if err != nil {
		t.Fatal(err)
	}
	return games
}

// getResponses returns everything that the server tells the holder of seat 0 about the game, as generic JSON values.
func (g gameClient) getResponses() map[string]any {
	var welcome, state, replay, record, summaries any
	socket := g.srv.DialSocket("/api/socket")
	socket.SendJSON(api.ClientMessage{Hello: &api.HelloMessage{GameID: g.ID, Tokens: []string{*g.Tokens[0]}}})
	socket.ReadJSON(&welcome)
	_ = socket.Conn.Close(websocket.StatusNormalClosure, "")
	g.srv.Get(g.getPath()).ExpectStatus(http.StatusOK).DecodeJSON(&state)
	g.srv.Get(g.getPath() + "/replay").ExpectStatus(http.StatusOK).DecodeJSON(&replay)
	g.srv.Get(g.getPath() + "/record").ExpectStatus(http.StatusOK).DecodeJSON(&record)
	g.srv.Post("/api/summaries", api.SummariesRequest{IDs: []string{g.ID}}).ExpectStatus(http.StatusOK).DecodeJSON(&summaries)
	return map[string]any{"socket": welcome, "state": state, "replay": replay, "record": record, "summaries": summaries}
}

// playMoreMoves plays random moves for the people until the game has at least moveCount more, and no bot is to move.
func (g gameClient) playMoreMoves(moveCount int) {
	endSeq := g.getState().Seq + moveCount
	isBotTurn := func(s *api.GameState) bool { return g.Tokens[s.Turn] == nil && s.Winner < 0 }
	random := rand.New(rand.NewPCG(1, 2))
	for {
		var state api.GameState
		servertest.WaitUntil(g.t, "the bot has moved", func() bool { state = g.getState(); return !isBotTurn(&state) })
		if newSeqCondition(endSeq)(&state) {
			return
		} else if state.Winner >= 0 {
			state.Turn = 0 // Either player may start the next rack.
		}
		if response := g.postMove(rules.Player(state.Turn), load.GenerateRandomMove(&state, random)); response.Status != http.StatusOK {
			response.ExpectStatus(http.StatusUnprocessableEntity, "no room")
		}
	}
}

// expectSuperset reports each value of expected that actual lacks or has changed, apart from those of ignoredKeys.
func expectSuperset(t *testing.T, path string, actual, expected any, ignoredKeys ...string) {
	t.Helper()
	actualList, _ := actual.([]any)
	if object, isObject := expected.(map[string]any); isObject && actual != nil {
		for key, value := range object {
			if actualObject, _ := actual.(map[string]any); !slices.Contains(ignoredKeys, key) {
				expectSuperset(t, path+"."+key, actualObject[key], value, ignoredKeys...)
			}
		}
	} else if list, _ := expected.([]any); len(list) > 0 && len(list) == len(actualList) {
		for index := range list {
			expectSuperset(t, fmt.Sprintf("%s[%d]", path, index), actualList[index], list[index], ignoredKeys...)
		}
	} else if !reflect.DeepEqual(actual, expected) {
		t.Errorf("%s: got %.300s, expected %.300s", path, fmt.Sprint(actual), fmt.Sprint(expected))
	}
}

func TestStoredGamesOfEveryVersionOpenWholeAndPlayOn(t *testing.T) {
	latest := fmt.Sprintf("testdata/stored/v%d", match.FormatVersion)
	if *writeFixtures {
		writeVersionFixtures(t, servertest.StartServer(t), latest)
	}
	directories, _ := filepath.Glob("testdata/stored/*")
	if !slices.Contains(directories, latest) {
		t.Errorf("%s is missing: run this test with -keep", latest)
	}
	for _, directory := range directories {
		t.Run(filepath.Base(directory), func(t *testing.T) {
			storagetest.RunOnEachBackend(t, func(t *testing.T, database string) {
				if !storage.IsPostgres(database) {
					writeFile(t, database, readFile(t, directory, "games.db"))
				} else if err := copyToPostgres(t, directory, database); err != nil {
					t.Fatal(err)
				}
				checkStoredGames(t, servertest.StartServer(t, useDatabase(database)), directory)
			})
		})
	}
}

// copyToPostgres copies directory's database at its own schema version, so that the server migrates it.
func copyToPostgres(t *testing.T, directory, database string) error {
	source := storagetest.MakeSQLitePath(t)
	writeFile(t, source, readFile(t, directory, "games.db"))
	_, err := storage.BackUpDatabase(t.Context(), source, database)
	return err
}

func checkStoredGames(t *testing.T, srv *servertest.Server, directory string) {
	games := readServedGames(t, directory)
	if *updateServed {
		writeServedGames(t, srv, directory, games)
	}
	// A copy of a game has another id, and no chat.
	ignoredInCopies := []string{"version", "presence", "id", "imported", "chat", "at", "created", "updated"}
	for index, stored := range games {
		g, name := gameClient{stored.Created, t, srv}, fmt.Sprintf("games[%d]", index)
		expectSuperset(t, name, g.getResponses(), stored.Responses, "version", "presence")

		record, _ := json.Marshal(stored.Responses["record"])
		if index == 0 {
			record = readFile(t, directory, "record.json")
		}
		imported := importRecord(t, srv, record)
		expectSuperset(t, name+" imported", imported.getResponses(), stored.Responses, ignoredInCopies...)

		g.playMoreMoves(3)
		imported.playMoreMoves(3)
		continued := g.getResponses()
		expectSuperset(t, name+" imported and continued", imported.getResponses(), continued, ignoredInCopies...)
		expectSuperset(t, name+" continued and imported", importRecord(t, srv, g.getRecord()).getResponses(), continued, ignoredInCopies...)
	}
}

func TestStoredFormOfAMoveChangesOnlyWithTheFormatVersion(t *testing.T) {
	record := readFile(t, fmt.Sprintf("testdata/stored/v%d", match.FormatVersion), "record.json")
	g := importRecord(t, servertest.StartServer(t), record)
	g.postMove(0, `{"seq":8,"forfeit":true}`).ExpectStatus(http.StatusOK) // Only a finished record has its seeds.
	if _, moves, _ := bytes.Cut(record, []byte(`"moves":`)); !bytes.Contains(g.getRecord(), bytes.TrimSuffix(moves, []byte("]}\n"))) {
		t.Error("the stored form of a move has changed: increment match.FormatVersion")
	}
}
