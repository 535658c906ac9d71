package coach

import (
	"cmp"
	"math"
	"slices"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/bot"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/physics"
)

// findPotCorrection returns the smallest change that pots the intended ball, or nil. It attributes the miss to the aim unless the same aim
// pots with another speed, or without side spin.
func (sr *shotReviewer) findPotCorrection() *correction {
	m := missAnalyzer{shotReviewer: sr, played: sr.actual.stroke, aimSensitivity: sr.computeAimSensitivity(sr.actual), outcome: sr.analyzeMissOutcome(), maxKicks: sr.getMaxKicks()}
	m.aimCorrected = sr.findPottingAim(m.played, m.aimSensitivity, m.maxKicks)
	for _, tryHypothesis := range []func() (*strokeResult, []Finding){m.tryHigherSpeed, m.tryWithoutSideSpin, m.tryLowerSpeed, m.tryAimCorrection, m.tryAimAndSpeed} {
		if reference, findings := tryHypothesis(); reference != nil {
			return sr.completeCorrection(&correction{strokeResult: reference, findings: findings, fixesMiss: true})
		}
	}
	return nil
}

// completeCorrection adds a second correction if fix pots the ball but loses the turn, as with a scratch. It returns nil if there is none.
func (sr *shotReviewer) completeCorrection(fix *correction) *correction {
	if fix.isSuccessfulPot() {
		return fix
	}
	correctedReviewer := *sr
	correctedReviewer.actual, correctedReviewer.Played = fix.strokeResult, sr.createTitledPlan(fix.strokeResult)
	second := correctedReviewer.findCorrection((*strokeResult).isSuccessfulPot)
	if second == nil {
		return nil
	}
	second.findings[0].Text = append(second.findings[0].Text, locale.NewMessage("coach.correction.pot_insufficient"))
	fix.strokeResult, fix.findings = second.strokeResult, append(fix.findings, second.findings...)
	return fix
}

// missAnalyzer tests hypotheses about why a pot was missed. Each try method returns a potting stroke and its findings, or nil.
type missAnalyzer struct {
	*shotReviewer
	played         bot.Stroke
	aimSensitivity float64
	outcome        missOutcome
	aimCorrected   *strokeResult // the stroke with only its aim corrected, if that pots
	maxKicks       int           // see getMaxKicks
}

// playIfPotted returns stroke's result if the ball drops by the intended route, and nil otherwise.
func (m *missAnalyzer) playIfPotted(stroke bot.Stroke) *strokeResult {
	trial := m.playStroke(stroke)
	if pot, ok := trial.findIntendedPot(); ok && trial.isFirstHitLegal() && pot.BankCount+pot.KissCount < 2 && pot.KickCount <= m.maxKicks && (m.aimCorrected == nil || slices.Contains(m.aimCorrected.pots, pot)) {
		return trial
	}
	return nil
}

// centreAim re-aims trial at the centre of its aim interval, so that its odds represent the shot. It returns trial if that fails.
func (m *missAnalyzer) centreAim(trial *strokeResult) *strokeResult {
	return cmp.Or(m.findPottingAim(trial.stroke, m.aimSensitivity, m.maxKicks), trial)
}

func (m *missAnalyzer) tryHigherSpeed() (*strokeResult, []Finding) {
	if !m.outcome.isShort {
		return nil, nil
	}
	for factor := 1.15; factor*m.played.Shot.Speed < 5 && (m.aimCorrected == nil || factor < 1.6); factor *= 1.15 {
		if trial := m.playIfPotted(scaleSpeed(m.played, factor)); trial != nil {
			// Use 1.2 × the minimum potting speed, as a margin for speed noise.
			trial = cmp.Or(m.playIfPotted(scaleSpeed(m.played, 1.2*factor)), trial)
			return m.centreAim(trial), []Finding{m.createSpeedFinding(trial, locale.NewMessage("coach.benefit.same_aim_pots"))}
		}
	}
	return nil, nil
}

func (m *missAnalyzer) tryWithoutSideSpin() (*strokeResult, []Finding) {
	const minSideOffset = 0.12 // radii
	if math.Abs(m.played.Shot.Side) > minSideOffset {
		if trial := m.playIfPotted(m.replaceSpin(m.played, 0, m.played.Shot.Top)); trial != nil {
			return m.centreAim(trial), []Finding{m.createSideSpinFinding(m.aimCorrected)}
		}
	}
	return nil, nil
}

// tryLowerSpeed tests whether excess speed caused a rattle or a short bank. The object ball must leave on the same line, or the lower
// speed would only compensate for the aim with more throw.
func (m *missAnalyzer) tryLowerSpeed() (*strokeResult, []Finding) {
	const minPlayedSpeed, minCorrectedSpeed = 2.2, 1.0 // m/s of the stick
	speed := m.played.Shot.Speed
	if speed < minPlayedSpeed || !m.outcome.hasRattled && m.aimCorrected != nil && m.classifyStroke(m.aimCorrected) != bot.Bank {
		return nil, nil
	}
	playAtSpeedFactor := func(factor float64) *strokeResult {
		return m.playIfPotted(m.playOnSameLine(m.actual, scaleSpeed(m.played, factor)).stroke)
	}
	for factor := 0.7; 0.85*factor*speed > minCorrectedSpeed; factor *= 0.85 {
		// Require two speeds to pot, to exclude a chance rebound in the jaws.
		if trial := playAtSpeedFactor(0.85 * factor); trial != nil && playAtSpeedFactor(factor) != nil {
			findings := []Finding{m.createSpeedFinding(trial, locale.NewMessage("coach.benefit.same_line_pots"))}
			if m.aimCorrected != nil {
				findings = append(findings, m.createAimFinding(m.aimCorrected, locale.NewMessage("coach.benefit.same_speed_pots")))
			}
			return m.centreAim(trial), findings
		}
	}
	return nil, nil
}

func (m *missAnalyzer) tryAimCorrection() (*strokeResult, []Finding) {
	if m.aimCorrected == nil {
		return nil, nil
	}
	return m.aimCorrected, []Finding{m.createAimFinding(m.aimCorrected, noBenefit)}
}

// tryAimAndSpeed covers an aim error above one ball diameter, and errors in both aim and speed.
func (m *missAnalyzer) tryAimAndSpeed() (*strokeResult, []Finding) {
	ghost, ghostSensitivity := m.aimAtGhostBall(m.played)
	for _, factor := range []float64{1, 1.5, 2.4, max(3.6, 2/m.played.Shot.Speed), 0.55} {
		if factor > 1 && factor*m.played.Shot.Speed > maxPlayerSpeed {
			continue
		}
		trial := m.findPottingAim(scaleSpeed(m.played, factor), m.aimSensitivity, m.maxKicks)
		if trial == nil {
			trial = m.findPottingAim(scaleSpeed(ghost, factor), ghostSensitivity, m.maxKicks)
		}
		if trial != nil {
			return trial, m.listDifferences(trial)
		}
	}
	return nil, nil
}

// missOutcome describes what happened to the intended ball of a missed pot.
type missOutcome struct {
	isUntouched      bool
	isShort          bool    // the ball stopped before the pocket, without hitting a cushion or ball on the way
	hasRattled       bool    // the ball hit the pocket's jaws
	blockerIndex     int     // the ball that it hit on the way, or bot.NoBall
	distanceToPocket float64 // m from its final position to the pocket's mouth
	otherPocket      *physics.PocketID
}

// analyzeMissOutcome follows the intended ball's events. An [analysis.Pot] cannot describe it, because it exists only for a ball that drops.
func (sr *shotReviewer) analyzeMissOutcome() missOutcome {
	stroke := sr.actual.stroke
	outcome := missOutcome{isUntouched: true, blockerIndex: bot.NoBall}
	result := sr.simulateStroke(stroke, physics.Events)
	mouth, isDeflected := sr.table.Pockets[stroke.Pocket].Mouth.Flat(), false
	for e := range analysis.IterateBallEvents(result.Events, stroke.Ball) {
		switch {
		case outcome.isUntouched:
			outcome.isUntouched = false
		case e.Kind == physics.Drop:
			outcome.otherPocket = new(e.Pocket)
		case e.Kind == physics.CushionHit:
			outcome.hasRattled = outcome.hasRattled || e.Jaw && analysis.IsInJaws(sr.table, &sr.table.Pockets[stroke.Pocket], e.Position)
			isDeflected = true
		case e.Kind == physics.BallHit && !isDeflected:
			if isDeflected = true; e.OtherIndex != sr.struckIndex {
				outcome.blockerIndex = e.OtherIndex
			}
		}
	}
	restPosition := result.Balls[stroke.Ball].Pos.Flat()
	outcome.distanceToPocket = restPosition.Sub(mouth).Len()
	from := sr.sim.Balls[stroke.Ball].Pos.Flat()
	outcome.isShort = outcome.otherPocket == nil && (!isDeflected || outcome.distanceToPocket < 3*sr.table.BallRadius) && (outcome.isUntouched || outcome.distanceToPocket < from.Sub(mouth).Len())
	return outcome
}

// measureSecondBallGap returns the smallest gap, in metres, between the cue ball and the second object ball after the last cushion that a
// point requires. It is infinite if there were fewer cushions.
func (sr *shotReviewer) measureSecondBallGap() float64 {
	const timeStep = 0.004 // s
	stroke, gap := sr.actual.stroke, math.Inf(1)
	result := sr.simulateStroke(stroke, physics.Paths)
	times := sr.actual.ruling.BuildReport().CushionTimes
	if len(times) < max(sr.traits.MinCushions, 1) {
		return gap
	}
	secondIndex := 3 - sr.struckIndex - sr.actual.firstHitIndex // The three balls' indices sum to 3.
	cue, second := result.Track(nil, sr.struckIndex), result.Track(nil, secondIndex)
	for t := times[max(sr.traits.MinCushions-1, 0)]; t < result.Duration+timeStep; t += timeStep {
		a, _ := cue.At(t)
		b, _ := second.At(t)
		gap = min(gap, a.Pos.Sub(b.Pos).Len()-2*sr.table.BallRadius)
	}
	return gap
}
