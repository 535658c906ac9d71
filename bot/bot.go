package bot

import (
	"context"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

// Bot is a computer player. It is stateless between turns.
type Bot struct {
	Level Level
	Noise analysis.Noise
}

// New returns a bot with level's default noise.
func New(level Level) Bot { return Bot{level, level.Noise()} }

// Turn is one move of a bot.
type Turn struct {
	Move            rules.Move     // to submit to the referee; a shot includes the execution noise
	Plan            Plan           // for a shot: the intended stroke, with the odds that the search estimated
	Commentary      locale.Message // for players
	Says            string         // Commentary in English
	SimulationCount int
}

// Play returns a move for the player state.Turn. The same state and seed always give the same move, so use a different seed for each turn.
// It fails only if the game is over or has no evaluator, or if ctx is done.
func (b Bot) Play(ctx context.Context, ref *rules.Referee, state rules.State, seed uint64) (Turn, error) {
	if state.IsOver() {
		return Turn{}, rules.ErrGameOver
	}
	position := InGame(ref, state)
	if err := position.Err(); err != nil {
		return Turn{}, err
	}
	s := newStrokeSearch(ctx, position, b.Noise, b.Level.getProfile().searchConfig, seed)
	turn := s.decideTurn()
	if turn.Move.Shot != nil {
		*turn.Move.Shot = b.Noise.PerturbShot(s.table, s.getStartBalls(&turn.Plan.Stroke), s.struckIndex, turn.Plan.Shot, createRandomStream(seed, executionStream))
	}
	turn.Says, turn.SimulationCount = turn.Commentary.String(), s.simulationCount
	return turn, ctx.Err()
}

// decideTurn selects the move. A shot is returned without execution noise.
func (s *strokeSearch) decideTurn() Turn {
	if s.state.Choices != 0 {
		choice := s.selectChoice()
		return Turn{Move: rules.Move{Choose: choice}, Commentary: describeChoice(choice)}
	}
	// With ball in hand in the kitchen, always request the spot. With touching balls, request it if the chance of scoring is low. The two
	// sides of a carom opening are symmetric, so a spot gains nothing there.
	const spotThreshold = 0.5
	plan := s.selectPlan()
	if !s.state.IsOpeningShot && s.ref.CanRequestSpotting(s.state) && (s.isBallInHand() || plan.Keep < spotThreshold) {
		return Turn{Move: rules.Move{Spot: true}, Commentary: locale.NewMessage("bot.spot")}
	}
	turn := Turn{Move: s.CreateMove(plan.Stroke), Plan: plan, Commentary: s.describePlanBriefly(plan)}
	if s.allowsIndirect {
		turn.Commentary = s.describePlan(plan)
	}
	return turn
}

func (s *strokeSearch) selectPlan() Plan {
	if best := s.findBestCandidates(); len(best) > 0 && best[0].sampleCount > 0 {
		return Plan{best[0].normalizeStroke(), best[0].kind, best[0].computeMeanOdds(), best[0].pot}
	}
	c := s.createBaselineCandidate()
	return Plan{Stroke: c.normalizeStroke(), Kind: c.kind}
}

// finalistCount is the number of candidates carried from one search stage to the next.
const finalistCount = 4

// findBestCandidates returns the best candidates found within the level's budget, best first.
func (s *strokeSearch) findBestCandidates() []*candidate {
	switch {
	case s.budget == 0:
		return nil
	case s.isCaromGame():
		return s.searchRandomStrokes(CaromPoint, finalistCount, s.budget)
	case s.state.IsOpeningShot:
		return s.rankBreaks(physics.MaxCueSpeed)
	}
	// Each further stage runs only while the win probability is below its threshold.
	var best []*candidate
	routes := s.generateRoutes(s.allowsIndirect)
	for _, stage := range [...]struct {
		skipThreshold float64 // win probability at which the stage is skipped
		budgetTenths  int
	}{{1, 2}, {0.98, 3}, {0.88, 5}} {
		if len(best) == 0 || best[0].estimateValue() < stage.skipThreshold {
			best = s.searchPots(routes, best, finalistCount, s.budget*stage.budgetTenths/10)
		}
	}
	const minKeepProbability, minWinProbability = 0.85, 0.6
	if len(best) > 0 {
		if odds := best[0].computeMeanOdds(); odds.Keep > minKeepProbability && odds.Value > minWinProbability || odds.Keep > s.safetyThreshold {
			return best
		}
	}
	best = s.mergeCandidates(best, s.searchRandomStrokes(Safety, finalistCount, s.budget*4/10))
	if s.declarations.CanPushOut {
		best = s.mergeCandidates(best, s.searchRandomStrokes(PushOut, finalistCount, s.budget*2/10))
	}
	return best
}

// selectChoice returns the pending choice with the highest win probability.
func (s *strokeSearch) selectChoice() (best rules.Choice) {
	maxWinProbability := -1.0
	for choice := range s.state.Choices.All() {
		if winProbability := s.evaluator.EvaluateChoice(&s.state, choice).WinProbability; winProbability > maxWinProbability {
			best, maxWinProbability = choice, winProbability
		}
	}
	return best
}
