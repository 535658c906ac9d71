package rules

import "github.com/baize-billiards/baize/locale"

// ListTerms returns the set as a message parameter for the term "ball". It reads "the 3, the 5 and the 12" or "2 reds and the pink".
func (s BallSet) ListTerms() []any {
	terms := make([]any, 0, s.Len())
	if redCount := (s & Reds).Len(); redCount > 1 {
		terms, s = append(terms, locale.NewMessage("ball_count.reds", "count", redCount)), s&^Reds
	}
	for ball := range s.All() {
		terms = append(terms, ball.String())
	}
	return terms
}

// DescribeTargets returns what the player to move is on, as a noun phrase: "solids", "the 3", "a colour". The game must not be over.
func (s *State) DescribeTargets() locale.Message {
	return describeTargetSet(s.GetTargets(), s.Groups[s.Turn])
}

func describeTargetSet(targets BallSet, group Group) locale.Message {
	switch {
	case targets&group.GetBalls() != 0:
		return locale.NewMessage("targets.group." + group.String())
	case targets&Reds != 0:
		return locale.NewMessage("targets.red")
	case targets.Len() == 1:
		return locale.NewMessage("targets.ball", "ball", targets.FindLowest())
	case targets.HasBall(Red):
		return locale.NewMessage("targets.either_ball")
	case targets&Colours != 0:
		return locale.NewMessage("targets.colour")
	case targets.HasBall(eight):
		return locale.NewMessage("targets.any_ball")
	}
	return locale.NewMessage("targets.any_ball_but_eight")
}
