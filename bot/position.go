package bot

import (
	"errors"
	"fmt"
	"slices"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/bot/eval"
	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

// NoBall is the Ball of a stroke that is not meant to pot.
const NoBall = analysis.NoBall

// Position is the table before a shot. It is safe for concurrent use. In a game, a ball's index is [rules.Ball.GetIndex].
type Position struct {
	table         *physics.Table
	balls         []physics.Ball // without the struck ball, if that is in hand
	struckIndex   int
	targetIndices []int // the balls that may be hit first
	pocketEntries *eval.PocketEntryTable

	ref    *rules.Referee // nil in a bare layout
	state  rules.State
	traits *rules.Traits // all zero in a bare layout
}

// InGame returns the position of the player s.Turn.
func InGame(ref *rules.Referee, s rules.State) *Position {
	return newGamePosition(ref, s, eval.MeasurePocketEntries(ref.Table()))
}

func newGamePosition(ref *rules.Referee, s rules.State, pocketEntries *eval.PocketEntryTable) *Position {
	p := &Position{
		table: ref.Table(), balls: ref.AppendPhysicsBalls(nil, s, nil), struckIndex: s.GetStrikerBall().GetIndex(), pocketEntries: pocketEntries,
		ref: ref, state: s, traits: s.Game.Traits(),
	}
	for b := range eval.GetPlayableBalls(&s).All() {
		p.targetIndices = append(p.targetIndices, b.GetIndex())
	}
	return p
}

// Err returns an error if the position's game has no evaluator. [Bot.Play] and [Position.Solve] return it; [Position.Assess] and
// [Position.EstimateWinProbability] may be called only if it is nil.
func (p *Position) Err() error {
	if p.ref == nil {
		return nil
	}
	return eval.CheckGame(p.state.Game)
}

// CloneWithState returns the position of another state of the same game. It reuses the pocket measurements that [InGame] would repeat.
func (p *Position) CloneWithState(s rules.State) *Position {
	return newGamePosition(p.ref, s, p.pocketEntries)
}

// InLayout returns a bare layout: a position outside any game, in which the balls at targetIndices may be hit first and potted. Pool's
// standard fouls apply: a scratch, a wrong ball first, no pot or rail after the hit, a ball off the table.
func InLayout(table *physics.Table, balls []physics.Ball, struckIndex int, targetIndices []int) (*Position, error) {
	if err := table.Check(balls); err != nil {
		return nil, err
	}
	for _, i := range append([]int{struckIndex}, targetIndices...) {
		if i < 0 || i >= len(balls) || balls[i].State != physics.OnTable {
			return nil, fmt.Errorf("ball %d is not on the table", i)
		}
	}
	switch {
	case len(targetIndices) == 0:
		return nil, errors.New("no ball is on: targetIndices is empty")
	case slices.Contains(targetIndices, struckIndex):
		return nil, fmt.Errorf("targetIndices contains struckIndex %d: the ball that is struck cannot be on", struckIndex)
	case slices.ContainsFunc(balls, func(b physics.Ball) bool { return b.Vel.Len2()+b.Spin.Len2() > 0 }):
		return nil, errors.New("every ball must be at rest")
	}
	targetIndices = slices.Compact(slices.Sorted(slices.Values(targetIndices)))
	return &Position{table: table, balls: slices.Clone(balls), struckIndex: struckIndex, targetIndices: targetIndices, pocketEntries: eval.MeasurePocketEntries(table), traits: &rules.Traits{}}, nil
}

// InCaromLayout returns a position in the middle of the default game for a table without pockets. The first of balls is the struck one,
// and there must be as many as that game has.
func InCaromLayout(table *physics.Table, balls []physics.Ball) (*Position, error) {
	game := rules.ListPracticeGames(physics.CaromTable)[0]
	ids := game.Traits().PracticeBalls
	if len(balls) != len(ids) {
		return nil, fmt.Errorf("the table has no pockets, so the game is %s, which takes %d balls and not %d", game, len(ids), len(balls))
	}
	ref, err := rules.New(game, table, rules.Options{})
	if err != nil {
		return nil, err
	}
	state := ref.Rack(0, 0)
	state.IsOpeningShot = false
	for i, id := range ids {
		state.Balls.PutBall(id, balls[i].Pos.ToPoint())
	}
	return InGame(ref, state), nil
}

func (p *Position) isCaromGame() bool { return p.traits.Scoring == rules.CaromScoring }

func (p *Position) isBallInHand() bool { return p.state.InHand != rules.NotInHand }

func (p *Position) getPlacementRegion() rules.Region { return p.ref.GetPlacementRegion(p.state.InHand) }

// isInKitchen reports whether point is behind the head string while the cue ball is in hand there, so that it may not be hit directly.
func (p *Position) isInKitchen(point geom.Point) bool {
	return p.state.InHand == rules.Kitchen && point.X < p.getPlacementRegion().Max.X
}

// Stroke is a shot with its cue ball placement, intended pot and declarations.
type Stroke struct {
	Shot     physics.Shot
	Place    rules.Point // position of the cue ball, if it is in hand
	Ball     int         // index of the ball to pot, or NoBall
	Pocket   physics.PocketID
	Nominate rules.Ball // the colour, or the free ball
	Push     bool       // a push out
}

// CreateMove converts stroke to a move of the position's game. Where shots are called, it calls Ball and Pocket, or declares a safety.
func (p *Position) CreateMove(stroke Stroke) rules.Move {
	return p.buildMove(&stroke, p.state.GetDeclarationRules())
}

func (p *Position) buildMove(stroke *Stroke, declarations rules.DeclarationRules) rules.Move {
	m := rules.Move{Shot: &stroke.Shot, Nominate: stroke.Nominate, Push: stroke.Push}
	if p.isBallInHand() {
		m.Place = &stroke.Place
	}
	if declarations.Call == rules.Required {
		if m.Safety = stroke.Ball == NoBall; !m.Safety {
			m.Call = rules.Call{Ball: p.state.Balls[stroke.Ball].ID, Pocket: stroke.Pocket}
		}
	}
	return m
}

// StrokeOf returns the stroke of m, which must have a Shot. Its Ball is the one called, or NoBall: set Ball and Pocket to assess a pot
// that was not called.
func StrokeOf(m rules.Move) Stroke {
	stroke := Stroke{Shot: *m.Shot, Ball: NoBall, Nominate: m.Nominate, Push: m.Push}
	if m.Place != nil {
		stroke.Place = *m.Place
	}
	if m.Call.Ball != rules.NoBall {
		stroke.Ball, stroke.Pocket = m.Call.Ball.GetIndex(), m.Call.Pocket
	}
	return stroke
}

// selectNominee returns the ball to nominate for a stroke that hits firstHitIndex first, or NoBall if no nomination is needed.
func (p *Position) selectNominee(firstHitIndex int) rules.Ball {
	if p.traits.Calls != rules.BallNominations {
		return rules.NoBall
	}
	if b := p.state.Balls[firstHitIndex].ID; p.state.IsOnColour || !p.state.GetTargets().HasBall(b) {
		return b
	}
	return rules.NoBall
}
