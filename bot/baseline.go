package bot

import (
	"github.com/baize-billiards/baize/bot/eval"
	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

// createBaselineCandidate returns the Direct level's stroke: centre ball at a fixed speed, aimed at the ghost ball of the easiest pot or,
// if there is none, full at the nearest ball on. It runs no simulation.
func (s *strokeSearch) createBaselineCandidate() *candidate {
	const speed, breakSpeed = 2.5, 8 // m/s
	c := &candidate{Shot: physics.Shot{Speed: speed}, Ball: NoBall, kind: Safety}
	if s.isBallInHand() {
		c.Place = s.ref.FindDefaultPlacement(s.state)
	}
	firstHitIndex := s.findNearestBallOn(s.getCuePosition(&c.Stroke))
	target := s.balls[firstHitIndex].Pos.ToPoint()
	switch routes := s.generateRoutes(false); {
	case s.isCaromGame():
		c.kind = CaromPoint
	case s.state.IsOpeningShot:
		if c.kind = Break; s.traits.Opening == rules.PowerBreak {
			c.Shot.Speed = breakSpeed
		}
	case len(routes) > 0:
		r := routes[0]
		c.kind, c.Ball, c.Pocket, firstHitIndex, target = Pot, r.ballIndex, r.pocket, r.ballIndex, r.ghost
		if s.isBallInHand() {
			placement := eval.ComputeStraightPlacement(&eval.PocketPath{Ghost: r.ghost, Direction: r.direction}, s.getPlacementRegion())
			c.Place = s.ref.FindNearestPlacement(s.state, placement)
		}
	}
	c.Nominate = s.selectNominee(firstHitIndex)
	s.aimAtPoint(&c.Stroke, target)
	// If no elevation clears, raise the tip, then rotate the aim 1° at a time until one does.
	for attempt := 0; !s.elevateCue(&c.Stroke) && attempt < 360; attempt++ {
		c.Shot.Top = geom.Mul(0.9, s.table.Params.MiscueLimit())
		c.Shot.Aim += float64(min(attempt, 1))
	}
	return c
}

// findNearestBallOn returns the index of the ball on nearest to cue, preferring one that can be hit full.
func (s *strokeSearch) findNearestBallOn(cue geom.Point) (nearestIndex int) {
	s.model.LoadBalls(s.balls, s.struckIndex)
	minDistance := geom.Never
	for _, i := range s.targetIndices {
		direction, distance := cue.ComputeDirectionTo(s.balls[i].Pos.ToPoint())
		if s.isInKitchen(s.balls[i].Pos.ToPoint()) || !s.model.IsPathClear(cue, direction, distance-s.model.Diameter, i) {
			distance += s.table.Length + s.table.Width
		}
		if distance < minDistance {
			nearestIndex, minDistance = i, distance
		}
	}
	return nearestIndex
}
