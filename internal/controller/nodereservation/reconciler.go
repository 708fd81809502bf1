// Package nodereservation keeps the status of each NodeReservation. Nothing is decided from that status.
package nodereservation

import (
	"cmp"
	"context"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	coreinformers "k8s.io/client-go/informers/core/v1"
	corelisters "k8s.io/client-go/listers/core/v1"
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
	"sigs.k8s.io/controller-runtime/pkg/source"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	queuecontroller "batchlifecycle.dev/batch-lifecycle/internal/controller/queue"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/nodereservation"
	"batchlifecycle.dev/batch-lifecycle/internal/timing"
)

const (
	// statusDelay gathers many changes into one write.
	statusDelay = time.Second
	maxListed   = 256
)

type workQueue = workqueue.TypedRateLimitingInterface[reconcile.Request]

// Reconciler keeps each NodeReservation's status.
type Reconciler struct {
	Client client.Client
	Clock  clock.PassiveClock

	nodes corelisters.NodeLister
}

// SetUp registers the reconciler. It shares the scheduler's watch of nodes.
func (r *Reconciler) SetUp(mgr manager.Manager, nodes coreinformers.NodeInformer) error {
	r.nodes = nodes.Lister()
	hasNotice := func(gang client.Object) bool { return gang.(*v1.Gang).Status.NodeReservation != nil }
	noticed := predicate.NewPredicateFuncs(hasNotice)
	noticed.UpdateFunc = func(e event.UpdateEvent) bool { return hasNotice(e.ObjectOld) || hasNotice(e.ObjectNew) }
	all := handler.Funcs{
		CreateFunc: func(ctx context.Context, _ event.CreateEvent, queue workQueue) { r.enqueueAll(ctx, queue) },
		UpdateFunc: func(ctx context.Context, _ event.UpdateEvent, queue workQueue) { r.enqueueAll(ctx, queue) },
		DeleteFunc: func(ctx context.Context, _ event.DeleteEvent, queue workQueue) { r.enqueueAll(ctx, queue) },
	}
	return builder.ControllerManagedBy(mgr).For(&v1.NodeReservation{}).
		Watches(&v1.Gang{}, all, builder.WithPredicates(noticed)).
		Watches(&v1.Queue{}, all, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		WatchesRawSource(&source.Informer{Informer: nodes.Informer(), Handler: all, Predicates: []predicate.Predicate{predicate.LabelChangedPredicate{}}}).
		Complete(r)
}

func (r *Reconciler) enqueueAll(ctx context.Context, queue workQueue) {
	var list v1.NodeReservationList
	if err := r.Client.List(ctx, &list, client.UnsafeDisableDeepCopy); err != nil {
		log.FromContext(ctx).Error(err, "Listing NodeReservations")
	}
	for _, reservation := range nodereservation.Upcoming(list.Items, r.Clock.Now()) {
		queue.AddAfter(reconcile.Request{NamespacedName: types.NamespacedName{Name: reservation.Name}}, statusDelay)
	}
}

// Reconcile brings one NodeReservation's status up to date.
func (r *Reconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	reservation, clock := &v1.NodeReservation{}, &timing.Clock{Now: r.Clock.Now()}
	if err := r.Client.Get(ctx, request.NamespacedName, reservation); err != nil {
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	status, err := r.statusOf(ctx, reservation, clock)
	if err == nil && !equality.Semantic.DeepEqual(status, reservation.Status) {
		reservation.Status = status
		err = r.Client.Status().Update(ctx, reservation)
	}
	switch {
	case apierrors.IsConflict(err):
		return reconcile.Result{RequeueAfter: statusDelay}, nil
	case err != nil, clock.Wake.IsZero():
		return reconcile.Result{}, client.IgnoreNotFound(err)
	default:
		return reconcile.Result{RequeueAfter: clock.Wake.Sub(clock.Now)}, nil
	}
}

func (r *Reconciler) statusOf(ctx context.Context, reservation *v1.NodeReservation, clock *timing.Clock) (v1.NodeReservationStatus, error) {
	window, invalid := nodereservation.Parse(reservation)
	if invalid != nil {
		return v1.NodeReservationStatus{Phase: v1.ReservationInvalid, Message: phrase.Clip(invalid.Error())}, nil //nolint:nilerr // The status reports it.
	}
	nodes, _ := r.nodes.List(window.Selector) // Listing from a cache can't fail.
	status := v1.NodeReservationStatus{Phase: v1.ReservationPending, Nodes: int32(len(nodes))}
	if clock.Reached(window.End) {
		status.Phase = v1.ReservationEnded
		return status, nil
	} else if clock.Reached(window.Start) {
		status.Phase = v1.ReservationActive
	}
	if len(nodes) == 0 {
		status.Message = "its nodeSelector picks no node"
	} else if window.Queue != "" && queuecontroller.Reader(ctx, r.Client)(window.Queue) == nil {
		status.Message = "there is no Queue named " + window.Queue + ", so no gang may use the nodes"
	}

	var list v1.GangList
	err := r.Client.List(ctx, &list, client.UnsafeDisableDeepCopy)
	var affected []v1.AffectedJob
	for i := range list.Items {
		if gang, notice := &list.Items[i], list.Items[i].Status.NodeReservation; notice != nil && notice.Name == window.Name {
			affected = append(affected, v1.AffectedJob{Namespace: gang.Namespace, Kind: gang.Spec.Job.Kind, Name: gang.Spec.Job.Name, Submitter: gang.Spec.Submitter, StopAt: notice.StopAt})
		}
	}
	slices.SortFunc(affected, func(a, b v1.AffectedJob) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Kind, b.Kind))
	})
	status.Affected, status.AffectedJobs = int32(len(affected)), affected[:min(len(affected), maxListed)]
	return status, err
}
