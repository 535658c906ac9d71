package physics

import (
	"math"

	"github.com/baize-billiards/baize/geom"
)

// The shape of the cue, in metres.
const (
	CueLength     = 1.47
	CueTipRadius  = 0.00625
	CueButtRadius = 0.0145
	// CueTipCurve is the radius of the tip's dome. The contact point is off the dome's apex, so the offset of the cue's axis is 1 +
	// CueTipCurve/BallRadius times that of the contact point.
	CueTipCurve = 0.0095
)

// Clears reports whether the cue clears the rails and the other balls when it plays shot on balls[struck].
func (t *Table) Clears(balls []Ball, struck int, shot Shot) bool {
	const tolerance = 1e-6 // degrees
	return shot.Elevation >= t.computeMinElevation(balls, struck, shot)-tolerance
}

// Lift returns shot with Elevation raised, if necessary, to the minimum that clears the rails and the other balls. If no elevation clears
// them, ok is false and Elevation is 90.
func (t *Table) Lift(balls []Ball, struck int, shot Shot) (lifted Shot, ok bool) {
	minElevation := t.computeMinElevation(balls, struck, shot)
	shot.Elevation = min(max(shot.Elevation, minElevation), 90)
	return shot, minElevation <= 90
}

// computeMinElevation returns the minimum elevation, in degrees, that clears every obstacle. It works in the vertical plane through the
// cue's axis, where each obstacle is a circle.
func (t *Table) computeMinElevation(balls []Ball, struck int, shot Shot) float64 {
	backward := geom.NewDirection(shot.Aim).Scale(-1)
	right := backward.Left()
	axisOffsetScale := t.BallRadius + CueTipCurve
	origin := balls[struck].Pos.AddScaled(right, geom.Mul(shot.Side, axisOffsetScale))
	verticalOffset := geom.Mul(shot.Top, axisOffsetScale)

	minElevation := 0.0
	if distance := t.computeRailDistance(origin, backward); distance < CueLength {
		minElevation = computeClearingElevation(distance, t.NoseHeight-origin.Z, computeCueRadius(distance)-verticalOffset)
	}
	for i := range balls {
		if i == struck || balls[i].State != OnTable {
			continue
		}
		offset := balls[i].Pos.Sub(origin)
		distance := offset.Dot(backward)
		radiusSquared := geom.Square(t.BallRadius+computeCueRadius(distance)) - geom.Square(offset.Dot(right))
		if radiusSquared > 0 && distance > 0 && distance < CueLength {
			minElevation = max(minElevation, computeClearingElevation(distance, offset.Z, math.Sqrt(radiusSquared)-verticalOffset))
		}
	}
	return max(minElevation, 0)
}

// computeClearingElevation returns the elevation, in degrees, of the line through the origin that passes clearance metres above the point
// (distance, height), or Never if there is none.
func computeClearingElevation(distance, height, clearance float64) float64 {
	sin := clearance / geom.Vec{X: distance, Y: height}.Len()
	if sin > 1 {
		return geom.Never
	}
	return geom.ToDegrees(geom.Atan2(height, distance) + geom.Asin(max(sin, -1)))
}

func computeCueRadius(distanceFromTip float64) float64 {
	return CueTipRadius + geom.Mul(distanceFromTip, (CueButtRadius-CueTipRadius)/CueLength)
}

// computeRailDistance returns the distance from origin along backward to the rail: to the nose, or to the wood behind a pocket's mouth.
func (t *Table) computeRailDistance(origin, backward geom.Vec) float64 {
	distance, side := t.findRayExit(origin, backward, 0)
	if t.isInInterior(origin, t.BallRadius) && t.findNoseWall(side, origin.AddScaled(backward, distance)) >= 0 {
		return distance
	}
	distance, _ = t.findRayExit(origin, backward, t.CushionWidth)
	return max(distance, t.BallRadius)
}

// findRayExit returns the distance and the side at which a ray exits the rectangle of noses, expanded by margin.
func (t *Table) findRayExit(origin, direction geom.Vec, margin float64) (distance float64, side int) {
	distance = geom.Never
	sideDistances := [...]float64{rightSide: origin.Y, footSide: t.Length - origin.X, leftSide: t.Width - origin.Y, headSide: origin.X}
	for i, approachRate := range [...]float64{rightSide: -direction.Y, footSide: direction.X, leftSide: direction.Y, headSide: -direction.X} {
		if d := (sideDistances[i] + margin) / approachRate; approachRate > 0 && d < distance {
			distance, side = d, i
		}
	}
	return distance, side
}
