package fit

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/physics"
)

// unitError is the error for a recording whose times are not in seconds, or whose positions are not in metres.
type unitError struct{ error }

func newUnitError(format string, args ...any) error { return &unitError{fmt.Errorf(format, args...)} }

// CheckUnits returns an error if recordings, which share one source, are not in seconds and metres. EstimateStroke and CalibrateTable check
// each recording separately, and one short recording may not reveal its units.
func CheckUnits(table *physics.Table, recordings []Recording) error {
	var firstErr error
	errorCount := 0
	for _, recording := range recordings {
		_, err := prepareShot(table, recording)
		if _, isUnitError := errors.AsType[*unitError](err); isUnitError {
			errorCount, firstErr = errorCount+1, cmp.Or(firstErr, err)
		}
	}
	if 2*errorCount > len(recordings) {
		return fmt.Errorf("the units are wrong in %d of %d shots; in the first, %w", errorCount, len(recordings), firstErr)
	}
	return checkPositionScale(table, recordings)
}

// checkInsideTable rejects a track that is mostly outside the table, or that moves outside it in small steps, which outliers do not.
func checkInsideTable(table *physics.Table, track Track, inlierCount int) error {
	const minSteps, maxStep = 5, 0.3 // m
	stepCount := 0
	for i, s := range track.Samples[1:] {
		if step := computeDistance(s, track.Samples[i]); isOutsideTable(table, s) && step > table.BallRadius/3 && step < maxStep {
			stepCount++
		}
	}
	if inlierCount > len(track.Samples)/2 && stepCount < max(minSteps, len(track.Samples)/10) {
		return nil
	}
	s := track.Samples[max(0, slices.IndexFunc(track.Samples, func(s Sample) bool { return isOutsideTable(table, s) }))]
	return newUnitError("ball %.40q is outside the %v × %v m table, as at (%v, %v); positions must be in metres from a corner, "+
		"with x along the table, not in centimetres, millimetres, inches or pixels", track.Ball, table.Length, table.Width, s.X, s.Y)
}

// checkTimeScale rejects a track with physically impossible speeds. It measures them over steps of at least a diameter, to limit the
// effect of tracking error and of intervals at rest.
func checkTimeScale(table *physics.Table, track Track) error {
	const (
		minDeceleration = 0.01 // m/s², under a third of the rolling resistance of a heated carom table
		maxFrameStep    = 0.45 // m per frame, which is 11 m/s at 24 Hz
		maxSpeed        = 25   // m/s
	)
	first := track.findFirstMovingSample(table)
	if first < 0 {
		return nil
	}
	var speeds []float64
	from, length, hasIntegerTimes := track.Samples[first], 0.0, true
	for _, s := range track.Samples[first:] {
		hasIntegerTimes = hasIntegerTimes && s.T == math.Trunc(s.T)
		if step := computeDistance(from, s); step >= 2*table.BallRadius {
			speeds, length, from = append(speeds, step/(s.T-from.T)), length+step, s
		}
	}
	if len(speeds) < 2 {
		return nil
	}
	slices.Sort(speeds)
	peak, median := speeds[len(speeds)-1], speeds[(len(speeds)-1)/2]
	// A table with less friction than any real one lowers the limit.
	deceleration := min(minDeceleration, physics.Gravity*min(table.Params.RollFriction.Slow, table.Params.RollFriction.Fast)/3)
	switch {
	case peak*peak < 2*deceleration*length || hasIntegerTimes && peak < maxFrameStep:
		return newUnitError("ball %.40q travels %.2f m at no more than %.2g m/s; times must be in seconds, not frame numbers or milliseconds: "+
			"divide them by the frame rate or by 1000", track.Ball, length, peak)
	case median > maxSpeed:
		return newUnitError("ball %.40q travels at over %d m/s; times must be in seconds, and differ between samples", track.Ball, maxSpeed)
	}
	return nil
}

// checkPositionScale rejects positions that are fractions of the table. Shots in metres may lie within the unit square too, so it fits
// both interpretations and compares their errors in the recordings' own units.
func checkPositionScale(table *physics.Table, recordings []Recording) error {
	const maxCompared = 15
	const trackingError = 0.0005 // m; fits that are closer than this compare as equal
	if !isInUnitSquare(recordings) {
		return nil
	}
	for _, scale := range []geom.Vec{{X: table.Length, Y: table.Width}, {X: table.Length, Y: table.Length}} {
		var ratios []float64
		for _, r := range recordings[:min(len(recordings), maxCompared)] {
			scaledError := max(estimateFitError(table, r.scalePositions(scale))/math.Sqrt(scale.X*scale.Y), trackingError)
			if ratio := scaledError / max(estimateFitError(table, r), trackingError); !math.IsNaN(ratio) { // NaN if both are rejected
				ratios = append(ratios, ratio)
			}
		}
		slices.Sort(ratios)
		// The threshold rises with the number of shots, since many shots in one corner are unlikely.
		if len(ratios) > 0 && ratios[len(ratios)/2] < min(1, float64(len(ratios)+2)/6) || isPottedWhenScaled(table, recordings, scale) {
			return fmt.Errorf("the positions go from 0 to 1, and appear to be fractions of the table; "+
				"they must be in metres: multiply x by %v and y by %v", scale.X, scale.Y)
		}
	}
	return nil
}

// isPottedWhenScaled reports whether, in most recordings, a moving ball's track ends at a point that is at a pocket only after scaling.
// This identifies the units even if tracking error makes both interpretations fit equally well.
func isPottedWhenScaled(table *physics.Table, recordings []Recording, scale geom.Vec) bool {
	const maxMouthDistance, minSpeed = 0.13, 0.15 // m; m/s
	isAtPocket := func(position geom.Vec) bool {
		return slices.ContainsFunc(table.Pockets, func(p physics.Pocket) bool { return p.Mouth.Sub(position).Len() < maxMouthDistance })
	}
	isPotted := func(track Track) bool {
		samples := track.SortByTime().Samples
		if len(samples) < 2 {
			return false
		}
		from, last := samples[max(0, len(samples)-4)], samples[len(samples)-1]
		return computeDistance(from, last) > minSpeed*(last.T-from.T) && !isAtPocket(last.getPosition()) &&
			isAtPocket(geom.Vec{X: geom.Mul(last.X, scale.X), Y: geom.Mul(last.Y, scale.Y)})
	}
	pottedCount := 0
	for _, r := range recordings {
		if slices.ContainsFunc(r.Tracks, isPotted) {
			pottedCount++
		}
	}
	return 2*pottedCount > len(recordings)
}

// isInUnitSquare reports whether at least 98% of the samples have X and Y at most 1.05, which allows for outliers and tracking error.
func isInUnitSquare(recordings []Recording) bool {
	sampleCount, outsideCount := 0, 0
	for _, r := range recordings {
		for _, track := range r.Tracks {
			sampleCount += len(track.Samples)
			for _, s := range track.Samples {
				if max(s.X, s.Y) > 1.05 {
					outsideCount++
				}
			}
		}
	}
	return 50*outsideCount <= sampleCount
}

func (r Recording) scalePositions(scale geom.Vec) Recording {
	scaled := Recording{Struck: r.Struck}
	for _, track := range r.Tracks {
		track = track.SortByTime()
		for i, s := range track.Samples {
			track.Samples[i] = Sample{s.T, geom.Mul(s.X, scale.X), geom.Mul(s.Y, scale.Y)}
		}
		scaled.Tracks = append(scaled.Tracks, track)
	}
	return scaled
}

// estimateFitError returns the root mean square error of a short search in metres, or +Inf if r is rejected.
func estimateFitError(table *physics.Table, r Recording) float64 {
	const simulationCount = 600
	result, err := EstimateStroke(table, r, simulationCount)
	if err != nil {
		return math.Inf(1)
	}
	return result.InlierRMSE
}
