package study

import (
	"cmp"
	"context"
	"errors"
	"math"
	"reflect"
	"testing"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/bot"
	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

func mustBuildLayout(t testing.TB, spec physics.Spec, setup Setup) *Layout {
	t.Helper()
	l, err := NewLayout(spec, setup)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func simulateShot(l *Layout, shot physics.Shot) *physics.Result {
	return analysis.NewLayoutSimulator(l.Table, l.StartBalls, 0).PlayShot(shot, physics.Positions)
}

func createDefaultLayout(t testing.TB, table string) (*Layout, physics.Shot) {
	t.Helper()
	spec, _ := physics.Standard(table)
	setup, err := CreateDefaultSetup(spec)
	if err != nil {
		t.Fatal(err)
	}
	return mustBuildLayout(t, spec, setup), physics.Shot(*setup.Shot)
}

func TestFindAimWindowBoundsThePottingAims(t *testing.T) {
	for _, table := range []string{"pool-7ft", "pool-9ft", "snooker"} {
		l, shot := createDefaultLayout(t, table)
		w, err := l.FindAimWindow(t.Context(), shot)
		if w == nil || err != nil || w.Ball != l.IDs[1] || w.Pocket != physics.FootLeft {
			t.Fatalf("%s: %+v, %v", table, w, err)
		}
		for fraction := -0.1; fraction < 1.2; fraction += 0.06 {
			shot.Aim = w.From + fraction*(w.To-w.From)
			if isPotted := analysis.IsPottedIn(simulateShot(l, shot), 1, w.Pocket); isPotted != (fraction > 0 && fraction < 1) {
				t.Errorf("%s: at fraction %.2f of %+v, got potted = %v", table, fraction, w, isPotted)
			}
		}
		shot.Aim = w.To + 1
		if nearest, _ := l.FindAimWindow(t.Context(), shot); nearest == nil || math.Abs(nearest.From-w.From)+math.Abs(nearest.To-w.To) > 0.02 {
			t.Errorf("%s: from a miss got window %+v, expected %+v", table, nearest, w)
		}
	}
}

func TestFindAimWindowReturnsNilWithoutAPot(t *testing.T) {
	l, shot := createDefaultLayout(t, "carom")
	if w, err := l.FindAimWindow(t.Context(), shot); w != nil || err != nil {
		t.Errorf("got %+v, %v", w, err)
	}
}

func TestSimulateScatterNarrowsAndPotsMoreWithLessNoise(t *testing.T) {
	l, shot := createDefaultLayout(t, "pool-9ft")
	noiseFreePosition := simulateShot(l, shot).Balls[0].Pos.Flat()
	lastSpread, lastPotted := math.Inf(1), 0.0
	for _, noise := range []analysis.Noise{bot.Beginner.Noise(), bot.Club.Noise(), bot.Pro.Noise(), {}} {
		scatters, err := l.SimulateScatter(t.Context(), shot, noise, 1)
		if err != nil || len(scatters) < 2 {
			t.Fatal(scatters, err)
		}
		spread := 0.0
		for _, p := range scatters[0].RestPositions {
			spread += noiseFreePosition.Sub(geom.Vec{X: p[0], Y: p[1]}).Len() / scatterSampleCount
		}
		if potted := scatters[1].PottedFraction; spread >= lastSpread || potted <= lastPotted {
			t.Errorf("%+v: spread %v after %v, potted %v after %v", noise, spread, lastSpread, potted, lastPotted)
		}
		lastSpread, lastPotted = spread, scatters[1].PottedFraction
	}
	if lastSpread > 0.001 || lastPotted != 1 {
		t.Errorf("without noise the spread is %v and the pot %v", lastSpread, lastPotted)
	}
}

func TestComputePositionMapStrokesPotAndStopInTheirCells(t *testing.T) {
	l, shot := createDefaultLayout(t, "pool-9ft")
	w, _ := l.FindAimWindow(t.Context(), shot)
	positionMap, err := l.ComputePositionMap(t.Context(), shot, w, bot.Club.Noise(), 1)
	if cellCount := l.Table.Length * l.Table.Width / (positionMap.CellSize * positionMap.CellSize); err != nil || float64(len(positionMap.Cells)) < cellCount/2 {
		t.Fatalf("%d of %.0f squares, %v", len(positionMap.Cells), cellCount, err)
	}
	for _, cell := range positionMap.Cells {
		result := simulateShot(l, cell.Shot)
		if end := result.Balls[0].Pos; !analysis.IsPottedIn(result, 1, w.Pocket) || max(math.Abs(end.X-cell.X), math.Abs(end.Y-cell.Y)) > positionMap.CellSize/2 {
			t.Errorf("%+v ends at %v", cell, end)
		}
	}
}

func TestFindBestShotsSucceedsOnEveryKindOfTable(t *testing.T) {
	for table, expected := range map[string]bot.Kind{"pool-8ft": bot.Pot, "snooker": bot.Pot, "carom": bot.CaromPoint} {
		l, _ := createDefaultLayout(t, table)
		plans, err := l.FindBestShots(t.Context(), bot.Pro.Noise(), 1)
		if err != nil || len(plans) == 0 || plans[0].Kind != expected || plans[0].Pot < 0.2 {
			t.Errorf("%s: %+v, %v", table, plans, err)
		}
	}
}

func TestStudiesStopWhenCancelledOrOverBudget(t *testing.T) {
	l, shot := createDefaultLayout(t, "carom")
	cancelledCtx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := l.SimulateScatter(cancelledCtx, shot, bot.Club.Noise(), 1); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled context: got %v, expected context.Canceled", err)
	}
	spec := l.Table.Spec
	p := &spec.Params
	p.RollFriction, p.SlideFriction, p.CushionFriction, p.CushionRestitution = physics.Constant(1e-9), 1e-9, 0, physics.Constant(1)
	p.BallRestitution, p.BallFriction, spec.NoseHeight = 1, physics.Constant(0), spec.BallRadius
	if _, err := mustBuildLayout(t, spec, l.Setup).FindBestShots(t.Context(), bot.Club.Noise(), 1); !errors.Is(err, ErrTooLong) {
		t.Errorf("frictionless table: got %v, expected ErrTooLong", err)
	}
}

func TestPlaceBallFindsANearbyFreePosition(t *testing.T) {
	for _, table := range []string{"pool-7ft", "snooker", "carom"} {
		spec, _ := physics.Standard(table)
		racked, err := CreateRackedSetup(spec, rules.ListPracticeGames(spec.GetKind())[0], 1)
		if err != nil {
			t.Fatal(err)
		}
		for i := range 41 * 21 {
			requested := Ball{ID: racked.Balls[0].ID, X: spec.Length * float64(i%41) / 40, Y: spec.Width * float64(i/41) / 20}
			racked.Balls[0] = requested
			settled := racked
			if err := settled.PlaceBall(spec, requested.ID); err != nil {
				t.Fatal(err)
			}
			end := mustBuildLayout(t, spec, settled).Balls[0]
			if math.Hypot(end.X-requested.X, end.Y-requested.Y) > 6*spec.BallRadius || !reflect.DeepEqual(settled.Balls[1:], racked.Balls[1:]) {
				t.Fatalf("%s: %v settled at %v, or moved another", table, requested, end)
			}
		}
	}
}

func TestFreezeBallAddsOneContactPerCall(t *testing.T) {
	spec, _ := physics.Standard("pool-9ft")
	r := spec.BallRadius
	setup := Setup{Balls: []Ball{{ID: "cue", X: 0.5, Y: r}, {ID: "1", X: 0.8, Y: 0.1}}}
	for _, expected := range []Ball{{ID: "1", X: 0.8, Y: r}, {ID: "1", X: 0.5 + 2*r, Y: r}} {
		if err := setup.FreezeBall(spec, "1"); err != nil {
			t.Fatal(err)
		}
		if actual := mustBuildLayout(t, spec, setup).Balls[1]; math.Hypot(actual.X-expected.X, actual.Y-expected.Y) > 1e-9 {
			t.Errorf("frozen at %v, expected %v", actual, expected)
		}
	}
	if err := setup.FreezeBall(spec, "1"); err == nil {
		t.Error("freezing to a third obstacle succeeded, expected an error")
	}
}

func TestApplyTableSettingAcceptsTheFullRangeWithARack(t *testing.T) {
	for _, table := range physics.TableNames() {
		spec, _ := physics.Standard(table)
		racked, _ := CreateRackedSetup(spec, rules.ListPracticeGames(spec.GetKind())[0], 1)
		for i, setting := range ListTableSettings(spec) {
			if err := cmp.Or(setting.Label[0].CheckCodes(), setting.Group[0].CheckCodes()); err != nil {
				t.Error(err)
			}
			for _, value := range []float64{setting.Min, setting.Standard, setting.Max} {
				modified, err := ApplyTableSetting(spec, setting.Name, value)
				if err != nil || ListTableSettings(modified)[i].Value != value || value == setting.Standard && modified != spec {
					t.Fatalf("%s: %s at %v gives %+v, %v", table, setting.Name, value, modified, err)
				}
				moved := racked
				if err := moved.MoveToTable(spec, modified); err != nil {
					t.Fatalf("%s: %s at %v: %v", table, setting.Name, value, err)
				}
				mustBuildLayout(t, modified, moved)
			}
		}
	}
}

func BenchmarkStudies(b *testing.B) {
	l, shot := createDefaultLayout(b, "pool-9ft")
	ctx, noise := b.Context(), bot.Club.Noise()
	w, _ := l.FindAimWindow(ctx, shot)
	for name, runStudy := range map[string]func(){
		"cloud":  func() { _, _ = l.SimulateScatter(ctx, shot, noise, 1) },
		"window": func() { _, _ = l.FindAimWindow(ctx, shot) },
		"map":    func() { _, _ = l.ComputePositionMap(ctx, shot, w, noise, 1) },
		"solve":  func() { _, _ = l.FindBestShots(ctx, noise, 1) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				runStudy()
			}
		})
	}
}

func TestCreateSetupFromStateKeepsBallsAndTargets(t *testing.T) {
	table, _ := physics.StandardTable("pool-9ft")
	referee, _ := rules.New(rules.NineBall, table, rules.Options{})
	state := referee.Rack(1, 0)
	state.Balls.PutBall(rules.Cue, rules.Point{X: 0.5, Y: 0.5})
	if l := mustBuildLayout(t, table.Spec, CreateSetupFromState(state)); len(l.Balls) != 10 || l.Balls[0] != (Ball{ID: "cue", X: 0.5, Y: 0.5}) || !reflect.DeepEqual(l.On, []string{"1"}) {
		t.Errorf("got %+v", l.Setup)
	}
}
