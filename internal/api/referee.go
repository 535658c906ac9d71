package api

import "github.com/baize-billiards/baize/locale"

// RefereeRequest is one input of `baize referee`: a sequence of turns from a new rack, which player 0 breaks.
type RefereeRequest struct {
	Game     *string     `json:"game"` // nil selects the default game
	Options  GameOptions `json:"options,omitzero"`
	Turns    [][]string  `json:"turns"`
	Name     any         `json:"name,omitzero"` // ignored
	Expected any         `json:"want,omitzero"` // ignored
}

// RefereeState is the game state after a turn, with the reason for the last ruling.
type RefereeState struct {
	Turn Seat `json:"turn"`
	Foul bool `json:"foul"` // the last shot was a foul; later choices do not clear it
	//ts:type rules.PlacementZone
	InHand string `json:"in_hand"`
	// Groups is null while the table is open.
	//ts:type [rules.Group, rules.Group] | null
	Groups *[2]string `json:"groups"`
	Score  [2]int     `json:"score"`
	Winner Seat       `json:"winner"`
	//ts:type rules.Choice[]
	Choices  []string         `json:"choices"`
	Spotted  []string         `json:"spotted"`
	Reracked bool             `json:"reracked"`
	Reason   locale.Text      `json:"reason"` // Messages as a string
	Messages []locale.Message `json:"messages"`
	Rule     locale.Text      `json:"rule,omitzero"`
}
