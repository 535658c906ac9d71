// Package arcade simulates the game Data Block: the rows of a data set fall as blocks, and a shield keeps them off a
// character who runs towards them.
//
// Lengths are in field units, from the field's bottom left corner with y up. A game advances by fixed ticks,
// and the same seed and pointer positions give the same game on every processor.
package arcade

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/baize-billiards/baize/geom"
)

// The size of the playing field.
const (
	Width  = 640.0
	Height = 720.0
	// Baulk is the height below which a block scores triple if it then exits at the top. Without that bonus, the best strategy is to keep
	// the shield at the top of the field.
	Baulk = 300.0
)

const (
	spawnAreaHeight   = 300.0 // hidden area above the field, where blocks spawn and exit
	levelTicks        = 15 * TickRate
	fadeTicks         = TickRate / 2 // lifetime of a landed block
	stunDurationTicks = 3 * TickRate / 2
	maxBlocks         = 40

	savesPerMultiplierStep = 5
	maxMultiplier          = 5
	savesPerLife           = 30 // consecutive saves
)

// Game is one game of Data Block. Its exported fields are read-only.
type Game struct {
	Ticks  int
	Score  int
	Lives  int
	Streak int // blocks saved since the runner was last hit
	Runner Runner

	world         world
	values        []float64
	scale         Scale
	random        *rand.Rand
	pendingRows   []int // shuffled rows that have not spawned in this cycle
	spawnCount    int
	nextSpawnTick int
	waveRemaining int // blocks remaining in the current wave
}

// NewGame starts a game. It retains values. characterID must be the ID of one of ListCharacters.
func NewGame(values []float64, characterID string, seed uint64) (*Game, error) {
	if len(values) == 0 {
		return nil, errors.New("the data set has no values")
	}
	if slices.ContainsFunc(values, func(v float64) bool { return math.IsNaN(v) || math.IsInf(v, 0) }) {
		return nil, errors.New("values contains NaN or an infinity")
	}
	characters := ListCharacters()
	index := slices.IndexFunc(characters, func(c Character) bool { return c.ID == characterID })
	if index < 0 {
		return nil, fmt.Errorf("there is no character %.40q", characterID)
	}
	return &Game{
		Lives:         characters[index].Lives,
		Runner:        Runner{Character: characters[index], X: Width / 2},
		world:         world{width: Width, height: Height + spawnAreaHeight, shield: newShield(geom.Point{X: Width / 2, Y: Height / 3})},
		values:        values,
		scale:         NewScale(values),
		random:        rand.New(rand.NewPCG(seed, 0)),
		nextSpawnTick: TickRate / 2,
	}, nil
}

// SetPointer sets the shield's target, clamped to the field. It ignores NaN coordinates.
func (g *Game) SetPointer(x, y float64) {
	if !math.IsNaN(x) && !math.IsNaN(y) {
		g.world.shield.target = geom.Point{X: geom.Clamp(x, 0, Width), Y: geom.Clamp(y, ShieldRadius, Height-ShieldRadius)}
	}
}

// ShieldPosition returns the centre of the shield.
func (g *Game) ShieldPosition() geom.Point { return g.world.shield.position }

// Blocks returns the blocks in play, oldest first. The slice is valid until the next tick.
func (g *Game) Blocks() []Block { return g.world.blocks }

// IsOver reports whether no lives remain.
func (g *Game) IsOver() bool { return g.Lives == 0 }

// GetLevel returns the level, which starts at 1 and increases every levelTicks.
func (g *Game) GetLevel() int { return 1 + g.Ticks/levelTicks }

// GetMultiplier returns the score multiplier for the current Streak.
func (g *Game) GetMultiplier() int {
	return min(1+g.Streak/savesPerMultiplierStep, maxMultiplier)
}

// computeLevelFactor returns 1 at the first level, plus increment for each later level.
func (g *Game) computeLevelFactor(increment float64) float64 {
	return 1 + geom.Mul(increment, float64(g.GetLevel()-1))
}

// AdvanceTick advances the game by one tick and returns its events, which are valid until the next call. It does nothing once the game is
// over.
func (g *Game) AdvanceTick() []Event {
	if g.IsOver() {
		return nil
	}
	g.Ticks++
	if g.Ticks >= g.nextSpawnTick && len(g.world.blocks) < maxBlocks {
		g.spawnBlock()
	}
	g.world.gravity = 125 * g.computeLevelFactor(0.1)
	g.world.advanceTick()
	g.Runner.advanceTick(g.world.blocks, g.computeLevelFactor(0.05))
	kept := g.world.blocks[:0]
	for i := range g.world.blocks {
		if b := &g.world.blocks[i]; g.applyRules(b) {
			kept = append(kept, *b)
		}
	}
	g.world.blocks = kept
	if g.Ticks%levelTicks == 0 {
		g.world.events = append(g.world.events, Event{Kind: NextLevel})
	}
	return g.world.events
}

// spawnBlock adds the block of the next row, unless it would overlap another block.
func (g *Game) spawnBlock() {
	if len(g.pendingRows) == 0 {
		g.pendingRows = g.random.Perm(len(g.values))
	}
	row := g.pendingRows[0]
	size := g.scale.ComputeSize(g.values[row])
	b := newCircle(convertSizeToArea(size))
	if g.random.IntN(2) == 0 {
		b = newRectangle(convertSizeToArea(size), geom.SampleUniform(g.random, 1.4, 1.9))
		b.spin = geom.SampleUniform(g.random, -1.3, 1.3)
	}
	b.position = geom.Point{X: geom.SampleUniform(g.random, b.radius, Width-b.radius), Y: Height + b.radius}
	b.velocity = geom.Point{X: geom.SampleUniform(g.random, -55, 55), Y: -70}.Scale(g.computeLevelFactor(0.15))
	if slices.ContainsFunc(g.world.blocks, func(other Block) bool { return findCircleContact(&other.body, b.position, b.radius).gap < 0 }) {
		return
	}
	g.pendingRows, g.spawnCount = g.pendingRows[1:], g.spawnCount+1
	g.world.blocks = append(g.world.blocks, Block{ID: g.spawnCount, Row: row, body: b, size: size})
	g.nextSpawnTick = g.Ticks + int(g.sampleSpawnDelay()*TickRate)
}

// sampleSpawnDelay returns the time until the next block, in s. Blocks spawn in waves, close enough together to collide, with a longer
// delay between waves.
func (g *Game) sampleSpawnDelay() float64 {
	if g.waveRemaining--; g.waveRemaining > 0 {
		return geom.SampleUniform(g.random, 0.1, 0.45)
	}
	g.waveRemaining = 2 + g.random.IntN(3+g.GetLevel()/3)
	return geom.SampleUniform(g.random, 2.4, 3.2) / g.computeLevelFactor(0.1)
}

// applyRules updates the score and the lives for b, and reports whether b stays in play.
func (g *Game) applyRules(b *Block) bool {
	b.wasBelowBaulk = b.wasBelowBaulk || b.position.Y < Baulk
	switch {
	case b.HasLanded():
		b.ticksSinceLanding++
		return b.ticksSinceLanding < fadeTicks
	case g.IsOver():
	case g.Runner.isTouching(b) && g.Runner.StunTicks > 0:
		g.recordEvent(StunnedRunnerHit, b, 0)
		return false
	case g.Runner.isTouching(b):
		g.Lives, g.Streak, g.Runner.StunTicks = g.Lives-1, 0, stunDurationTicks
		g.recordEvent(RunnerHit, b, 0)
		return false
	case b.hasHitGround:
		if b.ticksSinceLanding = 1; b.hasHitShield {
			g.awardPoints(BlockSaved, b, 1)
		}
	case b.velocity.Y > 0 && b.position.Y > Height+geom.Mul(0.5, b.radius):
		if b.wasBelowBaulk {
			g.awardPoints(BlockLaunched, b, 3)
		} else {
			g.awardPoints(BlockSaved, b, 1)
		}
		return false
	}
	return true
}

// awardPoints scores b: 10 to 50 points by its size, times bonusFactor and the multiplier.
func (g *Game) awardPoints(kind EventKind, b *Block, bonusFactor int) {
	points := 5 * (2 + int(math.Round(8*b.size))) * bonusFactor * g.GetMultiplier()
	g.Score, g.Streak = g.Score+points, g.Streak+1
	g.recordEvent(kind, b, points)
	if g.Streak%savesPerLife == 0 && g.Lives < g.Runner.Lives {
		g.Lives++
		g.recordEvent(ExtraLife, b, 0)
	}
}

func (g *Game) recordEvent(kind EventKind, b *Block, points int) {
	g.world.events = append(g.world.events, Event{Kind: kind, X: b.position.X, Y: b.position.Y, Size: b.size, Points: points})
}
