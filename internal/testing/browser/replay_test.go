package browser

import (
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/testing/servertest"
	"github.com/baize-billiards/baize/match"
)

// createShortGame plays three shots, and returns the cue ball's position after each.
func createShortGame(t *testing.T) (f *gameFixture, cueBall []Point) {
	t.Helper()
	f = newGameFixture(t, api.CreateGameRequest{Game: new("9ball"), Players: []api.PlayerRequest{{Name: "Ann"}, {Name: htmlInjection}}})
	for range 3 {
		f.playMove(findLegalShot(f.match, false))
		ballState := f.match.State.Balls.GetUsedEntries()[0]
		cueBall = append(cueBall, Point{ballState.X, ballState.Y})
	}
	return f, cueBall
}

func waitForCueBallAt(p *Page, position Point) {
	p.t.Helper()
	p.WaitUntil(`(({x, y}) => Math.hypot(x - %s, y - %s) < 1e-9)(`+TableController+`.scene.balls.find(({id}) => id === "cue").position)`, position.X, position.Y)
}

func TestReplayStepsScrubsAndPlaysToResult(t *testing.T) {
	t.Parallel()
	f, cueBall := createShortGame(t)
	f.playMove(match.Move{Concede: true})
	p := OpenPage(t, f.server.URL+"/g/"+f.ID+"/replay#2", Small)
	p.WaitForText(".caption", htmlInjection+" is on")
	waitForCueBallAt(p, cueBall[0])
	expectNoInjectedElement(p)
	p.CheckAccessibility()

	centre := p.FindCentre(".controls input")
	width := EvalScript[float64](p, `document.querySelector(".controls input").clientWidth`)
	p.PressPointer(centre.AddOffset(-0.3*width, 0))
	earlyPosition := p.GetBallPosition("cue")
	p.MovePointer(centre.AddOffset(0.6*width, 0))
	waitForCueBallAt(p, cueBall[1])
	p.MovePointer(centre.AddOffset(-0.3*width, 0))
	waitForCueBallAt(p, earlyPosition)
	p.ReleasePointer()
	if earlyPosition == cueBall[0] || earlyPosition == cueBall[1] {
		t.Errorf("a fifth of the way through the shot, the cue ball is at one end of its path: %v", earlyPosition)
	}

	p.ClickButton("Previous move")
	waitForCueBallAt(p, cueBall[0])
	p.PressKeys(kb.Home)
	p.WaitForText(".caption", "Ann breaks")
	p.PressKeys(kb.ArrowRight + kb.ArrowRight)
	waitForCueBallAt(p, cueBall[1])
	p.WaitUntil(`location.hash === "#3"`)
	p.PressKeys(" ")
	p.WaitUntil(TableController + `.playback.time > 0.05`)
	p.PressKeys(kb.Escape)
	p.WaitForText(".caption", "Ann wins")
	waitForCueBallAt(p, cueBall[2])

	for _, screen := range []Screen{Tiny, {320, 568, 1, true}, smallPhone} {
		p.EmulateScreen(screen)
		expectTableUncovered(p, ".controls > *, .strip, .caption, .player, .topbar .button, .topbar button")
	}
	p.ClickElement(".strip button")
	p.WaitForText(".caption", "Ann breaks")
}

func TestExportedGameResumesAfterImportOnAnotherServer(t *testing.T) {
	t.Parallel()
	f, cueBall := createShortGame(t)
	p := f.openPage(smallPhone)
	p.NavigateTo(f.server.URL + "/games")
	p.WaitForText("#running", "Ann v "+htmlInjection)
	p.WaitForText("#running", htmlInjection+" to play · 3 moves")
	expectNoInjectedElement(p)
	p.CheckAccessibility()
	exported := EvalScript[string](p, `fetch(document.querySelector("a[download]").href).then(response => response.text())`)

	// Add a byte order mark and CRLF, as a Windows editor would.
	directory := t.TempDir()
	record, notes := filepath.Join(directory, "game.json"), filepath.Join(directory, "notes.json")
	p.requireNoError(os.WriteFile(record, []byte("\uFEFF"+exported+"\r\n"), 0o600))
	p.requireNoError(os.WriteFile(notes, []byte(`{"shopping": []}`), 0o600))
	otherServer := servertest.StartServer(t)
	p.NavigateTo(otherServer.URL + "/games")
	p.WaitForText("main", "No games yet")
	p.RunActions(chromedp.SetUploadFiles("input[type=file]", []string{notes, record}))
	p.WaitForText("#list-error", "notes.json was not imported: this is not a game's record")
	p.WaitForText("#running", "imported")
	p.ClickButton("Resume")
	p.WaitForSeq(3)
	waitForCueBallAt(p, cueBall[2])
	imported := attachToPageGame(otherServer, p)

	var before, after match.GameRecord
	f.server.Get("/api/games/" + f.ID + "/record").ExpectStatus(http.StatusOK).DecodeJSON(&before)
	otherServer.Get("/api/games/" + imported.ID + "/record").ExpectStatus(http.StatusOK).DecodeJSON(&after)
	if !reflect.DeepEqual(before.Moves, after.Moves) {
		t.Error("the imported game's moves differ from the original's")
	}

	p.ClickButton("Menu")
	p.ClickButton("Concede")
	p.ClickElement("dialog .primary")
	p.WaitForSeq(4)
	p.NavigateTo(otherServer.URL + "/games")
	p.WaitForText("#finished", "Ann won")
	p.ClickButton("Forget")
	p.ClickElement("dialog .primary")
	p.WaitForText("main", "No games yet")
	p.ReloadPage()
	p.WaitForText("main", "No games yet")
}

func TestReplayAndReviewDescribeAClosedTable(t *testing.T) {
	t.Parallel()
	f := newGameFixture(t, api.CreateGameRequest{Game: new("9ball"), Players: []api.PlayerRequest{{Name: "Ann"}, {IsOpen: true}}})
	f.playMove(match.Move{Concede: true})
	const expected = "The table was closed before anyone joined, so nobody won."
	p := OpenPage(t, f.server.URL+"/g/"+f.ID+"/replay", Small)
	p.WaitForText(".caption", expected)
	p.WaitForText(".strip", "closes")
	p.SaveScreenshot("replay-closed")
	p.NavigateTo(f.server.URL + "/g/" + f.ID + "/review")
	p.WaitForText(".review-text", expected)
	p.WaitForText(".overview", "No shot was played.")
	p.SaveScreenshot("review-closed")
}
