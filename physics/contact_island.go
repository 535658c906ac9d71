package physics

import (
	"math"
	"slices"

	"github.com/baize-billiards/baize/geom"
)

// Real balls stay in contact for about 0.3 ms, so touching balls exert forces simultaneously, and sequential pairwise impulses would give
// an asymmetric result. An impact on a contact island is therefore integrated with the Hertz force, K·overlap^1.5. It takes no simulation
// time: overlaps are stored separately from positions, and only velocities and spins change. Cushion contacts last ten times as long, so
// they are excluded and resolved as separate events afterwards.
const (
	hertzStiffness  = 8.1e8 // N/m^1.5 (Alciatore, TP B.29)
	stepsPerContact = 24
	// Balls are in contact if their gap is less than the impact's compression, which is about compressionTime times the closing speed.
	compressionTime  = 100e-6 // s
	minContactMargin = 1e-7   // m
)

// islandContact is a pair of balls in a contactIsland that are close enough to exert force.
type islandContact struct {
	a, b         *body
	normal       geom.Vec // from a to b
	overlap      float64  // m; negative for a gap
	closingSpeed float64  // m/s
	friction     float64  // coefficient, fixed when the contact becomes active
	isActive     bool
	ballIndices  [2]uint8
}

// contactIsland is a connected set of touching balls, with the solver's buffers. It is reused between impacts.
type contactIsland struct {
	members     []uint8
	isMember    [MaxBalls]bool
	contacts    []islandContact
	activations []contactActivation
	impulses    []contactImpulse
}

// contactActivation records that a contact began to exert force, and its closing speed in m/s.
type contactActivation struct {
	contactIndex int
	closingSpeed float64
}

// contactImpulse is the impulse per unit mass of one contact in one step, in m/s.
type contactImpulse struct {
	contact       *islandContact
	friction      geom.Vec
	normalImpulse float64
}

// buildContactIsland collects, by breadth-first search, every ball connected by contacts to the colliding pair first and second. It
// returns false if no third ball touches the pair.
func (s *Simulator) buildContactIsland(first, second uint8, closingSpeed float64) bool {
	t, island := s.table, &s.island
	margin := geom.Mul(closingSpeed, compressionTime) + minContactMargin
	maxDistanceSquared := geom.Square(geom.Mul(2, t.BallRadius) + margin)
	a, b := &s.bodies[first], &s.bodies[second]
	isIsolated := true
	for _, k := range t.grid.computeAABB(a.position, b.position, t.BallRadius+margin).findOverlaps(s.boxes, &s.overlapBuffer) {
		if other := &s.bodies[k]; k != first && k != second {
			position := other.computePosition(s.now - other.time)
			isIsolated = isIsolated && position.Sub(a.position).Len2() > maxDistanceSquared && position.Sub(b.position).Len2() > maxDistanceSquared
		}
	}
	if isIsolated {
		return false
	}

	island.members, island.contacts = append(island.members[:0], first), island.contacts[:0]
	island.isMember = [MaxBalls]bool{}
	island.isMember[first] = true
	var isVisited [MaxBalls]bool
	for n := 0; n < len(island.members); n++ {
		i := island.members[n]
		member := &s.bodies[i]
		isVisited[i] = true
		for _, k := range t.grid.computeAABB(member.position, member.position, t.BallRadius+margin).findOverlaps(s.boxes, &s.overlapBuffer) {
			other := &s.bodies[k]
			offset := other.computePosition(s.now - other.time).Sub(member.position)
			if isVisited[k] || offset.Len2() > maxDistanceSquared {
				continue
			}
			if !island.isMember[k] {
				other.advanceTo(s.now)
				island.members, island.isMember[k] = append(island.members, k), true
			}
			overlap := min(geom.Mul(2, t.BallRadius)-offset.Len(), 0)
			island.contacts = append(island.contacts,
				islandContact{a: member, b: other, normal: offset.Unit(), overlap: overlap, ballIndices: [2]uint8{i, k}})
		}
	}
	return true
}

// solveContactIsland integrates the impact until every contact has opened. While unloading, a contact exerts e² of its Hertz force, which
// gives an isolated pair exactly the restitution e. Balls with no active contact are then removed from members.
func (s *Simulator) solveContactIsland(first, second uint8) {
	t, island := s.table, &s.island
	maxClosingSpeed := speedEpsilon
	for i := range island.contacts {
		contact := &island.contacts[i]
		maxClosingSpeed = max(maxClosingSpeed, contact.a.velocity.Sub(contact.b.velocity).Dot(contact.normal))
	}
	energyBefore := s.computeIslandEnergy()
	// The Hertz contact duration is 3.218·(m/2K)^0.4 / speed^0.2.
	dt := 3.218 / stepsPerContact * geom.Pow(geom.Square(t.BallMass/(2*hertzStiffness))/maxClosingSpeed, 0.2)

	island.activations = island.activations[:0]
	for remainingSteps := stepsPerContact * (8 + len(island.members)/2); remainingSteps > 0 && island.integrateStep(t, dt); {
		remainingSteps--
	}

	gain := s.computeIslandEnergy() - energyBefore
	island.removeInactiveMembers(first, second)
	// Remove any energy that integration error added.
	if energyAfter := s.computeIslandEnergy(); gain > 0 {
		for _, i := range island.members {
			s.bodies[i].scaleVelocities(computeEnergyScale(max(energyAfter-gain, 0), energyAfter))
		}
	}
}

func (s *Simulator) computeIslandEnergy() (energy float64) {
	for _, i := range s.island.members {
		energy += s.table.computeBodyEnergy(&s.bodies[i])
	}
	return energy
}

func (c *contactIsland) removeInactiveMembers(first, second uint8) {
	var isActive [MaxBalls]bool
	isActive[first], isActive[second] = true, true
	for _, activation := range c.activations {
		indices := c.contacts[activation.contactIndex].ballIndices
		isActive[indices[0]], isActive[indices[1]] = true, true
	}
	c.members = slices.DeleteFunc(c.members, func(i uint8) bool { return !isActive[i] })
}

// integrateStep advances the overlaps by dt, then applies all impulses together, so that the result does not depend on the order of
// contacts. It reports whether any contact exerts force or will within half a contact duration.
func (c *contactIsland) integrateStep(t *Table, dt float64) (isActive bool) {
	loadingStiffness := hertzStiffness / t.BallMass * dt
	unloadingStiffness := loadingStiffness * geom.Square(t.Params.BallRestitution)
	c.impulses = c.impulses[:0]
	for i := range c.contacts {
		contact := &c.contacts[i]
		contact.closingSpeed = contact.a.velocity.Sub(contact.b.velocity).Dot(contact.normal)
		contact.overlap += geom.Mul(contact.closingSpeed, dt)
		if contact.overlap <= 0 {
			isActive = isActive || contact.overlap+geom.Mul(contact.closingSpeed, stepsPerContact/2*dt) > 0
			continue
		}
		slip := computePairSlip(contact.a, contact.b, contact.normal, t.BallRadius)
		speed := slip.Len()
		if !contact.isActive {
			contact.isActive, contact.friction = true, t.Params.BallFriction.At(speed)
			c.activations = append(c.activations, contactActivation{i, contact.closingSpeed})
		}
		stiffness := loadingStiffness
		if contact.closingSpeed < 0 {
			stiffness = unloadingStiffness
		}
		normalImpulse := geom.Mul(stiffness*contact.overlap, math.Sqrt(contact.overlap))
		// Several contacts can act on one ball at once, so each cancels only half of its slip per step.
		friction := computeFrictionImpulse(slip, speed, 2*pairInverseMass, contact.friction*normalImpulse)
		c.impulses = append(c.impulses, contactImpulse{contact, friction, normalImpulse})
	}
	for i := range c.impulses {
		impulse := &c.impulses[i]
		applyPairImpulse(impulse.contact.a, impulse.contact.b, impulse.contact.normal, impulse.friction, impulse.normalImpulse, t.BallRadius)
	}
	return isActive || len(c.impulses) > 0
}
