package browser

import (
	"testing"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/match"
	"github.com/baize-billiards/baize/rules"
)

// illegalBreak is too soft, which in WPA eight-ball gives a long ruling and three choices.
var illegalBreak = match.Move{Place: &rules.Point{X: 0.5, Y: 0.635}, Shot: &match.StrokeRequest{Speed: 0.8}}

func hasBallInHand(m *match.Match, _ rules.Prompt) bool {
	return m.State.InHand == rules.Anywhere && m.State.Choices == 0
}

// placeCueBall clicks the legal position nearest to target for the ball in hand, and returns the ball's position.
func placeCueBall(f *gameFixture, p *Page, target Point) Point {
	f.t.Helper()
	p.WaitForPhase("place")
	legal := f.match.Referee.FindNearestPlacement(f.match.State, rules.Point{X: target.X, Y: target.Y})
	p.ClickAt(p.ProjectToScreen(Point{legal.X, legal.Y}))
	p.WaitForPhase("aim")
	return p.GetBallPosition("cue")
}

func TestEightBallAcceptsChoiceThenCallAndPlacementInEitherOrder(t *testing.T) {
	t.Parallel()
	f := newGameFixture(t, api.CreateGameRequest{Game: new("8ball")})
	f.playMove(illegalBreak)
	p := f.openPage(Small)
	p.ClickButton("Play from here")
	if e := f.waitForNextMove(p); e.Move.Choose != rules.ChoosePlay {
		t.Fatalf("got move %+v, expected the choice to play", e.Move)
	}

	p.WaitForPhase("aim")
	p.WaitUntil(`document.querySelector(".picker [aria-pressed=true]") && document.querySelector(".actions select").value`)
	inferredCall := EvalScript[match.Call](p, `({ball: document.querySelector(".picker [aria-pressed=true] .chip").dataset.text, pocket: document.querySelector(".actions select").value})`)
	p.PullPowerBar(0.07)
	if e := f.waitForNextMove(p); *e.Shot.Call != inferredCall || !e.Ruling.IsFoul {
		t.Fatalf("the call is %v, expected the one shown, %v, and a foul: %s", e.Shot.Call, inferredCall, e.Ruling.Reason)
	}

	table := f.match.Referee.Table()
	selectCall := func(ball string, pocket int) string {
		p.ClickElement(`.picker [aria-label="the ` + ball + `"]`)
		pocketCentre := table.Pockets[pocket].Hole
		p.ClickAt(p.ProjectToScreen(Point{pocketCentre.X, pocketCentre.Y}))
		return ball + " " + table.Pockets[pocket].ID.String()
	}
	shootAndExpectCall := func(expected string, position Point) {
		t.Helper()
		p.PullPowerBar(0.07)
		e := f.waitForNextMove(p)
		if actual := e.Shot.Call.Ball.String() + " " + e.Shot.Call.Pocket; actual != expected || (Point{e.Move.Place.X, e.Move.Place.Y}) != position {
			t.Fatalf("called %s from %v, expected %s from %v", actual, e.Move.Place, expected, position)
		}
	}
	expectedCall := selectCall("11", 1)
	shootAndExpectCall(expectedCall, placeCueBall(f, p, Point{0.8, 0.3}))
	position := placeCueBall(f, p, Point{0.4, 1})
	shootAndExpectCall(selectCall("2", 2), position)

	p.ClickButton("Safety")
	placeCueBall(f, p, Point{0.4, 0.4})
	p.ClickButton("Shoot")
	if e := f.waitForNextMove(p); !e.Shot.Safety || e.Shot.Call != nil {
		t.Errorf("the declaration is %+v, expected a safety", e.Shot.Declarations)
	}
}

func TestNineBallAcceptsPushOutAndResponseByTouch(t *testing.T) {
	t.Parallel()
	f := newGameFixture(t, api.CreateGameRequest{Game: new("9ball")})
	f.playUntil(func(_ *match.Match, prompt rules.Prompt) bool { return prompt.CanPushOut })
	pusher := f.match.State.Turn
	p := f.openPage(Tiny)
	p.ClickButton("Push out")
	p.PullPowerBar(0.15)
	if e := f.waitForNextMove(p); !e.Shot.Push || e.Ruling.IsFoul {
		t.Fatalf("got declaration %+v and ruling %q, expected a legal push out", e.Shot.Declarations, e.Ruling.Reason)
	}
	p.ClickButton("Make my opponent play")
	f.waitForNextMove(p)
	if f.match.State.Turn != pusher {
		t.Error("the turn did not return to the player who pushed out")
	}
}

func TestSnookerAcceptsNominationAndShowsBreakScore(t *testing.T) {
	t.Parallel()
	f := newGameFixture(t, api.CreateGameRequest{Game: new("snooker")})
	f.playUntil(func(m *match.Match, prompt rules.Prompt) bool {
		return prompt.Nomination == rules.Required && m.State.VisitPoints == 1
	})
	p := f.openPage(Small)
	p.WaitForText(`.player[aria-current="true"]`, "Break 1")
	p.WaitUntil(`document.querySelector(".picker [aria-pressed=true]")`)
	p.ClickElement(`.picker [aria-label="the pink"]`)
	p.PullPowerBar(0.07)
	if e := f.waitForNextMove(p); e.Shot.Nominate.String() != "pink" {
		t.Errorf("nominated %s, expected pink", e.Shot.Nominate)
	}
}

func TestSnookerAcceptsChoiceAndFreeBallWithBallInHand(t *testing.T) {
	t.Parallel()
	f := newGameFixture(t, api.CreateGameRequest{Game: new("snooker")})
	f.playUntil(func(m *match.Match, _ rules.Prompt) bool { return m.State.InHand == rules.InD && m.State.Choices != 0 })
	f.restartFromState(func(s *rules.State) { s.HasFreeBall = true })
	p := f.openPage(Small)
	p.WaitForText(".actions", "free ball")
	p.ClickButton("Play from here")
	f.waitForNextMove(p)
	p.ClickElement(`.picker [aria-label="the blue"]`)
	position := placeCueBall(f, p, Point{0.6, 0.8})
	p.PullPowerBar(0.07)
	if e := f.waitForNextMove(p); e.Shot.Nominate.String() != "blue" || (Point{e.Move.Place.X, e.Move.Place.Y}) != position {
		t.Errorf("nominated %s from %v, expected blue from %v", e.Shot.Nominate, e.Move.Place, position)
	}
}

func TestFoulButtonShowsContactAndAimPreviewWarns(t *testing.T) {
	t.Parallel()
	f := newGameFixture(t, api.CreateGameRequest{Game: new("9ball")})
	f.playUntil(func(m *match.Match, prompt rules.Prompt) bool {
		return hasBallInHand(m, prompt) && m.Seq == 2 && m.LastRuling.Contact != nil && m.LastRuling.Contact.Balls.Len() == 2
	})
	p := f.openPage(Small)
	foul := f.match.LastRuling
	p.WaitForText("button.foul", foul.Reason.String())
	p.WaitForText("button.foul", foul.Rule.String())
	p.ClickElement("button.foul")
	p.WaitForPhase("play")
	p.SaveScreenshot("foul")
	var contactPositions []Point
	for ball := range foul.Contact.Balls.All() {
		contactPositions = append(contactPositions, p.GetBallPosition(ball.String()))
	}
	expectNear(t, "the distance between the two balls", computeDistance(contactPositions[0], contactPositions[1]), 0.05715, 0.001)
	p.ClickElement(".surface")

	ball9Position := p.GetBallPosition("9")
	placeCueBall(f, p, ball9Position.InterpolateTo(Point{1.27, 0.635}, 0.07/computeDistance(ball9Position, Point{1.27, 0.635})))
	p.MovePointer(p.ProjectToScreen(ball9Position))
	p.WaitForText(".warning", "first")
	if EvalScript[bool](p, TableController+`.scene.ghost !== null`) {
		t.Error("a ghost is shown where it overlaps the cue ball")
	}
	p.ClickButton("Move cue ball")
	placeCueBall(f, p, ball9Position.InterpolateTo(Point{1.27, 0.635}, 0.125/computeDistance(ball9Position, Point{1.27, 0.635})))
	p.MovePointer(p.ProjectToScreen(ball9Position))
	p.WaitUntil(TableController + `.scene.ghost.isFoul`)

	p.ClickElement("button.foul")
	p.WaitForPhase("play")
	f.playMove(match.Move{Concede: true})
	p.WaitForText(".status", "wins")
}
