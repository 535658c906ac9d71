package browser

import (
	"net/http"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/testing/servertest"
	"github.com/baize-billiards/baize/match"
)

var annAndBo = []api.PlayerRequest{{Name: "Ann"}, {Name: "Bo"}}

// reloadAcrossOutage reloads while proxy is offline, which shows the browser's error page, then sets it online and reloads again.
func reloadAcrossOutage(p *Page, proxy *LatencyProxy) {
	p.t.Helper()
	p.RunScript(`void setTimeout(() => location.reload())`)
	p.WaitUntil(`location.protocol === "chrome-error:"`)
	proxy.SetOffline(false)
	p.ReloadPage()
}

func TestOutboxKeepsAShotANameAndAConcessionAcrossAReload(t *testing.T) {
	t.Parallel()
	f := newGameFixture(t, api.CreateGameRequest{Game: new("9ball"), Players: annAndBo})
	p, proxy := f.openThroughProxy(0, Small, f.Tokens[0])
	setStroke(p, scratchBreak)
	p.WaitForText(".presence", "you")
	goOffline(p, proxy)
	p.ClickButton("Shoot")
	p.WaitForText(".status", "Your shot is waiting to be sent.")
	chooseFromMenu(p, "Change my name")
	p.PressKeys(kb.End + "ie" + kb.Enter)
	concedeOnPage(p)
	p.WaitForText(".status", "Your shot, concession and new name are waiting")

	reloadAcrossOutage(p, proxy)
	p.WaitForText(".player", "Annie")
	p.WaitForSeq(2)
	if last := f.syncMatch(); !last.Move.Concede || last.Seat != 0 {
		t.Errorf("the last move is %+v by seat %d, expected seat 0's concession", last.Move, last.Seat)
	}
}

func TestOutboxReportsABreakThatWasLostWithItsDraft(t *testing.T) {
	t.Parallel()
	proxy := NewLatencyProxy(t, servertest.StartServer(t).URL, 0)
	p := NewPage(t, Small)
	p.NavigateTo(proxy.URL)
	p.ClickButton("New game")
	p.ClickElement(`input[value="9ball"]`)
	p.SelectOption(`[name="seat1"]`, "beginner")
	p.ClickButton("Start")
	p.WaitForText(".player", "Beginner")
	setStroke(p, legalBreak)
	goOffline(p, proxy)
	p.ClickButton("Shoot")
	p.WaitForText(".status", "Your shot is waiting")
	reloadAcrossOutage(p, proxy)
	p.WaitForToast("Your shot did not count")
	p.WaitForText(".player", "Beginner")
	p.WaitForPhase("place")
}

func TestReloadWhileOfflineKeepsAPracticeCopy(t *testing.T) {
	t.Parallel()
	proxy := NewLatencyProxy(t, servertest.StartServer(t).URL, 0)
	p := OpenPage(t, proxy.URL+"/practice?drill=stop-shot", Desktop)
	p.ClickButton("Study or edit")
	p.WaitForText("button", "My table")
	expected := p.GetBallPosition("1")
	proxy.SetOffline(true)
	reloadAcrossOutage(p, proxy)
	p.WaitForText("button", "My table")
	if actual := p.GetBallPosition("1"); actual != expected {
		t.Errorf("ball 1 is at %v, expected %v", actual, expected)
	}
}

func TestReloadBeforeTheBreakKeepsTheChosenGame(t *testing.T) {
	t.Parallel()
	p := OpenPage(t, servertest.StartServer(t).URL, Small)
	p.WaitForPhase("place")
	p.ClickButton("New game")
	p.ClickElement(`input[value="snooker"]`)
	p.SelectOption(`[name="seat1"]`, "beginner")
	p.ClickElement(`[name="race"]`)
	p.PressKeys(kb.ArrowUp)
	p.ClickElement(`[name="name0"]`)
	p.PressKeys("Ann" + kb.Enter)
	for range 2 {
		p.WaitForText(".player", "Ann")
		p.WaitForText(".player", "Beginner")
		p.WaitForText(".race", "race to 2")
		p.WaitUntil(`document.title.startsWith("Snooker")`)
		p.ReloadPage()
	}
}

func TestRematchAgreedWhileAwaySeatsThePlayer(t *testing.T) {
	t.Parallel()
	for name, open := range map[string]func(p *Page, host, rematch string){
		"by its link": func(p *Page, host, rematch string) { p.NavigateTo(host + "/g/" + rematch) },
		"from My games": func(p *Page, host, _ string) {
			p.NavigateTo(host + "/games")
			p.ClickButton("Resume")
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := newGameFixture(t, api.CreateGameRequest{Players: annAndBo})
			f.playMove(match.Move{Concede: true})
			bo := f.openPageAt(f.server.URL, Small, f.Tokens[1])
			bo.ClickButton("Rematch")
			servertest.WaitUntil(t, "the offer is stored", func() bool { return f.getState().Rematch != nil })
			bo.NavigateTo("about:blank")
			ann := f.server.DialSocket("/api/socket")
			ann.SendJSON(api.ClientMessage{Hello: &api.HelloMessage{GameID: f.ID, Tokens: []string{*f.Tokens[0]}}})
			ann.SendJSON(api.ClientMessage{Rematch: true})
			servertest.WaitUntil(t, "the rematch is agreed", func() bool { return f.getState().Rematch.GameID != "" })

			open(bo, f.server.URL, f.getState().Rematch.GameID)
			bo.WaitForPhase("place")
		})
	}
}

func TestForgetReleasesSeatInAllTabs(t *testing.T) {
	t.Parallel()
	f := newGameFixture(t, api.CreateGameRequest{Game: new("9ball"), Players: annAndBo})
	f.playMove(scratchBreak)
	ann, bo := f.openPageAt(f.server.URL, Small, f.Tokens[0]), f.openPageAt(f.server.URL, Small, f.Tokens[1])
	listTab := ann.OpenTab(f.server.URL + "/games")
	listTab.ClickButton("Forget")
	listTab.ClickElement("dialog .primary")
	listTab.WaitForText("main", "No games yet")
	bo.WaitForText(".status", "Bo wins. Ann has left the game.")

	// Starting a game in the first tab saves its tokens.
	ann.WaitForText(".status", "Bo wins")
	ann.ClickButton("New game")
	ann.ClickButton("Start")
	setStroke(ann, scratchBreak)
	ann.ClickButton("Shoot")
	ann.WaitForSeq(1)
	listTab.ReloadPage()
	listTab.WaitForText("#running", "1 move")
	if count := EvalScript[int](listTab, `document.querySelectorAll("[data-game]").length`); count != 1 {
		t.Errorf("My games lists %d games, expected only the new one", count)
	}
}

func TestForgetWhileOfflineKeepsTheGame(t *testing.T) {
	t.Parallel()
	f := newGameFixture(t, api.CreateGameRequest{})
	p, proxy := f.openThroughProxy(0, Small, f.Tokens[:]...)
	p.NavigateTo(proxy.URL + "/games")
	p.ClickButton("Forget")
	proxy.SetOffline(true)
	p.ClickElement("dialog .primary")
	p.WaitForText("#list-error", "was not forgotten")
	proxy.SetOffline(false)
	p.ClickButton("Forget")
	p.ClickElement("dialog .primary")
	p.WaitForText("main", "No games yet")
	f.server.Get("/api/games/" + f.ID).ExpectStatus(http.StatusNotFound)
}

func TestVersion1GamePageStorageLoadsCompletely(t *testing.T) {
	t.Parallel()
	f := newGameFixture(t, api.CreateGameRequest{Players: annAndBo})
	p := OpenPage(t, f.server.URL+"/healthz", Small)
	p.RunScript(`for (const [key, value] of Object.entries(%s)) localStorage[key] = JSON.stringify(value)`, map[string]any{
		"baize.seats.v1":    map[string]any{f.ID: map[string]any{"tokens": f.Tokens[:1], "opened": 1799000000000}},
		"baize.settings.v1": map[string]any{"view": "2d", "muted": true, "quickShot": true},
		"baize.profile.v1":  map[string]any{"name": "Cy"},
		"baize.setup.v1":    map[string]any{"game": "9ball", "race": 7, "aids": "full", "players": []any{map[string]any{"name": "Di"}, map[string]any{"bot": "club"}}},
	})
	for range 2 { // The first load migrates, and the second reads what it wrote.
		p.NavigateTo(f.server.URL + "/g/" + f.ID)
		p.WaitForPhase("place")
		p.WaitUntil(`document.querySelector('[aria-label="Mute"]').ariaPressed === "true" && document.querySelector(".surface.quick")`)
		p.ClickButton("New game")
		p.WaitUntil(`(({race, aids, name0, seat1}) => [race.value, aids.value, name0.value, seat1.value].join())(document.forms["new-game"]) === "7,full,Di,club"`)
		p.PressKeys(kb.Escape)
		chooseFromMenu(p, "Play a friend")
		p.WaitUntil(`document.forms["new-game"].name0.value === "Cy"`)
	}
}

func TestNewGameOpensAfterItFailedToLoadOffline(t *testing.T) {
	t.Parallel()
	f := newGameFixture(t, api.CreateGameRequest{})
	p, proxy := f.openThroughProxy(0, Small, f.Tokens[:]...)
	goOffline(p, proxy)
	p.ClickButton("New game")
	p.WaitForToast("cannot be reached")
	goOnline(p, proxy)
	p.WaitUntil(`!document.querySelector(".status").textContent.includes("Trying again")`)
	p.ClickButton("New game")
	p.WaitForText("dialog", "Race to")
}

func TestDeletedGameLeavesNoControlsOnAnOpenPage(t *testing.T) {
	t.Parallel()
	f := newGameFixture(t, api.CreateGameRequest{Players: []api.PlayerRequest{{Name: "Ann"}, {Bot: "beginner"}}})
	p := f.openPage(Small)
	f.server.Delete("/api/games/"+f.ID, "Authorization", "Bearer "+*f.Tokens[0]).ExpectStatus(http.StatusNoContent)
	p.WaitForText(".game-error", "It may have been deleted")
	p.WaitUntil(`!document.querySelector(".scoreboard, #menu-actions button")`)
}
