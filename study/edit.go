package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

// CreateDefaultSetup returns a few balls on the table spec, with a stroke that pots one if the table has pockets.
func CreateDefaultSetup(spec physics.Spec) (s Setup, err error) {
	relativePositions := [...]geom.Point{{X: 0.55, Y: 0.56}, {X: 0.86, Y: 0.75}, {X: 0.3, Y: 0.8}, {X: 0.2, Y: 0.25}}
	for i, ball := range rules.ListPracticeGames(spec.GetKind())[0].Traits().PracticeBalls {
		s.Balls = append(s.Balls, Ball{ID: ball.String(), X: roundToMillimetre(relativePositions[i].X * spec.Length), Y: roundToMillimetre(relativePositions[i].Y * spec.Width)})
	}
	if err := s.MoveToTable(spec, spec); err != nil { // Resolves overlaps on a very small table.
		return s, err
	}
	l, err := NewLayout(spec, s)
	if err != nil {
		return s, err
	}
	shot := physics.Shot{Speed: 1.5, Aim: l.StartBalls[1].Pos.Sub(l.StartBalls[0].Pos).Heading()}
	if w, _ := l.FindAimWindow(context.Background(), shot); w != nil {
		shot.Aim = w.ComputeCentre()
	}
	shot.Aim = math.Round(100*shot.Aim) / 100
	s.Shot = new(analysis.ShotParameters(shot))
	return s, nil
}

// CreateRackedSetup returns game's opening position on the table spec.
func CreateRackedSetup(spec physics.Spec, game rules.Game, seed uint64) (Setup, error) {
	table, err := physics.NewTable(spec)
	if err != nil {
		return Setup{}, err
	}
	referee, err := rules.New(game, table, rules.Options{})
	if err != nil {
		return Setup{}, err
	}
	state := referee.Rack(seed, 0)
	if state.InHand != rules.NotInHand {
		state.Balls.PutBall(state.GetStrikerBall(), referee.FindDefaultPlacement(state))
	}
	s := CreateSetupFromState(state)
	// Aim at the ball on nearest to the table's centre, which in a rack is the head ball.
	middle := geom.Point{X: spec.Length / 2, Y: spec.Width / 2}
	headBall := slices.MinFunc(slices.Collect(state.GetTargets().All()), func(a, b rules.Ball) int {
		return cmp.Compare(state.Balls.GetBall(a).Sub(middle).Len(), state.Balls.GetBall(b).Sub(middle).Len())
	})
	s.On, s.Shot = nil, &analysis.ShotParameters{Speed: 3, Aim: state.Balls.GetBall(headBall).Sub(s.Balls[0].Point).Heading()}
	return s, nil
}

// PlaceBall moves the ball id to the nearest position where it fits on the table spec. A ball that overlaps another ball or a cushion
// ends up frozen to it.
func (s *Setup) PlaceBall(spec physics.Spec, id string) error {
	return s.applyBallMove(spec, id, (*Layout).resolveOverlap)
}

// FreezeBall moves the ball id until it touches the nearest ball or cushion that it does not touch yet, keeping its existing contacts.
func (s *Setup) FreezeBall(spec physics.Spec, id string) error {
	return s.applyBallMove(spec, id, func(l *Layout, ballIndex int) error {
		from := l.StartBalls[ballIndex].Pos.Flat()
		contactCount := l.countContacts(ballIndex, from)
		positions := slices.DeleteFunc(l.listContactPositions(ballIndex, from), func(p geom.Vec) bool { return l.countContacts(ballIndex, p) <= contactCount })
		if !l.moveToNearest(ballIndex, positions) {
			return locale.NewError("layout.error.cannot_freeze", "ball", l.DescribeBall(id))
		}
		return nil
	})
}

func (s *Setup) applyBallMove(spec physics.Spec, id string, move func(l *Layout, ballIndex int) error) error {
	l, err := newUncheckedLayout(spec, *s)
	if err != nil {
		return err
	}
	ballIndex := l.FindBallIndex(id)
	if ballIndex < 0 {
		return locale.NewError("layout.error.unknown_ball", "id", fmt.Sprintf("%.40q", id))
	}
	err = move(l, ballIndex)
	s.Balls = l.ListRemainingBalls(l.StartBalls)
	return err
}

// MoveToTable moves each ball to the same fraction of another table's length and width, or to the nearest position where it fits there.
func (s *Setup) MoveToTable(from, to physics.Spec) error {
	l, err := newUncheckedLayout(to, *s)
	if err != nil {
		return err
	}
	// Place the balls one at a time, so that each is displaced only by those before it.
	l.StartBalls = nil
	for i, b := range s.Balls {
		l.StartBalls = append(l.StartBalls, l.Table.Rest(b.X*(to.Length/from.Length), b.Y*(to.Width/from.Width)))
		if err := l.resolveOverlap(i); err != nil {
			return err
		}
	}
	s.Balls = l.ListRemainingBalls(l.StartBalls)
	return nil
}

// ErrNoShot reports a Setup without the Shot that an operation needs.
var ErrNoShot = errors.New("the sheet needs a shot")

// SetBallSpeed sets the shot's stick speed so that the cue ball leaves at ballSpeed, in m/s.
func (s *Setup) SetBallSpeed(spec physics.Spec, ballSpeed float64) error {
	l, err := NewLayout(spec, *s)
	if err != nil || s.Shot == nil {
		return cmp.Or(err, ErrNoShot)
	}
	shot := physics.Shot(*s.Shot)
	shot.Speed = 1
	ratio := l.Table.Hit(physics.Ball{}, shot).Vel.Len()
	if shot.Speed = ballSpeed / ratio; l.Table.CheckShot(shot) != nil {
		return locale.NewError("layout.error.ball_speed", "speed", ballSpeed, "max", math.Floor(10*ratio*physics.MaxCueSpeed)/10)
	}
	s.Shot = new(analysis.ShotParameters(shot))
	return nil
}

func (l *Layout) resolveOverlap(ballIndex int) error {
	position := l.StartBalls[ballIndex].Pos.Flat()
	if l.isPositionFree(ballIndex, position) || l.moveToNearest(ballIndex, l.listContactPositions(ballIndex, position)) {
		return nil
	}
	return locale.NewError("layout.error.table_full")
}

func (l *Layout) isPositionFree(ballIndex int, position geom.Vec) bool {
	return l.countNeighbours(ballIndex, position, -physics.MaxOverlap/2) == 0 && l.Table.Fits(position) == nil
}

// countNeighbours returns how many other balls would be less than maxGap metres from touching the ball at ballIndex, at position.
func (l *Layout) countNeighbours(ballIndex int, position geom.Vec, maxGap float64) (count int) {
	for i, other := range l.StartBalls {
		if i != ballIndex && other.Pos.Flat().Sub(position).Len() < 2*l.Table.BallRadius+maxGap {
			count++
		}
	}
	return count
}

// countContacts returns how many balls and cushions the ball at ballIndex would touch at position. Cushions count once at most.
func (l *Layout) countContacts(ballIndex int, position geom.Vec) int {
	const frozenGap = 1e-7 // m; the largest gap that counts as touching
	count := l.countNeighbours(ballIndex, position, frozenGap)
	if _, ok := l.Table.Touching(position, frozenGap); ok {
		count++
	}
	return count
}

func (l *Layout) moveToNearest(ballIndex int, positions []geom.Vec) bool {
	from, minDistance := l.StartBalls[ballIndex].Pos.Flat(), math.Inf(1)
	for _, p := range positions {
		if distance := p.Sub(from).Len(); distance < minDistance && l.isPositionFree(ballIndex, p) {
			minDistance, l.StartBalls[ballIndex] = distance, l.Table.Rest(p.X, p.Y)
		}
	}
	return !math.IsInf(minDistance, 1)
}

// listContactPositions returns, for each ball and cushion, the touching position closest to near, and every position that touches two of
// them. The nearest free position is among these, but not all of them are free.
func (l *Layout) listContactPositions(ballIndex int, near geom.Vec) (positions []geom.Vec) {
	r := l.Table.BallRadius
	var others []geom.Vec
	for i, other := range l.StartBalls {
		if i != ballIndex {
			others = append(others, other.Pos.Flat())
		}
	}
	for i, a := range others {
		away := near.Sub(a).Unit()
		if away == (geom.Vec{}) {
			away.X = -1
		}
		positions = append(positions, a.AddScaled(away, 2*r))
		for _, b := range others[:i] {
			if half := b.Sub(a).Scale(0.5); half.Len() <= 2*r {
				lateralOffset := half.Unit().Left().Scale(math.Sqrt(max(4*r*r-half.Len2(), 0)))
				positions = append(positions, a.Add(half).Add(lateralOffset), a.Add(half).Sub(lateralOffset))
			}
		}
	}
	for _, c := range l.Table.Cushions {
		from, to := c.From.Flat().AddScaled(c.Normal, r), c.To.Flat().AddScaled(c.Normal, r)
		positions = append(positions, near.NearestOnSegment(from, to))
		for _, a := range others {
			if enter, exit, ok := geom.IntersectSphere(from.Sub(a), to.Sub(from), 2*r); ok {
				positions = append(positions, from.AddScaled(to.Sub(from), enter), from.AddScaled(to.Sub(from), exit))
			}
		}
	}
	// Without pockets, a ball can also lie in a corner.
	return append(positions, geom.Vec{X: geom.Clamp(near.X, r, l.Table.Length-r), Y: geom.Clamp(near.Y, r, l.Table.Width-r)})
}
