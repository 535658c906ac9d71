package arcade

import (
	"math"

	"github.com/baize-billiards/baize/geom"
)

// contactPoint is a point at which two bodies touch or are about to.
type contactPoint struct {
	position geom.Point
	normal   geom.Point // from the first body to the second
	gap      float64    // negative where they overlap
}

// findCircleContact returns the closest point between b and the circle with the given centre and radius.
func findCircleContact(b *body, centre geom.Point, radius float64) contactPoint {
	closest, surfaceOffset := b.position, b.radius
	if !b.isCircle() {
		offset := centre.Sub(b.position)
		x, y := offset.Dot(b.axis), b.axis.Cross(offset)
		gapX, gapY := math.Abs(x)-b.halfWidth, math.Abs(y)-b.halfHeight
		if gapX <= 0 && gapY <= 0 { // the centre is inside: use the normal of the nearest side
			if gapX > gapY {
				return contactPoint{centre, b.axis.Scale(math.Copysign(1, x)), gapX - radius}
			}
			return contactPoint{centre, b.axis.Left().Scale(math.Copysign(1, y)), gapY - radius}
		}
		closest, surfaceOffset = b.transformToWorld(geom.Clamp(x, -b.halfWidth, b.halfWidth), geom.Clamp(y, -b.halfHeight, b.halfHeight)), 0
	}
	offset := centre.Sub(closest)
	distance, normal := offset.Len(), geom.Point{Y: 1}
	if distance > 0 {
		normal = offset.Scale(1 / distance)
	}
	return contactPoint{closest.AddScaled(normal, surfaceOffset), normal, distance - surfaceOffset - radius}
}

// collideBlocks adds the contacts between a and b whose gap is less than margin.
func (w *world) collideBlocks(a, b *body, margin float64) {
	if !b.isCircle() {
		a, b = b, a
	}
	if b.isCircle() {
		if point := findCircleContact(a, b.position, b.radius); point.gap < margin {
			w.addContact(a, b, point)
		}
		return
	}
	// Separating axis test: the side with the largest gap is the reference face.
	faceA, faceB := findMaxSeparationFace(a, b), findMaxSeparationFace(b, a)
	if faceB.gap > faceA.gap {
		a, b, faceA = b, a, faceB
	}
	if faceA.gap < margin {
		w.clipIncidentEdge(a, b, faceA, margin)
	}
}

// face is one side of a rectangle.
type face struct {
	normal            geom.Point
	depth, halfLength float64 // from the centre to the side; from the side's midpoint to a corner
	gap               float64 // to the other body, along the normal
}

// selectFace returns the side whose normal is nearest to direction, of the two normal to the width axis (if acrossWidth) or to the height
// axis.
func (b *body) selectFace(direction geom.Point, acrossWidth bool) face {
	f := face{normal: b.axis, depth: b.halfWidth, halfLength: b.halfHeight}
	if !acrossWidth {
		f = face{normal: b.axis.Left(), depth: b.halfHeight, halfLength: b.halfWidth}
	}
	if f.normal.Dot(direction) < 0 {
		f.normal = geom.Point{X: -f.normal.X, Y: -f.normal.Y}
	}
	return f
}

// findMaxSeparationFace returns the side of rectangle a that has the largest gap to rectangle b.
func findMaxSeparationFace(a, b *body) face {
	offset := b.position.Sub(a.position)
	gapX := math.Abs(offset.Dot(a.axis)) - a.halfWidth - b.computeExtent(a.axis)
	gapY := math.Abs(a.axis.Cross(offset)) - a.halfHeight - b.computeExtent(a.axis.Left())
	f := a.selectFace(offset, gapX > gapY)
	f.gap = max(gapX, gapY)
	return f
}

// findIncidentEdge returns the corners of the rectangle's side that is most anti-parallel to normal.
func (b *body) findIncidentEdge(normal geom.Point) [2]geom.Point {
	f := b.selectFace(normal.Scale(-1), math.Abs(b.axis.Dot(normal)) > math.Abs(b.axis.Cross(normal)))
	middle := b.position.AddScaled(f.normal, f.depth)
	return [2]geom.Point{middle.AddScaled(f.normal.Left(), f.halfLength), middle.AddScaled(f.normal.Left(), -f.halfLength)}
}

// clipIncidentEdge clips b's incident edge to a's reference face f, and adds a contact for each end whose gap is less than margin.
func (w *world) clipIncidentEdge(a, b *body, f face, margin float64) {
	edge := b.findIncidentEdge(f.normal)
	from, to := f.normal.Cross(edge[0].Sub(a.position)), f.normal.Cross(edge[1].Sub(a.position))
	if min(from, to) > f.halfLength || max(from, to) < -f.halfLength {
		return
	}
	// The edge is within 45° of the face, so to - from is never 0.
	edgeSlope := edge[1].Sub(edge[0]).Scale(1 / (to - from))
	for _, coordinate := range [2]float64{from, to} {
		point := edge[0].AddScaled(edgeSlope, geom.Clamp(coordinate, -f.halfLength, f.halfLength)-from)
		if gap := point.Sub(a.position).Dot(f.normal) - f.depth; gap < margin {
			w.addContact(a, b, contactPoint{point, f.normal, gap})
		}
	}
}
