package rules

import (
	"slices"

	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/physics"
)

const missLimit = 3

// callMiss adds the ReplaceBalls choice if the foul was a miss, or ends the frame at missLimit misses.
func (s *snookerContext) callMiss() {
	if s.events == nil || (s.firstHitBalls|s.touchingBalls)&s.getRequiredBalls() != 0 {
		return
	}
	// After a red any colour can be nominated, so visibility is tested on all of them and not only on the nominee.
	possibleTargets := s.targets | s.freeBall
	obstacles := s.objectBalls &^ possibleTargets
	isRepeatedMiss := s.statusBefore.MissCount > 0
	if !isRepeatedMiss && (needsSnookers(s.statusBefore.Score, s.objectBalls) || needsSnookers(s.Score, s.GetObjectBalls())) {
		return
	}
	hasFullBall := isRepeatedMiss || s.hasFullBallContact(&s.startLayout, possibleTargets, obstacles)
	if !hasFullBall && !s.isHitPossible(possibleTargets, obstacles) && s.isAttemptAtBallOn() {
		return
	}
	if hasFullBall {
		s.MissCount = s.statusBefore.MissCount + 1
	}
	switch s.MissCount {
	case missLimit:
		s.recordLoss()
		s.addCitedSentence(missRule, "ruling.third_miss")
		return
	case missLimit - 1:
		s.addCitedSentence(missRule, "ruling.second_miss")
	default:
		s.addCitedSentence(missRule, "ruling.miss")
	}
	s.Choices |= newChoiceSet(ReplaceBalls)
	s.MissSnapshot = MissSnapshot{Balls: s.startLayout, InHand: s.startZone, IsOnColour: s.statusBefore.IsOnColour, HasFreeBall: s.statusBefore.HasFreeBall}
	if s.startZone != NotInHand {
		s.MissSnapshot.Balls.GetBall(Cue).Status = HeldInHand
	}
}

// isHitPossible reports whether a ball in targets was reachable from the cue ball's start or, if the cue ball was in hand, from a legal
// position on the outline of the D.
func (s *snookerContext) isHitPossible(targets, obstacles BallSet) bool {
	if s.isAnyTargetReachable(&s.startLayout, s.startLayout.GetBall(Cue).Point, targets, obstacles) {
		return true
	}
	if s.startZone != InD {
		return false
	}
	for degrees := 90.0; degrees <= 270; degrees += 15 {
		position := s.brownSpot.ToVec().AddScaled(geom.NewDirection(degrees), s.dRadius).ToPoint()
		if s.startLayout.findBallsWithin(position, s.ballDiameter+maxTouchingGap, s.objectBalls) == 0 &&
			s.isAnyTargetReachable(&s.startLayout, position, targets, obstacles) {
			return true
		}
	}
	return false
}

// isAttemptAtBallOn simulates the stroke with only the cue ball and the required balls on the table, and
// reports whether it hits one, directly or off cushions.
func (s *snookerContext) isAttemptAtBallOn() bool {
	layout := s.startLayout
	for ball := range (s.objectBalls &^ s.getRequiredBalls()).All() {
		layout.GetBall(ball).Status = OffTable
	}
	if s.simulator == nil {
		s.simulator = physics.NewSimulator(s.table)
	}
	var balls [MaxBalls]physics.Ball
	result, err := s.simulator.Strike(s.appendLayoutBalls(balls[:0], &layout), Cue.GetIndex(), s.shot, physics.Events)
	return err == nil && slices.ContainsFunc(result.Events, func(event physics.Event) bool { return event.Kind == physics.BallHit })
}

// needsSnookers reports whether either player leads by more than the points on the table.
func needsSnookers(score [2]int, objects BallSet) bool {
	return max(score[0]-score[1], score[1]-score[0]) > computePointsOnTable(objects)
}
