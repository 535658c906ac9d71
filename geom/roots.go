package geom

import "math"

// Never is the sentinel time of an event that does not occur. It is finite, so sums with it stay ordered.
const Never = 1e300

// ComputeTimeToZero returns the first t ≥ 0 at which height + rate·t + acceleration·t²/2 crosses zero from above, or Never. height must
// not be negative.
func ComputeTimeToZero(height, rate, acceleration float64) float64 {
	discriminant := float64(rate*rate) - float64(2*acceleration*height)
	// Each branch uses the form of the root that avoids catastrophic cancellation.
	if rate < 0 {
		if discriminant < 0 {
			return Never
		}
		return 2 * height / (math.Sqrt(discriminant) - rate)
	}
	if acceleration >= 0 {
		return Never
	}
	return (rate + math.Sqrt(discriminant)) / -acceleration
}

// IntersectSphere returns the times at which a point with constant velocity, starting at offset from a sphere's centre, enters and exits
// the sphere. Either time may be negative. ok is false if there is no intersection.
func IntersectSphere(offset, velocity Vec, radius float64) (enter, exit float64, ok bool) {
	speedSquared, approach := velocity.Len2(), -offset.Dot(velocity)
	pointPower := offset.Len2() - Square(radius)
	if speedSquared == 0 {
		return -Never, Never, pointPower < 0
	}
	discriminant := Square(approach) - Mul(speedSquared, pointPower)
	if discriminant <= 0 {
		return 0, 0, false
	}
	root := math.Sqrt(discriminant)
	return (approach - root) / speedSquared, (approach + root) / speedSquared, true
}
