package integration

import (
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

var _ = Describe("A kill of the manager", Serial, func() {
	It("loses no failure and counts none twice", func() {
		w := newWorld(2)
		mpi, batch := w.mpiJob("mpi", 1, 8).set("backoffLimit", 2).annotate(v1.OnPodFailureAnnotation, "Requeue").start(), w.job("batch", 3, 1).set("backoffLimit", 2).start()
		pods := batch.workers()
		w.exit(mpi.workers()[0], 1)
		w.exit(pods[0], 1)
		mpi.awaitAttempt(2)
		Eventually(batch.status).Should(HaveField("Failures", int32(1)))

		withoutManager(func() {
			w.exit(mpi.workers()[0], 1)
			w.exit(pods[1], 1)
		})
		Expect(mpi.awaitAttempt(3).status().Failures).To(BeEquivalentTo(2))
		Eventually(batch.status).Should(HaveField("Failures", int32(2)))

		withoutManager(func() { w.remove(&mpi.workers()[0], client.GracePeriodSeconds(0)) })
		Expect(mpi.awaitFailure(v1.ReasonBackoffLimitExceeded)).To(And(HaveField("Attempts", int32(3)), HaveField("Failures", int32(3))))
		Expect(batch.status()).To(And(HaveField("Phase", v1.GangRunning), HaveField("Failures", int32(2))))
	})

	It("costs no retry if a drain takes one rank meanwhile, and its peer crashes", func() {
		w := newWorld(3)
		j := w.mpiJob("bereaved", 2, 8).set("backoffLimit", 0).start()
		workers := j.workers()
		withoutManager(func() {
			w.exit(workers[0], 1)
			w.drain(workers[1].Spec.NodeName)
		})
		Expect(j.awaitAttempt(2).status()).To(And(HaveField("Failures", int32(0)), HaveField("History", ContainElement(HaveField("Reason", v1.ReasonDisrupted)))))
	})

	It("costs no retry if a drain takes a pod meanwhile, and its operator replaces the pod and fails the job", func() {
		w := newWorld(2)
		j := tfForm.of(w, "bereaved", 1, 1).set("backoffLimit", 0).start()
		withoutManager(func() {
			chief := slices.DeleteFunc(j.livePods(), func(pod corev1.Pod) bool { return pod.Labels[leaderLabel] == "" })[0]
			Expect(w.kubectl("", "drain", "--pod-selector="+leaderLabel, chief.Spec.NodeName)).Error().NotTo(HaveOccurred())
			Eventually(j.livePods).Should(ContainElement(And(HaveField("Name", chief.Name), HaveField("Spec.NodeName", ""))))
		})
		Expect(j.awaitAttempt(2).status()).To(And(HaveField("Failures", BeZero()), HaveField("History", ContainElement(HaveField("Reason", v1.ReasonDisrupted)))))
	})

	It("keeps the count of a job whose pods are replaced by their exit code", Label("field"), func() {
		w := newWorld(1)
		j := pyTorchForm.of(w, "killed", 1, 8).set("backoffLimit", 2).pods(func(pod *corev1.PodSpec) { pod.RestartPolicy = "ExitCode" }).start()
		for failures := range int32(2) {
			w.exit(j.workers()[0], 137)
			Eventually(j.status).Should(And(be(v1.GangRunning, v1.ReasonRunning), HaveField("Failures", failures+1)))
			withoutManager(func() {})
		}
		w.exit(j.workers()[0], 137)
		Expect(j.awaitFailure(v1.ReasonBackoffLimitExceeded)).To(And(HaveField("Attempts", int32(1)), HaveField("Failures", int32(3))))
	})

	It("leaves finished jobs as they are, and charges nothing for them", Label("field"), func() {
		w := newWorld(1, gpuLimit(2))
		succeeded, failed := w.job("succeeded", 1, 1).succeedsAfter("100ms").submit(), w.job("failed", 1, 1).set("backoffLimit", 0).crashes(1).submit()
		succeeded.awaitSuccess()
		failed.awaitFailure(v1.ReasonBackoffLimitExceeded)
		before := []v1.Gang{succeeded.gang(), failed.gang()}
		withoutManager(func() {})
		w.job("next", 2, 1).start()
		Expect([]v1.Gang{succeeded.gang(), failed.gang()}).To(Equal(before))
	})

	It("stops no job without a queue, and has one with a queue wait", Label("field"), func() {
		w := newWorld(1)
		var held *job
		withoutManager(func() {
			held = w.job("held", 1, 1).submit()
			w.job("free", 1, 1).unmanaged().succeedsAfter("100ms").submit().awaitOwnEnd()
			Expect(held.podsEverSeen()).To(BeEmpty())
		})
		held.awaitAttempt(1)
	})

	It("carries a preemption through, while new jobs are accepted and wait", func() {
		w := newWorld(2)
		done := w.job("done", 1, 8).succeedsAfter("100ms").submit()
		done.awaitSuccess()
		quick, slow := w.job("quick", 1, 8).start(), w.job("slow", 1, 8).hangsFor(600).start()
		urgent := w.job("urgent", 2, 8).priority("medium").submit()
		urgent.await(v1.GangQueued, v1.ReasonPreempting)
		quick.await(v1.GangQueued, v1.ReasonNoRoom)

		var late *job
		withoutManager(func() {
			late = w.job("late", 1, 8).priority("high-but-patient").submit()
			Eventually(late.conditions).Should(HaveKey("Suspended"))
		})
		late.await(v1.GangQueued, v1.ReasonNoRoom)
		w.remove(&slow.workers()[0], client.GracePeriodSeconds(0))
		urgent.awaitAttempt(1)
		Expect(slow.status().Preemptions).To(BeEquivalentTo(1))
		Expect(done.status()).To(And(be(v1.GangSucceeded, v1.ReasonCompleted), HaveField("Attempts", int32(1))))
	})
})
