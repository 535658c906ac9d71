package coach

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/bot"
	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

// A break is diagnosed by its failure rate over noise samples. The win estimate is nearly the same after an illegal break as after a good
// one, and one exact simulation of a break is chaotic, so neither identifies a fault.
const (
	minRailedBalls      = 4    // object balls that must reach a rail when a power break pots nothing
	maxBreakFailureRate = 0.4  // limit for a break that is recommended, or graded GradeFairTry
	breakFailureMargin  = 0.15 // about two standard errors of the difference between two failure rates
)

// isBreak reports whether the next stroke is into a rack.
func (ss *strokeSimulator) isBreak() bool {
	return ss.state.IsOpeningShot && ss.traits.Opening != rules.ScoringOpening
}

func (ss *strokeSimulator) isPowerBreak() bool {
	return ss.state.IsOpeningShot && ss.traits.Opening == rules.PowerBreak
}

// isWeakBreak reports whether a stroke potted nothing and drove fewer than minRailedBalls to a rail.
func (trial *strokeResult) isWeakBreak() bool {
	return trial.ruling.Potted == 0 && trial.railedCount < minRailedBalls
}

// isIllegalBreak reports whether the referee reracked, or gave the opponent a choice, without calling a foul.
func (trial *strokeResult) isIllegalBreak() bool {
	return trial.isPowerBreak && !trial.isFoul() && trial.nextState.Turn != trial.player && (trial.ruling.WasReracked || trial.nextState.Choices != 0)
}

// isFailedBreak reports whether a power break was illegal, weak or off a cushion. The last two can be legal, but never open a rack well.
func (trial *strokeResult) isFailedBreak() bool {
	return trial.isPowerBreak && trial.nextState.Winner != trial.player && (trial.isIllegalBreak() || trial.isWeakBreak() || trial.kickCount > 0)
}

// estimateBreak returns a break's means over noise samples. It evaluates each outcome as a separate position, as Review.After does.
// [bot.Position.Assess] assumes that the rack was opened, and so overrates a break that leaves it intact.
func (ss *strokeSimulator) estimateBreak(stroke bot.Stroke, sampleCount int, seed uint64) (winProbability, failureRate float64) {
	random, balls := rand.New(rand.NewPCG(seed, 0)), ss.ref.AppendPhysicsBalls(nil, ss.state, &stroke.Place)
	for range sampleCount {
		noisy := stroke
		noisy.Shot = ss.noise.PerturbShot(ss.table, balls, ss.struckIndex, stroke.Shot, random)
		trial := ss.playStroke(noisy)
		winProbability += ss.estimateWinProbability(&trial.nextState) / float64(sampleCount)
		if !trial.isClean() {
			failureRate += 1 / float64(sampleCount)
		}
	}
	return winProbability, failureRate
}

// assessStroke returns a stroke's odds, with a power break's Value from estimateBreak.
func (ss *strokeSimulator) assessStroke(stroke bot.Stroke, sampleCount int, seed uint64) bot.Odds {
	odds := ss.position.Assess(stroke, ss.noise, sampleCount, seed)
	if ss.isPowerBreak() {
		odds.Value, _ = ss.estimateBreak(stroke, sampleCount, seed)
	}
	return odds
}

func (sr *shotReviewer) computeFailureRate(stroke bot.Stroke) float64 {
	_, failureRate := sr.estimateBreak(stroke, sr.getSampleCount(), sr.seed)
	return failureRate
}

// findCleanNeighbour returns the stroke nearest in aim to a break, within 0.05°, that is clean when played exactly, or nil.
// Such a rotation changes a break's outcome, but is far below any player's noise, and finer than [analysis.LayoutSimulator.FindNearestAim] scans.
func (ss *strokeSimulator) findCleanNeighbour(stroke bot.Stroke) *strokeResult {
	const step, stepCount = 0.005, 10 // angle in degrees; steps to each side
	for i := range 2*stepCount + 1 {
		signedStepCount := (i + 1) / 2 * (1 - i%2*2) // 0, -1, 1, -2, 2…
		if trial := ss.playStroke(rotateStroke(stroke, step*float64(signedStepCount))); trial.isClean() {
			return trial
		}
	}
	return nil
}

// diagnoseBreak finds the fault of a break that was not clean.
func (sr *shotReviewer) diagnoseBreak() {
	failureRate := sr.computeFailureRate(sr.actual.stroke)
	if !sr.isSearchEmpty && failureRate < min(maxBreakFailureRate, sr.computeFailureRate(sr.plans[0].Stroke)+breakFailureMargin) {
		sr.Grade = GradeFairTry
		return
	}
	if reference, findings := sr.findBreakCorrection(failureRate); reference != nil {
		sr.Corrected, sr.Faults = new(sr.createTitledPlan(reference)), findings
	} else if len(sr.plans) > 0 {
		sr.Faults = []Finding{sr.compareBreaks(sr.playStroke(sr.plans[0].Stroke))}
	} else {
		sr.Grade = GradeUngraded
	}
	if sr.actual.hasKeptTurn() {
		sr.Grade = GradeLucky
	}
}

// isAimedAtRack reports whether the played line, given enough speed, meets a ball on directly and, for a power break, at least a quarter full.
func (sr *shotReviewer) isAimedAtRack() bool {
	trial := sr.actual
	if trial.firstHitIndex == bot.NoBall {
		trial = sr.playAtFullLengthSpeed()
	}
	if sr.isPowerBreak() {
		return sr.isDirectHit(trial) && math.Abs(trial.hitOffset) < 1.5*sr.table.BallRadius
	}
	return sr.isDirectHit(trial) || trial == sr.actual && trial.isFirstHitLegal()
}

// findBreakCorrection returns a reliable break from the same placement, and how the played one differs from it. It changes one parameter
// if that is enough, and keeps the aim only if that was at the rack. It returns nil if no break is reliable.
func (sr *shotReviewer) findBreakCorrection(playedFailureRate float64) (*strokeResult, []Finding) {
	played, isAimed := sr.actual.stroke, sr.isAimedAtRack()
	speeds, minSpeed := []float64{1.6, 2, 2.4}, 1.2 // m/s of the stick
	if sr.isPowerBreak() {
		speeds, minSpeed = []float64{5, 6.5, 8}, 4
	}
	isSoft := played.Shot.Speed < minSpeed
	// More speed does not explain a scratch or a ball off the table, unless the break was soft as well.
	lacksPower := isSoft || sr.actual.isIllegalBreak() || sr.isPowerBreak() && sr.actual.isWeakBreak()
	var speedVariants, spinVariants []bot.Stroke
	for _, speed := range speeds {
		if ratio := speed / played.Shot.Speed; ratio < 1/1.2 || ratio > 1.2 && lacksPower {
			speedVariants = append(speedVariants, scaleSpeed(played, ratio))
		}
	}
	for _, top := range []float64{-0.25, 0, 0.25} {
		if math.Hypot(played.Shot.Side, played.Shot.Top-top) > 0.15 {
			spinVariants = append(spinVariants, sr.playOnSameLine(sr.actual, sr.replaceSpin(played, 0, top)).stroke)
		}
	}
	type stage struct {
		strokes       []bot.Stroke
		createFinding findingBuilder
	}
	var stages []stage
	if isAimed && isSoft {
		stages = append(stages, stage{speedVariants, sr.createSpeedFinding})
	}
	if !isSoft || !sr.isPowerBreak() {
		stages = append(stages, stage{sr.listBreakAims(played), sr.createAimFinding})
	}
	if isAimed && !isSoft {
		stages = append(stages, stage{speedVariants, sr.createSpeedFinding}, stage{spinVariants, sr.createSpinFinding})
	}
	maxFailureRate := min(maxBreakFailureRate, playedFailureRate-breakFailureMargin)
	for _, s := range stages {
		if reference := sr.selectBreak(s.strokes, maxFailureRate); reference != nil {
			return reference, []Finding{s.createFinding(reference, sr.describeBenefit(reference))}
		}
	}
	// Report the spin only if no aim is reliable with it at a normal speed.
	withSpin, withoutSpin := scaleSpeed(played, speeds[1]/played.Shot.Speed), played
	withoutSpin.Shot = physics.Shot{Speed: speeds[1]}
	for _, stroke := range []bot.Stroke{withSpin, withoutSpin} {
		if reference := sr.selectBreak(sr.listBreakAims(stroke), maxFailureRate); reference != nil {
			findings := sr.listDifferences(reference)
			if i := slices.IndexFunc(findings, func(f Finding) bool { return f.Fault == TooSoft }); i > 0 && isAimed && lacksPower {
				findings[0], findings[i] = findings[i], findings[0]
			}
			return reference, findings
		}
	}
	return nil, nil
}

// listBreakAims returns stroke at the candidate aims: nearly full on the head ball for a power break, or else across every target.
func (sr *shotReviewer) listBreakAims(stroke bot.Stroke) (strokes []bot.Stroke) {
	var offsets []geom.Vec
	for ball := range sr.state.GetTargets().All() {
		offsets = append(offsets, sr.computeDisplacement(stroke, ball))
	}
	head := slices.MinFunc(offsets, func(a, b geom.Vec) int { return cmp.Compare(a.X, b.X) })
	halfAngle := analysis.ComputeHitHalfAngle(sr.table, head) / 4
	from, to, count := head.Heading()-halfAngle, head.Heading()+halfAngle, 5
	if !sr.isPowerBreak() {
		count = 80
		for _, offset := range offsets {
			halfAngle = analysis.ComputeHitHalfAngle(sr.table, offset)
			from, to = min(from, offset.Heading()-halfAngle), max(to, offset.Heading()+halfAngle)
		}
	}
	squirt := analysis.ComputeSquirtAngle(sr.table, stroke.Shot.Side)
	for i := range count {
		stroke.Shot.Aim = from + (to-from)*float64(i)/float64(count-1) - squirt
		strokes = append(strokes, stroke)
	}
	return strokes
}

// selectBreak returns the best of strokes that is clean when played exactly, if it fails at most maxFailureRate of the time with noise.
func (sr *shotReviewer) selectBreak(strokes []bot.Stroke, maxFailureRate float64) *strokeResult {
	const maxCandidates, sampleCount = 10, 20
	type candidate struct {
		*strokeResult
		score float64
	}
	var candidates []candidate
	for _, stroke := range strokes {
		trial := sr.playStroke(stroke)
		if !trial.isClean() && sr.isPowerBreak() && trial.kickCount == 0 && trial.firstHitIndex != bot.NoBall {
			trial = sr.findCleanNeighbour(stroke)
		}
		if trial != nil && trial.isClean() && trial.kickCount <= sr.actual.kickCount {
			candidates = append(candidates, candidate{trial, sr.estimateWinProbability(&trial.nextState)})
		}
	}
	compareScores := func(a, b candidate) int { return cmp.Compare(b.score, a.score) }
	slices.SortStableFunc(candidates, compareScores)
	candidates = candidates[:min(len(candidates), maxCandidates)]
	for i := range candidates {
		winProbability, failureRate := sr.estimateBreak(candidates[i].stroke, sampleCount, sr.seed+1)
		candidates[i].score = winProbability - failureRate/2
	}
	slices.SortStableFunc(candidates, compareScores)
	if len(candidates) == 0 || sr.computeFailureRate(candidates[0].stroke) > maxFailureRate {
		return nil
	}
	return candidates[0].strokeResult
}

// compareBreaks returns the main difference between the played break and reference, which may have another placement.
func (sr *shotReviewer) compareBreaks(reference *strokeResult) Finding {
	const minSpeedRatio = 1.5
	if sr.isAimedAtRack() && sr.differsInSpeed(reference, minSpeedRatio) {
		return sr.createSpeedFinding(reference, noBenefit)
	}
	detail := locale.NewMessage("coach.correction.break_line", "hit", sr.describeHit(reference))
	return Finding{Fault: OffLine, Text: locale.Text{locale.NewMessage("coach.fault.break_line"), detail}}
}

// isSaferBreak reports whether the solver's break fails clearly less often than the one that was played.
func (sr *shotReviewer) isSaferBreak() bool {
	return sr.isBreak() && sr.computeFailureRate(sr.plans[0].Stroke) < sr.computeFailureRate(sr.actual.stroke)-2*breakFailureMargin
}
