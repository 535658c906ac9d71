package bot

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

// Kind classifies a stroke.
type Kind string

// The kinds of stroke.
const (
	Pot         = Kind(analysis.Direct)
	Bank        = Kind(analysis.Bank)
	Kick        = Kind(analysis.Kick)
	Combination = Kind(analysis.Combination)
	Carom       = Kind(analysis.Carom)

	Safety     Kind = "safety"
	PushOut    Kind = "push"
	Break      Kind = "break"
	CaromPoint Kind = "three-cushion" // an attempt to score in a carom game
)

// Plan is a stroke that a search found, with its odds.
type Plan struct {
	Stroke
	Kind Kind
	Odds

	pot analysis.Pot // zero unless the search followed a route
}

// Query holds the parameters of [Position.Solve].
type Query struct {
	Noise       analysis.Noise
	Seed        uint64
	Budget      int // approximate number of simulations for the search; by default 20,000
	MaxPots     int // maximum number of pots to list, each by a different route; by default 5
	SampleCount int // noise samples for each plan's odds; by default 1,000

	MaxBreakSpeed float64 // stick speed limit on a power break, in m/s; by default [physics.MaxCueSpeed]
}

// Solve lists the best strokes, best first. In a game the list includes the best safety. The odds are those of [Position.Assess] with
// q.Seed, on samples that the search did not use. The list is empty if nothing can be potted in a bare layout, or if no shot is due in a
// game. It fails only with [Position.Err], or if ctx is done.
func (p *Position) Solve(ctx context.Context, q Query) ([]Plan, error) {
	if err := p.Err(); err != nil {
		return nil, err
	}
	if p.ref != nil && (p.state.IsOver() || p.state.Choices != 0) {
		return nil, nil
	}
	// Simulation time grows with the ball count, so the budget shrinks above rules.MaxBalls.
	config := Max.getProfile().searchConfig
	config.budget = max(cmp.Or(q.Budget, 20_000)*rules.MaxBalls/max(len(p.balls), rules.MaxBalls), 100)
	s := newStrokeSearch(ctx, p, q.Noise, config, q.Seed)
	var plans []Plan
	for _, c := range s.findBestPerRoute(max(cmp.Or(q.MaxPots, 5), 1), min(cmp.Or(q.MaxBreakSpeed, physics.MaxCueSpeed), physics.MaxCueSpeed)) {
		if ctx.Err() == nil {
			stroke := s.roundStroke(c.normalizeStroke())
			plans = append(plans, Plan{stroke, c.kind, s.estimateOdds(&stroke, cmp.Or(q.SampleCount, 1000), q.Seed), c.pot})
		}
	}
	plans = slices.DeleteFunc(plans, func(plan Plan) bool { return plan.Ball != NoBall && plan.Pot == 0 })
	slices.SortStableFunc(plans, func(a, b Plan) int {
		if p.ref == nil && a.Keep != b.Keep {
			return cmp.Compare(b.Keep, a.Keep)
		}
		return cmp.Compare(b.Value, a.Value)
	})
	// Two routes can give the same pot, as when a shallow bank only grazes the rail beside the pocket. Keep the better plan.
	seenPots := map[analysis.Pot]bool{}
	return slices.DeleteFunc(plans, func(plan Plan) bool {
		isDuplicate := seenPots[plan.pot]
		seenPots[plan.pot] = plan.pot != analysis.Pot{}
		return isDuplicate
	}), ctx.Err()
}

// normalizeStroke wraps c's aim to the range -180° to 180°, and returns its stroke.
func (c *candidate) normalizeStroke() Stroke {
	c.Shot.Aim = math.Remainder(c.Shot.Aim, 360)
	return c.Stroke
}

// roundStroke rounds the shot's parameters to three decimals, unless that makes the shot invalid or obstructs the cue.
func (s *strokeSearch) roundStroke(stroke Stroke) Stroke {
	rounded := stroke
	for _, x := range [...]*float64{&rounded.Shot.Speed, &rounded.Shot.Aim, &rounded.Shot.Elevation, &rounded.Shot.Side, &rounded.Shot.Top} {
		*x = math.Round(*x*1000)/1000 + 0 // Adding zero turns -0 into 0.
	}
	if s.table.CheckShot(rounded.Shot) != nil || !s.table.Clears(s.getStartBalls(&rounded), s.struckIndex, rounded.Shot) {
		return stroke
	}
	return rounded
}

// findBestPerRoute returns the best stroke along each of the best count routes and, in a game, the best safety.
func (s *strokeSearch) findBestPerRoute(count int, maxBreakSpeed float64) (found []*candidate) {
	if s.isCaromGame() {
		return selectDistinctAims(s.searchRandomStrokes(CaromPoint, 3*count, s.budget), count)
	}
	if s.state.IsOpeningShot {
		found = s.rankBreaks(maxBreakSpeed)
		return found[:min(len(found), count)]
	}
	budget := s.budget
	if s.ref != nil {
		s.excludesPots = true
		found = s.searchRandomStrokes(Safety, 1, budget/4)
		budget -= budget / 4
		s.excludesPots = false
	}
	// Each route gets a short search, and the best of them a longer one.
	routes := s.generateRoutes(true)
	routes = routes[:min(len(routes), 3*count, max(count, budget/400))]
	var bestByRoute [][]*candidate
	for i := range routes {
		if best := s.searchPots(routes[i:i+1], nil, 2, budget/2/len(routes)); len(best) > 0 {
			bestByRoute = append(bestByRoute, best)
		}
	}
	slices.SortStableFunc(bestByRoute, func(a, b []*candidate) int { return cmp.Compare(b[0].estimateValue(), a[0].estimateValue()) })
	bestByRoute = bestByRoute[:min(len(bestByRoute), count)]
	for _, best := range bestByRoute {
		found = append(found, s.searchPots([]*potRoute{best[0].route}, best, 2, budget/2/len(bestByRoute))[0])
	}
	if len(bestByRoute) == 0 {
		incidentalPots := slices.DeleteFunc(s.searchRandomStrokes(Safety, finalistCount, budget), func(c *candidate) bool { return c.Ball == NoBall })
		found = append(found, selectDistinctAims(incidentalPots, count)...)
	}
	return found
}

// selectDistinctAims returns the first count of strokes whose aims differ from each other by at least minAimDifference.
func selectDistinctAims(strokes []*candidate, count int) (kept []*candidate) {
	const minAimDifference = 3 // degrees
	for _, c := range strokes {
		hasSimilarAim := func(k *candidate) bool {
			return math.Abs(math.Remainder(k.Shot.Aim-c.Shot.Aim, 360)) < minAimDifference
		}
		if len(kept) < count && !slices.ContainsFunc(kept, hasSimilarAim) {
			kept = append(kept, c)
		}
	}
	return kept
}
