package adapter

import (
	"testing"

	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

// adapt reads a job from YAML.
func adapt(t *testing.T, kind jobkind.Description, text string, related Related) Job {
	t.Helper()
	object := KindOf(kind).NewObject().(*unstructured.Unstructured)
	NewWithT(t).Expect(utilyaml.Unmarshal([]byte(text), &object.Object)).To(Succeed())
	job, err := KindOf(kind).Adapt(t.Context(), object, related)
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	return job
}

const twoSteps = `
spec:
  replicatedJobs:
    - {name: prepare, template: {spec: {}}}
    - name: train
      replicas: 2
      dependsOn: [{name: prepare, status: Complete}]
      template: {spec: {parallelism: 4, completions: 4, backoffLimit: 1}}
`

// childJob returns a Job of the JobSet twoSteps.
func childJob(set string, status batchv1.JobStatus) batchv1.Job {
	return batchv1.Job{
		ObjectMeta: metav1.ObjectMeta{UID: "child", Labels: map[string]string{replicatedJobLabel: set}},
		Spec:       batchv1.JobSpec{Parallelism: new(int32(4)), Completions: new(int32(4)), BackoffLimit: new(int32(1))},
		Status:     status,
	}
}

func withChildren(children ...batchv1.Job) Related {
	return Related{Jobs: func(types.UID) []batchv1.Job { return children }}
}

func endedAs(condition batchv1.JobConditionType) batchv1.JobStatus {
	return batchv1.JobStatus{Conditions: []batchv1.JobCondition{{Type: condition, Status: corev1.ConditionTrue, Reason: batchv1.JobReasonBackoffLimitExceeded}}}
}

func TestAJobSetsSizeIsWhatIsLeftToRun(t *testing.T) {
	for name, c := range map[string]struct {
		children       []batchv1.Job
		prepare, train int32
	}{
		"before any Job exists":  {nil, 1, 8},
		"a step has completed":   {[]batchv1.Job{childJob("prepare", endedAs(batchv1.JobComplete))}, 0, 8},
		"some pods succeeded":    {[]batchv1.Job{childJob("train", batchv1.JobStatus{Succeeded: 3})}, 1, 5},
		"a failed Job runs anew": {[]batchv1.Job{childJob("train", endedAs(batchv1.JobFailed))}, 1, 8},
	} {
		NewWithT(t).Expect(adapt(t, jobkind.JobSet, twoSteps, withChildren(c.children...)).PodSets()).
			To(Equal([]v1.PodSet{{Name: "prepare", Count: c.prepare}, {Name: "train", Count: c.train, Arrival: v1.ArriveLater}}), name)
	}
}

func TestAJobSetDefersTheStepsThatWaitForACompletion(t *testing.T) {
	NewWithT(t).Expect(adapt(t, jobkind.JobSet, twoSteps, Related{}).State()).To(And(HaveField("Deferred", ConsistOf("train")), HaveField("SequentialPods", true)))
}

func TestAJobSetsFailedPod(t *testing.T) {
	const freeRestarts = "  failurePolicy: {rules: [{action: RestartJobSetAndIgnoreMaxRestarts, targetReplicatedJobs: [train]}]}"
	for name, c := range map[string]struct {
		policy   string
		failed   int32
		action   lifecycle.FailureAction
		replaced bool
	}{
		"within its Job's own limit":  {"", 1, lifecycle.RetryInPart, true},
		"past that limit":             {"", 2, lifecycle.CountFailure, false},
		"past it, with free restarts": {freeRestarts, 2, lifecycle.IgnoreFailure, false},
	} {
		t.Run(name, func(t *testing.T) {
			g, job := NewWithT(t), adapt(t, jobkind.JobSet, twoSteps+c.policy, withChildren(childJob("train", batchv1.JobStatus{Failed: c.failed})))
			pod := &corev1.Pod{Status: corev1.PodStatus{Phase: corev1.PodFailed}}
			pod.OwnerReferences = []metav1.OwnerReference{{UID: "child", Controller: new(true)}}
			g.Expect(job.FailureAction(pod)).To(Equal(c.action))
			g.Expect(job.Replaces(pod)).To(Equal(c.replaced))
		})
	}
}
