package browser

import (
	"math/rand/v2"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/httpserver"
	"github.com/baize-billiards/baize/internal/testing/servertest"
	"github.com/baize-billiards/baize/match"
	"github.com/baize-billiards/baize/rules"
)

// smallPhone has Phone's layout at pixel ratio 1, which renders faster.
var smallPhone = Screen{390, 844, 1, true}

// htmlInjection is a name or message that creates an img element if it is parsed as HTML.
const htmlInjection = "<img src=x>Bo"

// expectNoInjectedElement fails the test if the page has parsed htmlInjection as HTML.
func expectNoInjectedElement(p *Page) {
	p.t.Helper()
	if EvalScript[bool](p, `document.querySelector('img[src="x"]') !== null`) {
		p.t.Error("a player's text was parsed as HTML")
	}
}

// expectTableUncovered fails the test if an element that matches selector overlaps the table or extends outside the viewport.
func expectTableUncovered(p *Page, selector string) {
	p.t.Helper()
	p.WaitForFrame()
	for _, fault := range EvalScript[[]string](p, `[...document.querySelectorAll(%s)].filter(e => e.checkVisibility({visibilityProperty: true})).flatMap(e => {
		const table = `+TableController+`.surface.getBoundingClientRect(), box = e.getBoundingClientRect();
		const over = box.left < table.right - 1 && box.right > table.left + 1 && box.top < table.bottom - 1 && box.bottom > table.top + 1;
		const out = box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight;
		return over || out ? [(e.ariaLabel ?? e.className) + (over ? " is over the table" : " leaves the window")] : [];
	})`, selector) {
		p.t.Errorf("at %d×%d, %s", p.Screen.Width, p.Screen.Height, fault)
	}
}

// attachToPageGame returns a fixture, without tokens, for the game that p has open.
func attachToPageGame(s *servertest.Server, p *Page) *gameFixture {
	p.t.Helper()
	p.WaitUntil(`location.pathname.startsWith("/g/")`)
	f := &gameFixture{t: p.t, server: s}
	f.ID = strings.TrimPrefix(EvalScript[string](p, `location.pathname`), "/g/")
	f.syncMatch()
	return f
}

// findLegalShot returns a shot that wins the rack, if shouldWin and one is found, and otherwise one that passes the turn without a foul.
func findLegalShot(m *match.Match, shouldWin bool) (found match.Move) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 5000 {
		move := generateRandomMove(m, random)
		e, err := m.PlayMove(m.State.Turn, move, time.Time{})
		switch {
		case err != nil || e.Ruling.IsFoul || e.Ruling.WasReracked:
		case shouldWin && e.StateAfter.State.IsOver():
			return move
		case e.StateAfter.State.Turn == m.State.Turn.GetOpponent():
			if found = move; !shouldWin {
				return found
			}
		}
	}
	return found
}

func TestLiveGameStaysConsistentAcrossReloadAndRestart(t *testing.T) {
	t.Parallel()
	s := servertest.StartServer(t)
	ann := OpenPage(t, s.URL+"/?game=9ball", Small)
	ann.WaitForPhase("place")
	chooseFromMenu(ann, "Play a friend")
	ann.ClickElement(`[name="name0"]`)
	ann.PressKeys("Ann" + kb.Enter)
	ann.WaitForText("dialog", "works only on this computer")
	link := EvalScript[string](ann, `document.querySelector("dialog .link").value`)
	f := attachToPageGame(s, ann)

	bo := OpenPage(t, link, smallPhone)
	bo.WaitForText("dialog", "against Ann")
	bo.CheckAccessibility()
	bo.PressKeys("Bo" + kb.Enter)
	ann.WaitUntil(`!document.querySelector("dialog")`)
	spectator := OpenPage(t, link, Screen{560, 320, 1, false})
	spectator.WaitForText(".actions", "You are watching")
	pages := []*Page{ann, bo, spectator}
	for _, p := range pages {
		p.WaitForText(".player", "Bo")
		p.WaitForText(".watchers", "1")
	}

	for f.match.Seq < 40 && !f.match.IsOver() {
		shooter, opponent := pages[f.match.State.Turn], pages[f.match.State.Turn.GetOpponent()]
		move := findLegalShot(f.match, f.match.Seq >= 4)
		setStroke(shooter, move)
		for _, p := range []*Page{opponent, spectator} {
			p.WaitUntil(`Math.abs((`+TableController+`.scene.cue.aim - %s) %% 360) < 1e-3`, move.Shot.Aim)
		}
		if f.match.Seq == 2 {
			s.StopServer()
			shooter.WaitForText(".status", "connection is lost")
		}
		shooter.ClickButton("Shoot")
		switch f.match.Seq {
		case 0:
			opponent.WaitUntil(TableController + `.playback.track`)
			opponent.ReloadPage()
		case 2:
			s.RestartServer()
		}
		for _, p := range pages {
			p.WaitForSeq(f.match.Seq + 1)
		}
		f.syncMatch()
	}

	if !f.match.IsOver() {
		t.Fatal("the game did not end")
	}
	winner := [...]string{"Ann", "Bo"}[f.match.Winner]
	t.Logf("%s won in %d shots", winner, f.match.Seq)
	for i, p := range pages {
		p.WaitForText(".status", winner+" wins")
		for _, ballState := range f.match.State.Balls.GetUsedEntries() {
			if id, expected := ballState.ID.String(), (Point{ballState.X, ballState.Y}); ballState.Status == rules.Resting && p.GetBallPosition(id) != expected {
				t.Errorf("screen %d has ball %s at %v, expected %v", i, id, p.GetBallPosition(id), expected)
			}
		}
	}

	bo.ClickButton("Rematch")
	ann.WaitForToast("Bo offers a rematch")
	ann.ClickButton("Accept rematch")
	bo.WaitForPhase("place")
	for _, p := range []*Page{ann, spectator} {
		p.WaitUntil(`location.pathname === %s`, EvalScript[string](bo, `location.pathname`))
		p.WaitForText(`.player[aria-current="true"]`, "Bo")
	}
}

func TestOneScreenGameResumesAfterReloadAndRestart(t *testing.T) {
	t.Parallel()
	s := servertest.StartServer(t)
	p := OpenPage(t, s.URL, Small)
	p.ClickButton("Place")
	p.ClickButton("Shoot")
	f := attachToPageGame(s, p)
	for _, interrupt := range []func(){p.ReloadPage, s.RestartServer} {
		interrupt()
		p.WaitForSeq(f.match.Seq)
		setStroke(p, findLegalShot(f.match, false))
		p.ClickButton("Shoot")
		f.waitForNextMove(p)
	}
	p.NavigateTo(s.URL + "/games")
	p.WaitForText("#running", "3 moves")
	p.ClickButton("Resume")
	p.WaitForSeq(3)
	p.WaitUntil(TableController + `.strokeEditor.turn`)
}

func TestInvitationShowsPublicURLAsLinkAndQRCode(t *testing.T) {
	t.Parallel()
	s := servertest.StartServer(t, func(c *httpserver.Config) { c.PublicURLs = []*url.URL{{Scheme: "https", Host: "pool.example"}} })
	p := OpenPage(t, s.URL+"/?host=friend", smallPhone)
	p.ClickButton("Start")
	f := attachToPageGame(s, p)
	p.WaitUntil(`document.querySelector("dialog img").naturalWidth > 0`)
	p.RunScript(`addEventListener("copy", ({target}) => window.copied = target.value.slice(target.selectionStart, target.selectionEnd))`)
	p.ClickButton("Copy link")
	p.WaitUntil(`copied === %s`, "https://pool.example/g/"+f.ID)
	p.CheckAccessibility()

	p.ClickElement(`dialog [name="name"]`)
	p.PressKeys("Al")
	p.ClickButton("Close")
	p.WaitForText(".player", "Al")
	p.ClickButton("Invite")
	p.ClickElement(`dialog [name="name"]`)
	p.PressKeys(kb.End + "i")
	s.Post("/api/games/"+f.ID+"/join", api.JoinRequest{Name: "Bo"}).ExpectStatus(http.StatusOK)
	p.WaitForToast("Bo has taken the seat")
	p.PressKeys("ce" + kb.Enter)
	p.WaitForText(".player", "Alice")
	p.WaitUntil(`!document.querySelector("dialog") && ` + TableController + `.strokeEditor.isPlacing`)
	p.WaitForText(".presence", "away")
}

func TestChatEscapesHTMLAvoidsTableAndSurvivesRestart(t *testing.T) {
	t.Parallel()
	f := newGameFixture(t, api.CreateGameRequest{ClockSeconds: 600, Race: 3, Players: []api.PlayerRequest{{Name: "Ann"}, {Name: htmlInjection}}})
	ann, bo := f.openPageAt(f.server.URL, Small, f.Tokens[0]), f.openPageAt(f.server.URL, smallPhone, f.Tokens[1])
	ann.WaitForText(".presence", "here")
	ann.ClickButton("Place")
	ann.ClickButton("Chat")
	ann.PressKeys("good luck" + kb.Enter)
	bo.WaitUntil(`document.querySelector(".bubble").textContent === "Ann good luck"`)
	bo.ClickButton("Chat, 1 unread")
	bo.ClickElement(`[name="message"]`)
	bo.PressKeys(htmlInjection)
	bo.ClickButton("Send")
	ann.WaitForText("#chat", htmlInjection+" "+htmlInjection)

	f.server.StopServer()
	ann.WaitForText(".status", "connection is lost")
	ann.PressKeys("back" + kb.Enter)
	ann.WaitForToast("Not sent")
	f.server.RestartServer()
	ann.WaitForText(".presence", "here")
	ann.PressKeys(kb.Enter)
	bo.WaitForText("#chat", "Ann back")
	for _, p := range []*Page{ann, bo} {
		p.WaitUntil(`document.querySelectorAll("#chat .lines p").length === 3`)
		expectNoInjectedElement(p)
	}
	if f.syncMatch(); f.match.Seq != 0 {
		t.Error("typing a chat message played a move")
	}
	ann.PressKeys(kb.Escape)
	ann.WaitUntil(`document.querySelector("#chat").hidden && document.activeElement.matches(".surface")`)

	bo.CheckAccessibility()
	for _, screen := range []Screen{smallPhone, {320, 568, 1, true}, {844, 390, 1, true}, Small} {
		bo.EmulateScreen(screen)
		expectTableUncovered(bo, "#chat, #chat input, .clock, .player, .topbar button, .transport, .actions")
	}
	bo.NavigateTo(f.server.URL + "/healthz")
	ann.WaitForText(".presence", "away")
}

func TestShotClockCountsDownToTimeFoul(t *testing.T) {
	t.Parallel()
	f := newGameFixture(t, api.CreateGameRequest{Game: new("9ball"), ClockSeconds: 2, Players: []api.PlayerRequest{{Name: "Ann"}, {IsOpen: true}}})
	p := f.openPageAt(f.server.URL, Small, f.Tokens[0])
	p.WaitForText(".clock.stopped", "2")
	// Record each text in the page, because polling could miss one on a loaded machine.
	p.RunScript(`window.shownTexts = ""; new MutationObserver(() => shownTexts += document.querySelector(".clock").textContent + document.querySelector(".ruling").textContent + "|")
		.observe(document.body, {subtree: true, childList: true})`)
	f.server.Post("/api/games/"+f.ID+"/join", api.JoinRequest{Name: "Bo"}).ExpectStatus(http.StatusOK)
	p.WaitUntil(`/\|1.*the shot clock ran out/.test(shownTexts)`)
	if !f.syncMatch().Move.Timeout {
		t.Error("the record has no time foul")
	}
}
