package arena

import (
	"math"
	"slices"
	"time"

	"github.com/baize-billiards/baize/match"
	"github.com/baize-billiards/baize/rules"
)

// seriesStatistics accumulates the results of games.
type seriesStatistics struct {
	counts           Report
	cpuTimes         [2]time.Duration
	simulationCounts [2]int

	visitPoints, scoringVisitPoints, highestVisitPoints [2]meanAccumulator // highestVisitPoints has one sample per game
}

func (s *seriesStatistics) addGame(played *playedGame) {
	counts, breaker := &s.counts, played.InitialState.Breaker
	counts.GameCount++
	counts.Breaks[breaker]++
	if afterBreak := &played.Moves[0].StateAfter.State; afterBreak.Winner == breaker || !afterBreak.IsOver() && afterBreak.Turn == breaker {
		counts.KeptBreaks[breaker]++
	}
	winner := played.GetStateBefore(len(played.Moves)).Winner
	if winner == rules.Nobody {
		counts.UnfinishedCount++
	} else {
		counts.Wins[winner]++
	}
	if winner == breaker && !slices.ContainsFunc(played.Moves, func(entry match.LogEntry) bool { return entry.Seat != breaker && entry.Shot != nil }) {
		counts.RunOuts[breaker]++
	}
	for seat := range 2 {
		s.cpuTimes[seat] += played.cpuTimes[seat]
		s.simulationCounts[seat] += played.simulationCounts[seat]
	}
	s.addShots(played.Moves)
}

func (s *seriesStatistics) addShots(moves []match.LogEntry) {
	var highestVisit [2]int
	points := 0
	for i := range moves {
		entry := &moves[i]
		if entry.Shot == nil {
			continue
		}
		s.counts.Shots[entry.Seat]++
		if entry.Ruling.IsFoul {
			s.counts.Fouls[entry.Seat]++
		} else {
			points += entry.Ruling.Points
		}
		if entry.StateAfter.IsOver() || entry.StateAfter.State.Turn != entry.Seat {
			s.visitPoints[entry.Seat].addSample(points)
			if points > 0 {
				s.scoringVisitPoints[entry.Seat].addSample(points)
			}
			highestVisit[entry.Seat], points = max(highestVisit[entry.Seat], points), 0
		}
	}
	for seat := range highestVisit {
		s.highestVisitPoints[seat].addSample(highestVisit[seat])
	}
}

func (s *seriesStatistics) buildReport(scoring rules.Scoring) *Report {
	report := s.counts
	for seat := range 2 {
		shotCount := max(report.Shots[seat], 1)
		report.CPUMillisecondsPerShot[seat] = roundToThousandths(s.cpuTimes[seat].Seconds() * 1000 / float64(shotCount))
		report.SimulationsPerShot[seat] = s.simulationCounts[seat] / shotCount
		report.WinRate[seat] = estimateProportion(report.Wins[seat], report.GameCount)
		report.KeptBreakRate[seat] = estimateProportion(report.KeptBreaks[seat], report.Breaks[seat])
		report.RunOutRate[seat] = estimateProportion(report.RunOuts[seat], report.Breaks[seat])
		report.RunOutWhenKept[seat] = estimateProportion(min(report.RunOuts[seat], report.KeptBreaks[seat]), report.KeptBreaks[seat])
		switch scoring {
		case rules.BallValueScoring:
			report.MeanBreak[seat], report.HighBreak[seat] = s.scoringVisitPoints[seat].estimateMean(), s.highestVisitPoints[seat].estimateMean()
		case rules.CaromScoring:
			report.Average[seat] = s.visitPoints[seat].estimateMean()
		default:
		}
	}
	return &report
}

// z95 is the half-width of a 95% confidence interval, in standard errors.
const z95 = 1.96

// estimateProportion returns count/total with its Wilson score interval, which stays accurate near 0 and 1. It returns nil if total is 0.
func estimateProportion(count, total int) *Estimate {
	if total == 0 {
		return nil
	}
	k, n, z2 := float64(count), float64(total), z95*z95
	centre, halfWidth := (k+z2/2)/(n+z2), z95/(n+z2)*math.Sqrt(k*(n-k)/n+z2/4)
	return &Estimate{Value: roundToThousandths(k / n), Low: roundToThousandths(max(centre-halfWidth, 0)), High: roundToThousandths(centre + halfWidth)}
}

// meanAccumulator holds the sums for a sample mean and its confidence interval.
type meanAccumulator struct{ count, sum, sumOfSquares int }

func (m *meanAccumulator) addSample(x int) {
	m.count, m.sum, m.sumOfSquares = m.count+1, m.sum+x, m.sumOfSquares+x*x
}

func (m *meanAccumulator) estimateMean() *Estimate {
	if m.count < 2 {
		return nil
	}
	n := float64(m.count)
	value := float64(m.sum) / n
	halfWidth := z95 * math.Sqrt(max(float64(m.sumOfSquares)/n-value*value, 0)/(n-1))
	return &Estimate{Value: roundToThousandths(value), Low: roundToThousandths(max(value-halfWidth, 0)), High: roundToThousandths(value + halfWidth)}
}

func roundToThousandths(x float64) float64 { return math.Round(x*1000) / 1000 }
