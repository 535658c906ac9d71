package rules

import (
	"encoding/json/v2"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/baize-billiards/baize/physics"
)

func pickRandom[T any](random *rand.Rand, items []T) T { return items[random.IntN(len(items))] }

// generateRandomMove returns a random move that the prompt allows. Shots aim near a target, and one in eight has an extreme speed and
// elevation.
func generateRandomMove(random *rand.Rand, referee *Referee, state State) Move {
	prompt := referee.Prompt(state)
	switch {
	case random.IntN(100) == 0:
		return Move{Timeout: true}
	case len(prompt.Choices) > 0:
		return Move{Choose: pickRandom(random, prompt.Choices).ID}
	case prompt.SpotLabel.String() != "" && random.IntN(2) == 0:
		return Move{Spot: true}
	}
	move, target, origin := Move{Lift: true}, pickRandom(random, slices.Collect(prompt.Targets.All())), state.Balls.GetBall(prompt.Striker).Point
	if move.Place = prompt.DefaultPlacement; prompt.DefaultPlacement != nil {
		if random.IntN(4) > 0 {
			*move.Place = referee.FindNearestPlacement(state, Point{X: referee.table.Length * random.Float64(), Y: referee.table.Width * random.Float64()})
		}
		origin = *move.Place
	}
	move.Push, move.Safety = prompt.CanPushOut && random.IntN(2) == 0, prompt.CanPlaySafety && random.IntN(8) == 0
	if prompt.Call == Required && !move.Safety {
		move.Call = Call{target, physics.PocketID(random.IntN(6))}
	}
	if prompt.Nomination == Required || prompt.Nomination == Optional && random.IntN(2) == 0 {
		target = pickRandom(random, slices.Collect(prompt.Nominees.All()))
		move.Nominate = target
	}
	move.Shot = &physics.Shot{
		Speed: 0.2 + 6*random.Float64(), Aim: computeAim(origin, state.Balls.GetBall(target).Point) + random.NormFloat64(),
		Side: 0.6*random.Float64() - 0.3, Top: 0.6*random.Float64() - 0.3,
	}
	if random.IntN(8) == 0 {
		move.Shot.Speed, move.Shot.Elevation = 0.1+12*random.Float64(), 50*random.Float64()
	}
	return move
}

// playRandomMoves plays shotCount random shots over consecutive games, and calls visit for each move. It fails the test on any error other
// than missing cue clearance.
func playRandomMoves(tb testing.TB, referee *Referee, shotCount int, visit func(before State, move Move, result MoveResult)) {
	tb.Helper()
	random, sim := rand.New(rand.NewPCG(uint64(referee.game), 7)), physics.NewSimulator(referee.table)
	state := referee.Rack(0, 0)
	for rejectionCount := 0; shotCount > 0; {
		if state.IsOver() {
			state = referee.Rack(random.Uint64(), state.Winner)
		}
		move := generateRandomMove(random, referee, state)
		result, err := referee.Play(sim, state, state.Turn, move)
		if err != nil {
			if rejectionCount++; !strings.Contains(err.Error(), "no room") || rejectionCount > 200 {
				stored, _ := json.Marshal(state)
				tb.Fatalf("%v\nin %s", err, stored)
			}
			continue
		}
		visit(state, move, result)
		if state, rejectionCount = result.State, 0; move.Shot != nil {
			shotCount--
		}
	}
}

func TestRandomPlayPreservesStateInvariants(t *testing.T) {
	for _, game := range ListGames() {
		t.Run(game.String(), func(t *testing.T) {
			t.Parallel()
			referee, finishedCount := newTestReferee(t, game, game.Table(), Options{Points: 3}), 0
			playRandomMoves(t, referee, 4000, func(before State, move Move, result MoveResult) {
				checkMoveResult(t, referee, before, move, result)
				if result.State.IsOver() {
					finishedCount++
				}
			})
			if finishedCount < 3 {
				t.Errorf("got %d finished games, expected at least 3", finishedCount)
			}
		})
	}
}

func TestRandomPlayWorksOnOtherTables(t *testing.T) {
	tables := []*physics.Table{newResizedTable(t, "pool-7ft", 1.9812, 0.9906), newResizedTable(t, "snooker", 1.8, 0.9), newResizedTable(t, "pool-9ft", 4.5, 4.5)}
	for _, game := range ListGames() {
		for _, table := range tables {
			referee, err := New(game, table, Options{ThreeBallBreak: true, DrawLots: true})
			if err != nil {
				t.Fatal(err)
			}
			playRandomMoves(t, referee, 300, func(before State, move Move, result MoveResult) { checkMoveResult(t, referee, before, move, result) })
		}
	}
}

// Random play rarely spots a ball in a cluster, so this test clusters the balls around the spots.
func TestSpottingAvoidsOverlapOnCrowdedSpots(t *testing.T) {
	turns := map[Game][]string{
		Casual: {"hit 1", "pot 1", "off 8"}, Bar: {"off 3", "off 2", "off 12"}, EightBall: {"off 8"}, NineBall: {"off 9"},
		Snooker: {"pot black", "pot pink", "off yellow"}, ThreeCushion: {"off red"},
	}
	random := rand.New(rand.NewPCG(2, 2))
	for game, turn := range turns {
		fixture := newRackedFixture(t, game, Options{})
		for range 300 {
			fixture.State = fixture.Rack(0, 0)
			for ball := range fixture.GetObjectBalls().All() {
				spot := pickRandom(random, fixture.GetMarkings().Spots)
				target := Point{X: spot.X + 0.2*random.NormFloat64()*random.Float64(), Y: spot.Y + 0.01*random.NormFloat64()}
				fixture.Balls.PutBall(ball, fixture.findNearestFreePoint(&fixture.Balls, fixture.Balls.GetBallsOnTable()&^ball.ToSet(), fixture.GetPlacementRegion(Anywhere), target))
			}
			if err := fixture.CheckState(fixture.describeTurn(turn...).State); err != nil || fixture.lastRuling.Spotted == 0 {
				t.Fatalf("%s: %v, with %v spotted", game, err, fixture.lastRuling.Spotted)
			}
		}
	}
}

func checkMoveResult(t *testing.T, referee *Referee, before State, move Move, result MoveResult) {
	t.Helper()
	state, report := result.State, result.Ruling.BuildReport()
	stored, err := json.Marshal(state)
	failTest := func(problem any) { t.Fatalf("%v\nafter: %s\nin %s", problem, report.Reason, stored) }
	var loaded State
	if err != nil || json.Unmarshal(stored, &loaded) != nil || loaded != state {
		failTest("the state changed in a JSON round trip")
	}
	// CheckState detects missing, duplicated and overlapping balls, and a player without a target.
	if err := referee.CheckState(state); err != nil {
		failTest(err)
	}
	for _, message := range slices.Concat(report.Messages, report.Cause, referee.Prompt(state).Instruction) {
		if err := message.CheckCodes(); err != nil {
			failTest(err)
		}
	}
	if reason := report.Reason.String(); !strings.HasSuffix(reason, ".") || strings.Contains(reason, "  ") || strings.Contains(reason, " .") {
		failTest("the reason has an empty placeholder or no final full stop")
	}
	if move.Shot == nil || result.Ruling.WasReracked {
		return
	}
	for _, ball := range referee.game.ListBalls() {
		isOnTable, actual := result.Result.Balls[ball.GetIndex()].State == physics.OnTable, state.Balls.GetBall(ball)
		isSpotted := result.Ruling.Spotted.HasBall(ball)
		if ball != before.GetStrikerBall() && (actual.Status == Resting) != (isOnTable || isSpotted) {
			failTest("ball " + ball.String() + " has a status that contradicts the simulation and Ruling.Spotted")
		}
		if isSpotted && state.Game == Snooker && referee.findTouchingBalls(&state.Balls, ball) != 0 {
			failTest("ball " + ball.String() + " was spotted touching another")
		}
	}
}

// shotSample is a simulated shot with the arguments for Judge.
type shotSample struct {
	state  State
	move   Move
	result physics.Result
}

func collectShotSamples(tb testing.TB, referee *Referee, shotCount int) (samples []shotSample) {
	tb.Helper()
	playRandomMoves(tb, referee, shotCount, func(before State, move Move, result MoveResult) {
		if move.Shot != nil {
			move.Shot = &result.Shot
			samples = append(samples, shotSample{before, move, physics.Result{Balls: slices.Clone(result.Result.Balls), Events: slices.Clone(result.Result.Events)}})
		}
	})
	return samples
}

func TestJudgeAllocatesNothing(t *testing.T) {
	for _, game := range ListGames() {
		referee := newTestReferee(t, game, game.Table(), Options{})
		balls := make([]physics.Ball, 0, MaxBalls)
		for _, sample := range collectShotSamples(t, referee, 200) {
			allocations := testing.AllocsPerRun(20, func() {
				state, shot := sample.state, *sample.move.Shot
				move := sample.move
				move.Shot = &shot
				balls = referee.AppendPhysicsBalls(balls[:0], state, move.Place)
				next, _ := referee.Judge(state, referee.InferDeclarations(state, move, &sample.result), &sample.result)
				_, _ = next.GetTargets(), next.GetDeclarationRules()
			})
			if _, ruling := referee.Judge(sample.state, sample.move, &sample.result); allocations > 0 {
				t.Fatalf("%s: got %v allocations, expected 0, for ruling: %s", game, allocations, ruling.Reason())
			}
		}
	}
}

func BenchmarkJudge(b *testing.B) {
	for _, game := range ListGames() {
		referee := newTestReferee(b, game, game.Table(), Options{})
		shots := collectShotSamples(b, referee, 300)
		b.Run(game.String(), func(b *testing.B) {
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				sample := &shots[i%len(shots)]
				referee.Judge(sample.state, sample.move, &sample.result)
			}
		})
	}
}
