package eval

import (
	"math"
	"slices"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/physics"
)

// ObjectBall is a ball other than the one that is struck.
type ObjectBall struct {
	geom.Point
	Index    int
	potOrder int // rank in the potting sequence; balls of a lower rank are assumed gone when this one is played
}

// neverPotted is the potOrder of a ball that the player will not pot.
const neverPotted = math.MaxInt

// PocketPath is the straight path of a ball to a pocket, or to an intermediate point of a route.
type PocketPath struct {
	Pocket    physics.PocketID
	Direction geom.Point // unit vector along its centre line
	Ghost     geom.Point // where the cue ball must be at contact
	Length    float64    // m
	Tolerance float64    // radians by which the ball's direction may deviate to either side
}

// PotModel estimates pot probabilities analytically, in well under a microsecond each.
type PotModel struct {
	Table         *physics.Table
	pocketEntries *PocketEntryTable
	Diameter      float64
	aimStdDev     float64 // standard deviation of the cue ball's direction, in radians
	Objects       []ObjectBall
}

// NewPotModel returns a model without balls, for a player with noise. pocketEntries must have been measured on table.
func NewPotModel(table *physics.Table, pocketEntries *PocketEntryTable, noise analysis.Noise) PotModel {
	const minAimStdDev = 0.02 // degrees; makes a noise-free player still prefer the easier shot
	aimStdDev := geom.ToRadians(max(noise.ComputeDirectionStdDevs(table).Len(), minAimStdDev))
	return PotModel{Table: table, pocketEntries: pocketEntries, Diameter: 2 * table.BallRadius, aimStdDev: aimStdDev}
}

// LoadBalls sets Objects to the balls on the table other than the one at struckIndex.
func (m *PotModel) LoadBalls(balls []physics.Ball, struckIndex int) {
	m.Objects = m.Objects[:0]
	for i := range balls {
		if i != struckIndex && balls[i].State == physics.OnTable {
			m.Objects = append(m.Objects, ObjectBall{balls[i].Pos.ToPoint(), i, 0})
		}
	}
}

// FindUnobstructedPath returns the path between from and pocket on an empty table.
func (m *PotModel) FindUnobstructedPath(from geom.Point, pocket *physics.Pocket) (path PocketPath, ok bool) {
	direction, length := from.ComputeDirectionTo(pocket.Mouth.ToPoint())
	const maxTolerance = 0.3 // radians
	if length < m.Diameter && math.Abs(direction.Cross(pocket.Axis.ToPoint()))*length < m.pocketEntries.corner[0].high {
		// From within the jaws, most directions toward the hole pot the ball.
		direction, length = from.ComputeDirectionTo(pocket.Mouth.ToPoint().AddScaled(pocket.Axis.ToPoint(), m.Table.BallRadius))
		return PocketPath{pocket.ID, direction, from.AddScaled(direction, -m.Diameter), length, maxTolerance}, true
	}
	interval := m.pocketEntries.lookUpInterval(pocket, direction)
	if interval.high <= interval.low {
		return path, false
	}
	path = PocketPath{Pocket: pocket.ID, Direction: direction, Length: length}
	m.narrowPath(&path, from, max(interval.low/length, -maxTolerance), min(interval.high/length, maxTolerance))
	return path, path.Tolerance > 0
}

// narrowPath restricts path to the small angles from low to high, in radians to its left, and centres it between them.
func (m *PotModel) narrowPath(path *PocketPath, from geom.Point, low, high float64) {
	middle := geom.InterpolateLinearly(low, high, 0.5)
	path.Direction = path.Direction.RotateBy(1-geom.Mul(0.5*middle, middle), middle)
	path.Ghost, path.Tolerance = from.AddScaled(path.Direction, -m.Diameter), high-middle
}

// FindPath returns the path from ball to pocket, narrowed by all other balls.
func (m *PotModel) FindPath(ball *ObjectBall, pocket *physics.Pocket) (path PocketPath, ok bool) {
	if path, ok = m.FindUnobstructedPath(ball.Point, pocket); !ok {
		return path, false
	}
	return m.clipPathByBalls(ball, path, 0)
}

// clipPathByBalls narrows the unobstructed path by the balls whose potOrder is at least minPotOrder.
func (m *PotModel) clipPathByBalls(ball *ObjectBall, path PocketPath, minPotOrder int) (PocketPath, bool) {
	low, high := -path.Tolerance, path.Tolerance
	clearance := m.Diameter + geom.Mul(path.Tolerance, path.Length)
	for i := range m.Objects {
		other := &m.Objects[i]
		to := other.Sub(ball.Point)
		lateralOffset := path.Direction.Cross(to)
		if math.Abs(lateralOffset) >= clearance || other.potOrder < minPotOrder || other.Index == ball.Index {
			continue
		}
		switch forwardOffset := path.Direction.Dot(to); {
		case forwardOffset > path.Length+m.Table.BallRadius:
		case forwardOffset <= 0:
			if geom.Square(forwardOffset+m.Diameter)+geom.Square(lateralOffset) < geom.Square(m.Diameter) {
				return path, false // The ball overlaps the ghost ball.
			}
		case lateralOffset > 0:
			high = min(high, (lateralOffset-m.Diameter)/forwardOffset)
		default:
			low = max(low, (lateralOffset+m.Diameter)/forwardOffset)
		}
	}
	if high <= low {
		return path, false
	}
	if high-low < 2*path.Tolerance {
		m.narrowPath(&path, ball.Point, low, high)
	}
	return path, m.isGhostReachable(path.Ghost)
}

// IsPathClear reports whether a ball can travel distance along the unit vector direction without a collision. It ignores the balls at
// excludedIndices.
func (m *PotModel) IsPathClear(from, direction geom.Point, distance float64, excludedIndices ...int) bool {
	return m.isPathClearAt(0, from, direction, distance, excludedIndices...)
}

// isPathClearAt is IsPathClear at the time when the balls whose potOrder is below minPotOrder have been potted.
func (m *PotModel) isPathClearAt(minPotOrder int, from, direction geom.Point, distance float64, excludedIndices ...int) bool {
	for i := range m.Objects {
		other := &m.Objects[i]
		to := other.Sub(from)
		lateralOffset := direction.Cross(to)
		if math.Abs(lateralOffset) >= m.Diameter || other.potOrder < minPotOrder || slices.Contains(excludedIndices, other.Index) {
			continue
		}
		if forwardOffset := direction.Dot(to); forwardOffset > 0 && (forwardOffset < distance || geom.Square(forwardOffset-distance)+geom.Square(lateralOffset) < geom.Square(m.Diameter)) {
			return false
		}
	}
	return true
}

// MinCutCosine is the cosine of the thinnest cut angle considered.
const MinCutCosine = 0.12

// EstimatePotProbability returns the probability of a pot along path, with the cue ball at distance and a cut angle of cosine cos. An error
// in the cue ball's direction is multiplied by distance / (diameter × cos) in the object ball's.
func (m *PotModel) EstimatePotProbability(path *PocketPath, distance, cos float64) float64 {
	const (
		aimErrorFactor = 0.75 // with a well-chosen stroke, swerve and throw cancel part of the aim error
		throwError     = 0.9  // direction error caused by spin and speed noise, in units of aimStdDev
		thinCutCosine  = 0.3  // below this, the probability fades to 0 at MinCutCosine
	)
	if cos < MinCutCosine {
		return 0
	}
	objectBallStdDev := m.aimStdDev * geom.Point{X: aimErrorFactor * distance / (m.Diameter * cos), Y: throwError}.Len()
	return geom.Mul(computeNormalCoverage(path.Tolerance/objectBallStdDev), computeRamp(cos, MinCutCosine, thinCutCosine))
}

// EstimatePotFrom returns the probability of potting the ball at ballIndex along path, with the cue ball at cue.
func (m *PotModel) EstimatePotFrom(cue geom.Point, ballIndex int, path *PocketPath) float64 {
	aim, distance := cue.ComputeDirectionTo(path.Ghost)
	cos := aim.Dot(path.Direction)
	if cos < MinCutCosine || !m.IsPathClear(cue, aim, distance, ballIndex) {
		return 0
	}
	return m.EstimatePotProbability(path, distance, cos)
}

// EstimateBestDirectPot returns the highest probability, over all pockets, of potting ball directly.
func (m *PotModel) EstimateBestDirectPot(cue geom.Point, ball *ObjectBall) (best float64) {
	for i := range m.Table.Pockets {
		pocket := &m.Table.Pockets[i]
		if ball.Sub(cue).Dot(pocket.Hole.ToPoint().Sub(ball.Point)) <= 0 {
			continue
		}
		if path, ok := m.FindPath(ball, pocket); ok {
			best = max(best, m.EstimatePotFrom(cue, ball.Index, &path))
		}
	}
	return best
}

// estimateElevationSine approximates the sine of the cue elevation that clears rails and balls, for the unit vector direction.
func (m *PotModel) estimateElevationSine(cue, direction geom.Point) (sin float64) {
	const railClearance = 0.012 // m by which the cue's axis must pass above the ball's centre
	computeDistanceToRail := func(x, step, size float64) float64 {
		if step < 0 {
			x = size - x
		}
		return x / (math.Abs(step) + 1e-9)
	}
	sin = railClearance / max(min(computeDistanceToRail(cue.X, direction.X, m.Table.Length), computeDistanceToRail(cue.Y, direction.Y, m.Table.Width)), m.Table.BallRadius)
	clearance := m.Table.BallRadius + physics.CueTipRadius
	for i := range m.Objects {
		to := cue.Sub(m.Objects[i].Point)
		if lateralOffset := direction.Cross(to); math.Abs(lateralOffset) < clearance && direction.Dot(to) > 0 {
			sin = max(sin, math.Sqrt(geom.Square(clearance)-geom.Square(lateralOffset))/direction.Dot(to))
		}
	}
	return sin
}

// isOnCloth reports whether a ball centred at p overlaps no cushion by more than maxOverlap metres, ignoring the pockets.
func (m *PotModel) isOnCloth(p geom.Point, maxOverlap float64) bool {
	r := m.Table.BallRadius - maxOverlap
	return p.X >= r && p.Y >= r && p.X <= m.Table.Length-r && p.Y <= m.Table.Width-r
}

// isGhostReachable reports whether the cue ball fits at ghost, or close enough for throw to make up the difference.
func (m *PotModel) isGhostReachable(ghost geom.Point) bool {
	const throwAllowance = 0.004 // m
	return m.isOnCloth(ghost, throwAllowance) || m.Table.Fits(ghost.ToVec()) == nil
}
