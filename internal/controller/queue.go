package controller

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/quota"
)

const (
	queueIndex = "queue"
	// statusDelay gathers the changes of many gangs into one write of their Queue.
	statusDelay = time.Second
)

// QueueReconciler keeps each Queue's status. Nothing is decided from that status.
type QueueReconciler struct {
	Client client.Client
	Clock  clock.PassiveClock
}

// SetUp registers the reconciler.
func (r *QueueReconciler) SetUp(ctx context.Context, mgr manager.Manager) error {
	queueOf := func(gang client.Object) string { return gang.(*v1.Gang).Spec.Queue }
	err := mgr.GetFieldIndexer().IndexField(ctx, &v1.Gang{}, queueIndex, func(gang client.Object) []string { return []string{queueOf(gang)} })
	if err != nil {
		return err
	}
	soon := func(queue workQueue, changed ...client.Object) {
		for _, gang := range changed {
			queue.AddAfter(reconcile.Request{NamespacedName: types.NamespacedName{Name: queueOf(gang)}}, statusDelay)
		}
	}
	return builder.ControllerManagedBy(mgr).
		For(&v1.Queue{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		Watches(&v1.Gang{}, handler.Funcs{
			CreateFunc: func(_ context.Context, e event.CreateEvent, queue workQueue) { soon(queue, e.Object) },
			UpdateFunc: func(_ context.Context, e event.UpdateEvent, queue workQueue) { soon(queue, e.ObjectOld, e.ObjectNew) },
			DeleteFunc: func(_ context.Context, e event.DeleteEvent, queue workQueue) { soon(queue, e.Object) },
		}).
		Complete(r)
}

// Reconcile writes a Queue's status if it has changed.
func (r *QueueReconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	var queue v1.Queue
	if err := r.Client.Get(ctx, request.NamespacedName, &queue); err != nil {
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	var members v1.GangList
	if err := r.Client.List(ctx, &members, client.MatchingFields{queueIndex: queue.Name}, client.UnsafeDisableDeepCopy); err != nil {
		return reconcile.Result{}, err
	}
	status := quota.Status(&queue, members.Items, r.Clock.Now())
	if equality.Semantic.DeepEqual(status, queue.Status) {
		return reconcile.Result{}, nil
	}
	queue.Status = status
	err := r.Client.Status().Update(ctx, &queue)
	if apierrors.IsConflict(err) {
		return reconcile.Result{RequeueAfter: conflictRetry}, nil
	}
	return reconcile.Result{}, client.IgnoreNotFound(err)
}
