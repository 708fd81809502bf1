package adapter

import (
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	coscheduling "sigs.k8s.io/scheduler-plugins/apis/scheduling/v1alpha1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/test/fixture"
)

const pair = "{metadata: {name: pair}, spec: {minMember: 2}}"

func groupedPod(name string, gpus int) *corev1.Pod {
	pod := fixture.Pod(name, "", gpus)
	pod.Labels, pod.Spec.SchedulerName = map[string]string{coscheduling.PodGroupLabel: "pair"}, v1.SchedulerName
	return pod
}

func TestAPodGroupWaitsForItsPods(t *testing.T) {
	elsewhere := groupedPod("b", 1)
	elsewhere.Spec.SchedulerName = corev1.DefaultSchedulerName
	for name, c := range map[string]struct {
		pods []*corev1.Pod
		want OmegaMatcher
	}{
		"one is missing":            {[]*corev1.Pod{groupedPod("a", 1)}, HaveField("Reason", v1.ReasonWaitingForPods)},
		"one has another scheduler": {[]*corev1.Pod{groupedPod("a", 1), elsewhere}, HaveField("Reason", v1.ReasonInvalidJob)},
		"both are held":             {[]*corev1.Pod{groupedPod("a", 1), groupedPod("b", 1)}, BeNil()},
	} {
		NewWithT(t).Expect(adapt(t, jobkind.PodGroup, pair, Related{Grouped: c.pods}).State().Inadmissible).To(c.want, name)
	}
}

func TestAPodGroupsLikePodsShareASet(t *testing.T) {
	job := adapt(t, jobkind.PodGroup, pair, Related{Grouped: []*corev1.Pod{groupedPod("a", 1), groupedPod("b", 8), groupedPod("c", 1)}})
	NewWithT(t).Expect(job.PodSets()).To(ConsistOf(HaveField("Count", int32(2)), HaveField("Count", int32(1))))
}

func TestAPodGroupCountsThePodsThatSucceededAndAreGone(t *testing.T) {
	g := NewWithT(t)
	gang := &v1.Gang{Status: v1.GangStatus{
		Phase: v1.GangRunning, Attempts: 1, Placement: gangs.Placement([]gangs.Assignment{{PodSet: "main", Node: "0"}, {PodSet: "main", Node: "1"}}),
	}}
	gang.Status.Memory.Succeeded = map[string]string{gangs.MemberKey("gone"): "main"}
	last := groupedPod("last", 1)
	Marks{Attempt: 1}.Apply(&last.ObjectMeta, "main")
	last.Spec.NodeName = "1"
	read := func(phase corev1.PodPhase) Job {
		last.Status.Phase = phase
		admitted := `{metadata: {name: pair, annotations: {` + v1.AttemptAnnotation + `: "1"}}, spec: {minMember: 2}}`
		return adapt(t, jobkind.PodGroup, admitted, Related{Gang: gang, Marked: []*corev1.Pod{last}})
	}
	g.Expect(read(corev1.PodRunning).PodSets()).To(Equal([]v1.PodSet{{Name: "main", Count: 1}}))
	g.Expect(read(corev1.PodRunning).State().Outcome).To(BeNil())
	g.Expect(read(corev1.PodRunning).Unresumable([]*corev1.Pod{last})).To(BeTrue(), "nothing would create the pod again")
	g.Expect(read(corev1.PodSucceeded).State().Outcome).To(HaveField("Succeeded", true))
}
