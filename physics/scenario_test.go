package physics

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/baize-billiards/baize/geom"
)

// scenario is a seeded random layout and shot. Most are edge cases for collision detection or resolution.
type scenario struct {
	*rand.Rand
	table *Table
	balls []Ball
	shot  Shot
}

var layoutBuilders = []func(*scenario){
	(*scenario).buildScatteredLayout, (*scenario).buildScatteredLayout, (*scenario).buildRackLayout,
	(*scenario).buildRowLayout, (*scenario).buildRailLayout, (*scenario).buildJawLayout,
	(*scenario).buildClusterLayout, (*scenario).buildClusterLayout, (*scenario).buildMovingLayout,
	(*scenario).buildJammedLayout,
}

func newScenario(seed uint64, tables []*Table) *scenario {
	s := &scenario{Rand: rand.New(rand.NewPCG(seed, 1))}
	s.table = tables[s.IntN(len(tables))]
	if s.IntN(8) == 0 {
		s.randomiseParams()
	}
	s.randomiseShot()
	layoutBuilders[s.IntN(len(layoutBuilders))](s)
	s.addRandomBalls(s.IntN(3))
	for len(s.balls) == 0 {
		s.addRandomBalls(1)
	}
	return s
}

func (s *scenario) sampleUniform(low, high float64) float64 {
	return geom.SampleUniform(s.Rand, low, high)
}

func (s *scenario) sampleChoice(values ...float64) float64 { return values[s.IntN(len(values))] }

// sampleGap returns a gap, in m, at which balls touch or nearly touch.
func (s *scenario) sampleGap() float64 {
	return s.sampleChoice(0, 0, 1e-12, 1e-9, 1e-6, -5e-6, s.sampleUniform(0, 1e-4), s.sampleUniform(0, 2e-3))
}

func (s *scenario) randomiseParams() {
	spec := s.table.Spec
	p := &spec.Params
	p.SlideFriction, p.RollFriction = s.sampleUniform(0.05, 0.5), Constant(s.sampleUniform(0.003, 0.05))
	p.BallRestitution, p.BallFriction = s.sampleChoice(0, 0.5, 0.9, 1), Constant(s.sampleChoice(0, 0.06, 0.5))
	p.CushionRestitution, p.CushionFriction = Constant(s.sampleChoice(0, 0.5, 0.9, 1)), s.sampleChoice(0, 0.2, 1)
	p.SlateRestitution = s.sampleChoice(0, 0.5, 0.9)
	s.table, _ = NewTable(spec)
}

func (s *scenario) randomiseShot() {
	offset := geom.NewDirection(s.sampleChoice(90, 270, s.sampleUniform(0, 360))).Scale(s.sampleChoice(0, 0.51, s.sampleUniform(0, 0.51)))
	s.shot = Shot{
		Speed:     s.sampleChoice(s.sampleUniform(0.001, 0.5), s.sampleUniform(0.3, 4), s.sampleUniform(0.3, 4), s.sampleUniform(4, MaxCueSpeed)),
		Aim:       s.sampleChoice(45*float64(s.IntN(8)), s.sampleUniform(0, 360)),
		Elevation: s.sampleChoice(0, 0, 0, s.sampleUniform(0, 20), s.sampleUniform(0, 90)),
		Side:      offset.X, Top: offset.Y,
	}
}

// addBall adds a ball at p unless that makes the layout invalid.
func (s *scenario) addBall(p geom.Vec) {
	if extended := append(slices.Clip(s.balls), s.table.Rest(p.X, p.Y)); s.table.Check(extended) == nil {
		s.balls = extended
	}
}

func (s *scenario) samplePosition() geom.Vec {
	return geom.Vec{X: s.sampleUniform(0, s.table.Length), Y: s.sampleUniform(0, s.table.Width)}
}

func (s *scenario) addRandomBalls(count int) {
	for range count {
		s.addBall(s.samplePosition())
	}
}

// aimAt aims the shot at p, with a random error of up to 10°.
func (s *scenario) aimAt(p geom.Vec) {
	if len(s.balls) > 0 {
		s.shot.Aim = p.Sub(s.balls[0].Pos).Heading() + s.sampleChoice(0, s.sampleUniform(-1, 1), s.sampleUniform(-10, 10))
	}
}

func (s *scenario) samplePitch() float64 { return geom.Mul(2, s.table.BallRadius) + s.sampleGap() }

func (s *scenario) buildScatteredLayout() {
	s.addRandomBalls(1 + s.IntN(22))
	if len(s.balls) > 1 {
		s.aimAt(s.balls[1].Pos)
	}
}

func (s *scenario) buildRackLayout() {
	apex := geom.Vec{X: geom.Mul(s.table.Length, 0.75), Y: s.table.Width / 2}
	s.addBall(geom.Vec{X: s.sampleChoice(0.5, apex.X-0.2), Y: s.sampleChoice(apex.Y, s.sampleUniform(0.1, 0.9))})
	gap := math.Abs(s.sampleGap())
	for _, b := range buildRack(s.table, apex, 2+s.IntN(4), gap) {
		s.addBall(b.Pos.AddScaled(geom.NewDirection(s.sampleUniform(0, 360)), geom.Mul(gap, s.sampleChoice(0, 0.5))))
	}
	s.aimAt(apex)
}

// buildRowLayout adds a line of touching balls, half of the time ending on a cushion.
func (s *scenario) buildRowLayout() {
	end, back := s.samplePosition(), geom.NewDirection(s.sampleChoice(180, s.sampleUniform(100, 260)))
	if s.IntN(2) == 0 {
		end.X = s.table.Length - s.table.BallRadius
	}
	count, pitch := 1+s.IntN(9), s.samplePitch()
	s.addBall(end.AddScaled(back, geom.Mul(float64(count), pitch)+s.sampleChoice(0, 0.002, 0.3)))
	for i := range count {
		s.addBall(end.AddScaled(back, geom.Mul(float64(i), pitch)))
	}
	s.aimAt(end)
}

func (s *scenario) buildRailLayout() {
	position := geom.Vec{X: s.sampleUniform(0, s.table.Length), Y: s.table.BallRadius + s.sampleGap()}
	for range 1 + s.IntN(3) {
		s.addBall(position)
		position.X += s.sampleChoice(s.samplePitch(), 0.2)
	}
	s.shot.Aim = s.sampleChoice(0, 270, s.sampleUniform(-2, 2), s.sampleUniform(180, 360))
}

func (s *scenario) buildJawLayout() {
	mouth := geom.Vec{X: s.table.BallRadius, Y: s.table.BallRadius}
	if count := len(s.table.Pockets); count > 0 {
		mouth = s.table.Pockets[s.IntN(count)].Mouth
	}
	s.addRandomBalls(s.IntN(2))
	for range s.IntN(12) {
		s.addBall(mouth.AddScaled(geom.NewDirection(s.sampleUniform(0, 360)), s.sampleUniform(0, 0.12)))
	}
	s.aimAt(mouth)
}

// buildClusterLayout adds balls that each touch an earlier one.
func (s *scenario) buildClusterLayout() {
	s.addRandomBalls(s.IntN(2))
	firstIndex, centre := len(s.balls), s.table.clampToInterior(s.samplePosition().Scale(s.sampleChoice(0, 1, 1)))
	s.addBall(centre)
	for range s.IntN(25) {
		if count := len(s.balls) - firstIndex; count > 0 {
			direction := geom.NewDirection(s.sampleChoice(30*float64(s.IntN(12)), s.sampleUniform(0, 360)))
			s.addBall(s.balls[firstIndex+s.IntN(count)].Pos.AddScaled(direction, s.samplePitch()))
		}
	}
	s.aimAt(centre)
}

func (s *scenario) buildMovingLayout() {
	s.buildClusterLayout()
	sampleVector := func(limit float64) geom.Vec {
		return geom.Vec{X: s.sampleUniform(-limit, limit), Y: s.sampleUniform(-limit, limit), Z: s.sampleChoice(0, s.sampleUniform(-limit, limit))}
	}
	speed, spin := s.sampleChoice(0, 0.01, 3), s.sampleChoice(0, 20, 200)
	for i := range s.balls {
		s.balls[i].Vel, s.balls[i].Spin = sampleVector(speed), sampleVector(spin)
	}
}

// buildJammedLayout narrows the table and adds a row of balls that spans its width.
func (s *scenario) buildJammedLayout() {
	count, r := 2+s.IntN(5), s.table.BallRadius
	spec := s.table.Spec
	spec.Width, spec.Corner, spec.Side = geom.Mul(float64(2*count), r)+math.Abs(s.sampleGap()), PocketSpec{}, PocketSpec{}
	s.table, _ = NewTable(spec)
	if s.IntN(2) == 0 {
		s.addBall(geom.Vec{X: 0.7, Y: s.sampleUniform(r, spec.Width-r)})
	}
	for i := range count {
		s.addBall(geom.Vec{X: 1, Y: geom.Mul(float64(2*i+1), r)})
	}
	s.aimAt(geom.Vec{X: 1, Y: spec.Width / 2})
}
