package physics

import (
	"fmt"

	"github.com/baize-billiards/baize/geom"
)

// checkInvariants checks a run's recorded paths by sampling them, independently of the engine's collision detection.
func checkInvariants(table *Table, r *Result) error {
	if err := table.Check(r.Balls); err != nil {
		return fmt.Errorf("the result is not valid input: %w", err)
	}
	tracks := make([]Track, len(r.Balls))
	for _, s := range r.Segments {
		tracks[s.Ball] = append(tracks[s.Ball], s)
	}
	for i, track := range tracks {
		if b := r.Balls[i]; b.State == OnTable && b != table.Rest(b.Pos.X, b.Pos.Y) {
			return fmt.Errorf("ball %d is not at rest at the end: %+v", i, b)
		}
		if err := checkTrack(table, track); err != nil {
			return fmt.Errorf("ball %d %w", i, err)
		}
		for j, other := range tracks[:i] {
			if time, depth := findMaxOverlap(table, track, other); depth > MaxOverlap {
				return fmt.Errorf("balls %d and %d overlap by %g m at %g s", i, j, depth, time)
			}
		}
	}
	return checkEnergy(table, r)
}

// minSampleStep is the minimum distance between samples, in m. An overlap of depth MaxOverlap spans a longer distance.
const minSampleStep = 0.001

func checkTrack(table *Table, track Track) error {
	for i, s := range track {
		if i > 0 && track[i-1].At(s.Start).Pos.Sub(s.Pos).Len() > 1e-8 {
			return fmt.Errorf("has a position discontinuity at %g s", s.Start)
		}
		if s.Motion == Gone {
			break
		}
		maxSpeed := max(s.Vel.Len(), s.At(s.End).Vel.Len(), 1e-9)
		for time := s.Start; time <= s.End; {
			p := s.At(time).Pos
			clearance := min(p.X, p.Y, table.Length-p.X, table.Width-p.Y) - table.BallRadius
			if clearance < -MaxOverlap {
				_, clearance = table.findNearestWall(p)
				if clearance < -MaxOverlap || table.isOverRail(p) && p.Z < table.NoseHeight+table.BallRadius-MaxOverlap {
					return fmt.Errorf("penetrates a rail at %g s: %v", time, p)
				}
			}
			if p.Z < table.BallRadius-1e-9 {
				return fmt.Errorf("penetrates the slate at %g s", time)
			}
			time += max(clearance, minSampleStep) / maxSpeed
		}
	}
	return nil
}

func findMaxOverlap(table *Table, a, b Track) (maxDepthTime, depth float64) {
	for len(a) > 0 && len(b) > 0 && a[0].Motion != Gone && b[0].Motion != Gone {
		start, end := max(a[0].Start, b[0].Start), min(a[0].End, b[0].End)
		computeRelativeState := func(t float64) (position, velocity geom.Vec) {
			p, q := a[0].At(t), b[0].At(t)
			return p.Pos.Sub(q.Pos), p.Vel.Sub(q.Vel)
		}
		_, startVelocity := computeRelativeState(start)
		_, endVelocity := computeRelativeState(end)
		maxSpeed := max(startVelocity.Len(), endVelocity.Len(), 1e-9)
		for time := start; time <= end; {
			position, _ := computeRelativeState(time)
			gap := position.Len() - 2*table.BallRadius
			if -gap > depth {
				maxDepthTime, depth = time, -gap
			}
			time += max(gap, minSampleStep) / maxSpeed
		}
		if a[0].End <= b[0].End {
			a = a[1:]
		} else {
			b = b[1:]
		}
	}
	return maxDepthTime, depth
}

// checkEnergy checks that no segment, and no event other than Strike, increases the energy.
func checkEnergy(table *Table, r *Result) error {
	latest := make([]*Segment, len(r.Balls))
	before, after := make([]float64, len(r.Events)), make([]float64, len(r.Events))
	hasIncreased := func(before, after float64) bool { return !(after <= before*(1+1e-9)+1e-8) }
	for i := range r.Segments {
		s := &r.Segments[i]
		if previous := latest[s.Ball]; previous != nil {
			endEnergy := table.Energy(previous.At(s.Start))
			if hasIncreased(table.Energy(previous.At(previous.Start)), endEnergy) {
				return fmt.Errorf("ball %d gains energy in the segment that ends at %g s", s.Ball, s.Start)
			}
			before[s.Event] += endEnergy
			after[s.Event] += table.Energy(s.At(s.Start))
		}
		latest[s.Ball] = s
	}
	for i, e := range r.Events {
		if e.Kind != Strike && hasIncreased(before[i], after[i]) {
			return fmt.Errorf("the %v event at %g s increases the energy from %g to %g J", e.Kind, e.T, before[i], after[i])
		}
	}
	return nil
}
