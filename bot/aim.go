package bot

import (
	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/physics"
)

// elevateCue sets stroke's elevation to the minimum that clears every obstacle plus a margin, so that noise seldom lowers the cue onto a
// rail. It reports whether any elevation clears.
func (s *strokeSearch) elevateCue(stroke *Stroke) bool {
	const elevationMargin = 0.2 // degrees
	stroke.Shot.Elevation = 0
	shot, ok := s.table.Lift(s.getStartBalls(stroke), s.struckIndex, stroke.Shot)
	stroke.Shot.Elevation = min(shot.Elevation+elevationMargin, 90)
	if s.ref == nil {
		// Outside a game the caller may not lift a perturbed cue, so elevate it enough to clear with 2.3 standard deviations of error.
		for _, deviation := range [...]float64{-2.3, 2.3} {
			perturbed := s.noise.ApplySample(s.table, s.startBalls, s.struckIndex, stroke.Shot, analysis.NoiseSample{Aim: deviation, Side: deviation, Top: -2})
			stroke.Shot.Elevation = perturbed.Elevation
		}
	}
	return ok
}

// correctAim adjusts c's aim until the object ball heads for c.route.target, compensating for squirt, swerve, throw and cushions. It
// simulates only the balls of the route, and reports whether it converged.
func (s *strokeSearch) correctAim(c *candidate) bool {
	const tolerance = 0.012 // m; below this lateral error, one more step is accurate enough
	slope := c.route.aimSlope
	if s.isBallInHand() {
		slope = 0 // It depends on the placement.
	}
	solution, ok := analysis.SolveAim(c.Shot.Aim, slope, tolerance, func(aim float64) (float64, bool) {
		if c.Shot.Aim = aim; !s.elevateCue(&c.Stroke) {
			return 0, false
		}
		lateralError, ok := s.measureLateralError(c)
		return lateralError - c.targetOffset, ok
	})
	if !ok {
		return false
	}
	c.Shot.Aim, c.route.aimSlope = solution.Aim-solution.Residual/solution.Slope, solution.Slope
	return s.elevateCue(&c.Stroke)
}

// measureLateralError returns how far to the left of c.route.target c sends the object ball. ok is false if the ball does not follow the
// route, or stops short. It measures that ball's last leg, whereas [analysis.Summary.MeasureDeparture] gives only the first ball's first.
func (s *strokeSearch) measureLateralError(c *candidate) (metres float64, ok bool) {
	const pottedIndex = 1 // index in routeBalls
	r := c.route
	routeBalls := append(s.routeBallBuffer[:0], s.startBalls[s.struckIndex], s.startBalls[r.ballIndex])
	if r.otherBallIndex != NoBall {
		routeBalls = append(routeBalls, s.startBalls[r.otherBallIndex])
	}
	s.simulationCount++
	result, err := s.sim.Strike(routeBalls, 0, c.Shot, physics.Events)
	if err != nil {
		return 0, false
	}
	var from, to geom.Point
	contactCount := 0
	for e := range analysis.IterateBallEvents(result.Events, pottedIndex) {
		if position := e.Position.ToPoint(); position.Sub(to).Len2() > geom.Square(0.001) {
			from, to = to, position
		}
		if e.Kind == physics.BallHit || e.Kind == physics.CushionHit {
			contactCount++
		}
		if contactCount > r.contactCount || contactCount == r.contactCount && e.Kind == physics.Drop {
			direction, _ := from.ComputeDirectionTo(to)
			toTarget := r.target.Sub(from)
			return toTarget.Cross(direction), from != geom.Point{} && (e.Kind == physics.Drop || toTarget.Dot(direction) > 0)
		}
	}
	return 0, false
}
