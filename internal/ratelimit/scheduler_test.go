package ratelimit

import (
	"context"
	"errors"
	"net/netip"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// simulateWork returns work that takes runTime and polls for cancellation every millisecond, as a search does.
func simulateWork(runTime time.Duration) func(context.Context) error {
	return func(ctx context.Context) error {
		for range runTime / time.Millisecond {
			if err := ctx.Err(); err != nil {
				return err
			}
			time.Sleep(time.Millisecond)
		}
		return nil
	}
}

func newTestClient() *Client {
	return NewClientRegistry(Quota{CPU: Rate{PerSecond: 1e-6, Burst: 1_000_000}}).GetClient(netip.Addr{})
}

func TestSchedulerBoundsTheLatencyOfAJobUnderLoad(t *testing.T) {
	const runTime = 100 * time.Millisecond
	for name, testCase := range map[string]struct {
		loadPriority, priority Priority
		loadClientCount        int // 0 puts the load on the job's own client
		maxLatency             time.Duration
	}{
		"interactive precedes the same client's background jobs": {PriorityBackground, PriorityInteractive, 0, 125 * time.Millisecond},
		"interactive precedes the same client's normal jobs":     {PriorityNormal, PriorityInteractive, 0, 125 * time.Millisecond},
		"interactive precedes many clients' background jobs":     {PriorityBackground, PriorityInteractive, 20, 125 * time.Millisecond},
		"normal precedes background":                             {PriorityBackground, PriorityNormal, 0, 125 * time.Millisecond},
		"the job with the least run time goes first":             {PriorityInteractive, PriorityInteractive, 0, 125 * time.Millisecond},
		"equal shares for two clients":                           {PriorityInteractive, PriorityInteractive, 1, 230 * time.Millisecond},
		"background is not starved":                              {PriorityInteractive, PriorityBackground, 1, 5 * time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				scheduler, client := NewScheduler(1), newTestClient()
				loadClients := []*Client{client}
				if testCase.loadClientCount > 0 {
					loadClients = nil
				}
				for range testCase.loadClientCount {
					loadClients = append(loadClients, newTestClient())
				}
				var load sync.WaitGroup
				defer load.Wait()
				ctx, cancel := context.WithCancel(t.Context())
				defer cancel()
				for i := range 20 {
					job := Job{Client: loadClients[i%len(loadClients)], Priority: testCase.loadPriority}
					load.Go(func() { _ = scheduler.RunJob(ctx, job, simulateWork(2*time.Second)) })
				}
				time.Sleep(3 * time.Second)
				start := time.Now()
				err := scheduler.RunJob(ctx, Job{Client: client, Priority: testCase.priority}, simulateWork(runTime))
				if latency := time.Since(start); err != nil || latency > testCase.maxLatency {
					t.Errorf("the job took %v (%v), expected at most %v", latency, err, testCase.maxLatency)
				}
			})
		})
	}
}

func TestSchedulerDemotesAJobThatRunsForTooLong(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		scheduler := NewScheduler(1)
		go func() {
			_ = scheduler.RunJob(t.Context(), Job{Client: newTestClient()}, simulateWork(2*demotionRunTime))
		}()
		time.Sleep(demotionRunTime + time.Second)
		start := time.Now()
		err := scheduler.RunJob(t.Context(), Job{Client: newTestClient(), Priority: PriorityNormal}, simulateWork(100*time.Millisecond))
		if latency := time.Since(start); err != nil || latency > 125*time.Millisecond {
			t.Errorf("a normal job took %v (%v) beside a demoted job, expected at most 125ms", latency, err)
		}
		time.Sleep(demotionRunTime)
	})
}

func TestSchedulerUsesExactlyItsWorkersThroughCancellations(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		scheduler, clients := NewScheduler(2), []*Client{newTestClient(), newTestClient(), newTestClient()}
		var jobs sync.WaitGroup
		for i := range 200 {
			jobs.Go(func() {
				ctx, cancel := context.WithTimeout(t.Context(), time.Duration(i)*time.Millisecond)
				defer cancel()
				_ = scheduler.RunJob(ctx, Job{Client: clients[i%3], Priority: Priority(i / 3 % 3)}, simulateWork(12*time.Millisecond))
			})
		}
		jobs.Wait()
		start := time.Now()
		for range 4 {
			jobs.Go(func() { _ = scheduler.RunJob(t.Context(), Job{Client: clients[0]}, simulateWork(time.Second)) })
		}
		jobs.Wait()
		if elapsed := time.Since(start).Round(100 * time.Millisecond); elapsed != 2*time.Second || scheduler.CountJobs()+len(scheduler.clients) != 0 {
			t.Errorf("4 s of work on 2 workers took %v, and left %d jobs of %d clients", elapsed, scheduler.CountJobs(), len(scheduler.clients))
		}
	})
}

func TestSchedulerChargesAndTimesOutOnRunTimeOnly(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		scheduler := NewScheduler(1)
		go func() { _ = scheduler.RunJob(t.Context(), Job{Client: newTestClient()}, simulateWork(time.Second)) }()
		job := Job{Client: newTestClient(), Priority: PriorityNormal, ChargesCPU: true, Timeout: 700 * time.Millisecond}
		if err := scheduler.RunJob(t.Context(), job, simulateWork(600*time.Millisecond)); err != nil {
			t.Errorf("a job that was suspended for 1 s got %v, expected nil", err)
		}
		if err := scheduler.RunJob(t.Context(), job, simulateWork(time.Hour)); !errors.Is(err, ErrTimeout) {
			t.Errorf("a long job got %v, expected ErrTimeout", err)
		}
		if err := scheduler.RunJob(t.Context(), job, simulateWork(0)); !IsExceeded(err) {
			t.Errorf("after 1.3 s on a budget of 1 s, got %v, expected an ExceededError", err)
		}
	})
}

func TestSchedulerNeverRunsAJobThatIsCancelledInTheQueue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		scheduler, job := NewScheduler(1), Job{Client: newTestClient()}
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		err := scheduler.RunJob(t.Context(), job, func(context.Context) error {
			return scheduler.RunJob(ctx, job, func(context.Context) error { return errors.New("the job ran") })
		})
		if !errors.Is(err, context.DeadlineExceeded) {
			t.Error(err)
		}
	})
}

func TestSchedulerDetachesOneJobOfAClientThatDoesNotYield(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const jobCount = 10
		scheduler, client, start := NewScheduler(1), newTestClient(), time.Now()
		var jobs sync.WaitGroup
		for range jobCount {
			jobs.Go(func() {
				_ = scheduler.RunJob(t.Context(), Job{Client: client, Detachable: true}, func(context.Context) error {
					time.Sleep(time.Second)
					return nil
				})
			})
		}
		synctest.Wait()
		for name, job := range map[string]Job{"another client's request": {Client: newTestClient(), Detachable: true}, "the same client's bot": {Client: client}} {
			jobStart := time.Now()
			err := scheduler.RunJob(t.Context(), job, simulateWork(100*time.Millisecond))
			if latency := time.Since(jobStart); err != nil || latency > 100*time.Millisecond+detachTimeout {
				t.Errorf("%s took %v (%v), expected at most 100ms + detachTimeout", name, latency, err)
			}
		}
		if jobs.Wait(); time.Since(start) != jobCount*time.Second {
			t.Errorf("%d jobs of 1 s took %v, expected them to run one at a time", jobCount, time.Since(start))
		}
	})
}
