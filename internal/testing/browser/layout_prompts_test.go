package browser

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/testing/servertest"
	"github.com/baize-billiards/baize/match"
	"github.com/baize-billiards/baize/rules"
)

// longNames have match.MaxNameRunes characters. The second has no space at which to wrap.
var longNames = [2]string{
	"Maximiliana Wolfeschlegelsteinhausen-Bergerdorff of Westmorland.",
	strings.Repeat("Wolfgang", match.MaxNameRunes/8),
}

// viewerMode describes the players of a sample and the seats that the viewer holds. players[0] is the player to move.
type viewerMode struct {
	name                     string
	players                  [2]match.Player
	seatCount                int // held by the viewer, starting with the player to move
	raceLength, clockSeconds int
}

var (
	oneScreenMode = viewerMode{name: "one-screen", seatCount: 2, raceLength: 1}
	botMode       = viewerMode{name: "bot", players: [2]match.Player{{Name: "Ann"}, {Name: "Beginner", Bot: "beginner"}}, seatCount: 1, raceLength: 1}
	friendMode    = viewerMode{name: "friend", players: [2]match.Player{{Name: "Annabel"}, {Name: "Christopher"}}, seatCount: 1, raceLength: match.MaxRace, clockSeconds: match.MaxClockSeconds}
	spectatorMode = viewerMode{name: "spectator", players: [2]match.Player{{Name: longNames[0]}, {Name: longNames[1]}}, raceLength: 3, clockSeconds: match.MaxClockSeconds}
)

// getSeat returns the seat of the viewer's first player.
func (s *promptSample) getSeat() rules.Player {
	if s.state.IsOver() {
		return s.state.Winner
	}
	return s.state.Turn
}

// buildRecord returns a record whose last move leads to the sample's state.
func (s *promptSample) buildRecord(mode viewerMode) *match.GameRecord {
	record := &match.GameRecord{MatchSetup: *s.setup, Players: mode.players, Moves: []match.LogEntry{}}
	record.Race, record.ClockSeconds = mode.raceLength, mode.clockSeconds
	if s.getSeat() == 1 {
		record.Players = [2]match.Player{mode.players[1], mode.players[0]}
	}
	after := record.InitialState
	after.State, after.RacksWon = s.state, [2]int{mode.raceLength / 2, mode.raceLength / 2}
	if winner := s.state.Winner; s.state.IsOver() {
		if after.RacksWon[winner]++; after.RacksWon[winner] == mode.raceLength {
			after.Winner = winner
		}
	}
	addShot := func(ruling rules.RulingReport, after match.MatchState) {
		move := match.Move{Shot: &match.StrokeRequest{Speed: 1}, Place: s.openingPosition}
		shot := &match.PlayedShot{Stroke: analysis.ShotParameters{Speed: 1}}
		record.Moves = append(record.Moves, match.LogEntry{Seat: ruling.Player, Timestamp: time.Now(), Move: move, Shot: shot, Ruling: ruling, StateAfter: after})
	}
	if s.earlierFoul != nil {
		addShot(*s.earlierFoul, record.InitialState)
	}
	if s.ruling.Reason.String() != "" {
		addShot(s.ruling, after)
	}
	return record
}

// layoutChecker opens imported games in one tab and checks their layout.
type layoutChecker struct {
	*Page
	server *servertest.Server
	query  string // appended to a game's URL
}

func newLayoutChecker(t *testing.T) *layoutChecker {
	t.Helper()
	return &layoutChecker{newLayoutPage(t), servertest.StartServer(t), ""}
}

// openGame loads the game id with tokens in localStorage, and waits until the page shows its state.
func (v *layoutChecker) openGame(id string, tokens ...*string) {
	v.t.Helper()
	v.AddInitScript(formatScript(`if (location.pathname === "/g/" + %[1]s) localStorage["baize.v2.seats/" + %[1]s] = JSON.stringify({tokens: %[2]s})`,
		[]any{id, append([]*string{}, tokens...)}))
	v.NavigateTo(v.server.URL + "/g/" + id + v.query)
	v.WaitUntil(`document.querySelector("main").dataset.seq`)
}

// openRecord imports a record and opens it as mode's viewer, whose first player has the given seat.
func (v *layoutChecker) openRecord(record *match.GameRecord, mode viewerMode, seat rules.Player) (game api.CreateGameResponse) {
	v.t.Helper()
	v.server.Post("/api/records", record).ExpectStatus(http.StatusCreated).DecodeJSON(&game)
	v.openGame(game.ID, []*string{game.Tokens[seat], game.Tokens[seat.GetOpponent()]}[:mode.seatCount]...)
	switch {
	case mode.players[1].Bot != "":
		v.WaitUntil(`document.querySelector(".actions > :last-child > .aside")`)
	case mode.seatCount < 2:
		v.WaitUntil(`document.querySelector(".clock")`)
	}
	return game
}

// waitForSample waits until the page shows the sample's ruling, prompt and controls.
func (v *layoutChecker) waitForSample(sample *promptSample, mode viewerMode) {
	v.t.Helper()
	expectedTexts := []string{sample.ruling.Reason.String(), sample.ruling.Rule.String()}
	if sample.earlierFoul != nil {
		expectedTexts = append(expectedTexts, "Last foul")
	}
	if prompt := sample.prompt; mode.seatCount > 0 && !sample.state.IsOver() {
		expectedTexts = append(expectedTexts, prompt.Text, prompt.Warning.String(), prompt.SpotLabel.String())
		for _, choice := range prompt.Choices {
			expectedTexts = append(expectedTexts, choice.Label)
		}
		if len(prompt.Choices) == 0 {
			v.WaitForPrediction()
		}
		if prompt.Call != rules.Forbidden {
			v.WaitUntil(`document.querySelectorAll(".picker button").length === %s`, prompt.Targets.Len())
		}
	}
	v.WaitUntil(`%s.every(text => document.querySelector("main").textContent.includes(text))`, expectedTexts)
}

func getSurfaceBox(p *Page) [4]float64 {
	p.t.Helper()
	return EvalScript[[4]float64](p, `(({x, y, width, height}) => [x, y, width, height].map(Math.round))(document.querySelector(".surface").getBoundingClientRect())`)
}

// checkAiming places the ball in hand and shows warning. Neither may move the table or cause a layout fault.
func (v *layoutChecker) checkAiming(state, warning string) {
	v.t.Helper()
	expected := getSurfaceBox(v.Page)
	v.RunScript(`(({strokeEditor}) => {
		const {isPlacing, prediction} = strokeEditor;
		window.restoreTurn = () => Object.assign(strokeEditor, {isPlacing, prediction});
		Object.assign(strokeEditor, {isPlacing: false, prediction: {warning: %s}});
		Object.defineProperty(strokeEditor.delegate, "predictShot", {value: async () => strokeEditor.prediction, configurable: true});
	})(`+TableController+`)`, warning)
	checkLayout(v.Page, state+" aiming")
	if actual := getSurfaceBox(v.Page); actual != expected {
		v.t.Errorf("%s at %d×%d: aiming moved the table from %v to %v", state, v.Screen.Width, v.Screen.Height, expected, actual)
	}
	v.RunScript(`void restoreTurn()`)
}

// getControlsKey returns a key that differs between samples that have different controls.
func getControlsKey(s *promptSample) string {
	p := &s.prompt
	return fmt.Sprint(s.state.Game, s.state.IsOver(), p.Choices, p.Call, p.CanPushOut, p.Nomination, p.HasFreeBall, len(p.SpotLabel) > 0, p.DefaultPlacement != nil)
}

// selectSamples keeps the sample with the longest text for each key.
func selectSamples(samples []*promptSample, getKey func(*promptSample) string) (selected []*promptSample) {
	indexes := map[string]int{}
	for _, sample := range samples {
		if index, isKnown := indexes[getKey(sample)]; !isKnown {
			indexes[getKey(sample)], selected = len(selected), append(selected, sample)
		} else if sample.getTextLength() > selected[index].getTextLength() {
			selected[index] = sample
		}
	}
	return selected
}

// Every kind of prompt is checked against a bot, where the page has the most controls. Against a friend, only the longest text for each
// set of controls is checked. On one screen and as a spectator, only the longest for each game's shots, choices and endings.
func TestLayoutOfEveryPrompt(t *testing.T) {
	t.Parallel()
	samples := listPromptSamples(t)
	checkPromptCoverage(t, samples)
	getPhaseKey := func(s *promptSample) string {
		return fmt.Sprint(s.state.Game, s.state.IsOver(), len(s.prompt.Choices) > 0)
	}
	// The groups take similar times, and each uses its own tab.
	for _, group := range []struct {
		mode    viewerMode
		samples []*promptSample
	}{
		{friendMode, selectSamples(samples, getControlsKey)},
		{botMode, samples[:len(samples)/2]},
		{botMode, samples[len(samples)/2:]},
		{oneScreenMode, selectSamples(samples, getPhaseKey)},
		{spectatorMode, selectSamples(samples, getPhaseKey)},
	} {
		t.Run(group.mode.name, func(t *testing.T) {
			t.Parallel()
			checker := newLayoutChecker(t)
			for _, sample := range group.samples {
				t.Run(sample.kind, func(t *testing.T) {
					defer func(parent testing.TB) { checker.t = parent }(checker.t)
					checker.t = t
					checker.checkSample(sample, group.mode)
				})
			}
		})
	}
}

func (v *layoutChecker) checkSample(sample *promptSample, mode viewerMode) {
	v.t.Helper()
	v.openRecord(sample.buildRecord(mode), mode, sample.getSeat())
	v.waitForSample(sample, mode)
	state := mode.name + " " + sample.kind
	forEachScreen(v.Page, func() {
		checkLayout(v.Page, state)
		if mode == friendMode && !sample.state.IsOver() && len(sample.prompt.Choices) == 0 {
			v.checkAiming(state, sample.warning)
		}
		// The table is smallest with the longest rulings and names.
		const minTableFraction = 0.25
		if box := getSurfaceBox(v.Page); box[2]*box[3] < minTableFraction*float64(v.Screen.Width*v.Screen.Height) {
			v.t.Errorf("at %d×%d the table is %v×%v, expected at least %v of the area", v.Screen.Width, v.Screen.Height, box[2], box[3], minTableFraction)
		}
	})
}
