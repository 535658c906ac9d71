package drill

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/physics"
)

// parseAimCorrection returns the rotation that advice suggests, in degrees to the left.
func parseAimCorrection(t *testing.T, advice string) float64 {
	t.Helper()
	parts := regexp.MustCompile(`aim ([\d.]+)° more to the (left|right)\.$`).FindStringSubmatch(advice)
	if parts == nil {
		t.Fatalf("advice %q has no turn", advice)
	}
	degrees, _ := strconv.ParseFloat(parts[1], 64)
	if parts[2] == "right" {
		return -degrees
	}
	return degrees
}

func TestSuggestAimCorrectionPointsTowardTheReferenceStroke(t *testing.T) {
	attemptCount, adviceCount := 0, 0
	for _, lesson := range ListLessons() {
		l := mustBuildExercise(t, lesson)
		reference := physics.Shot(*l.Shot)
		for _, speed := range []float64{0.8 * reference.Speed, reference.Speed, 2.2, 3.5} {
			for _, offset := range []float64{-5, -3, -2, -1, 1, 2, 3, 5} {
				attempt := reference
				attempt.Speed, attempt.Aim = speed, reference.Aim+offset
				if l.ScoreAttempt(simulateShot(t, l, attempt)).Points > 0 {
					continue
				}
				if len(l.Drill.Goal.Pots) > 0 {
					attemptCount++
				}
				advice := l.SuggestAimCorrection(t.Context(), attempt).String()
				if advice == "" {
					continue
				}
				adviceCount++
				turn := parseAimCorrection(t, advice)
				attempt.Aim += turn
				result, pot := simulateShot(t, l, attempt), l.Drill.Goal.Pots[0]
				switch {
				case turn*offset > 0, math.Abs(attempt.Aim-reference.Aim) > 3:
					t.Errorf("%s, %v° left at %.1f m/s: %q leads away from the drill's shot", lesson.ID, offset, speed, advice)
				case !analysis.IsPottedIn(result, l.FindBallIndex(pot.Ball), *pot.Pocket):
					t.Errorf("%s, %v° left at %.1f m/s: %q does not pot", lesson.ID, offset, speed, advice)
				case advice[:4] == "With" && l.ScoreAttempt(result).Points == 0:
					t.Errorf("%s, %v° left at %.1f m/s: %q does not pass", lesson.ID, offset, speed, advice)
				}
			}
		}
	}
	if t.Logf("%d of %d failed attempts at a pot get advice", adviceCount, attemptCount); adviceCount < attemptCount*3/4 {
		t.Error("expected advice for at least three quarters")
	}
}

func TestSuggestAimCorrectionIgnoresAFlukeNearTheAttempt(t *testing.T) {
	for _, id := range []string{"half-ball", "cross-side", "combination"} {
		for _, hasShot := range []bool{true, false} {
			l := loadLesson(t, id)
			attempt := physics.Shot{Speed: 2.2, Aim: l.Shot.Aim + 2}
			if !hasShot {
				l.Shot = nil
				l.Drill.Scoring.Attempts++ // so that it is not a built-in drill
			}
			advice := l.SuggestAimCorrection(t.Context(), attempt).String()
			// Without a stored stroke, only a direct pot is known to be the drill's own shot.
			if expected := hasShot || id == "half-ball"; (advice != "") != expected || expected && parseAimCorrection(t, advice) > 0 {
				t.Errorf("%s, stored stroke %v: got %q", id, hasShot, advice)
			}
		}
	}
}

func TestFindTargetReturnsTheGoalBallWithoutSolvingTheDrill(t *testing.T) {
	expected := map[string]string{"combination": "3", "carom-in": "4", "kick-to-pot": "7", "jump-to-pot": "4", "up-the-table": "3", "lag": ""}
	for _, lesson := range ListLessons() {
		l := mustBuildExercise(t, lesson)
		target := l.FindTarget()
		if id, ok := expected[lesson.ID]; ok && target != id {
			t.Errorf("%s: the target is %q, expected %q", lesson.ID, target, id)
		}
		if target == "" {
			continue
		}
		initial := physics.Shot{Speed: 1.55, Aim: l.StartBalls[l.FindBallIndex(target)].Pos.Sub(l.StartBalls[0].Pos).Heading()}
		if l.ScoreAttempt(simulateShot(t, l, initial)).Points > 0 {
			t.Errorf("%s: the initial stroke passes", lesson.ID)
		}
	}
}

func TestSuggestAimCorrectionOmitsDirectPotsWhenTheGoalIsABank(t *testing.T) {
	l := loadLesson(t, "half-ball")
	l.Drill.Goal.Cushions = []CushionRequirement{{Ball: "3", MinCount: 1}}
	l.Shot.Aim += 2
	if advice := l.SuggestAimCorrection(t.Context(), physics.Shot(*l.Shot)); advice != nil {
		t.Errorf("got %q, expected no advice", advice)
	}
}

func TestScoreAttemptReportsShortOrLongOnlyOnTheGoalsRoute(t *testing.T) {
	l := loadLesson(t, "right-side")
	for _, change := range []struct{ turn, speedFactor float64 }{{2, 1.6}, {0, 0.4}} {
		shot := physics.Shot(*l.Shot)
		shot.Aim, shot.Speed = shot.Aim+change.turn, shot.Speed*change.speedFactor
		if faults := l.ScoreAttempt(simulateShot(t, l, shot)).Faults; !strings.HasSuffix(faults.String(), "from the zone.") {
			t.Errorf("at %v times the speed: %q", change.speedFactor, faults)
		}
	}
}
