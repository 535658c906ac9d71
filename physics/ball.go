package physics

import (
	"errors"
	"fmt"
	"math"

	"github.com/baize-billiards/baize/errcode"
	"github.com/baize-billiards/baize/geom"
)

// Limits on the input balls, enforced by Table.Check.
const (
	MaxBalls     = 256
	MaxOverlap   = 10e-6 // m by which a ball may overlap another, or a cushion
	MaxBallSpeed = 100   // m/s
	MaxBallSpin  = 10000 // rad/s
)

// State is whether a ball is on the table, pocketed or off the table.
type State uint8

// A ball that is not OnTable is ignored by the simulation and returned unchanged.
const (
	OnTable State = iota
	Pocketed
	Off
)

// Ball is the state of one ball at one instant.
type Ball struct {
	Pos    geom.Vec // the centre, so a resting ball's z is its radius
	Vel    geom.Vec // m/s
	Spin   geom.Vec // rad/s
	State  State
	Pocket PocketID // if Pocketed
}

// Rest returns a stationary ball on the cloth at (x, y).
func (t *Table) Rest(x, y float64) Ball {
	return Ball{Pos: geom.Vec{X: x, Y: y, Z: t.BallRadius}}
}

// Energy returns b's kinetic plus gravitational potential energy, in J, or 0 if b is not OnTable.
func (t *Table) Energy(b Ball) float64 {
	if b.State != OnTable {
		return 0
	}
	return geom.Mul(t.BallMass, computeKineticEnergy(b.Vel, b.Spin, t.BallRadius)+geom.Mul(Gravity, b.Pos.Z-t.BallRadius))
}

// computeKineticEnergy returns a uniform sphere's kinetic energy per unit mass, in J/kg.
func computeKineticEnergy(velocity, spin geom.Vec, radius float64) float64 {
	return geom.Mul(0.5, velocity.Len2()) + geom.Mul(0.2*radius*radius, spin.Len2())
}

// Errors for an invalid ball position.
var (
	ErrOutside    = errors.New("is outside the table")
	ErrInCushion  = errors.New("overlaps a cushion, so it is partly outside the table")
	ErrOverPocket = errors.New("is over a pocket, outside the table's bed")
	ErrOverlap    = errors.New("overlaps another ball")
)

// Fits returns nil if position, ignoring Z and other balls, is valid for a ball's centre. Otherwise it returns ErrOutside, ErrInCushion or
// ErrOverPocket.
func (t *Table) Fits(position geom.Vec) error {
	if t.isInInterior(position, 0) {
		return nil
	}
	if !t.isInInterior(position, t.RailWidth) || t.isOverRail(position) {
		return ErrOutside
	}
	for i := range t.Pockets {
		if t.Pockets[i].isOverHole(position, contactTolerance) {
			return ErrOverPocket
		}
	}
	if _, gap := t.findNearestWall(position.Flat()); gap < -MaxOverlap {
		return ErrInCushion
	}
	return nil
}

// Touching returns the index of the nearest cushion, jaws included, that is within gap metres of the surface of a ball centred at
// position. ok is false if there is none.
func (t *Table) Touching(position geom.Vec, gap float64) (cushion int, ok bool) {
	if t.isInInterior(position, -gap) {
		return 0, false
	}
	nearest, distance := t.findNearestWall(position.Flat())
	if distance > gap {
		return 0, false
	}
	return int(nearest.cushionIndex), true
}

// LayoutError identifies the ball that makes a layout invalid.
type LayoutError struct {
	Ball    int
	Other   int     // the ball that it overlaps, if Err is ErrOverlap
	Overlap float64 // m, if Err is ErrOverlap
	Err     error
}

func (e *LayoutError) Error() string {
	return e.Describe(func(ball int) string { return fmt.Sprint(ball) })
}

func (e *LayoutError) Unwrap() error { return e.Err }

// Describe formats the error, using name to convert ball indices to labels.
func (e *LayoutError) Describe(name func(ball int) string) string { return NameBalls(e, name).Error() }

// NameBalls converts a *LayoutError to an error with a message code, using name to convert ball indices to labels. It returns other errors
// unchanged.
func NameBalls(err error, name func(ball int) string) error {
	e, isLayoutError := errors.AsType[*LayoutError](err)
	switch {
	case !isLayoutError:
		return err
	case errors.Is(e, ErrOverlap):
		return errcode.NewError("physics.balls_overlap", "ball %v overlaps ball %v by %v mm",
			"ball", name(e.Ball), "other", name(e.Other), "overlap", fmt.Sprintf("%.3g", e.Overlap*1000))
	case errors.Is(e, ErrOutside):
		return errcode.NewError("physics.ball_outside", "ball %v is outside the table", "ball", name(e.Ball))
	case errors.Is(e, ErrInCushion):
		return errcode.NewError("physics.ball_in_cushion", "ball %v overlaps a cushion, so it is partly outside the table", "ball", name(e.Ball))
	case errors.Is(e, ErrOverPocket):
		return errcode.NewError("physics.ball_over_pocket", "ball %v is over a pocket, outside the table's bed", "ball", name(e.Ball))
	}
	return fmt.Errorf("ball %s %w", name(e.Ball), e.Err)
}

// Check returns nil if balls is valid input for a simulation. An error about one ball is a *LayoutError.
func (t *Table) Check(balls []Ball) error {
	if len(balls) > MaxBalls {
		return fmt.Errorf("there are %d balls; the limit is %d", len(balls), MaxBalls)
	}
	minDistance := geom.Mul(2, t.BallRadius) - MaxOverlap
	for i := range balls {
		b := &balls[i]
		if b.State != OnTable {
			continue
		}
		if err := t.checkBall(b); err != nil {
			return &LayoutError{Ball: i, Err: err}
		}
		for j := range balls[:i] {
			if distanceSquared := b.Pos.Sub(balls[j].Pos).Len2(); distanceSquared < minDistance*minDistance && balls[j].State == OnTable {
				return &LayoutError{i, j, geom.Mul(2, t.BallRadius) - math.Sqrt(distanceSquared), ErrOverlap}
			}
		}
	}
	return nil
}

func (t *Table) checkBall(b *Ball) error {
	const maxHeight = 1000 // m
	switch {
	case !(b.Pos.Z >= t.BallRadius-contactTolerance && b.Pos.Z <= maxHeight):
		return fmt.Errorf("has its centre at height %v; on the cloth that is its radius, %v", b.Pos.Z, t.BallRadius)
	case !(b.Vel.Len2() <= MaxBallSpeed*MaxBallSpeed):
		return fmt.Errorf("has a speed of %.4g m/s; the limit is %d", b.Vel.Len(), MaxBallSpeed)
	case !(b.Spin.Len2() <= MaxBallSpin*MaxBallSpin):
		return fmt.Errorf("has a spin of %.4g rad/s; the limit is %d", b.Spin.Len(), MaxBallSpin)
	}
	return t.Fits(b.Pos)
}
