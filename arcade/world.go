package arcade

import (
	"slices"

	"github.com/baize-billiards/baize/geom"
)

// TickRate is the number of ticks in a second of play.
const TickRate = 60

const (
	tickDuration    = 1.0 / TickRate // s
	substepCount    = 4
	substepDuration = tickDuration / substepCount // s

	airDrag  = 0.45   // fraction of a block's velocity lost per second
	spinDrag = 0.5    // fraction of its spin lost per second
	maxSpeed = 1600.0 // units/s
	maxSpin  = 12.0   // rad/s
)

// world simulates the blocks and the shield in a closed box, without the game's rules.
type world struct {
	width, height float64
	gravity       float64 // units/s²
	blocks        []Block
	shield        *shield // or nil
	events        []Event // of the last tick

	grid     broadphaseGrid
	contacts []contact
	wall     body
}

// advanceTick advances the world by one tick. Contacts between blocks are detected once per tick. Contacts with the walls and the shield
// are detected in every substep, to prevent tunnelling.
func (w *world) advanceTick() {
	w.events, w.contacts = w.events[:0], w.contacts[:0]
	for i := range w.blocks {
		w.blocks[i].deltaAngle = 0
	}
	w.grid.forEachPair(w, w.collideBlocks)
	for range substepCount {
		for i := range w.blocks {
			b := &w.blocks[i].body
			b.velocity.Y -= geom.Mul(w.gravity, substepDuration)
			b.velocity = clampLength(b.velocity.Scale(1-airDrag*substepDuration), maxSpeed)
			b.spin = geom.Clamp(b.spin*(1-spinDrag*substepDuration), -maxSpin, maxSpin)
		}
		if w.shield != nil {
			w.shield.updateVelocity(w)
		}
		for i := range w.contacts {
			c := &w.contacts[i]
			if _, impactSpeed := c.solveConstraint(); impactSpeed > minImpactSpeed {
				w.recordImpact(BlockImpact, c.b, impactSpeed)
			}
		}
		for i := range w.blocks {
			b := &w.blocks[i].body
			w.collideWithWalls(b)
			b.integratePosition()
			w.clampToWalls(b)
		}
		if w.shield != nil {
			w.shield.updatePosition(w)
		}
	}
}

func (w *world) addContact(a, b *body, point contactPoint) {
	n := len(w.contacts)
	w.contacts = slices.Grow(w.contacts, 1)[:n+1]
	w.contacts[n].initialiseConstraint(a, b, point)
}

// solveTransientContact solves a contact that lasts one substep, and reports whether the bodies touch.
func (w *world) solveTransientContact(a, b *body, point contactPoint, kind EventKind) bool {
	var c contact
	c.initialiseConstraint(a, b, point)
	isTouching, impactSpeed := c.solveConstraint()
	if impactSpeed > minImpactSpeed {
		w.recordImpact(kind, a, impactSpeed)
	}
	return isTouching
}

func (w *world) recordImpact(kind EventKind, b *body, speed float64) {
	w.events = append(w.events, Event{Kind: kind, X: b.position.X, Y: b.position.Y, Speed: speed, Size: convertAreaToSize(1 / b.inverseMass)})
}

func (w *world) collideWithWalls(b *body) {
	// The margin bounds the travel of any point of a block in a substep, even just after the shield hits it.
	margin := b.radius + 3*maxShieldSpeed*substepDuration
	if b.position.X < margin {
		w.collideWithWall(b, geom.Point{X: -1}, 0)
	}
	if b.position.X > w.width-margin {
		w.collideWithWall(b, geom.Point{X: 1}, w.width)
	}
	if b.position.Y > w.height-margin {
		w.collideWithWall(b, geom.Point{Y: 1}, w.height)
	}
	if b.position.Y < margin && w.collideWithWall(b, geom.Point{Y: -1}, 0) {
		b.hasHitGround = true
	}
}

// collideWithWall solves b's contacts with the wall at distance from the origin along the unit vector outward.
func (w *world) collideWithWall(b *body, outward geom.Point, distance float64) (isTouching bool) {
	gap := distance - b.position.Dot(outward) - b.computeExtent(outward)
	if gap > geom.Mul(b.computeMaxPointSpeed(), substepDuration) {
		return false
	}
	if b.isCircle() {
		return w.solveTransientContact(b, &w.wall, contactPoint{b.position.AddScaled(outward, b.radius), outward, gap}, WallImpact)
	}
	for _, corner := range b.findIncidentEdge(outward.Scale(-1)) {
		isTouching = w.solveTransientContact(b, &w.wall, contactPoint{corner, outward, distance - corner.Dot(outward)}, WallImpact) || isTouching
	}
	return isTouching
}

// clampToWalls limits b's penetration of the walls to maxPenetration. Under high load, the impulse at one corner of a rectangle can rotate
// another corner into the wall.
func (w *world) clampToWalls(b *body) {
	if b.position.X > b.radius && b.position.X < w.width-b.radius && b.position.Y > b.radius && b.position.Y < w.height-b.radius {
		return
	}
	x, y := b.computeExtent(geom.Point{X: 1})-maxPenetration, b.computeExtent(geom.Point{Y: 1})-maxPenetration
	b.position.X, b.position.Y = geom.Clamp(b.position.X, x, w.width-x), geom.Clamp(b.position.Y, y, w.height-y)
}
