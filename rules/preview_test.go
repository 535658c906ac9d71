package rules

import (
	"strings"
	"testing"

	"github.com/baize-billiards/baize/physics"
)

func TestPreviewNominatesNoColourForAStrokeAtARed(t *testing.T) {
	for _, testCase := range []struct {
		name            string
		balls           ballPositions
		speed           float64
		expectedNominee Ball
		expectedWarning string
	}{
		{"full on a red", ballPositions{Red1: {X: 2, Y: 0.3}}, 1, NoBall, "7 points"},
		{"short of a red", ballPositions{Red1: {X: 2, Y: 0.3}}, 0.05, NoBall, ""},
		{"a colour behind the red", ballPositions{Red1: {X: 2, Y: 0.3}, Yellow: {X: 2.5, Y: 0.3}}, 1, NoBall, "7 points"},
		{"a red grazed on the way to a colour", ballPositions{Red1: {X: 2, Y: 0.345}, Yellow: {X: 2.5, Y: 0.3}}, 1, Yellow, "you are on the yellow"},
		{"away from a touching colour", ballPositions{Red1: {X: 2, Y: 0.3}, Yellow: {X: 1.5, Y: 0.3 + snookerBallDiameter}}, 1, Yellow, ""},
	} {
		testCase.balls[Cue] = Point{X: 1.5, Y: 0.3}
		fixture := newSnookerFixture(t, testCase.balls)
		fixture.IsOnColour = true
		preview := fixture.previewMove(newShotMove(testCase.speed, -0.1))
		if preview.Nominate != testCase.expectedNominee || !strings.Contains(preview.Warning.String(), testCase.expectedWarning) || (preview.Warning.String() == "") != (testCase.expectedWarning == "") {
			t.Errorf("%s: nominee %q and warning %q, expected %q and %q", testCase.name, preview.Nominate, preview.Warning, testCase.expectedNominee, testCase.expectedWarning)
		}
	}
}

func TestPreviewInfersTheSameDeclarationForAStrokeThatStopsShort(t *testing.T) {
	pool := newMidgameFixture(t, EightBall, ballPositions{Cue: {X: 0.7, Y: 0.95}, eight: {X: 1.27, Y: 1.05}})
	poolAim := computeAim(pool.getPosition(Cue), Point{X: 1.27 - 0.2*poolBallDiameter, Y: 1.05 - 0.98*poolBallDiameter})
	// The blue is nearer the aim in angle, but the line of aim meets the pink first.
	snooker := newSnookerFixture(t, ballPositions{Cue: {X: 1, Y: 0.3}, Pink: {X: 1.4, Y: 0.34}, Blue: {X: 3, Y: 0.3}})
	snooker.IsOnColour = true
	for _, speed := range []float64{0.05, 0.1, 1, 3} {
		if call, expected := pool.previewMove(newShotMove(speed, poolAim)).Call, (Call{eight, physics.SideLeft}); call != expected {
			t.Errorf("speed %v: call %v, expected %v", speed, call, expected)
		}
		if nominee := snooker.previewMove(newShotMove(speed, 0)).Nominate; nominee != Pink {
			t.Errorf("speed %v: nominee %s, expected pink", speed, nominee)
		}
	}
}
