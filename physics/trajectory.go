package physics

import (
	"sort"

	"github.com/baize-billiards/baize/geom"
)

// Motion is a ball's phase of motion.
type Motion uint8

// The kinds of motion.
const (
	Resting Motion = iota // may be spinning about the vertical
	Rolling
	Sliding
	Flying
	Gone // pocketed or off the table
)

// Segment is an interval of one ball's trajectory with constant acceleration.
type Segment struct {
	Ball       int
	Event      int     // index of the event that started it, or -1 for the initial state
	Start, End float64 // s; a ball's last segment ends at the Result's Duration
	Motion     Motion
	Pos, Vel   geom.Vec // at Start; for a Gone ball, as it left play
	Acc        geom.Vec
	Spin       geom.Vec // at Start
	SpinAcc    geom.Vec // rad/s²; spin about the vertical is clamped at zero
}

// At returns the ball's position, velocity and spin at a time from Start to End.
func (s *Segment) At(t float64) Ball {
	dt := t - s.Start
	p := kinematics{s.Pos, s.Vel, s.Acc}
	return Ball{Pos: p.computePosition(dt), Vel: p.computeVelocity(dt), Spin: computeSpin(s.Spin, s.SpinAcc, dt)}
}

// PosAt returns At(t).Pos without computing velocity and spin.
func (s *Segment) PosAt(t float64) geom.Vec {
	dt := t - s.Start
	return s.Pos.AddScaled(s.Vel.AddScaled(s.Acc, 0.5*dt), dt)
}

// Track is one ball's trajectory: its segments, in order.
type Track []Segment

// Track appends a ball's segments to dst, which may be nil. The run must have recorded Paths.
func (r *Result) Track(dst Track, ball int) Track {
	for i := range r.Segments {
		if r.Segments[i].Ball == ball {
			dst = append(dst, r.Segments[i])
		}
	}
	return dst
}

// At returns the ball at a time in seconds, just after any event at that instant. From the Result's
// Duration on, it is at rest. A ball that has left play stays where it left, and onTable is false.
func (track Track) At(t float64) (b Ball, onTable bool) {
	t = max(t, 0)
	s := &track[sort.Search(len(track), func(i int) bool { return track[i].Start > t })-1]
	if s.Motion == Gone || t >= s.End {
		return Ball{Pos: s.Pos}, s.Motion != Gone
	}
	return s.At(t), true
}
