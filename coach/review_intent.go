package coach

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/bot"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

// Purpose is the category of a shot's intent.
type Purpose string

// The purposes. Only the first two are ever inferred; the game state determines the others.
const (
	PurposePot     Purpose = "pot"
	PurposeSafety  Purpose = "safety"
	PurposeBreak   Purpose = "break"
	PurposePushOut Purpose = "push"
	PurposePoint   Purpose = "point" // in a carom game
)

// Intent is a shot's purpose and, for a pot, its ball and pocket.
type Intent struct {
	Purpose Purpose
	rules.Call
}

// resolveIntent returns shot's intent, and whether it was inferred from the stroke.
func (ss *strokeSimulator) resolveIntent(shot Played) (intent Intent, isInferred bool, err error) {
	switch move := &shot.Move; {
	case ss.isCaromGame():
		return Intent{Purpose: PurposePoint}, false, nil
	case ss.state.IsOpeningShot:
		return Intent{Purpose: PurposeBreak}, false, nil
	case move.Push:
		return Intent{Purpose: PurposePushOut}, false, nil
	case shot.StatedIntent != nil:
		return *shot.StatedIntent, false, ss.checkIntent(*shot.StatedIntent)
	case move.Safety:
		return Intent{Purpose: PurposeSafety}, false, nil
	case move.Call.Ball != rules.NoBall:
		return Intent{PurposePot, move.Call}, false, nil
	}
	return ss.inferIntent(bot.StrokeOf(shot.Move)), true, nil
}

func (ss *strokeSimulator) checkIntent(intent Intent) error {
	switch {
	case intent.Purpose == PurposeSafety:
		return nil
	case intent.Purpose != PurposePot:
		return locale.NewError("coach.error.intent_purpose", "purpose", fmt.Sprintf("%.40q", intent.Purpose))
	case !ss.state.GetObjectBalls().HasBall(intent.Ball):
		return locale.NewError("coach.error.intent_ball", "ball", intent.Ball)
	case int(intent.Pocket) >= len(ss.table.Pockets):
		return locale.NewError("coach.error.intent_pocket", "index", int(intent.Pocket), "pocket_count", len(ss.table.Pockets))
	}
	return nil
}

// applyIntent returns stroke with Ball and Pocket set from intent.
func applyIntent(stroke bot.Stroke, intent Intent) bot.Stroke {
	stroke.Ball = bot.NoBall
	if intent.Purpose == PurposePot {
		stroke.Ball, stroke.Pocket = intent.Ball.GetIndex(), intent.Pocket
	}
	return stroke
}

// potCandidate is a contiguous range of aims that all pot by one route.
type potCandidate struct {
	potOutcome
	stroke bot.Stroke // aimed at the range's centre
	offset float64    // m from the scanned stroke's line to the centre, at the first ball
	width  float64    // m at the first ball
}

type potOutcome struct {
	analysis.Pot
	isFirstHitLegal bool
	// cushionCount, unlike KickCount, includes a cushion right beside the first ball. It keeps aims that hit the ball first apart, since
	// only against those can a hit be measured as thick or thin.
	cushionCount int
}

// listPotCandidates scans the aim to both sides of stroke, up to one ball diameter at the first ball. aimSensitivity is in m per degree.
func (ss *strokeSimulator) listPotCandidates(stroke bot.Stroke, aimSensitivity float64) (candidates []potCandidate) {
	const minStep = 0.0004 // m at the first ball
	initialAim := stroke.Shot.Aim
	intervals := analysis.ScanAimIntervals(initialAim, minStep/aimSensitivity, 2*ss.table.BallRadius/aimSensitivity, func(aim float64) (outcomes []potOutcome) {
		stroke.Shot.Aim = aim
		trial := ss.playStroke(stroke)
		for _, pot := range trial.pots {
			outcomes = append(outcomes, potOutcome{pot, trial.isFirstHitLegal(), trial.kickCount})
		}
		return outcomes
	})
	for _, interval := range intervals {
		stroke.Shot.Aim = interval.ComputeCentre()
		candidates = append(candidates, potCandidate{interval.Outcome, stroke, (stroke.Shot.Aim - initialAim) * aimSensitivity, (interval.To - interval.From) * aimSensitivity})
	}
	return candidates
}

// computeLikelihood returns an unnormalised posterior for this pot being the player's intent: the density, per metre, of the aim
// error, times a prior for how often players choose such a route.
func (c *potCandidate) computeLikelihood(aimSensitivity float64) float64 {
	const (
		sightingError = 0.003 // m at the ball, independent of distance
		cueingError   = 0.35  // degrees
	)
	// A Cauchy distribution, because players make gross errors far more often than a normal distribution predicts.
	scale := math.Hypot(sightingError, cueingError*aimSensitivity)
	density := scale / math.Pi / (scale*scale + c.offset*c.offset)
	potProbability := math.Erf(c.width / scale)
	return density * potProbability * math.Pow(0.3, float64(c.cushionCount)) * math.Pow(0.07, float64(c.BankCount+c.KissCount))
}

// inferIntent returns the most likely intent of stroke: one of the pots that nearby strokes make, or a safety.
func (ss *strokeSimulator) inferIntent(stroke bot.Stroke) Intent {
	const (
		successWeight   = 3   // a pot that succeeded is seldom an accident
		wrongBallWeight = 0.3 // players seldom attempt a ball that is not on
		maxSafetySpeed  = 1.2 // m/s of the stick, above which safeties become rare
		safetyPrior     = 2   // prior for a safety that certainly leaves no pot; fitted to bots' games, where the intent is known
	)
	actual := ss.playStroke(stroke)
	aimSensitivity := ss.computeAimSensitivity(actual)

	odds := ss.position.Assess(stroke, bot.Pro.Noise(), 40, 0)
	safeProbability := (1 - odds.Reply) * (1 - odds.Keep)
	softness := min(maxSafetySpeed/stroke.Shot.Speed, 1)
	best, maxLikelihood := Intent{Purpose: PurposeSafety}, safetyPrior*(0.15+safeProbability)*softness*softness*softness*math.Pow(0.6, float64(actual.kickCount))
	for _, speedVariant := range []struct{ factor, prior float64 }{{1, 1}, {1.5, 0.25}, {2.6, 0.08}, {0.55, 0.25}} {
		for _, c := range ss.listPotCandidates(scaleSpeed(stroke, speedVariant.factor), aimSensitivity) {
			likelihood := c.computeLikelihood(aimSensitivity) * speedVariant.prior
			switch {
			case c.isFirstHitLegal && ss.isValidPotTarget(c.BallIndex, stroke.Nominate):
			case !actual.isFirstHitLegal() && c.BallIndex == actual.firstHitIndex && c.FirstHitIndex == actual.firstHitIndex:
				likelihood *= wrongBallWeight
			default:
				continue
			}
			if actual.hasKeptTurn() && slices.Contains(actual.pots, c.Pot) {
				likelihood *= successWeight
			}
			if likelihood > maxLikelihood {
				best, maxLikelihood = Intent{PurposePot, rules.Call{Ball: ss.getBallID(c.BallIndex), Pocket: c.Pocket}}, likelihood
			}
		}
	}
	return best
}

// isValidPotTarget reports whether potting the ball at index would count for the player.
func (ss *strokeSimulator) isValidPotTarget(index int, nominated rules.Ball) bool {
	ball := ss.getBallID(index)
	if ss.state.IsOnColour {
		return ball == nominated
	}
	return ss.traits.CountsAnyPot || ball == nominated || ss.state.GetTargets().HasBall(ball)
}

// findPottingAim returns the result of stroke re-aimed to pot stroke.Ball by the most likely route, or nil if no aim does. The cue ball
// may hit up to maxKicks cushions first.
func (ss *strokeSimulator) findPottingAim(stroke bot.Stroke, aimSensitivity float64, maxKicks int) *strokeResult {
	candidates := slices.DeleteFunc(ss.listPotCandidates(stroke, aimSensitivity), func(c potCandidate) bool {
		return !c.isFirstHitLegal || c.BallIndex != stroke.Ball || c.Pocket != stroke.Pocket || c.BankCount+c.KissCount+c.KickCount > 2 || c.KickCount > maxKicks
	})
	slices.SortStableFunc(candidates, func(first, second potCandidate) int {
		return cmp.Compare(second.computeLikelihood(aimSensitivity), first.computeLikelihood(aimSensitivity))
	})
	for _, c := range candidates {
		if trial := ss.playStroke(c.stroke); slices.Contains(trial.pots, c.Pot) {
			return trial
		}
	}
	return nil
}

// aimAtGhostBall aims stroke at the ghost ball for its Ball and Pocket, and also returns the aim sensitivity there.
func (ss *strokeSimulator) aimAtGhostBall(stroke bot.Stroke) (bot.Stroke, float64) {
	ball := ss.state.Balls[stroke.Ball].ToVec()
	ghost := ball.AddScaled(ball.Sub(ss.table.Pockets[stroke.Pocket].Mouth.Flat()).Unit(), 2*ss.table.BallRadius)
	line := ghost.Sub(ss.placeBalls(stroke).ToVec())
	stroke.Shot = physics.Shot{Speed: stroke.Shot.Speed, Aim: line.Heading(), Side: stroke.Shot.Side, Top: stroke.Shot.Top}
	return stroke, ss.computeAimSensitivity(&strokeResult{hitDistance: line.Len()})
}
