// Package gang takes each managed job through its life. A reconcile reads, calls the state machine, stores the Gang, and then acts.
package gang

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	utilcache "k8s.io/apimachinery/pkg/util/cache"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	corelisters "k8s.io/client-go/listers/core/v1"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/events"
	"k8s.io/kubernetes/pkg/controller/util/consistency"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/binding"
	appwrappercontroller "batchlifecycle.dev/batch-lifecycle/internal/controller/appwrapper"
	"batchlifecycle.dev/batch-lifecycle/internal/controller/gang/logtail"
	"batchlifecycle.dev/batch-lifecycle/internal/controller/owners"
	"batchlifecycle.dev/batch-lifecycle/internal/controller/served"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/gangspec"
	"batchlifecycle.dev/batch-lifecycle/internal/metrics"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/admission"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

// conflictRetry is a backstop. After a conflict, the watch normally delivers the change sooner.
const conflictRetry = time.Second

// Reconciler takes each managed job through its life. It is the only writer of Gangs.
type Reconciler struct {
	Client client.Client
	// Live reads from the API server, bypassing the cache.
	Live client.Reader
	// Logs reads the pod logs that are saved in Gangs. If Logs is nil, no logs are saved.
	Logs       corev1client.PodsGetter
	Progress   *logtail.Watcher
	Recorder   events.EventRecorder
	Clock      clock.PassiveClock
	Planner    Planner
	Decisions  *admission.Decisions
	Waves      *binding.Waves
	Kinds      *served.Kinds
	Owners     owners.Resolver
	Specs      *gangspec.Updater
	Components *appwrappercontroller.Components

	nodes corelisters.NodeLister
	// pods holds the pods with a gang label, in every phase. allPods holds every pod that has not finished.
	pods    podIndex
	allPods toolscache.Indexer
	// storedGangs is the cache of Gangs, for a look that must not block.
	storedGangs toolscache.Store
	// started returns when this manager took over.
	started  func() time.Time
	caughtUp chan struct{}
	// writes keeps a reconcile from reading a Gang that is older than the last write. The actions of that write are already under way.
	writes consistency.ConsistencyStore
	// replaced holds the version of each job that was patched a moment ago.
	replaced *utilcache.Expiring
	// diagnoses briefly caches why a gang's pods don't start, and the state of what caused a failed start.
	diagnoses *utilcache.Expiring
	// endings holds when each job with no Gang was first seen to have ended.
	endings *utilcache.Expiring
	// outcomes holds how the jobs that have dependents have ended.
	outcomes *utilcache.Expiring
}

var gangResource = v1.GroupVersion.WithResource("gangs").GroupResource()

// Reconcile takes one step for the Gang that the request names. The Gang need not exist yet.
func (r *Reconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	wake, err := r.reconcile(ctx, request.NamespacedName)
	switch {
	case errors.Is(err, errStale), apierrors.IsConflict(err), apierrors.IsAlreadyExists(err):
		return reconcile.Result{RequeueAfter: conflictRetry}, nil
	case apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause):
		return reconcile.Result{}, nil // The namespace is terminating: the Gang is gone, and the job will follow.
	case err != nil || wake.IsZero():
		return reconcile.Result{}, err
	default:
		return reconcile.Result{RequeueAfter: max(time.Millisecond, wake.Sub(r.Clock.Now()))}, nil
	}
}

func (r *Reconciler) reconcile(ctx context.Context, key types.NamespacedName) (wake time.Time, err error) {
	view, err := r.read(ctx, key)
	if err != nil {
		return time.Time{}, err
	}
	if view.gang == nil {
		r.Planner.Retract(key)
		r.Waves.Close(key)
		r.pods.forget(key, view.labelled)
		if view.job != nil {
			return r.expire(ctx, view)
		}
		return time.Time{}, r.abandon(ctx, view.stored)
	}

	result := lifecycle.Step(view.gang, view.seen)
	if view.stored == nil && result.Gang.Status.Memory.InLine {
		result = r.propose(ctx, view, result)
	}
	if !gangs.Active(result.Gang) && view.mayPredateResume() {
		if err := r.confirm(ctx, view.job.Object()); err != nil {
			return time.Time{}, err
		}
	}
	if !result.Bind {
		r.Waves.Close(key)
	}
	if r.Logs != nil {
		logtail.Capture(ctx, r.Logs, result.Gang, result.Logs)
	}
	if err := r.store(ctx, view.stored, result); err != nil {
		return time.Time{}, fmt.Errorf("storing the gang: %w", err)
	}
	r.Specs.Stored(view.spec)
	logStep(ctx, view, result)
	r.pods.forget(key, view.labelled)
	metrics.Stored(cmp.Or(view.stored, view.gang), result.Gang, view.seen.Now)

	view.clock.WakeAt(result.Wake)
	err = r.act(ctx, view, result)
	return view.clock.Wake, err
}

func logStep(ctx context.Context, v *view, result lifecycle.Result) {
	if before, after := &v.gang.Status, &result.Gang.Status; before.Phase != after.Phase {
		log.FromContext(ctx).V(3).Info("Gang changed phase", "from", before.Phase, "to", after.Phase, "attempt", after.Attempts, "reason", after.Reason, "message", after.Message)
	}
}

// store writes the step's Gang, if it differs from the stored Gang. The step's actions are taken only after this write succeeds.
func (r *Reconciler) store(ctx context.Context, stored *v1.Gang, result lifecycle.Result) error {
	next := result.Gang
	if gangs.HoldsRoom(next) && next.DeletionTimestamp == nil {
		controllerutil.AddFinalizer(next, gangs.RoomFinalizer)
	} else if !gangs.HoldsRoom(next) && !result.KeepFinalizer {
		controllerutil.RemoveFinalizer(next, gangs.RoomFinalizer)
	}
	var err error
	switch {
	case stored == nil:
		if err = r.Client.Create(ctx, next); neverStored(err) {
			r.Planner.Retract(gangs.Key(next))
		}
	case gangs.Same(stored, next):
		return nil
	default:
		// One empty entry has the API server drop its record of who wrote each field, which would double the Gang's size.
		next.ManagedFields = []metav1.ManagedFieldsEntry{{}}
		if err = r.Client.Update(ctx, next); apierrors.IsNotFound(err) {
			return errStale
		}
	}
	if err == nil {
		r.writes.WroteAt(gangs.Key(next), next.UID, gangResource, next.ResourceVersion)
	}
	return err
}

// abandon deletes the Gang, if there is one, of a job that is no longer managed. Its pods are left to run.
func (r *Reconciler) abandon(ctx context.Context, gang *v1.Gang) error {
	if gang == nil {
		return nil
	}
	if gang = gang.DeepCopy(); controllerutil.RemoveFinalizer(gang, gangs.RoomFinalizer) {
		if err := r.Client.Update(ctx, gang); err != nil {
			return client.IgnoreNotFound(err)
		}
	}
	return client.IgnoreNotFound(r.Client.Delete(ctx, gang, client.Preconditions{UID: &gang.UID}))
}

// errStale says that a cache has not yet seen a change that is known to have happened.
var errStale = errors.New("the cache is behind")

// readGang returns the cached Gang, or nil if there is none. The caller must not change it.
func (r *Reconciler) readGang(key types.NamespacedName) (*v1.Gang, error) {
	if r.writes.EnsureReady(key) != nil {
		return nil, errStale
	}
	cached, _, err := r.storedGangs.GetByKey(key.String())
	gang, _ := cached.(*v1.Gang)
	return gang, err
}
