package gang

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	queuecontroller "batchlifecycle.dev/batch-lifecycle/internal/controller/queue"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/adapter"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/gangspec"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/nodereservation"
	"batchlifecycle.dev/batch-lifecycle/internal/timing"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

// view is what one reconcile has read.
type view struct {
	// stored is the Gang in the API server, or nil. gang is the Gang brought up to date with its job, or nil if there is nothing to
	// record.
	stored, gang *v1.Gang
	// job is nil once the job is gone.
	job       adapter.Job
	childJobs sets.Set[types.UID]
	labelled  []observedPod
	// members are the labelled pods that still exist and belong to the newest attempt.
	members []*corev1.Pod
	seen    lifecycle.Observation
	// windows are the NodeReservations that have not ended.
	windows []nodereservation.Window
	// spec is the result of bringing the Gang up to date with its job.
	spec gangspec.Result
	// clock collects the times at which to reconcile again, even if no watch reports a change.
	clock timing.Clock
}

func (r *Reconciler) read(ctx context.Context, key types.NamespacedName) (*view, error) {
	v := &view{labelled: r.pods.list(key), childJobs: sets.New[types.UID]()}
	v.seen = lifecycle.Observation{Now: r.Clock.Now(), ManagerStart: r.started(), Node: r.nodeState, ReadySince: r.readySince, MostNodesSilent: sync.OnceValue(r.mostNodesSilent)}
	v.clock.Now = v.seen.Now
	var err error
	if v.stored, err = r.readGang(key); err != nil {
		return nil, err
	}
	v.seen.LogCheck = r.Progress.Last(key, v.stored)
	kind, object, err := r.readJob(ctx, key, v.stored)
	if faulty, is := errors.AsType[faultyKindError](err); is {
		// A Gang is deleted with its job, and must then keep no room.
		if v.stored.DeletionTimestamp == nil {
			return nil, errors.Join(err, r.leaveLine(ctx, v.stored, faulty))
		}
	} else if err != nil && !errors.Is(err, errKindDeleted) {
		return nil, err
	}
	if err != nil || (object != nil && !kind.Manages(object)) {
		return v, nil //nolint:nilerr // The job's kind is gone, so the job is no longer managed.
	}
	if object != nil {
		if r.isReplaced(object) {
			return nil, errStale
		}
		if v.job, err = r.adapt(ctx, kind, object, v); err != nil {
			return nil, fmt.Errorf("reading %s %s: %w", kind.Kind, object.GetName(), err)
		}
	}
	v.seen.Job = gangspec.StateOf(v.job)

	switch {
	case v.stored != nil:
		v.gang = v.stored
		v.seen.Decision = r.Decisions.For(v.stored)
	case v.seen.Job.Deleted || v.seen.Job.Outcome != nil:
		return v, nil
	default:
		v.gang = gangspec.NewGang(kind, object, v.seen.Job, v.seen.Now)
	}
	if err := r.readMembers(ctx, v); err != nil {
		return nil, err
	}
	if v.job != nil {
		if err := r.updateSpec(ctx, v); err != nil {
			return nil, err
		}
		if err := errors.Join(r.readDependencies(ctx, v), r.readPendingCause(ctx, v), r.reviewStartFailure(ctx, v), r.recordFlavors(ctx, v.gang)); err != nil {
			return nil, err
		}
	}
	return v, r.readNodes(ctx, v)
}

// readNodes reads what is known of the gang's nodes beyond their own objects.
func (r *Reconciler) readNodes(ctx context.Context, v *view) (err error) {
	v.seen.SetAside = func(node string) bool { return r.isSetAside(ctx, v.gang, node) }
	if lifecycle.NeedsHeartbeats(v.gang, v.seen) {
		v.seen.Heartbeats, err = r.readHeartbeats(ctx)
	}
	return errors.Join(err, r.readReservations(ctx, v))
}

// updateSpec replaces the view's Gang with a copy that is up to date with its job.
func (r *Reconciler) updateSpec(ctx context.Context, v *view) (err error) {
	v.spec, err = r.Specs.Update(ctx, gangspec.Input{
		Job: v.job, State: v.seen.Job, Gang: v.gang, IsNew: v.stored == nil, Members: v.members, Queue: queuecontroller.Reader(ctx, r.Client), Now: v.seen.Now,
	})
	v.gang, v.seen.Job = v.spec.Gang, v.spec.State
	v.clock.WakeAt(v.spec.RecheckAt)
	return err
}

// readJob returns the job of a Gang, or nil if there is no such job. The Gang need not exist yet.
func (r *Reconciler) readJob(ctx context.Context, key types.NamespacedName, gang *v1.Gang) (adapter.Kind, client.Object, error) {
	if kind, job, err := r.Kinds.JobOf(ctx, key); job != nil || err != nil {
		return kind, job, err
	}
	if gang == nil || gang.Status.Reason == v1.ReasonDeleted && gangs.Ended(gang) {
		return adapter.Kind{}, nil, nil
	}

	// The pods of a job that is gone are deleted, so confirm with the API server that the job is really gone.
	kind, known := r.Kinds.Of(gang.Spec.Job)
	if !known {
		return kind, nil, r.whyUnknown(ctx, gang.Spec.Job)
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

// mayPredateResume reports whether the cached job may be older than its resume: an attempt is under way or stopping, but the job isn't
// marked with that attempt.
//
// The job's child objects and pods arrive through other watches, and may be seen to start first. Their start would then look like an
// edit, and the job would look suspended again.
func (v *view) mayPredateResume() bool {
	return v.job != nil && (gangs.Active(v.gang) || v.gang.Status.Phase == v1.GangStopping) && v.seen.Job.Attempt != v.gang.Status.Attempts
}

// confirm returns errStale unless the cached job has the same version as the job in the API server.
func (r *Reconciler) confirm(ctx context.Context, cached client.Object) error {
	stored := cached.DeepCopyObject().(client.Object)
	err := r.Live.Get(ctx, client.ObjectKeyFromObject(cached), stored)
	if apierrors.IsNotFound(err) || (err == nil && stored.GetResourceVersion() != cached.GetResourceVersion()) {
		return errStale
	}
	return err
}

func (r *Reconciler) adapt(ctx context.Context, kind adapter.Kind, object client.Object, v *view) (adapter.Job, error) {
	grouped, err := r.groupedPods(kind, object)
	related := adapter.Related{
		Gang: v.stored, Grouped: grouped,
		Jobs: func(parent types.UID) []batchv1.Job {
			var children batchv1.JobList
			err = errors.Join(err, r.Client.List(ctx, &children, client.MatchingFields{parentIndex: string(parent)}))
			for _, child := range children.Items {
				v.childJobs.Insert(child.UID)
			}
			return children.Items
		},
		Component: r.Components.Reader(object, &v.clock), JobSet: r.Kinds.JobSetsIn(object.GetNamespace()), Live: r.Live,
		Replicas: func(ctx context.Context, deployment string) ([]corev1.Pod, error) {
			var pods corev1.PodList
			err := r.Client.List(ctx, &pods, client.InNamespace(object.GetNamespace()), client.MatchingFields{deploymentIndex: deployment}, client.UnsafeDisableDeepCopy)
			return pods.Items, err
		},
	}
	for _, s := range v.labelled {
		if !s.gone {
			related.Marked = append(related.Marked, s.pod)
		}
	}
	job, adaptErr := kind.Adapt(ctx, object, related)
	return job, errors.Join(err, adaptErr)
}

// readMembers decides which of the pods with the gang's label are members. Anyone can write that label, so a pod belongs to the job
// only if the job owns or selects it.
//
// Any other pod is ignored while it has no node, and is never given a node. If such a pod has a node, perhaps from before it lost its
// owner, it counts as a member of no attempt.
func (r *Reconciler) readMembers(ctx context.Context, v *view) error {
	for _, s := range v.labelled {
		member := lifecycle.MemberOf(s.pod)
		if belongs, err := r.belongs(ctx, v, s.pod); err != nil {
			return fmt.Errorf("finding the owner of pod %s: %w", s.pod.Name, err)
		} else if !belongs {
			if member.Node == "" {
				if err := r.confirmUnbound(ctx, v, s); err != nil {
					return err
				}
				continue
			}
			member.Attempt = lifecycle.NoAttempt
		}
		member.Gone, member.DeletedAt, member.EndedBeforeDelete, member.Untracked = s.gone, s.deletedAt, s.ended != nil, s.untracked
		if v.job != nil {
			member.FailureAction, member.Replaceable = v.job.FailureAction(cmp.Or(s.ended, s.pod)), v.job.Replaces(s.pod)
		}
		if s.gone && member.FailureAction == lifecycle.AwaitJobStatus {
			// The last state of a deleted pod still shows the finalizer that was removed.
			member.FailureAction = lifecycle.CountFailure
		}
		v.seen.Members = append(v.seen.Members, member)
		if !s.gone && member.Attempt == v.gang.Status.Attempts {
			v.members = append(v.members, s.pod)
		}
	}
	return nil
}

// confirmUnbound keeps the Gang of a deleted job from letting go of a pod whose binding the watch has not delivered yet.
func (r *Reconciler) confirmUnbound(ctx context.Context, v *view, s observedPod) error {
	if v.job != nil || s.gone || v.gang.Status.Placement == nil {
		return nil
	}
	return r.confirm(ctx, s.pod)
}

func (r *Reconciler) belongs(ctx context.Context, v *view, pod *corev1.Pod) (bool, error) {
	job, owner := v.gang.Spec.Job, controllerUID(pod)
	selector, selects := v.job.(adapter.PodSelector)
	if pod.UID == job.UID || owner == job.UID || v.childJobs.Has(owner) || (selects && selector.Selects(pod)) {
		return true, nil
	}
	if v.job == nil {
		return false, nil
	}
	return r.Owners.Descends(ctx, pod, job.UID)
}

func controllerUID(object metav1.Object) types.UID {
	if owner := metav1.GetControllerOfNoCopy(object); owner != nil {
		return owner.UID
	}
	return ""
}
