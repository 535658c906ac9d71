package physics

import "github.com/baize-billiards/baize/geom"

// kinematics is motion with constant acceleration, in m, m/s and m/s².
type kinematics struct{ position, velocity, acceleration geom.Vec }

func (p *kinematics) computePosition(dt float64) geom.Vec {
	return p.position.AddScaled(p.computeVelocity(0.5*dt), dt)
}

func (p *kinematics) computeVelocity(dt float64) geom.Vec {
	return p.velocity.AddScaled(p.acceleration, dt)
}

func (p *kinematics) extrapolateState(dt float64) kinematics {
	return kinematics{p.computePosition(dt), p.computeVelocity(dt), p.acceleration}
}

// computeSpin returns spin after dt seconds of constant angular acceleration. The vertical component is clamped at zero, because friction
// cannot reverse it.
func computeSpin(spin, acceleration geom.Vec, dt float64) geom.Vec {
	result := spin.AddScaled(acceleration, dt)
	if result.Z*spin.Z <= 0 {
		result.Z = 0
	}
	return result
}

// scheduledEvent is a predicted event, which occurs unless an earlier event invalidates it.
type scheduledEvent struct {
	time        float64 // s since the start of the run
	kind        EventKind
	targetIndex uint8 // index of the other ball, the wall or the pocket
}

// body is a ball's state during a run. It is updated lazily: only its own events advance it.
type body struct {
	kinematics
	spin, spinAcceleration geom.Vec
	time                   float64 // s; the time at which kinematics and spin are valid
	motion                 Motion
	rollBand               uint8 // index into rollBands, while Rolling

	soloEvent     scheduledEvent // the next event if there were no other balls
	nextEvent     scheduledEvent // soloEvent, or an earlier ball collision
	sweptBox      packedAABB     // bounds the ball until soloEvent
	version       uint32         // incremented on each change of trajectory
	targetVersion uint32         // the other ball's version when nextEvent was scheduled

	history      contactHistory
	segmentIndex int32 // index of the ball's latest Segment
}

func (b *body) advanceTo(now float64) {
	dt := now - b.time
	b.position, b.velocity = b.computePosition(dt), b.computeVelocity(dt)
	b.spin = computeSpin(b.spin, b.spinAcceleration, dt)
	b.time = now
}

// applyImpulse applies an impulse per unit mass, in m/s, at the surface point in the unit direction contactDirection from the centre.
// friction is the tangential component of impulse.
func (b *body) applyImpulse(impulse, friction, contactDirection geom.Vec, radius float64) {
	b.velocity = b.velocity.Add(impulse)
	b.spin = b.spin.AddScaled(contactDirection.Cross(friction), 2.5/radius)
}

// computeFrictionImpulse returns the Coulomb friction impulse that cancels slip, capped at maxImpulse. slipSpeed is the length of slip,
// and inverseMass is the change in slip per unit impulse.
func computeFrictionImpulse(slip geom.Vec, slipSpeed, inverseMass, maxImpulse float64) geom.Vec {
	const epsilon = 1e-300 // avoids 0/0 when slipSpeed and maxImpulse are both 0
	return slip.Scale(-min(1/inverseMass, maxImpulse/(slipSpeed+epsilon)))
}
