package ratelimit

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"
)

// Priority orders jobs. A lower value runs first.
type Priority int

// The priorities, from highest to lowest.
const (
	PriorityInteractive Priority = iota // a person is blocked until the job ends
	PriorityNormal                      // a person follows the results: a review, or a bot game with a spectator
	PriorityBackground                  // only a program reads the results
)

const (
	// timeSlice is how long a job runs before the scheduler chooses again.
	timeSlice = 5 * time.Millisecond
	// detachTimeout is how long a Detachable job may keep its worker without reaching a yield point.
	detachTimeout = 4 * timeSlice
	// demotionRunTime is the run time after which a job has PriorityBackground. Searches on real tables take far less.
	demotionRunTime = 3 * time.Second
	// agingInterval prevents starvation: one time slice in this many goes to the job that has waited longest.
	agingInterval = 10
)

// maxStartedJobs bounds, by priority, the jobs of one client that run or are suspended, and so hold memory. More wait in FIFO order.
var maxStartedJobs = [...]int{PriorityInteractive: 32, PriorityNormal: 1, PriorityBackground: 1}

// ErrTimeout is the result of a job that ran for longer than its Timeout.
var ErrTimeout = errors.New("the job exceeded its run time limit")

// Job holds the scheduling and accounting parameters of one unit of work.
type Job struct {
	Client     *Client
	Priority   Priority
	ChargesCPU bool          // the job needs a positive CPU budget to start, and its run time is deducted
	Timeout    time.Duration // of run time, which excludes time spent queued or suspended; 0 for none
	// Detachable is for work whose input can put its yield points far apart. After detachTimeout it releases its worker and continues
	// without one. Until it yields, its client's other Detachable jobs of the same priority are not dispatched.
	Detachable     bool
	ObserveRunTime func(runTime time.Duration) // optional; called after each time slice
}

// Scheduler shares a fixed number of workers between jobs, by cooperative time slicing. Each time slice goes to the highest
// priority; within that, to the client that was served least recently; within that, to the job with the least run time.
type Scheduler struct {
	mu            sync.Mutex
	idleWorkers   int
	runQueue      []*task // in order of arrival
	clients       map[*Client]*clientQueue
	jobCount      int
	dispatchCount int
}

// clientQueue is the scheduler's state for one client. It exists while the client has jobs.
type clientQueue struct {
	admission         [len(maxStartedJobs)]semaphore
	detachedCount     [len(maxStartedJobs)]int
	jobCount          int
	lastDispatchIndex int // the scheduler's dispatchCount at the client's latest time slice
}

// NewScheduler returns a scheduler that runs up to workerCount jobs at once.
func NewScheduler(workerCount int) *Scheduler {
	return &Scheduler{idleWorkers: workerCount, clients: map[*Client]*clientQueue{}}
}

// CountJobs returns the number of jobs that are queued, running or suspended.
func (s *Scheduler) CountJobs() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.jobCount
}

// RunJob calls work on the caller's goroutine once a worker is free, or returns ctx's error.
//
// The Err method of work's context is the yield point: when the time slice has ended, it blocks until the job's next one.
// So work that polls for cancellation is preemptible and loses no progress. Only work's goroutine may call that method.
func (s *Scheduler) RunJob(ctx context.Context, job Job, work func(context.Context) error) error {
	t := &task{Job: job, scheduler: s, queue: s.addJob(job.Client), dispatched: make(chan struct{}, 1)}
	defer s.removeJob(job.Client)
	t.Context, t.cancel = context.WithCancelCause(ctx)
	defer t.cancel(nil)
	err := t.queue.admission[job.Priority].runWithPermit(ctx, func() error {
		defer t.endTimeSlice(false)
		s.mu.Lock()
		s.runQueue = append(s.runQueue, t)
		s.dispatchTasks()
		s.mu.Unlock()
		if err := t.waitForDispatch(); err != nil {
			return err
		}
		if job.ChargesCPU {
			if err := job.Client.checkCPUBudget(); err != nil {
				return err
			}
		}
		return work(t)
	})
	if err != nil && errors.Is(context.Cause(t.Context), ErrTimeout) {
		return ErrTimeout
	}
	return err
}

func (s *Scheduler) addJob(client *Client) *clientQueue {
	s.mu.Lock()
	defer s.mu.Unlock()
	queue := s.clients[client]
	if queue == nil {
		queue = &clientQueue{}
		for priority, capacity := range maxStartedJobs {
			queue.admission[priority] = make(semaphore, capacity)
		}
		s.clients[client] = queue
	}
	queue.jobCount++
	s.jobCount++
	return queue
}

func (s *Scheduler) removeJob(client *Client) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.jobCount--
	if s.clients[client].jobCount--; s.clients[client].jobCount == 0 {
		delete(s.clients, client)
	}
}

// dispatchTasks gives idle workers to the first tasks in scheduling order. The caller holds s.mu.
func (s *Scheduler) dispatchTasks() {
	for s.idleWorkers > 0 {
		next := s.selectTask()
		if next == nil {
			return
		}
		s.dequeueTask(next)
		s.idleWorkers--
		s.dispatchCount++
		next.state, next.dispatchIndex, next.queue.lastDispatchIndex = taskRunning, s.dispatchCount, s.dispatchCount
		if index := s.dispatchCount; next.Detachable {
			next.detachTimer = time.AfterFunc(detachTimeout, func() { s.detachTask(next, index) })
		}
		next.dispatched <- struct{}{}
	}
}

// selectTask returns the task that gets the next time slice, or nil if none is eligible.
func (s *Scheduler) selectTask() (best *task) {
	for _, t := range s.runQueue {
		switch {
		case t.Detachable && t.queue.detachedCount[t.Priority] > 0:
		case (s.dispatchCount+1)%agingInterval == 0:
			return t
		case best == nil || compareTasks(t, best) < 0:
			best = t
		}
	}
	return best
}

// detachTask releases t's worker if t is still in the time slice numbered dispatchIndex.
func (s *Scheduler) detachTask(t *task, dispatchIndex int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if t.state == taskRunning && t.dispatchIndex == dispatchIndex {
		t.state = taskDetached
		t.queue.detachedCount[t.Priority]++
		s.idleWorkers++
		s.dispatchTasks()
	}
}

func (s *Scheduler) dequeueTask(t *task) {
	s.runQueue = slices.DeleteFunc(s.runQueue, func(other *task) bool { return other == t })
}

func compareTasks(a, b *task) int {
	return cmp.Or(cmp.Compare(a.Priority, b.Priority), cmp.Compare(a.queue.lastDispatchIndex, b.queue.lastDispatchIndex), cmp.Compare(a.runTime, b.runTime))
}

type taskState int

const (
	taskQueued   taskState = iota
	taskRunning            // on a worker
	taskDetached           // running without a worker
)

// task is a job in progress, and the context of its work.
type task struct {
	context.Context
	Job
	cancel     context.CancelCauseFunc
	scheduler  *Scheduler
	queue      *clientQueue
	dispatched chan struct{}
	sliceStart time.Time // zero between time slices

	// The scheduler's lock guards writes to these, and to Priority.
	runTime       time.Duration
	state         taskState
	dispatchIndex int
	detachTimer   *time.Timer
}

// Err yields the worker if the time slice has ended, and then reports cancellation.
func (t *task) Err() error {
	if err := t.Context.Err(); err != nil || time.Since(t.sliceStart) < timeSlice {
		return err
	}
	if t.Timeout > 0 && t.runTime+time.Since(t.sliceStart) > t.Timeout {
		t.cancel(ErrTimeout)
		return t.Context.Err()
	}
	t.endTimeSlice(true)
	return t.waitForDispatch()
}

func (t *task) waitForDispatch() error {
	select {
	case <-t.dispatched:
		t.sliceStart = time.Now()
	case <-t.Done():
	}
	return t.Context.Err()
}

// endTimeSlice accounts for the slice and releases the worker. With shouldRequeue, the task competes for that worker.
func (t *task) endTimeSlice(shouldRequeue bool) {
	var elapsed time.Duration
	if !t.sliceStart.IsZero() {
		elapsed, t.sliceStart = time.Since(t.sliceStart), time.Time{}
	}
	if t.ChargesCPU {
		t.Client.ChargeCPU(elapsed)
	}
	if t.ObserveRunTime != nil {
		t.ObserveRunTime(elapsed)
	}
	s := t.scheduler
	s.mu.Lock()
	defer s.mu.Unlock()
	if t.detachTimer != nil {
		t.detachTimer.Stop()
	}
	switch t.state {
	case taskQueued:
		s.dequeueTask(t) // It was cancelled while it waited.
	case taskRunning:
		s.idleWorkers++
	case taskDetached:
		t.queue.detachedCount[t.Priority]--
	}
	t.state = taskQueued
	if t.runTime += elapsed; t.runTime > demotionRunTime {
		t.Priority = PriorityBackground
	}
	if shouldRequeue {
		s.runQueue = append(s.runQueue, t)
	}
	s.dispatchTasks()
}
