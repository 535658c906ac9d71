package arcade

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/baize-billiards/baize/geom"
)

// newRandomWorld returns a square world with count blocks on a lattice, with random sizes and velocities.
func newRandomWorld(count int, seed uint64) *world {
	const pitch = 160 // more than the longest diagonal
	random := rand.New(rand.NewPCG(seed, 0))
	columnCount := int(math.Ceil(math.Sqrt(float64(count))))
	w := &world{width: float64(columnCount * pitch), height: float64(columnCount * pitch), gravity: 300}
	for i := range count {
		b := newCircle(convertSizeToArea(random.Float64()))
		if i%2 == 0 {
			b = newRectangle(convertSizeToArea(random.Float64()), geom.SampleUniform(random, 1.4, 1.9))
		}
		b.position = geom.Point{X: float64(i%columnCount) + 0.5, Y: float64(i/columnCount) + 0.5}.Scale(pitch)
		b.velocity, b.spin = geom.NewDirection(360*random.Float64()).ToPoint().Scale(600*random.Float64()), geom.SampleUniform(random, -3, 3)
		w.blocks = append(w.blocks, Block{ID: i + 1, body: b})
	}
	return w
}

func (w *world) advanceSeconds(seconds float64) {
	for range int(seconds * TickRate) {
		w.advanceTick()
	}
}

// computeEnergy excludes the energy stored in the contact springs.
func (w *world) computeEnergy() (kinetic, total float64) {
	for _, b := range w.blocks {
		kinetic += b.velocity.Len2()/b.inverseMass/2 + b.spin*b.spin/b.inverseInertia/2
		total += w.gravity * b.position.Y / b.inverseMass
	}
	return kinetic, kinetic + total
}

// computeMaxWallPenetration returns the maximum depth of any block in a wall.
func (w *world) computeMaxWallPenetration() float64 {
	depth := 0.0
	for _, b := range w.blocks {
		x, y := b.computeExtent(geom.Point{X: 1}), b.computeExtent(geom.Point{Y: 1})
		depth = max(depth, x-b.position.X, b.position.X+x-w.width, y-b.position.Y, b.position.Y+y-w.height)
	}
	return depth
}

func TestWorldGainsNoEnergyAndContainsBlocksForTenMinutes(t *testing.T) {
	w := newRandomWorld(200, 1)
	_, initialEnergy := w.computeEnergy()
	minEnergy, maxIncrease := initialEnergy, 0.0
	for range 10 * 60 * TickRate {
		w.advanceTick()
		_, energy := w.computeEnergy()
		if energy > initialEnergy || !(w.computeMaxWallPenetration() < 2*maxPenetration) {
			t.Fatalf("got energy %g (initially %g) and wall penetration %g", energy, initialEnergy, w.computeMaxWallPenetration())
		}
		minEnergy, maxIncrease = min(minEnergy, energy), max(maxIncrease, energy-minEnergy)
	}
	kinetic, finalEnergy := w.computeEnergy()
	t.Logf("relative to the initial energy: final %.3f, final kinetic %.1e, maximum increase %.1e", finalEnergy/initialEnergy, kinetic/initialEnergy, maxIncrease/initialEnergy)
	if maxIncrease > 0.002*initialEnergy || kinetic > 1e-5*initialEnergy {
		t.Error("the blocks did not come to rest")
	}
}

func TestWallReboundRatioIsBoundedAtAnySpeed(t *testing.T) {
	for speed := 100.0; speed <= maxSpeed; speed += 37 {
		b := newCircle(minArea)
		b.position, b.velocity = geom.Point{X: 50, Y: 200}, geom.Point{X: -speed}
		w := &world{width: 4000, height: 400, blocks: []Block{{body: b}}}
		w.advanceSeconds(0.5)
		if reboundRatio := w.blocks[0].velocity.X / speed; reboundRatio < 0.15 || reboundRatio > 0.7 {
			t.Errorf("speed %g: got rebound ratio %.2f, expected 0.15 to 0.7", speed, reboundRatio)
		}
	}
}

func TestCollisionConservesMomentumWithMassEqualToArea(t *testing.T) {
	small, large := newCircle(minArea), newRectangle(4*minArea, 1.5)
	small.position, small.velocity, large.position = geom.Point{X: 400, Y: 515}, geom.Point{X: 500}, geom.Point{X: 500, Y: 500}
	w := &world{width: 1000, height: 1000, blocks: []Block{{body: small}, {body: large}}}
	w.advanceSeconds(0.25)
	expected := 500 * math.Pow(1-airDrag*substepDuration, 0.25/substepDuration)
	small, large = w.blocks[0].body, w.blocks[1].body
	if actual := small.velocity.X + 4*large.velocity.X; math.Abs(actual-expected) > 1e-9 || large.velocity.X < 100 || large.spin >= 0 {
		t.Errorf("got momentum %g, expected %g; the rectangle moves at %v and spins at %g", actual, expected, large.velocity, large.spin)
	}
}

func TestForEachPairVisitsEachOverlappingPairOnce(t *testing.T) {
	w := newRandomWorld(300, 2)
	for range 20 {
		w.advanceSeconds(0.2)
		actual, expected := 0, 0
		w.grid.forEachPair(w, func(_, _ *body, _ float64) { actual++ })
		for i, a := range w.grid.circles {
			for _, b := range w.grid.circles[:i] {
				if math.Hypot(a.x-b.x, a.y-b.y) < a.radius+b.radius {
					expected++
				}
			}
		}
		if actual != expected || expected == 0 {
			t.Fatalf("got %d pairs, expected %d", actual, expected)
		}
	}
}

func TestShieldDoesNotTunnelAtMaxSpeed(t *testing.T) {
	for _, b := range []body{newCircle(minArea), newRectangle(minArea, 1.9), newRectangle(maxArea, 1.9)} {
		for x := 200.0; x < 260; x += 7 {
			b.position, b.velocity = geom.Point{X: x, Y: 300}, geom.Point{X: -maxSpeed}
			w := &world{width: Width, height: Height, blocks: []Block{{body: b}}, shield: newShield(geom.Point{Y: 300})}
			w.shield.target.X = Width
			for w.blocks[0].position.X < Width-100 {
				w.advanceTick()
				if w.shield.position.X > w.blocks[0].position.X {
					t.Fatalf("the shield at %v passed the block at %v", w.shield.position, w.blocks[0].position)
				}
			}
		}
	}
}

func TestShieldPenetrationIsBoundedUnderRandomInput(t *testing.T) {
	shieldPenetration, wallPenetration := 0.0, 0.0
	for seed := range uint64(10) {
		w, random := newRandomWorld(16, seed), rand.New(rand.NewPCG(seed, 1))
		w.shield = newShield(geom.Point{X: 320, Y: 320})
		for i := range 60 * TickRate {
			if i%(5+4*int(seed)) == 0 {
				w.shield.target = geom.Point{X: geom.Clamp(geom.SampleUniform(random, -200, 840), 0, 640), Y: max(ShieldRadius, geom.SampleUniform(random, -200, 600))}
			}
			w.advanceTick()
			wallPenetration = max(wallPenetration, w.computeMaxWallPenetration())
			for _, b := range w.blocks {
				shieldPenetration = max(shieldPenetration, -findCircleContact(&b.body, w.shield.position, ShieldRadius).gap)
			}
		}
	}
	t.Logf("maximum penetration: shield %.1f, wall %.1f", shieldPenetration, wallPenetration)
	if !(shieldPenetration < 2*maxPenetration && wallPenetration < 2*maxPenetration) {
		t.Fail()
	}
}

func TestAdvanceTickDoesNotAllocate(t *testing.T) {
	w := newRandomWorld(50, 3)
	w.advanceSeconds(20)
	if allocations := testing.AllocsPerRun(50, w.advanceTick); allocations != 0 {
		t.Errorf("got %g allocations, expected 0", allocations)
	}
}

// BenchmarkTick times blocks in flight, and then the worst case: all of them in one pile, each touching its neighbours.
func BenchmarkTick(b *testing.B) {
	for _, scene := range []struct {
		name       string
		warmUpTime float64 // s
	}{{"falling", 0}, {"piled", 30}} {
		for _, count := range []int{200, 2000} {
			b.Run(fmt.Sprintf("%s/%d", scene.name, count), func(b *testing.B) {
				w := newRandomWorld(count, 1)
				w.shield = newShield(geom.Point{X: 320, Y: 320})
				w.advanceSeconds(scene.warmUpTime)
				initialBlocks := append([]Block(nil), w.blocks...)
				for i := 0; b.Loop(); i++ {
					if i%(2*TickRate) == 0 {
						copy(w.blocks, initialBlocks)
					}
					w.advanceTick()
				}
			})
		}
	}
}
