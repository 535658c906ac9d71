package httpserver_test

import (
	"bufio"
	"bytes"
	"cmp"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/baize-billiards/baize/arena"
	"github.com/baize-billiards/baize/bot"
	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/httpserver"
	"github.com/baize-billiards/baize/internal/jsoncodec"
	"github.com/baize-billiards/baize/internal/ratelimit"
	"github.com/baize-billiards/baize/internal/testing/servertest"
	"github.com/baize-billiards/baize/internal/testing/storagetest"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/match"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

// runArena returns what "baize arena --record" writes for gameCount games.
func runArena(t *testing.T, gameCount int) []byte {
	t.Helper()
	settings := match.Settings{Game: rules.NineBall}.WithDefaults()
	spec, _ := physics.Standard(settings.Game.Table())
	gameContext, err := match.NewGameContext(settings, spec)
	if err != nil {
		t.Fatal(err)
	}
	contest := arena.Series{
		Settings: settings, GameContext: gameContext, Bots: [2]bot.Bot{bot.New(bot.Direct), bot.New(bot.Direct)}, GameCount: gameCount, Seed: 1, WorkerCount: 1,
	}
	var file bytes.Buffer
	writer := bufio.NewWriter(&file)
	if _, err := contest.PlayGames(t.Context(), func(record *match.GameRecord) error {
		return cmp.Or(jsoncodec.WriteJSONLine(writer, record, locale.English), writer.Flush())
	}); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// readShortRecord returns a one-move record as a single line.
func readShortRecord(t *testing.T) []byte {
	return append(bytes.TrimSpace(readFile(t, "testdata", "record-with-clock.json")), '\n')
}

func TestImportAcceptsAnArenaFileOfSeveralGames(t *testing.T) {
	file := runArena(t, 2)
	storagetest.RunOnEachBackend(t, func(t *testing.T, database string) {
		srv := servertest.StartServer(t, useDatabase(database))
		first := importRecord(t, srv, append([]byte("\uFEFF"), bytes.ReplaceAll(file, []byte("\n"), []byte("\r\n\r\n"))...))
		if len(first.Games) != 2 || first.Games[0].ID != first.ID || first.Games[0].OwnerToken != first.OwnerToken {
			t.Fatalf("got %+v, expected 2 games, the first repeated at the top level", first.CreateGameResponse)
		}
		for index, line := range bytes.SplitAfter(file, []byte("\n"))[:2] {
			g := gameClient{first.Games[index], t, srv}
			if exported := bytes.Replace(g.getRecord(), []byte(`"imported":true,`), nil, 1); !bytes.Equal(exported, line) {
				t.Errorf("game %d differs from its line of the file", index+1)
			}
			if single := importRecord(t, srv, line); single.Games != nil {
				t.Errorf("the import of one game lists %d games", len(single.Games))
			}
			srv.Delete(g.getPath(), "Authorization", "Bearer "+g.OwnerToken).ExpectStatus(http.StatusNoContent)
		}
	})
}

func TestImportOfSeveralGamesIsAllOrNothing(t *testing.T) {
	srv, record := servertest.StartServer(t), string(readShortRecord(t))
	for file, cause := range map[string]string{
		record + record[:len(record)/2]:  "game 2: ",
		record + record + `{"balls":[]}`: "game 3: ",
		record + regexp.MustCompile(`"race": *\d+`).ReplaceAllString(record, `"race":0`): "game 2: a race",
		strings.Repeat(`{"version":1}`+"\n", 1001):                                       "limit of 1000",
		"": "not a game's record",
	} {
		srv.Post("/api/records", file).ExpectStatus(http.StatusUnprocessableEntity, cause)
	}
	srv.Get("/metrics").ExpectStatus(http.StatusOK, "baize_games_total 0\n")
}

func TestImportIsChargedForEachGame(t *testing.T) {
	srv := servertest.StartServer(t, func(c *httpserver.Config) { c.Limits.PerAddress.Games = ratelimit.Rate{PerSecond: 1e-6, Burst: 5} })
	file := bytes.Repeat(readShortRecord(t), 3)
	importRecord(t, srv, file)
	srv.Post("/api/records", file).ExpectStatus(http.StatusTooManyRequests, formatErrorCodeJSON(api.CodeRateLimited))
	srv.Get("/metrics").ExpectStatus(http.StatusOK, "baize_games_total 3\n")
}

func TestImportIsChargedForItsStoredBytes(t *testing.T) {
	record := readShortRecord(t)
	srv := servertest.StartServer(t, useLimits(func(l *httpserver.Limits) { l.PerAddress.ImportBytes = newFixedQuota(len(record) * 5 / 2) }))
	srv.Post("/api/records", bytes.Repeat(record, 3)).ExpectStatus(http.StatusTooManyRequests, "limit of", "imported")
	importRecord(t, srv, record)
	importRecord(t, srv, record)
	srv.Post("/api/records", record).ExpectStatus(http.StatusTooManyRequests, "imported")
	srv.Get("/metrics").ExpectStatus(http.StatusOK, "baize_games_total 2\n")
	createGame(t, srv, twoPlayerRequest).postMove(0, foulMove).ExpectStatus(http.StatusOK)
}
