package rules

import (
	"errors"
	"math"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/physics"
)

// ShotPreview is the prediction for a shot that is still being aimed.
type ShotPreview struct {
	SimulatedShot
	Call        Call        // the move's call or, if a required one is missing, the inferred call
	Nominate    Ball        // likewise; NoBall if the player is on a colour and aims at a red
	Warning     locale.Text // describes the foul that the first contact would be, if any
	WarningTime float64     // s from the stroke to the contact that Warning is about
}

// PreviewShot simulates a shot of the player to move without applying it. Unlike Play, it accepts missing declarations and a cue without
// clearance.
func (r *Referee) PreviewShot(sim *physics.Simulator, state State, move Move) (ShotPreview, error) {
	if move.Shot == nil {
		return ShotPreview{}, errors.New("only a shot can be previewed")
	}
	if err := checkMove(&state, state.Turn, &move); err != nil {
		return ShotPreview{}, err
	}
	simulated, err := r.simulateShot(sim, &state, &move)
	if err != nil {
		return ShotPreview{}, err
	}
	move.Shot = &simulated.Shot
	move = r.InferDeclarations(state, move, simulated.Result)
	if err := checkDeclarations(&state, &move); err != nil {
		return ShotPreview{}, err
	}
	_, ruling := r.Judge(state, move, simulated.Result)
	return ShotPreview{simulated, move.Call, move.Nominate, ruling.describeWarning(), ruling.predictableContact.Time}, nil
}

// InferDeclarations returns move with a missing call or nomination inferred from the aim and the simulated result. It never calls a fluke.
// A snooker stroke aimed at a red implies no colour, so it gets AllowNoNominee instead.
func (r *Referee) InferDeclarations(state State, move Move, result *physics.Result) Move {
	allowed := state.GetDeclarationRules()
	needsCall := allowed.Call == Required && move.Call.Ball == NoBall && !move.Safety
	needsNominee := allowed.Nomination != Forbidden && move.Nominate == NoBall
	if !needsCall && !needsNominee {
		return move
	}
	summary := analysis.SummarizeShot(result, state.GetStrikerBall().GetIndex())
	firstBall, heading := NoBall, summary.FirstHit.BallPosition.Sub(summary.FirstHit.CuePosition)
	if summary.FirstHit.BallIndex != analysis.NoBall {
		firstBall = state.Balls[summary.FirstHit.BallIndex].ID
	}
	touchingNominees := r.findTouchingBalls(&state.Balls, state.GetStrikerBall()) & allowed.Nominees
	if firstBall == NoBall && (allowed.Nomination != Required || touchingNominees == 0) {
		firstBall, heading = r.findBallOnAimLine(&state, &move)
	}
	switch {
	case needsCall:
		if move.Call = r.findIntendedPot(&state, &summary); move.Call.Ball == NoBall {
			if !state.GetTargets().HasBall(firstBall) {
				firstBall, heading = findBallNearestAim(&state, &move, state.GetTargets()), geom.NewDirection(move.Shot.Aim)
			}
			move.Call = Call{firstBall, r.findPocketNearestHeading(state.Balls.GetBall(firstBall).Point, heading)}
		}
	case allowed.Nominees.HasBall(firstBall) && (allowed.Nomination == Required || !state.GetTargets().HasBall(firstBall)):
		move.Nominate = firstBall
	case allowed.Nomination != Required:
	case touchingNominees != 0: // A touching colour counts as hit once it is nominated.
		move.Nominate = findBallNearestAim(&state, &move, touchingNominees)
	case firstBall == NoBall:
		move.Nominate = findBallNearestAim(&state, &move, allowed.Nominees)
	default:
		move.Nominate = r.findColourPastRed(&state, &move, firstBall)
		move.AllowNoNominee = move.Nominate == NoBall
	}
	return move
}

// getStrokeOrigin returns the centre of the striker's ball when move is played.
func getStrokeOrigin(state *State, move *Move) geom.Vec {
	if move.Place != nil {
		return move.Place.ToVec()
	}
	return state.Balls.GetBall(state.GetStrikerBall()).ToVec()
}

// findBallOnAimLine returns the first ball that the striker's ball would hit on an unbounded straight path, and that ball's departure
// direction. It returns NoBall if the path meets none.
func (r *Referee) findBallOnAimLine(state *State, move *Move) (firstBall Ball, heading geom.Vec) {
	origin, aim, minDistance := getStrokeOrigin(state, move), geom.NewDirection(move.Shot.Aim), geom.Never
	for ball := range state.GetObjectBalls().All() {
		centre := state.Balls.GetBall(ball).ToVec()
		if enter, leave, ok := geom.IntersectSphere(origin.Sub(centre), aim, r.ballDiameter); ok && enter+leave > 0 && enter < minDistance {
			firstBall, heading, minDistance = ball, centre.Sub(origin.AddScaled(aim, enter)), enter
		}
	}
	return firstBall, heading
}

// findColourPastRed returns the colour that a stroke is aimed at although red is hit first: one that the
// line of aim meets, and passes at least a ball's radius nearer than it passes red. Otherwise it returns NoBall.
func (r *Referee) findColourPastRed(state *State, move *Move, red Ball) Ball {
	origin, aim := getStrokeOrigin(state, move), geom.NewDirection(move.Shot.Aim)
	computeOffset := func(ball Ball) float64 {
		return math.Abs(state.Balls.GetBall(ball).ToVec().Sub(origin).Dot(aim.Left()))
	}
	colour := findBallNearestAim(state, move, state.GetTargets())
	isAhead := state.Balls.GetBall(colour).ToVec().Sub(origin).Dot(aim) > 0
	if isAhead && computeOffset(colour) < min(r.ballDiameter, computeOffset(red)-r.ballRadius) {
		return colour
	}
	return NoBall
}

// findIntendedPot returns the call for a target that is potted by a plausibly intended route: the first ball hit, with at most one bank or
// carom, or another ball that it sends directly in. It returns the zero Call if there is none.
func (r *Referee) findIntendedPot(state *State, summary *analysis.Summary) (call Call) {
	targets := state.GetTargets()
	for pot := range summary.IteratePots(r.table) {
		switch ball := state.Balls[pot.BallIndex].ID; {
		case !targets.HasBall(ball):
		case pot.BallIndex == pot.FirstHitIndex && pot.BankCount+pot.KissCount <= 1:
			return Call{ball, pot.Pocket}
		case pot.IsCombination && pot.KissCount == 1 && pot.BankCount == 0 && call.Ball == NoBall:
			call = Call{ball, pot.Pocket}
		}
	}
	return call
}

// findBallNearestAim returns the candidate with the smallest angle to the line of aim.
func findBallNearestAim(state *State, move *Move, candidates BallSet) (best Ball) {
	from, aim, maxAlignment := getStrokeOrigin(state, move), geom.NewDirection(move.Shot.Aim), -geom.Never
	for ball := range candidates.All() {
		if alignment := state.Balls.GetBall(ball).ToVec().Sub(from).Unit().Dot(aim); alignment > maxAlignment {
			best, maxAlignment = ball, alignment
		}
	}
	return best
}

func (r *Referee) findPocketNearestHeading(from Point, heading geom.Vec) (best physics.PocketID) {
	maxAlignment := -geom.Never
	for i := range r.table.Pockets {
		pocket := &r.table.Pockets[i]
		if alignment := pocket.Hole.Sub(from.ToVec()).Unit().Dot(heading); alignment > maxAlignment {
			best, maxAlignment = pocket.ID, alignment
		}
	}
	return best
}
