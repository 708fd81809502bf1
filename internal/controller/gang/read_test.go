package gang

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/adapter"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
	"batchlifecycle.dev/batch-lifecycle/test/fixture"
)

// autoscaledJob takes the deletion of a pod for scaling down, as an autoscaled RayCluster does.
type autoscaledJob struct{ adapter.Job }

func (autoscaledJob) Replaces(*corev1.Pod) bool { return true }

func (autoscaledJob) FailureAction(pod *corev1.Pod) lifecycle.FailureAction {
	if pod.DeletionTimestamp != nil {
		return lifecycle.PartFinished
	}
	return lifecycle.CountFailure
}

func TestAJobsRulesJudgeAPodAsItEnded(t *testing.T) {
	for phaseBefore, want := range map[corev1.PodPhase]lifecycle.FailureAction{
		corev1.PodRunning: lifecycle.PartFinished,
		corev1.PodFailed:  lifecycle.CountFailure,
	} {
		t.Run(string(phaseBefore), func(t *testing.T) {
			g, r, key := NewWithT(t), &Reconciler{}, types.NamespacedName{Name: "gang"}
			pod := fixture.Pod("pod", "a", 1)
			pod.Status.Phase = phaseBefore
			pod.OwnerReferences = []metav1.OwnerReference{{UID: "job", Controller: new(true)}}
			r.pods.put(key, observedPod{pod: pod.DeepCopy()})
			pod.Status.Phase, pod.DeletionTimestamp = corev1.PodFailed, &metav1.Time{Time: time.Unix(100, 0)}
			r.pods.put(key, observedPod{pod: pod, gone: true})

			v := &view{gang: &v1.Gang{}, job: autoscaledJob{}, labelled: r.pods.list(key)}
			v.gang.Spec.Job.UID = "job"
			g.Expect(r.readMembers(t.Context(), v)).To(Succeed())
			g.Expect(v.seen.Members).To(ConsistOf(HaveField("FailureAction", want)))
		})
	}
}
