package fit

import (
	"math"

	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/physics"
)

// matchParameter is a constant that MatchTable fits, with a log-normal prior about the standard table's value.
type matchParameter struct {
	limitCode    string // the message that reports it at a bound
	logStdDev    float64
	lower, upper float64 // the range of real tables
	getField     func(*physics.Params) *float64
}

// The parameters that each shot measures.
var (
	lagParameters = []matchParameter{
		{"calibration.at_limit.roll_friction", 0.4, 0.002, 0.025, func(p *physics.Params) *float64 { return &p.RollFriction.Slow }},
		{"calibration.at_limit.cushion_restitution", 0.1, 0.5, 0.99, func(p *physics.Params) *float64 { return &p.CushionRestitution.Slow }},
	}
	// Friction has no further effect once the cushion grips the ball, so a shorter bank requires more tangential restitution.
	bankParameters = []matchParameter{
		{"calibration.at_limit.cushion_friction", 0.3, 0.05, 0.4, func(p *physics.Params) *float64 { return &p.CushionFriction }},
		{"calibration.at_limit.cushion_spring", 0.5, 0.01, 0.6, func(p *physics.Params) *float64 { return &p.CushionSpring }},
	}
	drawParameters = []matchParameter{
		{"calibration.at_limit.slide_friction", 0.2, 0.1, 0.4, func(p *physics.Params) *float64 { return &p.SlideFriction }},
	}
)

// applyOffsets scales each parameter by its offset, in standard deviations, and clamps it to its range.
func applyOffsets(base physics.Spec, parameters []matchParameter, offsets []float64) physics.Spec {
	spec := base
	for i, parameter := range parameters {
		field := parameter.getField(&spec.Params)
		*field = geom.Clamp(*field*geom.Exp(parameter.logStdDev*offsets[i]), parameter.lower, parameter.upper)
	}
	// The lag measures each curve at low speed. Rolling resistance keeps its shape. The fast restitution is assumed
	// to be partly correlated with the slow: it changes by the square root of the ratio, and never exceeds the slow.
	roll, restitution := &spec.Params.RollFriction, &spec.Params.CushionRestitution
	roll.Fast *= roll.Slow / base.Params.RollFriction.Slow
	restitution.Fast = min(restitution.Fast*math.Sqrt(restitution.Slow/base.Params.CushionRestitution.Slow), restitution.Slow)
	return spec
}

// isAtBound reports whether the parameter is within 0.5% of either end of its range.
func (m matchParameter) isAtBound(params *physics.Params) bool {
	const margin = 1.005
	value := *m.getField(params)
	return value < m.lower*margin || value*margin > m.upper
}
