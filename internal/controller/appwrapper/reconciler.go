// Package appwrapper does for AppWrappers what other kinds' operators do: it keeps their status, and watches their components.
// It also takes over the wrappers that another controller has left.
package appwrapper

import (
	"context"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/workqueue"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/controller/served"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/adapter"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/appwrapper"
	"batchlifecycle.dev/batch-lifecycle/internal/timing"
)

const (
	// podIndex finds pods by the Gang that their label names.
	podIndex = "gang"
	workers  = 8
	// statusDelay gathers the events of many pods and components into one write of their wrapper's status.
	statusDelay = 250 * time.Millisecond
	// conflictRetry is a backstop. After a conflict, the watch normally brings the change sooner.
	conflictRetry = time.Second
	// maxErrorBackoff is short, because a wrapper that has ended gets no further event.
	maxErrorBackoff = 5 * time.Second
)

type workQueue = workqueue.TypedRateLimitingInterface[reconcile.Request]

// Reconciler writes each Gang's progress into its wrapper's status. Its requests name Gangs.
type Reconciler struct {
	Client     client.Client
	Clock      clock.PassiveClock
	Kinds      *served.Kinds
	Components *Components
	// CaughtUp is closed once the caches are up to date. A status that is written from a stale cache could undo a newer status.
	CaughtUp <-chan struct{}
}

// SetUp registers the reconciler.
func (r *Reconciler) SetUp(ctx context.Context, mgr manager.Manager) error {
	err := mgr.GetFieldIndexer().IndexField(ctx, &corev1.Pod{}, podIndex, func(pod client.Object) []string {
		if name := pod.GetLabels()[v1.GangLabel]; namesAWrapper(name) {
			return []string{name}
		}
		return nil
	})
	if err != nil {
		return err
	}
	c, err := builder.ControllerManagedBy(mgr).Named("appwrapper").
		For(&v1.Gang{}, builder.WithPredicates(predicate.NewPredicateFuncs(func(gang client.Object) bool { return namesAWrapper(gang.GetName()) }))).
		Watches(&corev1.Pod{}, soon).
		WithOptions(controller.Options{
			MaxConcurrentReconciles: workers,
			RateLimiter:             workqueue.NewTypedItemExponentialFailureRateLimiter[reconcile.Request](10*time.Millisecond, maxErrorBackoff),
		}).
		Build(r)
	if err != nil {
		return err
	}
	r.Components.Notify(c, soon)
	r.Kinds.OnServed(func(kind adapter.Kind) error {
		if kind.Group != appwrapper.Group {
			return nil
		}
		return c.Watch(source.Kind(mgr.GetCache(), kind.NewObject(), handler.EnqueueRequestsFromMapFunc(
			func(_ context.Context, wrapper client.Object) []reconcile.Request {
				return served.GangOf(kind, wrapper)
			})))
	})
	return nil
}

// soon maps a pod or a component to the Gang that its label names, after a delay.
var soon = handler.Funcs{
	CreateFunc: func(_ context.Context, e event.CreateEvent, queue workQueue) { enqueueSoon(e.Object, queue) },
	UpdateFunc: func(_ context.Context, e event.UpdateEvent, queue workQueue) { enqueueSoon(e.ObjectNew, queue) },
	DeleteFunc: func(_ context.Context, e event.DeleteEvent, queue workQueue) { enqueueSoon(e.Object, queue) },
}

func enqueueSoon(part client.Object, queue workQueue) {
	if name := part.GetLabels()[v1.GangLabel]; namesAWrapper(name) {
		queue.AddAfter(reconcile.Request{NamespacedName: types.NamespacedName{Namespace: part.GetNamespace(), Name: name}}, statusDelay)
	}
}

// namesAWrapper reports whether a Gang belongs to a wrapper. A Gang's name begins with its job's kind.
func namesAWrapper(gang string) bool { return strings.HasPrefix(gang, "appwrapper-") }

// Reconcile updates the wrapper of the Gang that the request names.
func (r *Reconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	select {
	case <-r.CaughtUp:
	case <-ctx.Done():
		return reconcile.Result{}, nil
	}
	clock := &timing.Clock{Now: r.Clock.Now()}
	switch err := r.reconcile(ctx, request.NamespacedName, clock); {
	case apierrors.IsConflict(err):
		return reconcile.Result{RequeueAfter: conflictRetry}, nil
	case err != nil || clock.Wake.IsZero():
		return reconcile.Result{}, client.IgnoreNotFound(err)
	default:
		return reconcile.Result{RequeueAfter: clock.Wake.Sub(clock.Now)}, nil
	}
}

func (r *Reconciler) reconcile(ctx context.Context, key types.NamespacedName, clock *timing.Clock) error {
	kind, wrapper, err := r.Kinds.JobOf(ctx, key)
	if err != nil || kind.Group != appwrapper.Group {
		return err
	}
	if wrapper.GetDeletionTimestamp() != nil {
		return r.removeUpstreamFinalizer(ctx, wrapper)
	}
	related := adapter.Related{Gang: &v1.Gang{}, Component: r.Components.Reader(wrapper, clock), JobSet: r.Kinds.JobSetsIn(key.Namespace)}
	if err := r.Client.Get(ctx, key, related.Gang); err != nil {
		return err
	}
	var pods corev1.PodList
	if err := r.Client.List(ctx, &pods, client.InNamespace(key.Namespace), client.MatchingFields{podIndex: key.Name}, client.UnsafeDisableDeepCopy); err != nil {
		return err
	}
	for i := range pods.Items {
		related.Marked = append(related.Marked, &pods.Items[i])
	}
	return appwrapper.UpdateStatus(ctx, r.Client, wrapper.(*unstructured.Unstructured), related, clock.Now)
}

// removeUpstreamFinalizer removes the upstream AppWrapper controller's finalizer from a deleted wrapper. The manager replaces that
// controller, so nothing else would remove the finalizer.
func (r *Reconciler) removeUpstreamFinalizer(ctx context.Context, wrapper client.Object) error {
	freed := wrapper.DeepCopyObject().(client.Object)
	if !controllerutil.RemoveFinalizer(freed, appwrapper.UpstreamFinalizer) {
		return nil
	}
	return r.Client.Patch(ctx, freed, client.MergeFromWithOptions(wrapper, client.MergeFromWithOptimisticLock{}))
}
