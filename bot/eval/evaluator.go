// Package eval estimates the win probability of a game state without simulating a shot.
//
// An [Evaluator] has one static evaluation for each [rules.Family]. Those for pocket games build on [PotModel], an analytic model of
// direct pots. The weights of the run-out and the pot model were fitted by least squares to the run-outs that followed 4,000 eight-ball
// positions at noise 1. Every result is bit-identical on every processor.
package eval

import (
	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/rules"
)

// Evaluation is the static evaluation of a game state.
type Evaluation struct {
	WinProbability float64
	PotProbability float64    // probability of the easiest direct pot, for the player who shoots next
	TargetBall     rules.Ball // the ball that this player would attempt
}

// Evaluator evaluates the states that follow from one root state. It is not safe for concurrent use.
type Evaluator struct {
	ref            *rules.Referee
	traits         *rules.Traits
	root           *rules.State
	model          *PotModel
	positionWeight float64

	routinePotProbability  float64          // probability of a pot from typical good position
	indirectPotProbability float64          // probability of a typical bank or combination
	nextLines              []*potLine       // scratch buffer for estimateNextPot
	lineCaches             []*potLineCache  // most recently used first
	groupLines             [2]*potLineCache // pot lines of the solids and of the stripes, in root
}

// CheckGame returns an error if game's family has no evaluator.
func CheckGame(game rules.Game) error {
	switch game.Traits().Family {
	case rules.GroupFamily, rules.RotationFamily, rules.SnookerFamily, rules.CaromFamily:
		return nil
	default:
		return locale.NewError("bot.no_evaluator", "game", game)
	}
}

// NewEvaluator returns an evaluator for root, whose game must pass CheckGame. Evaluations overwrite model's balls. positionWeight, from 0
// to 1, is how much the cue ball's position counts.
func NewEvaluator(ref *rules.Referee, root *rules.State, model *PotModel, positionWeight float64) *Evaluator {
	// The tolerances of the cue ball's direction, in radians per metre of a corner pocket's half-width.
	const routineTolerance, indirectTolerance = 0.3, 0.06
	const minRoutineProbability = 0.05
	pocketHalfWidth := model.pocketEntries.corner[0].high
	return &Evaluator{
		ref: ref, traits: root.Game.Traits(), root: root, model: model, positionWeight: positionWeight,
		routinePotProbability:  max(computeNormalCoverage(routineTolerance*pocketHalfWidth/model.aimStdDev), minRoutineProbability),
		indirectPotProbability: computeNormalCoverage(indirectTolerance * pocketHalfWidth / model.aimStdDev),
	}
}

// EvaluateState returns the evaluation of s, with WinProbability for player.
func (e *Evaluator) EvaluateState(s *rules.State, player rules.Player) (result Evaluation) {
	switch {
	case s.Winner == player:
		return Evaluation{WinProbability: 1, PotProbability: 1}
	case s.IsOver():
		return Evaluation{PotProbability: 1}
	case s.Choices != 0:
		for choice := range s.Choices.All() {
			if alternative := e.EvaluateChoice(s, choice); alternative.WinProbability >= result.WinProbability {
				result = alternative
			}
		}
	case s.IsOpeningShot && e.traits.Opening == rules.PowerBreak:
		// The break gives little advantage to a player who seldom runs out.
		const maxBreakerWinProbability, breakSkillExponent = 0.78, 30
		result.WinProbability = geom.InterpolateLinearly(0.5, maxBreakerWinProbability, geom.Pow(e.routinePotProbability, breakSkillExponent))
	default:
		result = e.evaluateForShooter(s)
	}
	if s.Turn != player {
		result.WinProbability = 1 - result.WinProbability
	}
	return result
}

// EvaluateChoice returns the evaluation of s after its pending choice, for the player who chooses. It is zero if the referee rejects it.
func (e *Evaluator) EvaluateChoice(s *rules.State, choice rules.Choice) Evaluation {
	outcome, err := e.ref.Play(nil, *s, s.Turn, rules.Move{Choose: choice})
	if err != nil {
		return Evaluation{}
	}
	return e.EvaluateState(&outcome.State, s.Turn)
}

func (e *Evaluator) evaluateForShooter(s *rules.State) Evaluation {
	switch e.traits.Family {
	case rules.GroupFamily:
		return e.evaluateGroups(s)
	case rules.RotationFamily:
		return e.evaluateRotation(s)
	case rules.SnookerFamily:
		return e.evaluateSnooker(s)
	case rules.CaromFamily:
		return e.evaluateCarom(s)
	default:
		panic(CheckGame(s.Game))
	}
}

// GetPlayableBalls returns the balls that may be hit first, given a suitable nomination.
func GetPlayableBalls(s *rules.State) rules.BallSet {
	if s.HasFreeBall {
		return s.GetTargets() | s.GetDeclarationRules().Nominees
	}
	return s.GetTargets()
}
