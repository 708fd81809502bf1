package lifecycle

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func TestMemberOf(t *testing.T) {
	exited := func(name string, code int32, reason string, at time.Duration) corev1.ContainerStatus {
		return corev1.ContainerStatus{Name: name, State: corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{
			ExitCode: code, Reason: reason, FinishedAt: metav1.NewTime(epoch.Add(at)),
		}}}
	}
	type containers = []corev1.ContainerStatus
	disrupted := []corev1.PodCondition{{Type: corev1.DisruptionTarget, Status: corev1.ConditionTrue, Reason: corev1.PodReasonTerminationByKubelet}}
	lost := Satisfy(func(m Member) bool { return m.lost() })
	for name, c := range map[string]struct {
		status  corev1.PodStatus
		deleted bool
		want    types.GomegaMatcher
	}{
		"a helper that finished leaves it ready": {
			status: corev1.PodStatus{Phase: corev1.PodRunning, ContainerStatuses: containers{{Ready: true}, exited("helper", 0, "", 0)}},
			want:   HaveField("Ready", true),
		},
		"a sidecar's exit and restarts are not the job's": {
			status: corev1.PodStatus{
				Phase: corev1.PodFailed, ContainerStatuses: containers{exited("main", 137, "OOMKilled", 0)},
				InitContainerStatuses: containers{exited("sidecar", 143, "", 0), {Name: "sidecar", RestartCount: 3}},
			},
			want: And(HaveField("ExitCodes", []int32{137}), HaveField("Restarts", int32(0)), HaveField("Trouble", "container main exited with code 137 (OOMKilled)")),
		},
		"exiting with 0 on SIGTERM is no success": {
			status: corev1.PodStatus{Phase: corev1.PodSucceeded, ContainerStatuses: containers{exited("main", 0, "", time.Second)}}, deleted: true, want: lost,
		},
		"deleting a pod that had succeeded loses nothing": {
			status: corev1.PodStatus{Phase: corev1.PodSucceeded, ContainerStatuses: containers{exited("main", 0, "", -time.Second)}}, deleted: true, want: Not(lost),
		},
		"a node's shutdown is a disruption": {
			status: corev1.PodStatus{Phase: corev1.PodFailed, Reason: "Terminated", Conditions: disrupted}, want: HaveField("Disruption", Not(BeEmpty())),
		},
		"an eviction for pressure is not": {
			status: corev1.PodStatus{Phase: corev1.PodFailed, Reason: "Evicted", Conditions: disrupted}, want: HaveField("Disruption", ""),
		},
		"losing a race for the node is": {status: corev1.PodStatus{Phase: corev1.PodFailed, Reason: "OutOfcpu"}, want: HaveField("Disruption", "OutOfcpu")},
	} {
		t.Run(name, func(t *testing.T) {
			pod := &corev1.Pod{Status: c.status, Spec: corev1.PodSpec{
				NodeName: "a", RestartPolicy: corev1.RestartPolicyNever,
				InitContainers: []corev1.Container{{Name: "sidecar", RestartPolicy: new(corev1.ContainerRestartPolicyAlways)}},
			}}
			if c.deleted {
				pod.DeletionTimestamp, pod.DeletionGracePeriodSeconds = new(metav1.NewTime(epoch.Add(30*time.Second))), new(int64(30))
			}
			NewWithT(t).Expect(MemberOf(pod)).To(c.want)
		})
	}
}
