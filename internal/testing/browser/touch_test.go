package browser

import (
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"

	"github.com/baize-billiards/baize/internal/api"
)

func TestTouchPlaysOnPortraitPhoneWithLatency(t *testing.T) {
	t.Parallel()
	f := newGameFixture(t, api.CreateGameRequest{})
	p := f.openPageAt(NewLatencyProxy(t, f.server.URL, 100*time.Millisecond).URL, Phone, f.Tokens[:]...)
	if head, foot := p.ProjectToScreen(Point{0, 0.6}), p.ProjectToScreen(Point{2.54, 0.6}); head.Y-foot.Y < 450 || head.X != foot.X {
		t.Errorf("the table runs from %v to %v, expected it vertical and at least 450 px long", head, foot)
	}
	// Capture the scene right after the page handles each pointermove, before any server response can arrive.
	p.RunScript(`addEventListener("pointermove", () => window.sceneAfterMove = structuredClone(` + TableController + `.scene))`)

	start := Point{0.4, 0.8}
	p.DragPointer(p.ProjectToScreen(p.GetBallPosition("cue")), p.ProjectToScreen(start))
	expectNear(t, "the ball's lag behind the finger", computeDistance(EvalScript[Point](p, `sceneAfterMove.balls.find(ball => ball.id === "cue").position`), start), 0, 0.01)
	p.WaitForPhase("aim")

	target := Point{1.5, 0.68}
	p.DragPointer(p.ProjectToScreen(Point{1.2, 0.2}), p.ProjectToScreen(target))
	expectNear(t, "aim before the server's response", EvalScript[float64](p, `sceneAfterMove.cue.aim`), computeAngleDegrees(start, target), 0.6)

	storedPower, powerBarCentre := p.GetStrokeValue("power"), p.FindCentre(".power")
	p.PressPointer(powerBarCentre)
	p.MovePointer(powerBarCentre.AddOffset(0, 90))
	p.WaitForText(".power-controls", "m/s")
	p.WaitUntil(TableController + `.strokeEditor.isDrawnBack`)
	p.MovePointer(powerBarCentre)
	p.ReleasePointer()
	p.WaitUntil(`!`+TableController+`.strokeEditor.isDrawnBack && `+TableController+`.strokeEditor.power === %s`, storedPower)

	measurePixelSpan := func() float64 {
		return computeDistance(p.ProjectToScreen(Point{1, 0.6}), p.ProjectToScreen(Point{1.5, 0.6}))
	}
	before, expectedAim, centre := measurePixelSpan(), p.GetStrokeValue("aim"), p.FindCentre(".surface")
	p.SendTouch(input.DispatchTouchEventTypeTouchStart, centre.AddOffset(0, -40), centre.AddOffset(0, 40))
	p.SendTouch(input.DispatchTouchEventTypeTouchMove, centre.AddOffset(0, -80), centre.AddOffset(0, 80))
	p.ReleasePointer()
	expectNear(t, "the zoom by a pinch", measurePixelSpan()/before, 2, 0.05)

	p.PullPowerBar(0.8)
	e := f.waitForNextMove(p)
	expectNear(t, "the aim played", e.Shot.Stroke.Aim, expectedAim, 1e-9)
	expectNear(t, "the speed played", e.Shot.Stroke.Speed, 5.2, 0.3)
	if f.match.Seq != 1 {
		t.Errorf("%d moves were made, expected only the last pull's", f.match.Seq)
	}
}
