package arcade

import "github.com/baize-billiards/baize/geom"

// A contact is a damped spring between two bodies, whose natural frequency is independent of their masses.
const (
	springFrequency = 90.0 // rad/s
	dampingRatio    = 0.03
	friction        = 0.25
	// maxPenetration is the overlap at which the spring is fully compressed and the contact becomes rigid.
	maxPenetration = 6.0
	// minImpactSpeed is the closing speed, in units/s, above which a contact produces an Event.
	minImpactSpeed = 50.0
)

// contact is a constraint whose normal and lever arms are fixed for its lifetime, so its gap is linear in the motion of the two bodies.
type contact struct {
	a, b                     *body
	normal                   geom.Point
	baseGap                  float64 // the constant term of the gap
	normalArmA, normalArmB   float64 // lever arms of the normal about each centre
	tangentArmA, tangentArmB float64 // lever arms of the tangent
	normalMass               float64 // effective mass along the normal
	tangentMass              float64
}

func (c *contact) initialiseConstraint(a, b *body, point contactPoint) {
	offsetA, offsetB := point.position.Sub(a.position), point.position.Sub(b.position)
	c.a, c.b, c.normal, c.baseGap = a, b, point.normal, 0
	c.normalArmA, c.normalArmB = offsetA.Cross(point.normal), offsetB.Cross(point.normal)
	c.tangentArmA, c.tangentArmB = offsetA.Dot(point.normal), offsetB.Dot(point.normal)
	c.normalMass, c.tangentMass = c.computeEffectiveMass(c.normalArmA, c.normalArmB), c.computeEffectiveMass(c.tangentArmA, c.tangentArmB)
	c.baseGap = point.gap - c.computeGap()
}

func (c *contact) computeEffectiveMass(armA, armB float64) float64 {
	return 1 / (c.a.inverseMass + c.b.inverseMass + geom.Mul(c.a.inverseInertia, armA*armA) + geom.Mul(c.b.inverseInertia, armB*armB))
}

func (c *contact) computeGap() float64 {
	return c.baseGap + c.b.position.Sub(c.a.position).Dot(c.normal) +
		geom.Mul(c.normalArmB, c.b.deltaAngle) - geom.Mul(c.normalArmA, c.a.deltaAngle)
}

// solveConstraint applies one substep's impulse. It returns whether the bodies touch and, for a new contact, the closing speed.
//
// With gap g, separation speed v and step h, the spring is evaluated at the end of the step (implicit Euler):
//
//	Δv = -hω²(g + h(v+Δv)) - 2ζωh(v+Δv)  =  -(hω²g + sv) / (1 + s),  where s = h²ω² + 2ζωh.
//
// An explicit spring gains energy when a step penetrates deeply. The implicit one only dissipates it.
func (c *contact) solveConstraint() (isTouching bool, impactSpeed float64) {
	const s = substepDuration*substepDuration*springFrequency*springFrequency + 2*dampingRatio*springFrequency*substepDuration
	a, b := c.a, c.b
	gap, velocity := c.computeGap(), b.velocity.Sub(a.velocity)
	separationSpeed := velocity.Dot(c.normal) + geom.Mul(c.normalArmB, b.spin) - geom.Mul(c.normalArmA, a.spin)
	if gap+geom.Mul(separationSpeed, substepDuration) >= 0 {
		return false, 0
	}
	if gap >= 0 {
		impactSpeed = -separationSpeed
	} else if gap < -maxPenetration {
		gap = -maxPenetration
	}
	speedChange := -geom.Mul(gap, substepDuration*springFrequency*springFrequency/(1+s)) - geom.Mul(separationSpeed, s/(1+s))
	if rigidSpeedChange := -geom.Mul(gap+maxPenetration, 1/substepDuration) - separationSpeed; rigidSpeedChange > speedChange {
		speedChange = rigidSpeedChange
	}
	if speedChange <= 0 {
		return true, impactSpeed
	}
	normalImpulse := speedChange * c.normalMass
	c.applyImpulse(c.normal, c.normalArmA, c.normalArmB, normalImpulse)

	slipSpeed := c.normal.Cross(b.velocity.Sub(a.velocity)) + geom.Mul(c.tangentArmB, b.spin) - geom.Mul(c.tangentArmA, a.spin)
	c.applyImpulse(c.normal.Left(), c.tangentArmA, c.tangentArmB,
		geom.Clamp(-slipSpeed*c.tangentMass, -friction*normalImpulse, friction*normalImpulse))
	return true, impactSpeed
}

func (c *contact) applyImpulse(direction geom.Point, armA, armB, impulse float64) {
	a, b := c.a, c.b
	a.velocity, b.velocity = a.velocity.AddScaled(direction, -impulse*a.inverseMass), b.velocity.AddScaled(direction, impulse*b.inverseMass)
	a.spin -= geom.Mul(impulse*a.inverseInertia, armA)
	b.spin += geom.Mul(impulse*b.inverseInertia, armB)
}
