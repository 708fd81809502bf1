package gang

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"batchlifecycle.dev/batch-lifecycle/test/fixture"
)

func TestADeletedPodIsKeptUntilSeenWithItsFirstDeletion(t *testing.T) {
	g, gang, asked := NewWithT(t), types.NamespacedName{Name: "gang"}, time.Unix(100, 0)
	var index podIndex
	see := func(deletionTimestamp time.Time, grace int64, gone bool) {
		pod := fixture.Pod("pod", "a", 1)
		pod.DeletionTimestamp, pod.DeletionGracePeriodSeconds = &metav1.Time{Time: deletionTimestamp}, &grace
		index.put(gang, observedPod{pod: pod, gone: gone})
	}
	see(asked.Add(30*time.Second), 30, false)
	earlier := index.list(gang)
	see(asked.Add(7*time.Second), 0, true)

	index.forget(gang, earlier)
	g.Expect(index.list(gang)).To(HaveLen(1))
	g.Expect(index.list(gang)[0].deletedAt).To(Equal(asked))
	index.forget(gang, index.list(gang))
	g.Expect(index.byGang).To(BeEmpty())
}

func TestOnlyAnEndThatIsSeenBeforeTheDeletionCameFirst(t *testing.T) {
	for _, end := range []corev1.PodPhase{corev1.PodSucceeded, corev1.PodFailed} {
		for _, phaseBefore := range []corev1.PodPhase{corev1.PodRunning, end} {
			var index podIndex
			gang, pod := types.NamespacedName{Name: "gang"}, fixture.Pod("pod", "a", 1)
			pod.Status.Phase = phaseBefore
			index.put(gang, observedPod{pod: pod.DeepCopy()})
			pod.Status.Phase, pod.DeletionTimestamp = end, &metav1.Time{Time: time.Unix(100, 0)}
			index.put(gang, observedPod{pod: pod, gone: true})
			NewWithT(t).Expect(index.list(gang)[0].ended != nil).To(Equal(phaseBefore == end), "%s, and then %s", phaseBefore, end)
		}
	}
}
