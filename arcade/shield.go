package arcade

import "github.com/baize-billiards/baize/geom"

// ShieldRadius is the radius of the shield, in field units.
const ShieldRadius = 46.0

const (
	shieldMass      = 1.5 * maxArea // so that a large block deflects it and a small one does not
	maxShieldSpeed  = 3000.0        // units/s; a substep's travel is far less than the radius
	shieldFrequency = 45.0          // rad/s, of the critically damped spring that pulls it to the pointer
)

// shield is a body that follows the pointer. It is driven by a force, not positioned directly, so it cannot pass through blocks.
type shield struct {
	body
	target geom.Point
}

func newShield(position geom.Point) *shield {
	return &shield{position: position, radius: ShieldRadius, inverseMass: 1 / shieldMass, target: position}
}

// updateVelocity accelerates the shield towards target and solves its contacts with the blocks.
func (s *shield) updateVelocity(w *world) {
	targetVelocity := clampLength(s.target.Sub(s.position).Scale(shieldFrequency/2), maxShieldSpeed)
	s.velocity = s.velocity.AddScaled(targetVelocity.Sub(s.velocity), 2*shieldFrequency*substepDuration)
	for i := range w.blocks {
		b := &w.blocks[i].body
		if s.isNear(b, (maxShieldSpeed+maxSpeed)*substepDuration) &&
			w.solveTransientContact(b, &s.body, findCircleContact(b, s.position, s.radius), ShieldImpact) {
			b.hasHitShield = true
		}
	}
}

// updatePosition moves the shield, after the blocks have moved, and projects it out of any block that a wall or other blocks hold in
// position.
func (s *shield) updatePosition(w *world) {
	s.integratePosition()
	const maxIterations = 12 // enough to converge in the corner between two blocks
	for range maxIterations {
		isBlocked := false
		for i := range w.blocks {
			b := &w.blocks[i].body
			if !s.isNear(b, 0) {
				continue
			}
			if point := findCircleContact(b, s.position, s.radius); point.gap < -maxPenetration-collisionMargin {
				s.position = s.position.AddScaled(point.normal, -maxPenetration-point.gap)
				s.velocity = s.velocity.AddScaled(point.normal, max(0, -s.velocity.Dot(point.normal)))
				isBlocked = true
			}
		}
		if !isBlocked {
			return
		}
	}
}

func (s *shield) isNear(b *body, margin float64) bool {
	return b.position.Sub(s.position).Len2() < geom.Square(s.radius+b.radius+margin)
}
