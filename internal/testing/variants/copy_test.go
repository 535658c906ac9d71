package variants

import (
	"bytes"
	"encoding/json/v2"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/baize-billiards/baize/bot"
	"github.com/baize-billiards/baize/internal/testing/browser"
	"github.com/baize-billiards/baize/internal/testing/servertest"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

// The ids share no text with nine-ball's, so that code which matches part of an id cannot pass.
var (
	nineBallCopy        = registerNineBallCopy("duplicate", rules.NineBall.Traits().Family)
	gameWithoutFamily   = registerNineBallCopy("no-family", rules.NoFamily)
	gameOfUnknownFamily = registerNineBallCopy("new-family", 200)
)

func TestMain(m *testing.M) { browser.RunTests(m) }

func registerNineBallCopy(id string, family rules.Family) rules.Game {
	variant := rules.NineBall.Variant()
	variant.ID, variant.Traits.Family = id, family
	game, err := rules.RegisterVariant(variant)
	if err != nil {
		panic(err)
	}
	return game
}

// expectSameAsNineBall checks that describe returns the same lines for nine-ball and for its copy, apart from the game's id.
func expectSameAsNineBall(t *testing.T, describe func(rules.Game) []string) {
	t.Helper()
	expected, actual := describe(rules.NineBall), describe(nineBallCopy)
	for i := range min(len(expected), len(actual)) {
		if line := strings.ReplaceAll(actual[i], nineBallCopy.String(), rules.NineBall.String()); line != expected[i] {
			t.Fatalf("line %d differs:\ngot      %.3000s\nexpected %.3000s", i, line, expected[i])
		}
	}
	if len(expected) == 0 || len(actual) != len(expected) {
		t.Fatalf("got %d lines, expected %d and at least 1", len(actual), len(expected))
	}
}

func createReferee(t *testing.T, game rules.Game) *rules.Referee {
	t.Helper()
	table, err := physics.StandardTable(game.Table())
	if err != nil {
		t.Fatal(err)
	}
	referee, err := rules.New(game, table, rules.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return referee
}

func encodeJSON(t *testing.T, value any) string {
	t.Helper()
	data, err := json.Marshal(value, json.Deterministic(true))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// testGame is a seeded game on a server.
type testGame struct {
	ID     string    `json:"id"`
	Tokens []*string `json:"tokens"`
}

func createGame(server *servertest.Server, game rules.Game, players string) (created testGame) {
	request := fmt.Sprintf(`{"game":%q,"seed":1,"race":2,"three_ball_break":true,"players":%s}`, game, players)
	server.Post("/api/games", request).ExpectStatus(http.StatusCreated).DecodeJSON(&created)
	return created
}

func (g testGame) getPath() string { return "/api/games/" + g.ID }

func (g testGame) postMove(server *servertest.Server, move any) {
	server.Post(g.getPath()+"/moves", move, "Authorization", "Bearer "+*g.Tokens[0]).ExpectStatus(http.StatusOK)
}

const breakMove = `{"seq":0,"place":{"x":0.5,"y":0.635},"shot":{"speed":8,"aim":0.1}}`

func TestCopyIsPlayedAndEvaluatedAsNineBall(t *testing.T) {
	for seed, levels := range [][2]bot.Level{{bot.Club, bot.Beginner}, {bot.Direct, bot.Pro}} {
		expectSameAsNineBall(t, func(game rules.Game) (lines []string) {
			referee := createReferee(t, game)
			simulator := physics.NewSimulator(referee.Table())
			for state := referee.Rack(uint64(seed), 0); !state.IsOver(); {
				turn, err := bot.New(levels[state.Turn]).Play(t.Context(), referee, state, uint64(len(lines)))
				if err != nil {
					t.Fatal(err)
				}
				result, err := referee.Play(simulator, state, state.Turn, turn.Move)
				if err != nil {
					t.Fatal(err)
				}
				lines = append(lines,
					encodeJSON(t, referee.Prompt(state)),
					fmt.Sprint("win probability ", bot.InGame(referee, state).EstimateWinProbability(bot.Club.Noise())),
					fmt.Sprintf("%+v %+v %s", turn.Move.Shot, turn.Plan, turn.Says),
					encodeJSON(t, result.Ruling.BuildReport()),
					encodeJSON(t, result.State))
				state = result.State
			}
			return lines
		})
	}
}

// The person plays the best hint and then a miss, and the bot replies, so the review covers a break, a fault and the bot's own shots.
func TestCopyIsHintedAndReviewedAsNineBall(t *testing.T) {
	const minMoveCount = 6
	server := servertest.StartServer(t)
	expectSameAsNineBall(t, func(game rules.Game) (lines []string) {
		created := createGame(server, game, `[{"name":"A"},{"bot":"beginner"}]`)
		var state struct {
			Seq    int  `json:"seq"`
			Turn   int  `json:"turn"`
			Winner *int `json:"winner"`
			Prompt struct {
				Choices []struct {
					ID string `json:"id"`
				} `json:"choices"`
			} `json:"prompt"`
		}
		for turnIndex := 0; ; turnIndex++ {
			servertest.WaitUntil(t, "the bot has finished its visit", func() bool {
				_ = json.Unmarshal(server.Get(created.getPath()).Body, &state)
				return state.Turn == 0 || state.Winner != nil
			})
			if state.Seq >= minMoveCount || state.Winner != nil {
				break
			} else if len(state.Prompt.Choices) > 0 {
				created.postMove(server, map[string]any{"seq": state.Seq, "choose": state.Prompt.Choices[0].ID})
				continue
			}
			var hints struct {
				Shots []map[string]any `json:"shots"`
			}
			body := server.Get(created.getPath() + "/hints").ExpectStatus(http.StatusOK).Body
			if err := json.Unmarshal(body, &hints); err != nil || len(hints.Shots) == 0 {
				t.Fatalf("got %.200s and error %v, expected a hint", body, err)
			}
			shot := hints.Shots[0]["shot"].(map[string]any)
			shot["aim"] = shot["aim"].(float64) + float64(turnIndex%2)
			delete(shot, "elevation")
			created.postMove(server, map[string]any{"seq": state.Seq, "place": hints.Shots[0]["place"], "shot": shot})
			lines = append(lines, string(body))
		}
		review := server.Post(created.getPath()+"/review", "").ExpectStatus(http.StatusOK, `"grade"`, `"fault"`).Body
		if bytes.Contains(review, []byte(`"error"`)) {
			t.Fatalf("a shot's review failed: %.3000s", review)
		}
		return append(lines, strings.Split(string(review), "\n")...)
	})
}

func TestCopyIsListedAndServedAsNineBall(t *testing.T) {
	server := servertest.StartServer(t)
	var catalog struct {
		Games []map[string]any `json:"games"`
	}
	if err := json.Unmarshal(server.Get("/api/catalog").Body, &catalog); err != nil {
		t.Fatal(err)
	}
	expectSameAsNineBall(t, func(game rules.Game) []string {
		index := slices.IndexFunc(catalog.Games, func(entry map[string]any) bool { return entry["id"] == game.String() })
		if index < 0 {
			t.Fatalf("the catalog does not list %s", game)
		}
		created := createGame(server, game, `[{"name":"A"},{"name":"B"}]`)
		created.postMove(server, breakMove)
		lines := []string{encodeJSON(t, catalog.Games[index])}
		for _, response := range []servertest.Response{
			server.Get(created.getPath()), server.Get(created.getPath() + "/replay"), server.Post("/api/summaries", map[string]any{"ids": []string{created.ID}}),
		} {
			body := timestampField.ReplaceAllString(string(response.ExpectStatus(http.StatusOK, game.String()).Body), "")
			lines = append(lines, strings.ReplaceAll(body, created.ID, ""))
		}
		return lines
	})
}

// timestampField matches a JSON member that holds a time, in RFC 3339 or in Unix milliseconds.
var timestampField = regexp.MustCompile(`"\w+":("\d{4}-\d\d-\d\dT[^"]+"|\d{13}\b)`)
