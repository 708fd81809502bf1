package admission

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/cache"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/binding"
	"batchlifecycle.dev/batch-lifecycle/internal/metrics"
)

// Loop is the one goroutine that owns a Planner. It sleeps until something changes.
type Loop struct {
	planner *Planner
	clock   clock.Clock
	// builtIn are the scheduler's informers. custom are the informers for Gangs and Queues.
	builtIn informers.SharedInformerFactory
	custom  cache.Informers

	mu      sync.Mutex
	changes []func()
	// replans and questions run after changes. After a takeover, the planner may not know their gangs until the changes have run.
	replans, questions []func()
	woken              chan struct{}
	// proposers answer the calls of Propose after the next cycle. Only the loop's goroutine uses this field.
	proposers []func()
}

// NewLoop returns a loop that has not started.
func NewLoop(planner *Planner, clock clock.Clock, builtIn informers.SharedInformerFactory, custom cache.Informers) *Loop {
	return &Loop{planner: planner, clock: clock, builtIn: builtIn, custom: custom, woken: make(chan struct{}, 1)}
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
	if !toolscache.WaitForCacheSync(ctx.Done(), synced...) {
		return nil
	}
	var wake time.Time
	for {
		for _, change := range l.drain() {
			change()
		}
		if now := l.clock.Now(); l.planner.Changed() || (!wake.IsZero() && !now.Before(wake)) {
			wake = l.planner.Decide(ctx, now)
			metrics.Decided(l.clock.Since(now))
			for _, answer := range l.proposers {
				answer()
			}
			l.proposers = nil
			continue
		}
		var alarm <-chan time.Time
		if !wake.IsZero() {
			alarm = l.clock.After(wake.Sub(l.clock.Now()))
		}
		select {
		case <-ctx.Done():
			return nil
		case <-l.woken:
		case <-alarm:
		}
	}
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

type informer interface {
	AddEventHandler(toolscache.ResourceEventHandler) (toolscache.ResourceEventHandlerRegistration, error)
}

func (l *Loop) watch(ctx context.Context) ([]toolscache.InformerSynced, error) {
	gangInformer, gangErr := l.custom.GetInformer(ctx, &v1.Gang{})
	queueInformer, queueErr := l.custom.GetInformer(ctx, &v1.Queue{})
	if err := errors.Join(gangErr, queueErr); err != nil {
		return nil, err
	}
	p, core, storage := l.planner, l.builtIn.Core().V1(), l.builtIn.Storage().V1()
	listed := forward(l, func(metav1.Object) { p.ListersChanged() }, func(metav1.Object) { p.ListersChanged() })
	var synced []toolscache.InformerSynced
	for informer, handler := range map[informer]toolscache.ResourceEventHandler{
		gangInformer:                 forward(l, p.SetGang, p.RemoveGang),
		queueInformer:                forward(l, p.SetQueue, p.RemoveQueue),
		core.Pods().Informer():       forward(l, p.SetPod, p.RemovePod),
		core.Nodes().Informer():      forward(l, p.SetNode, p.RemoveNode),
		core.Namespaces().Informer(): forward(l, p.SetNamespace, p.RemoveNamespace),
		l.builtIn.Scheduling().V1().PriorityClasses().Informer(): forward(l, p.SetPriorityClass, p.RemovePriorityClass),
		core.PersistentVolumeClaims().Informer():                 listed,
		core.PersistentVolumes().Informer():                      listed,
		storage.StorageClasses().Informer():                      listed,
		storage.CSIDrivers().Informer():                          listed,
		storage.CSINodes().Informer():                            listed,
		storage.CSIStorageCapacities().Informer():                listed,
		storage.VolumeAttachments().Informer():                   listed,
		l.builtIn.Resource().V1().DeviceClasses().Informer():     listed,
	} {
		registration, err := informer.AddEventHandler(handler)
		if err != nil {
			return nil, err
		}
		synced = append(synced, registration.HasSynced)
	}
	return synced, nil
}

// forward passes an informer's events to the loop's goroutine.
func forward[T metav1.Object](l *Loop, set, remove func(T)) toolscache.ResourceEventHandler {
	return toolscache.ResourceEventHandlerFuncs{
		AddFunc:    func(object any) { l.submit(&l.changes, func() { set(object.(T)) }) },
		UpdateFunc: func(_, after any) { l.submit(&l.changes, func() { set(after.(T)) }) },
		DeleteFunc: func(object any) {
			if tombstone, missed := object.(toolscache.DeletedFinalStateUnknown); missed {
				object = tombstone.Obj
			}
			l.submit(&l.changes, func() { remove(object.(T)) })
		},
	}
}
