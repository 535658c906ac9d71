package physics

// docs/maintainers/physics.md gives the source of each constant and its error against the measurements.

func newPoolParams() Params {
	return Params{
		SlideFriction:      0.2,
		RollFriction:       Constant(0.01),
		SpinDeceleration:   10,
		BallRestitution:    0.95,
		BallFriction:       Curve{Slow: 0.116, Fast: 0.027, Decay: 0.72},
		CushionRestitution: Curve{Slow: 0.87, Fast: 0.67, Decay: 0.4, Knee: 1.5},
		CushionFriction:    0.215,
		CushionSpring:      0.085,
		CushionRollLoss:    0.38,
		CushionTwistLoss:   0.08,
		SlateRestitution:   0.6,
		TipRestitution:     0.73,
		TipFriction:        0.6,
		CueMass:            0.567,
		EndMass:            0.0084,
	}
}

func newSnookerParams() Params {
	p := newPoolParams()
	p.SlideFriction = 0.212
	p.RollFriction = Constant(0.0128)
	p.SpinDeceleration = 22
	p.BallRestitution = 0.92
	p.CushionRestitution = Curve{Slow: 0.935, Fast: 0.74, Decay: 0.75, Knee: 2.15}
	p.CushionFriction = 0.14
	p.CueMass = 0.5
	p.EndMass = 0.006
	return p
}

func newCaromParams() Params {
	p := newPoolParams()
	p.SlideFriction = 0.175
	p.RollFriction = Curve{Slow: 0.0037, Fast: 0.0095, Decay: 0.3}
	p.SpinDeceleration = 3.2
	p.BallRestitution = 0.949
	p.BallFriction = Curve{Slow: 0.18, Fast: 0.025, Decay: 0.33}
	p.CushionRestitution = Curve{Slow: 0.811, Fast: 0.77, Decay: 0.6, Knee: 1.5}
	p.CushionFriction = 0.236
	p.CushionSpring = 0.186
	p.CushionRollLoss = 0.39
	p.CushionTwistLoss = 0.077
	p.CueMass = 0.52
	return p
}
