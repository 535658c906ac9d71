package stepper

import (
	"math"

	"github.com/baize-billiards/baize/geom"
)

// axis is the ball's motion in x or in y. Distances are measured from the start of the path, so rounding error does not accumulate over
// bounces, and a corner is still exact after a million.
type axis struct {
	low, high          float64 // the centre's coordinate when the ball touches each edge
	position           float64
	directionComponent float64 // this axis's component of the unit direction
	firstGap           float64 // from the start to the first edge
	bounceCount        int
}

func newAxis(start, low, high int, direction float64) axis {
	gap := high - start
	if direction < 0 {
		gap = start - low
	}
	return axis{low: float64(low), high: float64(high), position: float64(start), directionComponent: direction, firstGap: float64(gap)}
}

// computeUnfoldedDistance returns the total distance travelled on this axis when the ball reaches the next edge.
func (a *axis) computeUnfoldedDistance() float64 {
	return a.firstGap + geom.Mul(float64(a.bounceCount), a.high-a.low)
}

// computeBounceDistance returns the path length at which the ball reaches the next edge.
func (a *axis) computeBounceDistance() float64 {
	if a.directionComponent == 0 {
		return math.Inf(1)
	}
	return a.computeUnfoldedDistance() / math.Abs(a.directionComponent)
}

// moveTo sets position for the path length distance, which must not exceed that of the next bounce.
func (a *axis) moveTo(distance float64) {
	if a.directionComponent == 0 {
		return
	}
	gap := min(a.computeUnfoldedDistance()-geom.Mul(distance, math.Abs(a.directionComponent)), a.high-a.low)
	if isAtOrBefore(a.computeBounceDistance(), distance) {
		gap = 0
	}
	if a.directionComponent < 0 {
		a.position = a.low + gap
	} else {
		a.position = a.high - gap
	}
}

// reverseDirection records a bounce and returns the event of the edge that was hit.
func (a *axis) reverseDirection(lowEvent, highEvent Event) Event {
	a.bounceCount++
	if a.directionComponent = -a.directionComponent; a.directionComponent > 0 {
		return lowEvent
	}
	return highEvent
}

func (a *axis) computeVelocity(speed float64) float64 {
	if speed == 0 || a.directionComponent == 0 {
		return 0 // never -0, which would be printed with its sign
	}
	return speed * a.directionComponent
}
