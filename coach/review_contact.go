package coach

import (
	"math"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/bot"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

// isBallOn reports whether the ball at index was a legal first hit for the played stroke.
func (sr *shotReviewer) isBallOn(index int) bool {
	if nominee := sr.actual.stroke.Nominate; nominee != rules.NoBall {
		return sr.getBallID(index) == nominee
	}
	return sr.state.GetTargets().HasBall(sr.getBallID(index))
}

// isDirectHit reports whether trial's cue ball hit a ball on before any cushion.
func (sr *shotReviewer) isDirectHit(trial *strokeResult) bool {
	return trial.firstHitIndex != bot.NoBall && trial.kickCount == 0 && sr.isBallOn(trial.firstHitIndex) && trial.ruling.Foul != rules.KitchenBall
}

// fullLengthSpeed is a stick speed, in m/s, at which the cue ball crosses any table.
const fullLengthSpeed = 2.5

// playAtFullLengthSpeed plays the actual stroke with at least fullLengthSpeed.
func (sr *shotReviewer) playAtFullLengthSpeed() *strokeResult {
	stroke := sr.actual.stroke
	stroke.Shot.Speed = max(stroke.Shot.Speed, fullLengthSpeed)
	return sr.playStroke(stroke)
}

// findVisibleTarget returns the ball on that can be hit full and is nearest to the played aim, and how many degrees to its
// left the cue pointed. The index is bot.NoBall if there is none.
func (sr *shotReviewer) findVisibleTarget() (index int, angle float64) {
	stroke := sr.actual.stroke
	index, angle = bot.NoBall, math.Inf(1)
	for ball := range sr.state.GetObjectBalls().All() {
		aim := sr.computeDisplacement(stroke, ball).Heading()
		if offset := math.Remainder(sr.actual.stroke.Shot.Aim-aim, 360); sr.isBallOn(ball.GetIndex()) && math.Abs(offset) < math.Abs(angle) {
			stroke.Shot = physics.Shot{Speed: fullLengthSpeed, Aim: aim}
			if trial := sr.playStroke(stroke); trial.firstHitIndex == ball.GetIndex() && sr.isDirectHit(trial) {
				index, angle = trial.firstHitIndex, offset
			}
		}
	}
	return index, angle
}

// hasMissedVisibleTarget reports whether the cue ball hit nothing, or fouled off a cushion, although a ball on could be hit full.
// A carom game's opening misses unless it goes straight to the ball on. It is false for a push out, and in a carom game after
// the opening, where going to a cushion first is normal.
func (sr *shotReviewer) hasMissedVisibleTarget() bool {
	trial, isCarom := sr.actual, sr.isCaromGame()
	isMissed := trial.firstHitIndex == bot.NoBall || trial.kickCount > 0 && trial.ruling.Foul == rules.WrongBall || isCarom && !sr.isDirectHit(trial)
	if !isMissed || sr.Intent.Purpose == PurposePushOut || isCarom && !sr.state.IsOpeningShot {
		return false
	}
	index, _ := sr.findVisibleTarget()
	return index != bot.NoBall
}

// getMaxKicks returns the most cushions that a correction may meet before its first hit. Almost any line meets some
// ball when it is hit hard enough, and that is a fluke, not a proof that the speed was the fault.
func (sr *shotReviewer) getMaxKicks() int {
	const maxEscapeKicks = 3
	switch {
	case sr.hasMissedVisibleTarget():
		return 0
	case sr.actual.firstHitIndex == bot.NoBall && !sr.isCaromGame():
		return maxEscapeKicks
	}
	return math.MaxInt
}

// findEvidentFault returns a fault that needs no corrected stroke as proof: the cue ball stopped short, or was
// aimed at no ball. It returns nil if there is none.
func (sr *shotReviewer) findEvidentFault() *Finding {
	trial := sr.actual
	createSoftFinding := func(outcome locale.Message) *Finding {
		return &Finding{Fault: TooSoft, Text: locale.Text{locale.NewMessage("coach.fault.soft", "speed", analysis.ComputeBallSpeed(sr.table, trial.stroke.Shot)), outcome}}
	}
	if trial.firstHitIndex == bot.NoBall && trial.kickCount == 0 && trial.ruling.Foul != rules.Scratch && sr.Intent.Purpose != PurposePushOut {
		if faster := sr.playAtFullLengthSpeed(); sr.isDirectHit(faster) {
			return createSoftFinding(locale.NewMessage("coach.fault.short_of_ball", "ball", sr.getDefiniteTerm(faster.firstHitIndex)))
		}
	}
	if sr.hasMissedVisibleTarget() {
		index, angle := sr.findVisibleTarget()
		detail := locale.NewMessage("coach.fault.aim_direction", "degrees", math.Abs(angle), "side", getSideID(angle), "ball", sr.getBallID(index))
		text := locale.Text{locale.NewMessage("coach.fault.aim_off_target"), detail}
		return &Finding{Fault: OffLine, Amount: 1000 * math.Abs(angle) * sr.computeAimSensitivity(trial), Text: text}
	}
	const minCaromSpeed = 1.2 // m/s of the stick, below which three cushions are seldom within reach on any line
	hasStoppedEarly := trial.firstHitIndex != bot.NoBall && !trial.hasSecondHit && trial.ruling.CushionCount < sr.traits.MinCushions
	if sr.Intent.Purpose == PurposePoint && !trial.isFoul() && hasStoppedEarly && trial.stroke.Shot.Speed < minCaromSpeed {
		return createSoftFinding(locale.NewMessage("coach.fault.short_of_cushion"))
	}
	return nil
}
