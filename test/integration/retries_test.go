package integration

import (
	"fmt"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

var _ = Describe("Retries", func() {
	DescribeTable("gives an MPIJob whose worker always crashes one attempt more than its backoffLimit", func(limit int) {
		w := newWorld(2)
		j := w.mpiJob("crasher", 2, 8).set("backoffLimit", limit).crashes(1).submit()
		status := j.awaitFailure(v1.ReasonBackoffLimitExceeded)
		Expect(status).To(And(HaveField("Attempts", int32(limit+1)), HaveField("Failures", int32(limit+1))))
		Expect(status.Message).To(ContainSubstring("exited with code 1"))
		Expect(j.livePods()).To(BeEmpty())
		Expect(j.allPods()).To(ContainElement(HaveField("Status.Phase", corev1.PodFailed)), "the crashed pod stays for its log")

		attempts := map[string]bool{}
		for _, pod := range j.podsEverSeen() {
			attempts[pod.Annotations[v1.AttemptAnnotation]] = true
		}
		Expect(attempts).To(HaveLen(limit + 1))
	}, Entry("of 2", 2), Entry("of 0", 0))

	DescribeTable("takes a backoffLimit for the number of retries", Label("field"), func(limit any, attempts int) {
		m := pyTorchForm.of(newWorld(1), "crasher", 1, 8).crashes(1)
		if limit != nil {
			m.set("backoffLimit", limit)
		}
		Expect(m.submit().awaitFailure(v1.ReasonBackoffLimitExceeded)).To(And(
			HaveField("Attempts", int32(attempts)), HaveField("Limits.BackoffLimit.Value", int32(attempts-1))))
	}, Entry("of 0", 0, 1), Entry("of 1", 1, 2), Entry("that is unset", nil, 7))

	It("spends none on three pauses and three preemptions", Label("field"), func() {
		w := newWorld(1)
		j := w.mpiJob("patient", 1, 8).set("backoffLimit", 2).start()
		for round := range int32(3) {
			j.setPaused(true)
			j.await(v1.GangPaused, v1.ReasonPaused)
			j.setPaused(false)
			j.awaitAttempt(2*round + 2)
			w.job(fmt.Sprint("urgent-", round), 1, 8).priority("high").succeedsAfter("100ms").submit().awaitSuccess()
			j.awaitAttempt(2*round + 3)
		}
		j.finish()
		Expect(j.awaitSuccess()).To(And(HaveField("Failures", int32(0)), HaveField("Preemptions", int32(3))))
	})

	It("retries after the delay, and on another node", func() {
		w := newWorld(2, func(queue *v1.QueueSpec) { queue.Lifecycle.RetryDelaySeconds = new(int32(3)) })
		j := w.mpiJob("unlucky", 1, 8).start()
		Expect(j.workerNodes()).To(ConsistOf(w.nodes[0]))
		w.exit(j.workers()[0], 139)
		j.awaitEvent(v1.ReasonMemberFailed, "code 139 (failure 1, backoffLimit 6)")

		Expect(j.awaitAttempt(2).workerNodes()).To(ConsistOf(w.nodes[1]))
		history := j.status().History
		Expect(history[1].AdmittedAt.Sub(history[0].StoppedAt.Time)).To(BeNumerically(">=", 3*time.Second))
	})

	DescribeTable("fails an MPIJob whose launcher always crashes", func(strict bool, attempts int) {
		m := newWorld(1).mpiJob("restarter", 1, 8).set("backoffLimit", 1)
		if strict {
			m.annotate(v1.OnPodFailureAnnotation, "Requeue")
		}
		m.leader.Annotations = map[string]string{sandbox.RunFor: "500ms", sandbox.ExitCode: "1"}
		Expect(m.submit().awaitFailure(v1.ReasonBackoffLimitExceeded).Attempts).To(BeEquivalentTo(attempts))
	}, Entry("in one attempt", false, 1), Entry("in two, under Requeue", true, 2))

	It("revives an MPIJob that its operator failed for an evicted worker", func() {
		w := newWorld(1)
		j := w.mpiJob("evicted", 2, 4).set("cleanPodPolicy", "Running").start()
		w.setStatus(j.workers()[0], func(status *corev1.PodStatus) { status.Phase, status.Reason = corev1.PodFailed, "Evicted" })
		Expect(j.awaitAttempt(2).status().Failures).To(BeEquivalentTo(1))
		Expect(j.conditions()).NotTo(HaveKey("Failed"))
	})

	It("requeues a whole MPIJob that loses a member to a deletion, if asked to", func() {
		w := newWorld(1)
		j := w.mpiJob("robbed", 2, 4).annotate(v1.OnPodFailureAnnotation, "Requeue").start()
		w.remove(&j.workers()[1], client.GracePeriodSeconds(0))
		Expect(j.awaitAttempt(2).status().Failures).To(BeEquivalentTo(1))
		Expect(j.allPods()).To(HaveEach(HaveField("Annotations", HaveKeyWithValue(v1.AttemptAnnotation, "2"))))
	})

	It("replaces an MPIJob's failed worker in place, if asked to", func() {
		w := newWorld(1)
		j := w.mpiJob("elastic", 2, 4).annotate(v1.OnPodFailureAnnotation, "Replace").start()
		before := j.workers()
		w.exit(before[0], 1)
		Eventually(j.workers).Should(HaveExactElements(
			And(HaveField("UID", Not(Equal(before[0].UID))), HaveField("Status.Phase", corev1.PodRunning)), HaveField("UID", before[1].UID)))
		Expect(j.awaitAttempt(1).status().Failures).To(BeEquivalentTo(1))
	})

	It("replaces a Job's failed pods, leaving the Job controller's back-off out of the recovery timeout", func() {
		w := newWorld(1)
		j := w.job("steady", 2, 4).set("backoffLimit", 1).annotate(v1.RecoveryTimeoutAnnotation, "9").start()
		before := j.workers()
		w.exit(before[0], 1)
		j.await(v1.GangRunning, v1.ReasonShortOfMembers)
		Expect(j.awaitAttempt(1).workers()).To(And(HaveLen(2), ContainElement(HaveField("UID", before[1].UID))))

		w.remove(&before[0]) // The count outlives the pod.
		w.exit(before[1], 1)
		Expect(j.awaitFailure(v1.ReasonBackoffLimitExceeded)).To(And(HaveField("Attempts", int32(1)), HaveField("Failures", int32(2))))
	})

	It("fails a Job when its container restarts reach the limit", func() {
		j := newWorld(1).job("restarter", 1, 8).set("backoffLimit", 3).crashes(1).script(sandbox.RunFor, "1s").
			pods(func(pod *corev1.PodSpec) { pod.RestartPolicy = corev1.RestartPolicyOnFailure }).submit()
		Expect(j.awaitFailure(v1.ReasonBackoffLimitExceeded)).To(And(HaveField("Attempts", int32(1)), HaveField("Restarts", BeNumerically(">=", 3))))
	})

	It("requeues a whole Job if asked to, but not before the Job controller would start it", func() {
		w := newWorld(1)
		j := w.job("whole", 2, 4).annotate(v1.OnPodFailureAnnotation, "Requeue").start()
		w.exit(j.workers()[0], 1)
		history := j.awaitAttempt(2).status().History
		Expect(history[1].AdmittedAt.Sub(history[0].StoppedAt.Time)).To(BeNumerically(">=", 9*time.Second))
		Expect(j.workers()).To(HaveEach(HaveField("Annotations", HaveKeyWithValue(v1.AttemptAnnotation, "2"))))
	})

	It("leaves a Job's podFailurePolicy its meaning", func() {
		w := newWorld(1)
		onExit := func(code int32, action batchv1.PodFailurePolicyAction) batchv1.PodFailurePolicyRule {
			return batchv1.PodFailurePolicyRule{Action: action, OnExitCodes: &batchv1.PodFailurePolicyOnExitCodesRequirement{Operator: "In", Values: []int32{code}}}
		}
		j := w.job("ruled", 2, 4).set("backoffLimit", 5).set("podFailurePolicy", batchv1.PodFailurePolicy{Rules: []batchv1.PodFailurePolicyRule{
			onExit(75, batchv1.PodFailurePolicyActionIgnore), onExit(2, batchv1.PodFailurePolicyActionFailJob),
		}}).start()
		pods := j.workers()
		w.exit(pods[0], 75)
		Expect(j.await(v1.GangRunning, v1.ReasonShortOfMembers).Failures).To(BeZero())
		w.exit(pods[1], 2)
		j.awaitFailure(v1.Reason(batchv1.JobReasonPodFailurePolicy))
	})

	It("lets a Job succeed by its successPolicy", func() {
		w := newWorld(1)
		j := w.job("led", 4, 1).set("backoffLimit", 0).set("completionMode", batchv1.IndexedCompletion).
			set("successPolicy", batchv1.SuccessPolicy{Rules: []batchv1.SuccessPolicyRule{{SucceededIndexes: new("0")}}}).start()
		w.exit(j.workers()[0], 0)
		Expect(j.awaitSuccess().Failures).To(BeZero())
	})

	forEachKind(func(newJob kind) {
		It("fails at once on a terminal exit code", func() {
			j := newJob(newWorld(1), "hopeless", 1, 8).annotate(v1.TerminalExitCodesAnnotation, "2, 64").crashes(64).submit()
			Expect(j.awaitFailure(v1.ReasonTerminalExitCode)).To(And(HaveField("Attempts", int32(1)), HaveField("Message", ContainSubstring("code 64"))))
		})

		It("counts a start timeout as a failure", func() {
			j := newJob(newWorld(1), "stuck", 1, 8).set("backoffLimit", 1).annotate(v1.StartTimeoutAnnotation, "3").script(sandbox.NeverStart, "true").submit()
			Expect(j.awaitFailure(v1.ReasonBackoffLimitExceeded)).To(And(HaveField("Failures", int32(2)), HaveField("Message", ContainSubstring("started within 3s"))))
		})
	})
})
