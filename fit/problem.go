package fit

import (
	"math"

	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/physics"
)

// strokeProblem is the least-squares problem for the stroke on one ball of a shot.
type strokeProblem struct {
	*preparedShot
	struck                   int
	timeOrigin               float64 // the recording's time at the struck ball's first moving sample
	initialGuess             strokeVector
	initialHeadings          []float64 // directions of the initial candidates, in degrees
	lowerBounds, upperBounds strokeVector
}

// maxTipOffset, in radii, slightly exceeds the miscue limit. The published fits of the tracked carom shots use the same bound.
const maxTipOffset = 0.6

func newStrokeProblem(table *physics.Table, s *preparedShot, struck int) *strokeProblem {
	samples := s.inlierTracks[struck].Samples
	first := s.inlierTracks[struck].findFirstMovingSample(table)
	p := &strokeProblem{preparedShot: s, struck: struck, timeOrigin: samples[first].T}

	// Estimate speed and direction from the first interval that spans a ball radius or 0.2 s.
	last := min(first+1, len(samples)-1)
	for last+1 < len(samples) && computeDistance(samples[first], samples[last]) < table.BallRadius && samples[last].T < p.timeOrigin+0.2 {
		last++
	}
	initialSpeed := max(computeSpeed(samples[first], samples[last]), computeSpeed(samples[first-1], samples[first]), 0.05)
	from := samples[0].getPosition()
	heading := samples[first].getPosition().Sub(from).Heading()
	computeUnwrappedHeading := func(to geom.Vec) float64 { return heading + math.Remainder(to.Sub(from).Heading()-heading, 360) }
	p.initialHeadings = []float64{computeUnwrappedHeading(samples[last].getPosition()), heading}
	if computeDistance(samples[0], samples[first]) > 2*table.BallRadius {
		p.initialHeadings[0] = heading
	}
	ghost, contactTime, ok := p.estimateFirstContact(table)
	if ok && (contactTime <= samples[last].T || math.Abs(computeUnwrappedHeading(ghost)-p.initialHeadings[0]) < 5) {
		p.initialHeadings = []float64{computeUnwrappedHeading(ghost), p.initialHeadings[0], computeUnwrappedHeading(ghost), heading}
	}
	p.initialGuess = strokeVector{initialSpeed, heading, 0, 0, -computeDistance(samples[0], samples[first]) / initialSpeed}

	// A tracker's timestamps can be off by a frame or two, so the bounds on the strike time extend past the adjacent samples.
	const clockError = 0.05 // s
	p.lowerBounds = strokeVector{0.01, heading - 180, -maxTipOffset, -maxTipOffset, samples[0].T - clockError - p.timeOrigin}
	p.upperBounds = strokeVector{25, heading + 180, maxTipOffset, maxTipOffset, clockError}
	p.initialGuess = p.clampStroke(p.initialGuess)
	return p
}

func (p *strokeProblem) clampStroke(s strokeVector) strokeVector {
	for i := range s {
		s[i] = geom.Clamp(s[i], p.lowerBounds[i], p.upperBounds[i])
	}
	return s
}

// estimateFirstContact returns the ghost-ball position implied by the direction of the second ball to move, and the time of that ball's
// first moving sample. For a thin hit it gives the direction more accurately than the struck ball's own samples.
func (p *strokeProblem) estimateFirstContact(table *physics.Table) (ghost geom.Vec, contactTime float64, ok bool) {
	for i, track := range p.inlierTracks {
		first := track.findFirstMovingSample(table)
		if i == p.struck || first < 0 || ok && track.Samples[first].T >= contactTime {
			continue
		}
		start := track.Samples[0].getPosition()
		objectDirection := track.Samples[first].getPosition().Sub(start).Unit()
		ghost, contactTime, ok = start.AddScaled(objectDirection, -2*table.BallRadius), track.Samples[first].T, true
	}
	return ghost, contactTime, ok
}
