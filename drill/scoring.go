package drill

import (
	"slices"

	"github.com/baize-billiards/baize/locale"
)

// Scoring specifies how a round of attempts is scored, and the score that passes.
type Scoring struct {
	Rule      ScoringRule `json:"rule"`
	Attempts  int         `json:"attempts"` // attempts per round
	PassScore int         `json:"pass"`
}

// ScoringRule specifies how attempts add up to a score.
type ScoringRule string

// The scoring rules.
const (
	ByCount  ScoringRule = "count"  // a point for each success
	ByStreak ScoringRule = "streak" // the longest run of consecutive successes
	ByRings  ScoringRule = "rings"  // three, two or one for a success in the zone's inner, middle or outer ring
)

const zoneRingCount = 3

// RoundStatus is the score and state of a round.
type RoundStatus struct {
	Score    int
	MaxScore int // the score of a perfect round
	IsPassed bool
	IsOver   bool // no attempts are left, or too few to pass
}

// GetMaxPoints returns the maximum points of one attempt, which is also the zone's ring count.
func (s Scoring) GetMaxPoints() int {
	if s.Rule == ByRings {
		return zoneRingCount
	}
	return 1
}

func (s Scoring) checkScoring(g *Goal) error {
	switch {
	case !slices.Contains([]ScoringRule{ByCount, ByStreak, ByRings}, s.Rule):
		return locale.NewError("drill.error.unknown_scoring_rule", "value", quoteValue(s.Rule))
	case s.Rule == ByRings && g.Zone == nil:
		return locale.NewError("drill.error.rings_without_zone")
	case s.Attempts < 1 || s.Attempts > maxRoundAttempts:
		return locale.NewError("drill.error.attempts", "max", maxRoundAttempts)
	case s.PassScore < 1 || s.PassScore > s.Attempts*s.GetMaxPoints():
		return locale.NewError("drill.error.pass_score", "max", s.Attempts*s.GetMaxPoints())
	}
	return nil
}

// ComputeRoundStatus scores a round from the points of its attempts so far.
func (s Scoring) ComputeRoundStatus(points []int) RoundStatus {
	remainingAttempts := max(s.Attempts-len(points), 0)
	score := s.computeScore(points)
	maxReachableScore := s.computeScore(slices.Concat(points, slices.Repeat([]int{s.GetMaxPoints()}, remainingAttempts)))
	return RoundStatus{Score: score, MaxScore: s.Attempts * s.GetMaxPoints(), IsPassed: score >= s.PassScore, IsOver: remainingAttempts == 0 || maxReachableScore < s.PassScore}
}

func (s Scoring) computeScore(points []int) (best int) {
	sum := 0
	for _, p := range points[:min(len(points), s.Attempts)] {
		if sum += min(max(p, 0), s.GetMaxPoints()); p <= 0 && s.Rule == ByStreak {
			sum = 0
		}
		best = max(best, sum)
	}
	return best
}

// DescribePassCondition returns the pass condition as a sentence.
func (s Scoring) DescribePassCondition() locale.Message {
	switch {
	case s.Rule == ByRings:
		return locale.NewMessage("drill.scoring.rings", "pass", s.PassScore, "count", s.Attempts)
	case s.Rule == ByStreak && s.PassScore > 1:
		return locale.NewMessage("drill.scoring.streak", "pass", s.PassScore, "count", s.Attempts)
	case s.Attempts == 1:
		return locale.NewMessage("drill.scoring.single")
	}
	return locale.NewMessage("drill.scoring.count", "pass", s.PassScore, "count", s.Attempts)
}
