package rules

import "github.com/baize-billiards/baize/physics"

// rulingContext is the working state for judging one move. A variant's judgeShot reads the shotSummary, and updates State and ruling.
type rulingContext struct {
	*Referee
	State // Balls is the layout after the shot; the other fields keep their old values until judgeShot runs
	shotSummary
	ruling      Ruling
	rackBuilder *rackBuilder
	simulator   *physics.Simulator // created on first use by isAttemptAtBallOn

	startLayout BallLayout    // at the moment of the stroke
	startZone   PlacementZone // InHand before the shot
	shooter     Player
	strikerBall Ball
	objectBalls BallSet // on the table before the shot
	targets     BallSet // the balls on, as of the start of the shot
	isBreak     bool

	call      Call
	isSafety  bool
	isPushOut bool
	nominee   Ball
}

// acquireContext takes a context from r.contextPool and initializes it for state and move. The caller must put it back.
func (r *Referee) acquireContext(state *State, move *Move) *rulingContext {
	rc, _ := r.contextPool.Get().(*rulingContext)
	rc.State, rc.startLayout, rc.shotSummary = *state, state.Balls, shotSummary{}
	rc.startZone, rc.shooter, rc.strikerBall, rc.isBreak = state.InHand, state.Turn, state.GetStrikerBall(), state.IsOpeningShot
	rc.objectBalls = state.GetObjectBalls()
	rc.targets = r.variant.getTargets(rc.objectBalls, state.GameStatus)
	rc.call, rc.isSafety, rc.isPushOut, rc.nominee = move.Call, move.Safety, move.Push, move.Nominate
	rc.ruling = Ruling{Player: state.Turn, citations: r.variant.citations, targets: rc.targets, group: state.Groups[state.Turn]}
	return rc
}

// placeCueBall puts the cue ball in hand at position.
func (rc *rulingContext) placeCueBall(position Point) {
	rc.Balls.PutBall(rc.strikerBall, position)
	rc.startLayout.PutBall(rc.strikerBall, position)
	rc.InHand = NotInHand
}

// applyRules runs the variant's judgeShot on the completed shotSummary.
func (rc *rulingContext) applyRules() {
	rc.IsOpeningShot = false
	rc.ruling.Potted = rc.pottedBalls
	rc.variant.judgeShot(rc)
	rc.WasFoul = rc.hasFoul()
}

// recordFoul sets the ruling's foul, unless it already has one.
func (rc *rulingContext) recordFoul(kind Foul, contact Contact) {
	if rc.hasFoul() {
		return
	}
	rc.ruling.Foul, rc.ruling.Contact = kind, contact
	if foulDefinitions[kind].isPredictable {
		rc.ruling.predictableFoul, rc.ruling.predictableContact = kind, contact
	}
}

func (rc *rulingContext) hasFoul() bool { return rc.ruling.Foul != NoFoul }

// addSentence appends the message with code to the ruling. params lists the parameters that its catalog entry takes.
func (rc *rulingContext) addSentence(code string, params ...paramSet) {
	added := sentence{code: code}
	for _, param := range params {
		added.params |= param
	}
	rc.ruling.sentences.appendSentence(added)
}

// addCitedSentence is addSentence that also sets the ruling's citation.
func (rc *rulingContext) addCitedSentence(rule citation, code string, params ...paramSet) {
	rc.ruling.citation = rule
	rc.addSentence(code, params...)
}

func (rc *rulingContext) passTurn() { rc.Turn, rc.VisitPoints = rc.shooter.GetOpponent(), 0 }

// offerOpponentChoices passes the turn, and requires the opponent to pick one of choices before the next shot.
func (rc *rulingContext) offerOpponentChoices(choices ...Choice) {
	rc.passTurn()
	rc.Choices = newChoiceSet(choices...)
}

func (rc *rulingContext) giveBallInHand(zone PlacementZone) {
	cue := rc.Balls.GetBall(Cue)
	*cue = BallState{Point: cue.Point, ID: Cue, Status: HeldInHand}
	rc.InHand = zone
}

func (rc *rulingContext) addPoints(points int) {
	rc.Score[rc.shooter] += points
	rc.VisitPoints += points
	rc.ruling.Points = points
}

func (rc *rulingContext) recordWin()  { rc.endGame(rc.shooter) }
func (rc *rulingContext) recordLoss() { rc.endGame(rc.shooter.GetOpponent()) }

func (rc *rulingContext) endGame(winner Player) {
	rc.Winner, rc.InHand, rc.Choices, rc.MissSnapshot = winner, NotInHand, 0, MissSnapshot{}
	rc.CanPushOut, rc.IsOnColour, rc.HasFreeBall, rc.MissCount = false, false, false, 0
}

func (rc *rulingContext) rerackBalls(breaker Player) {
	wasFoul := rc.WasFoul
	rc.State = rc.rackBuilder.buildRack(rc.Seed, breaker)
	rc.WasFoul, rc.ruling.WasReracked = wasFoul, true
}
