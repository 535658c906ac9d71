package browser

import (
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/match"
	"github.com/baize-billiards/baize/rules"
)

// createMissedCutGame returns a nine-ball game in which the first player cuts the 1 too thin for the foot left pocket.
func createMissedCutGame(t *testing.T) *gameFixture {
	f := newGameFixture(t, api.CreateGameRequest{Game: new("9ball")})
	f.restartFromState(func(s *rules.State) {
		s.IsOpeningShot, s.InHand = false, rules.NotInHand
		for ball := rules.Ball(2); ball < 9; ball++ {
			*s.Balls.GetBall(ball) = rules.BallState{ID: ball, Status: rules.Pocketed}
		}
		s.Balls.PutBall(rules.Cue, rules.Point{X: 1.7, Y: 0.75})
		s.Balls.PutBall(1, rules.Point{X: 2.2, Y: 0.93})
		s.Balls.PutBall(9, rules.Point{X: 2.2, Y: 0.25})
	})
	f.playMove(match.Move{Shot: &match.StrokeRequest{Speed: 1.6, Aim: 15.9}})
	return f
}

const reviewMarksScript = TableController + `.scene.layers.get("review")`

func TestReviewExplainsMissAndOpensItInPractice(t *testing.T) {
	t.Parallel()
	f := createMissedCutGame(t)
	f.playMove(match.Move{Shot: &match.StrokeRequest{Speed: 0.2, Aim: 90}})
	f.playMove(match.Move{Concede: true})
	p := f.openPage(Small)
	p.ClickButton("Review")

	p.WaitForText(".review-text", "Too thin on the 1")
	p.WaitForText(".intent", "My guess")
	p.WaitForText(".strokes", "Scratch")
	p.WaitUntil(`["Played", "Corrected"].every(text => ` + reviewMarksScript + `.some(mark => mark.text === text))`)
	p.WaitForText(".overview", "0 of 2 shots worked")
	p.CheckAccessibility()
	p.SaveScreenshot("review")

	p.PressKeys(kb.ArrowRight)
	p.WaitForText(".review-text", "Foul: the cue ball hit no ball")
	p.ClickAt(p.FindCentre(".graph").AddOffset(-50, 0))
	p.WaitForText(".review-text h2", "1.")

	clubStrokesText := p.GetText(".strokes")
	p.SelectOption("select[name=skill]", "beginner")
	p.WaitUntil(`document.querySelector(".strokes button") && document.querySelector(".strokes").innerText !== %s`, clubStrokesText)

	// A corrected intent is reviewed, and persists across a reload.
	p.SelectOption("select[name=ball]", "")
	p.WaitForText(".review-text", "The safety")
	p.ReloadPage()
	p.WaitForText(".review-text", "The safety")
	p.ClickButton("Undo")
	p.WaitForText(".review-text", "Too thin on the 1")

	// The corrected stroke can be played back, and it pots the ball.
	p.ClickElement(".strokes button[value=corrected]")
	p.WaitUntil(TableController + `.playback.track.paths.some(path => path.ball === "1" && path.pocket === "foot-left")`)
	p.ClickElement(".strokes button[value=played]")
	p.ClickButton("Try it again from here")
	p.WaitUntil(`location.pathname === "/practice" && ` + TableController + `.scene.balls.length === 3`)
	p.WaitForPhase("aim")
	expectNear(t, "cue ball's distance from its position before the shot", computeDistance(p.GetBallPosition("cue"), Point{1.7, 0.75}), 0, 1e-6)
	expectNear(t, "the aim", p.GetStrokeValue("aim"), 15.9, 1e-6)
}

func TestReviewRequiresFinishedGameAndFitsPhone(t *testing.T) {
	t.Parallel()
	f := createMissedCutGame(t)
	p := OpenPage(t, f.server.URL+"/g/"+f.ID+"/review", Phone)
	p.WaitForText("main", "only once it is over")

	f.playMove(match.Move{Concede: true})
	p.ReloadPage()
	p.WaitForText(".review-text", "Too thin on the 1")
	p.SaveScreenshot("review-phone")
	p.ClickElement(".costliest button")
	if !EvalScript[bool](p, `[".surface", ".graph", ".review-text", ".controls"].every(selector => {
		const box = document.querySelector(selector).getBoundingClientRect();
		return box.left >= 0 && box.top >= 0 && box.right <= innerWidth && box.bottom <= innerHeight;
	})`) {
		t.Error("the table, graph, review text or controls extend outside the viewport")
	}
}

func TestHintSetsUpCalledPotAgainstBot(t *testing.T) {
	t.Parallel()
	f := newGameFixture(t, api.CreateGameRequest{Game: new("8ball")})
	record := match.GameRecord{MatchSetup: *f.match.MatchSetup, Players: [2]match.Player{{Name: "A"}, {Bot: "direct"}}, Moves: []match.LogEntry{}}
	state := &record.InitialState.State
	state.IsOpeningShot, state.InHand = false, rules.Anywhere
	state.Balls.PutBall(3, rules.Point{X: 1.27, Y: 1.0})
	f.server.Post("/api/records", record).ExpectStatus(http.StatusCreated).DecodeJSON(&f.CreateGameResponse)
	f.syncMatch()

	p := f.openPageAt(f.server.URL, Small, f.Tokens[0])
	p.ClickButton("Hint")
	p.WaitForText(".found", "%")
	p.CheckAccessibility()
	p.SaveScreenshot("hints")
	p.ClickElement(".found button")
	p.WaitForPhase("aim")
	p.WaitUntil(TableController + `.scene.layers.get("hint").length > 0`)
	p.SaveScreenshot("hint")
	p.ClickButton("Shoot")
	if played := f.waitForNextMove(p); !strings.Contains(played.Ruling.Reason.String(), "as called") {
		t.Errorf("got ruling %q, expected a pot as called", played.Ruling.Reason)
	}
}
