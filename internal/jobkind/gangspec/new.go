package gangspec

import (
	"strconv"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/adapter"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

// StateOf returns a job's state, including the annotations that all kinds share. A nil job means that the job is gone.
func StateOf(job adapter.Job) lifecycle.Job {
	if job == nil {
		return lifecycle.Job{Deleted: true}
	}
	state, object := job.State(), job.Object()
	annotations := object.GetAnnotations()
	state.Deleted, state.Keep = object.GetDeletionTimestamp() != nil, state.Keep || adapter.Kept(object)
	state.Paused = state.Paused || annotations[v1.PausedAnnotation] == "true" || annotations[v1.OwnSuspendAnnotation] == "true"
	if annotations[v1.CancelledAnnotation] == "true" {
		state.Cancelled = "cancelled on request, by kubectl batch cancel or the annotation " + v1.CancelledAnnotation
	}
	if attempt, err := strconv.ParseInt(annotations[v1.RequeueAnnotation], 10, 32); err == nil {
		state.Requeue = int32(attempt)
	}
	return state
}

// NewGang returns the Gang of a job that has none, for Update to fill in.
func NewGang(kind adapter.Kind, object client.Object, state lifecycle.Job, now time.Time) *v1.Gang {
	job := kind.Reference(object)
	// Creation times are whole seconds. Jobs that were created in the same second are ordered by when the manager first saw them.
	created := object.GetCreationTimestamp().Time
	queuedAt := created.Add(min(max(0, now.Sub(created)), time.Second-1).Truncate(time.Microsecond))
	return &v1.Gang{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: object.GetNamespace(), Name: gangs.Name(job),
			OwnerReferences: []metav1.OwnerReference{{APIVersion: job.APIVersion, Kind: job.Kind, Name: job.Name, UID: job.UID, Controller: new(true)}},
		},
		Spec: v1.GangSpec{Job: job, QueuedAt: metav1.NewMicroTime(queuedAt)},
		// If an earlier Gang was deleted, keep counting its attempts, so that its pods aren't taken for those of a new attempt.
		Status: v1.GangStatus{Attempts: state.Attempt},
	}
}
