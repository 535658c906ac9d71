package browser

import (
	"net/http"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/testing/servertest"
	"github.com/baize-billiards/baize/match"
	"github.com/baize-billiards/baize/rules"
)

// newPseudoChecker opens games in the pseudo-locale, at a size that renders quickly.
func newPseudoChecker(t *testing.T, server *servertest.Server) *layoutChecker {
	t.Helper()
	p := newLayoutPage(t)
	p.AddInitScript(englishDetectorScript)
	p.EmulateScreen(Small)
	return &layoutChecker{p, server, pseudoQuery}
}

// withoutASCIINames returns mode with names that the detector cannot mistake for English. A bot keeps its default name.
func withoutASCIINames(mode viewerMode) viewerMode {
	for seat, name := range []string{"Άννα", "Борис"} {
		if player := &mode.players[seat]; player.Bot != "" {
			player.Name = ""
		} else if player.Name != "" {
			player.Name = name
		}
	}
	return mode
}

// visitDialog opens a dialog by the menu item with the text of code, checks the page and closes the dialog.
func visitDialog(p *Page, code string) {
	p.t.Helper()
	p.ClickElement("#menu-button")
	p.ClickAt(p.findCentreByName("#menu button", formatPseudo(code)))
	p.FindCentre("dialog .dialog-head button")
	expectNoEnglish(p, code)
	p.ClickElement("dialog .dialog-head button")
}

func TestPseudoLocaleOfEachGamesPromptsRulingsAndViews(t *testing.T) {
	t.Parallel()
	for _, game := range rules.ListGames() {
		t.Run(game.String(), func(t *testing.T) {
			t.Parallel()
			v := newPseudoChecker(t, servertest.StartServer(t))
			modes := []viewerMode{oneScreenMode, friendMode, botMode, oneScreenMode, spectatorMode}
			for index, sample := range selectSamples(exploreGame(t, game), getControlsKey) {
				mode := withoutASCIINames(modes[index%len(modes)])
				v.openRecord(sample.buildRecord(mode), mode, sample.getSeat())
				if mode.seatCount > 0 && !sample.state.IsOver() && len(sample.prompt.Choices) == 0 {
					v.WaitForPrediction()
				}
				expectNoEnglish(v.Page, mode.name+" "+sample.kind)
			}

			v.NavigateTo(v.server.URL + "/" + pseudoQuery + "&game=" + game.String())
			v.WaitForPrediction()
			if EvalScript[bool](v.Page, TableController+`.strokeEditor.isPlacing`) {
				v.PressKeys(kb.Enter)
			}
			v.WaitForPhase("aim")
			v.PressKeys("wd")
			v.WaitForText("#announcer", formatPseudo("page.tip.top", "percent", "%"))
			v.RunScript(`announcer.replaceChildren()`)
			v.PressKeys("b")
			v.WaitUntil(`announcer.textContent.length > 80`)
			visitDialog(v.Page, "page.game.help")
			v.EmulateScreen(tinyScreen)
			v.PressKeys("v")
			waitForView(v.Page, "3d")
			expectNoEnglish(v.Page, game.String()+" 3d")
		})
	}
}

func TestPseudoLocaleOfDialogsFoulAndResultSurvivesNavigation(t *testing.T) {
	t.Parallel()
	v := newPseudoChecker(t, servertest.StartServer(t))
	v.NavigateTo(v.server.URL + "/" + pseudoQuery + "&game=9ball")
	v.WaitForPhase("place")
	v.RunScript(TableController + `.strokeEditor.moveBallInHand({x: 2, y: 0.6})`)
	v.WaitUntil(`document.querySelector(".warning").textContent`)
	v.RunScript(TableController+`.strokeEditor.moveBallInHand(%s)`, scratchBreak.Place)
	v.PressKeys(kb.Enter)
	setStroke(v.Page, match.Move{Shot: scratchBreak.Shot})
	v.PressKeys(kb.Enter)
	v.WaitForSeq(1)
	v.ClickElement(".ruling .foul")
	v.WaitForText(".prompt", formatPseudo("page.game.foul_moment"))
	expectNoEnglish(v.Page, "foul")

	v.WaitUntil(`location.pathname.startsWith("/g/")`)
	v.ReloadPage()
	v.WaitForSeq(1)
	for _, code := range []string{"page.game.new", "page.game.play_friend", "page.game.restart", "page.game.concede", "page.settings.title"} {
		visitDialog(v.Page, code)
	}
	v.ClickElement("#menu-button")
	v.ClickButton(formatPseudo("page.game.concede"))
	v.ClickElement("dialog .primary")
	v.WaitForText(".actions", formatPseudo("page.game.rematch"))
	expectNoEnglish(v.Page, "result")

	v.ClickElement(`.actions a[href$="/replay"]`)
	v.WaitUntil(`location.pathname.endsWith("/replay") && document.documentElement.lang === "en-XA"`)
	v.ClickElement("#menu-button")
	v.ClickElement(`#menu a[href="/"]`)
	v.WaitForPhase("place")
	expectNoEnglish(v.Page, "new game")
}

func TestPseudoLocaleOfHintsAndCommentary(t *testing.T) {
	t.Parallel()
	v, sample := newPseudoChecker(t, servertest.StartServer(t)), findSample(t, rules.EightBall, "call open-table")
	mode := withoutASCIINames(botMode)
	game := v.openRecord(sample.buildRecord(mode), mode, sample.getSeat())
	v.ClickButton(formatPseudo("page.hint.title"))
	v.WaitForText("dialog", formatPseudo("page.hint.found"))
	expectNoEnglish(v.Page, "hints")
	v.ClickElement(".dialog-body button")
	v.WaitForPrediction()
	v.RunScript(`window.hasCommentary = false; void new MutationObserver(([{target}]) => hasCommentary ||= target.textContent.includes("“"))
		.observe(document.querySelector(".prompt"), {childList: true})`)
	v.playSoftSafety(game, sample.getSeat())
	v.WaitUntil(`(` + TableController + `.playback.skipToEnd(), hasCommentary)`)
	expectNoEnglish(v.Page, "commentary")
}

func TestPseudoLocaleOfLivePlayAndErrors(t *testing.T) {
	t.Parallel()
	server := servertest.StartServer(t)
	host, guest := newPseudoChecker(t, server), newPseudoChecker(t, server)
	for _, path := range []string{"/g/missing" + pseudoQuery, "/" + pseudoQuery + "&game=ζ"} {
		guest.NavigateTo(server.URL + path)
		guest.WaitForText("h2", formatPseudo("page.game.cannot_open"))
		expectNoEnglish(guest.Page, "error")
	}

	var game api.CreateGameResponse
	server.Post("/api/games", map[string]any{"game": "3cushion", "race": 3, "clock": 120, "players": []api.Player{{}, {IsOpen: true}}}).
		ExpectStatus(http.StatusCreated).DecodeJSON(&game)
	host.openGame(game.ID, game.Tokens[0])
	host.ClickButton(formatPseudo("page.invite.button"))
	host.ClickElement("dialog .primary")
	expectNoEnglish(host.Page, "invite")
	host.ClickElement("dialog .dialog-head button")

	guest.openGame(game.ID)
	guest.ClickButton(formatPseudo("page.seat.watch"))
	host.WaitForText(".watchers", "1")
	guest.ClickElement(".chat-toggle")
	expectNoEnglish(guest.Page, "spectator")
	guest.ClickElement(".actions .primary")
	guest.ClickElement("dialog .primary")
	host.WaitUntil(`document.querySelector(".clock:not(.stopped)")`)
	guest.ClickElement(".chat input")
	guest.RunScript(`void (document.activeElement.value = "Καλημέρα")`)
	guest.PressKeys(kb.Enter)
	host.WaitUntil(`document.querySelector(".badge").textContent === "1"`)
	host.ClickElement(".chat-toggle")
	for _, code := range []string{"page.seat.rename", "page.seat.reopen", "page.invite.share_link"} {
		visitDialog(host.Page, code)
	}

	host.WaitForPrediction()
	server.StopServer()
	host.ClickElement(".shoot")
	host.WaitForText(".status", formatPseudo("page.outbox.waiting", "count", 1, "entries", formatPseudo("page.outbox.entry.shot")))
	expectNoEnglish(host.Page, "offline")
	guest.RunScript(`void (document.activeElement.value = "Αντίο")`)
	guest.PressKeys(kb.Enter)
	guest.WaitForToast(formatPseudo("page.chat.not_sent"))
	expectNoEnglish(guest.Page, "chat")
}
