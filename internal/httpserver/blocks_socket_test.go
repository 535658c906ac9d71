package httpserver

import (
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/baize-billiards/baize/arcade"
	"github.com/baize-billiards/baize/internal/api"
)

func TestRunBlocksLoopTicksOnlyWhileReceivingUnpausedInput(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		game, err := arcade.NewGame([]float64{1}, "hare", 1)
		if err != nil {
			t.Fatal(err)
		}
		inputs := make(chan api.BlocksInputMessage)
		var frameCount atomic.Int64
		go func() {
			_ = runBlocksLoop(t.Context(), game, inputs, nil, func(any) error {
				frameCount.Add(1)
				return nil
			})
		}()
		expectFrames := func(phase string, duration time.Duration, expected int64) {
			t.Helper()
			time.Sleep(duration)
			synctest.Wait()
			if count := frameCount.Swap(0); count != expected {
				t.Errorf("%s: %d frames in %v, expected %d", phase, count, duration, expected)
			}
		}
		inputs <- api.BlocksInputMessage{}
		expectFrames("playing", time.Second/2, arcade.TickRate/2)
		inputs <- api.BlocksInputMessage{Paused: true}
		expectFrames("paused", time.Minute, 0)
		inputs <- api.BlocksInputMessage{}
		expectFrames("resumed without further input", time.Minute, maxTicksWithoutInput)
	})
}
