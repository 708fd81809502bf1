package release

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"strconv"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/adapter"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/registry"
)

// placeholder is what the admission policy leaves in a limit's field.
const placeholder = math.MaxInt32

const (
	backoffLimit = "backoffLimit"
	ttl          = "ttlSecondsAfterFinished"
	// defaultBackoffLimit is what the API server gives a Job that names none.
	defaultBackoffLimit = 6
)

// setAside maps each limit's field to the annotation that holds the job's own value.
var setAside = map[string]string{
	backoffLimit:            v1.OwnBackoffLimitAnnotation,
	"activeDeadlineSeconds": v1.OwnActiveDeadlineAnnotation,
	ttl:                     v1.OwnTTLAnnotation,
}

// State is how a release leaves a job.
type State string

// The states of a released job.
const (
	// Running jobs go on under their operator.
	Running State = "running"
	// Held jobs stay suspended until someone resumes them.
	Held     State = "held"
	Finished State = "finished"
)

// Job is one job that was released.
type Job struct {
	Kind, Namespace, Name string
	State                 State
	// Limits are the limits that were restored in the job, by field name.
	Limits map[string]int64
}

func (r *release) releaseJobs(ctx context.Context, kinds []jobkind.Description) error {
	var failures []error
	for _, kind := range registry.KindsOf(kinds) {
		if kind.IsPod() {
			continue // A pod has no limits to give back.
		}
		list := &unstructured.UnstructuredList{}
		list.SetGroupVersionKind(kind.GroupVersionKind)
		failures = append(failures, ignoreAbsent(r.List(ctx, list, client.HasLabels{v1.QueueLabel})))
		for i := range list.Items {
			if job := &list.Items[i]; kind.Manages(job) {
				if err := ignoreAbsent(r.releaseJob(ctx, kind, job)); err != nil {
					failures = append(failures, fmt.Errorf("%s %s/%s: %w", kind.Kind, job.GetNamespace(), job.GetName(), err))
				}
			}
		}
	}
	return errors.Join(failures...)
}

func (r *release) releaseJob(ctx context.Context, kind adapter.Kind, job *unstructured.Unstructured) error {
	typed := kind.NewObject()
	if err := r.Get(ctx, client.ObjectKeyFromObject(job), typed); err != nil {
		return err
	}
	adapted, err := kind.Adapt(ctx, typed, adapter.Related{})
	if err != nil {
		return err
	}
	own := ownLimits(job)
	// An MPIJob's launcher Job has a copy of the placeholders. Restore the launcher first, while the MPIJob still shows as managed.
	if err := r.releaseChildren(ctx, job, own); err != nil {
		return err
	}
	limits, err := r.restore(ctx, job, kind.Description, own)
	if err != nil {
		return err
	}
	released := Job{Kind: kind.Kind, Namespace: job.GetNamespace(), Name: job.GetName(), State: Running, Limits: limits}
	if state := adapted.State(); state.Outcome != nil {
		released.State = Finished
	} else if state.Suspended && !state.Inherited {
		released.State = Held
	}
	r.report.Jobs = append(r.report.Jobs, released)
	return nil
}

func (r *release) releaseChildren(ctx context.Context, job *unstructured.Unstructured, own map[string]int64) error {
	if job.GetKind() != "MPIJob" {
		return nil
	}
	children := &unstructured.UnstructuredList{}
	children.SetGroupVersionKind(batchv1.SchemeGroupVersion.WithKind("Job"))
	if err := r.List(ctx, children, client.InNamespace(job.GetNamespace()), client.MatchingLabels{"app": job.GetName()}); err != nil {
		return err
	}
	for i := range children.Items {
		if child := &children.Items[i]; metav1.IsControlledBy(child, job) {
			if _, err := r.restore(ctx, child, jobkind.Job, own); ignoreAbsent(err) != nil {
				return err
			}
		}
	}
	return nil
}

func ownLimits(job *unstructured.Unstructured) map[string]int64 {
	own := map[string]int64{}
	for field, annotation := range setAside {
		if value, err := strconv.ParseInt(job.GetAnnotations()[annotation], 10, 64); err == nil {
			own[field] = value
		}
	}
	if adapter.Kept(job) {
		delete(own, ttl) // The operator ignores the keep annotation, and might delete the job at once.
	}
	return own
}

// restore replaces an object's placeholders with its own limits, and returns those limits. It retries for as long as the API server
// still applies the admission policy, which puts the placeholders back.
func (r *release) restore(ctx context.Context, object *unstructured.Unstructured, kind jobkind.Description, own map[string]int64) (map[string]int64, error) {
	var limits map[string]int64
	err := wait.PollUntilContextTimeout(ctx, pollInterval, patience, true, func(ctx context.Context) (bool, error) {
		if err := r.Get(ctx, client.ObjectKeyFromObject(object), object); err != nil {
			return false, err
		}
		read := object.DeepCopy()
		limits = survivable(object, own)
		if kind.GroupVersionKind == jobkind.TrainJob.GroupVersionKind {
			delete(limits, string(v1.DeadlineField)) // Its CRD lets the placeholder be removed, but not replaced.
		}
		restoreSize(object, kind)
		for _, annotation := range []string{v1.SubmittedByAnnotation, v1.SubmitterAnnotation, v1.AttemptAnnotation, v1.OwnSuspendAnnotation, v1.CreatedSuspendedAnnotation} {
			unstructured.RemoveNestedField(object.Object, "metadata", "annotations", annotation)
		}
		if manager, _, _ := unstructured.NestedString(object.Object, "spec", "managedBy"); manager == v1.ManagerName {
			unstructured.RemoveNestedField(object.Object, "spec", "managedBy")
		}
		for field, annotation := range setAside {
			at := append(kind.RunPolicy(), field)
			unstructured.RemoveNestedField(object.Object, "metadata", "annotations", annotation)
			if value, _, _ := unstructured.NestedInt64(object.Object, at...); value != placeholder {
				continue
			}
			unstructured.RemoveNestedField(object.Object, at...)
			if value, named := limits[field]; named {
				if err := unstructured.SetNestedField(object.Object, value, at...); err != nil {
					return false, err
				}
			}
		}
		err := r.Patch(ctx, object, client.MergeFromWithOptions(read, client.MergeFromWithOptimisticLock{}))
		if apierrors.IsConflict(err) {
			return false, nil
		}
		return r.dryRun || !adapter.Held(object), err
	})
	return limits, err
}

// restoreSize gives an elastic job the size that it was written with.
func restoreSize(job *unstructured.Unstructured, kind jobkind.Description) {
	size, err := strconv.ParseInt(job.GetAnnotations()[v1.OwnSizeAnnotation], 10, 32)
	if err != nil {
		return
	}
	unstructured.RemoveNestedField(job.Object, "metadata", "annotations", v1.OwnSizeAnnotation)
	unstructured.RemoveNestedField(job.Object, "metadata", "annotations", v1.SizeAnnotation)
	spec, _ := job.Object["spec"].(map[string]any)
	if kind.Roles == nil {
		spec["parallelism"] = size
		return
	}
	roles, _ := spec[kind.Roles.Field].(map[string]any)
	for name, role := range roles {
		if fields, is := role.(map[string]any); is && strings.EqualFold(name, "worker") {
			fields["replicas"] = size
		}
	}
}

// survivable returns a job's limits, and raises a backoff limit that would fail a Job at once. The Job controller has also counted the
// failed pods that cost no retry here, such as drained pods.
func survivable(object *unstructured.Unstructured, own map[string]int64) map[string]int64 {
	limits := maps.Clone(own)
	limit, named := limits[backoffLimit]
	if !named {
		limit = defaultBackoffLimit
	}
	failed, _, _ := unstructured.NestedInt64(object.Object, "status", "failed")
	if failed > limit && object.GetKind() == "Job" {
		limits[backoffLimit] = failed
	}
	return limits
}
