// Package arena plays a series of games between two bots, and computes their statistics.
package arena

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/baize-billiards/baize/bot"
	"github.com/baize-billiards/baize/match"
	"github.com/baize-billiards/baize/rules"
)

// maxMoveCount ends a game that the bots do not finish.
const maxMoveCount = match.MaxMoves - 1

// Series is a series of games in which the break alternates, starting with Bots[0]. Each game depends only on Seed and its index.
type Series struct {
	Settings    match.Settings
	GameContext *match.GameContext // for Settings
	Bots        [2]bot.Bot
	GameCount   int
	Seed        uint64
	WorkerCount int // by default one for each core
}

// playedGame is a game's record with each bot's search cost.
type playedGame struct {
	match.GameRecord
	cpuTimes         [2]time.Duration
	simulationCounts [2]int
}

// PlayGames plays the games concurrently, and calls onRecord with each record in game order. An error from onRecord ends the series.
func (s *Series) PlayGames(ctx context.Context, onRecord func(*match.GameRecord) error) (*Report, error) {
	const queueSizePerWorker = 8 // finished games that may be buffered behind a slow one
	workerCount := cmp.Or(max(s.WorkerCount, 0), runtime.GOMAXPROCS(0))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(workerCount + 1) // one more for the goroutine that aggregates
	queue := make(chan chan *playedGame, queueSizePerWorker*workerCount)
	var statistics seriesStatistics
	group.Go(func() error {
		for result := range queue {
			game := <-result
			if game == nil {
				return nil // The game's worker returns the error.
			}
			statistics.addGame(game)
			if err := onRecord(&game.GameRecord); err != nil {
				return err
			}
		}
		return nil
	})
	var err error
	for gameIndex := 0; gameIndex < s.GameCount && err == nil; gameIndex++ {
		result := make(chan *playedGame, 1)
		select {
		case queue <- result:
			group.Go(func() error {
				game, err := s.playGame(ctx, gameIndex)
				result <- game
				return err
			})
		case <-ctx.Done():
			err = context.Cause(ctx)
		}
	}
	close(queue)
	if err := cmp.Or(group.Wait(), err); err != nil {
		return nil, err
	}
	return statistics.buildReport(s.Settings.Game.Traits().Scoring), nil
}

func (s *Series) playGame(ctx context.Context, gameIndex int) (*playedGame, error) {
	runtime.LockOSThread() // so that the thread's CPU time covers only this game
	defer runtime.UnlockOSThread()

	// A fixed timestamp makes the records deterministic in Seed.
	now := time.Unix(0, 0)
	seed := rand.NewPCG(s.Seed, uint64(gameIndex)).Uint64()
	m := match.NewMatch(match.NewMatchSetup(s.Settings, s.GameContext, seed, rules.Player(gameIndex%2), now), s.GameContext)
	game := &playedGame{MatchSetup: *m.MatchSetup}
	for seat, player := range s.Bots {
		game.Players[seat] = match.Player{Name: player.Level.DescribeTitle().String(), Bot: player.Level.String()}
	}
	for !m.IsOver() && m.Seq < maxMoveCount {
		seat, startTime := m.State.Turn, getThreadCPUTime()
		turn, err := s.Bots[seat].Play(ctx, m.Referee, m.State, m.ComputeMoveSeed(m.Seq))
		if err != nil {
			return nil, err
		}
		game.cpuTimes[seat] += getThreadCPUTime() - startTime
		game.simulationCounts[seat] += turn.SimulationCount
		entry, err := m.PlayMove(seat, match.ConvertMove(turn.Move), now)
		if err != nil {
			return nil, fmt.Errorf("game %d, move %d, by %s: %w", gameIndex+1, m.Seq+1, s.Bots[seat].Level, err)
		}
		entry.BotIntent = match.ConvertBotTurn(&turn, &m.State)
		game.Moves = append(game.Moves, *entry)
		m = m.ApplyEntry(m.Seq, entry)
	}
	return game, nil
}
