package fit

import "github.com/baize-billiards/baize/physics"

// tableParameter is one constant that CalibrateTable fits.
type tableParameter struct {
	getField  func(*physics.Params) *float64
	stdDev    float64 // typical variation between real tables; the unit of the parameter's offset
	low, high float64 // the physical range
}

// listTableParameters returns the constants that horizontal shots determine. A curve's Decay and Knee are not fitted, because tracked
// shots constrain them much less than Slow and Fast.
func listTableParameters(initial *physics.Params) []tableParameter {
	type params = physics.Params
	parameters := []tableParameter{
		{func(p *params) *float64 { return &p.SlideFriction }, 0.03, 0.1, 0.35},
		{func(p *params) *float64 { return &p.SpinDeceleration }, 4, 1, 40},
		{func(p *params) *float64 { return &p.BallRestitution }, 0.03, 0.85, 0.99},
		{func(p *params) *float64 { return &p.CushionFriction }, 0.05, 0.05, 0.45},
		{func(p *params) *float64 { return &p.CushionSpring }, 0.1, 0, 0.6},
		{func(p *params) *float64 { return &p.CushionRollLoss }, 0.15, 0, 0.8},
		{func(p *params) *float64 { return &p.CushionTwistLoss }, 0.05, 0, 0.4},
	}
	for _, c := range []struct {
		getCurve          func(*params) *physics.Curve
		stdDev, low, high float64
	}{
		{func(p *params) *physics.Curve { return &p.RollFriction }, 0.003, 0.002, 0.04},
		{func(p *params) *physics.Curve { return &p.BallFriction }, 0.03, 0.005, 0.3},
		{func(p *params) *physics.Curve { return &p.CushionRestitution }, 0.06, 0.4, 0.99},
	} {
		parameters = append(parameters, tableParameter{func(p *params) *float64 { return &c.getCurve(p).Slow }, c.stdDev, c.low, c.high})
		if c.getCurve(initial).Decay > 0 {
			parameters = append(parameters, tableParameter{func(p *params) *float64 { return &c.getCurve(p).Fast }, c.stdDev, c.low, c.high})
		}
	}
	return parameters
}

// clampOffset clamps offset to the physical range, extended if necessary to include the initial value.
func (p tableParameter) clampOffset(initial *physics.Spec, offset float64) float64 {
	value := *p.getField(&initial.Params)
	return min(max(offset, min((p.low-value)/p.stdDev, 0)), max((p.high-value)/p.stdDev, 0))
}

// buildOffsetTable builds the table of spec with each parameter changed by its offset times its stdDev.
func buildOffsetTable(spec physics.Spec, parameters []tableParameter, offsets []float64) (*physics.Table, error) {
	for i, parameter := range parameters {
		*parameter.getField(&spec.Params) += offsets[i] * parameter.stdDev
	}
	return physics.NewTable(spec)
}
