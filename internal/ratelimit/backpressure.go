package ratelimit

import (
	"context"
	"time"
)

// WaitForCPUReserve blocks until the client's CPU bucket holds a quarter of its burst. A batch request calls it before each item, so that
// it gets back-pressure instead of an error, and leaves CPU budget for live games.
func (c *Client) WaitForCPUReserve(ctx context.Context) error {
	for {
		deficit := float64(c.cpu.Burst())/4 - c.cpu.Tokens()
		if deficit <= 0 {
			return nil
		}
		select {
		case <-time.After(time.Duration(min(deficit/float64(c.cpu.Limit()), 1) * float64(time.Second))):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// WaitForWrite blocks until the client's WriteBytes budget covers byteCount, and deducts it. Callers are served in FIFO order.
func (c *Client) WaitForWrite(ctx context.Context, byteCount int) error {
	// Cancelling refunds only the limiter's last reservation, so there is at most one at a time.
	return c.writeQueue.runWithPermit(ctx, func() error { return c.writeBytes.WaitN(ctx, min(byteCount, c.writeBytes.Burst())) })
}

// semaphore is a counting semaphore that serves its waiters in FIFO order.
type semaphore chan struct{}

func (s semaphore) runWithPermit(ctx context.Context, work func() error) error {
	select {
	case s <- struct{}{}:
		defer func() { <-s }()
		if err := ctx.Err(); err != nil {
			return err
		}
		return work()
	case <-ctx.Done():
		return ctx.Err()
	}
}
