package httpserver

import (
	"context"
	"time"

	"github.com/baize-billiards/baize/arcade"
	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/ratelimit"
	"github.com/baize-billiards/baize/internal/service"
	"github.com/baize-billiards/baize/internal/tabular"
	"github.com/baize-billiards/baize/locale"
)

const (
	maxBlocksStartBytes      = 32 * tabular.MaxRows // JavaScript writes a number in at most 25 characters
	maxBlocksGames           = 500
	maxBlocksGamesPerAddress = 100
	// maxTicksWithoutInput is the number of ticks after the last input message at which a game pauses.
	maxTicksWithoutInput = arcade.TickRate
)

// serveBlocksGame runs one game on sock. It takes one of slots, because unlike a billiards game it uses CPU time on every tick.
func serveBlocksGame(sock *socket, slots *slotLimiter[*ratelimit.Client]) error {
	if !slots.tryAcquireSlot(sock.client) {
		return api.NewError(api.CodeRateLimited, locale.NewError("blocks.too_many_games"))
	}
	defer slots.releaseSlot(sock.client)

	var start api.BlocksStartMessage
	if err := sock.readFirstJSON(&start); err != nil {
		return err
	}
	game, err := service.StartBlocksGame(start)
	if err != nil {
		return err
	}
	sock.conn.SetReadLimit(maxMessageBytes)
	inputs, readErrors := startBlocksInputReader(sock)
	return runBlocksLoop(sock.ctx, game, inputs, readErrors, sock.sendJSON)
}

// runBlocksLoop ticks game until it ends, pausing while the client is paused or sends no input. Under load the ticker drops
// ticks, so the game slows down but never skips a frame.
func runBlocksLoop(ctx context.Context, game *arcade.Game, inputs <-chan api.BlocksInputMessage, readErrors <-chan error, sendFrame func(frame any) error) error {
	ticker := time.NewTicker(time.Second / arcade.TickRate)
	defer ticker.Stop()
	for ticksLeft := 0; !game.IsOver(); {
		ticks := ticker.C
		if ticksLeft == 0 {
			ticks = nil
		}
		select {
		case err := <-readErrors:
			return err
		case <-ctx.Done():
			return nil
		case input := <-inputs:
			game.SetPointer(input.X, input.Y)
			if ticksLeft = maxTicksWithoutInput; input.Paused {
				ticksLeft = 0
			}
		case <-ticks:
			ticksLeft--
			if err := sendFrame(service.AdvanceBlocksGame(game)); err != nil {
				return err
			}
		}
	}
	return nil
}

func startBlocksInputReader(sock *socket) (<-chan api.BlocksInputMessage, <-chan error) {
	inputs, readErrors := make(chan api.BlocksInputMessage), make(chan error, 1)
	go func() {
		for {
			var input api.BlocksInputMessage
			if err := sock.readJSON(&input); err != nil {
				readErrors <- err
				return
			}
			select {
			case inputs <- input:
			case <-sock.ctx.Done():
				return
			}
		}
	}()
	return inputs, readErrors
}
