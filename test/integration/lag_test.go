package integration

import (
	"context"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	coordinationv1 "k8s.io/api/coordination/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/install"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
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

	It("gives away no room of a pod that is force-deleted within its grace period", func(ctx context.Context) {
		proxy := behindProxy(ctx)
		w := newWorld(1)
		victim := w.job("victim", 1, 8).hangsFor(12).start()
		w.editQueue(forceDeleteAfter(0))
		Eventually(victim.status).Should(HaveField("Limits.ForceDeleteAfterSeconds.Value", BeZero()))

		urgent := w.job("urgent", 1, 8).priority("high").submit()
		victim.await(v1.GangStopping, v1.ReasonPreempted)
		proxy.Lag("gangs", time.Second)
		admitted := urgent.awaitAttempt(1).status().History[0].AdmittedAt
		Expect(admitted.Sub(victim.status().History[0].StoppedAt.Time)).To(BeNumerically(">", 12*time.Second))
	})

	It("doesn't let a new leader give away what the last one did", func(ctx context.Context) {
		own := ownSandbox(ctx, sandbox.Options{})
		leader, err := own.StartManager(ctx, "--leader-elect=true")
		Expect(err).NotTo(HaveOccurred())
		w := newWorld(2, gpuLimit(8))
		Expect(own.Kubectl(ctx, priorityClasses, "apply", "--filename=-")).Error().NotTo(HaveOccurred())
		proxy, err := own.StartProxy(ctx)
		Expect(err).NotTo(HaveOccurred())
		Expect(own.StartManager(ctx, "--leader-elect=true", proxy.Flag)).Error().NotTo(HaveOccurred())
		proxy.Lag("gangs", 10*time.Second)

		// A gang that the standby sees by its job alone, and that it would put behind the next.
		w.job("first", 1, 8).start()
		leader.Kill()
		late := w.job("late", 1, 8).priority("high-but-patient").submit()
		w.remove(&coordinationv1.Lease{ObjectMeta: metav1.ObjectMeta{Namespace: install.Name, Name: install.Name}})
		Eventually(late.gang).Should(HaveField("Name", Not(BeEmpty())))
		proxy.Lag("gangs", 0)
		late.await(v1.GangQueued, v1.ReasonQueueFull)
	})
})
