package physics

import "github.com/baize-billiards/baize/geom"

// pairInverseMass is the change in slip between two balls per unit friction impulse: 1 for each ball's velocity and 2.5 for each ball's
// spin.
const pairInverseMass = 7

// computePairSlip returns the velocity of a's surface relative to b's at the contact point. normal points from a to b.
func computePairSlip(a, b *body, normal geom.Vec, radius float64) geom.Vec {
	relative := a.velocity.Sub(b.velocity)
	return relative.AddScaled(normal, -relative.Dot(normal)).AddScaled(a.spin.Add(b.spin).Cross(normal), radius)
}

// applyPairImpulse applies equal and opposite impulses per unit mass, in m/s, to two touching balls. normalImpulse acts along normal,
// which points from a to b. friction is the tangential impulse on a.
func applyPairImpulse(a, b *body, normal, friction geom.Vec, normalImpulse, radius float64) {
	impulse := friction.AddScaled(normal, -normalImpulse)
	spinChange := normal.Cross(friction).Scale(2.5 / radius)
	a.velocity, a.spin = a.velocity.Add(impulse), a.spin.Add(spinChange)
	b.velocity, b.spin = b.velocity.Sub(impulse), b.spin.Add(spinChange)
}

// resolvePairImpact resolves the impact of two isolated balls. Its friction impulse causes both throw and spin transfer.
func (t *Table) resolvePairImpact(a, b *body, normal geom.Vec, closingSpeed float64) {
	normalImpulse := geom.Mul(0.5*(1+t.Params.BallRestitution), closingSpeed)
	slip := computePairSlip(a, b, normal, t.BallRadius)
	speed := slip.Len()
	friction := computeFrictionImpulse(slip, speed, pairInverseMass, t.Params.BallFriction.At(speed)*normalImpulse)
	applyPairImpulse(a, b, normal, friction, normalImpulse, t.BallRadius)
}
