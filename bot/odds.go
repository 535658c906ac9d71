package bot

import (
	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/geom"
)

// Odds are the probabilities of a stroke's outcomes, each from 0 to 1.
type Odds struct {
	Pot     float64 // Stroke.Ball drops in Stroke.Pocket, foul or not; in a carom game, the stroke scores
	Scratch float64 // the cue ball is potted or leaves the table
	Foul    float64 // scratches included
	Keep    float64 // the player shoots again, or has won; in a bare layout, Pot without a foul
	Next    float64 // Keep, and the easiest direct pot then drops too, or none is needed
	Reply   float64 // the turn passes, and the opponent's easiest direct pot drops
	// Value ranks strokes. In a game it estimates the win probability, as [Position.EstimateWinProbability] does. In a bare layout it is
	// Keep, minus small penalties for poor position and for fouls.
	Value float64
}

func (o *Odds) addWeighted(trial Odds, weight float64) {
	o.Pot += geom.Mul(trial.Pot, weight)
	o.Scratch += geom.Mul(trial.Scratch, weight)
	o.Foul += geom.Mul(trial.Foul, weight)
	o.Keep += geom.Mul(trial.Keep, weight)
	o.Next += geom.Mul(trial.Next, weight)
	o.Reply += geom.Mul(trial.Reply, weight)
	o.Value += geom.Mul(trial.Value, weight)
}

func (o Odds) divideBy(n float64) Odds {
	return Odds{o.Pot / n, o.Scratch / n, o.Foul / n, o.Keep / n, o.Next / n, o.Reply / n, o.Value / n}
}

// Assess simulates stroke sampleCount times with noise, and returns its odds. Calls with the same seed use the same noise samples, which
// no search uses. With zero noise, one sample gives the exact outcome.
func (p *Position) Assess(stroke Stroke, noise analysis.Noise, sampleCount int, seed uint64) Odds {
	return newTrialRunner(p, noise, 1).estimateOdds(&stroke, sampleCount, seed)
}

// EstimateWinProbability returns the win probability of the player whose turn it is, when both players have this noise. It is a static
// evaluation and simulates no shot. In a bare layout it is the probability of the easiest direct pot.
func (p *Position) EstimateWinProbability(noise analysis.Noise) float64 {
	t := newTrialRunner(p, noise, 1)
	if p.ref == nil {
		return t.estimateEasiestPot(p.balls, NoBall)
	}
	return t.evaluator.EvaluateState(&p.state, p.state.Turn).WinProbability
}
