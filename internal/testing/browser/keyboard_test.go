package browser

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/baize-billiards/baize/internal/api"
)

// tabToButton presses Tab until a button that starts with text has the focus.
func tabToButton(p *Page, text string) {
	p.t.Helper()
	for range 30 {
		p.PressKeys(kb.Tab)
		if EvalScript[bool](p, `document.activeElement.matches("button") && document.activeElement.textContent.startsWith(%s)`, text) {
			return
		}
	}
	p.t.Fatalf("Tab never reaches %q", text)
}

func TestKeyboardPlaysWholeGameWithAnnouncements(t *testing.T) {
	t.Parallel()
	f := newGameFixture(t, api.CreateGameRequest{Game: new("9ball")})
	p := f.openPage(Small)
	p.ReduceMotion()
	waitForAnnouncement := func(text string) { p.WaitUntil(`document.querySelector("#announcer").textContent.includes(%s)`, text) }
	waitForAnnouncement("Player 1 to play")

	before := p.GetBallPosition("cue")
	p.PressKeys(kb.ArrowLeft + kb.ArrowUp + kb.ArrowUp)
	expectNear(t, "ball position error after the arrow keys", computeDistance(p.GetBallPosition("cue"), before.AddOffset(-0.03, 0.06)), 0, 1e-6)
	p.PressKeys(kb.Enter)
	p.WaitForPhase("aim")
	p.PressKeys(strings.Repeat(kb.ArrowLeft, 3) + "n")
	expectNear(t, "aim at the target ball", p.GetStrokeValue("aim"), computeAngleDegrees(p.GetBallPosition("cue"), p.GetBallPosition("1")), 1e-6)
	waitForAnnouncement("hits the 1 full")
	initialAim := p.GetStrokeValue("aim")
	p.PressKeys(kb.ArrowRight)
	p.PressKeys(kb.ArrowLeft, chromedp.ModifierShift)
	expectNear(t, "aim change after a coarse and a fine step", p.GetStrokeValue("aim")-initialAim, -0.95, 1e-9)
	p.PressKeys("wwdeb")
	waitForAnnouncement("The table is 254 by 127")

	// A stroke too soft to reach a ball is a foul, and three consecutive fouls lose the rack.
	for !f.match.State.IsOver() {
		if f.match.Seq > 0 {
			p.PressKeys(kb.Enter)
			p.WaitForPhase("aim")
		}
		p.PressKeys(strings.Repeat(kb.ArrowDown, int(p.GetStrokeValue("power")/0.05)) + kb.Enter)
		e := f.waitForNextMove(p)
		waitForAnnouncement(e.Ruling.Reason.String())
		if s := e.Shot.Stroke; f.match.Seq == 1 && (s.Top != 0.2 || s.Side != 0.1 || s.Elevation < 5) {
			t.Errorf("got first stroke %+v, expected top 0.2, side 0.1 and elevation of at least 5", s)
		}
		if !e.Ruling.IsFoul {
			t.Fatalf("move %d: got %q, expected a foul", f.match.Seq, e.Ruling.Reason)
		}
	}
	waitForAnnouncement("Player 2 wins")

	tabToButton(p, "Rematch")
	p.PressKeys(kb.Enter)
	p.WaitUntil(`location.pathname !== "/g/" + %s`, f.ID)
	p.WaitForPhase("place")
	p.WaitForText(`.player[aria-current="true"]`, "Player 2")
	p.PressKeys(kb.Enter)
	p.WaitForPhase("aim")
}
