package bot

import (
	"strings"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

// describePlan returns a sentence about plan, such as "Potting the 3 in the side left pocket, with draw, to get on the 5."
func (p *Position) describePlan(plan Plan) locale.Message {
	t := newTrialRunner(p, analysis.TournamentNoise(), 1)
	t.runTrial(&plan.Stroke, analysis.NoiseSample{})
	switch {
	case t.result == nil || plan.Kind == Break || plan.Kind == PushOut:
		return describeKind(plan.Kind)
	case plan.Kind == Safety:
		return t.describeSafety()
	case plan.Kind == CaromPoint:
		return t.describeCarom()
	}
	return composeSentence(p.describePot(plan), p.listSpins(plan.Shot), t.describePurpose(plan))
}

// describePlanBriefly is describePlan without spin or purpose, for the levels that search direct pots only.
func (p *Position) describePlanBriefly(plan Plan) locale.Message {
	if plan.Ball == NoBall {
		return describeKind(plan.Kind)
	}
	return composeSentence(p.describePot(plan), nil, locale.Message{})
}

// composeSentence joins the clauses of a commentary. spins may be empty, and purpose zero.
func composeSentence(action locale.Message, spins []locale.Message, purpose locale.Message) locale.Message {
	switch hasPurpose := purpose.Code != ""; {
	case len(spins) > 0 && hasPurpose:
		return locale.NewMessage("bot.action_spin_purpose", "action", action, "spins", spins, "purpose", purpose)
	case len(spins) > 0:
		return locale.NewMessage("bot.action_spin", "action", action, "spins", spins)
	case hasPurpose:
		return locale.NewMessage("bot.action_purpose", "action", action, "purpose", purpose)
	}
	return locale.NewMessage("bot.action", "action", action)
}

func describeKind(kind Kind) locale.Message {
	switch kind {
	case Break:
		return locale.NewMessage("bot.break")
	case PushOut:
		return locale.NewMessage("bot.push_out")
	case CaromPoint:
		return locale.NewMessage("bot.point")
	default:
		return locale.NewMessage("bot.fair_hit")
	}
}

func describeChoice(choice rules.Choice) locale.Message {
	return locale.NewMessage("bot.choice." + strings.ReplaceAll(choice.String(), "-", "_"))
}

func (p *Position) describePot(plan Plan) locale.Message {
	return locale.NewMessage("bot.pot."+string(plan.Kind), "ball", p.state.Balls[plan.Ball].ID, "pocket", plan.Pocket)
}

// listSpins names the spins of shot, in the game's terms.
func (p *Position) listSpins(shot physics.Shot) (spins []locale.Message) {
	const minTipOffset = 0.15 // radii
	for _, spin := range [...]struct {
		name   string
		offset float64
	}{{"top", shot.Top}, {"back", -shot.Top}, {"right", shot.Side}, {"left", -shot.Side}} {
		if spin.offset > minTipOffset {
			spins = append(spins, locale.NewMessage("bot.spin."+string(p.traits.SpinTerms)+"."+spin.name))
		}
	}
	return spins
}

// describePurpose returns a clause about what the latest trial achieved besides the pot, or the zero message.
func (t *trialRunner) describePurpose(plan Plan) (purpose locale.Message) {
	const minNextPotProbability = 0.5
	player := t.state.Turn
	switch {
	case !t.nextState.IsOver() && t.nextState.Turn != player:
		return purpose
	case t.nextState.Winner == player:
		return locale.NewMessage("bot.purpose.win")
	case plan.Kind != Combination && plan.Kind != Carom && t.hasOpenedCluster(plan.Ball):
		return locale.NewMessage("bot.purpose.open_cluster")
	}
	if next := t.evaluator.EvaluateState(&t.nextState, player); next.TargetBall != rules.NoBall && next.PotProbability > minNextPotProbability {
		return locale.NewMessage("bot.purpose.position", "ball", next.TargetBall)
	}
	return purpose
}

// hasOpenedCluster reports whether the latest trial separated two object balls from under 1.5 to over 2.5 diameters apart.
func (t *trialRunner) hasOpenedCluster(pottedIndex int) bool {
	computeSeparation := func(balls []physics.Ball, a, b int) float64 {
		return balls[a].Pos.Sub(balls[b].Pos).Len() / t.model.Diameter
	}
	for a := range t.balls {
		for b := range a {
			areOtherBalls := a != pottedIndex && b != pottedIndex && a != t.struckIndex && b != t.struckIndex
			if areOtherBalls && t.balls[a].State == physics.OnTable && t.balls[b].State == physics.OnTable &&
				computeSeparation(t.balls, a, b) < 1.5 && computeSeparation(t.result.Balls, a, b) > 2.5 {
				return true
			}
		}
	}
	return false
}

func (t *trialRunner) describeSafety() locale.Message {
	const maxReplyProbability = 0.3
	summary := analysis.SummarizeShot(t.result, t.struckIndex)
	if summary.FirstHit.BallIndex == NoBall || t.nextState.WasFoul {
		return locale.NewMessage("bot.nothing_on")
	}
	ball := t.state.Balls[summary.FirstHit.BallIndex].ID
	action, purpose := locale.NewMessage("bot.safety", "ball", ball), locale.Message{}
	if summary.KickCount > 0 {
		action = locale.NewMessage("bot.kick_safety", "ball", ball, "count", summary.KickCount)
	}
	if next := &t.nextState; !next.IsOver() && next.Turn != t.state.Turn {
		switch reply := t.evaluator.EvaluateState(next, next.Turn); {
		case t.evaluator.ComputeVisibility(next, next.Balls.GetBall(rules.Cue).Point, next.GetTargets()) == 0:
			purpose = locale.NewMessage("bot.purpose.snooker")
		case reply.PotProbability < maxReplyProbability:
			purpose = locale.NewMessage("bot.purpose.no_easy_pot")
		}
	}
	return composeSentence(action, nil, purpose)
}

func (t *trialRunner) describeCarom() locale.Message {
	summary := analysis.SummarizeShot(t.result, t.struckIndex)
	if summary.FirstHit.BallIndex == NoBall {
		return describeKind(CaromPoint)
	}
	switch ball, spins := t.state.Balls[summary.FirstHit.BallIndex].ID, t.listSpins(t.perturbedStroke.Shot); {
	case summary.KickCount > 0:
		return locale.NewMessage("bot.point_cushion_first", "ball", ball, "count", summary.KickCount)
	case len(spins) > 0:
		return locale.NewMessage("bot.point_ball_first_spin", "ball", ball, "spins", spins)
	default:
		return locale.NewMessage("bot.point_ball_first", "ball", ball)
	}
}
