// Package fit estimates strokes from tracked shots, and calibrates a table's parameters from many shots.
package fit

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/physics"
)

// MaxSamples is the maximum number of samples in a recording.
const MaxSamples = 200_000

// maxShotDuration, in s, is longer than a ball rolls on any real table.
const maxShotDuration = 60

// Sample is an observed position of a ball's centre, in s and m.
type Sample struct{ T, X, Y float64 }

func (s Sample) getPosition() geom.Vec { return geom.Vec{X: s.X, Y: s.Y} }

// Track is the samples of one ball. Its earliest sample is the ball at rest before the shot.
type Track struct {
	Ball    string
	Samples []Sample
}

// SortByTime returns a copy of the track with its samples sorted by T.
func (t Track) SortByTime() Track {
	return Track{t.Ball, slices.SortedStableFunc(slices.Values(t.Samples), func(a, b Sample) int { return cmp.Compare(a.T, b.T) })}
}

// Recording is one tracked shot.
type Recording struct {
	Tracks []Track
	Struck string // the ball that the cue hit; if empty, the first to move
}

// TrackInterval is a time interval of one ball's track: a run of outliers, or a gap without samples.
type TrackInterval struct {
	Ball     string
	From, To float64 // s
}

// preparedShot is a validated recording with its initial layout.
type preparedShot struct {
	allTracks, inlierTracks []Track // sorted by time; with and without the outliers
	balls                   []physics.Ball
	struckCandidates        []int // indices of the balls that may have been struck
	outliers, gaps          []TrackInterval
}

func prepareShot(table *physics.Table, r Recording) (*preparedShot, error) {
	if err := r.validateTracks(); err != nil {
		return nil, err
	}
	s := &preparedShot{}
	for _, track := range r.Tracks {
		track = track.SortByTime()
		inliers, outliers := removeOutliers(table, track)
		if err := cmp.Or(checkInsideTable(table, track, len(inliers.Samples)), checkTimeScale(table, inliers)); err != nil {
			return nil, err
		}
		s.allTracks, s.inlierTracks = append(s.allTracks, track), append(s.inlierTracks, inliers)
		s.outliers, s.gaps = append(s.outliers, outliers...), append(s.gaps, findGaps(inliers)...)
	}
	if err := s.findStruckCandidates(table, r.Struck); err != nil {
		return nil, err
	}
	struck := s.inlierTracks[s.struckCandidates[0]]
	for _, track := range s.inlierTracks {
		if first := track.Samples[0]; len(track.Samples) == 1 && first.T > struck.Samples[struck.findFirstMovingSample(table)].T {
			return nil, fmt.Errorf("ball %.40q is seen only once, at %v s, after the strike; is its name mistyped?", track.Ball, first.T)
		}
		if i := slices.IndexFunc(s.inlierTracks, func(other Track) bool { return track.isFirstSampleOf(table, other) }); i >= 0 {
			return nil, fmt.Errorf("ball %.40q is seen only once, where ball %.40q was just before its first sample; is its name mistyped?",
				track.Ball, s.inlierTracks[i].Ball)
		}
	}
	if duration := struck.computeTravelTime(table); duration > maxShotDuration {
		return nil, newUnitError("ball %.40q moves for %.0f s, and the limit is %d s; times must be in seconds, not frame numbers or milliseconds",
			struck.Ball, duration, maxShotDuration)
	}
	return s, s.placeBalls(table)
}

func (r Recording) validateTracks() error {
	if n := len(r.Tracks); n < 1 || n > physics.MaxBalls {
		return fmt.Errorf("there are %d balls; a shot takes 1 to %d", n, physics.MaxBalls)
	}
	sampleCount := 0
	for _, track := range r.Tracks {
		if len(track.Samples) == 0 {
			return fmt.Errorf("ball %.40q has no samples", track.Ball)
		}
		if slices.ContainsFunc(track.Samples, func(s Sample) bool { return !(math.Abs(s.T)+s.getPosition().Len() < 1e15) }) {
			return fmt.Errorf("ball %.40q has a sample whose t, x or y is NaN or too large", track.Ball)
		}
		sampleCount += len(track.Samples)
	}
	if sampleCount > MaxSamples {
		return fmt.Errorf("there are %d samples; the limit for one shot is %d", sampleCount, MaxSamples)
	}
	return nil
}

// placeBalls puts each ball at its first sample, and removes small overlaps with cushions and other balls, which tracking error causes.
func (s *preparedShot) placeBalls(table *physics.Table) error {
	const clearance = 0.0002 // m
	r := table.BallRadius
	for _, track := range s.inlierTracks {
		s.balls = append(s.balls, table.Rest(track.Samples[0].X, track.Samples[0].Y))
	}
	for range 50 {
		for i := range s.balls {
			p := &s.balls[i].Pos
			if _, touching := table.Touching(*p, clearance); touching || table.Fits(*p) != nil {
				p.X, p.Y = geom.Clamp(p.X, r+clearance, table.Length-r-clearance), geom.Clamp(p.Y, r+clearance, table.Width-r-clearance)
			}
		}
		layoutErr, ok := errors.AsType[*physics.LayoutError](table.Check(s.balls))
		if !ok {
			return nil
		}
		if layoutErr.Overlap == 0 || layoutErr.Overlap > r {
			return fmt.Errorf("at the first samples, %w", physics.NameBalls(layoutErr, func(i int) string { return fmt.Sprintf("%.40q", s.inlierTracks[i].Ball) }))
		}
		a, b := &s.balls[layoutErr.Ball].Pos, &s.balls[layoutErr.Other].Pos
		correction := a.Sub(*b).Unit().Scale((layoutErr.Overlap + clearance) / 2)
		*a, *b = a.Add(correction), b.Sub(correction)
	}
	return errors.New("at the first samples, too many balls overlap to be separated")
}

// isFirstSampleOf reports whether t is a single sample that precedes other, and overlaps other's start or lies on its path extrapolated
// backwards.
func (t Track) isFirstSampleOf(table *physics.Table, other Track) bool {
	const minCosine, maxSpeedRatio = 0.95, 2.5 // the ratio allows for the deceleration of a sliding ball
	if len(t.Samples) != 1 || len(other.Samples) < 2 || other.Samples[0].T <= t.Samples[0].T {
		return false
	}
	single, first, second := t.Samples[0], other.Samples[0], other.Samples[1]
	before, after := first.getPosition().Sub(single.getPosition()), second.getPosition().Sub(first.getPosition())
	return before.Len() < 1.8*table.BallRadius || before.Dot(after) > minCosine*before.Len()*after.Len() &&
		before.Len()*(second.T-first.T) < maxSpeedRatio*after.Len()*(first.T-single.T)
}

// findFirstMovingSample returns the index of the first sample more than a third of a radius from the start, or -1.
func (t Track) findFirstMovingSample(table *physics.Table) int {
	return slices.IndexFunc(t.Samples, func(s Sample) bool { return computeDistance(s, t.Samples[0]) > table.BallRadius/3 })
}

// computeTravelTime returns the time from the first moving sample to the last sample more than a radius from the final position.
func (t Track) computeTravelTime(table *physics.Table) float64 {
	moving := t.Samples[t.findFirstMovingSample(table):]
	for _, s := range slices.Backward(moving) {
		if computeDistance(s, moving[len(moving)-1]) > table.BallRadius {
			return s.T - moving[0].T
		}
	}
	return 0
}

func (s *preparedShot) findStruckCandidates(table *physics.Table, struckName string) error {
	earliestTime := math.Inf(1)
	for i, track := range s.inlierTracks {
		first := track.findFirstMovingSample(table)
		if first < 0 || struckName != "" && !strings.EqualFold(struckName, track.Ball) {
			continue
		}
		if t := track.Samples[first].T; t < earliestTime {
			earliestTime, s.struckCandidates = t, []int{i}
		} else if t == earliestTime {
			s.struckCandidates = append(s.struckCandidates, i)
		}
	}
	switch {
	case len(s.struckCandidates) > 0:
		return nil
	case struckName == "":
		return errors.New("no ball moves")
	}
	return fmt.Errorf("the struck ball, %.40q, is not tracked or never moves", struckName)
}
