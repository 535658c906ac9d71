// Package drill defines one-stroke exercises: their goals, scoring and advice, a solver, and the built-in lessons.
package drill

import (
	"cmp"

	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/study"
)

// Exercise is a layout with the drill to play on it. Its methods need a Drill that CheckDrill has accepted.
type Exercise struct {
	*study.Layout
	Drill *Spec
}

// Spec turns a layout into an exercise of one stroke.
type Spec struct {
	Goal    Goal    `json:"goal"`
	Scoring Scoring `json:"scoring"`
	// Aids is how much of a stroke the player sees in advance, as in a game: none, ghost, short or full.
	Aids string `json:"aids"`
}

// Goal holds a drill's requirements; a stroke must meet all that are set. A scratch, or any ball off the table, always fails.
type Goal struct {
	Hit      string               `json:"hit,omitzero"`    // the ball that the cue ball must hit first
	Touch    []string             `json:"touch,omitempty"` // balls that the cue ball must hit, in any order
	Avoid    []string             `json:"avoid,omitempty"` // balls that nothing may hit
	Pots     []PotRequirement     `json:"pots,omitempty"`
	Cushions []CushionRequirement `json:"cushions,omitempty"`
	Zone     *Zone                `json:"zone,omitzero"`
	// Safety lists balls to which the cue ball must end with no straight line. Some ball must hit a cushion after the first hit.
	Safety []string          `json:"safety,omitempty"`
	Flight FlightRequirement `json:"flight,omitzero"`
}

func (g *Goal) listPottedIDs() (ids []string) {
	for _, pot := range g.Pots {
		ids = append(ids, pot.Ball)
	}
	return ids
}

// PotRequirement names a ball that must be potted.
type PotRequirement struct {
	Ball   string            `json:"ball"`
	Pocket *physics.PocketID `json:"pocket,omitzero"` // by default any pocket
}

// Zone is a circle in which a ball's centre must stop.
type Zone struct {
	Ball       string  `json:"ball,omitzero"` // by default the cue ball
	geom.Point         // the centre, in metres
	Radius     float64 `json:"radius"`
}

// CushionRequirement bounds a ball's number of cushion contacts. A pocket's jaws do not count.
type CushionRequirement struct {
	Ball     string    `json:"ball,omitzero"` // by default the cue ball
	Phase    ShotPhase `json:"when,omitzero"` // by default the whole shot
	Rail     Rail      `json:"rail,omitzero"` // the only rail that counts; by default all rails
	MinCount int       `json:"least"`
	MaxCount *int      `json:"most,omitzero"`
}

// Rail is a side of the table.
type Rail string

// Left and right are as seen from the head.
const (
	HeadRail  Rail = "head"
	FootRail  Rail = "foot"
	LeftRail  Rail = "left"
	RightRail Rail = "right"
)

// rails is indexed by [analysis.GetRailIndex].
var rails = []Rail{HeadRail, RightRail, FootRail, LeftRail}

// ShotPhase is a time interval of a shot.
type ShotPhase string

// Each phase ends or begins at a contact of the cue ball with another ball.
const (
	BeforeHit        ShotPhase = "before"        // before its first contact
	AfterHit         ShotPhase = "after"         // after its first contact
	BeforeSecondBall ShotPhase = "before-second" // before its first contact with a second ball, as in three-cushion
)

// FlightRequirement specifies whether the cue ball must jump before its first hit.
type FlightRequirement string

// The empty FlightRequirement allows both.
const (
	Jump   FlightRequirement = "jump"    // the cue ball passes over some part of another ball
	NoJump FlightRequirement = "no-jump" // the cue ball passes over no ball
)

// findIndexOrCueBall returns the index of the ball id, the cue ball's if id is empty, or -1 if id is unknown.
func (ex Exercise) findIndexOrCueBall(id string) int {
	return ex.FindBallIndex(cmp.Or(id, ex.IDs[0]))
}
