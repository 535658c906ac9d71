package arena

import (
	"testing"

	"github.com/baize-billiards/baize/match"
	"github.com/baize-billiards/baize/rules"
)

// testShot is a shot and its score. Negative points denote a foul.
type testShot struct {
	player rules.Player
	points int
}

// newPlayedGame returns a game in which the first shooter breaks and the last shooter wins.
func newPlayedGame(shots ...testShot) *playedGame {
	game := &playedGame{}
	game.InitialState.Breaker = shots[0].player
	for i, shot := range shots {
		entry := match.LogEntry{Seat: shot.player, Shot: &match.PlayedShot{}, Ruling: rules.RulingReport{IsFoul: shot.points < 0, Points: max(shot.points, -shot.points)}}
		entry.StateAfter.Winner = shot.player
		if i+1 < len(shots) {
			entry.StateAfter.Winner, entry.StateAfter.State.Turn = rules.Nobody, shots[i+1].player
		}
		entry.StateAfter.State.Winner = entry.StateAfter.Winner
		game.Moves = append(game.Moves, entry)
	}
	return game
}

func TestRunOutRequiresBreakAndNoOpponentShot(t *testing.T) {
	var statistics seriesStatistics
	statistics.addGame(newPlayedGame(testShot{0, 0}, testShot{0, 0}))                                 // a run-out
	statistics.addGame(newPlayedGame(testShot{0, 0}, testShot{0, 0}, testShot{1, 0}, testShot{0, 0})) // the breaker keeps the turn, and wins in a later visit
	statistics.addGame(newPlayedGame(testShot{1, 0}, testShot{0, 0}, testShot{0, 0}))                 // cleared by the other player
	statistics.addGame(newPlayedGame(testShot{1, 0}))                                                 // won on the break
	report := statistics.buildReport(rules.WinningBallScoring)
	if report.Wins != [2]int{3, 1} || report.KeptBreaks != [2]int{2, 1} || report.RunOuts != [2]int{1, 1} || report.RunOutWhenKept[0].Value != 0.5 || report.Shots != [2]int{7, 3} {
		t.Errorf("got %+v, expected wins [3 1], kept breaks [2 1], run-outs [1 1] and shots [7 3]", report)
	}
}

func TestBuildReportUsesScoringVisitsForBreaksAndAllVisitsForAverage(t *testing.T) {
	var statistics seriesStatistics
	for range 2 {
		statistics.addGame(newPlayedGame(testShot{0, 1}, testShot{0, 7}, testShot{0, -4}, testShot{1, 0}, testShot{0, 0}, testShot{1, 0}, testShot{0, 1}))
	}
	snooker, carom := statistics.buildReport(rules.BallValueScoring), statistics.buildReport(rules.CaromScoring)
	if snooker.MeanBreak[0].Value != 4.5 || snooker.HighBreak[0].Value != 8 || snooker.MeanBreak[1] != nil || carom.Average[0].Value != 3 {
		t.Errorf("got mean %+v, high %+v and average %+v; expected 4.5, 8 and 3", snooker.MeanBreak[0], snooker.HighBreak[0], carom.Average[0])
	}
}

func TestEstimateProportionReturnsWilsonInterval(t *testing.T) {
	for count, expected := range map[int]Estimate{0: {High: 0.037}, 50: {Value: 0.5, Low: 0.404, High: 0.596}, 100: {Value: 1, Low: 0.963, High: 1}} {
		if actual := estimateProportion(count, 100); *actual != expected {
			t.Errorf("%d of 100: got %+v, expected %+v", count, actual, expected)
		}
	}
}
