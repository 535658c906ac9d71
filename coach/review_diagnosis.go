package coach

import (
	"math"
	"slices"

	"github.com/baize-billiards/baize/bot"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/rules"
)

// Fault is a category of error in a shot.
type Fault string

// The categories of fault.
const (
	WrongChoice Fault = "choice"     // another shot was clearly better
	WrongBall   Fault = "wrong-ball" // the ball hit first was not on
	TooThick    Fault = "thick"
	TooThin     Fault = "thin"
	OffLine     Fault = "aim" // left or right, where the hit is straight or comes off a cushion
	TooHard     Fault = "hard"
	TooSoft     Fault = "soft"
	WrongSpin   Fault = "spin"
)

// Finding is a fault with its description, normally verified by simulating the shot without it.
type Finding struct {
	Fault Fault
	// Amount is the error in millimetres at the first ball for a fault of aim, and played speed / correct speed for a fault of speed.
	Amount float64
	Text   locale.Text // the first sentence names the fault
	// Hit holds the played and the correct offset of the cue ball's line, in radii to the left of the first ball's centre. It is set for a
	// fault of aim on a direct hit.
	Hit  *[2]float64
	Ball rules.Ball // the first ball hit, if Hit is set
}

// Thresholds on a pot's probability.
const (
	easyPotProbability = 0.75
	hardPotProbability = 0.45
)

// diagnoseShot sets Summary, Faults, Corrected and a provisional Grade.
func (sr *shotReviewer) diagnoseShot() {
	sr.Grade, sr.Summary = GradeGood, sr.describeShot()
	trial := sr.actual
	_, isPotted := trial.findIntendedPot()
	switch {
	case trial.nextState.Winner == trial.player && (isPotted || sr.Intent.Purpose != PurposePot):
	case sr.isBreak() && !trial.isClean():
		sr.diagnoseBreak()
	case trial.ruling.Foul == rules.WrongBall:
		sr.diagnoseWrongBall()
	case sr.Intent.Purpose == PurposePot && !trial.hasKeptTurn() && !sr.isValidPotTarget(trial.stroke.Ball, trial.stroke.Nominate):
		sr.Faults = []Finding{sr.createWrongBallFinding(trial.stroke.Ball)}
	case sr.Intent.Purpose == PurposePot && !isPotted:
		sr.diagnoseMiss()
	case sr.Intent.Purpose == PurposePot:
		sr.diagnosePot()
	case sr.Intent.Purpose == PurposePoint && !trial.hasKeptTurn():
		// A variation that scores only after many more cushions is a fluke, not a correction of this shot.
		sr.assignFaults(sr.findCorrection(func(other *strokeResult) bool {
			return other.hasKeptTurn() && other.ruling.CushionCount <= min(max(trial.ruling.CushionCount+2, 4), 6)
		}))
	case !trial.isClean(), sr.isCostlySafety():
		sr.assignFaults(sr.findCorrection((*strokeResult).isClean))
	}
}

// isCostlySafety reports whether a legal safety or push out left a clearly lower win probability than the best plan. If it left no likely
// pot, the plan must also beat its odds, so that a reasonable safety is not faulted for where the balls stopped.
func (sr *shotReviewer) isCostlySafety() bool {
	if !sr.isSafetyIntended() && sr.Intent.Purpose != PurposePushOut || sr.actual.hasKeptTurn() || len(sr.plans) == 0 {
		return false
	}
	best := sr.plans[0].Value
	return sr.getNextPotProbability() > hardPotProbability && sr.After < best-choiceMargin || max(sr.After, sr.Played.Value) < best-mistakeCost
}

// isSafetyIntended reports whether the shot was a safety or a safety break.
func (sr *shotReviewer) isSafetyIntended() bool {
	return sr.Intent.Purpose == PurposeSafety || sr.Intent.Purpose == PurposeBreak && sr.traits.Opening == rules.SafetyBreak
}

// assignFaults records why a shot failed, given fix, which may be nil. It records no fault if no stroke had better odds, and puts
// WrongChoice first if the shot would have been poor even when corrected.
func (sr *shotReviewer) assignFaults(fix *correction) {
	if fix != nil {
		sr.Corrected, sr.Faults = new(sr.createTitledPlan(fix.strokeResult)), fix.findings
	}
	if fix != nil && fix.fixesMiss {
		sr.Played.Kind, sr.Played.Title = sr.Corrected.Kind, sr.Corrected.Title // The route is known only from a stroke that pots.
	}
	playerPlan := sr.selectPlayedOrCorrected()
	alternative, evidentFault := sr.findBetterChoice(playerPlan), sr.findEvidentFault()
	if fix == nil && evidentFault != nil {
		sr.Faults = []Finding{*evidentFault}
	}
	switch {
	case sr.actual.hasKeptTurn() && fix != nil && fix.fixesMiss:
		sr.Grade = GradeLucky
	case evidentFault == nil && sr.isPlayedStrokeBest():
		sr.Grade, sr.Faults = GradeFairTry, nil
		if sr.isSearchEmpty {
			sr.Grade = GradeUngraded
		}
	case evidentFault != nil && sr.Intent.Purpose != PurposePot: // The stroke does not show which shot was chosen.
	case alternative != nil:
		choice := sr.createChoiceFinding(alternative, playerPlan)
		isChoiceCostlier := alternative.Value-playerPlan.Value > playerPlan.Value-sr.After
		wasEasyPotIgnored := playerPlan.Keep < hardPotProbability && alternative.Keep > easyPotProbability
		if evidentFault == nil && sr.actual.ruling.Foul != rules.WrongBall && (fix == nil || isChoiceCostlier || wasEasyPotIgnored) {
			sr.Faults = slices.Insert(sr.Faults, 0, choice)
		} else {
			sr.Faults = append(sr.Faults, choice)
		}
	case fix == nil && evidentFault == nil:
		sr.assignFaultsFromBestPlan()
	}
}

// isPlayedStrokeBest reports whether no stroke that was found has better odds than the one played.
func (sr *shotReviewer) isPlayedStrokeBest() bool {
	isBetterThanPlayed := func(odds bot.Odds) bool { return isBetterByMargin(odds, sr.Played.Odds, sr.computeTieMargin()) }
	return (sr.Corrected == nil || !isBetterThanPlayed(sr.Corrected.Odds)) && (len(sr.plans) == 0 || !isBetterThanPlayed(sr.plans[0].Odds))
}

// assignFaultsFromBestPlan compares the stroke with the solver's best, for when no single-parameter correction works.
func (sr *shotReviewer) assignFaultsFromBestPlan() {
	best := &sr.plans[0]
	switch reference := sr.playStroke(best.Stroke); {
	case sr.Intent.Purpose == PurposeBreak:
		sr.Faults = []Finding{sr.compareBreaks(reference)}
	case sr.isSameShot(best) && sr.state.InHand == rules.NotInHand:
		sr.Faults = sr.listDifferences(reference)
	default:
		sr.Faults = []Finding{sr.createChoiceFinding(best, &sr.Played)}
	}
}

// isSameShot reports whether plan has the same target and route as the player's stroke, regardless of speed and spin.
func (sr *shotReviewer) isSameShot(plan *bot.Plan) bool {
	playerPlan := sr.selectPlayedOrCorrected()
	if plan.Ball != playerPlan.Ball || plan.Kind == bot.Break {
		return plan.Kind == bot.Break
	}
	if plan.Ball != bot.NoBall {
		usesCushion := func(kind bot.Kind) bool { return kind == bot.Bank || kind == bot.Kick }
		return plan.Pocket == playerPlan.Pocket && (plan.Kind == playerPlan.Kind || !usesCushion(plan.Kind) && !usesCushion(playerPlan.Kind))
	}
	a, b := sr.playStroke(plan.Stroke), sr.playStroke(playerPlan.Stroke)
	return a.firstHitIndex == b.firstHitIndex && a.kickCount == b.kickCount && math.Abs(a.hitOffset-b.hitOffset) < sr.table.BallRadius/2
}

// findBetterChoice returns the best plan if it is another shot than playerPlan, and beats by choiceMargin both playerPlan and each of the
// solver's versions of it. Otherwise it returns nil.
func (sr *shotReviewer) findBetterChoice(playerPlan *TitledPlan) *bot.Plan {
	if len(sr.plans) == 0 || !isBetterByMargin(sr.plans[0].Odds, playerPlan.Odds, choiceMargin) {
		return nil
	}
	for _, plan := range sr.plans {
		if sr.isSameShot(&plan) && !isBetterByMargin(sr.plans[0].Odds, plan.Odds, choiceMargin) {
			return nil
		}
	}
	return &sr.plans[0]
}

func (sr *shotReviewer) diagnoseWrongBall() {
	var fix *correction
	switch {
	case sr.Intent.Purpose != PurposePot:
		fix = sr.findCorrection((*strokeResult).isClean)
	case sr.Intent.Ball.GetIndex() != sr.actual.firstHitIndex:
		fix = sr.findPotCorrection()
	}
	if sr.hasMissedVisibleTarget() {
		sr.assignFaults(fix) // The player did not choose a ball that was hit off a cushion.
		return
	}
	// With an aim error above three radii, assume that the player aimed at the ball hit, whatever was called.
	if fix == nil || math.Abs(sr.computeAngularError(fix.strokeResult))*sr.computeAimSensitivity(sr.actual) > 3*sr.table.BallRadius {
		sr.Faults = []Finding{sr.createWrongBallFinding(sr.actual.firstHitIndex)}
		return
	}
	// Report the obstructing ball only if it was hit before the cue ball reached the target. Otherwise the miss is the fault.
	if sr.assignFaults(fix); len(sr.Faults) > 0 && sr.actual.hitDistance < fix.hitDistance {
		sr.Faults = slices.Insert(sr.Faults, 0, Finding{Fault: WrongBall, Text: locale.NewText("coach.fault.obstruction", "ball", sr.getDefiniteTerm(sr.actual.firstHitIndex))})
	}
}

func (sr *shotReviewer) diagnoseMiss() {
	fix := sr.findPotCorrection()
	if fix == nil && sr.actual.hasKeptTurn() {
		sr.Grade = GradeLucky
		return
	}
	sr.assignFaults(fix)
	// A near miss of a low-probability pot is a fair try, unless another shot was better.
	if sr.Grade != GradeLucky && fix != nil && sr.actual.isClean() && sr.Corrected.Pot < hardPotProbability &&
		!sr.isSearchEmpty && !isBetterByMargin(sr.plans[0].Odds, sr.Corrected.Odds, choiceMargin) && sr.isNearMiss(fix.strokeResult) {
		sr.Grade = GradeFairTry
	}
}

// isNearMiss reports whether the played stroke was within a ball radius of reference's line, and within a factor of 2 of its speed.
func (sr *shotReviewer) isNearMiss(reference *strokeResult) bool {
	speedRatio := sr.actual.stroke.Shot.Speed / reference.stroke.Shot.Speed
	return math.Abs(sr.computeLateralError(reference)) < sr.table.BallRadius && speedRatio > 0.5 && speedRatio < 2
}

// diagnosePot looks for a foul or poor position after the intended ball was potted.
func (sr *shotReviewer) diagnosePot() {
	if !sr.actual.hasKeptTurn() {
		sr.assignFaults(sr.findCorrection((*strokeResult).isSuccessfulPot))
		return
	}
	if !sr.hasSearchedNextPot || sr.getNextPotProbability() > hardPotProbability {
		return
	}
	// Report poor position only if changing one parameter leaves a much better next shot at a similar pot probability.
	fix := sr.findCorrection((*strokeResult).isSuccessfulPot)
	if fix == nil || fix.odds.Keep < max(hardPotProbability, sr.Played.Keep-0.1) {
		return
	}
	if fix.odds.Next/fix.odds.Keep > sr.getNextPotProbability()+0.2 && fix.odds.Value > sr.After+choiceMargin {
		sr.Corrected, sr.Faults = new(sr.createTitledPlan(fix.strokeResult)), fix.findings
	}
}
