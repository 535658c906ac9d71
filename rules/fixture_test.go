package rules

import (
	"math"
	"strings"
	"testing"

	"github.com/baize-billiards/baize/physics"
)

// gameFixture is a referee and a state with real ball positions, whose shots are simulated by the engine.
type gameFixture struct {
	t *testing.T
	*Referee
	State
	sim        *physics.Simulator
	lastRuling Ruling
}

type ballPositions map[Ball]Point

func newTestReferee(tb testing.TB, game Game, tableName string, options Options) *Referee {
	tb.Helper()
	table, err := physics.StandardTable(tableName)
	if err != nil {
		tb.Fatal(err)
	}
	referee, err := New(game, table, options)
	if err != nil {
		tb.Fatal(err)
	}
	return referee
}

func newRackedFixture(t *testing.T, game Game, options Options) *gameFixture {
	t.Helper()
	referee := newTestReferee(t, game, game.Table(), options)
	return &gameFixture{t: t, Referee: referee, State: referee.Rack(1, 0), sim: physics.NewSimulator(referee.table)}
}

// newMidgameFixture returns a fixture with only balls on the table and player 0 to shoot.
func newMidgameFixture(t *testing.T, game Game, balls ballPositions) *gameFixture {
	t.Helper()
	fixture := newRackedFixture(t, game, Options{})
	fixture.IsOpeningShot, fixture.InHand = false, NotInHand
	for _, ball := range game.ListBalls() {
		*fixture.Balls.GetBall(ball) = BallState{ID: ball, Status: OffTable}
	}
	for ball, position := range balls {
		fixture.Balls.PutBall(ball, position)
	}
	return fixture
}

func (f *gameFixture) setBallInHand(zone PlacementZone) *gameFixture {
	f.InHand, *f.Balls.GetBall(Cue) = zone, BallState{ID: Cue, Status: HeldInHand}
	return f
}

func (f *gameFixture) getPosition(ball Ball) Point { return f.Balls.GetBall(ball).Point }

func (f *gameFixture) playMove(move Move) *gameFixture {
	f.t.Helper()
	result, err := f.Play(f.sim, f.State, f.Turn, move)
	if err == nil {
		err = f.CheckState(result.State)
	}
	if err != nil {
		f.t.Fatal(err)
	}
	f.State, f.lastRuling = result.State, result.Ruling
	return f
}

func newShotMove(speed, aim float64) Move {
	return Move{Shot: &physics.Shot{Speed: speed, Aim: aim}, Lift: true}
}

func (m Move) withPlacement(x, y float64) Move {
	m.Place = &Point{X: x, Y: y}
	return m
}

func (m Move) withNominee(ball Ball) Move {
	m.Nominate = ball
	return m
}

// withBackspin adds enough draw that the cue ball does not follow on a short straight shot.
func (m Move) withBackspin() Move {
	m.Shot.Top = -0.4
	return m
}

func (f *gameFixture) expectFoul(expected Foul) *gameFixture {
	f.t.Helper()
	if f.lastRuling.Foul != expected {
		f.t.Fatalf("got foul %s, expected %s: %s", f.lastRuling.Foul, expected, f.lastRuling.Reason())
	}
	return f
}

func (f *gameFixture) expectBallAt(ball Ball, expected Point) {
	f.t.Helper()
	if actual := f.Balls.GetBall(ball); actual.Status != Resting || !isWithin(actual.Point, expected, 1e-6) {
		f.t.Errorf("ball %s is %s at %v, expected at rest at %v", ball, actual.Status, actual.Point, expected)
	}
}

func (f *gameFixture) expectMoveError(move Move, expectedText string) {
	f.t.Helper()
	if _, err := f.Play(f.sim, f.State, f.Turn, move); err == nil || !strings.Contains(err.Error(), expectedText) {
		f.t.Errorf("got error %v, expected one containing %q", err, expectedText)
	}
}

// describeTurn applies a described turn, which removes balls without moving the others.
func (f *gameFixture) describeTurn(phrases ...string) *gameFixture {
	f.t.Helper()
	var err error
	if f.State, f.lastRuling, err = f.Describe(f.State, phrases); err != nil {
		f.t.Fatal(err)
	}
	return f
}

func expectEqual[T comparable](t *testing.T, label string, actual, expected T) {
	t.Helper()
	if actual != expected {
		t.Errorf("%s: got %v, expected %v", label, actual, expected)
	}
}

func computeAim(from, to Point) float64 { return to.ToVec().Sub(from.ToVec()).Heading() }

func computeDistance(a, b Point) float64 { return math.Sqrt(a.Sub(b).Len2()) }
