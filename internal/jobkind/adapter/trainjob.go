package adapter

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/decode"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

var _ Rendered = (*trainJob)(nil)

// trainJob adapts a TrainJob. It reads the JobSet that the operator has rendered, and writes to the TrainJob, because the operator
// would undo an edit of the JobSet.
type trainJob struct {
	// jobSet is empty until the operator has rendered it.
	*jobSet
	rendered bool
	stored   *unstructured.Unstructured
	own      trainJobFields
}

type trainJobFields struct {
	Spec struct {
		Suspend   bool   `json:"suspend"`
		ManagedBy string `json:"managedBy"`
	}
	Status struct {
		Conditions []metav1.Condition `json:"conditions"`
	}
}

func adaptTrainJob(ctx context.Context, object *unstructured.Unstructured, related Related) (*trainJob, error) {
	j := &trainJob{stored: object, jobSet: &jobSet{object: &unstructured.Unstructured{}}}
	if related.JobSet != nil {
		child, err := related.JobSet(ctx, object.GetName())
		if err != nil {
			return nil, err
		}
		if j.rendered = child != nil && metav1.IsControlledBy(child, object) && child.GetDeletionTimestamp() == nil; j.rendered {
			j.jobSet = adaptJobSet(child, related)
		}
	}
	j.fault = cmp.Or(j.fault, decode.SpecAndStatus(object, &j.own.Spec, &j.own.Status))
	return j, nil
}

func (j *trainJob) Object() client.Object { return j.stored }

func (j *trainJob) Template(set string) (*corev1.PodTemplateSpec, error) {
	if !j.rendered {
		return nil, errors.New("its JobSet has not been rendered")
	}
	return j.jobSet.Template(set)
}

func (j *trainJob) shows(condition string) bool {
	return meta.IsStatusConditionTrue(j.own.Status.Conditions, condition)
}

func (j *trainJob) State() lifecycle.Job {
	state := j.jobSet.State()
	state.Unrendered, state.Suspended, state.Attempt = !j.rendered, j.own.Spec.Suspend, gangs.AttemptOf(j.stored)
	state.SuspendObserved = state.Suspended && state.SuspendObserved
	state.Inadmissible = cmp.Or(runElsewhere(j.own.Spec.ManagedBy, "trainer.kubeflow.org/trainjob-controller"), state.Inadmissible)
	state.NeedsCleanup = state.NeedsCleanup || j.shows(attemptFailed)
	failed := meta.FindStatusCondition(j.own.Status.Conditions, "Failed")
	reason, ended := j.stored.GetAnnotations()[v1.EndedAnnotation]
	switch {
	case j.shows("Complete"):
		state.Outcome, state.CreatesNoMorePods = &lifecycle.Outcome{Succeeded: true}, true
	case state.Outcome != nil && state.Outcome.Succeeded:
	case ended:
		state.Outcome = FailedWith(reason, cmp.Or(failed, &metav1.Condition{}).Message)
		state.CreatesNoMorePods = !j.rendered || (state.CreatesNoMorePods && j.shows("Failed"))
	case j.shows("Failed"):
		state.Outcome = FailedWith(failed.Reason, failed.Message)
	}
	return state
}

func (j *trainJob) Resume(ctx context.Context, c client.Client, marks Marks) error {
	return j.Start(ctx, c, marks.Attempt, marks.Apply)
}

// Start puts the marks in a runtime patch of the manager's own, which replaces that of the last attempt.
func (j *trainJob) Start(ctx context.Context, c client.Client, attempt int32, mark func(*metav1.ObjectMeta, string)) error {
	var jobs []any
	for _, replicated := range j.Spec.ReplicatedJobs {
		// The patch is merged into the runtime's template, and an annotation there must not be replaced by a default of ours.
		template := replicated.Template.Spec.Template.ObjectMeta.DeepCopy()
		mark(template, replicated.Name)
		job := nested([]string{"template", "spec", "template", "metadata"}, map[string]any{"labels": template.Labels, "annotations": template.Annotations})
		job["name"], jobs = replicated.Name, append(jobs, job)
	}
	patch := nested([]string{"trainingRuntimeSpec", "template", "spec", "replicatedJobs"}, jobs)
	patch["manager"] = v1.ManagerName
	patches, _ := pathOf("spec.runtimePatches").Value(j.stored.Object).([]any)
	patches = slices.DeleteFunc(slices.Clone(patches), func(other any) bool {
		fields, _ := other.(map[string]any)
		return fields["manager"] == v1.ManagerName
	})
	return mergePatch(ctx, c, j.stored, map[string]any{
		"metadata": map[string]any{"resourceVersion": j.stored.GetResourceVersion(), "annotations": map[string]string{v1.AttemptAnnotation: strconv.Itoa(int(attempt))}},
		"spec":     map[string]any{"suspend": false, "runtimePatches": append(patches, patch)},
	})
}

func (j *trainJob) Suspend(ctx context.Context, c client.Client) error {
	return mergePatch(ctx, c, j.stored, map[string]any{
		"metadata": map[string]any{"resourceVersion": j.stored.GetResourceVersion()}, "spec": map[string]any{"suspend": true},
	})
}

// CleanUp revives the JobSet first, because the operator copies its failure into the TrainJob.
func (j *trainJob) CleanUp(ctx context.Context, c client.Client) error {
	if j.jobSet.State().NeedsCleanup {
		return j.jobSet.CleanUp(ctx, c)
	}
	return PatchStatus(ctx, c, j.stored, map[string]any{"conditions": conditionsWithout(j.stored, attemptFailed)})
}

// End fails the JobSet, because the operator keeps the condition Failed only as a copy of the JobSet's. The annotation comes first: it
// tells the policy defer-failure to let that copy through.
func (j *trainJob) End(ctx context.Context, c client.Client, stop *v1.Stop, now time.Time) error {
	switch _, ended := j.stored.GetAnnotations()[v1.EndedAnnotation]; {
	case !ended:
		return annotate(ctx, c, j.stored, v1.EndedAnnotation, new(string(stop.Reason)))
	case !j.jobSet.State().CreatesNoMorePods:
		return j.jobSet.End(ctx, c, stop, now)
	default:
		return PatchStatus(ctx, c, j.stored, map[string]any{"conditions": append(conditionsWithout(j.stored, "Failed", attemptFailed), failedCondition("Failed", stop, now))})
	}
}
