package physics

import (
	"math"

	"github.com/baize-billiards/baize/geom"
)

const (
	// speedEpsilon is the threshold, in m/s, below which a speed or a slip speed is treated as zero.
	speedEpsilon = 1e-9
	// minHopSpeed is the upward speed, in m/s, below which a ball stays on the cloth. It gives a hop of 1 mm.
	minHopSpeed = 0.14
)

// rollBands approximates rolling resistance as a piecewise constant function of speed, which keeps every trajectory quadratic.
type rollBands struct {
	minSpeed     [3]float64 // m/s, in ascending order
	deceleration [3]float64 // m/s²
}

func newRollBands(friction Curve) rollBands {
	bands := rollBands{minSpeed: [...]float64{0, 0.45, 0.9}}
	for i, referenceSpeed := range [...]float64{0.25, 0.65, 1.3} {
		bands.deceleration[i] = Gravity * friction.At(referenceSpeed)
	}
	if friction.IsConstant() {
		bands.minSpeed = [...]float64{0, geom.Never, geom.Never}
	}
	return bands
}

// computeSlipVelocity returns the velocity of the ball's contact point relative to the cloth, in m/s. Sliding friction opposes it without
// changing its direction, so the path is a parabola.
func (b *body) computeSlipVelocity(radius float64) geom.Vec {
	return b.velocity.Flat().AddScaled(b.spin.Left(), radius)
}

func (t *Table) isOnCloth(b *body) bool { return b.position.Z <= t.BallRadius+contactTolerance }

// startMotion selects b's motion from its position, velocity and spin, and schedules the end of that motion.
func (t *Table) startMotion(b *body) {
	if t.isOnCloth(b) {
		b.position.Z = t.BallRadius
		if b.velocity.Z == 0 {
			t.startSliding(b)
			return
		}
	}
	b.motion, b.acceleration, b.spinAcceleration = Flying, geom.Vec{Z: -Gravity}, geom.Vec{}
	b.soloEvent = scheduledEvent{time: b.time + geom.ComputeTimeToZero(b.position.Z-t.BallRadius, b.velocity.Z, -Gravity), kind: SlateHit}
}

// startSliding decelerates the centre at μg against the slip. The same force exerts a torque, so the slip speed decreases 3.5 times as
// fast.
func (t *Table) startSliding(b *body) {
	slip := b.computeSlipVelocity(t.BallRadius)
	speed := slip.Len()
	if speed < speedEpsilon {
		t.startRolling(b, len(t.rollBands.minSpeed)-1)
		return
	}
	deceleration := t.Params.SlideFriction * Gravity
	b.motion, b.acceleration = Sliding, slip.Scale(-deceleration/speed)
	b.spinAcceleration = b.acceleration.Left().Scale(-2.5 / t.BallRadius)
	t.setSpinDeceleration(b)
	b.soloEvent = scheduledEvent{time: b.time + speed/(3.5*deceleration), kind: Roll}
}

// startRolling decelerates b along a line, using the band that contains its speed. band is the highest index allowed.
func (t *Table) startRolling(b *body, band int) {
	speed := b.velocity.Len()
	if speed < speedEpsilon {
		t.startResting(b)
		return
	}
	for band > 0 && speed <= t.rollBands.minSpeed[band] {
		band--
	}
	deceleration, inverseRadius := t.rollBands.deceleration[band], 1/t.BallRadius
	b.motion, b.rollBand, b.acceleration = Rolling, uint8(band), b.velocity.Scale(-deceleration/speed)
	b.spin = b.velocity.Left().Scale(inverseRadius).Add(geom.Vec{Z: b.spin.Z})
	b.spinAcceleration = b.acceleration.Left().Scale(inverseRadius)
	t.setSpinDeceleration(b)
	b.soloEvent = scheduledEvent{time: b.time + (speed-t.rollBands.minSpeed[band])/deceleration, kind: Slow}
	if band == 0 {
		b.soloEvent.kind = Stop
	}
}

func (t *Table) startResting(b *body) {
	b.motion, b.velocity, b.acceleration = Resting, geom.Vec{}, geom.Vec{}
	b.spin, b.spinAcceleration = geom.Vec{Z: b.spin.Z}, geom.Vec{}
	t.setSpinDeceleration(b)
	b.soloEvent = scheduledEvent{time: geom.Never, kind: Stop}
}

func (t *Table) setSpinDeceleration(b *body) {
	if b.spin.Z != 0 {
		b.spinAcceleration.Z = math.Copysign(t.Params.SpinDeceleration, -b.spin.Z)
	}
}

// resolveSlateContact resolves the vertical velocity of a ball on the cloth. A downward velocity causes a bounce with friction, and an
// upward velocity below minHopSpeed is set to zero.
func (t *Table) resolveSlateContact(b *body) {
	if b.velocity.Z == 0 || !t.isOnCloth(b) {
		return
	}
	impactSpeed := max(-b.velocity.Z, 0)
	reboundSpeed := max(b.velocity.Z, geom.Mul(impactSpeed, t.Params.SlateRestitution))
	if reboundSpeed < minHopSpeed {
		reboundSpeed = 0
	}
	if impactSpeed > 0 {
		slip := b.computeSlipVelocity(t.BallRadius)
		friction := computeFrictionImpulse(slip, slip.Len(), 3.5, t.Params.SlideFriction*(impactSpeed+reboundSpeed))
		b.applyImpulse(friction, friction, geom.Vec{Z: -1}, t.BallRadius)
	}
	b.velocity.Z = reboundSpeed
}
