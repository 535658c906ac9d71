package match

import (
	"math"

	"github.com/baize-billiards/baize/physics"
)

// Track is the playback data of a shot: every ball's trajectory, and the impacts for sound effects.
type Track struct {
	Duration float64      `json:"duration"` // s
	Paths    []TrackPath  `json:"paths"`    // one for each ball that was on the table
	Events   []TrackEvent `json:"events"`   // in order of time
}

// TrackPath is one ball's trajectory.
type TrackPath struct {
	Ball string `json:"ball"`
	// Each segment is [t, x, y, vx, vy, ax, ay, wx, wy, wz, dwx, dwy, dwz, z, vz, az] without its trailing zeros, and is valid from t until
	// the next begins. z is the height above the resting centre. Spin w changes at the rate dw, but wz stops at zero.
	Segments [][]float64 `json:"segments"`
	// End is "pocketed" or "off" if the ball left play. The last segment is then its state at that instant.
	End    string `json:"end,omitzero"`
	Pocket string `json:"pocket,omitzero"`
}

// TrackEvent is an impact.
type TrackEvent struct {
	Time   float64  `json:"t"`
	Kind   string   `json:"kind"` // strike, ball, cushion, slate, pocket or off
	Balls  []string `json:"balls"`
	Speed  float64  `json:"speed"` // m/s of the impact
	Pocket string   `json:"pocket,omitzero"`
}

// BuildTrack converts result, which must have recorded physics.Paths. ids names the balls by index. The rounding error in a ball's
// position is under 0.5 mm.
func BuildTrack(table *physics.Table, ids []string, result *physics.Result) Track {
	paths := make([]TrackPath, len(ids))
	for i := range result.Segments {
		segment := &result.Segments[i]
		path := &paths[segment.Ball]
		if segment.Motion == physics.Gone && len(path.Segments) == 0 && segment.Event < 0 {
			continue // The ball was out of play before the shot.
		}
		packed := packSegment(segment, table.BallRadius)
		if lastIndex := len(path.Segments) - 1; lastIndex >= 0 && path.Segments[lastIndex][0] == packed[0] {
			path.Segments = path.Segments[:lastIndex]
		}
		path.Segments = append(path.Segments, packed)
	}

	track := Track{Duration: roundToScale(result.Duration, 1e5), Paths: paths[:0], Events: extractImpacts(ids, result.Events)}
	for i, path := range paths {
		if len(path.Segments) == 0 {
			continue
		}
		path.Ball = ids[i]
		if ball := result.Balls[i]; ball.State == physics.Pocketed {
			path.End, path.Pocket = "pocketed", ball.Pocket.String()
		} else if ball.State == physics.Off {
			path.End = "off"
		}
		track.Paths = append(track.Paths, path)
	}
	return track
}

const segmentFieldCount = 16

func packSegment(segment *physics.Segment, radius float64) []float64 {
	fields := [segmentFieldCount]float64{
		roundToScale(segment.Start, 1e5), roundToScale(segment.Pos.X, 1e5), roundToScale(segment.Pos.Y, 1e5),
		roundToScale(segment.Vel.X, 1e5), roundToScale(segment.Vel.Y, 1e5), roundToScale(segment.Acc.X, 1e5), roundToScale(segment.Acc.Y, 1e5),
		roundToScale(segment.Spin.X, 10), roundToScale(segment.Spin.Y, 10), roundToScale(segment.Spin.Z, 10),
		roundToScale(segment.SpinAcc.X, 100), roundToScale(segment.SpinAcc.Y, 100), roundToScale(segment.SpinAcc.Z, 100),
		roundToScale(segment.Pos.Z-radius, 1e5), roundToScale(segment.Vel.Z, 1e4), roundToScale(segment.Acc.Z, 1e4),
	}
	length := len(fields)
	for length > 3 && fields[length-1] == 0 {
		length--
	}
	return append([]float64(nil), fields[:length]...)
}

func extractImpacts(ids []string, events []physics.Event) (impacts []TrackEvent) {
	for _, event := range events {
		impact := TrackEvent{Time: roundToScale(event.T, 1e5), Kind: event.Kind.String(), Speed: roundToScale(event.Speed, 1e3)}
		switch event.Kind {
		case physics.BallHit:
			impact.Balls = []string{ids[event.Ball], ids[event.Other]}
		case physics.Drop:
			impact.Balls, impact.Pocket = []string{ids[event.Ball]}, event.Pocket.String()
		case physics.Strike, physics.CushionHit, physics.SlateHit, physics.Leave:
			impact.Balls = []string{ids[event.Ball]}
		default:
			continue
		}
		impacts = append(impacts, impact)
	}
	return impacts
}

// roundToScale rounds x to a multiple of 1/scale, to shorten its JSON. Adding zero turns -0 into 0.
func roundToScale(x, scale float64) float64 { return math.Round(x*scale)/scale + 0 }
