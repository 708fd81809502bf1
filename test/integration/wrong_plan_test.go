package integration

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

var _ = Describe("A wrong plan", func() {
	// paysOnce expects an urgent gang to evict a victim, to give the room back with the cause, and to leave the victim alone then.
	paysOnce := func(victim, urgent *job, quote string) {
		GinkgoHelper()
		Eventually(urgent.status).Should(And(HaveField("Phase", v1.GangBackoff), HaveField("Message", ContainSubstring(quote))))
		attempt := urgent.status().History[0]
		Expect(attempt.StoppedAt.Sub(attempt.AdmittedAt.Time)).To(BeNumerically("<", time.Minute))
		victim.awaitAttempt(2)
		Eventually(urgent.status).Should(HaveField("Phase", v1.GangQueued))
		stays(victim.status).Should(And(be(v1.GangRunning, v1.ReasonRunning), HaveField("Preemptions", int32(1))))
		Expect(urgent.status()).To(And(HaveField("Failures", BeZero()), HaveField("ActiveSeconds", BeZero()), HaveField("Message", ContainSubstring(quote))))
	}
	backsOff := func(queue *v1.QueueSpec) { queue.Lifecycle = v1.LifecyclePolicy{} }

	It("is paid for once if a quota refuses the pods, until the quota is raised", func() {
		w, other := newWorld(2, backsOff), newWorld(0)
		victim := w.job("victim", 2, 8).start()
		// The planner doesn't see pods that have finished, and this quota counts them.
		other.setQuota(`{hard: {count/pods: "2"}}`)
		done := other.occupy(w.nodes[0], 0)
		Eventually(func() (corev1.PodPhase, error) {
			err := cluster.Get(w.ctx, client.ObjectKeyFromObject(done), done)
			return done.Status.Phase, err
		}).Should(Equal(corev1.PodRunning))
		other.exit(*done, 0)
		urgent := other.job("urgent", 2, 8).priority("high").in(w.name).submit()
		paysOnce(victim, urgent, "exceeded quota: few")

		By("having the quota refuse even one pod for a while, as it does until it notices that the last attempt's pods are gone")
		extra := other.occupy(w.nodes[0], 0)
		Expect(urgent.patch(`{"spec": {"template": {"metadata": {"annotations": {"example.com/edited": "true"}}}}}`)).To(Succeed())
		urgent.await(v1.GangQueued, v1.ReasonPodsRefused)
		stays(urgent.status).Should(HaveField("Memory.StartFailure", Not(BeNil())))
		other.remove(extra)
		other.setQuota(`{hard: {count/pods: "3"}}`)
		urgent.awaitAttempt(2)
	})

	It("is paid for once if a kubelet can't start the pods", func() {
		w := newWorld(1, backsOff)
		victim := w.job("victim", 1, 8).start()
		urgent := w.job("urgent", 1, 8).priority("high").set("activeDeadlineSeconds", 5).script(sandbox.NeverStart, "InvalidImageName").submit()
		paysOnce(victim, urgent, "InvalidImageName")
		w.remove(urgent.object)
	})

	It("costs no time if the pods are never bound", func() {
		w := newWorld(1)
		j := w.job("unbound", 1, 8).set("activeDeadlineSeconds", 3).annotate(v1.StartTimeoutAnnotation, "2").pods(gated).submit()
		Eventually(j.status).Should(HaveField("Attempts", int32(4)))
		Expect(j.status()).To(And(HaveField("ActiveSeconds", BeZero()), HaveField("Failures", BeZero())))
		w.remove(j.object)
	})

	It("is not made of a policy that wants every pod to have an owner", func() {
		w := newWorld(1)
		w.apply(`{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, metadata: {name: WORLD}, spec: {
  matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], resources: [pods], operations: [CREATE]}]},
  validations: [{expression: "has(object.metadata.ownerReferences)"}]}}
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {name: WORLD}, spec: {
  policyName: WORLD, validationActions: [Deny], matchResources: {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: WORLD}}}}}`)
		Eventually(func() error {
			return cluster.Create(w.ctx, &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: w.name, Name: "bare"}, Spec: podOf(0).Spec}, client.DryRunAll)
		}).Should(MatchError(ContainSubstring("denied")))
		w.job("owned", 1, 8).start()
	})
})

var _ = Describe("A replacement", func() {
	forEachKind(func(newJob kind) {
		It("for a pod that a kubelet has rejected costs nothing, and goes elsewhere", func() {
			w := newWorld(2)
			j := newJob(w, "rejected", 1, 8).set("backoffLimit", 0).pulling()
			j.reject(j.workers()[0])
			Eventually(j.workerNodes).Should(ConsistOf(w.nodes[1]))
			j.pulled(j.workers()...)
			Expect(j.await(v1.GangRunning, v1.ReasonRunning).Failures).To(BeZero())
		})
	})

	It("prefers another node, and takes the same if there is none", func() {
		w := newWorld(3)
		j := w.job("crashed", 2, 8).start()
		pods := j.workers()
		w.exit(pods[0], 1)
		Eventually(j.workerNodes).Should(ConsistOf(pods[1].Spec.NodeName, w.nodes[2]))

		alone := newWorld(1).job("alone", 1, 8).start()
		alone.exit(alone.workers()[0], 1)
		Eventually(alone.workerNodes).Should(ConsistOf(alone.nodes))
	})

	It("obeys the pool as it is now", func() {
		w := newWorld(2)
		j := mpiJobForm.of(w, "moved", 1, 8).start()
		Expect(w.kubectl("", "label", "node", w.nodes[0], poolLabel+"-")).Error().NotTo(HaveOccurred())
		w.job("witness", 2, 8).submit().await(v1.GangQueued, v1.ReasonNeverFits)
		w.remove(&j.workers()[0], client.GracePeriodSeconds(0))
		Eventually(j.workerNodes).Should(ConsistOf(w.nodes[1]))
		Expect(j.status().Attempts).To(BeEquivalentTo(1))
	})
})
