package browser

import (
	"bytes"
	"image/color"
	"image/png"
	"math"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/baize-billiards/baize/internal/testing/servertest"
)

// Software rendering is slow, so these screens are as small as the gestures allow.
var (
	mouseScreen3D = Screen{560, 380, 1, false}
	touchScreen3D = Screen{320, 560, 1, true}
)

// countDrawCallsScript appends each frame's WebGL draw call count to window.drawCalls. A frame starts with a clear.
const countDrawCallsScript = `{
	window.drawCalls = [];
	const gl = WebGL2RenderingContext.prototype;
	for (const name of Object.keys(gl).filter(name => /^(clear|draw(Range)?(Arrays|Elements)(Instanced)?)$/.test(name))) {
		const call = gl[name];
		gl[name] = function (...args) {
			name === "clear" ? drawCalls.push(0) : drawCalls[drawCalls.length - 1]++;
			return call.apply(this, args);
		};
	}
}`

// openGameIn3D opens game in 3D with reduced motion, so that the camera moves without animation.
func openGameIn3D(t *testing.T, baseURL, game string, screen Screen) *Page {
	t.Helper()
	p := NewPage(t, screen)
	p.ReduceMotion()
	p.NavigateTo(baseURL + "/?view=3d&game=" + game)
	waitForView(p, "3d")
	return p
}

func waitForView(p *Page, kind string) {
	p.t.Helper()
	p.WaitUntil(TableController+`.view.kind === %s`, kind)
	p.WaitForFrame()
}

// waitForFullResolution waits until the 3D canvas is at full resolution, which on a slow machine happens only after motion ends.
func waitForFullResolution(p *Page) {
	p.t.Helper()
	p.WaitForFrame()
	p.WaitUntil(`(canvas => canvas.width >= canvas.clientWidth * devicePixelRatio - 1)(document.querySelector(".view3d canvas"))`)
}

// readPixelColour returns the colour of a screenshot at the viewport position.
func readPixelColour(p *Page, position Point) color.RGBA {
	p.t.Helper()
	waitForFullResolution(p)
	screenshot, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
	p.requireNoError(err)
	image, err := png.Decode(bytes.NewReader(screenshot))
	p.requireNoError(err)
	r, g, b, _ := image.At(int(position.X), int(position.Y)).RGBA()
	return color.RGBA{R: uint8(r >> 8), G: uint8(g >> 8), B: uint8(b >> 8)}
}

func isClothGreen(c color.RGBA) bool { return int(c.G) > int(c.R)+50 && c.G > c.B }

func isGrey(c color.RGBA) bool {
	return max(c.R, c.G, c.B)-min(c.R, c.G, c.B) < 30 && c.G > 40 && c.G < 160
}

// measureBallWidth returns the width in pixels of a ball at the table position, viewed along the table's length.
func measureBallWidth(p *Page, position Point) float64 {
	p.t.Helper()
	p.WaitForFrame()
	radius := EvalScript[float64](p, TableController+`.scene.table.ball_radius`)
	return p.ProjectToScreen(position.AddOffset(0, -radius)).X - p.ProjectToScreen(position.AddOffset(0, radius)).X
}

func isWholeTableVisible(p *Page) bool {
	p.t.Helper()
	p.WaitForFrame()
	return EvalScript[bool](p, `(({view, scene: {table}, surface}) => [0, 1, 2, 3].every(i => {
		const {x, y} = view.projectPoint({x: i & 1 ? table.length : 0, y: i & 2 ? table.width : 0, z: 0});
		return x > 0 && x < surface.clientWidth && y > 0 && y < surface.clientHeight;
	}))(`+TableController+`)`)
}

// expectCameraBehindCue checks that the aim line is vertical and centred in the view.
func expectCameraBehindCue(p *Page) {
	p.t.Helper()
	p.WaitForFrame()
	cue := p.GetBallPosition("cue")
	ball, pointOnAimLine, centre := p.ProjectToScreen(cue), p.ProjectToScreen(offsetPolar(cue, p.GetStrokeValue("aim"), 1)), p.FindCentre(".surface")
	if math.Abs(ball.X-centre.X) > 1 || math.Abs(pointOnAimLine.X-centre.X) > 1 || pointOnAimLine.Y >= ball.Y {
		p.t.Errorf("the aim line runs from %v to %v, expected it vertical at x = %v", ball, pointOnAimLine, centre.X)
	}
}

func TestView3DMousePlacesAimsAndShoots(t *testing.T) {
	p := openGameIn3D(t, servertest.StartServer(t).URL, "9ball", mouseScreen3D)
	p.WaitForPhase("place")
	centre, legalPosition, illegalPosition := Point{1.27, 0.635}, Point{0.4, 0.5}, Point{1.1, 0.2}
	if c := readPixelColour(p, p.ProjectToScreen(centre)); !isClothGreen(c) {
		t.Fatalf("got colour %v at the table's centre, expected green", c)
	}

	before := p.ProjectToScreen(Point{})
	p.DragPointer(p.FindCentre(".surface"), p.FindCentre(".surface").AddOffset(90, 20))
	if !isWholeTableVisible(p) || math.Abs(p.ProjectToScreen(Point{}).X-before.X) < 20 {
		t.Error("a drag with ball in hand did not orbit the whole table")
	}

	p.ClickAt(p.ProjectToScreen(illegalPosition))
	p.WaitForPrediction()
	if c := readPixelColour(p, p.ProjectToScreen(p.GetBallPosition("cue")).AddOffset(0, 1)); !isGrey(c) || computeDistance(p.GetBallPosition("cue"), illegalPosition) > 0.02 {
		t.Errorf("past the head string the ball is at %v and %v; expected it grey under the pointer", p.GetBallPosition("cue"), c)
	}
	p.WaitForPhase("place")
	p.ClickAt(p.ProjectToScreen(legalPosition))
	p.WaitForPhase("aim")
	cue := p.GetBallPosition("cue")
	if computeDistance(cue, legalPosition) > 0.02 {
		t.Errorf("the ball was set down at %v, expected %v", cue, legalPosition)
	}
	expectCameraBehindCue(p)

	aim, clothPoint := p.GetStrokeValue("aim"), p.ProjectToScreen(cue).AddOffset(60, 30)
	p.DragPointer(clothPoint, clothPoint.AddOffset(50, 0))
	if aimChange := aim - p.GetStrokeValue("aim"); aimChange < 3 {
		t.Errorf("a drag to the right turned the cue %v° to the right, expected at least 3°", aimChange)
	}
	expectCameraBehindCue(p)

	p.ClickAt(p.ProjectToScreen(Point{1.2, cue.Y}))
	if aim := p.GetStrokeValue("aim"); math.Abs(aim) > 0.5 {
		t.Errorf("a click straight down the table aimed at %v°, expected 0 ± 0.5°", aim)
	}

	width := measureBallWidth(p, cue)
	p.ScrollWheel(-400)
	for deadline := time.Now().Add(waitTimeout); measureBallWidth(p, cue) < 1.2*width; {
		if time.Now().After(deadline) {
			t.Fatal("the wheel did not zoom in")
		}
	}

	pressPosition := p.ProjectToScreen(cue).AddOffset(0.15*measureBallWidth(p, cue), 0.27*measureBallWidth(p, cue))
	p.DragPointer(pressPosition, pressPosition.AddOffset(0, -40))
	if side, top, elevation := p.GetStrokeValue("side"), p.GetStrokeValue("top"), p.GetStrokeValue("elevation"); math.Abs(side-0.3) > 0.08 || top >= 0 || elevation < 10 {
		t.Errorf("got side %v, top %v, elevation %v; expected 0.3, below 0 and at least 10", side, top, elevation)
	}

	if isWholeTableVisible(p) {
		t.Fatal("the whole table is visible before the shot, so the zoom-out cannot be tested")
	}
	release := p.HoldKey(" ")
	p.WaitUntil(TableController + `.strokeEditor.isDrawnBack`)
	power := p.GetStrokeValue("power")
	p.WaitUntil(TableController+`.strokeEditor.power > %s || `+TableController+`.strokeEditor.power === 1`, power)
	release()
	p.WaitUntil(TableController + `.playback.track`)
	p.RunScript(TableController + `.playback.seekTo(0.1)`)
	if !isWholeTableVisible(p) {
		t.Error("during the shot the camera does not show the whole table")
	}
	p.PressKeys("++++")
	p.RunScript(TableController + `.playback.seekTo(0.3)`)
	if isWholeTableVisible(p) {
		t.Error("the camera zoomed out again after the player zoomed in")
	}
	for _, kind := range []string{"2d", "3d"} {
		p.PressKeys("v")
		waitForView(p, kind)
		p.WaitForPhase("play")
	}
	p.WaitForSeq(1)
}

func TestView3DTouchPlaysWithLatencyWithin300kB(t *testing.T) {
	proxy := NewLatencyProxy(t, servertest.StartServer(t).URL, 100*time.Millisecond)
	p := openGameIn3D(t, proxy.URL, "8ball", touchScreen3D)
	p.WaitForPhase("place")
	position := Point{0.3, 0.8}
	p.DragPointer(p.ProjectToScreen(p.GetBallPosition("cue")), p.ProjectToScreen(position))
	p.WaitForPhase("aim")
	cue := p.GetBallPosition("cue")
	if computeDistance(cue, position) > 0.03 {
		t.Errorf("the ball was dragged to %v, expected %v", cue, position)
	}

	aim, centre := p.GetStrokeValue("aim"), p.FindCentre(".surface")
	p.DragPointer(centre.AddOffset(-60, 0), centre.AddOffset(-90, 0))
	if aimChange := p.GetStrokeValue("aim") - aim; aimChange < 1 {
		t.Errorf("a drag to the left turned the cue %v° to the left, expected at least 1°", aimChange)
	}
	expectCameraBehindCue(p)

	aim, width := p.GetStrokeValue("aim"), measureBallWidth(p, cue)
	p.SendTouch(input.DispatchTouchEventTypeTouchStart, centre.AddOffset(-40, -40), centre.AddOffset(40, -40))
	p.SendTouch(input.DispatchTouchEventTypeTouchMove, centre.AddOffset(-60, -40), centre.AddOffset(60, -40))
	p.ReleasePointer()
	if zoomFactor := measureBallWidth(p, cue) / width; math.Abs(zoomFactor-1.5) > 0.1 || p.GetStrokeValue("aim") != aim {
		t.Errorf("got zoom %v and aim %v° to %v°, expected 1.5 and no aim change", zoomFactor, aim, p.GetStrokeValue("aim"))
	}

	p.WaitForPrediction()
	t.Logf("%d bytes transferred before the first shot", proxy.ByteCount())
	if proxy.ByteCount() > 300_000 {
		t.Error("expected at most 300 kB")
	}
	p.EmulateScreen(Screen{Tiny.Width, Tiny.Height, 1, true})
	expectCameraBehindCue(p)
	p.PullPowerBar(0.8)
	p.WaitForSeq(1)
}

func TestView3DLimitsDrawCallsAndDrawsNothingWhenIdle(t *testing.T) {
	p := NewPage(t, mouseScreen3D)
	p.AddInitScript(countDrawCallsScript)
	p.NavigateTo(servertest.StartServer(t).URL + "/?game=snooker")
	p.WaitForPhase("place")
	p.PressKeys("v")
	waitForView(p, "3d")

	before := p.ProjectToScreen(p.GetBallPosition("cue"))
	p.PressKeys(kb.ArrowLeft + kb.ArrowLeft)
	if after := p.ProjectToScreen(p.GetBallPosition("cue")); after.X >= before.X {
		t.Errorf("the left arrow moved the ball in hand from %v to %v, expected it further left", before, after)
	}
	p.PressKeys(kb.Enter)
	p.WaitForPhase("aim")
	p.PressKeys("n" + kb.ArrowUp + kb.ArrowUp)
	p.WaitUntil(TableController + `.scene.ghost`)
	p.PressKeys(kb.Enter)
	p.WaitUntil(TableController + `.playback.track`)
	for _, seconds := range []float64{0.5, 1, 2} {
		p.RunScript(TableController+`.playback.seekTo(%s)`, seconds)
		p.WaitForFrame()
	}
	p.WaitForSeq(1)
	maxDrawCalls := EvalScript[int](p, `Math.max(...drawCalls)`)
	t.Logf("a frame took at most %d draw calls", maxDrawCalls)
	if maxDrawCalls < 5 || maxDrawCalls > 25 {
		t.Error("expected 5 to 25 draw calls")
	}

	// Once the camera has stopped and the canvas is at full resolution, 30 frames must pass without a draw.
	p.WaitUntil(`(({strokeEditor, scheduler}) => (!strokeEditor.turn || strokeEditor.isPredicted) && scheduler.isIdle)(` + TableController + `)`)
	waitForFullResolution(p)
	frames := EvalScript[int](p, `drawCalls.length`)
	for range 15 {
		p.WaitForFrame()
	}
	if extraFrameCount := EvalScript[int](p, `drawCalls.length`) - frames; extraFrameCount > 0 {
		t.Errorf("got %d frames while idle, expected 0", extraFrameCount)
	}
	p.CheckAccessibility()
}

func TestView3DBlockedCueIsGreyAndCannotShoot(t *testing.T) {
	p := openGameIn3D(t, servertest.StartServer(t).URL, "9ball", mouseScreen3D)
	p.WaitForPhase("place")
	toggleSetting(p, "Lift the cue by itself")
	p.ClickAt(p.ProjectToScreen(Point{0.15, 0.635}))
	p.WaitForPhase("aim")
	p.WaitUntil(TableController + `.scene.cue.isBlocked`)
	if c := readPixelColour(p, p.ProjectToScreen(p.GetBallPosition("cue").AddOffset(-0.12, 0))); !isGrey(c) {
		t.Errorf("a level cue that passes through the cushion is %v, expected grey", c)
	}
	p.PressKeys(kb.Enter)
	p.WaitForPrediction()
	if EvalScript[bool](p, TableController+`.strokeEditor.turn === null`) {
		t.Fatal("Enter played a shot with a blocked cue")
	}
	p.PressKeys("eee")
	p.WaitUntil(`!` + TableController + `.scene.cue.isBlocked`)
	p.PressKeys(kb.Enter)
	p.WaitForSeq(1)
}

func TestView3DRecoversFromWebGLContextLoss(t *testing.T) {
	p := openGameIn3D(t, servertest.StartServer(t).URL, "3cushion", mouseScreen3D)
	p.WaitForPhase("aim")
	p.WaitForPrediction()
	clothPoint := p.ProjectToScreen(p.GetBallPosition("white")).AddOffset(50, 20)
	before := readPixelColour(p, clothPoint)
	p.RunScript(`new Promise(done => {
		const canvas = document.querySelector(".view3d canvas");
		const extension = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
		canvas.addEventListener("webglcontextlost", () => setTimeout(() => extension.restoreContext()));
		canvas.addEventListener("webglcontextrestored", () => done());
		extension.loseContext();
	})`)
	if after := readPixelColour(p, clothPoint); after != before || int(after.B) < int(after.R)+50 {
		t.Errorf("the cloth was %v before the context loss and %v after it, expected the same blue", before, after)
	}
}

func TestView3DFallsBackTo2DWithoutWebGL(t *testing.T) {
	p := NewPage(t, mouseScreen3D)
	p.AddInitScript(`{
		const getContext = HTMLCanvasElement.prototype.getContext;
		HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
			return kind.startsWith("webgl") ? null : getContext.call(this, kind, ...rest);
		};
	}`)
	p.NavigateTo(servertest.StartServer(t).URL + "/?view=3d&game=3cushion")
	p.WaitUntil(`document.querySelector("#toast").textContent.includes("WebGL")`)
	waitForView(p, "2d")
	p.WaitForPhase("aim")
	p.PressKeys(kb.Enter)
	p.WaitForSeq(1)
}
