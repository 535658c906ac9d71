package coach

import (
	"context"
	"errors"
	"reflect"
	"regexp"
	"testing"

	"github.com/baize-billiards/baize/bot"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

func createReferee(t testing.TB, game rules.Game) *rules.Referee {
	t.Helper()
	table, err := physics.StandardTable(game.Table())
	if err != nil {
		t.Fatal(err)
	}
	ref, err := rules.New(game, table, rules.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return ref
}

// botShot is a shot of a game between bots, with the bot's plan.
type botShot struct {
	Played
	plan bot.Plan
}

// generateBotShots plays two bots against each other, reracking as needed, until they have made count shots.
func generateBotShots(t testing.TB, ref *rules.Referee, levels [2]bot.Level, count int, seed uint64) (shots []botShot) {
	t.Helper()
	sim := physics.NewSimulator(ref.Table())
	for s := ref.Rack(seed, 0); len(shots) < count; seed++ {
		if s.IsOver() {
			s = ref.Rack(seed, 0)
		}
		turn, err := bot.New(levels[s.Turn]).Play(t.Context(), ref, s, seed)
		if err != nil {
			t.Fatal(err)
		}
		outcome, err := ref.Play(sim, s, s.Turn, turn.Move)
		if err != nil {
			t.Fatal(err)
		}
		if turn.Move.Shot != nil {
			shots = append(shots, botShot{Played{Before: s, Move: turn.Move, After: &outcome.State}, turn.Plan})
		}
		s = outcome.State
	}
	return shots
}

func TestReviewShotIsConsistentAndWellFormedInBotGames(t *testing.T) {
	sentencesPattern := regexp.MustCompile(`^([A-Z][^.]*(\.\d[^.]*)*\.( |$))+$`)
	malformedPattern := regexp.MustCompile(`(?i)%!|NaN|Inf\b|  |\byour?\b|the the`)
	for _, game := range rules.ListGames() {
		t.Run(game.String(), func(t *testing.T) {
			t.Parallel()
			ref := createReferee(t, game)
			for i, shot := range generateBotShots(t, ref, [2]bot.Level{bot.Beginner, bot.Beginner}, 5, uint64(game)) {
				r, err := ReviewShot(t.Context(), ref, shot.Played, bot.Club.Noise(), 1)
				if err != nil {
					t.Fatal(err)
				}
				text := r.Summary.String()
				for _, f := range r.Faults {
					text += " " + f.Text.String()
				}
				if r.Advice != nil {
					text += " " + r.Advice.String()
				}
				if !sentencesPattern.MatchString(text) || malformedPattern.MatchString(text) {
					t.Errorf("shot %d has malformed text %q", i, text)
				}
				if problem := findReviewInconsistency(ref, shot.Played, r); problem != "" {
					t.Errorf("shot %d: %s. %s: %s", i, problem, r.Grade, text)
				}
			}
		})
	}
}

// findReviewInconsistency checks r against the referee and against itself. It returns the first problem, or "".
func findReviewInconsistency(ref *rules.Referee, shot Played, r *Review) string {
	player := shot.Before.Turn
	for _, plan := range []*TitledPlan{r.Corrected, r.Better} {
		if plan == nil {
			continue
		}
		outcome, err := ref.Play(physics.NewSimulator(ref.Table()), shot.Before, player, bot.InGame(ref, shot.Before).CreateMove(plan.Stroke))
		if err != nil || outcome.Ruling.Foul != rules.NoFoul || plan.Ball != bot.NoBall && !outcome.Ruling.Potted.HasBall(shot.Before.Balls[plan.Ball].ID) {
			return plan.Title.String() + " does not work"
		}
	}
	switch isFaultGrade := r.Grade == GradeSlip || r.Grade == GradeMistake || r.Grade == GradeBlunder; {
	case isFaultGrade != (len(r.Faults) > 0) && r.Grade != GradeFairTry && r.Grade != GradeLucky:
		return "the grade does not match the faults"
	case r.Cost != max(r.Best-r.After, 0):
		return "the cost is not the chance of winning that was lost"
	case isFaultGrade && shot.After.Winner == player:
		return "a winning shot is blamed"
	case isFaultGrade && r.Corrected == nil && r.Better == nil && r.Faults[0].Fault != WrongBall:
		return "a shot is blamed with nothing better to show"
	case r.Better != nil && r.Better.Value <= r.Played.Value:
		return "the better shot is no better"
	}
	return ""
}

func TestInferIntentMatchesMostBotPlans(t *testing.T) {
	ref, correctCount, potCount := createReferee(t, rules.Casual), 0, 0
	for _, shot := range generateBotShots(t, ref, [2]bot.Level{bot.Beginner, bot.Beginner}, 60, 1) {
		if shot.plan.Ball != bot.NoBall {
			potCount++
			if inferred := newStrokeSimulator(ref, shot.Before, bot.Club.Noise(), 0).inferIntent(bot.StrokeOf(shot.Move)); inferred.Ball.GetIndex() == shot.plan.Ball && inferred.Pocket == shot.plan.Pocket {
				correctCount++
			}
		}
	}
	if potCount < 40 || correctCount < potCount*9/10 {
		t.Errorf("%d of %d intended pots were inferred, expected at least 90%% of at least 40", correctCount, potCount)
	}
}

func TestReviewShotIsDeterministicAndCancellable(t *testing.T) {
	ref := createReferee(t, rules.NineBall)
	shot := generateBotShots(t, ref, [2]bot.Level{bot.Direct, bot.Direct}, 2, 1)[1].Played
	first, _ := ReviewShot(t.Context(), ref, shot, bot.Pro.Noise(), 7)
	if second, err := ReviewShot(t.Context(), ref, shot, bot.Pro.Noise(), 7); err != nil || !reflect.DeepEqual(first, second) {
		t.Errorf("got %+v, %v, expected %+v", second, err, first)
	}
	cancelledCtx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := ReviewShot(cancelledCtx, ref, shot, bot.Pro.Noise(), 7); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, expected context.Canceled", err)
	}
}

// BenchmarkReview reviews the first 30 shots between a beginner and a club player, on one core.
func BenchmarkReview(b *testing.B) {
	for _, game := range rules.ListGames() {
		b.Run(game.String(), func(b *testing.B) {
			ref := createReferee(b, game)
			shots := generateBotShots(b, ref, [2]bot.Level{bot.Beginner, bot.Club}, 30, 1)
			var maxSeconds float64
			for b.Loop() {
				for i, shot := range shots {
					startTime := b.Elapsed()
					if _, err := ReviewShot(b.Context(), ref, shot.Played, bot.Club.Noise(), uint64(i)); err != nil {
						b.Fatal(err)
					}
					maxSeconds = max(maxSeconds, (b.Elapsed() - startTime).Seconds())
				}
			}
			b.ReportMetric(maxSeconds, "s/slowest-shot")
		})
	}
}
