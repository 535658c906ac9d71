package arcade

import (
	"math"

	"github.com/baize-billiards/baize/geom"
)

// body is a rigid circle or rectangle in the plane z = 0. The zero value has infinite mass and represents a wall.
type body struct {
	position, velocity geom.Point
	axis               geom.Point // the unit vector along its width
	spin               float64    // rad/s, counter-clockwise
	deltaAngle         float64    // radians since the start of the tick

	radius                      float64 // of the bounding circle
	halfWidth, halfHeight       float64 // 0 for a circle
	inverseMass, inverseInertia float64

	hasHitGround, hasHitShield bool // once set, never cleared
}

// Every block has a density of 1, so its mass is its area.

func newCircle(area float64) body {
	radius := math.Sqrt(area / math.Pi)
	return body{axis: geom.Point{X: 1}, radius: radius, inverseMass: 1 / area, inverseInertia: 2 / (area * radius * radius)}
}

// newRectangle returns a rectangle with the given area and ratio of width to height.
func newRectangle(area, aspectRatio float64) body {
	halfSize := geom.Point{X: math.Sqrt(area*aspectRatio) / 2, Y: math.Sqrt(area/aspectRatio) / 2}
	return body{
		axis: geom.Point{X: 1}, radius: halfSize.Len(), halfWidth: halfSize.X, halfHeight: halfSize.Y,
		inverseMass: 1 / area, inverseInertia: 3 / (area * halfSize.Len2()),
	}
}

func (b *body) isCircle() bool { return b.halfWidth == 0 }

// transformToWorld converts the body-local point (x, y) to world coordinates.
func (b *body) transformToWorld(x, y float64) geom.Point {
	return b.position.AddScaled(b.axis, x).AddScaled(b.axis.Left(), y)
}

// computeExtent returns the body's half-extent along a unit direction.
func (b *body) computeExtent(direction geom.Point) float64 {
	if b.isCircle() {
		return b.radius
	}
	return geom.Mul(b.halfWidth, math.Abs(b.axis.Dot(direction))) + geom.Mul(b.halfHeight, math.Abs(b.axis.Cross(direction)))
}

// computeMaxPointSpeed returns an upper bound on the speed of any point of the body's outline.
func (b *body) computeMaxPointSpeed() float64 {
	speed := b.velocity.Len()
	if b.isCircle() {
		return speed
	}
	return speed + geom.Mul(math.Abs(b.spin), b.radius)
}

// integratePosition advances position and orientation by one substep.
func (b *body) integratePosition() {
	b.position = b.position.AddScaled(b.velocity, substepDuration)
	if b.isCircle() {
		return
	}
	angle := geom.Mul(b.spin, substepDuration)
	b.deltaAngle += angle
	axis := b.axis.AddScaled(b.axis.Left(), angle)
	// One Newton step for 1/√x near 1 renormalises the axis.
	b.axis = axis.Scale(1.5 - geom.Mul(0.5, axis.Len2()))
}

// clampLength returns v, scaled down to maxLength if it is longer.
func clampLength(v geom.Point, maxLength float64) geom.Point {
	if lengthSquared := v.Len2(); lengthSquared > maxLength*maxLength {
		return v.Scale(maxLength / math.Sqrt(lengthSquared))
	}
	return v
}
