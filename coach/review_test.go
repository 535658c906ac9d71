package coach

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/baize-billiards/baize/bot"
	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

type ballPositions map[rules.Ball]rules.Point

// reviewFixture is a game position for reviewing strokes with known errors. It uses only the engine and the referee to construct them.
type reviewFixture struct {
	*testing.T
	ref   *rules.Referee
	state rules.State
}

// createFixture leaves only balls, and snooker's colours, on the table. In eight-ball, the player has the solids.
func createFixture(t *testing.T, game rules.Game, balls ballPositions) *reviewFixture {
	t.Helper()
	s := &reviewFixture{T: t, ref: createReferee(t, game)}
	s.state = s.ref.Rack(1, 0)
	s.state.IsOpeningShot, s.state.InHand = false, rules.NotInHand
	if game <= rules.EightBall {
		s.state.Groups = [2]rules.Group{rules.Solids, rules.Stripes}
	}
	for _, ball := range game.ListBalls() {
		if position, ok := balls[ball]; ok {
			s.state.Balls.PutBall(ball, position)
		} else if game != rules.Snooker || !rules.Colours.HasBall(ball) {
			*s.state.Balls.GetBall(ball) = rules.BallState{ID: ball, Status: rules.Pocketed}
		}
	}
	if err := s.ref.CheckState(s.state); err != nil {
		t.Fatal(err)
	}
	return s
}

func (s *reviewFixture) getPosition(ball rules.Ball) geom.Vec {
	return s.state.Balls.GetBall(ball).ToVec()
}

// playShot plays shot with the declarations that the referee infers.
func (s *reviewFixture) playShot(shot physics.Shot) (rules.Move, rules.MoveResult) {
	s.Helper()
	sim, move := physics.NewSimulator(s.ref.Table()), rules.Move{Shot: &shot, Lift: true}
	preview, err := s.ref.PreviewShot(sim, s.state, move)
	if err != nil {
		s.Fatal(err)
	}
	move.Call, move.Nominate = preview.Call, preview.Nominate
	outcome, err := s.ref.Play(sim, s.state, 0, move)
	if err != nil {
		s.Fatal(err)
	}
	return move, outcome
}

func (s *reviewFixture) isPotMade(shot physics.Shot, call rules.Call) bool {
	_, outcome := s.playShot(shot)
	b := outcome.Result.Balls[call.Ball.GetIndex()]
	return b.State == physics.Pocketed && b.Pocket == call.Pocket
}

// aimAtPot returns shot aimed at the centre of the interval that makes call directly.
func (s *reviewFixture) aimAtPot(shot physics.Shot, call rules.Call) physics.Shot {
	s.Helper()
	table, ball := s.ref.Table(), s.getPosition(call.Ball)
	line := ball.AddScaled(ball.Sub(table.Pockets[call.Pocket].Mouth.Flat()).Unit(), 2*table.BallRadius).Sub(s.getPosition(rules.Cue))
	var pottingAims []float64
	for offset := -0.012; offset <= 0.012; offset += 0.0002 {
		if shot.Aim = line.Heading() + geom.ToDegrees(offset/line.Len()); s.isPotMade(shot, call) {
			pottingAims = append(pottingAims, shot.Aim)
		}
	}
	if len(pottingAims) == 0 {
		s.Fatalf("%v cannot be potted with %+v", call, shot)
	}
	shot.Aim = pottingAims[len(pottingAims)/2]
	return shot
}

// shiftAimThinner moves shot's line away from ball's centre by metres, or toward it if metres is negative.
func (s *reviewFixture) shiftAimThinner(shot physics.Shot, ball rules.Ball, metres float64) physics.Shot {
	toBall := s.getPosition(ball).Sub(s.getPosition(s.state.GetStrikerBall()))
	away := math.Copysign(1, math.Remainder(shot.Aim-toBall.Heading(), 360))
	shot.Aim += away * geom.ToDegrees(metres/toBall.Len())
	return shot
}

func (s *reviewFixture) reviewShot(shot physics.Shot) *Review {
	s.Helper()
	move, _ := s.playShot(shot)
	review, err := ReviewShot(s.Context(), s.ref, Played{Before: s.state, Move: move}, bot.Club.Noise(), 1)
	if err != nil {
		s.Fatal(err)
	}
	return review
}

// expectFault checks that shot's primary fault is fault and contains expectedText, and that the corrected stroke succeeds.
func (s *reviewFixture) expectFault(shot physics.Shot, fault Fault, expectedText string) *Review {
	s.Helper()
	r := s.reviewShot(shot)
	if len(r.Faults) == 0 || r.Faults[0].Fault != fault || !strings.Contains(strings.ToLower(r.Faults[0].Text.String()), strings.ToLower(expectedText)) {
		s.Fatalf("expected %s with %q, got %s: %s %+v %s", fault, expectedText, r.Grade, r.Summary, r.Faults, r.Advice)
	}
	if r.Corrected != nil {
		if _, outcome := s.playShot(r.Corrected.Shot); outcome.Ruling.Foul != rules.NoFoul || r.Intent.Purpose != PurposeSafety && outcome.State.Turn != 0 {
			s.Fatalf("the corrected stroke fails too: %s", outcome.Ruling.Reason())
		}
	}
	return r
}

// createCutShot places a ball on in front of the foot left pocket, with the cue ball 45 cm away at cutAngle degrees.
func createCutShot(t *testing.T, game rules.Game, cutAngle float64) (*reviewFixture, rules.Call) {
	t.Helper()
	table := createReferee(t, game).Table()
	toPocket := geom.NewDirection(45)
	ball := table.Pockets[physics.FootLeft].Mouth.Flat().AddScaled(toPocket, -0.45)
	cue := ball.AddScaled(toPocket, -2*table.BallRadius).AddScaled(geom.NewDirection(45-cutAngle), -0.45)
	target := map[bool]rules.Ball{true: rules.Red1, false: 1}[game == rules.Snooker]
	balls := ballPositions{rules.Cue: {X: cue.X, Y: cue.Y}, target: {X: ball.X, Y: ball.Y}}
	if game != rules.Snooker {
		balls[8], balls[9] = rules.Point{X: 0.85 * table.Length, Y: 0.25}, rules.Point{X: 0.3, Y: 0.3}
	}
	return createFixture(t, game, balls), rules.Call{Ball: target, Pocket: physics.FootLeft}
}

func listPocketGames() []rules.Game {
	return []rules.Game{rules.Casual, rules.Bar, rules.EightBall, rules.NineBall, rules.Snooker}
}

func TestReviewShotMeasuresThinAndThickCutsToAMillimetre(t *testing.T) {
	for i, game := range listPocketGames() {
		t.Run(game.String(), func(t *testing.T) {
			t.Parallel()
			s, call := createCutShot(t, game, []float64{25, -25}[i%2])
			good := s.aimAtPot(physics.Shot{Speed: 1.8}, call)
			for fault, metres := range map[Fault]float64{TooThin: 0.007, TooThick: -0.007} {
				r := s.expectFault(s.shiftAimThinner(good, call.Ball, metres), fault, "Too "+string(fault))
				if r.Intent != (Intent{PurposePot, call}) || math.Abs(r.Faults[0].Amount-7) > 1 {
					t.Errorf("%s: %+v by %.1f mm, expected %v by 7 mm", fault, r.Intent, r.Faults[0].Amount, call)
				}
				if r.Corrected.Pot < r.Played.Pot+0.3 {
					t.Errorf("%s: the pot goes from %.2f to %.2f", fault, r.Played.Pot, r.Corrected.Pot)
				}
			}
		})
	}
}

func TestReviewShotReportsOffLineForAMissedStraightShot(t *testing.T) {
	s, call := createCutShot(t, rules.NineBall, 0)
	shot := s.aimAtPot(physics.Shot{Speed: 1.8, Top: -0.2}, call)
	shot.Aim += 0.7
	s.expectFault(shot, OffLine, "too far to the left")
}

func TestReviewShotReportsTooSoftWhenTheBallStopsShort(t *testing.T) {
	for _, game := range []rules.Game{rules.Casual, rules.Snooker} {
		s, call := createCutShot(t, game, 20)
		shot := s.aimAtPot(physics.Shot{Speed: 0.9}, call)
		for s.isPotMade(shot, call) {
			shot.Speed *= 0.85
		}
		shot.Speed *= 0.95
		if r := s.expectFault(shot, TooSoft, "Too soft"); !strings.Contains(r.Summary.String(), "stopped") {
			t.Errorf("%s: %s", game, r.Summary)
		}
	}
}

func TestReviewShotReportsTooHardWhenTheBallRattlesOut(t *testing.T) {
	s := createFixture(t, rules.NineBall, ballPositions{rules.Cue: {X: 1.6, Y: 1.08}, 1: {X: 2.0, Y: 1.2}, 9: {X: 2.2, Y: 0.4}})
	call := rules.Call{Ball: 1, Pocket: physics.FootLeft}
	gentle := s.aimAtPot(physics.Shot{Speed: 1.5}, call)
	// Find an aim that pots at low speed by brushing the rail, but misses at high speed.
	for turn := 0.0; math.Abs(turn) < 1; turn = math.Copysign(math.Abs(turn)+0.01, -turn) {
		createShot := func(speed float64) physics.Shot { return physics.Shot{Speed: speed, Aim: gentle.Aim + turn} }
		if s.isPotMade(createShot(1), call) && s.isPotMade(createShot(1.25), call) && s.isPotMade(createShot(1.5), call) && !s.isPotMade(createShot(4), call) {
			s.expectFault(createShot(4), TooHard, "Too hard")
			return
		}
	}
	t.Fatal("found no aim that pots at low speed and misses at 4 m/s")
}

func TestReviewShotReportsTooHardWhenPositionIsOverrun(t *testing.T) {
	// The cue ball comes off the foot cushion to just behind the 2 or, hit hard, to the far end.
	s := createFixture(t, rules.NineBall, ballPositions{rules.Cue: {X: 0.95, Y: 0.7}, 1: {X: 1.27, Y: 1.05}, 2: {X: 2.25, Y: 1.17}, 9: {X: 2.2, Y: 0.4}})
	createShot := func(speed float64) physics.Shot {
		return s.aimAtPot(physics.Shot{Speed: speed, Top: -0.3}, rules.Call{Ball: 1, Pocket: physics.SideLeft})
	}
	if r := s.reviewShot(createShot(1.8)); len(r.Faults) > 0 {
		t.Fatalf("the gentle stroke is blamed: %+v", r.Faults)
	}
	r := s.expectFault(createShot(3.2), TooHard, "Too hard")
	if !strings.HasPrefix(r.Summary.String(), "The 1 went into") || r.Corrected.Next < r.Played.Next+0.2 {
		t.Errorf("%s The next shot goes from %.2f to %.2f.", r.Summary, r.Played.Next, r.Corrected.Next)
	}
}

func TestReviewShotReportsWrongSpinForAFollowScratch(t *testing.T) {
	s := createFixture(t, rules.Casual, ballPositions{rules.Cue: {X: 2.05, Y: 0.78}, 1: {X: 2.4, Y: 1.13}, 8: {X: 2.3, Y: 0.3}, 9: {X: 0.3, Y: 0.3}})
	shot := s.aimAtPot(physics.Shot{Speed: 2.5, Top: 0.4}, rules.Call{Ball: 1, Pocket: physics.FootLeft})
	shot.Aim = 45
	if r := s.expectFault(shot, WrongSpin, "follow"); r.Corrected.Scratch > r.Played.Scratch/3 {
		t.Errorf("the scratch goes from %.2f to %.2f", r.Played.Scratch, r.Corrected.Scratch)
	}
}

func TestReviewShotReportsWrongSpinForUncompensatedSide(t *testing.T) {
	s, call := createCutShot(t, rules.NineBall, 20)
	shot := s.aimAtPot(physics.Shot{Speed: 3}, call)
	shot.Side = 0.45
	s.expectFault(shot, WrongSpin, "right side")
}

func TestReviewShotReportsWrongBallForABallThatIsNotOn(t *testing.T) {
	for game, wrong := range map[rules.Game]rules.Ball{rules.Casual: 9, rules.EightBall: 9, rules.NineBall: 8, rules.Snooker: rules.Pink} {
		s, call := createCutShot(t, game, 15)
		s.state.Balls.PutBall(wrong, s.state.Balls.GetBall(call.Ball).Point)
		s.state.Balls.PutBall(call.Ball, rules.Point{X: 0.9, Y: 0.3})
		call.Ball = wrong
		r := s.expectFault(s.aimAtPot(physics.Shot{Speed: 2}, call), WrongBall, "the "+wrong.String()+" was not on")
		if r.Better == nil || r.Better.Foul > 0.3 || r.Cost <= 0 {
			t.Errorf("%s: cost %.2f, and the better shot is %+v", game, r.Cost, r.Better)
		}
	}
}

func TestReviewShotDistinguishesAClippedBallFromTheTarget(t *testing.T) {
	s, call := createCutShot(t, rules.Casual, 20)
	good := s.aimAtPot(physics.Shot{Speed: 2}, call)
	line := geom.NewDirection(good.Aim)
	beside := s.getPosition(rules.Cue).AddScaled(line, 0.4).AddScaled(line.Left(), 0.063)
	s.state.Balls.PutBall(9, rules.Point{X: beside.X, Y: beside.Y})
	good.Aim += 1.2
	if r := s.expectFault(good, WrongBall, "close to the line"); r.Intent.Call != call || len(r.Faults) < 2 || !strings.Contains(r.Faults[1].Text.String(), "further right") {
		t.Errorf("%+v: %+v", r.Intent, r.Faults)
	}
}

// createEasyAndHardShots places the 1 over a pocket and the 2 at the far end of the table, and returns the shot that pots the 2.
func createEasyAndHardShots(t *testing.T) (s *reviewFixture, longShot physics.Shot) {
	s = createFixture(t, rules.Casual, ballPositions{rules.Cue: {X: 0.45, Y: 0.4}, 1: {X: 0.2, Y: 0.17}, 2: {X: 1.7, Y: 0.6}, 8: {X: 1.3, Y: 1.1}, 9: {X: 2.4, Y: 0.14}})
	return s, s.aimAtPot(physics.Shot{Speed: 2.5}, rules.Call{Ball: 2, Pocket: physics.FootLeft})
}

func TestReviewShotReportsWrongChoiceWhenAnEasyPotWasAvailable(t *testing.T) {
	s, longShot := createEasyAndHardShots(t)
	r := s.expectFault(s.shiftAimThinner(longShot, 2, 0.006), WrongChoice, "the 1 into the head right pocket")
	if r.Better.Pot < 0.9 || len(r.Faults) != 2 || r.Faults[1].Fault != TooThin {
		t.Errorf("the better shot pots %.2f, and the faults are %+v", r.Better.Pot, r.Faults)
	}
}

func TestReviewShotReportsNoFaultForASuccessfulHardShot(t *testing.T) {
	s, longShot := createEasyAndHardShots(t)
	if r := s.reviewShot(longShot); len(r.Faults) > 0 || r.Cost != r.Best-r.After || r.Grade != GradeGood || r.Better == nil {
		t.Errorf("%s, cost %.2f, faults %+v, better %+v", r.Grade, r.Cost, r.Faults, r.Better)
	}
}

func TestReviewShotReportsTooSoftWhenAThreeCushionShotStopsShort(t *testing.T) {
	s := createFixture(t, rules.ThreeCushion, ballPositions{rules.White: {X: 1.0, Y: 0.5}, rules.Yellow: {X: 1.6, Y: 0.25}, rules.Red: {X: 0.2, Y: 0.2}})
	plans, err := bot.InGame(s.ref, s.state).Solve(t.Context(), bot.Query{Noise: bot.Club.Noise(), Seed: 1, Budget: 8000, MaxPots: 1, SampleCount: 100})
	if err != nil {
		t.Fatal(err)
	}
	good := plans[0].Shot
	if r := s.reviewShot(good); len(r.Faults) > 0 || !strings.HasPrefix(r.Summary.String(), "A point") {
		t.Fatalf("%s %+v", r.Summary, r.Faults)
	}
	good.Speed *= 0.45
	s.expectFault(good, TooSoft, "it scores")
}

func TestReviewShotUsesTheStatedIntent(t *testing.T) {
	s, call := createCutShot(t, rules.NineBall, 25)
	move, _ := s.playShot(s.shiftAimThinner(s.aimAtPot(physics.Shot{Speed: 1.8}, call), 1, 0.007))
	reviewWithIntent := func(statedIntent *Intent) (*Review, error) {
		return ReviewShot(t.Context(), s.ref, Played{Before: s.state, Move: move, StatedIntent: statedIntent}, bot.Club.Noise(), 1)
	}
	if r, _ := reviewWithIntent(nil); !r.IsIntentInferred {
		t.Error("IsIntentInferred is false without a call, expected true")
	}
	if r, _ := reviewWithIntent(&Intent{Purpose: PurposeSafety}); r.IsIntentInferred || r.Played.Ball != bot.NoBall || !strings.HasPrefix(r.Summary.String(), "The safety") {
		t.Errorf("as a safety: %s", r.Summary)
	}
	if r, _ := reviewWithIntent(&Intent{PurposePot, rules.Call{Ball: 1, Pocket: physics.FootRight}}); !strings.Contains(r.Summary.String(), "missed the foot right pocket") {
		t.Errorf("for another pocket: %s", r.Summary)
	}
	if _, err := reviewWithIntent(&Intent{PurposePot, rules.Call{Ball: 5}}); err == nil || !strings.Contains(err.Error(), `"5"`) {
		t.Errorf("for a ball that is not there: %v", err)
	}
}

func TestReviewShotSkipsDiagnosisWhenTheReplayDiffersFromTheRecord(t *testing.T) {
	s, call := createCutShot(t, rules.NineBall, 25)
	good := s.aimAtPot(physics.Shot{Speed: 1.8}, call)
	_, recorded := s.playShot(good)
	move, _ := s.playShot(s.shiftAimThinner(good, 1, 0.007))
	r, err := ReviewShot(t.Context(), s.ref, Played{Before: s.state, Move: move, After: &recorded.State}, bot.Club.Noise(), 1)
	if err != nil || len(r.Faults) > 0 || !strings.Contains(r.Summary.String(), "recorded") {
		t.Errorf("%+v, %v", r, err)
	}
}

func TestReviewShotFindsRandomlyInjectedAimErrors(t *testing.T) {
	random, foundCount := rand.New(rand.NewPCG(1, 2)), 0
	const injectedCount = 8
	for range injectedCount {
		s, call := createCutShot(t, rules.NineBall, geom.SampleUniform(random, 18, 45)*float64(2*random.IntN(2)-1))
		fault, metres := TooThin, geom.SampleUniform(random, 0.005, 0.01)
		if random.IntN(2) == 0 {
			fault, metres = TooThick, -metres
		}
		good := s.aimAtPot(physics.Shot{Speed: geom.SampleUniform(random, 1.3, 3.5), Top: geom.SampleUniform(random, -0.4, 0.4)}, call)
		r := s.reviewShot(s.shiftAimThinner(good, 1, metres))
		for _, f := range r.Faults {
			if f.Fault == fault && math.Abs(f.Amount-1000*math.Abs(metres)) < 1.5 {
				foundCount++
			}
		}
		t.Logf("%s by %.1f mm: %s %+v", fault, 1000*metres, r.Summary, r.Faults)
	}
	if foundCount < injectedCount {
		t.Errorf("%d of %d injected errors were found, expected all", foundCount, injectedCount)
	}
}

func TestReviewShotReportsSpeedOrAimWhenABreakMissesTheRack(t *testing.T) {
	ref := createReferee(t, rules.NineBall)
	for fault, shot := range map[Fault]physics.Shot{TooSoft: {Speed: 0.3}, OffLine: {Speed: 8, Aim: 90}} {
		move := rules.Move{Shot: &shot, Lift: true, Place: &rules.Point{X: 0.5, Y: 0.635}}
		r, err := ReviewShot(t.Context(), ref, Played{Before: ref.Rack(1, 0), Move: move}, bot.Club.Noise(), 1)
		if err != nil || len(r.Faults) == 0 || r.Faults[0].Fault != fault {
			t.Errorf("expected %s, got %+v, %v", fault, r, err)
		}
	}
}

func TestReviewShotReportsAimWhenAMissHitsAnotherBall(t *testing.T) {
	s, call := createCutShot(t, rules.Casual, 55)
	shot := s.shiftAimThinner(s.aimAtPot(physics.Shot{Speed: 2.5}, call), 1, 0.016)
	beyond := s.getPosition(rules.Cue).AddScaled(geom.NewDirection(shot.Aim), 0.7)
	s.state.Balls.PutBall(9, rules.Point{X: beyond.X, Y: beyond.Y})
	if r := s.reviewShot(shot); !strings.Contains(r.Summary.String(), "hit the 9 first") || len(r.Faults) == 0 || r.Faults[0].Fault != TooThin {
		t.Errorf("%s %+v", r.Summary, r.Faults)
	}
}
