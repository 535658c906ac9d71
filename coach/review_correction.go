package coach

import (
	"cmp"
	"math"
	"slices"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/bot"
	"github.com/baize-billiards/baize/rules"
)

// correction is a variation of the player's stroke that succeeds.
type correction struct {
	*strokeResult
	findings  []Finding
	fixesMiss bool // the stroke makes a pot that the player missed

	odds          bot.Odds // estimated from a small number of samples
	magnitude     float64  // distance from the stroke played; 1 is a large change
	createFinding findingBuilder
}

// findCorrection varies one parameter of the stroke at a time: aim, speed or spin. Of the variations for which succeeds is true, it
// returns the one with the best odds after a penalty for its size, or nil if that does not beat the stroke as played.
func (sr *shotReviewer) findCorrection(succeeds func(*strokeResult) bool) *correction {
	maxKicks := sr.getMaxKicks()
	candidates := slices.DeleteFunc(sr.simulateVariations(), func(c *correction) bool { return !succeeds(c.strokeResult) || c.kickCount > maxKicks })
	slices.SortStableFunc(candidates, func(a, b *correction) int { return cmp.Compare(a.magnitude, b.magnitude) })
	// A small change is the more likely cause, and is easier to learn.
	computeScore := func(c *correction) float64 { return c.odds.Value + 0.1*c.odds.Keep - 0.06*c.magnitude }
	for _, round := range []struct{ candidateCount, sampleCount int }{
		{candidateCount: 32, sampleCount: 24},
		{candidateCount: 3, sampleCount: 100},
	} {
		candidates = candidates[:min(len(candidates), round.candidateCount)]
		for _, c := range candidates {
			c.odds = sr.position.Assess(c.stroke, sr.noise, sr.scaleForBreak(round.sampleCount), sr.seed+1)
		}
		slices.SortStableFunc(candidates, func(a, b *correction) int { return cmp.Compare(computeScore(b), computeScore(a)) })
	}
	if len(candidates) == 0 {
		return nil
	}
	best := candidates[0]
	// After a foul, any improvement is reported.
	margin := tieMargin / 2
	if sr.actual.isFoul() {
		margin = 0
	}
	if odds := sr.position.Assess(best.stroke, sr.noise, sr.getSampleCount(), sr.seed); !isBetterByMargin(odds, sr.Played.Odds, margin) {
		return nil
	}
	best.findings = []Finding{best.createFinding(best.strokeResult, sr.describeBenefit(best.strokeResult))}
	return best
}

// simulateVariations plays the stroke with one parameter changed at a time. When a pot's speed or spin changes, the aim is corrected so
// that the object ball keeps its direction.
func (sr *shotReviewer) simulateVariations() (variations []*correction) {
	played := sr.actual.stroke
	// A carom needs a finer grid than safety or position play does.
	logSpeedStep, aimStep, stepGrowth := 0.17, 0.002, 0.25 // aimStep is in m at the first ball, and grows by stepGrowth times the offset
	if sr.isCaromGame() {
		logSpeedStep, aimStep, stepGrowth = 0.09, 0.001, 0.05
	}
	maxLogSpeedChange := 1.25
	if sr.actual.firstHitIndex == bot.NoBall || sr.actual.ruling.Foul == rules.NoRail {
		maxLogSpeedChange *= 2 // The stroke may have been far too soft.
	}
	for logSpeedChange := logSpeedStep; logSpeedChange < maxLogSpeedChange; logSpeedChange += logSpeedStep {
		for _, factor := range []float64{math.Exp(logSpeedChange), math.Exp(-logSpeedChange)} {
			if stroke := scaleSpeed(played, factor); stroke.Shot.Speed < max(maxPlayerSpeed, played.Shot.Speed) {
				variations = append(variations, &correction{strokeResult: sr.playOnSameLine(sr.actual, stroke), magnitude: logSpeedChange, createFinding: sr.createSpeedFinding})
			}
		}
	}
	for _, offset := range []float64{-0.45, -0.3, -0.15, 0, 0.15, 0.3, 0.45} {
		for _, stroke := range []bot.Stroke{sr.replaceSpin(played, played.Shot.Side, offset), sr.replaceSpin(played, offset, played.Shot.Top)} {
			side, top := math.Abs(stroke.Shot.Side-played.Shot.Side), math.Abs(stroke.Shot.Top-played.Shot.Top)
			if side+top > 0.1 {
				variations = append(variations, &correction{strokeResult: sr.playOnSameLine(sr.actual, stroke), magnitude: 0.2 + 2*side + 1.5*top, createFinding: sr.createSpinFinding})
			}
		}
	}
	if sr.Intent.Purpose == PurposePot {
		return variations
	}
	maxAimOffset := 1.5 * sr.table.BallRadius
	if !sr.actual.isFirstHitLegal() {
		maxAimOffset *= 4
	}
	aimSensitivity := sr.computeAimSensitivity(sr.actual)
	for aimOffset := aimStep; aimOffset < maxAimOffset; aimOffset += aimStep + stepGrowth*aimOffset {
		for _, side := range []float64{-1, 1} {
			if trial := sr.playStroke(rotateStroke(played, side*aimOffset/aimSensitivity)); !sr.actual.isFirstHitLegal() || trial.firstHitIndex == sr.actual.firstHitIndex {
				variations = append(variations, &correction{strokeResult: trial, magnitude: aimOffset / sr.table.BallRadius, createFinding: sr.createAimFinding})
			}
		}
	}
	return variations
}

// listDifferences returns a finding for each parameter in which the played stroke differs from reference.
func (sr *shotReviewer) listDifferences(reference *strokeResult) (findings []Finding) {
	const (
		minLateralError   = 0.0008 // m at the first ball
		minSpeedRatio     = 1.2
		minSpinDifference = 0.15 // radii
	)
	if math.Abs(sr.computeLateralError(reference)) > minLateralError {
		findings = append(findings, sr.createAimFinding(reference, noBenefit))
	}
	if sr.differsInSpeed(reference, minSpeedRatio) {
		findings = append(findings, sr.createSpeedFinding(reference, noBenefit))
	}
	if a, b := sr.actual.stroke.Shot, reference.stroke.Shot; math.Hypot(a.Side-b.Side, a.Top-b.Top) > minSpinDifference {
		findings = append(findings, sr.createSpinFinding(reference, noBenefit))
	}
	if len(findings) == 0 {
		findings = append(findings, sr.createAimFinding(reference, noBenefit))
	}
	return findings
}

// differsInSpeed reports whether the played ball speed is more than minRatio times reference's, or less than its 1/minRatio.
func (sr *shotReviewer) differsInSpeed(reference *strokeResult, minRatio float64) bool {
	ratio := analysis.ComputeBallSpeed(sr.table, sr.actual.stroke.Shot) / analysis.ComputeBallSpeed(sr.table, reference.stroke.Shot)
	return ratio > minRatio || ratio < 1/minRatio
}

// computeLateralError returns how far to the left of reference's line the cue ball ran, in metres at the first ball.
func (sr *shotReviewer) computeLateralError(reference *strokeResult) float64 {
	if trial := sr.actual; trial.firstHitIndex == reference.firstHitIndex && trial.firstHitIndex != bot.NoBall && trial.kickCount == 0 && reference.kickCount == 0 {
		return trial.hitOffset - reference.hitOffset
	}
	return sr.computeAngularError(reference) * sr.computeAimSensitivity(reference)
}

// computeAngularError returns how far to the left of reference's aim the cue pointed, in degrees.
func (sr *shotReviewer) computeAngularError(reference *strokeResult) float64 {
	return math.Remainder(sr.actual.stroke.Shot.Aim-reference.stroke.Shot.Aim, 360)
}

// classifyStroke returns the Kind of trial's pot or, if it did not pot, the Kind that corresponds to the intent's purpose.
func (sr *shotReviewer) classifyStroke(trial *strokeResult) bot.Kind {
	if pot, ok := trial.findIntendedPot(); ok {
		return bot.Kind(pot.ClassifyRoute())
	}
	return map[Purpose]bot.Kind{PurposePot: bot.Pot, PurposeSafety: bot.Safety, PurposeBreak: bot.Break, PurposePushOut: bot.PushOut, PurposePoint: bot.CaromPoint}[sr.Intent.Purpose]
}
