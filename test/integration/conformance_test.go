package integration

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

func ofAttempt(number string) OmegaMatcher {
	return HaveEach(HaveField("Annotations", HaveKeyWithValue(v1.AttemptAnnotation, number)))
}

var _ = Describe("Conformance", func() {
	forEach(forms, func(newJob kind) {
		It("waits for room as a whole, runs, succeeds and gives the room back", func() {
			w := newWorld(2)
			blocker := w.occupy(w.nodes[1], 1)
			j := newJob(w, "train", 2, 8).submit()
			j.await(v1.GangQueued, v1.ReasonNoRoom)
			if j.form == groupForm {
				Expect(j.livePods()).To(And(HaveLen(2), HaveEach(HaveField("Spec.SchedulingGates", HaveLen(1)))))
			} else {
				Expect(j.podsEverSeen()).To(BeEmpty())
			}

			w.remove(blocker)
			Expect(j.awaitAttempt(1).workerNodes()).To(ConsistOf(w.nodes))
			Eventually(w.gpusInUse).Should(BeEquivalentTo(16))
			Expect(w.gangs()).To(ConsistOf(HaveField("Spec.Submitter", "admin")), "no part of it is a gang of its own")
			j.finish()
			Expect(j.awaitSuccess()).To(And(HaveField("Attempts", int32(1)), HaveField("Failures", int32(0))))
			Expect(j.livePods()).To(BeEmpty())
			Eventually(w.gpusInUse).Should(BeZero())
		})

		It("is preempted, has its stuck pods forced out, and resumes at no cost", func() {
			w := newWorld(2, forceDeleteAfter(1))
			victim := newJob(w, "victim", 2, 8).set("backoffLimit", 0).hangsFor(3600).start()
			urgent := w.job("urgent", 1, 8).priority("high").start()
			victim.awaitEvent(v1.ReasonForceDeleted, "did not terminate in time")
			urgent.finish()

			Expect(victim.awaitAttempt(2).livePods()).To(ofAttempt("2"))
			Expect(victim.status()).To(And(HaveField("Preemptions", int32(1)), HaveField("Failures", int32(0))))
			Expect(victim.conditions()).NotTo(HaveKey("Failed"))
		})

		It("survives a drain at no cost", func() {
			w := newWorld(3)
			j := newJob(w, "drained", 2, 8).set("backoffLimit", 0).start()
			w.drain(w.nodes[1])
			Eventually(j.workerNodes).Should(ConsistOf(w.nodes[0], w.nodes[2]))
			Expect(j.await(v1.GangRunning, v1.ReasonRunning).Failures).To(BeZero())
			j.finish()
			j.awaitSuccess()
		})

		It("is retried up to its limit", func() {
			j := newJob(newWorld(1), "crasher", 1, 8).set("backoffLimit", 1).crashes(1).submit()
			Expect(j.awaitFailure(v1.ReasonBackoffLimitExceeded)).To(And(HaveField("Failures", int32(2)), HaveField("Message", ContainSubstring("exited with code 1"))))
			j.expectNothingRuns()
		})

		It("ends at its deadline", func() {
			w := newWorld(1)
			j := newJob(w, "endless", 1, 8).set("activeDeadlineSeconds", 3).submit()
			Expect(j.awaitFailure(v1.ReasonDeadlineExceeded)).To(And(HaveField("Attempts", int32(1)), HaveField("ActiveSeconds", BeNumerically(">=", 3))))
			Eventually(j.livePods).Should(BeEmpty())
			Eventually(w.gpusInUse).Should(BeZero())
		})

		It("is charged until its pods are gone once it is deleted, and leaves nothing", func() {
			w := newWorld(2, gpuLimit(8), forceDeleteAfter(1))
			doomed := newJob(w, "doomed", 1, 8).hangsFor(3600).start()
			next := w.job("next", 1, 8).submit()
			next.await(v1.GangQueued, v1.ReasonQueueFull)

			w.remove(doomed.object)
			next.awaitAttempt(1)
			Expect(doomed.workers()).To(BeEmpty())
			Eventually(doomed.gang).Should(HaveField("Name", ""))
			Eventually(doomed.allPods).Should(BeEmpty())
		})
	})

	DescribeTable("counts a failure that comes while the manager is down, and only once", Serial, func(inLegacy bool) {
		if inLegacy {
			use(legacy)
		}
		w := newWorld(2)
		var running []*job
		for _, f := range formsOf(inLegacy) {
			if f != rayClusterForm { // KubeRay deletes a failed pod at once, and leaves no trace of it.
				running = append(running, f.of(w, f.slug(), 1, 1).set("backoffLimit", 1).submit())
			}
		}
		recovered := func(failures int32) {
			GinkgoHelper()
			for _, j := range running {
				Eventually(j.status).Should(And(be(v1.GangRunning, v1.ReasonRunning), HaveField("Failures", failures)), j.form.title)
				Eventually(j.workers).Should(ConsistOf(HaveField("Status.Phase", corev1.PodRunning)), j.form.title)
			}
		}
		crashAll := func() {
			for _, j := range running {
				j.crash()
			}
		}
		recovered(0)
		withoutManager(crashAll)
		recovered(1)
		withoutManager(func() {})
		recovered(1)
		withoutManager(crashAll)
		for _, j := range running {
			Expect(j.awaitFailure(v1.ReasonBackoffLimitExceeded).Failures).To(BeEquivalentTo(2), j.form.title)
		}
	}, Entry("for the kinds of the first sandbox", false), Entry("for those of the second", true))
})
