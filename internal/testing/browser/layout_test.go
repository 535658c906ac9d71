package browser

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/match"
	"github.com/baize-billiards/baize/rules"
)

// otherScreens are common sizes between and around layoutScreens.
var otherScreens = []Screen{
	{320, 568, 1, true}, {360, 640, 1, true}, smallPhone, {667, 375, 1, true}, {844, 390, 1, true},
	{768, 1024, 1, true}, {640, 480, 1, false}, Small, {1024, 768, 1, false}, {1210, 700, 1, false},
}

func TestLayoutKeepsTableLargeUncoveredAndAccessible(t *testing.T) {
	t.Parallel()
	f := newGameFixture(t, api.CreateGameRequest{Game: new("8ball"), Race: 3})
	f.playMove(illegalBreak)
	p := f.openPage(Desktop)
	checkTableUncovered(p)
	f.playUntil(hasBallInHand)
	p.WaitForSeq(f.match.Seq)
	p.PressKeys(kb.Enter)
	p.WaitForPhase("aim")
	checkTableUncovered(p)
	for _, screen := range []Screen{Desktop, Phone, Tiny} {
		p.EmulateScreen(screen)
		p.CheckAccessibility()
	}
}

// checkTableUncovered checks, on several screens, the layout, that no control overlaps the table, and that the table covers 45% of the
// viewport.
func checkTableUncovered(p *Page) {
	p.t.Helper()
	for _, screen := range []Screen{Desktop, Small, smallPhone, tinyScreen, {844, 390, 1, true}, {320, 568, 1, true}, {768, 1024, 1, true}} {
		p.EmulateScreen(screen)
		checkLayout(p, "seq "+EvalScript[string](p, `document.querySelector("main").dataset.seq`))
		expectTableUncovered(p, "button, select, .slider, .player, .tray, .status")
		if box := getSurfaceBox(p); box[2]*box[3] < 0.45*float64(screen.Width*screen.Height) {
			p.t.Errorf("at %d×%d the table is %v×%v, expected at least 45%% of the area", screen.Width, screen.Height, box[2], box[3])
		}
	}
}

func TestLayoutOfTheFullestPromptsOnOtherScreens(t *testing.T) {
	t.Parallel()
	v := newLayoutChecker(t)
	mode := botMode
	mode.raceLength = 3
	for _, sample := range []*promptSample{
		findSample(t, rules.EightBall, "open-table spot"),
		findSample(t, rules.Snooker, "replace foul free-ball"),
		findSample(t, rules.Snooker, "nominate-required"),
	} {
		for _, mode := range []viewerMode{mode, friendMode} {
			v.openRecord(sample.buildRecord(mode), mode, sample.getSeat())
			v.waitForSample(sample, mode)
			for _, screen := range otherScreens {
				v.EmulateScreen(screen)
				checkLayout(v.Page, mode.name+" "+sample.kind)
				if len(sample.prompt.Choices) == 0 {
					v.checkAiming(mode.name+" "+sample.kind, sample.warning)
				}
			}
		}
	}
}

func TestLastFoulNoteIsVisibleOnEveryScreenAfterReload(t *testing.T) {
	t.Parallel()
	f := newGameFixture(t, api.CreateGameRequest{Game: new("9ball")})
	f.playUntil(func(m *match.Match, prompt rules.Prompt) bool { return hasBallInHand(m, prompt) && m.LastRuling.IsFoul })
	cause := strings.TrimSuffix(f.match.LastRuling.Cause.String(), ".")
	p := f.openPage(Small)
	foulSeq := f.match.Seq
	f.playUntil(func(m *match.Match, _ rules.Prompt) bool { return m.Seq == foulSeq+1 && !m.LastRuling.IsFoul })
	p.WaitForSeq(f.match.Seq)
	p.ReloadPage()
	for _, screen := range []Screen{Desktop, Small, smallPhone, tinyScreen} {
		p.EmulateScreen(screen)
		p.WaitForText(".notes", cause)
		p.FindCentre(".notes button")
		p.SaveScreenshot(fmt.Sprintf("last-foul-%d", screen.Width))
	}
	p.ClickElement(".notes button")
	p.WaitForPhase("play")
	p.WaitForText(".ruling", cause)
}

func TestReplayLinkWorksForSpectatorOnPhone(t *testing.T) {
	t.Parallel()
	f := newGameFixture(t, api.CreateGameRequest{})
	f.playMove(match.Move{Concede: true})
	p := f.openPageAt(f.server.URL, smallPhone)
	p.ClickElement(`.actions a[href$="/replay"]`)
	p.WaitUntil(`location.pathname.endsWith("/replay")`)
}
