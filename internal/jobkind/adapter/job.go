package adapter

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/podtemplate"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

const jobPodSet = "main"

// batchJob adapts a batch/v1 Job.
type batchJob struct {
	defaults
	*batchv1.Job
}

// plannedJob adapts a Job that has not been created yet. It applies the default for completions, on which the Job's size depends.
func plannedJob(spec batchv1.JobSpec) batchJob {
	if spec.Completions == nil && spec.Parallelism == nil {
		spec.Completions = new(int32(1))
	}
	return batchJob{Job: &batchv1.Job{Spec: spec}}
}

func (j batchJob) Object() client.Object              { return j.Job }
func (batchJob) Limits() lifecycle.JobLimits          { return lifecycle.JobLimits{OnPodFailure: v1.ReplacePod} }
func (batchJob) TemplatePath(string) podtemplate.Path { return podtemplate.Path{"spec", "template"} }

// PodSets counts what the Job controller would run now: pods that succeeded are not run again.
func (j batchJob) PodSets() []v1.PodSet {
	return []v1.PodSet{{Name: jobPodSet, Count: j.countAt(j.parallelism())}}
}

func (j batchJob) countAt(parallelism int32) int32 {
	switch {
	case j.Spec.Completions != nil:
		return min(parallelism, max(0, *j.Spec.Completions-j.succeeded()-countIndexes(ptr.Deref(j.Status.FailedIndexes, ""))))
	case j.Unresumable(nil):
		return j.Status.Active + ptr.Deref(j.Status.Terminating, 0)
	default:
		return parallelism
	}
}

func (j batchJob) Template(string) (*corev1.PodTemplateSpec, error) {
	template := j.Spec.Template.DeepCopy()
	unmark(&template.ObjectMeta)
	return template, nil
}

// failsWith returns the reason with which the Job controller will fail the Job if this pod is lost. It returns "" if the Job survives.
func (j batchJob) failsWith(pod *corev1.Pod) string {
	if j.hasFailed() {
		return string(j.outcome().Reason)
	}
	failed := j.failed()
	if uncounted := j.Status.UncountedTerminatedPods; slices.Contains(pod.Finalizers, batchv1.JobTrackingFinalizer) && (uncounted == nil || !slices.Contains(uncounted.Failed, pod.UID)) {
		failed++
	}
	switch action := ruleFor(j.Spec.PodFailurePolicy, pod); {
	case action == batchv1.PodFailurePolicyActionFailJob:
		return batchv1.JobReasonPodFailurePolicy
	case action != batchv1.PodFailurePolicyActionIgnore && failed > ptr.Deref(j.Spec.BackoffLimit, math.MaxInt32):
		return batchv1.JobReasonBackoffLimitExceeded
	default:
		return ""
	}
}

// Unresumable is true for a Job without completions once a pod has succeeded. Such a Job is Complete as soon as no pod is active.
func (j batchJob) Unresumable(members []*corev1.Pod) bool {
	// Check the pods too, because the Job's status lags by a second or more.
	return j.Spec.Completions == nil && (j.succeeded() > 0 || slices.ContainsFunc(members, func(pod *corev1.Pod) bool {
		return pod.Status.Phase == corev1.PodSucceeded && pod.DeletionTimestamp == nil
	}))
}

func (j batchJob) State() lifecycle.Job {
	state := lifecycle.Job{
		Suspended:     ptr.Deref(j.Spec.Suspend, false),
		Attempt:       gangs.AttemptOf(&j.Spec.Template.ObjectMeta),
		Outcome:       j.outcome(),
		Size:          j.parallelism(),
		FailedPods:    j.failed(),
		SucceededPods: j.succeeded(),
		FailedIndexes: ptr.Deref(j.Status.FailedIndexes, ""),
	}
	if j.Spec.Completions == nil && numberIn(j, v1.OwnSizeAnnotation, j.parallelism()) > 1 {
		state.RunsOnce = "a Job without completions can't start again once a pod has succeeded"
	}
	state.SequentialPods = j.Spec.Completions == nil || *j.Spec.Completions > j.parallelism()
	state.EndsIfSuspended = j.Spec.Completions == nil
	state.CreatesNoMorePods = state.Outcome != nil && !j.cannotFinish()
	// The controller applies FailJob rules even to the pods that a suspension kills.
	state.NeedsDisruptionTarget = j.Spec.PodFailurePolicy != nil
	// These are the API server's conditions for editing the template.
	state.SuspendObserved = state.Suspended && j.Status.Active == 0 && (j.Status.StartTime == nil || j.condition(batchv1.JobSuspended) != nil)
	if limit := j.Spec.BackoffLimitPerIndex; limit != nil {
		state.MaxStreak = max(1, *limit) // Each index backs off by its own failures.
	}
	state.Inadmissible = runElsewhere(ptr.Deref(j.Spec.ManagedBy, ""), batchv1.JobControllerName)
	if scheduling := j.Spec.Scheduling; scheduling != nil && len(scheduling.ResourceClaims) > 0 {
		state.Inadmissible = &lifecycle.Cause{
			Reason: v1.ReasonInvalidJob, Message: "spec.scheduling.resourceClaims can't be honoured; have the pods name one ResourceClaim instead",
		}
	}
	return state
}

// RequiredTopology reads Kubernetes' own gang API. Its other fields ask for no more than a gang that is bound and stopped whole.
func (j batchJob) RequiredTopology() string {
	if scheduling := j.Spec.Scheduling; scheduling != nil && scheduling.SchedulingConstraints != nil && len(scheduling.SchedulingConstraints.Topology) > 0 {
		return scheduling.SchedulingConstraints.Topology[0].Key // The API server allows only one.
	}
	return ""
}

// UnplannableTopology is the message for a Job that asks for a topology of its own, as a part of a larger gang.
const UnplannableTopology = "spec.scheduling.schedulingConstraints can't be honoured in a Job that is part of a larger gang; use the annotation " + v1.TopologyRequiredAnnotation

// outcome also reads SuccessCriteriaMet and FailureTarget, because Complete and Failed are set only once the pods have terminated.
func (j batchJob) outcome() *lifecycle.Outcome {
	if cmp.Or(j.condition(batchv1.JobSuccessCriteriaMet), j.condition(batchv1.JobComplete)) != nil {
		return &lifecycle.Outcome{Succeeded: true}
	}
	if failure := cmp.Or(j.condition(batchv1.JobFailureTarget), j.condition(batchv1.JobFailed)); failure != nil {
		return FailedWith(failure.Reason, failure.Message)
	}
	return nil
}

// cannotFinish reports whether a Job met its end while it was suspended. It has no start time then, and the API server refuses its
// controller's Complete or Failed until it is given one.
func (j batchJob) cannotFinish() bool {
	return j.outcome() != nil && j.Status.StartTime == nil && cmp.Or(j.condition(batchv1.JobComplete), j.condition(batchv1.JobFailed)) == nil
}

// letFinish gives a Job that [batchJob.cannotFinish] a start time.
func (j batchJob) letFinish(ctx context.Context, c client.Client) error {
	job := j.DeepCopy()
	job.Status.StartTime = &job.CreationTimestamp
	return c.Status().Patch(ctx, job, patchSince(j.Job))
}

func (j batchJob) condition(kind batchv1.JobConditionType) *batchv1.JobCondition {
	at := slices.IndexFunc(j.Status.Conditions, func(condition batchv1.JobCondition) bool {
		return condition.Type == kind && condition.Status == corev1.ConditionTrue
	})
	if at < 0 {
		return nil
	}
	return &j.Status.Conditions[at]
}

func (j batchJob) succeeded() int32 {
	return j.Status.Succeeded + int32(len(ptr.Deref(j.Status.UncountedTerminatedPods, batchv1.UncountedTerminatedPods{}).Succeeded))
}

func (j batchJob) failed() int32 {
	return j.Status.Failed + int32(len(ptr.Deref(j.Status.UncountedTerminatedPods, batchv1.UncountedTerminatedPods{}).Failed))
}

func (j batchJob) FailureAction(pod *corev1.Pod) lifecycle.FailureAction {
	ruled := j.Spec.SuccessPolicy != nil || j.Spec.PodFailurePolicy != nil
	switch {
	case ruleFor(j.Spec.PodFailurePolicy, pod) == batchv1.PodFailurePolicyActionIgnore:
		return lifecycle.IgnoreFailure
	// Wait for the Job's status. Under a success policy, the controller deletes pods before its status says why, and removes their
	// finalizer afterwards. Under a failure policy, the pod's exit code is not known yet.
	case ruled && pod.DeletionTimestamp != nil && !conditionMatches(disruption, pod) && slices.Contains(pod.Finalizers, batchv1.JobTrackingFinalizer):
		return lifecycle.AwaitJobStatus
	default:
		return lifecycle.CountFailure
	}
}

func (j batchJob) Resume(ctx context.Context, c client.Client, marks Marks) error {
	job := j.DeepCopy()
	job.Spec.Suspend = new(false)
	marks.Apply(&job.Spec.Template.ObjectMeta, jobPodSet)
	setSize(job, marks.Size, j.parallelism())
	if job.Spec.BackoffLimitPerIndex != nil {
		// Otherwise a drained pod counts against its index as soon as it is deleted, before the policy excuse-members can spare it.
		job.Spec.PodReplacementPolicy = new(batchv1.Failed)
	}
	return c.Patch(ctx, job, patchSince(j.Job))
}

func (j batchJob) Suspend(ctx context.Context, c client.Client) error {
	job := j.DeepCopy()
	job.Spec.Suspend = new(true)
	setSize(job, 0, 0)
	return c.Patch(ctx, job, patchSince(j.Job))
}

// End has the Job controller stop the pods and mark the Job Failed with our reason.
func (j batchJob) End(ctx context.Context, c client.Client, cause *v1.Stop, now time.Time) error {
	if j.cannotFinish() {
		return j.letFinish(ctx, c)
	}
	job, at := j.DeepCopy(), metav1.NewTime(now)
	job.Status.Conditions = append(job.Status.Conditions, batchv1.JobCondition{
		Type: batchv1.JobFailureTarget, Status: corev1.ConditionTrue,
		Reason: string(cause.Reason), Message: cause.Message, LastProbeTime: at, LastTransitionTime: at,
	})
	// A suspended Job has no start time, and a Job can't finish without a start time.
	job.Status.StartTime = cmp.Or(job.Status.StartTime, &at)
	return c.Status().Patch(ctx, job, patchSince(j.Job))
}
