package match

import (
	"cmp"
	"reflect"

	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

// Move is one action by a player: a shot with its placement and declarations, or exactly one of the fields after Shot.
type Move struct {
	Place *rules.Point `json:"place,omitzero"` // of a cue ball in hand
	Declarations
	AutoCall bool           `json:"auto_call,omitzero"` // infer a call or nomination that is required and missing
	Shot     *StrokeRequest `json:"shot,omitzero"`

	Choose  rules.Choice `json:"choose,omitzero"`
	Spot    bool         `json:"spot,omitzero"`    // request the spotting that the prompt offers
	Concede bool         `json:"concede,omitzero"` // concede the rack
	Forfeit bool         `json:"forfeit,omitzero"` // concede the match
	Next    bool         `json:"next,omitzero"`    // set up the next rack of a race
	Timeout bool         `json:"timeout,omitzero"` // the shot clock expired; only the server submits this move
}

// Declarations are a player's announcements before a shot.
type Declarations struct {
	Call     *Call      `json:"call,omitzero"`
	Safety   bool       `json:"safety,omitzero"`
	Push     bool       `json:"push,omitzero"`
	Nominate rules.Ball `json:"nominate,omitzero"`
}

// Call is a called ball and pocket.
type Call struct {
	Ball   rules.Ball `json:"ball"`
	Pocket string     `json:"pocket"`
}

// convertCall returns the JSON form of call, or nil for the zero call.
func convertCall(call rules.Call) *Call {
	if call.Ball == rules.NoBall {
		return nil
	}
	return &Call{call.Ball, call.Pocket.String()}
}

// StrokeRequest is a stroke as a player submits it. Declarations may be given here or in the enclosing Move.
type StrokeRequest struct {
	Speed float64 `json:"speed"` // of the stick, in m/s
	Aim   float64 `json:"aim"`   // degrees counter-clockwise from +x
	// Elevation is in degrees. If it is omitted, the cue is raised to the minimum that clears the rails and the other balls.
	Elevation *float64   `json:"elevation,omitzero"`
	Lift      bool       `json:"lift,omitzero"` // raise the cue above Elevation if clearance requires it
	Side      float64    `json:"side,omitzero"` // radii right of centre
	Top       float64    `json:"top,omitzero"`  // radii above centre
	Ball      rules.Ball `json:"ball,omitzero"` // if given, it must be the striker's ball
	Declarations
}

// IsEqual reports whether m and other are deeply equal.
func (m Move) IsEqual(other Move) bool { return reflect.DeepEqual(m, other) }

// ConvertMove converts a rules.Move, such as a bot's, to a Move.
func ConvertMove(source rules.Move) Move {
	move := Move{Place: source.Place, Declarations: extractDeclarations(source), Choose: source.Choose, Spot: source.Spot, Concede: source.Concede, Timeout: source.Timeout}
	if shot := source.Shot; shot != nil {
		move.Shot = &StrokeRequest{Speed: shot.Speed, Aim: shot.Aim, Elevation: new(shot.Elevation), Lift: source.Lift, Side: shot.Side, Top: shot.Top}
	}
	return move
}

func extractDeclarations(move rules.Move) Declarations {
	return Declarations{convertCall(move.Call), move.Safety, move.Push, move.Nominate}
}

func (m Move) convertToRulesMove(striker rules.Ball) (rules.Move, error) {
	move := rules.Move{Place: m.Place, Choose: m.Choose, Spot: m.Spot, Concede: m.Concede, Timeout: m.Timeout, AllowNoNominee: m.AutoCall}
	merged := m.Declarations
	if shot := m.Shot; shot != nil {
		if shot.Ball != rules.NoBall && shot.Ball != striker {
			return move, locale.NewError("match.wrong_striker", "expected", striker, "ball", shot.Ball)
		}
		move.Shot, move.Lift = &physics.Shot{Speed: shot.Speed, Aim: shot.Aim, Side: shot.Side, Top: shot.Top}, shot.Lift || shot.Elevation == nil
		if shot.Elevation != nil {
			move.Shot.Elevation = *shot.Elevation
		}
		merged = Declarations{cmp.Or(merged.Call, shot.Call), merged.Safety || shot.Safety, merged.Push || shot.Push, cmp.Or(merged.Nominate, shot.Nominate)}
	}
	return merged.applyToMove(move)
}

func (d Declarations) applyToMove(move rules.Move) (_ rules.Move, err error) {
	move.Safety, move.Push, move.Nominate = d.Safety, d.Push, d.Nominate
	if d.Call == nil {
		return move, nil
	}
	if d.Call.Ball == rules.NoBall || d.Call.Pocket == "" {
		return move, locale.NewError("match.incomplete_call")
	}
	move.Call.Ball = d.Call.Ball
	move.Call.Pocket, err = physics.ParsePocket(d.Call.Pocket)
	return move, err
}

// GetPlayedMove returns the entry's shot, as played, as a rules.Move. ok is false if the move was not a shot or its call is invalid.
func (e *LogEntry) GetPlayedMove() (move rules.Move, ok bool) {
	if e.Shot == nil {
		return move, false
	}
	move, err := e.Shot.applyToMove(rules.Move{Place: e.Move.Place, Shot: new(physics.Shot(e.Shot.Stroke)), AllowNoNominee: e.Move.AutoCall, IsRecorded: true})
	return move, err == nil
}
