package physics

import (
	"math"

	"github.com/baize-billiards/baize/geom"
)

// resolveCushionImpact resolves b's impact on a wall whose unit normal points at b. The nose contacts the ball above its centre, so
// friction acts on roll as well as on side spin.
func (t *Table) resolveCushionImpact(b *body, normal geom.Vec, closingSpeed float64) {
	restitution := t.Params.CushionRestitution.At(closingSpeed)
	if normal.Z > 0 {
		t.resolveAirborneCushionImpact(b, normal, restitution)
		return
	}
	if b.motion != Flying {
		t.resolveGroundedCushionImpact(b, normal, closingSpeed, restitution)
		return
	}
	sin, cos := t.computeNoseAngle(b.position.Z)
	t.resolveAirborneCushionImpact(b, normal.Scale(cos).Sub(geom.Vec{Z: sin}), restitution)
	b.velocity = b.velocity.AddScaled(normal, max(-b.velocity.Dot(normal), 0))
}

// computeNoseAngle returns the sine and cosine of the nose's contact angle above the equator of a ball whose centre is at height.
func (s *Spec) computeNoseAngle(height float64) (sin, cos float64) {
	sin = (s.NoseHeight - height) / s.BallRadius
	return sin, math.Sqrt(1 - geom.Square(sin))
}

// resolveAirborneCushionImpact resolves the impact of a ball that the slate does not constrain.
func (t *Table) resolveAirborneCushionImpact(b *body, normal geom.Vec, restitution float64) {
	normalVelocity := b.velocity.Dot(normal)
	impulse := geom.Mul(1+restitution, max(-normalVelocity, 0))
	slip := b.velocity.AddScaled(normal, -normalVelocity).AddScaled(normal.Cross(b.spin), t.BallRadius)
	friction := computeFrictionImpulse(slip, slip.Len(), 3.5, t.Params.CushionFriction*impulse)
	b.applyImpulse(friction.AddScaled(normal, impulse), friction, normal.Scale(-1), t.BallRadius)
}

// resolveGroundedCushionImpact resolves the impact of a ball constrained by both the nose and the slate.
//
// Restitution sets the normal speed, and the slate absorbs the vertical impulse. So friction along the rail changes velocity and spin
// (inverse mass 3.5), while friction up the nose changes only spin (2.5). Friction opposes the slip at mid-impact and at most reverses it,
// so it cannot add energy. The ball also indents the rubber, whose contact patch resists rolling and twisting.
func (t *Table) resolveGroundedCushionImpact(b *body, normal geom.Vec, closingSpeed, restitution float64) {
	p, sin, cos := &t.Params, t.noseSin, t.noseCos
	toNose := normal.Scale(-cos).Add(geom.Vec{Z: sin})
	railTangent, upTangent := normal.Left(), normal.Scale(sin).Add(geom.Vec{Z: cos})
	normalImpulse := geom.Mul(1+restitution, closingSpeed)
	maxFriction := p.CushionFriction / cos * normalImpulse

	surfaceVelocity := b.velocity.AddScaled(normal, 0.5*normalImpulse).AddScaled(b.spin.Cross(toNose), t.BallRadius)
	stickingImpulse := railTangent.Scale((1+p.CushionSpring)/3.5*surfaceVelocity.Dot(railTangent)).
		AddScaled(upTangent, 1/2.5*surfaceVelocity.Dot(upTangent))
	friction := computeFrictionImpulse(stickingImpulse, stickingImpulse.Len(), 1, maxFriction)
	b.applyImpulse(normal.Scale(normalImpulse).AddScaled(railTangent, friction.Dot(railTangent)), friction, toNose, t.BallRadius)

	// A slow impact has a small contact patch, so the spin losses are capped by the maximum friction impulse.
	maxLoss := 2.5 / t.BallRadius * maxFriction
	b.dampSpin(railTangent, p.CushionRollLoss, maxLoss)
	b.dampSpin(toNose, p.CushionTwistLoss, maxLoss)
}

// dampSpin removes fraction of b's spin about a unit axis, up to maxLoss rad/s.
func (b *body) dampSpin(axis geom.Vec, fraction, maxLoss float64) {
	loss := geom.Mul(fraction, b.spin.Dot(axis))
	if math.Abs(loss) > maxLoss {
		loss = math.Copysign(maxLoss, loss)
	}
	b.spin = b.spin.AddScaled(axis, -loss)
}
