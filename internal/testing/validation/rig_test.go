package validation

import (
	"math"
	"testing"

	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/physics"
)

// testRig simulates the published experiments with a standard table's constants, on a table so large that other cushions have no effect.
type testRig struct {
	t     testing.TB
	table *physics.Table
}

const tableCentre = 50 // m

func newTestRig(t testing.TB, name string) testRig {
	spec, err := physics.Standard(name)
	if err != nil {
		t.Fatal(err)
	}
	return newTestRigFromSpec(t, spec)
}

func newTestRigFromSpec(t testing.TB, spec physics.Spec) testRig {
	spec.Length, spec.Width, spec.Corner, spec.Side = 2*tableCentre, 2*tableCentre, physics.PocketSpec{}, physics.PocketSpec{}
	table, err := physics.NewTable(spec)
	if err != nil {
		t.Fatal(err)
	}
	return testRig{t, table}
}

// newMovingBall returns a moving ball. roll and side are its spins as fractions of natural roll.
func (rig testRig) newMovingBall(position geom.Vec, heading, speed, roll, side float64) physics.Ball {
	b := rig.table.Rest(position.X, position.Y)
	b.Vel = geom.NewDirection(heading).Scale(speed)
	b.Spin = b.Vel.Left().Scale(roll).Add(geom.Vec{Z: speed * side}).Scale(1 / rig.table.BallRadius)
	return b
}

func (rig testRig) mustRun(balls ...physics.Ball) *physics.Result {
	result, err := physics.NewSimulator(rig.table).Run(balls, physics.Paths)
	if err != nil {
		rig.t.Fatal(err)
	}
	return result
}

// findVelocityAfter returns ball's horizontal velocity just after its first event of kind.
func (rig testRig) findVelocityAfter(r *physics.Result, ball int, kind physics.EventKind) geom.Vec {
	for _, s := range r.Track(nil, ball) {
		if s.Event >= 0 && r.Events[s.Event].Kind == kind {
			return s.Vel.Flat()
		}
	}
	rig.t.Fatalf("ball %d has no %v event", ball, kind)
	return geom.Vec{}
}

func (rig testRig) simulateCut(degrees, speed, roll float64) *physics.Result {
	cue := rig.newMovingBall(geom.Vec{X: tableCentre, Y: tableCentre}, 0, speed, roll, 0)
	position := cue.Pos.AddScaled(geom.NewDirection(degrees), 2*rig.table.BallRadius)
	return rig.mustRun(cue, rig.table.Rest(position.X, position.Y))
}

// measureThrow returns the throw of a stun shot, in degrees.
func (rig testRig) measureThrow(degrees, speed float64) float64 {
	return degrees - rig.findVelocityAfter(rig.simulateCut(degrees, speed, 0), 1, physics.BallHit).Heading()
}

// simulateBank starts a ball in contact with the cushion, at degrees from the normal. Positive side is running side.
func (rig testRig) simulateBank(degrees, speed, roll, side float64) *physics.Result {
	return rig.mustRun(rig.newMovingBall(geom.Vec{X: tableCentre, Y: rig.table.BallRadius}, degrees-90, speed, roll, -side))
}

func (rig testRig) measureReboundRatio(speed, roll float64) float64 {
	return rig.findVelocityAfter(rig.simulateBank(0, speed, roll, 0), 0, physics.CushionHit).Len() / speed
}

func (rig testRig) measureSquirt(offset, speed float64) float64 {
	return rig.table.Hit(physics.Ball{}, physics.Shot{Speed: speed, Side: offset / rig.table.BallRadius}).Vel.Heading()
}

func expectNear(t *testing.T, label string, actual, expected, tolerance float64) {
	t.Helper()
	t.Logf("%s: %.3f", label, actual)
	if !(math.Abs(actual-expected) <= tolerance) {
		t.Errorf("%s: got %.4g, expected %.4g ± %.2g", label, actual, expected, tolerance)
	}
}
