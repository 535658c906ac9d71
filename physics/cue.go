package physics

import (
	"fmt"
	"math"

	"github.com/baize-billiards/baize/errcode"
	"github.com/baize-billiards/baize/geom"
)

// MaxCueSpeed is the maximum Shot.Speed, in m/s.
const MaxCueSpeed = 15

// Shot is one stroke of the cue.
type Shot struct {
	Speed     float64 // of the stick, in m/s
	Aim       float64 // degrees counter-clockwise from +x
	Elevation float64 // degrees by which the butt is raised, 0 to 90
	Side      float64 // the contact point right of centre, in radii, seen along the cue
	Top       float64 // the contact point above centre, in radii, seen along the cue
}

// MiscueLimit returns the maximum tip offset from the centre, in radii, at which the tip does not slip.
func (p *Params) MiscueLimit() float64 {
	return p.TipFriction / math.Sqrt(1+geom.Square(p.TipFriction))
}

// CheckShot returns an error if a field of shot is out of range. It does not check cue clearance: see Clears.
func (t *Table) CheckShot(shot Shot) error {
	const tolerance = 1e-5 // accepts the limit rounded to four decimal places
	offset, limit := math.Sqrt(geom.Square(shot.Side)+geom.Square(shot.Top)), t.Params.MiscueLimit()
	switch {
	case !(shot.Speed > 0 && shot.Speed <= MaxCueSpeed):
		return errcode.NewError("physics.cue_speed", "the cue's speed is %v; it must be above 0 and at most %v m/s", "speed", shot.Speed, "limit", MaxCueSpeed)
	case !(math.Abs(shot.Aim) <= math.MaxFloat64):
		return fmt.Errorf("the aim is %v; it must be a number of degrees", shot.Aim)
	case !(offset <= limit+tolerance):
		return errcode.NewError("physics.miscue", "miscue: side and top put the tip %v radii from the centre, and the limit is %v",
			"offset", fmt.Sprintf("%.4g", offset), "limit", fmt.Sprintf("%.4f", limit))
	}
	return checkRange("the elevation", shot.Elevation, 0, 90)
}

// Hit returns b's state just after the tip's impact, before any rebound from the slate. shot
// must pass CheckShot.
//
// An impulse along the cue at ρ radii from the centre moves the contact point 1+2.5ρ² times as fast
// as the centre, and slows the cue by m/M of it. Restitution then gives the ball's speed.
func (t *Table) Hit(b Ball, shot Shot) Ball {
	p := &t.Params
	aimDirection := geom.NewDirection(shot.Aim)
	sin, cos := geom.SinCosDegrees(shot.Elevation)
	cueAxis := aimDirection.Scale(cos).Sub(geom.Vec{Z: sin})
	right := aimDirection.Left().Scale(-1)
	offset := right.Scale(shot.Side).AddScaled(right.Cross(cueAxis), shot.Top)
	torqueAxis := offset.Cross(cueAxis)

	closingSpeed := max(shot.Speed-b.Vel.Dot(cueAxis)-geom.Mul(t.BallRadius, b.Spin.Dot(torqueAxis)), 0)
	speed := (1 + p.TipRestitution) * closingSpeed / (1 + t.BallMass/p.CueMass + geom.Mul(2.5, offset.Len2()))
	b.Vel = b.Vel.AddScaled(cueAxis.AddScaled(right, -t.computeSquirtTangent(shot.Side)).Unit(), speed)
	b.Spin = b.Spin.AddScaled(torqueAxis, 2.5*speed/t.BallRadius)
	return b
}

// computeSquirtTangent returns the tangent of the squirt angle for a tip offset of side radii. The rotating ball pushes the shaft's end
// mass sideways and is deflected away from the offset (Alciatore, TP A.31).
func (t *Table) computeSquirtTangent(side float64) float64 {
	if t.Params.EndMass == 0 {
		return 0
	}
	cosSquared := 1 - geom.Square(side)
	return 2.5 * side * math.Sqrt(cosSquared) / (1 + t.BallMass/t.Params.EndMass + geom.Mul(2.5, cosSquared))
}
