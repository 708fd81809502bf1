package adapter

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

// jobSetRule is a rule of a JobSet's failurePolicy.
type jobSetRule struct {
	Action   string   `json:"action"`
	Reasons  []string `json:"onJobFailureReasons"`
	Patterns []string `json:"onJobFailureMessagePatterns"`
	Targets  []string `json:"targetReplicatedJobs"`
}

func (j *jobSet) failure() *metav1.Condition {
	for _, kind := range []string{"Failed", attemptFailed} {
		if meta.IsStatusConditionTrue(j.Status.Conditions, kind) {
			return meta.FindStatusCondition(j.Status.Conditions, kind)
		}
	}
	return nil
}

// readFailure interprets the JobSet's failure condition. A failure that the job's own rules called for is final. A JobSet that only
// ran out of restarts may still be retried, because the state machine counts the retries.
func (j *jobSet) readFailure(state *lifecycle.Job, failure *metav1.Condition) {
	judgeFailure(state, j.gang, failure.Type, failure.Reason, failure.Message)
	ruled := failure.Reason == "FailJobSetFailurePolicyAction" || (j.Spec.FailurePolicy == nil && slices.ContainsFunc(j.children, func(child batchJob) bool {
		return child.hasFailed() && child.outcome().Reason != v1.ReasonBackoffLimitExceeded
	}))
	if ruled {
		state.Final = &FailedWith(failure.Reason, failure.Message).Cause
	}
}

// childOf returns the Job that controls a pod, or nil if that Job is gone or being deleted.
func (j *jobSet) childOf(pod *corev1.Pod) *batchJob {
	for i := range j.children {
		if child := &j.children[i]; metav1.IsControlledBy(pod, child.Job) && child.DeletionTimestamp == nil {
			return child
		}
	}
	return nil
}

// Replaces is true if the pod's Job survives the loss of the pod. Once a Job fails, the operator restarts all Jobs or gives up.
func (j *jobSet) Replaces(pod *corev1.Pod) bool {
	child := j.childOf(pod)
	return child != nil && child.failsWith(pod) == ""
}

func (j *jobSet) FailureAction(pod *corev1.Pod) lifecycle.FailureAction {
	child := j.childOf(pod)
	switch {
	case child == nil:
		return lifecycle.CountFailure
	case child.outcome() != nil && child.outcome().Succeeded:
		return lifecycle.PartFinished
	case child.FailureAction(pod) != lifecycle.CountFailure:
		return child.FailureAction(pod)
	}
	set, reason := child.Labels[replicatedJobLabel], child.failsWith(pod)
	switch lost := pod.Status.Phase == corev1.PodFailed || pod.DeletionTimestamp != nil; {
	case (reason == "" || !lost) && !child.hasFailed() && j.namesALimit(set):
		return lifecycle.RetryInPart
	case reason != "" && lost && j.restartsForFree(set, reason):
		return lifecycle.IgnoreFailure
	default:
		return lifecycle.CountFailure
	}
}

// namesALimit reports whether the JobSet has a failure policy, or the replicated job has a backoff limit of its own.
func (j *jobSet) namesALimit(set string) bool {
	return j.Spec.FailurePolicy != nil || slices.ContainsFunc(j.Spec.ReplicatedJobs, func(replicated replicatedJob) bool {
		spec := &replicated.Template.Spec
		return replicated.Name == set && (spec.BackoffLimit != nil || spec.BackoffLimitPerIndex != nil)
	})
}

// restartsForFree reports whether the first rule that matches a Job's failure ignores maxRestarts. A rule that matches on the Job's
// message is skipped, because the message is not known yet.
func (j *jobSet) restartsForFree(set, reason string) bool {
	if j.Spec.FailurePolicy == nil {
		return false
	}
	admits := func(list []string, value string) bool { return len(list) == 0 || slices.Contains(list, value) }
	for _, rule := range j.Spec.FailurePolicy.Rules {
		if admits(rule.Targets, set) && admits(rule.Reasons, reason) && len(rule.Patterns) == 0 {
			return strings.HasSuffix(rule.Action, "AndIgnoreMaxRestarts")
		}
	}
	return false
}
