package geom

import (
	"math"
	"math/rand/v2"
)

// SampleUniform returns a sample of the uniform distribution on [low, high).
func SampleUniform(r *rand.Rand, low, high float64) float64 {
	return low + Mul(high-low, r.Float64())
}

// SampleNormal returns a sample of the standard normal distribution (Box-Muller transform). Unlike r.NormFloat64, its result is
// bit-identical on every processor.
func SampleNormal(r *rand.Rand) float64 {
	radius := math.Sqrt(-2 * Log(1-SampleUniform(r, 0, 1)))
	return Mul(radius, NewDirection(SampleUniform(r, 0, 360)).X)
}
