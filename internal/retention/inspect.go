package retention

import (
	"cmp"
	"context"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/adapter"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/registry"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// ownFacts returns the facts that come from the job alone. The job's Gang or owner can only delay the deletion.
func ownFacts(ctx context.Context, job *unstructured.Unstructured) facts {
	f := facts{created: job.GetCreationTimestamp().Time}
	var err error
	f.ending, err = registry.OwnEnding(ctx, job)
	switch {
	case adapter.Kept(job):
		f.protection = "it has " + v1.KeepAnnotation
	case adapter.IsChild(job):
		owner := metav1.GetControllerOfNoCopy(job)
		f.protection = fmt.Sprintf("it is part of %s %s", owner.Kind, owner.Name)
	case adapter.GangOf(job) != "" && !adapter.Held(job) && job.GetKind() == "Pod":
		f.protection = "it is a member of the gang " + adapter.GangOf(job)
	case f.ending == nil && longLived(job):
		f.protection = "it is a queued " + job.GetKind() + ", which is not meant to end"
	case err != nil:
		f.protection = "it can't be read: " + err.Error()
	}
	return f
}

// longLived reports whether an object is a queued workload that its age says nothing about.
func longLived(job *unstructured.Unstructured) bool {
	policy, _, _ := unstructured.NestedString(job.Object, "spec", "restartPolicy")
	kind := job.GroupVersionKind()
	return job.GetLabels()[v1.QueueLabel] != "" &&
		(kind.Group == appsv1.GroupName || kind == jobkind.RayCluster.GroupVersionKind || (jobkind.IsPod(job) && policy == string(corev1.RestartPolicyAlways)))
}

// firstSight returns the facts that decide whether a job is worth reading again with its Gang and its owner. If a managed job's status
// has no end time, only its Gang knows that time. The earliest possible time, the job's creation, is assumed.
func firstSight(ctx context.Context, job *unstructured.Unstructured) facts {
	f := ownFacts(ctx, job)
	// Only the Gang of a kind that a JobKind describes knows for sure whether it has ended.
	if _, builtIn := registry.KindOf(v1.JobReference{APIVersion: job.GetAPIVersion(), Kind: job.GetKind()}); !builtIn && adapter.Held(job) {
		f.ending = cmp.Or(f.ending, &registry.Ending{})
	}
	if f.ending != nil && f.ending.At.IsZero() && adapter.Held(job) {
		f.ending.At = f.created
	}
	return f
}

// allFacts returns the job's own facts, completed from its Gang and its owner.
func (s *Sweeper) allFacts(ctx context.Context, job *unstructured.Unstructured) (facts, error) {
	f := ownFacts(ctx, job)
	var err error
	if f.protection == "" {
		f.protection, err = s.ownersClaim(ctx, job)
	}
	if err != nil || !adapter.Held(job) {
		return f, err
	}

	// A managed job may show Failed before a retry, so its Gang decides whether the job has ended.
	gang := &v1.Gang{}
	name := gangs.Name(v1.JobReference{Kind: job.GetKind(), Name: job.GetName(), UID: job.GetUID()})
	switch err := s.client.Get(ctx, types.NamespacedName{Namespace: job.GetNamespace(), Name: name}, gang); {
	case apierrors.IsNotFound(err), meta.IsNoMatchError(err):
	case err != nil:
		return f, fmt.Errorf("reading its Gang: %w", err)
	case gangs.Ended(gang):
		f.ending = &registry.Ending{Failed: gang.Status.Phase == v1.GangFailed, At: gang.Status.FinishedAt.Time}
	default:
		f.ending = nil
	}
	return f, nil
}

// ownersClaim says why the job's controller may create the job again, or returns "". A CronJob never creates the same job again.
func (s *Sweeper) ownersClaim(ctx context.Context, job *unstructured.Unstructured) (string, error) {
	reference := metav1.GetControllerOfNoCopy(job)
	if reference == nil {
		return "", nil
	}
	owner := &unstructured.Unstructured{}
	owner.SetGroupVersionKind(schema.FromAPIVersionAndKind(reference.APIVersion, reference.Kind))
	if owner.GroupVersionKind().GroupKind() == batchv1.SchemeGroupVersion.WithKind("CronJob").GroupKind() {
		return "", nil
	}
	claim := fmt.Sprintf("its owner, %s %s, may create it again", reference.Kind, reference.Name)
	switch err := s.client.Get(ctx, types.NamespacedName{Namespace: job.GetNamespace(), Name: reference.Name}, owner); {
	case apierrors.IsNotFound(err), err == nil && owner.GetUID() != reference.UID:
		return "", nil
	case apierrors.IsForbidden(err), meta.IsNoMatchError(err):
		return claim + ", and can't be read", nil
	case err != nil:
		return "", fmt.Errorf("reading its owner: %w", err)
	}
	// A managed owner that shows Failed may still be retried.
	if ending, _ := registry.OwnEnding(ctx, owner); ending == nil || (ending.Failed && adapter.Held(owner)) {
		return claim, nil
	}
	return "", nil
}
