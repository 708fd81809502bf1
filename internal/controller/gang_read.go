package controller

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"sync"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
	"batchlifecycle.dev/batch-lifecycle/internal/jobs"
	"batchlifecycle.dev/batch-lifecycle/internal/lifecycle"
)

// unmarkedPoll is how often a component that another controller created is read. It lacks the label that is watched.
const unmarkedPoll = 10 * time.Second

// view is what one reconcile has read.
type view struct {
	// stored is the Gang in the API server, if any. gang is that brought up to
	// date with its job, or nil if there is nothing to record.
	stored, gang *v1.Gang
	// job is nil once it is gone.
	job       jobs.Job
	childJobs sets.Set[types.UID]
	labelled  []sighting
	// members are those of the labelled pods that exist and belong to the newest attempt.
	members []*corev1.Pod
	seen    lifecycle.Observation
	// wake is when to look again although no watch reports a change. Zero means never.
	wake time.Time
	// rechecked says that its dry runs were repeated for a doubt about defaults.
	rechecked bool
	// events are for the job's owner, once the Gang is stored.
	events []lifecycle.Event
}

func (v *view) warn(reason v1.Reason, message string) {
	v.events = append(v.events, lifecycle.Event{Warning: true, Cause: lifecycle.Cause{Reason: reason, Message: message}})
}

func (v *view) lookAgainAt(instant time.Time) {
	if !instant.IsZero() && (v.wake.IsZero() || instant.Before(v.wake)) {
		v.wake = instant
	}
}

func (r *GangReconciler) read(ctx context.Context, key types.NamespacedName) (*view, error) {
	v := &view{labelled: r.pods.list(key), childJobs: sets.New[types.UID]()}
	v.seen = lifecycle.Observation{Now: r.Clock.Now(), ManagerStart: r.started(), Node: r.nodeState, ReadySince: r.readySince, MostNodesSilent: sync.OnceValue(r.mostNodesSilent)}
	var err error
	if v.stored, err = r.readGang(ctx, key); err != nil {
		return nil, err
	}
	kind, object, err := r.readJob(ctx, key, v.stored)
	if err != nil {
		return nil, err
	}
	if object != nil && !kind.Manages(object) {
		return v, nil
	}
	if object != nil {
		if v.job, err = r.adapt(ctx, kind, object, v); err != nil {
			return nil, fmt.Errorf("reading %s %s: %w", kind.Kind, object.GetName(), err)
		}
	}
	v.seen.Job = jobState(v.job)

	switch {
	case v.stored != nil:
		v.gang = v.stored.DeepCopy()
		v.seen.Verdict = r.Verdicts.For(v.stored)
	case v.seen.Job.Deleted || v.seen.Job.Outcome != nil:
		return v, nil
	default:
		v.gang = newGang(key, kind, object, v.seen)
	}
	if err := r.readMembers(ctx, v); err != nil {
		return nil, err
	}
	if v.job != nil {
		if err := r.describe(ctx, v); err != nil {
			return nil, err
		}
		if err := errors.Join(r.readHindrance(ctx, v), r.reviewStartFailure(ctx, v)); err != nil {
			return nil, err
		}
	}
	if lifecycle.NeedsHeartbeats(v.gang, v.seen) {
		v.seen.Heartbeats, err = r.readHeartbeats(ctx)
	}
	return v, err
}

// readJob returns the job that a Gang is or would be for, or nil if there is none.
func (r *GangReconciler) readJob(ctx context.Context, key types.NamespacedName, gang *v1.Gang) (jobs.Kind, client.Object, error) {
	for _, kind := range r.kinds.list() {
		list := kind.NewList()
		if err := r.Client.List(ctx, list, client.InNamespace(key.Namespace), client.MatchingFields{gangIndex: key.Name}); err != nil {
			return kind, nil, err
		}
		if found, err := meta.ExtractList(list); err != nil {
			return kind, nil, err
		} else if len(found) > 0 {
			return kind, found[0].(client.Object), nil
		}
	}
	if gang == nil || gang.Status.Reason == v1.ReasonDeleted && gangs.Ended(gang) {
		return jobs.Kind{}, nil, nil
	}

	// Its pods are deleted if the job is gone, so that is not taken from a cache.
	kind, known := jobs.KindOf(gang.Spec.Job)
	if !known {
		return kind, nil, fmt.Errorf("this version knows no %s %s", gang.Spec.Job.APIVersion, gang.Spec.Job.Kind)
	}
	object := kind.NewObject()
	switch err := r.Live.Get(ctx, types.NamespacedName{Namespace: key.Namespace, Name: gang.Spec.Job.Name}, object); {
	case apierrors.IsNotFound(err), meta.IsNoMatchError(err), err == nil && object.GetUID() != gang.Spec.Job.UID:
		return kind, nil, nil
	case err != nil:
		return kind, nil, err
	default:
		return kind, object, nil
	}
}

// mayPredateResume reports whether the job lacks the mark of an attempt that is under way or stopping. Its parts
// and pods come down other watches. Seen to start before it is, they would pass for an edit, and it for suspended again.
func (v *view) mayPredateResume() bool {
	return v.job != nil && (gangs.Active(v.gang) || v.gang.Status.Phase == v1.GangStopping) && v.seen.Job.Attempt != v.gang.Status.Attempts
}

// confirm returns errStale unless a cached job is the one that the API server has.
func (r *GangReconciler) confirm(ctx context.Context, cached client.Object) error {
	stored := cached.DeepCopyObject().(client.Object)
	err := r.Live.Get(ctx, client.ObjectKeyFromObject(cached), stored)
	if apierrors.IsNotFound(err) || (err == nil && stored.GetResourceVersion() != cached.GetResourceVersion()) {
		return errStale
	}
	return err
}

func (r *GangReconciler) adapt(ctx context.Context, kind jobs.Kind, object client.Object, v *view) (jobs.Job, error) {
	grouped, err := r.groupedPods(kind, object)
	around := jobs.Surroundings{
		Gang: v.stored, Grouped: grouped,
		Jobs: func(parent types.UID) []batchv1.Job {
			var children batchv1.JobList
			err = errors.Join(err, r.Client.List(ctx, &children, client.MatchingFields{parentIndex: string(parent)}))
			for _, child := range children.Items {
				v.childJobs.Insert(child.UID)
			}
			return children.Items
		},
		Component: func(ctx context.Context, kind schema.GroupVersionKind, name string) (*unstructured.Unstructured, error) {
			component, err := r.components.read(ctx, kind, types.NamespacedName{Namespace: object.GetNamespace(), Name: name})
			if component != nil && component.GetLabels()[v1.GangLabel] == "" && metav1.IsControlledBy(component, object) {
				v.lookAgainAt(v.seen.Now.Add(unmarkedPoll))
			}
			return component, err
		},
	}
	for _, s := range v.labelled {
		if !s.gone {
			around.Marked = append(around.Marked, s.pod)
		}
	}
	job, adaptErr := kind.Adapt(ctx, object, around)
	return job, errors.Join(err, adaptErr)
}

func jobState(job jobs.Job) lifecycle.Job {
	if job == nil {
		return lifecycle.Job{Deleted: true}
	}
	state, object := job.State(), job.Object()
	state.Deleted = object.GetDeletionTimestamp() != nil
	state.Paused = state.Paused || object.GetAnnotations()[v1.PausedAnnotation] == "true" || object.GetAnnotations()[v1.OwnSuspendAnnotation] == "true"
	state.Keep = jobs.Kept(object)
	if attempt, err := strconv.ParseInt(object.GetAnnotations()[v1.RequeueAnnotation], 10, 32); err == nil {
		state.Requeue = int32(attempt)
	}
	return state
}

func newGang(key types.NamespacedName, kind jobs.Kind, object client.Object, seen lifecycle.Observation) *v1.Gang {
	job := kind.Reference(object)
	// Creation times are whole seconds. Within one, jobs stand in the order in which they were seen.
	created := object.GetCreationTimestamp().Time
	queuedAt := created.Add(min(max(0, seen.Now.Sub(created)), time.Second-1).Truncate(time.Microsecond))
	return &v1.Gang{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: key.Namespace, Name: key.Name,
			OwnerReferences: []metav1.OwnerReference{{APIVersion: job.APIVersion, Kind: job.Kind, Name: job.Name, UID: job.UID, Controller: new(true)}},
		},
		Spec: v1.GangSpec{Job: job, QueuedAt: metav1.NewMicroTime(queuedAt)},
		// If an earlier Gang was deleted, its pods must not pass for those of a new attempt.
		Status: v1.GangStatus{Attempts: seen.Job.Attempt},
	}
}

// readMembers sorts out the pods that carry the gang's label. Anyone can write
// that, so a pod is the job's only if it descends from the job. Any other is
// ignored while it has no node, and is given none. If it has one, perhaps
// from before it lost its owner, it is a stray of no attempt.
func (r *GangReconciler) readMembers(ctx context.Context, v *view) error {
	for _, s := range v.labelled {
		member := lifecycle.MemberOf(s.pod)
		if belongs, err := r.belongs(ctx, v, s.pod); err != nil {
			return fmt.Errorf("finding the owner of pod %s: %w", s.pod.Name, err)
		} else if !belongs {
			if member.Node == "" {
				continue
			}
			member.Attempt = lifecycle.NoAttempt
		}
		member.Gone, member.DeletedAt, member.DoneFirst = s.gone, s.deletedAt, s.doneFirst
		if v.job != nil {
			member.Blame, member.Replaceable = v.job.Blame(s.pod), v.job.Replaces(s.pod)
		}
		if s.gone && member.Blame == lifecycle.Pending {
			member.Blame = lifecycle.Blamed // The last sight of a pod shows the finalizer whose removal let it go.
		}
		v.seen.Members = append(v.seen.Members, member)
		if !s.gone && member.Attempt == v.gang.Status.Attempts {
			v.members = append(v.members, s.pod)
		}
	}
	return nil
}

func (r *GangReconciler) belongs(ctx context.Context, v *view, pod *corev1.Pod) (bool, error) {
	job, owner := v.gang.Spec.Job, controllerUID(pod)
	if owner == job.UID || v.childJobs.Has(owner) || (v.job != nil && v.job.Gathers(pod)) {
		return true, nil
	}
	if v.job == nil {
		return false, nil
	}
	return r.lineage.descends(ctx, pod, job.UID)
}

func controllerUID(object metav1.Object) types.UID {
	if owner := metav1.GetControllerOfNoCopy(object); owner != nil {
		return owner.UID
	}
	return ""
}
