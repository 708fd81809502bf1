package integration

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

// exit ends a running pod with a code, as its kubelet would report it.
func (w *world) exit(pod corev1.Pod, code int32) {
	GinkgoHelper()
	w.setStatus(pod, func(status *corev1.PodStatus) {
		status.Phase = corev1.PodFailed
		if code == 0 {
			status.Phase = corev1.PodSucceeded
		}
		container := &status.ContainerStatuses[0]
		container.Ready = false
		container.State = corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{ExitCode: code, FinishedAt: metav1.Now()}}
	})
}

// restart has a running pod's container crash, and start again in place.
func (w *world) restart(pod corev1.Pod) {
	GinkgoHelper()
	w.setStatus(pod, func(status *corev1.PodStatus) {
		container := &status.ContainerStatuses[0]
		container.RestartCount++
		container.LastTerminationState.Terminated = &corev1.ContainerStateTerminated{ExitCode: 1, FinishedAt: metav1.Now()}
	})
}

// restartInit does that to a pod's first init container, or sidecar.
func (w *world) restartInit(pod corev1.Pod) {
	GinkgoHelper()
	w.setStatus(pod, func(status *corev1.PodStatus) {
		status.InitContainerStatuses = []corev1.ContainerStatus{{
			Name: pod.Spec.InitContainers[0].Name, RestartCount: 1, State: corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: metav1.Now()}},
			LastTerminationState: corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{ExitCode: 1, FinishedAt: metav1.Now()}},
		}}
	})
}

// strand has the container of a pod that is pulling wait for a reason.
func (w *world) strand(pod corev1.Pod, reason string) {
	GinkgoHelper()
	w.setStatus(pod, func(status *corev1.PodStatus) {
		status.ContainerStatuses = []corev1.ContainerStatus{{
			Name: pod.Spec.Containers[0].Name, State: corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: reason}},
		}}
	})
}

// reject fails a pod that is pulling, as a kubelet does that has no healthy device for it.
func (w *world) reject(pod corev1.Pod) {
	GinkgoHelper()
	w.setStatus(pod, func(status *corev1.PodStatus) {
		status.Phase, status.Reason, status.Message = corev1.PodFailed, "UnexpectedAdmissionError", "Pod was rejected: no healthy devices present"
	})
}

// pulling submits a job, and waits until its GPU pods have nodes. They stay Pending there until they have pulled.
func (m *manifest) pulling() *job {
	GinkgoHelper()
	j := m.script(sandbox.NeverStart, "true").submit()
	Eventually(j.workerNodes).Should(And(HaveLen(int(m.size)), Not(ContainElement(""))))
	return j
}

func (w *world) pulled(pods ...corev1.Pod) {
	GinkgoHelper()
	for _, pod := range pods {
		patch := client.RawPatch(types.MergePatchType, []byte(`{"metadata": {"annotations": {"`+sandbox.NeverStart+`": null}}}`))
		Expect(client.IgnoreNotFound(cluster.Patch(w.ctx, &pod, patch))).To(Succeed())
	}
}

func (w *world) setStatus(pod corev1.Pod, edit func(*corev1.PodStatus)) {
	GinkgoHelper()
	edited := pod.DeepCopy()
	edit(&edited.Status)
	Expect(cluster.Status().Patch(w.ctx, edited, client.MergeFrom(&pod))).To(Succeed())
}
