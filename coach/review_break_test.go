package coach

import (
	"fmt"
	"strings"
	"testing"

	"github.com/baize-billiards/baize/bot"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

// openingFixture is a racked game before its first stroke.
type openingFixture struct {
	*testing.T
	ref       *rules.Referee
	state     rules.State
	placement *rules.Point
	aim       float64 // degrees, toward the centre of the nearest ball on that is in clear view
}

func createOpening(t *testing.T, game rules.Game, seed uint64) *openingFixture {
	t.Helper()
	o := &openingFixture{T: t, ref: createReferee(t, game)}
	o.state = o.ref.Rack(seed, 0)
	o.placement = o.ref.Prompt(o.state).DefaultPlacement
	balls, striker := o.ref.AppendPhysicsBalls(nil, o.state, o.placement), o.state.GetStrikerBall().GetIndex()
	minDistance := 10.0
	for ball := range o.state.GetTargets().All() {
		offset := balls[ball.GetIndex()].Pos.Sub(balls[striker].Pos)
		hit := o.ref.Table().Cast(balls, striker, balls[striker].Pos, offset.Unit())
		if hit.Kind == physics.BallHit && hit.Index == ball.GetIndex() && offset.Len() < minDistance {
			minDistance, o.aim = offset.Len(), offset.Heading()
		}
	}
	return o
}

func (o *openingFixture) playMove(move rules.Move) rules.MoveResult {
	o.Helper()
	outcome, err := o.ref.Play(physics.NewSimulator(o.ref.Table()), o.state, 0, move)
	if err != nil {
		o.Fatal(err)
	}
	return outcome
}

func (o *openingFixture) reviewMove(move rules.Move) *Review {
	o.Helper()
	review, err := ReviewShot(o.Context(), o.ref, Played{Before: o.state, Move: move}, bot.Club.Noise(), 1)
	if err != nil {
		o.Fatal(err)
	}
	return review
}

// checkPlan verifies with the referee that a recommended break is legal, and that the power bar reaches its speed.
func (o *openingFixture) checkPlan(plan bot.Plan) {
	o.Helper()
	outcome := o.playMove(bot.InGame(o.ref, o.state).CreateMove(plan.Stroke))
	next := &outcome.State
	if outcome.Ruling.Foul != rules.NoFoul || outcome.Ruling.WasReracked || next.Winner == 1 || next.Choices != 0 && next.Turn == 1 || plan.Shot.Speed > 8.5 {
		o.Errorf("the recommended break %+v is ruled: %s", plan.Shot, outcome.Ruling.Reason())
	}
}

func formatReview(r *Review) string {
	return fmt.Sprintf("%s: %s %+v %s", r.Grade, r.Summary, r.Faults, r.Advice)
}

func hasFaultGrade(r *Review) bool {
	return r.Grade == GradeSlip || r.Grade == GradeMistake || r.Grade == GradeBlunder
}

func TestReviewShotNamesTheFaultOfAFailedBreakAndShowsABetterOne(t *testing.T) {
	for _, game := range rules.ListGames() {
		t.Run(game.String(), func(t *testing.T) {
			t.Parallel()
			o := createOpening(t, game, 3)
			for _, c := range []struct {
				speed, turn float64
				expected    Fault
			}{{1, 120, OffLine}, {5, -90, OffLine}, {0.3, 0, TooSoft}} {
				r := o.reviewMove(rules.Move{Shot: &physics.Shot{Speed: c.speed, Aim: o.aim + c.turn}, Lift: true, Place: o.placement})
				if !hasFaultGrade(r) || r.Faults[0].Fault != c.expected || r.Better == nil {
					t.Errorf("%v m/s, %v° off: expected %s and a better break, got %s", c.speed, c.turn, c.expected, formatReview(r))
					continue
				}
				if strings.Contains(r.Faults[0].Text.String(), "that shot") {
					t.Errorf("%v° off: %q refers to a shot that the review has not named", c.turn, r.Faults[0].Text)
				}
				if o.checkPlan(r.Better.Plan); r.Corrected != nil {
					o.checkPlan(r.Corrected.Plan)
				}
			}
		})
	}
}

func TestReviewShotReportsABreakScratchUnlessItIsRare(t *testing.T) {
	for _, game := range listPocketGames() {
		t.Run(game.String(), func(t *testing.T) {
			t.Parallel()
			o, scratchCount := createOpening(t, game, 1), 0
			for aimOffsetDegrees := -1.5; aimOffsetDegrees < 1.5 && scratchCount == 0; aimOffsetDegrees += 0.037 {
				move := rules.Move{Shot: &physics.Shot{Speed: 6, Aim: o.aim + aimOffsetDegrees}, Lift: true, Place: o.placement}
				if o.playMove(move).Ruling.Foul != rules.Scratch {
					continue
				}
				scratchCount++
				r := o.reviewMove(move)
				if isUnlucky := r.Grade == GradeFairTry && r.Played.Foul < 0.4; !isUnlucky && (!hasFaultGrade(r) || r.Better == nil) || strings.Contains(formatReview(r), "Too soft") {
					t.Errorf("%.2f° off, fouling %.2f of the time: %s", aimOffsetDegrees, r.Played.Foul, formatReview(r))
				}
			}
			if scratchCount == 0 {
				t.Error("no break scratched")
			}
		})
	}
}

func TestHintsAlwaysOfferALegalBreakThatReviewAccepts(t *testing.T) {
	for _, game := range rules.ListGames() {
		t.Run(game.String(), func(t *testing.T) {
			t.Parallel()
			for _, seed := range []uint64{4, 5} {
				o := createOpening(t, game, seed)
				plans, err := Hints(t.Context(), o.ref, o.state, bot.Club.Noise(), seed)
				if err != nil || len(plans) == 0 {
					t.Errorf("seed %d: got no hint, %v", seed, err)
					continue
				}
				if o.checkPlan(plans[0]); seed > 4 {
					continue
				}
				if r := o.reviewMove(bot.InGame(o.ref, o.state).CreateMove(plans[0].Stroke)); r.Grade != GradeBest && r.Grade != GradeGood {
					t.Errorf("the hinted break is reviewed as %s", formatReview(r))
				}
			}
		})
	}
}

func TestReviewShotDoesNotReportABreaksHarmlessSpin(t *testing.T) {
	o := createOpening(t, rules.NineBall, 3)
	r := o.reviewMove(rules.Move{Shot: &physics.Shot{Speed: 1, Aim: o.aim + 77, Top: 0.2}, Lift: true, Place: o.placement})
	if len(r.Faults) != 2 || r.Faults[0].Fault != OffLine || r.Faults[1].Fault != TooSoft {
		t.Errorf("expected the aim and then the speed, got %s", formatReview(r))
	}
}
