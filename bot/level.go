package bot

import (
	"fmt"
	"strings"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/locale"
)

// Level is a bot's playing strength.
type Level uint8

// The levels, weakest first. Direct is a baseline: the easiest ghost-ball pot, centre ball, one speed.
const (
	Direct Level = iota
	Beginner
	Club
	Pro
	Max
)

// searchConfig holds a level's search parameters.
type searchConfig struct {
	budget          int     // simulations for a hard shot; an easy one uses a fifth of them
	maxSpinFraction float64 // the largest tip offset used, as a fraction of the miscue limit
	positionWeight  float64 // 0 to 1: weight of the resulting position in the evaluation
	safetyThreshold float64 // Odds.Keep above which no safety is searched for
	allowsIndirect  bool    // search banks, kicks, combinations and caroms
}

type levelProfile struct {
	name  string
	noise analysis.Noise
	searchConfig
}

func (l Level) getProfile() levelProfile {
	return [...]levelProfile{
		Direct:   {"direct", analysis.CreateHumanNoise(6), searchConfig{}},
		Beginner: {"beginner", analysis.CreateHumanNoise(3.8), searchConfig{budget: 1000, maxSpinFraction: 0.4, positionWeight: 0.2, safetyThreshold: 0.1}},
		Club:     {"club", analysis.CreateHumanNoise(2.5), searchConfig{budget: 2500, maxSpinFraction: 0.7, positionWeight: 0.6, safetyThreshold: 0.5, allowsIndirect: true}},
		Pro:      {"pro", analysis.CreateHumanNoise(1.8), searchConfig{budget: 6000, maxSpinFraction: 1, positionWeight: 1, safetyThreshold: 0.85, allowsIndirect: true}},
		Max:      {"max", analysis.TournamentNoise().ScaleBy(0.5), searchConfig{budget: 18000, maxSpinFraction: 1, positionWeight: 1, safetyThreshold: 1, allowsIndirect: true}},
	}[l]
}

// ListLevels returns the levels in menu order: Beginner to Max, then the baseline.
func ListLevels() []Level { return []Level{Beginner, Club, Pro, Max, Direct} }

// ParseLevel returns the level with a name such as "club", ignoring case.
func ParseLevel(name string) (Level, error) {
	var names []string
	for _, l := range ListLevels() {
		if strings.EqualFold(name, l.String()) {
			return l, nil
		}
		names = append(names, l.String())
	}
	return 0, locale.NewError("bot.unknown_level", "name", fmt.Sprintf("%.40q", name), "levels", strings.Join(names, ", "))
}

func (l Level) String() string { return l.getProfile().name }

// DescribeTitle returns the level's display name.
func (l Level) DescribeTitle() locale.Text { return locale.NewText("bot.level." + l.String()) }

// Noise returns the level's default execution noise.
func (l Level) Noise() analysis.Noise { return l.getProfile().noise }

// MarshalText writes the level's name.
func (l Level) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// UnmarshalText reads the level's name.
func (l *Level) UnmarshalText(text []byte) (err error) {
	*l, err = ParseLevel(string(text))
	return err
}
