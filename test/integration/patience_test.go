package integration

import (
	"context"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

var _ = Describe("With the default settings", Label("long"), func() {
	It("nothing is stopped when all heartbeats stop", Serial, func(ctx context.Context) {
		own := ownSandbox(ctx, sandbox.Options{})
		Expect(own.StartManager(ctx)).Error().NotTo(HaveOccurred())
		w := newWorld(3, untuned)
		jobs := []*job{w.job("patient", 2, 8).start(), w.job("impatient", 1, 8).annotate(v1.RecoveryTimeoutAnnotation, "30").start()}
		for _, node := range w.nodes {
			Expect(cluster.FreezeNode(ctx, node)).To(Succeed())
		}
		Eventually(w.gangs).Should(HaveEach(HaveField("Status.Message", HavePrefix("most of the cluster's nodes are not ready"))))
		Consistently(w.gangs, 90*time.Second, time.Second).Should(HaveEach(HaveField("Status.Phase", v1.GangRunning)))
		for _, node := range w.nodes {
			Expect(cluster.ThawNode(ctx, node)).To(Succeed())
		}
		for _, j := range jobs {
			Expect(j.awaitAttempt(1).podsEverSeen()).To(HaveEach(HaveField("DeletionTimestamp", BeNil())))
		}
	})

	It("ten minutes end a start that is stuck, and none that makes progress", func() {
		slowDown(12 * time.Minute)
		w := newWorld(2, untuned)
		pulling := w.mpiJob("pulling", 2, 1).set("backoffLimit", 0).pulling()
		replacing := w.job("replacing", 2, 1).pulling()
		replacing.pulled(replacing.workers()...)
		w.exit(replacing.awaitAttempt(1).workers()[0], 1)
		unbound := w.job("unbound", 1, 1).set("backoffLimit", 0).pods(gated).submit()
		stuck := w.job("stuck", 1, 1).set("backoffLimit", 0).script(sandbox.NeverStart, "ImagePullBackOff").submit()

		for j, reason := range map[*job]v1.Reason{unbound: v1.ReasonNotBound, stuck: v1.ReasonNotStarted} {
			Eventually(j.status).Should(HaveField("History", ContainElement(HaveField("Reason", reason))))
			status := j.status()
			Expect(status.History[0].StoppedAt.Sub(status.History[0].AdmittedAt.Time)).To(BeNumerically("~", 10*time.Minute, 30*time.Second))
			Expect(status.Failures).To(BeZero())
			w.remove(j.object)
		}
		for _, j := range []*job{pulling, replacing} {
			Consistently(j.status, 15*time.Second).Should(HaveField("History", ConsistOf(HaveField("StoppedAt", BeNil()))))
			j.pulled(j.workers()...)
			j.awaitAttempt(1)
		}
	})
})
