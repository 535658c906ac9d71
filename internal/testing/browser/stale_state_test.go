package browser

import (
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/testing/servertest"
	"github.com/baize-billiards/baize/match"
	"github.com/baize-billiards/baize/rules"
)

// legalBreak is legal on every nine-ball rack unless the cue ball is pocketed.
var legalBreak = match.Move{Place: &rules.Point{X: 0.5, Y: 0.635}, Shot: &match.StrokeRequest{Speed: 7, Top: -0.1}}

func TestRestartClearsPreviousGamesFoul(t *testing.T) {
	t.Parallel()
	f := newGameFixture(t, api.CreateGameRequest{Game: new("9ball")})
	f.playMove(scratchBreak)
	oldReason := f.match.LastRuling.Reason
	p := f.openPage(Small)
	p.WaitForText(".ruling", oldReason.String())
	chooseFromMenu(p, "Restart")
	p.ClickElement("dialog .primary")
	p.WaitForSeq(0)
	expectNoText(p, "main", "foul")

	setStroke(p, legalBreak)
	p.ClickButton("Shoot")
	p.WaitForSeq(1)
	ruling := attachToPageGame(f.server, p).match.LastRuling
	for range 2 {
		p.WaitForText(".ruling", ruling.Reason.String())
		expectNoText(p, ".notes", "foul")
		p.ReloadPage()
	}
}

func TestShotSendsDisplayedCallDespiteLatency(t *testing.T) {
	t.Parallel()
	f := newGameFixture(t, api.CreateGameRequest{Game: new("8ball")})
	f.startFromLayout(map[string]Point{"cue": {0.7, 0.95}, "8": {1.27, 1.05}, "9": {2.3, 0.2}}, assignGroups)
	p, _ := f.openThroughProxy(slowRoundTrip, Small, f.Tokens[:]...)
	aim := computeAngleDegrees(Point{0.7, 0.95}, Point{1.27, 1.05 - 0.056})
	setStroke(p, match.Move{Shot: &match.StrokeRequest{Speed: 1.55, Aim: aim}})
	p.WaitUntil(`document.querySelector(".actions select").value === "side-left"`)
	p.RunScript(`window.pockets = new Set(); setInterval(() => pockets.add(document.querySelector(".actions select")?.value ?? "side-left"), 5)`)

	top := p.FindCentre(".power").AddOffset(0, -80)
	p.PressPointer(top)
	p.MovePointer(top.AddOffset(0, 9))
	p.WaitForPrediction()
	p.MovePointer(top.AddOffset(0, 150))
	p.ReleasePointer()
	if call := f.waitForNextMove(p).Shot.Call; call.Pocket != "side-left" {
		t.Errorf("the move calls %s, expected side-left", call.Pocket)
	}
	if shown := EvalScript[[]string](p, `[...pockets].filter(Boolean)`); !slices.Equal(shown, []string{"side-left"}) {
		t.Errorf("the page showed %v during the pull, expected only side-left", shown)
	}
}

func TestConcedeWhileBallsRollIsByThePlayerAtTheTable(t *testing.T) {
	t.Parallel()
	f := newGameFixture(t, api.CreateGameRequest{Game: new("9ball"), Players: []api.PlayerRequest{{Name: "Ann"}, {Name: "Bo"}}})
	p := f.openPage(Small)
	p.ClickButton("Slow motion")
	f.playMove(match.Move{Place: legalBreak.Place, Shot: &match.StrokeRequest{Speed: 3, Aim: 90}})
	p.WaitForPhase("play")
	chooseFromMenu(p, "Concede")
	p.WaitForText("dialog", "Ann gives this one to Bo")
	p.ClickElement("dialog .primary")
	if entry := f.waitForNextMove(p); !entry.Move.Concede || f.match.Winner != 1 {
		t.Errorf("seat %d won after %+v, expected seat 1 by concession", f.match.Winner, entry.Move)
	}
}

func TestConcedeDialogClosesWhenRackEnds(t *testing.T) {
	t.Parallel()
	f := newGameFixture(t, api.CreateGameRequest{Race: 3})
	p := f.openPageAt(f.server.URL, Small, f.Tokens[1])
	chooseFromMenu(p, "Concede")
	p.WaitForText("dialog", "gives this one")
	f.playMove(match.Move{Concede: true})
	f.playMove(match.Move{Next: true})
	p.WaitForSeq(2)
	p.WaitUntil(`!document.querySelector("dialog")`)
	if state := f.getState(); state.Seq != 2 {
		t.Errorf("seq is %d, expected 2", state.Seq)
	}
}

func TestReplayPlaysTheNewestShotAfterMovesMissedOffline(t *testing.T) {
	t.Parallel()
	f := newGameFixture(t, api.CreateGameRequest{Game: new("9ball")})
	f.playMove(findLegalShot(f.match, false))
	p, proxy := f.openThroughProxy(0, Small)
	goOffline(p, proxy)
	f.playMove(findLegalShot(f.match, false))
	f.playMove(findLegalShot(f.match, false))
	expected := f.syncMatch().Shot.Track.Duration
	f.playMove(match.Move{Concede: true})
	goOnline(p, proxy)
	p.WaitForSeq(f.match.Seq)
	p.ClickButton("Replay the last shot")
	expectNear(t, "the duration of the replayed shot", EvalScript[float64](p, TableController+`.playback.track.duration`), expected, 0)
}

func TestPullWhileTheBallInHandIsMisplacedLeavesAimingIntact(t *testing.T) {
	t.Parallel()
	p := newGameFixture(t, api.CreateGameRequest{Game: new("9ball")}).openPage(smallPhone)
	p.ClickAt(p.ProjectToScreen(Point{1.5, 0.3}))
	p.WaitUntil(TableController + `.scene.balls.some(ball => ball.isMisplaced)`)
	storedPower := p.GetStrokeValue("power")
	p.PullPowerBar(0.3)
	p.ClickAt(p.ProjectToScreen(Point{0.4, 0.3}))
	p.WaitForPhase("aim")
	if EvalScript[bool](p, TableController+`.strokeEditor.isDrawnBack`) || p.GetStrokeValue("power") != storedPower {
		t.Errorf("the cue is drawn back to %v, expected it at rest with power %v", p.GetStrokeValue("power"), storedPower)
	}
}

func TestSpaceKeyWithBlockedCueKeepsStoredPower(t *testing.T) {
	t.Parallel()
	p := newGameFixture(t, api.CreateGameRequest{Game: new("9ball")}).openPage(Small)
	toggleSetting(p, "Lift the cue by itself")
	p.ClickAt(p.ProjectToScreen(Point{0.15, 0.635}))
	p.WaitUntil(TableController + `.scene.cue?.isBlocked`)
	storedPower := p.GetStrokeValue("power")
	p.RunScript(TableController + `.surface.focus()`)
	release := p.HoldKey(" ")
	p.WaitUntil(TableController + `.strokeEditor.isDrawnBack`)
	release()
	p.WaitUntil(`!` + TableController + `.strokeEditor.isDrawnBack`)
	expectNear(t, "the power", p.GetStrokeValue("power"), storedPower, 0)
}

func TestMouseMoveToShootButtonKeepsAim(t *testing.T) {
	t.Parallel()
	f := newGameFixture(t, api.CreateGameRequest{Game: new("9ball")})
	f.startFromLayout(map[string]Point{"cue": {0.7, 0.6}, "9": {1.5, 0.9}})
	p := f.openPage(Small)
	p.WaitForPhase("aim")
	from, shootButtonCentre := p.ProjectToScreen(Point{1.5, 0.91}), p.FindCentre(".shoot")
	p.MovePointer(from.AddOffset(-60, 40))
	p.MovePointer(from)
	expected := p.GetStrokeValue("aim")
	// Explicit timestamps stop a loaded machine from inserting pauses between the mouse events.
	start := time.Now().Add(time.Second)
	for step := range 20 {
		p.MoveMouseAtTime(from.InterpolateTo(shootButtonCentre, float64(step+1)/20), start.Add(time.Duration(step)*16*time.Millisecond))
	}
	p.ClickAt(shootButtonCentre)
	expectNear(t, "the aim of the shot", f.waitForNextMove(p).Shot.Stroke.Aim, expected, 1e-9)
}

func TestTapOnABallHangingInAPocketAimsAtIt(t *testing.T) {
	t.Parallel()
	f := newGameFixture(t, api.CreateGameRequest{Game: new("8ball")})
	cueBall, hangingBallPosition := Point{1.5, 0.5}, Point{2.515, 1.245}
	f.startFromLayout(map[string]Point{"cue": cueBall, "1": {1.2, 0.3}, "2": hangingBallPosition, "8": {0.3, 1}, "9": {0.3, 0.3}}, assignGroups)
	p := f.openPage(smallPhone)
	p.WaitForPhase("aim")
	p.ClickAt(p.ProjectToScreen(hangingBallPosition))
	expectNear(t, "the aim", p.GetStrokeValue("aim"), computeAngleDegrees(cueBall, hangingBallPosition), 1)
	p.WaitUntil(`document.querySelector('.picker [aria-pressed=true][aria-label="the 2"], .picker [aria-pressed=true] [aria-label="the 2"]')`)
}

func TestShotAfterTheClockRanOutIsReportedAsTooLate(t *testing.T) {
	t.Parallel()
	f := newGameFixture(t, api.CreateGameRequest{Game: new("9ball"), ClockSeconds: 1, Players: []api.PlayerRequest{{Name: "Ann"}, {IsOpen: true}}})
	p, proxy := f.openThroughProxy(slowRoundTrip, Small, f.Tokens[0])
	setStroke(p, legalBreak)
	goOffline(p, proxy)
	f.server.Post("/api/games/"+f.ID+"/join", api.JoinRequest{Name: "Bo"}).ExpectStatus(http.StatusOK)
	p.ClickButton("Shoot")
	// The clock starts only once the host is connected, so connect with the host's token.
	f.server.DialSocket("/api/socket").SendJSON(api.ClientMessage{Hello: &api.HelloMessage{GameID: f.ID, Tokens: []string{*f.Tokens[0]}}})
	servertest.WaitUntil(t, "the clock has run out", func() bool { return f.getState().Seq > 0 })
	goOnline(p, proxy)
	p.WaitForToast("Your shot did not count: it came too late")
}

func TestConcessionOfFinishedRackShowsReadableError(t *testing.T) {
	t.Parallel()
	f := newGameFixture(t, api.CreateGameRequest{Game: new("9ball"), Race: 2})
	f.startFromLayout(map[string]Point{"cue": {1.27, 0.5}, "9": {1.27, 1}})
	p, proxy := f.openThroughProxy(0, Small, f.Tokens[1])
	goOffline(p, proxy)
	f.playMove(match.Move{Shot: &match.StrokeRequest{Speed: 2, Aim: 90, Top: -0.4}})
	concedeOnPage(p)
	goOnline(p, proxy)
	p.WaitForToast("Your concession did not count: the rack was already over.")
}

func TestUnknownGameInURLShowsReadableError(t *testing.T) {
	t.Parallel()
	p := OpenPage(t, servertest.StartServer(t).URL+"/?game=foo", Small)
	p.WaitForText(".game-error", "Baize has no game called “foo”.")
}

func TestHintDialogClosesWhenTurnEnds(t *testing.T) {
	t.Parallel()
	f := newGameFixture(t, api.CreateGameRequest{Game: new("9ball"), Players: []api.PlayerRequest{{Name: "Ann"}, {Bot: "beginner"}}})
	p := f.openPage(Small)
	p.ClickButton("Hint")
	p.WaitUntil(`document.querySelector("dialog")`)
	f.playMove(match.Move{Concede: true})
	p.WaitUntil(`!document.querySelector("dialog")`)
	p.WaitForText(".status", "wins")
}

func TestPocketArrowsFollowScreenOrientation(t *testing.T) {
	t.Parallel()
	f := newGameFixture(t, api.CreateGameRequest{Game: new("8ball")})
	f.startFromLayout(map[string]Point{"cue": {0.7, 0.95}, "8": {1.27, 1.05}, "9": {2.3, 0.2}}, assignGroups)
	p := f.openPage(Small)
	for _, step := range []struct {
		screen   Screen
		expected string
	}{{Small, "↘"}, {smallPhone, "↗"}, {Small, "↘"}} {
		p.EmulateScreen(step.screen)
		p.WaitUntil(`document.querySelector('option[value="foot-right"]').textContent.startsWith(%s)`, step.expected)
	}
}
