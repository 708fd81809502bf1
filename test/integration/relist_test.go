package integration

import (
	"context"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

var _ = It("The manager takes what was made again during a gap in its watch for a deletion and an addition", Serial, func(ctx context.Context) {
	own := ownSandbox(ctx, sandbox.Options{})
	proxy, err := own.StartProxy(ctx)
	Expect(err).NotTo(HaveOccurred())
	manager, err := own.StartManager(ctx, proxy.Flag)
	Expect(err).NotTo(HaveOccurred())
	w := newWorld(2)
	pod := w.occupy(w.nodes[0], 8)
	// The simulated kubelet writes a pod's end by its name, and might end the next pod.
	Expect(w.kubectl("", "annotate", "pod", pod.Name, sandbox.NeverTerminate+"=true")).Error().NotTo(HaveOccurred())
	first := w.job("again", 2, 8).submit()
	first.await(v1.GangQueued, v1.ReasonNoRoom)

	proxy.Deafen()
	w.remove(pod, client.GracePeriodSeconds(0))
	pod.ObjectMeta, pod.Spec.NodeName = metav1.ObjectMeta{Namespace: w.name, Name: pod.Name}, w.nodes[1]
	w.create(pod)
	w.remove(first.object)
	// Each watch is mended by itself. Until that of pods is, any scheduler would take the other node for free.
	second := w.job("again", 1, 8).pods(func(spec *corev1.PodSpec) { spec.NodeSelector = map[string]string{corev1.LabelHostname: w.nodes[0]} }).submit()
	Expect(own.RestartAPIServer(ctx)).To(Succeed())

	Eventually(func() v1.GangStatus {
		Expect(manager.Crash()).To(BeEmpty())
		return second.status()
	}).WithTimeout(2 * time.Minute).Should(be(v1.GangRunning, v1.ReasonRunning))
	Eventually(w.gangs).Should(HaveLen(1))
	w.job("third", 1, 8).submit().await(v1.GangQueued, v1.ReasonNoRoom)
})
