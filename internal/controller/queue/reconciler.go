// Package queue keeps the status of each Queue, and reads the tree of Queues for the other reconcilers.
package queue

import (
	"context"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/workqueue"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/accounting"
	"batchlifecycle.dev/batch-lifecycle/internal/metrics"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/noderules"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
	"batchlifecycle.dev/batch-lifecycle/internal/timing"
)

const (
	queueIndex = "queue"
	// statusDelay gathers the changes of many gangs into one write of their Queue.
	statusDelay = time.Second
	// conflictRetry is the wait before a write that met a conflict is tried again.
	conflictRetry = time.Second
	// budgetPoll is how often a Queue under a budget is looked at, as no event tells that running pods spend it.
	budgetPoll = time.Minute
)

type workQueue = workqueue.TypedRateLimitingInterface[reconcile.Request]

// Reconciler keeps each Queue's status. Nothing is decided from that status.
type Reconciler struct {
	Client client.Client
	Clock  clock.PassiveClock
	// History has the past use once Loaded is closed.
	History *accounting.History
	Loaded  <-chan struct{}
}

// SetUp registers the reconciler.
func (r *Reconciler) SetUp(ctx context.Context, mgr manager.Manager) error {
	queueOf := func(gang client.Object) string { return gang.(*v1.Gang).Spec.Queue }
	err := mgr.GetFieldIndexer().IndexField(ctx, &v1.Gang{}, queueIndex, func(gang client.Object) []string { return []string{queueOf(gang)} })
	if err != nil {
		return err
	}
	soon := func(ctx context.Context, queue workQueue, changed ...client.Object) {
		for _, gang := range changed {
			lineage, _ := quota.Lineage(queueOf(gang), Reader(ctx, r.Client))
			for _, ancestor := range lineage {
				queue.AddAfter(reconcile.Request{NamespacedName: types.NamespacedName{Name: ancestor.Name}}, statusDelay)
			}
		}
	}
	return builder.ControllerManagedBy(mgr).Named("queue").
		Watches(&v1.Queue{}, handler.EnqueueRequestsFromMapFunc(r.relatives), builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		Watches(&v1.Queue{}, handler.Funcs{
			DeleteFunc: func(_ context.Context, e event.DeleteEvent, _ workQueue) { metrics.ForgetQueue(e.Object.GetName()) },
		}).
		Watches(&v1.Flavor{}, handler.EnqueueRequestsFromMapFunc(r.usersOf)).
		Watches(&v1.Gang{}, handler.Funcs{
			CreateFunc: func(ctx context.Context, e event.CreateEvent, queue workQueue) { soon(ctx, queue, e.Object) },
			UpdateFunc: func(ctx context.Context, e event.UpdateEvent, queue workQueue) {
				soon(ctx, queue, e.ObjectOld, e.ObjectNew)
			},
			DeleteFunc: func(ctx context.Context, e event.DeleteEvent, queue workQueue) { soon(ctx, queue, e.Object) },
		}).
		Complete(r)
}

// relatives maps a Queue to the queues whose status may depend on it: every queue in the same tree.
func (r *Reconciler) relatives(ctx context.Context, changed client.Object) (requests []reconcile.Request) {
	tree, err := ReadTree(ctx, r.Client)
	if err != nil {
		log.FromContext(ctx).Error(err, "Listing queues")
	}
	top := changed.GetName()
	if parent := changed.(*v1.Queue).Spec.Parent; parent != "" {
		top = parent
		if policy := tree[parent]; policy != nil {
			top = policy.Path[len(policy.Path)-1].Name
		}
	}
	for _, name := range tree.Subtree(top) {
		requests = append(requests, reconcile.Request{NamespacedName: types.NamespacedName{Name: name}})
	}
	return requests
}

// usersOf maps a Flavor to the queues that list it, or inherit it.
func (r *Reconciler) usersOf(ctx context.Context, flavor client.Object) (requests []reconcile.Request) {
	tree, err := ReadTree(ctx, r.Client)
	if err != nil {
		log.FromContext(ctx).Error(err, "Listing queues")
	}
	for name, policy := range tree {
		if slices.Contains(policy.Flavors, flavor.GetName()) {
			requests = append(requests, reconcile.Request{NamespacedName: types.NamespacedName{Name: name}})
		}
	}
	return requests
}

// unusableFlavor says why the first of some flavors that can't be used can't, or returns "".
func (r *Reconciler) unusableFlavor(ctx context.Context, names []string) string {
	for _, name := range names {
		flavor := &v1.Flavor{}
		if r.Client.Get(ctx, types.NamespacedName{Name: name}, flavor) != nil {
			flavor = nil
		}
		if _, err := noderules.Nodes(name, flavor); err != nil {
			return err.Error()
		}
	}
	return ""
}

// Reader reads Queues from the cache. The caller must not change them.
func Reader(ctx context.Context, cache client.Reader) func(name string) *v1.Queue {
	return func(name string) *v1.Queue {
		queue := &v1.Queue{}
		if cache.Get(ctx, types.NamespacedName{Name: name}, queue, client.UnsafeDisableDeepCopy) != nil {
			return nil
		}
		return queue
	}
}

// ReadTree resolves the Queues in the cache.
func ReadTree(ctx context.Context, cache client.Reader) (quota.Tree, error) {
	var list v1.QueueList
	err := cache.List(ctx, &list, client.UnsafeDisableDeepCopy)
	queues := map[string]*v1.Queue{}
	for i := range list.Items {
		queues[list.Items[i].Name] = &list.Items[i]
	}
	return quota.NewTree(queues), err
}

// VisitGangs calls visit for each Gang of the named queues. visit must not change the Gang.
func VisitGangs(ctx context.Context, cache client.Reader, queues []string, visit func(*v1.Gang)) error {
	for _, queue := range queues {
		var list v1.GangList
		if err := cache.List(ctx, &list, client.MatchingFields{queueIndex: queue}, client.UnsafeDisableDeepCopy); err != nil {
			return err
		}
		for i := range list.Items {
			visit(&list.Items[i])
		}
	}
	return nil
}

// Reconcile writes a Queue's status if it has changed.
func (r *Reconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	select {
	case <-r.Loaded:
	case <-ctx.Done():
		return reconcile.Result{}, nil
	}
	var queue v1.Queue
	if err := r.Client.Get(ctx, request.NamespacedName, &queue); err != nil {
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	tree, err := ReadTree(ctx, r.Client)
	if err != nil || tree[queue.Name] == nil {
		return reconcile.Result{}, err
	}
	var members []*v1.Gang
	if err := VisitGangs(ctx, r.Client, tree.Subtree(queue.Name), func(gang *v1.Gang) { members = append(members, gang) }); err != nil {
		return reconcile.Result{}, err
	}
	policy, clock := tree[queue.Name], timing.Clock{Now: r.Clock.Now()}
	spendings, next := quota.Spendings(policy, r.History, clock.Now), reconcile.Result{}
	for _, spending := range spendings {
		clock.WakeAt(spending.ChangesAt)
		next.RequeueAfter = min(clock.Wake.Sub(clock.Now), budgetPoll)
	}
	status := quota.Status(&queue, policy, members, spendings, r.unusableFlavor(ctx, policy.Flavors), clock.Now)
	if equality.Semantic.DeepEqual(status, queue.Status) {
		return next, nil
	}
	queue.Status = status
	switch err := r.Client.Status().Update(ctx, &queue); {
	case apierrors.IsConflict(err):
		return reconcile.Result{RequeueAfter: conflictRetry}, nil
	case err != nil:
		return reconcile.Result{}, client.IgnoreNotFound(err)
	default:
		return next, nil
	}
}
