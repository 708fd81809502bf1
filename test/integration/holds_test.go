package integration

import (
	"context"
	"fmt"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

func maxIdle(seconds int32) func(*v1.QueueSpec) {
	return func(queue *v1.QueueSpec) { queue.Backfill.MaxIdleSeconds = &seconds }
}

// stream submits a job with no deadline at each tick, until it is stopped.
func (w *world) stream(every time.Duration, gpus int64, runs string) (stop func()) {
	GinkgoHelper()
	ctx, stop := context.WithCancel(w.ctx)
	go func() {
		for i, tick := 0, time.Tick(every); ctx.Err() == nil; i++ {
			_ = cluster.Create(ctx, w.job(fmt.Sprint("small-", i), 1, gpus).succeedsAfter(runs).object()) // It fails only once it is stopped.
			<-tick
		}
	}()
	Eventually(w.gangs).Should(ContainElement(HaveField("Status.Phase", v1.GangSucceeded)))
	return stop
}

var _ = Describe("A booking, among jobs with no deadline", func() {
	DescribeTable("starts a gang of the whole pool behind an endless stream, and evicts nobody", Serial, func(queue func(*v1.QueueSpec), within time.Duration) {
		w := newWorld(4, untuned, queue)
		stop := w.stream(600*time.Millisecond, 4, "4s")
		wide := w.job("wide", 4, 8).start().gang()
		stop()
		waited := wide.Status.History[0].RunningAt.Sub(wide.Spec.QueuedAt.Time)
		Expect(waited).To(BeNumerically("<", within))
		Expect(w.gangs()).To(HaveEach(HaveField("Status.Preemptions", BeZero())))
		AddReportEntry("waited", waited, ReportEntryVisibilityFailureOrVerbose)
	}, Entry("by default", untuned, 30*time.Second), Entry("whose jobs outlast maxIdleSeconds", maxIdle(1), time.Minute))

	It("lends idle nodes out after maxIdleSeconds, and takes none back", func() {
		w := newWorld(2, maxIdle(5))
		first := w.job("first", 1, 1).start()
		wide := w.job("wide", 2, 8).submit()
		Eventually(wide.status).Should(HaveField("Outlook.Hold", Not(BeNil())))
		borrower := w.job("borrower", 1, 8).start()
		Expect(borrower.status().History[0].AdmittedAt.Sub(wide.gang().Spec.QueuedAt.Time)).To(BeNumerically(">=", 5*time.Second))
		first.finish()
		first.awaitSuccess()
		stays(borrower.status).Should(be(v1.GangRunning, v1.ReasonRunning))
		borrower.finish()
		wide.awaitAttempt(1)
	})

	It("lets no extended deadline hold it back, even under withinQueue: Never", func() {
		w := newWorld(2, func(queue *v1.QueueSpec) { queue.Preemption.WithinQueue = v1.PreemptNever })
		first := w.job("first", 1, 8).start()
		wide := w.job("wide", 2, 8).submit()
		wide.await(v1.GangQueued, v1.ReasonNoRoom)
		backfilled := w.job("backfilled", 1, 8).set("activeDeadlineSeconds", 10).start()
		Expect(backfilled.setField("activeDeadlineSeconds", "950400")).To(Succeed())
		backfilled.awaitEvent(v1.ReasonExtensionLimited, "old deadline of 10s")
		first.finish()
		wide.awaitAttempt(1).finish()
		Expect(backfilled.awaitAttempt(2).status()).To(And(HaveField("Failures", BeZero()), HaveField("ActiveSeconds", BeNumerically(">=", 9))))
	})
})
