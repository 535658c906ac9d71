package fit

import (
	"math"
	"slices"
	"sort"

	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/physics"
)

// Indices into a strokeVector.
const (
	speedIndex     = iota // m/s
	directionIndex        // degrees
	sideIndex             // as a tip offset in radii
	topIndex              // as a tip offset in radii
	startTimeIndex        // s after the problem's time origin
	unknownCount
)

type strokeVector [unknownCount]float64

// launchBall returns b with the stroke's horizontal velocity, without squirt, and the spin that its tip offsets give.
func (s strokeVector) launchBall(b physics.Ball, radius float64) physics.Ball {
	b.Vel = geom.NewDirection(s[directionIndex]).Scale(s[speedIndex])
	b.Spin = b.Vel.Left().Scale(s[topIndex]).Add(geom.Vec{Z: s[speedIndex] * s[sideIndex]}).Scale(2.5 / radius)
	return b
}

// sampleCursor holds one ball's remaining samples and the output slice for their residuals.
type sampleCursor struct {
	samples   []Sample
	residuals []float64
}

// unlimitedHorizon is the horizon that includes the whole shot.
const unlimitedHorizon = math.MaxFloat64

// computeResiduals simulates s and returns, reusing dst, the simulated minus the recorded x and y of every sample in tracks within the
// solver's horizon.
func (lm *lmSolver) computeResiduals(dst []float64, table *physics.Table, tracks []Track, s strokeVector) []float64 {
	p := lm.problem
	lm.cursors = lm.cursors[:0]
	residualCount := 0
	for _, track := range tracks {
		n := sort.Search(len(track.Samples), func(i int) bool { return track.Samples[i].T-p.timeOrigin > lm.horizon })
		lm.cursors, residualCount = append(lm.cursors, sampleCursor{samples: track.Samples[:n]}), residualCount+2*n
	}
	dst = slices.Grow(dst[:0], residualCount)[:residualCount]
	remaining := dst
	for i := range lm.cursors {
		c := &lm.cursors[i]
		c.residuals, remaining = remaining[:2*len(c.samples)], remaining[2*len(c.samples):]
	}

	lm.simulationCount++
	lm.sim.SetTable(table)
	lm.balls = append(lm.balls[:0], p.balls...)
	lm.balls[p.struck] = s.launchBall(lm.balls[p.struck], table.BallRadius)
	start := p.timeOrigin + s[startTimeIndex]
	// If the run fails, the residuals are those of the initial positions, which gives a high cost.
	if result, err := lm.sim.Run(lm.balls, physics.Paths); err == nil {
		for i := range result.Segments {
			if segment := &result.Segments[i]; segment.Motion != physics.Gone {
				lm.cursors[segment.Ball].consumeSamples(segment, start)
			}
		}
		copy(lm.balls, result.Balls)
	}
	for i := range lm.cursors {
		lm.cursors[i].consumeSamples(&physics.Segment{Pos: lm.balls[i].Pos, End: math.Inf(1)}, start)
	}
	return dst
}

// consumeSamples writes the residuals of the samples before segment.End, and advances the cursor past them.
func (c *sampleCursor) consumeSamples(segment *physics.Segment, start float64) {
	n := 0
	for ; n < len(c.samples) && c.samples[n].T-start < segment.End; n++ {
		sample := &c.samples[n]
		position := segment.PosAt(max(sample.T-start, 0))
		c.residuals[2*n], c.residuals[2*n+1] = position.X-sample.X, position.Y-sample.Y
	}
	c.samples, c.residuals = c.samples[n:], c.residuals[2*n:]
}
