package browser

import (
	"math"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/match"
	"github.com/baize-billiards/baize/rules"
)

// pullCueBack presses the mouse in the direction degrees from the cue ball, and drags it back by pixels without releasing.
func pullCueBack(p *Page, degrees, pixels float64) {
	p.t.Helper()
	cueBall := EvalScript[Point](p, TableController+`.strokeEditor.cueBall`)
	from := p.ProjectToScreen(offsetPolar(cueBall, degrees, 0.1))
	p.PressPointer(from)
	p.MovePointer(offsetPolar(from, -degrees, -pixels))
}

// findBestAim returns an aim that wins or keeps the turn, or else one without a foul. The aim one step lower must score as well, as a
// margin for pointer rounding.
func findBestAim(m *match.Match, cueBallPosition *rules.Point, speed float64) (best float64) {
	const stepDegrees, keepsTurnScore = 0.25, 2
	bestScore, previousScore := -1, 0
	for degrees := 0.0; degrees < 360 && bestScore < keepsTurnScore; degrees += stepDegrees {
		score := 0
		e, err := m.PlayMove(m.State.Turn, match.Move{Place: cueBallPosition, Shot: &match.StrokeRequest{Speed: speed, Aim: degrees}}, time.Time{})
		switch {
		case err != nil || e.Ruling.IsFoul || e.Ruling.WasReracked || e.StateAfter.State.Winner == m.State.Turn.GetOpponent():
		case e.StateAfter.State.Turn == m.State.Turn || e.StateAfter.State.IsOver():
			score = keepsTurnScore
		default:
			score = 1
		}
		if robustScore := min(score, previousScore); robustScore > bestScore {
			best, bestScore = degrees, robustScore
		}
		previousScore = score
	}
	return best
}

func TestMousePlaysWholeEightBallGame(t *testing.T) {
	t.Parallel()
	f := newGameFixture(t, api.CreateGameRequest{Race: 2, Players: []api.PlayerRequest{{Name: "Ann"}, {Name: "Bo"}}})
	p := f.openPage(Small)
	toggleSetting(p, "Snap to balls")
	pullAtAngle := func(degrees float64) { pullCueBack(p, degrees, 80) }
	var speed float64
	for !f.match.State.IsOver() {
		if f.match.Seq == 80 {
			t.Fatal("the game has not ended after 80 moves")
		}
		position := f.match.Referee.Prompt(f.match.State).DefaultPlacement
		if position != nil {
			p.ClickAt(p.ProjectToScreen(Point{position.X, position.Y}))
		}
		p.WaitForPhase("aim")
		if speed == 0 {
			pullAtAngle(0)
			speed = EvalScript[float64](p, TableController+`.strokeEditor.stroke.speed`)
			p.PressKeys(kb.Escape)
			p.ReleasePointer()
		}
		pullAtAngle(findBestAim(f.match, position, speed))
		p.ReleasePointer()
		e := f.waitForNextMove(p)
		p.WaitForText(".status", e.Ruling.Reason.String())
		for seat := range rules.Player(2) {
			if actual, expected := EvalScript[int](p, `document.querySelectorAll(".tray")[%s].childElementCount`, seat), len(f.match.State.ListPocketedBalls(seat)); actual != expected {
				t.Fatalf("after move %d, tray %d holds %d balls, expected %d", f.match.Seq, seat, actual, expected)
			}
		}
	}
	winner := [...]string{"Ann", "Bo"}[f.match.State.Winner]
	t.Logf("%s won in %d shots: %s", winner, f.match.Seq, f.match.LastRuling.Reason)
	p.WaitForText(".status", winner+" wins the rack")
	p.SaveScreenshot("won")
	p.ClickButton("Next rack")
	f.waitForNextMove(p)
	p.WaitForPhase("place")
	p.WaitForText(`.player[aria-current="true"]`, "Bo")
}

func TestMousePlacesAimsSnapsCancelsAndShoots(t *testing.T) {
	t.Parallel()
	f := newGameFixture(t, api.CreateGameRequest{Aids: "full"})
	p := f.openPage(Small)
	const radius = 0.028575
	const cueBall = TableController + `.scene.balls.find(ball => ball.id === "cue")`
	getGhostPosition := func() Point {
		p.WaitForPrediction()
		return EvalScript[Point](p, TableController+`.scene.ghost.position`)
	}

	p.ClickAt(p.ProjectToScreen(Point{1.2, 0.4}))
	p.WaitUntil(cueBall + `.isMisplaced`)
	p.WaitForText(".warning", "head string")
	start := Point{0.5, 0.635}
	p.ClickAt(p.ProjectToScreen(start))
	p.WaitForPhase("aim")
	expectNear(t, "the ball's distance from the click", computeDistance(p.GetBallPosition("cue"), start), 0, 0.005)
	start = p.GetBallPosition("cue")

	clothPoint := Point{1.3, 1}
	p.MovePointer(p.ProjectToScreen(clothPoint))
	expectNear(t, "aim at a point on the cloth", p.GetStrokeValue("aim"), computeAngleDegrees(start, clothPoint), 0.3)

	p.MovePointer(p.ProjectToScreen(Point{1, 1.29}))
	p.WaitForPrediction()
	bankPoint := EvalScript[Point](p, TableController+`.strokeEditor.prediction.cushionContact`)
	expectNear(t, "the bank's distance from the cushion under the pointer", computeDistance(bankPoint, Point{1, 1.27 - radius}), 0, 0.01)

	apexBallPosition := Point{1.905, 0.635}
	p.MovePointer(p.ProjectToScreen(apexBallPosition))
	expectNear(t, "the ghost's distance from the ball pointed at", computeDistance(getGhostPosition(), apexBallPosition), 2*radius, 0.001)
	p.MovePointer(p.ProjectToScreen(offsetPolar(apexBallPosition, 150, 4.5*radius)))
	expectNear(t, "ghost ball's distance from its snap position", computeDistance(getGhostPosition(), offsetPolar(apexBallPosition, 150, 2*radius)), 0, 0.004)
	distantPoint := offsetPolar(apexBallPosition, 150, 7*radius)
	p.MovePointer(p.ProjectToScreen(distantPoint))
	expectNear(t, "aim after leaving the snap range", p.GetStrokeValue("aim"), computeAngleDegrees(start, distantPoint), 0.3)

	p.ClickAt(p.ProjectToScreen(apexBallPosition))
	p.MovePointer(p.ProjectToScreen(clothPoint))
	expectNear(t, "locked aim", p.GetStrokeValue("aim"), 0, 0.3)
	lockedAim := p.GetStrokeValue("aim")
	p.DragPointer(p.FindCentre(".fine-aim"), p.FindCentre(".fine-aim").AddOffset(0, -20))
	expectNear(t, "aim change from the fine-aim control", p.GetStrokeValue("aim")-lockedAim, 0.25, 0.1)
	p.ClickAt(p.FindCentre(".tip").AddOffset(5, 9))

	storedPower, pressPosition := p.GetStrokeValue("power"), p.ProjectToScreen(clothPoint)
	p.PressPointer(pressPosition)
	p.MovePointer(pressPosition.AddOffset(-40, 0))
	p.MovePointer(pressPosition)
	p.ReleasePointer()
	expectNear(t, "power after a canceled pull", p.GetStrokeValue("power"), storedPower, 0)

	p.PressPointer(pressPosition)
	p.MovePointer(pressPosition.AddOffset(-100, 0))
	p.WaitForPrediction()
	pathEnds := EvalScript[map[string]Point](p, `Object.fromEntries(`+TableController+`.strokeEditor.prediction.paths.map(({ball, points}) => [ball, points.at(-1)]))`)
	p.PressKeys("t")
	p.ReleasePointer()
	p.WaitForPhase("play")
	if EvalScript[bool](p, TableController+`.scene.cue !== null`) {
		t.Error("the cue is visible while the balls move")
	}
	p.DragPointer(pressPosition, pressPosition.AddOffset(-100, 0))
	p.WaitUntil(`Math.abs(` + cueBall + `.orientation[3]) < 0.9`)
	e := f.waitForNextMove(p)
	if s := e.Shot.Stroke; s.Side <= 0 || s.Top >= 0 || f.match.Seq != 1 {
		t.Errorf("after %d moves the stroke is %+v, expected one move with right and bottom spin", f.match.Seq, s)
	}
	for _, ballState := range f.match.State.Balls.GetUsedEntries() {
		if end, hasPath := pathEnds[ballState.ID.String()]; hasPath && ballState.Status == rules.Resting && !e.Ruling.WasReracked {
			expectNear(t, ballState.ID.String()+"'s distance from the end of its predicted path", computeDistance(p.GetBallPosition(ballState.ID.String()), end), 0, 1e-4)
		}
	}
	if len(pathEnds) < 10 {
		t.Errorf("got %d predicted paths, expected at least 10", len(pathEnds))
	}
}

func TestQuickShotTakesOneClickAndPersists(t *testing.T) {
	t.Parallel()
	f := newGameFixture(t, api.CreateGameRequest{Game: new("3cushion")})
	p := f.openPage(Small)
	toggleSetting(p, "Quick shot")
	p.ReloadPage()
	p.WaitForPhase("aim")
	whitePosition := p.GetBallPosition("white")
	p.MovePointer(p.ProjectToScreen(offsetPolar(whitePosition, 185, 0.1)))
	nearPower := p.GetStrokeValue("power")
	p.MovePointer(p.ProjectToScreen(offsetPolar(whitePosition, 185, 0.7)))
	if farPower := p.GetStrokeValue("power"); nearPower > 0.2 || farPower != 1 {
		t.Errorf("got power %g near the ball and %g far from it, expected at most 0.2 and 1", nearPower, farPower)
	}
	p.ClickAt(p.ProjectToScreen(offsetPolar(whitePosition, 185, 0.4)))
	e := f.waitForNextMove(p)
	expectNear(t, "the aim", math.Remainder(e.Shot.Stroke.Aim, 360), 5, 0.5)
	if actual := EvalScript[int](p, `Number(document.querySelector(".cushions b").textContent)`); actual != e.Ruling.CushionCount || actual == 0 {
		t.Errorf("the page shows %d cushions, expected the referee's nonzero count %d", actual, e.Ruling.CushionCount)
	}
}
