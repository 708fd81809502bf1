package integration

import (
	"context"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

var _ = Describe("A watch that lags", Serial, func() {
	It("fails no wrapper for a child that it has only just created", Label("field"), func(ctx context.Context) {
		behindProxy(ctx).Lag("jobs", 2*time.Second)
		w := newWorld(2)
		for _, f := range []*form{mcadForm, wrapperForm} {
			j := f.of(w, f.slug(), 1, 8).set("backoffLimit", 0).start()
			j.finish()
			Expect(j.awaitSuccess()).To(And(HaveField("Attempts", int32(1)), HaveField("Failures", int32(0))))
			Expect(j.podsEverSeen()).To(HaveLen(1))
		}
	})

	It("restarts no job whose parts are seen to start before it is", func(ctx context.Context) {
		proxy, w := behindProxy(ctx), newWorld(2)
		var all []*job
		for _, f := range formsOf(false) {
			if f != jobForm {
				proxy.Lag(f.resource(), 2*time.Second)
				all = append(all, f.of(w, f.slug(), 1, 1).set("backoffLimit", 0).submit())
			}
		}
		for _, j := range all {
			j.awaitAttempt(1).finish()
		}
		for _, j := range all {
			Expect(j.awaitSuccess()).To(And(HaveField("Attempts", int32(1)), HaveField("Failures", int32(0))), j.form.title)
		}
	})

	It("suspends a job whose attempt fails before it is seen to be resumed", func(ctx context.Context) {
		behindProxy(ctx).Lag(pyTorchForm.resource(), 2*time.Second)
		j := pyTorchForm.of(newWorld(1), "brief", 1, 8).set("backoffLimit", 1).crashes(1).submit()
		Expect(j.awaitFailure(v1.ReasonBackoffLimitExceeded).History).To(And(HaveLen(2), HaveEach(HaveField("Reason", v1.ReasonMemberFailed))))
	})

	It("costs a job that succeeded no pod that it keeps for its log", func(ctx context.Context) {
		proxy := behindProxy(ctx)
		j := newWorld(1).mpiJob("done", 1, 8).set("cleanPodPolicy", "Running").start()
		proxy.Lag("pods", 5*time.Second)
		j.finish()
		j.awaitSuccess()
		Expect(j.allPods()).To(ConsistOf(HaveField("Status.Phase", corev1.PodSucceeded)))
	})

	It("costs a PodGroup no pod that an attempt marked and never bound", func(ctx context.Context) {
		behindProxy(ctx).Lag("pods", 2*time.Second)
		j := groupForm.of(newWorld(1), "kept", 1, 8).pods(gated).submit()
		Eventually(j.livePods).Should(ConsistOf(HaveField("Labels", HaveKey(v1.GangLabel))))
		j.requeue()
		Eventually(j.livePods).Should(And(HaveLen(1), ofAttempt("2")))
		Expect(j.podsEverSeen()).To(HaveLen(1))
	})

	DescribeTable("gives away no room of a pod that is force-deleted within its grace period", func(ctx context.Context, lagging string) {
		proxy := behindProxy(ctx)
		w := newWorld(1)
		victim := w.job("victim", 1, 8).hangsFor(12).start()
		w.editQueue(forceDeleteAfter(0))
		Eventually(victim.status).Should(HaveField("Limits.ForceDeleteAfterSeconds.Value", BeZero()))

		proxy.Lag(lagging, time.Second)
		admitted := w.job("urgent", 1, 8).priority("high").start().status().History[0].AdmittedAt
		Expect(admitted.Sub(victim.status().History[0].StoppedAt.Time)).To(BeNumerically(">", 12*time.Second))
	}, Entry("on Gangs", "gangs"), Entry("on pods", "pods"))
})
