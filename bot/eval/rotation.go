package eval

import (
	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/rules"
)

// evaluateRotation evaluates a game in which both players pot the same balls, lowest first.
func (e *Evaluator) evaluateRotation(s *rules.State) Evaluation {
	const foulWeight = 0.04 // Each consecutive foul raises the risk of losing at Traits.FoulLimit.
	objects, order := s.GetObjectBalls(), newPotOrders()
	for b := range objects.All() {
		order[b.GetIndex()] = int(b)
	}
	runOut := e.estimateRunOut(s, e.getPotLines(s, &order), objects)
	result := runOut.evaluateAgainst(runOut.clearance)
	opponentFoulRisk := foulWeight * float64(s.ConsecutiveFouls[s.Turn.GetOpponent()])
	ownFoulRisk := geom.Mul(foulWeight*(1-result.PotProbability), float64(s.ConsecutiveFouls[s.Turn]))
	result.WinProbability = geom.Mul(computeUnionProbability(result.WinProbability, opponentFoulRisk), 1-ownFoulRisk)
	return result
}
