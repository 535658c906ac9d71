package analysis_test

import (
	"math"
	"testing"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/physics"
)

func TestSummarizeShotFindsTheHitsOfAKick(t *testing.T) {
	table := createTable(t)
	// The struck ball is the last, so that it is an event's Other as well as its Ball.
	sim := createSimulator(table, 1.9, 0.3, 2.2, 1, 0.4, 0.4, 1.9, 0.9)
	sim.StruckIndex = 3
	result := sim.PlayShot(physics.Shot{Speed: 2, Aim: 90}, physics.Events)
	s := analysis.SummarizeShot(result, 3)
	if s.FirstHit.BallIndex != 0 || s.KickCount != 1 || s.SecondHit.BallIndex != analysis.NoBall || s.SecondHit.EventIndex != len(result.Events) {
		t.Errorf("got hits %+v and %+v after %d cushions, expected only ball 0 after 1", s.FirstHit, s.SecondHit, s.KickCount)
	}
	if s.HitBalls.Len() != 1 || s.CollidedBalls.Len() != 2 || s.CollidedBalls.HasBall(1) || !s.RailedBalls.HasBall(0) || !s.HasRailAfterHit || s.HasBallOffTable {
		t.Errorf("got hit %v, collided %v and railed %v, expected ball 0 in each", s.HitBalls, s.CollidedBalls, s.RailedBalls)
	}
	expected := 2*(table.Width-table.BallRadius) - 0.9 - 0.3 - 2*table.BallRadius
	if distance, offset := s.MeasureApproach(90); math.Abs(distance-expected) > 0.001 || math.Abs(offset) > 0.001 {
		t.Errorf("got distance %v and offset %v, expected %v and 0", distance, offset, expected)
	}
	if cushionHit := analysis.FindCushionHit(s.Events, 3, 0); cushionHit.T >= s.FirstHit.Time || analysis.FindCushionHit(s.Events, 2, 0) != nil {
		t.Errorf("got the cushion hit %+v, expected one before %v s, and none for ball 2", cushionHit, s.FirstHit.Time)
	}
}

func TestSummarizeShotMeasuresACut(t *testing.T) {
	table := createTable(t)
	s := analysis.SummarizeShot(createSimulator(table, 1, 0.6+table.BallRadius, 1.5, 0.6).PlayShot(physics.Shot{Speed: 2}, physics.Events), 0)
	// A half-ball hit sends the object ball 30° away, less a few degrees of throw.
	_, offset := s.MeasureApproach(0)
	if heading := s.MeasureDeparture().Heading(); math.Abs(offset-table.BallRadius) > 1e-6 || heading < -30 || heading > -25 {
		t.Errorf("got offset %v and heading %v, expected one radius and -30 to -25", offset, heading)
	}
}

func TestSummarizeShotHandlesAShotThatHitsNothing(t *testing.T) {
	s := analysis.SummarizeShot(createSimulator(createTable(t), 1, 0.3, 2, 1).PlayShot(physics.Shot{Speed: 0.3}, physics.Events), 0)
	if distance, _ := s.MeasureApproach(0); s.FirstHit.BallIndex != analysis.NoBall || distance == 0 || s.MeasureDeparture() != (geom.Vec{}) || s.HitBalls.HasBall(analysis.NoBall) {
		t.Errorf("got the hit %+v after %v m, expected none", s.FirstHit, distance)
	}
}

func TestSummaryAndItsQueriesDoNotAllocate(t *testing.T) {
	table := createTable(t)
	result := createSimulator(table, 1.94, 0.67, 2.24, 0.97).PlayShot(physics.Shot{Speed: 2, Aim: 45}, physics.Events)
	allocationCount := testing.AllocsPerRun(10, func() {
		s := analysis.SummarizeShot(result, 0)
		s.MeasureApproach(45)
		if _, ok := s.FindPot(table, 1); !ok || s.MeasureDeparture() == (geom.Vec{}) {
			t.Error("ball 1 was not potted")
		}
	})
	if allocationCount != 0 {
		t.Errorf("got %v allocations, expected 0", allocationCount)
	}
}
