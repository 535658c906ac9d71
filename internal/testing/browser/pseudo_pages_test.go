package browser

import (
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/testing/servertest"
	"github.com/baize-billiards/baize/match"
)

// These tests' player names, titles and file contents are Greek, so that any ASCII letter on a page comes from Baize.

func openPseudoPage(t *testing.T, url string, screen Screen) *Page {
	t.Helper()
	p := newPseudoPage(t, screen)
	p.NavigateTo(url)
	return p
}

// clickPseudoButton clicks the button whose name is the catalog entry code.
func clickPseudoButton(p *Page, code string) {
	p.t.Helper()
	p.ClickButton(formatPseudo(code))
}

func waitForElement(p *Page, selector string) {
	p.t.Helper()
	p.WaitUntil(`document.querySelector(%s)`, selector)
}

// expectNoEnglishInDialog waits for an element that matches selector in a dialog, checks the page and closes the dialog.
func expectNoEnglishInDialog(p *Page, state, selector string) {
	p.t.Helper()
	waitForElement(p, "dialog "+selector)
	expectNoEnglish(p, state)
	p.PressKeys(kb.Escape)
	p.WaitUntil(`!document.querySelector("dialog")`)
}

func uploadFile(t *testing.T, p *Page, name, content string) {
	t.Helper()
	p.RunActions(chromedp.SetUploadFiles("input[type=file]", []string{writeTempFile(t, name, content)}))
}

func TestPracticeBallsAndShotTabsShowNoEnglish(t *testing.T) {
	t.Parallel()
	p := openPseudoPage(t, servertest.StartServer(t).URL+"/practice"+pseudoQuery, practiceScreen)
	fillField(p, "[name=top]", "9")
	for _, study := range []string{"cloud", "window", "map"} {
		clickPseudoButton(p, "page.practice.study."+study)
	}
	waitForLayer(p, "map")
	p.ClickAt(p.ProjectToScreen(Point{2.1, 0.5}))
	clickPseudoButton(p, "page.practice.finder.title")
	waitForElement(p, ".found button")
	p.RunScript(`document.querySelector(".surface").focus()`)
	p.PressKeys("b")
	expectNoEnglish(p, "practice-studies")

	shootAndSkip(p)
	waitForElement(p, ".status p:not(:empty)")
	openPanelTab(p, formatPseudo("page.practice.tab.balls"))
	p.ClickElement(".tray .absent")
	waitForElement(p, ".tray [aria-pressed=true]")
	expectNoEnglish(p, "practice-balls")
	clickPseudoButton(p, "page.practice.help.button")
	expectNoEnglishInDialog(p, "practice-help", "p")
}

func TestPracticeTableTabShowsNoEnglish(t *testing.T) {
	t.Parallel()
	p := openPseudoPage(t, servertest.StartServer(t).URL+"/practice"+pseudoQuery, practiceScreen)
	openPanelTab(p, formatPseudo("page.practice.tab.table"))
	for _, content := range []string{"τραπέζι", `{"base":"άλλο"}`, `{"base":"pool-7ft","physics":{"roll_friction":9}}`, strings.Repeat("α", 9000)} {
		p.RunScript(`toast.replaceChildren()`)
		uploadFile(t, p, "τραπέζι", content)
		waitForElement(p, "#toast:not(:empty)")
		// The errors quote the file format's keys and table ids.
		expectNoEnglish(p, "practice-bad-file", "roll_friction", "pool-7ft", "pool-8ft", "pool-9ft", "snooker", "carom")
	}

	clickPseudoButton(p, "page.practice.calibration.title")
	for _, answer := range []string{"α", "999"} {
		fillField(p, "[name=lag_out]", answer)
		p.RunScript(`document.querySelector("dialog .error").replaceChildren()`)
		p.ClickElement("dialog .primary")
		waitForElement(p, "dialog .error:not(:empty)")
	}
	expectNoEnglish(p, "practice-calibration")
	for name, answer := range map[string]string{"lag_out": "1,3", "lag_back": "5", "lag_stop": "7"} {
		fillField(p, "[name="+name+"]", answer)
	}
	p.ClickElement("dialog .primary")
	p.WaitUntil(`!document.querySelector("dialog")`)

	for _, table := range []string{"snooker", "carom"} {
		p.SelectOption("[name=table]", table)
		p.WaitUntil(TableController+`.scene.table.name === %s`, table)
		expectNoEnglish(p, "practice-"+table)
	}
}

func TestPracticeLessonShowsNoEnglish(t *testing.T) {
	t.Parallel()
	p := openPseudoPage(t, servertest.StartServer(t).URL+"/practice"+pseudoQuery, practiceScreen)
	p.RunScript(`localStorage["baize.v2.drills/stop-shot"] = JSON.stringify({title: "The stop shot", round: [1, 1, 1], score: 3, attempts: 3})`)
	p.ReloadPage()
	openPanelTab(p, formatPseudo("page.practice.tab.drills"))
	expectNoEnglish(p, "practice-drills")
	p.ClickElement("[name=stop-shot]")
	waitForElement(p, ".status .pips")

	p.RunScript(`{ const table = ` + TableController + `, showStrike = table.showStrike;
		table.showStrike = (strike) => { window.passingStroke = strike.stroke; showStrike.call(table, strike); }; }`)
	p.WaitForPrediction()
	clickPseudoButton(p, "page.practice.lesson.demonstrate")
	p.WaitForPhase("play")
	p.RunScript(TableController + `.playback.skipToEnd()`)
	p.WaitForPhase("aim")
	for _, attempt := range []struct{ tone, stroke string }{{"good", "passingStroke"}, {"bad", "{...passingStroke, aim: passingStroke.aim + 3}"}} {
		p.RunScript(TableController + `.strokeEditor.stroke = ` + attempt.stroke)
		shootAndSkip(p)
		waitForElement(p, ".status ."+attempt.tone)
		waitForElement(p, ".lesson .badge")
		expectNoEnglish(p, "practice-lesson-"+attempt.tone)
	}

	clickPseudoButton(p, "page.practice.lesson.copy")
	p.WaitUntil(`location.search.includes("copy")`)
	p.ReloadPage()
	waitForElement(p, ".builder")
	expectNoEnglish(p, "practice-copy")
}

func TestPracticeBuilderAndSharingShowNoEnglish(t *testing.T) {
	t.Parallel()
	s := servertest.StartServer(t)
	p := openPseudoPage(t, s.URL+"/practice"+pseudoQuery, practiceScreen)
	openPanelTab(p, formatPseudo("page.practice.tab.drills"))
	clickPseudoButton(p, "page.practice.drills.build")
	clickPseudoButton(p, "page.practice.builder.check")
	p.WaitForText(".report", "%")
	p.ClickElement("[name=cushions]")
	p.SelectOption("[name=rule]", "rings")
	expectNoEnglish(p, "practice-builder")

	clickPseudoButton(p, "page.practice.builder.share")
	p.WaitUntil(`document.querySelector("img.diagram").naturalWidth > 0`)
	link := EvalScript[string](p, `document.querySelector("[name=link]").value`)
	// The detector cannot see into an image, so the diagram's text is copied into the page.
	p.RunScript(`fetch(document.querySelector("img.diagram").src).then(response => response.text()).then(svg => {
		for (const text of new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll("text, title, desc")) announcer.append(text.textContent);
	})`)
	expectNoEnglishInDialog(p, "practice-share", "img")
	clickPseudoButton(p, "page.practice.builder.try")
	waitForElement(p, ".lesson h2")
	expectNoEnglish(p, "practice-shared-drill")

	link = strings.Replace(link, "#", pseudoQuery+"#", 1)
	for _, url := range []string{link[:len(link)-12], s.URL + "/practice" + pseudoQuery + "#α", s.URL + "/practice" + pseudoQuery + "&drill=α"} {
		p.NavigateTo(url)
		expectNoEnglishInDialog(p, "practice-bad-link", "p")
	}
}

func TestStoredDrillTitlesFollowThePageLanguage(t *testing.T) {
	t.Parallel()
	s := servertest.StartServer(t)
	p := openPseudoPage(t, s.URL+"/lobby", practiceScreen)
	p.RunScript(`localStorage["baize.drills.v1"] = %s`, `{"stop-shot":{"title":"The stop shot","attempts":1},"/practice#1.a":{"title":"A shared drill"}}`)
	p.NavigateTo(s.URL + "/practice" + pseudoQuery)
	openPanelTab(p, formatPseudo("page.practice.tab.drills"))
	p.WaitForText(".drills", formatPseudo("page.practice.drills.untitled"))
	expectNoEnglish(p, "practice-stored-drills")
}

func TestSavedCopyOfBuiltInDrillFollowsThePageLanguageUntilItIsEdited(t *testing.T) {
	t.Parallel()
	s := servertest.StartServer(t)
	p := openPseudoPage(t, s.URL+"/practice?drill=stop-shot", practiceScreen)
	p.ClickButton("Study or edit")
	p.SelectOption("[name=flight]", "no-jump")
	openPanelTab(p, "Table")
	p.ClickButton("Make this my table")
	p.NavigateTo(s.URL + "/practice" + pseudoQuery)
	waitForFields(p, map[string]string{"flight": "no-jump"})
	expectNoEnglish(p, "practice-saved-copy")

	fillField(p, "[name=title]", "1")
	p.NavigateTo(s.URL + "/practice")
	waitForFields(p, map[string]string{"title": "1"})
}

func TestReviewAndReplayShowNoEnglish(t *testing.T) {
	t.Parallel()
	f := createMissedCutGame(t)
	gameURL := f.server.URL + "/g/" + f.ID
	p := openPseudoPage(t, gameURL+"/review"+pseudoQuery, Small)
	waitForElement(p, "main .card")
	expectNoEnglish(p, "review-unfinished")

	f.playMove(match.Move{Shot: &match.StrokeRequest{Speed: 0.2, Aim: 90, Side: 0.1, Top: -0.1, Elevation: new(12.0)}})
	f.playMove(findLegalShot(f.match, false))
	f.playMove(match.Move{Concede: true})
	p.ReloadPage()
	waitForElement(p, ".overview > p:not(:empty)")
	expectNoEnglish(p, "review")
	p.SelectOption("select[name=ball]", "")
	waitForElement(p, ".review-text .grade")
	for _, page := range []string{"review", "replay"} {
		waitForElement(p, ".controls")
		p.RunScript(`document.querySelector(".surface").focus()`)
		for range f.moves {
			p.PressKeys(kb.ArrowRight)
			expectNoEnglish(p, page+"-move")
		}
		p.NavigateTo(gameURL + "/replay" + pseudoQuery)
	}

	p.NavigateTo(f.server.URL + "/g/0/replay" + pseudoQuery)
	waitForElement(p, "main .card")
	expectNoEnglish(p, "replay-unknown")
}

func TestGameListsAndMissingPageShowNoEnglish(t *testing.T) {
	t.Parallel()
	f := createMissedCutGame(t)
	s := f.server
	p := openPseudoPage(t, s.URL+"/nowhere"+pseudoQuery, Small)
	expectNoEnglish(p, "missing")

	p.NavigateTo(s.URL + "/games" + pseudoQuery)
	exportRecord := func() string {
		return EvalScript[string](p, `fetch(%s).then(response => response.text())`, "/api/games/"+f.ID+"/record")
	}
	uploadFile(t, p, "αγώνας", exportRecord())
	waitForElement(p, "#running li")
	f.playMove(match.Move{Concede: true})
	uploadFile(t, p, "τέλος", exportRecord())
	waitForElement(p, "#finished li")
	for name, content := range map[string]string{"κείμενο": "σημειώσεις", "λίστα": `{"ψώνια":[]}`, "μισό": exportRecord()[:300]} {
		uploadFile(t, p, name, content)
		p.WaitForText("#list-error", name)
	}
	expectNoEnglish(p, "games")
	clickPseudoButton(p, "page.games.forget")
	expectNoEnglishInDialog(p, "games-forget", ".primary")

	var game api.CreateGameResponse
	request := `{"game":"3cushion","race":3,"clock":120,"aids":"none","listed":true,"players":[{"name":"Άννα"},{"open":true}]}`
	s.Post("/api/games", request).ExpectStatus(http.StatusCreated).DecodeJSON(&game)
	s.DialSocket("/api/socket").SendJSON(api.ClientMessage{Hello: &api.HelloMessage{GameID: game.ID, Tokens: []string{*game.Tokens[0]}}})
	p.NavigateTo(s.URL + "/lobby" + pseudoQuery)
	waitForElement(p, "#tables li")
	s.StopServer()
	p.RunScript(`document.dispatchEvent(new Event("visibilitychange"))`)
	waitForElement(p, "#list-error:not(:empty)")
	expectNoEnglish(p, "lobby")
}

func TestDataBlockShowsNoEnglish(t *testing.T) {
	t.Parallel()
	s := servertest.StartServer(t)
	p := newPseudoPage(t, Small)
	setFocusEmulation(p, true)
	p.NavigateTo(s.URL + "/blocks" + pseudoQuery + "&seed=185")
	waitForElement(p, ".characters")
	p.RunScript(`for (const radio of document.querySelectorAll(".characters input")) radio.click()`)
	for _, id := range EvalScript[[]string](p, `[...document.querySelector("[name=set]").options].map(({value}) => value)`) {
		p.SelectOption("[name=set]", id)
		expectNoEnglish(p, "blocks-"+id)
	}

	for _, file := range []struct{ content, selector string }{
		{"", ".error"}, {"α,β\nγ,δ\n", ".error"}, {`[{"α":`, ".error"}, {"α;1.250\n\xe2;2.500\n", ".error"},
		{"πόλη,τιμή\nα,-5\nβ,0\nγ,δ\nε,2000000\n", ".preview"},
	} {
		dropFile(p, writeTempFile(t, "δεδομένα", file.content))
		waitForElement(p, "dialog "+file.selector)
		expectNoEnglish(p, "blocks-file")
		p.RunScript(`document.querySelector("dialog").close("use")`)
		p.WaitUntil(`!document.querySelector("dialog")`)
	}

	clickPseudoButton(p, "page.blocks.play")
	waitForElement(p, "#lives .lost")
	p.PressKeys("p")
	waitForDataBlockPhase(p, "paused")
	expectNoEnglish(p, "blocks-paused")
	s.StopServer()
	waitForDataBlockPhase(p, "over")
	expectNoEnglish(p, "blocks-over")
}

func TestStepperShowsNoEnglish(t *testing.T) {
	t.Parallel()
	p := openPseudoPage(t, servertest.StartServer(t).URL+"/stepper"+pseudoQuery, Small)
	waitForElement(p, ".path")
	for _, button := range []string{"next", "last"} {
		clickPseudoButton(p, "page.stepper."+button)
		expectNoEnglish(p, "stepper-"+button)
	}
	for _, field := range []struct{ name, invalid, valid string }{{"x", "5", "100"}, {"radius", "-1", "20"}, {"width", "0", "400"}, {"speed", "-1", "1000000"}} {
		submitStepperField(p, field.name, field.invalid)
		waitForElement(p, "#error:not(:empty)")
		submitStepperField(p, field.name, field.valid)
		waitForElement(p, "#error:empty")
	}
	waitForElement(p, "#limit:not(:empty)")
	expectNoEnglish(p, "stepper-errors")
}
