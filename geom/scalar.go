package geom

import "math"

// Clamp returns x limited to the range from low to high. It is faster than min and max, which also order NaNs and signed zeros.
func Clamp(x, low, high float64) float64 {
	switch {
	case x < low:
		return low
	case x > high:
		return high
	}
	return x
}

// InterpolateLinearly returns the linear function of t that is a at 0 and b at 1.
func InterpolateLinearly(a, b, t float64) float64 { return a + Mul(b-a, t) }

// ComputeSineFromCosine returns the non-negative sine of the angle whose cosine is cos.
func ComputeSineFromCosine(cos float64) float64 { return math.Sqrt(max(1-Square(cos), 0)) }
