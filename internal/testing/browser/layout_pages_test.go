package browser

import (
	"maps"
	"net/http"
	"slices"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/service"
	"github.com/baize-billiards/baize/match"
	"github.com/baize-billiards/baize/rules"
)

// checkDialog clicks buttonNames in order to open a dialog that shows text, checks its layout and closes it.
func (v *layoutChecker) checkDialog(text string, buttonNames ...string) {
	v.t.Helper()
	for _, name := range buttonNames {
		v.ClickButton(name)
	}
	v.checkLayoutWithText("dialog", text)
	v.PressKeys(kb.Escape)
}

func TestLayoutOfTheGamePageDialogs(t *testing.T) {
	t.Parallel()
	v := newLayoutChecker(t)
	v.NavigateTo(v.server.URL + "/?game=snooker")
	v.WaitForPhase("place")
	v.checkDialog("reds", "Menu", "How to Play")
	v.checkDialog("Quick shot", "Menu", "Settings")
	v.checkDialog("Start", "Menu", "Play a friend")
	v.NavigateTo(v.server.URL + "/?game=golf")
	v.checkLayoutWithText("main", "cannot be opened")
}

// checkPortraitTable checks that on a phone the table's long axis is vertical and spans at least minFraction of the screen's height.
func (v *layoutChecker) checkPortraitTable(state string, minFraction float64) {
	v.t.Helper()
	v.EmulateScreen(phoneScreen)
	v.WaitForFrame()
	length := EvalScript[float64](v.Page, TableController+`.scene.table.length`)
	if fraction := (v.ProjectToScreen(Point{}).Y - v.ProjectToScreen(Point{X: length}).Y) / float64(phoneScreen.Height); fraction < minFraction {
		v.t.Errorf("%s: the cloth's length spans %.2f of the screen's height, expected at least %v", state, fraction, minFraction)
	}
}

func TestLayoutOfThePracticePage(t *testing.T) {
	t.Parallel()
	v := newLayoutChecker(t)
	v.NavigateTo(v.server.URL + "/practice")
	v.WaitForPhase("aim")
	checkLayoutOnEachScreen(v.Page, "practice")
	v.checkPortraitTable("panel closed", 0.6)
	for _, tab := range []string{"Balls", "Shot", "Table", "Drills"} {
		v.ClickAt(v.findCentreByName(".tabs button", tab))
		checkLayoutOnEachScreen(v.Page, "practice "+tab)
		v.checkPortraitTable(tab, 0.5)
	}
	v.ClickButton("Build a drill")
	checkLayoutOnEachScreen(v.Page, "practice builder")
	v.checkDialog("Save PNG", "Share")
	v.checkDialog("The practice table", "Help")
	v.ClickAt(v.findCentreByName(".tabs button", "Table"))
	v.checkDialog("Match", "Match my table")
	v.ClickAt(v.findCentreByName(".tabs button", "Table"))
	v.checkPortraitTable("panel closed again", 0.6)
}

// Drills differ in the lengths of their titles and tasks.
func TestLayoutOfTheDrillsWithTheLongestTexts(t *testing.T) {
	t.Parallel()
	v := newLayoutChecker(t)
	var catalog api.PracticeCatalogResponse
	v.server.Get("/api/practice").ExpectStatus(http.StatusOK).DecodeJSON(&catalog)
	lessonsByID := map[string]api.PracticeLayoutResponse{}
	for _, lesson := range catalog.Lessons {
		var practice api.PracticeLayoutResponse
		v.server.Get("/api/practice/lessons/" + lesson.ID).ExpectStatus(http.StatusOK).DecodeJSON(&practice)
		lessonsByID[lesson.ID] = practice
	}
	for _, getText := range []func(api.PracticeLayoutResponse) string{
		func(lesson api.PracticeLayoutResponse) string {
			sheet, _ := service.DecodePracticeSheet(lesson.Sheet)
			return sheet.Title
		},
		func(lesson api.PracticeLayoutResponse) string { return slices.Concat(lesson.TaskLines...).String() },
	} {
		id := slices.MaxFunc(slices.Sorted(maps.Keys(lessonsByID)), func(a, b string) int { return len(getText(lessonsByID[a])) - len(getText(lessonsByID[b])) })
		v.EmulateScreen(phoneScreen)
		v.NavigateTo(v.server.URL + "/practice?drill=" + id)
		v.WaitUntil(`document.querySelector(".status .pips") && ` + TableController + `.strokeEditor.isPredicted`)
		checkLayoutOnEachScreen(v.Page, "drill "+id)
	}
	v.checkPortraitTable("drill", 0.55)
	v.PressKeys(kb.Enter + kb.Enter)
	v.WaitUntil(`(` + TableController + `.playback.skipToEnd(), document.querySelector(".status :is(.good, .bad)"))`)
	checkLayoutOnEachScreen(v.Page, "drill result")
	v.RunScript(`document.querySelector(".tabs [aria-expanded=false]:not([hidden])")?.click()`)
	v.checkLayoutWithText(".panel", "Show me")
}

func TestLayoutOfTheReplayAndTheReview(t *testing.T) {
	t.Parallel()
	v, sample := newLayoutChecker(t), findSample(t, rules.Snooker, "replace foul free-ball")
	var game api.CreateGameResponse
	v.server.Post("/api/records", sample.buildRecord(friendMode)).ExpectStatus(http.StatusCreated).DecodeJSON(&game)
	v.NavigateTo(v.server.URL + "/g/" + game.ID + "/replay")
	v.WaitUntil(`document.querySelector(".strip button")`)
	v.PressKeys(kb.End)
	v.checkLayoutWithText(".caption", "there is a free ball")

	f := createMissedCutGame(t)
	f.playMove(match.Move{Shot: &match.StrokeRequest{Speed: 0.2, Aim: 90}})
	f.playMove(match.Move{Concede: true})
	v.NavigateTo(f.server.URL + "/g/" + f.ID + "/replay")
	v.checkLayoutWithText(".topbar", "Table")
	v.NavigateTo(f.server.URL + "/g/" + f.ID + "/review")
	v.WaitForText(".overview", "shots worked")
	v.checkLayoutWithText(".review-text", "Too thin on the 1")
}

func TestLayoutOfTheListsAndTheOtherPages(t *testing.T) {
	t.Parallel()
	v := newLayoutChecker(t)
	var game api.CreateGameResponse
	setup := api.CreateGameRequest{Game: new("3cushion"), Race: 3, ClockSeconds: 120, Listed: true, Players: []api.PlayerRequest{{Name: longNames[1]}, {IsOpen: true}}}
	v.server.Post("/api/games", setup).ExpectStatus(http.StatusCreated).DecodeJSON(&game)
	v.connectPlayer(game, 0)
	v.NavigateTo(v.server.URL + "/lobby")
	v.checkLayoutWithText(".game-list", "Wolfgang")
	v.openGame(game.ID, game.Tokens[0])
	v.NavigateTo(v.server.URL + "/games")
	v.checkLayoutWithText(".game-list", "cushion")
	v.NavigateTo(v.server.URL + "/stepper")
	v.ClickButton("Step forward")
	v.checkLayoutWithText("main", "1 of 8")
	v.NavigateTo(v.server.URL + "/blocks?seed=185")
	v.checkLayoutWithText("#overlay", "Who needs saving?")
}
