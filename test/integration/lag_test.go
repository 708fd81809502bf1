package integration

import (
	"context"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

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
})
