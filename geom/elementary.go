package geom

import "math"

// The math package's versions of these functions differ between processors in their last bits.
// These reduce the argument and sum a Taylor series, and are good to a few units in the last place.

// ToRadians converts an angle from degrees to radians.
func ToRadians(degrees float64) float64 { return Mul(degrees, math.Pi/180) }

// ToDegrees converts an angle from radians to degrees.
func ToDegrees(radians float64) float64 { return Mul(radians, 180/math.Pi) }

// evaluateCubic returns c0 + c1*x + c2*x² + c3*x³. Series are summed in groups of four terms (Estrin's scheme), which the processor can
// evaluate in parallel.
func evaluateCubic(x, c0, c1, c2, c3 float64) float64 {
	return c0 + float64(c1*x) + float64(float64(x*x)*(c2+float64(c3*x)))
}

// SinCosDegrees returns the sine and cosine of an angle in degrees, exactly at each right angle.
func SinCosDegrees(degrees float64) (sin, cos float64) {
	if math.Abs(degrees) > 720 {
		degrees = math.Mod(degrees, 360)
	}
	quadrant := math.RoundToEven(degrees / 90)
	x := ToRadians(degrees - Mul(quadrant, 90))
	x2 := Square(x)
	x8 := Square(Square(x2))
	sin = Mul(x, evaluateCubic(x2, 1, -1./6, 1./120, -1./5040)+
		Mul(x8, evaluateCubic(x2, 1./362880, -1./39916800, 1./6227020800, -1./1307674368000)))
	cos = 1 + Mul(x2, evaluateCubic(x2, -1./2, 1./24, -1./720, 1./40320)+
		Mul(x8, evaluateCubic(x2, -1./3628800, 1./479001600, -1./87178291200, 1./20922789888000)))
	// Subtracting from zero, unlike negating, never gives -0.
	switch int(quadrant) & 3 {
	case 1:
		return cos, 0 - sin
	case 2:
		return 0 - sin, -cos
	case 3:
		return -cos, sin
	}
	return sin, cos
}

// evaluateOddSeries returns x(1 + y/3 + y²/5 + …), for |y| up to 0.04: atan x when y = -x², atanh x when y = x².
func evaluateOddSeries(x, y float64) float64 {
	y4 := Square(Square(y))
	tail := evaluateCubic(y, 1./9, 1./11, 1./13, 1./15) + Mul(y4, evaluateCubic(y, 1./17, 1./19, 1./21, 1./23))
	return Mul(x, evaluateCubic(y, 1, 1./3, 1./5, 1./7)+Mul(y4, tail))
}

// Atan2 returns the angle of the point (x, y) in radians, from -π to π.
func Atan2(y, x float64) float64 {
	absY, absX := math.Abs(y), math.Abs(x)
	if absY == 0 && absX == 0 {
		return 0
	}
	tan := min(absY, absX) / max(absY, absX)
	for range 2 {
		tan /= 1 + math.Sqrt(1+Square(tan)) // halves the angle
	}
	angle := Mul(4, evaluateOddSeries(tan, -Square(tan)))
	if absY > absX {
		angle = math.Pi/2 - angle
	}
	if x < 0 {
		angle = math.Pi - angle
	}
	return math.Copysign(angle, y)
}

// Asin returns the angle in radians whose sine is x, for x from -1 to 1.
func Asin(x float64) float64 { return Atan2(x, math.Sqrt((1-x)*(1+x))) }

// Exp returns e to the power x. It is 0 below -708 and +Inf above 709.
func Exp(x float64) float64 {
	const ln2High = 0x1.62e42feep-1 // ln 2 truncated so that its product with exponent is exact
	switch {
	case x < -708:
		return 0
	case x > 709:
		return math.Inf(1)
	}
	exponent := math.RoundToEven(x * math.Log2E)
	r := x - Mul(exponent, ln2High) - Mul(exponent, math.Ln2-ln2High)
	r4 := Square(Square(r))
	lowTerms := evaluateCubic(r, 1, 1./2, 1./6, 1./24) + Mul(r4, evaluateCubic(r, 1./120, 1./720, 1./5040, 1./40320))
	highTerms := evaluateCubic(r, 1./362880, 1./3628800, 1./39916800, 1./479001600)
	sum := 1 + Mul(r, lowTerms+Mul(Square(r4), highTerms))
	return Mul(sum, math.Float64frombits(uint64(int64(exponent)+1023)<<52))
}

// Log returns the natural logarithm of x, which must be finite and positive.
func Log(x float64) float64 {
	fraction, exponent := math.Frexp(x)
	if fraction < math.Sqrt2/2 {
		fraction, exponent = Mul(fraction, 2), exponent-1
	}
	s := (fraction - 1) / (fraction + 1)
	return Mul(float64(exponent), math.Ln2) + Mul(2, evaluateOddSeries(s, Square(s)))
}

// Pow returns x to the power y, for positive x.
func Pow(x, y float64) float64 { return Exp(Mul(y, Log(x))) }
