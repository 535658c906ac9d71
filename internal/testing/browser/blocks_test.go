package browser

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/baize-billiards/baize/internal/testing/servertest"
)

// blocksProbeScript counts sounds, server ticks and consecutive paused inputs, and defines helpers for screen positions.
const blocksProbeScript = `
	window.soundCount = window.ticks = window.pausedInputCount = 0;
	const start = AudioBufferSourceNode.prototype.start;
	AudioBufferSourceNode.prototype.start = function (when) { soundCount++; start.call(this, when); };
	window.WebSocket = class extends WebSocket {
		constructor(url) { super(url); this.addEventListener("message", e => { ticks = JSON.parse(e.data).tick; }); }
		send(text) { pausedInputCount = JSON.parse(text).paused ? pausedInputCount + 1 : 0; super.send(text); }
	};
	window.getPosition = selector => {
		const {e: x, f: y} = document.querySelector(selector).getScreenCTM();
		return {x, y};
	};
	window.computeDistance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);`

func openDataBlock(t *testing.T, serverURL string, screen Screen) *Page {
	t.Helper()
	p := NewPage(t, screen)
	p.AddInitScript(blocksProbeScript)
	setFocusEmulation(p, true)
	p.NavigateTo(serverURL + "/blocks?seed=185")
	p.WaitForText("#overlay", "Who needs saving?")
	return p
}

// setFocusEmulation, if isEnabled, keeps the tab focused and visible, so that other tests' windows cannot pause the game.
func setFocusEmulation(p *Page, isEnabled bool) {
	_, err := chromedp.Call(p.Context(), emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: isEnabled})
	p.requireNoError(err)
}

func waitForDataBlockPhase(p *Page, phase string) { p.WaitUntil(`arena.dataset.phase === %s`, phase) }

// expectPause checks that the page pauses and that its heartbeats report the pause. It does not check that frames stop, because they also
// stop if the page sends nothing or the machine is loaded. The server's tests cover its response to these inputs.
func expectPause(p *Page) {
	waitForDataBlockPhase(p, "paused")
	p.WaitUntil(`pausedInputCount >= 3`)
}

func TestDataBlockPlaysEndsAndRestartsWithLatency(t *testing.T) {
	t.Parallel()
	p := openDataBlock(t, NewLatencyProxy(t, servertest.StartServer(t).URL, 100*time.Millisecond).URL, Small)
	p.CheckAccessibility()
	p.ClickButton("Play")
	p.WaitUntil(`document.querySelector(".block .number") && document.querySelector("#rows [aria-current]")`)
	p.WaitUntil(`document.querySelector(".block").textContent.includes(document.querySelector("#rows [aria-current] td").textContent)`)

	// Hold the shield above the runner. Restart if the game is lost first, as can happen on a loaded machine.
	for deadline := time.Now().Add(waitTimeout); p.GetText("#score") == "0"; p.WaitForFrame() {
		if time.Now().After(deadline) {
			t.Fatal("no block was saved")
		}
		if EvalScript[bool](p, `arena.dataset.phase === "over"`) {
			p.ClickButton("Play again")
		}
		p.MovePointer(EvalScript[Point](p, `getPosition(".runner")`).AddOffset(12, -110))
	}
	p.WaitUntil(`soundCount > 0`)

	p.MovePointer(Point{})
	waitForDataBlockPhase(p, "over")
	p.WaitForText("#overlay", "your best with this data")
	p.SaveScreenshot("blocks-over")
	score := p.GetText("#score")
	p.ClickButton("Hare")
	p.ClickButton("Play again")
	p.WaitUntil(`document.querySelector(".block") && lives.textContent.endsWith("of 5")`)
	p.ReloadPage()
	p.WaitForText("#bests", score)
}

func TestDataBlockPausesOnKeyOrHideAndReportsServerShutdown(t *testing.T) {
	s := servertest.StartServer(t)
	p := openDataBlock(t, s.URL, Small)
	p.PressKeys(" ") // activates the focused button
	p.WaitUntil(`ticks > 5`)
	before := EvalScript[Point](p, `getPosition(".shield")`)
	_, err := chromedp.Call(p.Context(), input.DispatchKeyEvent,
		input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyDown, Key: "ArrowRight", Code: "ArrowRight"})
	p.requireNoError(err)
	p.WaitUntil(`getPosition(".shield").x > %s + 60`, before.X)

	p.PressKeys("p")
	expectPause(p)
	distantPoint := EvalScript[Point](p, `getPosition(".shield")`).InterpolateTo(Point{400, 100}, 0.8)
	p.MovePointer(distantPoint)
	p.WaitUntil(`computeDistance(getPosition(".mark"), %[1]s) < 2 && computeDistance(getPosition(".shield"), %[1]s) > 20`, distantPoint) // the pointer mark moves without a server round trip
	p.PressKeys("m")
	p.FindCentre(`[aria-label=Mute][aria-pressed=true]`)
	pausedTick := EvalScript[int](p, `ticks`)
	p.ClickButton("Resume")
	p.WaitUntil(`pausedInputCount === 0 && ticks > %s`, pausedTick)

	setFocusEmulation(p, false)
	window, err := chromedp.Call(p.Context(), cdpbrowser.GetWindowForTarget, cdpbrowser.GetWindowForTargetParams{})
	p.requireNoError(err)
	for _, state := range []cdpbrowser.WindowState{cdpbrowser.WindowStateMinimized, cdpbrowser.WindowStateNormal} {
		_, err = chromedp.Call(p.Context(), cdpbrowser.SetWindowBounds,
			cdpbrowser.SetWindowBoundsParams{WindowID: window.WindowID, Bounds: &cdpbrowser.Bounds{WindowState: state}})
		p.requireNoError(err)
		p.WaitUntil(`document.hidden === %s`, state == cdpbrowser.WindowStateMinimized)
	}
	expectPause(p)

	s.StopServer()
	p.WaitForText("#overlay", "server is stopping")
}

func TestDataBlockFitsPhoneAndOffsetsShieldAboveTouch(t *testing.T) {
	t.Parallel()
	p := openDataBlock(t, servertest.StartServer(t).URL, Phone)
	p.SaveScreenshot("blocks-phone-ready")
	p.ClickButton("Play")
	touchPosition := p.FindCentre(".playing-field").AddOffset(-90, 150)
	p.PressPointer(touchPosition.AddOffset(40, -120))
	p.MovePointer(touchPosition)
	p.WaitUntil(`Math.abs(getPosition(".shield").x - %[1]s.x) < 3 && getPosition(".shield").y < %[1]s.y - 30`, touchPosition)
	p.WaitUntil(`scrollY === 0 && document.documentElement.scrollWidth <= innerWidth && arena.getBoundingClientRect().bottom <= innerHeight`)
	p.ReleasePointer()
	p.ClickButton("Pause")
	expectPause(p)
}

func writeTempFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// dropFile drags a file from outside the browser onto the page.
func dropFile(p *Page, path string) {
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: []string{path}, DragOperationsMask: 1}
	for _, kind := range []input.DispatchDragEventType{
		input.DispatchDragEventTypeDragEnter, input.DispatchDragEventTypeDragOver, input.DispatchDragEventTypeDrop,
	} {
		_, err := chromedp.Call(p.Context(), input.DispatchDragEvent, input.DispatchDragEventParams{Type: kind, X: 20, Y: 200, Data: data})
		p.requireNoError(err)
	}
}

func TestFileDialogAppliesColumnChoicesAndEscapesLabels(t *testing.T) {
	t.Parallel()
	const markup = "<img src=x onerror=f()>"
	oversizedPath := writeTempFile(t, "huge.csv", strings.Repeat("a,1\n", 2_500_001))
	p := openDataBlock(t, servertest.StartServer(t).URL, Desktop)
	dropFile(p, writeTempFile(t, "towns.csv", "Towns\r\n\r\nrank;town;visitors\r\n1;"+markup+";1.250\r\n2;Z\xfcrich;n/a\r\n"))
	p.WaitForText("dialog .error", "ambiguous")
	p.SelectOption("[name=value]", "0")
	p.WaitForText("dialog .preview", "Zürich")
	p.SelectOption("[name=value]", "2")
	p.WaitForText("dialog .error", "ambiguous")
	p.SelectOption("[name=decimal]", "comma")
	p.WaitForText("dialog .preview", "1,250")
	p.WaitUntil(`document.querySelector("dialog textarea").value.includes('line 5: skipped "Zürich"')`)
	p.SaveScreenshot("blocks-file")
	p.CheckAccessibility()
	p.ClickButton("Use this data")
	p.WaitForText("#rows", markup)
	p.ClickButton("Play")
	p.WaitUntil(`document.querySelector(".block")?.textContent === %s && !document.querySelector("img")`, "1,250"+markup)

	p.RunActions(chromedp.SetUploadFiles("input[type=file]", []string{oversizedPath}))
	p.WaitForText("dialog .error", "over 10 MB")
	waitForDataBlockPhase(p, "paused")
}

func TestDataBlockScrollsLargestDatasetAndMarksCurrentRow(t *testing.T) {
	t.Parallel()
	var file strings.Builder
	for i := range 100_000 {
		fmt.Fprintf(&file, "item %d,%d\n", i+1, i-500)
	}
	p := openDataBlock(t, servertest.StartServer(t).URL, Small)
	dropFile(p, writeTempFile(t, "items.csv", file.String()))
	p.ClickButton("Use this data")
	p.WaitForText("#rows", "100,000 rows")
	p.RunScript(`rows.scrollTop = rows.scrollHeight`)
	p.FindCentre(`#rows td[title="item 100000"]`)
	p.ClickButton("Play")
	p.WaitUntil(`(row => row && row.contains(document.elementFromPoint(row.getBoundingClientRect().x + 20, row.getBoundingClientRect().y + 13)))(
		document.querySelector("#rows [aria-current]"))`)
}
