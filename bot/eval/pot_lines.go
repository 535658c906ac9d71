package eval

import (
	"slices"

	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/rules"
)

// potLine is a PocketPath of one of the player's balls, with its ratings.
type potLine struct {
	PocketPath
	ball          rules.Ball
	potOrder      int
	preference    float64 // 1, or less for a low-value snooker colour while reds remain
	isOpenNow     bool    // unobstructed already, not only after earlier balls are potted
	accessibility float64 // 0 to 1: the fraction of the table from which the pot is easy
}

// potLineCache holds one player's pot lines for one arrangement of object balls, independent of the cue ball's position. Most trials of a
// stroke move only the cue ball and the potted ball, so they share one potLineCache.
type potLineCache struct {
	objects       []ObjectBall
	potLines      []potLine
	accessibility [rules.MaxBalls]float64 // by ball index: the sum over the ball's potLines
}

// potOrders maps each ball index to its ObjectBall.potOrder.
type potOrders [rules.MaxBalls]int

// newPotOrders returns orders in which no ball is potted.
func newPotOrders() (order potOrders) {
	for i := range order {
		order[i] = neverPotted
	}
	return order
}

// getPotLines returns the pot lines of s from a small LRU cache, and loads s's object balls into e.model. The result is overwritten once
// it is evicted.
func (e *Evaluator) getPotLines(s *rules.State, order *potOrders) *potLineCache {
	const cacheSize = 4
	e.model.Objects = e.model.Objects[:0]
	for i := range s.Balls {
		if ballState := &s.Balls[i]; ballState.Status == rules.Resting && ballState.ID != rules.NoBall && ballState.ID != rules.Cue {
			e.model.Objects = append(e.model.Objects, ObjectBall{ballState.Point, i, order[i]})
		}
	}
	i := slices.IndexFunc(e.lineCaches, func(c *potLineCache) bool { return slices.Equal(c.objects, e.model.Objects) })
	if i < 0 {
		if len(e.lineCaches) < cacheSize {
			e.lineCaches = append(e.lineCaches, &potLineCache{})
		}
		i = len(e.lineCaches) - 1
		e.lineCaches[i].rebuildLines(e.model, &s.Balls)
	}
	c := e.lineCaches[i]
	copy(e.lineCaches[1:], e.lineCaches[:i])
	e.lineCaches[0] = c
	return c
}

func (c *potLineCache) rebuildLines(model *PotModel, balls *rules.BallLayout) {
	const minColourPreference = 0.8
	*c = potLineCache{objects: append(c.objects[:0], model.Objects...), potLines: c.potLines[:0]}
	for i := range model.Objects {
		ball := &model.Objects[i]
		if ball.potOrder == neverPotted {
			continue
		}
		for pocketIndex := range model.Table.Pockets {
			if line, ok := model.createPotLine(ball, pocketIndex); ok {
				line.ball, line.potOrder, line.preference = balls[ball.Index].ID, ball.potOrder, 1
				if rules.Colours.HasBall(line.ball) && ball.potOrder == 0 {
					line.preference = geom.InterpolateLinearly(minColourPreference, 1, float64(line.ball.GetPointValue())/float64(rules.Black.GetPointValue()))
				}
				c.potLines = append(c.potLines, line)
				c.accessibility[ball.Index] += line.accessibility
			}
		}
	}
}

func (m *PotModel) createPotLine(ball *ObjectBall, pocketIndex int) (line potLine, ok bool) {
	const (
		minTolerance     = 0.008 // radians
		sameOrderWeight  = 0.26  // for a line blocked by a ball of the same potOrder, which may be potted first
		typicalTolerance = 1.14  // radians per metre of a pocket's half-width: about that of a ball one metre from its pocket
	)
	unobstructed, ok := m.FindUnobstructedPath(ball.Point, &m.Table.Pockets[pocketIndex])
	if !ok || unobstructed.Tolerance < minTolerance {
		return line, false
	}
	weight := 1.0
	if line.PocketPath, line.isOpenNow = m.clipPathByBalls(ball, unobstructed, 0); !line.isOpenNow {
		if line.PocketPath, ok = m.clipPathByBalls(ball, unobstructed, ball.potOrder); !ok {
			if line.PocketPath, ok = m.clipPathByBalls(ball, unobstructed, ball.potOrder+1); !ok {
				return line, false
			}
			weight = sameOrderWeight
		}
	}
	widthFactor := geom.Square(geom.Square(line.Tolerance / (typicalTolerance * m.pocketEntries.corner[0].high)))
	line.accessibility = geom.Mul(weight*widthFactor/(1+widthFactor), m.computeApproachFraction(ball, &line.PocketPath))
	return line, true
}

// computeApproachFraction returns the weighted fraction of five typical cut angles from which the cue ball can reach path.Ghost.
func (m *PotModel) computeApproachFraction(ball *ObjectBall, path *PocketPath) (fraction float64) {
	const distance = 0.22 // m
	for _, cut := range [...]struct{ cos, sin, weight float64 }{
		{1, 0, 0.3}, {0.906, 0.423, 0.23}, {0.906, -0.423, 0.23}, {0.643, 0.766, 0.12}, {0.643, -0.766, 0.12},
	} {
		direction := path.Direction.RotateBy(cut.cos, cut.sin)
		if from := path.Ghost.AddScaled(direction, -distance); m.isOnCloth(from, 0) && m.isPathClearAt(ball.potOrder+1, from, direction, distance, ball.Index) {
			fraction += cut.weight
		}
	}
	return fraction
}
