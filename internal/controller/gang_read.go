package controller

import (
	"context"
	"fmt"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
	"batchlifecycle.dev/batch-lifecycle/internal/jobs"
	"batchlifecycle.dev/batch-lifecycle/internal/lifecycle"
)

// view is what one reconcile has read.
type view struct {
	// stored is the Gang in the API server, if any. gang is that brought up to
	// date with its job, or nil if there is nothing to record.
	stored, gang *v1.Gang
	// job is nil once it is gone.
	job      jobs.Job
	labelled []sighting
	// members are those of the labelled pods that exist and belong to the newest attempt.
	members []*corev1.Pod
	seen    lifecycle.Observation
	// retry is when to try again something that no watch reports on.
	retry time.Time
}

func (r *GangReconciler) read(ctx context.Context, key types.NamespacedName) (*view, error) {
	v := &view{labelled: r.pods.list(key)}
	v.seen = lifecycle.Observation{Now: r.Clock.Now(), ManagerStart: r.started(), Node: r.nodeState, ReadySince: r.readySince}
	var err error
	if v.stored, err = r.readGang(ctx, key); err != nil {
		return nil, err
	}
	kind, object, err := r.readJob(ctx, key, v.stored)
	if err != nil {
		return nil, err
	}
	var children batchv1.JobList
	if object != nil {
		if err := r.Client.List(ctx, &children, client.MatchingFields{parentIndex: string(object.GetUID())}); err != nil {
			return nil, err
		}
		if v.job, err = kind.Adapt(object, children.Items); err != nil {
			return nil, fmt.Errorf("reading %s %s: %w", kind.Kind, object.GetName(), err)
		}
	}
	v.seen.Job = jobState(v.job)

	switch {
	case object != nil && !jobs.Managed(object):
		return v, nil
	case v.stored != nil:
		v.gang = v.stored.DeepCopy()
		v.seen.Verdict = r.Verdicts.For(v.stored)
	case v.seen.Job.Deleted || v.seen.Job.Outcome != nil:
		return v, nil
	default:
		v.gang = newGang(key, kind, object, v.seen)
	}
	v.readMembers(children.Items)
	if v.job != nil {
		if err := r.describe(ctx, v); err != nil {
			return nil, err
		}
	}
	if v.gang.Status.Reason == v1.ReasonCheckingNodes {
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

func jobState(job jobs.Job) lifecycle.Job {
	if job == nil {
		return lifecycle.Job{Deleted: true}
	}
	state, object := job.State(), job.Object()
	state.Deleted = object.GetDeletionTimestamp() != nil
	state.Paused = object.GetAnnotations()[v1.PausedAnnotation] == "true"
	state.Keep = object.GetAnnotations()[v1.KeepAnnotation] == "true"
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
// that, so a pod is the job's only if the job or a child of it controls the pod.
// Any other is ignored while it has no node, and is given none. If it has one,
// perhaps from before it lost its owner, it is a stray of no attempt.
func (v *view) readMembers(children []batchv1.Job) {
	owners := sets.New(v.gang.Spec.Job.UID)
	for _, child := range children {
		owners.Insert(child.UID)
	}
	for _, s := range v.labelled {
		member := lifecycle.MemberOf(s.pod)
		if !owners.Has(controllerUID(s.pod)) {
			if member.Node == "" {
				continue
			}
			member.Attempt = lifecycle.NoAttempt
		}
		member.Gone, member.DeletedAt = s.gone, s.deletedAt
		if v.job != nil {
			member.Blame = v.job.Blame(s.pod)
		}
		if s.gone && member.Blame == lifecycle.Pending {
			member.Blame = lifecycle.Blamed // The last sight of a pod shows the finalizer whose removal let it go.
		}
		v.seen.Members = append(v.seen.Members, member)
		if !s.gone && member.Attempt == v.gang.Status.Attempts {
			v.members = append(v.members, s.pod)
		}
	}
}

func controllerUID(object metav1.Object) types.UID {
	if owner := metav1.GetControllerOfNoCopy(object); owner != nil {
		return owner.UID
	}
	return ""
}
