package coach

import (
	"math"
	"reflect"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/bot"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/rules"
)

// findingBuilder describes how the played stroke differs from reference. benefit is a clause on what reference achieves, or noBenefit.
type findingBuilder func(reference *strokeResult, benefit locale.Message) Finding

var noBenefit locale.Message

// describeBenefit returns a clause on what the corrected stroke reference achieves.
func (sr *shotReviewer) describeBenefit(reference *strokeResult) locale.Message {
	switch trial := sr.actual; {
	case sr.Intent.Purpose == PurposePoint:
		return locale.NewMessage("coach.benefit.scores")
	case trial.isPowerBreak && trial.isWeakBreak(), trial.isIllegalBreak():
		return locale.NewMessage("coach.benefit.rack_opens")
	case trial.isPowerBreak && trial.kickCount > 0:
		return locale.NewMessage("coach.benefit.direct_break")
	case trial.ruling.Foul == rules.Scratch:
		return locale.NewMessage("coach.benefit.no_scratch")
	case trial.ruling.Foul == rules.CueBallOff || trial.ruling.Foul == rules.BallOff:
		return locale.NewMessage("coach.benefit.no_ball_off")
	case trial.ruling.Foul == rules.NoRail:
		return locale.NewMessage("coach.benefit.rail")
	case !trial.isFirstHitLegal() && reference.firstHitIndex != bot.NoBall:
		return locale.NewMessage("coach.benefit.legal_hit", "ball", sr.getDefiniteTerm(reference.firstHitIndex))
	case trial.isFoul():
		return locale.NewMessage("coach.benefit.no_foul")
	case trial.hasLostGame():
		return locale.NewMessage("coach.benefit.no_loss")
	case sr.Intent.Purpose == PurposePot:
		return locale.NewMessage("coach.benefit.position")
	}
	return locale.NewMessage("coach.benefit.safer")
}

// describeCorrection returns a sentence of the clauses instruction and benefit.
func describeCorrection(instruction, benefit locale.Message) locale.Message {
	if benefit.Code == noBenefit.Code {
		return locale.NewMessage("coach.correction.plain", "instruction", instruction)
	}
	return locale.NewMessage("coach.correction.with_benefit", "instruction", instruction, "benefit", benefit)
}

func (sr *shotReviewer) createAimFinding(reference *strokeResult, benefit locale.Message) Finding {
	const (
		maxStraightOffset = 0.004 // m off the centre within which a hit is neither thick nor thin
		largeLateralError = 0.15  // m
		largeAngularError = 10    // degrees, far more than any squirt
	)
	lateralError, angularError := sr.computeLateralError(reference), sr.computeAngularError(reference)
	errorLength, errorSide, correctionSide := describeLength(lateralError), getSideID(lateralError), getSideID(-lateralError)
	angle := locale.NewMessage("coach.angle", "degrees", math.Abs(angularError))
	if math.Abs(angularError) < 0.95 {
		angle.Code = "coach.angle_fine"
	}
	instruction := locale.NewMessage("coach.instruction.aim", "angle", angle, "side", correctionSide)
	if angularError*lateralError <= 0 || reference.stroke.Shot.Side != sr.actual.stroke.Shot.Side && math.Abs(angularError) < largeAngularError {
		instruction = locale.NewMessage("coach.instruction.hit", "side", correctionSide) // With other side spin, the cue's own angle would mislead.
	}
	f, diagnosis := Finding{Fault: OffLine, Amount: math.Abs(lateralError) * 1000}, locale.NewMessage("coach.fault.aim", "error", errorLength, "side", errorSide)
	switch {
	case math.Abs(lateralError) > largeLateralError && math.Abs(angularError) > largeAngularError:
		if diagnosis = locale.NewMessage("coach.fault.aim_far"); sr.isBreak() {
			diagnosis = locale.NewMessage("coach.fault.aim_wide_of_rack")
		}
	case reference.kickCount > 0 || reference.firstHitIndex == bot.NoBall:
		diagnosis = locale.NewMessage("coach.fault.aim_into_cushion", "side", errorSide)
	case sr.actual.firstHitIndex != reference.firstHitIndex && sr.actual.firstHitIndex != bot.NoBall && sr.actual.hitDistance < reference.hitDistance: // Another ball was in the way.
	case sr.actual.firstHitIndex != reference.firstHitIndex && math.Abs(lateralError) > 2*sr.table.BallRadius: // There was no hit to call thick or thin.
	case math.Abs(reference.hitOffset) < maxStraightOffset || lateralError*reference.hitOffset < 0 && math.Abs(lateralError) > math.Abs(reference.hitOffset):
		diagnosis = locale.NewMessage("coach.fault.hit_off_line", "ball", sr.getDefiniteTerm(reference.firstHitIndex), "error", errorLength, "side", errorSide)
	case lateralError*reference.hitOffset > 0:
		f.Fault, diagnosis = TooThin, locale.NewMessage("coach.fault.thin", "ball", sr.getDefiniteTerm(reference.firstHitIndex), "error", errorLength)
	default:
		f.Fault, diagnosis = TooThick, locale.NewMessage("coach.fault.thick", "ball", sr.getDefiniteTerm(reference.firstHitIndex), "error", errorLength)
	}
	if r := sr.table.BallRadius; reference.kickCount == 0 && reference.firstHitIndex != bot.NoBall && math.Abs(reference.hitOffset+lateralError) < 3*r {
		f.Hit, f.Ball = &[2]float64{(reference.hitOffset + lateralError) / r, reference.hitOffset / r}, sr.getBallID(reference.firstHitIndex)
	}
	f.Text = locale.Text{diagnosis, describeCorrection(instruction, benefit)}
	return f
}

func (sr *shotReviewer) createSpeedFinding(reference *strokeResult, benefit locale.Message) Finding {
	played, corrected := analysis.ComputeBallSpeed(sr.table, sr.actual.stroke.Shot), analysis.ComputeBallSpeed(sr.table, reference.stroke.Shot)
	fault, diagnosis := TooSoft, locale.NewMessage("coach.fault.soft", "speed", played)
	if played > corrected {
		fault, diagnosis = TooHard, locale.NewMessage("coach.fault.hard", "speed", played)
	}
	instruction := locale.NewMessage("coach.instruction.speed", "speed", corrected)
	return Finding{Fault: fault, Amount: played / corrected, Text: locale.Text{diagnosis, describeCorrection(instruction, benefit)}}
}

// createSpinFinding diagnoses the axis on which the tip offsets differ most.
func (sr *shotReviewer) createSpinFinding(reference *strokeResult, benefit locale.Message) Finding {
	played, corrected := sr.actual.stroke.Shot, reference.stroke.Shot
	playedSpin, playedSide := getSpinIDs(sr.state.Game, played)
	correctedSpin, correctedSide := getSpinIDs(sr.state.Game, corrected)
	from, to := played.Top, corrected.Top
	if math.Abs(corrected.Side-played.Side) > math.Abs(to-from) {
		from, to, playedSpin, correctedSpin = played.Side, corrected.Side, playedSide, correctedSide
	}
	diagnosis := locale.NewMessage("coach.fault.spin_opposite", "spin", playedSpin)
	switch {
	case math.Abs(from) < minTipOffset:
		diagnosis = locale.NewMessage("coach.fault.spin_missing", "spin", correctedSpin)
	case math.Abs(to) < minTipOffset || from*to > 0 && math.Abs(to) < math.Abs(from):
		diagnosis = locale.NewMessage("coach.fault.spin_excess", "spin", playedSpin)
	case from*to > 0:
		diagnosis = locale.NewMessage("coach.fault.spin_lacking", "spin", playedSpin)
	}
	instruction := locale.NewMessage("coach.instruction.spin", "tip", DescribeTipOffset(sr.state.Game, corrected))
	return Finding{Fault: WrongSpin, Text: locale.Text{diagnosis, describeCorrection(instruction, benefit)}}
}

// createSideSpinFinding reports side spin that the aim did not compensate for. aimCorrected is the compensated stroke, or nil.
func (sr *shotReviewer) createSideSpinFinding(aimCorrected *strokeResult) Finding {
	_, spin := getSpinIDs(sr.state.Game, sr.actual.stroke.Shot)
	instruction := locale.NewMessage("coach.correction.without_side")
	if aimCorrected != nil {
		angularError := sr.computeAngularError(aimCorrected)
		instruction = locale.NewMessage("coach.correction.without_side_or_aim", "degrees", max(math.Abs(angularError), 0.1), "side", getSideID(-angularError))
	}
	return Finding{Fault: WrongSpin, Text: locale.Text{locale.NewMessage("coach.fault.side_uncompensated", "spin", spin), instruction}}
}

// createWrongBallFinding reports that the ball at ballIndex was not on.
func (sr *shotReviewer) createWrongBallFinding(ballIndex int) Finding {
	var targets any = sr.state.DescribeTargets()
	if nominee := sr.actual.stroke.Nominate; nominee != rules.NoBall {
		targets = nominee
	}
	detail := locale.NewMessage("coach.fault.ball_not_on", "ball", sr.getDefiniteTerm(ballIndex), "targets", targets)
	return Finding{Fault: WrongBall, Text: locale.Text{locale.NewMessage("coach.fault.wrong_ball"), detail}}
}

// createChoiceFinding compares the player's shot playerPlan with better.
func (sr *shotReviewer) createChoiceFinding(better *bot.Plan, playerPlan *TitledPlan) Finding {
	title := sr.describePlan(*better)
	if reflect.DeepEqual(title, playerPlan.Title) {
		title = locale.NewMessage("coach.title.same_shot")
	}
	detail := locale.NewMessage("coach.fault.better_choice", "title", title, "advantage", sr.describeAdvantage(better, playerPlan))
	return Finding{Fault: WrongChoice, Text: locale.Text{locale.NewMessage("coach.fault.choice"), detail}}
}
