package analysis

import (
	"math"
	"math/rand/v2"

	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/physics"
)

// Noise holds the standard deviations of a player's stroke.
type Noise struct {
	Aim           float64 // degrees
	Elevation     float64 // degrees
	Speed         float64 // m/s of the stick
	SpeedFraction float64 // fraction of the stick's speed, added to Speed
	Tip           float64 // m, in each of the two offsets
}

// TournamentNoise returns the noise of the Computational Pool Tournament, which is the unit ("noise 1") for Noise.ScaleBy.
func TournamentNoise() Noise { return Noise{Aim: 0.125, Elevation: 0.1, Speed: 0.075, Tip: 0.0005} }

// CreateHumanNoise returns k times TournamentNoise, except that the speed error grows with the speed, as a person's does.
func CreateHumanNoise(k float64) Noise {
	n := TournamentNoise()
	n.Speed, n.SpeedFraction = 0.025, 0.03
	return n.ScaleBy(k)
}

// ScaleBy returns the noise with every deviation multiplied by k.
func (n Noise) ScaleBy(k float64) Noise {
	return Noise{n.Aim * k, n.Elevation * k, n.Speed * k, n.SpeedFraction * k, n.Tip * k}
}

// PerturbShot returns shot with one random sample of the noise added. The result is always one that the referee accepts: within the limits
// of speed and spin, and with clearance for the cue.
func (n Noise) PerturbShot(table *physics.Table, balls []physics.Ball, struckIndex int, shot physics.Shot, random *rand.Rand) physics.Shot {
	return n.ApplySample(table, balls, struckIndex, shot, DrawNoiseSample(random))
}

// NoiseSample is one sample of the noise, in standard deviations.
type NoiseSample struct{ Aim, Side, Speed, Top, Elevation float64 }

// DrawNoiseSample returns a random sample of five independent standard normal variables.
func DrawNoiseSample(r *rand.Rand) NoiseSample {
	return NoiseSample{geom.SampleNormal(r), geom.SampleNormal(r), geom.SampleNormal(r), geom.SampleNormal(r), geom.SampleNormal(r)}
}

// ApplySample is PerturbShot with a given sample.
func (n Noise) ApplySample(table *physics.Table, balls []physics.Ball, struckIndex int, intended physics.Shot, sample NoiseSample) physics.Shot {
	const minSpeed = 0.01 // m/s
	tipStdDev := n.Tip / table.BallRadius
	speed := intended.Speed + geom.Mul(sample.Speed, n.Speed+geom.Mul(n.SpeedFraction, intended.Speed))
	shot := physics.Shot{
		Speed:     min(max(speed, minSpeed), physics.MaxCueSpeed),
		Aim:       intended.Aim + geom.Mul(sample.Aim, n.Aim),
		Elevation: min(max(intended.Elevation+geom.Mul(sample.Elevation, n.Elevation), 0), 90),
		Side:      intended.Side + geom.Mul(sample.Side, tipStdDev),
		Top:       intended.Top + geom.Mul(sample.Top, tipStdDev),
	}
	shot, clears := table.Lift(balls, struckIndex, ClampTipOffset(shot, table.Params.MiscueLimit()))
	if !clears {
		// If no elevation clears the perturbed stroke, return the intended stroke with only Speed perturbed.
		intended.Speed = shot.Speed
		return intended
	}
	return shot
}

// ComputeDirectionStdDevs returns the standard deviations of the cue ball's direction, in degrees: X from aim, and Y from squirt.
func (n Noise) ComputeDirectionStdDevs(table *physics.Table) geom.Vec {
	return geom.Vec{X: n.Aim, Y: ComputeSquirtAngle(table, min(n.Tip/table.BallRadius, table.Params.MiscueLimit()))}
}

// WeightedSample is a NoiseSample with its importance weight.
type WeightedSample struct {
	NoiseSample
	Weight float64
}

// GenerateSamples returns at least count quasi-random samples: a randomly shifted Halton sequence in antithetic pairs. Every prefix covers
// the distribution evenly, so it needs fewer samples than random sampling does. Most misses come from rare direction errors, so that
// dimension uses importance sampling with a wider proposal distribution.
func (n Noise) GenerateSamples(table *physics.Table, count int, random *rand.Rand) []WeightedSample {
	const proposalScale = 1.4
	bases, shifts := [...]int{2, 3, 5, 7, 11}, [5]float64{}
	for i := range shifts {
		shifts[i] = geom.SampleUniform(random, 0, 1)
	}
	errorAxis := n.ComputeDirectionStdDevs(table).Unit()
	samples := make([]WeightedSample, 0, count+1)
	for i := 0; len(samples) < count; i++ {
		var z [5]float64
		for d, base := range bases {
			u := math.Mod(computeRadicalInverse(i, base)+shifts[d], 1)
			if d == 0 {
				u = geom.Mul(u, 0.5) // The antithetic sample covers the other half.
			}
			z[d] = computeNormalQuantile(u)
		}
		lateral := errorAxis.Scale(proposalScale*z[0]).AddScaled(errorAxis.Left(), z[3])
		weight := geom.Exp((1 - proposalScale*proposalScale) / 2 * z[0] * z[0])
		samples = append(samples,
			WeightedSample{NoiseSample{lateral.X, lateral.Y, z[1], z[2], z[4]}, weight},
			WeightedSample{NoiseSample{-lateral.X, -lateral.Y, -z[1], -z[2], -z[4]}, weight})
	}
	return samples
}

func computeRadicalInverse(i, base int) (x float64) {
	for scale := base; i > 0; i, scale = i/base, scale*base {
		x += float64(i%base) / float64(scale)
	}
	return x
}

// computeNormalQuantile uses Tukey's lambda approximation, which is within 2% up to three standard deviations.
func computeNormalQuantile(p float64) float64 {
	p = min(max(p, 1e-4), 1-1e-4)
	return geom.Mul(4.91, geom.Pow(p, 0.14)-geom.Pow(1-p, 0.14))
}
