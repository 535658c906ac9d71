package httpserver

import (
	"context"
	"errors"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/ratelimit"
	"github.com/baize-billiards/baize/locale"
)

// schedulers limit the concurrency of each class of work separately, so that one class never queues behind another.
type schedulers struct {
	short  *ratelimit.Scheduler // requests that usually take milliseconds
	bulk   *ratelimit.Scheduler // requests with a large body, whose decoding has no yield points
	search *ratelimit.Scheduler // bots and the coach
}

func newSchedulers(workerCount int) schedulers {
	return schedulers{ratelimit.NewScheduler(workerCount), ratelimit.NewScheduler(workerCount), ratelimit.NewScheduler(workerCount)}
}

// scheduleFunc runs work for a request under a concurrency limit. It is Server.runComputation or Server.runSearch.
type scheduleFunc func(r *request, work func() error) error

// runComputation runs work on the short scheduler, or on the bulk scheduler if the request's body exceeds maxBodyBytes.
func (s *Server) runComputation(r *request, work func() error) error {
	if r.bodyBytes > maxBodyBytes {
		return s.runJob(r, s.schedulers.bulk, ratelimit.PriorityInteractive, work)
	}
	return s.runJob(r, s.schedulers.short, ratelimit.PriorityInteractive, work)
}

// runSearch runs work on the search scheduler at interactive priority.
func (s *Server) runSearch(r *request, work func() error) error {
	return s.runJob(r, s.schedulers.search, ratelimit.PriorityInteractive, work)
}

// runJob runs work on the client's CPU budget. During work, r.Context() is the job's context, whose Err is the yield point.
func (s *Server) runJob(r *request, scheduler *ratelimit.Scheduler, priority ratelimit.Priority, work func() error) error {
	original := r.Request
	defer func() { r.Request = original }()
	job := ratelimit.Job{Client: r.client, Priority: priority, ChargesCPU: true, Timeout: s.config.Limits.ComputeTimeout}
	job.Detachable = scheduler != s.schedulers.bulk // The bulk scheduler's worker count also bounds the memory used for decoding.
	err := scheduler.RunJob(r.Context(), job, func(ctx context.Context) error {
		r.Request = original.WithContext(ctx)
		return work()
	})
	if errors.Is(err, ratelimit.ErrTimeout) {
		return api.NewError(api.CodeInvalid, locale.NewError("error.compute_timeout", "seconds", job.Timeout.Seconds()))
	}
	return err
}
