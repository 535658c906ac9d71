// Package stepper moves one ball on a table without pockets, one bounce at a time.
// Values have no units. The origin is the bottom left corner, with y up.
package stepper

import (
	"fmt"
	"math"

	"github.com/baize-billiards/baize/errcode"
	"github.com/baize-billiards/baize/geom"
)

// PoolSimulator is a table with at most one ball on it.
type PoolSimulator interface {
	// Start places the ball and sets it moving in the direction (dx, dy), whose length does not matter.
	// An error leaves the simulator unchanged.
	Start(x, y, radius, speed int, dx, dy float64) error
	// Advance moves the ball to its next bounce or to its stop. Before Start and after the stop it does nothing.
	Advance()
	TableWidth() int
	TableHeight() int
	BallPositionX() float64
	BallPositionY() float64
	BallRadius() int
	BallVelocityX() float64
	BallVelocityY() float64
	// Status describes the last event, such as "Status: Ball hit top edge".
	Status() string
}

// Event identifies what Status describes.
type Event string

const (
	eventNotSetUp   Event = "not_set_up"
	eventStarted    Event = "started"
	eventHitBottom  Event = "hit_bottom"
	eventHitTop     Event = "hit_top"
	eventHitLeft    Event = "hit_left"
	eventHitRight   Event = "hit_right"
	eventStationary Event = "stationary"
)

var statusByEvent = map[Event]string{
	eventNotSetUp:   "Status: Ball not set up",
	eventStarted:    "Status: Simulation started",
	eventHitBottom:  "Status: Ball hit bottom edge",
	eventHitTop:     "Status: Ball hit top edge",
	eventHitLeft:    "Status: Ball hit left edge",
	eventHitRight:   "Status: Ball hit right edge",
	eventStationary: "Status: Ball is stationary",
}

// distanceTolerance is the relative difference below which two path lengths are considered equal.
const distanceTolerance = 1e-14

// SimplePoolSimulator is the PoolSimulator with the models "simple" and "friction".
type SimplePoolSimulator struct {
	width, height int
	model         speedModel
	radius        int
	x, y          axis
	launchSpeed   float64
	speed         float64
	lastEvent     Event
}

var _ PoolSimulator = (*SimplePoolSimulator)(nil)

// NewSimplePoolSimulator returns an empty table. In the model "simple" the ball keeps its speed between bounces
// and loses 5 at each. In "friction" it slows at 0.1 × 9.81 and loses nothing in a bounce.
func NewSimplePoolSimulator(width, height int, model string) (*SimplePoolSimulator, error) {
	if width <= 0 || height <= 0 {
		return nil, errcode.NewError("stepper.table_size", "the table's width and height must be positive, not %v × %v",
			"width", width, "height", height)
	}
	m, err := parseSpeedModel(model)
	if err != nil {
		return nil, err
	}
	return &SimplePoolSimulator{width: width, height: height, model: m, lastEvent: eventNotSetUp}, nil
}

// Start places the ball and sets it moving. It returns an error if the ball is not entirely on the table, its diameter is at least the
// table's width or height, radius or speed is not positive, or (dx, dy) is zero or not finite.
func (s *SimplePoolSimulator) Start(x, y, radius, speed int, dx, dy float64) error {
	maxComponent := max(math.Abs(dx), math.Abs(dy))
	switch {
	case radius <= 0:
		return errcode.NewError("stepper.radius", "the radius must be positive, not %v", "radius", radius)
	case speed <= 0:
		return errcode.NewError("stepper.speed", "the speed must be positive, not %v", "speed", speed)
	case radius >= min(s.width, s.height)-radius:
		return errcode.NewError("stepper.ball_too_large", "a ball of radius %v has no room to move across a %v × %v table",
			"radius", radius, "width", s.width, "height", s.height)
	case x < radius || x > s.width-radius || y < radius || y > s.height-radius:
		return errcode.NewError("stepper.ball_off_table", "a ball of radius %v at (%v, %v) is not wholly on the table: x must be from %v to %v and y from %v to %v",
			"radius", radius, "x", x, "y", y, "min_x", radius, "max_x", s.width-radius, "min_y", radius, "max_y", s.height-radius)
	case math.IsNaN(maxComponent) || math.IsInf(maxComponent, 0):
		return fmt.Errorf("the direction must be finite, not (%g, %g)", dx, dy)
	case maxComponent == 0:
		return errcode.NewError("stepper.zero_direction", "the direction must not be zero: give dx or dy another value")
	}
	// Scaling first prevents overflow and underflow of the squares.
	dx, dy = dx/maxComponent, dy/maxComponent
	length := geom.Vec{X: dx, Y: dy}.Len()
	s.x = newAxis(x, radius, s.width-radius, dx/length)
	s.y = newAxis(y, radius, s.height-radius, dy/length)
	s.radius, s.launchSpeed, s.speed, s.lastEvent = radius, float64(speed), float64(speed), eventStarted
	return nil
}

// Advance moves the ball to its next bounce or to its stop. An exact corner is two bounces, left or right first.
func (s *SimplePoolSimulator) Advance() {
	if s.speed == 0 {
		return
	}
	bounceDistanceX, bounceDistanceY := s.x.computeBounceDistance(), s.y.computeBounceDistance()
	distance := min(bounceDistanceX, bounceDistanceY)
	stoppingDistance := s.model.computeStoppingDistance(s.launchSpeed)
	s.x.moveTo(min(distance, stoppingDistance))
	s.y.moveTo(min(distance, stoppingDistance))
	if isAtOrBefore(stoppingDistance, distance) {
		s.speed, s.lastEvent = 0, eventStationary
		return
	}
	if isAtOrBefore(bounceDistanceX, bounceDistanceY) {
		s.lastEvent = s.x.reverseDirection(eventHitLeft, eventHitRight)
	} else {
		s.lastEvent = s.y.reverseDirection(eventHitBottom, eventHitTop)
	}
	if s.speed = s.model.computeSpeed(s.launchSpeed, distance, s.x.bounceCount+s.y.bounceCount); s.speed == 0 {
		s.lastEvent = eventStationary
	}
}

// isAtOrBefore reports whether a ≤ b, within distanceTolerance.
func isAtOrBefore(a, b float64) bool { return a <= b*(1+distanceTolerance) }

// TableWidth is the table's extent in x.
func (s *SimplePoolSimulator) TableWidth() int { return s.width }

// TableHeight is the table's extent in y.
func (s *SimplePoolSimulator) TableHeight() int { return s.height }

// BallPositionX is the x of the ball's centre, or 0 before Start.
func (s *SimplePoolSimulator) BallPositionX() float64 { return s.x.position }

// BallPositionY is the y of the ball's centre, or 0 before Start.
func (s *SimplePoolSimulator) BallPositionY() float64 { return s.y.position }

// BallRadius is the ball's radius, or 0 before Start.
func (s *SimplePoolSimulator) BallRadius() int { return s.radius }

// BallVelocityX is the ball's velocity in x, after any bounce, or 0 before Start.
func (s *SimplePoolSimulator) BallVelocityX() float64 { return s.x.computeVelocity(s.speed) }

// BallVelocityY is the ball's velocity in y, after any bounce, or 0 before Start.
func (s *SimplePoolSimulator) BallVelocityY() float64 { return s.y.computeVelocity(s.speed) }

// Status describes the last event.
func (s *SimplePoolSimulator) Status() string { return statusByEvent[s.lastEvent] }

// LastEvent identifies the last event.
func (s *SimplePoolSimulator) LastEvent() Event { return s.lastEvent }

// MaxAdvances is the maximum number of times that Walk calls Advance.
const MaxAdvances = 1_000_000

// ErrStillMoving is returned by Walk if the ball is still moving after MaxAdvances.
var ErrStillMoving = errcode.NewError("stepper.still_moving", "stopped after a million advances (1,000,000): the ball is still moving")

// Walk calls visit for the simulator's current state, as advance 0, and again after each advance until the ball stops.
// It ends early with visit's error, or with ErrStillMoving.
func Walk(s PoolSimulator, visit func(advance int) error) error {
	for advance := 0; ; advance++ {
		if err := visit(advance); err != nil {
			return err
		}
		if s.BallVelocityX() == 0 && s.BallVelocityY() == 0 {
			return nil
		}
		if advance == MaxAdvances {
			return ErrStillMoving
		}
		s.Advance()
	}
}
