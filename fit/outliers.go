package fit

import "github.com/baize-billiards/baize/physics"

// maxOutlierRun is the maximum number of consecutive samples that are classified as outliers.
const maxOutlierRun = 3

// removeOutliers drops the samples that are outside the table, or that imply an implausibly fast jump away from the path and back.
func removeOutliers(table *physics.Table, track Track) (inliers Track, outliers []TrackInterval) {
	var inside []Sample
	for _, s := range track.Samples {
		if isOutsideTable(table, s) {
			outliers = append(outliers, TrackInterval{track.Ball, s.T, s.T})
		} else {
			inside = append(inside, s)
		}
	}
	inliers.Ball = track.Ball
	for len(inside) > 0 {
		n := countLeadingSpikeSamples(inliers.Samples, inside, table.BallRadius)
		if n == 0 {
			inliers.Samples, inside = append(inliers.Samples, inside[0]), inside[1:]
			continue
		}
		outliers = append(outliers, TrackInterval{track.Ball, inside[0].T, inside[n-1].T})
		inside = inside[n:]
	}
	return inliers, outliers
}

func isOutsideTable(table *physics.Table, s Sample) bool {
	margin := table.RailWidth
	return s.X < -margin || s.Y < -margin || s.X > table.Length+margin || s.Y > table.Width+margin
}

func computeDistance(a, b Sample) float64 { return a.getPosition().Sub(b.getPosition()).Len() }

func computeSpeed(a, b Sample) float64 {
	const minInterval = 0.004 // s; over a shorter interval, tracking error exceeds the displacement
	return computeDistance(a, b) / max(b.T-a.T, minInterval)
}

// countLeadingSpikeSamples returns the number of samples at the start of remaining that form a spike: the steps into and out of them are both
// much faster than the ball's speed before and after.
func countLeadingSpikeSamples(accepted, remaining []Sample, minJump float64) int {
	if len(accepted) == 0 {
		return 0
	}
	from := accepted[len(accepted)-1]
	for n := 1; n <= maxOutlierRun && n < len(remaining); n++ {
		first, last, to := remaining[0], remaining[n-1], remaining[n]
		localSpeed := computeSpeed(from, to)
		if len(accepted) > 1 {
			localSpeed = max(localSpeed, computeSpeed(accepted[len(accepted)-2], from))
		}
		if n+1 < len(remaining) {
			localSpeed = max(localSpeed, computeSpeed(to, remaining[n+1]))
		} else if computeDistance(from, to) > minJump/3 {
			break // a real rebound in sparse final samples is indistinguishable from a spike
		}
		isJump := func(a, b Sample) bool { return computeDistance(a, b) > minJump+1.5*localSpeed*(b.T-a.T) }
		if isJump(from, first) && isJump(last, to) && (len(accepted) > 1 || n+1 < len(remaining)) {
			return n
		}
	}
	return 0
}

// findGaps returns the intervals in which a moving ball has no samples. An interval at rest is not a gap.
func findGaps(track Track) (gaps []TrackInterval) {
	const minDistance, minInterval = 0.08, 0.13 // m, s
	s := track.Samples
	for i := 2; i < len(s); i++ {
		if interval := s[i].T - s[i-1].T; interval > minInterval && interval > 2.5*(s[i-1].T-s[i-2].T) && computeDistance(s[i-1], s[i]) > minDistance {
			gaps = append(gaps, TrackInterval{track.Ball, s[i-1].T, s[i].T})
		}
	}
	return gaps
}
