package eval

import (
	"math"

	"github.com/baize-billiards/baize/geom"
)

// computeRamp returns 0 at x = from and 1 at x = to, linear between them and clamped outside.
func computeRamp(x, from, to float64) float64 { return geom.Clamp((x-from)/(to-from), 0, 1) }

// computeUnionProbability returns the probability of at least one of two independent events with probabilities p and q.
func computeUnionProbability(p, q float64) float64 { return geom.InterpolateLinearly(p, 1, q) }

func computeLogistic(x float64) float64 { return 1 / (1 + geom.Exp(-x)) }

// computeNormalCoverage returns P(|Z| < z) for a standard normal Z, which is erf(z/√2) (Abramowitz and Stegun 7.1.27).
func computeNormalCoverage(z float64) float64 {
	x := z / math.Sqrt2
	sum := 1 + geom.Mul(x, 0.278393+geom.Mul(x, 0.230389+geom.Mul(x, 0.000972+geom.Mul(x, 0.078108))))
	return 1 - 1/geom.Square(geom.Square(sum))
}
