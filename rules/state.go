package rules

import (
	"cmp"
	"slices"
)

// State is the state of a game between two moves. It is a comparable value type, and a JSON round trip preserves it exactly.
type State struct {
	GameStatus
	Balls        BallLayout   `json:"balls"`
	MissSnapshot MissSnapshot `json:"missed,omitzero"`
}

// GameStatus is the part of a State that does not contain ball positions.
type GameStatus struct {
	Game          Game          `json:"game"`
	Seed          uint64        `json:"seed,string,omitzero"` // seeds the next random draw, such as a re-rack
	Turn          Player        `json:"turn"`                 // the player who shoots or chooses next
	IsOpeningShot bool          `json:"opening,omitzero"`     // the next shot is the break
	InHand        PlacementZone `json:"in_hand"`
	Choices       ChoiceSet     `json:"choices,omitzero"` // pending options; one must be chosen before the next shot
	WasFoul       bool          `json:"foul,omitzero"`    // the last shot was a foul
	Winner        Player        `json:"winner"`

	Groups           [2]Group `json:"groups,omitzero"`   // eight-ball
	ConsecutiveFouls [2]int8  `json:"fouls,omitzero"`    // nine-ball, indexed by player
	CanPushOut       bool     `json:"may_push,omitzero"` // nine-ball: the next shot may be a push out

	Score       [2]int `json:"score,omitzero"`     // snooker and three-cushion
	VisitPoints int    `json:"run,omitzero"`       // points scored in the current visit (the break, in snooker)
	IsOnColour  bool   `json:"on_colour,omitzero"` // snooker: a red was just potted
	HasFreeBall bool   `json:"free_ball,omitzero"` // snooker: a foul left the cue ball snookered
	MissCount   uint8  `json:"misses,omitzero"`    // snooker: consecutive misses from this position with a full ball available

	WhitePlayer    Player `json:"white_player,omitzero"` // three-cushion: the player whose cue ball is the white
	HasChangedSide bool   `json:"side_changed,omitzero"` // three-cushion: the opener has moved to the other starting spot
}

// MissSnapshot is the position that [ReplaceBalls] restores. It is zero unless that choice is pending.
type MissSnapshot struct {
	Balls       BallLayout    `json:"balls"`
	InHand      PlacementZone `json:"in_hand"`
	IsOnColour  bool          `json:"on_colour,omitzero"`
	HasFreeBall bool          `json:"free_ball,omitzero"`
}

// IsOver reports whether the game has a winner.
func (s *GameStatus) IsOver() bool { return s.Winner != Nobody }

// ComputeLead returns the score of the player to move minus the opponent's score.
func (s *GameStatus) ComputeLead() int {
	return s.Score[s.Turn] - s.Score[s.Turn.GetOpponent()]
}

// GetStrikerBall returns the cue ball of the player to move.
func (s *State) GetStrikerBall() Ball {
	strikers := &s.Game.Traits().StrikerBalls
	if s.Turn == s.WhitePlayer {
		return strikers[0]
	}
	return strikers[1]
}

// GetObjectBalls returns the balls on the table other than the striker's ball.
func (s *State) GetObjectBalls() BallSet {
	return s.Balls.GetBallsOnTable() &^ s.GetStrikerBall().ToSet()
}

// GetTargets returns the balls on: those that the player to move may legally hit first or call. A nomination narrows them to one ball. The
// set is empty if the game is over.
func (s *State) GetTargets() BallSet {
	if s.IsOver() {
		return 0
	}
	return variants[s.Game].getTargets(s.GetObjectBalls(), s.GameStatus)
}

// ListPocketedBalls returns the object balls that player pocketed and that were not spotted, in pocketing order.
func (s *State) ListPocketedBalls(player Player) []Ball {
	balls := []Ball{}
	for i := range s.Balls {
		if entry := &s.Balls[i]; entry.Status == Pocketed && entry.PocketedBy == player && entry.ID != Cue {
			balls = append(balls, entry.ID)
		}
	}
	slices.SortFunc(balls, func(a, b Ball) int {
		return cmp.Compare(s.Balls.GetBall(a).PocketOrder, s.Balls.GetBall(b).PocketOrder)
	})
	return balls
}

// ComputeRemainingPoints returns the maximum that a snooker player can still score without a foul. It returns 0 in other games.
func (s *State) ComputeRemainingPoints() int {
	if s.Game.Traits().Scoring != BallValueScoring || s.IsOver() {
		return 0
	}
	objects := s.GetObjectBalls()
	points := computePointsOnTable(objects)
	switch {
	case s.IsOnColour:
		points += Black.GetPointValue()
	case s.HasFreeBall && objects&Reds != 0:
		points += Red1.GetPointValue() + Black.GetPointValue()
	case s.HasFreeBall:
		points += objects.FindLowest().GetPointValue()
	}
	return points
}
