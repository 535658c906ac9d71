package rules

import (
	"fmt"
	"sync"

	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/physics"
)

// Options are the configurable rules. The zero value selects every default.
type Options struct {
	// ThreeBallBreak requires a nine-ball break to pot three balls or drive them past the head string.
	ThreeBallBreak bool `json:"three_ball_break,omitzero"`
	// Points is the winning score in three-cushion, by default 15.
	Points int `json:"points,omitzero"`
	// DrawLots picks at random who plays first at snooker's re-spotted black. By default it is the player who did not play the last stroke.
	DrawLots bool `json:"draw_lots,omitzero"`
}

// MaxPoints is the maximum of Options.Points.
const MaxPoints = 1000

// Referee judges one game on one table. It is safe for concurrent use.
type Referee struct {
	tableLandmarks
	game        Game
	variant     *Variant
	options     Options
	contextPool sync.Pool // of *rulingContext, to avoid an allocation per shot
}

// New returns a referee for game on table. It returns an error if options are invalid or the table is unsuitable.
func New(game Game, table *physics.Table, options Options) (*Referee, error) {
	switch {
	case int(game) >= len(variants):
		return nil, fmt.Errorf("unknown game %d", game)
	case game.Traits().Scoring != CaromScoring && !table.HasPockets():
		return nil, locale.NewError("referee.pockets_required", "game", game)
	case options.Points < 0 || options.Points > MaxPoints:
		return nil, locale.NewError("referee.points_out_of_range", "max", MaxPoints, "points", options.Points)
	}
	r := &Referee{tableLandmarks: computeLandmarks(table), game: game, variant: variants[game], options: options}
	r.contextPool.New = func() any { return &rulingContext{Referee: r, rackBuilder: newRackBuilder(r)} }
	trialBuilder := newRackBuilder(r)
	trialBuilder.usesWorstCaseGap = true
	if err := r.CheckState(trialBuilder.buildRack(0, 0)); err != nil {
		return nil, locale.NewError("referee.table_too_small", "length", table.Length, "width", table.Width, "game", game, "cause", err)
	}
	return r, nil
}

// Table returns the table that was passed to New.
func (r *Referee) Table() *physics.Table { return r.table }

// Options returns the options that were passed to New.
func (r *Referee) Options() Options { return r.options }

// CheckState returns an error unless play can continue from state. Every state that r returns is valid, so only deserialized or edited
// states need the check.
func (r *Referee) CheckState(state State) error {
	switch {
	case state.Game != r.game:
		return locale.NewError("state.wrong_game", "game", state.Game, "expected", r.game)
	case state.Turn != 0 && state.Turn != 1:
		return locale.NewError("state.invalid_turn")
	case state.WhitePlayer != 0 && state.WhitePlayer != 1:
		return locale.NewError("state.invalid_white_player")
	case state.Choices&^r.variant.choices != 0:
		return locale.NewError("state.invalid_choices", "game", r.game, "choices", joinNames((state.Choices &^ r.variant.choices).All()))
	case state.InHand != NotInHand && state.GetStrikerBall() != Cue:
		return locale.NewError("state.invalid_in_hand", "zone", state.InHand, "game", r.game)
	}
	if err := r.checkLayout(&state.Balls); err != nil || state.IsOver() {
		return err
	}
	expectedStatus := Resting
	if state.InHand != NotInHand {
		expectedStatus = HeldInHand
	}
	if cue := state.Balls.GetBall(state.GetStrikerBall()); cue.Status != expectedStatus {
		return locale.NewError("state.cue_ball_status", "ball", cue.ID, "status", cue.Status, "zone", state.InHand)
	}
	if missing := r.variant.requiredBalls &^ state.Balls.GetBallsOnTable(); missing != 0 && state.Choices != newChoiceSet(SpotEight, Rebreak) {
		return locale.NewError("state.missing_balls", "balls", missing.ListTerms())
	}
	if expectedStatus == HeldInHand {
		if err := r.CheckPlacement(state, r.FindDefaultPlacement(state)); err != nil {
			return err
		}
	}
	if state.Choices.HasChoice(ReplaceBalls) {
		state.Balls, state.InHand, state.Choices = state.MissSnapshot.Balls, state.MissSnapshot.InHand, 0
		return r.CheckState(state)
	}
	return nil
}

func (r *Referee) checkLayout(layout *BallLayout) error {
	if layout.getListedBalls() != r.variant.Traits.Balls {
		return locale.NewError("state.wrong_balls", "game", r.game)
	}
	err := r.table.Check(r.appendLayoutBalls(make([]physics.Ball, 0, MaxBalls), layout))
	return physics.NameBalls(err, func(i int) string { return layout[i].ID.String() })
}

// AppendPhysicsBalls appends state's balls to dst in the engine's form, indexed by [Ball.GetIndex]. A cue ball in hand is put at
// placement, or left off the table if placement is nil.
func (r *Referee) AppendPhysicsBalls(dst []physics.Ball, state State, placement *Point) []physics.Ball {
	if placement != nil && state.InHand != NotInHand {
		state.Balls.PutBall(state.GetStrikerBall(), *placement)
	}
	return r.appendLayoutBalls(dst, &state.Balls)
}

func (r *Referee) appendLayoutBalls(dst []physics.Ball, layout *BallLayout) []physics.Ball {
	for _, ball := range layout.GetUsedEntries() {
		switch ball.Status {
		case Resting:
			dst = append(dst, r.table.Rest(ball.X, ball.Y))
		case Pocketed:
			dst = append(dst, physics.Ball{State: physics.Pocketed, Pocket: ball.Pocket})
		case HeldInHand, OffTable:
			dst = append(dst, physics.Ball{State: physics.Off})
		}
	}
	return dst
}
