package browser

import (
	"strings"
	"testing"

	"github.com/baize-billiards/baize/coach"
	"github.com/baize-billiards/baize/drill"
	"github.com/baize-billiards/baize/internal/testing/servertest"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/match"
)

// savedTableVersion1 is a calibrated table with a drill in the builder, in version 1's storage format.
const savedTableVersion1 = `{"sheet":{"table":{"base":"pool-9ft","physics":{"roll_friction":0.014}},
	"balls":[{"id":"cue","x":1.2,"y":0.7},{"id":"5","x":1.27,"y":1.05}],"on":["5"],
	"shot":{"speed":1.5,"aim":76.5,"elevation":0,"side":0,"top":-0.2},"title":"My drill","notes":"Stun it"},
	"drill":{"goal":{"pots":[{"ball":"5"}],"zone":{"x":1.5,"y":0.9,"radius":0.3}},"scoring":{"rule":"count","attempts":7,"pass":4},"aids":"ghost"}}`

// openWithStorage returns a tab at /lobby, in a profile whose localStorage has the given entries.
func openWithStorage(t *testing.T, serverURL string, screen Screen, entries map[string]string) *Page {
	t.Helper()
	p := OpenPage(t, serverURL+"/lobby", screen)
	p.RunScript(`void Object.assign(localStorage, %s)`, entries)
	return p
}

func openWithSavedTable(t *testing.T, serverURL string) *Page {
	t.Helper()
	return openWithStorage(t, serverURL, practiceScreen, map[string]string{"baize.practice-table.v1": savedTableVersion1})
}

func waitForFields(p *Page, expected map[string]string) {
	p.t.Helper()
	p.WaitUntil(`Object.entries(%s).every(([name, value]) => document.getElementsByName(name)[0].value === value)`, expected)
}

// waitForSavedTable waits until the page shows all of savedTableVersion1.
func waitForSavedTable(p *Page) {
	p.t.Helper()
	waitForFields(p, map[string]string{
		"roll_friction": "0.014", "title": "My drill", "notes": "Stun it", "aim": "76.5", "top": "-0.2",
		"attempts": "7", "pass": "4", "zone_radius": "30", "aids": "ghost",
	})
	waitForBallAt(p, "5", Point{1.27, 1.05})
	waitForBallCount(p, 2)
}

func expectSavedTable(p *Page, serverURL string) {
	p.t.Helper()
	p.NavigateTo(serverURL + "/lobby")
	p.NavigateTo(serverURL + "/practice")
	waitForSavedTable(p)
}

func createLayoutLink(t *testing.T) string {
	t.Helper()
	sheet := coach.CreateLessonSheet(drill.ListLessons()[0], locale.English)
	sheet.Drill, sheet.Notes, sheet.Title = nil, "", "A layout"
	link, err := sheet.EncodeLink()
	if err != nil {
		t.Fatal(err)
	}
	return link
}

func TestSavedTableSurvivesTryItAgain(t *testing.T) {
	t.Parallel()
	f := createMissedCutGame(t)
	f.playMove(match.Move{Concede: true})
	p := openWithSavedTable(t, f.server.URL)
	p.NavigateTo(f.server.URL + "/g/" + f.ID + "/review")
	p.ClickButton("Try it again from here")
	p.WaitUntil(`location.pathname === "/practice" && ` + TableController + `.scene.balls.length === 3`)
	shootAndSkip(p)
	p.WaitForText(".status", "Your own table is kept")
	p.SaveScreenshot("practice-scratch")
	expectSavedTable(p, f.server.URL)
}

func TestSavedTableSurvivesEditsOnALayoutLink(t *testing.T) {
	t.Parallel()
	s := servertest.StartServer(t)
	p := openWithSavedTable(t, s.URL)
	p.NavigateTo(s.URL + createLayoutLink(t))
	p.WaitForText(".status", "A layout")
	openPanelTab(p, "Balls")
	p.ClickButton("Add the 7")
	waitForBallCount(p, 3)
	waitForSavedTable(p.OpenTab(s.URL + "/practice"))

	// The edits are stored with the history entry, so they survive a reload.
	p.ReloadPage()
	waitForBallCount(p, 3)
	p.ClickButton("My table")
	waitForSavedTable(p)
	p.RunScript(`history.back()`)
	waitForBallCount(p, 3)

	openPanelTab(p, "Table")
	p.ClickButton("Make this my table")
	p.SaveScreenshot("practice-adopt")
	p.ClickElement("dialog .primary")
	p.WaitUntil(`location.hash === ""`)
	p.NavigateTo(s.URL + "/lobby")
	p.NavigateTo(s.URL + "/practice")
	waitForBallCount(p, 3)
}

func TestSavedTableSurvivesViewingALayoutLinkAndADrill(t *testing.T) {
	t.Parallel()
	s := servertest.StartServer(t)
	p := openWithSavedTable(t, s.URL)
	p.NavigateTo(s.URL + createLayoutLink(t))
	p.WaitForText(".status", "A layout")
	openPanelTab(p, "Drills")
	p.ClickElement("[name=stop-shot]")
	p.WaitForText("h1", "The stop shot")
	shootAndSkip(p)
	p.ClickButton("Study or edit")
	waitForFields(p, map[string]string{"title": "The stop shot"})
	fillField(p, "[name=attempts]", "9")
	p.ReloadPage()
	waitForFields(p, map[string]string{"title": "The stop shot", "attempts": "9"})
	expectSavedTable(p, s.URL)
}

func TestSavedTableSurvivesASecondTab(t *testing.T) {
	t.Parallel()
	s := servertest.StartServer(t)
	idleTab := OpenPage(t, s.URL+"/practice", practiceScreen)
	idleTab.WaitForPrediction()
	activeTab := idleTab.OpenTab(s.URL + "/practice")
	activeTab.WaitForPrediction()
	editingTab := idleTab.OpenTab(s.URL + "/practice")
	openPanelTab(editingTab, "Table")
	fillField(editingTab, "[name=roll_friction]", "0.014")
	editingTab.WaitUntil(`document.querySelector(".dial.changed")`)
	openPanelTab(editingTab, "Drills")
	editingTab.ClickButton("Build a drill")
	fillField(editingTab, ".builder [name=title]", "My drill")
	expected := map[string]string{"roll_friction": "0.014", "title": "My drill", "attempts": "5"}

	editingTab.NavigateTo(s.URL + "/lobby")
	idleTab.NavigateTo(s.URL + "/lobby")
	editingTab.NavigateTo(s.URL + "/practice")
	waitForFields(editingTab, expected)

	waitForFields(activeTab, expected)
	activeTab.RunScript(`document.querySelector("[aria-label='Add the 7']").click()`)
	waitForBallCount(activeTab, 5)
	editingTab.ReloadPage()
	waitForBallCount(editingTab, 5)
	waitForFields(editingTab, expected)

	// This page may be restored from the back/forward cache, without the last change.
	idleTab.RunScript(`history.back()`)
	waitForBallCount(idleTab, 5)
	waitForFields(idleTab, expected)
}

func TestSavedTableSurvivesAFailedRequestDuringLoad(t *testing.T) {
	t.Parallel()
	s := servertest.StartServer(t)
	p := openWithSavedTable(t, s.URL)
	p.AddInitScript(`{
		const send = fetch;
		window.fetch = (path, init) => {
			if (!path.endsWith("/edit") || sessionStorage.failureCount >= 2) return send(path, init);
			sessionStorage.failureCount = Number(sessionStorage.failureCount ?? 0) + 1;
			return Promise.reject(new TypeError("offline"));
		};
	}`)
	p.NavigateTo(s.URL + "/practice")
	shootAndSkip(p)
	p.ReloadPage()
	p.WaitForText(".status", "Your table is saved, but did not load")
	p.SaveScreenshot("practice-load-failure")
	p.ClickButton("Try again")
	waitForSavedTable(p)
}

func TestSavedTableKeepsItsDrillThroughARackAndAReset(t *testing.T) {
	t.Parallel()
	s := servertest.StartServer(t)
	p := openWithSavedTable(t, s.URL)
	p.NavigateTo(s.URL + "/practice")
	openPanelTab(p, "Balls")
	p.ClickButton("Rack nine-ball")
	waitForBallCount(p, 10)
	openPanelTab(p, "Table")
	p.ClickButton("Reset")
	p.WaitForText("#toast", "Undo brings back")
	p.WaitUntil(`!document.querySelector(".dial.changed")`)
	waitForFields(p.OpenTab(s.URL+"/practice"), map[string]string{"title": "My drill", "attempts": "7"})
	p.RunScript(`document.querySelector("[aria-label=Undo]").click(); document.querySelector("[aria-label=Undo]").click()`)
	expectSavedTable(p, s.URL)
}

func TestBackFromADrillReturnsToThePracticeTable(t *testing.T) {
	t.Parallel()
	s := servertest.StartServer(t)
	p := OpenPage(t, s.URL+"/lobby", smallPhone)
	p.NavigateTo(s.URL + "/practice")
	openPanelTab(p, "Balls")
	p.ClickButton("Add the 7")
	waitForBallCount(p, 5)
	openPanelTab(p, "Drills")
	p.ClickElement("[name=stop-shot]")
	p.WaitForText("h1", "The stop shot")
	openPanelTab(p, "Notes and help")
	p.ClickButton("Next drill")
	p.WaitForText("h1", "Straight in")

	p.RunScript(`history.back()`)
	p.WaitForText(".panel", "You have passed 0 of")
	waitForBallCount(p, 5)
	p.RunScript(`history.forward()`)
	p.WaitForText("h1", "Straight in")
	waitForBallCount(p, 2)

	openPanelTab(p, "Notes and help")
	p.ClickButton("All drills")
	waitForBallCount(p, 5)
	p.ClickButton("Undo")
	waitForBallCount(p, 4)
	p.RunScript(`history.back()`)
	p.WaitUntil(`location.pathname === "/lobby"`)
}

// holdResponses delays the responses to requests whose path ends with route, until the test runs releaseResponses().
func holdResponses(p *Page, route string) {
	p.RunScript(`{
		const [send, { promise, resolve }] = [fetch, Promise.withResolvers()];
		window.isResponseHeld = false;
		window.releaseResponses = () => new Promise((done) => { resolve(); setTimeout(done, 100); });
		window.fetch = async (path, init) => {
			const response = await send(path, init);
			if (!path.endsWith(%s)) return response;
			const body = await response.json();
			window.isResponseHeld = true;
			await promise;
			return Object.assign(response, { json: async () => body });
		};
	}`, route)
}

func TestDrillCheckIgnoresResponseForEarlierGoal(t *testing.T) {
	t.Parallel()
	s := servertest.StartServer(t)
	p := openWithSavedTable(t, s.URL)
	p.NavigateTo(s.URL + "/practice")
	waitForSavedTable(p)
	holdResponses(p, "/check")
	p.ClickButton("Check it")
	p.WaitUntil(`isResponseHeld`)
	p.SelectOption("[name=flight]", "jump")
	p.RunScript(`releaseResponses()`)
	if report := p.GetText(".report"); report != "" {
		t.Errorf("the report is %q, expected none", report)
	}
	waitForFields(p, map[string]string{"aim": "76.5"})
	p.ClickButton("Undo")
	p.ClickButton("Check it")
	p.WaitForText(".report", "The stroke now on the table passes")
}

func TestShareDialogClearsLinkUntilTitleIsEncoded(t *testing.T) {
	t.Parallel()
	p := OpenPage(t, servertest.StartServer(t).URL+"/practice", practiceScreen)
	p.ClickButton("Share")
	const linkValue = `document.querySelector("[name=link]").value`
	p.WaitUntil(linkValue)
	holdResponses(p, "/link")
	p.ClickElement("dialog [name=title]")
	p.PressKeys("T")
	p.WaitUntil(`isResponseHeld`)
	if link := EvalScript[string](p, linkValue); link != "" {
		t.Errorf("the dialog offers %s, expected no link", link)
	}
	p.RunScript(`releaseResponses()`)
	p.WaitUntil(linkValue)
	link := EvalScript[string](p, linkValue)
	if layout, err := coach.OpenLink(link); err != nil || layout.Title != "T" || !strings.Contains(link, "/practice#") {
		t.Errorf("%s opens as %+v, %v, expected the title T", link, layout, err)
	}
}
