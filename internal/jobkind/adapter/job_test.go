package adapter

import (
	"testing"

	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

func TestAJobsSizeIsWhatIsLeftToRun(t *testing.T) {
	for name, c := range map[string]struct {
		completions *int32
		status      batchv1.JobStatus
		want        int32
	}{
		"fewer completions than parallelism": {new(int32(2)), batchv1.JobStatus{}, 2},
		"many completions left":              {new(int32(10)), batchv1.JobStatus{Succeeded: 3}, 4},
		"few left":                           {new(int32(10)), batchv1.JobStatus{Succeeded: 7, UncountedTerminatedPods: &batchv1.UncountedTerminatedPods{Succeeded: []types.UID{"x"}}}, 2},
		"indexes that were given up":         {new(int32(10)), batchv1.JobStatus{Succeeded: 5, FailedIndexes: new("1,3-5")}, 1},
		"a work queue":                       {nil, batchv1.JobStatus{Active: 1}, 4},
		"a work queue that is running dry":   {nil, batchv1.JobStatus{Succeeded: 1, Active: 2, Terminating: new(int32(1))}, 3},
	} {
		t.Run(name, func(t *testing.T) {
			job := batchJob{Job: &batchv1.Job{Spec: batchv1.JobSpec{Parallelism: new(int32(4)), Completions: c.completions}, Status: c.status}}
			NewWithT(t).Expect(job.PodSets()).To(ConsistOf(HaveField("Count", c.want)))
		})
	}
}

func TestBlameFollowsThePodFailurePolicy(t *testing.T) {
	job := batchJob{Job: &batchv1.Job{Spec: batchv1.JobSpec{PodFailurePolicy: &batchv1.PodFailurePolicy{Rules: []batchv1.PodFailurePolicyRule{
		{Action: "Count", OnExitCodes: &batchv1.PodFailurePolicyOnExitCodesRequirement{Operator: "In", Values: []int32{3}}},
		{Action: "Ignore", OnExitCodes: &batchv1.PodFailurePolicyOnExitCodesRequirement{ContainerName: new("main"), Operator: "NotIn", Values: []int32{1}}},
		{Action: "Ignore", OnPodConditions: []batchv1.PodFailurePolicyOnPodConditionsPattern{{Type: "Flaky", Status: corev1.ConditionTrue}}},
	}}}}}
	exited := func(container string, code int32) *corev1.Pod {
		return &corev1.Pod{Status: corev1.PodStatus{ContainerStatuses: []corev1.ContainerStatus{{
			Name: container, State: corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{ExitCode: code}},
		}}}}
	}
	for name, c := range map[string]struct {
		pod  *corev1.Pod
		want lifecycle.FailureAction
	}{
		"an ignored code":       {exited("main", 2), lifecycle.IgnoreFailure},
		"an earlier rule wins":  {exited("main", 3), lifecycle.CountFailure},
		"no rule matches":       {exited("main", 1), lifecycle.CountFailure},
		"another container":     {exited("helper", 2), lifecycle.CountFailure},
		"zero matches no rule":  {exited("main", 0), lifecycle.CountFailure},
		"an ignored condition":  {&corev1.Pod{Status: corev1.PodStatus{Conditions: []corev1.PodCondition{{Type: "Flaky", Status: corev1.ConditionTrue}}}}, lifecycle.IgnoreFailure},
		"not yet accounted for": {&corev1.Pod{ObjectMeta: metav1.ObjectMeta{DeletionTimestamp: &metav1.Time{}, Finalizers: []string{batchv1.JobTrackingFinalizer}}}, lifecycle.AwaitJobStatus},
	} {
		t.Run(name, func(t *testing.T) { NewWithT(t).Expect(job.FailureAction(c.pod)).To(Equal(c.want)) })
	}
}

func TestADrainedPodIsNeverPending(t *testing.T) {
	pod := &corev1.Pod{Status: corev1.PodStatus{Conditions: []corev1.PodCondition{{Type: corev1.DisruptionTarget, Status: corev1.ConditionTrue}}}}
	pod.DeletionTimestamp, pod.Finalizers = &metav1.Time{}, []string{batchv1.JobTrackingFinalizer}
	job := batchJob{Job: &batchv1.Job{Spec: batchv1.JobSpec{SuccessPolicy: &batchv1.SuccessPolicy{}}}}
	NewWithT(t).Expect(job.FailureAction(pod)).To(Equal(lifecycle.CountFailure), "its disruption excuses it, and its peers, at once")
}

func TestAWorkQueueIsUnresumableBeforeItsStatusSaysSo(t *testing.T) {
	job, succeeded := batchJob{Job: &batchv1.Job{}}, &corev1.Pod{Status: corev1.PodStatus{Phase: corev1.PodSucceeded}}
	NewWithT(t).Expect(job.Unresumable(nil)).To(BeFalse())
	NewWithT(t).Expect(job.Unresumable([]*corev1.Pod{succeeded})).To(BeTrue())
}
