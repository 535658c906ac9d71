package analysis

import (
	"context"
	"errors"
	"iter"
	"math"
	"math/rand/v2"

	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/physics"
)

// LayoutSimulator plays many shots from one layout. Each result is valid until the next shot. It is not safe for concurrent use.
type LayoutSimulator struct {
	Balls       []physics.Ball // the layout, which the caller may change between shots
	StruckIndex int
	LastShot    physics.Shot // the latest shot played, with its cue elevated
	EventCount  int          // a measure of the work done so far

	engine        *physics.Simulator
	ctx           context.Context // nil without a budget
	maxEventCount int
	budgetErr     error
	err           error
}

// NewLayoutSimulator returns a simulator that strikes balls[struckIndex].
func NewLayoutSimulator(table *physics.Table, balls []physics.Ball, struckIndex int) *LayoutSimulator {
	return &LayoutSimulator{Balls: balls, StruckIndex: struckIndex, engine: physics.NewSimulator(table)}
}

// SetBudget stops the simulator when ctx is done, or with budgetErr once EventCount exceeds maxEventCount or a shot does not end. From then
// on PlayShot returns nil, so a search needs to check Err only at its end.
func (s *LayoutSimulator) SetBudget(ctx context.Context, maxEventCount int, budgetErr error) {
	s.ctx, s.maxEventCount, s.budgetErr = ctx, maxEventCount, budgetErr
}

// Err returns the error that stopped the simulator, or nil.
func (s *LayoutSimulator) Err() error { return s.err }

// PlayShot simulates shot with the cue elevated as far as necessary. It returns nil if shot cannot be played, or the simulator has stopped.
func (s *LayoutSimulator) PlayShot(shot physics.Shot, record physics.Record) *physics.Result {
	if s.err == nil && s.ctx != nil {
		s.err = s.ctx.Err()
	}
	shot, clears := s.engine.Table().Lift(s.Balls, s.StruckIndex, shot)
	if s.err != nil || !clears {
		return nil
	}
	s.LastShot = shot
	result, err := s.engine.Strike(s.Balls, s.StruckIndex, shot, record)
	if err == nil {
		s.EventCount += result.EventCount + len(s.Balls)
	}
	if s.ctx != nil && (s.EventCount > s.maxEventCount || errors.Is(err, physics.ErrEndless)) {
		s.err = s.budgetErr
	}
	return result
}

// PlayNoisyShots plays shot sampleCount times with noise, and yields the result of each sample that can be played.
func (s *LayoutSimulator) PlayNoisyShots(shot physics.Shot, noise Noise, sampleCount int, random *rand.Rand, record physics.Record) iter.Seq[*physics.Result] {
	return func(yield func(*physics.Result) bool) {
		for range sampleCount {
			if result := s.PlayShot(noise.PerturbShot(s.engine.Table(), s.Balls, s.StruckIndex, shot, random), record); result != nil && !yield(result) {
				return
			}
		}
	}
}

// FindNearestAim returns shot rotated by the smallest angle whose result satisfies isAccepted, up to the angular width of the first ball
// that shot hits. Results have their events recorded.
func (s *LayoutSimulator) FindNearestAim(shot physics.Shot, isAccepted func(*physics.Result) bool) (aimed physics.Shot, ok bool) {
	const minScanAngle, maxStepCount = 4, 250 // angle in degrees; steps to each side
	scanAngle := float64(minScanAngle)
	if result := s.PlayShot(shot, physics.Events); result != nil {
		if hit := SummarizeShot(result, s.StruckIndex).FirstHit; hit.BallIndex != NoBall {
			scanAngle = max(scanAngle, 2*ComputeHitHalfAngle(s.engine.Table(), hit.BallPosition.Sub(s.Balls[s.StruckIndex].Pos)))
		}
	}
	for angle := 0.0; angle <= scanAngle; angle += max(minAimStep, scanAngle/maxStepCount) {
		for _, rotated := range [...]physics.Shot{RotateAim(shot, angle), RotateAim(shot, -angle)} {
			if result := s.PlayShot(rotated, physics.Events); result != nil && isAccepted(result) {
				return rotated, true
			}
		}
	}
	return shot, false
}

// Departure is the first ball that a reference shot hits, and the direction in which that ball leaves.
type Departure struct {
	ballIndex int
	heading   float64 // degrees
	slope     float64 // degrees of heading per degree of aim; 0 if unknown
}

// MeasureDeparture plays reference and returns its Departure. ok is false if it moves no object ball.
func (s *LayoutSimulator) MeasureDeparture(reference physics.Shot) (departure Departure, ok bool) {
	result := s.PlayShot(reference, physics.Events)
	if result == nil {
		return departure, false
	}
	summary := SummarizeShot(result, s.StruckIndex)
	direction := summary.MeasureDeparture()
	departure = Departure{ballIndex: summary.FirstHit.BallIndex, heading: direction.Heading()}
	if summary.KickCount == 0 {
		// A change of aim moves the contact sideways in proportion to the distance, which deflects the object ball the other way.
		const minSquaredDepth = 1e-5 // m², for the thinnest cuts
		distance, offset := summary.MeasureApproach(reference.Aim)
		departure.slope = -distance / math.Sqrt(max(geom.Square(2*s.engine.Table().BallRadius)-geom.Square(offset), minSquaredDepth))
	}
	return departure, direction != geom.Vec{}
}

// MatchDeparture corrects shot's aim for swerve and throw, until it sends the ball of departure within tolerance degrees of its direction.
// It returns the last aim tried and, only if that matches, its result with the events recorded.
func (s *LayoutSimulator) MatchDeparture(shot physics.Shot, departure Departure, tolerance float64) (physics.Shot, *physics.Result) {
	var result *physics.Result
	_, ok := SolveAim(shot.Aim, departure.slope, tolerance, func(aim float64) (float64, bool) {
		shot.Aim = aim
		if result = s.PlayShot(shot, physics.Events); result == nil {
			return 0, false
		}
		summary := SummarizeShot(result, s.StruckIndex)
		direction := summary.MeasureDeparture()
		return math.Remainder(direction.Heading()-departure.heading, 360), summary.FirstHit.BallIndex == departure.ballIndex && direction != geom.Vec{}
	})
	if !ok {
		return shot, nil
	}
	return shot, result
}
