package rules

import (
	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/physics"
)

// Distance thresholds of the rules, in metres.
const (
	maxTouchingGap    = 0.0001 // two objects at most this far apart are touching
	clearanceGap      = 0.0005 // left between two objects that must not touch
	maxDoubleHitGap   = 0.005  // within this gap the tip follows the cue ball into the obstacle
	roundingTolerance = 1e-9   // for comparisons at the boundary of a region
)

// tableLandmarks holds the lines and spots of every game, scaled to one table.
type tableLandmarks struct {
	table                    *physics.Table
	ballRadius, ballDiameter float64 // m

	headSpot, centreSpot, footSpot Point // the head string runs through headSpot
	brownSpot, blackSpot           Point // the baulk line runs through brownSpot, the centre of the D
	dRadius                        float64
}

func computeLandmarks(table *physics.Table) tableLandmarks {
	const snookerLength, snookerWidth = 3.569, 1.778
	getCentreLinePoint := func(x float64) Point { return Point{X: x, Y: table.Width / 2} }
	scale := table.Length / snookerLength
	// On a small table the black moves back, to leave room for five rows of reds behind the pink.
	const pinkToBlack = 2 + 4*rowPitch + 0.1 // diameters
	blackX := max(table.Length-geom.Mul(0.324, scale), geom.Mul(0.75, table.Length)+geom.Mul(2*pinkToBlack, table.BallRadius))
	return tableLandmarks{
		table: table, ballRadius: table.BallRadius, ballDiameter: 2 * table.BallRadius,
		headSpot: getCentreLinePoint(table.Length / 4), centreSpot: getCentreLinePoint(table.Length / 2), footSpot: getCentreLinePoint(0.75 * table.Length),
		brownSpot: getCentreLinePoint(0.737 * scale), blackSpot: getCentreLinePoint(blackX),
		dRadius: 0.292 * (table.Width / snookerWidth),
	}
}

// isInKitchen reports whether x is behind the head string, excluding the string itself.
func (lm *tableLandmarks) isInKitchen(x float64) bool { return x < lm.headSpot.X }

// isInD reports whether position is in the D, including its boundary.
func (lm *tableLandmarks) isInD(position Point) bool {
	return position.X <= lm.brownSpot.X+roundingTolerance && isWithin(position, lm.brownSpot, lm.dRadius+roundingTolerance)
}

// getCrossLine returns the segment across the table's width at x.
func (lm *tableLandmarks) getCrossLine(x float64) [2]Point {
	return [2]Point{{X: x}, {X: x, Y: lm.table.Width}}
}

// Markings are the lines and spots to draw on the cloth for a game.
type Markings struct {
	Lines [][2]Point  `json:"lines"`
	Spots []Point     `json:"spots"`
	D     *Semicircle `json:"d,omitzero"`
}

// Semicircle is the D: the half of a circle that lies toward the head of the table.
type Semicircle struct {
	Centre Point   `json:"centre"`
	Radius float64 `json:"radius"`
}

// GetMarkings returns the game's lines and spots on r's table.
func (r *Referee) GetMarkings() Markings {
	return r.variant.getMarkings(&r.tableLandmarks)
}
