package physics

import "github.com/baize-billiards/baize/geom"

// wall is a convex part of a cushion, extruded from the cloth to NoseHeight. Its horizontal section is a segment (a nose or a facing) or a
// disc (a jaw's arc).
type wall struct {
	from, to     geom.Vec
	radius       float64
	cushionIndex uint8
	isJaw        bool
}

// computeWallSeparation returns the unit vector from w's nearest point to a ball's centre, and the gap between their surfaces. Above
// NoseHeight the nearest point is on the top edge, and the vector has positive Z.
func (t *Table) computeWallSeparation(w *wall, centre geom.Vec) (normal geom.Vec, gap float64) {
	offset := centre.Flat().Sub(centre.Flat().NearestOnSegment(w.from, w.to))
	if w.radius > 0 {
		offset = offset.Unit().Scale(max(offset.Len()-w.radius, 0))
	}
	offset.Z = max(centre.Z-t.NoseHeight, 0)
	return offset.Unit(), offset.Len() - t.BallRadius
}

// findNearestWall returns the wall nearest to a ball's centre, and the gap between their surfaces.
func (t *Table) findNearestWall(centre geom.Vec) (nearest *wall, gap float64) {
	gap = geom.Never
	for i := range t.walls {
		if _, wallGap := t.computeWallSeparation(&t.walls[i], centre); wallGap < gap {
			nearest, gap = &t.walls[i], wallGap
		}
	}
	return nearest, gap
}

// The sides of the table, counter-clockwise from the origin.
const (
	rightSide = iota
	footSide
	leftSide
	headSide
)

// noseSpan is the interval of one side that a straight nose covers.
type noseSpan struct {
	interval
	wallIndex int
}

// findNoseWall returns the index of the wall whose nose covers p along side, or -1 at a pocket's mouth.
func (t *Table) findNoseWall(side int, p geom.Vec) int {
	coordinate := [...]float64{p.X, p.Y}[side&1]
	for _, span := range t.noses[side&3] {
		if coordinate >= span.low && coordinate <= span.high {
			return span.wallIndex
		}
	}
	return -1
}
