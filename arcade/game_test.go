package arcade

import (
	"math"
	"slices"
	"testing"

	"github.com/baize-billiards/baize/geom"
)

func newTestValues() []float64 {
	return []float64{4879, 12104, 12756, 6792, 142984, 120536, 51118, 49528, 0, -3475}
}

func newTestGame(t *testing.T, character string, seed uint64) *Game {
	t.Helper()
	g, err := NewGame(newTestValues(), character, seed)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// newGameWithBlocks returns a game with blocks at positions, no spawning, and the shield in the top left corner.
func newGameWithBlocks(t *testing.T, positions ...geom.Point) *Game {
	t.Helper()
	g := newTestGame(t, "chalky", 1)
	g.nextSpawnTick, g.world.shield = math.MaxInt, newShield(geom.Point{X: 0, Y: Height})
	for i, position := range positions {
		b := newCircle(minArea)
		b.position = position
		g.world.blocks = append(g.world.blocks, Block{ID: i + 1, body: b})
	}
	return g
}

// collectEventKinds advances g until no block remains, and returns the kinds of all events except impacts.
func collectEventKinds(g *Game) (kinds []EventKind) {
	for len(g.Blocks()) > 0 && !g.IsOver() {
		for _, event := range g.AdvanceTick() {
			if event.Speed == 0 {
				kinds = append(kinds, event.Kind)
			}
		}
	}
	return kinds
}

func TestNewGameRejectsInvalidValuesOrCharacter(t *testing.T) {
	for character, values := range map[string][]float64{"chalky": nil, "hare": {1, math.NaN()}, "nobody": {1}} {
		if _, err := NewGame(values, character, 1); err == nil {
			t.Errorf("%s with %v: expected an error", character, values)
		}
	}
}

func TestRunnerTargetsNearestFallingBlock(t *testing.T) {
	g := newGameWithBlocks(t, geom.Point{X: 330, Y: 700}, geom.Point{X: 120, Y: 400}, geom.Point{X: 420, Y: 200})
	g.world.blocks[2].velocity.Y = 200
	for range TickRate / 2 {
		g.AdvanceTick()
	}
	if g.Runner.TargetBlockID != 2 || g.Runner.X > Width/2-30 {
		t.Errorf("got x = %g and target block %d, expected movement left towards block 2", g.Runner.X, g.Runner.TargetBlockID)
	}
}

func TestRunnerHitTwiceLosesOneLifeAndStreak(t *testing.T) {
	g := newGameWithBlocks(t, geom.Point{X: Width / 2, Y: 100}, geom.Point{X: Width / 2, Y: 160})
	g.Streak = 7
	if actual := collectEventKinds(g); !slices.Equal(actual, []EventKind{RunnerHit, StunnedRunnerHit}) || g.Lives != 2 || g.Streak != 0 {
		t.Errorf("got events %v, %d lives and streak %d, expected [hurt burst], 2 and 0", actual, g.Lives, g.Streak)
	}
}

func TestApplyRulesScoresOnlyDeflectedBlocks(t *testing.T) {
	g := newGameWithBlocks(t, geom.Point{X: 30, Y: 40}, geom.Point{X: 600, Y: 50}, geom.Point{X: 400, Y: 200}, geom.Point{X: 100, Y: 700})
	g.Streak, g.Lives = savesPerLife-1, 1
	g.world.blocks[0].hasHitShield, g.world.blocks[2].velocity.Y, g.world.blocks[3].velocity.Y = true, 900, 900
	actual := collectEventKinds(g)
	if !slices.Equal(actual, []EventKind{BlockSaved, ExtraLife, BlockSaved, BlockLaunched}) || g.Score != (10+10+30)*maxMultiplier || g.Lives != 2 {
		t.Errorf("got events %v, score %d and %d lives, expected [saved life saved launch], 250 and 2", actual, g.Score, g.Lives)
	}
}

func TestSpawnBlockUsesEveryRowBeforeRepeating(t *testing.T) {
	g := newTestGame(t, "chalky", 1)
	var rows []int
	for range newTestValues() {
		g.spawnBlock()
		rows, g.world.blocks = append(rows, g.Blocks()[0].Row), nil
	}
	if slices.Sort(rows); len(slices.Compact(rows)) != len(newTestValues()) {
		t.Errorf("got rows %v, expected each row once", rows)
	}
}

func TestAdvanceTickDoesNothingAfterGameOver(t *testing.T) {
	g := newTestGame(t, "chalky", 1)
	playGame(g, stayIdle, 0)
	if ticks := g.Ticks; g.AdvanceTick() != nil || g.Ticks != ticks || g.Lives != 0 {
		t.Errorf("got tick %d and %d lives, expected no change after the game is over", g.Ticks, g.Lives)
	}
}

func TestScaleIsLinearForNarrowRange(t *testing.T) {
	s := NewScale([]float64{20, 0, -100, 50})
	if ratio := convertSizeToArea(s.ComputeSize(-100)) / convertSizeToArea(s.ComputeSize(20)); s.Logarithmic || math.Abs(ratio-5) > 1e-12 {
		t.Errorf("%+v: got area ratio %g, expected 5 on a linear scale", s, ratio)
	}
}

func TestScaleIsMonotonicAndBoundedForExtremeValues(t *testing.T) {
	for _, values := range [][]float64{
		{0}, {0, 7}, {0, 5e-324, -1e-9, 1, 1e30, -math.MaxFloat64}, {1, 1 + 1e-9}, {1, -6.2}, {1, 6.3}, {1e308, 1.7e308},
	} {
		s, previousSize := NewScale(values), -1.0
		for _, value := range values {
			size, normalised := s.ComputeSize(value), s.NormaliseValue(value)
			if !(size > previousSize && size <= 1+1e-12 && normalised >= 0 && normalised <= 1) {
				t.Errorf("among %v, %g has size %g and normalised value %g", values, value, size, normalised)
			}
			previousSize = size
		}
	}
}

// A playerStrategy returns the pointer position for g. lag is the age of its observation in s, which it may compensate for.
type playerStrategy func(g *Game, lag float64) geom.Point

func stayIdle(*Game, float64) geom.Point { return geom.Point{Y: Height} }

// coverRunner keeps the shield above the runner.
func coverRunner(g *Game, lag float64) geom.Point {
	return geom.Point{X: g.Runner.X + geom.Mul(g.Runner.Velocity, lag), Y: 110}
}

// hitLowestBlock moves the shield under the lowest falling block and then up through it.
func hitLowestBlock(g *Game, lag float64) geom.Point {
	aim, lowestY := coverRunner(g, lag), Height-100
	for _, b := range g.Blocks() {
		predicted := b.position.AddScaled(b.velocity, lag+0.05)
		if b.HasLanded() || b.velocity.Y > 60 || predicted.Y > lowestY || predicted.Y < 70 {
			continue
		}
		aim, lowestY = geom.Point{X: predicted.X, Y: predicted.Y - b.radius - ShieldRadius - 50}, predicted.Y
		if shield := g.ShieldPosition(); math.Abs(shield.X-predicted.X) < 50 && shield.Y < predicted.Y {
			aim.Y = predicted.Y + 20
		}
	}
	return aim
}

// playGame runs g to its end. strategy is evaluated five times a second, the pointer's speed is limited, and input is delayed by
// delayTicks.
func playGame(g *Game, strategy playerStrategy, delayTicks int) {
	const maxPointerSpeed = 1300
	pointer, target := g.ShieldPosition(), g.ShieldPosition()
	queue := slices.Repeat([]geom.Point{pointer}, delayTicks)
	for !g.IsOver() {
		if g.Ticks%(TickRate/5) == 0 {
			target = strategy(g, 0.1+float64(delayTicks)/TickRate)
		}
		pointer = pointer.Add(clampLength(target.Sub(pointer), maxPointerSpeed*tickDuration))
		queue = append(queue, pointer)
		g.SetPointer(queue[0].X, queue[0].Y)
		queue = queue[1:]
		g.AdvanceTick()
	}
}

// measureMedians returns the median duration, in s, and the median score of strategy's games.
func measureMedians(t *testing.T, character string, strategy playerStrategy, delayTicks int) (seconds, score int) {
	t.Helper()
	const gameCount = 11
	var durations, scores []int
	for seed := range uint64(gameCount) {
		g := newTestGame(t, character, seed)
		playGame(g, strategy, delayTicks)
		durations, scores = append(durations, g.Ticks/TickRate), append(scores, g.Score)
	}
	slices.Sort(durations)
	slices.Sort(scores)
	return durations[gameCount/2], scores[gameCount/2]
}

func TestSkillIncreasesScoreAndToleratesLatency(t *testing.T) {
	for _, c := range ListCharacters() {
		idleTime, _ := measureMedians(t, c.ID, stayIdle, 0)
		coverTime, coverScore := measureMedians(t, c.ID, coverRunner, 0)
		hitTime, hitScore := measureMedians(t, c.ID, hitLowestBlock, 0)
		delayedTime, delayedScore := measureMedians(t, c.ID, hitLowestBlock, TickRate/10)
		t.Logf("%-8s idle %d s; covering %d s, %d; hitting %d s, %d; hitting with 100 ms delay %d s, %d",
			c.ID, idleTime, coverTime, coverScore, hitTime, hitScore, delayedTime, delayedScore)
		if idleTime > 45 || hitScore < 2*coverScore || hitTime > 600 || delayedTime < 60 || 3*delayedTime < 2*hitTime {
			t.Fail()
		}
	}
}

func TestGameIsDeterministicOnEveryProcessor(t *testing.T) {
	g := newTestGame(t, "chalky", 7)
	playGame(g, hitLowestBlock, 3)
	if g.Ticks != 10056 || g.Score != 33325 {
		t.Errorf("got %d ticks and %d points, expected 10056 and 33325", g.Ticks, g.Score)
	}
}
