package integration

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/fixture"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

// podForms are the kinds whose every pod is a job of its own.
var podForms = []*form{podForm, deploymentForm, statefulSetForm}

// onlyPod waits for the one pod of a workload, and returns it as a job.
func (j *job) onlyPod() *job {
	GinkgoHelper()
	var pods []corev1.Pod
	Eventually(func() []corev1.Pod { pods = j.livePods(); return pods }).Should(ConsistOf(HaveField("DeletionTimestamp", BeNil())))
	return j.existing(podForm, pods[0].Name)
}

var _ = Describe("Conformance", func() {
	forEach(podForms, func(newJob kind) {
		It("waits for room behind a gate, runs, ends and gives the room back", func() {
			w := newWorld(1, untuned)
			blocker := w.occupy(w.nodes[0], 1)
			j := newJob(w, "server", 1, 8).submit()
			pod := j.onlyPod()
			pod.await(v1.GangQueued, v1.ReasonNoRoom)
			Expect(j.livePods()).To(ConsistOf(HaveField("Spec.SchedulingGates", HaveLen(1))))

			w.remove(blocker)
			pod.awaitAttempt(1)
			Eventually(w.gpusInUse).Should(BeEquivalentTo(8))
			Expect(w.gangs()).To(ConsistOf(HaveField("Spec.Submitter", "admin")))
			Expect(w.admin().batch("why", pod.object.GetName())).To(ContainSubstring("Running"))
			if j.finish(); j.form == podForm {
				pod.await(v1.GangSucceeded, v1.ReasonCompleted)
				pod.awaitEvent(v1.ReasonRunsOnce, "no controller would create it again")
			}
			Eventually(w.gpusInUse).Should(BeZero())
			Eventually(pod.exists).Should(Equal(j.form == podForm))
		})

		It("is preempted, and comes back if a controller creates it again", func() {
			w := newWorld(1)
			owner, guest := w.child("owner", v1.QueueSpec{Guaranteed: fixture.GPUs(8)}), w.child("guest", v1.QueueSpec{})
			j := newJob(w, "victim", 1, 8).in(guest.Name).submit()
			victim := j.onlyPod().awaitAttempt(1)
			owed := w.job("owed", 1, 8).in(owner.Name).start()
			victim.awaitEvent(v1.ReasonPreempted, "takes back what it is guaranteed")
			Eventually(victim.gang).Should(HaveField("Name", ""))
			if owed.finish(); j.form != podForm {
				j.onlyPod().awaitAttempt(1)
			}
		})

		It("gives its room back in a drain, and comes back elsewhere if a controller creates it again", func() {
			w := newWorld(2, gpuLimit(8))
			j := newJob(w, "drained", 1, 8).submit()
			drained := j.onlyPod().awaitAttempt(1)
			w.drain(w.nodes[0])
			Eventually(drained.gang).Should(HaveField("Name", ""))
			if j.form == podForm {
				j = w.job("next", 1, 8).submit()
			}
			Expect(j.awaitSize(1)).To(ConsistOf(HaveField("Spec.NodeName", w.nodes[1])))
		})

		It("is left to its own restart policy when it crashes", func() {
			w := newWorld(1, func(queue *v1.QueueSpec) { queue.Lifecycle.BackoffLimit = new(int32(0)) })
			j := newJob(w, "crasher", 1, 8).submit()
			pod := j.onlyPod().awaitAttempt(1)
			if j.form == podForm {
				w.exit(j.livePods()[0], 1)
				Eventually(pod.status).Should(HaveField("Phase", v1.GangFailed))
				Eventually(w.gpusInUse).Should(BeZero())
				return
			}
			w.restart(j.livePods()[0])
			w.job("next", 1, 8).submit().await(v1.GangQueued, v1.ReasonNoRoom)
			Expect(pod.status()).To(be(v1.GangRunning, v1.ReasonRunning))
		})

		It("ends at its deadline", func() {
			w := newWorld(1)
			j := newJob(w, "endless", 1, 8).submit()
			pod := j.onlyPod().awaitAttempt(1)
			Expect(pod.patch(`{"metadata": {"annotations": {%q: "2"}}}`, v1.ActiveDeadlineAnnotation)).To(Succeed())
			pod.awaitEvent(v1.ReasonDeadlineExceeded, "its deadline is 2")
			Eventually(pod.gang).Should(HaveField("Name", ""))
		})

		It("is charged until it is gone once it is deleted, and leaves nothing", func() {
			w := newWorld(2, gpuLimit(8))
			doomed := newJob(w, "doomed", 1, 8).hangsFor(3600).submit()
			pod := doomed.onlyPod().awaitAttempt(1)
			w.remove(doomed.object)
			Eventually(doomed.livePods).Should(ConsistOf(HaveField("DeletionTimestamp", Not(BeNil()))))
			next := w.job("next", 1, 8).submit()
			next.await(v1.GangQueued, v1.ReasonQueueFull)

			Expect(pod.patch(`{"metadata": {"annotations": {%q: null}}}`, sandbox.NeverTerminate)).To(Succeed())
			next.awaitAttempt(1)
			Eventually(pod.gang).Should(HaveField("Name", ""))
			Eventually(doomed.allPods).Should(BeEmpty())
		})
	})
})
