package browser

import (
	_ "embed"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/baize-billiards/baize/internal/testing/servertest"
)

//go:embed testdata/find_layout_faults.js
var layoutDetectorSource string

var (
	tinyScreen   = Screen{400, 240, 1, true}
	phoneScreen  = Screen{390, 720, 1, true}
	laptopScreen = Screen{1280, 720, 1, false}
	// layoutScreens are the sizes at which every prompt, dialog and page is checked.
	layoutScreens = []Screen{tinyScreen, phoneScreen, laptopScreen, Desktop}
)

// skipPaintingScript disables painting of the table and the backdrop, to save time. The detector reads no pixels.
const skipPaintingScript = `{
	for (const name of ["fill", "fillRect", "stroke", "drawImage", "putImageData"]) CanvasRenderingContext2D.prototype[name] = () => {};
	const sheet = new CSSStyleSheet();
	sheet.replaceSync("body { background: none } .flat-view > :not(.cue) { display: none } .flat-view .cue { mask: none }");
	document.adoptedStyleSheets.push(sheet);
}`

// newLayoutPage opens a tab without animations, so that boxes are measured at their final positions.
func newLayoutPage(t testing.TB) *Page {
	t.Helper()
	p := NewPage(t, tinyScreen)
	p.ReduceMotion()
	if os.Getenv("BAIZE_SCREENSHOTS") == "" {
		p.AddInitScript(skipPaintingScript)
	}
	return p
}

// findLayoutFaults runs the detector after the next frame, and returns its findings.
func findLayoutFaults(p *Page) []string {
	p.t.Helper()
	return EvalScript[[]string](p, "new Promise(done => requestAnimationFrame(() => setTimeout(done))).then("+layoutDetectorSource+")")
}

var nonAlphanumericRun = regexp.MustCompile(`[^A-Za-z0-9]+`)

// checkLayout reports the layout faults at the current size as a test error. state labels the error and the screenshot.
func checkLayout(p *Page, state string) {
	p.t.Helper()
	const maxReportedCount = 6
	if faults := findLayoutFaults(p); len(faults) > 0 {
		p.t.Errorf("%s at %d×%d has %d layout faults:\n\t%s", state, p.Screen.Width, p.Screen.Height, len(faults),
			strings.Join(faults[:min(len(faults), maxReportedCount)], "\n\t"))
	}
	p.SaveScreenshot(fmt.Sprintf("%s-%dx%d", nonAlphanumericRun.ReplaceAllString(state, "-"), p.Screen.Width, p.Screen.Height))
}

// forEachScreen calls check at each of layoutScreens, starting with the current one to save a resize.
func forEachScreen(p *Page, check func()) {
	p.t.Helper()
	first := max(slices.Index(layoutScreens, p.Screen), 0)
	for _, screen := range slices.Concat(layoutScreens[first:], layoutScreens[:first]) {
		if screen != p.Screen {
			p.EmulateScreen(screen)
		}
		check()
	}
}

func checkLayoutOnEachScreen(p *Page, state string) {
	p.t.Helper()
	forEachScreen(p, func() { checkLayout(p, state) })
}

func TestFindLayoutFaultsReportsEachKindOfFault(t *testing.T) {
	t.Parallel()
	p := newLayoutPage(t)
	p.EmulateScreen(laptopScreen)
	p.NavigateTo(servertest.StartServer(t).URL)
	p.WaitForPhase("place")
	p.RunScript(`document.adoptedStyleSheets.push(window.faultSheet = new CSSStyleSheet())`)
	if faults := findLayoutFaults(p); len(faults) > 0 {
		t.Fatalf("the unchanged page has faults: %q", faults)
	}
	pocketCentre := EvalScript[[2]float64](p, TableController+`.scene.table.pockets[0].hole`)
	moveButtonTo := func(position Point) string {
		screenPosition := p.ProjectToScreen(position)
		return fmt.Sprintf(`#menu-button { position: fixed; left: %fpx; top: %fpx }`, screenPosition.X-10, screenPosition.Y-10)
	}
	for _, test := range []struct{ css, expected string }{
		{`.prompt { width: 60px; overflow: hidden; white-space: nowrap }`, "is clipped by p.prompt"},
		{`h1 { max-width: 40px; overflow: hidden; white-space: nowrap !important; text-overflow: ellipsis }`, "is clipped by h1"},
		{`.prompt { width: 90px; overflow: hidden; display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 1 }`, "is clipped by p.prompt"},
		{`.status { width: 90px; max-height: 20px; overflow-y: auto }`, "is clipped by div.status"},
		{`#tools { min-width: 0; max-width: 60px; overflow-x: auto; justify-content: start }`, "is clipped by div.tools"},
		{`.shoot { max-width: 12px }`, "is clipped by button.shoot"},
		{`#menu-button { translate: -30px }`, "is outside the viewport"},
		{`.hint { translate: 0 100px }`, "is outside the viewport"},
		{`.footer { display: block !important; position: fixed; z-index: 9; inset: 0 0 90%; background: red; pointer-events: none }`, "is covered by footer"},
		{`.hint { position: fixed !important; inset: 14px auto auto 12px }`, "overlaps"},
		{moveButtonTo(Point{pocketCentre[0], pocketCentre[1]}), "is over pocket"},
		{moveButtonTo(p.GetBallPosition("8")), "is over ball 8"},
		{`.hint { display: none !important }`, "the hint line is missing"},
		{`.prompt { visibility: hidden }`, "p.prompt is not displayed"},
		{`.prompt { font-size: 6px }`, "is smaller than"},
	} {
		p.RunScript(`faultSheet.replaceSync(%s)`, test.css)
		if faults := findLayoutFaults(p); !strings.Contains(strings.Join(faults, "\n"), test.expected) {
			t.Errorf("with %s the faults are %q, expected %q", test.css, faults, test.expected)
		}
	}
}
