package bot

import (
	"math/rand/v2"

	"github.com/baize-billiards/baize/geom"
)

// IDs of the random streams derived from one seed. They are independent, so the search cannot see the execution noise.
const (
	searchStream = iota + 1
	oddsStream
	executionStream
)

func createRandomStream(seed, streamID uint64) *rand.Rand {
	// Seeds are often consecutive, and PCG's first outputs for consecutive seeds are correlated.
	seeder := rand.NewPCG(seed, streamID)
	return rand.New(rand.NewPCG(seeder.Uint64(), seeder.Uint64()))
}

func sampleLogUniform(r *rand.Rand, low, high float64) float64 {
	return geom.Mul(low, geom.Pow(high/low, geom.SampleUniform(r, 0, 1)))
}

func convertBoolToFloat(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}
