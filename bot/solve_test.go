package bot_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/bot"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

func ExamplePosition_Solve() {
	table, _ := physics.StandardTable("pool-9ft")
	balls := []physics.Ball{table.Rest(1.9, 0.7), table.Rest(2.25, 0.3)}
	position, _ := bot.InLayout(table, balls, 0, []int{1})
	plans, _ := position.Solve(context.Background(), bot.Query{Noise: analysis.TournamentNoise(), Budget: 2000})
	fmt.Printf("%s into %s, %.1f", plans[0].Kind, plans[0].Pocket, plans[0].Pot)
	// Output: direct into foot-right, 1.0
}

func TestSolveFindsEachKindOfShot(t *testing.T) {
	for _, c := range []struct {
		kind          bot.Kind
		targetIndices []int
		balls         [][2]float64
	}{
		{bot.Bank, []int{1}, [][2]float64{{0.9, 0.6}, {1.0, 1.0}}},
		{bot.Kick, []int{1}, [][2]float64{{1.2, 0.5}, {2.48, 0.06}, {1.5, 0.4}}},
		{bot.Combination, []int{1, 2}, [][2]float64{{1.7, 0.8}, {2.1, 0.42}, {2.4, 0.13}}},
		{bot.Carom, []int{1}, [][2]float64{{2.0, 0.2}, {2.25, 0.19}, {2.42, 0.2}}},
	} {
		plans := mustSucceed(createLayoutPosition(c.targetIndices, c.balls...).Solve(t.Context(), bot.Query{Noise: analysis.TournamentNoise(), Budget: 8000, MaxPots: 6, SampleCount: 300}))
		if !slices.ContainsFunc(plans, func(p bot.Plan) bool { return p.Kind == c.kind && p.Keep > 0.6 }) {
			t.Errorf("no good %s among %+v", c.kind, plans)
		}
		if !slices.IsSortedFunc(plans, func(a, b bot.Plan) int { return int(1000 * (b.Keep - a.Keep)) }) {
			t.Errorf("plans are not sorted by Keep: %+v", plans)
		}
	}
}

// The replays sample their own noise, independently of analysis.Noise.
func TestSolveOddsMatchIndependentReplays(t *testing.T) {
	const replayCount = 1500
	table := mustSucceed(physics.StandardTable(physics.DefaultTable))
	sim, random := physics.NewSimulator(table), rand.New(rand.NewPCG(1, 2))
	hardShotCount := 0
	for seed := range uint64(5) {
		var balls []physics.Ball
		for len(balls) < 6 {
			balls = append(balls, table.Rest(random.Float64()*table.Length, random.Float64()*table.Width))
			if table.Check(balls) != nil {
				balls = balls[:len(balls)-1]
			}
		}
		position := mustSucceed(bot.InLayout(table, balls, 0, []int{1, 2}))
		for _, plan := range mustSucceed(position.Solve(t.Context(), bot.Query{Noise: analysis.TournamentNoise(), Seed: seed, Budget: 4000, MaxPots: 4, SampleCount: 2000})) {
			if !table.Clears(balls, 0, plan.Shot) {
				t.Errorf("the cue is obstructed for %+v", plan)
			}
			var potCount, scratchCount float64
			for range replayCount {
				shot := plan.Shot
				shot.Aim += 0.125 * random.NormFloat64()
				shot.Elevation = max(shot.Elevation+0.1*random.NormFloat64(), 0)
				shot.Speed += 0.075 * random.NormFloat64()
				shot.Side += 0.0005 / table.BallRadius * random.NormFloat64()
				shot.Top += 0.0005 / table.BallRadius * random.NormFloat64()
				result, err := sim.Strike(balls, 0, shot, physics.Positions)
				if err != nil {
					continue
				}
				if b := result.Balls[plan.Ball]; b.State == physics.Pocketed && b.Pocket == plan.Pocket {
					potCount++
				}
				if result.Balls[0].State != physics.OnTable {
					scratchCount++
				}
			}
			if math.Abs(potCount/replayCount-plan.Pot) > 0.05 || math.Abs(scratchCount/replayCount-plan.Scratch) > 0.05 {
				t.Errorf("%+v potted %.3f and scratched %.3f", plan, potCount/replayCount, scratchCount/replayCount)
			}
			if plan.Pot < 0.8 {
				hardShotCount++
			}
		}
	}
	if hardShotCount < 5 {
		t.Errorf("only %d shots were hard enough to test the odds", hardShotCount)
	}
}

func TestAssessDistinguishesPotScratchAndFoul(t *testing.T) {
	// The cue ball and ball 1 are in line with the side pocket, and ball 2 is not on.
	position := createLayoutPosition([]int{1}, [2]float64{1.27, 0.5}, [2]float64{1.27, 0.15}, [2]float64{1.8, 0.5})
	for name, c := range map[string]struct {
		shot     physics.Shot
		expected [4]float64
	}{
		"a stop shot":    {physics.Shot{Speed: 2, Aim: -90, Top: -0.2}, [4]float64{1, 0, 0, 1}},
		"following in":   {physics.Shot{Speed: 2, Aim: -90, Top: 0.4}, [4]float64{1, 1, 1, 0}},
		"the wrong ball": {physics.Shot{Speed: 1}, [4]float64{0, 0, 1, 0}},
		"no rail":        {physics.Shot{Speed: 0.27, Aim: -90}, [4]float64{0, 0, 1, 0}},
	} {
		o := position.Assess(bot.Stroke{Shot: c.shot, Ball: 1, Pocket: physics.SideRight}, analysis.Noise{}, 1, 0)
		if actual := [4]float64{o.Pot, o.Scratch, o.Foul, o.Keep}; actual != c.expected {
			t.Errorf("%s: got Pot, Scratch, Foul and Keep %v, expected %v", name, actual, c.expected)
		}
	}
}

func TestSolveInAGameListsASafetyThatDoesNotPot(t *testing.T) {
	ref := createReferee(rules.NineBall)
	s := createState(t, ref, ballPositions{rules.Cue: {2.0, 0.5}, 1: {2.46, 0.08}, 9: {2.3, 1.0}})
	plans := mustSucceed(bot.InGame(ref, s).Solve(t.Context(), bot.Query{Noise: analysis.TournamentNoise(), Budget: 4000, MaxPots: 2, SampleCount: 200}))
	safetyIndex := slices.IndexFunc(plans, func(p bot.Plan) bool { return p.Kind == bot.Safety })
	if safetyIndex < 1 || plans[safetyIndex].Keep > 0.5 || plans[0].Keep < 0.95 {
		t.Errorf("got %+v, expected a pot first, then a safety with Keep at most 0.5", plans)
	}
}

func TestSolveNamesEachPotAsItPlaysAndListsItOnce(t *testing.T) {
	table := mustSucceed(physics.StandardTable(physics.DefaultTable))
	// The object ball is so near the rail that a bank off it into the corner is a direct pot.
	for _, y := range []float64{1.19, 1.21, 1.23} {
		balls := []physics.Ball{table.Rest(1.2, 1), table.Rest(2.1, y)}
		sim, isListed := analysis.NewLayoutSimulator(table, balls, 0), map[analysis.Pot]bool{}
		query := bot.Query{Noise: analysis.TournamentNoise(), Budget: 4000, MaxPots: 6, SampleCount: 50}
		for _, plan := range mustSucceed(mustSucceed(bot.InLayout(table, balls, 0, []int{1})).Solve(t.Context(), query)) {
			summary := analysis.SummarizeShot(sim.PlayShot(plan.Shot, physics.Events), 0)
			pot, ok := summary.FindPot(table, 1)
			if !ok || plan.Kind != bot.Kind(pot.ClassifyRoute()) || isListed[pot] {
				t.Errorf("y = %v: the %s plan plays as %+v, expected a new pot of that kind", y, plan.Kind, pot)
			}
			isListed[pot] = true
		}
	}
}
