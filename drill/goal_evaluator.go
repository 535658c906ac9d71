package drill

import (
	"math"
	"slices"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/physics"
)

// AttemptResult is the score of one attempt at a drill.
type AttemptResult struct {
	Points int         // 0 unless the attempt met the whole goal
	Faults locale.Text // a sentence for each requirement that it did not meet
}

// goalEvaluator checks one simulated attempt against a Goal.
type goalEvaluator struct {
	Exercise
	*Goal
	AttemptResult
	result  *physics.Result
	summary analysis.Summary
}

// ScoreAttempt scores result against ex.Drill, which must be set. result must have been recorded with physics.Paths.
func (ex Exercise) ScoreAttempt(result *physics.Result) AttemptResult {
	ge := goalEvaluator{Exercise: ex, Goal: &ex.Drill.Goal, result: result, summary: analysis.SummarizeShot(result, 0)}
	// After a wrong first hit, the other faults are only its consequences.
	if ge.checkFirstHit(); len(ge.Faults) == 0 {
		ge.checkBallsOnTable()
		ge.checkBallsPotted()
		ge.checkBallContacts()
		faultCount := len(ge.Faults)
		ge.checkCushionCounts()
		isOnRoute := len(ge.Faults) == faultCount
		ge.checkFlight()
		ge.checkSafety()
		ge.checkZoneReached(isOnRoute)
	}
	if len(ge.Faults) > 0 {
		return ge.AttemptResult
	}
	ge.Points = 1
	if z := ge.Zone; ex.Drill.Scoring.Rule == ByRings {
		distanceFromCentre := result.Balls[ex.findIndexOrCueBall(z.Ball)].Pos.Flat().Sub(z.ToVec()).Len()
		ge.Points = max(zoneRingCount-int(zoneRingCount*distanceFromCentre/z.Radius), 1)
	}
	return ge.AttemptResult
}

func (ge *goalEvaluator) addFault(sentence locale.Message) { ge.Faults = append(ge.Faults, sentence) }

func (ge *goalEvaluator) checkFirstHit() {
	switch firstHitIndex := ge.summary.FirstHit.BallIndex; {
	case firstHitIndex == analysis.NoBall && (ge.Hit != "" || len(ge.Pots)+len(ge.Touch)+len(ge.Safety) > 0):
		ge.addFault(locale.NewMessage("drill.fault.no_hit", "ball", ge.DescribeBall("")))
	case ge.Hit != "" && ge.IDs[firstHitIndex] != ge.Hit:
		ge.addFault(locale.NewMessage("drill.fault.wrong_ball", "ball", ge.DescribeBall(""), "target", ge.DescribeBall(ge.IDs[firstHitIndex])))
	}
}

func (ge *goalEvaluator) checkBallsOnTable() {
	for i, ball := range ge.result.Balls {
		if ball.State == physics.Off {
			ge.addFault(locale.NewMessage("drill.fault.off_table", "ball", ge.DescribeBall(ge.IDs[i])))
		} else if ball.State == physics.Pocketed && (i == 0 || ge.Zone != nil && ge.Zone.Ball == ge.IDs[i] || slices.Contains(ge.Safety, ge.IDs[i])) {
			ge.addFault(locale.NewMessage("drill.fault.pocketed", "ball", ge.DescribeBall(ge.IDs[i]), "pocket", ball.Pocket))
		}
	}
}

func (ge *goalEvaluator) checkBallsPotted() {
	for _, pot := range ge.Pots {
		switch ball := ge.result.Balls[ge.FindBallIndex(pot.Ball)]; {
		case ball.State == physics.OnTable:
			ge.addFault(locale.NewMessage("drill.fault.not_potted", "ball", ge.DescribeBall(pot.Ball)))
		case ball.State == physics.Pocketed && pot.Pocket != nil && ball.Pocket != *pot.Pocket:
			ge.addFault(locale.NewMessage("drill.fault.wrong_pocket", "ball", ge.DescribeBall(pot.Ball)))
		}
	}
}

func (ge *goalEvaluator) checkBallContacts() {
	for _, id := range ge.Touch {
		if !ge.summary.HitBalls.HasBall(ge.FindBallIndex(id)) {
			ge.addFault(locale.NewMessage("drill.fault.missed", "ball", ge.DescribeBall(""), "target", ge.DescribeBall(id)))
		}
	}
	for _, id := range ge.Avoid {
		if ge.summary.CollidedBalls.HasBall(ge.FindBallIndex(id)) {
			ge.addFault(locale.NewMessage("drill.fault.disturbed", "ball", ge.DescribeBall(id)))
		}
	}
}

func (ge *goalEvaluator) checkCushionCounts() {
	for _, requirement := range ge.Cushions {
		events := ge.result.Events
		switch requirement.Phase {
		case BeforeHit:
			events = events[:ge.summary.FirstHit.EventIndex]
		case AfterHit:
			events = events[ge.summary.FirstHit.EventIndex:]
		case BeforeSecondBall:
			events = events[:ge.summary.SecondHit.EventIndex]
		}
		count := ge.countCushionContacts(events, &requirement)
		if count >= requirement.MinCount && (requirement.MaxCount == nil || count <= *requirement.MaxCount) {
			continue
		}
		ball, phase := ge.DescribeBall(requirement.Ball), requirement.Phase.getCodeSuffix()
		if requirement.Rail != "" && count == 0 {
			ge.addFault(locale.NewMessage("drill.fault.missed_rail."+phase, "ball", ball, "rail", string(requirement.Rail)))
		} else {
			ge.addFault(locale.NewMessage("drill.fault.cushion_count."+phase, "ball", ball, "contacts", requirement.describeContactCount(count), "bounds", requirement.describeBounds()))
		}
	}
}

// countCushionContacts does not count rebounds as an [analysis.Pot] does: a goal may require one rail twice in a row, and excludes jaws.
func (ge *goalEvaluator) countCushionContacts(events []physics.Event, requirement *CushionRequirement) (count int) {
	const minContactInterval = 0.05 // s; contacts with one cushion that are closer than this count once
	last := &physics.Event{T: -1}
	for e := range analysis.IterateBallEvents(events, ge.findIndexOrCueBall(requirement.Ball)) {
		if e.Kind == physics.CushionHit && !e.Jaw && (requirement.Rail == "" || requirement.Rail == rails[analysis.GetRailIndex(ge.Table, e.Event)]) {
			if e.Cushion != last.Cushion || e.T-last.T > minContactInterval {
				count++
			}
			last = e.Event
		}
	}
	return count
}

func (ge *goalEvaluator) checkFlight() {
	if ge.Flight == "" {
		return
	}
	firstHit := ge.summary.FirstHit
	hasJumped := slices.ContainsFunc(ge.result.Segments, func(s physics.Segment) bool {
		if s.Ball != 0 || s.Motion != physics.Flying || s.Event >= firstHit.EventIndex {
			return false
		}
		// Seen from above, the cue ball overlaps a ball that it has not hit.
		from, to := s.Pos.Flat(), s.At(s.End).Pos.Flat()
		return slices.ContainsFunc(ge.StartBalls[1:], func(b physics.Ball) bool {
			isFirstHit := firstHit.BallIndex != analysis.NoBall && b == ge.StartBalls[firstHit.BallIndex]
			return !isFirstHit && b.Pos.Flat().NearestOnSegment(from, to).Sub(b.Pos.Flat()).Len() < 2*ge.Table.BallRadius
		})
	})
	if hasJumped && ge.Flight == NoJump {
		ge.addFault(locale.NewMessage("drill.fault.jumped", "ball", ge.DescribeBall("")))
	} else if !hasJumped && ge.Flight == Jump {
		ge.addFault(locale.NewMessage("drill.fault.no_jump", "ball", ge.DescribeBall("")))
	}
}

func (ge *goalEvaluator) checkSafety() {
	if len(ge.Safety) == 0 || ge.result.Balls[0].State != physics.OnTable {
		return
	}
	if !ge.summary.HasRailAfterHit {
		ge.addFault(locale.NewMessage("drill.fault.no_cushion"))
	}
	for _, id := range ge.Safety {
		if ge.isBallVisible(ge.FindBallIndex(id)) {
			ge.addFault(locale.NewMessage("drill.fault.visible", "ball", ge.DescribeBall(""), "target", ge.DescribeBall(id)))
			return
		}
	}
}

// isBallVisible reports whether the cue ball, from its final position, has a straight line to any part of the ball at ballIndex.
func (ge *goalEvaluator) isBallVisible(ballIndex int) bool {
	const raysPerSide, outermostFraction = 8, 0.98 // outermostFraction is of the thinnest cut's angle
	balls := ge.result.Balls
	if balls[ballIndex].State != physics.OnTable {
		return false
	}
	to := balls[ballIndex].Pos.Sub(balls[0].Pos)
	for i := -raysPerSide; i <= raysPerSide; i++ {
		direction := geom.NewDirection(to.Heading() + outermostFraction*analysis.ComputeHitHalfAngle(ge.Table, to)*float64(i)/raysPerSide)
		if obstacle := ge.Table.Cast(balls, 0, balls[0].Pos, direction); obstacle.Kind == physics.BallHit && obstacle.Index == ballIndex {
			return true
		}
	}
	return false
}

// checkZoneReached reports "short of" or "beyond" only if isOnRoute: after the wrong cushions, neither implies a speed error's sign.
func (ge *goalEvaluator) checkZoneReached(isOnRoute bool) {
	if ge.Zone == nil {
		return
	}
	ballIndex := ge.findIndexOrCueBall(ge.Zone.Ball)
	end := ge.result.Balls[ballIndex]
	toZone := ge.Zone.ToVec().Sub(end.Pos.Flat())
	if end.State != physics.OnTable || toZone.Len() <= ge.Zone.Radius {
		return
	}
	var heading geom.Vec
	for _, s := range ge.result.Segments {
		if s.Ball == ballIndex && s.Vel.Flat().Len() > 0 {
			heading = s.Vel.Flat().Unit()
		}
	}
	code := "drill.fault.zone_outside"
	if cosine := heading.Dot(toZone.Unit()); isOnRoute && cosine > 0.75 {
		code = "drill.fault.zone_short"
	} else if isOnRoute && cosine < -0.75 {
		code = "drill.fault.zone_beyond"
	}
	ge.addFault(locale.NewMessage(code, "ball", ge.DescribeBall(ge.Zone.Ball), "distance", int(math.Ceil(100*(toZone.Len()-ge.Zone.Radius)))))
}
