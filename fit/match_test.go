package fit

import (
	"errors"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/physics"
)

func computeTypicalAnswers(table *physics.Table) map[string]float64 {
	answers := map[string]float64{}
	for _, shot := range BuildHomeShots(table) {
		for _, q := range shot.Questions {
			answers[q.ID] = q.Predicted
		}
	}
	return answers
}

func TestMatchTableReproducesStandardTables(t *testing.T) {
	for _, name := range physics.TableNames() {
		table := newModifiedTable(t, name, func(*physics.Params) {})
		spec, err := MatchTable(table, computeTypicalAnswers(table))
		if err != nil || math.Abs(spec.Params.RollFriction.Slow/table.Params.RollFriction.Slow-1) > 0.001 {
			t.Errorf("%s, %v: %+v, %v", name, computeTypicalAnswers(table), spec.Params, err)
		}
	}
}

func TestMatchTableRecoversSlowClothAndLowRestitution(t *testing.T) {
	trueTable := newModifiedTable(t, "pool-8ft", func(p *physics.Params) {
		p.RollFriction, p.SlideFriction, p.CushionRestitution.Slow, p.CushionFriction = physics.Constant(0.015), 0.24, 0.75, 0.17
	})
	spec, err := MatchTable(newModifiedTable(t, "pool-8ft", func(*physics.Params) {}), computeTypicalAnswers(trueTable))
	if err != nil {
		t.Fatal(err)
	}
	actual := spec.Params
	expectNear(t, "rolling resistance", actual.RollFriction.Slow, 0.015, 0.001)
	expectNear(t, "sliding friction", actual.SlideFriction, 0.24, 0.025)
	expectNear(t, "cushion restitution", actual.CushionRestitution.Slow, 0.75, 0.05)
	expectNear(t, "cushion friction", actual.CushionFriction, 0.17, 0.035)
}

func TestMatchTableRejectsInvalidAnswers(t *testing.T) {
	table := newModifiedTable(t, "pool-9ft", func(*physics.Params) {})
	for expected, modify := range map[string]func(map[string]float64){
		"until the ball stops": func(a map[string]float64) { delete(a, "lag_back") },
		"from 4 to 7.5":        func(a map[string]float64) { a["bank_return"] = 40 },
		"no question":          func(a map[string]float64) { a["jump"] = 1 },
		"no real table":        func(a map[string]float64) { a["lag_out"], a["lag_back"] = 8, 2 },
	} {
		answers := computeTypicalAnswers(table)
		modify(answers)
		if _, err := MatchTable(table, answers); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("got %v, expected %q", err, expected)
		}
	}
}

// createAnswers assigns values to the questions in the order in which the dialog asks them.
func createAnswers(values ...float64) map[string]float64 {
	answers := map[string]float64{}
	for i, id := range []string{"lag_out", "lag_back", "lag_stop", "bank_return", "draw_object", "draw_back"}[:len(values)] {
		answers[id] = values[i]
	}
	return answers
}

func TestMatchTableNamesTheAnswerThatDoesNotFit(t *testing.T) {
	table := newModifiedTable(t, "pool-9ft", func(*physics.Params) {})
	typical := computeTypicalAnswers(table)
	lag := []float64{typical["lag_out"], typical["lag_back"], typical["lag_stop"]}
	for _, c := range []struct {
		answers  map[string]float64
		expected string
	}{
		{createAnswers(2, 5, 7), "A timed lag"},
		{createAnswers(0.5, 20, 2), "A timed lag"},
		{createAnswers(append(lag, 7.5)...), "A rolling bank"},
		{createAnswers(append(lag, typical["bank_return"], 7, 0)...), "A straight draw"},
	} {
		if _, err := MatchTable(table, c.answers); err == nil || !strings.Contains(err.Error(), c.expected) {
			t.Errorf("%v: got %v, expected an error that names %q", c.answers, err, c.expected)
		}
	}
}

func TestMatchTableIgnoresTheCurrentClothAndCushions(t *testing.T) {
	standard := newModifiedTable(t, "pool-9ft", func(*physics.Params) {})
	altered := newModifiedTable(t, "pool-9ft", func(p *physics.Params) {
		p.RollFriction, p.SlideFriction, p.SpinDeceleration = physics.Constant(0.02), 0.12, 20
		p.CushionRestitution, p.CushionFriction, p.CushionRollLoss = physics.Constant(0.6), 0.35, 0.1
	})
	for _, answers := range []map[string]float64{createAnswers(1.6, 6, 7, 5.2, 3, 1.8), createAnswers(1.3, 5.5, 6.5)} {
		expected, err := MatchTable(standard, answers)
		if err != nil {
			t.Fatal(err)
		}
		matched, err := physics.NewTable(expected)
		if err != nil {
			t.Fatal(err)
		}
		for name, current := range map[string]*physics.Table{"matched": matched, "altered": altered} {
			if actual, err := MatchTable(current, answers); err != nil || actual != expected {
				t.Errorf("%v on the %s table: got %+v, %v, expected %+v", answers, name, actual.Params, err, expected.Params)
			}
		}
	}
}

func TestMatchTableKeepsTheBallsCueAndPockets(t *testing.T) {
	spec := newModifiedTable(t, "pool-9ft", func(p *physics.Params) { p.EndMass, p.BallRestitution = 0.004, 0.93 }).Spec
	spec.Corner.Mouth -= 0.005
	table, err := physics.NewTable(spec)
	if err != nil {
		t.Fatal(err)
	}
	actual, err := MatchTable(table, createAnswers(1.3, 5.5, 6.5))
	if err != nil || actual.Corner != spec.Corner || actual.Params.EndMass != 0.004 || actual.Params.BallRestitution != 0.93 {
		t.Errorf("got %+v, %v", actual, err)
	}
}

func TestMatchTableSucceedsOnlyIfTheTableReproducesTheAnswers(t *testing.T) {
	random, successCount := rand.New(rand.NewPCG(1, 2)), 0
	const caseCount = 30
	for i := range caseCount {
		table := newModifiedTable(t, physics.TableNames()[i%len(physics.TableNames())], func(*physics.Params) {})
		answers := computeTypicalAnswers(table)
		// The answers that determine speed keep their typical values, so that BuildHomeShots on the result predicts the others.
		for _, id := range []string{"lag_out", "lag_back", "bank_return", "draw_back"} {
			answers[id] *= geom.SampleUniform(random, 0.8, 1.2)
		}
		spec, err := MatchTable(table, answers)
		if err != nil {
			if !strings.Contains(err.Error(), "does not fit") {
				t.Errorf("%s, %v: %v", table.Name, answers, err)
			}
			continue
		}
		successCount++
		matched, err := physics.NewTable(spec)
		if err != nil {
			t.Fatal(err)
		}
		for id, actual := range computeTypicalAnswers(matched) {
			if expected := answers[id]; math.Abs(actual-expected) > max(0.08*expected, 0.1) {
				t.Errorf("%s, %v: %s is %.2f on the matched table", table.Name, answers, id, actual)
			}
		}
		if p := spec.Params; p.CushionRestitution.Slow >= 0.989 || p.SlideFriction >= 0.399 || p.CushionFriction >= 0.399 {
			t.Errorf("%s, %v: a parameter is at its limit in %+v", table.Name, answers, p)
		}
	}
	if successCount < caseCount/4 || successCount == caseCount {
		t.Errorf("%d of %d cases matched, expected both outcomes", successCount, caseCount)
	}
}

func TestMatchTableReportsAShortDrawWithTheTableOfTheOtherAnswers(t *testing.T) {
	table := newModifiedTable(t, "pool-9ft", func(*physics.Params) {})
	expected, err := MatchTable(table, createAnswers(1.3, 5.5, 6.5, 5.2))
	if err != nil {
		t.Fatal(err)
	}
	_, err = MatchTable(table, createAnswers(1.3, 5.5, 6.5, 5.2, 3, 1.5))
	if shortDraw, ok := errors.AsType[*ShortDrawError](err); !ok || shortDraw.Table != expected {
		t.Errorf("got %#v, expected a ShortDrawError with %+v", err, expected.Params)
	}
}
