package rules

import (
	"slices"

	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/physics"
)

// Move is one action by a player. Set exactly one of Shot, Choose, Spot, Concede and Timeout.
type Move struct {
	Shot  *physics.Shot
	Lift  bool   // raise the cue to the minimum elevation that clears the rails and balls
	Place *Point // the position of a cue ball in hand

	Call     Call // eight-ball: the intended ball and pocket
	Safety   bool // eight-ball: instead of a call
	Push     bool // nine-ball: the shot is a push out
	Nominate Ball // snooker: the colour, or the free ball
	// AllowNoNominee accepts a snooker shot on a colour without Nominate. A colour that is hit first then
	// counts as nominated, and any other outcome is a foul of 7 points.
	AllowNoNominee bool
	// IsRecorded marks a shot from a stored game, whose Place is checked by [Referee.CheckRecordedPlacement].
	IsRecorded bool

	Choose  Choice
	Spot    bool // request the spotting that [Prompt.SpotLabel] offers
	Concede bool
	Timeout bool // the shot clock expired: a foul or, if a choice is pending, its first option
}

// Call is a called ball and pocket. The zero value is no call.
type Call struct {
	Ball   Ball             `json:"ball"`
	Pocket physics.PocketID `json:"pocket"`
}

// DeclarationRules specifies which declarations the next shot requires or allows.
type DeclarationRules struct {
	Call          Requirement `json:"call"` // of a target; a declared safety also satisfies it
	CanPlaySafety bool        `json:"safety"`
	CanPushOut    bool        `json:"push"`
	Nomination    Requirement `json:"nominate"` // of a ball in Nominees
	Nominees      BallSet     `json:"nominees"`
}

// GetDeclarationRules returns the declaration rules for the next shot.
func (s *State) GetDeclarationRules() DeclarationRules {
	if getRules := variants[s.Game].getDeclarationRules; getRules != nil && s.Choices == 0 && !s.IsOver() {
		return getRules(s.GetObjectBalls(), s.GameStatus)
	}
	return DeclarationRules{}
}

// Errors that are independent of the move's content.
var (
	ErrGameOver    = locale.NewError("referee.game_over")
	ErrNotYourTurn = locale.NewError("referee.not_your_turn")
)

// MoveResult is the result of [Referee.Play].
type MoveResult struct {
	State  State
	Ruling Ruling

	// The remaining fields are zero unless the move was a shot.
	Shot       physics.Shot    // as played, after lifting the cue
	StartBalls []physics.Ball  // initial conditions, after placing the cue ball
	Result     *physics.Result // includes paths; valid until the simulator's next run
}

// Play validates player's move, applies it to state and returns the ruling. A foul is a ruling; an error means that the move is invalid
// and was not applied. Play sets sim's table to r's table.
func (r *Referee) Play(sim *physics.Simulator, state State, player Player, move Move) (MoveResult, error) {
	if err := checkMove(&state, player, &move); err != nil {
		return MoveResult{}, err
	}
	if move.Shot == nil {
		return r.applyNonShotMove(&state, player, &move)
	}
	if err := checkDeclarations(&state, &move); err != nil {
		return MoveResult{}, err
	}
	simulated, err := r.simulateShot(sim, &state, &move)
	if err != nil {
		return MoveResult{}, err
	}
	if !simulated.HasClearance {
		return MoveResult{}, newClearanceError(r.table, &simulated, state.GetStrikerBall())
	}
	move.Shot = &simulated.Shot
	next, ruling := r.Judge(state, move, simulated.Result)
	return MoveResult{next, ruling, simulated.Shot, simulated.StartBalls, simulated.Result}, nil
}

func checkMove(state *State, player Player, move *Move) error {
	kindCount := 0
	for _, isSet := range [...]bool{move.Shot != nil, move.Choose != NoChoice, move.Spot, move.Concede, move.Timeout} {
		if isSet {
			kindCount++
		}
	}
	switch {
	case state.IsOver():
		return ErrGameOver
	case player != state.Turn && (!move.Concede || player != state.Turn.GetOpponent()):
		return ErrNotYourTurn
	case kindCount != 1:
		return locale.NewError("referee.one_action_required")
	case move.Shot == nil && (move.Place != nil || move.Call != Call{} || move.Safety || move.Push || move.Nominate != NoBall):
		return locale.NewError("referee.shot_required")
	case state.Choices != 0 && (move.Shot != nil || move.Spot):
		return locale.NewError("referee.choice_required", "choices", joinNames(state.Choices.All()))
	}
	return nil
}

func checkDeclarations(state *State, move *Move) error {
	allowed, isCalled := state.GetDeclarationRules(), move.Call.Ball != NoBall
	switch {
	case move.Push && !allowed.CanPushOut:
		return locale.NewError("referee.push_out_not_allowed")
	case move.Safety && !allowed.CanPlaySafety:
		return locale.NewError("referee.safety_not_allowed")
	case isCalled && allowed.Call == Forbidden:
		return locale.NewError("referee.call_not_allowed")
	case isCalled && move.Safety:
		return locale.NewError("referee.call_with_safety")
	case !isCalled && !move.Safety && allowed.Call == Required:
		return locale.NewError("referee.call_required")
	case isCalled && move.Call.Pocket > physics.FootRight:
		return locale.NewError("referee.unknown_pocket")
	case isCalled && !state.GetObjectBalls().HasBall(move.Call.Ball):
		return locale.NewError("referee.called_ball_absent", "ball", move.Call.Ball)
	case isCalled && !state.GetTargets().HasBall(move.Call.Ball):
		return locale.NewError("referee.called_ball_not_on", "ball", move.Call.Ball, "targets", state.DescribeTargets())
	case move.Nominate == NoBall && allowed.Nomination == Required && !move.AllowNoNominee:
		return locale.NewError("referee.nominee_required")
	case move.Nominate != NoBall && !allowed.Nominees.HasBall(move.Nominate):
		return locale.NewError("referee.nominee_not_on", "ball", move.Nominate, "targets", state.DescribeTargets())
	}
	return nil
}

// SimulatedShot is a shot with its initial conditions and simulation result.
type SimulatedShot struct {
	Shot         physics.Shot    // after lifting the cue, if Move.Lift is set
	HasClearance bool            // the cue clears the rails and the other balls
	StartBalls   []physics.Ball  // initial conditions, after placing the cue ball
	Result       *physics.Result // includes paths; valid until the simulator's next run
}

// simulateShot places the cue ball and simulates move.Shot, even if the cue has no clearance.
func (r *Referee) simulateShot(sim *physics.Simulator, state *State, move *Move) (simulated SimulatedShot, err error) {
	switch {
	case move.Place != nil && move.IsRecorded:
		err = r.CheckRecordedPlacement(*state, *move.Place)
	case move.Place != nil:
		err = r.CheckPlacement(*state, *move.Place)
	case state.InHand != NotInHand:
		err = locale.NewError("referee.placement_required")
	}
	if err == nil {
		err = r.table.CheckShot(*move.Shot)
	}
	if err != nil {
		return SimulatedShot{}, err
	}
	strikerIndex := state.GetStrikerBall().GetIndex()
	simulated = SimulatedShot{Shot: *move.Shot, StartBalls: r.AppendPhysicsBalls(make([]physics.Ball, 0, MaxBalls), *state, move.Place)}
	if move.Lift {
		simulated.Shot, _ = r.table.Lift(simulated.StartBalls, strikerIndex, simulated.Shot)
	}
	simulated.HasClearance = r.table.Clears(simulated.StartBalls, strikerIndex, simulated.Shot)
	sim.SetTable(r.table)
	simulated.Result, err = sim.Strike(simulated.StartBalls, strikerIndex, simulated.Shot, physics.Paths)
	return simulated, err
}

func newClearanceError(table *physics.Table, simulated *SimulatedShot, striker Ball) error {
	lifted, ok := table.Lift(simulated.StartBalls, striker.GetIndex(), simulated.Shot)
	if !ok {
		return locale.NewError("referee.no_clearance")
	}
	const roundUpDegrees = 0.05
	return locale.NewError("referee.elevation_too_low", "elevation", lifted.Elevation+roundUpDegrees)
}

// applyNonShotMove applies a concession, spotting request, timeout or choice.
func (r *Referee) applyNonShotMove(state *State, player Player, move *Move) (MoveResult, error) {
	rc := r.acquireContext(state, move)
	defer r.contextPool.Put(rc)
	switch {
	case move.Concede:
		rc.shooter, rc.ruling.Player = player, player
		rc.recordLoss()
		rc.addSentence("ruling.conceded")
	case move.Spot:
		balls, _ := r.findSpottableBalls(state)
		if balls == 0 {
			return MoveResult{}, locale.NewError("referee.spotting_not_allowed")
		}
		r.variant.spotting.grantRequest(rc, balls)
	case move.Timeout && state.Choices != 0:
		rc.addSentence("ruling.choice_timeout")
		rc.applyChoice(slices.Collect(state.Choices.All())[0])
	case move.Timeout:
		rc.recordFoul(SlowPlay, Contact{})
		rc.applyRules()
	case state.Choices == 0:
		return MoveResult{}, locale.NewError("referee.no_choice_pending")
	case !state.Choices.HasChoice(move.Choose):
		return MoveResult{}, locale.NewError("referee.choice_not_offered", "choice", move.Choose, "choices", joinNames(state.Choices.All()))
	default:
		rc.applyChoice(move.Choose)
	}
	return MoveResult{State: rc.State, Ruling: rc.ruling}, nil
}

// Judge rules on a shot that was simulated from the balls of [Referee.AppendPhysicsBalls], with at least [physics.Events] recorded. It
// does not validate move, which must be one that Play would accept. It does not allocate, except to simulate a snooker stroke again when
// every ball on is enclosed by other balls. Without [physics.Paths] it cannot detect a massé that leaves the kitchen and returns within
// one sliding segment.
func (r *Referee) Judge(state State, move Move, result *physics.Result) (State, Ruling) {
	rc := r.acquireContext(&state, &move)
	defer r.contextPool.Put(rc)
	if move.Place != nil {
		rc.placeCueBall(*move.Place)
	}
	rc.analyzeEvents(*move.Shot, result)
	rc.applyRules()
	return rc.State, rc.ruling
}
