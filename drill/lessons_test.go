package drill

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/study"
)

// mustBuildExercise returns lesson on its standard table, after each of changeParams has modified that.
func mustBuildExercise(t testing.TB, lesson Lesson, changeParams ...func(*physics.Params)) Exercise {
	t.Helper()
	spec, _ := physics.Standard(lesson.Table)
	for _, change := range changeParams {
		change(&spec.Params)
	}
	layout, err := study.NewLayout(spec, lesson.Setup)
	if err != nil {
		t.Fatal(err)
	}
	exercise := Exercise{layout, lesson.Drill}
	if err := exercise.CheckDrill(); err != nil {
		t.Fatal(err)
	}
	return exercise
}

func loadLesson(t testing.TB, id string) Exercise {
	t.Helper()
	lessons := ListLessons()
	return mustBuildExercise(t, lessons[slices.IndexFunc(lessons, func(l Lesson) bool { return l.ID == id })])
}

// simulateShot plays shot as the practice page does, with the cue elevated as far as necessary.
func simulateShot(t testing.TB, l Exercise, shot physics.Shot) *physics.Result {
	t.Helper()
	shot, clears := l.Table.Lift(l.StartBalls, 0, shot)
	result, err := physics.NewSimulator(l.Table).Strike(l.StartBalls, 0, shot, physics.Paths)
	if err != nil || !clears {
		t.Fatalf("%+v cannot be played: clears %v, %v", shot, clears, err)
	}
	return result
}

// averagePlayerNoise is independent of the bots' levels, so that tuning the bots does not change the drills' pass criteria.
var averagePlayerNoise = analysis.Noise{Aim: 0.3, Elevation: 0.25, Speed: 0.06, SpeedFraction: 0.07, Tip: 0.0012}

func mustSolveDrill(t testing.TB, l Exercise) physics.Shot {
	t.Helper()
	solution, err := l.SolveDrill(t.Context(), averagePlayerNoise, 1)
	if solution == nil || err != nil {
		t.Fatalf("no stroke passes: %v", err)
	}
	return *solution
}

func TestListLessonsReturnsCompleteLessonsGroupedByGrade(t *testing.T) {
	lessons := ListLessons()
	var ids, grades []string
	for _, l := range lessons {
		if cmp.Or(l.GetTitle()[0].CheckCodes(), l.GetNotes()[0].CheckCodes(), l.GetGradeTitle()[0].CheckCodes()) != nil || slices.Contains(ids, l.ID) {
			t.Errorf("%s needs a title, notes, a grade and an id of its own", l.ID)
		}
		ids, grades = append(ids, l.ID), append(grades, l.Grade)
	}
	if len(ids) < 30 || ids[0] != "stop-shot" || ids[len(ids)-1] != "jump-to-pot" {
		t.Errorf("the lessons are %v", ids)
	}
	if runs := slices.Compact(slices.Clone(grades)); len(runs) != len(slices.Compact(slices.Sorted(slices.Values(grades)))) {
		t.Errorf("the lessons of a grade are not contiguous: %v", runs)
	}
}

func TestLessonsPassWithAverageNoiseAndFailWithWrongShots(t *testing.T) {
	const minPassProbability = 0.25 // minimum pass probability of one attempt
	for _, lesson := range ListLessons() {
		t.Run(lesson.ID, func(t *testing.T) {
			l := mustBuildExercise(t, lesson)
			if attempt := l.ScoreAttempt(simulateShot(t, l, physics.Shot(*l.Shot))); attempt.Points == 0 {
				t.Errorf("the lesson's own stroke fails: %v", attempt.Faults)
			}
			passing := mustSolveDrill(t, l)
			attempt := l.ScoreAttempt(simulateShot(t, l, passing))
			if probability, _ := l.EstimatePassProbability(t.Context(), passing, averagePlayerNoise, 2); probability < minPassProbability {
				t.Errorf("got pass probability %.2f, expected at least %.2f", probability, minPassProbability)
			}
			scoring := l.Drill.Scoring
			if !scoring.ComputeRoundStatus(slices.Repeat([]int{attempt.Points}, scoring.Attempts)).IsPassed {
				t.Errorf("a round of %+v does not pass", attempt)
			}

			wide, weak := passing, passing
			wide.Aim += 100
			weak.Speed /= 4
			// The practice page starts with a centre-ball stroke at the nearest ball, which must not pass.
			initial := physics.Shot{Speed: 1.55}
			minDistance := math.Inf(1)
			for _, ball := range l.StartBalls[1:] {
				if to := ball.Pos.Sub(l.StartBalls[0].Pos); to.Len() < minDistance {
					minDistance, initial.Aim = to.Len(), to.Heading()
				}
			}
			for name, shot := range map[string]physics.Shot{"wide": wide, "weak": weak, "plain": initial} {
				if attempt := l.ScoreAttempt(simulateShot(t, l, shot)); attempt.Points > 0 || len(attempt.Faults) == 0 {
					t.Errorf("the %s stroke %+v gets %+v", name, shot, attempt)
				}
			}
		})
	}
}

func TestLessonsRemainSolvableWithDifferentCloth(t *testing.T) {
	for _, lesson := range ListLessons() {
		exercise := mustBuildExercise(t, lesson, func(p *physics.Params) {
			p.SlideFriction *= 1.1
			p.RollFriction.Slow, p.RollFriction.Fast = 0.9*p.RollFriction.Slow, 0.9*p.RollFriction.Fast
			p.CushionRestitution.Slow *= 0.97
		})
		t.Run(lesson.ID, func(t *testing.T) { mustSolveDrill(t, exercise) })
	}
}

func TestScoreAttemptDescribesEachFault(t *testing.T) {
	for _, c := range []struct {
		lesson   string
		mutate   func(*physics.Shot)
		expected string
	}{
		{"stop-shot", func(s *physics.Shot) { s.Speed, s.Top = 1, 0.2 }, "cm beyond the zone"},
		{"stop-shot", func(s *physics.Shot) { s.Aim += 180; s.Speed = 0.4 }, "The cue ball hit no ball."},
		{"straight-in", func(s *physics.Shot) { s.Aim, s.Speed, s.Top = 90, 2, 0.4 }, "The cue ball went in the side left pocket."},
		{"half-ball", func(s *physics.Shot) { s.Aim += 1.5 }, "The 3 did not drop."},
		{"lag", func(s *physics.Shot) { s.Speed *= 0.8 }, "cm short of the zone"},
		{"lag", func(s *physics.Shot) { s.Speed = 0.3 }, "did not meet the foot cushion."},
		{"two-rail-position", func(s *physics.Shot) { s.Speed /= 4 }, "and must meet exactly 2 cushions."},
		{"one-rail-kick", func(s *physics.Shot) { s.Aim = 0 }, "hit the wrong ball first: the 8."},
		{"stop-and-hide", func(s *physics.Shot) { s.Speed = 0.35; s.Top = 0.3 }, "No ball reached a cushion after the hit."},
		{"stop-and-hide", func(s *physics.Shot) { s.Speed = 0.35; s.Top = 0.3 }, "can still see the 1."},
	} {
		l := loadLesson(t, c.lesson)
		shot := mustSolveDrill(t, l)
		c.mutate(&shot)
		if attempt := l.ScoreAttempt(simulateShot(t, l, shot)); attempt.Points != 0 || !strings.Contains(attempt.Faults.String(), c.expected) {
			t.Errorf("%s with %+v: got %+v, expected %q", c.lesson, shot, attempt, c.expected)
		}
	}
}

func TestScoreAttemptDistinguishesAJumpFromASwerve(t *testing.T) {
	for lesson, expected := range map[string]string{"jump": "The cue ball jumped over a ball.", "swerve": "The cue ball did not jump over a ball."} {
		l := loadLesson(t, lesson)
		shot := mustSolveDrill(t, l)
		l.Drill.Goal.Flight = map[FlightRequirement]FlightRequirement{Jump: NoJump, NoJump: Jump}[l.Drill.Goal.Flight]
		if attempt := l.ScoreAttempt(simulateShot(t, l, shot)); attempt.Faults.String() != expected {
			t.Errorf("%s: got %+v, expected %q", lesson, attempt, expected)
		}
	}
}

func TestSuggestAimCorrectionNamesTheCorrectSide(t *testing.T) {
	l := loadLesson(t, "half-ball")
	passing := mustSolveDrill(t, l)
	for turn, expected := range map[float64]string{1: "° more to the right.", -1: "° more to the left."} {
		shot := passing
		shot.Aim += turn
		if advice := l.SuggestAimCorrection(t.Context(), shot).String(); !strings.HasSuffix(advice, expected) {
			t.Errorf("%v° off the aim: got %q, expected the suffix %q", turn, advice, expected)
		}
	}
	if advice := l.SuggestAimCorrection(t.Context(), passing); advice != nil {
		t.Errorf("correct aim: got %q, expected no advice", advice)
	}
}

func TestScoreAttemptScoresRingsByDistanceFromTheCentre(t *testing.T) {
	l := loadLesson(t, "lag")
	result := simulateShot(t, l, mustSolveDrill(t, l))
	zone, end := l.Drill.Goal.Zone, result.Balls[0].Pos
	for fraction, expected := range map[float64]int{0: 3, 0.3: 3, 0.4: 2, 0.7: 1, 0.99: 1, 1.01: 0} {
		zone.X, zone.Y = end.X+fraction*zone.Radius, end.Y
		if points := l.ScoreAttempt(result).Points; points != expected {
			t.Errorf("at %v of the radius: got %d points, expected %d", fraction, points, expected)
		}
	}
}

func TestComputeRoundStatusAppliesTheScoringRule(t *testing.T) {
	for _, c := range []struct {
		scoring  Scoring
		points   []int
		expected RoundStatus
	}{
		{Scoring{ByCount, 5, 3}, []int{1, 0, 1}, RoundStatus{Score: 2, MaxScore: 5}},
		{Scoring{ByCount, 5, 3}, []int{1, 0, 1, 1}, RoundStatus{Score: 3, MaxScore: 5, IsPassed: true}},
		{Scoring{ByCount, 5, 3}, []int{0, 0, 0}, RoundStatus{MaxScore: 5, IsOver: true}},
		{Scoring{ByCount, 2, 2}, []int{9, -4, 1}, RoundStatus{Score: 1, MaxScore: 2, IsOver: true}},
		{Scoring{ByStreak, 6, 3}, []int{1, 1, 0, 1}, RoundStatus{Score: 2, MaxScore: 6}},
		{Scoring{ByStreak, 6, 3}, []int{1, 1, 0, 1, 0}, RoundStatus{Score: 2, MaxScore: 6, IsOver: true}},
		{Scoring{ByStreak, 6, 3}, []int{0, 1, 1, 1, 0, 1}, RoundStatus{Score: 3, MaxScore: 6, IsPassed: true, IsOver: true}},
		{Scoring{ByRings, 5, 7}, []int{3, 0, 2, 2}, RoundStatus{Score: 7, MaxScore: 15, IsPassed: true}},
	} {
		if actual := c.scoring.ComputeRoundStatus(c.points); actual != c.expected {
			t.Errorf("%+v with %v: got %+v, expected %+v", c.scoring, c.points, actual, c.expected)
		}
	}
}

func TestCheckDrillRejectsAnInvalidDrillWithTheCause(t *testing.T) {
	for expected, mutate := range map[string]func(*Spec){
		"needs a goal":                               func(d *Spec) { d.Goal = Goal{} },
		`no ball has the id "12"`:                    func(d *Spec) { d.Goal.Hit = "12" },
		"the ball that is struck":                    func(d *Spec) { d.Goal.Pots[0].Ball = "cue" },
		"the 1 cannot be both played and left alone": func(d *Spec) { d.Goal.Avoid = []string{"1"} },
		"the 1 cannot both drop and stay":            func(d *Spec) { d.Goal.Zone.Ball = "1" },
		"must be on the table":                       func(d *Spec) { d.Goal.Zone.X = math.NaN() },
		"0, is below the minimum, 2":                 func(d *Spec) { d.Goal.Cushions[0].MinCount = 2 },
		"set a minimum above 0":                      func(d *Spec) { d.Goal.Cushions[0].MaxCount = nil },
		"rings needs a zone":                         func(d *Spec) { d.Goal.Zone, d.Scoring.Rule = nil, ByRings },
		"pass mark must be from 1 to 5":              func(d *Spec) { d.Scoring.PassScore = 6 },
		"unknown aids":                               func(d *Spec) { d.Aids = "all" },
	} {
		exercise := loadLesson(t, "stop-shot")
		mutate(exercise.Drill)
		if err := exercise.CheckDrill(); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("got %v, expected %q", err, expected)
		}
	}
}

func TestDescribeGoalWordsEachCushionRequirement(t *testing.T) {
	for expected, requirement := range map[string]CushionRequirement{
		"no cushion.":                                {MaxCount: new(0)},
		"one cushion or more before the hit.":        {MinCount: 1, Phase: BeforeHit},
		"exactly 2 cushions after the hit.":          {MinCount: 2, MaxCount: new(2), Phase: AfterHit},
		"3 cushions at most before the second ball.": {MaxCount: new(3), Phase: BeforeSecondBall},
		"1 to 3 cushions.":                           {MinCount: 1, MaxCount: new(3)},
		"the head cushion.":                          {Rail: HeadRail, MinCount: 1},
		"the foot cushion not at all.":               {Rail: FootRail, MaxCount: new(0)},
		"the left cushion once.":                     {Rail: LeftRail, MinCount: 1, MaxCount: new(1)},
		"the right cushion twice or more.":           {Rail: RightRail, MinCount: 2},
		"the head cushion 3 times at most.":          {Rail: HeadRail, MaxCount: new(3)},
		"the head cushion 1 to 2 times.":             {Rail: HeadRail, MinCount: 1, MaxCount: new(2)},
	} {
		exercise := loadLesson(t, "lag")
		exercise.Drill.Goal = Goal{Cushions: []CushionRequirement{requirement}}
		if actual := exercise.DescribeGoal().String(); actual != "The cue ball must meet "+expected {
			t.Errorf("got %q, expected the ending %q", actual, expected)
		}
	}
}

func TestScoreAttemptWordsACushionFaultInEachPhase(t *testing.T) {
	exercise := loadLesson(t, "lag")
	result := simulateShot(t, exercise, physics.Shot{Speed: 0.2})
	for phase, suffix := range map[ShotPhase]string{"": "", BeforeHit: " before the hit", AfterHit: " after the hit", BeforeSecondBall: " before the second ball"} {
		exercise.Drill.Goal = Goal{Cushions: []CushionRequirement{{Phase: phase, Rail: FootRail, MinCount: 1}, {Phase: phase, MinCount: 2}}}
		expected := "The cue ball did not meet the foot cushion" + suffix + ". The cue ball met no cushion" + suffix + ", and must meet 2 cushions or more."
		if actual := exercise.ScoreAttempt(result).Faults.String(); actual != expected {
			t.Errorf("got %q, expected %q", actual, expected)
		}
	}
}
