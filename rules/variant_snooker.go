package rules

import (
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/physics"
)

var snookerVariant = Variant{
	ID: "snooker", Title: locale.NewMessage("variant.snooker.title"),
	HowToPlay: listMessages("variant.snooker.", "goal", "turn", "fouls", "free_ball", "end"),
	Traits: Traits{
		Family: SnookerFamily, Balls: Reds | Colours | 1<<Cue, StrikerBalls: [2]Ball{Cue, Cue},
		TableKinds: []physics.TableKind{physics.SnookerTable}, DefaultTable: "snooker",
		TargetOrder: RedColourOrder, Scoring: BallValueScoring, Calls: BallNominations,
		Opening: SafetyBreak, HasMissRule: true, MustPlayAway: true, TakesDrawLots: true,
		RackTerm: TermFrame, SpinTerms: BritishSpinTerms, EmblemBalls: [3]Ball{Red1, Pink, Black}, PracticeBalls: []Ball{Cue, Red1, Pink, Black},
	},
	citations: &wpbsaCitations, requiredBalls: 1 << Black,
	choices:   newChoiceSet(ChoosePlay, ChoosePass, ReplaceBalls),
	rackBalls: rackSnooker, getMarkings: getSnookerMarkings, getTargets: getSnookerTargets, getDeclarationRules: getSnookerDeclarationRules, judgeShot: judgeSnooker,
}

func getSnookerTargets(objects BallSet, status GameStatus) BallSet {
	switch {
	case status.IsOnColour:
		return objects & Colours
	case objects&Reds != 0:
		return objects & Reds
	}
	return objects.FindLowest().ToSet()
}

func getSnookerDeclarationRules(objects BallSet, status GameStatus) DeclarationRules {
	switch {
	case status.IsOnColour:
		return DeclarationRules{Nomination: Required, Nominees: objects & Colours}
	case status.HasFreeBall:
		return DeclarationRules{Nomination: Optional, Nominees: objects & Colours}
	case objects&Reds == 0:
		return DeclarationRules{Nomination: Optional, Nominees: objects.FindLowest().ToSet()}
	}
	return DeclarationRules{}
}

// computePointsOnTable returns 8 points for each red in objects, plus the values of its colours.
func computePointsOnTable(objects BallSet) int {
	points := (1 + Black.GetPointValue()) * (objects & Reds).Len()
	for ball := range (objects & Colours).All() {
		points += ball.GetPointValue()
	}
	return points
}

// snookerContext extends rulingContext with the ball on and the free ball of a snooker stroke.
type snookerContext struct {
	*rulingContext
	statusBefore GameStatus
	ballsOn      BallSet // targets, narrowed by the nomination
	freeBall     BallSet // empty unless a free ball was nominated
	ballOnValue  int     // 7 if the shooter was on a colour and nominated none
}

func judgeSnooker(rc *rulingContext) {
	s := snookerContext{rulingContext: rc, statusBefore: rc.GameStatus, ballsOn: rc.targets}
	if rc.IsOnColour && rc.nominee == NoBall {
		rc.nominee = (rc.targets & rc.firstHit.Other.ToSet()).FindLowest()
		rc.ruling.lacksNominee = rc.nominee == NoBall
	}
	if rc.targets.HasBall(rc.nominee) {
		s.ballsOn = rc.nominee.ToSet()
	} else {
		s.freeBall = rc.nominee.ToSet()
	}
	s.ballOnValue = s.ballsOn.findHighest().GetPointValue()
	rc.IsOnColour, rc.HasFreeBall, rc.MissCount = false, false, 0

	penalty := s.recordWorstFoul()
	switch {
	case rc.hasFoul():
		s.applyPenalty(penalty)
	case rc.pottedBalls != 0:
		s.scorePots()
	default:
		if rc.passTurn(); s.isFrameDecided() {
			rc.addSentence("ruling.nothing_potted")
		} else {
			rc.addCitedSentence(citeWPBSA("3"), "ruling.nothing_potted_turn_passes")
		}
	}
	if s.isOnLastBlack() && (rc.hasFoul() || rc.pottedBalls != 0) {
		s.endFrame()
	} else if s.isFrameDecided() {
		s.awardFrameToLeader()
	}
}

// isFrameDecided reports whether only the black is left and the player to shoot trails by more than its value.
func (s *snookerContext) isFrameDecided() bool {
	return s.ComputeLead() < -Black.GetPointValue() && s.GetObjectBalls() == Black.ToSet()
}

// awardFrameToLeader ends the frame against the player to shoot.
func (s *snookerContext) awardFrameToLeader() {
	endRule := citation{"citation.wpbsa_section_2", "1"}
	if s.endGame(s.Turn.GetOpponent()); s.Winner == s.shooter {
		s.addCitedSentence(endRule, "ruling.decisive_lead")
	} else {
		s.addCitedSentence(endRule, "ruling.decisive_deficit")
	}
}

func (s *snookerContext) isOnLastBlack() bool { return s.objectBalls == Black.ToSet() }

func (s *snookerContext) scorePots() {
	isOnReds := s.ballsOn&Reds != 0
	if isOnReds {
		s.addPoints(s.pottedBalls.Len())
	} else {
		s.addPoints(s.ballOnValue)
	}
	s.IsOnColour = isOnReds
	if s.statusBefore.IsOnColour {
		s.spotColours(s.pottedBalls)
	} else {
		s.spotColours(s.pottedBalls & s.freeBall)
	}
	s.addCitedSentence(citeWPBSA("3"), "ruling.potted_for_points", pottedParam, pointsParam)
}

func (s *snookerContext) applyPenalty(penalty int) {
	opponent := s.shooter.GetOpponent()
	s.Score[opponent] += penalty
	s.ruling.Points = penalty
	s.passTurn()
	if s.ruling.lacksNominee {
		s.addSentence("ruling.penalty_without_nominee", pointsParam)
	} else {
		s.addSentence("ruling.penalty", pointsParam)
	}
	if s.isOnLastBlack() {
		return
	}
	if s.isScratch {
		s.giveBallInHand(InD)
	}
	s.spotColours((s.pottedBalls | s.offTableBalls) & Colours)
	s.offerOpponentChoices(ChoosePlay, ChoosePass)
	if s.events == nil && s.ruling.Foul != SlowPlay {
		return
	}
	s.callMiss()
	if s.HasFreeBall = !s.IsOver() && s.isSnookered(); s.HasFreeBall {
		s.addSentence("ruling.free_ball")
	}
}

func (s *snookerContext) endFrame() {
	endRule := citeWPBSA("4")
	switch lead := s.Score[s.shooter] - s.Score[s.shooter.GetOpponent()]; {
	case lead > 0:
		s.recordWin()
		s.addCitedSentence(endRule, "ruling.frame_won")
	case lead < 0:
		s.recordLoss()
		s.addCitedSentence(endRule, "ruling.frame_lost")
	default:
		s.passTurn()
		if s.options.DrawLots {
			s.Turn, s.Seed = s.rackBuilder.drawLots(s.Seed)
		}
		s.giveBallInHand(InD)
		s.spotBallAt(Black, s.blackSpot)
		s.addCitedSentence(endRule, "ruling.black_respotted")
	}
}
