package coach

import (
	"math"
	"slices"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/bot"
	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

// strokeSimulator adds the referee to an [analysis.LayoutSimulator]: it plays strokes from one game state, and estimates their odds for a player.
type strokeSimulator struct {
	ref         *rules.Referee
	table       *physics.Table
	traits      *rules.Traits
	state       rules.State
	position    *bot.Position
	sim         *analysis.LayoutSimulator
	struckIndex int
	noise       analysis.Noise // the player's
	seed        uint64
}

func newStrokeSimulator(ref *rules.Referee, s rules.State, noise analysis.Noise, seed uint64) *strokeSimulator {
	struckIndex := s.GetStrikerBall().GetIndex()
	return &strokeSimulator{ref, ref.Table(), s.Game.Traits(), s, bot.InGame(ref, s), analysis.NewLayoutSimulator(ref.Table(), nil, struckIndex), struckIndex, noise, seed}
}

func (ss *strokeSimulator) getBallID(index int) rules.Ball { return ss.state.Balls[index].ID }

func (ss *strokeSimulator) isCaromGame() bool { return ss.traits.Scoring == rules.CaromScoring }

// strokeResult summarises one noise-free stroke.
type strokeResult struct {
	stroke    bot.Stroke
	player    rules.Player
	nextState rules.State
	ruling    rules.Ruling

	firstHitIndex int     // the ball hit first, or bot.NoBall
	kickCount     int     // the cue ball's cushion contacts before the first hit
	hitDistance   float64 // m that the cue ball travelled before the first hit
	hitOffset     float64 // m by which the cue ball's line passed to the left of the first ball's centre
	hasSecondHit  bool    // the cue ball hit a second object ball
	pots          []analysis.Pot

	isPowerBreak bool
	railedCount  int // object balls that met a cushion or left the table
}

func (trial *strokeResult) isFoul() bool { return trial.ruling.Foul != rules.NoFoul }

// isFirstHitLegal reports whether there was no foul up to and including the first hit.
func (trial *strokeResult) isFirstHitLegal() bool {
	return !trial.isFoul() || trial.ruling.Foul > rules.NoHit
}

// hasKeptTurn reports whether the player shoots again, or has won.
func (trial *strokeResult) hasKeptTurn() bool {
	return trial.nextState.Winner == trial.player || !trial.nextState.IsOver() && trial.nextState.Turn == trial.player && !trial.isFoul()
}

func (trial *strokeResult) hasLostGame() bool {
	return trial.nextState.Winner == trial.player.GetOpponent()
}

// isClean reports whether the stroke was not a foul, a loss or a failed break.
func (trial *strokeResult) isClean() bool {
	return !trial.isFoul() && !trial.hasLostGame() && !trial.isFailedBreak()
}

// findIntendedPot returns the route by which stroke.Ball dropped in stroke.Pocket, if it did.
func (trial *strokeResult) findIntendedPot() (analysis.Pot, bool) {
	for _, pot := range trial.pots {
		if pot.BallIndex == trial.stroke.Ball && pot.Pocket == trial.stroke.Pocket {
			return pot, true
		}
	}
	return analysis.Pot{}, false
}

// isSuccessfulPot reports whether the stroke made its intended pot and kept the turn.
func (trial *strokeResult) isSuccessfulPot() bool {
	_, isPotted := trial.findIntendedPot()
	return isPotted && trial.hasKeptTurn()
}

// placeBalls sets the simulator's layout to the state's, with a ball in hand at stroke.Place. It returns the cue ball's position.
func (ss *strokeSimulator) placeBalls(stroke bot.Stroke) geom.Point {
	ss.sim.Balls = ss.ref.AppendPhysicsBalls(ss.sim.Balls[:0], ss.state, &stroke.Place)
	return ss.sim.Balls[ss.struckIndex].Pos.ToPoint()
}

// computeDisplacement returns the vector from the cue ball, placed for stroke, to ball.
func (ss *strokeSimulator) computeDisplacement(stroke bot.Stroke, ball rules.Ball) geom.Vec {
	return ss.state.Balls.GetBall(ball).Sub(ss.placeBalls(stroke)).ToVec()
}

// simulateStroke simulates stroke with the cue elevated as far as necessary. It returns nil if the stroke cannot be played.
func (ss *strokeSimulator) simulateStroke(stroke bot.Stroke, record physics.Record) *physics.Result {
	ss.placeBalls(stroke)
	return ss.sim.PlayShot(stroke.Shot, record)
}

// playStroke simulates stroke without noise and applies the rules. A stroke that cannot be played counts as a NoHit foul.
func (ss *strokeSimulator) playStroke(stroke bot.Stroke) *strokeResult {
	trial := &strokeResult{stroke: stroke, player: ss.state.Turn, firstHitIndex: bot.NoBall, isPowerBreak: ss.isPowerBreak()}
	result := ss.simulateStroke(stroke, physics.Events)
	if result == nil {
		trial.nextState, trial.ruling.Foul = ss.state, rules.NoHit
		return trial
	}
	trial.stroke.Shot = ss.sim.LastShot
	trial.nextState, trial.ruling = ss.ref.Judge(ss.state, ss.position.CreateMove(trial.stroke), result)
	summary := analysis.SummarizeShot(result, ss.struckIndex)
	trial.firstHitIndex, trial.kickCount, trial.hasSecondHit = summary.FirstHit.BallIndex, summary.KickCount, summary.SecondHit.BallIndex != analysis.NoBall
	trial.hitDistance, trial.hitOffset = summary.MeasureApproach(stroke.Shot.Aim)
	trial.pots, trial.railedCount = slices.Collect(summary.IteratePots(ss.table)), summary.RailedBalls.Len()
	return trial
}

// rotateStroke returns stroke with its aim rotated to the left by degrees.
func rotateStroke(stroke bot.Stroke, degrees float64) bot.Stroke {
	stroke.Shot.Aim += degrees
	return stroke
}

// scaleSpeed returns stroke with its speed multiplied by factor, up to physics.MaxCueSpeed.
func scaleSpeed(stroke bot.Stroke, factor float64) bot.Stroke {
	stroke.Shot.Speed = min(stroke.Shot.Speed*factor, physics.MaxCueSpeed)
	return stroke
}

// replaceSpin returns stroke with the tip offsets side and top, limited to 90% of the miscue limit.
func (ss *strokeSimulator) replaceSpin(stroke bot.Stroke, side, top float64) bot.Stroke {
	stroke.Shot.Side, stroke.Shot.Top = side, top
	stroke.Shot = analysis.ClampTipOffset(stroke.Shot, 0.9*ss.table.Params.MiscueLimit())
	return stroke
}

// computeAimSensitivity returns the cue ball's lateral displacement, in metres per degree of aim, at the first hit or, without a legal
// first hit, at the nearest ball on.
func (ss *strokeSimulator) computeAimSensitivity(trial *strokeResult) float64 {
	const minDistance, maxDistance = 0.1, 3 // m
	distance := trial.hitDistance
	if trial.firstHitIndex == bot.NoBall || !trial.isFirstHitLegal() {
		distance = math.Inf(1)
		for target := range ss.state.GetTargets().All() {
			distance = min(distance, ss.computeDisplacement(trial.stroke, target).Len())
		}
	}
	return geom.ToRadians(geom.Clamp(distance, minDistance, maxDistance))
}

// playOnSameLine plays stroke on reference's line, compensating for squirt. For a direct pot it also compensates for throw, so that the
// first ball leaves in the same direction.
func (ss *strokeSimulator) playOnSameLine(reference *strokeResult, stroke bot.Stroke) *strokeResult {
	const directionTolerance = 0.06 // degrees
	stroke.Shot = analysis.CompensateSquirt(ss.table, stroke.Shot, reference.stroke.Shot)
	if reference.stroke.Ball != bot.NoBall && reference.kickCount == 0 {
		ss.placeBalls(stroke)
		if departure, ok := ss.sim.MeasureDeparture(reference.stroke.Shot); ok {
			stroke.Shot, _ = ss.sim.MatchDeparture(stroke.Shot, departure, directionTolerance) // Without a match, the last aim is the nearest known.
		}
	}
	return ss.playStroke(stroke)
}
