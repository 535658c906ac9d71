package rules

import (
	"encoding/json/v2"
	"fmt"
	"iter"
	"strconv"

	"github.com/baize-billiards/baize/locale"
)

// Player is 0, 1 or Nobody, which is null in JSON.
type Player int8

// Nobody is the winner of an unfinished game.
const Nobody Player = -1

// GetOpponent returns the other player.
func (p Player) GetOpponent() Player { return 1 - p }

// MarshalJSON writes 0, 1 or null.
func (p Player) MarshalJSON() ([]byte, error) {
	if p == Nobody {
		return []byte("null"), nil
	}
	return strconv.AppendInt(nil, int64(p), 10), nil
}

// UnmarshalJSON reads 0, 1 or null.
func (p *Player) UnmarshalJSON(data []byte) error {
	switch string(data) {
	case "null":
		*p = Nobody
	case "0", "1":
		*p = Player(data[0] - '0')
	default:
		return locale.NewError("enum.invalid_player", "value", fmt.Sprintf("%.40s", data))
	}
	return nil
}

// PlacementZone is the part of the table in which a cue ball in hand may be placed.
type PlacementZone uint8

// Kitchen is the head quarter of the table, and HeadThird its head third.
const (
	NotInHand PlacementZone = iota
	Anywhere
	Kitchen
	HeadThird
	InD
)

var placementZoneNames = enumNames[PlacementZone]{"ball_in_hand", []string{"none", "anywhere", "kitchen", "third", "d"}}

func (z PlacementZone) String() string { return placementZoneNames.formatValue(z) }

// MarshalText writes the zone's name.
func (z PlacementZone) MarshalText() ([]byte, error) { return []byte(z.String()), nil }

// UnmarshalText reads the zone's name.
func (z *PlacementZone) UnmarshalText(text []byte) error {
	return placementZoneNames.unmarshalText(z, text)
}

// Group is a player's half of the balls in eight-ball.
type Group uint8

// Both players have OpenTable until the groups are assigned.
const (
	OpenTable Group = iota
	Solids
	Stripes
)

var groupNames = enumNames[Group]{"group", []string{"open", "solids", "stripes"}}

// GetBalls returns the group's seven balls, or the empty set for OpenTable.
func (g Group) GetBalls() BallSet { return [...]BallSet{Solids: SolidBalls, Stripes: StripeBalls}[g] }

func (g Group) String() string { return groupNames.formatValue(g) }

// MarshalText writes the group's name.
func (g Group) MarshalText() ([]byte, error) { return []byte(g.String()), nil }

// UnmarshalText reads the group's name.
func (g *Group) UnmarshalText(text []byte) error { return groupNames.unmarshalText(g, text) }

// Choice is an option that the referee offers a player between shots.
type Choice uint8

// The choices. The chooser is the player to move.
const (
	NoChoice        Choice = iota
	ChoosePlay             // the chooser shoots
	ChoosePass             // the opponent shoots
	SpotEight              // the 8 is spotted, and the chooser shoots
	Rebreak                // re-rack, and the chooser breaks
	OpponentRebreak        // re-rack, and the opponent breaks
	TakeInHand             // the chooser takes ball in hand in the kitchen
	ReplaceBalls           // the position before the miss is restored, and the opponent shoots again
)

var choiceNames = enumNames[Choice]{"option", []string{"", "play", "pass", "spot-8", "rebreak", "opponent-rebreak", "in-hand", "replace"}}

func (c Choice) String() string { return choiceNames.formatValue(c) }

// MarshalText writes the choice's name.
func (c Choice) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads the choice's name.
func (c *Choice) UnmarshalText(text []byte) error { return choiceNames.unmarshalText(c, text) }

// ChoiceSet is a bit set of choices. In JSON it is a list of their names.
type ChoiceSet uint32

func newChoiceSet(list ...Choice) (set ChoiceSet) {
	for _, choice := range list {
		set |= 1 << choice
	}
	return set
}

// HasChoice reports whether choice is in the set.
func (cs ChoiceSet) HasChoice(choice Choice) bool { return cs&(1<<choice) != 0 }

// All yields the choices in display order. The first is the default on a timeout.
func (cs ChoiceSet) All() iter.Seq[Choice] {
	return func(yield func(Choice) bool) {
		for choice := ChoosePlay; cs>>choice != 0; choice++ {
			if cs.HasChoice(choice) && !yield(choice) {
				return
			}
		}
	}
}

// MarshalJSON writes a list of names.
func (cs ChoiceSet) MarshalJSON() ([]byte, error) { return json.Marshal(ListNames(cs.All())) }

// UnmarshalJSON reads a list of names.
func (cs *ChoiceSet) UnmarshalJSON(data []byte) error {
	var list []Choice
	err := json.Unmarshal(data, &list)
	*cs = newChoiceSet(list...)
	return err
}

// Requirement specifies whether a shot needs a declaration.
type Requirement uint8

// A shot is invalid if it has a Forbidden declaration or lacks a Required one.
const (
	Forbidden Requirement = iota
	Optional
	Required
)

var requirementNames = enumNames[Requirement]{"requirement", []string{"none", "optional", "required"}}

func (r Requirement) String() string { return requirementNames.formatValue(r) }

// MarshalText writes "none", "optional" or "required".
func (r Requirement) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads what MarshalText writes.
func (r *Requirement) UnmarshalText(text []byte) error {
	return requirementNames.unmarshalText(r, text)
}

// BallStatus specifies whether a ball is on the table, in hand, pocketed or off the table.
type BallStatus uint8

// Only Resting balls take part in a shot. A cue ball that is HeldInHand becomes Resting when it is placed.
const (
	Resting BallStatus = iota
	HeldInHand
	Pocketed
	OffTable
)

var ballStatusNames = enumNames[BallStatus]{"ball_state", []string{"rest", "hand", "pocketed", "off"}}

func (s BallStatus) String() string { return ballStatusNames.formatValue(s) }

// MarshalText writes "rest", "hand", "pocketed" or "off".
func (s BallStatus) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads what MarshalText writes.
func (s *BallStatus) UnmarshalText(text []byte) error { return ballStatusNames.unmarshalText(s, text) }
