// Package usage records what each gang's pods have used, and keeps the history that shares and budgets are decided by.
//
// A namespace's records span one unbroken time, and each write moves the end of that span together with the amounts. So nothing is
// counted twice, whenever a manager dies. No Gang and no pod is written for the sake of accounting.
package usage

import (
	"context"
	"errors"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	corelisters "k8s.io/client-go/listers/core/v1"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/accounting"
	"batchlifecycle.dev/batch-lifecycle/internal/install"
)

const (
	// settling is how far a record stays behind the present, so that a pod's end, and the Gang's word on it, have mostly been seen.
	settling     = time.Second
	tidyInterval = 24 * time.Hour
	// loadPatience is how long a new leader tries to read the records before it exits.
	loadPatience = 2 * time.Minute
	// everyNamespace is the work item for tidying up.
	everyNamespace = ""
)

// Accountant is the only writer of the usage records.
type Accountant struct {
	History    *accounting.History
	Namespaces corelisters.NamespaceLister
	Clock      clock.PassiveClock
	// CaughtUp is closed once the caches of pods and Gangs are up to date.
	CaughtUp <-chan struct{}

	// live bypasses the cache. The records are read once, and are then known from their writes.
	live        client.WithWatch
	pods, gangs toolscache.SharedInformer
	books       *books
	work        workqueue.TypedRateLimitingInterface[string]
	stores      map[string]*store
	loaded      chan struct{}
}

// SetUp registers the accountant. The channel is closed once the history has all that is known.
func (a *Accountant) SetUp(ctx context.Context, mgr manager.Manager) (loaded <-chan struct{}, err error) {
	pods, podsErr := mgr.GetCache().GetInformer(ctx, &corev1.Pod{})
	gangs, gangsErr := mgr.GetCache().GetInformer(ctx, &v1.Gang{})
	a.live, err = client.NewWithWatch(mgr.GetConfig(), client.Options{
		Scheme: mgr.GetScheme(), Mapper: mgr.GetRESTMapper(), HTTPClient: mgr.GetHTTPClient(), FieldOwner: install.Name,
	})
	if err := errors.Join(podsErr, gangsErr, err); err != nil {
		return nil, err
	}
	a.pods, a.gangs, a.loaded = pods.(toolscache.SharedInformer), gangs.(toolscache.SharedInformer), make(chan struct{})
	return a.loaded, mgr.Add(manager.RunnableFunc(a.run))
}

func (a *Accountant) run(ctx context.Context) error {
	select {
	case <-a.CaughtUp:
	case <-ctx.Done():
		return nil
	}
	a.work = workqueue.NewTypedRateLimitingQueue(workqueue.NewTypedItemExponentialFailureRateLimiter[string](time.Second, time.Minute))
	context.AfterFunc(ctx, a.work.ShutDown)
	a.books, a.stores = &books{clock: a.Clock, history: a.History, due: a.work.AddAfter, namespaces: map[string]*book{}}, map[string]*store{}

	err := a.load(ctx)
	if err == nil {
		err = a.watch(ctx)
	}
	if ctx.Err() != nil {
		return nil //nolint:nilerr // The manager is shutting down.
	} else if err != nil {
		return fmt.Errorf("reading the usage records: %w", err)
	}
	close(a.loaded)
	a.recoverDeletions(ctx)
	for a.work.Add(everyNamespace); a.workOnce(ctx); {
	}
	return nil
}

// load reads the records into the history.
func (a *Accountant) load(ctx context.Context) (err error) {
	var all []*v1.ClusterUsageRecord
	_ = wait.PollUntilContextTimeout(ctx, time.Second, loadPatience, true, func(ctx context.Context) (bool, error) { // err has the cause.
		all, err = a.list(ctx)
		return err == nil, nil
	})
	for namespace, records := range byNamespace(all) {
		current, _ := split(records)
		newest := current[len(current)-1]
		for _, record := range current {
			a.History.AddRecord(&record.Usage)
		}
		a.books.resume(namespace, current[0].Usage.From.Time, newest.Usage.Until.Time)
		a.storeOf(namespace).newest = newest
	}
	return err
}

func (a *Accountant) workOnce(ctx context.Context) (goesOn bool) {
	namespace, shutDown := a.work.Get()
	if shutDown {
		return false
	}
	defer a.work.Done(namespace)
	var err error
	if namespace == everyNamespace {
		a.work.AddAfter(everyNamespace, tidyInterval)
		err = a.tidy(ctx)
	} else {
		err = a.record(ctx, namespace)
	}
	if err == nil {
		a.work.Forget(namespace)
	} else if ctx.Err() == nil {
		log.FromContext(ctx).Error(err, "Recording usage", "namespace", namespace)
		a.work.AddRateLimited(namespace)
	}
	return true
}
