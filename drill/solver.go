package drill

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/study"
)

// SolveDrill searches around ex.Shot for a stroke that passes ex.Drill and is robust to noise. It widens a random search until a stroke
// passes, then hill-climbs on the total points with noise. It returns nil if no stroke passed. The bots' search does not fit: it sets its own
// elevation, does not round its strokes, and does not record the paths that ScoreAttempt needs.
func (ex Exercise) SolveDrill(ctx context.Context, noise analysis.Noise, seed uint64) (*physics.Shot, error) {
	const roundCount, mutationsPerRound, sampleCount = 4, 16, 40
	sim, random := ex.NewSimulator(ctx), rand.New(rand.NewPCG(seed, 0))
	initial := physics.Shot(*cmp.Or(ex.Shot, &analysis.ShotParameters{Speed: 1.5}))
	best, found := ex.findPassingShot(sim, initial, random)
	if !found {
		return nil, sim.Err()
	}
	bestScore, _ := ex.scoreNoisyShots(sim, best, noise, sampleCount, seed)
	for round := range roundCount {
		for range mutationsPerRound {
			shot := ex.mutateShot(best, 1/float64(1+round), random)
			if !ex.isPassingShot(sim, shot) {
				continue
			}
			if score, _ := ex.scoreNoisyShots(sim, shot, noise, sampleCount, seed); score > bestScore {
				best, bestScore = shot, score
			}
		}
	}
	best, _ = ex.Table.Lift(ex.StartBalls, 0, best)
	return &best, sim.Err()
}

// EstimatePassProbability returns the probability that shot, with noise, passes ex.Drill.
func (ex Exercise) EstimatePassProbability(ctx context.Context, shot physics.Shot, noise analysis.Noise, seed uint64) (float64, error) {
	const sampleCount = 200
	sim := ex.NewSimulator(ctx)
	_, passCount := ex.scoreNoisyShots(sim, shot, noise, sampleCount, seed)
	return float64(passCount) / sampleCount, sim.Err()
}

func (ex Exercise) scoreNoisyShots(sim *analysis.LayoutSimulator, shot physics.Shot, noise analysis.Noise, sampleCount int, seed uint64) (totalPoints, passCount int) {
	for result := range sim.PlayNoisyShots(shot, noise, sampleCount, rand.New(rand.NewPCG(seed, 1)), physics.Paths) {
		points := ex.ScoreAttempt(result).Points
		totalPoints, passCount = totalPoints+points, passCount+min(points, 1)
	}
	return totalPoints, passCount
}

func (ex Exercise) isPassingShot(sim *analysis.LayoutSimulator, shot physics.Shot) bool {
	result := sim.PlayShot(shot, physics.Paths)
	return result != nil && ex.ScoreAttempt(result).Points > 0
}

func (ex Exercise) findPassingShot(sim *analysis.LayoutSimulator, initial physics.Shot, random *rand.Rand) (physics.Shot, bool) {
	const maxAttempts, maxStepScale = 40_000, 12
	shot := initial
	for attempt := 1; !ex.isPassingShot(sim, shot); attempt++ {
		// Exhausting the budget means that no solution was found; it is not an error.
		if attempt > maxAttempts || sim.EventCount > study.MaxAnalysisEvents/2 || sim.Err() != nil {
			return initial, false
		}
		shot = ex.mutateShot(initial, min(0.5+math.Sqrt(float64(attempt))/10, maxStepScale), random)
		if attempt > maxAttempts/4 {
			shot.Aim = ex.sampleAim(random)
		}
	}
	return shot, true
}

// sampleAim returns, with equal probability, an aim at a random part of a goal ball or a uniform random aim.
func (ex Exercise) sampleAim(random *rand.Rand) float64 {
	g := &ex.Drill.Goal
	ids := slices.Concat(g.Touch, g.Safety, g.listPottedIDs())
	if g.Hit != "" {
		ids = []string{g.Hit}
	}
	if len(ids) == 0 || random.IntN(2) == 0 {
		return math.Round(geom.SampleUniform(random, -1800, 1800)) / 10
	}
	to := ex.StartBalls[ex.FindBallIndex(ids[random.IntN(len(ids))])].Pos.Sub(ex.StartBalls[0].Pos)
	return math.Round(100*(to.Heading()+analysis.ComputeHitHalfAngle(ex.Table, to)*geom.SampleUniform(random, -1, 1))) / 100
}

// mutateShot returns a random perturbation of shot, in rounded values. A stepScale of 1 is about the smallest change that a player can
// intend. To preserve the type of stroke, a level cue stays level, and side spin is added only at a large stepScale.
func (ex Exercise) mutateShot(shot physics.Shot, stepScale float64, random *rand.Rand) physics.Shot {
	const maxLevelElevation, sideSpinStepScale = 15, 4     // elevation in degrees
	const maxSolutionSpeed, maxSolutionTipOffset = 8, 0.95 // m/s; fraction of the miscue limit
	perturbValue := func(x *float64, stdDev, scale float64) {
		*x = math.Round((*x+stepScale*stdDev*geom.SampleNormal(random))*scale) / scale
	}
	perturbValue(&shot.Aim, 0.3+shot.Elevation/100, 100)
	perturbValue(&shot.Speed, 0.06*shot.Speed, 100)
	perturbValue(&shot.Top, 0.04, 100)
	if shot.Side != 0 || stepScale > sideSpinStepScale {
		perturbValue(&shot.Side, 0.03, 100)
	}
	if shot.Elevation > maxLevelElevation {
		perturbValue(&shot.Elevation, 1.5, 1)
		shot.Elevation = geom.Clamp(shot.Elevation, 0, 85)
	}
	shot.Speed = geom.Clamp(shot.Speed, 0.1, maxSolutionSpeed)
	if excessRatio := math.Hypot(shot.Side, shot.Top) / (maxSolutionTipOffset * ex.Table.Params.MiscueLimit()); excessRatio > 1 {
		shot.Side, shot.Top = math.Trunc(100*shot.Side/excessRatio)/100, math.Trunc(100*shot.Top/excessRatio)/100
	}
	return shot
}
