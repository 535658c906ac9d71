package browser

import (
	"testing"
	"time"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/testing/servertest"
)

// freezeTimeScript freezes performance.now and drops timers of 100 ms or more, so that two clicks form a double click under any load.
const freezeTimeScript = `{
	const now = performance.now(), start = setTimeout;
	performance.now = () => now;
	window.setTimeout = (callback, delay = 0) => delay < 100 ? start(callback, delay) : 0;
}`

func TestDoubleClickOnNewGameOpensOneDialog(t *testing.T) {
	t.Parallel()
	p := OpenPage(t, NewLatencyProxy(t, servertest.StartServer(t).URL, 300*time.Millisecond).URL, Small)
	p.WaitForPhase("place")
	p.RunScript(`{ const button = document.querySelector(".new-game"); button.click(); button.click() }`)
	p.WaitUntil(`performance.getEntriesByName(location.origin + "/api/catalog").length === 2 && document.querySelector("dialog")`)
	p.WaitForFrame()
	p.ClickElement(`dialog[open]:last-of-type input[value="snooker"]`)
	p.ClickButton("Start")
	p.WaitUntil(`document.title.startsWith("Snooker") && !document.querySelector("dialog")`)
}

func TestDoubleClickOnlyPlacesTheBallInHand(t *testing.T) {
	t.Parallel()
	for name, getTarget := range map[string]func(*Page) Point{
		"on Place":     func(p *Page) Point { return p.FindCentre(".shoot") },
		"on the table": func(p *Page) Point { return p.ProjectToScreen(Point{0.4, 0.4}) },
	} {
		t.Run(name, func(t *testing.T) {
			p := newGameFixture(t, api.CreateGameRequest{}).openPage(Small)
			p.WaitForPrediction()
			target := getTarget(p)
			p.RunScript(freezeTimeScript)
			p.ClickAt(target)
			p.WaitForPhase("aim")
			p.WaitForPrediction()
			p.ClickAt(target)
			if !EvalScript[bool](p, TableController+`.strokeEditor.turn !== null && !`+TableController+`.strokeEditor.isPlacing`) {
				t.Error("the second click played a shot or resumed ball placement")
			}
		})
	}
}
