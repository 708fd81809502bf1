package gang

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/adapter"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/registry"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

// expire applies the TTL of a job that has ended and whose Gang was deleted. The job's own TTL field holds a placeholder, so nothing
// else would delete the job.
func (r *Reconciler) expire(ctx context.Context, v *view) (wake time.Time, err error) {
	job := v.job.Object()
	limit := lifecycle.ResolveLimits(job.GetAnnotations(), v.job.Limits(), nil, v1.Limits{}).TTLSecondsAfterFinished
	if limit == nil || v.seen.Job.Deleted || v.seen.Job.Keep {
		return time.Time{}, nil
	}
	ttl := time.Duration(limit.Value) * time.Second
	ended, err := r.endOf(ctx, v, ttl)
	if due := ended.Add(ttl); err != nil || v.seen.Now.Before(due) {
		return due, err
	}
	return time.Time{}, adapter.Delete(ctx, r.Client, job)
}

// endOf returns when a job ended, according to the job's status. If the status gives no time, endOf returns when the job was first
// seen to have ended.
func (r *Reconciler) endOf(ctx context.Context, v *view, ttl time.Duration) (time.Time, error) {
	job, written := v.job.Object(), &unstructured.Unstructured{}
	kind, err := r.Client.GroupVersionKindFor(job)
	if err != nil {
		return time.Time{}, err
	}
	if written.Object, err = runtime.DefaultUnstructuredConverter.ToUnstructured(job.DeepCopyObject()); err != nil {
		return time.Time{}, err
	}
	written.SetGroupVersionKind(kind)
	ending, err := registry.OwnEnding(ctx, written)
	if err != nil {
		return time.Time{}, err
	}
	if ending != nil && !ending.At.IsZero() {
		return ending.At, nil
	}
	if seen, found := r.endings.Get(job.GetUID()); found {
		return seen.(time.Time), nil
	}
	r.endings.Set(job.GetUID(), v.seen.Now, ttl+time.Hour)
	return v.seen.Now, nil
}
