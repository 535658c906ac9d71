package geom

import "math"

// Point is a position or a direction in a plane.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// ToPoint returns v without its Z.
func (v Vec) ToPoint() Point { return Point{v.X, v.Y} }

// ToVec returns p as a vector with Z = 0.
func (p Point) ToVec() Vec { return Vec{X: p.X, Y: p.Y} }

// Add returns p+q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p-q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Scale returns s*p.
func (p Point) Scale(s float64) Point { return Point{Mul(p.X, s), Mul(p.Y, s)} }

// AddScaled returns p+s*q.
func (p Point) AddScaled(q Point, s float64) Point {
	return Point{p.X + Mul(q.X, s), p.Y + Mul(q.Y, s)}
}

// Dot returns the scalar product of p and q.
func (p Point) Dot(q Point) float64 { return Mul(p.X, q.X) + Mul(p.Y, q.Y) }

// Cross returns the z component of the vector product of p and q. It is positive if q points to the left of p.
func (p Point) Cross(q Point) float64 { return Mul(p.X, q.Y) - Mul(p.Y, q.X) }

// Left returns p rotated 90° from +x toward +y.
func (p Point) Left() Point { return Point{-p.Y, p.X} }

// Len2 returns the square of p's length.
func (p Point) Len2() float64 { return p.Dot(p) }

// Len returns p's length.
func (p Point) Len() float64 { return math.Sqrt(p.Dot(p)) }

// Heading returns p's direction in degrees from +x toward +y, from -180 to 180.
func (p Point) Heading() float64 { return p.ToVec().Heading() }

// RotateBy returns p rotated from +x toward +y by the angle with the given cosine and sine.
func (p Point) RotateBy(cos, sin float64) Point {
	return Point{}.AddScaled(p, cos).AddScaled(p.Left(), sin)
}

// ComputeDirectionTo returns the unit vector and the distance from p to q. It adds 1e-12 to the distance, so equal points give the zero
// vector without a branch.
func (p Point) ComputeDirectionTo(q Point) (direction Point, distance float64) {
	offset := q.Sub(p)
	distance = offset.Len() + 1e-12
	return Point{}.AddScaled(offset, 1/distance), distance
}
