package coach

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

func TestDescribeTipOffsetUsesTheGamesSpinTerms(t *testing.T) {
	for _, test := range []struct {
		game      rules.Game
		side, top float64
		expected  string
	}{
		{rules.NineBall, 0.06, -0.06, "centre ball"},
		{rules.NineBall, -0.1, -0.3, "draw and a touch of left side"},
		{rules.NineBall, 0, 0.4, "heavy follow"},
		{rules.Snooker, 0.3, -0.1, "a touch of screw and right side"},
		{rules.Snooker, 0, 0.3, "top"},
	} {
		if actual := DescribeTipOffset(test.game, physics.Shot{Side: test.side, Top: test.top}).String(); actual != test.expected {
			t.Errorf("%s, side %v, top %v: got %q, expected %q", test.game, test.side, test.top, actual, test.expected)
		}
	}
}

// The architecture test checks only a code that is written inside a call of package locale. Some of the coach's are chosen beforehand.
func TestCatalogHasEveryCodeOfTheCoach(t *testing.T) {
	paths, _ := filepath.Glob("*.go")
	templates := locale.English.ListTemplates("coach.")
	for _, path := range paths {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range regexp.MustCompile(`"(coach\.[a-z_.]+)"`).FindAllStringSubmatch(string(source), -1) {
			if templates[match[1]] == nil {
				t.Errorf("%s: the catalog has no entry %s", path, match[1])
			}
		}
	}
}
