package physics

import (
	"math"

	"github.com/baize-billiards/baize/geom"
)

// Times of impact are found by conservative advancement. The distance between two convex shapes is at least their gap along any fixed
// direction, and along the current line of nearest points that gap is quadratic in time. A step to its root therefore cannot skip a
// contact, and repeated steps converge on the first contact as fast as Newton's method. No quartic is solved.

const (
	// contactTolerance is the largest gap that counts as contact, in m.
	contactTolerance = 1e-9
	// penetrationSlop is how far surfaces that accelerate together from rest may overlap before they collide, in m. It gives the collision a
	// nonzero speed, which distinguishes it from a grazing pass.
	penetrationSlop = 1e-10
)

// computeSafeTimeStep returns a lower bound on the time until gap closes, given its rate and acceleration along the current normal. It
// returns 0 if the surfaces are in contact and approaching.
func computeSafeTimeStep(gap, rate, acceleration float64) float64 {
	if gap > contactTolerance {
		return geom.ComputeTimeToZero(gap, rate, acceleration)
	}
	if rate < -speedEpsilon {
		return 0
	}
	if acceleration >= 0 {
		return geom.Never
	}
	rate = max(rate, 0)
	// An overlap that opens collides again when the gap returns to zero, so overlaps do not accumulate.
	returnSpeed := math.Sqrt(max(geom.Square(rate)-geom.Mul(2*acceleration, gap), -2*acceleration*penetrationSlop))
	return (rate + returnSpeed) / -acceleration
}

// computeTimeOfImpact returns the first time at which the point p is within distance of the origin, or Never if that is not before
// maxTime.
func computeTimeOfImpact(p *kinematics, distance, maxTime float64) float64 {
	if isLaterallySeparated(p, distance, maxTime) {
		return geom.Never
	}
	position, velocity := p.position, p.velocity
	for t := 0.0; ; {
		// Gap, rate and acceleration are all scaled by length, which saves divisions and does not change the root.
		rate, acceleration := position.Dot(velocity), position.Dot(p.acceleration)
		if rate >= 0 && acceleration >= 0 {
			return geom.Never
		}
		length := position.Len()
		var dt float64
		if gap := length - distance; gap > contactTolerance {
			dt = geom.ComputeTimeToZero(geom.Mul(gap, length), rate, acceleration)
		} else if dt = computeSafeTimeStep(gap, rate/length, acceleration/length); dt == 0 {
			return t
		}
		if t = advanceTime(t, dt); !(t < maxTime) {
			return geom.Never
		}
		position, velocity = p.computePosition(t), p.computeVelocity(t)
	}
}

// isLaterallySeparated reports whether p stays more than distance to one side of the origin until maxTime. The offset perpendicular to the
// initial velocity is monotonic, so testing both ends is sufficient. This rejects, without a square root, most pairs whose bounding boxes
// overlap.
func isLaterallySeparated(p *kinematics, distance, maxTime float64) bool {
	projectLaterally := func(v geom.Vec) float64 { return geom.Mul(p.velocity.X, v.Y) - geom.Mul(p.velocity.Y, v.X) }
	startOffset := projectLaterally(p.position)
	endOffset := startOffset + geom.Mul(projectLaterally(p.acceleration), 0.5*maxTime*maxTime)
	minOffsetSquared := geom.Square(distance+contactTolerance) * (geom.Square(p.velocity.X) + geom.Square(p.velocity.Y))
	return startOffset*startOffset > minOffsetSquared && startOffset*endOffset > 0 && endOffset*endOffset > minOffsetSquared
}

// computeWallTimeOfImpact returns the first time from start at which a ball with motion p touches w, or Never if that is not before
// maxTime.
func (t *Table) computeWallTimeOfImpact(p *kinematics, w *wall, start, maxTime float64) float64 {
	for time := start; time < maxTime; {
		normal, gap := t.computeWallSeparation(w, p.computePosition(time))
		dt := computeSafeTimeStep(gap, normal.Dot(p.computeVelocity(time)), normal.Dot(p.acceleration))
		if dt == 0 {
			return time
		}
		time = advanceTime(time, dt)
	}
	return geom.Never
}

// advanceTime returns t+dt plus about one ulp of t, so that time increases even if dt is lost in rounding.
func advanceTime(t, dt float64) float64 { return t + dt + geom.Mul(t, 0x1p-52) }
