package api

import "github.com/baize-billiards/baize/geom"

// MoveRequest submits a move. Seq must equal the game's current move count.
type MoveRequest struct {
	Seq *int `json:"seq"`
	// Seat is the held seat that makes the move. It selects who concedes or forfeits when a socket holds both seats.
	Seat *Seat `json:"seat,omitzero"`
	Move
}

// Move is one action by a player: a shot with its placement and declarations, or exactly one of the fields after Shot.
type Move struct {
	Place *geom.Point `json:"place,omitzero"` // of a cue ball in hand
	Declarations
	AutoCall bool           `json:"auto_call,omitzero"` // infer a call or nomination that is required and missing
	Shot     *StrokeRequest `json:"shot,omitzero"`

	//ts:type rules.Choice
	Choose  string `json:"choose,omitzero"`
	Spot    bool   `json:"spot,omitzero"`    // request the spotting that the prompt offers
	Concede bool   `json:"concede,omitzero"` // concede the rack
	Forfeit bool   `json:"forfeit,omitzero"` // concede the match
	Next    bool   `json:"next,omitzero"`    // set up the next rack of a race
	Timeout bool   `json:"timeout,omitzero"` // rejected: only the shot clock makes this move
}

// Declarations are a player's announcements before a shot.
type Declarations struct {
	Call     *Call  `json:"call,omitzero"`
	Safety   bool   `json:"safety,omitzero"`
	Push     bool   `json:"push,omitzero"`
	Nominate string `json:"nominate,omitzero"`
}

// Call is a called ball and pocket.
type Call struct {
	Ball   string `json:"ball"`
	Pocket string `json:"pocket"`
}

// StrokeRequest is a stroke as a player submits it. Declarations may be given here or in the enclosing Move.
type StrokeRequest struct {
	Speed float64 `json:"speed"` // of the stick, in m/s
	Aim   float64 `json:"aim"`   // degrees counter-clockwise from +x
	// Elevation is in degrees. If it is omitted, the cue is raised to the minimum that clears the rails and the other balls.
	Elevation *float64 `json:"elevation,omitzero"`
	Lift      bool     `json:"lift,omitzero"` // raise the cue above Elevation if clearance requires it
	Side      float64  `json:"side,omitzero"` // radii right of centre
	Top       float64  `json:"top,omitzero"`  // radii above centre
	Ball      string   `json:"ball,omitzero"` // if given, it must be the striker's ball
	Declarations
}

// PlayedStroke is a stroke with its final elevation, in the units of StrokeRequest.
type PlayedStroke struct {
	Speed     float64 `json:"speed"`
	Aim       float64 `json:"aim"`
	Elevation float64 `json:"elevation"`
	Side      float64 `json:"side"`
	Top       float64 `json:"top"`
}
