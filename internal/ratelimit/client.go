// Package ratelimit enforces quotas per IP address, and schedules CPU-bound jobs fairly between addresses.
package ratelimit

import (
	"context"
	"errors"
	"net/netip"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"

	"github.com/baize-billiards/baize/locale"
)

// Rate holds the parameters of a token bucket.
type Rate struct {
	PerSecond float64
	Burst     int
}

// NewLimiter returns a full token bucket with this rate.
func (r Rate) NewLimiter() *rate.Limiter {
	return rate.NewLimiter(rate.Limit(r.PerSecond), r.Burst)
}

// Quota holds the limits of one address.
type Quota struct {
	Requests         Rate // HTTP requests, and WebSocket messages that change a game
	WriteBytes       Rate // bytes stored: bots' moves that no person waits for, and oversized moves
	ImportBytes      Rate // bytes stored by imports
	Messages         Rate // WebSocket messages, summed over its sockets
	Games            Rate // games created or imported
	CPU              Rate // microseconds of computation
	MaxSockets       int  // open concurrently
	MaxLargeRequests int  // in progress concurrently; further ones wait
}

// ExceededError is the error for any exceeded limit. Its Cause is written for players.
type ExceededError struct{ Cause error }

func (e ExceededError) Error() string { return e.Cause.Error() }

func (e ExceededError) Unwrap() error { return e.Cause }

// IsExceeded reports whether err wraps an ExceededError.
func IsExceeded(err error) bool {
	_, ok := errors.AsType[ExceededError](err)
	return ok
}

// Client holds the remaining quota of one address. A nil Client has no limits in the methods that package service calls:
// ChargeGames, ChargeWrite, RunImport and RunWithCPUQuota.
type Client struct {
	requests, messages, games, cpu *rate.Limiter
	writeBytes, importBytes        *rate.Limiter
	freeSocketSlots                atomic.Int64
	largeRequests                  semaphore
	writeQueue                     semaphore
}

// ClientRegistry is an LRU cache of each address's Client.
type ClientRegistry struct {
	quota   Quota
	clients *lru.Cache[netip.Addr, *Client]
}

// NewClientRegistry returns a registry that gives every address the same quota.
func NewClientRegistry(quota Quota) *ClientRegistry {
	clients, _ := lru.New[netip.Addr, *Client](1 << 16) // It fails only for a size below 1.
	return &ClientRegistry{quota, clients}
}

// NormalizeAddress returns the address whose quota addr uses. For IPv6 that is the /64 prefix, which one subscriber controls entirely.
func NormalizeAddress(addr netip.Addr) netip.Addr {
	if addr = addr.Unmap(); addr.Is6() {
		return netip.PrefixFrom(addr, 64).Masked().Addr()
	}
	return addr
}

// GetClient returns the Client of addr, and creates it if necessary.
func (r *ClientRegistry) GetClient(addr netip.Addr) *Client {
	addr = NormalizeAddress(addr)
	if c, ok := r.clients.Get(addr); ok {
		return c
	}
	quota := r.quota
	c := &Client{
		requests: quota.Requests.NewLimiter(), messages: quota.Messages.NewLimiter(), games: quota.Games.NewLimiter(), cpu: quota.CPU.NewLimiter(),
		writeBytes: quota.WriteBytes.NewLimiter(), importBytes: quota.ImportBytes.NewLimiter(), largeRequests: make(semaphore, quota.MaxLargeRequests), writeQueue: make(semaphore, 1),
	}
	c.freeSocketSlots.Store(int64(quota.MaxSockets))
	if existing, exists, _ := r.clients.PeekOrAdd(addr, c); exists {
		return existing
	}
	return c
}

// ChargeRequest deducts one request, or returns an ExceededError.
func (c *Client) ChargeRequest() error {
	if !c.requests.Allow() {
		return ExceededError{locale.NewError("error.request_rate")}
	}
	return nil
}

// AllowMessage deducts one WebSocket message, and reports whether the quota covered it.
func (c *Client) AllowMessage() bool { return c.messages.Allow() }

// ChargeGames deducts gameCount new games, or deducts none and returns an ExceededError.
func (c *Client) ChargeGames(gameCount int) error {
	if c != nil && !c.games.AllowN(time.Now(), gameCount) {
		return ExceededError{locale.NewError("error.game_rate")}
	}
	return nil
}

// RunImport calls write if the ImportBytes budget covers byteCount, and deducts byteCount unless write fails.
func (c *Client) RunImport(byteCount int, write func() error) error {
	if c == nil {
		return write()
	}
	now := time.Now()
	reservation := c.importBytes.ReserveN(now, byteCount)
	if reservation.DelayFrom(now) > 0 {
		reservation.CancelAt(now)
		return ExceededError{locale.NewError("error.import_quota",
			"size", float64(byteCount)/1e6, "burst", c.importBytes.Burst()/1e6, "hourly", float64(c.importBytes.Limit())*3600/1e6)}
	}
	err := write()
	if err != nil {
		reservation.CancelAt(now)
	}
	return err
}

// AcquireSocketSlot counts an open socket until ReleaseSocketSlot, or returns an ExceededError.
func (c *Client) AcquireSocketSlot() error {
	if c.freeSocketSlots.Add(-1) < 0 {
		c.ReleaseSocketSlot()
		return ExceededError{locale.NewError("error.too_many_sockets")}
	}
	return nil
}

// ReleaseSocketSlot undoes a successful AcquireSocketSlot.
func (c *Client) ReleaseSocketSlot() { c.freeSocketSlots.Add(1) }

// RunWithCPUQuota calls work synchronously and charges its duration, or returns an ExceededError if the CPU budget is exhausted.
func (c *Client) RunWithCPUQuota(work func() error) error {
	if c == nil {
		return work()
	}
	if err := c.checkCPUBudget(); err != nil {
		return err
	}
	start := time.Now()
	defer func() { c.ChargeCPU(time.Since(start)) }()
	return work()
}

func (c *Client) checkCPUBudget() error {
	if c.cpu.Tokens() <= 0 {
		return ExceededError{locale.NewError("error.cpu_quota")}
	}
	return nil
}

// ChargeCPU deducts duration from the CPU budget. The balance may become negative, since work's cost is known only after it has run.
func (c *Client) ChargeCPU(duration time.Duration) {
	c.cpu.ReserveN(time.Now(), min(int(duration.Microseconds()), c.cpu.Burst()))
}

// ChargeWrite deducts byteCount from the WriteBytes budget, or returns an ExceededError if the budget does not cover it.
func (c *Client) ChargeWrite(byteCount int) error {
	if c != nil && !c.writeBytes.AllowN(time.Now(), min(byteCount, c.writeBytes.Burst())) {
		return ExceededError{locale.NewError("error.write_quota")}
	}
	return nil
}

// RunLargeRequest calls serve, which uses much memory, once the client has fewer than MaxLargeRequests in progress.
func (c *Client) RunLargeRequest(ctx context.Context, serve func() error) error {
	return c.largeRequests.runWithPermit(ctx, serve)
}
