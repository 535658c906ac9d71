package eval

import "github.com/baize-billiards/baize/rules"

// evaluateGroups evaluates a game in which each player clears a group and then the winning ball. On an open table, the player takes the
// better group.
func (e *Evaluator) evaluateGroups(s *rules.State) Evaluation {
	group, objects := s.Groups[s.Turn], s.GetObjectBalls()
	solids, stripes := rules.SolidBalls&objects, rules.StripeBalls&objects
	switch mustChooseGroup := group == rules.OpenTable && !s.GetTargets().HasBall(e.traits.WinningBall); {
	case group == rules.Solids, mustChooseGroup && stripes == 0:
		return e.evaluateGroup(s, solids, stripes)
	case group == rules.Stripes, mustChooseGroup && solids == 0:
		return e.evaluateGroup(s, stripes, solids)
	}
	a, b := e.evaluateGroup(s, solids, stripes), e.evaluateGroup(s, stripes, solids)
	if b.WinProbability > a.WinProbability {
		a, b = b, a
	}
	a.PotProbability = max(a.PotProbability, b.PotProbability)
	return a
}

func (e *Evaluator) evaluateGroup(s *rules.State, ownGroup, opponentGroup rules.BallSet) Evaluation {
	opponentClearance := e.estimateOpponentClearance(opponentGroup)
	runOut := e.estimateRunOut(s, e.getGroupLines(s, ownGroup), ownGroup|e.traits.WinningBall.ToSet())
	return runOut.evaluateAgainst(opponentClearance)
}

// getGroupLines returns the pot lines of a player who pots group in any order, and then the winning ball.
func (e *Evaluator) getGroupLines(s *rules.State, group rules.BallSet) *potLineCache {
	order := newPotOrders()
	for b := range group.All() {
		order[b.GetIndex()] = 1
	}
	order[e.traits.WinningBall.GetIndex()] = 2
	return e.getPotLines(s, &order)
}

// estimateOpponentClearance is estimateClearance for the player who is not at the table. For speed, it uses the root's positions or,
// before the break, a typical accessibility after it.
func (e *Evaluator) estimateOpponentClearance(group rules.BallSet) float64 {
	const typicalAccessibility = 0.5
	groupIndex, fullGroup := 0, rules.SolidBalls
	if group&rules.StripeBalls != 0 {
		groupIndex, fullGroup = 1, rules.StripeBalls
	}
	if e.groupLines[groupIndex] == nil {
		e.groupLines[groupIndex] = &potLineCache{accessibility: e.getGroupLines(e.root, fullGroup).accessibility}
		for i := range e.root.Balls {
			if e.root.IsOpeningShot || e.root.Balls[i].Status != rules.Resting {
				e.groupLines[groupIndex].accessibility[i] = typicalAccessibility
			}
		}
	}
	clearance, _ := e.estimateClearance(e.groupLines[groupIndex], group|e.traits.WinningBall.ToSet())
	return clearance
}
