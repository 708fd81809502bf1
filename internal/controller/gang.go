// Package controller holds the reconcilers. Each reads, calls a decision, and writes.
package controller

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	utilcache "k8s.io/apimachinery/pkg/util/cache"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	corelisters "k8s.io/client-go/listers/core/v1"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/events"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
	"batchlifecycle.dev/batch-lifecycle/internal/jobs"
	"batchlifecycle.dev/batch-lifecycle/internal/ledger"
	"batchlifecycle.dev/batch-lifecycle/internal/lifecycle"
	"batchlifecycle.dev/batch-lifecycle/internal/logtail"
	"batchlifecycle.dev/batch-lifecycle/internal/metrics"
)

// conflictRetry is a backstop: after a conflict, the watch normally brings the change sooner.
const conflictRetry = time.Second

// GangReconciler takes each managed job through its life. It is the only writer of Gangs.
type GangReconciler struct {
	Client client.Client
	// Live reads from the API server, past the cache.
	Live client.Reader
	// Logs reads the logs that Gangs keep. If it is nil, they keep none.
	Logs     corev1client.PodsGetter
	Recorder events.EventRecorder
	Clock    clock.PassiveClock
	Planner  Planner
	Verdicts *ledger.Verdicts
	Waves    *ledger.Waves

	nodes corelisters.NodeLister
	// pods are those with a gang label, in every phase; allPods, every pod that has not finished.
	pods       podIndex
	allPods    toolscache.Indexer
	lineage    lineage
	components *components
	kinds      servedKinds
	started    func() time.Time
	caughtUp   chan struct{}
	// written holds each Gang's last write, until the cache has it.
	written sync.Map
	// worded holds the versions of jobs whose refusal was worded a moment ago.
	worded *utilcache.Expiring
	// diagnoses holds what was found a moment ago about a gang's start; endings, when a job with no Gang was first seen to have ended.
	diagnoses, endings *utilcache.Expiring
	doubts             defaultsDoubts
}

type version struct {
	uid        types.UID
	generation int64
}

type write struct {
	version
	at time.Time
}

// Reconcile takes one step for the Gang that the request names. The Gang need not exist yet.
func (r *GangReconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	wake, err := r.reconcile(ctx, request.NamespacedName)
	switch {
	case errors.Is(err, errStale), apierrors.IsConflict(err), apierrors.IsAlreadyExists(err):
		return reconcile.Result{RequeueAfter: conflictRetry}, nil
	case apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause):
		return reconcile.Result{}, nil // The Gang went first, and its job is about to.
	case err != nil || wake.IsZero():
		return reconcile.Result{}, err
	default:
		return reconcile.Result{RequeueAfter: max(time.Millisecond, wake.Sub(r.Clock.Now()))}, nil
	}
}

func (r *GangReconciler) reconcile(ctx context.Context, key types.NamespacedName) (wake time.Time, err error) {
	view, err := r.read(ctx, key)
	if err != nil {
		return time.Time{}, err
	}
	if view.job != nil && view.seen.Job.Deleted {
		if err := jobs.Unblock(ctx, r.Client, view.job.Object()); err != nil {
			return time.Time{}, err
		}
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
	r.doubts.settle(view)
	r.pods.forget(key, view.labelled)
	metrics.Stored(cmp.Or(view.stored, view.gang), result.Gang, view.seen.Now)

	view.lookAgainAt(result.Wake)
	return view.wake, r.act(ctx, view, result)
}

// store writes the next record, if it differs. No action is taken until it is safe in the API server.
func (r *GangReconciler) store(ctx context.Context, stored *v1.Gang, result lifecycle.Result) error {
	next := result.Gang
	if gangs.HoldsRoom(next) && next.DeletionTimestamp == nil {
		controllerutil.AddFinalizer(next, gangs.RoomFinalizer)
	} else if !gangs.HoldsRoom(next) && !result.Clearing {
		controllerutil.RemoveFinalizer(next, gangs.RoomFinalizer)
	}
	var err error
	switch {
	case stored == nil:
		if err = r.Client.Create(ctx, next); neverStored(err) {
			r.Planner.Retract(gangs.Key(next))
		}
	case equality.Semantic.DeepEqual(stored, next):
		return nil
	default:
		// One empty entry has the API server drop its record of who wrote each field, which would double the Gang's size.
		next.ManagedFields = []metav1.ManagedFieldsEntry{{}}
		if err = r.Client.Update(ctx, next); apierrors.IsNotFound(err) {
			return errStale
		}
	}
	if err == nil {
		r.written.Store(gangs.Key(next), write{version{next.UID, next.Generation}, r.Clock.Now()})
	}
	return err
}

// abandon deletes the Gang, if there is one, of a job that is no longer managed. Its pods are left to run.
func (r *GangReconciler) abandon(ctx context.Context, gang *v1.Gang) error {
	if gang == nil {
		return nil
	}
	if controllerutil.RemoveFinalizer(gang, gangs.RoomFinalizer) {
		if err := r.Client.Update(ctx, gang); err != nil {
			return client.IgnoreNotFound(err)
		}
	}
	return client.IgnoreNotFound(r.Client.Delete(ctx, gang, client.Preconditions{UID: &gang.UID}))
}

// errStale says that a cache is behind what is known to have happened.
var errStale = errors.New("the cache is behind")

// readGang returns the Gang, or nil. It never returns a record older than the last write, whose actions are under way.
func (r *GangReconciler) readGang(ctx context.Context, key types.NamespacedName) (*v1.Gang, error) {
	gang := &v1.Gang{}
	err := r.Client.Get(ctx, key, gang)
	if value, pending := r.written.Load(key); pending {
		last := value.(write)
		if apierrors.IsNotFound(err) {
			// The watch brings a new Gang within moments. Later, it may as well have been deleted.
			if last.generation == 1 && r.Clock.Since(last.at) < conflictRetry {
				return nil, errStale
			}
			err = r.Live.Get(ctx, key, gang)
			if err == nil {
				return nil, errStale
			}
		} else if err == nil && last.uid == gang.UID && gang.Generation < last.generation {
			return nil, errStale
		}
		if client.IgnoreNotFound(err) == nil {
			r.written.Delete(key)
		}
	}
	if err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	return gang, nil
}
