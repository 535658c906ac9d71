package rules

import (
	"math"
	"math/rand/v2"

	"github.com/baize-billiards/baize/geom"
)

// The first frozenRowCount rows of a rack are frozen. Later rows have small random gaps, as in a careful real rack.
const (
	frozenRowCount         = 3
	minRackGap, maxRackGap = 0.00005, 0.00025 // m
	worstCaseRackGap       = 0.001            // m, wider than any random gap
)

// rowPitch is the distance between frozen rows, in diameters: √3/2.
const rowPitch = 0.8660254037844386

// Rack returns the initial state of a game. It is deterministic in seed.
func (r *Referee) Rack(seed uint64, breaker Player) State {
	return newRackBuilder(r).buildRack(seed, breaker)
}

// rackBuilder builds initial states. It is reused, so that a re-rack does not allocate.
type rackBuilder struct {
	*Referee
	State
	source           rand.PCG
	random           *rand.Rand
	usesWorstCaseGap bool // use worstCaseRackGap everywhere, to test that any rack fits the table
}

func newRackBuilder(r *Referee) *rackBuilder {
	rb := &rackBuilder{Referee: r}
	rb.random = rand.New(&rb.source)
	return rb
}

func (rb *rackBuilder) buildRack(seed uint64, breaker Player) State {
	rb.source.Seed(seed, 0)
	rb.State = State{Game: rb.game, Turn: breaker, IsOpeningShot: true, Winner: Nobody}
	rb.variant.rackBalls(rb)
	if rb.InHand != NotInHand {
		*rb.Balls.GetBall(Cue) = BallState{ID: Cue, Status: HeldInHand}
	}
	rb.Seed = rb.random.Uint64()
	return rb.State
}

// drawLots returns a random player and the seed for the next random draw.
func (rb *rackBuilder) drawLots(seed uint64) (Player, uint64) {
	rb.source.Seed(seed, 0)
	return Player(rb.random.IntN(2)), rb.random.Uint64()
}

// packRows arranges balls behind apex in rows of rowLengths. Each ball is one gap from the nearest ball of the previous row.
func (rb *rackBuilder) packRows(apex Point, balls []Ball, rowLengths ...int) {
	var previousRow []Ball
	for rowIndex, length := range rowLengths {
		row := balls[:length]
		var offsets [5]float64
		for i := 1; i < length; i++ {
			offsets[i] = offsets[i-1] + rb.ballDiameter + rb.drawGap(rowIndex)
		}
		for i, ball := range row {
			position := Point{X: apex.X, Y: apex.Y + offsets[i] - geom.Mul(0.5, offsets[length-1])}
			separation := rb.ballDiameter + rb.drawGap(rowIndex)
			for _, front := range previousRow {
				frontState := rb.Balls.GetBall(front)
				if squaredDepth := geom.Square(separation) - geom.Square(position.Y-frontState.Y); squaredDepth > 0 {
					position.X = max(position.X, frontState.X+math.Sqrt(squaredDepth))
				}
			}
			rb.Balls.PutBall(ball, position)
		}
		previousRow, balls = row, balls[length:]
	}
}

func (rb *rackBuilder) drawGap(rowIndex int) float64 {
	switch {
	case rb.usesWorstCaseGap:
		return worstCaseRackGap
	case rowIndex < frozenRowCount:
		return 0
	}
	return geom.SampleUniform(rb.random, minRackGap, maxRackGap)
}

// fillEmptySlots fills the NoBall entries of order with a random permutation of the balls that order does not contain yet.
func (rb *rackBuilder) fillEmptySlots(order []Ball, balls BallSet) []Ball {
	for _, ball := range order {
		balls &^= ball.ToSet()
	}
	for i := range order {
		if order[i] == NoBall {
			order[i] = rb.drawBall(balls)
			balls &^= order[i].ToSet()
		}
	}
	return order
}

func (rb *rackBuilder) drawBall(candidates BallSet) Ball {
	for range rb.random.IntN(candidates.Len()) {
		candidates &= candidates - 1
	}
	return candidates.FindLowest()
}
