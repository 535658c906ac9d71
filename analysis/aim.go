package analysis

import (
	"math"
	"slices"

	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/physics"
)

// AimSolution is the last iterate of SolveAim.
type AimSolution struct {
	Aim      float64 // degrees
	Residual float64 // measured at Aim
	Slope    float64 // change in Residual per degree of aim
}

// SolveAim uses the secant method to find an aim near initialAim at which measureResidual is within tolerance of zero. initialSlope is an
// estimate of AimSolution.Slope, or 0 if there is none. The last call of measureResidual is at the aim returned. ok is false if a
// measurement fails or the iteration does not converge.
func SolveAim(initialAim, initialSlope, tolerance float64, measureResidual func(aim float64) (residual float64, ok bool)) (solution AimSolution, ok bool) {
	const finiteDifferenceStep, maxIterations = 0.03, 6 // step in degrees
	aim, solution := initialAim, AimSolution{Slope: initialSlope}
	for iteration := range maxIterations {
		residual, ok := measureResidual(aim)
		if !ok {
			break
		}
		if iteration > 0 && residual != solution.Residual {
			solution.Slope = (residual - solution.Residual) / (aim - solution.Aim)
		}
		switch solution.Aim, solution.Residual = aim, residual; {
		case solution.Slope == 0:
			aim += finiteDifferenceStep
		case math.Abs(residual) < tolerance:
			return solution, true
		default:
			aim -= residual / solution.Slope
		}
	}
	return solution, false
}

// RotateAim returns shot with its aim rotated to the left by degrees.
func RotateAim(shot physics.Shot, degrees float64) physics.Shot {
	shot.Aim += degrees
	return shot
}

// CompensateSquirt returns shot aimed so that the cue ball starts along the same line as with reference.
func CompensateSquirt(table *physics.Table, shot, reference physics.Shot) physics.Shot {
	shot.Aim = reference.Aim + (ComputeSquirtAngle(table, reference.Side) - ComputeSquirtAngle(table, shot.Side))
	return shot
}

// ComputeHitHalfAngle returns the largest angle, in degrees, by which a ball's path can deviate and still hit a ball at displacement.
func ComputeHitHalfAngle(table *physics.Table, displacement geom.Vec) float64 {
	return geom.ToDegrees(geom.Asin(min(2*table.BallRadius/displacement.Len(), 1)))
}

// AimInterval is a contiguous range of aims, in degrees. It is not wrapped, so it is comparable with the aim that it was measured around.
type AimInterval struct{ From, To float64 }

// ComputeCentre returns the aim with the largest margin for error.
func (i AimInterval) ComputeCentre() float64 { return geom.Mul(0.5, i.From+i.To) }

// minAimStep is the resolution of FindAimInterval and FindNearestAim, in degrees. A player cannot hit a narrower interval.
const minAimStep = 0.02

// FindAimInterval returns the interval around shot.Aim in which succeeds is true. It must be true for shot.
func FindAimInterval(shot physics.Shot, succeeds func(physics.Shot) bool) AimInterval {
	const maxAngle, stepGrowth, bisectionCount = 90, 1.15, 8
	findBound := func(sign float64) float64 {
		inside, outside := 0.0, minAimStep
		for outside < maxAngle && succeeds(RotateAim(shot, geom.Mul(sign, outside))) {
			inside, outside = outside, max(outside+minAimStep, geom.Mul(outside, stepGrowth))
		}
		for range bisectionCount {
			if middle := geom.Mul(0.5, inside+outside); succeeds(RotateAim(shot, geom.Mul(sign, middle))) {
				inside = middle
			} else {
				outside = middle
			}
		}
		return shot.Aim + geom.Mul(sign, inside)
	}
	return AimInterval{findBound(-1), findBound(1)}
}

// OutcomeInterval is an AimInterval in which every aim has Outcome.
type OutcomeInterval[T comparable] struct {
	AimInterval
	Outcome T
}

// ScanAimIntervals samples aims up to maxAngle degrees to both sides of aim, and returns an interval for each run of samples that share
// one of listOutcomes' results. The step starts at minStep degrees and grows with the distance from aim. Each interval extends half of
// minStep beyond its outermost samples.
func ScanAimIntervals[T comparable](aim, minStep, maxAngle float64, listOutcomes func(aim float64) []T) (intervals []OutcomeInterval[T]) {
	const stepGrowth = 0.04
	aims := []float64{aim}
	for angle := minStep; angle < maxAngle; angle += minStep + geom.Mul(stepGrowth, angle) {
		aims = append(aims, aim+angle, aim-angle)
	}
	slices.Sort(aims)
	padding := geom.Mul(0.5, minStep)
	for i, sampleAim := range aims {
		for _, outcome := range listOutcomes(sampleAim) {
			// A single sample without the outcome does not split an interval.
			isContinued := func(interval OutcomeInterval[T]) bool {
				return interval.Outcome == outcome && interval.To > aims[max(i-2, 0)]
			}
			if index := slices.IndexFunc(intervals, isContinued); index >= 0 {
				intervals[index].To = sampleAim + padding
			} else {
				intervals = append(intervals, OutcomeInterval[T]{AimInterval{sampleAim - padding, sampleAim + padding}, outcome})
			}
		}
	}
	return intervals
}
