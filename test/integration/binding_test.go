package integration

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

// gated holds a job's pods back from the scheduler, so that a spec can act between admission and binding.
func gated(pod *corev1.PodSpec) {
	pod.SchedulingGates = []corev1.PodSchedulingGate{{Name: "example.com/spec"}}
}

func ungate(j *job, pods ...corev1.Pod) {
	GinkgoHelper()
	for _, pod := range pods {
		Expect(cluster.Patch(j.ctx, &pod, client.RawPatch(types.MergePatchType, []byte(`{"spec": {"schedulingGates": null}}`)))).To(Succeed())
	}
}

var _ = Describe("Binding", func() {
	It("plans again when another scheduler takes a planned node", func() {
		w := newWorld(3)
		j := w.job("racer", 2, 8).pods(gated).submit()
		Eventually(j.workers).Should(HaveLen(2))
		w.occupy(w.nodes[1], 1)
		ungate(j, j.workers()...)
		Expect(j.awaitAttempt(1).workerNodes()).To(ConsistOf(w.nodes[0], w.nodes[2]))
		j.awaitEvent(v1.ReasonReplanned, "Insufficient nvidia.com/gpu")
	})

	It("binds no member, and requeues at no cost, when there is no other room", func() {
		w := newWorld(2)
		j := w.job("racer", 2, 8).set("backoffLimit", 0).pods(gated).submit()
		Eventually(j.workers).Should(HaveLen(2))
		w.occupy(w.nodes[1], 1)
		ungate(j, j.workers()...)
		status := j.await(v1.GangQueued, v1.ReasonNoRoom)
		Expect(status.Failures).To(BeZero())
		Expect(status.History).To(ConsistOf(HaveField("Reason", v1.ReasonNotBound)))
		Expect(j.podsEverSeen()).To(And(HaveLen(2), HaveEach(HaveField("Spec.NodeName", ""))))

		By("leaving nothing assumed on the node that did accept a member")
		Expect(w.job("after", 1, 8).start().status().Placement.Revision).To(BeZero())
	})

	It("holds an admitted gang's room before its pods are bound", func() {
		w := newWorld(1)
		slow := w.job("slow", 2, 3).pods(gated).submit()
		Eventually(slow.workers).Should(HaveLen(2))
		w.job("other", 1, 3).submit().await(v1.GangQueued, v1.ReasonNoRoom)
		ungate(slow, slow.workers()...)
		slow.awaitAttempt(1)
	})

	It("binds an MPIJob's launcher after its workers are ready, if it asks for that", func() {
		w := newWorld(1)
		j := w.mpiJob("ordered", 2, 1).setInSpec("launcherCreationPolicy", "WaitForWorkersReady").script(sandbox.NeverStart, "true").submit()
		Eventually(j.workerNodes).Should(ConsistOf(w.nodes[0], w.nodes[0]))
		Eventually(j.livePods).Should(HaveLen(3))
		Expect(j.livePods()[0]).To(And(HaveField("Name", ContainSubstring("launcher")), HaveField("Spec.NodeName", "")))
		for _, pod := range j.workers() {
			Expect(w.kubectl("", "annotate", "pod", pod.Name, sandbox.NeverStart+"-")).Error().NotTo(HaveOccurred())
		}
		j.awaitAttempt(1)
	})

	It("runs the launcher that a waiting MPIJob was edited to have", func() {
		w := newWorld(1, func(queue *v1.QueueSpec) { queue.Paused = true })
		m := w.mpiJob("edited", 1, 8)
		j := m.submit()
		j.await(v1.GangQueued, v1.ReasonQueuePaused)
		Expect(j.patch(`{"spec": {"mpiReplicaSpecs": {"Launcher": {"template": {"spec": {"containers": [{"name": "main", "image": "newer"}]}}}}}}`)).To(Succeed())
		w.editQueue(func(queue *v1.QueueSpec) { queue.Paused = false })
		j.await(v1.GangRunning, v1.ReasonRunning)
		Expect(j.livePods()[0].Spec.Containers[0].Image).To(Equal("newer"))
	})
})
