package fit

import (
	"math"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/physics"
)

// HomeShot is a calibration shot that a player without a camera plays and measures on their own table.
type HomeShot struct {
	Title, Instructions locale.Text
	Balls               []physics.Ball // the first is the cue ball
	Shot                physics.Shot   // a stroke that plays it on the current table
	Questions           []Question

	// speedQuestion is the question whose answer, which increases with speed, determines Shot.Speed. If it is nil, the speed is that of the
	// first shot.
	speedQuestion *Question
	// parameters are the constants that MatchTable fits when this shot is answered.
	parameters []matchParameter
}

// Question asks for one outcome of a HomeShot.
type Question struct {
	ID        string
	Unit      locale.Text // seconds, or diamonds, which are eighths of the table's length
	Low, High float64     // the valid range of answers
	Predicted float64     // the simulated outcome on the current table

	answer         float64 // the outcome to reproduce: the player's, or a default for a speedQuestion
	precision      float64 // a player's measurement error, in Unit
	measureOutcome func(*physics.Result) float64
}

// GetText returns the name of the outcome to measure.
func (q Question) GetText() locale.Text { return locale.NewText("calibration.question." + q.ID) }

var secondsUnit, diamondsUnit = locale.NewText("calibration.unit.seconds"), locale.NewText("calibration.unit.diamonds")

// BuildHomeShots returns the shots for MatchTable, positioned for table.
func BuildHomeShots(table *physics.Table) []HomeShot {
	shots := []HomeShot{newLagShot(table), newBankShot(table), newDrawShot(table)}
	predictOutcomes(table.Spec, shots)
	return shots
}

// predictOutcomes simulates shots on spec, at the speeds that their answers imply. It sets each Shot.Speed and each question's Predicted,
// and returns a copy of all the questions.
func predictOutcomes(spec physics.Spec, shots []HomeShot) (questions []Question) {
	sim := physics.NewSimulator(buildPocketlessTable(spec))
	for i := range shots {
		shot := &shots[i]
		shot.Shot.Speed = shots[0].Shot.Speed
		if shot.speedQuestion != nil {
			shot.solveSpeed(sim)
		}
		result := shot.simulateShot(sim)
		for j, q := range shot.Questions {
			shot.Questions[j].Predicted = q.measureOutcome(result)
		}
		questions = append(questions, shot.Questions...)
	}
	return questions
}

// naturalRollOffset is the tip height, in radii, at which a ball rolls without sliding.
const naturalRollOffset = 0.4

func newLagShot(t *physics.Table) HomeShot {
	diamond := t.Length / 8
	measureTimeToCushion := func(r *physics.Result) float64 { return findCushionHit(r, 0, 0).T }
	questions := []Question{
		{ID: "lag_out", Unit: secondsUnit, Low: 0.5, High: 8, precision: 0.1, measureOutcome: measureTimeToCushion},
		{ID: "lag_back", Unit: secondsUnit, Low: 2, High: 20, precision: 0.15,
			measureOutcome: func(r *physics.Result) float64 { return r.Duration - measureTimeToCushion(r) }},
		{ID: "lag_stop", Unit: diamondsUnit, Low: 2, High: 8, answer: 7, precision: 0.1,
			measureOutcome: func(r *physics.Result) float64 { return (computeReboundDistance(r, 0) + t.BallRadius) / diamond }},
	}
	return HomeShot{
		Title: locale.NewText("calibration.lag.title"), Instructions: locale.NewText("calibration.lag.instructions"),
		Balls: []physics.Ball{t.Rest(2*diamond, t.Width/2)}, Shot: physics.Shot{Top: naturalRollOffset},
		Questions: questions, speedQuestion: &questions[2], parameters: lagParameters,
	}
}

func newBankShot(t *physics.Table) HomeShot {
	diamond := t.Length / 8
	from, to := t.Rest(diamond, 2*t.BallRadius), t.Rest(3*diamond, t.Width-t.BallRadius)
	return HomeShot{
		Title: locale.NewText("calibration.bank.title"), Instructions: locale.NewText("calibration.bank.instructions"),
		Balls: []physics.Ball{from}, Shot: physics.Shot{Aim: to.Pos.Sub(from.Pos).Heading(), Top: naturalRollOffset},
		Questions: []Question{{
			ID: "bank_return", Unit: diamondsUnit, Low: 4, High: 7.5, precision: 0.1,
			measureOutcome: func(r *physics.Result) float64 { return findCushionHit(r, 0, 1).Pos.X / diamond },
		}},
		parameters: bankParameters,
	}
}

func newDrawShot(t *physics.Table) HomeShot {
	const aim = 5 // degrees, so that the rebounding object ball misses the cue ball
	diamond := t.Length / 8
	cue := t.Rest(2*diamond, t.Width/4)
	object := cue.Pos.AddScaled(geom.NewDirection(aim), 2*diamond)
	questions := []Question{
		{ID: "draw_object", Unit: diamondsUnit, Low: 0.5, High: 7, answer: 3, precision: 0.1,
			measureOutcome: func(r *physics.Result) float64 {
				return (computeReboundDistance(r, 1) - t.Length + 3*t.BallRadius) / diamond
			}},
		{ID: "draw_back", Unit: diamondsUnit, Low: 0, High: 8, precision: 0.1,
			measureOutcome: func(r *physics.Result) float64 {
				return (object.X - 2*t.BallRadius - findCushionHit(r, 0, 0).Pos.X + computeReboundDistance(r, 0)) / diamond
			}},
	}
	return HomeShot{
		Title: locale.NewText("calibration.draw.title"), Instructions: locale.NewText("calibration.draw.instructions"),
		Balls: []physics.Ball{cue, {Pos: object}}, Shot: physics.Shot{Aim: aim, Top: -0.45},
		Questions: questions, speedQuestion: &questions[0], parameters: drawParameters,
	}
}

// findCushionHit returns ball's cushion contact number index, from 0, or else its final position and the shot's duration.
func findCushionHit(r *physics.Result, ball, index int) physics.Event {
	if e := analysis.FindCushionHit(r.Events, ball, index); e != nil {
		return *e
	}
	return physics.Event{T: r.Duration, Pos: r.Balls[ball].Pos}
}

// computeReboundDistance returns the distance along x that ball travels after its first cushion contact.
func computeReboundDistance(r *physics.Result, ball int) (distance float64) {
	contactTime := findCushionHit(r, ball, 0).T
	for _, s := range r.Track(nil, ball) {
		if s.Start >= contactTime {
			distance += math.Abs(s.PosAt(s.End).X - s.Pos.X)
		}
	}
	return distance
}

// buildPocketlessTable returns spec's table without pockets, so that no trial stroke ends early in a pocket.
func buildPocketlessTable(spec physics.Spec) *physics.Table {
	spec.Corner, spec.Side = physics.PocketSpec{}, physics.PocketSpec{}
	table, _ := physics.NewTable(spec) // removing the pockets cannot invalidate a Spec
	return table
}

func (h *HomeShot) simulateShot(sim *physics.Simulator) *physics.Result {
	result, err := sim.Strike(h.Balls, 0, h.Shot, physics.Paths)
	if err != nil {
		return &physics.Result{Balls: h.Balls}
	}
	return result
}

// solveSpeed sets Shot.Speed, by bisection, so that speedQuestion's outcome equals its answer.
func (h *HomeShot) solveSpeed(sim *physics.Simulator) {
	minSpeed, maxSpeed := 0.05, 8.0
	for range 30 {
		h.Shot.Speed = (minSpeed + maxSpeed) / 2
		if h.speedQuestion.measureOutcome(h.simulateShot(sim)) < h.speedQuestion.answer {
			minSpeed = h.Shot.Speed
		} else {
			maxSpeed = h.Shot.Speed
		}
	}
}
