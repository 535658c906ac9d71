package eval

import (
	"math"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/physics"
)

const entryAngleCount = 16

// entryInterval is the range of lateral offsets at which a ball drops, in metres to the left of the path through the mouth's centre.
type entryInterval struct{ low, high float64 }

// PocketEntryTable holds the entryInterval of each kind of pocket, indexed by the sine of the entry angle. It is measured with the engine,
// because it depends on the jaws, facings and cushions.
type PocketEntryTable struct {
	corner, side [entryAngleCount + 2]entryInterval
}

// MeasurePocketEntries measures table's pockets, with a few hundred simulations of one ball.
func MeasurePocketEntries(table *physics.Table) *PocketEntryTable {
	m := &PocketEntryTable{}
	if !table.HasPockets() {
		return m
	}
	sim := physics.NewSimulator(table)
	for i := range entryAngleCount {
		sin := float64(i) / entryAngleCount
		m.corner[i] = measureEntryInterval(sim, &table.Pockets[physics.FootLeft], sin)
		m.side[i] = measureEntryInterval(sim, &table.Pockets[physics.SideLeft], sin)
	}
	return m
}

// measureEntryInterval rolls balls at pocket, at the angle to the left of its axis whose sine is sin, and bisects for the bounds. There is
// no stroke, and the pocket's width brackets each bound, so [analysis.FindAimInterval] does not apply.
func measureEntryInterval(sim *physics.Simulator, pocket *physics.Pocket, sin float64) entryInterval {
	const speed, maxDistance, minDistance, probeStep = 1.3, 0.4, 0.05, 0.004 // speed in m/s, the others in m
	table, mouth := sim.Table(), pocket.Mouth.ToPoint()
	direction := pocket.Axis.ToPoint().RotateBy(geom.ComputeSineFromCosine(sin), sin)
	var ball physics.Ball
	for distance := maxDistance; ; distance = geom.Mul(distance, 0.8) {
		if distance < minDistance {
			return entryInterval{}
		}
		from := mouth.AddScaled(direction, -distance)
		if ball = table.Rest(from.X, from.Y); table.Fits(ball.Pos) == nil {
			break
		}
	}
	isPottedAt := func(offset float64) bool {
		launchDirection, _ := ball.Pos.ToPoint().ComputeDirectionTo(mouth.AddScaled(direction.Left(), offset))
		ball.Vel = launchDirection.ToVec().Scale(speed)
		ball.Spin = ball.Vel.Left().Scale(1 / table.BallRadius)
		result, err := sim.Run([]physics.Ball{ball}, physics.Positions)
		return err == nil && analysis.IsPottedIn(result, 0, pocket.ID) && result.Duration < 1
	}
	bisectBound := func(inside, outside float64) float64 {
		for range 6 {
			if middle := geom.InterpolateLinearly(inside, outside, 0.5); isPottedAt(middle) {
				inside = middle
			} else {
				outside = middle
			}
		}
		return geom.InterpolateLinearly(inside, outside, 0.5)
	}
	mouthHalfWidth := pocket.Jaws[0].Sub(pocket.Mouth).Len()
	for _, stepCount := range [...]float64{0, 1, -1, 2, -2, 3, -3, 4, -4} {
		if offset := geom.Mul(stepCount, probeStep); isPottedAt(offset) {
			return entryInterval{bisectBound(offset, offset-mouthHalfWidth), bisectBound(offset, offset+mouthHalfWidth)}
		}
	}
	return entryInterval{}
}

// lookUpInterval interpolates the entryInterval for a ball that travels along the unit vector direction. It is empty if no path drops.
func (m *PocketEntryTable) lookUpInterval(pocket *physics.Pocket, direction geom.Point) entryInterval {
	axis := pocket.Axis.ToPoint()
	if axis.Dot(direction) <= 0 {
		return entryInterval{}
	}
	intervals := &m.corner
	if pocket.ID == physics.SideLeft || pocket.ID == physics.SideRight {
		intervals = &m.side
	}
	sin := axis.Cross(direction)
	fractionalIndex := geom.Mul(math.Abs(sin), entryAngleCount)
	i := int(fractionalIndex)
	a, b, t := intervals[i], intervals[i+1], fractionalIndex-float64(i)
	interval := entryInterval{geom.InterpolateLinearly(a.low, b.low, t), geom.InterpolateLinearly(a.high, b.high, t)}
	if sin < 0 {
		return entryInterval{-interval.high, -interval.low}
	}
	return interval
}
