package fit

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/physics"
)

// MatchTable sets a table's cloth and cushions from the answers to the questions of BuildHomeShots, by their IDs.
// The lag is required, and sets the cloth's speed and the cushions' restitution. The bank sets the cushions'
// friction and the draw the cloth's; a value whose shot is omitted is that of the standard table.
//
// The fit starts from the standard table's physics, so the result depends only on the answers and the table's
// dimensions. The balls, cue and pockets are unchanged. If the fitted table does not reproduce an answer, or has a
// parameter at a bound, the error names the first shot that does not fit. It may be a [ShortDrawError].
func MatchTable(table *physics.Table, answers map[string]float64) (physics.Spec, error) {
	standard, err := physics.Standard(table.Name)
	if err != nil {
		return physics.Spec{}, err
	}
	base := table.Spec
	base.Params = standard.Params
	shots, err := selectAnsweredShots(BuildHomeShots(buildPocketlessTable(base)), answers)
	if err != nil {
		return physics.Spec{}, err
	}
	// A joint fit spreads one bad answer over every residual, so shots are added one at a time to identify it.
	var fitted physics.Spec
	for i, shot := range shots {
		next, err := fitHomeShots(base, shots[:i+1])
		if isDraw := shot.Shot.Top < 0; err != nil && isDraw && isExplainedByTipHeight(fitted, shot) {
			return physics.Spec{}, &ShortDrawError{restoreEquipment(fitted, &table.Params)}
		}
		if err != nil {
			return physics.Spec{}, err
		}
		fitted = next
	}
	return restoreEquipment(fitted, &table.Params), nil
}

// ShortDrawError reports a draw that is too short for any cloth, but is explained by a tip nearer the centre than
// the instructions specify. It therefore does not measure the cloth, and does not contradict the other answers.
type ShortDrawError struct {
	Table physics.Spec // matched to the other answers
}

func (*ShortDrawError) Error() string {
	return "the draw does not fit: it is shorter than any cloth gives with the tip at its lowest"
}

// isExplainedByTipHeight reports whether draw's answer lies between its outcomes on spec with the specified tip offset and with half of it.
func isExplainedByTipHeight(spec physics.Spec, draw HomeShot) bool {
	top := draw.Shot.Top
	computeResidual := func(tipOffset float64) float64 {
		draw.Shot.Top = tipOffset
		drawDistance := predictOutcomes(spec, []HomeShot{draw})[1]
		return drawDistance.Predicted - drawDistance.answer
	}
	return computeResidual(top) > 0 && computeResidual(top/2) < 0
}

// restoreEquipment returns spec with the ball and cue constants of current.
func restoreEquipment(spec physics.Spec, current *physics.Params) physics.Spec {
	p := &spec.Params
	p.BallRestitution, p.BallFriction = current.BallRestitution, current.BallFriction
	p.TipRestitution, p.TipFriction, p.CueMass, p.EndMass = current.TipRestitution, current.TipFriction, current.CueMass, current.EndMass
	return spec
}

// selectAnsweredShots validates answers, stores each in its question, and returns the shots that have any.
func selectAnsweredShots(shots []HomeShot, answers map[string]float64) (selected []HomeShot, err error) {
	unknown := maps.Clone(answers)
	for i, shot := range shots {
		isAnswered := func(q Question) bool { _, ok := answers[q.ID]; return ok }
		if i > 0 && !slices.ContainsFunc(shot.Questions, isAnswered) {
			continue
		}
		for j, q := range shot.Questions {
			if answer := answers[q.ID]; !isAnswered(q) || !(answer >= q.Low && answer <= q.High) {
				return nil, locale.NewError("calibration.error.answer_range", "shot", shot.Title, "question", q.GetText(), "min", q.Low, "max", q.High, "unit", q.Unit)
			}
			shot.Questions[j].answer = answers[q.ID]
			delete(unknown, q.ID)
		}
		selected = append(selected, shot)
	}
	for _, id := range slices.Sorted(maps.Keys(unknown)) {
		err = errors.Join(err, fmt.Errorf("no question has the id %.40q", id))
	}
	return selected, err
}

// fitHomeShots returns the table nearest to base that reproduces the answers to shots. An error names the last shot.
func fitHomeShots(base physics.Spec, shots []HomeShot) (physics.Spec, error) {
	var parameters []matchParameter
	for _, shot := range shots {
		parameters = append(parameters, shot.parameters...)
	}
	var cause locale.Text
	offsets := make([]float64, len(parameters))
	// The prior absorbs the player's measurement error. It is relaxed for a table that is unusual but possible.
	for _, priorWeight := range []float64{1, 0.3} {
		offsets = minimiseResiduals(offsets, func(offsets []float64) []float64 {
			residuals := floats.ScaleTo(make([]float64, len(offsets)), priorWeight, offsets)
			for _, q := range predictOutcomes(applyOffsets(base, parameters, offsets), shots) {
				residuals = append(residuals, (q.Predicted-q.answer)/q.precision)
			}
			return residuals
		})
		fitted := applyOffsets(base, parameters, offsets)
		if cause = describeMisfit(&fitted.Params, parameters, predictOutcomes(fitted, shots)); cause == nil {
			return fitted, nil
		}
	}
	if len(shots) > 1 {
		return physics.Spec{}, locale.NewError("calibration.error.later_shot_misfit", "shot", shots[len(shots)-1].Title, "cause", cause)
	}
	return physics.Spec{}, locale.NewError("calibration.error.first_shot_misfit", "shot", shots[0].Title, "cause", cause)
}

// computeRelativeResidual returns the residual as a multiple of its tolerance, which is 8% of the answer, clamped to between
// one and two times the question's precision.
func (q Question) computeRelativeResidual() float64 {
	return math.Abs(q.Predicted-q.answer) / geom.Clamp(0.08*q.answer, q.precision, 2*q.precision)
}

// describeMisfit names the largest residual beyond its tolerance or else a parameter at its bound. It returns nil for a valid fit.
func describeMisfit(fitted *physics.Params, parameters []matchParameter, questions []Question) locale.Text {
	worst := slices.MaxFunc(questions, func(a, b Question) int { return cmp.Compare(a.computeRelativeResidual(), b.computeRelativeResidual()) })
	if !(worst.computeRelativeResidual() <= 1) {
		return locale.NewText("calibration.residual", "question", worst.GetText(), "answer", worst.answer, "unit", worst.Unit, "predicted", worst.Predicted)
	}
	for _, parameter := range parameters {
		if parameter.isAtBound(fitted) {
			return locale.NewText(parameter.limitCode)
		}
	}
	return nil
}
