package physics

import (
	"math"

	"github.com/baize-billiards/baize/geom"
)

// This file guards against inelastic collapse. Spin can press a ball against another ball or a cushion. Each bounce is then shorter than
// the previous one, giving infinitely many in a finite time. So a repeated contact separates at minSeparationSpeed or more, with
// velocities rescaled so that energy does not increase. The balls then oscillate a few micrometres apart, and on average transmit the
// force and friction of a sustained contact.
const (
	minSeparationSpeed = 0.005 // m/s
	repeatWindow       = 0.02  // s; a contact within this time of the previous one is a repeat

	// A ball with no room to separate, as in a row that spans the table, would oscillate indefinitely. It is jammed once its streak exceeds
	// jamStreakThreshold, which is far more contacts than spin can sustain. A contact within instantContactWindow of the previous one adds
	// instantContactWeight to the streak. Each further contact multiplies a jammed ball's velocity and spin by jamDamping.
	jamStreakThreshold   = 2000
	instantContactWeight = 10
	instantContactWindow = 1e-5 // s
	jamDamping           = 0.1

	// A ball with more jammed contacts than this since it last hit the slate is resting on other balls.
	maxAirborneJamCount = 20
)

// contactHistory tracks a ball's recent contacts.
type contactHistory struct {
	lastContactTime, lastAirborneJamTime float64 // s
	streak, airborneJamCount             int32   // weighted count of consecutive repeats; jammed contacts since the last SlateHit
}

// recordContact records a contact at time now, and reports whether it is within repeatWindow of the previous one.
func (h *contactHistory) recordContact(now float64) (isRepeat bool) {
	switch elapsed := now - h.lastContactTime; {
	case elapsed > repeatWindow || h.streak == 0:
		h.streak = 1
	case elapsed < instantContactWindow:
		h.streak += instantContactWeight
	default:
		h.streak++
	}
	h.lastContactTime = now
	return h.streak > 1
}

// enforceSeparationSpeed records a contact of a with b, or with a wall if b is nil, and separates them if it is a repeat. normal points at
// a. affected lists every ball whose velocity the impact changed.
func (s *Simulator) enforceSeparationSpeed(a, b *body, normal geom.Vec, affected ...uint8) {
	isRepeat := a.history.recordContact(s.now)
	if b != nil && b.history.recordContact(s.now) || isRepeat {
		s.resolveRepeatedContact(a, b, normal, affected)
	}
}

func (s *Simulator) resolveRepeatedContact(a, b *body, normal geom.Vec, affected []uint8) {
	t, fraction := s.table, 0.5
	if b == nil {
		b, fraction = &body{}, 1
	}
	if separationSpeed := a.velocity.Sub(b.velocity).Dot(normal); separationSpeed < minSeparationSpeed {
		energyBefore := t.computeBodyEnergy(a) + t.computeBodyEnergy(b)
		a.velocity = a.velocity.AddScaled(normal, geom.Mul(minSeparationSpeed-separationSpeed, fraction))
		b.velocity = b.velocity.AddScaled(normal, geom.Mul(minSeparationSpeed-separationSpeed, fraction-1))
		scale := computeEnergyScale(energyBefore, t.computeBodyEnergy(a)+t.computeBodyEnergy(b))
		a.scaleVelocities(scale)
		b.scaleVelocities(scale)
	}
	if max(a.history.streak, b.history.streak) <= jamStreakThreshold {
		return
	}
	for _, i := range affected {
		jammed := &s.bodies[i]
		jammed.scaleVelocities(jamDamping)
		if history := &jammed.history; !t.isOnCloth(jammed) && s.now > history.lastAirborneJamTime {
			history.airborneJamCount, history.lastAirborneJamTime = history.airborneJamCount+1, s.now
		}
	}
}

func (t *Table) computeBodyEnergy(b *body) float64 {
	return computeKineticEnergy(b.velocity, b.spin, t.BallRadius)
}

// computeEnergyScale returns the factor on velocities and spins, at most 1, that reduces energy to maxEnergy.
func computeEnergyScale(maxEnergy, energy float64) float64 {
	if energy <= maxEnergy {
		return 1
	}
	return math.Sqrt(maxEnergy / energy)
}

func (b *body) scaleVelocities(factor float64) {
	b.velocity, b.spin = b.velocity.Scale(factor), b.spin.Scale(factor)
}
