package retention

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/watch"
	toolscache "k8s.io/client-go/tools/cache"
	watchtools "k8s.io/client-go/tools/watch"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const (
	// round is the time between passes of a policy with no schedule. Only jobs that fall due within two rounds get a timer.
	round = time.Hour
	// statusDelay gathers the deletions of a busy moment into one write.
	statusDelay = 2 * time.Second
)

// These two targets name no job. They are the timers for the end of the round and for the next status write.
var endOfRound, statusDue = target{kind: schema.GroupVersionKind{Kind: "end"}}, target{kind: schema.GroupVersionKind{Kind: "status"}}

// follow makes a pass, and then deletes each job as it falls due, until the round ends or a watch is lost.
func (e *enforcer) follow(ctx context.Context) {
	timers := workqueue.NewTypedDelayingQueueWithConfig(workqueue.TypedDelayingQueueConfig[target]{Clock: e.clock})
	var watchers sync.WaitGroup
	defer watchers.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	context.AfterFunc(ctx, timers.ShutDown)

	observer := e.observer(ctx)
	observer.later = func(t target, due time.Time) {
		// Look two rounds ahead, because a long pass delays the end of the round.
		if wait := due.Sub(e.clock.Now()); wait < 2*round {
			timers.AddAfter(t, wait)
		}
	}
	observer.interrupted = func(t target) { timers.AddAfter(t, retryDelay) }
	kinds, fault := e.Resolve(e.policy.Spec.Kinds)
	e.beginRun()
	for _, kind := range kinds {
		version, err := e.Sweep(ctx, e.rule, kind, observer)
		if err == nil {
			err = e.mayWatch(ctx, kind, version)
		}
		if fault = errors.Join(fault, err); err == nil {
			watchers.Go(func() {
				e.watch(ctx, kind, version, observer)
				timers.AddAfter(endOfRound, retryDelay)
			})
		}
	}
	length := round
	if fault != nil {
		length = retryDelay
	}
	e.judgeFault(fault)
	e.policy.Status.NextRunAt = new(metav1.NewTime(e.clock.Now().Add(length)).Rfc3339Copy())
	timers.AddAfter(endOfRound, length)
	timers.Add(statusDue)

	for {
		t, stopped := timers.Get()
		switch {
		case stopped, t == endOfRound:
			e.store(ctx)
			return
		case t != statusDue:
			e.settle(ctx, e.rule, t, observer)
			timers.AddAfter(statusDue, statusDelay)
		case !e.store(ctx):
			timers.AddAfter(statusDue, statusDelay)
		}
		timers.Done(t)
	}
}

// mayWatch returns an error if the kind can't be watched. The retrying watcher would not report a missing permission.
func (e *enforcer) mayWatch(ctx context.Context, kind schema.GroupVersionKind, version string) error {
	probe, err := e.client.Watch(ctx, listOf(kind), &client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: version}})
	if err != nil {
		return fmt.Errorf("watching %s: %w", kind.GroupKind(), err)
	}
	probe.Stop()
	return nil
}

// watch sets a timer for each job of a kind that changes. It caches no job, and returns once the watch can't be resumed.
func (e *enforcer) watch(ctx context.Context, kind schema.GroupVersionKind, version string, observer Observer) {
	watcher, err := watchtools.NewRetryWatcherWithContext(ctx, version, &toolscache.ListWatch{
		WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
			return e.client.Watch(ctx, listOf(kind), &client.ListOptions{LabelSelector: e.rule.Jobs, Raw: &options})
		},
	})
	if err != nil {
		return
	}
	defer watcher.Stop()
	for event := range watcher.ResultChan() {
		job, isJob := event.Object.(*unstructured.Unstructured)
		if !isJob || (event.Type != watch.Added && event.Type != watch.Modified) || job.GetDeletionTimestamp() != nil {
			continue
		}
		own, now := firstSight(ctx, job), e.clock.Now()
		// Skip a job that is due but will not be deleted, or the job would be counted again at each change.
		if v := e.rule.judge(own, now); own.protection == "" && (!v.dueBy(now) || (!e.rule.DryRun && (own.ending != nil || !v.spared))) {
			observer.expect(targetOf(job), v.due)
		}
	}
}
