package physics

import (
	"math"
	"slices"

	"github.com/baize-billiards/baize/errcode"
	"github.com/baize-billiards/baize/geom"
)

// Table is a Spec with its derived geometry, which the engine, the views and the diagrams all use. It is safe for concurrent use as long
// as it is not modified.
type Table struct {
	Spec
	Cushions []Cushion // counter-clockwise from the origin: six, or four without pockets
	Pockets  []Pocket  // indexed by PocketID; empty without pockets

	walls     []wall
	noses     [4][]noseSpan // by side
	wallBoxes []packedAABB
	holeBoxes []packedAABB
	grid      aabbGrid
	rollBands rollBands

	noseSin, noseCos float64 // computeNoseAngle of a ball on the cloth
}

// Cushion is the geometry of one cushion segment in the xy plane.
type Cushion struct {
	From, To geom.Vec   // the ends of the straight nose
	Normal   geom.Vec   // unit vector from the nose toward the balls
	Outline  []geom.Vec // from the wood, along a facing, the nose and the other facing, back to the wood
}

// StandardTable builds one of the tables that TableNames lists.
func StandardTable(name string) (*Table, error) {
	spec, err := Standard(name)
	if err != nil {
		return nil, err
	}
	return NewTable(spec)
}

// NewTable builds a table, or returns an error that names the invalid part of spec.
func NewTable(spec Spec) (*Table, error) {
	if err := spec.validateRanges(); err != nil {
		return nil, err
	}
	t := &Table{Spec: spec, grid: newAABBGrid(&spec), rollBands: newRollBands(spec.Params.RollFriction)}
	t.noseSin, t.noseCos = spec.computeNoseAngle(spec.BallRadius)
	if !spec.HasPockets() {
		t.buildPocketlessRails()
	} else if err := t.buildPocketedRails(); err != nil {
		return nil, err
	}
	for _, w := range t.walls {
		t.wallBoxes = append(t.wallBoxes, t.grid.computeAABB(w.from, w.to, w.radius))
	}
	for _, p := range t.Pockets {
		t.holeBoxes = append(t.holeBoxes, t.grid.computeAABB(p.Hole, p.Hole, p.Radius))
	}
	return t, nil
}

// computeCorners returns the corners of the rectangle of noses, counter-clockwise from the origin.
func (t *Table) computeCorners() [4]geom.Vec {
	return [...]geom.Vec{{}, {X: t.Length}, {X: t.Length, Y: t.Width}, {Y: t.Width}}
}

func (t *Table) buildPocketlessRails() {
	corners := t.computeCorners()
	for i, from := range corners {
		to := corners[(i+1)%len(corners)]
		direction := to.Sub(from).Unit()
		back := direction.Left().Scale(-t.CushionWidth)
		t.addCushion(from, to, []geom.Vec{
			from.Add(back).AddScaled(direction, -t.CushionWidth), from, to, to.Add(back).AddScaled(direction, t.CushionWidth),
		})
	}
}

func (t *Table) buildPocketedRails() error {
	corners := t.computeCorners()
	pocketOrder := [...]PocketID{HeadRight, SideRight, FootRight, FootLeft, SideLeft, HeadLeft}
	positions := [...]geom.Vec{corners[0], corners[1].Scale(0.5), corners[1], corners[2], corners[2].Add(corners[3]).Scale(0.5), corners[3]}
	const n = len(pocketOrder)

	t.Pockets = make([]Pocket, n)
	for i, id := range pocketOrder {
		spec, position := t.Corner, positions[i]
		if id == SideLeft || id == SideRight {
			spec = t.Side
		}
		railDirections := [2]geom.Vec{positions[(i+n-1)%n].Sub(position).Unit(), positions[(i+1)%n].Sub(position).Unit()}
		p := newPocket(id, spec, position, railDirections, t.CushionWidth)
		if err := p.validateGeometry(); err != nil {
			return err
		}
		if p.isOverHole(t.clampToInterior(p.Hole), 0) {
			return errcode.NewError("physics.hole_in_bed", "the %v pocket's hole cuts into the playing area; lengthen its shelf", "pocket", id)
		}
		t.Pockets[id] = p
	}
	for i, id := range pocketOrder {
		previous, next := &t.Pockets[id], &t.Pockets[pocketOrder[(i+1)%n]]
		start, end := previous.jawArcs[1], next.jawArcs[0]
		if end.nosePoint.Sub(start.nosePoint).Dot(positions[(i+1)%n].Sub(positions[i])) <= 0 {
			return errcode.NewError("physics.pockets_overlap", "a table of %v × %v m has no room for its pockets", "length", t.Length, "width", t.Width)
		}
		startPoints := start.samplePoints()
		slices.Reverse(startPoints)
		t.addCushion(start.nosePoint, end.nosePoint, slices.Concat(previous.Backs[1:], startPoints, end.samplePoints(), next.Backs[:1]))
		t.addJaw(start, previous.Backs[1])
		t.addJaw(end, next.Backs[0])
	}
	return nil
}

func (t *Table) addCushion(from, to geom.Vec, outline []geom.Vec) {
	direction := geom.NewDirection(90 * math.Round(to.Sub(from).Heading()/90))
	side, span := rightSide, interval{min(from.X, to.X), max(from.X, to.X)}
	if direction.X == 0 {
		side, span = footSide, interval{min(from.Y, to.Y), max(from.Y, to.Y)}
	}
	if direction.X+direction.Y < 0 {
		side += 2
	}
	t.noses[side] = append(t.noses[side], noseSpan{span, len(t.walls)})
	t.walls = append(t.walls, wall{from: from, to: to, cushionIndex: uint8(len(t.Cushions))})
	t.Cushions = append(t.Cushions, Cushion{from, to, direction.Left(), outline})
}

// addJaw adds the walls of an arc and its facing to the last cushion.
func (t *Table) addJaw(a jawArc, back geom.Vec) {
	cushion := uint8(len(t.Cushions) - 1)
	t.walls = append(t.walls,
		wall{from: a.centre, to: a.centre, radius: a.radius, cushionIndex: cushion, isJaw: true},
		wall{from: a.facingPoint, to: back, cushionIndex: cushion, isJaw: true})
}

// Sights returns the positions of the marks on the rails, which divide the length into eighths and the width into quarters. A snooker
// table has none.
func (t *Table) Sights() []geom.Vec {
	if t.GetKind() == SnookerTable {
		return nil
	}
	setback := min(0.0937, (t.CushionWidth+t.RailWidth)/2) // m behind the nose
	var sights []geom.Vec
	for i := 1; i < 8; i++ {
		if x := t.Length * float64(i) / 8; i != 4 || !t.HasPockets() {
			sights = append(sights, geom.Vec{X: x, Y: -setback}, geom.Vec{X: x, Y: t.Width + setback})
		}
	}
	for i := 1; i < 4; i++ {
		y := t.Width * float64(i) / 4
		sights = append(sights, geom.Vec{X: -setback, Y: y}, geom.Vec{X: t.Length + setback, Y: y})
	}
	return sights
}

// clampToInterior returns the point nearest to p in the interior: the rectangle within which a ball's centre is clear of every cushion and
// pocket.
func (t *Table) clampToInterior(p geom.Vec) geom.Vec {
	r := t.BallRadius
	return geom.Vec{X: min(max(p.X, r), t.Length-r), Y: min(max(p.Y, r), t.Width-r), Z: p.Z}
}

// isInInterior reports whether p is in the interior, expanded by margin.
func (t *Table) isInInterior(p geom.Vec, margin float64) bool {
	r := t.BallRadius - margin
	return p.X >= r && p.X <= t.Length-r && p.Y >= r && p.Y <= t.Width-r
}

// isOverRail reports whether p is above neither the bed nor a hole.
func (t *Table) isOverRail(p geom.Vec) bool {
	if t.isInInterior(p, t.BallRadius) {
		return false
	}
	for i := range t.Pockets {
		if pocket := &t.Pockets[i]; pocket.isInThroat(p) || pocket.isOverHole(p, 0) {
			return false
		}
	}
	return true
}
