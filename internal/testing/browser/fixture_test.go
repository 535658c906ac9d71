package browser

import (
	"math"
	"math/rand/v2"
	"net/http"
	"testing"
	"time"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/testing/load"
	"github.com/baize-billiards/baize/internal/testing/servertest"
	"github.com/baize-billiards/baize/match"
	"github.com/baize-billiards/baize/rules"
)

// A gameFixture is a seeded game on a real server, with both seats' tokens.
type gameFixture struct {
	t      testing.TB
	server *servertest.Server
	api.CreateGameResponse
	// match is a local copy of the game, for tests that simulate candidate moves.
	match *match.Match
	moves []match.LogEntry
}

func newGameFixture(t testing.TB, game api.CreateGameRequest) *gameFixture {
	t.Helper()
	f := &gameFixture{t: t, server: servertest.StartServer(t)}
	game.Seed = new(uint64(1))
	f.server.Post("/api/games", game).ExpectStatus(http.StatusCreated).DecodeJSON(&f.CreateGameResponse)
	f.syncMatch()
	return f
}

// syncMatch rebuilds f.match and f.moves from the server's record, and returns the last entry.
func (f *gameFixture) syncMatch() (last match.LogEntry) {
	f.t.Helper()
	var record match.GameRecord
	f.server.Get("/api/games/" + f.ID + "/record").ExpectStatus(http.StatusOK).DecodeJSON(&record)
	gameContext, err := match.NewGameContext(record.Settings, record.Table)
	if err != nil {
		f.t.Fatal(err)
	}
	f.match, f.moves = match.NewMatch(&record.MatchSetup, gameContext), record.Moves
	if n := len(record.Moves); n > 0 {
		last = record.Moves[n-1]
		f.match = f.match.ApplyEntry(n-1, &last)
	}
	return last
}

func (f *gameFixture) playMove(move match.Move) {
	f.t.Helper()
	token := "Bearer " + *f.Tokens[f.match.State.Turn]
	f.server.Post("/api/games/"+f.ID+"/moves", api.MoveRequest{Seq: &f.match.Seq, Move: load.ConvertJSON[api.Move](move)}, "Authorization", token).ExpectStatus(http.StatusOK)
	f.syncMatch()
}

// playUntil searches seeded random move sequences for one after which condition holds, and plays it on the server.
func (f *gameFixture) playUntil(condition func(*match.Match, rules.Prompt) bool) {
	f.t.Helper()
	const maxTrials, maxDepth = 200_000, 6
	random := rand.New(rand.NewPCG(1, 2))
	for range maxTrials {
		var moves []match.Move
		for m := f.match; len(moves) < maxDepth && !m.State.IsOver(); {
			move := generateRandomMove(m, random)
			entry, err := m.PlayMove(m.State.Turn, move, time.Time{})
			if err != nil {
				break
			}
			m, moves = m.ApplyEntry(m.Seq, entry), append(moves, move)
			if condition(m, m.Referee.Prompt(m.State)) {
				for _, move := range moves {
					f.playMove(move)
				}
				return
			}
		}
	}
	f.t.Fatal("no random move sequence satisfies the condition")
}

// restartFromState continues in an imported game whose initial state is the current state, modified by change.
func (f *gameFixture) restartFromState(change func(*rules.State)) {
	f.t.Helper()
	record := match.GameRecord{MatchSetup: *f.match.MatchSetup, Moves: []match.LogEntry{}}
	record.InitialState = f.match.MatchState
	change(&record.InitialState.State)
	f.server.Post("/api/records", record).ExpectStatus(http.StatusCreated).DecodeJSON(&f.CreateGameResponse)
	f.syncMatch()
}

func generateRandomMove(m *match.Match, random *rand.Rand) match.Move {
	prompt := m.Referee.Prompt(m.State)
	if len(prompt.Choices) > 0 {
		return match.Move{Choose: rules.ChoosePlay}
	}
	shot := match.StrokeRequest{Speed: 1 + 6*random.Float64(), Aim: 360 * random.Float64()}
	if m.State.IsOpeningShot {
		shot.Aim = 10 * random.NormFloat64()
	}
	return match.Move{Place: prompt.DefaultPlacement, Shot: &shot, AutoCall: true}
}

// openPage opens the game in a new profile that holds both seats' tokens.
func (f *gameFixture) openPage(screen Screen) *Page {
	f.t.Helper()
	return f.openPageAt(f.server.URL, screen, f.Tokens[:]...)
}

func (f *gameFixture) openPageAt(baseURL string, screen Screen, tokens ...*string) *Page {
	f.t.Helper()
	p := NewPage(f.t, screen)
	seats := map[string]any{f.ID: map[string]any{"tokens": append([]*string{}, tokens...)}}
	p.AddInitScript(formatScript(`if (location.origin === %s && !localStorage.hasSeats) {
		localStorage.hasSeats = true;
		localStorage["baize.seats.v1"] = JSON.stringify(%s);
	}`, []any{baseURL, seats}))
	p.NavigateTo(baseURL + "/g/" + f.ID)
	p.WaitForSeq(f.match.Seq)
	p.WaitForFrame()
	return p
}

// waitForNextMove waits until the page shows the next move, and returns that move's entry.
func (f *gameFixture) waitForNextMove(p *Page) match.LogEntry {
	f.t.Helper()
	p.WaitForSeq(f.match.Seq + 1)
	return f.syncMatch()
}

func expectNear(t testing.TB, description string, actual, expected, tolerance float64) {
	t.Helper()
	if !(math.Abs(actual-expected) <= tolerance) {
		t.Fatalf("%s: got %.4f, expected %.4f ± %g", description, actual, expected, tolerance)
	}
}

func computeAngleDegrees(from, to Point) float64 {
	return math.Atan2(to.Y-from.Y, to.X-from.X) * 180 / math.Pi
}

func computeDistance(a, b Point) float64 { return math.Hypot(a.X-b.X, a.Y-b.Y) }

// offsetPolar returns the point at distance from origin, in the direction degrees.
func offsetPolar(origin Point, degrees, distance float64) Point {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return origin.AddOffset(distance*cos, distance*sin)
}

// toggleSetting toggles the setting with label in the Settings dialog.
func toggleSetting(p *Page, label string) {
	p.t.Helper()
	chooseFromMenu(p, "Settings")
	p.ClickButton(label)
	p.ClickButton("Close")
}
