// Package aim computes aiming aids from a simulated stroke, and text descriptions for screen readers.
package aim

import (
	"fmt"
	"math"
	"slices"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/physics"
)

// AidLevel selects how much of a shot's prediction a player may see before playing it.
type AidLevel string

// Each level includes those before it.
const (
	NoAids     AidLevel = "none"
	GhostBall  AidLevel = "ghost" // the cue ball's path to its first hit, with at most one rebound
	ShortLines AidLevel = "short" // also the start of both balls' paths after that hit
	WholePaths AidLevel = "full"
)

// CheckLevel returns an error if l is unknown.
func (l AidLevel) CheckLevel() error {
	if !slices.Contains([]AidLevel{NoAids, GhostBall, ShortLines, WholePaths}, l) {
		return locale.NewError("match.unknown_aids", "name", fmt.Sprintf("%.40q", l))
	}
	return nil
}

const (
	shortLineLength = 0.3    // m after the first hit, for ShortLines
	maxChordError   = 0.0005 // m between a polyline and the curve that it approximates
)

// Guide is the aiming aid that is drawn for a stroke.
type Guide struct {
	Ghost *Ghost      `json:"ghost,omitzero"`
	Bank  *[2]float64 `json:"bank,omitzero"` // the cue ball's centre at a cushion contact that precedes any hit
	Lines []GuideLine `json:"lines"`
	// ShowsFirstHit is true if the guide shows which ball is hit first, or that none is.
	ShowsFirstHit bool `json:"-"`

	endTime float64 // s at which the cue ball's line ends, if it is drawn and ShowsFirstHit is false
}

// ShowsContactAt reports whether the guide reveals a contact of the cue ball t seconds after the stroke,
// which must be no later than its first contact with a ball.
func (g *Guide) ShowsContactAt(t float64) bool {
	return g.ShowsFirstHit || g.Ghost != nil && t <= g.endTime
}

// Ghost is the cue ball's centre at its first contact with a ball. If no such contact is shown, it is at the first cushion, or else at the
// cue ball's final position.
type Ghost struct {
	X    float64 `json:"x"`
	Y    float64 `json:"y"`
	Z    float64 `json:"z"`
	Ball string  `json:"ball,omitzero"` // the ball that it touches
}

// Role classifies a ball in a shot.
type Role string

// The object ball is the one that the cue ball hits first.
const (
	CueBall    Role = "cue"
	ObjectBall Role = "object"
	OtherBall  Role = "other"
)

// GuideLine is the path of a ball's centre, or a prefix of it, as a polyline.
type GuideLine struct {
	Ball   string       `json:"ball"`
	Role   Role         `json:"role"`
	Points [][3]float64 `json:"points"`
	Pocket string       `json:"pocket,omitzero"` // set if the line ends in a pocket
}

// BuildGuide returns the part of result that level allows. result must have recorded physics.Paths. ids names the balls by index.
func BuildGuide(ids []string, strikerIndex int, result *physics.Result, level AidLevel) (guide Guide) {
	if level == NoAids {
		return guide
	}
	hit := analysis.SummarizeShot(result, strikerIndex).FirstHit
	hasHit, approach := hit.BallIndex != analysis.NoBall, result.Events[:hit.EventIndex]
	firstKick, secondKick := analysis.FindCushionHit(approach, strikerIndex, 0), analysis.FindCushionHit(approach, strikerIndex, 1)
	guide.ShowsFirstHit = level == WholePaths || secondKick == nil
	ghost, hitBallID := hit.CuePosition, ""
	switch {
	case hasHit && guide.ShowsFirstHit:
		hitBallID = ids[hit.BallIndex]
	case firstKick != nil:
		ghost = firstKick.Pos
	default:
		track := result.Track(nil, strikerIndex)
		ghost = track[len(track)-1].Pos
	}
	guide.Ghost = &Ghost{roundCoordinate(ghost.X), roundCoordinate(ghost.Y), roundCoordinate(ghost.Z), hitBallID}
	if firstKick != nil {
		guide.Bank = &[2]float64{roundCoordinate(firstKick.Pos.X), roundCoordinate(firstKick.Pos.Y)}
	}

	addLine := func(ballIndex int, endTime, extraDistance float64) {
		points, isComplete := samplePath(result.Track(nil, ballIndex), endTime, extraDistance)
		line := GuideLine{Ball: ids[ballIndex], Role: OtherBall, Points: points}
		switch ballIndex {
		case strikerIndex:
			line.Role = CueBall
		case hit.BallIndex:
			line.Role = ObjectBall
		}
		if end := result.Balls[ballIndex]; isComplete && end.State == physics.Pocketed {
			line.Pocket = end.Pocket.String()
		}
		if len(points) > 1 {
			guide.Lines = append(guide.Lines, line)
		}
	}
	infinity := math.Inf(1)
	switch {
	case level == WholePaths:
		for ballIndex := range ids {
			addLine(ballIndex, infinity, 0)
		}
	case !guide.ShowsFirstHit:
		guide.endTime = secondKick.T
		addLine(strikerIndex, guide.endTime, 0)
	case !hasHit:
		addLine(strikerIndex, infinity, 0)
	case level == ShortLines:
		addLine(strikerIndex, hit.Time, shortLineLength)
		addLine(hit.BallIndex, hit.Time, shortLineLength)
	default:
		addLine(strikerIndex, hit.Time, 0)
	}
	return guide
}

// samplePath returns track as a polyline up to endTime, which must be the start of a segment, and for extraDistance metres after it.
// isComplete reports whether the polyline covers the whole track.
func samplePath(track physics.Track, endTime, extraDistance float64) (points [][3]float64, isComplete bool) {
	previous := track[0].Pos
	points = append(points, roundPoint(previous))
	for i := range track {
		segment := &track[i]
		if segment.Motion == physics.Resting || segment.Motion == physics.Gone || segment.End == segment.Start {
			continue
		}
		chordCount := countChords(segment)
		for step := 1; step <= chordCount; step++ {
			next := segment.At(segment.Start + (segment.End-segment.Start)*float64(step)/float64(chordCount)).Pos
			if length := next.Sub(previous).Len(); segment.Start >= endTime && length > extraDistance {
				if extraDistance > 0 {
					points = append(points, roundPoint(previous.AddScaled(next.Sub(previous), extraDistance/length)))
				}
				return points, false
			} else if segment.Start >= endTime {
				extraDistance -= length
			}
			points, previous = append(points, roundPoint(next)), next
		}
	}
	return points, true
}

// countChords returns the number of chords that approximate segment within maxChordError. Over a time h, a parabola deviates from its
// chord by at most a·h²/8.
func countChords(segment *physics.Segment) int {
	if segment.Motion == physics.Rolling {
		return 1
	}
	return max(1, int(math.Ceil((segment.End-segment.Start)*math.Sqrt(segment.Acc.Len()/(8*maxChordError)))))
}

func roundPoint(v geom.Vec) [3]float64 {
	return [3]float64{roundCoordinate(v.X), roundCoordinate(v.Y), roundCoordinate(v.Z)}
}

// roundCoordinate rounds metres to 10 µm, to shorten its JSON.
func roundCoordinate(metres float64) float64 { return math.Round(metres*1e5) / 1e5 }
