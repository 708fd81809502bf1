package integration

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

var _ = Describe("Preemption", func() {
	It("evicts nothing when the victims' GPUs would be on no single node", func() {
		w := newWorld(2)
		for _, node := range w.nodes {
			w.occupy(node, 4)
		}
		low := []*job{w.job("low-a", 1, 4).start(), w.mpiJob("low-b", 1, 4).start()}

		high := w.job("high", 1, 8).priority("high").submit()
		Expect(high.await(v1.GangQueued, v1.ReasonNoRoom).Message).To(ContainSubstring("evicting the 2 gangs that it may would not make room"))

		By("deciding again later, with the same answer")
		w.job("later", 1, 0).start()
		for _, j := range low {
			Expect(j.status()).To(And(be(v1.GangRunning, v1.ReasonRunning), HaveField("Attempts", int32(1)), HaveField("Preemptions", int32(0))))
		}
		Expect(high.podsEverSeen()).To(BeEmpty())
	})

	forEachKind(func(newJob kind) {
		It("force-deletes a victim that never terminates, and later runs it on a clean slate", func() {
			w := newWorld(2, forceDeleteAfter(5))
			victim := newJob(w, "victim", 2, 8).set("backoffLimit", 0).hangsFor(3600).start()
			Expect(victim.workers()).To(HaveEach(HaveField("Spec.TerminationGracePeriodSeconds", HaveValue(BeEquivalentTo(5)))))
			victim.awaitEvent(v1.ReasonGraceCapped, "5 s instead of 3600 s")

			urgent := newJob(w, "urgent", 2, 8).priority("high").start()
			urgent.awaitEvent(v1.ReasonPreempting, "it evicts "+victim.form.kind+" victim")
			urgent.finish()
			ran := urgent.awaitSuccess().History[0].RunningAt.Time
			Expect(ran.Sub(urgent.gang().Spec.QueuedAt.Time)).To(BeNumerically(">", 5*time.Second))
			victim.awaitEvent(v1.ReasonPreempted, "urgent, of priority 1000 to its 0")
			victim.awaitEvent(v1.ReasonForceDeleted, "did not terminate in time")

			victim.awaitAttempt(2)
			Expect(victim.allPods()).To(HaveEach(HaveField("Annotations", HaveKeyWithValue(v1.AttemptAnnotation, "2"))))
			Expect(victim.status()).To(And(HaveField("Preemptions", int32(1)), HaveField("Failures", int32(0))))
			Expect(victim.conditions()).NotTo(HaveKey("Failed"))
		})
	})

	It("marks a victim's pods as disrupted, so that its podFailurePolicy doesn't fail it for their exit code", func() {
		w := newWorld(1)
		victim := w.job("strict", 1, 8).hangsFor(600).set("podFailurePolicy", batchv1.PodFailurePolicy{Rules: []batchv1.PodFailurePolicyRule{
			{Action: "Ignore", OnPodConditions: []batchv1.PodFailurePolicyOnPodConditionsPattern{{Type: corev1.DisruptionTarget, Status: corev1.ConditionTrue}}},
			{Action: "FailJob", OnExitCodes: &batchv1.PodFailurePolicyOnExitCodesRequirement{Operator: "NotIn", Values: []int32{75}}},
		}}).start()
		urgent := w.job("urgent", 1, 8).priority("high").succeedsAfter("2s").submit()
		Eventually(victim.workers).Should(ConsistOf(HaveField("DeletionTimestamp", Not(BeNil()))))
		pod := victim.workers()[0]
		w.exit(pod, 143)
		urgent.awaitSuccess()
		w.remove(&pod, client.GracePeriodSeconds(0))
		victim.awaitAttempt(2)
	})

	It("holds the room for the preemptor while a slow victim stops", Label("field"), func() {
		w := newWorld(1)
		quick, slow := w.job("quick", 1, 4).start(), w.job("slow", 1, 4).hangsFor(600).start()
		urgent := w.job("urgent", 1, 8).priority("medium").submit()
		urgent.await(v1.GangQueued, v1.ReasonPreempting)
		quick.await(v1.GangQueued, v1.ReasonNoRoom)
		backfilled := w.job("backfilled", 1, 1).priority("high-but-patient").submit()
		backfilled.await(v1.GangQueued, v1.ReasonNoRoom)

		w.remove(&slow.workers()[0], client.GracePeriodSeconds(0))
		urgent.awaitAttempt(1)
		Expect(backfilled.podsEverSeen()).To(BeEmpty())
		for _, victim := range []*job{quick, slow} {
			Expect(victim.status()).To(And(HaveField("Attempts", int32(1)), HaveField("Preemptions", int32(1))))
		}
	})

	It("starts the preemptor before its older victim, which is evicted once", Label("field"), func() {
		w := newWorld(1, gpuLimit(4))
		older := w.mpiJob("older", 4, 1).start()
		urgent := w.job("urgent", 4, 1).priority("high").start()
		Expect(older.await(v1.GangQueued, v1.ReasonQueueFull).Attempts).To(BeEquivalentTo(1))
		urgent.finish()
		Expect(older.awaitAttempt(2).status().Preemptions).To(BeEquivalentTo(1))
	})

	It("evicts nobody from a node that the preemptor would not take", Label("field"), func() {
		w := newWorld(2)
		w.occupy(w.nodes[1], 8)
		low := w.job("low", 1, 8).start()
		before := low.workers()
		w.job("picky", 1, 8).priority("high").pods(func(pod *corev1.PodSpec) {
			pod.NodeSelector = map[string]string{corev1.LabelHostname: w.nodes[1]}
		}).submit().await(v1.GangQueued, v1.ReasonNoRoom)
		stays(low.workers).Should(Equal(before))
	})

	It("takes only the cheapest victim that it needs, when the limit is what is short", func() {
		w := newWorld(4, gpuLimit(24))
		medium, old := w.job("medium", 1, 8).priority("medium").start(), w.job("old", 1, 8).start()
		young := w.job("young", 1, 8).start()
		w.job("urgent", 1, 8).priority("high").start()
		young.await(v1.GangQueued, v1.ReasonQueueFull)
		medium.awaitAttempt(1)
		old.awaitAttempt(1)
	})

	It("waits out minRuntimeSeconds, and then preempts with no further event", func() {
		w := newWorld(1, func(queue *v1.QueueSpec) { queue.Preemption.MinRuntimeSeconds = inAnHour })
		victim := w.job("victim", 1, 8).start()
		urgent := w.job("urgent", 1, 8).priority("high").submit()
		urgent.awaitEvent(v1.ReasonNoRoom, "minRuntimeSeconds protects 1 gang")
		soon := time.Since(victim.status().History[0].AdmittedAt.Time).Truncate(time.Second) + 4*time.Second
		w.editQueue(func(queue *v1.QueueSpec) { queue.Preemption.MinRuntimeSeconds = new(int32(soon.Seconds())) })
		urgent.awaitAttempt(1)
		attempt := victim.status().History[0]
		Expect(attempt.StoppedAt.Sub(attempt.AdmittedAt.Time)).To(BeNumerically(">=", soon))
	})

	It("evicts nobody under withinQueue: Never", func() {
		w := newWorld(1, func(queue *v1.QueueSpec) { queue.Preemption.WithinQueue = v1.PreemptNever })
		low := w.job("low", 1, 8).start()
		w.job("urgent", 1, 8).priority("high").submit().await(v1.GangQueued, v1.ReasonNoRoom)
		low.awaitAttempt(1)
	})

	It("spares a work queue with a succeeded pod, and refuses to pause it, but honours a guarantee", func() {
		w := newWorld(1)
		queue := w.job("work-queue", 2, 4).set("completions", nil).start()
		w.exit(queue.workers()[0], 0)
		Eventually(queue.gang).Should(HaveField("Spec.Unresumable", true))
		urgent := w.job("urgent", 1, 8).priority("high").submit()
		urgent.await(v1.GangQueued, v1.ReasonNoRoom)

		Eventually(queue.ownStatus).Should(HaveKey("succeeded"))
		Expect(queue.setField("suspend", "true")).To(MatchError(ContainSubstring("can't start again once a pod has succeeded")))
		w.remove(urgent.object)

		w.apply(`{apiVersion: batchlifecycle.dev/v1, kind: Queue, metadata: {name: WORLD-owed},
  spec: {guaranteed: {nvidia.com/gpu: 8}, nodeSelector: {matchLabels: {` + poolLabel + `: WORLD}}}}`)
		owed := w.job("owed", 1, 8)
		owed.meta.Labels[v1.QueueLabel] = w.name + "-owed"
		owed.start()
		queue.awaitFailure(v1.ReasonCannotResume)
	})
})
