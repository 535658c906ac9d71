package physics

import (
	"fmt"
	"slices"
	"strings"

	"github.com/baize-billiards/baize/errcode"
	"github.com/baize-billiards/baize/geom"
)

// PocketID names a pocket, and is its index in Table.Pockets.
type PocketID uint8

// The pockets. Left and right are as seen from the head.
const (
	HeadLeft PocketID = iota
	HeadRight
	SideLeft
	SideRight
	FootLeft
	FootRight
)

var pocketNames = [...]string{"head-left", "head-right", "side-left", "side-right", "foot-left", "foot-right"}

func (id PocketID) String() string { return pocketNames[id] }

// ParsePocket returns the pocket with a name such as "foot-left".
func ParsePocket(name string) (PocketID, error) {
	if i := slices.Index(pocketNames[:], name); i >= 0 {
		return PocketID(i), nil
	}
	return 0, errcode.NewError("physics.unknown_pocket", "unknown pocket %v; the pockets are %v",
		"name", fmt.Sprintf("%.40q", name), "names", strings.Join(pocketNames[:], ", "))
}

// MarshalText returns the pocket's name.
func (id PocketID) MarshalText() ([]byte, error) { return []byte(id.String()), nil }

// UnmarshalText parses a pocket's name.
func (id *PocketID) UnmarshalText(name []byte) (err error) {
	*id, err = ParsePocket(string(name))
	return err
}

// Pocket is one pocket, seen from above. A ball drops when its centre passes over the hole.
type Pocket struct {
	ID     PocketID
	Mouth  geom.Vec    // midway between the jaws
	Axis   geom.Vec    // unit vector from the mouth into the pocket
	Jaws   [2]geom.Vec // where each nose's line meets its facing's, counter-clockwise round the table
	Backs  [2]geom.Vec // where each facing meets the wood
	Hole   geom.Vec    // centre of the circle cut from the slate
	Radius float64     // of the circle at Hole

	jawArcs [2]jawArc
}

// jawArc is a jaw's fillet, tangent to the nose at nosePoint and to the facing at facingPoint.
type jawArc struct {
	centre, nosePoint, facingPoint geom.Vec
	radius                         float64
}

// newPocket builds a pocket at position, on the rectangle of noses. railDirections are the unit vectors from position along the preceding
// and the following cushion.
func newPocket(id PocketID, spec PocketSpec, position geom.Vec, railDirections [2]geom.Vec, cushionWidth float64) Pocket {
	p := Pocket{ID: id, Radius: spec.HoleRadius}
	outward := [2]geom.Vec{railDirections[0].Left(), railDirections[1].Left().Scale(-1)}
	setback := spec.Mouth / railDirections[0].Sub(railDirections[1]).Len()
	sin, cos := geom.SinCosDegrees(spec.FacingAngle)
	tangentLength := spec.JawRadius * (1 + cos) / sin // from the unrounded corner to the start of the arc
	for i, rail := range railDirections {
		facing := rail.Scale(cos).AddScaled(outward[i], sin)
		p.Jaws[i] = position.AddScaled(rail, setback)
		p.Backs[i] = p.Jaws[i].AddScaled(facing, cushionWidth/sin)
		nose := p.Jaws[i].AddScaled(rail, tangentLength)
		p.jawArcs[i] = jawArc{nose.AddScaled(outward[i], spec.JawRadius), nose, p.Jaws[i].AddScaled(facing, tangentLength), spec.JawRadius}
	}
	p.Mouth = p.Jaws[0].Add(p.Jaws[1]).Scale(0.5)
	p.Axis = outward[0].Add(outward[1]).Unit()
	p.Hole = p.Mouth.AddScaled(p.Axis, spec.Shelf+spec.HoleRadius)
	return p
}

// validateGeometry checks that the facings and the hole enclose the pocket, so that no ball can pass between them.
func (p *Pocket) validateGeometry() error {
	if !p.isOverHole(p.Backs[0], 0) || p.Backs[0].Sub(p.Hole).Dot(p.Axis) > 0 {
		return errcode.NewError("physics.facings_outside_hole",
			"the %v pocket's facings must end inside the near half of its hole; change the hole's radius or the shelf", "pocket", p.ID)
	}
	if jaw := p.Jaws[0]; p.jawArcs[0].facingPoint.Sub(jaw).Len2() > p.Backs[0].Sub(jaw).Len2() {
		return errcode.NewError("physics.jaw_too_large", "the %v pocket's jaw radius is too large for its facings", "pocket", p.ID)
	}
	return nil
}

// isOverHole reports whether point is more than margin inside the hole's edge.
func (p *Pocket) isOverHole(point geom.Vec, margin float64) bool {
	return point.Flat().Sub(p.Hole).Len2() < geom.Square(p.Radius-margin)
}

// isInThroat reports whether point is between the facings, or between a jaw's arc and its unrounded corner.
func (p *Pocket) isInThroat(point geom.Vec) bool {
	for i, a := range p.jawArcs {
		if isInConvexPolygon(point, a.nosePoint, p.Jaws[i], a.facingPoint) && point.Flat().Sub(a.centre).Len2() > geom.Square(a.radius) {
			return true
		}
	}
	return isInConvexPolygon(point, p.Jaws[0], p.Backs[0], p.Backs[1], p.Jaws[1])
}

// isInConvexPolygon reports whether point, ignoring Z, is inside a convex polygon of either winding order.
func isInConvexPolygon(point geom.Vec, corners ...geom.Vec) bool {
	hasLeft, hasRight := false, false
	for i, from := range corners {
		side := corners[(i+1)%len(corners)].Sub(from).Left().Dot(point.Sub(from))
		hasLeft, hasRight = hasLeft || side > 0, hasRight || side < 0
	}
	return hasLeft != hasRight
}

// samplePoints returns a polyline of the arc from nosePoint to facingPoint, for drawing.
func (a jawArc) samplePoints() []geom.Vec {
	const segmentCount = 8
	points := make([]geom.Vec, segmentCount+1)
	for i := range points {
		onChord := a.nosePoint.AddScaled(a.facingPoint.Sub(a.nosePoint), float64(i)/segmentCount)
		points[i] = a.centre.AddScaled(onChord.Sub(a.centre).Unit(), a.radius)
	}
	return points
}
