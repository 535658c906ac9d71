// Package geom provides vectors, root solvers and elementary functions.
//
// Every result is bit-identical on every processor. Go may fuse x*y+z into one instruction
// with one rounding, and does so on some processors only; an explicit conversion forbids it. The
// functions here round each product, so code that multiplies through them needs no conversions.
// The math package's Sqrt, Abs, Floor and Mod are exact and safe to use beside them.
package geom

import "math"

// Vec is a point or a direction. z is up.
type Vec struct{ X, Y, Z float64 }

// Mul returns a*b, rounded so that it cannot be fused with a following addition.
func Mul(a, b float64) float64 { return float64(a * b) }

// Square returns a*a, rounded so that it cannot be fused with a following addition.
func Square(a float64) float64 { return float64(a * a) }

// Add returns v+w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }

// Sub returns v-w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

// Scale returns s*v.
func (v Vec) Scale(s float64) Vec { return Vec{float64(v.X * s), float64(v.Y * s), float64(v.Z * s)} }

// AddScaled returns v+s*w.
func (v Vec) AddScaled(w Vec, s float64) Vec {
	return Vec{v.X + float64(w.X*s), v.Y + float64(w.Y*s), v.Z + float64(w.Z*s)}
}

// Dot returns the scalar product of v and w.
func (v Vec) Dot(w Vec) float64 { return float64(v.X*w.X) + float64(v.Y*w.Y) + float64(v.Z*w.Z) }

// Cross returns the vector product of v and w.
func (v Vec) Cross(w Vec) Vec {
	return Vec{
		float64(v.Y*w.Z) - float64(v.Z*w.Y),
		float64(v.Z*w.X) - float64(v.X*w.Z),
		float64(v.X*w.Y) - float64(v.Y*w.X),
	}
}

// Left returns ẑ×v: the horizontal component of v, rotated 90° counter-clockwise.
func (v Vec) Left() Vec { return Vec{X: -v.Y, Y: v.X} }

// Flat returns v with Z set to 0.
func (v Vec) Flat() Vec { return Vec{X: v.X, Y: v.Y} }

// Len2 returns the square of v's length.
func (v Vec) Len2() float64 { return v.Dot(v) }

// Len returns v's length.
func (v Vec) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Unit returns v normalised to length 1, or the zero vector if v is zero.
func (v Vec) Unit() Vec {
	length := v.Len()
	if length == 0 {
		return Vec{}
	}
	return v.Scale(1 / length)
}

// Heading returns v's direction in degrees counter-clockwise from +x, from -180 to 180.
func (v Vec) Heading() float64 { return ToDegrees(Atan2(v.Y, v.X)) }

// NewDirection returns the horizontal unit vector at the given degrees counter-clockwise from +x.
func NewDirection(degrees float64) Vec {
	sin, cos := SinCosDegrees(degrees)
	return Vec{X: cos, Y: sin}
}

// NearestOnSegment returns the point of the segment from a to b that is nearest to v.
func (v Vec) NearestOnSegment(a, b Vec) Vec {
	span := b.Sub(a)
	projection := v.Sub(a).Dot(span)
	if projection <= 0 {
		return a
	}
	return a.AddScaled(span, min(projection/span.Len2(), 1))
}
