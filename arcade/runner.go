package arcade

import (
	"math"

	"github.com/baize-billiards/baize/geom"
)

// Character is a kind of runner.
type Character struct {
	ID              string
	Radius          float64 // of its collision circle
	Speed           float64 // units/s, at the first level
	MaxAcceleration float64 // units/s², at the first level
	Lives           int
}

// ListCharacters returns the selectable runners. The first is the default.
func ListCharacters() []Character {
	return []Character{
		{ID: "chalky", Radius: 19, Speed: 115, MaxAcceleration: 500, Lives: 3},
		{ID: "tortoise", Radius: 26, Speed: 65, MaxAcceleration: 300, Lives: 3},
		{ID: "penguin", Radius: 19, Speed: 190, MaxAcceleration: 170, Lives: 4},
		{ID: "hare", Radius: 15, Speed: 210, MaxAcceleration: 1100, Lives: 5},
	}
}

// Runner is the character on the ground.
type Runner struct {
	Character
	X, Velocity   float64
	TargetBlockID int // ID of the block that it is running towards, or 0
	StunTicks     int // remaining ticks for which it stands still and is invulnerable
}

func (r *Runner) computeCentre() geom.Point { return geom.Point{X: r.X, Y: r.Radius} }

// advanceTick moves the runner by one tick towards the nearest falling block. speedFactor scales its speed and acceleration.
func (r *Runner) advanceTick(blocks []Block, speedFactor float64) {
	r.TargetBlockID = 0
	targetX, minDistanceSquared := r.X, math.Inf(1)
	for i := range blocks {
		b := &blocks[i]
		if distanceSquared := b.position.Sub(r.computeCentre()).Len2(); !b.HasLanded() && b.velocity.Y < 0 && distanceSquared < minDistanceSquared {
			r.TargetBlockID, targetX, minDistanceSquared = b.ID, b.position.X, distanceSquared
		}
	}
	const steeringGain = 5 // 1/s; proportional gain, which slows the runner near targetX
	targetVelocity := geom.Clamp(steeringGain*(targetX-r.X), -r.Speed*speedFactor, r.Speed*speedFactor)
	if r.StunTicks > 0 {
		r.StunTicks--
		r.TargetBlockID, targetVelocity = 0, 0
	}
	maxVelocityChange := geom.Mul(r.MaxAcceleration*speedFactor, tickDuration)
	r.Velocity += geom.Clamp(targetVelocity-r.Velocity, -maxVelocityChange, maxVelocityChange)
	unclampedX := r.X + geom.Mul(r.Velocity, tickDuration)
	if r.X = geom.Clamp(unclampedX, r.Radius, Width-r.Radius); r.X != unclampedX {
		r.Velocity = 0
	}
}

func (r *Runner) isTouching(b *Block) bool {
	return findCircleContact(&b.body, r.computeCentre(), r.Radius).gap < 0
}
