// Package study edits the layout and the table of the practice page, and analyses a stroke on it: the scatter under noise, the window of
// aims that pot, the positions that the cue ball can reach, and the best shots.
package study

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

// The limits of a Setup.
const (
	MaxBalls    = 64
	MaxIDLength = 40 // characters
)

// Setup is the balls on a practice table, with an optional stroke.
type Setup struct {
	Balls []Ball `json:"balls"` // the first is the one to strike
	// On lists the balls that may be played. By default all may.
	On   []string                 `json:"on,omitempty"`
	Shot *analysis.ShotParameters `json:"shot,omitzero"` // in a drill, a stroke that passes it or nearly does
}

// Ball is a ball at rest on the table, with X and Y in metres.
type Ball struct {
	ID string `json:"id"`
	geom.Point
}

// CreateSetupFromState returns the balls and targets of a game state. A cue ball in hand must first be placed in s.
func CreateSetupFromState(s rules.State) (setup Setup) {
	for _, b := range slices.AppendSeq([]rules.Ball{s.GetStrikerBall()}, s.GetObjectBalls().All()) {
		setup.Balls = append(setup.Balls, Ball{b.String(), s.Balls.GetBall(b).Point})
	}
	for b := range s.GetTargets().All() {
		setup.On = append(setup.On, b.String())
	}
	return setup
}

// Layout is a validated Setup on a table, in the engine's types. The ball to strike has index 0.
type Layout struct {
	Setup
	Table      *physics.Table
	IDs        []string
	StartBalls []physics.Ball
}

// NewLayout validates setup on the table spec, and returns its layout or the first error.
func NewLayout(spec physics.Spec, setup Setup) (*Layout, error) {
	l, err := newUncheckedLayout(spec, setup)
	if err != nil {
		return nil, err
	}
	if err := l.Table.Check(l.StartBalls); err != nil {
		return nil, physics.NameBalls(err, func(ballIndex int) string { return strconv.Quote(l.IDs[ballIndex]) })
	}
	if setup.Shot != nil {
		err = l.Table.CheckShot(physics.Shot(*setup.Shot))
	}
	return l, err
}

// newUncheckedLayout is NewLayout without the checks of the ball positions and the shot.
func newUncheckedLayout(spec physics.Spec, setup Setup) (*Layout, error) {
	if _, err := physics.Standard(spec.Name); err != nil {
		return nil, err
	}
	table, err := physics.NewTable(spec)
	if err != nil {
		return nil, err
	}
	if len(setup.Balls) < 1 || len(setup.Balls) > MaxBalls {
		return nil, locale.NewError("layout.error.ball_count", "count", len(setup.Balls), "max", MaxBalls)
	}
	l := &Layout{Setup: setup, Table: table}
	for _, b := range setup.Balls {
		if length := utf8.RuneCountInString(b.ID); length < 1 || length > MaxIDLength {
			return nil, locale.NewError("layout.error.id_length", "max", MaxIDLength)
		} else if slices.Contains(l.IDs, b.ID) {
			return nil, locale.NewError("layout.error.repeated_id", "id", strconv.Quote(b.ID))
		}
		l.IDs, l.StartBalls = append(l.IDs, b.ID), append(l.StartBalls, table.Rest(b.X, b.Y))
	}
	return l, l.CheckObjectBallIDs(locale.NewMessage("layout.field.on"), setup.On...)
}

// FindBallIndex returns the index of the ball id, or -1.
func (l *Layout) FindBallIndex(id string) int { return slices.Index(l.IDs, id) }

// CheckObjectBallIDs returns an error that names field if any of ids is repeated or is not an object ball's.
func (l *Layout) CheckObjectBallIDs(field locale.Message, ids ...string) error {
	for i, id := range ids {
		switch index := l.FindBallIndex(id); {
		case index < 0:
			return locale.NewError("layout.error.field_unknown_ball", "field", field, "id", fmt.Sprintf("%.40q", id))
		case index == 0:
			return locale.NewError("layout.error.field_struck_ball", "field", field, "id", strconv.Quote(id))
		case slices.Contains(ids[:i], id):
			return locale.NewError("layout.error.field_repeated_ball", "field", field, "id", strconv.Quote(id))
		}
	}
	return nil
}

// ListTargetIndices returns the indices of the balls that may be played.
func (l *Layout) ListTargetIndices() (indices []int) {
	for i := 1; i < len(l.IDs); i++ {
		if len(l.On) == 0 || slices.Contains(l.On, l.IDs[i]) {
			indices = append(indices, i)
		}
	}
	return indices
}

// ListRemainingBalls returns those of states, which are indexed as l.IDs, that are on the table.
func (l *Layout) ListRemainingBalls(states []physics.Ball) (balls []Ball) {
	for i, b := range states {
		if b.State == physics.OnTable {
			balls = append(balls, Ball{l.IDs[i], b.Pos.ToPoint()})
		}
	}
	return balls
}

// DescribeBall returns the display name of the ball id, or of the cue ball if id is empty.
func (l *Layout) DescribeBall(id string) locale.Message {
	id = cmp.Or(id, l.IDs[0])
	ball, err := rules.ParseBall(id)
	switch {
	case err != nil || ball == rules.NoBall:
		return locale.NewMessage("ball.unlisted", "value", id)
	case isRed(id) && !slices.ContainsFunc(l.IDs, func(other string) bool { return other != id && isRed(other) }):
		return locale.NewMessage("ball.red")
	}
	return locale.NewMessage("ball." + ball.String())
}

// DescribeBalls returns the display names of ids, with several reds as one count.
func (l *Layout) DescribeBalls(ids []string) (names []locale.Message) {
	if others := slices.DeleteFunc(slices.Clone(ids), isRed); len(ids)-len(others) > 1 {
		names, ids = append(names, locale.NewMessage("ball_count.reds", "count", len(ids)-len(others))), others
	}
	for _, id := range ids {
		names = append(names, l.DescribeBall(id))
	}
	return names
}

func isRed(id string) bool {
	ball, err := rules.ParseBall(id)
	return err == nil && rules.Reds.HasBall(ball)
}

// GetMarkings returns the lines and spots of table's default game, or none if that game rejects the table.
func GetMarkings(table *physics.Table) rules.Markings {
	referee, err := rules.New(rules.ListPracticeGames(table.GetKind())[0], table, rules.Options{})
	if err != nil {
		return rules.Markings{}
	}
	return referee.GetMarkings()
}

// ErrTooLong reports an analysis that exceeded its event budget, as happens with many balls or with almost no friction.
var ErrTooLong = locale.NewError("study.error.too_long")

// TraceShot plays shot for display, with every path recorded. Unlike an [analysis.LayoutSimulator], it does not elevate the cue, and it returns
// ErrTooLong in the middle of a shot with too many events.
func (l *Layout) TraceShot(shot physics.Shot) (*physics.Result, error) {
	const maxShotEvents = 10_000 // A hard break has a few hundred.
	sim := physics.NewSimulator(l.Table)
	sim.SetMonitor(func(result *physics.Result) error {
		if result.EventCount >= maxShotEvents {
			return ErrTooLong
		}
		return nil
	})
	return sim.Strike(l.StartBalls, 0, shot, physics.Paths)
}

// MaxAnalysisEvents bounds the work of one simulator to about a second.
const MaxAnalysisEvents = 3_000_000

// NewSimulator returns a simulator of l that stops when ctx is done, or with ErrTooLong after MaxAnalysisEvents.
func (l *Layout) NewSimulator(ctx context.Context) *analysis.LayoutSimulator {
	sim := analysis.NewLayoutSimulator(l.Table, l.StartBalls, 0)
	sim.SetBudget(ctx, MaxAnalysisEvents, ErrTooLong)
	return sim
}
