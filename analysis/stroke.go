package analysis

import (
	"math"

	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/physics"
)

// ShotParameters is a [physics.Shot] with JSON names. Each converts to the other. The engine's type has no JSON tags, and the
// API types, which may not import this package, repeat these fields as PlayedStroke.
type ShotParameters struct {
	Speed     float64 `json:"speed"`
	Aim       float64 `json:"aim"`
	Elevation float64 `json:"elevation"`
	Side      float64 `json:"side"`
	Top       float64 `json:"top"`
}

// ComputeBallSpeed returns the cue ball's launch speed in m/s, rounded to 0.01 as in a preview. Players see it instead of shot.Speed.
func ComputeBallSpeed(table *physics.Table, shot physics.Shot) float64 {
	return math.Round(100*table.Hit(physics.Ball{}, shot).Vel.Len()) / 100
}

// ComputeLaunchHeading returns the direction in which the cue ball starts, in degrees: the aim plus the squirt.
func ComputeLaunchHeading(table *physics.Table, shot physics.Shot) float64 {
	return table.Hit(physics.Ball{}, shot).Vel.Heading()
}

// ComputeSquirtAngle returns the angle, in degrees to the left of the aim, by which the tip offset side deflects the cue ball.
func ComputeSquirtAngle(table *physics.Table, side float64) float64 {
	return ComputeLaunchHeading(table, physics.Shot{Speed: 1, Side: side})
}

// ClampTipOffset limits the tip's distance from the ball's centre to limit, in radii.
func ClampTipOffset(shot physics.Shot, limit float64) physics.Shot {
	if offset := math.Sqrt(geom.Square(shot.Side) + geom.Square(shot.Top)); offset > limit {
		shot.Side, shot.Top = geom.Mul(shot.Side, limit/offset), geom.Mul(shot.Top, limit/offset)
	}
	return shot
}
