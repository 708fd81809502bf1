package integration

import (
	"fmt"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

var _ = Describe("Deadlines", func() {
	forEachKind(func(newJob kind) {
		It("sums run time over attempts, and fails the job in its own status", func() {
			w := newWorld(1)
			j := newJob(w, "long", 1, 8).set("activeDeadlineSeconds", 3600).start()
			w.job("meanwhile", 1, 0).succeedsAfter("2s").submit().awaitSuccess()
			urgent := w.job("urgent", 1, 8).priority("high").start()
			deadline := time.Duration(j.status().ActiveSeconds+2) * time.Second
			Expect(j.setField("activeDeadlineSeconds", fmt.Sprint(deadline.Seconds()))).To(Succeed())
			w.job("while-it-waits", 1, 0).succeedsAfter("3s").submit().awaitSuccess()
			urgent.finish()

			status := j.awaitFailure(v1.ReasonDeadlineExceeded)
			Expect(status.History).To(HaveExactElements(HaveField("Reason", v1.ReasonPreempted), HaveField("Reason", v1.ReasonDeadlineExceeded)))
			second := status.History[1]
			Expect(second.StoppedAt.Sub(second.AdmittedAt.Time)).To(And(BeNumerically(">=", 2*time.Second), BeNumerically("<", deadline)))
			Expect(j.livePods()).To(BeEmpty())
			j.awaitEvent(v1.ReasonDeadlineExceeded, "in 2 attempts; its deadline is "+deadline.String())
		})

		It("applies an edited deadline at once, even to a job that waits", func() {
			w := newWorld(1, func(queue *v1.QueueSpec) { queue.Lifecycle.MaxActiveDeadlineSeconds = new(int32(3600)) })
			j := newJob(w, "edited", 1, 8).set("activeDeadlineSeconds", 7200).start()
			Expect(j.status().Limits.ActiveDeadlineSeconds).To(HaveValue(Equal(v1.Limit{Value: 3600, Source: v1.FromQueue})))
			j.setPaused(true)
			j.await(v1.GangPaused, v1.ReasonPaused)

			Expect(j.setField("activeDeadlineSeconds", "0")).To(Succeed())
			Expect(j.awaitFailure(v1.ReasonDeadlineExceeded).Attempts).To(BeEquivalentTo(1))
		})
	})
})
