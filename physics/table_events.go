package physics

import (
	"math"

	"github.com/baize-billiards/baize/geom"
)

// interval is a closed range of one coordinate.
type interval struct{ low, high float64 }

func computeSweptInterval(position, velocity, acceleration, dt float64) interval {
	endVelocity := velocity + geom.Mul(acceleration, dt)
	end := position + geom.Mul(0.5*(velocity+endVelocity), dt)
	swept := interval{min(position, end), max(position, end)}
	// A rolling ball's final velocity is zero up to rounding error, which must not count as a reversal.
	if velocity*endVelocity < -1e-14 {
		extremum := position - geom.Square(velocity)/(2*acceleration)
		swept = interval{min(swept.low, extremum), max(swept.high, extremum)}
	}
	return swept
}

func (p *kinematics) computeSweptIntervals(dt float64) (x, y interval) {
	return computeSweptInterval(p.position.X, p.velocity.X, p.acceleration.X, dt),
		computeSweptInterval(p.position.Y, p.velocity.Y, p.acceleration.Y, dt)
}

// computeBallAABB returns the bounding box of a ball whose centre stays within x and y.
func (t *Table) computeBallAABB(x, y interval) packedAABB {
	r := t.BallRadius + contactTolerance
	return t.grid.packAABB(x.low-r, y.low-r, x.high+r, y.high+r)
}

// scheduleTableEvent replaces b.soloEvent with b's first cushion, pocket or off-table event, if that is earlier, and returns the box that
// b sweeps until soloEvent. Most balls stay in the interior or exit it at a straight nose, which needs only a test against the interior's
// four sides.
func (t *Table) scheduleTableEvent(b *body, buffer *[MaxBalls]uint8) packedAABB {
	r := t.BallRadius
	x, y := b.computeSweptIntervals(b.soloEvent.time - b.time)
	start, side := geom.Never, 0
	testSide := func(candidate int, gap, rate, acceleration float64) {
		if dt := computeSafeTimeStep(gap, rate, acceleration); dt < start {
			start, side = dt, candidate
		}
	}
	const tolerance = contactTolerance / 2 // after a rebound, a ball is on the interior's boundary up to rounding error
	if y.low < r-tolerance {
		testSide(rightSide, b.position.Y-r, b.velocity.Y, b.acceleration.Y)
	}
	if x.high > t.Length-r+tolerance {
		testSide(footSide, t.Length-r-b.position.X, -b.velocity.X, -b.acceleration.X)
	}
	if y.high > t.Width-r+tolerance {
		testSide(leftSide, t.Width-r-b.position.Y, -b.velocity.Y, -b.acceleration.Y)
	}
	if x.low < r-tolerance {
		testSide(headSide, b.position.X-r, b.velocity.X, b.acceleration.X)
	}
	switch {
	case !t.isInInterior(b.position, contactTolerance):
		t.scheduleEdgeEvent(b, 0, buffer)
	case b.time+start >= b.soloEvent.time:
		return t.computeBallAABB(x, y)
	default:
		position := b.computePosition(start)
		if wallIndex := t.findNoseWall(side, position); wallIndex >= 0 && position.Z <= t.NoseHeight {
			b.soloEvent = scheduledEvent{b.time + start, CushionHit, uint8(wallIndex)}
		} else {
			t.scheduleEdgeEvent(b, start, buffer)
		}
	}
	return t.computeBallAABB(b.computeSweptIntervals(b.soloEvent.time - b.time))
}

// scheduleEdgeEvent is the general case of scheduleTableEvent. It tests the walls, the holes and the rail tops, from start seconds after
// b.time.
func (t *Table) scheduleEdgeEvent(b *body, start float64, buffer *[MaxBalls]uint8) {
	maxTime := b.soloEvent.time - b.time
	scheduleIfEarlier := func(dt float64, kind EventKind, targetIndex uint8) {
		if dt < maxTime {
			maxTime, b.soloEvent = dt, scheduledEvent{b.time + dt, kind, targetIndex}
		}
	}
	startState := b.extrapolateState(start)
	swept := t.computeBallAABB(startState.computeSweptIntervals(maxTime - start))
	riseTime, fallTime := t.computeTimesAboveRails(b)
	if fallTime >= 0 && t.isOverRail(b.computePosition(fallTime)) {
		scheduleIfEarlier(fallTime, Leave, 0)
	}
	for _, i := range swept.findOverlaps(t.holeBoxes, buffer) {
		pocket := &t.Pockets[i]
		offset := b.position.Flat().Sub(pocket.Hole)
		if b.motion != Flying {
			scheduleIfEarlier(computeTimeOfImpact(&kinematics{offset, b.velocity, b.acceleration}, pocket.Radius, maxTime), Drop, i)
			continue
		}
		// A flying ball is pocketed unless it is above the rails when it reaches the back of the hole.
		enter, exit, ok := geom.IntersectSphere(offset, b.velocity.Flat(), pocket.Radius)
		if !ok || exit <= 0 || riseTime <= exit && exit < fallTime {
			continue
		}
		if exit >= fallTime {
			enter = max(enter, fallTime)
		}
		scheduleIfEarlier(max(enter, 0), Drop, i)
	}
	for _, i := range swept.findOverlaps(t.wallBoxes, buffer) {
		scheduleIfEarlier(t.computeWallTimeOfImpact(&b.kinematics, &t.walls[i], start, maxTime), CushionHit, i)
	}
}

// computeTimesAboveRails returns the interval, in s after b.time, in which b's lowest point is higher than the rails. Both times are
// negative if there is no such interval in the future.
func (t *Table) computeTimesAboveRails(b *body) (riseTime, fallTime float64) {
	// The margin orders the Leave event before the collision when a ball lands exactly on a rail's edge.
	height := b.position.Z - t.BallRadius - t.NoseHeight - 2*contactTolerance
	discriminant := geom.Square(b.velocity.Z) + geom.Mul(2*Gravity, height)
	if discriminant <= 0 {
		return -1, -1
	}
	speed := math.Sqrt(discriminant)
	return (b.velocity.Z - speed) / Gravity, (b.velocity.Z + speed) / Gravity
}
