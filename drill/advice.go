package drill

import (
	"context"
	"math"
	"reflect"
	"slices"
	"sync"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/physics"
)

// FindTarget returns the id of the ball at which the initial aim points: Goal.Hit, else the first ball that the drill's stroke hits, else
// the first that the goal names. It is empty if there is none.
func (ex Exercise) FindTarget() string {
	goal := &ex.Drill.Goal
	if goal.Hit != "" {
		return goal.Hit
	}
	goalIDs := slices.Concat(goal.listPottedIDs(), goal.Touch, goal.Safety)
	if goal.Zone != nil && ex.findIndexOrCueBall(goal.Zone.Ball) > 0 {
		goalIDs = append(goalIDs, goal.Zone.Ball)
	}
	if ex.Shot != nil {
		if result := ex.NewSimulator(context.Background()).PlayShot(physics.Shot(*ex.Shot), physics.Paths); result != nil {
			// A stroke that fails the drill may be aimed anywhere, so it counts only if it hits a ball of the goal.
			if ballIndex := analysis.SummarizeShot(result, 0).FirstHit.BallIndex; ballIndex != analysis.NoBall && (slices.Contains(goalIDs, ex.IDs[ballIndex]) || ex.ScoreAttempt(result).Points > 0) {
				return ex.IDs[ballIndex]
			}
		}
	}
	if len(goalIDs) == 0 {
		return ""
	}
	return goalIDs[0]
}

// SuggestAimCorrection returns a sentence on how to change attempt's aim to make the drill's first pot by the same route as the drill's
// reference stroke. The suggested aim is verified by simulation. The result is empty if attempt made that pot, if no aim makes it with
// attempt's speed and spin, or if the correction would lead away from the reference's line.
func (ex Exercise) SuggestAimCorrection(ctx context.Context, attempt physics.Shot) locale.Text {
	if len(ex.Drill.Goal.Pots) == 0 {
		return nil
	}
	sim := ex.NewSimulator(ctx)
	reference, expected, found := ex.findReferencePot(sim)
	if !found {
		return nil
	}
	followsRoute := func(result *physics.Result) bool {
		pot, ok := ex.findGoalPot(result)
		return ok && pot == expected
	}
	isPot := func(shot physics.Shot) bool { return followsRoute(sim.PlayShot(shot, physics.Events)) }
	if isPot(attempt) {
		return nil
	}
	// The search starts on the reference's line, allowing for squirt, because pots near a wrong aim are flukes.
	toReference := math.Remainder(analysis.ComputeLaunchHeading(ex.Table, reference)-analysis.ComputeLaunchHeading(ex.Table, attempt), 360)
	aimed, found := sim.FindNearestAim(analysis.RotateAim(attempt, toReference), followsRoute)
	if !found {
		return nil
	}
	rotation := analysis.FindAimInterval(aimed, isPot).ComputeCentre() - attempt.Aim
	if rotation*toReference < 0 && !isPot(analysis.RotateAim(reference, -toReference)) {
		return nil // The rotation would only compensate for the wrong speed or spin.
	}
	for i, angleCode := range []string{"drill.advice.degrees_tenths", "drill.advice.degrees_hundredths"} {
		scale := math.Pow10(1 + i)
		rounded := math.Round(rotation*scale) / scale
		result := sim.PlayShot(analysis.RotateAim(attempt, rounded), physics.Paths)
		if !followsRoute(result) {
			continue
		}
		angle, side := locale.NewMessage(angleCode, "degrees", math.Abs(rounded)), "right"
		if rounded > 0 {
			side = "left"
		}
		if ex.ScoreAttempt(result).Points == 0 {
			return locale.NewText("drill.advice.pot."+side, "ball", ex.DescribeBall(ex.Drill.Goal.Pots[0].Ball), "angle", angle)
		}
		return locale.NewText("drill.advice.pass."+side, "angle", angle)
	}
	return nil
}

// listBuiltInDrills caches ListLessons for lookups that do not modify the lessons.
var listBuiltInDrills = sync.OnceValue(ListLessons)

// findReferenceStroke returns the stroke of the built-in lesson with ex's balls and drill, or else ex.Shot. In a request to score an
// attempt, ex.Shot is the attempt.
func (ex Exercise) findReferenceStroke() *analysis.ShotParameters {
	for _, lesson := range listBuiltInDrills() {
		if slices.Equal(lesson.Balls, ex.Balls) && reflect.DeepEqual(lesson.Drill, ex.Drill) {
			return lesson.Shot
		}
	}
	return ex.Shot
}

// findReferencePot returns the drill's reference stroke and its pot. If that stroke is missing or does not make the goal's first pot, it
// substitutes a direct pot, unless the goal requires a bank or a kick. ok is false if there is neither.
func (ex Exercise) findReferencePot(sim *analysis.LayoutSimulator) (shot physics.Shot, pot analysis.Pot, ok bool) {
	if reference := ex.findReferenceStroke(); reference != nil {
		if pot, ok = ex.findGoalPot(sim.PlayShot(physics.Shot(*reference), physics.Events)); ok {
			return physics.Shot(*reference), pot, true
		}
	}
	ballID := ex.Drill.Goal.Pots[0].Ball
	if slices.ContainsFunc(ex.Drill.Goal.Cushions, func(c CushionRequirement) bool { return c.MinCount > 0 && (c.Ball == ballID || c.Phase == BeforeHit) }) {
		return shot, pot, false
	}
	const defaultSpeed = 2 // m/s of the stick
	shot = physics.Shot{Speed: defaultSpeed, Aim: ex.StartBalls[ex.FindBallIndex(ballID)].Pos.Sub(ex.StartBalls[0].Pos).Heading()}
	shot, ok = sim.FindNearestAim(shot, func(result *physics.Result) (isPotted bool) {
		pot, isPotted = ex.findGoalPot(result)
		return isPotted && pot.ClassifyRoute() == analysis.Direct
	})
	return shot, pot, ok
}

// findGoalPot returns the route of the goal's first pot. ok is false if result is nil, the pot was not made, or the wrong ball was hit first.
func (ex Exercise) findGoalPot(result *physics.Result) (pot analysis.Pot, ok bool) {
	if result == nil {
		return pot, false
	}
	goal, summary := &ex.Drill.Goal, analysis.SummarizeShot(result, 0)
	pot, ok = summary.FindPot(ex.Table, ex.FindBallIndex(goal.Pots[0].Ball))
	isInPocket := goal.Pots[0].Pocket == nil || pot.Pocket == *goal.Pots[0].Pocket
	return pot, ok && isInPocket && (goal.Hit == "" || pot.FirstHitIndex == ex.FindBallIndex(goal.Hit))
}
