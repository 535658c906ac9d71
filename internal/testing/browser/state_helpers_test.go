package browser

import (
	"net/http"
	"strings"
	"time"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/match"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

const slowRoundTrip = 150 * time.Millisecond

// scratchBreak sends the cue ball straight into a corner pocket of a 9 ft table.
var scratchBreak = match.Move{Place: &rules.Point{X: 0.3, Y: 0.3}, Shot: &match.StrokeRequest{Speed: 2, Aim: 225}}

// startFromLayout continues in an imported game with only the given balls on the table, and player 0 to shoot from there.
func (f *gameFixture) startFromLayout(balls map[string]Point, changes ...func(*rules.State)) {
	f.t.Helper()
	f.restartFromState(func(s *rules.State) {
		s.IsOpeningShot, s.InHand = false, rules.NotInHand
		for _, ballState := range s.Balls.GetUsedEntries() {
			if position, ok := balls[ballState.ID.String()]; ok {
				s.Balls.PutBall(ballState.ID, rules.Point(position))
			} else {
				*s.Balls.GetBall(ballState.ID) = rules.BallState{ID: ballState.ID, Status: rules.Pocketed, Pocket: physics.FootLeft}
			}
		}
		for _, change := range changes {
			change(s)
		}
	})
}

func assignGroups(s *rules.State) { s.Groups = [2]rules.Group{rules.Solids, rules.Stripes} }

// openThroughProxy opens the game through a new LatencyProxy, in a profile that holds tokens.
func (f *gameFixture) openThroughProxy(roundTrip time.Duration, screen Screen, tokens ...*string) (*Page, *LatencyProxy) {
	f.t.Helper()
	proxy := NewLatencyProxy(f.t, f.server.URL, roundTrip)
	return f.openPageAt(proxy.URL, screen, tokens...), proxy
}

func (f *gameFixture) getState() (state api.GameState) {
	f.t.Helper()
	f.server.Get("/api/games/" + f.ID).ExpectStatus(http.StatusOK).DecodeJSON(&state)
	return state
}

// goOffline sets proxy offline, and waits until the page reports the lost connection.
func goOffline(p *Page, proxy *LatencyProxy) {
	p.t.Helper()
	proxy.SetOffline(true)
	p.WaitForText(".status", "connection is lost")
}

// goOnline sets proxy online, and dispatches the online event as the browser would.
func goOnline(p *Page, proxy *LatencyProxy) {
	p.t.Helper()
	proxy.SetOffline(false)
	p.RunScript(`void dispatchEvent(new Event("online"))`)
}

func chooseFromMenu(p *Page, label string) {
	p.t.Helper()
	p.ClickButton("Menu")
	p.ClickAt(p.findCentreByName("#menu button", label))
}

func concedeOnPage(p *Page) {
	p.t.Helper()
	chooseFromMenu(p, "Concede")
	p.ClickElement("dialog .primary")
}

// setStroke sets the page's cue ball position and stroke from move, and waits for the preview.
func setStroke(p *Page, move match.Move) {
	p.t.Helper()
	p.WaitUntil(TableController + `.strokeEditor.acceptsInput`)
	if move.Place != nil {
		p.RunScript(TableController+`.strokeEditor.moveBallInHand(%s)`, move.Place)
		p.ClickButton("Place")
	}
	p.WaitForPhase("aim")
	p.RunScript(`{ const {strokeEditor} = `+TableController+`; strokeEditor.isAimLocked = true; strokeEditor.stroke = {elevation: 0, side: 0, top: 0, ...%s} }`, move.Shot)
	p.WaitForPrediction()
}

func expectNoText(p *Page, selector, text string) {
	p.t.Helper()
	if actual := p.GetText(selector); strings.Contains(strings.ToLower(actual), text) {
		p.t.Errorf("%s contains %q, expected no %q", selector, actual, text)
	}
}
