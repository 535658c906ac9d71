package physics

import (
	"math"
	"testing"

	"github.com/baize-billiards/baize/geom"
)

// These tests compare the engine with closed-form results. "TP" is one of Alciatore's technical proofs.

func setClothFriction(slide, roll float64) func(*Params) {
	return func(p *Params) { p.SlideFriction, p.RollFriction = slide, Constant(roll) }
}

func setBallContact(restitution float64, friction Curve) func(*Params) {
	return func(p *Params) { p.BallRestitution, p.BallFriction = restitution, friction }
}

var (
	setIdealBallContact = setBallContact(1, Constant(0))
	marlowFrictionCurve = Curve{Slow: 0.009951 + 0.108, Fast: 0.009951, Decay: 1.088}
	disableSquirt       = func(p *Params) { p.EndMass = 0 }
)

// simulateCut simulates a ball that moves along +x into a touching ball, at a cut angle of degrees to the left.
func simulateCut(t *testing.T, table *Table, degrees, speed, rollRatio, sideSpin float64) *Result {
	t.Helper()
	cue := newMovingBall(table, 50, speed, rollRatio)
	cue.Spin.Z = sideSpin
	position := cue.Pos.AddScaled(geom.NewDirection(degrees), 2*table.BallRadius)
	return mustRun(t, table, cue, table.Rest(position.X, position.Y))
}

func measureThrow(t *testing.T, table *Table, degrees, speed, rollRatio, sideSpin float64) float64 {
	t.Helper()
	return degrees - findSegmentAfter(t, simulateCut(t, table, degrees, speed, rollRatio, sideSpin), 1, BallHit).Vel.Heading()
}

func TestSlidingWithoutSpinEndsAtFiveSeventhsSpeed(t *testing.T) { // TP 4.1
	for _, friction := range []float64{0.05, 0.2, 0.6} {
		table := newLargeTable(t, setClothFriction(friction, 0.01))
		expectNear(t, "rolling speed", findSegmentAfter(t, mustRun(t, table, newMovingBall(table, 50, 2, 0)), 0, Roll).Vel.X, 10./7, 1e-9)
	}
}

func TestSlidingDurationAndDistance(t *testing.T) { // TP 4.1
	table := newLargeTable(t, setClothFriction(0.2, 0.01))
	rolling := findSegmentAfter(t, mustRun(t, table, newMovingBall(table, 50, 2, 0)), 0, Roll)
	expectNear(t, "time", rolling.Start, 0.29125, 1e-5)
	expectNear(t, "distance", rolling.Pos.X-50, 0.49928, 1e-5)
}

func TestSlidingFollowsParabola(t *testing.T) { // TP A.4
	table := newLargeTable(t, setClothFriction(0.2, 0.01))
	b := table.Rest(50, 50)
	b.Vel, b.Spin = geom.Vec{X: 1.2, Y: -0.7}, geom.Vec{X: 80, Y: -35, Z: 20}
	result := mustRun(t, table, b)
	rolling := findSegmentAfter(t, result, 0, Roll)
	expected := b.Vel.Scale(5./7).AddScaled(b.Spin.Cross(geom.Vec{Z: 1}), 2*poolRadius/7)
	expectNear(t, "error of the rolling velocity", rolling.Vel.Sub(expected).Len(), 0, 1e-9)

	midpoint, _ := result.Track(nil, 0).At(rolling.Start / 2)
	onParabola := b.Pos.AddScaled(b.Vel.Scale(3).Add(expected), rolling.Start/8)
	expectNear(t, "distance from the parabola", midpoint.Pos.Sub(onParabola).Len(), 0, 1e-9)
}

func TestRollingDurationAndDistance(t *testing.T) { // TP B.2
	table := newLargeTable(t, setClothFriction(0.2, 0.01))
	result := mustRun(t, table, newMovingBall(table, 50, 1, 1))
	expectNear(t, "time", result.Duration, 10.194, 1e-3)
	expectNear(t, "distance", result.Balls[0].Pos.X-50, 5.0968, 1e-3)
}

func TestHitSpinIsProportionalToTipOffset(t *testing.T) { // TP 4.2, A.12
	table := newLargeTable(t, disableSquirt)
	for _, top := range []float64{-0.5, -0.1, 0.25, 0.4} {
		s := findSegmentAfter(t, mustStrike(t, table, Shot{Speed: 2, Top: top}, table.Rest(50, 50)), 0, Strike)
		expectNear(t, "ratio of spin to natural roll", poolRadius*s.Spin.Y/s.Vel.X, 2.5*top, 1e-9)
		if isRolling := s.Motion == Rolling; isRolling != (top == 0.4) {
			t.Errorf("top %v: got rolling = %v, expected rolling only at 0.4", top, isRolling)
		}
	}
}

func TestHitAtCentreExceedsCueSpeed(t *testing.T) { // TP A.30
	for restitution, expected := range map[float64]float64{0.73: 1.3148, 1: 1.52} {
		table := newLargeTable(t, func(p *Params) { p.TipRestitution, p.CueMass = restitution, 0.170*19/6 })
		expectNear(t, "speed ratio", findSegmentAfter(t, mustStrike(t, table, Shot{Speed: 1}, table.Rest(50, 50)), 0, Strike).Vel.X, expected, 1e-4)
	}
}

func TestCheckShotRejectsOffsetBeyondMiscueLimit(t *testing.T) { // TP 2.1
	table := newLargeTable(t, func(p *Params) { p.TipFriction = 0.6 })
	for offset, isValid := range map[float64]bool{0.5135: true, 0.5145: true, 0.5155: false} {
		if err := table.CheckShot(Shot{Speed: 1, Side: 0.6 * offset, Top: -0.8 * offset}); (err == nil) != isValid {
			t.Errorf("at %v radii: %v", offset, err)
		}
	}
}

func TestSquirtOpposesTipOffsetAtAnySpeed(t *testing.T) { // TP A.31
	for ratio, expected := range map[float64]float64{30: 1.886, 20: 2.709} {
		table := newLargeTable(t, func(p *Params) { p.EndMass = 0.170 / ratio })
		for _, shot := range []Shot{{Speed: 0.5, Side: 0.5}, {Speed: 5, Side: 0.5}, {Speed: 2, Side: -0.5}} {
			heading := findSegmentAfter(t, mustStrike(t, table, shot, table.Rest(50, 50)), 0, Strike).Vel.Heading()
			expectNear(t, "squirt", heading, math.Copysign(expected, shot.Side), 0.005)
		}
	}
}

func TestMasseHeadingMatchesCoriolisAimPoint(t *testing.T) { // Coriolis; TP A.19
	for _, slate := range []float64{0, 0.6} {
		table := newLargeTable(t, func(p *Params) { p.EndMass, p.SlateRestitution = 0, slate })
		result := mustStrike(t, table, Shot{Speed: 2, Elevation: 60, Side: 0.3, Top: -0.3}, table.Rest(50, 50))
		track := result.Track(nil, 0)
		expectNear(t, "rolling heading", track[len(track)-2].Vel.Heading(), -52.41, 0.01)
	}
}

func TestStunShotSeparatesAtRightAngleWhenIdeal(t *testing.T) { // TP 3.1, 3.2
	for _, degrees := range []float64{5, 30, 55, 80} {
		result := simulateCut(t, newLargeTable(t, setIdealBallContact), degrees, 2, 0, 0)
		cue, object := findSegmentAfter(t, result, 0, BallHit).Vel, findSegmentAfter(t, result, 1, BallHit).Vel
		sin, cos := geom.SinCosDegrees(degrees)
		expectNear(t, "angle", object.Heading()-cue.Heading(), 90, 1e-6)
		expectNear(t, "cue ball's speed", cue.Len(), 2*sin, 1e-9)
		expectNear(t, "object ball's speed", object.Len(), 2*cos, 1e-9)
	}
}

func TestStunShotSeparatesBelowRightAngleWithLosses(t *testing.T) { // TP A.5
	result := simulateCut(t, newLargeTable(t, setBallContact(0.94, Constant(0.06))), 30, 2, 0, 0)
	expectNear(t, "angle", findSegmentAfter(t, result, 1, BallHit).Vel.Heading()-findSegmentAfter(t, result, 0, BallHit).Vel.Heading(), 83.26, 0.02)
}

func TestDeflectionOfRollingBallIsAboutThirtyDegrees(t *testing.T) { // TP 3.3
	measureDeflection := func(degrees float64) float64 {
		return -findSegmentAfter(t, simulateCut(t, newLargeTable(t, setIdealBallContact), degrees, 1, 1, 0), 0, Roll).Vel.Heading()
	}
	expectNear(t, "half ball", measureDeflection(30), 33.670, 0.01)
	expectNear(t, "quarter ball", measureDeflection(geom.ToDegrees(math.Asin(0.75))), 27.27, 0.01)
	expectNear(t, "three-quarter ball", measureDeflection(geom.ToDegrees(math.Asin(0.25))), 27.63, 0.01)
	peak := measureDeflection(28.13)
	expectNear(t, "peak", peak, 33.749, 0.01)
	if measureDeflection(28) > peak || measureDeflection(28.3) > peak {
		t.Error("the peak is not at a cut of 28.13°")
	}
}

func TestDeflectionAtHalfBallIncreasesWithFriction(t *testing.T) { // TP A.6
	result := simulateCut(t, newLargeTable(t, setBallContact(0.94, Constant(0.06))), 30, 1, 1, 0)
	expectNear(t, "deflection", -findSegmentAfter(t, result, 0, Roll).Vel.Heading(), 34.03, 0.02)
}

func TestFullHitFollowsOrDrawsAtTwoSeventhsSpeed(t *testing.T) { // TP A.16
	for _, roll := range []float64{1, -1} {
		result := simulateCut(t, newLargeTable(t, setIdealBallContact), 0, 1, roll, 0)
		expectNear(t, "cue ball", findSegmentAfter(t, result, 0, Roll).Vel.X, roll*2/7, 1e-9)
		expectNear(t, "object ball", findSegmentAfter(t, result, 1, Roll).Vel.X, 5./7, 1e-9)
	}
}

func TestThrowAtSmallCutIsIndependentOfSpeed(t *testing.T) { // TP A.14
	for _, speed := range []float64{0.3, 1, 3} {
		expectNear(t, "elastic throw", measureThrow(t, newLargeTable(t, setBallContact(1, marlowFrictionCurve)), 10, speed, 0, 0), 1.443, 0.005)
		expectNear(t, "inelastic throw", measureThrow(t, newLargeTable(t, setBallContact(0.95, marlowFrictionCurve)), 10, speed, 0, 0), 1.480, 0.005)
	}
}

func findMaxThrow(t *testing.T, table *Table, speed float64) (maxThrow, cutAngle float64) {
	t.Helper()
	for degrees := 5.0; degrees < 70; degrees += 0.1 {
		if angle := measureThrow(t, table, degrees, speed, 0, 0); angle > maxThrow {
			maxThrow, cutAngle = angle, degrees
		}
	}
	return maxThrow, cutAngle
}

func TestThrowMaximumDecreasesWithSpeed(t *testing.T) { // TP A.14
	table := newLargeTable(t, setBallContact(1, marlowFrictionCurve))
	for _, expected := range []struct{ speed, throw, cut float64 }{{0.447, 5.30, 33}, {1.341, 3.87, 25}, {3.129, 2.69, 18}} {
		maxThrow, cutAngle := findMaxThrow(t, table, expected.speed)
		expectNear(t, "maximum throw", maxThrow, expected.throw, 0.05)
		expectNear(t, "cut angle of the maximum throw", cutAngle, expected.cut, 1)
	}
}

func TestThrowIsSmallerWithFollowOrDraw(t *testing.T) { // TP A.14
	for roll, expected := range map[float64]float64{0: 3.55, 1: 1.00, -1: 1.00} {
		expectNear(t, "throw", measureThrow(t, newLargeTable(t, setBallContact(1, marlowFrictionCurve)), 30, 1.341, roll, 0), expected, 0.02)
	}
}

func TestThrowIsZeroWithGearingEnglish(t *testing.T) { // TP A.26
	for _, degrees := range []float64{10, 30, 60} {
		side := 2 * geom.NewDirection(degrees).Y / poolRadius
		expectNear(t, "throw", measureThrow(t, newLargeTable(t, setBallContact(0.9, Constant(0.2))), degrees, 2, 0, side), 0, 1e-6)
	}
}

func TestSpinTransferIsAtMostFiveFourteenths(t *testing.T) { // TP A.27
	measureSpinTransfer := func(spin float64) float64 {
		return -findSegmentAfter(t, simulateCut(t, newLargeTable(t, setBallContact(0.95, marlowFrictionCurve)), 0, 1, 0, spin), 1, BallHit).Spin.Z / spin
	}
	expectNear(t, "fraction transferred at 3 rad/s", measureSpinTransfer(3), 5./14, 1e-9)
	if fraction := measureSpinTransfer(60); fraction >= 5./14 || fraction <= 0 {
		t.Errorf("fraction transferred at 60 rad/s: got %v, expected between 0 and 5/14", fraction)
	}
}

func TestContactIslandReversesBallThatHitsFrozenPair(t *testing.T) { // TP B.29
	table := newLargeTable(t, setIdealBallContact)
	for _, speed := range []float64{0.05, 1, 8} {
		result := mustRun(t, table, newMovingBall(table, 50, speed, 0), table.Rest(50+2*poolRadius, 50), table.Rest(50+4*poolRadius, 50))
		for ball, expected := range []float64{-0.071, 0.076, 0.995} {
			expectNear(t, "speed", findSegmentAfter(t, result, ball, BallHit).Vel.X/speed, expected, 0.002)
		}
	}
}
