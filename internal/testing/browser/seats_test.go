package browser

import (
	"net/http"
	"strconv"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/match"
)

var annAndOpenSeat = []api.PlayerRequest{{Name: "Ann"}, {IsOpen: true}}

func TestInvitationTakesTheSeatAndStartsTheClockOnlyOnJoin(t *testing.T) {
	t.Parallel()
	f := newGameFixture(t, api.CreateGameRequest{ClockSeconds: 600, Players: []api.PlayerRequest{{IsOpen: true}, {Name: "Ann"}}})
	guest := OpenPage(t, f.server.URL+"/g/"+f.ID, smallPhone)
	guest.WaitUntil(`document.querySelector("dialog [name=name]")`)
	if state := f.getState(); !state.Players[0].IsOpen || state.ClockMS != nil {
		t.Fatalf("before Join, seat 0 is %+v and clock_ms is %v, expected an open seat and no clock", state.Players[0], state.ClockMS)
	}
	guest.ClickButton("Just watch")
	guest.WaitForText(".actions", "You are watching")
	guest.ClickButton("Join")
	guest.PressKeys("Bo" + kb.Enter)
	guest.WaitForPhase("place")
	guest.WaitUntil(`!document.querySelector("dialog") && document.querySelector(".clock:not(.stopped)")`)
	guest.WaitForText(`.player[aria-current="true"]`, "Bo")
}

func TestJoinThatFailsListsNoGame(t *testing.T) {
	t.Parallel()
	f := newGameFixture(t, api.CreateGameRequest{Players: annAndOpenSeat})
	p, proxy := f.openThroughProxy(0, Small)
	p.WaitForText("dialog", "against Ann")
	proxy.SetOffline(true)
	p.ClickButton("Join")
	p.WaitForText("dialog", "cannot be reached")
	proxy.SetOffline(false)
	p.NavigateTo(proxy.URL + "/games")
	p.WaitForText("main", "No games yet")
}

func TestReopenTakesTheSeatFromAGuestWhoHasNotMoved(t *testing.T) {
	t.Parallel()
	f := newGameFixture(t, api.CreateGameRequest{Players: annAndOpenSeat})
	host := f.openPageAt(f.server.URL, Small, f.Tokens[0])
	guest := OpenPage(t, f.server.URL+"/g/"+f.ID, Small)
	guest.WaitForText("dialog", "against Ann")
	guest.PressKeys("Bo" + kb.Enter)
	guest.WaitForText(".presence", "you")
	host.WaitForText(".player", "Bo")

	chooseFromMenu(host, "Reopen the seat")
	host.ClickElement("dialog .primary")
	host.WaitForText(".player", "Open seat")
	guest.WaitForToast("You no longer have a seat")
	guest.NavigateTo(f.server.URL + "/games")
	guest.WaitForText("main", "No games yet")
}

func TestClockShowsServerTimeAndEndsSlowPlayback(t *testing.T) {
	t.Parallel()
	const clockSeconds = 60
	f := newGameFixture(t, api.CreateGameRequest{Game: new("9ball"), ClockSeconds: clockSeconds, Players: annAndBo})
	p := f.openPageAt(f.server.URL, Small, f.Tokens[1])
	p.ClickButton("Slow motion")
	p.WaitForText(".presence", "you")
	f.playMove(match.Move{Place: legalBreak.Place, Shot: &match.StrokeRequest{Speed: 2, Aim: 90}})
	duration := f.syncMatch().Shot.Track.Duration
	p.WaitForPhase("play")
	p.RunScript(`{ const {playback} = ` + TableController + `; setInterval(() => { if (playback.isShowing) window.shownUntil = playback.time }, 10) }`)
	p.WaitForPhase("place")
	if shownUntil := EvalScript[float64](p, `shownUntil`); shownUntil > 0.9*duration {
		t.Errorf("playback ran for %.1f of %.1f s at quarter speed, expected it to be skipped", shownUntil, duration)
	}

	p.ClickButton("Replay the last shot")
	maxSeconds := *f.getState().ClockMS/1000 + 1
	p.WaitUntil(`Number(document.querySelector(".clock").textContent) < %s`, maxSeconds)
	if shown, _ := strconv.ParseInt(p.GetText(".clock"), 10, 64); shown < *f.getState().ClockMS/1000 {
		t.Errorf("the clock shows %d, expected at least the server's time", shown)
	}
}

func TestClockShowsReasonForStopping(t *testing.T) {
	t.Parallel()
	f := newGameFixture(t, api.CreateGameRequest{Game: new("snooker"), ClockSeconds: 1, Players: annAndBo})
	p := OpenPage(t, f.server.URL+"/g/"+f.ID, Small)
	p.WaitForText(".status", "The clock has stopped after four timeouts in a row")
}

func TestConcedeBeforeAnyoneJoinsClosesTheTable(t *testing.T) {
	t.Parallel()
	f := newGameFixture(t, api.CreateGameRequest{Players: annAndOpenSeat})
	p := f.openPageAt(f.server.URL, Small, f.Tokens[0])
	concedeOnPage(p)
	p.WaitForText(".status", "The table is closed")
	for _, text := range []string{"wins", "winner", "rematch", "invite"} {
		if EvalScript[bool](p, `document.body.innerText.toLowerCase().includes(%s)`, text) {
			t.Errorf("the closed table's page contains %q", text)
		}
	}
	p.NavigateTo(f.server.URL + "/games")
	p.WaitForText("#finished", "Closed before anyone joined")
}

func TestChatShowsWhoCanReadIt(t *testing.T) {
	t.Parallel()
	for isListed, expected := range map[bool]string{true: "Only the two players can read", false: "Anyone with the game's link can read"} {
		f := newGameFixture(t, api.CreateGameRequest{Players: annAndOpenSeat, Listed: isListed})
		f.server.Post("/api/games/"+f.ID+"/join", api.JoinRequest{Name: "Bo"}).ExpectStatus(http.StatusOK)
		p := f.openPageAt(f.server.URL, Small, f.Tokens[0])
		p.ClickButton("Chat")
		p.WaitForText("#chat", expected)
	}
}
