package browser

import (
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/baize-billiards/baize/aim"
	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/testing/load"
	"github.com/baize-billiards/baize/internal/testing/servertest"
	"github.com/baize-billiards/baize/match"
	"github.com/baize-billiards/baize/rules"
)

func TestNewGameAppliesSettingsAndRestartKeepsThem(t *testing.T) {
	t.Parallel()
	s := servertest.StartServer(t)
	p := OpenPage(t, s.URL+"/?game=snooker", Small)
	p.WaitForText("h1", "Snooker")
	p.ClickButton("How to Play")
	p.WaitForText("dialog", "reds")
	p.CheckAccessibility()
	p.PressKeys(kb.Escape)

	p.ClickButton("New game")
	p.ClickElement(`input[value="9ball"]`)
	p.ClickElement(`[name="name0"]`)
	p.PressKeys("<b>Ann</b>")
	p.SelectOption(`[name="table"]`, "pool-7ft")
	p.SelectOption(`[name="aids"]`, "none")
	p.ClickElement(`[name="race"]`)
	p.PressKeys(kb.ArrowUp)
	p.SelectOption(`[name="break"]`, "winner")
	p.ClickButton("Three-ball break")
	p.CheckAccessibility()
	p.ClickButton("Start")

	playBreak := func() string {
		p.WaitForText(".player", "<b>Ann</b>")
		p.ClickButton("Place")
		p.WaitForPhase("aim")
		p.WaitForPrediction()
		if EvalScript[bool](p, TableController+`.scene.ghost !== null`) {
			t.Error("a game without aids shows a ghost ball")
		}
		p.PullPowerBar(0.1)
		p.WaitForSeq(1)
		id := strings.TrimPrefix(EvalScript[string](p, `location.pathname`), "/g/")
		var replay api.ReplayResponse
		s.Get("/api/games/" + id + "/replay").ExpectStatus(http.StatusOK).DecodeJSON(&replay)
		expected := match.Settings{Game: rules.NineBall, Race: 2, Break: "winner", Aids: aim.NoAids, ThreeBallBreak: true}
		if load.ConvertJSON[match.Settings](replay.Game.Settings) != expected || replay.Game.Table.Name != "pool-7ft" {
			t.Errorf("got %+v on %s, expected %+v on pool-7ft", replay.Game.Settings, replay.Game.Table.Name, expected)
		}
		return id
	}
	first := playBreak()
	p.ClickButton("Menu")
	p.ClickButton("Restart")
	p.ClickElement("dialog .primary")
	p.WaitForSeq(0)
	if playBreak() == first {
		t.Error("Restart kept the game id, expected a new game")
	}
	p.ClickButton("Menu")
	p.ClickButton("Concede")
	p.ClickElement("dialog .primary")
	p.WaitForText(".status", "wins the rack")
}

func TestGamePageSurvivesReloadAndServerRestartWithSpectator(t *testing.T) {
	t.Parallel()
	f := newGameFixture(t, api.CreateGameRequest{Game: new("3cushion")})
	p, spectator := f.openPage(Small), f.openPageAt(f.server.URL, Small)
	p.PressKeys(strings.Repeat(kb.ArrowLeft, 4))
	spectator.WaitUntil(`Math.abs(`+TableController+`.scene.cue.aim - %s) < 1e-6`, p.GetStrokeValue("aim"))
	spectator.PressKeys(kb.Enter)
	p.PressKeys(kb.Enter)
	f.waitForNextMove(p)

	p.ReloadPage()
	p.WaitForPhase("aim")
	p.PressKeys("t")
	p.ClickButton("Replay")
	p.WaitUntil(TableController + `.playback.time > 0 && ` + TableController + `.playback.isSlowMotion`)
	p.ClickButton("Skip")
	p.WaitForPhase("aim")

	f.server.StopServer()
	p.WaitForText(".status", "connection is lost")
	p.PressKeys(kb.Enter)
	f.server.RestartServer()
	f.waitForNextMove(p)
	spectator.WaitForSeq(2)
	for _, ballState := range f.match.State.Balls.GetUsedEntries() {
		if id, expected := ballState.ID.String(), (Point{ballState.X, ballState.Y}); p.GetBallPosition(id) != expected || spectator.GetBallPosition(id) != expected {
			t.Errorf("%s is at %v for the player and %v for the spectator, expected %v", id, p.GetBallPosition(id), spectator.GetBallPosition(id), expected)
		}
	}
}

func TestGamePageReportsUnknownGame(t *testing.T) {
	t.Parallel()
	s := servertest.StartServer(t)
	p := OpenPage(t, s.URL+"/?game=golf", Small)
	p.WaitForText("main", "golf")
	p.NavigateTo(s.URL + "/g/nothing")
	p.WaitForText("main", "cannot be opened")
	p.ClickButton("Rack a new game")
	p.WaitForPhase("place")
}

func TestBotShowsItsAimAndPlaysItsTurn(t *testing.T) {
	t.Parallel()
	f := newGameFixture(t, api.CreateGameRequest{Players: []api.PlayerRequest{{Name: "Ann"}, {Bot: "beginner"}}})
	p := f.openPageAt(f.server.URL, Small, f.Tokens[0])
	p.RunScript(`{
		const tableController = ` + TableController + `;
		const draw = tableController.view.drawScene.bind(tableController.view);
		tableController.view.drawScene = (scene, now) => {
			if (scene.phase === "watch" && scene.cue) window.botAim = scene.cue.aim;
			return draw(scene, now);
		};
	}`)
	p.PressKeys(kb.Enter)
	p.WaitForPhase("aim")
	p.PullPowerBar(0.1)
	p.WaitUntil(`(` + TableController + `.playback.skipToEnd(), window.botAim !== undefined)`)
	p.WaitUntil(`(` + TableController + `.playback.skipToEnd(), document.querySelector(".ruling").textContent.startsWith("To Beginner"))`)
}
