package eval

import (
	"cmp"
	"math"

	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/rules"
)

// evaluateCarom evaluates a carom game, assuming that all positions are equally difficult. A player who scores with probability p
// misses n(1-p)/p times before reaching n points, with variance n(1-p)/p² (negative binomial). The player at the table wins by missing no
// more often than the opponent.
func (e *Evaluator) evaluateCarom(s *rules.State) Evaluation {
	const (
		typicalTolerance = 0.0045 // radians of aim, for the best shot of a typical position
		leadWeight       = 0.02   // keeps a point valuable once the win probability saturates
		minScoringRate   = 0.05
		maxScoringRate   = 0.95
		logisticScale    = 1.7 // makes the logistic function approximate the normal distribution function
	)
	targetScore := float64(cmp.Or(e.ref.Options().Points, e.traits.DefaultPoints))
	p := geom.Clamp(computeNormalCoverage(typicalTolerance/e.model.aimStdDev), minScoringRate, maxScoringRate)
	lead, remainingPoints := float64(s.ComputeLead()), geom.Mul(2, targetScore)-float64(s.Score[0]+s.Score[1])
	z := (geom.Mul(lead, 1-p) + geom.Mul(0.5, p)) / math.Sqrt(max(remainingPoints, 1)*(1-p))
	return Evaluation{WinProbability: geom.InterpolateLinearly(computeLogistic(logisticScale*z), computeRamp(lead, -targetScore, targetScore), leadWeight), PotProbability: p}
}
