package integration

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

var _ = Describe("Disruption, with a backoffLimit of 0", func() {
	forEachKind(func(newJob kind) {
		It("survives a lost node, whose pods it force-deletes", func() {
			w := newWorld(3, forceDeleteAfter(1))
			j := newJob(w, "stranded", 2, 8).set("backoffLimit", 0).annotate(v1.RecoveryTimeoutAnnotation, "1").start()
			Expect(cluster.FreezeNode(w.ctx, w.nodes[1])).To(Succeed())
			Expect(j.awaitAttempt(2).workerNodes()).To(ConsistOf(w.nodes[0], w.nodes[2]))
			Expect(j.status()).To(And(HaveField("Failures", int32(0)), HaveField("History", ContainElement(HaveField("Reason", v1.ReasonNodeLost)))))
			j.awaitEvent(v1.ReasonForceDeleted, w.nodes[1])
		})
	})

	DescribeTable("loses a silent node's member as soon as the node is", func(command ...string) {
		w := newWorld(3)
		j := w.mpiJob("stranded", 2, 8).set("backoffLimit", 0).start()
		Expect(cluster.FreezeNode(w.ctx, w.nodes[1])).To(Succeed())
		Expect(j.await(v1.GangRunning, v1.ReasonShortOfMembers).Message).To(ContainSubstring("only if Kubernetes evicts it"))
		Expect(w.kubectl("", append([]string{command[0], "node", w.nodes[1]}, command[1:]...)...)).Error().NotTo(HaveOccurred())
		Eventually(j.workerNodes).Should(ConsistOf(w.nodes[0], w.nodes[2]))
		Expect(j.awaitAttempt(1).status().Failures).To(BeZero())
	}, Entry("deleted", "delete"), Entry("tainted out-of-service", "taint", "node.kubernetes.io/out-of-service=:NoExecute"))

	It("refunds the crash of a rank whose peer's node had died unnoticed", func() {
		w := newWorld(3, forceDeleteAfter(1))
		j := w.mpiJob("bereaved", 2, 8).set("backoffLimit", 0).start()
		Expect(cluster.FreezeNode(w.ctx, w.nodes[1])).To(Succeed())
		w.job("meanwhile", 1, 0).succeedsAfter("2s").submit().awaitSuccess()
		w.exit(j.workers()[0], 1)
		j.await(v1.GangRunning, v1.ReasonCheckingNodes)

		Expect(j.awaitAttempt(2).status().Failures).To(BeZero())
		j.awaitEvent(v1.ReasonFailureRefunded, w.nodes[1])
	})

	It("requeues a Job that stays short of a member, and gives its room to others", func() {
		w := newWorld(2)
		j := w.job("short", 2, 8).set("backoffLimit", 0).annotate(v1.RecoveryTimeoutAnnotation, "1").start()
		next := w.job("next", 1, 8).submit()
		w.drain(w.nodes[1])
		next.awaitAttempt(1)
		Expect(j.status()).To(And(HaveField("Failures", int32(0)), HaveField("History", ConsistOf(HaveField("Reason", v1.ReasonRecoveryTimeout)))))
	})
})
