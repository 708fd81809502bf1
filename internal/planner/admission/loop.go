package admission

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/utils/clock"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/binding"
	"batchlifecycle.dev/batch-lifecycle/internal/metrics"
)

const (
	// heartbeat is the longest that the loop sleeps, so that an idle loop can be told from one that is stuck.
	heartbeat = 5 * time.Second
	// stuckAfter is how long the loop may go without finishing a cycle. The budgets keep a cycle far below it.
	stuckAfter = 2 * time.Minute
)

// Loop is the one goroutine that owns a Planner. It sleeps until something changes.
type Loop struct {
	planner *Planner
	clock   clock.Clock
	sources Sources
	// lastCycle is when the loop last came to the end of its work. It is nil before the loop has started. busySince is when it took
	// up the work that it is at, or nil.
	lastCycle, busySince atomic.Pointer[time.Time]
	// mostOnANode is the planner's census of devices, for other goroutines.
	mostOnANode atomic.Pointer[map[string]int]

	mu      sync.Mutex
	changes []func()
	// replans and questions run after changes. After a takeover, the planner may not know their gangs until the changes have run.
	replans, questions []func()
	woken              chan struct{}
	// proposers answer the calls of Propose after the next cycle. Only the loop's goroutine uses this field.
	proposers []func()
}

// NewLoop returns a loop that has not started.
func NewLoop(planner *Planner, clock clock.Clock, sources Sources) *Loop {
	return &Loop{planner: planner, clock: clock, sources: sources, woken: make(chan struct{}, 1)}
}

// BindFailed reports a failed binding. It never blocks.
func (l *Loop) BindFailed(failure binding.BindFailure) {
	l.submit(&l.replans, func() { l.planner.BindFailed(failure) })
}

// RequestReplan asks for a new plan for an attempt's members that have no node. It never blocks.
func (l *Loop) RequestReplan(request ReplanRequest) {
	l.submit(&l.replans, func() { l.planner.RequestReplan(request) })
}

// Ask returns what the planner would decide about a gang that does not exist.
func (l *Loop) Ask(ctx context.Context, gang *v1.Gang) (v1.Plan, error) {
	answer := make(chan v1.Plan, 1)
	l.submit(&l.questions, func() { answer <- l.planner.Answer(ctx, gang, l.clock.Now()) })
	select {
	case plan := <-answer:
		return plan, nil
	case <-ctx.Done():
		return v1.Plan{}, ctx.Err()
	}
}

// Start runs until the context ends. It decides nothing until it has seen every existing object.
func (l *Loop) Start(ctx context.Context) error {
	synced, err := l.watch(ctx)
	if err != nil {
		return fmt.Errorf("watching for the admission loop: %w", err)
	}
	if toolscache.WaitForCacheSync(ctx.Done(), synced...) {
		l.run(ctx)
	}
	return nil
}

func (l *Loop) run(ctx context.Context) {
	var wake time.Time
	for l.lastCycle.Store(new(l.clock.Now())); ctx.Err() == nil; {
		l.busySince.Store(new(l.clock.Now()))
		wake = l.work(ctx, wake)
		l.busySince.Store(nil)
		l.lastCycle.Store(new(l.clock.Now()))
		sleep := heartbeat
		if l.planner.Changed() {
			continue
		} else if !wake.IsZero() {
			sleep = min(sleep, wake.Sub(l.clock.Now()))
		}
		select {
		case <-ctx.Done():
		case <-l.woken:
		case <-l.clock.After(sleep):
		}
	}
}

// work takes in the changes, and runs a cycle if one is due. It returns when the next is due, or zero.
func (l *Loop) work(ctx context.Context, wake time.Time) time.Time {
	for _, change := range l.drain() {
		change()
	}
	now := l.clock.Now()
	if !l.planner.Changed() && (wake.IsZero() || now.Before(wake)) {
		return wake
	}
	l.mostOnANode.Store(new(l.planner.cluster.MostOnANode()))
	wake = l.planner.Decide(ctx, now)
	metrics.Decided(l.clock.Since(now))
	for _, answer := range l.proposers {
		answer()
	}
	l.proposers = nil
	for _, task := range l.planner.Tasks(ctx, l.clock.Now()) {
		go func() {
			task.Run()
			l.submit(&l.changes, func() { l.planner.Finish(task, l.clock.Now()) })
		}()
	}
	return wake
}

// CycleAge returns the time since the loop last finished its work. started is false on a standby, and while the cluster is listed.
func (l *Loop) CycleAge() (age time.Duration, started bool) {
	last := l.lastCycle.Load()
	if last == nil {
		return 0, false
	}
	return l.clock.Since(*last), true
}

// CheckProgress fails if the loop is stuck.
func (l *Loop) CheckProgress(*http.Request) error {
	if age, _ := l.CycleAge(); age > stuckAfter {
		return fmt.Errorf("the planner has not finished a cycle for %s", age.Round(time.Second))
	}
	return nil
}

// MostOnANode returns the most devices of a class that one node can reach, as of the last cycle.
func (l *Loop) MostOnANode(class string) int {
	if census := l.mostOnANode.Load(); census != nil {
		return (*census)[class]
	}
	return 0
}

func (l *Loop) submit(to *[]func(), change func()) {
	l.mu.Lock()
	*to = append(*to, change)
	l.mu.Unlock()
	select {
	case l.woken <- struct{}{}:
	default:
	}
}

func (l *Loop) drain() []func() {
	l.mu.Lock()
	defer l.mu.Unlock()
	changes := slices.Concat(l.changes, l.replans, l.questions)
	l.changes, l.replans, l.questions = nil, nil, nil
	return changes
}
